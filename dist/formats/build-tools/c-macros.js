"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.wordsInMacros = void 0;
exports.macrosOf = macrosOf;
exports.wordsIn = wordsIn;
exports.canSpell = canSpell;
const SPLICE = /(?:\\|\?\?\/)[ \t]*\r?\n/g;
const HIDES_WORDS = /^[ \t]*#[ \t]*include[ \t]*<[^>\n]*>|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\/\/.*|\/\*[\s\S]*?\*\/|\b\d\w*(?:'\w+)+/gm;
const RAW_STRING = /\b(?:u8|[uUL])?R"[^\s()"\\]{0,16}\(/;
const WITH_PARAMETERS = /^([ \t]*#[ \t]*define[ \t]+\w+)\(([^)\n]*)\)(.*)/gm;
const BUILT_IN = /^(\d+|0x[\da-f]+)?(U?L{0,2})$|^(char|short|int|long|signed|unsigned)$/;
const withoutComments = (text) => text.replace(SPLICE, '').replace(HIDES_WORDS, (piece) => (piece.startsWith('/') ? ' ' : piece));
function macrosOf(header) {
    const macros = new Map();
    for (const line of withoutComments(header).split('\n')) {
        const [, name, rest = ''] = /^#define (\w+)(.*)/.exec(line) ?? [];
        if (name)
            macros.set(name, `${macros.get(name) ?? ''}${rest.trimEnd()}\n`);
        else if (line.trim() !== '')
            return undefined;
    }
    return macros;
}
function wordsIn(source) {
    const text = source.replace(SPLICE, '');
    if (RAW_STRING.test(text))
        return new Set(text.match(/\w+/g));
    const isSure = (piece) => /^[\s#/]|^".*"$/.test(piece);
    const code = text
        .replace(HIDES_WORDS, (piece) => (isSure(piece) ? ' ' : piece))
        .replace(WITH_PARAMETERS, (_all, head, list, body) => {
        const parameters = new Set(list.match(/\w+/g));
        return `${head} ${body.replace(/\w+/g, (word) => (parameters.has(word) ? '' : word))}`;
    });
    return new Set(code.match(/\w+/g));
}
const wordsInMacros = (header) => wordsIn(withoutComments(header).replace(/^#define \w+/gm, '#define _0'));
exports.wordsInMacros = wordsInMacros;
function canSpell(name, words) {
    const ends = new Set([0]);
    for (const start of ends)
        for (let end = start + 1; end <= name.length; end++) {
            const piece = name.slice(start, end);
            if (!ends.has(end) && (words.has(piece) || BUILT_IN.test(piece)))
                ends.add(end);
        }
    return ends.has(name.length);
}
