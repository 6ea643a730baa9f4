"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.tuplesOf = exports.tupleOf = exports.miText = exports.quoteMi = void 0;
exports.parseMiLine = parseMiLine;
const text_1 = require("../text/text");
const TOKEN = /"(?:[^"\\]|\\.)*"|[\w-]+=|[[\]{}]/g;
const ESCAPES = { n: '\n', t: '\t', r: '\r', e: '\x1b', a: '\x07', b: '\b', f: '\f' };
const quoteMi = (text) => `"${text.replace(/["\\]/g, '\\$&').replace(/\n/g, '\\n').replace(/\r/g, '\\r')}"`;
exports.quoteMi = quoteMi;
function unquote(quoted) {
    const bytes = quoted
        .slice(1, -1)
        .replace(/\\(?:([0-7]{1,3})|(.))/g, (_all, octal, char) => octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[char] ?? char));
    return (0, text_1.decodeText)(Buffer.from(bytes, 'latin1'));
}
function readItems(tokens) {
    const items = [];
    for (let name = '', next = tokens.next(); !next.done; next = tokens.next()) {
        const [token] = next.value;
        if (token === ']' || token === '}')
            break;
        if (token === '{')
            items.push([name, Object.fromEntries(readItems(tokens))]);
        else if (token === '[')
            items.push([name, readItems(tokens).map(([, value]) => value)]);
        else if (token.startsWith('"'))
            items.push([name, unquote(token)]);
        name = token.endsWith('=') ? token.slice(0, -1) : '';
    }
    return items;
}
function parseMiLine(line) {
    if (line.startsWith('~"'))
        return { kind: 'text', text: unquote(line.trimEnd().slice(1)) };
    const [start, mark, name = ''] = /^([*^])([\w-]+)/.exec(line) ?? [];
    if (!start)
        return undefined;
    const fields = Object.fromEntries(readItems(line.slice(start.length).matchAll(TOKEN)));
    return { kind: mark === '^' ? 'result' : 'state', name, fields };
}
const miText = (value) => (typeof value === 'string' ? value : '');
exports.miText = miText;
const tupleOf = (value) => typeof value === 'object' && !Array.isArray(value) ? value : {};
exports.tupleOf = tupleOf;
const tuplesOf = (value) => Array.isArray(value) ? value.map(exports.tupleOf) : [];
exports.tuplesOf = tuplesOf;
