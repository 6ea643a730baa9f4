"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.tether = tether;
exports.killGroup = killGroup;
const node_child_process_1 = require("node:child_process");
const process_tree_1 = require("./process-tree");
const WATCHDOG = 'read -r _; kill -s KILL -- "-$1"';
function tether(pid) {
    if (process.platform === 'win32')
        return () => { };
    const watchdog = (0, node_child_process_1.spawn)('/bin/sh', ['-c', WATCHDOG, 'tether', String(pid)], {
        stdio: ['pipe', 'ignore', 'ignore'],
    });
    watchdog.on('error', () => { });
    return () => watchdog.kill('SIGKILL');
}
function killGroup(child) {
    if (process.platform === 'win32')
        child.kill();
    else if (child.pid !== undefined)
        (0, process_tree_1.signalProcess)(-child.pid, 'SIGKILL');
}
