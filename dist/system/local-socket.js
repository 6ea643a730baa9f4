"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isLocalSocket = void 0;
exports.newLocalSocket = newLocalSocket;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const MAX_PATH_BYTES = 103;
function newLocalSocket() {
    const name = `bringup-${process.pid}-${Math.random().toString(36).slice(2, 10)}`;
    if (process.platform === 'win32')
        return `\\\\.\\pipe\\${name}`;
    const path = (0, node_path_1.join)((0, node_os_1.tmpdir)(), `${name}.sock`);
    return Buffer.byteLength(path) <= MAX_PATH_BYTES ? path : `/tmp/${name}.sock`;
}
const isLocalSocket = (path) => /[\\/]bringup-\d+-[0-9a-z]*\.sock$/.test(path);
exports.isLocalSocket = isLocalSocket;
