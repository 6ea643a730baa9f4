// Where an image begins, and whether a core is in it.

import { withoutThumbBit } from '../../formats/images/elf';
import { endOf, type Segment } from '../../formats/images/segments';
import type { Image } from '../parts/firmware';
import type { Architecture, Entry } from './arch/architecture';

/** What linkers call the table of a Cortex-M, where that is not an image's first byte. */
const TABLE_SYMBOLS = ['_vector_table', '__Vectors', '__vector_table', 'g_pfnVectors'];

export const contains = (segments: Segment[], address: number): boolean =>
  segments.some((segment) => address >= segment.address && address < endOf(segment));

/** The image's code where it runs, which for a merged file leaves out the bootloader. */
export function codeOf({ elf }: Image, stored: Segment[]): Segment[] {
  const code = elf?.sections.filter(({ executable, data }) => executable && data.length > 0) ?? [];
  return code.length > 0 ? code : stored;
}

/** Undefined where neither a table nor an ELF header tells. */
export function entryOf(image: Image, stored: Segment[], { boot }: Architecture): Entry | undefined {
  const { elf } = image;
  const named = boot && elf?.symbols().find(({ name }) => TABLE_SYMBOLS.includes(name))?.address;
  const start = named ?? Math.min(...codeOf(image, stored).map(({ address }) => address));
  const home = stored.find((segment) => contains([segment], start));
  const fromTable = home && boot?.entryOf({ address: start, data: home.data.subarray(start - home.address) });
  // An ARM entry address has the Thumb bit.
  return fromTable ?? (elf && { pc: withoutThumbBit(elf.entry, elf.machine) });
}
