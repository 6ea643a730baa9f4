"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isExecutable = isExecutable;
exports.pathFolders = pathFolders;
exports.findProgram = findProgram;
exports.nodeProgram = nodeProgram;
exports.captureOutput = captureOutput;
exports.withFoldersFirst = withFoldersFirst;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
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
function findProgram(name, folders = pathFolders()) {
    const fileName = process.platform === 'win32' && !name.endsWith('.exe') ? `${name}.exe` : name;
    return folders.map((folder) => (0, node_path_1.join)(folder, fileName)).find(isExecutable);
}
function nodeProgram() {
    return /^node/i.test((0, node_path_1.basename)(process.execPath))
        ? process.execPath
        : (findProgram('node') ?? process.execPath);
}
function captureOutput(program, args, options = {}) {
    const { timeoutMs = 30_000, ...rest } = options;
    const settings = {
        ...rest,
        timeout: timeoutMs,
        killSignal: 'SIGKILL',
        maxBuffer: 64 << 20,
        windowsHide: true,
    };
    return new Promise((resolve, reject) => {
        const child = (0, node_child_process_1.execFile)(program, args, settings, (error, stdout, stderr) => {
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
