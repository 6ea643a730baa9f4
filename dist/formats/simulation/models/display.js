"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.displayModel = displayModel;
const wire_1 = require("../wire");
const gray = (level = 0) => [level, level, level];
const from565 = (word) => [(word >> 11) / 31, ((word >> 5) & 63) / 63, (word & 31) / 31].map((share) => Math.round(share * 255));
const bitAt = (bytes, x, y, pitch) => ((bytes[(y >> 3) * pitch + x] ?? 0) >> (y & 7)) & 1;
const packed = (size, read) => (bytes, x, y, pitch) => {
    const start = (y * pitch + x) * size;
    return start + size > bytes.length ? gray() : read(bytes.subarray(start, start + size));
};
const PIXELS = [
    packed(3, (pixel) => pixel),
    (...place) => gray(255 * bitAt(...place)),
    (...place) => gray(255 * (1 - bitAt(...place))),
    packed(4, ([blue = 0, green = 0, red = 0]) => [red, green, blue]),
    packed(2, (pixel) => from565(pixel.readUInt16BE())),
    packed(2, (pixel) => from565(pixel.readUInt16LE())),
    packed(1, ([level]) => gray(level)),
    packed(2, ([level]) => gray(level)),
];
function displayModel({ width, height }) {
    const pixels = Buffer.alloc(width * height * 3);
    let pixelAt;
    let isBlank = false;
    return {
        hear({ verb, args, bytes }) {
            if (verb === 'blank')
                isBlank = args[0] === 1;
            if (verb === 'format')
                pixelAt = PIXELS[Math.log2(args[0])];
            if (verb !== 'draw')
                return undefined;
            const [left, top, columns, rows, pitch] = args;
            if (!pixelAt || left + columns > width || top + rows > height)
                return { number: wire_1.EINVAL };
            for (let y = 0; y < rows; y++)
                for (let x = 0; x < columns; x++)
                    pixels.set(pixelAt(bytes, x, y, pitch), ((top + y) * width + left + x) * 3);
            return undefined;
        },
        picture: () => ({ width, height, pixels: isBlank ? Buffer.alloc(pixels.length) : Buffer.from(pixels) }),
    };
}
