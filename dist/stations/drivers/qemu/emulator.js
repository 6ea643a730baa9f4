"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Emulator = exports.START_S = void 0;
exports.findEmulator = findEmulator;
const node_events_1 = require("node:events");
const node_net_1 = require("node:net");
const node_path_1 = require("node:path");
const promises_1 = require("node:timers/promises");
const text_1 = require("../../../formats/text/text");
const failure_1 = require("../../../system/failure");
const local_socket_1 = require("../../../system/local-socket");
const programs_1 = require("../../../system/programs");
const zephyr_sdk_1 = require("../../../system/zephyr-sdk");
const child_1 = require("../../child");
const probe_1 = require("../../gdb/probe");
const quirks_1 = require("../../gdb/quirks");
exports.START_S = 20;
const DYING_MS = 2000;
const HEADLESS = ['-nodefaults', '-no-user-config', '-display', 'none', '-net', 'none'];
const CONSOLE_ON_STDIO = ['-chardev', 'stdio,id=console,signal=off', '-serial', 'chardev:console'];
function findEmulator(program, env) {
    const path = (0, node_path_1.isAbsolute)(program)
        ? program
        : ((0, programs_1.findProgram)(program, (0, programs_1.pathFolders)(env)) ?? (0, zephyr_sdk_1.findInSdk)(program, env));
    if (path && (0, programs_1.isExecutable)(path))
        return path;
    const debian = /arm|aarch64/.test((0, node_path_1.basename)(program))
        ? 'arm'
        : /i386|x86/.test((0, node_path_1.basename)(program))
            ? 'x86'
            : 'misc';
    throw new failure_1.Failure('QEMU_NOT_FOUND', `${program} was not found. Install QEMU (apt install qemu-system-${debian}, brew install qemu), or set qemu.program.`);
}
class Emulator {
    child;
    core;
    machine;
    constructor(child, core, machine) {
        this.child = child;
        this.core = core;
        this.machine = machine;
    }
    static async start(station, machine, { env }) {
        const program = findEmulator(machine.program, env);
        const listener = (0, node_net_1.createServer)({ noDelay: true });
        const address = await (0, local_socket_1.listenForProgram)(listener);
        const where = 'path' in address
            ? `path=${address.path.replaceAll(',', ',,')}`
            : `host=127.0.0.1,port=${address.port},nodelay=on`;
        const gdb = ['-chardev', `socket,id=gdb,${where}`, '-gdb', 'chardev:gdb', '-S'];
        const child = new child_1.Child(station, [program, ...HEADLESS, ...CONSOLE_ON_STDIO, ...gdb, ...machine.options], env);
        child.keepMessages(child.process.stderr);
        try {
            const called = (0, node_events_1.once)(listener, 'connection', { signal: AbortSignal.timeout(exports.START_S * 1000) });
            const [socket] = await Promise.race([
                called,
                child.started.then(() => child.ended).then(() => []),
            ]);
            if (!socket)
                throw new Error('it ended');
            const core = await (0, probe_1.attachTo)({ socket, name: 'The emulator', quirks: (0, quirks_1.quirksOf)('qemu'), timeoutS: exports.START_S }, true);
            return new Emulator(child, core, machine);
        }
        catch (error) {
            await Promise.race([child.ended, (0, promises_1.setTimeout)(DYING_MS)]);
            await child.stop();
            const said = (0, text_1.clip)(child.messages.trim() || String(error), 400);
            throw new failure_1.Failure('STATION_UNREACHABLE', `${machine.program} did not start (${said}). Check qemu: in the config.`);
        }
        finally {
            listener.close();
        }
    }
    get isAlive() {
        return this.core.connection.link.isOpen;
    }
    async logInstructions(path) {
        const complaintAt = async (command) => (await this.core.connection.link.tryMonitor(command)).text;
        const complaint = ((await complaintAt('one-insn-per-tb on')) && (await complaintAt('singlestep on'))) ||
            (await complaintAt(`logfile ${JSON.stringify(path)}`)) ||
            (await complaintAt('log in_asm'));
        if (complaint)
            throw new failure_1.Failure('UNSUPPORTED', `QEMU cannot record coverage: ${(0, text_1.clip)(complaint, 200)}`);
    }
    async exit() {
        const ending = this.isAlive
            ? undefined
            : await Promise.race([this.child.ended, (0, promises_1.setTimeout)(DYING_MS, undefined)]);
        const { messages } = this.child;
        if (!ending || !messages.includes('Lockup'))
            return ending;
        const dumped = (name) => Number(`0x${new RegExp(`${name}=([0-9a-f]{8})`).exec(messages)?.[1]}`) || undefined;
        return { ...ending, lockup: { pc: dumped('R15'), link: dumped('R14'), sp: dumped('R13') } };
    }
    async stop() {
        await this.child.stop();
        await this.core.connection.link.close();
    }
}
exports.Emulator = Emulator;
