export interface LinkerRegion {
  name: string;
  origin: number;
  size: number;
}

export interface MapEntry {
  name: string;
  address: number;
  size: number;
  /** The object file, such as `app/libapp.a(main.c.obj)`. */
  object: string;
}

const LAYOUT_HEADING = 'Linker script and memory map';
/** The linker's catch-all, and Zephyr's scratch regions that reach no memory. */
const NOT_MEMORY = /^(\*default\*|IDT_LIST|DEVNULL_ROM)$/;

/** The regions in a GNU ld map. */
export function parseRegions(map: string): LinkerRegion[] {
  const start = map.indexOf('Memory Configuration');
  if (start < 0) return [];
  return [
    ...map.slice(start, map.indexOf(LAYOUT_HEADING, start)).matchAll(/^(\S+) +(0x[\da-f]+) +(0x[\da-f]+)/gm),
  ]
    .map(([, name = '', origin, size]) => ({ name, origin: Number(origin), size: Number(size) }))
    .filter(({ name }) => !NOT_MEMORY.test(name));
}

/** The input sections in a GNU ld map, each named after its symbol. All there is to go by after a failed link. */
export function parseMapEntries(map: string): MapEntry[] {
  const entries: MapEntry[] = [];
  let section = '';
  let takesMemory = false;
  let unnamed: MapEntry | undefined;
  for (const line of map.slice(map.indexOf(LAYOUT_HEADING)).split(/\r?\n/)) {
    if (/^\S/.test(line))
      takesMemory = !/^(\.debug|\.comment|\.stab|\.\w+\.attributes|\/DISCARD|\.intList)/.test(line);
    section = /^ ([^\s*]\S*)/.exec(line)?.[1] ?? section;
    const [, address, size, rest = ''] =
      /^ (?:[^\s*]\S*)? +(0x[\da-f]+) +(?:(0x[\da-f]+) )?(\S.*)$/.exec(line) ?? [];
    if (!takesMemory || address === undefined) continue;
    if (size !== undefined) {
      const ownName = /^\.(?:text|s?bss|s?data|rodata)\.(?:startup\.)?(\w+)/.exec(section)?.[1];
      const entry = { name: ownName ?? section, address: Number(address), size: Number(size), object: rest };
      entries.push(entry);
      unnamed = ownName ? undefined : entry;
    } else if (unnamed && /^\w+$/.test(rest)) {
      unnamed.name = rest;
      unnamed = undefined;
    }
  }
  return entries;
}
