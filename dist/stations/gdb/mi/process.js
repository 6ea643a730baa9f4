"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbProcess = exports.GdbRefusal = void 0;
exports.unlessRefused = unlessRefused;
const node_events_1 = require("node:events");
const node_readline_1 = require("node:readline");
const mi_1 = require("../../../formats/gdb/mi");
const text_1 = require("../../../formats/text/text");
const failure_1 = require("../../../system/failure");
const turns_1 = require("../../../system/turns");
const child_1 = require("../../child");
const ANSWER_S = Number(process.env.BRINGUP_GDB_TIMEOUT_S) || 30;
const INTERRUPT_AGAIN_MS = 250;
const SETTINGS = [
    'auto-load off',
    'debuginfod enabled off',
    'mi-async on',
    'confirm off',
    'width 0',
    'print elements 80',
    'print repeats unlimited',
    'print frame-arguments none',
    'breakpoint pending off',
];
class GdbRefusal extends failure_1.Failure {
    said;
    constructor(said) {
        super('DEBUGGER_ERROR', `gdb says: ${(0, text_1.clip)(said, 300)}`);
        this.said = said;
    }
}
exports.GdbRefusal = GdbRefusal;
function unlessRefused(error) {
    if (error instanceof GdbRefusal)
        return undefined;
    throw error;
}
class GdbProcess {
    child;
    passesOver;
    askToStop = () => this.send('-exec-interrupt').catch(() => { });
    isInterrupting = false;
    stop = {};
    failure;
    printed = '';
    events = new node_events_1.EventEmitter();
    turns = new turns_1.Turns();
    constructor(station, program, env, morePipes = 0) {
        const settings = SETTINGS.flatMap((setting) => ['-iex', `set ${setting}`]);
        const command = [program, '--nx', '--quiet', '--interpreter=mi2', ...settings];
        this.child = new child_1.Child(station, command, env, Array(3 + morePipes).fill('pipe'));
        const { stdout, stderr } = this.child.process;
        this.child.keepMessages(stderr);
        if (stdout)
            (0, node_readline_1.createInterface)({ input: stdout.setEncoding('latin1') })
                .on('line', (line) => this.receive((0, mi_1.parseMiLine)(line)))
                .on('error', () => { });
        void this.child.ended.then(() => this.fail(`ended unexpectedly. ${(0, text_1.clip)(this.child.messages.trim(), 200)}`.trim()));
    }
    get isOpen() {
        return !this.failure;
    }
    get isRunning() {
        return !this.stop;
    }
    async load(elf, settings) {
        for (const setting of ['may-call-functions off', ...settings])
            await this.console(`set ${setting}`);
        await this.send('-fix-multi-location-breakpoint-output');
        await this.send(`-file-exec-and-symbols ${(0, mi_1.quoteMi)(elf)}`);
    }
    send(command) {
        return this.turns.take(async () => {
            this.checkOpen();
            this.printed = '';
            const answered = (0, node_events_1.once)(this.events, 'result');
            this.child.process.stdin?.write(`${command}\n`);
            const [record] = await this.inTime(answered);
            if (record?.kind !== 'result')
                throw this.failure;
            if (record.name === 'error')
                throw new GdbRefusal((0, mi_1.miText)(record.fields.msg).trim());
            return record.fields;
        });
    }
    console(command) {
        return this.turns.take(async () => {
            await this.send(`-interpreter-exec console ${(0, mi_1.quoteMi)(command)}`);
            return this.printed;
        });
    }
    async stopped(signal) {
        while (!this.stop) {
            this.checkOpen();
            await (0, node_events_1.once)(this.events, 'stop', { signal });
        }
        return this.stop;
    }
    async interrupt() {
        const ask = () => void (this.stop || this.askToStop());
        const timer = setInterval(ask, INTERRUPT_AGAIN_MS);
        this.isInterrupting = true;
        try {
            ask();
            return await this.inTime(this.stopped());
        }
        finally {
            this.isInterrupting = false;
            clearInterval(timer);
        }
    }
    async close() {
        this.fail('was closed.');
        await this.child.stop();
    }
    checkOpen() {
        if (this.failure)
            throw this.failure;
    }
    inTime(answer) {
        const timer = setTimeout(() => this.fail(`gave no answer in ${ANSWER_S} s.`), ANSWER_S * 1000);
        return answer.finally(() => clearTimeout(timer));
    }
    receive(record) {
        if (record?.kind === 'text')
            this.printed = (this.printed + record.text).slice(-10_000);
        else if (record?.kind === 'result') {
            if (record.name === 'running')
                this.stop = undefined;
            if (record.name === 'error' && !this.events.listenerCount('result'))
                this.setStop({ error: record.fields.msg });
            this.events.emit('result', record);
        }
        else if (record?.name === 'stopped')
            void this.consider(record.fields);
    }
    async consider(stop) {
        if (!this.passesOver || !(await this.passesOver(stop).catch(() => false)))
            this.setStop(stop);
    }
    setStop(stop) {
        this.stop = stop;
        this.events.emit('stop');
    }
    fail(what) {
        this.failure ??= new failure_1.Failure('DEBUGGER_ERROR', `gdb ${what} The next call starts another.`);
        this.events.emit('result');
        this.events.emit('stop');
        void this.child.stop();
    }
}
exports.GdbProcess = GdbProcess;
