"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Terminal = exports.textOfRaw = void 0;
exports.wholeLength = wholeLength;
exports.withPiece = withPiece;
const CONTROL_SEQUENCE = String.raw `\x1b\[(?:[0-9;:]{0,32}[mH]|\d{0,4}[A-DJK]|\?\d{1,4}[hl]|6n|[su]|[0-?]{0,32})`;
const WINDOW_TITLE = String.raw `\x1b\]\d{1,4};[^\x07\x1b\r\n]{0,255}(?:\x07|\x1b\\)`;
const SHORT_ESCAPE = String.raw `\x1b(?:[()][0AB]|[78])`;
const MULTIBYTE = String.raw `[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}`;
const TOKEN = new RegExp([String.raw `[\t -~]+`, CONTROL_SEQUENCE, WINDOW_TITLE, SHORT_ESCAPE, MULTIBYTE, '[^]'].join('|'), 'g');
const UNFINISHED = new RegExp([
    String.raw `\x1b(?:\[[0-?]{0,32}|\]\d{0,4}|\]\d{1,4};[^\x07\x1b\r\n]{0,255}\x1b?|[()])?$`,
    String.raw `(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$`,
].join('|'));
const LONGEST_TOKEN = 270;
const MAX_INDENT = 200;
const textOfRaw = (raw) => Buffer.from(raw, 'latin1').toString();
exports.textOfRaw = textOfRaw;
function wholeLength(raw) {
    return raw.length - (UNFINISHED.exec(raw.slice(-LONGEST_TOKEN))?.[0].length ?? 0);
}
class Terminal {
    unfinished = '';
    column = 0;
    hasReturned = false;
    read(bytes) {
        const input = this.unfinished + bytes;
        const whole = wholeLength(input);
        const pieces = this.split(input.slice(0, whole), this.unfinished.length);
        const waiting = input.slice(Math.max(whole, this.unfinished.length));
        this.unfinished = input.slice(whole);
        return waiting ? [...pieces, { text: '', raw: waiting }] : pieces;
    }
    flush() {
        const { unfinished } = this;
        this.unfinished = '';
        return this.split(unfinished, unfinished.length);
    }
    split(input, alreadyGiven) {
        return Array.from(input.matchAll(TOKEN), ({ 0: token, index }) => ({
            ...this.interpret(token),
            raw: token.slice(Math.max(0, alreadyGiven - index)),
        }));
    }
    interpret(token) {
        if (token === '\n')
            return this.feedLine();
        if (token === '\r')
            return this.leaveLine();
        if (token === '\b')
            return this.erase(1);
        if (token.startsWith('\x1b['))
            return this.moveCursor(token.slice(-1), Number.parseInt(token.slice(2), 10));
        if (token.startsWith('\x1b'))
            return { text: '' };
        const isAscii = token < '\x7f' && token >= ' ';
        return this.print(isAscii ? token : (0, exports.textOfRaw)(token).replace(/[^\P{Cc}\t]/gu, ''));
    }
    moveCursor(direction, count) {
        if (direction === 'D')
            return this.erase(count || 1);
        if (direction === 'C')
            return this.print(' '.repeat(Math.min(count || 1, MAX_INDENT)));
        return 'ABH'.includes(direction) ? this.leaveLine() : { text: '' };
    }
    print(text) {
        this.column += text.length;
        if (text)
            this.hasReturned = false;
        return { text };
    }
    erase(count) {
        const erased = Math.min(count, this.column);
        this.column -= erased;
        return { text: '', erased };
    }
    leaveLine() {
        if (this.column === 0)
            return { text: '' };
        [this.column, this.hasReturned] = [0, true];
        return { text: '\n' };
    }
    feedLine() {
        const text = this.hasReturned ? '' : '\n';
        [this.column, this.hasReturned] = [0, false];
        return { text };
    }
}
exports.Terminal = Terminal;
function withPiece(text, piece) {
    if (!piece.erased)
        return text + piece.text;
    return text.slice(0, Math.max(text.length - piece.erased, text.lastIndexOf('\n') + 1));
}
