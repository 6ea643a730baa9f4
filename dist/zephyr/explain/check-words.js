"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isCheck = exports.lineAt = exports.identifiersIn = void 0;
exports.wordsOfCheck = wordsOfCheck;
const words_1 = require("../../formats/text/words");
const search_1 = require("../../jobs/diagnosis/search");
const programs_1 = require("../../system/programs");
const build_rules_1 = require("./build-rules");
const ASSERTION = /\b(BUILD_ASSERT|_?static_assert)\b/i;
const MAX_LINES = 40;
const MAX_MACRO_DEPTH = 8;
const identifiersIn = (text) => text.match(/\w+/g) ?? [];
exports.identifiersIn = identifiersIn;
const lineAt = ({ file, line = 0 }) => (0, search_1.readCode)(file).split('\n')[line - 1] ?? '';
exports.lineAt = lineAt;
const isCheck = (place) => ASSERTION.test((0, exports.lineAt)(place)) || /^\s*#\s*error\b/.test((0, exports.lineAt)(place));
exports.isCheck = isCheck;
function enclosingConditions(lines) {
    const open = [];
    for (const line of lines
        .join('\n')
        .replace(/\\\r?\n/g, ' ')
        .split('\n')) {
        const [, directive = '', condition = ''] = /^\s*#\s*(\w+)(.*)/.exec(line) ?? [];
        if (directive.startsWith('if'))
            open.push(condition);
        if (directive.startsWith('elif'))
            open.push(`${open.pop()} ${condition}`);
        if (directive === 'endif')
            open.pop();
    }
    return open.at(-1) ?? '';
}
function conditionAt({ file, line = 1 }) {
    const lines = (0, search_1.readCode)(file).split('\n');
    const start = lines[line - 1]?.search(ASSERTION) ?? -1;
    if (start < 0)
        return enclosingConditions(lines.slice(0, line));
    const text = lines.slice(line - 1, line + MAX_LINES).join('\n');
    let depth = 0;
    for (const { 0: mark, index } of text.slice(start).matchAll(/[(),]/g)) {
        depth += mark === '(' ? 1 : mark === ')' ? -1 : 0;
        if (depth === (mark === ',' ? 1 : 0))
            return text.slice(start, start + index).replace(ASSERTION, '');
    }
    return '';
}
async function macrosDefinedIn(sources, image) {
    const entry = (0, build_rules_1.compileCommands)(image).find(({ file }) => sources.includes(file));
    const [compiler, ...args] = (0, words_1.splitWords)(entry?.command.replace(/ -o .*/, '') ?? '');
    if (!entry || !compiler)
        return new Map();
    const { stdout } = await (0, programs_1.captureOutput)(compiler, [...args, '-E', '-dM', entry.file], { cwd: image.dir });
    const definitions = stdout.matchAll(/^#define (\w+)(?:\(.*?\))? (.*)/gm);
    return new Map([...definitions].map(([, name = '', body = '']) => [name, body]));
}
async function wordsOfCheck(check, places, image) {
    const macros = await macrosDefinedIn(places.map(({ file }) => file), image);
    const words = new Set((0, exports.identifiersIn)(conditionAt(check)));
    for (let depth = 0; depth < MAX_MACRO_DEPTH; depth++)
        for (const word of [...words].flatMap((name) => (0, exports.identifiersIn)(macros.get(name) ?? '')))
            words.add(word);
    return [...words];
}
