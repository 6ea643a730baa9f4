import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newDocument } from '../formats/json/document';
import { EMPTY_LIST, type JsonList, parseList, printWithItem } from '../formats/json/list';
import { isObject, type JsonObject } from '../formats/json/value';
import { digest } from '../system/digest';
import { Failure } from '../system/failure';
import { withLock } from '../system/lock';
import { FORMAT } from '../system/records';
import { textOf, wordOf } from './fields';
import { readParsed, readToRewrite, sweepTemporaryFiles, writeDocument, writeText } from './files';
import { withPluginLock } from './plugin-lock';
import type { Workflow } from './workflow';

const REWRITE_MS = 50;

export interface QueueEntry {
  /** Its id. One of the plugin's has none, and is known by its content. */
  key: string;
  /** As it stands in the file. */
  value: unknown;
  fields: JsonObject;
}

export const queueFile = (root: string): string => join(root, 'pending_updates.json');

/** Each update reads the queue while all others wait, so only what is new in it is parsed. */
let lastRead = EMPTY_LIST;

async function readList(file: string): Promise<JsonList> {
  const read = (): JsonList =>
    readParsed(file, (text) => parseList(text, lastRead), readToRewrite) ?? EMPTY_LIST;
  try {
    lastRead = read();
  } catch {
    // The plugin's server rewrites the file in place, and may be halfway through.
    await sleep(REWRITE_MS);
    lastRead = read();
  }
  return lastRead;
}

export async function readQueue(root: string): Promise<QueueEntry[]> {
  const file = queueFile(root);
  const { items } = await readList(file);
  const seen = new Map<string, number>();
  const keyByContent = (value: unknown): string => {
    const hash = digest(JSON.stringify(value));
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${hash}-${seen.get(hash)}`;
  };
  return items.map((value) => {
    const fields = isObject(value) ? value : {};
    if (typeof fields.format === 'number' && fields.format > FORMAT)
      throw new Failure('STATE_TOO_NEW', `${file} has updates from a newer bringup. Upgrade this one.`);
    const id = fields.format === FORMAT ? textOf(fields.id) : undefined;
    return { key: id ?? keyByContent(value), value, fields };
  });
}

export function writeQueue(root: string, entries: QueueEntry[]): void {
  writeDocument(queueFile(root), newDocument(entries.map(({ value }) => value)));
}

/** Reads the file again, since the plugin's server appends without a lock. */
export async function appendToQueue(root: string, { value }: QueueEntry): Promise<void> {
  const file = queueFile(root);
  const text = printWithItem(await readList(file), value);
  writeText(file, text, 'Run `bringup apply-updates`, or send less text.');
}

/** The entries of one workflow, by record, in order. */
export function entriesByRecord(
  entries: QueueEntry[],
  { type, idField }: Workflow,
): Map<string, QueueEntry[]> {
  const groups = new Map<string, QueueEntry[]>();
  for (const entry of entries) {
    const id = wordOf(entry.fields.type) === type ? textOf(entry.fields[idField]) : undefined;
    if (id === undefined) continue;
    if (!groups.has(id)) groups.set(id, []);
    groups.get(id)?.push(entry);
  }
  return groups;
}

const turnsFolder = (root: string): string => join(root, '.turns');

/** True also when a killed process left the queue locked. */
export const isQueueLocked = (root: string): boolean => existsSync(turnsFolder(root));

/** Our own processes take turns first, since the plugin's lock is neither fair nor safe to take over. */
export function withQueue<T>(root: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const inTurn = (): Promise<T> => {
    sweepTemporaryFiles(root);
    return withPluginLock(queueFile(root), work, signal);
  };
  return withLock(turnsFolder(root), inTurn, { signal });
}
