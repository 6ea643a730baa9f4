"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.coreDumpStart = void 0;
exports.parseCoreDump = parseCoreDump;
const format_error_1 = require("../format-error");
const segments_1 = require("../images/segments");
const HEADER_BYTES = 12;
const BLOCK_HEADER_BYTES = 5;
const BEGIN = '#CD:BEGIN#';
const ENDING = /#CD:(END|ERROR)/;
const DATA = /#CD:([0-9a-f]+)\s*$/i;
const MACHINES = {
    1: 'x86',
    2: 'x86_64',
    3: 'arm',
    4: 'riscv',
    5: 'xtensa',
    6: 'aarch64',
};
const RISCV = 'RA TP T0 T1 T2 A0 A1 A2 A3 A4 A5 A6 A7 T3 T4 T5 T6 PC SP'.split(' ');
const WHOLE_RISCV_VERSION = 3;
const WHOLE_RISCV = 'ZERO RA SP GP TP T0 T1 T2 S0 S1 A0 A1 A2 A3 A4 A5 A6 A7 S2 S3 S4 S5 S6 S7 S8 S9 S10 S11 T3 T4 T5 T6 PC'.split(' ');
const UPPER_RISCV = /^(A[67]|T[3-6])$/;
const CORTEX_M = 'R0 R1 R2 R3 R12 LR PC XPSR SP R4 R5 R6 R7 R8 R9 R10 R11'.split(' ');
const coreDumpStart = (lines) => lines.findIndex((line) => line.includes(BEGIN));
exports.coreDumpStart = coreDumpStart;
function riscvNames(version, count) {
    if (version >= WHOLE_RISCV_VERSION)
        return WHOLE_RISCV;
    return count <= RISCV.indexOf('PC') ? RISCV.filter((name) => !UPPER_RISCV.test(name)) : RISCV;
}
function registersOf(machine, version, words) {
    const names = { arm: CORTEX_M, riscv: riscvNames(version, words.length) }[machine] ?? [];
    return Object.fromEntries(names.slice(0, words.length).map((name, index) => [name, words[index] ?? 0]));
}
function readBlocks(bytes, isWhole) {
    if (bytes.length < HEADER_BYTES || bytes.toString('latin1', 0, 2) !== 'ZE')
        throw new format_error_1.FormatError('its header is missing');
    const machine = MACHINES[bytes.readUInt16LE(4)] ?? 'unknown';
    const wordBytes = bytes[6] === 6 ? 8 : 4;
    const dump = { machine, reason: bytes.readUInt32LE(8), registers: {}, memory: [], isWhole };
    let at = HEADER_BYTES;
    while (at + BLOCK_HEADER_BYTES <= bytes.length) {
        const id = bytes.toString('latin1', at, at + 1);
        if (id === 'M') {
            const from = at + 3 + 2 * wordBytes;
            const [address = 0, end = address] = (0, segments_1.wordsOf)(bytes.subarray(at + 3, from), wordBytes);
            if (end < address)
                break;
            at = from + end - address;
            dump.memory.push({ address, data: bytes.subarray(from, at) });
        }
        else if (id === 'A' || id === 'T') {
            const [from, version] = [at + BLOCK_HEADER_BYTES, bytes.readUInt16LE(at + 1)];
            at = from + bytes.readUInt16LE(at + 3);
            if (id === 'A' && at <= bytes.length)
                dump.registers = registersOf(machine, version, (0, segments_1.wordsOf)(bytes.subarray(from, at), wordBytes));
        }
        else
            break;
    }
    if (isWhole ? at !== bytes.length : at + BLOCK_HEADER_BYTES <= bytes.length)
        throw new format_error_1.FormatError('some of its lines are missing or damaged');
    return dump;
}
function parseCoreDump(lines) {
    const end = lines.findIndex((line, index) => index > 0 && (ENDING.test(line) || line.includes(BEGIN)));
    const own = end < 0 ? lines : lines.slice(0, end);
    const data = own.flatMap((line) => DATA.exec(line)?.[1] ?? []);
    return readBlocks(Buffer.concat(data.map((digits) => Buffer.from(digits, 'hex'))), lines[end]?.includes('#CD:END#') === true);
}
