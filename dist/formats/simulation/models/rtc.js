"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.rtcModel = rtcModel;
const wire_1 = require("../wire");
const MS_PER_DAY = 86_400_000;
function rtcModel(world) {
    let start;
    return {
        hear({ verb, bytes }) {
            const elapsed = world.now() / 1000;
            if (verb === 'set') {
                const field = (index) => bytes.readInt32LE(4 * index);
                const date = new Date(Date.UTC(1900 + field(5), field(4), field(3), field(2), field(1), field(0)));
                if (date.getUTCMonth() !== field(4) || date.getUTCHours() !== field(2))
                    return { number: wire_1.EINVAL };
                start = date.getTime() - elapsed;
                return undefined;
            }
            if (start === undefined)
                return { number: wire_1.ENODATA };
            const date = new Date(start + elapsed);
            const year = date.getUTCFullYear();
            const dayOfYear = Math.floor((date.getTime() - Date.UTC(year, 0)) / MS_PER_DAY);
            const time = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
            const day = [date.getUTCDate(), date.getUTCMonth(), year - 1900, date.getUTCDay(), dayOfYear];
            const unknownDaylightSaving = -1;
            return {
                bytes: Buffer.from(Int32Array.of(...time, ...day, unknownDaylightSaving, date.getUTCMilliseconds() * 1e6).buffer),
            };
        },
    };
}
