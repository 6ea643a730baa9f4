"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.CORTEX_M3 = void 0;
exports.machineFor = machineFor;
const board_name_1 = require("../../board-name");
const copies_1 = require("../../images/copies");
exports.CORTEX_M3 = {
    board: 'qemu_cortex_m3',
    program: 'qemu-system-arm',
    machine: 'lm3s6965evb',
    cpu: 'cortex-m3',
};
const CORTEX_M3_OPTIONS = ['-machine', exports.CORTEX_M3.machine, '-cpu', exports.CORTEX_M3.cpu];
const PROGRAMS = { x86: 'i386', riscv32: 'riscv32', riscv64: 'riscv64' };
const REPLACED = {
    '-no-reboot': 0,
    '-nographic': 0,
    '-s': 0,
    '-S': 0,
    '-chardev': 1,
    '-serial': 1,
    '-mon': 1,
    '-monitor': 1,
    '-qmp': 1,
    '-gdb': 1,
    '-pidfile': 1,
    '-net': 1,
    '-netdev': 1,
    '-nic': 1,
    '-display': 1,
    '-vnc': 1,
};
function programFor({ elf }) {
    const machine = elf?.machine === 'riscv' ? `riscv${elf.bits}` : (elf?.machine ?? 'arm');
    return `qemu-system-${PROGRAMS[machine] ?? machine}`;
}
function withoutReplaced(options) {
    const kept = [];
    for (let at = 0; at < options.length; at++) {
        const option = options[at] ?? '';
        const usesReplaced = option === '-device' && /\b(chardev|netdev)=/.test(options[at + 1] ?? '');
        const values = usesReplaced ? 1 : REPLACED[option];
        if (values === undefined)
            kept.push(option);
        else
            at += values;
    }
    return kept;
}
function machineOfBuild(image, copy, sleep) {
    const { board, emulator } = image.facts ?? {};
    if (!board || !emulator)
        return undefined;
    const { program = programFor(image), options } = emulator;
    if ((0, board_name_1.isSameBoard)(board, exports.CORTEX_M3.board))
        return { program, options: CORTEX_M3_OPTIONS };
    return {
        program,
        options: withoutReplaced(options).map((word) => word
            .replace(image.path, () => copy)
            .replace(/sleep=o(n|ff)/, sleep)
            .replace('chardev=con', 'chardev=console')),
        loadsImage: true,
        mayReadFiles: true,
    };
}
function commonMachine(image) {
    return image?.elf?.machine === 'riscv'
        ? { program: programFor(image), options: ['-machine', 'virt', '-bios', 'none'] }
        : { program: exports.CORTEX_M3.program, options: CORTEX_M3_OPTIONS };
}
function machineFor(station, named, image) {
    const sleep = station.skipsSleeps ? 'sleep=off' : 'sleep=on';
    const machine = named ?? (image && machineOfBuild(image, (0, copies_1.copyPath)(station, image), sleep)) ?? commonMachine(image);
    const shift = image?.elf?.symbols().find(({ name }) => name === 'CONFIG_QEMU_ICOUNT_SHIFT')?.address;
    if (shift === undefined || machine.options.includes('-icount'))
        return machine;
    return { ...machine, options: [...machine.options, '-icount', `shift=${shift},align=off,${sleep}`] };
}
