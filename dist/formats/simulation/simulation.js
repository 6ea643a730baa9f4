"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Simulation = void 0;
const circuit_1 = require("./circuit");
const trace_1 = require("./trace");
const wire_1 = require("./wire");
const CAUSES = ['reset', 'software', 'watchdog'];
const SLICE = { share: 1 / 16, least: 1e6, most: 60e6 };
const BOARD = 0;
const RESTART_US = 1000;
const POWER_ON = -1;
const ANY_UART = '';
class Simulation {
    options;
    circuit;
    trace = new trace_1.SignalTrace();
    now = 0;
    isStill = false;
    reader = new wire_1.WireReader();
    console;
    bootTime = 0;
    lastCause = POWER_ON;
    isBooting = true;
    goal = { until: 0, isPassive: false };
    hasNews = false;
    unseenInputs = new Set();
    readersOfUptime = new Set();
    constructor(board, options) {
        this.options = options;
        this.circuit = new circuit_1.Circuit(board, { ...options, now: () => this.now });
        this.console = this.circuit.uart();
        this.noteChanges();
    }
    get isSettled() {
        return this.isStill && !this.isBooting && this.unseenInputs.size === 0;
    }
    hear(chunk) {
        for (const item of this.reader.read(chunk)) {
            if (typeof item === 'string')
                this.emit({ kind: 'bytes', bytes: Buffer.from(item, 'latin1') });
            else
                this.take(item);
        }
    }
    reset() {
        [this.reader, this.isStill] = [new wire_1.WireReader(), false];
        this.restart(CAUSES.indexOf('reset'));
    }
    run(until, isPassive) {
        [this.goal, this.hasNews] = [{ until, isPassive }, false];
        this.runOn();
    }
    set(name, value) {
        this.circuit.input(name)(value);
        this.unseenInputs.add(name);
        if (this.circuit.isAnalog(name))
            this.trace.note(this.now, name, value);
        this.noteChanges();
    }
    send(bytes, uart = this.console) {
        if (uart !== undefined)
            this.circuit.feed(uart, bytes);
        this.unseenInputs.add(ANY_UART);
        return uart !== undefined;
    }
    isUnseen(input) {
        return this.unseenInputs.has(input);
    }
    emit(event) {
        if (this.options.onEvent(event))
            this.hasNews = true;
    }
    noteChanges(part) {
        for (const [name, value] of this.circuit.traced(part))
            this.trace.note(this.now, name, value);
        this.emit({ kind: 'change' });
    }
    runOn() {
        const { until, isPassive } = this.goal;
        const slice = Math.max(SLICE.least, Math.min(SLICE.most, Math.round(this.now * SLICE.share)));
        const end = Math.max(this.now, isPassive ? Math.min(until, this.now + slice) : until);
        const bytes = Uint8Array.of(Number(!isPassive), ...this.circuit.takeInterrupted());
        const holds = this.unseenInputs.size === 0;
        this.unseenInputs.clear();
        [this.isStill, this.isBooting] = [false, false];
        this.answer({ number: end - this.bootTime, bytes, holds });
    }
    take(message) {
        const { part, verb, bytes, isQuestion } = message;
        this.now = this.bootTime + message.time;
        if (verb === 'print')
            this.emit({ kind: 'bytes', bytes, uart: part === BOARD || part === this.console ? undefined : part });
        else if (part === BOARD)
            this.takeOwn(message);
        else {
            const answer = this.circuit.hear(message) ?? {};
            const warnings = this.circuit.takeWarnings().map((text) => ({ kind: 'warning', text }));
            this.noteChanges(part);
            this.afterNotices(warnings, () => isQuestion && this.answer(answer));
        }
    }
    answer(answer) {
        this.options.write((0, wire_1.formatAnswer)(answer));
    }
    afterNotices(notices, goOn) {
        const { reader } = this;
        const looks = notices.flatMap((notice) => this.options.onNotice(notice) ?? []);
        if (looks.length === 0)
            goOn();
        else
            void Promise.allSettled(looks).then(() => reader === this.reader && goOn());
    }
    takeOwn({ verb, args: [first, second] }) {
        if (verb === 'still')
            this.standStill();
        else if (verb === 'uptime')
            this.answer({ number: this.lastCause === POWER_ON ? this.options.uptime : 0 });
        else if (verb === 'cause')
            this.answer({ number: this.lastCause, holds: true });
        else if (verb === 'wrapped') {
            const isNew = !this.readersOfUptime.has(first);
            this.readersOfUptime.add(first);
            this.afterNotices(isNew ? [{ kind: 'wrapped' }] : [], () => this.answer({ holds: true }));
        }
        else if (verb === 'restart') {
            const notice = {
                kind: 'restart',
                cause: CAUSES[first] ?? 'software',
                by: this.circuit.nameOf(second),
            };
            this.afterNotices([notice], () => {
                this.restart(first);
                this.answer({});
            });
        }
    }
    standStill() {
        if (this.isBooting)
            this.emit({ kind: 'boot' });
        else if (this.now < this.goal.until && !this.hasNews)
            return void this.runOn();
        this.isStill = true;
        this.emit({ kind: 'still' });
    }
    restart(cause) {
        this.circuit.restart();
        this.noteChanges();
        [this.lastCause, this.bootTime, this.isBooting] = [cause, this.now + RESTART_US, true];
    }
}
exports.Simulation = Simulation;
