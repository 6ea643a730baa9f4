import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isLink, unlessMissing } from './files';

/** The folder itself, then each one above it. */
export function foldersUpward(start: string): string[] {
  const parent = dirname(start);
  return parent === start ? [start] : [start, ...foldersUpward(parent)];
}

const MAX_LINKS = 40;

/** Resolves symbolic links as far as the path exists, and also a link whose target does not exist yet. */
export function realPath(path: string, linksFollowed = 0): string {
  let missing = '';
  for (let existing = resolve(path); ; existing = dirname(existing)) {
    const real = unlessMissing(() => realpathSync.native(existing));
    if (real !== undefined || dirname(existing) === existing) return join(real ?? existing, missing);
    if (linksFollowed < MAX_LINKS && isLink(existing)) {
      const target = resolve(realPath(dirname(existing), linksFollowed + 1), readlinkSync(existing));
      return realPath(join(target, missing), linksFollowed + 1);
    }
    missing = join(basename(existing), missing);
  }
}

/** Compares the text only; pass real paths where links matter. A folder is inside itself. */
export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}

/** Whether a link leads to its own folder or one above, which would send a walk round in circles. */
export const leadsBackUp = (link: string): boolean => isInside(realPath(link), realPath(dirname(link)));

/** Whether Windows would reach it over the network, or take it for a device. */
export const isNetworkPath = (path: string): boolean =>
  process.platform === 'win32' && path.startsWith('\\\\');

/** Like `resolve`. Windows ignores letter case, and editors write `c:\` for `C:\`, so there one place gets one spelling. */
export function absolutePath(...parts: string[]): string {
  const path = resolve(...parts);
  if (process.platform !== 'win32' || isNetworkPath(path)) return path;
  // Only the letter case is taken from the real path. It would also undo a `subst` drive, which keeps paths short.
  const real = realPath(path);
  const spelt = real.toLowerCase() === path.toLowerCase() ? real : path;
  return spelt.charAt(0).toUpperCase() + spelt.slice(1);
}
