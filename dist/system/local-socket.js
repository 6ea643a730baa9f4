"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isLocalSocket = void 0;
exports.listenLocally = listenLocally;
exports.listenForProgram = listenForProgram;
const node_events_1 = require("node:events");
const node_fs_1 = require("node:fs");
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const process_identity_1 = require("./process-identity");
const MAX_PATH_BYTES = 103;
function newAddress() {
    const name = `bringup-${process.pid}-${(0, process_identity_1.randomWord)()}`;
    if (process.platform === 'win32')
        return `\\\\.\\pipe\\${name}`;
    const path = (0, node_path_1.join)((0, node_os_1.tmpdir)(), `${name}.sock`);
    return Buffer.byteLength(path) <= MAX_PATH_BYTES ? path : `/tmp/${name}.sock`;
}
async function listenLocally(server) {
    const address = newAddress();
    await (0, node_events_1.once)(server.listen(address), 'listening');
    if (process.platform !== 'win32')
        (0, node_fs_1.chmodSync)(address, 0o600);
    return address;
}
async function listenForProgram(server) {
    if (process.platform !== 'win32')
        return { path: await listenLocally(server) };
    await (0, node_events_1.once)(server.listen(0, '127.0.0.1'), 'listening');
    return { port: server.address().port };
}
const isLocalSocket = (path) => /[\\/]bringup-\d+-[0-9a-z]*\.sock$/.test(path);
exports.isLocalSocket = isLocalSocket;
