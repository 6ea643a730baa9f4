import { isObject, tryParseJson } from '../formats/json/value';
import { Failure } from './failure';
import { readText, type WriteOptions, writeAtomically } from './files';

/** Raised only together with a migration; docs/internals/storage.md lists the records. */
export const FORMAT = 1;

export function writeRecord(path: string, record: object, options?: WriteOptions): void {
  writeAtomically(path, `${JSON.stringify({ format: FORMAT, ...record })}\n`, options);
}

/** Undefined when the file is absent. `isWhole` checks the fields that the caller relies on. */
export function readRecord<T>(
  path: string,
  isWhole: (record: Partial<T>) => boolean,
  maxBytes?: number,
): T | undefined {
  const text = readText(path, maxBytes);
  if (text === undefined) return undefined;
  const record = tryParseJson(text);
  if (isObject(record) && typeof record.format === 'number' && record.format > FORMAT) {
    throw new Failure('STATE_TOO_NEW', `${path} was written by a newer bringup. Upgrade this one.`);
  }
  if (isObject(record) && record.format === FORMAT && isWhole(record as Partial<T>)) return record as T;
  throw new Failure('STATE_DAMAGED', `${path} is damaged. Move it away, then try again.`);
}

/** For a record that can be made again: a damaged one reads as absent. */
export function readCache<T>(
  path: string,
  isWhole: (record: Partial<T>) => boolean,
  maxBytes?: number,
): T | undefined {
  try {
    return readRecord(path, isWhole, maxBytes);
  } catch {
    return undefined;
  }
}
