"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.cortexM = void 0;
const mcuboot_1 = require("../../../../formats/images/mcuboot");
const segments_1 = require("../../../../formats/images/segments");
const core_1 = require("../../../parts/core");
const faults_1 = require("./faults");
const stacks_1 = require("./stacks");
const system_1 = require("./system");
const CORES = {
    3104: 'M0',
    3105: 'M1',
    3107: 'M3',
    3108: 'M4',
    3111: 'M7',
    3168: 'M0+',
    3360: 'M23',
    3361: 'M33',
    3362: 'M55',
    3363: 'M85',
};
const boot = {
    entryOf(image) {
        const offset = (0, mcuboot_1.mcubootHeaderOf)(image.data)?.bytes ?? 0;
        const [sp = 0, reset = 0] = (0, segments_1.wordsOf)(image.data.subarray(offset, offset + 8), 4);
        const address = image.address + offset;
        const isInImage = reset % 2 === 1 && reset > address && reset < (0, segments_1.endOf)(image);
        return isInImage ? { pc: reset - 1, table: { address, sp } } : undefined;
    },
    isRamRegion: (address) => address >= 0x20000000 && address < 0x40000000,
    async useTable(core, { address, sp }) {
        await core.control?.setRegister('SP', BigInt(sp));
        await core.control?.setRegister('XPSR', BigInt(system_1.THUMB));
        await core.write?.(system_1.VTOR, Buffer.from(Uint32Array.of(address).buffer)).catch(core_1.unlessUnmapped);
    },
    async resetAddress(core) {
        const [table = 0] = await (0, system_1.wordsAt)(core, system_1.VTOR, 1);
        const [, reset] = await (0, system_1.wordsAt)(core, table, 2);
        return reset && reset - (reset % 2);
    },
};
exports.cortexM = {
    machine: 'arm',
    fits: (registerNames) => !registerNames.includes('CPSR'),
    toolPrefixes: ['arm-zephyr-eabi-', 'arm-none-eabi-'],
    breakpointBytes: 2,
    specialRegisters: ['XPSR', 'MSP', 'PSP', 'PRIMASK', 'BASEPRI', 'FAULTMASK', 'CONTROL'],
    nameCore: async (core) => `Cortex-${CORES[((await core.read(system_1.CPUID, 4)).readUInt32LE() >> 4) & 0xfff] ?? 'M'}`,
    followsSleep: (symbols, address) => symbols.halfwordAt(address - 2) === 0xbf30,
    stacks: stacks_1.stacks,
    faults: faults_1.faults,
    boot,
};
