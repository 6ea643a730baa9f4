"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ProgramUnderGdb = void 0;
const promises_1 = require("node:timers/promises");
const zephyr_report_1 = require("../../../formats/console/zephyr-report");
const mi_1 = require("../../../formats/gdb/mi");
const words_1 = require("../../../formats/text/words");
const failure_1 = require("../../../system/failure");
const process_tree_1 = require("../../../system/process-tree");
const programs_1 = require("../../../system/programs");
const breakpoints_1 = require("../../gdb/mi/breakpoints");
const process_1 = require("../../gdb/mi/process");
const stack_1 = require("../../gdb/mi/stack");
const values_1 = require("../../gdb/mi/values");
const frames_1 = require("../../target/frames");
const rtos_1 = require("../../target/rtos");
const FATAL_SIGNALS = 'SIGSEGV SIGBUS SIGILL SIGFPE SIGABRT SIGSYS';
const REDIRECTION = '<&3 >&4 2>&4 3<&- 4>&-';
const DYING_MS = 1000;
const UNNAMED = { kind: 'fatal_error' };
const SETTINGS = [
    'disable-randomization off',
    'auto-solib-add off',
    'print thread-events off',
];
function endingOf(stop) {
    if (!(0, mi_1.miText)(stop.reason).startsWith('exited'))
        return undefined;
    const signal = (0, mi_1.miText)(stop['signal-name']);
    return signal
        ? { code: null, signal }
        : { code: Number.parseInt((0, mi_1.miText)(stop['exit-code']) || '0', 8), signal: null };
}
class ProgramUnderGdb {
    env;
    ending;
    ended;
    pid;
    input;
    output;
    gdb;
    handling = Promise.resolve();
    signalledAt = 0;
    exit;
    lastSignal;
    trap;
    constructor(station, program, env) {
        this.env = env;
        this.gdb = new process_1.GdbProcess(station, program, { ...env, SHELL: '/bin/sh' }, 2);
        const { child } = this.gdb;
        this.input = child.process.stdio[3];
        this.output = child.process.stdio[4];
        this.ended = child.ended.then(() => {
            const { exit = { code: null, signal: 'SIGKILL' }, lastSignal } = this;
            const { frames, locals } = (lastSignal?.name === exit.signal && lastSignal) || {};
            this.ending = { ...exit, frames, locals };
        });
    }
    static prepare(station, env) {
        const program = (0, programs_1.findProgram)('gdb', (0, programs_1.pathFolders)(env)) ?? (0, programs_1.findProgram)('gdb-multiarch', (0, programs_1.pathFolders)(env));
        return program ? new ProgramUnderGdb(station, program, env) : undefined;
    }
    get wasLost() {
        return this.ending !== undefined && !this.exit;
    }
    get isHalted() {
        return !this.gdb.isRunning && this.gdb.isOpen && !this.exit;
    }
    async launch({ symbols, wrapper, args, folder, staysHalted, trap }) {
        const { gdb, env } = this;
        await gdb.load(symbols.path, SETTINGS);
        for (const name of ['SHELL', 'LINES', 'COLUMNS'])
            await gdb.console(env[name] ? `set environment ${name}=${env[name]}` : `unset environment ${name}`);
        if (wrapper.length > 0)
            await gdb.console(`set exec-wrapper ${wrapper.map(words_1.quoteWord).join(' ')}`);
        if (folder)
            await gdb.console(`set cwd ${folder}`);
        await gdb.console(`set args ${args.map(words_1.quoteWord).join(' ')} ${REDIRECTION}`);
        await gdb.console('handle all nostop noprint pass');
        await gdb.console(`handle ${FATAL_SIGNALS} stop print pass`);
        await gdb.console('handle SIGINT nostop noprint pass');
        await gdb.console('handle SIGSTOP stop print nopass');
        await gdb.console('starti');
        await gdb.stopped();
        if (trap)
            await this.setTrap(symbols, trap).catch(process_1.unlessRefused);
        const [group] = (0, mi_1.tuplesOf)((await gdb.send('-list-thread-groups')).groups);
        this.pid = Number(group?.pid);
        gdb.askToStop = () => (0, process_tree_1.signalProcess)(Number(group?.pid), 'SIGSTOP');
        gdb.passesOver = (stop) => {
            const handled = this.onStop(stop, new frames_1.FrameReader(symbols, env));
            this.handling = handled.catch(() => { });
            return handled;
        };
        if (!staysHalted)
            await this.resume();
    }
    async settle() {
        const { gdb } = this;
        await gdb.send('-list-features').catch(() => { });
        await this.handling;
        const dyingMs = this.signalledAt + DYING_MS - Date.now();
        if (this.exit || !gdb.isOpen)
            await gdb.child.ended;
        else if (dyingMs > 0)
            await Promise.race([gdb.child.ended, (0, promises_1.setTimeout)(dyingMs)]);
    }
    async resume() {
        if (this.isHalted)
            await this.gdb.send('-exec-continue');
    }
    async look(work) {
        const { gdb, wasRunning, release } = await this.control();
        try {
            return await work(gdb);
        }
        finally {
            await release(wasRunning ? 'running' : 'halted');
        }
    }
    async control() {
        const { gdb } = this;
        const wasRunning = gdb.isRunning;
        const thread = (0, mi_1.miText)((await gdb.interrupt())['thread-id']);
        if (this.exit)
            throw new failure_1.Failure('TARGET_OFF', 'The program has just ended. station_diagnose says how.');
        if (thread)
            await gdb.send(`-thread-select ${thread}`);
        await (0, stack_1.selectFrame)(gdb, 0);
        const release = async (leave) => {
            if (this.exit || !gdb.isOpen)
                await gdb.child.ended;
            else if (leave === 'running')
                await this.resume().catch(() => { });
        };
        return { gdb, wasRunning, release, trap: this.trap?.breakpoint };
    }
    stop() {
        return this.gdb.close();
    }
    async onStop(stop, reader) {
        const { gdb } = this;
        this.exit = endingOf(stop);
        if (this.exit) {
            setImmediate(() => void gdb.close());
            return false;
        }
        await gdb.console('sharedlibrary');
        if (this.trap && stop.bkptno === this.trap.breakpoint) {
            const error = await this.readFatalError(this.trap.handler, reader).catch(process_1.unlessRefused);
            await this.trap.onHit(error ?? { cause: UNNAMED });
            const { addr } = (0, mi_1.tupleOf)(stop.frame);
            if ((await (0, breakpoints_1.listBreakpoints)(gdb)).filter((each) => each.addr === addr).length > 1)
                return false;
            await gdb.send('-exec-continue');
            return true;
        }
        const name = (0, mi_1.miText)(stop['signal-name']);
        if (stop.reason !== 'signal-received' || (name === 'SIGSTOP' && gdb.isInterrupting))
            return false;
        if (name !== 'SIGSTOP') {
            this.lastSignal = { name, ...(await this.readCrash(reader).catch(process_1.unlessRefused)) };
            this.signalledAt = Date.now();
        }
        await (name === 'SIGTRAP' ? gdb.console('signal SIGTRAP') : gdb.send('-exec-continue'));
        return true;
    }
    async setTrap(symbols, onHit) {
        const address = (0, rtos_1.rtosOf)(symbols)?.fatalError;
        const [handler] = address === undefined ? [] : symbols.functionNames(address);
        if (!handler)
            return;
        const { bkpt } = await this.gdb.send(`-break-insert --function ${(0, mi_1.quoteMi)(handler)}`);
        this.trap = { handler, breakpoint: (0, mi_1.miText)((0, mi_1.tupleOf)(bkpt).number), onHit };
    }
    async readFatalError(handler, reader) {
        const { frames = [], locals } = await this.readCrash(reader);
        const level = Math.max(0, frames.findIndex((frame) => frame.function === handler));
        const [frame] = (0, mi_1.tuplesOf)((await this.gdb.send(`-stack-list-arguments 1 ${level} ${level}`))['stack-args']);
        const cause = (0, zephyr_report_1.kernelCause)(Number((0, mi_1.tuplesOf)(frame?.args)[0]?.value)) ?? UNNAMED;
        return { cause, frames: frames.slice(level + 1), locals };
    }
    async readCrash(reader) {
        const frames = await (0, stack_1.listFrames)(this.gdb);
        const own = reader.ownFrame(frames);
        if (!own)
            return { frames };
        await (0, stack_1.selectFrame)(this.gdb, frames.indexOf(own));
        return { frames, locals: await (0, values_1.localsOfCrash)(this.gdb) };
    }
}
exports.ProgramUnderGdb = ProgramUnderGdb;
