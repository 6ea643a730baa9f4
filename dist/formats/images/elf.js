"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.loaderOf = exports.IDENTITY_BYTES = exports.isElf = exports.ARCHITECTURES = exports.withoutThumbBit = exports.wordBytesOf = void 0;
exports.identifyElf = identifyElf;
exports.parseElf = parseElf;
const format_error_1 = require("../format-error");
const wordBytesOf = ({ bits }) => (bits === 64 ? 8 : 4);
exports.wordBytesOf = wordBytesOf;
const withoutThumbBit = (pointer, machine) => machine === 'arm' ? pointer - (pointer % 2) : pointer;
exports.withoutThumbBit = withoutThumbBit;
const MACHINES = {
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
exports.ARCHITECTURES = Object.values(MACHINES);
const FILE_TYPES = { 2: 'executable', 3: 'shared' };
const SYMBOL_KINDS = { 1: 'object', 2: 'function', 6: 'object' };
const PT_LOAD = 1;
const SHT_NULL = 0;
const SHT_SYMTAB = 2;
const SHT_NOBITS = 8;
const STT_FILE = 4;
const MAX_NAME_BYTES = 1024;
const isElf = (bytes) => bytes.toString('latin1', 0, 4) === '\x7fELF';
exports.isElf = isElf;
class Fields {
    bytes;
    layout;
    offset;
    constructor(bytes, layout, offset = 0) {
        this.bytes = bytes;
        this.layout = layout;
        this.offset = offset;
    }
    uint(size) {
        const at = this.offset;
        this.offset += size;
        if (this.offset > this.bytes.length)
            throw new format_error_1.FormatError('the ELF file is cut off inside a header');
        return this.layout.littleEndian ? this.bytes.readUIntLE(at, size) : this.bytes.readUIntBE(at, size);
    }
    word() {
        const first = this.uint(4);
        if (this.layout.bits === 32)
            return first;
        const second = this.uint(4);
        return this.layout.littleEndian ? second * 2 ** 32 + first : first * 2 ** 32 + second;
    }
}
function slice(bytes, offset, size, what) {
    if (size > 0 && offset + size > bytes.length)
        throw new format_error_1.FormatError(`the ELF file is cut off inside ${what}`);
    return bytes.subarray(offset, offset + size);
}
function nameAt(strings, offset) {
    const text = strings?.subarray(offset, offset + MAX_NAME_BYTES) ?? Buffer.alloc(0);
    const end = text.indexOf(0);
    return text.toString('utf8', 0, end < 0 ? text.length : end);
}
exports.IDENTITY_BYTES = 20;
function readIdentity(bytes) {
    if (!(0, exports.isElf)(bytes))
        throw new format_error_1.FormatError('this is not an ELF file');
    const [elfClass, byteOrder] = [bytes[4], bytes[5]];
    if ((elfClass !== 1 && elfClass !== 2) || (byteOrder !== 1 && byteOrder !== 2)) {
        throw new format_error_1.FormatError('the ELF header names no known word size or byte order');
    }
    const layout = { bits: elfClass === 1 ? 32 : 64, littleEndian: byteOrder === 1 };
    const header = new Fields(bytes, layout, 16);
    const type = FILE_TYPES[header.uint(2)] ?? 'other';
    const machineNumber = header.uint(2);
    return { ...layout, type, machine: MACHINES[machineNumber] ?? `machine ${machineNumber}` };
}
function identifyElf(start) {
    try {
        return readIdentity(start);
    }
    catch (error) {
        if (error instanceof format_error_1.FormatError)
            return undefined;
        throw error;
    }
}
function parseElf(bytes) {
    const { type, machine, ...layout } = readIdentity(bytes);
    const header = new Fields(bytes, layout, exports.IDENTITY_BYTES);
    header.uint(4);
    const [entry, segmentsAt, sectionsAt] = [header.word(), header.word(), header.word()];
    header.uint(4);
    header.uint(2);
    const table = (offset, what) => {
        const [entrySize, count] = [header.uint(2), header.uint(2)];
        return rows(slice(bytes, offset, entrySize * count, what), entrySize, layout);
    };
    const segments = table(segmentsAt, 'its program headers').flatMap((row) => readSegment(row, bytes, layout.bits));
    const headers = table(sectionsAt, 'its section headers').map((row) => readSectionHeader(row, bytes));
    const sectionNames = headers[header.uint(2)]?.data;
    const sections = headers.map(({ nameOffset, flags, address, size, data }) => {
        const home = data.length > 0 && flags & 2 ? segments.find((segment) => contains(segment.data, data)) : undefined;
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
    const readSymbols = () => {
        const symbolTable = headers.find((section) => section.type === SHT_SYMTAB);
        if (!symbolTable)
            return [];
        const names = headers[symbolTable.link]?.data;
        return rows(symbolTable.data, layout.bits === 32 ? 16 : 24, layout).flatMap((row) => {
            const { nameOffset, value, size, info, sectionIndex } = readSymbol(row, layout.bits);
            const name = nameAt(names, nameOffset);
            if (name === '' || sectionIndex === 0 || (info & 15) === STT_FILE)
                return [];
            const kind = SYMBOL_KINDS[info & 15] ?? 'other';
            const address = kind === 'function' ? (0, exports.withoutThumbBit)(value, machine) : value;
            return [{ name, address, size, kind, global: info >> 4 !== 0, section: sections[sectionIndex] }];
        });
    };
    let known;
    const symbols = () => {
        known ??= readSymbols();
        return known;
    };
    return { ...layout, type, machine, entry, sections, segments, symbols };
}
const loaderOf = ({ sections }) => sections
    .find(({ name }) => name === '.interp')
    ?.data.toString()
    .split('\0')[0];
exports.loaderOf = loaderOf;
function rows(table, rowSize, layout) {
    const length = rowSize === 0 ? 0 : Math.floor(table.length / rowSize);
    return Array.from({ length }, (_, index) => new Fields(table, layout, index * rowSize));
}
function contains(outer, inner) {
    return (inner.byteOffset >= outer.byteOffset && inner.byteOffset + inner.length <= outer.byteOffset + outer.length);
}
function readSegment(row, bytes, bits) {
    if (row.uint(4) !== PT_LOAD)
        return [];
    if (bits === 64)
        row.uint(4);
    const [offset, address, loadAddress] = [row.word(), row.word(), row.word()];
    const data = slice(bytes, offset, row.word(), 'a segment');
    return [{ address, loadAddress, memorySize: row.word(), data }];
}
function readSectionHeader(row, bytes) {
    const [nameOffset, type] = [row.uint(4), row.uint(4)];
    const [flags, address, offset, size] = [row.word(), row.word(), row.word(), row.word()];
    const storedSize = type === SHT_NOBITS || type === SHT_NULL ? 0 : size;
    const data = slice(bytes, offset, storedSize, 'a section');
    return { nameOffset, type, flags, address, size, link: row.uint(4), data };
}
function readSymbol(row, bits) {
    const nameOffset = row.uint(4);
    const early = bits === 32 ? { value: row.word(), size: row.word() } : undefined;
    const info = row.uint(1);
    row.uint(1);
    const sectionIndex = row.uint(2);
    return { nameOffset, info, sectionIndex, ...(early ?? { value: row.word(), size: row.word() }) };
}
