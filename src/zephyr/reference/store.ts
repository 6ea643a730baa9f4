// Keeps what was made of many files, in memory and in the state folder, for as long as none of them changes.
import { join } from 'node:path';
import { BUILD_HASH } from '../../system/identity';
import { MiB } from '../../system/limits';
import { type Project, statePathForWriting } from '../../system/project';
import { readCache, writeRecord } from '../../system/records';
import { type ChangeTimes, isUnchanged, type NotingReader } from './reading';

const FOLDER = 'index';
const MAX_BYTES = 256 * MiB;

interface Kept<T> {
  /** All that the value rests on besides its files. */
  key: string;
  times: ChangeTimes;
  value: T;
}

const inMemory = new Map<string, Kept<unknown>>();

export function recall<T>(project: Project | undefined, name: string, key: string): T | undefined {
  const isCurrent = (kept: Partial<Kept<unknown>> | undefined): boolean =>
    kept?.key === BUILD_HASH + key && Array.isArray(kept.times) && isUnchanged(kept.times);
  if (!isCurrent(inMemory.get(name))) {
    const file = project && join(project.stateDir, FOLDER, `${name}.json`);
    const stored = file && readCache<Kept<T>>(file, isCurrent, MAX_BYTES);
    if (!stored) return undefined;
    inMemory.set(name, stored);
  }
  return inMemory.get(name)?.value as T;
}

export function remember<T>(
  project: Project | undefined,
  name: string,
  key: string,
  { times }: NotingReader,
  value: T,
): T {
  const kept = { key: BUILD_HASH + key, times, value };
  inMemory.set(name, kept);
  try {
    if (project) writeRecord(statePathForWriting(project, FOLDER, `${name}.json`), kept, { durable: false });
  } catch {
    // The value is right without a copy on disk.
  }
  return value;
}
