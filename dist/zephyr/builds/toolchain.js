"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasToolchainChanged = void 0;
exports.identifyToolchain = identifyToolchain;
const node_path_1 = require("node:path");
const listed_inputs_1 = require("../../jobs/building/listed-inputs");
const walk_1 = require("../../jobs/building/walk");
const layout_1 = require("../../jobs/built/layout");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const programs_1 = require("../../system/programs");
const NAMED_BY_CMAKE = ['C_COMPILER', 'CXX_COMPILER', 'ASM_COMPILER', 'AR', 'OBJCOPY'];
const STARTED_BY_COMPILER = ['cc1', 'as', 'ld'];
function identityOf(file) {
    const stats = (0, walk_1.statFile)(file);
    return stats ? `${(0, paths_1.realPath)(file)} ${stats.size} ${stats.mtimeMs}` : '';
}
async function programsBehind(compiler) {
    const answers = await Promise.all(STARTED_BY_COMPILER.map((name) => (0, programs_1.captureOutput)(compiler, [`-print-prog-name=${name}`])));
    return answers
        .flatMap(({ ok, stdout }) => (ok && stdout.trim()) || [])
        .flatMap((name) => (0, node_path_1.isAbsolute)(name) ? name : ((0, programs_1.findProgram)(name, [(0, node_path_1.dirname)(compiler), ...(0, programs_1.pathFolders)()]) ?? []));
}
function librariesOf(dir, image) {
    const loaded = (0, files_1.readOrEmpty)(`${image.stem}.map`).match(/(?<=^LOAD ).*\S/gm) ?? [];
    const outside = loaded.filter((file) => (0, node_path_1.isAbsolute)(file) && !(0, paths_1.isInside)(dir, file) && (0, walk_1.statFile)(file));
    const watched = new Set(outside.length > 0 ? (0, listed_inputs_1.readByNinja)(image.dir) : []);
    return outside.filter((file) => !watched.has((0, node_path_1.join)(file)));
}
async function identifyToolchain(dir, startedMs) {
    const files = [];
    for (const image of (0, layout_1.imagesOf)(dir)) {
        const cache = (0, cmake_cache_1.readCMakeCache)(image.dir);
        const [compiler, ...others] = NAMED_BY_CMAKE.flatMap((name) => cache.get(`CMAKE_${name}`) ?? []);
        if (compiler)
            files.push(compiler, ...others, ...(await programsBehind(compiler)), ...librariesOf(dir, image));
    }
    const wasReplaced = (file) => (0, walk_1.changeTimeOf)(file) > startedMs;
    return Object.fromEntries(files.map((file) => [file, wasReplaced(file) ? 'replaced during the build' : identityOf(file)]));
}
const hasToolchainChanged = (toolchain) => Object.entries(toolchain).some(([file, identity]) => identityOf(file) !== identity);
exports.hasToolchainChanged = hasToolchainChanged;
