import { Transform, type TransformCallback } from 'node:stream';
import { LIMITS } from '../system/limits';

const LF = 0x0a;
const EDGE_BYTES = 512;
const NOTHING = Buffer.alloc(0);

/** Opens the line that stands in for an oversized one; its first and last bytes follow. No JSON starts so. */
export const OVERSIZED_MARK = '\0oversized\0';

/**
 * Stands in front of `readline`, which buffers a line of any length, and also ends lines at a lone
 * CR and (from Node 24) at U+2028 and U+2029. Only whole, bounded lines that end in LF pass.
 */
export class LineGuard extends Transform {
  private pieces: Buffer[] = [];
  private length = 0;

  constructor() {
    super({ encoding: 'utf8' });
  }

  override _transform(chunk: Buffer, _encoding: string, done: TransformCallback): void {
    const firstEnd = chunk.indexOf(LF);
    if (firstEnd >= 0) {
      const lastEnd = chunk.lastIndexOf(LF);
      this.hold(chunk.subarray(0, firstEnd));
      // A chunk is far smaller than the limit, so the lines inside it need no measuring.
      this.pass(this.takeLine() + chunk.toString('utf8', firstEnd, lastEnd + 1));
      this.hold(chunk.subarray(lastEnd + 1));
    } else this.hold(chunk);
    done();
  }

  override _flush(done: TransformCallback): void {
    this.pass(`${this.takeLine()}\n`);
    done();
  }

  private hold(piece: Buffer): void {
    if (piece.length === 0) return;
    this.pieces.push(piece);
    this.length += piece.length;
    if (this.length <= LIMITS.messageBytes) return;
    const kept = Buffer.concat(this.pieces);
    this.pieces = [Buffer.concat([kept.subarray(0, EDGE_BYTES), kept.subarray(-EDGE_BYTES)])];
  }

  private takeLine(): string {
    const line = (this.length > 0 ? Buffer.concat(this.pieces) : NOTHING).toString();
    const mark = this.length > LIMITS.messageBytes ? OVERSIZED_MARK : '';
    this.pieces = [];
    this.length = 0;
    return mark + line;
  }

  /** Both replacements keep the meaning: CR is white space to JSON, and the others occur only in strings. */
  private pass(lines: string): void {
    this.push(
      lines.replace(/[\r\u2028\u2029]/g, (char) =>
        char === '\r' ? '\t' : `\\u${char.charCodeAt(0).toString(16)}`,
      ),
    );
  }
}
