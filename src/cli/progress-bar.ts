import { printable } from '../formats/text/text';
import type { Progress } from '../tool/context';

const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** One line that rewrites itself. Where `stream` is no terminal, it only says what a call waits for. */
export class ProgressBar {
  private isDrawn = false;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  show({ done = 0, total, isWaiting, isMilestone, ...progress }: Progress): void {
    const message = printable(progress.message).replace(/\s/g, ' ');
    if (!this.stream.isTTY || process.env.TERM === 'dumb') {
      if (isWaiting) this.stream.write(`${message}\n`);
      return;
    }
    if (isMilestone) return void this.stream.write(`${CLEAR_LINE}${message}\n`);
    const filled = Math.round((WIDTH * Math.min(done, total ?? 0)) / (total || 1));
    const bar = total ? `[${'#'.repeat(filled).padEnd(WIDTH, '-')}] ` : '';
    this.stream.write(CLEAR_LINE + `${bar}${message}`.slice(0, (this.stream.columns || 80) - 1));
    this.isDrawn = true;
  }

  clear(): void {
    if (this.isDrawn) this.stream.write(CLEAR_LINE);
    this.isDrawn = false;
  }
}
