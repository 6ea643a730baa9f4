// What every Cortex-M has at the same place.
import { wordsOf } from '../../../../formats/images/segments';
import { type Core, readIfMapped } from '../../../parts/core';

/** Addresses in the System Control Block. */
export const [CPUID, ICSR, VTOR, CFSR] = [0xe000ed00, 0xe000ed04, 0xe000ed08, 0xe000ed28];
/** A bit of xPSR. */
export const THUMB = 1 << 24;

export const wordsAt = async (core: Core, address: number, count: number): Promise<number[]> =>
  wordsOf((await readIfMapped(core, address, count * 4)) ?? Buffer.of(), 4);
