"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listedKconfigFiles = exports.devicetreeHeader = exports.generatedHeaderPaths = exports.readDevicetree = exports.finalValues = exports.valuesInConfig = exports.dotConfigOf = void 0;
exports.moduleFolders = moduleFolders;
const node_path_1 = require("node:path");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const files_1 = require("../../system/files");
const dotConfigOf = (imageDir) => (0, node_path_1.join)(imageDir, 'zephyr/.config');
exports.dotConfigOf = dotConfigOf;
const valuesInConfig = (file) => new Map((0, kconfig_1.parseAssignments)((0, files_1.readOrEmpty)(file)).map(({ name, value }) => [name, value]));
exports.valuesInConfig = valuesInConfig;
const finalValues = (imageDir) => (0, exports.valuesInConfig)((0, exports.dotConfigOf)(imageDir));
exports.finalValues = finalValues;
const readDevicetree = (file) => (0, devicetree_1.parseDevicetree)((0, files_1.readOrEmpty)(file), file);
exports.readDevicetree = readDevicetree;
const generatedHeaderPaths = (imageDir, name) => ['zephyr', '.'].map((folder) => (0, node_path_1.join)(imageDir, 'zephyr/include/generated', folder, name));
exports.generatedHeaderPaths = generatedHeaderPaths;
const devicetreeHeader = (imageDir) => (0, exports.generatedHeaderPaths)(imageDir, 'devicetree_generated.h').map(files_1.readOrEmpty).join('');
exports.devicetreeHeader = devicetreeHeader;
function moduleFolders(imageDir) {
    const rows = (0, files_1.readOrEmpty)((0, node_path_1.join)(imageDir, 'zephyr_modules.txt')).matchAll(/^"(.*?)":"(.*?)"/gm);
    return new Map([...rows].map(([, name = '', folder = '']) => [name, folder]));
}
const listedKconfigFiles = (imageDir) => (0, files_1.readOrEmpty)((0, node_path_1.join)(imageDir, 'zephyr/kconfig/sources.txt'))
    .split(/\r?\n/)
    .filter(Boolean)
    .map((file) => (0, node_path_1.resolve)(file));
exports.listedKconfigFiles = listedKconfigFiles;
