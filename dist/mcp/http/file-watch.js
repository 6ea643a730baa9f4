"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.watchFiles = watchFiles;
const node_fs_1 = require("node:fs");
function stampOf(path) {
    try {
        const { ino, size, mtimeMs, ctimeMs } = (0, node_fs_1.statSync)(path);
        return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
    }
    catch {
        return 'unreadable';
    }
}
function watchFiles(...paths) {
    let seen = paths.map(stampOf).join();
    return () => {
        const before = seen;
        seen = paths.map(stampOf).join();
        return seen !== before;
    };
}
