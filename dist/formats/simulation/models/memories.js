"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.flashModel = flashModel;
exports.eepromModel = eepromModel;
const wire_1 = require("../wire");
const model_1 = require("./model");
const fits = (offset, length, size, unit = 1) => offset >= 0 && offset + length <= size && offset % unit === 0 && length % unit === 0;
function flashModel({ names, size, pageSize, writeSize }, world) {
    return {
        hear({ verb, args: [offset, count], bytes }) {
            if (world.isSilent(names[0]))
                return { number: wire_1.EIO };
            const [length, unit] = verb === 'write' ? [bytes.length, writeSize] : [count, verb === 'erase' ? pageSize : 1];
            if (!fits(offset, length, size, unit))
                return { number: wire_1.EINVAL };
            const area = world.storage(size).subarray(offset, offset + length);
            if (verb === 'read')
                return { bytes: area, holds: true };
            area.set(verb === 'erase' ? Buffer.alloc(length, 0xff) : bytes.map((byte, index) => byte & (area[index] ?? 0)));
            return undefined;
        },
    };
}
function eepromModel({ names, size }, world) {
    const memory = world.storage(size);
    return {
        hear({ verb, args: [offset, count], bytes }) {
            if (world.isSilent(names[0]))
                return { number: wire_1.EIO };
            if (!fits(offset, verb === 'write' ? bytes.length : count, size))
                return { number: wire_1.EINVAL };
            if (verb === 'read')
                return { bytes: memory.subarray(offset, offset + count) };
            bytes.copy(memory, offset);
            return undefined;
        },
        signals: [(0, model_1.byteSignals)(names, memory)],
    };
}
