import { type JsonObject, takeWithin } from '../formats/json';
import { clip } from '../formats/text';
import { KiB } from '../system/limits';
import type { Project } from '../system/project';
import { CYCLES } from './cycle';
import { isoTimeIn, objectsIn, textOf } from './fields';
import { blueprintFolder, type Problem, toProblem } from './files';
import { ANALYSES } from './gaps';
import type { Gatekeeper } from './gatekeeper';
import { entriesByRecord, queueFile, readQueue } from './queue';
import { Replay } from './replay';
import { RUNS } from './run';
import { Shelf, type Stored } from './shelf';
import { isFinished, type Workflow } from './workflow';

const NOTES_SHOWN = 10;

type View = JsonObject & { id: string };

const unfinishedThenNewest = (a: View, b: View): number =>
  Number(isFinished(a.status)) - Number(isFinished(b.status)) || (a.id < b.id ? 1 : -1);

function page(name: string, views: View[], problems: Problem[], offset: number): object {
  const rest = views.sort(unfinishedThenNewest).slice(offset);
  const count = Math.max(1, takeWithin(rest, 12 * KiB).length);
  const named = takeWithin(problems, 3 * KiB);
  return {
    data: {
      [name]: rest.slice(0, count),
      total: views.length,
      next_offset: count < rest.length ? offset + count : undefined,
      problems: named,
      more_problems: problems.length - named.length || undefined,
    },
  };
}

const locate = ({ file, archived }: Stored): JsonObject => ({ file, archived: archived || undefined });

function latestNotes({ applied_updates }: JsonObject): JsonObject[] {
  return objectsIn(applied_updates)
    .filter(({ notes }) => textOf(notes))
    .slice(-NOTES_SHOWN)
    .map((update) => ({
      timestamp: isoTimeIn(update, 'timestamp'),
      phase: update.from_phase,
      text: clip(String(update.notes), 300),
    }));
}

async function readWorkflow(
  workflow: Workflow,
  only: string | undefined,
  project: Project,
  gatekeeper: Gatekeeper,
): Promise<[View[], Problem[]]> {
  const root = blueprintFolder(project);
  const gates = gatekeeper.gatesOf(project);
  const problems: Problem[] = [];
  // The queue is read first: an update reaches its record before it leaves the queue.
  const entries = await readQueue(root).catch((error) => {
    problems.push(toProblem(queueFile(root), error));
    return [];
  });
  const queued = entriesByRecord(entries, workflow);
  const shelf = new Shelf(root, workflow);
  const listing = only === undefined ? shelf.list() : undefined;
  const unreadable = new Set(listing?.problems.map(({ file }) => file));
  const ids = only === undefined ? new Set([...(listing?.records.keys() ?? []), ...queued.keys()]) : [only];

  const views = [...ids].flatMap((id): View[] => {
    if (unreadable.has(shelf.fileFor(id)) && !listing?.records.has(id)) return [];
    let replay: Replay | undefined;
    try {
      replay = new Replay(workflow, shelf, gates, id, listing?.records.get(id) ?? shelf.find(id));
      for (const { failure } of replay.play(queued.get(id) ?? []).rejected) {
        const error = `An update of ${clip(id, 60)} will be set aside: ${failure.message}`;
        problems.push({ file: queueFile(root), code: failure.code, error });
      }
    } catch (error) {
      if (only !== undefined && !replay) throw error;
      problems.push(toProblem(shelf.fileFor(id), error));
    }
    if (!replay?.stored || (listing && replay.stored.archived)) return [];
    const record = replay.stored.document.value;
    const detail = listing ? {} : { notes: latestNotes(record), ...locate(replay.stored) };
    return [{ id, ...workflow.describe(record, !listing), pending_updates: replay.applied, ...detail }];
  });
  if (only !== undefined && views.length === 0) throw shelf.notFound(only);
  return [views, [...(listing?.problems ?? []), ...problems]];
}

export async function pdcaStatus(
  { cycle_id, offset }: { cycle_id: string | undefined; offset: number },
  project: Project,
  gatekeeper: Gatekeeper,
): Promise<object> {
  return page('cycles', ...(await readWorkflow(CYCLES, cycle_id, project, gatekeeper)), offset);
}

export async function pipelineProgress(
  { run_id, offset }: { run_id: string | undefined; offset: number },
  project: Project,
  gatekeeper: Gatekeeper,
): Promise<object> {
  return page('pipelines', ...(await readWorkflow(RUNS, run_id, project, gatekeeper)), offset);
}

export function gapMeasure(
  { analysis_id, offset }: { analysis_id: string | undefined; offset: number },
  project: Project,
): object {
  const shelf = new Shelf(blueprintFolder(project), ANALYSES);
  if (analysis_id === undefined) {
    const { records, problems } = shelf.list();
    const views = [...records.values()].map(({ id, document }) => ({
      id,
      ...ANALYSES.describe(document.value),
    }));
    return page('analyses', views, problems, offset);
  }
  const stored = shelf.find(analysis_id);
  if (!stored) throw shelf.notFound(analysis_id);
  const view = { id: stored.id, ...ANALYSES.describe(stored.document.value, true), ...locate(stored) };
  return page('analyses', [view], [], offset);
}
