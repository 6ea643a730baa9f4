"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isEmulatedBoard = isEmulatedBoard;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
function isEmulatedBoard(board, roots) {
    const folders = (parent) => (0, files_1.listFolder)(parent).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
    const namesQemu = (vendor) => folders(vendor).some((name) => board.startsWith(name) && /qemu/i.test((0, files_1.readOrEmpty)((0, node_path_1.join)(vendor, name, 'board.cmake'))));
    const vendors = roots.flatMap((root) => folders((0, node_path_1.join)(root, 'boards')).map((name) => (0, node_path_1.join)(root, 'boards', name)));
    return board.startsWith('qemu_') || vendors.some(namesQemu);
}
