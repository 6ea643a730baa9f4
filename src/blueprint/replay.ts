// What a record becomes under its queued updates. Reads, checks and `apply-updates` all share this.

import { newDocument } from '../formats/json/document';
import type { JsonObject } from '../formats/json/value';
import { Failure } from '../system/failure';
import type { Project } from '../system/project';
import { FORMAT } from '../system/records';
import { append, isGiven, objectsIn, phaseKey, quoteValue, setTime, textOf, timeIn, timeOf } from './fields';
import { type Gates, suits } from './gatekeeper';
import { Journal } from './journal';
import type { QueueEntry } from './queue';
import { isFileName, RecordFolder, type Stored } from './record-folder';
import { appliedKeys, evidenceIn, refuseMove, subjectIn, type Update, type Workflow } from './workflow';

/** These say that an update does not apply. Any other failure may pass, so its update stays queued. */
const REFUSALS = ['NOT_FOUND', 'INVALID_TRANSITION', 'GATE_CLOSED', 'INVALID_UPDATE'];

export interface Rejection {
  entry: QueueEntry;
  failure: Failure;
}

export const invalidUpdate = (reason: string): Failure =>
  new Failure('INVALID_UPDATE', `The update ${reason}. Send it again with a tool.`);

/** What the replays of one workflow share in a call. */
export interface ReplaySetting {
  workflow: Workflow;
  folder: RecordFolder;
  gates: Gates;
  journal: Journal;
}

export const replaySetting = (
  workflow: Workflow,
  project: Project,
  root: string,
  gates: Gates,
): ReplaySetting => ({
  workflow,
  folder: new RecordFolder(root, workflow),
  gates,
  journal: new Journal(project, root),
});

export class Replay {
  readonly applied: QueueEntry[] = [];
  readonly rejected: Rejection[] = [];
  private latest = 0;

  private readonly workflow: Workflow;

  /** Changes `stored` in memory. */
  constructor(
    private readonly setting: ReplaySetting,
    private readonly id: string,
    public stored: Stored | undefined,
  ) {
    this.workflow = setting.workflow;
  }

  /** A record lists the updates it has taken, so a queue that outlived them is harmless. */
  play(queued: QueueEntry[]): this {
    const before = this.stored?.document.value;
    const taken = appliedKeys(before);
    const undone = (before ? this.setting.journal.racingWithHook(this.workflow, this.id, before) : []).filter(
      ({ key }) => !taken.has(key),
    );
    const waiting = queued.slice(queued.findLastIndex(({ key }) => taken.has(key)) + 1);
    for (const entry of [...undone, ...waiting]) {
      if (taken.has(entry.key)) continue;
      try {
        this.take(entry);
        taken.add(entry.key);
      } catch (failure) {
        if (!(failure instanceof Failure && REFUSALS.includes(failure.code))) throw failure;
        this.rejected.push({ entry, failure });
      }
    }
    if (this.stored && this.applied.length > 0) this.stamp(this.stored.document.value);
    return this;
  }

  /** The plugin's hooks archive a record that has no `updatedAt`, or an old one, whatever `updated_at` says. */
  private stamp(record: JsonObject): void {
    const time = Math.max(this.latest, timeIn(record, 'updated_at') ?? 0);
    setTime(record, 'updated_at', time);
    record.updatedAt = new Date(time).toISOString();
    // Anyone else's record keeps the spellings that it has.
    if (objectsIn(record.applied_updates)[0]?.action === 'start')
      Object.assign(record, { createdAt: record.created_at }, this.workflow.pluginSpellings(record));
  }

  /** The record, if it can still be updated. */
  openRecord(): JsonObject {
    if (!this.stored)
      throw new Failure('NOT_FOUND', `There is no ${this.workflow.noun} ${quoteValue(this.id)}.`);
    if (this.stored.archived)
      throw refuseMove(`The ${this.workflow.noun} is archived in ${this.stored.file}.`, []);
    return this.stored.document.value;
  }

  take(entry: QueueEntry): void {
    const { key, fields } = entry;
    const time = timeOf(fields.timestamp);
    if (time === undefined) throw invalidUpdate('has no timestamp');
    const update = { fields, time, confirmed: fields.format === FORMAT && isGiven(fields.from_phase) };
    const starts = fields.action === 'start';
    const record = starts ? this.start(update) : this.openRecord();
    const from = this.workflow.position(record).phase;
    if (!starts) this.move(record, update, from);
    const { timestamp, action, phase, status, notes } = fields;
    append(record, 'applied_updates', { id: key, timestamp, from_phase: from, action, phase, status, notes });
    this.applied.push(entry);
    this.latest = Math.max(this.latest, time);
  }

  private start(update: Update): JsonObject {
    const { id } = this;
    const { folder } = this.setting;
    if (!isFileName(id)) throw invalidUpdate(`has the id ${quoteValue(id)}, which cannot name a file`);
    if (this.stored || folder.read(folder.fileFor(id)))
      throw invalidUpdate(`starts ${quoteValue(id)}, which exists`);
    const document = newDocument<JsonObject>({
      ...this.workflow.create(id, update),
      ...subjectIn(update.fields),
    });
    this.stored = { id, file: folder.fileFor(id), document, archived: false };
    return document.value;
  }

  private move(record: JsonObject, update: Update, from: string): void {
    const { fields } = update;
    const finished = this.workflow.check(record, update);
    const madeIn = textOf(fields.from_phase) ?? from;
    if ((finished.length > 0 || fields.action === 'fail_phase') && phaseKey(madeIn) !== phaseKey(from)) {
      throw new Failure(
        'INVALID_TRANSITION',
        `The update was made in ${madeIn}, but the ${this.workflow.noun} is now in ${from}. Send it again if it still holds.`,
      );
    }
    for (const phase of finished) this.requireEvidence(record, update, phase);
    this.workflow.apply(record, update, this.setting.gates);
  }

  /** The update may have been queued where this gate was not seen. Whether its evidence was fresh was judged then. */
  private requireEvidence(record: JsonObject, { fields, confirmed }: Update, phase: string): void {
    const demands = this.setting.gates(phase, subjectIn(record));
    if (demands.length === 0) return;
    const carried = confirmed ? [fields, this.workflow.position(record).fields].flatMap(evidenceIn) : [];
    const unmet = demands.find((demand) => !carried.some((job) => suits(job, demand)));
    if (unmet)
      throw new Failure(
        'GATE_CLOSED',
        `Leaving ${phase} needs a ${unmet} job as evidence, and this update was queued with none checked. Send it through bringup with evidence.`,
      );
  }
}
