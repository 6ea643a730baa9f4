"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.folderChange = folderChange;
const node_fs_1 = require("node:fs");
const failure_1 = require("./failure");
function folderChange(folder, limitMs) {
    if (process.platform !== 'linux')
        return undefined;
    try {
        const watcher = (0, node_fs_1.watch)(folder);
        return new Promise((resolve) => {
            const settle = () => {
                clearTimeout(timer);
                watcher.close();
                resolve();
            };
            const timer = setTimeout(settle, limitMs);
            watcher.on('change', settle).on('error', settle);
        });
    }
    catch (error) {
        return (0, failure_1.errorCode)(error) === 'ENOENT' ? Promise.resolve() : undefined;
    }
}
