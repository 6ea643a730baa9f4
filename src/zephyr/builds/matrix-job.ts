import { plural } from '../../formats/text/text';
import { deliver } from '../../jobs/building/outcome';
import { hashSources } from '../../jobs/building/source-files';
import { type JobControl, parallelJobs, type Runner } from '../../jobs/control';
import type { Diagnostic } from '../../jobs/diagnosis/report';
import { recordSources } from '../../jobs/sources';
import { Failure } from '../../system/failure';
import type { FailureCode } from '../../system/failure-codes';
import { fitInAnswer } from '../../tool/budget';
import type { ImageUse } from './blank-result';
import { tryBuild } from './job';
import type { AppOutcome } from './outcome';
import type { BuildRequest } from './request';

const BOARDS_NAMED = 5;

export interface MatrixRequest {
  /** Of one app. */
  builds: [BuildRequest, ...BuildRequest[]];
  /** The boards that the budget is not applied to. */
  unbudgeted: string[];
}

interface MatrixRow {
  board: string;
  success: boolean;
  build_id: string;
  memory: ImageUse[];
  budget_checked?: false;
  code?: FailureCode;
  /** A failure has its first diagnostic, or else an error. */
  diagnostic?: Diagnostic;
  error?: string;
}

/** Each board is a job of its own inside this one, so that its id leads to its own log and image. */
async function buildBoard(matrix: JobControl, request: BuildRequest): Promise<MatrixRow> {
  const { app, board } = request;
  let outcome: AppOutcome | undefined;
  const { id, code, error } = await matrix.inPart(
    { kind: 'build', subject: { app: app.name, board } },
    async (part) => {
      outcome = await tryBuild(part, request);
      deliver(part, outcome);
    },
  );
  matrix.log(`${board}, job ${id}: ${error ?? 'built.'}\n`);
  const diagnostic = outcome?.fields.diagnostics.find(({ severity }) => code && severity === 'error');
  return {
    board,
    success: !code,
    build_id: id,
    memory: outcome?.fields.memory ?? [],
    code,
    diagnostic,
    error: diagnostic ? undefined : error,
  };
}

function reportRows(job: JobControl, rows: MatrixRow[]): void {
  const fits = fitInAnswer(rows, 0.9).length === rows.length;
  const builds = fits
    ? rows
    : fitInAnswer(
        rows.toSorted((a, b) => Number(a.success) - Number(b.success)),
        0.9,
      );
  const message = fits ? undefined : `${rows.length - builds.length} more boards are in build_log.`;
  job.report({ builds, message });
}

export const run: Runner<MatrixRequest> = async (job, { builds, unbudgeted }) => {
  const [{ app, workspace }] = builds;
  const folder = { dir: app.path, workspace };
  const sources = await hashSources(app.path);
  recordSources(job, folder, sources);
  const rowOf = new Map<BuildRequest, MatrixRow>();
  const showProgress = (): void =>
    job.progress({ phase: 'building', done: rowOf.size, total: builds.length });
  // Only as many boards wait for a turn as may run, so that a later build need not wait for the whole matrix.
  const waiting = builds.values();
  const work = async (): Promise<void> => {
    for (const request of waiting) {
      if (job.signal.aborted) return;
      const row = await buildBoard(job, request);
      rowOf.set(request, unbudgeted.includes(row.board) ? { ...row, budget_checked: false } : row);
      showProgress();
    }
  };
  showProgress();
  await Promise.all(Array.from({ length: Math.min(builds.length, parallelJobs(job.project)) }, work));

  const rows = builds.flatMap((request) => rowOf.get(request) ?? []);
  reportRows(job, rows);
  job.signal.throwIfAborted();
  recordSources(job, folder, sources, { parts: rows.map(({ build_id }) => build_id) });
  const failed = rows.filter(({ success }) => !success);
  if (failed.length === 0) return;
  const names = failed.slice(0, BOARDS_NAMED).map(({ board }) => board);
  throw new Failure(
    failed.every(({ code }) => code === 'BUDGET_EXCEEDED') ? 'BUDGET_EXCEEDED' : 'BUILD_FAILED',
    `${failed.length} of ${plural(rows.length, 'board')} failed: ${names.join(', ')}${failed.length > names.length ? ' and more' : ''}. See builds; build_status with a board's build_id has all of its diagnostics.`,
  );
};
