"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.stateOfMark = void 0;
exports.newMarkName = newMarkName;
exports.liveMarks = liveMarks;
exports.sweepMarks = sweepMarks;
exports.placeMark = placeMark;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("./files");
const presence_1 = require("./presence");
const process_identity_1 = require("./process-identity");
let namesMade = 0;
function newMarkName() {
    const { pid, started } = (0, process_identity_1.thisProcess)();
    return [Date.now(), String(++namesMade).padStart(9, '0'), (0, process_identity_1.randomWord)(), pid, started].join('-');
}
function processNamedBy(name) {
    const [pid, started = ''] = name.split('-').slice(-2);
    return { pid: Number(pid), started };
}
const stateOfMark = (path) => (0, presence_1.stateOfPresence)(path, processNamedBy((0, node_path_1.basename)(path)));
exports.stateOfMark = stateOfMark;
function liveMarks(folder, label = '') {
    return (0, files_1.listFolder)(folder)
        .map(({ name }) => name)
        .filter((name) => name.startsWith(label) && !name.startsWith('.'))
        .filter((name) => (0, exports.stateOfMark)((0, node_path_1.join)(folder, name)) === 'active');
}
function sweepMarks(folder, names = (0, files_1.listFolder)(folder).map(({ name }) => name)) {
    for (const path of names.map((name) => (0, node_path_1.join)(folder, name)))
        if ((0, exports.stateOfMark)(path) === 'gone')
            (0, node_fs_1.rmSync)(path, { recursive: true, force: true });
}
function placeMark(folder, label = '') {
    sweepMarks(folder);
    const name = label + newMarkName();
    return { name, ...(0, presence_1.showPresence)((0, node_path_1.join)(folder, name)) };
}
