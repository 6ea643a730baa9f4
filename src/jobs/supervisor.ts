// The program that owns one job: its programs, its timeout and its log. It outlives its server.
import { closeSync } from 'node:fs';
import { Failure, toFailure } from '../system/failure';
import { JobControl, type Runner } from './control';
import { finishJob, pruneJobs } from './store';
import type { Assignment, SupervisorMessage } from './supervisor-link';

/** How long a runner may take to clean up after a cancel or a timeout. */
const CLEAN_UP_MS = 8000;
const STDOUT = 1;

function abandoned(signal: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) => {
    signal.addEventListener('abort', () => setTimeout(reject, CLEAN_UP_MS, signal.reason));
  });
}

/** When not even the result can be stored, the server that started the job is told why, if it still listens. */
function giveUp(error: unknown): void {
  const { code, message } = toFailure(error);
  process.stdout.on('error', () => {}).write(JSON.stringify({ code, message }), () => process.exit(1));
}

/** Ending a process takes a while, so the server is told first. */
function leave(): void {
  closeSync(STDOUT);
  process.exit(0);
}

async function supervise(
  control: JobControl,
  { project, runner, input, timeoutS }: Assignment,
): Promise<void> {
  const timeOut = (): void => {
    const advice = /^(queued|waiting)/.test(control.phase)
      ? 'Raise timeout_s, or end what holds it up'
      : 'See build_log, or raise timeout_s';
    control.abort(
      new Failure('TIMEOUT', `The job was stopped after ${timeoutS} s, while ${control.phase}. ${advice}.`),
    );
  };
  setTimeout(timeOut, timeoutS * 1000);
  let failure: Failure | undefined;
  try {
    const { run }: { run: Runner<unknown> } = require(runner);
    await Promise.race([run(control, input), abandoned(control.signal)]);
  } catch (error) {
    failure = toFailure(control.signal.aborted ? control.signal.reason : error);
    control.report({ ...failure.details });
  }
  const job = control.close();
  pruneJobs(project);
  finishJob(project, {
    ...job,
    status: failure ? 'failed' : 'complete',
    progress: failure ? job.progress : { ...job.progress, phase: 'done' },
    finished_at: new Date().toISOString(),
    code: failure?.code,
    error: failure?.message,
  });
}

function main(): void {
  let control: JobControl | undefined;
  // Until it is released, the job belongs to a call, and ends when that call's process does.
  let released = false;
  const cancel = (reason: string): void =>
    control ? control.abort(new Failure('CANCELLED', reason)) : process.exit(1);
  process.on('SIGTERM', () => cancel('The job was cancelled.'));

  process.on('uncaughtException', (error) => (control ? control.abort(error) : giveUp(error)));

  let unread = '';
  process.stdin.setEncoding('utf8').on('data', (text: string) => {
    const lines = (unread + text).split('\n');
    unread = lines.pop() ?? '';
    for (const message of lines.map((line): SupervisorMessage => JSON.parse(line))) {
      if (message === 'release') released = true;
      else {
        control = new JobControl(message.project, message.job);
        supervise(control, message).then(leave, giveUp);
      }
    }
  });
  process.stdin.on('close', () => released || cancel('The job was cancelled, because its caller went away.'));
}

main();
