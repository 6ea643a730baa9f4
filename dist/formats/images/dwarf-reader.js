"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.DwarfReader = void 0;
const format_error_1 = require("../format-error");
class DwarfReader {
    bytes;
    at;
    constructor(bytes, at = 0) {
        this.bytes = bytes;
        this.at = at;
    }
    get done() {
        return this.at >= this.bytes.length;
    }
    uint(size) {
        if (this.at + size > this.bytes.length)
            throw new format_error_1.FormatError('the debugging information is cut off');
        this.at += size;
        return this.bytes.readUIntLE(this.at - size, size);
    }
    word(size) {
        const low = this.uint(4);
        return size === 4 ? low : low + this.uint(4) * 2 ** 32;
    }
    leb(signed = false) {
        for (let value = 0, scale = 1;; scale *= 128) {
            const byte = this.uint(1);
            value += (byte & 0x7f) * scale;
            if (byte < 0x80)
                return signed && byte & 0x40 ? value - scale * 128 : value;
        }
    }
    text() {
        const start = this.at;
        while (this.uint(1) !== 0)
            ;
        return this.bytes.toString('utf8', start, this.at - 1);
    }
    rest() {
        return new DwarfReader(this.bytes, this.at);
    }
    entry() {
        const length = this.uint(4);
        this.at += length;
        return new DwarfReader(this.bytes.subarray(this.at - length, this.at));
    }
}
exports.DwarfReader = DwarfReader;
