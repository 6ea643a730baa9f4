"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.firstOf = exports.plural = exports.decodeText = exports.printable = void 0;
exports.clip = clip;
exports.lastLines = lastLines;
exports.stripAnsi = stripAnsi;
exports.decodeConfig = decodeConfig;
exports.firstSentence = firstSentence;
function clip(text, length) {
    return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
function lastLines(text, length) {
    if (text.length <= length)
        return text;
    const end = text.slice(-length);
    const firstBreak = end.indexOf('\n');
    return firstBreak >= 0 && firstBreak < length - 1 ? end.slice(firstBreak + 1) : end;
}
function stripAnsi(text) {
    return text.replace(/\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g, '');
}
const printable = (value) => stripAnsi(String(value)).replace(/[^\P{Cc}\n\t]/gu, '');
exports.printable = printable;
const decodeText = (bytes) => new TextDecoder().decode(bytes);
exports.decodeText = decodeText;
function decodeConfig(bytes) {
    if (bytes[0] === 0xff && bytes[1] === 0xfe)
        return new TextDecoder('utf-16le').decode(bytes);
    if (bytes[0] === 0xfe && bytes[1] === 0xff)
        return new TextDecoder('utf-16be').decode(bytes);
    try {
        return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    }
    catch {
        return new TextDecoder('windows-1252').decode(bytes);
    }
}
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
exports.plural = plural;
function firstSentence(text) {
    const [paragraph = ''] = text.trim().split(/\n\s*\n/, 1);
    return paragraph.replace(/\s+/g, ' ').replace(/(?<=[\w)]{2}\.) [A-Z].*/, '');
}
const firstOf = (items, count) => items.length > count ? [...items.slice(0, count - 1), `and ${items.length - count + 1} more`] : items;
exports.firstOf = firstOf;
