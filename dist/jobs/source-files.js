"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isCompiled = exports.BY_PRODUCT = exports.NEVER_SOURCE = void 0;
exports.hashSources = hashSources;
const node_crypto_1 = require("node:crypto");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const pace_1 = require("../system/pace");
const paths_1 = require("../system/paths");
const programs_1 = require("../system/programs");
exports.NEVER_SOURCE = new Set([
    '.git',
    '.bringup',
    '.blueprint',
    '.west',
    '.venv',
    'node_modules',
    '__pycache__',
]);
exports.BY_PRODUCT = /^\..*\.sw[a-p]$|~$|^\.?#|^\.DS_Store$|^audit-\d{4}-\d\d-\d\d\.jsonl$/;
const UNREADABLE = 'unreadable';
const COMPILED_TEXT = /\.(d|map|lst|lss|su|hex|ihex|srec|s19|tsbuildinfo)$/;
const isCompiled = (file) => COMPILED_TEXT.test(file) || (0, files_1.readRange)(file, 0, 1024).includes(0);
exports.isCompiled = isCompiled;
function isOutputFolder(root, folder) {
    if (/^(build|twister-out(\.\d+)?)$|\.egg-info$/.test(folder))
        return true;
    const has = (name) => (0, node_fs_1.existsSync)((0, node_path_1.join)(root, folder, name));
    return has('CACHEDIR.TAG') || (has('CMakeCache.txt') && !has('CMakeLists.txt'));
}
async function listedByGit(root, ...args) {
    if (!(0, paths_1.foldersUpward)(root).some((folder) => (0, node_fs_1.existsSync)((0, node_path_1.join)(folder, '.git'))))
        return [];
    const { stdout } = await (0, programs_1.captureOutput)('git', ['ls-files', '-z', ...args], { cwd: root });
    return stdout.split('\0').flatMap((path) => path.replace(/\/$/, '') || []);
}
async function ignoredPaths(root) {
    const paths = await listedByGit(root, '--others', '--ignored', '--exclude-standard', '--directory');
    return new Set(paths.includes('.') ? [] : paths);
}
async function trackedInBuild(root) {
    const paths = await listedByGit(root, 'build');
    return paths.some((path) => path.endsWith('CMakeCache.txt')) ? [] : paths;
}
async function hashOf(path, size) {
    const hash = (0, node_crypto_1.createHash)('sha256');
    if (size < limits_1.MiB)
        hash.update((0, node_fs_1.readFileSync)(path));
    else
        for await (const chunk of (0, node_fs_1.createReadStream)(path))
            hash.update(chunk);
    return hash.digest('base64url').slice(0, 16);
}
async function hashSources(root, signal) {
    const [ignored, tracked] = await Promise.all([ignoredPaths(root), trackedInBuild(root)]);
    const hashes = new Map();
    const visited = new Set((0, paths_1.foldersUpward)((0, paths_1.realPath)(root)));
    const visit = async (folder) => {
        await (0, pace_1.forEachPaced)((0, files_1.listFolder)((0, node_path_1.join)(root, folder)), async ({ name }) => {
            signal?.throwIfAborted();
            const path = folder ? `${folder}/${name}` : name;
            if (exports.NEVER_SOURCE.has(name) || exports.BY_PRODUCT.test(name) || ignored.has(path))
                return;
            const stats = (0, files_1.statOf)((0, node_path_1.join)(root, path));
            if (stats?.isFile())
                hashes.set(path, await hashOf((0, node_path_1.join)(root, path), stats.size).catch(() => UNREADABLE));
            if (!stats?.isDirectory() || isOutputFolder(root, path))
                return;
            const real = (0, paths_1.realPath)((0, node_path_1.join)(root, path));
            if (visited.has(real))
                return;
            visited.add(real);
            await visit(path).catch(() => hashes.set(path, UNREADABLE));
        });
    };
    await visit('');
    for (const path of tracked)
        hashes.set(path, await hashOf((0, node_path_1.join)(root, path), limits_1.MiB).catch(() => UNREADABLE));
    signal?.throwIfAborted();
    return hashes;
}
