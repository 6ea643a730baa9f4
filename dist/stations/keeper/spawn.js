"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.startKeeperAhead = startKeeperAhead;
exports.takeKeeperProcess = takeKeeperProcess;
const node_path_1 = require("node:path");
const helper_process_1 = require("../../system/helper-process");
let waiting;
function startProcess() {
    const keeper = (0, helper_process_1.startHelper)((0, node_path_1.join)(__dirname, 'main.js'), [], (0, node_path_1.parse)(__dirname).root);
    keeper.unref();
    return keeper;
}
function startKeeperAhead(likely) {
    waiting ??= startProcess();
    if (likely)
        waiting.stdin.write((0, helper_process_1.frame)({ likely }));
}
function takeKeeperProcess() {
    const keeper = waiting?.exitCode === null && !waiting.signalCode ? waiting : startProcess();
    waiting = undefined;
    return keeper;
}
