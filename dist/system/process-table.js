"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readProcessMemory = exports.pidNamespace = void 0;
exports.processStatus = processStatus;
exports.listProcesses = listProcesses;
exports.pidExists = pidExists;
exports.systemCallArgument = systemCallArgument;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const failure_1 = require("./failure");
const files_1 = require("./files");
const stateOf = (letter = '') => /^[ZX]/.test(letter) ? 'ended' : letter.startsWith('T') ? 'stopped' : 'running';
function orEmpty(read) {
    try {
        return read();
    }
    catch {
        return '';
    }
}
let ownProc;
function hasOwnProc() {
    ownProc ??= orEmpty(() => (0, node_fs_1.readlinkSync)('/proc/self')) === String(process.pid);
    return ownProc;
}
const pidNamespace = () => orEmpty(() => (0, node_fs_1.readlinkSync)('/proc/self/ns/pid')).replace(/\D/g, '');
exports.pidNamespace = pidNamespace;
function fromProc(pid) {
    const stat = orEmpty(() => (0, node_fs_1.readFileSync)(`/proc/${pid}/stat`, 'latin1'));
    if (stat === '')
        return undefined;
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return {
        pid,
        started: fields[19] ?? '0',
        parent: Number(fields[1]),
        session: Number(fields[3]),
        state: stateOf(fields[0]),
        environment: () => orEmpty(() => (0, node_fs_1.readFileSync)(`/proc/${pid}/environ`, 'latin1')),
    };
}
const PS_LINE = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w+ \w+ +\d+ [\d:]+ \d+)(.*)$/gm;
function fromPs(selection) {
    const columns = ['pid', 'ppid', 'pgid', 'stat', 'lstart', 'command'].flatMap((name) => ['-o', `${name}=`]);
    const { stdout } = (0, node_child_process_1.spawnSync)('ps', [...selection, ...columns], {
        encoding: 'latin1',
        env: { PATH: `${process.env.PATH}:/bin`, LC_ALL: 'C', TZ: 'UTC' },
        maxBuffer: Infinity,
    });
    return [...(stdout ?? '').matchAll(PS_LINE)].map(([, pid, parent, group, state, start, rest = '']) => ({
        pid: Number(pid),
        started: String(Date.parse(`${start} UTC`)),
        parent: Number(parent),
        session: Number(group),
        state: stateOf(state),
        environment: () => rest,
    }));
}
const usesPs = () => process.platform !== 'linux' && process.platform !== 'win32';
function processStatus(pid) {
    if (usesPs())
        return fromPs(['-p', String(pid)])[0];
    return hasOwnProc() ? fromProc(pid) : undefined;
}
function listProcesses() {
    const names = !usesPs() && hasOwnProc() ? (0, node_fs_1.readdirSync)('/proc') : [];
    const all = usesPs()
        ? fromPs([process.platform === 'darwin' ? '-axwwE' : '-axwwe'])
        : names.flatMap((name) => (/^\d/.test(name) && fromProc(Number(name))) || []);
    return all.filter(({ state }) => state !== 'ended');
}
function pidExists(pid) {
    try {
        return pid > 0 && process.kill(pid, 0);
    }
    catch (error) {
        return (0, failure_1.errorCode)(error) === 'EPERM';
    }
}
function systemCallArgument(thread) {
    const [, argument] = /^\d+ (0x\w+)/.exec(orEmpty(() => (0, node_fs_1.readFileSync)(`/proc/${thread}/syscall`, 'latin1'))) ?? [];
    return argument ? Number(argument) : undefined;
}
const readProcessMemory = (pid, address, length) => (0, files_1.readRange)(`/proc/${pid}/mem`, address, length);
exports.readProcessMemory = readProcessMemory;
