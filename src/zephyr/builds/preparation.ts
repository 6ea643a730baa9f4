import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { configuredFolders, findArtifacts } from '../../jobs/built/layout';
import { Failure } from '../../system/failure';
import { isLink, listFolder, readOrEmpty } from '../../system/files';
import { isBuildFolder } from '../folders/folder';
import { OWN_PREFIX } from '../folders/stamp';

/** TF-M is a CMake build of its own, which is given some options only while they are on. */
const CONFIGURATION = ['tfm', 'CMakeCache.txt', 'domains.yaml', 'zephyr/.config', 'zephyr/zephyr.dts'];

/** `reconfigure` forgets the configuration but keeps the objects, which ninja checks by itself. */
export type Preparation = 'reuse' | 'reconfigure' | 'wipe';

/** Where Python, the board and the C library are. Finding them takes a tenth of a build, and Kconfig has no say in it. */
const SEARCH_RESULTS = /^(_Python3_\w+|BOARD_DIR|BOARD_DIRECTORIES|SYSROOT_DIR):.*\n/gm;

/** Forgets the configuration, except for what an edit to a Kconfig fragment or an overlay cannot change. */
export function prepareForNewFragments(dir: string): void {
  const cache = join(dir, 'CMakeCache.txt');
  const kept = readOrEmpty(cache).replaceAll('\r', '').match(SEARCH_RESULTS) ?? [];
  prepareFolder(dir, 'reconfigure');
  writeFileSync(cache, kept.join(''));
}

export function prepareFolder(dir: string, preparation: Preparation): void {
  if (preparation === 'reconfigure') {
    const settings = configuredFolders(dir).flatMap((folder) =>
      CONFIGURATION.map((name) => join(folder, name)),
    );
    for (const file of [...findArtifacts(dir).all, ...settings])
      rmSync(file, { recursive: true, force: true });
  }
  if (preparation !== 'wipe') return;
  const entries = listFolder(dir);
  if (entries.length > 0 && (!isBuildFolder(dir) || isLink(dir))) {
    throw new Failure(
      'BUILD_FOLDER_IN_USE',
      `${dir} is a link, or holds files but no build, so it will not be emptied. Move it away.`,
    );
  }
  // The stamp stays: it marks the folder as ours if this is cut short.
  for (const { name } of entries.filter((entry) => !entry.name.startsWith(OWN_PREFIX)))
    rmSync(join(dir, name), { recursive: true, force: true });
}
