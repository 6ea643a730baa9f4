/*
 * Applies the queue. The order of the writes makes a kill harmless at any point: first what is set
 * aside, then each record with the ids of the updates it took, then the index and the
 * journal, and last the queue.
 */

import { dirname, join } from 'node:path';
import { newDocument, printDocument } from '../formats/json/document';
import type { JsonObject } from '../formats/json/value';
import { digest } from '../system/digest';
import { isFolder, writeAtomically } from '../system/files';
import type { Project } from '../system/project';
import { FORMAT } from '../system/records';
import { updateIndex } from './active-index';
import { CYCLES } from './cycle';
import { blueprintFolder, type Problem, sweepTemporaryFiles, toProblem, writeDocument } from './files';
import type { Gates } from './gatekeeper';
import { Journal } from './journal';
import { withPluginLock } from './plugin-lock';
import { entriesByRecord, isQueueLocked, type QueueEntry, readQueue, withQueue, writeQueue } from './queue';
import { isFileName, RecordFolder, type Stored } from './record-folder';
import { invalidUpdate, type Rejection, Replay, type ReplaySetting } from './replay';
import { RUNS } from './run';
import { appliedKeys, type Workflow } from './workflow';

const SET_ASIDE = 'rejected_updates';

export interface ApplyReport {
  applied: number;
  /** Each names the file that now holds the update. */
  set_aside: Problem[];
  /** Why the `pending` updates stay queued. */
  problems: Problem[];
  pending: number;
}

class Application {
  readonly report: ApplyReport = { applied: 0, set_aside: [], problems: [], pending: 0 };
  private readonly settled = new Set<string>();
  private readonly applied: QueueEntry[] = [];
  /** The journal's updates whose record could not be read or written. */
  private readonly unchecked: QueueEntry[] = [];

  constructor(
    private readonly journal: Journal,
    private readonly root: string,
    private readonly gates: Gates,
  ) {}

  async run(): Promise<void> {
    const entries = await readQueue(this.root);
    const strays = new Set(entries);
    sweepTemporaryFiles(join(this.root, SET_ASIDE));
    for (const workflow of [CYCLES, RUNS]) {
      const groups = entriesByRecord(entries, workflow);
      for (const entry of [...groups.values()].flat()) strays.delete(entry);
      await this.applyWorkflow(workflow, groups);
    }
    for (const entry of strays) {
      this.setAside({ entry, failure: invalidUpdate('names no cycle or run') });
      this.settled.add(entry.key);
    }
    this.journal.save(this.applied, this.unchecked);
    // Read again, since the plugin's server appends without a lock.
    const left = (await readQueue(this.root)).filter(({ key }) => !this.settled.has(key));
    if (this.settled.size > 0) writeQueue(this.root, left);
    this.report.pending = left.length;
  }

  private async applyWorkflow(workflow: Workflow, groups: Map<string, QueueEntry[]>): Promise<void> {
    const journaled = entriesByRecord(this.journal.entries, workflow);
    const ids = new Set([...journaled.keys(), ...groups.keys()]);
    if (ids.size === 0) return;
    const folder = new RecordFolder(this.root, workflow);
    const setting = { workflow, folder, gates: this.gates, journal: this.journal };
    const records = new Map<string, JsonObject>();
    const done: QueueEntry[][] = [];
    const index = join(this.root, workflow.index.file);
    for (const folder of [join(this.root, workflow.folder), dirname(index)]) sweepTemporaryFiles(folder);
    for (const id of ids) {
      const entries = groups.get(id) ?? [];
      try {
        const stored = await this.applyRecord(setting, id, entries);
        if (stored && !stored.archived) records.set(id, stored.document.value);
        done.push(entries);
      } catch (error) {
        this.report.problems.push(toProblem(folder.fileFor(id), error));
        this.unchecked.push(...(journaled.get(id) ?? []));
      }
    }
    try {
      await updateIndex(this.root, workflow, records);
      for (const { key } of done.flat()) this.settled.add(key);
    } catch (error) {
      // The updates stay queued, so that the next run mends the index. No record takes one twice.
      this.report.problems.push(toProblem(index, error));
    }
  }

  private async applyRecord(
    setting: ReplaySetting,
    id: string,
    entries: QueueEntry[],
  ): Promise<Stored | undefined> {
    const { folder } = setting;
    const play = (before: Stored | undefined): Stored | undefined => {
      const { stored, applied, rejected } = new Replay(setting, id, before).play(entries);
      for (const rejection of rejected) this.setAside(rejection);
      if (stored && applied.length > 0) writeDocument(stored.file, stored.document);
      this.report.applied += applied.length;
      // A run that was killed may have applied some of the entries, and not journaled them.
      const taken = appliedKeys(stored?.document.value);
      this.applied.push(...applied, ...entries.filter(({ key }) => taken.has(key)));
      return stored;
    };
    const found = await folder.find(id);
    const isNew = !found && isFileName(id) && entries.some(({ fields }) => fields.action === 'start');
    if (isNew) return withPluginLock(folder.fileFor(id), () => play(undefined));
    if (!found || found.archived) return play(found);
    // Whoever held the lock may have changed the file.
    return withPluginLock(found.file, () => play(folder.read(found.file)));
  }

  private setAside({ entry, failure: { code, message } }: Rejection): void {
    const file = join(this.root, SET_ASIDE, `${digest(entry.key)}.json`);
    const timestamp = new Date().toISOString();
    writeAtomically(
      file,
      printDocument(newDocument({ format: FORMAT, timestamp, code, reason: message, update: entry.value })),
    );
    this.report.set_aside.push({ file, code, error: message });
  }
}

export async function applyQueue(project: Project, gates: Gates): Promise<ApplyReport> {
  const root = blueprintFolder(project);
  const hasJournal = isFolder(root) && new Journal(project, root).entries.length > 0;
  const application = new Application(new Journal(project, root), root, gates);
  // With nothing to do it takes no lock, and so creates nothing.
  if (hasJournal || isQueueLocked(root) || (await readQueue(root)).length > 0)
    await withQueue(root, () => application.run());
  return application.report;
}
