// Which lines have code, and which of them ran.
import type { Elf } from '../images/elf';
import type { LineTable } from '../images/line-table';
import { speaksForLine } from './statements';

/** For each file, whether each line with code has begun to run. */
export type Coverage = Map<string, Map<number, boolean>>;

/** Whether the instruction at an address was reached. Undefined where that was not recorded. */
export type Trace = (address: number) => boolean | undefined;

export function noteLine(coverage: Coverage, file: string, line: number, hasRun: boolean): void {
  const lines = coverage.get(file) ?? new Map<number, boolean>();
  coverage.set(file, lines.set(line, hasRun || lines.get(line) === true));
}

/** The linker leaves the lines of a function that it drops in the table, as if it began at address 0. */
const isLinked = ({ sections }: Elf, start: number): boolean =>
  start !== 0 &&
  sections.some(({ executable, address, size }) => executable && start >= address && start < address + size);

/** The tables must be those of unoptimised code, in which no instruction serves two lines. */
export function coverageOf(
  elf: Elf,
  tables: LineTable[],
  trace: Trace,
  textsOf: (file: string) => string[],
): Coverage {
  const coverage: Coverage = new Map();
  for (const { files, sequences } of tables) {
    for (const rows of sequences()) {
      const canRun = isLinked(elf, rows[0]?.address ?? 0);
      for (const [index, { address, file, line, column }] of rows.entries()) {
        const hasCode = (rows[index + 1]?.address ?? address) > address;
        const hasRun = canRun && trace(address);
        const path = files[file];
        if (!hasCode || !path || line === 0 || hasRun === undefined) continue;
        if (speaksForLine(textsOf(path)[line - 1] ?? '', column)) noteLine(coverage, path, line, hasRun);
      }
    }
  }
  return coverage;
}

/** A line has run if it has in any of them. */
export function sumOf(all: Coverage[]): Coverage {
  const sum: Coverage = new Map();
  for (const [file, lines] of all.flatMap((coverage) => [...coverage]))
    for (const [line, hasRun] of lines) noteLine(sum, file, line, hasRun);
  return sum;
}

export const inOrder = (lines: Map<number, boolean>): [number, boolean][] =>
  [...lines].sort(([a], [b]) => a - b);

/** Such as `12-15`. A range spans lines without code, and ends at one that ran or does not count. */
export function missedRanges(
  lines: Map<number, boolean>,
  counts: (line: number) => boolean = () => true,
): string[] {
  const ranges: { first: number; last: number }[] = [];
  let open: (typeof ranges)[number] | undefined;
  for (const [line, hasRun] of inOrder(lines)) {
    if (hasRun || !counts(line)) open = undefined;
    else if (open) open.last = line;
    else {
      open = { first: line, last: line };
      ranges.push(open);
    }
  }
  return ranges.map(({ first, last }) => (first === last ? `${first}` : `${first}-${last}`));
}
