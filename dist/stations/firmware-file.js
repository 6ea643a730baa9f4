"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isReplaced = void 0;
exports.readFirmware = readFirmware;
exports.firmwareAt = firmwareAt;
const node_path_1 = require("node:path");
const digest_1 = require("../system/digest");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const user_path_1 = require("../tool/user-path");
function readFirmware(path) {
    const bytes = (0, files_1.readBytes)(path, limits_1.LIMITS.firmwareBytes);
    if (bytes)
        return bytes;
    throw new failure_1.Failure('FIRMWARE_NOT_FOUND', `${path} does not exist. Build it, or check firmware_path.`);
}
const isReplaced = (file) => (0, files_1.isFile)(file.path) && (0, digest_1.sha256)(readFirmware(file.path)) !== file.sha256;
exports.isReplaced = isReplaced;
function firmwareAt(context, given) {
    const path = (0, user_path_1.resolveUserPath)(context, given);
    const isThere = (file) => (0, files_1.isFile)(file) && (0, user_path_1.mayReach)(context, file);
    const stem = path.slice(0, path.length - (0, node_path_1.extname)(path).length).replace(/\.signed$/, '');
    const folders = [(0, node_path_1.dirname)(path), (0, node_path_1.dirname)((0, node_path_1.dirname)(path))];
    return {
        path,
        sha256: (0, digest_1.sha256)(readFirmware(path)),
        elf: [`${stem}.elf`].find((file) => file !== path && isThere(file)),
        build_dir: folders.find((folder) => isThere((0, node_path_1.join)(folder, 'CMakeCache.txt'))),
    };
}
