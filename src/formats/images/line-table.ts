// The addresses and lines of a DWARF line table (`.debug_line`), versions 2 to 5.

import { FormatError } from '../format-error';
import { DwarfReader } from './dwarf-reader';
import { type Elf, wordBytesOf } from './elf';
import { filesOfTable, type Section } from './source-names';

const [EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, SET_COLUMN] = [0, 1, 2, 3, 4, 5];
const [CONST_ADD_PC, FIXED_ADVANCE_PC] = [8, 9];
const [END_SEQUENCE, SET_ADDRESS] = [1, 2];

export interface LineRow {
  address: number;
  line: number;
  /** From 1, or 0 if it is not told. */
  column: number;
  /** An index into the files of its table. */
  file: number;
}

/** One unbroken stretch of code. Its last row marks its end. */
export type LineSequence = LineRow[];

export interface LineTable {
  /** A relative path counts from where the compiler ran. */
  files: string[];
  sequences(): LineSequence[];
}

/** What the opcodes of one table mean. */
interface Encoding {
  version: number;
  codeUnit: number;
  lineBase: number;
  lineRange: number;
  firstSpecial: number;
  operandCounts: number[];
}

function readEncoding(header: DwarfReader, version: number): Encoding {
  const codeUnit = header.uint(1);
  header.at += version >= 4 ? 2 : 1;
  const [lineBase, lineRange, firstSpecial] = [(header.uint(1) << 24) >> 24, header.uint(1), header.uint(1)];
  const operandCounts = Array.from({ length: firstSpecial - 1 }, () => header.uint(1));
  return { version, codeUnit, lineBase, lineRange, firstSpecial, operandCounts };
}

function runProgram(unit: DwarfReader, encoding: Encoding, wordBytes: 4 | 8): LineSequence[] {
  const { version, codeUnit, lineBase, lineRange, firstSpecial, operandCounts } = encoding;
  const sequences: LineSequence[] = [];
  const firstFile = version >= 5 ? 0 : 1;
  let [rows, address, line, column, file] = [[] as LineSequence, 0, 1, 0, 1];
  const row = (): LineRow => ({ address, line, column, file: file - firstFile });
  const stepOf = (opcode: number): number => Math.floor((opcode - firstSpecial) / lineRange) * codeUnit;
  while (!unit.done) {
    const opcode = unit.uint(1);
    if (opcode >= firstSpecial) {
      address += stepOf(opcode);
      line += lineBase + ((opcode - firstSpecial) % lineRange);
      rows.push(row());
    } else if (opcode === EXTENDED) {
      const end = unit.leb() + unit.at;
      const extended = unit.uint(1);
      if (extended === SET_ADDRESS) address = unit.word(wordBytes);
      if (extended === END_SEQUENCE) {
        sequences.push([...rows, row()]);
        [rows, address, line, column, file] = [[], 0, 1, 0, 1];
      }
      unit.at = end;
    } else if (opcode === COPY) rows.push(row());
    else if (opcode === ADVANCE_PC) address += unit.leb() * codeUnit;
    else if (opcode === ADVANCE_LINE) line += unit.leb(true);
    else if (opcode === SET_FILE) file = unit.leb();
    else if (opcode === SET_COLUMN) column = unit.leb();
    else if (opcode === CONST_ADD_PC) address += stepOf(255);
    else if (opcode === FIXED_ADVANCE_PC) address += unit.uint(2);
    else for (let left = operandCounts[opcode - 1] ?? 0; left > 0; left--) unit.leb();
  }
  return sequences;
}

function readTable(unit: DwarfReader, section: Section, wordBytes: 4 | 8): LineTable {
  const version = unit.uint(2);
  if (version < 2 || version > 5) throw new FormatError(`DWARF ${version} is not supported`);
  if (version === 5) unit.uint(2);
  const header = unit.entry();
  const encoding = readEncoding(header, version);
  return {
    files: filesOfTable(header, version, section),
    sequences: () => runProgram(unit.rest(), encoding, wordBytes),
  };
}

/** One for each file that was compiled. Throws a FormatError for tables that it cannot read. */
export function lineTablesOf(elf: Elf): LineTable[] {
  const section: Section = (wanted) => elf.sections.find(({ name }) => name === wanted)?.data ?? Buffer.of();
  const tables: LineTable[] = [];
  for (const all = new DwarfReader(section('.debug_line')); !all.done; )
    tables.push(readTable(all.entry(), section, wordBytesOf(elf)));
  return tables;
}

export const sourcesInLineTables = (elf: Elf): string[] => [
  ...new Set(lineTablesOf(elf).flatMap(({ files }) => files)),
];

/** Whether the sequence has this line at this address. Several lines may share one. */
export const hasLineAt = (
  rows: LineSequence,
  { address, line }: Pick<LineRow, 'address' | 'line'>,
): boolean =>
  rows.some(
    (row, index) =>
      row.line === line && row.address <= address && address <= (rows[index + 1]?.address ?? -1),
  );
