"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildMap = buildMap;
exports.toValue = toValue;
const format_error_1 = require("../format-error");
function buildMap(pairs, line) {
    const entries = new Map();
    const merged = [];
    for (const [key, value] of pairs) {
        if (key.kind !== 'scalar')
            throw new format_error_1.FormatError('a list or a map cannot be a key', key.line);
        const earlier = entries.get(key.text);
        if (earlier)
            throw new format_error_1.FormatError(`the key "${key.text}" is already set on line ${earlier.line}`, key.line);
        if (key.plain && key.text === '<<')
            merged.push(value);
        else
            entries.set(key.text, { line: key.line, value });
    }
    if (merged.length > 1)
        throw new format_error_1.FormatError('"<<" appears twice; write <<: [*a, *b]', line);
    for (const source of merged.flatMap((node) => (node.kind === 'list' ? node.items : [node]))) {
        if (source.kind !== 'map')
            throw new format_error_1.FormatError('"<<" merges only maps', line);
        for (const [key, entry] of source.entries)
            if (!entries.has(key))
                entries.set(key, entry);
    }
    return { kind: 'map', line, entries };
}
function scalarValue({ text, plain, line }) {
    if (!plain)
        return text;
    if (/^(|~|null|Null|NULL)$/.test(text))
        return null;
    if (/^(true|True|TRUE)$/.test(text))
        return true;
    if (/^(false|False|FALSE)$/.test(text))
        return false;
    if (/^([-+]?\d+|0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) {
        if (Number.isSafeInteger(Number(text)))
            return Number(text);
        throw new format_error_1.FormatError('this integer is too large to read exactly; put it in quotes', line);
    }
    if (/^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/.test(text))
        return Number(text);
    if (/^[-+]?\.(inf|Inf|INF)$/.test(text))
        return text.startsWith('-') ? -Infinity : Infinity;
    return /^\.(nan|NaN|NAN)$/.test(text) ? Number.NaN : text;
}
function toValue(node) {
    if (node.kind === 'scalar')
        return scalarValue(node);
    if (node.kind === 'list')
        return node.items.map(toValue);
    return Object.fromEntries([...node.entries].map(([key, { value }]) => [key, toValue(value)]));
}
