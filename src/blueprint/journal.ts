/*
 * The updates that were applied last. The plugin's Stop hook runs at the same moment as `apply-updates`, and
 * rewrites records without a lock, so it can put back what it read before they were updated. The journal
 * outlasts that, and such updates then count as queued again.
 */
import { rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isObject, type JsonObject } from '../formats/json/value';
import { digest } from '../system/digest';
import { type Project, statePathForWriting } from '../system/project';
import { readCache, writeRecord } from '../system/records';
import { lastPluginPause } from './plugin-pause';
import { entriesByRecord, type QueueEntry } from './queue';
import type { Workflow } from './workflow';

/** The client ends the hook after 10 s. An older state that turns up any later was put back on purpose. */
const RACE_MS = 30_000;

interface Applied {
  key: string;
  fields: JsonObject;
  applied_at: number;
}

const isApplied = (update: Partial<Applied> | null): boolean =>
  typeof update?.key === 'string' && isObject(update.fields) && typeof update.applied_at === 'number';

/** It reads its file once, so make a new one for each call. */
export class Journal {
  private readonly name: string;
  private stored: (Applied & QueueEntry)[] | undefined;

  constructor(
    private readonly project: Project,
    root: string,
  ) {
    // The projects of one workspace share a state folder, and may each have a `.blueprint`.
    this.name = join('blueprint', `${digest(relative(project.stateDir, root))}.json`);
  }

  get entries(): (Applied & QueueEntry)[] {
    this.stored ??= (
      readCache<{ updates: Applied[] }>(
        this.file,
        ({ updates }) => Array.isArray(updates) && updates.every(isApplied),
      )?.updates ?? []
    ).map((update) => ({ ...update, value: update.fields }));
    return this.stored;
  }

  /** The updates that were applied to a record at about the time when the hook last wrote it. */
  racingWithHook(workflow: Workflow, id: string, record: JsonObject): QueueEntry[] {
    const pausedAt = lastPluginPause(record);
    if (pausedAt === undefined) return [];
    const racing = this.entries.filter(({ applied_at }) => Math.abs(applied_at - pausedAt) < RACE_MS);
    return entriesByRecord(racing, workflow).get(id) ?? [];
  }

  /** Adds `applied`. It forgets the updates that the hook can no longer undo, unless they are `unchecked`. */
  save(applied: QueueEntry[], unchecked: QueueEntry[]): void {
    const now = Date.now();
    const added = new Map(applied.map(({ key, fields }) => [key, { key, fields, applied_at: now }]));
    const keep = new Set(unchecked.map(({ key }) => key));
    const kept = this.entries
      .filter(
        ({ key, applied_at }) => !added.has(key) && (keep.has(key) || Math.abs(now - applied_at) < RACE_MS),
      )
      .map(({ key, fields, applied_at }) => ({ key, fields, applied_at }));
    const updates = [...kept, ...added.values()];
    if (updates.length > 0)
      writeRecord(statePathForWriting(this.project, this.name), { updates }, { durable: false });
    else rmSync(this.file, { force: true });
  }

  private get file(): string {
    return join(this.project.stateDir, this.name);
  }
}
