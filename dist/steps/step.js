"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.quoted = exports.onUart = exports.readWhere = exports.readUart = exports.WHERE_KEYS = exports.LIMIT_KEYS = void 0;
exports.readDuration = readDuration;
exports.readLimits = readLimits;
exports.readBounds = readBounds;
exports.readTrue = readTrue;
const duration_1 = require("../formats/text/duration");
const text_1 = require("../formats/text/text");
exports.LIMIT_KEYS = ['within', 'not_before'];
exports.WHERE_KEYS = ['uart', ...exports.LIMIT_KEYS];
function readDuration(setting) {
    return ((0, duration_1.parseDuration)(setting.text().trim()) ??
        setting.refuse(`must be a time with its unit, such as 250ms, 1.5s or 2h, not "${(0, text_1.clip)(setting.text(), 40)}"`));
}
function readLimits(step) {
    const [within, notBefore] = exports.LIMIT_KEYS.map((key) => step.get(key).isWritten ? readDuration(step.get(key)) : undefined);
    if (within !== undefined && (notBefore ?? 0) > within)
        step.get('not_before').refuse('is later than within');
    return { within, notBefore };
}
function readBounds(setting, readBound, example) {
    const [low, high, extra] = setting.kind === 'list' ? setting.items().map(readBound) : [];
    if (typeof low === 'number' && typeof high === 'number' && extra === undefined && low <= high)
        return [low, high];
    return setting.refuse(`must be a range with the lower bound first, such as ${example}`);
}
function readTrue(value) {
    if (!value.flag())
        value.refuse('must be true. To do without the step, leave it out');
}
const readUart = (step) => step.get('uart').optional?.text();
exports.readUart = readUart;
const readWhere = (step) => ({ ...readLimits(step), uart: (0, exports.readUart)(step) });
exports.readWhere = readWhere;
const onUart = (uart, step) => uart === undefined ? step : { ...step, words: `${step.words} on ${(0, text_1.clip)(uart, 40)}`, uses: { uart } };
exports.onUart = onUart;
const quoted = (text) => JSON.stringify((0, text_1.clip)(text, 80));
exports.quoted = quoted;
