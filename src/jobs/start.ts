import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import { Failure } from '../system/failure';
import { identify } from '../system/process-identity';
import { nodeProgram } from '../system/programs';
import type { Project } from '../system/project';
import type { ToolContext } from '../tool/context';
import { cancelJob, waitForJob } from './follow';
import type { Job, JobKind } from './job';
import { sourcesChangedSince } from './sources';
import { createJob, newJobId, runningJobs } from './store';

export interface JobRequest<Input> {
  kind: JobKind;
  subject: Job['subject'];
  /** The module whose `run` does the work: `require.resolve('./build-job')`. */
  runner: string;
  /** Plain data, handed to the runner. */
  input: Input;
  /** Whether a repeat of this request may share a job that is still running on the same sources. */
  shareable?: boolean;
}

export interface JobArguments {
  timeout_s: number;
  wait_s: number | undefined;
  background?: boolean;
}

export interface Assignment {
  project: Project;
  job: Job;
  runner: string;
  input: unknown;
  timeoutS: number;
}

/** One JSON line each, on the supervisor's stdin. */
export type SupervisorMessage = Assignment | 'release';

function tell(supervisor: ChildProcess, message: SupervisorMessage): Promise<unknown> {
  return new Promise((resolve) => supervisor.stdin?.write(`${JSON.stringify(message)}\n`, resolve));
}

function spawnSupervisor(id: string): ChildProcess {
  const supervisor = spawn(nodeProgram(), [join(__dirname, 'supervisor.js'), id], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  // A supervisor that never starts, or dies, shows in the job's record.
  supervisor.on('error', () => {});
  supervisor.stdin?.on('error', () => {});
  return supervisor;
}

/** A client that gave up and retried gets its first job back, unless the sources were edited since. */
async function findTwin({ project, caller }: ToolContext, request: string): Promise<Job | undefined> {
  const twin = (await runningJobs(project)).findLast(
    (job) => job.request === request && job.caller === caller.name,
  );
  if (!twin || twin.progress.phase === 'queued') return twin;
  return (await sourcesChangedSince(project, twin.id))?.length === 0 ? twin : undefined;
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
  const waitS = args.wait_s ?? (args.background ? 0 : (context.maxWaitS ?? Infinity));
  // Only a job that goes on by itself is shared; another could be cancelled under its second caller.
  const request = wanted.shareable && waitS !== Infinity ? JSON.stringify([kind, input]) : undefined;
  const twin = wanted.shareable ? await findTwin(context, JSON.stringify([kind, input])) : undefined;
  context.signal.throwIfAborted();
  if (twin) {
    connection.lastJobId = twin.id;
    context.leaveLane();
    return waitForJob(context, twin.id, waitS);
  }

  const id = newJobId();
  const child = spawnSupervisor(id);
  try {
    const supervisor = child.pid === undefined ? undefined : identify(child.pid);
    if (!supervisor)
      throw new Failure('SUPERVISOR_FAILED', `${nodeProgram()} could not be started. Put node on PATH.`);
    const job: Job = {
      id,
      kind,
      subject,
      caller: context.caller.name,
      request,
      status: 'running',
      supervisor,
      created_at: new Date().toISOString(),
      progress: { phase: 'queued' },
      output: '',
      result: {},
    };
    createJob(project, job);
    await tell(child, { project, job, runner, input, timeoutS: args.timeout_s });
    connection.lastJobId = id;
    context.leaveLane();
    return await followOwnJob(context, child, id, waitS, args.background === true);
  } finally {
    child.stdin?.end();
    child.unref();
  }
}

async function followOwnJob(
  context: ToolContext,
  child: ChildProcess,
  id: string,
  waitS: number,
  background: boolean,
): Promise<Job> {
  if (background) await tell(child, 'release');
  try {
    const job = await waitForJob(context, id, waitS, child);
    if (job.status === 'running' && !background) await tell(child, 'release');
    return job;
  } catch (error) {
    if (!background) await cancelJob(context.project, id);
    throw error;
  }
}
