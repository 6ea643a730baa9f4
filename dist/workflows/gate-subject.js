"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.scopeOf = scopeOf;
const node_path_1 = require("node:path");
const source_files_1 = require("../jobs/building/source-files");
const sources_1 = require("../jobs/sources");
const find_1 = require("../modules/find");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const paths_1 = require("../system/paths");
const project_1 = require("../system/project");
const context_1 = require("../tool/context");
const apps_1 = require("../zephyr/apps");
const workspace_1 = require("../zephyr/workspace");
const gate_origin_1 = require("./gate-origin");
const module_request_1 = require("./module-request");
const holds = (folder, path) => folder !== undefined && (0, paths_1.isInside)((0, paths_1.realPath)(folder), (0, paths_1.realPath)(path));
function workspaceOf(asker) {
    const dir = (0, project_1.defaultWorkspace)(asker.project);
    return dir && (0, files_1.isFolder)(dir) ? (0, workspace_1.findWorkspace)(asker) : { dir: asker.project.dir, settingsFiles: [] };
}
const isZephyrs = ({ project }, { zephyrBase }, dir) => holds(zephyrBase, dir) && !holds(zephyrBase, project.dir);
function ofProject(asker, workspace) {
    const { project } = asker;
    const roots = [project.dir, (0, node_path_1.dirname)(project.stateDir), workspace.manifestDir];
    return (_job, dir) => {
        const isWithin = roots.some((root) => root && ((0, paths_1.isInside)(root, dir) || holds(root, dir)));
        const isDeclared = () => (0, find_1.findModules)(asker).some((module) => 'path' in module && module.path === dir);
        if ((isWithin && !isZephyrs(asker, workspace, dir)) || isDeclared())
            return undefined;
        return `is of ${dir}, which is no part of this project (blueprint_start can name an app elsewhere)`;
    };
}
function folderOf(asker, workspace, { app, module_name }) {
    if (app !== undefined)
        return (0, apps_1.resolveApp)(asker, workspace, app).path;
    const module = (0, module_request_1.findBuildables)(asker).find(({ name }) => name === module_name);
    if (!module)
        throw new failure_1.Failure('MODULE_NOT_FOUND', `there is no module "${module_name}", which this record names`);
    if ('failure' in module)
        throw module.failure;
    return module.path;
}
function scopeIn(project, subject) {
    const asker = { project, caller: (0, context_1.localCaller)() };
    const workspace = workspaceOf(asker);
    const name = subject.app ?? subject.module_name;
    if (name === undefined)
        return { misfit: ofProject(asker, workspace) };
    const own = folderOf(asker, workspace, subject);
    const homeOf = (dir) => [(0, source_files_1.repositoryOf)((0, paths_1.realPath)(dir)), holds(workspace.manifestDir, dir) ? workspace.manifestDir : undefined]
        .flatMap((home) => (home ? (0, paths_1.realPath)(home) : []))
        .sort((a, b) => b.length - a.length)[0];
    const misfit = ({ id, kind }, dir, demand) => {
        if (kind === 'run' && demand === 'tests')
            return holds(own, dir) || (0, sources_1.hasReadFrom)(project, id, own)
                ? undefined
                : `ran the scenarios of ${dir}, which is built from no file of ${name}`;
        if (kind !== 'tests')
            return (0, paths_1.realPath)(dir) === (0, paths_1.realPath)(own) ? undefined : `is of ${dir}, not of ${name}`;
        const sharesRepository = homeOf(own) !== undefined && homeOf(dir) === homeOf(own);
        if (holds(own, dir) || (sharesRepository && !isZephyrs(asker, workspace, dir)))
            return undefined;
        return `tested ${dir}, which is outside the folder and the repository of ${name}`;
    };
    return { folder: own, misfit };
}
function scopeOf(caller, subject) {
    try {
        return scopeIn((0, gate_origin_1.projectOfRecord)(caller, subject), subject);
    }
    catch (error) {
        if (subject.project_dir !== undefined)
            throw error;
        return scopeIn(caller, subject);
    }
}
