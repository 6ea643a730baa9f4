"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasLineAt = void 0;
exports.sequencesOfTable = sequencesOfTable;
exports.parseLineTable = parseLineTable;
const dwarf_reader_1 = require("./dwarf-reader");
const [EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE] = [0, 1, 2, 3, 4];
const [CONST_ADD_PC, FIXED_ADVANCE_PC] = [8, 9];
const [END_SEQUENCE, SET_ADDRESS] = [1, 2];
function sequencesOfTable(unit, wordBytes) {
    const version = unit.uint(2);
    if (version >= 5)
        unit.uint(2);
    const header = unit.entry();
    const codeUnit = header.uint(1);
    header.at += version >= 4 ? 2 : 1;
    const [lineBase, lineRange, firstSpecial] = [(header.uint(1) << 24) >> 24, header.uint(1), header.uint(1)];
    const operandCounts = Array.from({ length: firstSpecial - 1 }, () => header.uint(1));
    const sequences = [];
    const firstFile = version >= 5 ? 0 : 1;
    let [rows, address, line, file] = [[], 0, 1, 1];
    const row = () => ({ address, line, file: file - firstFile });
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
                [rows, address, line, file] = [[], 0, 1, 1];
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
function parseLineTable(section, wordBytes) {
    const sequences = [];
    for (const all = new dwarf_reader_1.DwarfReader(section); !all.done;)
        sequences.push(...sequencesOfTable(all.entry(), wordBytes));
    return sequences;
}
const hasLineAt = (rows, { address, line }) => rows.some((row, index) => row.line === line && row.address <= address && address <= (rows[index + 1]?.address ?? -1));
exports.hasLineAt = hasLineAt;
