"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.needsOf = needsOf;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const kconfig_tree_1 = require("../inspect/kconfig-tree");
const board_devicetree_1 = require("../reference/board-devicetree");
const HALS = {
    st: 'hal_stm32',
    gd: 'hal_gigadevice',
    bflb: 'hal_bouffalolab',
    raspberrypi: 'hal_rpi_pico',
};
const ARCH_MODULES = { arm: ['cmsis', 'cmsis_6'], xtensa: ['hal_xtensa'] };
const TOOLCHAINS = {
    arc: 'arc-zephyr-elf',
    arm: 'arm-zephyr-eabi',
    arm64: 'aarch64-zephyr-elf',
    mips: 'mips-zephyr-elf',
    riscv: 'riscv64-zephyr-elf',
    rx: 'rx-zephyr-elf',
    sparc: 'sparc-zephyr-elf',
    'espressif/xtensa': 'xtensa-espressif_SOC_zephyr-elf',
    x86: 'x86_64-zephyr-elf',
};
function vendorOf(soc, zephyrBase) {
    const names = (file) => (0, files_1.readOrEmpty)(file).match(/(?<=name: *)\S+/g) ?? [];
    return (0, files_1.listFolder)((0, node_path_1.join)(zephyrBase, 'soc'))
        .map(({ name }) => (0, node_path_1.join)(zephyrBase, 'soc', name))
        .filter((vendor) => (0, glob_1.glob)(vendor, '**/soc.yml').some((file) => names(file).includes(soc)))
        .map((vendor) => (0, node_path_1.basename)(vendor))[0];
}
function needsOf(target, zephyrBase) {
    const [, soc = ''] = target.name.split('/');
    const arch = target.arch ?? '';
    const vendor = vendorOf(soc, zephyrBase) ?? '';
    const usesRtt = (0, kconfig_tree_1.assignmentsIn)((0, board_devicetree_1.defconfigsOf)(target)).some(({ name, value }) => name === 'USE_SEGGER_RTT' && value === 'y');
    const modules = [
        ...(ARCH_MODULES[target.arch ?? 'arm'] ?? []),
        HALS[vendor] ?? `hal_${vendor}`,
        ...(usesRtt ? ['segger'] : []),
        ...(target.name.endsWith('/ns') ? ['trusted-firmware-m', 'mbedtls', 'mcuboot'] : []),
    ];
    return { modules, toolchain: TOOLCHAINS[`${vendor}/${arch}`]?.replace('SOC', soc) ?? TOOLCHAINS[arch] };
}
