"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.speaksForLine = void 0;
exports.statementAt = statementAt;
exports.absentStatements = absentStatements;
const ONLY_BRACES = /^\s*[{}][\s{}]*$/;
const ARM_SIGN = /^(\s*\?|[^?]*(?<!:):)$/;
const BLANK_OR_DIRECTIVE = /^\s*($|#)/;
const STATEMENT_END = /[;{}]\s*$/;
const BEFORE_STATEMENT = /([;{}):]|\belse)\s*$/;
const ACTION = /^\s+(return\s+[^;]|(?!(if|for|while|switch|static_assert)\b)[a-z]\w*\(|[\w*][\w.>[\]-]*\s*([-+*/|&^]?=(?!=)|\+\+|--))/;
const speaksForLine = (text, column) => !ONLY_BRACES.test(text) && !ARM_SIGN.test(text.slice(0, column));
exports.speaksForLine = speaksForLine;
function statementAt(line, lines, texts) {
    const statement = [line];
    for (let next = line + 1; next <= texts.length && !lines.has(next); next++) {
        const [last = '', text = ''] = [texts[(statement.at(-1) ?? line) - 1], texts[next - 1]];
        const isGap = BLANK_OR_DIRECTIVE.test(text);
        if ((isGap || /^\s*}/.test(text)) && STATEMENT_END.test(last))
            break;
        if (!isGap)
            statement.push(next);
    }
    return statement;
}
function absentStatements(lines, texts) {
    const absent = [];
    let open;
    let before = '';
    for (const [index, text] of texts.entries()) {
        const isInMacro = texts[index - 1]?.trimEnd().endsWith('\\');
        if (isInMacro || BLANK_OR_DIRECTIVE.test(text))
            continue;
        if (BEFORE_STATEMENT.test(before) && ACTION.test(text))
            open ??= [];
        open?.push(index + 1);
        before = text;
        if (!STATEMENT_END.test(text))
            continue;
        if (open && /^[^}]*;\s*$/.test(text) && !open.some((line) => lines.has(line)))
            absent.push(open);
        open = undefined;
    }
    return absent;
}
