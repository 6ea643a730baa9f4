"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sourceFolderOf = exports.hasSources = exports.partJobsOf = exports.WRITTEN = exports.UNSETTLED = exports.READ_ONCE = exports.INPUTS = exports.SOURCES = void 0;
exports.movableRoot = movableRoot;
exports.recordSources = recordSources;
exports.shareSources = shareSources;
exports.sourcesDigest = sourcesDigest;
exports.hasReadFrom = hasReadFrom;
exports.hashFilesIn = hashFilesIn;
exports.sourcesChangedSince = sourcesChangedSince;
exports.checkSources = checkSources;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const digest_1 = require("../system/digest");
const files_1 = require("../system/files");
const pace_1 = require("../system/pace");
const paths_1 = require("../system/paths");
const records_1 = require("../system/records");
const hashes_1 = require("./building/hashes");
const listings_1 = require("./building/listings");
const outputs_1 = require("./building/outputs");
const source_files_1 = require("./building/source-files");
const store_1 = require("./store");
exports.SOURCES = 'sources.json';
exports.INPUTS = 'inputs.json';
exports.READ_ONCE = 'read-once.json';
exports.UNSETTLED = 'unsettled';
exports.WRITTEN = 'written';
const INSTALLED = /^\/(usr|bin|lib\w*|opt|nix|Library|Applications)\/|[\\/](Program Files[^\\/]*|\.cargo|\.rustup)[\\/]/;
const homeOf = ({ stateDir }) => (0, node_path_1.dirname)(stateDir);
function movableRoot(project, { workspace }) {
    return workspace && (0, paths_1.isInside)(workspace.dir, homeOf(project)) ? workspace.dir : homeOf(project);
}
function recordSources(job, folder, hashes, more = {}) {
    const portable = (path) => (0, paths_1.isInside)(movableRoot(job.project, folder), path)
        ? (0, node_path_1.relative)(homeOf(job.project), path).replaceAll(node_path_1.sep, '/') || '.'
        : path;
    const manifest = folder.workspace?.manifestDir;
    const sources = {
        dir: portable(folder.dir),
        manifest: manifest && portable(manifest),
        workspace: folder.workspace && portable(folder.workspace.dir),
        files: Object.fromEntries([...hashes].map(([path, [hash]]) => [path, hash])),
        ...more,
    };
    (0, records_1.writeRecord)(job.file(exports.SOURCES), sources, { durable: false });
}
function shareSources(builder, user) {
    for (const name of [exports.SOURCES, exports.INPUTS, exports.READ_ONCE])
        (0, files_1.unlessMissing)(() => (0, node_fs_1.copyFileSync)(builder.file(name), user.file(name)));
}
function readSources(project, id) {
    const sources = (0, hashes_1.readFileRecord)((0, store_1.jobFile)(project, id, exports.SOURCES));
    if (typeof sources?.dir !== 'string')
        return undefined;
    const absolute = (path) => (0, node_path_1.resolve)(homeOf(project), path);
    const [manifest, workspace] = [sources.manifest, sources.workspace].map((path) => path && absolute(path));
    return { ...sources, dir: absolute(sources.dir), manifest, workspace };
}
const partJobsOf = (project, id) => readSources(project, id)?.parts ?? [];
exports.partJobsOf = partJobsOf;
function sourcesDigest(project, id) {
    const { dir, files = {}, parts = [] } = readSources(project, id) ?? {};
    const ofParts = new Set(parts.map((part) => sourcesDigest(project, part)));
    return (0, digest_1.digest)(JSON.stringify([dir, Object.entries(files).sort(), [...ofParts].sort()]));
}
const hasSources = (project, id) => readSources(project, id) !== undefined;
exports.hasSources = hasSources;
function hasReadFrom(project, id, folder) {
    const { dir = '', lists = [] } = readSources(project, id) ?? {};
    const spellings = [folder, (0, paths_1.realPath)(folder)];
    return lists
        .flatMap((name) => Object.keys((0, hashes_1.readFileRecord)((0, store_1.jobFile)(project, id, name))?.files ?? {}))
        .some((path) => !(0, listings_1.isListing)(path) && spellings.some((root) => (0, paths_1.isInside)(root, (0, node_path_1.resolve)(dir, path))));
}
const sourceFolderOf = (project, id) => readSources(project, id)?.dir;
exports.sourceFolderOf = sourceFolderOf;
async function hashFilesIn(dir, paths) {
    const hashes = new Map();
    for (const path of paths)
        hashes.set(path, await (0, hashes_1.hashFile)((0, node_path_1.join)(dir, path)));
    return hashes;
}
async function changedInFolder(project, { dir, files, onlyFiles }) {
    const then = new Map(Object.entries(files));
    const now = await (onlyFiles ? hashFilesIn(dir, [...then.keys()]) : (0, source_files_1.hashSources)(dir));
    const outputs = (0, outputs_1.readOutputs)(project, dir);
    return [...new Set([...then.keys(), ...now.keys()])]
        .filter((path) => {
        const hash = now.get(path)?.[0];
        return then.get(path) !== hash && !outputs.explains(path, hash);
    })
        .map((path) => (0, node_path_1.join)(dir, path));
}
async function changedInList(project, sources, list) {
    const roots = [homeOf(project), project.dir, sources.dir, sources.manifest, sources.workspace]
        .flatMap((root) => (root ? [root, (0, source_files_1.repositoryOf)(root) ?? root] : []))
        .flatMap((root) => [root, (0, paths_1.realPath)(root)]);
    const changed = [];
    await (0, pace_1.forEachPaced)(Object.entries(list.files), async ([path, known]) => {
        const [hash] = known;
        const file = (0, node_path_1.resolve)(sources.dir, path);
        const isOwn = !INSTALLED.test(file) || roots.some((root) => (0, paths_1.isInside)(root, file));
        const counts = hash !== exports.WRITTEN && isOwn;
        if (counts && (await (0, hashes_1.hashFile)(file, known))[0] !== hash)
            changed.push(file);
    });
    return changed;
}
async function sourcesChangedSince(project, id) {
    const sources = readSources(project, id);
    return sources && changedInFolder(project, sources);
}
async function checkSources(project, id) {
    const sources = readSources(project, id);
    if (!sources)
        return undefined;
    let changed = await changedInFolder(project, sources);
    for (const name of sources.lists ?? []) {
        const list = (0, hashes_1.readFileRecord)((0, store_1.jobFile)(project, id, name));
        if (!list)
            return undefined;
        changed = changed.concat(await changedInList(project, sources, list));
    }
    for (const part of sources.parts ?? []) {
        const check = await checkSources(project, part);
        if (!check)
            return undefined;
        changed = changed.concat(check.changed);
    }
    return { dir: sources.dir, changed: [...new Set(changed)] };
}
