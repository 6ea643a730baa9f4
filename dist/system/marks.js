"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.liveMarks = liveMarks;
exports.placeMark = placeMark;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("./files");
const process_identity_1 = require("./process-identity");
let marksMade = 0;
function isLive(name) {
    const [pid, started = ''] = name.split('-').slice(-2);
    return (0, process_identity_1.isAlive)({ pid: Number(pid), started });
}
function liveMarks(folder, label = '') {
    return (0, files_1.listFolder)(folder)
        .map(({ name }) => name)
        .filter((name) => name.startsWith(label) && isLive(name));
}
function placeMark(folder, label = '') {
    const remove = (name) => (0, node_fs_1.rmSync)((0, node_path_1.join)(folder, name), { recursive: true, force: true });
    for (const { name } of (0, files_1.listFolder)(folder))
        if (!isLive(name))
            remove(name);
    const { pid, started } = (0, process_identity_1.thisProcess)();
    const name = label + [Date.now(), String(++marksMade).padStart(9, '0'), pid, started].join('-');
    (0, node_fs_1.mkdirSync)(folder, { recursive: true });
    (0, node_fs_1.writeFileSync)((0, node_path_1.join)(folder, name), '');
    return { name, remove: () => remove(name) };
}
