"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.filesUnder = filesUnder;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const walk_1 = require("../../jobs/building/walk");
const folder_1 = require("./folder");
const MAX_DEPTH = 8;
const SCENARIO = /^scenarios\/.*\.ya?ml$/;
function isOtherFolder({ name, path, file }) {
    const isOutput = /^(build$|twister-out|node_modules$)/.test(name) || (0, folder_1.isBuildFolder)(file);
    const isOtherProject = path === name && (/^(tests|samples|docs?)$/.test(name) || (0, node_fs_1.existsSync)((0, node_path_1.join)(file, 'Kconfig.zephyr')));
    return isOutput || isOtherProject || path.split('/').length > MAX_DEPTH;
}
function filesUnder(dir) {
    const skips = (entry) => entry.name.startsWith('.') || SCENARIO.test(entry.path) || (entry.isFolder && isOtherFolder(entry));
    return (0, walk_1.walkFiles)(dir, skips).map(({ file }) => file);
}
