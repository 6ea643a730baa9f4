"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.valueLines = void 0;
exports.stopLines = stopLines;
const value_1 = require("../formats/json/value");
const text_1 = require("../formats/text/text");
const style_1 = require("./style");
const WIDTH = 100;
const BARE = /^(-?0x[0-9a-f]+|[A-Z][A-Z0-9_]+|[\w:]+::\w+|…)$/;
function inline(value) {
    if (value === null)
        return '<optimised away>';
    if (typeof value === 'string')
        return BARE.test(value) ? value : (0, text_1.printable)(JSON.stringify(value));
    if (Array.isArray(value))
        return `{${value.map(inline).join(', ')}}`;
    if (!(0, value_1.isObject)(value))
        return String(value);
    return `{${Object.entries(value)
        .map(([name, member]) => `${(0, text_1.printable)(name)} = ${inline(member)}`)
        .join(', ')}}`;
}
function assignment(name, value) {
    const line = `${(0, text_1.printable)(name)} = ${inline(value)}`;
    const hasParts = (0, value_1.isObject)(value) || (Array.isArray(value) && value.some(value_1.isObject));
    if (line.length <= WIDTH || !hasParts)
        return [line];
    const parts = Object.entries(value).flatMap(([key, part]) => assignment(Array.isArray(value) ? `[${key}]` : key, part));
    return [`${(0, text_1.printable)(name)} = {`, ...(0, style_1.indent)(parts), '}'];
}
const valueLines = (values) => Object.entries(values).flatMap(([name, value]) => assignment(name, value));
exports.valueLines = valueLines;
function frameLine({ function: name, address, file, line }, index) {
    return (0, text_1.printable)(`#${index} ${name ?? address}${file ? ` at ${file}:${line}` : ''}`);
}
function stopLines(stop, paint, otherLines) {
    const { reason, thread, old, new: now, frames, ...rest } = stop;
    const change = now === undefined ? '' : `: ${inline(old)} -> ${inline(now)}`;
    const heading = (0, text_1.printable)(`${reason}${thread ? ` in thread ${thread}` : ''}${change}`);
    const stack = (0, value_1.objectsOf)(frames).map(frameLine);
    return [paint('bold', heading), ...(0, style_1.indent)([...stack, ...otherLines(rest)])];
}
