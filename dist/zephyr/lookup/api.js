"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.api = void 0;
const text_1 = require("../../formats/text/text");
const doc_comment_1 = require("../../formats/zephyr/doc-comment");
const header_1 = require("../../formats/zephyr/header");
const search_1 = require("../../jobs/diagnosis/search");
const files_1 = require("../../system/files");
const headers_1 = require("../reference/headers");
const MOST_HEADERS = 6;
const KEPT_HEADERS = 12;
const parsed = new Map();
function declarationIn(header, name) {
    const text = (0, files_1.readOrEmpty)(header.file);
    if (parsed.size > KEPT_HEADERS)
        parsed.clear();
    if (parsed.get(header.file)?.text !== text)
        parsed.set(header.file, { text, declarations: (0, header_1.parseHeader)(text) });
    const found = parsed.get(header.file)?.declarations.find((each) => each.name === name);
    return found && { ...found, header, line: (0, search_1.placeOfOffset)(header.file, text, found.offset).line ?? 1 };
}
function bestDeclaration(name, headers) {
    const found = headers.slice(0, MOST_HEADERS).flatMap((header) => declarationIn(header, name) ?? []);
    return found.find(({ comment, isInternal }) => comment && !isInternal) ?? found[0];
}
function contentsOf({ file }) {
    const offered = (0, header_1.parseHeader)((0, files_1.readOrEmpty)(file)).filter(({ comment, isInternal }) => comment && !isInternal);
    const namesOf = (pattern) => offered.flatMap(({ name, signature }) => (pattern.test(signature) ? name : []));
    return { functions: (0, text_1.firstOf)(namesOf(/^(?!#|typedef)[^{]*\(/), 100), macros: (0, text_1.firstOf)(namesOf(/^#/), 60) };
}
exports.api = {
    subject: headers_1.HEADERS,
    noun: 'C name',
    spellings: (query) => [query.replace(/^(struct|enum|union|#include) +|[<>]|\(.*\);?$/g, '')],
    heading(name, headers) {
        if (headers[0]?.name === name)
            return { summary: 'A header.', file: headers[0].file, line: 1 };
        const found = bestDeclaration(name, headers);
        const summary = found?.comment ? (0, doc_comment_1.readDocComment)(found.comment).summary : '';
        return found && { summary: summary || found.signature, file: found.header.file, line: found.line };
    },
    details(name, headers) {
        if (headers[0]?.name === name)
            return contentsOf(headers[0]);
        const found = bestDeclaration(name, headers);
        if (!found)
            return {};
        const { text, deprecation, isIsrOk } = (0, doc_comment_1.readDocComment)(found.comment ?? '');
        const others = headers.filter((header) => header !== found.header).map((header) => header.name);
        return {
            header: found.header.name,
            signature: (0, text_1.clip)(found.signature, 700),
            comment: (0, text_1.clip)(text, 2000),
            deprecated: found.isDeprecated || deprecation !== undefined,
            isr_ok: isIsrOk || undefined,
            internal: found.isInternal || undefined,
            declared_if: others.length === 0 ? found.conditions : [],
            also_in: (0, text_1.firstOf)(others, 5),
        };
    },
};
