"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ConsoleLog = void 0;
exports.consoleEnd = consoleEnd;
exports.readConsole = readConsole;
const node_fs_1 = require("node:fs");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const station_1 = require("../station");
const PART_BYTES = 4 * limits_1.MiB;
const PARTS_KEPT = 4;
const BYTES_PER_MS = 2 * limits_1.KiB;
const ARRIVALS_KEPT = 20_000;
const partFile = (station, start) => (0, station_1.stationPath)(station, 'console', `${start}.log`);
function partStarts(station) {
    return (0, files_1.listFolder)((0, station_1.stationPath)(station, 'console'))
        .flatMap(({ name }) => (/^\d{1,15}\.log$/.test(name) ? Number.parseInt(name, 10) : []))
        .sort((a, b) => a - b);
}
function consoleEnd(station) {
    const start = partStarts(station).at(-1) ?? 0;
    return start + ((0, files_1.statOf)(partFile(station, start))?.size ?? 0);
}
function readConsole(station, cursor, length) {
    const starts = partStarts(station);
    let start = cursor;
    let bytes = Buffer.alloc(0);
    for (const part of starts.filter((_, index) => (starts[index + 1] ?? Infinity) > cursor)) {
        if (bytes.length === 0)
            start = Math.max(start, part);
        const offset = start + bytes.length - part;
        if (offset < 0)
            break;
        bytes = Buffer.concat([bytes, (0, files_1.readRange)(partFile(station, part), offset, length - bytes.length)]);
    }
    return { start, bytes };
}
class ConsoleLog {
    station;
    listeners;
    start;
    end;
    part;
    failure;
    throttled = new Set();
    arrivals = [];
    constructor(station, listeners) {
        this.station = station;
        this.listeners = listeners;
        this.start = consoleEnd(station);
        this.end = this.start;
    }
    get isBehind() {
        return this.throttled.size > 0;
    }
    capture(source) {
        source.on('data', (chunk) => {
            this.write(chunk);
            if (chunk.length < BYTES_PER_MS)
                return;
            this.throttled.add(source.pause());
            setTimeout(() => this.throttled.delete(source.resume()), chunk.length / BYTES_PER_MS);
        });
    }
    write(bytes) {
        this.append(bytes);
        if (this.arrivals.push({ end: this.end, moment: performance.now() }) > 2 * ARRIVALS_KEPT)
            this.arrivals = this.arrivals.slice(-ARRIVALS_KEPT);
        this.listeners.onOutput();
    }
    interrupt(cause) {
        this.listeners.onGap(cause);
    }
    arrivalOf(cursor) {
        if (cursor < this.start)
            return { end: this.start, moment: 0 };
        const before = this.arrivals.findLastIndex(({ end }) => end <= cursor);
        return this.arrivals[before + 1] ?? { end: this.end, moment: performance.now() };
    }
    check() {
        const { failure } = this;
        this.failure = undefined;
        if (failure)
            throw failure;
    }
    append(chunk) {
        try {
            if (!this.part || this.end - this.part.start >= PART_BYTES)
                this.part = this.openPart();
            for (const goal = this.end + chunk.length; this.end < goal;)
                this.end += (0, node_fs_1.writeSync)(this.part.file, chunk, chunk.length - (goal - this.end));
        }
        catch (error) {
            const { code, message } = (0, failure_1.toFailure)(error);
            this.failure = new failure_1.Failure(code, `Console output could not be stored in ${this.station.folder}. ${message}`);
        }
    }
    openPart() {
        const starts = partStarts(this.station);
        (0, files_1.makeFolder)((0, station_1.stationPath)(this.station, 'console'));
        const latest = starts.at(-1);
        const start = latest !== undefined && this.end - latest < PART_BYTES ? latest : this.end;
        const file = (0, node_fs_1.openSync)(partFile(this.station, start), 'a');
        if (this.part)
            (0, node_fs_1.closeSync)(this.part.file);
        for (const old of starts.filter((other) => other !== start).slice(0, 1 - PARTS_KEPT))
            (0, node_fs_1.rmSync)(partFile(this.station, old), { force: true });
        return { file, start };
    }
}
exports.ConsoleLog = ConsoleLog;
