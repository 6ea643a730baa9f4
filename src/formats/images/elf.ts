import { FormatError } from '../format-error';

export interface ElfSection {
  name: string;
  address: number;
  /** Where the section's initial content is stored; differs from `address` for data copied to RAM. */
  loadAddress: number;
  size: number;
  allocated: boolean;
  writable: boolean;
  executable: boolean;
  /** Empty for a section such as `.bss` that takes no room in the file. */
  data: Buffer;
}

export interface ElfSegment {
  address: number;
  loadAddress: number;
  memorySize: number;
  data: Buffer;
}

export interface ElfSymbol {
  name: string;
  /** Without the Thumb bit. */
  address: number;
  size: number;
  kind: 'function' | 'object' | 'other';
  global: boolean;
  /** Absent for an absolute symbol. */
  section: ElfSection | undefined;
}

export interface Elf {
  bits: 32 | 64;
  littleEndian: boolean;
  type: 'executable' | 'shared' | 'other';
  machine: string;
  entry: number;
  sections: ElfSection[];
  /** The loadable ones. */
  segments: ElfSegment[];
  /** The defined, named symbols. Read on first use. */
  symbols(): readonly ElfSymbol[];
}

export const wordBytesOf = ({ bits }: Pick<Elf, 'bits'>): 4 | 8 => (bits === 64 ? 8 : 4);

/** On ARM, a pointer to Thumb code is odd. */
export const withoutThumbBit = (pointer: number, machine: string): number =>
  machine === 'arm' ? pointer - (pointer % 2) : pointer;

const MACHINES: Record<number, string> = {
  2: 'sparc',
  3: 'x86',
  8: 'mips',
  40: 'arm',
  62: 'x86_64',
  83: 'avr',
  94: 'xtensa',
  183: 'aarch64',
  195: 'arc',
  243: 'riscv',
};
export const ARCHITECTURES = Object.values(MACHINES);
const FILE_TYPES: Record<number, Elf['type']> = { 2: 'executable', 3: 'shared' };
const SYMBOL_KINDS: Record<number, ElfSymbol['kind']> = { 1: 'object', 2: 'function', 6: 'object' };
const PT_LOAD = 1;
const SHT_NULL = 0;
const SHT_SYMTAB = 2;
const SHT_NOBITS = 8;
const STT_FILE = 4;
const MAX_NAME_BYTES = 1024;

export const isElf = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 4) === '\x7fELF';

/** Reads the fields of a header in turn. */
class Fields {
  constructor(
    private readonly bytes: Buffer,
    private readonly layout: Pick<Elf, 'bits' | 'littleEndian'>,
    private offset = 0,
  ) {}

  uint(size: 1 | 2 | 4): number {
    const at = this.offset;
    this.offset += size;
    if (this.offset > this.bytes.length) throw new FormatError('the ELF file is cut off inside a header');
    return this.layout.littleEndian ? this.bytes.readUIntLE(at, size) : this.bytes.readUIntBE(at, size);
  }

  /** An address or a size, as wide as the file's class. */
  word(): number {
    const first = this.uint(4);
    if (this.layout.bits === 32) return first;
    const second = this.uint(4);
    return this.layout.littleEndian ? second * 2 ** 32 + first : first * 2 ** 32 + second;
  }
}

function slice(bytes: Buffer, offset: number, size: number, what: string): Buffer {
  if (size > 0 && offset + size > bytes.length)
    throw new FormatError(`the ELF file is cut off inside ${what}`);
  return bytes.subarray(offset, offset + size);
}

function nameAt(strings: Buffer | undefined, offset: number): string {
  const text = strings?.subarray(offset, offset + MAX_NAME_BYTES) ?? Buffer.alloc(0);
  const end = text.indexOf(0);
  return text.toString('utf8', 0, end < 0 ? text.length : end);
}

/** What the first bytes tell. */
export type ElfIdentity = Pick<Elf, 'bits' | 'littleEndian' | 'type' | 'machine'>;
export const IDENTITY_BYTES = 20;

function readIdentity(bytes: Buffer): ElfIdentity {
  if (!isElf(bytes)) throw new FormatError('this is not an ELF file');
  const [elfClass, byteOrder] = [bytes[4], bytes[5]];
  if ((elfClass !== 1 && elfClass !== 2) || (byteOrder !== 1 && byteOrder !== 2)) {
    throw new FormatError('the ELF header names no known word size or byte order');
  }
  const layout = { bits: elfClass === 1 ? 32 : 64, littleEndian: byteOrder === 1 } as const;

  const header = new Fields(bytes, layout, 16);
  const type = FILE_TYPES[header.uint(2)] ?? 'other';
  const machineNumber = header.uint(2);
  return { ...layout, type, machine: MACHINES[machineNumber] ?? `machine ${machineNumber}` };
}

