import { KiB } from '../../system/limits';
import type { Target } from './target';

/** Whether a Zephyr build runs from flash, and has this address there. Its options are symbols in its ELF. */
function isInFlashOfBuild({ symbols }: Target, address: number): boolean {
  const [start, sizeKib] = ['BASE_ADDRESS', 'SIZE'].map((name) => symbols?.constant(`CONFIG_FLASH_${name}`));
  if (start === undefined || !sizeKib || !symbols?.find('CONFIG_XIP')) return false;
  return address >= start && address < start + sizeKib * KiB;
}

/**
 * Whether code at this address can be written like data. Some chips have flash where their architecture
 * expects RAM, such as the i.MX RT1170 at 0x30000000, so the build and the debug server overrule it.
 */
export async function isInRam(target: Target, address: number): Promise<boolean> {
  if (!target.arch.boot?.isRamRegion(address) || isInFlashOfBuild(target, address)) return false;
  const map = (await target.core.memoryMap?.()) ?? [];
  return !map.some(
    ({ type, start, length }) => type !== 'ram' && address >= start && address < start + length,
  );
}
