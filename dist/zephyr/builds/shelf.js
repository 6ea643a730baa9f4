"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ownerOfSideFolder = exports.sideFolderOf = void 0;
exports.switchFolder = switchFolder;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const stamp_1 = require("../folders/stamp");
const preparation_1 = require("./preparation");
const SHELVED_BUILDS = 3;
const SHELVED_PREFIX = 'options-';
const sideFolderOf = (dir) => (0, node_path_1.join)((0, node_path_1.dirname)(dir), `.${(0, node_path_1.basename)(dir)}.side`);
exports.sideFolderOf = sideFolderOf;
const ownerOfSideFolder = (name) => /^\.(.+)\.side$/.exec(name)?.[1];
exports.ownerOfSideFolder = ownerOfSideFolder;
const placeOf = (dir, request) => (0, node_path_1.join)((0, exports.sideFolderOf)(dir), SHELVED_PREFIX + (0, digest_1.digest)(request));
const remove = (dir) => (0, node_fs_1.rmSync)(dir, { recursive: true, force: true });
function shelve(dir, request) {
    (0, files_1.makeFolder)((0, exports.sideFolderOf)(dir));
    (0, node_fs_1.writeFileSync)((0, node_path_1.join)((0, exports.sideFolderOf)(dir), '.gitignore'), '*\n');
    remove(placeOf(dir, request));
    try {
        (0, node_fs_1.renameSync)(dir, placeOf(dir, request));
    }
    catch {
    }
}
function bringBack(dir, shelved) {
    (0, preparation_1.prepareFolder)(dir, 'wipe');
    try {
        remove(dir);
        (0, node_fs_1.renameSync)(shelved, dir);
    }
    catch {
    }
}
function dropLeastUsed(side) {
    const shelved = (0, files_1.listFolder)(side)
        .flatMap(({ name }) => (name.startsWith(SHELVED_PREFIX) ? (0, node_path_1.join)(side, name) : []))
        .sort((a, b) => (0, stamp_1.stampTime)(b) - (0, stamp_1.stampTime)(a));
    for (const dir of shelved.slice(SHELVED_BUILDS))
        remove(dir);
}
function switchFolder(dir, request) {
    const present = (0, stamp_1.readStamp)(dir);
    if (present?.request === request || (0, files_1.isLink)(dir) || (0, files_1.isLink)((0, exports.sideFolderOf)(dir)))
        return;
    if (present?.inputs && present.inputs !== stamp_1.UNCONFIGURED)
        shelve(dir, present.request);
    if ((0, files_1.isFolder)(placeOf(dir, request)))
        bringBack(dir, placeOf(dir, request));
    dropLeastUsed((0, exports.sideFolderOf)(dir));
}
