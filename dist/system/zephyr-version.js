"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.versionOf = versionOf;
exports.releaseOf = releaseOf;
const node_path_1 = require("node:path");
const files_1 = require("./files");
function versionOf(zephyrBase) {
    const text = (0, files_1.readOrEmpty)((0, node_path_1.join)(zephyrBase, 'VERSION'));
    return ['VERSION_MAJOR', 'VERSION_MINOR', 'PATCHLEVEL']
        .map((name) => new RegExp(`${name} *= *(\\d+)`).exec(text)?.[1] ?? '?')
        .join('.');
}
function releaseOf(zephyrBase) {
    const [major = NaN, minor = NaN] = versionOf(zephyrBase).split('.').map(Number);
    return Number.isNaN(major + minor) ? undefined : [major, minor];
}
