"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.errorLog = exports.venvPrograms = void 0;
exports.locateProject = locateProject;
exports.isPlanted = isPlanted;
exports.findConfigFile = findConfigFile;
exports.defaultWorkspace = defaultWorkspace;
exports.statePathForWriting = statePathForWriting;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const failure_1 = require("./failure");
const files_1 = require("./files");
const paths_1 = require("./paths");
const CONFIG_NAMES = ['bringup.yaml', 'bringup.yml', 'bringup.json'];
const STATE_MARKERS = ['.bringup', '.west', '.git'];
const SHARED = 0o1002;
function locateProject(options, env = process.env) {
    const absolute = (path) => (path ? (0, paths_1.absolutePath)(path) : undefined);
    const dir = (0, paths_1.absolutePath)(options.project || options.workspace || env.CLAUDE_PROJECT_DIR || '.');
    const named = {
        dir,
        workspace: absolute(options.workspace || env.ZEPHYR_WORKSPACE),
        configFile: absolute(options.config),
        west: options.west && /[\\/]/.test(options.west) ? (0, paths_1.absolutePath)(options.west) : options.west,
    };
    const configFile = findConfigFile(named);
    const isRoot = (folder) => STATE_MARKERS.some((name) => isThere((0, node_path_1.join)(folder, name)));
    const home = configFile ? (0, node_path_1.dirname)(configFile) : ((0, paths_1.foldersUpward)(dir).find(isRoot) ?? dir);
    return { ...named, stateDir: (0, node_path_1.join)(home, '.bringup') };
}
function isPlanted(path) {
    const { uid = 0 } = (0, node_fs_1.lstatSync)(path, { throwIfNoEntry: false }) ?? {};
    return uid !== 0 && uid !== process.getuid?.() && ((0, node_fs_1.statSync)((0, node_path_1.dirname)(path)).mode & SHARED) === SHARED;
}
const isThere = (path) => (0, node_fs_1.existsSync)(path) && !isPlanted(path);
function configIn(folder) {
    const exact = CONFIG_NAMES.map((name) => (0, node_path_1.join)(folder, name)).find(isThere);
    try {
        const name = exact
            ? undefined
            : (0, node_fs_1.readdirSync)(folder).find((each) => CONFIG_NAMES.includes(each.toLowerCase()) && isThere((0, node_path_1.join)(folder, each)));
        return name ? (0, node_path_1.join)(folder, name) : exact;
    }
    catch {
        return undefined;
    }
}
function findConfigFile(project) {
    return (project.configFile ??
        (0, paths_1.foldersUpward)(project.dir).reduce((found, folder) => found ?? configIn(folder), undefined));
}
function defaultWorkspace(project) {
    return (project.workspace ??
        (0, paths_1.foldersUpward)(project.dir).find((folder) => (0, files_1.isFolder)((0, node_path_1.join)(folder, '.west')) && !isPlanted((0, node_path_1.join)(folder, '.west'))));
}
const venvPrograms = (workspace) => (0, node_path_1.join)(workspace, '.venv', process.platform === 'win32' ? 'Scripts' : 'bin');
exports.venvPrograms = venvPrograms;
function statePathForWriting(project, ...names) {
    const ignoreFile = (0, node_path_1.join)(project.stateDir, '.gitignore');
    if (!(0, files_1.isFile)(ignoreFile)) {
        if (!(0, files_1.isFolder)((0, node_path_1.dirname)(project.stateDir))) {
            throw new failure_1.Failure('PROJECT_NOT_FOUND', `${(0, node_path_1.dirname)(project.stateDir)} is no folder. Check --project.`);
        }
        (0, files_1.writeAtomically)(ignoreFile, '*\n');
    }
    return (0, node_path_1.join)(project.stateDir, ...names);
}
const errorLog = ({ stateDir }) => (0, node_path_1.join)(stateDir, 'errors.log');
exports.errorLog = errorLog;
