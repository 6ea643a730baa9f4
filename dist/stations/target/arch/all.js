"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.architectureOf = architectureOf;
const core_1 = require("./cortex-m/core");
const riscv_1 = require("./riscv");
const xtensa_1 = require("./xtensa");
const plain = (machine, ...toolPrefixes) => ({
    machine,
    toolPrefixes,
    breakpointBytes: 4,
});
const ARCHITECTURES = [
    core_1.cortexM,
    riscv_1.riscv,
    xtensa_1.xtensa,
    plain('arm', ...core_1.cortexM.toolPrefixes),
    plain('aarch64', 'aarch64-zephyr-elf-', 'aarch64-none-elf-'),
];
function architectureOf(machine, registerNames = []) {
    const fitting = ARCHITECTURES.find((arch) => arch.machine === machine && (arch.fits?.(registerNames) ?? true));
    return fitting ?? plain(machine ?? 'unknown');
}
