// What a build ends in. It is plain data, so a job stores it and a keeper receives it. Stations read no build folder.

/** One file to flash. It is refused once the file no longer has this SHA-256. */
export interface ImageFile {
  path: string;
  sha256: string;
  /** The ELF that names the image's symbols, where `path` is not one. */
  elf?: string;
  /** Where a .bin goes. */
  address?: number;
  build_dir?: string;
}

/** The application's image, with all else that a station needs to know of its build. */
export interface BuildDescription extends ImageFile {
  /** The images that are flashed before and after it, such as a bootloader or another core's. */
  before?: ImageFile[];
  after?: ImageFile[];
  /** Absent for a file that lies in no CMake build folder. */
  facts?: BuildFacts;
}

/** The CMake variables that name a build's sources and tools. */
export const BUILD_SETTINGS = [
  'APPLICATION_SOURCE_DIR',
  'ZEPHYR_BASE',
  'SOC_SVD_FILE',
  'CMAKE_ADDR2LINE',
  'CMAKE_GDB',
  'CMAKE_GDB_NO_PY',
] as const;
export type BuildSetting = (typeof BUILD_SETTINGS)[number];

/** Under sysbuild, these are the facts of the default image. */
export interface BuildFacts {
  /** As the user wrote it, and with all its qualifiers: `nucleo_f411re`, and `nucleo_f411re/stm32f411xe`. */
  board?: string;
  target?: string;
  /** Major and minor number. */
  zephyrVersion?: [number, number];
  settings: Partial<Record<BuildSetting, string>>;
  /** Absent for a board that `west flash` cannot flash. */
  runners?: Runners;
  console: ConsoleKind;
  /** The Kconfig choice that would make the console's log text, if it is a dictionary's or SyS-T's codes. */
  textLogOption?: string;
  /** The Kconfig option without which the chip drops its debugger when it sleeps, if that is off. */
  sleepDebugOption?: string;
  /** The command of the build's `run` target, if that is QEMU. It has no program if the build found none. */
  emulator?: { program?: string; options: string[] };
  /** Where a sysbuild folder was made, if it has been copied or moved since. west would flash the images there. */
  movedFrom?: string;
}

/** `zephyr/runners.yaml`. */
export interface Runners {
  /** Those that exist. */
  files: { elf?: string; hex?: string; bin?: string };
  /** The arguments of each runner that the board has, in the board's order. */
  args: Record<string, string[]>;
  flashDefault?: string;
  debugDefault?: string;
  boardDir?: string;
  /** The build's own OpenOCD, if it found one, and where that looks for scripts. */
  openocd?: string;
  openocdSearch: string[];
}

/** Zephyr 4.3 renamed this option of `west flash`, and 4.5 no longer has the old name. */
export function noRebuildOption(facts: BuildFacts | undefined): string {
  const [major, minor] = facts?.zephyrVersion ?? [4, 3];
  return major * 100 + minor < 403 ? '--skip-rebuild' : '--no-rebuild';
}

export const DEFAULT_BAUD = 115200;

export type ConsoleKind =
  /** `labels` and `compatible` are those of its node in the devicetree. */
  | { kind: 'uart'; baud: number; labels?: string[]; compatible?: string[] }
  | { kind: 'rtt' }
  /** The firmware's own USB device. */
  | { kind: 'usb'; vendor: string };
