import { mcubootHeaderOf } from '../../../../formats/images/mcuboot';
import { endOf, wordsOf } from '../../../../formats/images/segments';
import { unlessUnmapped } from '../../../parts/core';
import type { Architecture, BootRules } from '../architecture';
import { faults } from './faults';
import { stacks } from './stacks';
import { CPUID, THUMB, VTOR, wordsAt } from './system';

const CORES: Record<number, string> = {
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

const boot: BootRules = {
  entryOf(image) {
    const offset = mcubootHeaderOf(image.data)?.bytes ?? 0;
    const [sp = 0, reset = 0] = wordsOf(image.data.subarray(offset, offset + 8), 4);
    const address = image.address + offset;
    const isInImage = reset % 2 === 1 && reset > address && reset < endOf(image);
    return isInImage ? { pc: reset - 1, table: { address, sp } } : undefined;
  },
  isRamRegion: (address) => address >= 0x20000000 && address < 0x40000000,
  async useTable(core, { address, sp }) {
    await core.control?.setRegister('SP', BigInt(sp));
    // A reset from an empty vector table leaves the Thumb bit clear.
    await core.control?.setRegister('XPSR', BigInt(THUMB));
    // Some cores have no such register, and QEMU lets no debugger write it. Most firmware sets it itself.
    await core.write?.(VTOR, Buffer.from(Uint32Array.of(address).buffer)).catch(unlessUnmapped);
  },
  async resetAddress(core) {
    const [table = 0] = await wordsAt(core, VTOR, 1);
    const [, reset] = await wordsAt(core, table, 2);
    return reset && reset - (reset % 2);
  },
};

export const cortexM: Architecture = {
  machine: 'arm',
  fits: (registerNames) => !registerNames.includes('CPSR'),
  toolPrefixes: ['arm-zephyr-eabi-', 'arm-none-eabi-'],
  breakpointBytes: 2,
  specialRegisters: ['XPSR', 'MSP', 'PSP', 'PRIMASK', 'BASEPRI', 'FAULTMASK', 'CONTROL'],
  nameCore: async (core) =>
    `Cortex-${CORES[((await core.read(CPUID, 4)).readUInt32LE() >> 4) & 0xfff] ?? 'M'}`,
  followsSleep: (symbols, address) => symbols.halfwordAt(address - 2) === 0xbf30,
  stacks,
  faults,
  boot,
};
