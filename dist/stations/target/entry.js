"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.contains = void 0;
exports.codeOf = codeOf;
exports.entryOf = entryOf;
const elf_1 = require("../../formats/images/elf");
const segments_1 = require("../../formats/images/segments");
const TABLE_SYMBOLS = ['_vector_table', '__Vectors', '__vector_table', 'g_pfnVectors'];
const contains = (segments, address) => segments.some((segment) => address >= segment.address && address < (0, segments_1.endOf)(segment));
exports.contains = contains;
function codeOf({ elf }, stored) {
    const code = elf?.sections.filter(({ executable, data }) => executable && data.length > 0) ?? [];
    return code.length > 0 ? code : stored;
}
function entryOf(image, stored, { boot }) {
    const { elf } = image;
    const named = boot && elf?.symbols().find(({ name }) => TABLE_SYMBOLS.includes(name))?.address;
    const start = named ?? Math.min(...codeOf(image, stored).map(({ address }) => address));
    const home = stored.find((segment) => (0, exports.contains)([segment], start));
    const fromTable = home && boot?.entryOf({ address: start, data: home.data.subarray(start - home.address) });
    return fromTable ?? (elf && { pc: (0, elf_1.withoutThumbBit)(elf.entry, elf.machine) });
}
