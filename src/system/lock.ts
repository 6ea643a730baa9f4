import { existsSync, readdirSync, renameSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from './failure';
import { makeFolder, removeIfEmpty, unlessMissing } from './files';
import { newMarkName, stateOfMark, sweepMarks } from './marks';
import { type HolderState, type Presence, showPresence } from './presence';

/*
 * A lock between processes, taken in order of arrival. It is a folder:
 *
 *   by-TICKET            the presence of each waiter and holder
 *   wait-TICKET/TICKET   one for each waiter
 *   held-N/TICKET        the holder of place N
 *
 * A waiter renames its own folder to held-N, which the system allows only while that is absent or
 * empty. A dead holder's ticket is removed by its unique name, so no taker can remove a newer one.
 */

export interface Lock {
  /** A folder that exists only while the lock is held, so that a rename into or out of it fails afterwards. */
  readonly ticket: string;
  release(): void;
}

export interface LockOptions {
  /** Gives up with the signal's reason. */
  signal?: AbortSignal;
  /** How many may hold the lock at once. */
  places?: number;
  /** Takes the lock away from a suspended holder. Safe only if a holder writes through its `ticket`, and so fails once that is gone. */
  overtakes?: boolean;
  /** Called once, if there is a wait. */
  onWait?: () => void;
}

/** How late a waiter may notice that a holder has died. */
const POLL_MS = 50;

const remove = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
const namesIn = (folder: string): string[] => unlessMissing(() => readdirSync(folder)) ?? [];

/** Gives a folder a name that is free, or that of an empty folder. False if the name is taken. */
function renameFolder(from: string, to: string): boolean {
  const isWindows = process.platform === 'win32';
  // Windows renames onto no folder, however empty.
  if (isWindows) removeIfEmpty(to);
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (['ENOTEMPTY', 'EEXIST', ...(isWindows ? ['EPERM', 'EBUSY'] : [])].includes(errorCode(error) ?? ''))
      return false;
    throw error;
  }
}

/**
 * Settles when the folder is changed, moved or gone, and after `limitMs` at the latest.
 * Undefined where the system cannot tell: macOS reports late, and on Windows a watch pins the folder.
 */
function folderChange(folder: string, limitMs: number): Promise<void> | undefined {
  if (process.platform !== 'linux') return undefined;
  try {
    const watcher = watch(folder);
    return new Promise((resolve) => {
      const settle = (): void => {
        clearTimeout(timer);
        watcher.close();
        resolve();
      };
      const timer = setTimeout(settle, limitMs);
      watcher.on('change', settle).on('error', settle);
    });
  } catch (error) {
    // Any other error says that the system is out of watches.
    return errorCode(error) === 'ENOENT' ? Promise.resolve() : undefined;
  }
}

/** One process's request for a lock. */
class Request {
  private readonly name = newMarkName();
  private readonly waiting: string;
  private readonly presence: Presence;
  /** The folder of the waiter or holder just ahead. A change there may mean that it is this request's turn. */
  blocker = '';

  constructor(
    private readonly folder: string,
    private readonly options: LockOptions,
  ) {
    this.waiting = join(folder, `wait-${this.name}`);
    try {
      this.presence = showPresence(join(folder, `by-${this.name}`));
    } catch (error) {
      removeIfEmpty(folder);
      throw error;
    }
    try {
      makeFolder(this.waiting);
      makeFolder(join(this.waiting, this.name));
    } catch (error) {
      this.withdraw();
      throw error;
    }
  }

  tryTurn(): Lock | undefined {
    const ahead = readdirSync(this.folder)
      .filter((name) => name.startsWith('wait-') && name < `wait-${this.name}`)
      .sort()
      .findLast((name) => this.sweep(name.slice('wait-'.length), join(this.folder, name)) === 'active');
    this.blocker = join(this.folder, ahead ?? 'held-0');
    if (ahead) return undefined;
    for (let place = 0; place < (this.options.places ?? 1); place++) {
      const lock = this.tryPlace(join(this.folder, `held-${place}`));
      if (lock) return lock;
    }
    return undefined;
  }

  withdraw(): void {
    remove(this.waiting);
    this.leave();
  }

  /** Gives the state of a ticket's process, and removes `entry` if that is gone. */
  private sweep(ticket: string, entry: string): HolderState {
    const mark = join(this.folder, `by-${ticket}`);
    const state = stateOfMark(mark);
    if (state === 'gone') for (const path of [entry, mark]) remove(path);
    return state;
  }

  private tryPlace(place: string): Lock | undefined {
    for (const holder of namesIn(place)) {
      const state = this.sweep(holder, join(place, holder));
      if (state === 'stopped' && this.options.overtakes) remove(join(place, holder));
      else if (state !== 'gone') return undefined;
    }
    if (!renameFolder(this.waiting, place)) return undefined;
    const ticket = join(place, this.name);
    return {
      ticket,
      release: (): void => {
        remove(ticket);
        removeIfEmpty(place);
        this.leave();
      },
    };
  }

  /** The last to leave also removes what killed processes left. */
  private leave(): void {
    this.presence.remove();
    const names = namesIn(this.folder);
    if (names.some((name) => /^(wait|held)-/.test(name))) return;
    sweepMarks(this.folder, names);
    removeIfEmpty(this.folder);
  }
}

/** False once the lock is released, or was taken from a stopped holder. */
export const isStillHeld = (ticket: string): boolean => existsSync(ticket);

/** Undefined when the lock is held or waited for. */
export function tryLock(folder: string, options: Pick<LockOptions, 'overtakes'> = {}): Lock | undefined {
  const request = new Request(folder, options);
  let lock: Lock | undefined;
  try {
    lock = request.tryTurn();
    return lock;
  } finally {
    if (!lock) request.withdraw();
  }
}

export async function acquireLock(folder: string, options: LockOptions = {}): Promise<Lock> {
  const request = new Request(folder, options);
  try {
    for (let round = 0; ; round++) {
      options.signal?.throwIfAborted();
      const lock = request.tryTurn();
      if (lock) return lock;
      if (round === 0) options.onWait?.();
      // Without a watch, short holds are polled quickly, and long ones gently.
      await (folderChange(request.blocker, POLL_MS) ?? sleep(Math.min(POLL_MS, 1 + round)));
    }
  } catch (error) {
    request.withdraw();
    throw error;
  }
}

export async function withLock<T>(
  folder: string,
  work: (lock: Lock) => T | Promise<T>,
  options?: LockOptions,
): Promise<T> {
  const lock = await acquireLock(folder, options);
  try {
    return await work(lock);
  } finally {
    lock.release();
  }
}
