import type { JsonObject } from '../formats/json/value';
import { Failure } from '../system/failure';
import { append, listOf, objectsIn, setTime, spellings, textOf } from './fields';
import type { GateStanding } from './gate-view';
import { DEMANDS, type GateEvidence, type Gates, type Subject } from './gatekeeper';
import type { Collection } from './record-folder';

/** A queue entry that is being applied. */
export interface Update {
  fields: JsonObject;
  time: number;
  /** It was checked, gates included, and confirmed to its caller. The plugin's entries are not. */
  confirmed: boolean;
}

export interface Position {
  phase: string;
  status: string;
  /** What the record holds of this phase. */
  fields: JsonObject;
}

/** The rules of a PDCA cycle or of a pipeline run. */
export interface Workflow<View extends object = object> extends Collection<View> {
  type: 'pdca' | 'pipeline';
  idField: 'cycle_id' | 'run_id';
  /** The file that lists the unfinished records, and the keys it may list them under. */
  index: { file: string; keys: string[]; isRequired: boolean };
  statuses: { running: string; pausedByPlugin: string };
  describe(record: JsonObject, inDetail?: boolean, gates?: GateStanding): View;
  create(id: string, update: Update): JsonObject;
  /** The plugin's skills, hooks and server each read their own spelling of a record's task and position. */
  pluginSpellings(record: JsonObject): JsonObject;
  position(record: JsonObject): Position;
  /** Refuses a move that is not allowed. Gives the phases that it would finish or pass over. */
  check(record: JsonObject, update: Update): string[];
  /** Changes the record, for an update that passed `check`. If it throws, nothing has changed. */
  apply(record: JsonObject, update: Update, gates: Gates): void;
  indexEntry(record: JsonObject): JsonObject;
}

export const isFinished = (status: unknown): boolean =>
  ['completed', 'failed', 'cancelled'].includes(String(status));

/** Of a record, or of the update that starts one. */
export const subjectIn = ({ app, module_name, project_dir, config_file }: JsonObject): Subject => ({
  app: textOf(app),
  module_name: textOf(module_name),
  project_dir: textOf(project_dir),
  config_file: textOf(config_file),
});

export function refuseMove(reason: string, allowed: string[]): Failure {
  const next =
    allowed.length > 0 ? `Allowed: ${allowed.join('; ')}.` : 'No move is allowed; use blueprint_start.';
  return new Failure('INVALID_TRANSITION', `${reason} ${next}`, { allowed });
}

export function startPhase(record: JsonObject, phase: JsonObject, time: number): void {
  phase.status = 'running';
  setTime(phase, 'started_at', time, record);
  reopenPhase(phase);
}

export function reopenPhase(phase: JsonObject): void {
  for (const key of spellings('completed_at')) delete phase[key];
}

export function completePhase(record: JsonObject, phase: JsonObject, time: number): void {
  if (phase.status === 'completed') return;
  phase.status = 'completed';
  setTime(phase, 'completed_at', time, record);
}

export function setStatus(record: JsonObject, status: string, time: number): void {
  record.status = status;
  if (status === 'completed') setTime(record, 'completed_at', time);
}

export const appliedKeys = (record: JsonObject | undefined): Set<unknown> =>
  new Set(objectsIn(record?.applied_updates).map(({ id }) => id));

export function recordEvidence(phase: JsonObject, { fields }: Update): void {
  const jobs = listOf(fields.evidence);
  if (jobs.length > 0) append(phase, 'evidence', ...jobs);
}

/** Oldest first, each job once and as it was last recorded. */
export function evidenceIn(phase: JsonObject): GateEvidence[] {
  const jobs = objectsIn(phase.evidence).flatMap((job): GateEvidence | [] => {
    const build_id = textOf(job.build_id);
    if (build_id === undefined) return [];
    const { kind, status, verdict, station, image_checked, simulated, instrumented, opened } = job;
    return {
      build_id,
      kind: textOf(kind) ?? 'unknown',
      status: textOf(status) ?? 'unknown',
      verdict: textOf(verdict),
      station: textOf(station),
      image_checked: typeof image_checked === 'boolean' ? image_checked : undefined,
      simulated: simulated ? true : undefined,
      instrumented: instrumented ? true : undefined,
      opened: Array.isArray(opened) ? DEMANDS.filter((demand) => opened.includes(demand)) : undefined,
    };
  });
  return [...new Map(jobs.map((job) => [job.build_id, job])).values()];
}

/** Newest first. */
export const jobIdsIn = (phase: JsonObject): string[] =>
  evidenceIn(phase)
    .map(({ build_id }) => build_id)
    .reverse();
