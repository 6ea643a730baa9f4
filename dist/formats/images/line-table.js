"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasLineAt = exports.sourcesInLineTables = void 0;
exports.lineTablesOf = lineTablesOf;
const format_error_1 = require("../format-error");
const dwarf_reader_1 = require("./dwarf-reader");
const elf_1 = require("./elf");
const source_names_1 = require("./source-names");
const [EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, SET_COLUMN] = [0, 1, 2, 3, 4, 5];
const [CONST_ADD_PC, FIXED_ADVANCE_PC] = [8, 9];
const [END_SEQUENCE, SET_ADDRESS] = [1, 2];
function readEncoding(header, version) {
    const codeUnit = header.uint(1);
    header.at += version >= 4 ? 2 : 1;
    const [lineBase, lineRange, firstSpecial] = [(header.uint(1) << 24) >> 24, header.uint(1), header.uint(1)];
    const operandCounts = Array.from({ length: firstSpecial - 1 }, () => header.uint(1));
    return { version, codeUnit, lineBase, lineRange, firstSpecial, operandCounts };
}
function runProgram(unit, encoding, wordBytes) {
    const { version, codeUnit, lineBase, lineRange, firstSpecial, operandCounts } = encoding;
    const sequences = [];
    const firstFile = version >= 5 ? 0 : 1;
    let [rows, address, line, column, file] = [[], 0, 1, 0, 1];
    const row = () => ({ address, line, column, file: file - firstFile });
    const stepOf = (opcode) => Math.floor((opcode - firstSpecial) / lineRange) * codeUnit;
    while (!unit.done) {
        const opcode = unit.uint(1);
        if (opcode >= firstSpecial) {
            address += stepOf(opcode);
            line += lineBase + ((opcode - firstSpecial) % lineRange);
            rows.push(row());
        }
        else if (opcode === EXTENDED) {
            const end = unit.leb() + unit.at;
            const extended = unit.uint(1);
            if (extended === SET_ADDRESS)
                address = unit.word(wordBytes);
            if (extended === END_SEQUENCE) {
                sequences.push([...rows, row()]);
                [rows, address, line, column, file] = [[], 0, 1, 0, 1];
            }
            unit.at = end;
        }
        else if (opcode === COPY)
            rows.push(row());
        else if (opcode === ADVANCE_PC)
            address += unit.leb() * codeUnit;
        else if (opcode === ADVANCE_LINE)
            line += unit.leb(true);
        else if (opcode === SET_FILE)
            file = unit.leb();
        else if (opcode === SET_COLUMN)
            column = unit.leb();
        else if (opcode === CONST_ADD_PC)
            address += stepOf(255);
        else if (opcode === FIXED_ADVANCE_PC)
            address += unit.uint(2);
        else
            for (let left = operandCounts[opcode - 1] ?? 0; left > 0; left--)
                unit.leb();
    }
    return sequences;
}
function readTable(unit, section, wordBytes) {
    const version = unit.uint(2);
    if (version < 2 || version > 5)
        throw new format_error_1.FormatError(`DWARF ${version} is not supported`);
    if (version === 5)
        unit.uint(2);
    const header = unit.entry();
    const encoding = readEncoding(header, version);
    return {
        files: (0, source_names_1.filesOfTable)(header, version, section),
        sequences: () => runProgram(unit.rest(), encoding, wordBytes),
    };
}
function lineTablesOf(elf) {
    const section = (wanted) => elf.sections.find(({ name }) => name === wanted)?.data ?? Buffer.of();
    const tables = [];
    for (const all = new dwarf_reader_1.DwarfReader(section('.debug_line')); !all.done;)
        tables.push(readTable(all.entry(), section, (0, elf_1.wordBytesOf)(elf)));
    return tables;
}
const sourcesInLineTables = (elf) => [
    ...new Set(lineTablesOf(elf).flatMap(({ files }) => files)),
];
exports.sourcesInLineTables = sourcesInLineTables;
const hasLineAt = (rows, { address, line }) => rows.some((row, index) => row.line === line && row.address <= address && address <= (rows[index + 1]?.address ?? -1));
exports.hasLineAt = hasLineAt;
