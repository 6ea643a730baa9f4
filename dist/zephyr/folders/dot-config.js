"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.editedImages = void 0;
exports.rememberConfigs = rememberConfigs;
exports.editsIn = editsIn;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const generated_1 = require("../../jobs/built/generated");
const layout_1 = require("../../jobs/built/layout");
const files_1 = require("../../system/files");
const folder_1 = require("./folder");
const stamp_1 = require("./stamp");
const copyOf = (imageDir) => (0, node_path_1.join)(imageDir, 'zephyr', `${stamp_1.OWN_PREFIX}config`);
const timeOf = (file) => (0, files_1.statOf)(file)?.mtimeMs ?? 0;
function rememberConfigs(dir) {
    for (const image of (0, layout_1.configuredFolders)(dir))
        if ((0, files_1.isFile)((0, generated_1.dotConfigOf)(image)))
            (0, node_fs_1.copyFileSync)((0, generated_1.dotConfigOf)(image), copyOf(image));
}
function editsIn(imageDir) {
    const mergedAt = timeOf((0, node_path_1.join)(imageDir, 'zephyr/.cmake.dotconfig.checksum'));
    const file = (0, generated_1.dotConfigOf)(imageDir);
    if (mergedAt === 0 || timeOf(file) <= mergedAt)
        return [];
    const original = timeOf(copyOf(imageDir)) >= mergedAt ? copyOf(imageDir) : `${file}.old`;
    const then = (0, generated_1.valuesInConfig)(original);
    return (0, kconfig_1.parseAssignments)((0, files_1.readOrEmpty)(file))
        .map((assignment) => ({ ...assignment, before: then.get(assignment.name) }))
        .filter(({ value, before }) => value !== before);
}
const editedImages = (dir) => (0, folder_1.possibleImageFolders)(dir).filter((image) => editsIn(image).length > 0);
exports.editedImages = editedImages;
