// A pass says little once the same sources have failed.
import type { Demand } from '../blueprint/gatekeeper';
import type { Job } from '../jobs/job';
import type { Reported } from '../jobs/result-types';
import { checkSources, sourceFolderOf } from '../jobs/sources';
import { jobIds, readJob } from '../jobs/store';
import { isInside, realPath } from '../system/paths';
import type { Project } from '../system/project';
import { hasOtherCommand, readPartJobs } from './gate-parts';
import type { Scope } from './gate-subject';

/** A job that is offered to a gate, with the jobs that ran inside it. */
export interface OfferedJob {
  job: Job;
  parts: Job[];
  demand: Demand;
}

const BUILD_FAILURES = ['BUILD_FAILED', 'BUILD_TOOL_ERROR'];

/** A cancel or a broken station says nothing of the code, and so is none of these. */
function didNotBuild(job: Job): boolean {
  if (job.kind === 'run') return job.result.verdict === 'build_failed';
  return job.kind !== 'tests' && BUILD_FAILURES.includes(job.code ?? '');
}

/** Whether one test job was given a folder above the other's. */
const isWider = ({ subject: one }: Job, { subject: other }: Job): boolean =>
  Boolean(one.path && other.path && one.path !== other.path && isInside(one.path, other.path));

const failsTestsOf = (failure: Job, pass: Job): boolean =>
  failure.kind === 'tests' &&
  Boolean(failure.result.failed) &&
  (failure.subject.path === pass.subject.path || isWider(failure, pass) || isWider(pass, failure));

/** Once all the tests of the record's app or module have passed, a failure further up may be another's. */
const isBeyondSubject = (failure: Job, pass: Job, { folder }: Scope): boolean =>
  folder !== undefined &&
  isWider(failure, pass) &&
  isInside(realPath(pass.subject.path ?? ''), realPath(folder));

/** Whether the failure is one of what the pass did. */
function isOfSameWork(failure: Job, pass: Job, demand: Demand): boolean {
  if (demand === 'tests') return failsTestsOf(failure, pass);
  if (didNotBuild(failure))
    return (
      ['board', 'build_target'].every((key) => failure.subject[key] === pass.subject[key]) &&
      Boolean(failure.result.simulated) === Boolean(pass.result.simulated) &&
      String(failure.result.instrumented) === String(pass.result.instrumented)
    );
  if (demand !== 'run' || failure.kind !== 'run' || pass.kind !== 'run') return false;
  const { verdict, steps_digest } = failure.result;
  return Boolean(verdict) && (pass.result.steps_digest ?? steps_digest) === steps_digest;
}

/** Whether the pass did only a part of what failed: some of the tests, or a target other than the default. */
function isOfMoreWork(failure: Job, pass: Job, demand: Demand): boolean {
  // Without a board, twister's tests are left out.
  const isPartial =
    pass.subject.filter || isWider(failure, pass) || (failure.subject.board && !pass.subject.board);
  if (demand === 'tests') return failsTestsOf(failure, pass) && !failure.subject.filter && Boolean(isPartial);
  const isOtherTarget = failure.subject.build_target === 'default' && pass.subject.build_target !== 'default';
  const cause = failure.result.diagnostics?.[0]?.kind ?? '';
  return demand === 'build' && isOtherTarget && didNotBuild(failure) && /^(compile|link)/.test(cause);
}

const isSanitized = ({ result }: Job): boolean => result.instrumented?.includes('memory') === true;
const runCount = ({ result }: { result: Reported }): number =>
  Object.values(result.runs ?? {}).reduce((sum, count) => sum + count, 0);

/** Whether the failure came of a harder trial, which the pass has not stood: sanitized, repeated, or on the real board. */
function wasHarder(failure: Job, pass: Job): boolean {
  if (didNotBuild(failure)) return false;
  const wasReal =
    failure.kind === 'run' && !failure.result.simulated && failure.subject.board === pass.subject.board;
  return (
    (isSanitized(failure) && !isSanitized(pass)) ||
    runCount(failure) > Math.max(1, runCount(pass)) ||
    (wasReal && Boolean(pass.result.simulated))
  );
}

/** Of two jobs that ran at once, the one that started first may have ended last. */
const isLater = (job: Job, than: Job): boolean =>
  job.id > than.id || Date.parse(job.finished_at ?? '') > Date.parse(than.finished_at ?? '');

/** A scenario that the tests left out, as for another board, counts until it has passed again. */
function isOfLeftOutScenario(failure: Job, { parts }: OfferedJob, all: Job[]): boolean {
  if (failure.kind !== 'run' || !failure.subject.scenario || !failure.result.verdict) return false;
  const isOfScenario = ({ subject }: Job): boolean =>
    ['scenario', 'app', 'module_name'].every((key) => subject[key] === failure.subject[key]);
  const makesUp = (job: Job): boolean =>
    job.status === 'complete' &&
    isLater(job, failure) &&
    isOfSameWork(failure, job, 'run') &&
    !wasHarder(failure, job);
  return !parts.some(isOfScenario) && !all.filter(isOfScenario).some(makesUp);
}

/** The id of a job that failed on the present sources, and that the pass does not make up for. */
export async function findRefutation(
  project: Project,
  pass: OfferedJob,
  scope: Scope,
): Promise<string | undefined> {
  const { job, parts, demand } = pass;
  const read = await Promise.all(jobIds(project).map((id) => readJob(project, id).catch(() => undefined)));
  const all = read.flatMap((each) => each ?? []);
  const isOfSameFolder = (one: Job, other: Job): boolean =>
    sourceFolderOf(project, one.id) === sourceFolderOf(project, other.id);

  const refutes = (failure: Job, done: Job, as: Demand): boolean =>
    ((isLater(failure, done) || wasHarder(failure, done)) && isOfSameWork(failure, done, as)) ||
    isOfMoreWork(failure, done, as);
  const refutesWhole = (failure: Job): boolean =>
    refutes(failure, job, demand) &&
    (failure.subject.path === job.subject.path
      ? isOfSameFolder(failure, job)
      : !isBeyondSubject(failure, job, scope));
  const runs = parts.filter(({ kind }) => kind === 'run');
  const refutesScenario = (failure: Job): boolean =>
    runs.some((run) => refutes(failure, run, 'run') && isOfSameFolder(failure, run)) ||
    (isOfLeftOutScenario(failure, pass, all) && runs.some((run) => isOfSameFolder(failure, run)));

  for (const failure of all) {
    if (failure.status !== 'failed' || !(refutesWhole(failure) || refutesScenario(failure))) continue;
    const isFresh = (await checkSources(project, failure.id))?.changed.length === 0;
    if (isFresh && !hasOtherCommand(project, [failure, ...(await readPartJobs(project, failure))]))
      return failure.id;
  }
  return undefined;
}
