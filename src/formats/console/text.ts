import { Terminal, wholeLength, withPiece } from './terminal';

export interface ConsoleLine {
  /** With its line break, unless the line is still arriving. */
  text: string;
  /** The offset of the byte after it. */
  end: number;
}

/** What a terminal would show: no colours, no control characters, and U+FFFD for what is not UTF-8. */
export function cleanConsole(bytes: Buffer): string {
  const terminal = new Terminal();
  let [ended, line] = ['', ''];
  for (const piece of [...terminal.read(bytes.toString('latin1')), ...terminal.flush()])
    [ended, line] = piece.text === '\n' ? [`${ended}${line}\n`, ''] : [ended, withPiece(line, piece)];
  return ended + line;
}

/** Cuts output into lines of at most `longest` bytes, so that each has a place to resume reading from. */
export function consoleLines(bytes: Buffer, longest = 1024): ConsoleLine[] {
  const lines: ConsoleLine[] = [];
  for (let start = 0; ; ) {
    const piece = bytes.toString('latin1', start, start + longest);
    const length = piece.indexOf('\n') + 1 || wholeLength(piece) || (piece.length === longest ? longest : 0);
    if (length === 0) return lines;
    lines.push({ text: cleanConsole(bytes.subarray(start, start + length)), end: start + length });
    start += length;
  }
}
