"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.boardsUnder = void 0;
exports.rootsAround = rootsAround;
exports.isKnownToWest = isKnownToWest;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const yaml_file_1 = require("../../system/yaml-file");
const files_2 = require("./files");
const MAX_DEPTH = 3;
function boardsIn(dir, depth) {
    const entries = (0, files_1.listFolder)(dir);
    const names = (0, yaml_file_1.readYamlIfSound)((0, node_path_1.join)(dir, 'board.yml'), (file) => (0, files_2.boardEntries)(file).flatMap((entry) => entry.get('name').optional?.text() ?? []));
    if (names?.length)
        return names.map((name) => ({ name, dir, isOldModel: false }));
    const older = entries.flatMap(({ name }) => /^(.+)_defconfig$/.exec(name)?.[1] ?? []);
    if (older.length > 0)
        return older.map((name) => ({ name, dir, isOldModel: true }));
    const folders = depth < MAX_DEPTH ? entries.filter((entry) => !entry.isFile()) : [];
    return folders.flatMap(({ name }) => boardsIn((0, node_path_1.join)(dir, name), depth + 1));
}
const boardsUnder = (root) => boardsIn((0, node_path_1.join)(root, 'boards'), 0);
exports.boardsUnder = boardsUnder;
function foldersAround(app, workspace) {
    const folders = (0, paths_1.foldersUpward)(app);
    const top = folders.findIndex((folder) => folder === workspace.dir || (0, files_1.statOf)((0, node_path_1.join)(folder, '.git')));
    return top < 0 ? [app, (0, node_path_1.dirname)(app)] : folders.slice(0, top + 1);
}
function rootsAround(apps, workspace) {
    const { manifestDir, zephyrBase } = workspace;
    const near = [
        ...apps.flatMap((app) => foldersAround(app, workspace)),
        ...(manifestDir ? [manifestDir] : []),
    ];
    return [...new Set(near)].filter((folder) => !(zephyrBase && (0, paths_1.isInside)(zephyrBase, folder)) && (0, files_1.isFolder)((0, node_path_1.join)(folder, 'boards')));
}
function isKnownToWest(root, { manifestDir }) {
    const module = manifestDir && (0, node_path_1.join)(manifestDir, 'zephyr/module.yml');
    if (!module || !(0, files_1.isFile)(module))
        return false;
    const declared = (0, yaml_file_1.readYamlIfSound)(module, (file) => file.get('build').get('settings').get('board_root').optional?.text());
    return declared !== undefined && (0, node_path_1.resolve)(manifestDir, declared) === root;
}
