"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.RttChannel = void 0;
const elf_1 = require("../../formats/images/elf");
const segments_1 = require("../../formats/images/segments");
const limits_1 = require("../../system/limits");
const ID = Buffer.from('SEGGER RTT\0');
const [ID_BYTES, HEADER_BYTES] = [16, 24];
const MAX_BUFFER_BYTES = 1024 * limits_1.KiB;
const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
class RttChannel {
    block;
    pointerBytes;
    constructor(block, pointerBytes) {
        this.block = block;
        this.pointerBytes = pointerBytes;
    }
    static of(symbols) {
        const block = symbols?.find('_SEGGER_RTT');
        return block && new RttChannel(block.address, symbols ? (0, elf_1.wordBytesOf)(symbols.elf) : 4);
    }
    async invalidate(core) {
        await core.write?.(this.block, Buffer.alloc(ID_BYTES));
    }
    async read(core) {
        const ring = await this.ring(core, 'up');
        if (!ring || ring.readOffset === ring.writeOffset)
            return Buffer.of();
        const { buffer, size, readOffset, writeOffset, offsetsAt } = ring;
        const wraps = writeOffset < readOffset;
        const data = Buffer.concat([
            await core.read(buffer + readOffset, (wraps ? size : writeOffset) - readOffset),
            await core.read(buffer, wraps ? writeOffset : 0),
        ]);
        await core.write?.(offsetsAt + 4, word(writeOffset));
        return data;
    }
    async write(core, data) {
        const ring = await this.ring(core, 'down');
        if (!ring)
            return 0;
        const { buffer, size, readOffset, writeOffset, offsetsAt } = ring;
        const room = Math.min(size - writeOffset, (readOffset + size - writeOffset - 1) % size);
        const piece = data.subarray(0, room);
        await core.write?.(buffer + writeOffset, piece);
        await core.write?.(offsetsAt, word((writeOffset + piece.length) % size));
        return piece.length;
    }
    async ring(core, direction) {
        const { block, pointerBytes } = this;
        const header = await core.read(block, HEADER_BYTES);
        if (!header.subarray(0, ID.length).equals(ID))
            return undefined;
        const channelBytes = 2 * pointerBytes + 16;
        const at = block + HEADER_BYTES + (direction === 'up' ? 0 : header.readUInt32LE(ID_BYTES) * channelBytes);
        const channel = await core.read(at, channelBytes);
        const [, buffer = 0] = (0, segments_1.wordsOf)(channel, pointerBytes);
        const [size = 0, writeOffset = 0, readOffset = 0] = (0, segments_1.wordsOf)(channel.subarray(2 * pointerBytes), 4);
        const isSound = buffer > 0 && size <= MAX_BUFFER_BYTES && writeOffset < size && readOffset < size;
        return isSound
            ? { buffer, size, writeOffset, readOffset, offsetsAt: at + 2 * pointerBytes + 4 }
            : undefined;
    }
}
exports.RttChannel = RttChannel;
