"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.overflowBelowRam = overflowBelowRam;
exports.describeOverflow = describeOverflow;
const fault_cause_1 = require("../../formats/console/fault-cause");
const limits_1 = require("../../system/limits");
const BELOW_RAM_BYTES = 16 * limits_1.MiB;
function overflowBelowRam(sp, symbols) {
    const ram = symbols?.elf.sections.filter(({ allocated, writable }) => allocated && writable) ?? [];
    const depth = Math.min(...ram.map(({ address }) => address)) - (sp ?? Number.NaN);
    return sp && depth > 0 && depth <= BELOW_RAM_BYTES ? { stack: { pointer: sp }, frames: [] } : undefined;
}
function describeOverflow({ stack, mayBeOld }) {
    const words = (0, fault_cause_1.describeCause)({ kind: 'stack_overflow', stack });
    return mayBeOld
        ? `Also, in this boot or an earlier one (CONFIG_INIT_STACKS=y tells which): ${words}`
        : words;
}
