import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { printDocument } from '../formats/json/document';
import { type JsonObject, jsonBytes } from '../formats/json/value';
import { Failure } from '../system/failure';
import { isFolder, statOf } from '../system/files';
import { LIMITS } from '../system/limits';
import { isInside } from '../system/paths';
import { FORMAT } from '../system/records';
import type { ToolContext } from '../tool/context';
import { resolveUserPath } from '../tool/user-path';
import { invalidArgument } from '../tool/validate';
import { CYCLES } from './cycle';
import { blueprintFolder, checkSize, readToRewrite } from './files';
import type { Demand, Gatekeeper, Gates, Ruling, Subject } from './gatekeeper';
import { appendToQueue, entriesByRecord, type QueueEntry, queueFile, readQueue, withQueue } from './queue';
import type { Stored } from './record-folder';
import { Replay, replaySetting } from './replay';
import { RUNS } from './run';
import { isFinished, jobIdsIn, subjectIn, type Workflow } from './workflow';

const OBJECTIONS_SHOWN = 5;
const TOOLS_FOR: Record<Demand, string> = {
  build: 'build or start_module_build',
  tests: 'run_tests',
  run: 'run_firmware on an app or module',
};

type Text = string | undefined;

/** Where a record stands after an update. */
interface Now {
  phase: string;
  status: string;
  needs_evidence?: string[];
}

interface Queued {
  /** Also holds the fields of the queue's new entry. */
  data: { now: Now };
}

interface Started {
  data: Subject & { id: string; kind: string; title: string; now: Now; warning?: string };
}

function newEntry({ type, idField }: Workflow, id: string, args: JsonObject): QueueEntry {
  const key = randomBytes(8).toString('hex');
  const fields = {
    format: FORMAT,
    id: key,
    type,
    timestamp: new Date().toISOString(),
    [idField]: id,
    ...args,
  };
  return { key, fields, value: fields };
}

/** Adds the entry that `compose` makes, while no one else can change the queue. */
function enqueue<Data>(
  root: string,
  signal: AbortSignal,
  compose: (queued: QueueEntry[]) => Promise<{ entry: QueueEntry; data: Data }>,
): Promise<{ data: Data }> {
  const add = async (): Promise<{ data: Data }> => {
    const queued = await readQueue(root);
    if (queued.length >= LIMITS.blueprintQueue) {
      throw new Failure(
        'LIMIT_EXCEEDED',
        `${queueFile(root)} is at its limit of ${LIMITS.blueprintQueue} updates. Run \`bringup apply-updates\`.`,
      );
    }
    const { entry, data } = await compose(queued);
    signal.throwIfAborted();
    await appendToQueue(root, entry);
    return { data };
  };
  return withQueue(root, add, signal);
}

/** Refuses an update that its record could not hold. Printing the record is slow, so small ones are spared. */
function checkRoom({ file, document }: Stored, root: string, entry: QueueEntry): void {
  const bytes = (statOf(file)?.size ?? 0) + (statOf(queueFile(root))?.size ?? 0) + jsonBytes(entry.value);
  if (bytes > LIMITS.fileBytes / 16)
    checkSize(file, printDocument(document), 'Shrink it, or send less text.');
}

/** Names the phase's gate, so that no one has to learn of it by a refusal. */
function describeNow(workflow: Workflow, record: JsonObject, gates: Gates): Now {
  const { phase, status } = workflow.position(record);
  try {
    const needs = phase && !isFinished(status) ? gates(phase, subjectIn(record)) : [];
    return { phase, status, needs_evidence: needs.length > 0 ? needs : undefined };
  } catch {
    // A mistake in the gates stops only the move that they guard.
    return { phase, status };
  }
}

function gateClosed(phase: string, { needs, objections }: Exclude<Ruling, { state: 'open' }>): Failure {
  const sentences = [
    `Leaving ${phase} needs a successful ${needs} job on the current sources.`,
    ...objections.slice(0, OBJECTIONS_SHOWN),
    `Call ${TOOLS_FOR[needs]}, then pass its build_id as evidence.`,
  ];
  return new Failure('GATE_CLOSED', sentences.join(' '), { phase, needs });
}

