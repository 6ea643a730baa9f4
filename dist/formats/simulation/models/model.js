"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.indexBelow = exports.Usage = void 0;
exports.asNumber = asNumber;
exports.asBit = asBit;
exports.byteSignals = byteSignals;
const format_error_1 = require("../../format-error");
class Usage {
    owner;
    set = new Set();
    read = new Map();
    constructor(owner) {
        this.owner = owner;
    }
    unread = () => [...this.set].flatMap((name) => (this.read.has(name) ? [] : `${this.owner}.${name}`));
    unset = () => [...this.read].flatMap(([name, value]) => (this.set.has(name) ? [] : `${this.owner}.${name}=${value}`));
}
exports.Usage = Usage;
function asNumber(value) {
    if (typeof value === 'number')
        return value;
    throw new format_error_1.FormatError(`takes a number, not "${value}"`);
}
function asBit(value, choices = 'true or false') {
    if (value === 0 || value === 1)
        return value;
    throw new format_error_1.FormatError(`takes ${choices}, not ${value}`);
}
function asBytes(value) {
    const isByte = Number.isInteger(value) && Number(value) >= 0 && Number(value) <= 0xff;
    if (isByte)
        return Buffer.of(Number(value));
    if (typeof value === 'string' && /^([0-9a-f]{2} ?)+$/i.test(value))
        return Buffer.from(value.replaceAll(' ', ''), 'hex');
    throw new format_error_1.FormatError(`takes one byte, or bytes in hex such as "a5 01", not ${value}`);
}
const indexBelow = (text, count) => /^\d+$/.test(text) && Number(text) < count ? Number(text) : undefined;
exports.indexBelow = indexBelow;
const READ_BYTES = 64;
function byteSignals(names, memory) {
    return {
        names,
        find(rest) {
            const start = Number(rest);
            if (!/^0x[0-9a-f]+$/i.test(rest) || start >= memory.length)
                return undefined;
            return {
                read: () => memory.toString('hex', start, start + READ_BYTES),
                write(value) {
                    const bytes = asBytes(value);
                    if (start + bytes.length > memory.length)
                        throw new format_error_1.FormatError(`has room for ${memory.length - start} bytes`);
                    bytes.copy(memory, start);
                },
            };
        },
    };
}
