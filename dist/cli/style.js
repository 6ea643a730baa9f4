"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.indent = exports.printableJson = void 0;
exports.painterFor = painterFor;
exports.columns = columns;
const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
function painterFor(stream, env = process.env) {
    const isOn = stream.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
    return (style, text) => (isOn ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text);
}
const printableJson = (json) => json.replace(/\p{Cc}/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
exports.printableJson = printableJson;
function columns(rows) {
    const widths = (rows[0] ?? []).map((_cell, index) => Math.max(...rows.map((row) => row[index]?.length ?? 0)));
    return rows.map((row) => row
        .map((cell, index) => cell.padEnd(widths[index] ?? 0))
        .join('  ')
        .trimEnd());
}
const indent = (lines) => lines.map((line) => (line ? `  ${line}` : line));
exports.indent = indent;
