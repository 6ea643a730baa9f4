"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isOwnCode = isOwnCode;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const FOREIGN_PATH = /[\\/](zephyr[\\/](arch|boards|drivers|include|kernel|lib|modules|soc|subsys)|modules|newlib|picolibc|libgcc|libsanitizer|compiler-rt|sysdeps|esp-idf)[\\/]/;
const SYSTEM_PATH = /^\/usr\/(include|lib)\/|^\/rustc\/|[\\/](zephyr-sdk[^\\/]*|include[\\/]generated|\.cargo[\\/]registry)[\\/]/;
const ADDED = ['instruments', 'simulation'].map((name) => (0, node_path_1.join)(__dirname, '../../..', name));
function isDependency(folder) {
    if ((0, files_1.isFile)((0, node_path_1.join)(folder, 'Kconfig.zephyr')))
        return true;
    return ((0, files_1.isFile)((0, node_path_1.join)(folder, 'zephyr/module.yml')) &&
        (0, paths_1.foldersUpward)(folder).some((top) => (0, files_1.isFile)((0, node_path_1.join)(top, '.west/config'))));
}
function isOwnCode(file, { appDir, imagePath }) {
    if (SYSTEM_PATH.test(file) || ADDED.some((folder) => (0, paths_1.isInside)(folder, file)))
        return false;
    if (appDir && (0, paths_1.isInside)(appDir, file))
        return !(0, paths_1.isInside)((0, node_path_1.join)(appDir, 'build'), file);
    if (!(0, files_1.isFile)(file))
        return (0, node_path_1.isAbsolute)(file) && !FOREIGN_PATH.test(file);
    const dependency = (0, paths_1.foldersUpward)((0, node_path_1.dirname)(file)).find(isDependency);
    if (!dependency)
        return true;
    if ((0, files_1.isFile)((0, node_path_1.join)(dependency, 'Kconfig.zephyr')))
        return /^(samples|tests)\b/.test((0, node_path_1.relative)(dependency, file));
    return (0, paths_1.isInside)(dependency, appDir ?? imagePath);
}
