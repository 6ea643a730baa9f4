"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withUtf8Output = exports.pythonsIn = void 0;
exports.isExecutable = isExecutable;
exports.pathFolders = pathFolders;
exports.findProgram = findProgram;
exports.installFolders = installFolders;
exports.invocationOf = invocationOf;
exports.nodeProgram = nodeProgram;
exports.captureOutput = captureOutput;
exports.withFoldersFirst = withFoldersFirst;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const batch_file_1 = require("./batch-file");
const files_1 = require("./files");
function isExecutable(path) {
    try {
        (0, node_fs_1.accessSync)(path, node_fs_1.constants.X_OK);
        return (0, files_1.isFile)(path);
    }
    catch {
        return false;
    }
}
function pathFolders(env = process.env) {
    return (env.PATH ?? env.Path ?? '').split(node_path_1.delimiter).filter((folder) => (0, node_path_1.isAbsolute)(folder));
}
function fileNamesOf(program) {
    if (process.platform !== 'win32' || /\.(exe|com|cmd|bat)$/i.test(program))
        return [program];
    return ['.exe', '.com', '.cmd', '.bat'].map((ending) => program + ending);
}
function findProgram(name, folders = pathFolders()) {
    return folders.flatMap((folder) => fileNamesOf(name).map((file) => (0, node_path_1.join)(folder, file))).find(isExecutable);
}
function installFolders(key) {
    if (process.platform !== 'win32')
        return [];
    const { stdout } = (0, node_child_process_1.spawnSync)('reg', ['query', key, '/v', 'InstallPath'], {
        encoding: 'utf8',
        windowsHide: true,
    });
    return /InstallPath\s+REG_SZ\s+(.*\S)/.exec(stdout ?? '')?.slice(1) ?? [];
}
const pythonsIn = (first) => [...first, ...pathFolders()].flatMap((folder) => findProgram('python3', [folder]) ?? findProgram('python', [folder]) ?? []);
exports.pythonsIn = pythonsIn;
const withUtf8Output = (env = process.env) => process.platform === 'win32' ? { PYTHONIOENCODING: 'utf-8', ...env } : env;
exports.withUtf8Output = withUtf8Output;
function invocationOf(program, args, { cwd = '.', env }) {
    if (process.platform !== 'win32')
        return { file: program, args, options: { windowsHide: true } };
    const found = /[\\/]/.test(program)
        ? fileNamesOf((0, node_path_1.resolve)(cwd, program)).find(files_1.isFile)
        : findProgram(program, [...pathFolders(env), (0, node_path_1.resolve)(cwd)]);
    if (!found || !(0, batch_file_1.isBatchFile)(found))
        return { file: found ?? program, args, options: { windowsHide: true } };
    return {
        file: process.env.ComSpec ?? 'cmd.exe',
        args: (0, batch_file_1.batchArguments)(found, args),
        options: { windowsHide: true, windowsVerbatimArguments: true },
    };
}
function nodeProgram() {
    return /^node/i.test((0, node_path_1.basename)(process.execPath))
        ? process.execPath
        : (findProgram('node') ?? process.execPath);
}
async function captureOutput(program, args, options = {}) {
    const { timeoutMs = 30_000, ...rest } = options;
    const invocation = invocationOf(program, args, options);
    const settings = {
        ...rest,
        ...invocation.options,
        env: (0, exports.withUtf8Output)(options.env),
        timeout: timeoutMs,
        killSignal: 'SIGKILL',
        maxBuffer: 64 << 20,
    };
    return new Promise((resolve, reject) => {
        const child = (0, node_child_process_1.execFile)(invocation.file, invocation.args, settings, (error, stdout, stderr) => {
            if (options.signal?.aborted)
                return reject(options.signal.reason);
            const notStarted = typeof error?.code === 'string' ? error.message : '';
            const reason = error?.killed
                ? `${(0, node_path_1.basename)(program)} gave no answer in ${timeoutMs / 1000} s`
                : notStarted;
            resolve({ ok: !error, stdout, stderr: stderr + reason });
        });
        child.stdin?.end();
    });
}
function withFoldersFirst(env, folders) {
    const { Path: _, ...inherited } = env;
    return { ...inherited, PATH: [...folders, ...pathFolders(env)].join(node_path_1.delimiter) };
}
