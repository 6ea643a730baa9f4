import { deflateSync } from 'node:zlib';

/** Three bytes for each pixel: red, green and blue. */
export interface Picture {
  width: number;
  height: number;
  pixels: Buffer;
}

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const [BIT_DEPTH, RGB, NO_FILTER] = [8, 2, 0];

/** zlib.crc32 came only with Node 20.15. */
function crc32(bytes: Buffer): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

const word = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

export function encodePng({ width, height, pixels }: Picture): Buffer {
  const rows = Array.from({ length: height }, (_, y) => [
    Buffer.of(NO_FILTER),
    pixels.subarray(3 * width * y, 3 * width * (y + 1)),
  ]);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.of(BIT_DEPTH, RGB, 0, 0, 0)])),
    chunk('IDAT', deflateSync(Buffer.concat(rows.flat()))),
    chunk('IEND', Buffer.of()),
  ]);
}
