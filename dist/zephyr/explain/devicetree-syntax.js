"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainSyntax = explainSyntax;
const nearest_1 = require("../../formats/text/nearest");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const header_1 = require("../../formats/zephyr/header");
const explain_1 = require("../../jobs/diagnosis/explain");
const layout_1 = require("../../jobs/diagnosis/layout");
const search_1 = require("../../jobs/diagnosis/search");
const files_1 = require("../../system/files");
const headers_1 = require("../reference/headers");
const renames_1 = require("./renames");
const WORD = /\w+|\S/g;
const tokensOf = (text, pattern) => [...text.matchAll(pattern)].map((match) => ({ token: match[0], offset: match.index }));
const ownFiles = (image) => image.devicetreeFiles().filter((file) => image.isOwn({ file }));
function placeInDefinition(name, image) {
    const definition = new RegExp(`^([ \\t]*#[ \\t]*define\\b(?:.*\\\\\\r?\\n)*?.*?)\\b${name}\\b`, 'm');
    for (const file of ownFiles(image)) {
        const code = (0, search_1.readCode)(file);
        const found = definition.exec(code);
        if (found)
            return (0, search_1.placeOfOffset)(file, code, found.index + (found[1]?.length ?? 0));
    }
    return undefined;
}
function counterpart(index, output, source, wordsOnLine) {
    const shared = output.findIndex(({ token }, at) => token !== source[at]?.token);
    if (shared < 0 || index < shared)
        return source[index];
    const shift = wordsOnLine - output.length;
    if (output.every(({ token }, at) => at < index || token === source[at + shift]?.token))
        return source[index + shift];
    const { token = '' } = output[index] ?? {};
    return /^[a-z_]/i.test(token) ? source.slice(shared).find((each) => each.token === token) : source[shared];
}
function findCulprit({ file, line = 1, column = 1 }, image) {
    const text = (0, devicetree_1.preprocessedLines)(image.preprocessed()).findLast((each) => each.line === line && each.text.trim() !== '' && (0, layout_1.absolute)(each.file, image.folders) === file)?.text;
    const output = tokensOf(text ?? '', WORD);
    const index = output.findIndex(({ token, offset }) => offset + token.length >= column);
    const token = output[index]?.token;
    if (token === undefined)
        return undefined;
    const code = (0, search_1.withoutComments)((0, files_1.readOrEmpty)(file));
    const lines = code.split('\n');
    const start = lines.slice(0, line - 1).join('\n').length;
    const source = tokensOf(code, WORD).filter(({ offset }) => offset >= start);
    const found = counterpart(index, output, source, tokensOf(lines[line - 1] ?? '', WORD).length);
    const place = found
        ? (0, search_1.placeOfOffset)(file, code, found.offset)
        : /^\w/.test(token) && placeInDefinition(token, image);
    return { token, place: place || { file, line } };
}
const macrosIn = (file) => (0, header_1.parseHeader)((0, files_1.readOrEmpty)(file)).map(({ name }) => name);
function adviseUnknownMacro(name, image) {
    const known = image.devicetreeFiles().flatMap(macrosIn);
    const headers = image
        .reference()
        .of(headers_1.HEADERS)
        .sourcesOf(name)
        .filter((each) => each.name.includes('dt-bindings/'));
    const header = headers[0]?.name;
    if (header && headers.length === 1)
        return `Add #include <${header}> at the top of the file.`;
    const guess = header ? undefined : (0, nearest_1.didYouMean)((0, nearest_1.nearest)(name, known));
    return ((0, renames_1.adviseRename)(name, (other) => known.includes(other), image.zephyrBase) ??
        guess ??
        `Check its spelling, and #include its dt-bindings header${header ? `, such as <${header}>` : ''}.`);
}
function unclosedBrace(file) {
    const code = (0, search_1.readCode)(file);
    const indentAt = (offset) => code
        .slice(code.lastIndexOf('\n', offset) + 1, offset + 1)
        .replaceAll('\t', '        ')
        .search(/\S/);
    const open = [];
    let suspect;
    for (const { token, offset } of tokensOf(code, /[{}]/g)) {
        const opening = token === '}' ? open.pop() : void open.push(offset);
        if (opening !== undefined && indentAt(offset) < indentAt(opening))
            suspect ??= opening;
    }
    const last = open.at(-1);
    return last === undefined ? undefined : (0, search_1.placeOfOffset)(file, code, suspect ?? last);
}
function explainFileEnd(at, image) {
    const own = ownFiles(image).filter((file) => !file.endsWith('.h'));
    const brace = own.map(unclosedBrace).find(Boolean);
    if (brace)
        return {
            message: "parse error: this '{' is never closed",
            hint: "Add '};' at the end of its node.",
            places: [brace],
        };
    const file = image.isOwn(at)
        ? undefined
        : own.find((each) => /[>}]$/.test((0, search_1.readCode)(each)
            .replace(/^\s*#\s*(include|endif).*/gm, '')
            .trimEnd()));
    if (!file)
        return undefined;
    const code = (0, search_1.readCode)(file);
    return { hint: explain_1.SEMICOLON_HINT, places: [(0, search_1.placeOfOffset)(file, code, code.lastIndexOf('}') + 1)] };
}
function explainSyntax(finding, image) {
    const { problem, places: [printed], } = finding;
    const at = printed && { ...printed, file: (0, layout_1.absolute)(printed.file, image.folders) };
    const atEnd = problem === 'syntax' || problem === 'missing_semicolon' ? explainFileEnd(at, image) : undefined;
    if (atEnd)
        return atEnd;
    const culprit = at && findCulprit(at, image);
    if (problem === 'missing_semicolon' && at) {
        const end = (0, explain_1.endOfPreviousLine)(culprit?.place ?? at);
        return end
            ? { hint: explain_1.SEMICOLON_HINT, places: [end] }
            : { hint: "Add the missing ';' before this column.", places: [culprit?.place ?? at] };
    }
    if (!culprit)
        return {};
    const { token, place } = culprit;
    if ((problem === 'not_a_number' || problem === 'malformed_value') && /^[A-Z_]\w*$/.test(token))
        return {
            message: `parse error: ${token} is neither a number nor a known macro`,
            hint: adviseUnknownMacro(token, image),
            places: [place],
        };
    const isVersionTag = (0, files_1.readOrEmpty)(place.file).split('\n')[(place.line ?? 1) - 1]?.includes('/dts-v1/');
    return {
        places: [place],
        ...(isVersionTag && { hint: "Remove /dts-v1/; from an overlay: the board's file has it." }),
    };
}
