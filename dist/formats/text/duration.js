"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.toSeconds = exports.toMicrosecond = void 0;
exports.parseDuration = parseDuration;
const MS_PER_UNIT = {
    d: 86_400_000,
    h: 3_600_000,
    m: 60_000,
    s: 1000,
    ms: 1,
    us: 0.001,
};
const PART = /(\d+(?:\.\d+)?) ?(ms|us|min|[dhms]) ?/g;
function parseDuration(text) {
    if (text === '' || text.length > 40 || text.replace(PART, '') !== '')
        return undefined;
    return [...text.matchAll(PART)].reduce((sum, [, count, unit = '']) => sum + Number(count) * (MS_PER_UNIT[unit.replace('min', 'm')] ?? 0), 0);
}
const toMicrosecond = (ms) => Math.round(ms * 1000) / 1000;
exports.toMicrosecond = toMicrosecond;
const toSeconds = (ms) => Math.round(ms) / 1000;
exports.toSeconds = toSeconds;
