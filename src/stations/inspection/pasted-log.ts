// Turns a log as people save and paste it back into the lines that the firmware printed.
import { cleanConsole } from '../../formats/console/text';

const MAX_PREFIX_LENGTH = 120;
const MAX_PREFIXES = 8;
/** What firmware prints at the very start of a line. Whatever comes before it was added on the way. */
const LINE_START =
  /<err> os: |(?<![\w:])E: |ASSERTION FAIL|Guru Meditation|abort\(\) was called|assert failed: |Backtrace: ?0x|rst:0x|==\d+==(?:ERROR|WARNING): |Exiting due to fatal/;
/** A colour whose escape character was dropped, or made visible. */
const SPELLED_COLOUR = /(?:\^\[|␛|\ufffd|\\e|\\033|\\x1[bB]|\\u001[bB]|<ESC>|<0x1[bB]>)?\[[01](?:;\d\d)?m/g;

/** A prefix such as a timestamp differs from line to line in its digits and its padding only. */
const patternOf = (prefix: string): string =>
  prefix.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/ *\d+/g, ' *\\d+');

function withoutPrefixes(lines: string[]): string[] {
  const patterns = new Map<string, number>();
  for (const line of lines) {
    const length = line.search(LINE_START);
    if (length > 0 && length <= MAX_PREFIX_LENGTH) patterns.set(patternOf(line.slice(0, length)), length);
    if (patterns.size === MAX_PREFIXES) break;
  }
  const longestFirst = [...patterns].sort(([, a], [, b]) => b - a).map(([pattern]) => pattern);
  const prefix = new RegExp(`^(?:${longestFirst.join('|')})`);
  return lines.map((line) => line.replace(prefix, ''));
}

export function printedLines(log: Buffer): string[] {
  // Some terminals save a bare carriage return for each line break.
  const bytes = log.includes('\n') ? log : Buffer.from(log.map((byte) => (byte === 13 ? 10 : byte)));
  const text = cleanConsole(bytes).replace(SPELLED_COLOUR, '').replaceAll('\u00a0', ' ');
  return withoutPrefixes(text.split('\n'))
    .filter((line) => line.trim() !== '')
    .map((line, index, lines) =>
      // The tab before an assertion's message is often pasted as spaces.
      lines[index - 1]?.includes('ASSERTION FAIL') ? line.replace(/^ +/, '\t') : line,
    );
}
