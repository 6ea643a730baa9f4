import { FormatError } from '../format-error';

/** Reads the values in a little-endian program's DWARF sections. */
export class DwarfReader {
  constructor(
    private readonly bytes: Buffer,
    public at = 0,
  ) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  uint(size: 1 | 2 | 4): number {
    if (this.at + size > this.bytes.length) throw new FormatError('the debugging information is cut off');
    this.at += size;
    return this.bytes.readUIntLE(this.at - size, size);
  }

  word(size: 4 | 8): number {
    const low = this.uint(4);
    return size === 4 ? low : low + this.uint(4) * 2 ** 32;
  }

  leb(signed = false): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.uint(1);
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return signed && byte & 0x40 ? value - scale * 128 : value;
    }
  }

  /** Up to a NUL. */
  text(): string {
    const start = this.at;
    while (this.uint(1) !== 0);
    return this.bytes.toString('utf8', start, this.at - 1);
  }

  /** A reader of its own for what is left. */
  rest(): DwarfReader {
    return new DwarfReader(this.bytes, this.at);
  }

  /** Reads a length, and gives a reader of that many bytes. */
  entry(): DwarfReader {
    const length = this.uint(4);
    this.at += length;
    return new DwarfReader(this.bytes.subarray(this.at - length, this.at));
  }
}
