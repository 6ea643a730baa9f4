/*
 * The one way to tell whether a holder is alive. It keeps a file locked, its presence, beside what it
 * holds. The kernel drops that lock when the process ends, every container sees it, and a copy of the
 * file does not have it. The holder also touches the file each second, which a stopped process cannot.
 *
 * An empty file has no lock, because its file system has none. The holder's pid then decides.
 */
import {
  type BigIntStats,
  closeSync,
  fchmodSync,
  fstatSync,
  futimesSync,
  linkSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { steadyNow } from './clock';
import { errorCode } from './failure';
import { makeFolder, namingFile, unlessMissing } from './files';
import { createLocked, isLocked } from './kernel-lock';
import { isAlive, type ProcessIdentity, pidSpace } from './process-identity';
import { processStatus } from './process-table';

/** A `stopped` holder lives but does nothing, as after Ctrl-Z. It may go on at any moment. */
export type HolderState = 'active' | 'stopped' | 'gone';

export interface Presence {
  /** False once the file was removed or replaced. */
  isInPlace(): boolean;
  remove(): void;
}

const TOUCH_MS = 1000;
const STOPPED_AFTER_MS = 5000;
/** Checking the lock of a holder in another container starts a program, so a "locked" is cached for this long. */
const BELIEVED_MS = 500;

/** The steady clock as a file's time. It counts from 2001, since some file systems store nothing before 1980. */
const touchTime = (): number => 1e12 + steadyNow();
const statExactly = (path: string): BigIntStats | undefined =>
  unlessMissing(() => statSync(path, { bigint: true, throwIfNoEntry: false }));
const idOf = (stats: BigIntStats | undefined): string => `${stats?.dev}:${stats?.ino}`;
/** What a presence file holds. It matches only for a reader in the same PID namespace, and never in a copy of the file. */
const signatureOf = (id: string): string => `${pidSpace()} ${id}\n`;

interface LockedFile {
  file: number;
  id: string;
  /** Its hard links. */
  paths: Set<string>;
  timer: NodeJS.Timeout;
}

const lockedFiles = new Set<LockedFile>();

/** A child that inherits these keeps this process's locks for as long as it runs. */
export const presenceDescriptors = (): number[] => [...lockedFiles].map(({ file }) => file);

function touch(file: number): void {
  try {
    futimesSync(file, touchTime() / 1000, touchTime() / 1000);
  } catch {
    // Others will take this process for suspended. At worst they pass it in a queue.
  }
}

function create(path: string): LockedFile {
  // Nobody may see it before it is locked. Windows does both in one step, and renames no locked file.
  const draft = process.platform === 'win32' ? path : join(dirname(path), `.${basename(path)}`);
  const { file, locked } = createLocked(draft);
  try {
    const id = idOf(fstatSync(file, { bigint: true }));
    if (locked) writeFileSync(file, signatureOf(id));
    // Other users must be able to ask, whatever the umask.
    if (locked && draft !== path) fchmodSync(file, 0o644);
    touch(file);
    if (draft !== path) renameSync(draft, path);
    return { file, id, paths: new Set(), timer: setInterval(touch, TOUCH_MS, file).unref() };
  } catch (error) {
    closeSync(file);
    rmSync(draft, { force: true });
    throw namingFile(error, dirname(path));
  }
}

/** On Linux, locking a new file starts flock(1). A hard link to a file that this process has locked avoids that. */
function link(path: string): LockedFile | undefined {
  if (process.platform !== 'linux') return undefined;
  return [...lockedFiles].find(({ paths: [source = ''], id }) => {
    try {
      if (idOf(statExactly(source)) !== id) return false;
      linkSync(source, path);
      return true;
    } catch {
      return false;
    }
  });
}

function linkOrCreate(path: string): LockedFile {
  for (let tries = 1; ; tries++) {
    try {
      makeFolder(dirname(path));
      return link(path) ?? create(path);
    } catch (error) {
      // Someone who tidies up may remove the empty folder, or the draft.
      if (errorCode(error) !== 'ENOENT' || tries === 100) throw error;
    }
  }
}

/** `path` must be a name that no other process uses. */
export function showPresence(path: string): Presence {
  const locked = linkOrCreate(path);
  lockedFiles.add(locked);
  locked.paths.add(path);
  return {
    isInPlace: () => idOf(statExactly(path)) === locked.id,
    remove(): void {
      if (!locked.paths.delete(path)) return;
      if (locked.paths.size === 0) {
        lockedFiles.delete(locked);
        clearInterval(locked.timer);
        closeSync(locked.file);
      }
      rmSync(path, { force: true });
    },
  };
}

const believedUntil = new Map<string, number>();

function seemsLocked(path: string, id: string): boolean | undefined {
  for (const [known, until] of believedUntil) if (until < steadyNow()) believedUntil.delete(known);
  if (believedUntil.has(id)) return true;
  const answer = isLocked(path);
  if (answer) believedUntil.set(id, steadyNow() + BELIEVED_MS);
  return answer;
}

/** Asking for a file's lock starts a program on Linux, so /proc is read instead where the holder's pid is valid here. */
function stateByLock(path: string, id: string, holder: ProcessIdentity): HolderState {
  const stateIf = (locked: boolean | undefined): HolderState =>
    (locked ?? isAlive(holder)) ? 'active' : 'gone';
  if (process.platform !== 'linux') return stateIf(isLocked(path));
  if (unlessMissing(() => readFileSync(path, 'latin1')) !== signatureOf(id))
    return stateIf(seemsLocked(path, id));
  const status = processStatus(holder.pid);
  // The watchdogs of a process that died keep its locks a little longer.
  if (status?.started !== holder.started || status.state === 'ended') return stateIf(isLocked(path));
  return status.state === 'stopped' ? 'stopped' : 'active';
}

/** `holder` is the process that the presence at `path` belongs to. */
export function stateOfPresence(path: string, holder: ProcessIdentity): HolderState {
  const stats = statExactly(path);
  if (!stats?.isFile()) return 'gone';
  if (stats.size === 0n) return isAlive(holder) ? 'active' : 'gone';
  const id = idOf(stats);
  if ([...lockedFiles].some((own) => own.id === id)) return 'active';
  const state = stateByLock(path, id, holder);
  const isSilent = Math.abs(touchTime() - Number(stats.mtimeMs)) > STOPPED_AFTER_MS;
  return state === 'active' && isSilent ? 'stopped' : state;
}
