"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.compiledFiles = compiledFiles;
exports.findMissed = findMissed;
const node_path_1 = require("node:path");
const ninja_deps_1 = require("../../formats/ninja-deps");
const backdated_1 = require("../../jobs/backdated");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const paths_1 = require("../../system/paths");
const digests_1 = require("./digests");
const stamp_1 = require("./stamp");
const MAX_DEPS_BYTES = 256 * limits_1.MiB;
function compiledFiles(dir) {
    const folders = [dir, ...(0, files_1.listFolder)(dir).map(({ name }) => (0, node_path_1.join)(dir, name))];
    return folders.flatMap((folder) => {
        const paths = (0, ninja_deps_1.pathsInNinjaDeps)((0, files_1.readBytes)((0, node_path_1.join)(folder, '.ninja_deps'), MAX_DEPS_BYTES) ?? Buffer.of());
        return paths.map((path) => (0, node_path_1.resolve)(folder, path)).filter((file) => !(0, paths_1.isInside)(dir, file));
    });
}
function findMissed(dir, appFiles, stamp) {
    if (!stamp)
        return undefined;
    const end = (0, stamp_1.stampTime)(dir);
    const lastBuild = { start: stamp.started_ms ?? end, end };
    const compiled = new Set(compiledFiles(dir));
    const names = new Set([...compiled].map((file) => (0, node_path_1.basename)(file)));
    const hidesAnother = (file) => !compiled.has(file) &&
        /\.(h\w*|inc)$/i.test(file) &&
        names.has((0, node_path_1.basename)(file)) &&
        ((0, files_1.statOf)(file)?.ctimeMs ?? 0) > lastBuild.start;
    const read = [...compiled, ...appFiles.filter((file) => digests_1.SOURCE.test(file)), ...(0, digests_1.namedByCMake)(appFiles)];
    if (appFiles.some(hidesAnother))
        return 'hiding header';
    return read.some((file) => (0, backdated_1.isBackdated)(file, lastBuild)) ? 'backdated file' : undefined;
}
