import type { JsonObject } from '../formats/json/value';
import { clip } from '../formats/text/text';
import { forEachPaced } from '../system/pace';
import type { Project } from '../system/project';
import { fitInAnswer, pageOf } from '../tool/budget';
import { CYCLES } from './cycle';
import type { CycleView } from './cycle-view';
import { isoTimeIn, objectsIn, textOf } from './fields';
import { blueprintFolder, type Problem, toProblem } from './files';
import { ANALYSES, type AnalysisView } from './gaps';
import { type GateStanding, NO_GATES } from './gate-view';
import type { Demand, GateCase, Gatekeeper, Gates, Ruling, Subject } from './gatekeeper';
import { isPausedByPlugin } from './plugin-pause';
import { entriesByRecord, queueFile, readQueue } from './queue';
import { RecordFolder, type Stored } from './record-folder';
import { Replay, replaySetting } from './replay';
import { RUNS } from './run';
import type { RunView } from './run-view';
import { isFinished, jobIdsIn, subjectIn, type Workflow } from './workflow';

const NOTES_SHOWN = 10;
/** More than fit in a page. */
const MOST_SHOWN = 100;

/** A record of an answer. Only those on the page are described. */
interface Row<View> {
  id: string;
  isFinished: boolean;
  describe(): View;
}

type Listed<Name extends string, View> = Record<Name, (View & { id: string })[]>;

interface Paging {
  total: number;
  next_offset?: number;
  problems: Problem[];
  more_problems?: number;
}

interface Page<Name extends string, View> {
  data: Listed<Name, View> & Paging;
}

interface Location {
  /** Only for a record that was asked for by its id. */
  file?: string;
  archived?: true;
}

interface Note {
  timestamp?: string;
  phase: unknown;
  text: string;
}

/** What cycles and runs both show. */
interface Tracking extends Subject, Location {
  pending_updates: number;
  paused_by_plugin?: true;
  notes?: Note[];
}

const unfinishedThenNewest = (a: Row<unknown>, b: Row<unknown>): number =>
  Number(a.isFinished) - Number(b.isFinished) || (a.id < b.id ? 1 : -1);

function page<Name extends string, View>(
  name: Name,
  rows: Row<View>[],
  problems: Problem[],
  offset: number,
): Page<Name, View> {
  const views = rows
    .sort(unfinishedThenNewest)
    .slice(offset, offset + MOST_SHOWN)
    .map(({ id, describe }) => ({ id, ...describe() }));
  const { page: shown, ...position } = pageOf(views, offset, rows.length, 0.8);
  const named = fitInAnswer(problems, 0.2);
  return {
    data: {
      ...({ [name]: shown } as Listed<Name, View>),
      ...position,
      problems: named,
      more_problems: problems.length - named.length || undefined,
    },
  };
}

const locate = ({ file, archived }: Stored): Location => ({ file, archived: archived || undefined });

function latestNotes({ applied_updates }: JsonObject): Note[] {
  return objectsIn(applied_updates)
    .filter(({ notes }) => textOf(notes))
    .slice(-NOTES_SHOWN)
    .map((update) => ({
      timestamp: isoTimeIn(update, 'timestamp'),
      phase: update.from_phase,
      text: clip(String(update.notes), 300),
    }));
}

/** Throws for a mistake in the gates. */
async function standingOf(
  workflow: Workflow,
  record: JsonObject,
  gates: Gates,
  judge: (gate: GateCase) => Promise<Ruling>,
): Promise<GateStanding> {
  const subject = subjectIn(record);
  const needs = (phase: string): Demand[] => gates(phase, subject);
  const { phase, status, fields } = workflow.position(record);
  const [demands, jobIds] = [needs(phase), jobIdsIn(fields)];
  const isPending = demands.length > 0 && jobIds.length > 0 && !isFinished(status);
  return { needs, ruling: isPending ? await judge({ demands, jobIds, subject }) : undefined };
}

