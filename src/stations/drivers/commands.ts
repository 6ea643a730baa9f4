import { dirname, resolve } from 'node:path';
import { hexWord } from '../../formats/images/segments';
import { suggest } from '../../formats/text/nearest';
import { type Check, failed, passed } from '../../system/check';
import { findProgram, isExecutable, pathFolders } from '../../system/programs';
import type { Setting } from '../../system/yaml-file';
import { refuseImage } from '../images/image';
import type { Firmware, Image } from '../parts/firmware';
import type { Call, Flasher } from '../parts/parts';
import type { Driver } from './driver';
import { runStationCommand, type WestSettings, westSettings, withWest } from './run-command';
import { readSeconds } from './settings';

const PLACEHOLDER = /\{(\w+)\}/g;
const FLASH_PLACEHOLDERS = ['firmware_path', 'build_dir', 'address', 'board', 'console'];

interface Settings {
  flash?: string[];
  powerCycle?: string[];
  cwd: string;
  /** For a command that is `west`. */
  west?: WestSettings;
  timeoutS: number;
}

type Values = Record<string, [value: string | undefined, remedy: string]>;

export function readCommand(setting: Setting, placeholders: string[]): string[] | undefined {
  if (!setting.optional) return undefined;
  const words = setting.texts();
  if (!words[0]) setting.refuse('must start with a program');
  for (const [, name = ''] of words.join(' ').matchAll(PLACEHOLDER)) {
    if (!placeholders.includes(name)) setting.refuse(`cannot use {${name}}. ${suggest(name, placeholders)}`);
  }
  return words;
}

async function run(words: string[], { cwd, timeoutS, west }: Settings, { signal, env }: Call): Promise<void> {
  const advise = (output: string, timedOut: boolean): string =>
    timedOut
      ? 'See its output, or raise commands.timeout'
      : `See ${output ? 'its output, and ' : ''}commands: in the config`;
  await runStationCommand(
    { words, cwd, timeoutS, advise },
    { signal, env: west ? withWest(env, west) : env },
  );
}

function fillIn(command: string[], image: Image, ofStation: Values): string[] {
  const values: Values = {
    ...ofStation,
    firmware_path: [image.path, ''],
    build_dir: [image.build_dir, 'Flash by build_id, or from a CMake build folder'],
    address: [image.isPlaced ? hexWord(image.segments[0]?.address ?? 0) : undefined, 'Pass address'],
  };
  const fill = (_all: string, name: string): string => {
    const [value, remedy] = values[name] ?? [];
    if (value === undefined) throw refuseImage(image.path, `gives commands.flash no {${name}}`, remedy);
    return value;
  };
  return command.map((word) => word.replace(PLACEHOLDER, fill));
}

function flasherOf(command: string[], settings: Settings, ofStation: Values): Flasher {
  // One that takes no file, such as west flash, finds every image by itself.
  const isForEachImage = command.some((word) => word.includes('{firmware_path}'));
  const commandsFor = ({ main, images }: Firmware): string[][] =>
    (isForEachImage ? images : [main]).map((image) => fillIn(command, image, ofStation));
  return {
    isCommand: true,
    check: async (firmware) => void commandsFor(firmware),
    async flash(firmware, _options, call) {
      for (const words of commandsFor(firmware)) await run(words, settings, call);
      return {};
    },
  };
}

export function checkCommand(
  name: string,
  [program]: string[] = [],
  { cwd, west }: Pick<Settings, 'cwd' | 'west'>,
): Check[] {
  if (!program) return [];
  const path = /[\\/]/.test(program)
    ? [resolve(cwd, program)].find(isExecutable)
    : findProgram(program, pathFolders(west && withWest(process.env, west)));
  if (path) return [passed(name, `${path}, which was not run`)];
  return [failed(name, `${program} was not found.`, 'Install it, or correct the command in the config.')];
}

/** The user's own programs for flashing and for switching power. */
export const commands: Driver<Settings> = {
  key: 'commands',
  read(setting, project) {
    setting.withKeys('flash', 'power_cycle', 'timeout');
    const flash = readCommand(setting.get('flash'), FLASH_PLACEHOLDERS);
    return {
      flash,
      powerCycle: readCommand(setting.get('power_cycle'), ['board']),
      cwd: dirname(setting.file),
      west: flash?.[0] === 'west' ? westSettings(project) : undefined,
      timeoutS: readSeconds(setting.get('timeout'), 120),
    };
  },
  examine: (settings) => [
    ...checkCommand('flash_command', settings.flash, settings),
    ...checkCommand('power_command', settings.powerCycle, settings),
  ],
  parts(settings, { board }, { console }) {
    const ofStation: Values = {
      board: [board, 'Add board: to the station'],
      console: [console?.device, 'Give the station a console with a device'],
    };
    const powerCycle = settings.powerCycle?.map((word) => word.replace(PLACEHOLDER, () => board ?? ''));
    return {
      ...(settings.flash && { flasher: flasherOf(settings.flash, settings, ofStation) }),
      ...(powerCycle && { power: { isCommand: true, cycle: (call) => run(powerCycle, settings, call) } }),
    };
  },
};
