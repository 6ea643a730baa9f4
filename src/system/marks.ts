import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, makeFolder } from './files';
import { ownedName, ownerLives } from './process-identity';

/** An empty file that counts for as long as its process lives. Removing one needs no free disk space. */
export interface Mark {
  /** Names with one label sort by age. */
  name: string;
  remove(): void;
}

/** Oldest first. Changes nothing. */
export function liveMarks(folder: string, label = ''): string[] {
  return listFolder(folder)
    .map(({ name }) => name)
    .filter((name) => name.startsWith(label) && ownerLives(name));
}

/** Also clears away the marks of processes that died. */
export function placeMark(folder: string, label = ''): Mark {
  const remove = (name: string): void => rmSync(join(folder, name), { recursive: true, force: true });
  for (const { name } of listFolder(folder)) if (!ownerLives(name)) remove(name);
  const name = label + ownedName();
  makeFolder(folder);
  writeFileSync(join(folder, name), '');
  return { name, remove: () => remove(name) };
}
