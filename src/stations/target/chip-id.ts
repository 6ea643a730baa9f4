import { type Core, readIfMapped } from '../parts/core';

/** The peripheral ID registers 4 to 7 and 0 to 3 of a Cortex-M's ROM table, which the chip's maker may fill in. */
const ROM_TABLE_IDS = 0xe00fffd0;
/** By JEP106 code. */
const MAKERS: Record<string, string> = {
  '0x00e': 'NXP',
  '0x015': 'NXP',
  '0x020': 'ST',
  '0x244': 'Nordic',
  '0x43b': 'Arm',
};

const hex = (code: number): string => `0x${code.toString(16).padStart(3, '0')}`;

/** Undefined for a core that has no such table. */
export async function identifyChip(core: Core): Promise<string | undefined> {
  if (!core.description.registers.some(({ name }) => name === 'XPSR')) return undefined;
  const words = await readIfMapped(core, ROM_TABLE_IDS, 32);
  if (!words?.some(Boolean)) return undefined;
  const [bank = 0, first = 0, second = 0, third = 0] = [0, 16, 20, 24].map((at) => words[at]);
  const maker = hex(((bank & 0xf) << 8) | ((third & 7) << 4) | (second >> 4));
  return `part ${hex(((second & 0xf) << 8) | first)} of ${MAKERS[maker] ?? `maker ${maker}`}`;
}
