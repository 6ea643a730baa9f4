"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.printedLines = printedLines;
const text_1 = require("../../formats/console/text");
const MAX_PREFIX_LENGTH = 120;
const MAX_PREFIXES = 8;
const LINE_START = /<err> os: |(?<![\w:])E: |ASSERTION FAIL|Guru Meditation|abort\(\) was called|assert failed: |Backtrace: ?0x|rst:0x|==\d+==(?:ERROR|WARNING): |Exiting due to fatal/;
const SPELLED_COLOUR = /(?:\^\[|␛|\ufffd|\\e|\\033|\\x1[bB]|\\u001[bB]|<ESC>|<0x1[bB]>)?\[[01](?:;\d\d)?m/g;
const patternOf = (prefix) => prefix.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/ *\d+/g, ' *\\d+');
function withoutPrefixes(lines) {
    const patterns = new Map();
    for (const line of lines) {
        const length = line.search(LINE_START);
        if (length > 0 && length <= MAX_PREFIX_LENGTH)
            patterns.set(patternOf(line.slice(0, length)), length);
        if (patterns.size === MAX_PREFIXES)
            break;
    }
    const longestFirst = [...patterns].sort(([, a], [, b]) => b - a).map(([pattern]) => pattern);
    const prefix = new RegExp(`^(?:${longestFirst.join('|')})`);
    return lines.map((line) => line.replace(prefix, ''));
}
function printedLines(log) {
    const bytes = log.includes('\n') ? log : Buffer.from(log.map((byte) => (byte === 13 ? 10 : byte)));
    const text = (0, text_1.cleanConsole)(bytes).replace(SPELLED_COLOUR, '').replaceAll('\u00a0', ' ');
    return withoutPrefixes(text.split('\n'))
        .filter((line) => line.trim() !== '')
        .map((line, index, lines) => lines[index - 1]?.includes('ASSERTION FAIL') ? line.replace(/^ +/, '\t') : line);
}
