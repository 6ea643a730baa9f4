"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Listener = exports.isOutputOf = void 0;
const boots_1 = require("../formats/console/boots");
const crash_reader_1 = require("../formats/console/crash-reader");
const echo_1 = require("../formats/console/echo");
const fault_cause_1 = require("../formats/console/fault-cause");
const terminal_1 = require("../formats/console/terminal");
const duration_1 = require("../formats/text/duration");
const text_1 = require("../formats/text/text");
const signals_1 = require("./signals");
const LINE_LENGTH = 8192;
const HISTORY_LENGTH = 128 * 1024;
const SIDE_HISTORY_LENGTH = 8192;
const TIMELINE_ENTRIES = 10;
const isOutputOf = (uart, heard) => uart === undefined ? heard?.kind === 'text' : heard?.kind === 'uart' && heard.uart === uart;
exports.isOutputOf = isOutputOf;
class SideUart {
    history = '';
    unanswered = '';
    terminal = new terminal_1.Terminal();
    echoes = new echo_1.Echoes();
    hear(piece) {
        const heard = this.echoes.filter(piece);
        this.history = (0, terminal_1.withPiece)(this.history, heard).slice(-SIDE_HISTORY_LENGTH);
        return heard;
    }
}
class Listener {
    rules;
    record = {
        metAt: [],
        boots: 1,
        stops: 0,
        captures: {},
        screenshots: [],
        timeline: [],
        watchedMs: 0,
    };
    line = '';
    history = '';
    cursor = 0;
    spokeAt = 0;
    reportBeganAt = -Infinity;
    hasAllStops = false;
    outputs = {};
    changedOutputs = new Set();
    uarts = new Map();
    echoes = new echo_1.Echoes();
    terminal = new terminal_1.Terminal();
    boots = new boots_1.Boots();
    crashes = new crash_reader_1.CrashReader();
    recent = '';
    longestReject;
    constructor(rules) {
        this.rules = rules;
        this.longestReject = Math.max(0, ...rules.reject.map(({ length }) => length));
    }
    expectEchoes(typed, echoes = this.echoes) {
        for (const line of typed.split(/[\r\n]/).slice(0, -1))
            echoes.expect(line);
    }
    uart(name) {
        const uart = this.uarts.get(name) ?? new SideUart();
        this.uarts.set(name, uart);
        return uart;
    }
    historyOf(uart) {
        return uart === undefined ? this.history : this.uart(uart).history;
    }
    inputsOf(event) {
        const { at } = event;
        if (event.kind === 'uart')
            return this.uart(event.uart)
                .terminal.read(event.raw)
                .map((piece) => ({ ...event, ...piece }));
        const isBreak = ['reset', 'entry', 'exit', 'end'].includes(event.kind);
        const pieces = event.kind === 'text' ? this.terminal.read(event.raw) : isBreak ? this.terminal.flush() : [];
        let end = event.kind === 'text' ? event.cursor : 0;
        const texts = pieces.map((piece) => {
            end += piece.raw.length;
            return { ...piece, kind: 'text', at, end };
        });
        return event.kind === 'text' ? texts : [...texts, event];
    }
    hear(input) {
        const { record } = this;
        const { at } = input;
        switch (input.kind) {
            case 'text':
                return this.hearText(input);
            case 'uart':
                return [{ ...input, ...this.uart(input.uart).hear(input) }];
            case 'applied':
                this.hearStimulus(input.stimulus);
                return [input];
            case 'outputs':
                this.hearOutputs(input.values, at);
                return [input];
            case 'entry':
                return this.boots.enter() ? [this.noteRestart(at, '')] : [input];
            case 'reset':
                this.endLastLine(at);
                if (this.showsCrash || this.showsFinding)
                    this.blameReport();
                this.boots.begin();
                this.crashes = new crash_reader_1.CrashReader();
                this.note(at, 'reset');
                return [input];
            case 'fault':
                if (this.rules.crashesFrom !== Infinity && !this.rules.toleratesFaults)
                    record.crash ??= {};
                this.note(at, 'fault');
                return [];
            case 'exit': {
                const restarts = this.endLastLine(at);
                record.exit = { code: input.code, signal: input.signal };
                if (input.code !== 0)
                    this.blameReport();
                this.note(at, 'exit');
                return [...restarts, input];
            }
            case 'lost':
                record.lost ??= input.failure;
                return [];
            case 'stops':
                [record.stops, this.hasAllStops] = [input.count, !input.isActive];
                return [input];
            case 'end':
                return [...this.endLastLine(at), input];
            default:
                return [input];
        }
    }
    get showsCrash() {
        return this.reports.some(({ isFatal }) => isFatal);
    }
    get showsFinding() {
        return this.reports.some(({ cause }) => cause.kind === 'sanitizer');
    }
    blameReport() {
        const { reports } = this;
        const report = reports.find(({ isFatal }) => isFatal) ?? reports[0];
        if (report)
            this.record.crash = { cause: report.cause };
    }
    note(at, event) {
        const { timeline } = this.record;
        if (timeline.push({ at_s: (0, duration_1.toSeconds)(at), event: (0, text_1.clip)(event, 100) }) > TIMELINE_ENTRIES)
            timeline.shift();
    }
    get reports() {
        const all = this.crashes.reports();
        return this.rules.toleratesFaults ? all.filter(({ cause }) => (0, fault_cause_1.isFoundBySanitizing)(cause)) : all;
    }
    hearStimulus(stimulus) {
        if (!('uart' in stimulus))
            return;
        const uart = this.uart(stimulus.uart);
        uart.unanswered = stimulus.raw;
        this.expectEchoes((0, terminal_1.textOfRaw)(stimulus.raw), uart.echoes);
    }
    hearOutputs(values, at) {
        const { outputs } = this;
        this.outputs = values;
        for (const [name, value] of Object.entries(values)) {
            if (!Object.hasOwn(outputs, name) || outputs[name] === value)
                continue;
            this.changedOutputs.add(name);
            this.note(at, (0, signals_1.describeSignals)({ [name]: value }));
        }
    }
    hearText(piece) {
        this.cursor = Math.max(this.cursor, piece.end);
        const heard = { ...piece, ...this.echoes.filter(piece) };
        this.recent = (0, terminal_1.withPiece)(this.recent, heard);
        this.record.rejected ??= this.rules.reject.find((text) => this.recent.includes(text));
        this.recent = this.recent.slice(-this.longestReject - this.line.length - heard.text.length);
        this.history = (0, terminal_1.withPiece)(this.history, heard);
        if (heard.text)
            this.spokeAt = piece.at;
        if (this.history.length > 2 * HISTORY_LENGTH)
            this.history = (0, text_1.lastLines)(this.history, HISTORY_LENGTH);
        if (piece.text === '\n')
            return [heard, ...this.endLine(piece.at, '\n')];
        this.line = (0, terminal_1.withPiece)(this.line, piece).slice(-LINE_LENGTH);
        return [heard];
    }
    endLastLine(at) {
        return this.line ? this.endLine(at, '') : [];
    }
    endLine(at, lineBreak) {
        const { line } = this;
        this.line = '';
        this.rules.onLine?.(line + lineBreak, at);
        if (line.trim())
            this.note(at, `console: ${line.trim()}`);
        if (crash_reader_1.REPORT_START.test(line))
            this.reportBeganAt = at;
        if (this.cursor >= (this.rules.crashesFrom ?? 0))
            this.crashes.read(line);
        return this.boots.read(line) ? [this.noteRestart(at, `${(0, boots_1.bootMarkIn)(line)}${lineBreak}`)] : [];
    }
    noteRestart(at, banner) {
        this.record.boots++;
        this.blameReport();
        this.note(at, 'restart');
        return { kind: 'restart', at, banner };
    }
}
exports.Listener = Listener;
