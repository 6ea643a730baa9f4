"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.CORTEX_M3 = void 0;
exports.qemuCommandOf = qemuCommandOf;
exports.withClockOf = withClockOf;
exports.machineFor = machineFor;
const node_path_1 = require("node:path");
const words_1 = require("../../../formats/text/words");
const cmake_cache_1 = require("../../../system/cmake-cache");
const files_1 = require("../../../system/files");
const board_name_1 = require("../../board-name");
const zephyr_build_1 = require("../../images/zephyr-build");
exports.CORTEX_M3 = {
    board: 'qemu_cortex_m3',
    program: 'qemu-system-arm',
    machine: 'lm3s6965evb',
    cpu: 'cortex-m3',
};
const PROGRAMS = { x86: 'i386', riscv32: 'riscv32', riscv64: 'riscv64' };
const REPLACED = {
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
function qemuCommandOf(imageDir) {
    const rule = /^build zephyr.CMakeFiles.run_qemu .*\n\s+COMMAND = (.*)/m.exec((0, files_1.readOrEmpty)((0, node_path_1.join)(imageDir, 'build.ninja')));
    const words = (0, words_1.splitWords)(rule?.[1]?.replaceAll('$$', '$').replaceAll('\\', process.platform === 'win32' ? '/' : '\\') ?? '');
    const start = words.findIndex((word) => /qemu-system-[\w-]+(\.exe)?$|^QEMU-NOTFOUND$/.test(word));
    if (start < 0)
        return undefined;
    const end = words.indexOf('&&', start);
    return words.slice(start, end < 0 ? undefined : end);
}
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
function machineOfBuild(image, copy) {
    const imageDir = image.build_dir && (0, zephyr_build_1.domainsOf)(image.build_dir).main;
    const board = imageDir && (0, cmake_cache_1.readCMakeCache)(imageDir).get('CACHED_BOARD');
    if (!imageDir || !board || (0, board_name_1.isSameBoard)(board, exports.CORTEX_M3.board))
        return undefined;
    const [program, ...options] = qemuCommandOf(imageDir) ?? [];
    if (!program)
        return undefined;
    return {
        program: (0, node_path_1.basename)(program) === 'QEMU-NOTFOUND' ? programFor(image) : program,
        options: withoutReplaced(options).map((word) => word
            .replace(image.path, () => copy)
            .replace('sleep=off', 'sleep=on')
            .replace('chardev=con', 'chardev=console')),
        loadsImage: true,
        mayReadFiles: true,
    };
}
function withClockOf(image, machine) {
    const shift = image?.elf?.symbols().find(({ name }) => name === 'CONFIG_QEMU_ICOUNT_SHIFT')?.address;
    if (shift === undefined || machine.options.includes('-icount'))
        return machine;
    return { ...machine, options: [...machine.options, '-icount', `shift=${shift},align=off,sleep=on`] };
}
function machineFor(image, copy) {
    const ofBuild = image && machineOfBuild(image, copy);
    if (ofBuild)
        return ofBuild;
    if (image?.elf?.machine === 'riscv')
        return { program: programFor(image), options: ['-machine', 'virt', '-bios', 'none'] };
    return { program: exports.CORTEX_M3.program, options: ['-machine', exports.CORTEX_M3.machine, '-cpu', exports.CORTEX_M3.cpu] };
}
