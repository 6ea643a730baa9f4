// A pass says little once the same sources have failed.
import type { Demand } from '../blueprint/gatekeeper';
import type { Job } from '../jobs/job';
import { checkSources, partJobsOf } from '../jobs/sources';
import { jobIds, readJob } from '../jobs/store';
import type { Project } from '../system/project';

const BUILD_FAILURES = ['BUILD_FAILED', 'BUILD_TOOL_ERROR'];

/** A cancel or a broken station says nothing of the code, and so is none of these. */
function didNotBuild(job: Job): boolean {
  if (job.kind === 'run') return job.result.verdict === 'build_failed';
  return job.kind !== 'tests' && BUILD_FAILURES.includes(job.code ?? '');
}

const failsTestsOf = (failure: Job, pass: Job): boolean =>
  failure.kind === 'tests' && Boolean(failure.result.failed) && failure.subject.path === pass.subject.path;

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
  const isPartial = pass.subject.filter || (failure.subject.board && !pass.subject.board);
  if (demand === 'tests') return failsTestsOf(failure, pass) && !failure.subject.filter && Boolean(isPartial);
  const isOtherTarget = failure.subject.build_target === 'default' && pass.subject.build_target !== 'default';
  const cause = failure.result.diagnostics?.[0]?.kind ?? '';
  return demand === 'build' && isOtherTarget && didNotBuild(failure) && /^(compile|link)/.test(cause);
}

/** Of two jobs that ran at once, the one that started first may have ended last. */
const isLater = (job: Job, than: Job): boolean =>
  job.id > than.id || Date.parse(job.finished_at ?? '') > Date.parse(than.finished_at ?? '');

/** The id of a job that failed on the present sources in `dir`, and that the pass does not make up for. */
export async function findRefutation(
  project: Project,
  pass: Job,
  demand: Demand,
  dir: string,
): Promise<string | undefined> {
  for (const id of jobIds(project)) {
    const job = await readJob(project, id).catch(() => undefined);
    if (job?.status !== 'failed') continue;
    if (!(isLater(job, pass) && isOfSameWork(job, pass, demand)) && !isOfMoreWork(job, pass, demand))
      continue;
    const sources = await checkSources(project, id);
    if (sources?.dir === dir && sources.changed.length === 0) return id;
  }
  return undefined;
}

/** Each scenario of a test job is a run of its own, which a later run of that scenario refutes. */
export async function findRefutationOfScenario(project: Project, tests: Job): Promise<string | undefined> {
  for (const id of partJobsOf(project, tests.id)) {
    const part = await readJob(project, id);
    const sources = part.kind === 'run' && (await checkSources(project, id));
    const failed = sources && (await findRefutation(project, part, 'run', sources.dir));
    if (failed) return failed;
  }
  return undefined;
}
