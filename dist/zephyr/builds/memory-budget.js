"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.allowedBy = exports.parseBudget = void 0;
exports.judgeBudget = judgeBudget;
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const limits_1 = require("../../system/limits");
const validate_1 = require("../../tool/validate");
const LIMIT = /^(?:([\w.[\]-]+):)?(\w+)\s*=\s*(0x[\da-f]+|\d+(?:\.\d+)?)\s*(?:(%)|([KM])(?:i?B)?|B)?$/i;
const UNITS = { K: limits_1.KiB, M: limits_1.MiB };
function parseLimit(text) {
    const [, image, region, digits, percent, unit = ''] = LIMIT.exec(text) ?? [];
    const amount = Number(digits) * (UNITS[unit.toUpperCase()] ?? 1);
    if (region === undefined || (percent && amount > 100))
        throw (0, validate_1.invalidArgument)('budget', `cannot hold "${(0, text_1.clip)(text, 60)}". Write FLASH=200K, RAM=80% or mcuboot:FLASH=49152.`);
    return { text, image, region, amount, isPercentage: percent !== undefined };
}
const parseBudget = (items) => items.flatMap((item) => item.split(',')).map((text) => parseLimit(text.trim()));
exports.parseBudget = parseBudget;
const allowedBy = ({ amount, isPercentage }, size) => Math.floor(isPercentage ? ((size ?? 0) * amount) / 100 : amount);
exports.allowedBy = allowedBy;
const nameOf = ({ image, region }) => (image ? `${image}:${region}` : region);
function judgeBudget(limits, memory) {
    const excesses = [];
    for (const limit of limits) {
        const { text, image = memory[0]?.image, region, isPercentage } = limit;
        const use = memory.find((each) => each.image === image && each.region.toLowerCase() === region.toLowerCase());
        if (!use)
            return (0, validate_1.invalidArgument)('budget', `has ${text}, but the image has no such region. It has ${memory.map(nameOf).join(', ') || 'none'}.`);
        if (isPercentage && use.size === null)
            return (0, validate_1.invalidArgument)('budget', `has ${text}, but a host program has no fixed memory. Give a size.`);
        const allowed = (0, exports.allowedBy)(limit, use.size);
        if (use.used > allowed)
            excesses.push(`${nameOf(use)} uses ${use.used} B, ${use.used - allowed} B over ${text}`);
    }
    if (excesses.length === 0)
        return undefined;
    return new failure_1.Failure('BUDGET_EXCEEDED', `${excesses.join('; ')}. build_size shows what takes the room.`);
}
