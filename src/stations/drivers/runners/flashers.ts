// Flashing with `west flash`: which runner, and how it is told which unit is meant.

import { homedir } from 'node:os';
import { join } from 'node:path';
import { type BuildFacts, noRebuildOption, type Runners } from '../../../jobs/built/description';
import { findProgram, installFolders, pathFolders } from '../../../system/programs';
import { jlinkSerial } from './adapters';
import { PYOCD_NO_ERASE, saysProtected, UNLOCK_ADVICE } from './protection';

/** One board among several that are plugged in. */
export interface Unit {
  serial: string | undefined;
  port: string | undefined;
}

interface Runner {
  /** Any one of these will do. None is needed where the list is empty. */
  programs: string[];
  /** Where its installer puts it. These are searched before PATH. */
  folders?(): string[];
  source: string;
  options(unit: Unit): string[];
  /** Whether it flashes through the console's own port. */
  usesConsole?: boolean;
}

const byDeviceId = ({ serial }: Unit): string[] => (serial ? ['--dev-id', serial] : []);
const byJlinkId = ({ serial }: Unit): string[] => (serial ? ['--dev-id', jlinkSerial(serial)] : []);

const CUBE = 'STMicroelectronics/STM32Cube/STM32CubeProgrammer';

const RUNNERS: Record<string, Runner> = {
  nrfutil: {
    programs: ['nrfutil'],
    source: "Nordic's nRF Util, with `nrfutil install device`",
    options: byJlinkId,
  },
  nrfjprog: { programs: ['nrfjprog'], source: "Nordic's nRF Command Line Tools", options: byJlinkId },
  jlink: {
    // On Windows the flasher is JLink.exe, a name that Java has too, so its neighbour is looked for.
    programs: ['JLinkExe', 'JLinkGDBServerCL'],
    folders: () => installFolders('HKCU\\Software\\SEGGER\\J-Link'),
    source: "SEGGER's J-Link software",
    options: byJlinkId,
  },
  pyocd: {
    programs: ['pyocd'],
    source: 'pip install pyocd',
    options: ({ serial, port }) => [
      ...byDeviceId({ serial: serial && jlinkSerial(serial), port }),
      `--tool-opt=${PYOCD_NO_ERASE}`,
    ],
  },
  openocd: {
    programs: ['openocd'],
    source: "the Zephyr SDK's host tools, or the package openocd",
    // With its ports closed, two boards can be flashed at once.
    options: ({ serial }) =>
      [
        ...(serial ? [`adapter serial ${serial}`] : []),
        'gdb_port disabled',
        'tcl_port disabled',
        'telnet_port disabled',
      ].flatMap((line) => ['--cmd-pre-init', line]),
  },
  stm32cubeprogrammer: {
    programs: ['STM32_Programmer_CLI'],
    folders: () => [
      join(homedir(), CUBE, 'bin'),
      join('/Applications', CUBE, 'STM32CubeProgrammer.app/Contents/MacOs/bin'),
      join(process.env.ProgramW6432 ?? '/', CUBE, 'bin'),
    ],
    source: "ST's STM32CubeProgrammer",
    options: ({ serial }) => (serial ? [`--tool-opt=sn=${serial}`] : []),
  },
  linkserver: {
    programs: ['LinkServer'],
    source: "NXP's LinkServer",
    options: ({ serial }) => (serial ? ['--probe', serial] : []),
  },
  esp32: {
    programs: ['esptool', 'esptool.py'],
    source: 'pip install esptool',
    options: ({ port }) => (port ? ['--esp-device', port] : []),
    usesConsole: true,
  },
  uf2: { programs: [], source: '', options: () => [] },
};

/** One that the config names, and that we do not know, is taken to be installed and to follow west's convention. */
export const runnerNamed = (name: string): Runner =>
  RUNNERS[name] ?? { programs: [], source: '', options: byDeviceId };

export const foldersOf = (name: string, env: NodeJS.ProcessEnv): string[] => [
  ...(runnerNamed(name).folders?.() ?? []),
  ...pathFolders(env),
];

export function isInstalled(
  name: string,
  { openocd }: Pick<Runners, 'openocd'>,
  env: NodeJS.ProcessEnv,
): boolean {
  const { programs } = runnerNamed(name);
  if (programs.length === 0 || (name === 'openocd' && openocd)) return true;
  return programs.some((program) => findProgram(program, foldersOf(name, env)));
}

/** The command that flashes one unit, and neither rebuilds nor erases the whole chip, as a few boards ask for. */
export function westFlashWords(buildDir: string, runner: string, facts: BuildFacts, unit: Unit): string[] {
  const noErase = facts.runners?.args[runner]?.includes('--erase') ? ['--no-erase'] : [];
  return [
    'west',
    'flash',
    noRebuildOption(facts),
    '-d',
    buildDir,
    '-r',
    runner,
    ...noErase,
    ...runnerNamed(runner).options(unit),
  ];
}

export const describeSources = (names: string[]): string =>
  names.map((name) => `${name} (${runnerNamed(name).source})`).join(', ');

const FORBIDDEN = /LIBUSB_ERROR_ACCESS|Permission denied|Access denied|insufficient permissions/i;

export const udevAdvice = (vendor: string): string =>
  `Put SUBSYSTEMS=="usb", ATTRS{idVendor}=="${vendor}", TAG+="uaccess" in /etc/udev/rules.d/60-probe.rules, and plug the board in again`;

/** What a flasher or a debug server says of a cause that no retry cures. */
export function knownTrouble(
  output: string,
  vendor: string | undefined,
): { isLocked: boolean; advice: string } | undefined {
  if (saysProtected(output)) return { isLocked: true, advice: UNLOCK_ADVICE };
  return vendor && FORBIDDEN.test(output)
    ? { isLocked: false, advice: `You may not use the probe. ${udevAdvice(vendor)}` }
    : undefined;
}
