import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from './files';
import { isAlive, thisProcess } from './process-identity';

/** An empty file that counts for as long as its process lives. Removing one needs no free disk space. */
export interface Mark {
  /** Names with one label sort by age. */
  name: string;
  remove(): void;
}

let marksMade = 0;

function isLive(name: string): boolean {
  const [pid, started = ''] = name.split('-').slice(-2);
  return isAlive({ pid: Number(pid), started });
}

/** Oldest first. Changes nothing. */
export function liveMarks(folder: string, label = ''): string[] {
  return listFolder(folder)
    .map(({ name }) => name)
    .filter((name) => name.startsWith(label) && isLive(name));
}

/** Also clears away the marks of processes that died. */
export function placeMark(folder: string, label = ''): Mark {
  const remove = (name: string): void => rmSync(join(folder, name), { recursive: true, force: true });
  for (const { name } of listFolder(folder)) if (!isLive(name)) remove(name);
  const { pid, started } = thisProcess();
  const name = label + [Date.now(), String(++marksMade).padStart(9, '0'), pid, started].join('-');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), '');
  return { name, remove: () => remove(name) };
}