async function readWorkflow<View extends object>(
  workflow: Workflow<View>,
  only: string | undefined,
  project: Project,
  gatekeeper: Gatekeeper,
): Promise<[Row<View & Tracking>[], Problem[]]> {
  const root = blueprintFolder(project);
  const problems: Problem[] = [];
  // The queue is read first: an update reaches its record before it leaves the queue.
  const entries = await readQueue(root).catch((error) => {
    problems.push(toProblem(queueFile(root), error));
    return [];
  });
  const queued = entriesByRecord(entries, workflow);
  const setting = replaySetting(workflow, project, root, gatekeeper.gatesOf(project));
  const { folder } = setting;
  const listing = only === undefined ? await folder.list() : undefined;
  const unreadable = new Set(listing?.problems.map(({ file }) => file));
  const ids = only === undefined ? new Set([...(listing?.records.keys() ?? []), ...queued.keys()]) : [only];

  const rows: Row<View & Tracking>[] = [];
  await forEachPaced(ids, async (id) => {
    const listed = listing?.records.get(id);
    if (!listed && unreadable.has(folder.fileFor(id))) return;
    let replay: Replay | undefined;
    try {
      replay = new Replay(setting, id, listed ?? (await folder.find(id)));
      for (const { failure } of replay.play(queued.get(id) ?? []).rejected) {
        const error = `An update of ${clip(id, 60)} will be set aside: ${failure.message}`;
        problems.push({ file: queueFile(root), code: failure.code, error });
      }
    } catch (error) {
      if (only !== undefined && !replay) throw error;
      problems.push(toProblem(folder.fileFor(id), error));
    }
    const { stored, applied = [] } = replay ?? {};
    if (!stored || (listing && stored.archived)) return;
    const record = stored.document.value;
    const gates = await standingOf(workflow, record, setting.gates, (gate) =>
      gatekeeper.judgeGate(project, gate),
    ).catch((error) => {
      const problem = toProblem(stored.file, error);
      if (!problems.some((known) => known.error === problem.error)) problems.push(problem);
      return NO_GATES;
    });
    const describe = (): View & Tracking => ({
      ...workflow.describe(record, !listing, gates),
      ...subjectIn(record),
      paused_by_plugin: isPausedByPlugin(record, workflow.statuses) || undefined,
      pending_updates: applied.length,
      ...(!listing && { notes: latestNotes(record), ...locate(stored) }),
    });
    rows.push({ id, isFinished: isFinished(workflow.position(record).status), describe });
  });
  if (only !== undefined && rows.length === 0) throw await folder.notFound(only);
  return [rows, [...(listing?.problems ?? []), ...problems]];
}

export async function pdcaStatus(
  { cycle_id, offset }: { cycle_id: string | undefined; offset: number },
  project: Project,
  gatekeeper: Gatekeeper,
): Promise<Page<'cycles', CycleView & Tracking>> {
  return page('cycles', ...(await readWorkflow(CYCLES, cycle_id, project, gatekeeper)), offset);
}

export async function pipelineProgress(
  { run_id, offset }: { run_id: string | undefined; offset: number },
  project: Project,
  gatekeeper: Gatekeeper,
): Promise<Page<'pipelines', RunView & Tracking>> {
  return page('pipelines', ...(await readWorkflow(RUNS, run_id, project, gatekeeper)), offset);
}

const analysisRow = (stored: Stored, inDetail: boolean): Row<AnalysisView & Location> => ({
  id: stored.id,
  isFinished: stored.archived,
  describe: () => ({
    ...ANALYSES.describe(stored.document.value, inDetail),
    ...locate(stored),
    ...(!inDetail && { file: undefined }),
  }),
});

export async function gapMeasure(
  { analysis_id, offset }: { analysis_id: string | undefined; offset: number },
  project: Project,
): Promise<Page<'analyses', AnalysisView & Location>> {
  const folder = new RecordFolder(blueprintFolder(project), ANALYSES);
  if (analysis_id === undefined) {
    const { records, problems } = await folder.listWithArchived();
    const rows = [...records.values()].map((stored) => analysisRow(stored, false));
    return page('analyses', rows, problems, offset);
  }
  const stored = await folder.find(analysis_id);
  if (!stored) throw await folder.notFound(analysis_id);
  return page('analyses', [analysisRow(stored, true)], [], offset);
}
