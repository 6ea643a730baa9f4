"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.builtFolders = exports.possibleImageFolders = exports.isSysbuild = exports.lockOf = exports.folderName = void 0;
exports.checkBoard = checkBoard;
exports.boardFolderOf = boardFolderOf;
exports.isBuildFolder = isBuildFolder;
exports.allBuiltFolders = allBuiltFolders;
exports.builtBoards = builtBoards;
const node_path_1 = require("node:path");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const validate_1 = require("../../tool/validate");
const stamp_1 = require("./stamp");
function checkBoard(board, argument = 'board') {
    if (!/^\w[\w.@/+-]{0,199}$/.test(board) || board.includes('..')) {
        throw (0, validate_1.invalidArgument)(argument, `is no board target: "${board.slice(0, 80)}". list_boards has the names.`);
    }
    const [, name, qualifiers, revision] = /^([^/@]+)(\/[^@]*)(@[^/]*)$/.exec(board) ?? [];
    if (name)
        throw (0, validate_1.invalidArgument)(argument, `has its revision in the wrong place. Write ${name}${revision}${qualifiers}.`);
}
const folderName = (board) => board.replaceAll('/', '_');
exports.folderName = folderName;
function boardFolderOf(app, board) {
    checkBoard(board);
    return (0, node_path_1.join)(app, 'build', (0, exports.folderName)(board));
}
const lockOf = (dir) => (0, node_path_1.join)((0, node_path_1.dirname)(dir), `.${(0, node_path_1.basename)(dir)}.lock`);
exports.lockOf = lockOf;
function isBuildFolder(dir) {
    const has = (name) => (0, files_1.isFile)((0, node_path_1.join)(dir, name));
    return (!has('CMakeLists.txt') &&
        [stamp_1.STAMP_NAME, 'CMakeCache.txt', 'domains.yaml', 'build_info.yml', 'zephyr/zephyr.elf'].some(has));
}
const isSysbuild = (dir) => (0, files_1.isFile)((0, node_path_1.join)(dir, 'domains.yaml')) || (0, cmake_cache_1.readCMakeCache)(dir).has('APP_DIR');
exports.isSysbuild = isSysbuild;
const possibleImageFolders = (dir) => [
    dir,
    ...(0, files_1.listFolder)(dir).flatMap((entry) => (entry.isDirectory() ? (0, node_path_1.join)(dir, entry.name) : [])),
];
exports.possibleImageFolders = possibleImageFolders;
function describeFolder(dir) {
    const cachedBoard = () => ['CACHED_BOARD', 'BOARD'].map((name) => (0, cmake_cache_1.readCMakeCache)(dir).get(name)).find(Boolean);
    const times = [stamp_1.STAMP_NAME, 'CMakeCache.txt', '.ninja_log'].map((name) => (0, files_1.statOf)((0, node_path_1.join)(dir, name))?.mtimeMs ?? 0);
    const stamp = (0, stamp_1.readStamp)(dir);
    const board = stamp?.board ?? cachedBoard() ?? (0, node_path_1.basename)(dir);
    return { dir, board, builtAt: Math.max(...times), isVariant: stamp?.is_variant ?? false };
}
function allBuiltFolders(app) {
    const root = (0, node_path_1.join)(app, 'build');
    const isDirect = isBuildFolder(root);
    const hasImages = isDirect && (0, exports.isSysbuild)(root);
    const isForBoard = (dir) => (0, files_1.isFile)((0, node_path_1.join)(dir, stamp_1.STAMP_NAME)) ||
        (0, exports.folderName)((0, cmake_cache_1.readCMakeCache)(dir).get('CACHED_BOARD') ?? '') === (0, node_path_1.basename)(dir);
    const perBoard = (0, files_1.listFolder)(root)
        .map(({ name }) => (0, node_path_1.join)(root, name))
        .filter((dir) => isBuildFolder(dir) && (!hasImages || isForBoard(dir)));
    return [...(isDirect ? [root] : []), ...perBoard].map(describeFolder).sort((a, b) => b.builtAt - a.builtAt);
}
const builtFolders = (app) => allBuiltFolders(app).filter(({ isVariant }) => !isVariant);
exports.builtFolders = builtFolders;
function builtBoards(app) {
    const known = (0, exports.builtFolders)(app).filter(({ dir }) => (0, stamp_1.readStamp)(dir)?.inputs !== stamp_1.UNCONFIGURED || (0, files_1.isFile)((0, node_path_1.join)(dir, 'zephyr/zephyr.dts.pre')));
    return [...new Set(known.map(({ board }) => board))];
}