async function update(
  workflow: Workflow,
  id: string,
  { evidence: offered, ...args }: JsonObject & { evidence: string[] },
  context: ToolContext,
  gatekeeper: Gatekeeper,
): Promise<Queued> {
  const { project, signal } = context;
  const root = blueprintFolder(project);
  const gates = gatekeeper.gatesOf(project);
  const setting = replaySetting(workflow, project, root, gates);
  const { folder } = setting;
  if (!existsSync(root)) throw await folder.notFound(id);
  const evidence = await gatekeeper.findEvidence(context, offered);

  return enqueue(root, signal, async (queued) => {
    const replay = new Replay(setting, id, await folder.find(id));
    const { stored } = replay.play(entriesByRecord(queued, workflow).get(id) ?? []);
    if (!stored) throw await folder.notFound(id);
    const record = replay.openRecord();
    readToRewrite(stored.file);
    const from = workflow.position(record);
    // Jobs that the phase has recorded are judged again: their sources may have changed since.
    const jobIds = [...new Set([...evidence.map(({ build_id }) => build_id), ...jobIdsIn(from.fields)])];
    const subject = subjectIn(record);
    const carried = new Map(evidence.map((job) => [job.build_id, job]));
    for (const phase of workflow.check(record, { fields: args, time: Date.now(), confirmed: false })) {
      const ruling = await gatekeeper.judgeGate(project, { demands: gates(phase, subject), jobIds, subject });
      if (ruling.state !== 'open') throw gateClosed(phase, ruling);
      for (const job of ruling.evidence) {
        const opened = new Set([carried.get(job.build_id), job].flatMap((each) => each?.opened ?? []));
        carried.set(job.build_id, { ...job, opened: [...opened] });
      }
    }
    for (const id of jobIds) gatekeeper.keepJob(project, id);

    const recorded = carried.size > 0 ? [...carried.values()] : undefined;
    const entry = newEntry(workflow, id, { ...args, evidence: recorded, from_phase: from.phase });
    replay.take(entry);
    checkRoom(stored, root, entry);
    return { entry, data: { ...entry.fields, now: describeNow(workflow, record, gates) } };
  });
}

export function pdcaUpdate(
  { cycle_id, ...args }: { cycle_id: string; phase: Text; status: Text; notes: Text; evidence: string[] },
  context: ToolContext,
  gatekeeper: Gatekeeper,
): Promise<Queued> {
  if (!(args.phase || args.status || args.notes || args.evidence.length > 0))
    throw invalidArgument('phase', 'is needed, or else status, notes or evidence.');
  return update(CYCLES, cycle_id, args, context, gatekeeper);
}

export function pipelineAdvance(
  { run_id, ...args }: { run_id: string; action: Text; next_phase: Text; evidence: string[] },
  context: ToolContext,
  gatekeeper: Gatekeeper,
): Promise<Queued> {
  const { action = 'advance', next_phase } = args;
  if (!args.action && !next_phase) throw invalidArgument('action', 'is needed, or else next_phase.');
  if (next_phase && action !== 'advance')
    throw invalidArgument('next_phase', `goes with advance, not with ${action}.`);
  return update(RUNS, run_id, { ...args, action }, context, gatekeeper);
}

/** The plugin's form, `pdca-20260210-143022`, with a count for the second in one second. */
function freeId({ type }: Workflow, isTaken: (id: string) => boolean): string {
  const stem = `${type}-${new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}`;
  let id = stem;
  for (let count = 2; isTaken(id); count++) id = `${stem}-${count}`;
  return id;
}

/** A record may be committed, or its project moved. An app's name reads as a relative path, and so stays as it is. */
function portableApp(context: ToolContext, app: string): string {
  const { dir } = context.project;
  const path = resolveUserPath(context, app);
  return isInside(dir, path) ? relative(dir, path).replaceAll(sep, '/') || '.' : path;
}

export function blueprintStart(
  {
    kind,
    title,
    preset,
    app,
    module_name,
  }: { kind: string; title: string; preset: Text; app: Text; module_name: Text },
  context: ToolContext,
  gatekeeper: Gatekeeper,
): Promise<Started> {
  const { project, signal } = context;
  if (app && module_name) throw invalidArgument('module_name', 'cannot go with app. Give one of them.');
  const subject = { app: app && portableApp(context, app), module_name, ...gatekeeper.originOf(project) };
  if (kind === 'pdca' && preset) throw invalidArgument('preset', 'is for a pipeline. Leave it out for pdca.');
  const workflow = kind === 'pdca' ? CYCLES : RUNS;
  const root = blueprintFolder(project);
  if (!isFolder(dirname(root)))
    throw new Failure('PROJECT_NOT_FOUND', `${dirname(root)} is no folder. Check --project.`);
  const gates = gatekeeper.gatesOf(project);
  const setting = replaySetting(workflow, project, root, gates);
  const { folder } = setting;
  // An app may be planned before it is written.
  const doubt = gatekeeper.doubtOf(project, subject);
  const warning = doubt && `No gate can open until this is mended: ${doubt}`;

  return enqueue(root, signal, async (queued) => {
    const pending = entriesByRecord(queued, workflow);
    const isTaken = (id: string): boolean =>
      pending.has(id) || existsSync(folder.fileFor(id)) || folder.archivedCopies(id).length > 0;
    const id = freeId(workflow, isTaken);
    const entry = newEntry(workflow, id, { action: 'start', title, preset, ...subject });
    const replay = new Replay(setting, id, undefined);
    replay.take(entry);
    return {
      entry,
      data: {
        id,
        kind,
        title,
        ...subject,
        now: describeNow(workflow, replay.openRecord(), gates),
        warning,
      },
    };
  });
}
