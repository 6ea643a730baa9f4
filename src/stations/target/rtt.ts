// SEGGER's Real-Time Transfer: ring buffers in the target's RAM, which a debugger reads and writes.

import { wordBytesOf } from '../../formats/images/elf';
import { wordsOf } from '../../formats/images/segments';
import { KiB } from '../../system/limits';
import type { Core } from '../parts/core';
import type { Symbols } from './symbols';

const ID = Buffer.from('SEGGER RTT\0');
/** The id, then the number of channels up and down. */
const [ID_BYTES, HEADER_BYTES] = [16, 24];
const MAX_BUFFER_BYTES = 1024 * KiB;

interface Ring {
  buffer: number;
  size: number;
  writeOffset: number;
  readOffset: number;
  /** Where the write offset is stored. The read offset follows it. */
  offsetsAt: number;
}

const word = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);

/** Channel 0, in both directions. */
export class RttChannel {
  private constructor(
    private readonly block: number,
    private readonly pointerBytes: 4 | 8,
  ) {}

  static of(symbols: Symbols | undefined): RttChannel | undefined {
    const block = symbols?.find('_SEGGER_RTT');
    return block && new RttChannel(block.address, symbols ? wordBytesOf(symbols.elf) : 4);
  }

  /** Makes the block count as absent until the firmware has set it up anew. */
  async invalidate(core: Core): Promise<void> {
    await core.write?.(this.block, Buffer.alloc(ID_BYTES));
  }

  /** Takes what the firmware has written. */
  async read(core: Core): Promise<Buffer> {
    const ring = await this.ring(core, 'up');
    if (!ring || ring.readOffset === ring.writeOffset) return Buffer.of();
    const { buffer, size, readOffset, writeOffset, offsetsAt } = ring;
    const wraps = writeOffset < readOffset;
    const data = Buffer.concat([
      await core.read(buffer + readOffset, (wraps ? size : writeOffset) - readOffset),
      await core.read(buffer, wraps ? writeOffset : 0),
    ]);
    await core.write?.(offsetsAt + 4, word(writeOffset));
    return data;
  }

  /** Gives the number of bytes that there was room for. */
  async write(core: Core, data: Buffer): Promise<number> {
    const ring = await this.ring(core, 'down');
    if (!ring) return 0;
    const { buffer, size, readOffset, writeOffset, offsetsAt } = ring;
    // One byte always stays free, so that a full ring differs from an empty one.
    const room = Math.min(size - writeOffset, (readOffset + size - writeOffset - 1) % size);
    const piece = data.subarray(0, room);
    await core.write?.(buffer + writeOffset, piece);
    await core.write?.(offsetsAt, word((writeOffset + piece.length) % size));
    return piece.length;
  }

  /** Undefined until the firmware has set the block up. */
  private async ring(core: Core, direction: 'up' | 'down'): Promise<Ring | undefined> {
    const { block, pointerBytes } = this;
    const header = await core.read(block, HEADER_BYTES);
    if (!header.subarray(0, ID.length).equals(ID)) return undefined;
    // A channel is a name, a buffer, its size, the two offsets and flags.
    const channelBytes = 2 * pointerBytes + 16;
    const at = block + HEADER_BYTES + (direction === 'up' ? 0 : header.readUInt32LE(ID_BYTES) * channelBytes);
    const channel = await core.read(at, channelBytes);
    const [, buffer = 0] = wordsOf(channel, pointerBytes);
    const [size = 0, writeOffset = 0, readOffset = 0] = wordsOf(channel.subarray(2 * pointerBytes), 4);
    const isSound = buffer > 0 && size <= MAX_BUFFER_BYTES && writeOffset < size && readOffset < size;
    return isSound
      ? { buffer, size, writeOffset, readOffset, offsetsAt: at + 2 * pointerBytes + 4 }
      : undefined;
  }
}
