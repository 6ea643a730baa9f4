"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isAlive = void 0;
exports.procStatus = procStatus;
exports.identify = identify;
exports.thisProcess = thisProcess;
exports.ownedName = ownedName;
exports.ownerLives = ownerLives;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const failure_1 = require("./failure");
function procStatus(pid) {
    try {
        const stat = (0, node_fs_1.readFileSync)(`/proc/${pid}/stat`, 'latin1');
        const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
        if (fields[0] === 'Z' || fields[0] === 'X')
            return undefined;
        return { pid, parent: Number(fields[1]), session: Number(fields[3]), started: fields[19] ?? '0' };
    }
    catch {
        return undefined;
    }
}
function exists(pid) {
    try {
        return pid > 0 && process.kill(pid, 0);
    }
    catch (error) {
        return (0, failure_1.errorCode)(error) === 'EPERM';
    }
}
function startTimeFromPs(pid) {
    try {
        const env = { ...process.env, LC_ALL: 'C', TZ: 'UTC' };
        const line = (0, node_child_process_1.execFileSync)('ps', ['-o', 'stat=,lstart=', '-p', String(pid)], {
            encoding: 'utf8',
            env,
        }).trim();
        return line.startsWith('Z') ? undefined : String(Date.parse(`${line.replace(/^\S+\s+/, '')} UTC`));
    }
    catch {
        return undefined;
    }
}
function identify(pid) {
    let started;
    if (process.platform === 'linux')
        started = procStatus(pid)?.started;
    else if (exists(pid))
        started = process.platform === 'win32' ? '0' : startTimeFromPs(pid);
    return started === undefined ? undefined : { pid, started };
}
let self;
function thisProcess() {
    self ??= identify(process.pid) ?? { pid: process.pid, started: '0' };
    return self;
}
const isAlive = ({ pid, started }) => identify(pid)?.started === started;
exports.isAlive = isAlive;
let namesMade = 0;
function ownedName() {
    const { pid, started } = thisProcess();
    return [Date.now(), String(++namesMade).padStart(9, '0'), pid, started].join('-');
}
function ownerLives(name) {
    const [pid, started = ''] = name.split('-').slice(-2);
    return (0, exports.isAlive)({ pid: Number(pid), started });
}
