"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.PAGE_BYTES = void 0;
exports.pageFrom = pageFrom;
exports.pageUpTo = pageUpTo;
exports.lineBefore = lineBefore;
const text_1 = require("../../formats/console/text");
const limits_1 = require("../../system/limits");
const budget_1 = require("../../tool/budget");
const log_1 = require("./log");
const PAGE_SHARE = 0.8;
exports.PAGE_BYTES = (0, budget_1.bytesOfShare)(PAGE_SHARE);
const LOOK_BACK_BYTES = 64 * limits_1.KiB;
const LINE_BYTES = limits_1.KiB;
function readLines(station, cursor, length) {
    const { start, bytes } = (0, log_1.readConsole)(station, cursor, length);
    return { start, lines: (0, text_1.consoleLines)(bytes, LINE_BYTES) };
}
const textsOf = (lines) => lines.map(({ text }) => text);
function pageOf(station, asked, { start, lines }, from, to) {
    const cursor = start + (lines[to - 1]?.end ?? 0);
    return {
        output: textsOf(lines.slice(from, to)).join(''),
        cursor,
        skipped: start + (lines[from - 1]?.end ?? 0) - asked || undefined,
        unread: Math.max(0, (0, log_1.consoleEnd)(station) - cursor) || undefined,
    };
}
function pageFrom(station, cursor) {
    const read = readLines(station, cursor, exports.PAGE_BYTES);
    return pageOf(station, cursor, read, 0, (0, budget_1.fitInAnswer)(textsOf(read.lines), PAGE_SHARE).length);
}
function pageUpTo(station, cursor, end) {
    const from = Math.max(cursor, end - LOOK_BACK_BYTES);
    const read = readLines(station, from, end - from + LINE_BYTES);
    const to = read.lines.findIndex((line) => read.start + line.end >= end) + 1 || read.lines.length;
    const fitting = (0, budget_1.fitInAnswer)(textsOf(read.lines.slice(0, to)).reverse(), PAGE_SHARE);
    return pageOf(station, cursor, read, to - fitting.length, to);
}
function lineBefore(station, cursor) {
    const from = Math.max(0, cursor - LINE_BYTES);
    return readLines(station, from, cursor - from).lines.at(-1)?.text ?? '';
}
