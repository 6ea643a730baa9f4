import { createHash } from 'node:crypto';
import { createReadStream, readFileSync } from 'node:fs';
import { encodeName } from '../../formats/build-tools/file-names';
import { isObject } from '../../formats/json/value';
import { digest } from '../../system/digest';
import { MiB } from '../../system/limits';
import { readCache } from '../../system/records';
import { folderOfListing, isListing, isPattern, listedIn, matchesOf } from './listings';
import { statFile } from './walk';

/** A file's content in short. While its inode and time of change stay as given, it need not be read again. */
export type Hashed = [hash: string, inode?: number, changedMs?: number];

/** These stand in for a hash. */
const ABSENT = 'absent';
const UNREADABLE = 'unreadable';

/** Some file systems keep times this coarsely, so a younger file could change again and keep its time. */
const TIME_STEP_MS = 2000;
const MAX_RECORD_BYTES = 500 * MiB;

async function hashContent(file: string, size: number): Promise<string> {
  const hash = createHash('sha256');
  if (size < MiB) hash.update(readFileSync(encodeName(file)));
  else for await (const chunk of createReadStream(encodeName(file))) hash.update(chunk);
  return hash.digest('base64url').slice(0, 16);
}

const hashNames = (names: string[]): string => digest(names.sort().join('\0').replaceAll('\\', '/'));

export function isUntouched(file: string, [, inode, changedMs]: Hashed): boolean {
  const stats = statFile(isListing(file) ? folderOfListing(file) : file);
  return stats !== undefined && inode === stats.ino && changedMs === stats.ctimeMs;
}

/** Gives `known` itself if the file has not been touched since. A listing or a pattern is hashed by the names in it. */
export async function hashFile(file: string, known?: Hashed): Promise<Hashed> {
  if (known && isUntouched(file, known)) return known;
  const folder = isListing(file) ? folderOfListing(file) : undefined;
  const stats = statFile(folder ?? file);
  const isSettled = stats !== undefined && Date.now() - stats.ctimeMs > TIME_STEP_MS;
  if (!stats) return [isPattern(file) ? hashNames(matchesOf(file).names) : ABSENT];
  if (!stats.isFile() && !folder) return [UNREADABLE];
  const hash = folder
    ? hashNames(Object.values(listedIn(folder)).flat())
    : await hashContent(file, stats.size).catch(() => UNREADABLE);
  return isSettled ? [hash, stats.ino, stats.ctimeMs] : [hash];
}

/** A record with an entry for each of a folder's `files`, which may pass the size limit of other records. */
export const readFileRecord = <T extends { files: object }>(path: string): T | undefined =>
  readCache<T>(path, ({ files }) => isObject(files), MAX_RECORD_BYTES);
