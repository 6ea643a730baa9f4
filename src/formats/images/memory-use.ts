import type { Elf, ElfSection, ElfSymbol } from './elf';
import type { LinkerRegion } from './linker-map';

export interface RegionUse {
  region: string;
  used: number;
  /** Null for a host program, which has no fixed memory. */
  size: number | null;
}

export interface SymbolSize {
  name: string;
  region: string;
  size: number;
}

const within = (address: number, { origin, size }: LinkerRegion): boolean =>
  address >= origin && address < origin + size;

/** The column of binutils' `size` that a section counts in. */
function segmentOf({ writable, executable, data }: ElfSection): string {
  if (executable || !writable) return 'text';
  return data.length > 0 ? 'data' : 'bss';
}

/** As the linker counts: from a region's start to the end of the last thing in it, stored copies included. */
export function regionUse(elf: Elf, regions: LinkerRegion[]): RegionUse[] {
  const sections = elf.sections.filter(({ allocated, size }) => allocated && size > 0);
  if (regions.length === 0) {
    return ['text', 'data', 'bss'].map((region) => {
      const used = sections.reduce(
        (sum, section) => sum + (segmentOf(section) === region ? section.size : 0),
        0,
      );
      return { region, used, size: null };
    });
  }
  // Thread-local zeroes have an address but take no room.
  const spans = sections
    .filter(({ name }) => !/^\.?tbss/.test(name))
    .flatMap(({ address, loadAddress, size }) =>
      [address, loadAddress].map((start) => ({ start, end: start + size })),
    );
  return regions.map((region) => {
    const ends = spans.filter(({ start }) => within(start, region)).map(({ end }) => end);
    return { region: region.name, used: Math.max(region.origin, ...ends) - region.origin, size: region.size };
  });
}

/** Largest first. Aliases count once. */
export function symbolSizes(
  elf: Elf,
  regions: LinkerRegion[],
  nameOf = ({ name }: ElfSymbol): string => name,
): SymbolSize[] {
  const byPlace = new Map<string, SymbolSize>();
  for (const symbol of elf.symbols()) {
    const { address, size, section } = symbol;
    if (size === 0 || !section?.allocated) continue;
    const region = regions.find((candidate) => within(address, candidate))?.name ?? segmentOf(section);
    byPlace.set(`${address} ${size}`, { name: nameOf(symbol), region, size });
  }
  return [...byPlace.values()].sort((a, b) => b.size - a.size || (a.name < b.name ? -1 : 1));
}
