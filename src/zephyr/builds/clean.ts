import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { plural } from '../../formats/text/text';
import { runningJobs } from '../../jobs/store';
import { Failure } from '../../system/failure';
import { isLink, listFolder, removeIfEmpty } from '../../system/files';
import { type Lock, tryLock } from '../../system/lock';
import type { Asker } from '../../tool/context';
import { resolveApp } from '../apps';
import { allBuiltFolders, checkBoard, folderName, lockOf } from '../folders/folder';
import { findWorkspace } from '../workspace';
import { ownerOfSideFolder } from './shelf';

export interface CleanResult {
  message: string;
  removed: string[];
}

/** Takes every lock before anything is removed, so that a refusal changes nothing. */
async function whileIdle(dirs: string[], work: () => Promise<void>): Promise<void> {
  const locks: Lock[] = [];
  try {
    for (const dir of dirs) {
      const lock = tryLock(lockOf(dir));
      if (!lock)
        throw new Failure(
          'BUILD_RUNNING',
          `A build is using ${dir}. Wait for it, or stop it with build_cancel.`,
        );
      locks.push(lock);
    }
    await work();
  } finally {
    for (const lock of locks) lock.release();
  }
}

export async function clean(
  args: { app: string; board?: string; workspace_path?: string },
  asker: Asker,
): Promise<CleanResult> {
  const app = resolveApp(asker, findWorkspace(asker, args.workspace_path), args.app);
  const root = join(app.path, 'build');
  if (args.board !== undefined) checkBoard(args.board);
  if (isLink(root)) {
    throw new Failure(
      'PATH_NOT_ALLOWED',
      `${root} is a symbolic link, and clean follows none. Remove the builds behind it yourself.`,
    );
  }
  // Reading the jobs ends any compiler that a dead one left in these folders.
  await runningJobs(asker.project);

  const built = allBuiltFolders(app.path);
  const wanted = args.board && folderName(args.board);
  // A variant's folder is named after its board, and then the variant.
  const isWanted = (name: string): boolean =>
    !wanted || (name.startsWith(wanted) && /^(\.[a-z]+)*$/.test(name.slice(wanted.length)));
  const removed = built
    .filter(({ dir, board }) => !isLink(dir) && isWanted(dir === root ? folderName(board) : basename(dir)))
    .map(({ dir }) => dir);
  const perBoard = removed.filter((dir) => dir !== root);
  const sides = listFolder(root).flatMap(({ name }) => {
    const owner = ownerOfSideFolder(name);
    return owner && isWanted(owner) ? { path: join(root, name), owner: join(root, owner) } : [];
  });
  // A build made directly in `build` shares that folder with the per-board builds and their locks.
  const directParts = (removed.includes(root) ? listFolder(root) : [])
    .flatMap(({ name }) => (name.endsWith('.lock') || ownerOfSideFolder(name) ? [] : join(root, name)))
    .filter((path) => !built.some(({ dir }) => dir === path));
  await whileIdle([...new Set([...perBoard, ...sides.map(({ owner }) => owner)])], async () => {
    for (const path of [...perBoard, ...sides.map((side) => side.path), ...directParts])
      await rm(path, { recursive: true, force: true });
  });
  if (removed.length > 0) removeIfEmpty(root);
  const message =
    removed.length > 0
      ? `Removed ${plural(removed.length, 'build folder')} of ${app.name}.`
      : `${app.name} has no such build.`;
  return { message, removed };
}
