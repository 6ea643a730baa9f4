import { Failure } from '../../system/failure';
import type { Asker } from '../../tool/context';
import { invalidArgument } from '../../tool/validate';
import { confinePaths } from '../builds/request';

/** Options that a run cannot have, by the reason. */
const REFUSED: Record<string, string[]> = {
  'the path and board arguments decide what is tested': ['-T', '--testsuite-root', '-p', '--platform'],
  'the result names the reports': [
    '-O',
    '--outdir',
    '-o',
    '--report-dir',
    '--report-name',
    '--report-suffix',
    '-u',
    '--no-update',
  ],
  'the result would not be that of the present sources': [
    '--test-only',
    '-f',
    '--only-failed',
    '-F',
    '--load-tests',
    '--report-summary',
  ],
  'builds are kept for as long as they are fresh; pass pristine to start anew': [
    '-n',
    '--no-clean',
    '--aggressive-no-clean',
    '-c',
    '--clobber-output',
    '-M',
    '--runtime-artifact-cleanup',
    '--prep-artifacts-for-testing',
  ],
  'hardware is reached through a station': [
    '--device-testing',
    '--device-serial',
    '--device-serial-pty',
    '--hardware-map',
  ],
};
/** The others can name a program to run, or a file to write. */
const FOR_REMOTE_CALLERS = [
  ...['-x', '--extra-args', '-s', '--scenario', '--test', '--sub-test', '-t', '--tag', '-e', '--exclude-tag'],
  ...[
    '-S',
    '--enable-slow',
    '-W',
    '--disable-warnings-as-errors',
    '-b',
    '--build-only',
    '-G',
    '--integration',
  ],
  ...['-j', '--jobs', '-i', '--inline-logs', '-v', '--verbose', '--timeout-multiplier', '--retry-failed'],
  ...['--seed', '--enable-asan', '--enable-ubsan', '--overflow-as-errors', '-K', '--force-platform'],
];

export interface TwisterOptions {
  words: string[];
  /** The options among the words, without their values. */
  names: string[];
  isBuildOnly: boolean;
  /** Coverage counts add up from run to run. */
  needsFreshBuilds: boolean;
}

/** Twister takes `-xVALUE`, `--name=VALUE` and runs of flags such as `-vi`, but no shortened name. */
function namesIn(word: string): string[] {
  if (word.startsWith('--')) return [word.replace(/=.*/s, '')];
  const [, flags = '', last = ''] = /^-([viSWbGKCncufDmNlz]*)(\w?)/.exec(word) ?? [];
  return [...flags, ...last].map((letter) => `-${letter}`);
}

/** `dirs` are the folders that a relative path in an option may count from. */
export function checkTwisterOptions(asker: Asker, given: string[], dirs: [string, string]): TwisterOptions {
  const end = given.includes('--') ? given.indexOf('--') : given.length;
  // As for a build, -DNAME=VALUE goes to CMake. Twister's own -D takes no value.
  const words = given.map((word, index) => (index < end ? word.replace(/^-D(?=\w+[:=])/, '-x=') : word));
  const names = words.slice(0, end).flatMap(namesIn);
  for (const [reason, options] of Object.entries(REFUSED)) {
    const refused = names.find((name) => options.includes(name));
    if (refused) throw invalidArgument('extra_args', `cannot hold ${refused}: ${reason}.`);
  }
  if (words.some((word) => word.startsWith('+')))
    throw invalidArgument('extra_args', 'cannot name a file of options. Give the options themselves.');
  if (asker.caller.remote) {
    const other = end < given.length ? '--' : names.find((name) => !FOR_REMOTE_CALLERS.includes(name));
    if (other)
      throw new Failure('FORBIDDEN', `A remote caller cannot pass ${other} to twister. Leave it out.`);
    confinePaths(asker, words, ...dirs);
  }
  const has = (...options: string[]): boolean => names.some((name) => options.includes(name));
  return {
    words,
    names,
    isBuildOnly: has('-b', '--build-only'),
    needsFreshBuilds: has('-C', '--coverage', '--enable-coverage'),
  };
}
