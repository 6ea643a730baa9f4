// Finds the boards that a user keeps beside an app, where west does not look by itself.
import { dirname, join, resolve } from 'node:path';
import { isFile, isFolder, listFolder, statOf } from '../../system/files';
import { foldersUpward, isInside } from '../../system/paths';
import { readYamlIfSound } from '../../system/yaml-file';
import type { Workspace } from '../workspace';
import { boardEntries } from './files';

const MAX_DEPTH = 3;

export interface OwnBoard {
  name: string;
  dir: string;
  /** Hardware model v1, which has no board.yml. */
  isOldModel: boolean;
}

function boardsIn(dir: string, depth: number): OwnBoard[] {
  const entries = listFolder(dir);
  const names = readYamlIfSound(join(dir, 'board.yml'), (file) =>
    boardEntries(file).flatMap((entry) => entry.get('name').optional?.text() ?? []),
  );
  if (names?.length) return names.map((name) => ({ name, dir, isOldModel: false }));
  const older = entries.flatMap(({ name }) => /^(.+)_defconfig$/.exec(name)?.[1] ?? []);
  if (older.length > 0) return older.map((name) => ({ name, dir, isOldModel: true }));
  const folders = depth < MAX_DEPTH ? entries.filter((entry) => !entry.isFile()) : [];
  return folders.flatMap(({ name }) => boardsIn(join(dir, name), depth + 1));
}

/** The boards that `-DBOARD_ROOT=root` would add. */
export const boardsUnder = (root: string): OwnBoard[] => boardsIn(join(root, 'boards'), 0);

/** An app's folder and those above it, up to the top of its repository or of the workspace. */
function foldersAround(app: string, workspace: Workspace): string[] {
  const folders = foldersUpward(app);
  const top = folders.findIndex((folder) => folder === workspace.dir || statOf(join(folder, '.git')));
  return top < 0 ? [app, dirname(app)] : folders.slice(0, top + 1);
}

/** The folders near `apps` that have a `boards/`, nearest first. Zephyr's own is none of them. */
export function rootsAround(apps: string[], workspace: Workspace): string[] {
  const { manifestDir, zephyrBase } = workspace;
  const near = [
    ...apps.flatMap((app) => foldersAround(app, workspace)),
    ...(manifestDir ? [manifestDir] : []),
  ];
  return [...new Set(near)].filter(
    (folder) => !(zephyrBase && isInside(zephyrBase, folder)) && isFolder(join(folder, 'boards')),
  );
}

/** west finds the boards of the manifest's repository if its module.yml says where they are. */
export function isKnownToWest(root: string, { manifestDir }: Workspace): boolean {
  const module = manifestDir && join(manifestDir, 'zephyr/module.yml');
  if (!module || !isFile(module)) return false;
  const declared = readYamlIfSound(module, (file) =>
    file.get('build').get('settings').get('board_root').optional?.text(),
  );
  return declared !== undefined && resolve(manifestDir, declared) === root;
}
