import { FormatError } from '../format-error';

export const isBlank = (char: string): boolean => char === ' ' || char === '\t';
export const endsLine = (char: string): boolean => char === '\n' || char === '';
export const endsWord = (char: string): boolean => isBlank(char) || endsLine(char);

export interface CursorMark {
  position: number;
  line: number;
  lineStart: number;
}

/** A position in YAML text whose line ends are all `\n`. */
export class Cursor {
  position = 0;
  line = 1;
  private lineStart = 0;

  constructor(readonly text: string) {}

  /** The empty string past the end. */
  peek(ahead = 0): string {
    return this.text.charAt(this.position + ahead);
  }

  get column(): number {
    return this.position - this.lineStart;
  }

  /** What precedes the cursor on its line. */
  get before(): string {
    return this.text.slice(this.lineStart, this.position);
  }

  get startsLine(): boolean {
    return !/[^ \t]/.test(this.before);
  }

  /** The spaces that open the current line. */
  get indent(): number {
    let end = this.lineStart;
    while (this.text[end] === ' ') end++;
    return end - this.lineStart;
  }

  get atDocumentEnd(): boolean {
    return this.peek() === '' || this.atMarker('---') || this.atMarker('...');
  }

  atMarker(marker: '---' | '...'): boolean {
    return this.column === 0 && this.text.startsWith(marker, this.position) && endsWord(this.peek(3));
  }

  atIndicator(char: '-' | ':' | '?'): boolean {
    return this.peek() === char && endsWord(this.peek(1));
  }

  mark(): CursorMark {
    return { position: this.position, line: this.line, lineStart: this.lineStart };
  }

  rewind(mark: CursorMark): void {
    Object.assign(this, mark);
  }

  skipBlanks(): void {
    while (isBlank(this.peek())) this.position++;
  }

  takeRestOfLine(): string {
    const start = this.position;
    const end = this.text.indexOf('\n', start);
    this.position = end < 0 ? this.text.length : end;
    return this.text.slice(start, this.position);
  }

  /** Steps over a line end, and says whether there was one. */
  nextLine(): boolean {
    if (this.peek() !== '\n') return false;
    this.lineStart = ++this.position;
    this.line++;
    return true;
  }

  skipComment(): void {
    this.skipBlanks();
    if (this.peek() === '#' && endsWord(this.peek(-1))) this.takeRestOfLine();
  }

  skipToContent(): void {
    do this.skipComment();
    while (this.nextLine());
  }

  expectLineEnd(): void {
    this.skipComment();
    if (endsLine(this.peek())) return;
    if (this.peek() === ':') this.refuse('unexpected ":"; check the indentation, or put the value in quotes');
    this.refuse(`unexpected ${JSON.stringify(this.takeRestOfLine().slice(0, 20))} after the value`);
  }

  refuse(reason: string, line = this.line): never {
    throw new FormatError(reason, line);
  }
}
