"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.overflowBelowRam = overflowBelowRam;
const limits_1 = require("../../system/limits");
const BELOW_RAM_BYTES = 16 * limits_1.MiB;
function overflowBelowRam(sp, symbols) {
    const ram = symbols?.elf.sections.filter(({ allocated, writable }) => allocated && writable) ?? [];
    const depth = Math.min(...ram.map(({ address }) => address)) - (sp ?? Number.NaN);
    return sp && depth > 0 && depth <= BELOW_RAM_BYTES ? { stack: { pointer: sp }, frames: [] } : undefined;
}
