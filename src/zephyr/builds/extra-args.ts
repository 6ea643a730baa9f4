import { invalidArgument } from '../../tool/validate';

/** `extra_args`, sorted by what each argument does. */
export interface ExtraArgs {
  /** For west, on every build. */
  west: string[];
  /** For west, but each makes it reconfigure, so they are passed only then. */
  configure: string[];
  cmake: string[];
  pristine: boolean;
  /** The build may stop short of the image. */
  partial: boolean;
}

interface WestOption {
  names: string[];
  role: 'reserved' | 'configure' | 'partial' | 'plain';
  takesValue: boolean;
}

const WEST_OPTIONS: WestOption[] = [
  { names: ['-d', '--build-dir', '-b', '--board', '-s', '--source-dir'], role: 'reserved', takesValue: true },
  {
    names: [
      '-S',
      '--snippet',
      '--shield',
      '--extra-conf',
      '--extra-dtc-overlay',
      '-T',
      '--test-item',
      '--cmake-opt',
    ],
    role: 'configure',
    takesValue: true,
  },
  { names: ['-t', '--target', '--domain'], role: 'partial', takesValue: true },
  {
    names: ['--cmake-only', '-n', '--just-print', '--dry-run', '--recon', '-h', '--help'],
    role: 'partial',
    takesValue: false,
  },
  { names: ['-o', '--build-opt'], role: 'plain', takesValue: true },
];
/** CMake's ways to name another source folder, build folder or board. */
const RESERVED_BY_CMAKE = /^(-[BS]|-D(BOARD|APP_DIR)[:=])/;

const refuse = (reason: string): never => {
  throw invalidArgument('extra_args', reason);
};
const refuseReserved = (word: string): never =>
  refuse(`cannot hold ${word}: the app and board arguments decide the folders and the board.`);

/** west also takes `-dVALUE`, `--name=VALUE` and any unambiguous start of a long name. */
function lookUp(word: string): { option: WestOption | undefined; hasValue: boolean } {
  const isLong = word.startsWith('--');
  const name = isLong ? word.replace(/=.*/s, '') : word.slice(0, 2);
  if (!isLong && /^-[cfn]./.test(word)) refuse(`must give each of the options in ${word} by itself.`);
  const exact = WEST_OPTIONS.find(({ names }) => names.includes(name));
  const isStart = ({ names }: WestOption): boolean =>
    isLong && name !== '--cmake' && names.some((full) => full.startsWith(name));
  return { option: exact ?? WEST_OPTIONS.find(isStart), hasValue: name !== word };
}

export function sortExtraArgs(words: string[]): ExtraArgs {
  const sorted: ExtraArgs = { west: [], configure: [], cmake: [], pristine: false, partial: false };
  const left = [...words];
  for (let word = left.shift(); word !== undefined; word = left.shift()) {
    if (word === '--') sorted.cmake.push(...left.splice(0).filter((rest) => rest !== '--'));
    else if (word.startsWith('-D'))
      sorted.cmake.push(word === '-D' ? `-D${left.shift() ?? refuse('ends in -D. Add NAME=VALUE.')}` : word);
    else if (/^(-p|--pristine)(=?(always|auto|never))?$/.test(word)) {
      const value = /^(always|auto|never)$/.test(left[0] ?? '') ? left.shift() : word;
      sorted.pristine = !/(auto|never)$/.test(value ?? '');
    } else if (!word.startsWith('-'))
      refuse(`has the stray word "${word}". Write -DNAME=VALUE or --option=VALUE.`);
    else {
      const { option, hasValue } = lookUp(word);
      if (option?.role === 'reserved') refuseReserved(word);
      const value =
        option?.takesValue && !hasValue
          ? (left.shift() ?? refuse(`ends in ${word}. Add its value.`))
          : undefined;
      // A value such as -j2 would be taken for an option if it stood alone.
      const parts =
        value === undefined ? [word] : value.startsWith('-') ? [`${word}=${value}`] : [word, value];
      sorted[option?.role === 'configure' ? 'configure' : 'west'].push(...parts);
      sorted.partial ||= option?.role === 'partial';
    }
  }
  const reserved = sorted.cmake.find((word) => RESERVED_BY_CMAKE.test(word));
  return reserved === undefined ? sorted : refuseReserved(reserved);
}

/** Whether the build's options come from a scenario of twister's. */
export const namesScenario = ({ configure }: ExtraArgs): boolean =>
  configure.some((word) => /^(-T|--te)/.test(word));

/** `--sysbuild` or `--no-sysbuild`. */
export const isSysbuildChoice = (word: string): boolean => word.endsWith('sysbuild');
