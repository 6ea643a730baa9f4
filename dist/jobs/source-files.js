"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.looksHandWritten = exports.isCompiled = exports.NEVER_SOURCE = void 0;
exports.hashSources = hashSources;
const node_crypto_1 = require("node:crypto");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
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
const UNREADABLE = 'unreadable';
const COMPILED_TEXT = /\.(d|map|lst|lss|su|hex|ihex|srec|s19|tsbuildinfo)$/;
const HAND_WRITTEN = /\.([ch](pp|xx|c|h)?|s|asm|inc|ino|lds?|rs|py|go|[cm]?[jt]sx?|sh|mk|cmake|conf|overlay|dtsi?|json|toml|ya?ml|lock)$|(makefile|cmakelists\.txt|dockerfile|kconfig)$/i;
const isCompiled = (file) => COMPILED_TEXT.test(file) || (0, files_1.readRange)(file, 0, 1024).includes(0);
exports.isCompiled = isCompiled;
const looksHandWritten = (file) => HAND_WRITTEN.test(file);
exports.looksHandWritten = looksHandWritten;
function isBuildFolder(root, folder) {
    if (/^(build|twister-out(\.\d+)?)$|\.egg-info$/.test(folder))
        return true;
    const has = (name) => (0, node_fs_1.existsSync)((0, node_path_1.join)(root, folder, name));
    return has('CACHEDIR.TAG') || (has('CMakeCache.txt') && !has('CMakeLists.txt'));
}
async function ignoredPaths(root) {
    if (!(0, paths_1.foldersUpward)(root).some((folder) => (0, node_fs_1.existsSync)((0, node_path_1.join)(folder, '.git'))))
        return new Set();
    const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
    const { stdout } = await (0, programs_1.captureOutput)('git', args, { cwd: root });
    const paths = stdout.split('\0').map((path) => path.replace(/\/$/, ''));
    return new Set(paths.includes('.') ? [] : paths);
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
async function hashSources(root) {
    const ignored = await ignoredPaths(root);
    const hashes = new Map();
    const visited = new Set((0, paths_1.foldersUpward)((0, paths_1.realPath)(root)));
    const visit = async (folder) => {
        for (const { name } of (0, files_1.listFolder)((0, node_path_1.join)(root, folder))) {
            const path = folder ? `${folder}/${name}` : name;
            const stats = exports.NEVER_SOURCE.has(name) || ignored.has(path) ? undefined : (0, files_1.statOf)((0, node_path_1.join)(root, path));
            if (stats?.isFile())
                hashes.set(path, await hashOf((0, node_path_1.join)(root, path), stats.size).catch(() => UNREADABLE));
            if (!stats?.isDirectory() || isBuildFolder(root, path))
                continue;
            const real = (0, paths_1.realPath)((0, node_path_1.join)(root, path));
            if (visited.has(real))
                continue;
            visited.add(real);
            await visit(path).catch(() => hashes.set(path, UNREADABLE));
        }
    };
    await visit('');
    return hashes;
}
