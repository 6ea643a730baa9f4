"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.cleanConsole = cleanConsole;
exports.consoleLines = consoleLines;
const terminal_1 = require("./terminal");
function cleanConsole(bytes) {
    const terminal = new terminal_1.Terminal();
    let [ended, line] = ['', ''];
    for (const piece of [...terminal.read(bytes.toString('latin1')), ...terminal.flush()])
        [ended, line] = piece.text === '\n' ? [`${ended}${line}\n`, ''] : [ended, (0, terminal_1.withPiece)(line, piece)];
    return ended + line;
}
function consoleLines(bytes, longest = 1024) {
    const lines = [];
    for (let start = 0;;) {
        const piece = bytes.toString('latin1', start, start + longest);
        const length = piece.indexOf('\n') + 1 || (0, terminal_1.wholeLength)(piece) || (piece.length === longest ? longest : 0);
        if (length === 0)
            return lines;
        lines.push({ text: cleanConsole(bytes.subarray(start, start + length)), end: start + length });
        start += length;
    }
}
