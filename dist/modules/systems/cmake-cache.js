"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.CACHE = void 0;
exports.forgetCache = forgetCache;
exports.dropOutdatedCache = dropOutdatedCache;
exports.markCache = markCache;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const records_1 = require("../../system/records");
const cmake_file_api_1 = require("./cmake-file-api");
exports.CACHE = 'CMakeCache.txt';
const MARK = '.bringup-cache';
const READ_ONCE = /^(CC|CXX|ASM|(C|CXX|ASM|LD)FLAGS|CMAKE_(BUILD_TYPE|TOOLCHAIN_FILE))$/;
function forgetCache(buildDir) {
    for (const name of [exports.CACHE, 'CMakeFiles'])
        (0, node_fs_1.rmSync)((0, node_path_1.join)(buildDir, name), { recursive: true, force: true });
}
const cacheDigest = (buildDir) => (0, digest_1.digest)((0, files_1.readOrEmpty)((0, node_path_1.join)(buildDir, exports.CACHE)));
function settingsDigest(scripts) {
    const variables = Object.entries(process.env).filter(([name]) => READ_ONCE.test(name));
    return (0, digest_1.digest)(JSON.stringify([scripts.map(files_1.readOrEmpty), variables.sort()]));
}
function dropOutdatedCache(buildDir) {
    if (!(0, files_1.isFile)((0, node_path_1.join)(buildDir, exports.CACHE)))
        return true;
    const mark = (0, records_1.readCache)((0, node_path_1.join)(buildDir, MARK), ({ scripts }) => Array.isArray(scripts));
    if (mark?.cache !== cacheDigest(buildDir))
        return false;
    if (mark.settings !== settingsDigest(mark.scripts))
        (0, node_fs_1.rmSync)((0, node_path_1.join)(buildDir, exports.CACHE));
    return true;
}
function markCache(dir, buildDir, isConfigured) {
    const scripts = (0, cmake_file_api_1.readScripts)(dir, buildDir).filter((file) => !(0, paths_1.isInside)(buildDir, file));
    const settings = isConfigured ? settingsDigest(scripts) : '';
    const mark = { cache: cacheDigest(buildDir), scripts, settings };
    (0, records_1.writeRecord)((0, node_path_1.join)(buildDir, MARK), mark, { durable: false });
}
