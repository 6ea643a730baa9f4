import type { ElfIdentity } from '../../formats/images/elf';
import type { BuildFacts } from '../../jobs/built/description';
import type { Check } from '../../system/check';
import type { Project } from '../../system/project';
import type { Setting } from '../../system/yaml-file';
import type { Parts } from '../parts/parts';
import type { Station } from '../station';

/** An image for which a station is being chosen. */
export interface Candidate {
  path: string;
  /** Undefined for a file that is no ELF. */
  elf: ElfIdentity | undefined;
  facts: BuildFacts | undefined;
  /** The one that the caller named, else the build's. */
  board?: string;
}

/** A station that needs no config. */
export interface OfferedStation<Settings> extends Pick<Station, 'name' | 'description' | 'source'> {
  settings: Settings;
}

/**
 * One way to reach a target or a part of it. To add one, write such a descriptor and list it in `all.ts`:
 *
 *     export const relay: Driver<{ url: string }> = {
 *       key: 'relay',
 *       read: (setting) => ({ url: setting.withKeys('url').get('url').text() }),
 *       parts: ({ url }) => ({ power: { cycle: async ({ signal }) => void (await fetch(url, { signal })) } }),
 *     };
 */
export interface Driver<Settings = unknown> {
  /** Its key in a station's config. */
  key: string;
  /** A station has at most one driver that reaches the target itself. The others add parts, or replace them. */
  isTarget?: boolean;
  /** Other keys of the station that belong to it. */
  companionKeys?: string[];
  /** Gives plain data. `station` is the setting around its own. */
  read(setting: Setting, project: Project, station: Setting): Settings;
  /** The board of a station that names none. */
  board?(settings: Settings): string | undefined;
  /** Why these settings do not go with the station's other parts. It completes the name of the key. */
  conflict?(settings: Settings, parts: Parts): string | undefined;
  /** What `list_stations` gives as the source of a station in the config, if not `config`. */
  source?: Station['source'];
  /** Stations that need no config. Each name starts with the driver's key. It leaves out devices that `configured` stations claim. */
  offers?(project: Project, configured: Setting[]): OfferedStation<Settings>[];
  /** Whether those are devices, which a remote caller gets only if the config says so. */
  offersHardware?: boolean;
  /** Stations that the config describes in another file. */
  imports?(project: Project): OfferedStation<Settings>[];
  /** Its lines in `doctor`. They touch no hardware. */
  checks?(project: Project): Check[];
  /** Its lines in `doctor --station`. They open no port either, since that resets some boards. */
  examine?(settings: Settings, station: Station): Check[] | Promise<Check[]>;
  /** The line of config that would name an offered station's device. */
  configFor?(settings: Settings): string;
  /** Whether a station that is not tied to the image's board may be chosen for it. */
  accepts?(settings: Settings, image: Candidate, station: Station): boolean;
  /** Whether its device could have the image's board, though nothing shows that. It is suggested, and never chosen. */
  mayAccept?(settings: Settings, image: Candidate, station: Station): boolean;
  /** Whether it runs other boards than the station's own. */
  takesAnyBoard?(settings: Settings): boolean;
  /** Makes its parts, and does nothing else. `earlier` are those of the drivers before it in the list. */
  parts(settings: Settings, station: Station, earlier: Parts): Parts;
  /** Replaces parts once every driver has made its own. */
  amend?(settings: Settings, station: Station, parts: Parts): Parts;
}
