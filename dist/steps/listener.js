"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Listener = void 0;
const boots_1 = require("../formats/console/boots");
const crash_reader_1 = require("../formats/console/crash-reader");
const echo_1 = require("../formats/console/echo");
const terminal_1 = require("../formats/console/terminal");
const duration_1 = require("../formats/text/duration");
const text_1 = require("../formats/text/text");
const LINE_LENGTH = 8192;
const HISTORY_LENGTH = 128 * 1024;
const TIMELINE_ENTRIES = 10;
class Listener {
    rules;
    record = { metAt: [], boots: 1, stops: 0, captures: {}, timeline: [], watchedMs: 0 };
    line = '';
    history = '';
    spokeAt = 0;
    reportBeganAt = -Infinity;
    hasAllStops = false;
    echoes = new echo_1.Echoes();
    terminal = new terminal_1.Terminal();
    boots = new boots_1.Boots();
    cursor = 0;
    crashes = new crash_reader_1.CrashReader();
    recent = '';
    longestReject;
    constructor(rules) {
        this.rules = rules;
        this.longestReject = Math.max(0, ...rules.reject.map(({ length }) => length));
    }
    expectEchoes(typed) {
        for (const line of typed.split(/[\r\n]/).slice(0, -1))
            this.echoes.expect(line);
    }
    inputsOf(event) {
        const { at } = event;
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
            case 'entry':
                return this.boots.enter() ? [this.noteRestart(at, '')] : [];
            case 'reset':
                this.endLastLine(at);
                if (this.showsCrash)
                    this.blameReport();
                this.boots.begin();
                this.crashes = new crash_reader_1.CrashReader();
                this.note(at, 'reset');
                return [input];
            case 'fault':
                if (this.rules.crashesFrom !== Infinity)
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
        return this.crashes.reports().some(({ isFatal }) => isFatal);
    }
    blameReport() {
        const reports = this.crashes.reports();
        const report = reports.find(({ isFatal }) => isFatal) ?? reports[0];
        if (report)
            this.record.crash = { cause: report.cause };
    }
    note(at, event) {
        const { timeline } = this.record;
        if (timeline.push({ at_s: (0, duration_1.toSeconds)(at), event: (0, text_1.clip)(event, 100) }) > TIMELINE_ENTRIES)
            timeline.shift();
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
        this.rules.onLine?.(line + lineBreak);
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
