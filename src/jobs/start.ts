import { currentBuildHash } from '../system/build-hash';
import { digest } from '../system/digest';
import { statOf } from '../system/files';
import type { Project } from '../system/project';
import type { ToolContext } from '../tool/context';
import { cancelJob, waitForJob } from './follow';
import type { Job, JobKind } from './job';
import type { Reported } from './result-types';
import { checkSources, sourcesChangedSince } from './sources';
import { createJob, isSharedAs, newJobId, offerToShare, runningJobs } from './store';
import { SupervisorLink } from './supervisor-link';
import { startSpareSupervisor } from './supervisor-process';

export interface JobRequest<Input> {
  kind: JobKind;
  subject: Job['subject'];
  /** The module whose `run` does the work: `require.resolve('./job')`. */
  runner: string;
  /** Plain data, handed to the runner. */
  input: Input;
  /** Whether a repeat of this request may share a job that is still running on the same sources. */
  shareable?: boolean;
  /** What such a job reads, besides the sources that it records. */
  alsoReads?(): Promise<string[]>;
  /** The result's fields, until the runner reports them. */
  blank?: Reported;
}

export interface JobArguments {
  timeout_s: number;
  wait_s: number | undefined;
  background?: boolean;
}

/** A client that gave up and retried gets its first job back, unless the sources were edited since. */
async function findTwin(
  { project }: ToolContext,
  request: string,
  { alsoReads }: JobRequest<unknown>,
): Promise<Job | undefined> {
  const twin = (await runningJobs(project)).findLast(({ id }) => isSharedAs(project, id, request));
  if (!twin || twin.progress.phase === 'queued') return twin;
  const isEdited = (file: string): boolean => (statOf(file)?.ctimeMs ?? 0) > Date.parse(twin.created_at);
  if ((await alsoReads?.())?.some(isEdited)) return undefined;
  return (await sourcesChangedSince(project, twin.id))?.length === 0 ? twin : undefined;
}

/** Only once a job has ended is it known what it read outside its folder. */
async function missedEdits(project: Project, { id, code }: Job, beforeMs: number): Promise<boolean> {
  const { changed = [] } = (code !== 'CANCELLED' && (await checkSources(project, id))) || {};
  return changed.some((file) => (statOf(file)?.ctimeMs ?? 0) <= beforeMs);
}

/**
 * Starts a job and waits as the arguments ask. Until its id has been returned the job belongs to
 * the call: cancelling the call, or the death of this process, stops it.
 */
export async function runJob<Input>(
  context: ToolContext,
  wanted: JobRequest<Input>,
  args: JobArguments,
): Promise<Job> {
  const { project, connection } = context;
  const { kind, subject, runner, input } = wanted;
  const askedAt = Date.now();
  let waitS = args.wait_s ?? (args.background ? 0 : (context.maxWaitS ?? Infinity));
  const request = digest(
    JSON.stringify([currentBuildHash(), kind, context.caller.name, input, args.timeout_s, process.env]),
  );
  const twin = wanted.shareable ? await findTwin(context, request, wanted) : undefined;
  context.signal.throwIfAborted();
  if (twin) {
    connection.lastJobId = twin.id;
    context.leaveLane();
    const shared = await waitForJob(context, twin.id, waitS);
    if (shared.status === 'running' || !(await missedEdits(project, shared, askedAt))) return shared;
    waitS = Math.max(0, waitS - (Date.now() - askedAt) / 1000);
  }

  const id = newJobId(project);
  const supervisor = new SupervisorLink();
  const release = async (): Promise<void> => {
    await supervisor.tell('release');
    // Not before: a job that belongs to a call could be cancelled under its second caller.
    if (wanted.shareable) offerToShare(project, id, request);
  };
  try {
    const job: Job = {
      id,
      kind,
      subject,
      caller: context.caller.name,
      remote: context.caller.remote,
      status: 'running',
      supervisor: await supervisor.enlist(project),
      created_at: new Date().toISOString(),
      progress: { phase: 'queued' },
      output: '',
      result: wanted.blank ?? {},
    };
    createJob(project, job);
    await supervisor.tell({ project, job, runner, input, timeoutS: args.timeout_s });
    if (args.background) await release();
    connection.lastJobId = id;
    context.leaveLane();
    const latest = await waitForJob(context, id, waitS, supervisor.ended).catch(async (error) => {
      if (!args.background) await cancelJob(project, id);
      throw error;
    });
    if (latest.status === 'running' && !args.background) await release();
    if (latest.status === 'complete' && connection.transport !== 'terminal')
      setTimeout(startSpareSupervisor, 0, { runner, input }).unref();
    return latest;
  } finally {
    supervisor.close();
  }
}
