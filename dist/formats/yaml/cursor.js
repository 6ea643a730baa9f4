"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Cursor = exports.endsWord = exports.endsLine = exports.isBlank = void 0;
const format_error_1 = require("../format-error");
const isBlank = (char) => char === ' ' || char === '\t';
exports.isBlank = isBlank;
const endsLine = (char) => char === '\n' || char === '';
exports.endsLine = endsLine;
const endsWord = (char) => (0, exports.isBlank)(char) || (0, exports.endsLine)(char);
exports.endsWord = endsWord;
class Cursor {
    text;
    position = 0;
    line = 1;
    lineStart = 0;
    constructor(text) {
        this.text = text;
    }
    peek(ahead = 0) {
        return this.text.charAt(this.position + ahead);
    }
    get column() {
        return this.position - this.lineStart;
    }
    get before() {
        return this.text.slice(this.lineStart, this.position);
    }
    get startsLine() {
        return !/[^ \t]/.test(this.before);
    }
    get indent() {
        let end = this.lineStart;
        while (this.text[end] === ' ')
            end++;
        return end - this.lineStart;
    }
    get atDocumentEnd() {
        return this.peek() === '' || this.atMarker('---') || this.atMarker('...');
    }
    atMarker(marker) {
        return this.column === 0 && this.text.startsWith(marker, this.position) && (0, exports.endsWord)(this.peek(3));
    }
    atIndicator(char) {
        return this.peek() === char && (0, exports.endsWord)(this.peek(1));
    }
    mark() {
        return { position: this.position, line: this.line, lineStart: this.lineStart };
    }
    rewind(mark) {
        Object.assign(this, mark);
    }
    skipBlanks() {
        while ((0, exports.isBlank)(this.peek()))
            this.position++;
    }
    takeRestOfLine() {
        const start = this.position;
        const end = this.text.indexOf('\n', start);
        this.position = end < 0 ? this.text.length : end;
        return this.text.slice(start, this.position);
    }
    nextLine() {
        if (this.peek() !== '\n')
            return false;
        this.lineStart = ++this.position;
        this.line++;
        return true;
    }
    skipComment() {
        this.skipBlanks();
        if (this.peek() === '#' && (0, exports.endsWord)(this.peek(-1)))
            this.takeRestOfLine();
    }
    skipToContent() {
        do
            this.skipComment();
        while (this.nextLine());
    }
    expectLineEnd() {
        this.skipComment();
        if ((0, exports.endsLine)(this.peek()))
            return;
        if (this.peek() === ':')
            this.refuse('unexpected ":"; check the indentation, or put the value in quotes');
        this.refuse(`unexpected ${JSON.stringify(this.takeRestOfLine().slice(0, 20))} after the value`);
    }
    refuse(reason, line = this.line) {
        throw new format_error_1.FormatError(reason, line);
    }
}
exports.Cursor = Cursor;
