// A shell repeats what is typed. That echo is no answer, so it is taken out of the text.
import { type Piece, withPiece } from './terminal';

const PROMPT_LENGTH = 200;
const MAX_AWAITED = 256;
/** No terminal is narrower. */
const NARROWEST = 40;

/** Whether a line that stops here is asking for input, as `uart:~$ ` is. An arrow, as in `mode -> `, is not. */
export const looksLikePrompt = (line: string): boolean =>
  /[$#>] ?$/.test(line) && !/\S\s+[-=]?> ?$/.test(line);

interface Awaited {
  typed: string;
  /** What stood on the line when it was typed. */
  prompt: string;
}

/** An echo is a whole line: the typed text, alone or behind a prompt. It may come at any time, or never. */
export class Echoes {
  private awaited: Awaited[] = [];
  /** The end of what has been let through of the current line. */
  private shown = '';
  /** The rest of that line, which may yet turn out to be an echo. */
  private held = '';

  expect(typed: string): void {
    if (typed) this.awaited = [...this.awaited.slice(-MAX_AWAITED), { typed, prompt: this.shown }];
  }

  /** The piece without any echo, and with earlier text that has turned out to be none. */
  filter(piece: Piece): Piece {
    if (piece.erased) {
      const erased = Math.max(0, piece.erased - this.held.length);
      [this.held, this.shown] = [withPiece(this.held, piece), withPiece(this.shown, { text: '', erased })];
      return { ...piece, erased };
    }
    return { ...piece, text: piece.text === '\n' ? this.endLine() : this.add(piece.text) };
  }

  private add(text: string): string {
    const tail = this.held + text;
    const freed = tail.slice(0, this.startOfEcho(tail));
    this.held = tail.slice(freed.length);
    this.shown = (this.shown + freed).slice(-PROMPT_LENGTH);
    return freed;
  }

  private startOfEcho(tail: string): number {
    const longest = Math.max(0, ...this.awaited.map(({ typed }) => typed.length));
    for (let at = Math.max(0, tail.length - longest); at < tail.length; at++) {
      const before = (this.shown + tail.slice(0, at)).slice(-PROMPT_LENGTH);
      const followsPrompt = before === '' || looksLikePrompt(before);
      const mayBe = ({ typed, prompt }: Awaited): boolean =>
        (followsPrompt || before === prompt) && typed.startsWith(tail.slice(at));
      if (this.awaited.some(mayBe)) return at;
    }
    return tail.length;
  }

  private endLine(): string {
    const { held, shown, awaited } = this;
    [this.held, this.shown] = ['', ''];
    if (!held) return '\n';
    const echoed = awaited.findIndex(({ typed }) => typed === held);
    if (echoed >= 0) {
      awaited.splice(echoed, 1);
      return '\n';
    }
    if (shown.length + held.length < NARROWEST) return `${held}\n`;
    // The shell has wrapped a long line, and the next line holds the rest of the echo.
    const wrapped = awaited.find(({ typed }) => typed.startsWith(held));
    this.expect(wrapped?.typed.slice(held.length) ?? '');
    return '\n';
  }
}
