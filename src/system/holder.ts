// How a record names the process that holds it: a job its supervisor, a station its keeper, a lease its run.
import { basename, join } from 'node:path';
import { type Mark, placeMark } from './marks';
import { type HolderState, stateOfPresence } from './presence';
import { isInReach, isSurelyAlive, type ProcessIdentity, thisProcess } from './process-identity';
import { killProcess, signalProcess } from './process-tree';

export interface Holder extends ProcessIdentity {
  /** Its mark in the state folder's `processes/`. A record from before there were marks has none, and its holder counts as gone. */
  mark?: string;
}

const marksFolder = (stateDir: string): string => join(stateDir, 'processes');
const ownMarks = new Map<string, Mark>();

function removeOwnMarks(): void {
  try {
    for (const mark of ownMarks.values()) mark.remove();
  } catch {
    // A mark that stays behind counts for nothing, and the next process removes it.
  }
}

/** This process, as the records in `stateDir` name it from now until it ends. */
export function thisHolder(stateDir: string): Holder {
  let mark = ownMarks.get(stateDir);
  if (!mark?.isInPlace()) {
    mark?.remove();
    mark = placeMark(marksFolder(stateDir));
    if (ownMarks.size === 0) process.on('exit', removeOwnMarks);
    ownMarks.set(stateDir, mark);
  }
  return { ...thisProcess(), mark: mark.name };
}

/** Speeds up later locks on Linux: each then links to this process's mark, instead of starting flock(1). */
export function expectManyLocks(stateDir: string): void {
  if (process.platform === 'linux') thisHolder(stateDir);
}

export function stateOfHolder(stateDir: string, holder: Holder): HolderState {
  if (typeof holder.mark !== 'string') return 'gone';
  return stateOfPresence(join(marksFolder(stateDir), basename(holder.mark)), holder);
}

export const holderLives = (stateDir: string, holder: Holder): boolean =>
  stateOfHolder(stateDir, holder) !== 'gone';

/** Sends SIGTERM, if the pid is surely still the holder's. Says whether it was sent. */
export function signalHolder(stateDir: string, holder: Holder): boolean {
  return holderLives(stateDir, holder) && isSurelyAlive(holder) && signalProcess(holder.pid, 'SIGTERM');
}

/** Does nothing to one in another PID namespace, or whose pid may have passed to another process. */
export function killHolder(stateDir: string, holder: Holder): void {
  // Windows tells no start time. But no child inherits a lock there, so a live mark proves that the pid is the holder's.
  const isSure = process.platform === 'win32' ? isInReach(holder) : isSurelyAlive(holder);
  if (isSure && holderLives(stateDir, holder)) killProcess(holder.pid);
}
