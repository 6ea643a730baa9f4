import { didYouMean, nearest } from '../text/nearest';
import type { Cause, Finding, ReaderFactory } from './finding';

const MAX_NAMES = 5000;

const KNOWN_ERRORS: [RegExp, Cause, hint: string][] = [
  [
    /^ERROR: (Build directory .* (?:targets board|is for application) .*?)(?: \(Clean.*)?$/,
    { kind: 'build_dir' },
    'Build again with pristine.',
  ],
  [
    /^FATAL ERROR: (CMake is not installed.*|cmake version .* is less than.*)$/,
    { kind: 'toolchain', lacks: 'build_tool' },
    'Install CMake 3.20 or later, and put it on PATH.',
  ],
  [
    /^(west: (?:unknown command|error: argument <command>: invalid choice).*?)(?: \(choose from.*)?$/,
    { kind: 'workspace' },
    'Run `west init` and `west update` in the workspace, so that it has Zephyr.',
  ],
  [/^(west (?:build|twister): error: .*)$/, { kind: 'arguments' }, 'Correct extra_args.'],
];

interface Listing {
  what: string;
  name: string;
  names: string[];
}

function unknownName({ what, name, names }: Listing): Finding {
  // A short list is Zephyr's own choice of the nearest.
  const close = names.length <= 3 ? names : nearest(name, names);
  const elsewhere =
    what === 'board' ? 'list_boards with include_all has the targets.' : 'See boards/shields in Zephyr.';
  return {
    ...(what === 'board' ? { kind: 'board', problem: 'name' } : { kind: 'shield' }),
    severity: 'error',
    subject: name,
    message: `No ${what} named '${name}' found.`,
    places: [],
    hint: didYouMean(close) ?? elsewhere,
  };
}

/** The errors of west and ninja themselves, and Zephyr's lists of every board or shield after a wrong name. */
export const westReader: ReaderFactory = (emit) => {
  let listing: Listing | undefined;
  return (line) => {
    if (listing && /^(Please choose|Did you mean|$|[\w-]+:$|\s*[\w@./-]+$)/.test(line)) {
      if (/^\s*[\w@./-]+$/.test(line) && listing.names.length < MAX_NAMES) listing.names.push(line.trim());
      return true;
    }
    if (listing) emit(unknownName(listing));
    const [, what, name = ''] = /^No (board|shield) named '(.*)' found/.exec(line) ?? [];
    listing = what ? { what, name, names: [] } : undefined;
    if (listing) return true;

    const file = /^ninja: error: '(.+?)', needed by .*missing and no known rule/.exec(line)?.[1];
    if (file) {
      const hint = 'Create the file, or correct its name.';
      emit({ severity: 'error', kind: 'missing_file', subject: file, message: line, places: [], hint });
      return true;
    }
    for (const [pattern, cause, hint] of KNOWN_ERRORS) {
      const message = pattern.exec(line)?.[1];
      if (message === undefined) continue;
      emit({ severity: 'error', ...cause, message, places: [], hint });
      return true;
    }
    return false;
  };
};
