/*
 * A board's folder holds the build with the latest options, and those with other options wait on a
 * shelf beside it. They are moved there and back, rather than built there: CMake writes a folder's
 * path into it, and users, their IDEs and `west flash` know the board's folder by its one path.
 */
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digest } from '../../system/digest';
import { isFolder, isLink, listFolder, makeFolder } from '../../system/files';
import { readStamp, stampTime, UNCONFIGURED } from '../folders/stamp';
import { prepareFolder } from './preparation';

const SHELVED_BUILDS = 3;
const SHELVED_PREFIX = 'options-';

/** For what belongs to a build folder but must outlast it: the shelf, and files generated for a variant. */
export const sideFolderOf = (dir: string): string => join(dirname(dir), `.${basename(dir)}.side`);

/** The name of the build folder that an entry of `APP/build` is the side folder of, if it is one. */
export const ownerOfSideFolder = (name: string): string | undefined => /^\.(.+)\.side$/.exec(name)?.[1];

const placeOf = (dir: string, request: string): string =>
  join(sideFolderOf(dir), SHELVED_PREFIX + digest(request));

const remove = (dir: string): void => rmSync(dir, { recursive: true, force: true });

function shelve(dir: string, request: string): void {
  makeFolder(sideFolderOf(dir));
  writeFileSync(join(sideFolderOf(dir), '.gitignore'), '*\n');
  remove(placeOf(dir, request));
  try {
    renameSync(dir, placeOf(dir, request));
  } catch {
    // The folder is a mount point, or on Windows a program has it open. It is then emptied instead.
  }
}

function bringBack(dir: string, shelved: string): void {
  prepareFolder(dir, 'wipe');
  try {
    remove(dir);
    renameSync(shelved, dir);
  } catch {
    // As above. The build then starts from scratch.
  }
}

function dropLeastUsed(side: string): void {
  const shelved = listFolder(side)
    .flatMap(({ name }) => (name.startsWith(SHELVED_PREFIX) ? join(side, name) : []))
    .sort((a, b) => stampTime(b) - stampTime(a));
  for (const dir of shelved.slice(SHELVED_BUILDS)) remove(dir);
}

/** Puts the last build of `request`, a digest, into `dir`, if there is one. The caller holds the folder's lock. */
export function switchFolder(dir: string, request: string): void {
  const present = readStamp(dir);
  if (present?.request === request || isLink(dir) || isLink(sideFolderOf(dir))) return;
  if (present?.inputs && present.inputs !== UNCONFIGURED) shelve(dir, present.request);
  if (isFolder(placeOf(dir, request))) bringBack(dir, placeOf(dir, request));
  dropLeastUsed(sideFolderOf(dir));
}
