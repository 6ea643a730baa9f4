"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.percent = exports.objectsIn = exports.listOf = exports.phaseKey = exports.wordOf = exports.textOf = exports.quoteValue = exports.isGiven = void 0;
exports.spellings = spellings;
exports.pick = pick;
exports.numberOf = numberOf;
exports.countIn = countIn;
exports.timeOf = timeOf;
exports.timeIn = timeIn;
exports.isoTimeIn = isoTimeIn;
exports.setTime = setTime;
exports.append = append;
const format_error_1 = require("../formats/format-error");
const value_1 = require("../formats/json/value");
const text_1 = require("../formats/text/text");
const knownSpellings = new Map();
function spellings(name) {
    const known = knownSpellings.get(name);
    if (known)
        return known;
    knownSpellings.set(name, [name, name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())]);
    return spellings(name);
}
const isGiven = (value) => value !== undefined && value !== null && value !== '';
exports.isGiven = isGiven;
const quoteValue = (value) => (0, text_1.clip)(JSON.stringify(value) ?? 'missing', 60);
exports.quoteValue = quoteValue;
function pick(object, names) {
    for (const name of names)
        if ((0, exports.isGiven)(object[name]))
            return object[name];
    return undefined;
}
const textOf = (value) => (typeof value === 'string' && value !== '') || typeof value === 'number' ? String(value) : undefined;
exports.textOf = textOf;
const wordOf = (value) => (0, exports.textOf)(value)?.trim().toLowerCase();
exports.wordOf = wordOf;
function numberOf(value) {
    const number = Number((0, exports.textOf)(value)?.trim() || Number.NaN);
    return Number.isFinite(number) ? number : undefined;
}
function countIn(object, name, fallback) {
    const value = pick(object, spellings(name));
    if (value === undefined)
        return fallback;
    const count = numberOf(value);
    if (count !== undefined && Number.isInteger(count) && count >= 0)
        return count;
    throw new format_error_1.FormatError(`${name} is ${(0, exports.quoteValue)(value)}, not a whole number`);
}
const phaseKey = (name) => name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
    .replace(/^(unit|integration)-tests$/, '$1-test');
exports.phaseKey = phaseKey;
function timeOf(value) {
    if (!(0, exports.isGiven)(value))
        return undefined;
    if (typeof value === 'string' && value.endsWith('Z'))
        return Date.parse(value) || undefined;
    const epoch = numberOf(value);
    const text = (0, exports.textOf)(value)?.trim() ?? '';
    const iso = /^\d{4}-\d\d-\d\d/.test(text) ? text.replace(/^(.{10})[T ]([\d:.]+)$/, '$1T$2Z') : '';
    const time = new Date(epoch === undefined ? iso : epoch * (epoch < 1e11 ? 1000 : 1)).getTime();
    return Number.isNaN(time) ? undefined : time;
}
function timeIn(object, name) {
    const times = spellings(name)
        .map((key) => timeOf(object[key]))
        .filter((time) => time !== undefined);
    return times.length > 0 ? Math.max(...times) : undefined;
}
function isoTimeIn(object, name) {
    const time = timeIn(object, name);
    return time === undefined ? undefined : new Date(time).toISOString();
}
function keysToWrite(object, name, record = object) {
    const present = spellings(name).filter((key) => key in object);
    if (present.length > 0)
        return present;
    const isCamel = !('created_at' in record) && ('createdAt' in record || 'currentPhase' in record);
    return [isCamel ? spellings(name)[1] : name];
}
function setTime(object, name, time, record = object) {
    for (const key of keysToWrite(object, name, record))
        object[key] = typeof object[key] === 'number' ? time / 1000 : new Date(time).toISOString();
}
const listOf = (value) => Array.isArray(value) ? value : (0, exports.isGiven)(value) ? [value] : [];
exports.listOf = listOf;
const objectsIn = (value) => (0, exports.listOf)(value).filter(value_1.isObject);
exports.objectsIn = objectsIn;
function append(object, name, ...items) {
    const list = (0, exports.listOf)(object[name]);
    list.push(...items);
    object[name] = list;
}
const percent = (part, whole) => Math.round((part / whole) * 10_000) / 100;
exports.percent = percent;
