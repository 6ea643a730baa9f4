// Turns a console's bytes into what a person at a terminal would read.

/** A little of a console's output. How the bytes were cut into chunks changes only how runs of plain text are split. */
export interface Piece {
  /** Free of control characters. A line break is always a piece of its own. */
  text: string;
  /** The bytes that it came from, one character each. */
  raw: string;
  /** How many characters at the end of the line it takes back. */
  erased?: number;
}

/**
 * Only the sequences that firmware uses are known. Any other loses its numbers and keeps its last letter,
 * since that is more likely the start of a word, after a sequence that a reset has cut short.
 */
const CONTROL_SEQUENCE = String.raw`\x1b\[(?:[0-9;:]{0,32}[mH]|\d{0,4}[A-DJK]|\?\d{1,4}[hl]|6n|[su]|[0-?]{0,32})`;
const WINDOW_TITLE = String.raw`\x1b\]\d{1,4};[^\x07\x1b\r\n]{0,255}(?:\x07|\x1b\\)`;
const SHORT_ESCAPE = String.raw`\x1b(?:[()][0AB]|[78])`;
const MULTIBYTE = String.raw`[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}`;
const TOKEN = new RegExp(
  [String.raw`[\t -~]+`, CONTROL_SEQUENCE, WINDOW_TITLE, SHORT_ESCAPE, MULTIBYTE, '[^]'].join('|'),
  'g',
);
const UNFINISHED = new RegExp(
  [
    String.raw`\x1b(?:\[[0-?]{0,32}|\]\d{0,4}|\]\d{1,4};[^\x07\x1b\r\n]{0,255}\x1b?|[()])?$`,
    String.raw`(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$`,
  ].join('|'),
);
const LONGEST_TOKEN = 270;
const MAX_INDENT = 200;

/** `raw` holds bytes, one character each. */
export const textOfRaw = (raw: string): string => Buffer.from(raw, 'latin1').toString();

/** The length of `raw` without a last character or escape sequence whose rest has yet to arrive. */
export function wholeLength(raw: string): number {
  return raw.length - (UNFINISHED.exec(raw.slice(-LONGEST_TOKEN))?.[0].length ?? 0);
}

export class Terminal {
  private unfinished = '';
  private column = 0;
  /** A carriage return has ended the line, so the line feed after it must not end another. */
  private hasReturned = false;

  /** Gives every byte at once, in some piece's `raw`. The text of an unfinished character follows later. */
  read(bytes: string): Piece[] {
    const input = this.unfinished + bytes;
    const whole = wholeLength(input);
    const pieces = this.split(input.slice(0, whole), this.unfinished.length);
    const waiting = input.slice(Math.max(whole, this.unfinished.length));
    this.unfinished = input.slice(whole);
    return waiting ? [...pieces, { text: '', raw: waiting }] : pieces;
  }

  /** Gives up waiting for the rest of a character or sequence. */
  flush(): Piece[] {
    const { unfinished } = this;
    this.unfinished = '';
    return this.split(unfinished, unfinished.length);
  }

  private split(input: string, alreadyGiven: number): Piece[] {
    return Array.from(input.matchAll(TOKEN), ({ 0: token, index }) => ({
      ...this.interpret(token),
      raw: token.slice(Math.max(0, alreadyGiven - index)),
    }));
  }

  private interpret(token: string): Omit<Piece, 'raw'> {
    if (token === '\n') return this.feedLine();
    if (token === '\r') return this.leaveLine();
    if (token === '\b') return this.erase(1);
    if (token.startsWith('\x1b['))
      return this.moveCursor(token.slice(-1), Number.parseInt(token.slice(2), 10));
    if (token.startsWith('\x1b')) return { text: '' };
    const isAscii = token < '\x7f' && token >= ' ';
    return this.print(isAscii ? token : textOfRaw(token).replace(/[^\P{Cc}\t]/gu, ''));
  }

  private moveCursor(direction: string, count: number): Omit<Piece, 'raw'> {
    if (direction === 'D') return this.erase(count || 1);
    if (direction === 'C') return this.print(' '.repeat(Math.min(count || 1, MAX_INDENT)));
    return 'ABH'.includes(direction) ? this.leaveLine() : { text: '' };
  }

  private print(text: string): Omit<Piece, 'raw'> {
    this.column += text.length;
    if (text) this.hasReturned = false;
    return { text };
  }

  private erase(count: number): Omit<Piece, 'raw'> {
    const erased = Math.min(count, this.column);
    this.column -= erased;
    return { text: '', erased };
  }

  /** Each version of a line that is written over could be read for a while, so each is a line of its own. */
  private leaveLine(): Omit<Piece, 'raw'> {
    if (this.column === 0) return { text: '' };
    [this.column, this.hasReturned] = [0, true];
    return { text: '\n' };
  }

  private feedLine(): Omit<Piece, 'raw'> {
    const text = this.hasReturned ? '' : '\n';
    [this.column, this.hasReturned] = [0, false];
    return { text };
  }
}

/** `text` after a terminal has shown the piece. It never erases past the start of the line. */
export function withPiece(text: string, piece: Pick<Piece, 'text' | 'erased'>): string {
  if (!piece.erased) return text + piece.text;
  return text.slice(0, Math.max(text.length - piece.erased, text.lastIndexOf('\n') + 1));
}
