// Sets a breakpoint that stops where the user said, or nowhere. Left alone, gdb stops at some other code instead.
import { FormatError } from '../../formats/format-error';
import { type MiTuple, miText, quoteMi, tupleOf, tuplesOf } from '../../formats/gdb/mi';
import { hasLineAt, type LineSequence, lineTablesOf } from '../../formats/images/line-table';
import { clip } from '../../formats/text/text';
import { readOrEmpty } from '../../system/files';
import { KiB } from '../../system/limits';
import { invalidArgument } from '../../tool/validate';
import type { Gdb } from '../parts/debuggee';
import type { Symbols } from '../target/symbols';

/** No function is longer than this. */
const FUNCTION_BYTES = 64 * KiB;
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const DECLARATION = /^\s*(?!return\b|goto\b|else\b)(?:\w+[\s*]+)+\w+(?:\[\w*\])*(?:,[\s*]*\w+)*;\s*$/;

function lineTableOf({ elf }: Symbols): LineSequence[] {
  try {
    return lineTablesOf(elf).flatMap((table) => table.sequences());
  } catch (error) {
    if (error instanceof FormatError) return [];
    throw error;
  }
}

/**
 * The linker leaves the lines of a function that it drops in the table, as if that function began at address 0.
 * Where flash begins there too, gdb finds them, at the addresses of other code.
 */
function inDroppedCode(locations: MiTuple[], symbols: Symbols | undefined): MiTuple[] {
  const low = locations.filter(({ addr }) => Number(addr) < FUNCTION_BYTES);
  if (!symbols || low.length === 0 || symbols.functionNames(0).length > 0) return [];
  const table = lineTableOf(symbols);
  return low.filter(({ addr, line }) => {
    const holders = table.filter((rows) => hasLineAt(rows, { address: Number(addr), line: Number(line) }));
    return holders.length > 0 && holders.every(([first]) => first?.address === 0);
  });
}

/** Whether to reach `line` is to reach the later line that gdb chose: no statement and no end of a block is between. */
function leadsStraightTo(line: number, { fullname, line: chosen }: MiTuple): boolean {
  const source = readOrEmpty(miText(fullname)).replace(COMMENT, (text) => text.replace(/[^\n]/g, ''));
  const between = source.split('\n').slice(line - 1, Number(chosen) - 1);
  return between.length > 0 && between.every((text) => !/[;}]/.test(text) || DECLARATION.test(text));
}

/** The result says so if the stop is at a later line. */
export async function breakAt(
  gdb: Gdb,
  place: string,
  symbols: Symbols | undefined,
): Promise<string | undefined> {
  const [, file, line] = /^(.+):(\d+)$/.exec(place) ?? [];
  // Each part is named, so that gdb reads no condition in the user's text.
  const where = file ? `--source ${quoteMi(file)} --line ${line}` : `--function ${quoteMi(place)}`;
  const breakpoint = tupleOf((await gdb.send(`-break-insert ${where}`)).bkpt);
  const all = breakpoint.locations ? tuplesOf(breakpoint.locations) : [breakpoint];
  const dropped = inDroppedCode(all, symbols);
  const linked = all.filter((location) => !dropped.includes(location));
  const isMoved = (location: MiTuple): boolean => line !== undefined && Number(location.line) > Number(line);
  const usable = linked.filter((location) => !isMoved(location) || leadsStraightTo(Number(line), location));
  const [first] = usable;
  if (!first) {
    const [next] = linked;
    const why = next
      ? `It is no statement, or the compiler removed it. The next line with code is ${next.line}, in ${next.func}.`
      : 'The linker dropped its function, which nothing calls.';
    throw invalidArgument('break_at', `names ${clip(place, 200)}, which has no code in the image. ${why}`);
  }
  for (const { number } of all.filter((location) => !usable.includes(location)))
    await gdb.send(`-break-disable ${miText(number)}`);
  if (!usable.every(isMoved)) return undefined;
  return `gdb has no place to stop at line ${line}, and chose line ${first.line} in ${first.func}.`;
}
