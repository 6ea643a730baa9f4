"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.modulesHome = modulesHome;
exports.findModules = findModules;
const node_path_1 = require("node:path");
const config_1 = require("../system/config");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const paths_1 = require("../system/paths");
const user_path_1 = require("../tool/user-path");
const config_2 = require("./config");
const PARENTS = ['modules', 'packages'];
function declaredModules({ project }) {
    return (0, config_1.configSection)(project, 'modules')
        .entries()
        .map(([name, setting]) => {
        try {
            const { path, targets } = (0, config_2.readDeclaration)(name, setting);
            if ((0, files_1.isFolder)(path))
                return { name, path, isDeclared: true, declaredTargets: targets };
            const error = `${path}, the folder of ${name}, does not exist. Correct ${setting.file}:${setting.get('path').line}.`;
            return { name, failure: new failure_1.Failure('MODULE_NOT_FOUND', error) };
        }
        catch (error) {
            if (!(error instanceof failure_1.Failure))
                throw error;
            return { name, failure: new failure_1.Failure('BUILD_CONFIG_INVALID', error.message, error.details) };
        }
    });
}
function modulesHome({ project }) {
    const hasModules = (folder) => PARENTS.some((parent) => (0, files_1.isFolder)((0, node_path_1.join)(folder, parent)));
    return [project.dir, (0, node_path_1.dirname)(project.stateDir)].find(hasModules) ?? project.dir;
}
function findModules(asker) {
    const modules = new Map(declaredModules(asker).map((module) => [module.name, module]));
    const declaredPaths = new Set([...modules.values()].map((module) => 'path' in module && module.path));
    const home = modulesHome(asker);
    for (const parent of PARENTS) {
        for (const { name: folder } of (0, files_1.listFolder)((0, node_path_1.join)(home, parent))) {
            const path = (0, node_path_1.join)(home, parent, folder);
            if (/^(\.|node_modules$)/.test(folder) || declaredPaths.has(path) || !(0, files_1.isFolder)(path))
                continue;
            if (!(0, paths_1.isInside)((0, paths_1.realPath)(home), (0, paths_1.realPath)(path)) || !(0, user_path_1.mayReach)(asker, path))
                continue;
            const name = modules.has(folder) ? `${parent}/${folder}` : folder;
            modules.set(name, { name, path, isDeclared: false, declaredTargets: new Map() });
        }
    }
    return [...modules.values()];
}
