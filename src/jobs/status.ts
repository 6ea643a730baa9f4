import { Failure, toFailure } from '../system/failure';
import type { Project } from '../system/project';
import { pageOf } from '../tool/budget';
import type { ToolContext } from '../tool/context';
import { provenName } from '../tool/proven-name';
import { cancelJob, resolveJobId, waitForJob } from './follow';
import type { Job } from './job';
import { describeJob, type JobReport, type JobSummary, jobResult, summarize } from './result';
import { jobIds, readJob } from './store';

const JOBS_PER_PAGE = 20;

type Outcome = Pick<Job, 'code' | 'error'>;

/** A job whose record cannot be read has only its id, and why. */
type ListEntry = Partial<JobSummary> & Outcome & { build_id: string; created_at?: string };

interface JobList {
  jobs: ListEntry[];
  total: number;
  next_offset?: number;
}

async function listEntry(project: Project, id: string): Promise<ListEntry> {
  try {
    const job = await readJob(project, id);
    return { ...summarize(job), code: job.code, created_at: job.created_at };
  } catch (error) {
    const { code, message } = toFailure(error);
    return { build_id: id, status: 'failed', code, error: message };
  }
}

async function listJobs(project: Project, offset: number): Promise<JobList> {
  const ids = jobIds(project);
  const entries = await Promise.all(
    ids.slice(offset, offset + JOBS_PER_PAGE).map((id) => listEntry(project, id)),
  );
  const { page, ...position } = pageOf(entries, offset, ids.length);
  return { jobs: page, ...position };
}

export async function buildStatus(
  { build_id, wait_s, offset }: { build_id: string | undefined; wait_s: number; offset: number },
  context: ToolContext,
): Promise<JobReport | JobList> {
  const id = build_id && resolveJobId(context, build_id);
  context.leaveLane();
  if (!id) return listJobs(context.project, offset);
  const job = await waitForJob(context, id, wait_s);
  return jobResult(job, { ...describeJob(job), created_at: job.created_at, caller: job.caller });
}

/** Cancelling a run would end its lease, with no word in the audit of who did it. */
async function refuseOthersRun({ project, caller }: ToolContext, id: string): Promise<void> {
  const name = provenName(caller);
  if (name === undefined) return;
  const { kind, status, caller: owner, remote = false } = await readJob(project, id);
  if (kind !== 'run' || status !== 'running' || provenName({ name: owner, remote }) === name) return;
  throw new Failure(
    'FORBIDDEN',
    `Run ${id} belongs to ${remote ? '' : 'the local user '}${owner}. station_release with force frees its station.`,
  );
}

export async function buildCancel(
  { build_id }: { build_id: string },
  context: ToolContext,
): Promise<JobReport & Outcome> {
  const id = resolveJobId(context, build_id);
  await refuseOthersRun(context, id);
  // This keeps its lane, so that a build sent right after it does not share the dying job.
  const job = await cancelJob(context.project, id);
  const message = job.code === 'CANCELLED' ? 'The job is cancelled.' : 'The job had already ended.';
  return { ...describeJob(job), code: job.code, error: job.error, message };
}
