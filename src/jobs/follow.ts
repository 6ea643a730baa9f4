import { steadyNow, waitUntil } from '../system/clock';
import { errorCode, Failure } from '../system/failure';
import { holderLives, killHolder, signalHolder, stateOfHolder } from '../system/holder';
import type { Project } from '../system/project';
import type { ToolContext } from '../tool/context';
import type { Job } from './job';
import { describePhase } from './phase';
import { askToCancel, cancellation, jobIds, readJob } from './store';

const POLL_MS = 50;
const CANCEL_GRACE_MS = 10_000;
const KILL_GRACE_MS = 5000;

/** Turns "last" into an id. */
export function resolveJobId(
  { project, connection }: Pick<ToolContext, 'project' | 'connection'>,
  id: string,
): string {
  if (id !== 'last') return id;
  const last = connection.transport === 'terminal' ? jobIds(project)[0] : connection.lastJobId;
  if (last !== undefined) return last;
  throw new Failure(
    'JOB_NOT_FOUND',
    '"last" means nothing yet: no job was started here. build_status without an id lists all jobs.',
  );
}

/** Reports progress until the job ends or `waitS` is over. Whoever started it knows when its supervisor has `ended`. */
export async function waitForJob(
  context: ToolContext,
  id: string,
  waitS: number,
  ended?: Promise<Failure | undefined>,
): Promise<Job> {
  const deadline = steadyNow() + waitS * 1000;
  let wake = (): void => {};
  void ended?.then(() => wake());
  let stepsTold = 0;
  for (let reported = ''; ; ) {
    const job = await readJob(context.project, id, ended);
    const met = job.kind === 'run' ? (job.result.steps?.filter(({ state }) => state === 'met') ?? []) : [];
    for (const { step, at_s } of waitS > 0 ? met.slice(stepsTold) : [])
      context.progress({ message: `met ${step} at ${at_s} s`, isMilestone: true });
    stepsTold = met.length;
    if (job.status !== 'running' || steadyNow() >= deadline) return job;
    const { done, total } = job.progress;
    const phase = describePhase(job.progress);
    const message = total === undefined ? phase : `${phase} ${done}/${total}`;
    if (message !== reported)
      context.progress({ message, done, total, isWaiting: job.progress.phase === 'waiting' });
    reported = message;
    await new Promise<void>((resolve) => {
      wake = resolve;
      setTimeout(resolve, Math.min(POLL_MS, deadline - steadyNow()));
    });
    context.signal.throwIfAborted();
  }
}

/** Returns once the job and its programs have ended. A job that ended earlier stays as it is. */
export async function cancelJob(project: Project, id: string): Promise<Job> {
  const job = await readJob(project, id);
  if (job.status !== 'running') return job;
  const { stateDir } = project;
  const { supervisor } = job;
  // On a full disk only the signal gets through, and into another container only the file.
  const isSignalled = signalHolder(stateDir, supervisor);
  try {
    askToCancel(project, id);
  } catch (error) {
    if (!isSignalled && ['EACCES', 'EPERM'].includes(errorCode(error) ?? ''))
      throw new Failure('FORBIDDEN', `Job ${id} runs as another user. Ask ${job.caller} to cancel it.`);
    if (!isSignalled) throw error;
  }
  await waitUntil(() => stateOfHolder(stateDir, supervisor) !== 'active', CANCEL_GRACE_MS);
  killHolder(stateDir, supervisor);
  await waitUntil(() => !holderLives(stateDir, supervisor), KILL_GRACE_MS);
  const latest = await readJob(project, id, cancellation());
  if (latest.status !== 'running') return latest;
  throw new Failure(
    'TIMEOUT',
    `The supervisor of job ${id} does not answer, and belongs to another container or user. It will cancel the job when it goes on; or end it there (pid ${supervisor.pid}).`,
  );
}
