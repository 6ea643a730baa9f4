"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.toValue = toValue;
const format_error_1 = require("../format-error");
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
