import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type WalkedEntry, walkFiles } from '../../jobs/building/walk';
import { isBuildFolder } from './folder';

const MAX_DEPTH = 8;
const SCENARIO = /^scenarios\/.*\.ya?ml$/;

function isOtherFolder({ name, path, file }: WalkedEntry): boolean {
  const isOutput = /^(build$|twister-out|node_modules$)/.test(name) || isBuildFolder(file);
  const isOtherProject =
    path === name && (/^(tests|samples|docs?)$/.test(name) || existsSync(join(file, 'Kconfig.zephyr')));
  return isOutput || isOtherProject || path.split('/').length > MAX_DEPTH;
}

/** An app's files, without its tests, scenarios and outputs. Those that git ignores are among them: a `local.conf` configures a build like any other. */
export function filesUnder(dir: string): string[] {
  const skips = (entry: WalkedEntry): boolean =>
    entry.name.startsWith('.') || SCENARIO.test(entry.path) || (entry.isFolder && isOtherFolder(entry));
  return walkFiles(dir, skips).map(({ file }) => file);
}
