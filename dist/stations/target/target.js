"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.targetOf = targetOf;
const all_1 = require("./arch/all");
const rtos_1 = require("./rtos");
function targetOf(core, symbols) {
    const { architecture, registers } = core.description;
    const names = registers.map(({ name }) => name);
    const pcBytes = registers.find(({ name }) => name === 'PC')?.bytes;
    return {
        core,
        arch: (0, all_1.architectureOf)(architecture ?? symbols?.elf.machine, names),
        wordBytes: (symbols ? symbols.elf.bits / 8 : pcBytes) === 8 ? 8 : 4,
        symbols,
        rtos: (0, rtos_1.rtosOf)(symbols),
    };
}
