import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from './failure';
import { makeFolder, removeIfEmpty, unlessMissing } from './files';
import { folderChange } from './folder-change';
import { ownedName, ownerLives } from './process-identity';

/*
 * A lock between processes, taken in order of arrival. It is a folder:
 *
 *   wait-TICKET/TICKET   one for each waiter
 *   held-N/TICKET        the holder of place N
 *
 * A waiter renames its own folder to held-N, which the system allows only while that is absent or
 * empty. A dead holder's file is removed by its unique name, so no taker can remove a newer one.
 */

export interface Lock {
  release(): void;
}

export interface LockOptions {
  /** Gives up with the signal's reason. */
  signal?: AbortSignal;
  /** How many may hold the lock at once. */
  places?: number;
  /** Called once, if there is a wait. */
  onWait?: () => void;
}

/** How late a waiter may notice that a holder has died. */
const POLL_MS = 50;

function drawTicket(folder: string): string {
  const ticket = ownedName();
  for (let tries = 1; ; tries++) {
    try {
      makeFolder(join(folder, `wait-${ticket}`));
      writeFileSync(join(folder, `wait-${ticket}`, ticket), '');
      return ticket;
    } catch (error) {
      rmSync(join(folder, `wait-${ticket}`), { recursive: true, force: true });
      // The last holder removes the empty folder, perhaps between our two mkdirs.
      if (errorCode(error) !== 'ENOENT' || tries === 100) throw error;
    }
  }
}

/** Says whether the entry's process lives, and removes the entry if not. */
function survivesSweep(folder: string, name: string): boolean {
  if (ownerLives(name)) return true;
  rmSync(join(folder, name), { recursive: true, force: true });
  return false;
}

function tryPlace(folder: string, ticket: string, place: string): Lock | undefined {
  const holders = unlessMissing(() => readdirSync(place));
  if (holders?.some((holder) => survivesSweep(place, holder))) return undefined;
  // Windows renames onto no folder, however empty.
  if (holders) removeIfEmpty(place);
  try {
    renameSync(join(folder, `wait-${ticket}`), place);
  } catch (error) {
    const taken = ['ENOTEMPTY', 'EEXIST', ...(process.platform === 'win32' ? ['EPERM'] : [])];
    if (taken.includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
  return {
    release(): void {
      rmSync(join(place, ticket), { force: true });
      removeIfEmpty(place);
      removeIfEmpty(folder);
    },
  };
}

const waitersAhead = (folder: string, ticket: string): string[] =>
  readdirSync(folder).filter((name) => name.startsWith('wait-') && name < `wait-${ticket}`);

function tryTurn(folder: string, ticket: string, places: number, ahead: string[]): Lock | undefined {
  if (ahead.some((name) => survivesSweep(folder, name))) return undefined;
  for (let place = 0; place < places; place++) {
    const lock = tryPlace(folder, ticket, join(folder, `held-${place}`));
    if (lock) return lock;
  }
  return undefined;
}

function withdraw(folder: string, ticket: string): void {
  rmSync(join(folder, `wait-${ticket}`), { recursive: true, force: true });
  removeIfEmpty(folder);
}

/** Undefined when the lock is held or waited for. */
export function tryLock(folder: string): Lock | undefined {
  const ticket = drawTicket(folder);
  let lock: Lock | undefined;
  try {
    lock = tryTurn(folder, ticket, 1, waitersAhead(folder, ticket));
    return lock;
  } finally {
    if (!lock) withdraw(folder, ticket);
  }
}

export async function acquireLock(
  folder: string,
  { signal, places = 1, onWait }: LockOptions = {},
): Promise<Lock> {
  const ticket = drawTicket(folder);
  const since = Date.now();
  try {
    for (let round = 0; ; round++) {
      signal?.throwIfAborted();
      const ahead = waitersAhead(folder, ticket);
      const lock = tryTurn(folder, ticket, places, ahead);
      if (lock) return lock;
      if (round === 0) onWait?.();
      // Without a watch, short holds are polled quickly; long ones, and long lines, gently.
      await (folderChange(join(folder, ahead.sort().at(-1) ?? 'held-0'), POLL_MS) ??
        sleep(Math.min(POLL_MS, 1 + 4 * ahead.length + (Date.now() - since) / 50)));
    }
  } catch (error) {
    withdraw(folder, ticket);
    throw error;
  }
}

export async function withLock<T>(
  folder: string,
  work: () => T | Promise<T>,
  options?: LockOptions,
): Promise<T> {
  const lock = await acquireLock(folder, options);
  try {
    return await work();
  } finally {
    lock.release();
  }
}
