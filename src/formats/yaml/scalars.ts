import { type Cursor, endsLine, endsWord, isBlank } from './cursor';

const ESCAPES: Record<string, string> = {
  '0': '\0',
  a: '\x07',
  b: '\b',
  t: '\t',
  '\t': '\t',
  n: '\n',
  v: '\v',
  f: '\f',
  r: '\r',
  e: '\x1b',
  ' ': ' ',
  '"': '"',
  '/': '/',
  '\\': '\\',
  N: '\x85',
  _: '\xa0',
  L: '\u2028',
  P: '\u2029',
};
const HEX_ESCAPE_DIGITS: Record<string, number> = { x: 2, u: 4, U: 8 };

export const isFlowIndicator = (char: string): boolean => char !== '' && ',[]{}'.includes(char);

/** One line break reads as a space; each further one stays a break. */
const fold = (breaks: number): string => (breaks === 1 ? ' ' : '\n'.repeat(breaks - 1));

function skipBreaks(cursor: Cursor): number {
  let breaks = 0;
  for (cursor.skipBlanks(); cursor.nextLine(); cursor.skipBlanks()) breaks++;
  return breaks;
}

export function startsPlain(cursor: Cursor, inFlow: boolean): boolean {
  const char = cursor.peek();
  if (endsWord(char)) return false;
  if (!'-?:'.includes(char)) return !',[]{}#&*!|>\'"%@`'.includes(char);
  return !endsWord(cursor.peek(1)) && !(inFlow && isFlowIndicator(cursor.peek(1)));
}

/** Reads unquoted text up to the line's end, a comment or an indicator. */
export function readPlainLine(cursor: Cursor, inFlow: boolean): string {
  const start = cursor.position;
  const separates = (char: string): boolean => inFlow && isFlowIndicator(char);
  let end = start;
  for (let char = cursor.peek(); !endsLine(char) && !separates(char); char = cursor.peek()) {
    if (char === ':' && (endsWord(cursor.peek(1)) || separates(cursor.peek(1)))) break;
    if (char === '#' && endsWord(cursor.peek(-1))) break;
    cursor.position++;
    if (!isBlank(char)) end = cursor.position;
  }
  cursor.position = end;
  return cursor.text.slice(start, end);
}

export function readPlain(cursor: Cursor, parentIndent: number, inFlow: boolean): string {
  let text = readPlainLine(cursor, inFlow);
  for (;;) {
    const end = cursor.mark();
    const breaks = skipBreaks(cursor);
    const continues = breaks > 0 && !cursor.atDocumentEnd && (inFlow || cursor.indent > parentIndent);
    const more = continues ? readPlainLine(cursor, inFlow) : '';
    if (more === '') {
      cursor.rewind(end);
      return text;
    }
    text += fold(breaks) + more;
  }
}

function readEscape(cursor: Cursor): string {
  const letter = cursor.peek(1);
  if (letter === '\n') {
    cursor.position++;
    return '\n'.repeat(skipBreaks(cursor) - 1);
  }
  cursor.position += 2;
  const simple = ESCAPES[letter];
  if (simple !== undefined) return simple;
  const length = HEX_ESCAPE_DIGITS[letter] ?? 0;
  const digits = cursor.text.slice(cursor.position, cursor.position + length);
  const codePoint = /^[\da-f]+$/i.test(digits) ? Number.parseInt(digits, 16) : Infinity;
  if (codePoint > 0x10ffff) {
    cursor.refuse(`"\\${letter}" is no valid escape; use single quotes to keep backslashes`);
  }
  cursor.position += length;
  return String.fromCodePoint(codePoint);
}

