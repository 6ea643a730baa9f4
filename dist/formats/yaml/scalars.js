"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isFlowIndicator = void 0;
exports.startsPlain = startsPlain;
exports.readPlainLine = readPlainLine;
exports.readPlain = readPlain;
exports.readQuoted = readQuoted;
exports.readBlockScalar = readBlockScalar;
const cursor_1 = require("./cursor");
const ESCAPES = {
    '0': '\0',
    a: '\x07',
    b: '\b',
    t: '\t',
    '\t': '\t',
    n: '\n',
    v: '\v',
    f: '\f',
    r: '\r',
    e: '\x1b',
    ' ': ' ',
    '"': '"',
    '/': '/',
    '\\': '\\',
    N: '\x85',
    _: '\xa0',
    L: '\u2028',
    P: '\u2029',
};
const HEX_ESCAPE_DIGITS = { x: 2, u: 4, U: 8 };
const isFlowIndicator = (char) => char !== '' && ',[]{}'.includes(char);
exports.isFlowIndicator = isFlowIndicator;
const fold = (breaks) => (breaks === 1 ? ' ' : '\n'.repeat(breaks - 1));
function skipBreaks(cursor) {
    let breaks = 0;
    for (cursor.skipBlanks(); cursor.nextLine(); cursor.skipBlanks())
        breaks++;
    return breaks;
}
function startsPlain(cursor, inFlow) {
    const char = cursor.peek();
    if ((0, cursor_1.endsWord)(char))
        return false;
    if (!'-?:'.includes(char))
        return !',[]{}#&*!|>\'"%@`'.includes(char);
    return !(0, cursor_1.endsWord)(cursor.peek(1)) && !(inFlow && (0, exports.isFlowIndicator)(cursor.peek(1)));
}
function readPlainLine(cursor, inFlow) {
    const start = cursor.position;
    const separates = (char) => inFlow && (0, exports.isFlowIndicator)(char);
    let end = start;
    for (let char = cursor.peek(); !(0, cursor_1.endsLine)(char) && !separates(char); char = cursor.peek()) {
        if (char === ':' && ((0, cursor_1.endsWord)(cursor.peek(1)) || separates(cursor.peek(1))))
            break;
        if (char === '#' && (0, cursor_1.endsWord)(cursor.peek(-1)))
            break;
        cursor.position++;
        if (!(0, cursor_1.isBlank)(char))
            end = cursor.position;
    }
    cursor.position = end;
    return cursor.text.slice(start, end);
}
function readPlain(cursor, parentIndent, inFlow) {
    let text = readPlainLine(cursor, inFlow);
    for (;;) {
        const end = cursor.mark();
        const breaks = skipBreaks(cursor);
        const continues = breaks > 0 && !cursor.atDocumentEnd && (inFlow || cursor.indent > parentIndent);
        const more = continues ? readPlainLine(cursor, inFlow) : '';
        if (more === '') {
            cursor.rewind(end);
            return text;
        }
        text += fold(breaks) + more;
    }
}
function readEscape(cursor) {
    const letter = cursor.peek(1);
    if (letter === '\n') {
        cursor.position++;
        return '\n'.repeat(skipBreaks(cursor) - 1);
    }
    cursor.position += 2;
    const simple = ESCAPES[letter];
    if (simple !== undefined)
        return simple;
    const length = HEX_ESCAPE_DIGITS[letter] ?? 0;
    const digits = cursor.text.slice(cursor.position, cursor.position + length);
    const codePoint = /^[\da-f]+$/i.test(digits) ? Number.parseInt(digits, 16) : Infinity;
    if (codePoint > 0x10ffff) {
        cursor.refuse(`"\\${letter}" is no valid escape; use single quotes to keep backslashes`);
    }
    cursor.position += length;
    return String.fromCodePoint(codePoint);
}
function readQuoted(cursor, parentIndent) {
    const quote = cursor.peek();
    const line = cursor.line;
    const parts = [];
    const unclosed = () => cursor.refuse(`the quote ${quote} is never closed`, line);
    const special = quote === '"' ? /["\\\n]|$/g : /['\n]|$/g;
    for (cursor.position++;;) {
        special.lastIndex = cursor.position;
        const next = special.exec(cursor.text)?.index ?? unclosed();
        let end = next;
        if (cursor.text[next] === '\n')
            while (end > cursor.position && (0, cursor_1.isBlank)(cursor.text.charAt(end - 1)))
                end--;
        parts.push(cursor.text.slice(cursor.position, end));
        cursor.position = next;
        const lineBefore = cursor.line;
        if (cursor.peek() === '\\')
            parts.push(readEscape(cursor));
        else if (cursor.peek() === '\n')
            parts.push(fold(skipBreaks(cursor)));
        else if (cursor.peek() === '')
            unclosed();
        else if (quote === "'" && cursor.peek(1) === "'") {
            parts.push("'");
            cursor.position += 2;
        }
        else {
            cursor.position++;
            return parts.join('');
        }
        if (cursor.line === lineBefore)
            continue;
        const isEntry = /^(-|[^\s:]*:)(\s|$)/.test(cursor.text.slice(cursor.position, cursor.position + 200));
        if (cursor.atDocumentEnd || cursor.indent < parentIndent || (cursor.indent === parentIndent && isEntry))
            unclosed();
    }
}
function readBlockLines(cursor, parentIndent, statedIndent) {
    const lines = [];
    let indent = statedIndent;
    let widestEmpty = 0;
    for (let end = cursor.mark(); cursor.nextLine(); end = cursor.mark()) {
        const spaces = cursor.indent;
        const atEnd = cursor.atDocumentEnd;
        const line = cursor.takeRestOfLine();
        const isEmpty = spaces === line.length;
        if (atEnd || (!isEmpty && spaces < (indent ?? parentIndent + 1))) {
            if (line[spaces] === '\t')
                cursor.refuse('a tab cannot indent; use spaces');
            cursor.rewind(end);
            break;
        }
        if (indent === undefined && isEmpty)
            widestEmpty = Math.max(widestEmpty, spaces);
        else
            indent ??= spaces;
        if (indent !== undefined && widestEmpty > indent) {
            cursor.refuse('an empty line above is indented more than this text');
        }
        lines.push(indent === undefined ? '' : line.slice(indent));
    }
    return lines;
}
function foldBlock(lines) {
    let text = '';
    let previous;
    let empty = 0;
    for (const line of lines) {
        if (line === '') {
            empty++;
            continue;
        }
        if (previous === undefined)
            text += '\n'.repeat(empty);
        else if ((0, cursor_1.isBlank)(previous.charAt(0)) || (0, cursor_1.isBlank)(line.charAt(0)))
            text += '\n'.repeat(empty + 1);
        else
            text += fold(empty + 1);
        text += line;
        previous = line;
        empty = 0;
    }
    return text;
}
function readBlockScalar(cursor, parentIndent) {
    const start = cursor.text.slice(cursor.position, cursor.position + 3);
    const header = /^[|>]([1-9][-+]?|[-+][1-9]?)?/.exec(start)?.[0] ?? '';
    cursor.position += header.length;
    cursor.expectLineEnd();
    const digit = /\d/.exec(header)?.[0];
    if (digit && parentIndent < 0)
        cursor.refuse('parsers disagree on a top-level indentation digit; remove it');
    const lines = readBlockLines(cursor, parentIndent, digit ? parentIndent + Number(digit) : undefined);
    const content = lines.slice(0, lines.findLastIndex((line) => line !== '') + 1);
    const body = header.startsWith('|') ? content.join('\n') : foldBlock(content);
    if (header.includes('-'))
        return body;
    const lastBreak = content.length > 0 ? '\n' : '';
    return body + lastBreak + (header.includes('+') ? '\n'.repeat(lines.length - content.length) : '');
}
