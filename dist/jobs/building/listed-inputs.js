"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readDepfile = exports.readByNinja = exports.compiledByNinja = exports.readList = void 0;
exports.askNinja = askNinja;
const node_child_process_1 = require("node:child_process");
const node_path_1 = require("node:path");
const depfile_1 = require("../../formats/build-tools/depfile");
const file_names_1 = require("../../formats/build-tools/file-names");
const ninja_1 = require("../../formats/build-tools/ninja");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const MAX_LIST_BYTES = 256 * limits_1.MiB;
const readList = (file) => ((0, files_1.isFile)(file) && (0, files_1.readBytes)(file, MAX_LIST_BYTES)) || Buffer.of();
exports.readList = readList;
const outside = (buildDir, paths) => paths
    .map((path) => ((0, node_path_1.isAbsolute)(path) && !path.includes('..') && node_path_1.sep === '/' ? path : (0, node_path_1.resolve)(buildDir, path)))
    .filter((file) => !file.startsWith(buildDir + node_path_1.sep));
function askNinja(buildDir, ...tool) {
    const ninja = (0, cmake_cache_1.readCMakeCache)(buildDir).get('CMAKE_MAKE_PROGRAM') ?? 'ninja';
    const options = { cwd: buildDir, maxBuffer: MAX_LIST_BYTES, stdio: 'pipe', windowsHide: true };
    return (0, file_names_1.decodeNames)((0, node_child_process_1.execFileSync)(ninja, ['-t', ...tool], options));
}
const compiledByNinja = (buildDir) => outside(buildDir, (0, ninja_1.parseNinjaDeps)((0, exports.readList)((0, node_path_1.join)(buildDir, '.ninja_deps')))?.paths ??
    (0, ninja_1.inputsInDepsListing)(askNinja(buildDir, 'deps')));
exports.compiledByNinja = compiledByNinja;
const readByNinja = (buildDir) => [
    ...(0, exports.compiledByNinja)(buildDir),
    ...outside(buildDir, (0, ninja_1.inputsInNinjaFile)((0, file_names_1.decodeNames)((0, exports.readList)((0, node_path_1.join)(buildDir, 'build.ninja'))))),
];
exports.readByNinja = readByNinja;
const readDepfile = (file, workDir) => (0, depfile_1.pathsInDepfile)((0, file_names_1.decodeNames)((0, exports.readList)(file))).map((path) => (0, node_path_1.resolve)(workDir, path));
exports.readDepfile = readDepfile;