export function readQuoted(cursor: Cursor, parentIndent: number): string {
  const quote = cursor.peek();
  const line = cursor.line;
  const parts: string[] = [];
  const unclosed = (): never => cursor.refuse(`the quote ${quote} is never closed`, line);
  const special = quote === '"' ? /["\\\n]|$/g : /['\n]|$/g;
  for (cursor.position++; ; ) {
    special.lastIndex = cursor.position;
    const next = special.exec(cursor.text)?.index ?? unclosed();
    let end = next;
    if (cursor.text[next] === '\n')
      while (end > cursor.position && isBlank(cursor.text.charAt(end - 1))) end--;
    parts.push(cursor.text.slice(cursor.position, end));
    cursor.position = next;

    const lineBefore = cursor.line;
    if (cursor.peek() === '\\') parts.push(readEscape(cursor));
    else if (cursor.peek() === '\n') parts.push(fold(skipBreaks(cursor)));
    else if (cursor.peek() === '') unclosed();
    else if (quote === "'" && cursor.peek(1) === "'") {
      parts.push("'");
      cursor.position += 2;
    } else {
      cursor.position++;
      return parts.join('');
    }
    if (cursor.line === lineBefore) continue;
    // People do not always indent the rest of a text, but an entry there means a forgotten quote.
    const isEntry = /^(-|[^\s:]*:)(\s|$)/.test(cursor.text.slice(cursor.position, cursor.position + 200));
    if (cursor.atDocumentEnd || cursor.indent < parentIndent || (cursor.indent === parentIndent && isEntry))
      unclosed();
  }
}

/** The lines of a `|` or `>` block without their indentation; an empty line is ''. */
function readBlockLines(cursor: Cursor, parentIndent: number, statedIndent: number | undefined): string[] {
  const lines: string[] = [];
  let indent = statedIndent;
  let widestEmpty = 0;
  for (let end = cursor.mark(); cursor.nextLine(); end = cursor.mark()) {
    const spaces = cursor.indent;
    const atEnd = cursor.atDocumentEnd;
    const line = cursor.takeRestOfLine();
    const isEmpty = spaces === line.length;
    if (atEnd || (!isEmpty && spaces < (indent ?? parentIndent + 1))) {
      if (line[spaces] === '\t') cursor.refuse('a tab cannot indent; use spaces');
      cursor.rewind(end);
      break;
    }
    if (indent === undefined && isEmpty) widestEmpty = Math.max(widestEmpty, spaces);
    else indent ??= spaces;
    if (indent !== undefined && widestEmpty > indent) {
      cursor.refuse('an empty line above is indented more than this text');
    }
    lines.push(indent === undefined ? '' : line.slice(indent));
  }
  return lines;
}

/** Joins neighbouring lines with a space, except around lines that are indented further. */
function foldBlock(lines: string[]): string {
  let text = '';
  let previous: string | undefined;
  let empty = 0;
  for (const line of lines) {
    if (line === '') {
      empty++;
      continue;
    }
    if (previous === undefined) text += '\n'.repeat(empty);
    else if (isBlank(previous.charAt(0)) || isBlank(line.charAt(0))) text += '\n'.repeat(empty + 1);
    else text += fold(empty + 1);
    text += line;
    previous = line;
    empty = 0;
  }
  return text;
}

export function readBlockScalar(cursor: Cursor, parentIndent: number): string {
  const start = cursor.text.slice(cursor.position, cursor.position + 3);
  const header = /^[|>]([1-9][-+]?|[-+][1-9]?)?/.exec(start)?.[0] ?? '';
  cursor.position += header.length;
  cursor.expectLineEnd();
  const digit = /\d/.exec(header)?.[0];
  if (digit && parentIndent < 0)
    cursor.refuse('parsers disagree on a top-level indentation digit; remove it');

  const lines = readBlockLines(cursor, parentIndent, digit ? parentIndent + Number(digit) : undefined);
  const content = lines.slice(0, lines.findLastIndex((line) => line !== '') + 1);
  const body = header.startsWith('|') ? content.join('\n') : foldBlock(content);
  if (header.includes('-')) return body;
  const lastBreak = content.length > 0 ? '\n' : '';
  return body + lastBreak + (header.includes('+') ? '\n'.repeat(lines.length - content.length) : '');
}
