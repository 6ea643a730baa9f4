// The plugin's parts, and the agents that edit its files, spell one field in several ways.
import { FormatError } from '../formats/format-error';
import { isObject, type JsonObject } from '../formats/json/value';
import { clip } from '../formats/text/text';

const knownSpellings = new Map<string, [string, string]>();

/** In snake case and in camel case. Kept, since every update replays the whole queue. */
export function spellings(name: string): [snake: string, camel: string] {
  const known = knownSpellings.get(name);
  if (known) return known;
  knownSpellings.set(name, [name, name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())]);
  return spellings(name);
}

export const isGiven = (value: unknown): boolean => value !== undefined && value !== null && value !== '';
export const quoteValue = (value: unknown): string => clip(JSON.stringify(value) ?? 'missing', 60);

/** The value under the first of `names` that has one. */
export function pick(object: JsonObject, names: string[]): unknown {
  for (const name of names) if (isGiven(object[name])) return object[name];
  return undefined;
}

export const textOf = (value: unknown): string | undefined =>
  (typeof value === 'string' && value !== '') || typeof value === 'number' ? String(value) : undefined;

/** A status or a severity, in any letter case. */
export const wordOf = (value: unknown): string | undefined => textOf(value)?.trim().toLowerCase();

export function numberOf(value: unknown): number | undefined {
  const number = Number(textOf(value)?.trim() || Number.NaN);
  return Number.isFinite(number) ? number : undefined;
}

export function countIn(object: JsonObject, name: string, fallback: number): number {
  const value = pick(object, spellings(name));
  if (value === undefined) return fallback;
  const count = numberOf(value);
  if (count !== undefined && Number.isInteger(count) && count >= 0) return count;
  throw new FormatError(`${name} is ${quoteValue(value)}, not a whole number`);
}

/** One name for `Unit_Tests`, `unit tests` and `unit-test`. */
export const phaseKey = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
    .replace(/^(unit|integration)-tests$/, '$1-test');

/** Milliseconds since the epoch, from ISO text or from epoch seconds or milliseconds. */
export function timeOf(value: unknown): number | undefined {
  if (!isGiven(value)) return undefined;
  if (typeof value === 'string' && value.endsWith('Z')) return Date.parse(value) || undefined;
  const epoch = numberOf(value);
  const text = textOf(value)?.trim() ?? '';
  // Other date spellings are ambiguous, and a time without a zone must not depend on the reader's.
  const iso = /^\d{4}-\d\d-\d\d/.test(text) ? text.replace(/^(.{10})[T ]([\d:.]+)$/, '$1T$2Z') : '';
  const time = new Date(epoch === undefined ? iso : epoch * (epoch < 1e11 ? 1000 : 1)).getTime();
  return Number.isNaN(time) ? undefined : time;
}

/** The plugin's hooks add `updatedAt` beside `updated_at`, so the later one counts. */
export function timeIn(object: JsonObject, name: string): number | undefined {
  const times = spellings(name)
    .map((key) => timeOf(object[key]))
    .filter((time) => time !== undefined);
  return times.length > 0 ? Math.max(...times) : undefined;
}

export function isoTimeIn(object: JsonObject, name: string): string | undefined {
  const time = timeIn(object, name);
  return time === undefined ? undefined : new Date(time).toISOString();
}

/** The spellings of a field that `object` has, else the one that suits its record. */
function keysToWrite(object: JsonObject, name: string, record = object): string[] {
  const present = spellings(name).filter((key) => key in object);
  if (present.length > 0) return present;
  const isCamel = !('created_at' in record) && ('createdAt' in record || 'currentPhase' in record);
  return [isCamel ? spellings(name)[1] : name];
}

/** Epoch seconds stay epoch seconds. */
export function setTime(object: JsonObject, name: string, time: number, record = object): void {
  for (const key of keysToWrite(object, name, record))
    object[key] = typeof object[key] === 'number' ? time / 1000 : new Date(time).toISOString();
}

export const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : isGiven(value) ? [value] : [];
export const objectsIn = (value: unknown): JsonObject[] => listOf(value).filter(isObject);

/** Whatever the field held before becomes the list's first item. */
export function append(object: JsonObject, name: string, ...items: unknown[]): void {
  const list = listOf(object[name]);
  list.push(...items);
  object[name] = list;
}

export const percent = (part: number, whole: number): number => Math.round((part / whole) * 10_000) / 100;
