// A host program's files stand for a board's flash, so each app has a working folder of its own.
import { rmSync, utimesSync } from 'node:fs';
import { digest } from '../../../system/digest';
import { listFolder, makeFolder, statOf } from '../../../system/files';
import type { Storage } from '../../parts/parts';
import { type Station, stationPath } from '../../station';

const FOLDERS_KEPT = 50;

/** Gives the folder. Without a `storage`, as after station_flash, the program works in the station's own. */
export function prepareStorage(station: Station, storage: Storage | undefined): string | undefined {
  if (!storage) return undefined;
  const pathOf = (name: string): string => stationPath(station, 'storage', name);
  const remove = (path: string): void => rmSync(path, { recursive: true, force: true });
  const folder = pathOf(digest(storage.name));
  if (storage.isErased) remove(folder);
  makeFolder(folder);
  utimesSync(folder, new Date(), new Date());
  const usedAt = (path: string): number => statOf(path)?.mtimeMs ?? 0;
  const all = listFolder(stationPath(station, 'storage')).map(({ name }) => pathOf(name));
  for (const old of all.sort((a, b) => usedAt(b) - usedAt(a)).slice(FOLDERS_KEPT)) remove(old);
  return folder;
}
