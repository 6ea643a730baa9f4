"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.findWorkspace = findWorkspace;
const node_path_1 = require("node:path");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const project_1 = require("../system/project");
const user_path_1 = require("../tool/user-path");
function readWestConfig(file) {
    const settings = new Map();
    let section = '';
    for (const line of ((0, files_1.readText)(file) ?? '').split('\n')) {
        section = /^\[(.+)\]/.exec(line)?.[1] ?? section;
        const [, key, value = ''] = /^\s*([\w.-]+)\s*[=:](.*)/.exec(line) ?? [];
        if (key)
            settings.set(`${section}.${key}`, value.trim());
    }
    return settings;
}
function describeWorkspace(dir) {
    const configFile = (0, node_path_1.join)(dir, '.west', 'config');
    const config = readWestConfig(configFile);
    const zephyrBase = (0, node_path_1.resolve)(dir, config.get('zephyr.base') ?? 'zephyr');
    const manifestPath = config.get('manifest.path');
    const manifestDir = manifestPath === undefined ? undefined : (0, node_path_1.resolve)(dir, manifestPath);
    const manifestFile = manifestDir && (0, node_path_1.join)(manifestDir, config.get('manifest.file') ?? 'west.yml');
    const manifestFiles = manifestFile ? [manifestFile, (0, node_path_1.join)(manifestDir, 'zephyr/module.yml')] : [];
    return {
        dir,
        zephyrBase: (0, files_1.isFolder)(zephyrBase) ? zephyrBase : undefined,
        manifestDir,
        manifestFile,
        projectFilter: config.get('manifest.project-filter'),
        settingsFiles: [configFile, ...manifestFiles],
    };
}
function findWorkspace(asker, workspacePath) {
    const dir = workspacePath ? (0, user_path_1.resolveUserPath)(asker, workspacePath) : (0, project_1.defaultWorkspace)(asker.project);
    if (dir && (0, files_1.isFolder)(dir))
        return describeWorkspace(dir);
    const source = workspacePath ? 'workspace_path' : '--workspace or ZEPHYR_WORKSPACE';
    throw new failure_1.Failure('WORKSPACE_NOT_FOUND', dir
        ? `The workspace ${dir}, named by ${source}, is no folder. Correct it.`
        : `No Zephyr workspace. Looked at workspace_path, --workspace, ZEPHYR_WORKSPACE, and for .west/ in ${asker.project.dir} and above. Set one of them, or make a workspace in a terminal: bringup setup DIR --board BOARD.`);
}
