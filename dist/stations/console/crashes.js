"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ConsoleCrashes = void 0;
const crash_reader_1 = require("../../formats/console/crash-reader");
const text_1 = require("../../formats/console/text");
const limits_1 = require("../../system/limits");
const log_1 = require("./log");
const CHUNK_BYTES = 256 * limits_1.KiB;
const NEWLINE = 10;
const MAX_FOLLOWED = 6;
class ConsoleCrashes {
    station;
    followed = new Map();
    constructor(station) {
        this.station = station;
    }
    since(since) {
        const followed = this.followed.get(since) ?? { cursor: since, reader: new crash_reader_1.CrashReader() };
        for (const start of [since, ...[...this.followed.keys()].slice(0, -MAX_FOLLOWED)])
            this.followed.delete(start);
        this.followed.set(since, followed);
        for (;;) {
            const { start, bytes } = (0, log_1.readConsole)(this.station, followed.cursor, CHUNK_BYTES);
            const length = bytes.lastIndexOf(NEWLINE) + 1 || (bytes.length === CHUNK_BYTES ? CHUNK_BYTES : 0);
            if (length === 0)
                return followed.reader;
            for (const line of (0, text_1.cleanConsole)(bytes.subarray(0, length)).replace(/\n$/, '').split('\n'))
                followed.reader.read(line);
            followed.cursor = start + length;
        }
    }
}
exports.ConsoleCrashes = ConsoleCrashes;
