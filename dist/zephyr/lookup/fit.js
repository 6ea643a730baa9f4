"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.fitted = fitted;
const value_1 = require("../../formats/json/value");
const text_1 = require("../../formats/text/text");
const SHORTEST_TEXT = 200;
const isEmpty = (value) => value === undefined || value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
function withoutEmpties(record) {
    const cleaned = (value) => Array.isArray(value) ? value.map((item) => ((0, value_1.isObject)(item) ? withoutEmpties(item) : item)) : value;
    return Object.fromEntries(Object.entries(record).flatMap(([name, value]) => (isEmpty(value) ? [] : [[name, cleaned(value)]])));
}
function shorter(name, value) {
    if (Array.isArray(value))
        return value.length > 1 ? value.slice(0, -1) : undefined;
    if ((0, value_1.isObject)(value))
        return (0, value_1.jsonBytes)(value) > SHORTEST_TEXT
            ? Object.fromEntries(Object.entries(value).slice(0, -1))
            : undefined;
    const isProse = typeof value === 'string' && name !== 'example' && value.length > SHORTEST_TEXT;
    return isProse ? (0, text_1.clip)(value, Math.floor(value.length * 0.9)) : undefined;
}
function fitted(details, bytes) {
    const fields = withoutEmpties(details);
    const cut = new Set();
    while ((0, value_1.jsonBytes)({ ...fields, cut: [...cut] }) > bytes) {
        const [name] = Object.keys(fields).sort((a, b) => (0, value_1.jsonBytes)(fields[b]) - (0, value_1.jsonBytes)(fields[a]));
        if (name === undefined)
            break;
        cut.add(name);
        fields[name] = shorter(name, fields[name]);
        if (fields[name] === undefined)
            delete fields[name];
    }
    return withoutEmpties({ ...fields, cut: [...cut] });
}