/** Undefined for what is no ELF file. */
export function identifyElf(start: Buffer): ElfIdentity | undefined {
  try {
    return readIdentity(start);
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

export function parseElf(bytes: Buffer): Elf {
  const { type, machine, ...layout } = readIdentity(bytes);
  const header = new Fields(bytes, layout, IDENTITY_BYTES);
  header.uint(4);
  const [entry, segmentsAt, sectionsAt] = [header.word(), header.word(), header.word()];
  header.uint(4);
  header.uint(2);
  const table = (offset: number, what: string): Fields[] => {
    const [entrySize, count] = [header.uint(2), header.uint(2)];
    return rows(slice(bytes, offset, entrySize * count, what), entrySize, layout);
  };

  const segments = table(segmentsAt, 'its program headers').flatMap((row) =>
    readSegment(row, bytes, layout.bits),
  );
  const headers = table(sectionsAt, 'its section headers').map((row) => readSectionHeader(row, bytes));
  const sectionNames = headers[header.uint(2)]?.data;
  const sections = headers.map(({ nameOffset, flags, address, size, data }): ElfSection => {
    const home =
      data.length > 0 && flags & 2 ? segments.find((segment) => contains(segment.data, data)) : undefined;
    return {
      name: nameAt(sectionNames, nameOffset),
      address,
      loadAddress: home ? home.loadAddress + data.byteOffset - home.data.byteOffset : address,
      size,
      writable: (flags & 1) !== 0,
      allocated: (flags & 2) !== 0,
      executable: (flags & 4) !== 0,
      data,
    };
  });

  const readSymbols = (): ElfSymbol[] => {
    const symbolTable = headers.find((section) => section.type === SHT_SYMTAB);
    if (!symbolTable) return [];
    const names = headers[symbolTable.link]?.data;
    return rows(symbolTable.data, layout.bits === 32 ? 16 : 24, layout).flatMap((row) => {
      const { nameOffset, value, size, info, sectionIndex } = readSymbol(row, layout.bits);
      const name = nameAt(names, nameOffset);
      if (name === '' || sectionIndex === 0 || (info & 15) === STT_FILE) return [];
      const kind = SYMBOL_KINDS[info & 15] ?? 'other';
      const address = kind === 'function' ? withoutThumbBit(value, machine) : value;
      return [{ name, address, size, kind, global: info >> 4 !== 0, section: sections[sectionIndex] }];
    });
  };
  let known: ElfSymbol[] | undefined;
  const symbols = (): ElfSymbol[] => {
    known ??= readSymbols();
    return known;
  };
  return { ...layout, type, machine, entry, sections, segments, symbols };
}

/** The loader that a program for an operating system names. */
export const loaderOf = ({ sections }: Elf): string | undefined =>
  sections
    .find(({ name }) => name === '.interp')
    ?.data.toString()
    .split('\0')[0];

function rows(table: Buffer, rowSize: number, layout: Pick<Elf, 'bits' | 'littleEndian'>): Fields[] {
  const length = rowSize === 0 ? 0 : Math.floor(table.length / rowSize);
  return Array.from({ length }, (_, index) => new Fields(table, layout, index * rowSize));
}

function contains(outer: Buffer, inner: Buffer): boolean {
  return (
    inner.byteOffset >= outer.byteOffset && inner.byteOffset + inner.length <= outer.byteOffset + outer.length
  );
}

function readSegment(row: Fields, bytes: Buffer, bits: number): ElfSegment[] {
  if (row.uint(4) !== PT_LOAD) return [];
  if (bits === 64) row.uint(4);
  const [offset, address, loadAddress] = [row.word(), row.word(), row.word()];
  const data = slice(bytes, offset, row.word(), 'a segment');
  return [{ address, loadAddress, memorySize: row.word(), data }];
}

interface SectionHeader {
  nameOffset: number;
  type: number;
  flags: number;
  address: number;
  size: number;
  link: number;
  data: Buffer;
}

function readSectionHeader(row: Fields, bytes: Buffer): SectionHeader {
  const [nameOffset, type] = [row.uint(4), row.uint(4)];
  const [flags, address, offset, size] = [row.word(), row.word(), row.word(), row.word()];
  const storedSize = type === SHT_NOBITS || type === SHT_NULL ? 0 : size;
  const data = slice(bytes, offset, storedSize, 'a section');
  return { nameOffset, type, flags, address, size, link: row.uint(4), data };
}

function readSymbol(
  row: Fields,
  bits: number,
): Record<'nameOffset' | 'value' | 'size' | 'info' | 'sectionIndex', number> {
  const nameOffset = row.uint(4);
  const early = bits === 32 ? { value: row.word(), size: row.word() } : undefined;
  const info = row.uint(1);
  row.uint(1);
  const sectionIndex = row.uint(2);
  return { nameOffset, info, sectionIndex, ...(early ?? { value: row.word(), size: row.word() }) };
}
