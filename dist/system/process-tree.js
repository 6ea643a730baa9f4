"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasGroup = void 0;
exports.signalProcess = signalProcess;
exports.endProcessTree = endProcessTree;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const promises_1 = require("node:timers/promises");
const process_identity_1 = require("./process-identity");
const GRACE_MS = 2000;
function signalProcess(pid, signal) {
    try {
        return Math.abs(pid) > 1 && process.kill(pid, signal);
    }
    catch {
        return false;
    }
}
const hasGroup = ({ pid }) => signalProcess(-pid, 0);
exports.hasGroup = hasGroup;
function linuxMembers(leader, known) {
    const all = (0, node_fs_1.readdirSync)('/proc').flatMap((name) => (/^\d/.test(name) && (0, process_identity_1.procStatus)(Number(name))) || []);
    const pids = new Set(known.filter(process_identity_1.isAlive).map(({ pid }) => pid));
    for (let size = -1; size !== pids.size;) {
        size = pids.size;
        for (const { pid, parent, session } of all) {
            if (session === leader || pids.has(parent) || pids.has(session))
                pids.add(pid);
        }
    }
    return all.filter(({ pid }) => pids.has(pid));
}
async function endProcessTree(leader, graceMs = GRACE_MS) {
    const current = (0, process_identity_1.identify)(leader.pid);
    if (current && current.started !== leader.started)
        return;
    if (process.platform === 'win32') {
        if (current)
            (0, node_child_process_1.spawnSync)('taskkill', ['/pid', String(leader.pid), '/t', '/f'], { windowsHide: true });
        return;
    }
    let members = [];
    const signalAll = (signal) => {
        if (process.platform !== 'linux')
            return signalProcess(-leader.pid, signal);
        members = linuxMembers(leader.pid, members);
        return members.filter(({ pid }) => signalProcess(pid, signal)).length > 0;
    };
    const killAt = Date.now() + graceMs;
    for (let left = signalAll('SIGTERM'); left && Date.now() < killAt + GRACE_MS;) {
        await (0, promises_1.setTimeout)(10);
        left = signalAll(Date.now() < killAt ? 0 : 'SIGKILL');
    }
}
