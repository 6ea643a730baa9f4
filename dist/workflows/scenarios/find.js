"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.scenarioName = void 0;
exports.ownerOf = ownerOf;
exports.scenarioFilesUnder = scenarioFilesUnder;
exports.findScenarioFile = findScenarioFile;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const text_1 = require("../../formats/text/text");
const find_1 = require("../../modules/find");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const user_path_1 = require("../../tool/user-path");
const apps_1 = require("../../zephyr/apps");
const workspace_1 = require("../../zephyr/workspace");
const module_request_1 = require("../module-request");
const FOLDER = 'scenarios';
const ENDING = /\.ya?ml$/i;
const NOT_SEARCHED = /^(\.|build$|twister-out|node_modules$)/;
function sourceAt(asker, dir) {
    const module = (0, find_1.findModules)(asker).find((each) => 'path' in each && (0, paths_1.realPath)(each.path) === (0, paths_1.realPath)(dir));
    return module ? { module_name: module.name } : (0, apps_1.callsZephyr)(dir) ? { app: dir } : undefined;
}
const scenarioFolderOf = (path) => (0, paths_1.foldersUpward)(path).find((folder) => (0, node_path_1.basename)(folder) === FOLDER);
function ownerOf(asker, path) {
    const folder = scenarioFolderOf(path);
    return folder === undefined ? undefined : sourceAt(asker, (0, node_path_1.dirname)(folder));
}
const scenarioName = (file) => (0, node_path_1.relative)(scenarioFolderOf(file) ?? (0, node_path_1.dirname)(file), file)
    .replaceAll(node_path_1.sep, '/')
    .replace(ENDING, '');
exports.scenarioName = scenarioName;
function filesIn(dir) {
    return (0, files_1.listFolder)(dir).flatMap((entry) => {
        const path = (0, node_path_1.join)(dir, entry.name);
        if (entry.name.startsWith('.'))
            return [];
        return entry.isDirectory() ? filesIn(path) : ENDING.test(entry.name) ? [path] : [];
    });
}
function scenarioFilesUnder(asker, root) {
    const search = (dir) => (0, files_1.listFolder)(dir).flatMap((entry) => {
        const path = (0, node_path_1.join)(dir, entry.name);
        if (entry.name === FOLDER && sourceAt(asker, dir))
            return filesIn(path);
        const isSearched = entry.isDirectory() && !NOT_SEARCHED.test(entry.name);
        return isSearched && !(0, files_1.isFile)((0, node_path_1.join)(path, 'Kconfig.zephyr')) ? search(path) : [];
    });
    const isAmongScenarios = ownerOf(asker, root) && !(0, apps_1.callsZephyr)(root);
    return (isAmongScenarios ? filesIn(root) : search(root)).sort();
}
function foldersToSearch(asker, { app, module_name, workspace_path }) {
    if (app !== undefined)
        return [(0, apps_1.resolveApp)(asker, (0, workspace_1.findWorkspace)(asker, workspace_path), app).path];
    const named = (0, module_request_1.findBuildables)(asker).filter(({ name }) => name === (module_name ?? name));
    return named.flatMap((each) => ('path' in each ? each.path : []));
}
function findScenarioFile(asker, wish) {
    const { scenario } = wish;
    const path = (0, user_path_1.resolveUserPath)(asker, scenario);
    if ((0, files_1.isFile)(path))
        return path;
    const files = foldersToSearch(asker, wish).flatMap((dir) => filesIn((0, node_path_1.join)(dir, FOLDER)));
    const named = files.filter((file) => (0, exports.scenarioName)(file) === scenario.replace(ENDING, ''));
    const near = named.filter((file) => (0, paths_1.isInside)((0, node_path_1.join)(asker.project.dir, FOLDER), file));
    const [file, another] = near.length > 0 ? near : named;
    if (file && !another)
        return file;
    const advice = file
        ? `names both ${file} and ${another}. Pass its path, or app or module_name too.`
        : `is no file, and no name in a ${FOLDER}/ folder. ${(0, nearest_1.suggest)(scenario, files.map(exports.scenarioName))}`;
    throw new failure_1.Failure('INVALID_ARGUMENTS', `The scenario "${(0, text_1.clip)(scenario, 200)}" ${advice}`.trim());
}
