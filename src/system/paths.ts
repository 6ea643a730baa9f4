import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { unlessMissing } from './files';

/** The folder itself, then each one above it. */
export function foldersUpward(start: string): string[] {
  const parent = dirname(start);
  return parent === start ? [start] : [start, ...foldersUpward(parent)];
}

/** Resolves symbolic links as far as the path exists. */
export function realPath(path: string): string {
  let missing = '';
  for (let existing = resolve(path); ; existing = dirname(existing)) {
    const real = unlessMissing(() => realpathSync.native(existing));
    if (real !== undefined || dirname(existing) === existing) return join(real ?? existing, missing);
    missing = join(basename(existing), missing);
  }
}

/** Compares the text only; pass real paths where links matter. A folder is inside itself. */
export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}
