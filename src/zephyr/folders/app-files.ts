import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Entry, walkFiles } from '../../jobs/building/walk';
import { isBuildFolder } from './folder';

const MAX_DEPTH = 8;

function isOtherFolder({ name, path, file }: Entry): boolean {
  const isOutput = /^(build$|twister-out|node_modules$)/.test(name) || isBuildFolder(file);
  const isOtherProject =
    path === name && (/^(tests|samples|docs?)$/.test(name) || existsSync(join(file, 'Kconfig.zephyr')));
  return isOutput || isOtherProject || path.split('/').length > MAX_DEPTH;
}

/** Also the files that git ignores: a `local.conf` configures a build like any other. */
export function filesUnder(dir: string): string[] {
  const skips = (entry: Entry): boolean =>
    entry.name.startsWith('.') || (entry.isFolder && isOtherFolder(entry));
  return walkFiles(dir, skips).map(({ file }) => file);
}
