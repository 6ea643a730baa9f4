"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readDocComment = readDocComment;
const text_1 = require("../text/text");
const BLOCKS = [
    [/^[@\\]param\s*(?:\[([a-z, ]+)\])?\s*(\S+)/, '$2:'],
    [/^[@\\]retval/, 'Returns'],
    [/^[@\\]returns?/, 'Returns:'],
    [/^[@\\]note/, 'Note:'],
    [/^[@\\](?:warning|attention)/, 'Warning:'],
    [/^[@\\]deprecated/, 'Deprecated:'],
    [/^[@\\](?:see|sa)\b/, 'See'],
    [/^[@\\]kconfig_dep\{(.*?)\}/, 'Needs $1.'],
    [/^[@\\](?:brief|details)\b/, ''],
    [/^[@\\](?:(?:def|fn|typedef|ingroup|funcprops|isr_ok|pre_kernel_ok|supervisor)\b.*|(?:end)?code\S*)/, ''],
];
function readDocComment(comment) {
    const body = comment.replace(/^\/\*[*!]<?|\*+\/$/g, '').replace(/^[ \t]*\*+/gm, '');
    const paragraphs = body
        .split(/\n\s*\n|\n(?=\s*(?:[@\\](?![acpbe]\s|ref\b|kconfig\{)[a-z]|- ))/)
        .map((paragraph) => {
        const line = paragraph.trim().replace(/\s+/g, ' ');
        const block = /^[@\\]/.test(line) && BLOCKS.find(([pattern]) => pattern.test(line));
        return (block ? line.replace(...block) : line)
            .replace(/[@\\](?:[acpbe]|ref) |[@\\]kconfig\{(\w+)\}/g, '$1')
            .trim();
    })
        .filter(Boolean);
    const deprecation = paragraphs.find((paragraph) => paragraph.startsWith('Deprecated:'));
    return {
        summary: (0, text_1.firstSentence)(paragraphs.find((paragraph) => paragraph !== deprecation) ?? ''),
        text: paragraphs.join('\n'),
        deprecation: deprecation?.slice('Deprecated:'.length).trim(),
        isIsrOk: /[@\\]isr_ok\b/.test(body),
    };
}
