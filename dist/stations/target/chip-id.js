"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.identifyChip = identifyChip;
const core_1 = require("../parts/core");
const ROM_TABLE_IDS = 0xe00fffd0;
const MAKERS = {
    '0x00e': 'NXP',
    '0x015': 'NXP',
    '0x020': 'ST',
    '0x244': 'Nordic',
    '0x43b': 'Arm',
};
const hex = (code) => `0x${code.toString(16).padStart(3, '0')}`;
async function identifyChip(core) {
    if (!core.description.registers.some(({ name }) => name === 'XPSR'))
        return undefined;
    const words = await (0, core_1.readIfMapped)(core, ROM_TABLE_IDS, 32);
    if (!words?.some(Boolean))
        return undefined;
    const [bank = 0, first = 0, second = 0, third = 0] = [0, 16, 20, 24].map((at) => words[at]);
    const maker = hex(((bank & 0xf) << 8) | ((third & 7) << 4) | (second >> 4));
    return `part ${hex(((second & 0xf) << 8) | first)} of ${MAKERS[maker] ?? `maker ${maker}`}`;
}
