// A mark is a locked file (see presence.ts) whose name tells which process placed it, and when.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listFolder } from './files';
import { type HolderState, type Presence, showPresence, stateOfPresence } from './presence';
import { type ProcessIdentity, randomWord, thisProcess } from './process-identity';

export interface Mark extends Presence {
  name: string;
}

let namesMade = 0;

/** Unique across containers. It begins with the time, and ends with this process's pid and start time. */
export function newMarkName(): string {
  const { pid, started } = thisProcess();
  return [Date.now(), String(++namesMade).padStart(9, '0'), randomWord(), pid, started].join('-');
}

/** The process that placed the mark of this name. */
function processNamedBy(name: string): ProcessIdentity {
  const [pid, started = ''] = name.split('-').slice(-2);
  return { pid: Number(pid), started };
}

export const stateOfMark = (path: string): HolderState =>
  stateOfPresence(path, processNamedBy(basename(path)));

/** Those of processes that are neither gone nor stopped, oldest first. Changes nothing. */
export function liveMarks(folder: string, label = ''): string[] {
  return listFolder(folder)
    .map(({ name }) => name)
    .filter((name) => name.startsWith(label) && !name.startsWith('.'))
    .filter((name) => stateOfMark(join(folder, name)) === 'active');
}

export function sweepMarks(folder: string, names = listFolder(folder).map(({ name }) => name)): void {
  for (const path of names.map((name) => join(folder, name)))
    if (stateOfMark(path) === 'gone') rmSync(path, { recursive: true, force: true });
}

/** Also clears away the marks of processes that died. */
export function placeMark(folder: string, label = ''): Mark {
  sweepMarks(folder);
  const name = label + newMarkName();
  return { name, ...showPresence(join(folder, name)) };
}
