// The program that owns one job: its programs, its timeout and its log. It outlives its server.

import { closeSync, writeSync } from 'node:fs';
import { Failure, toFailure } from '../system/failure';
import { frame, onMessages, toLoggedFailure, toMessage } from '../system/helper-process';
import { thisHolder } from '../system/holder';
import { errorLog, type Project, statePathForWriting } from '../system/project';
import { JobControl, type Runner, type WarmUp } from './control';
import { pruneJobs } from './retention';
import { cancellation, isAskedToCancel } from './store';
import type { JobAssignment, SupervisorAnswer, SupervisorMessage } from './supervisor-link';
import type { LikelyJob } from './supervisor-process';

/** How long a runner may take to clean up after a cancel or a timeout. */
const CLEAN_UP_MS = 8000;
const CANCEL_POLL_MS = 100;
const STDOUT = 1;

function abandoned(signal: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) => {
    signal.addEventListener('abort', () => setTimeout(reject, CLEAN_UP_MS, signal.reason));
  });
}

/** Written directly, since setting up `process.stdout` takes longer than all the rest. */
function answer(message: SupervisorAnswer): void {
  try {
    writeSync(STDOUT, frame(message));
  } catch {
    // The server has gone, and its closed pipe cancels the job unless that was released.
  }
}

function enlist(project: Project): void {
  answer({ holder: thisHolder(statePathForWriting(project)) });
}

async function getReady({ runner, input }: LikelyJob): Promise<void> {
  try {
    const { warmUp }: { warmUp?: WarmUp<unknown> } = require(runner);
    await warmUp?.(input);
  } catch {
    // A job that needs the same meets the error itself, and reports it.
  }
}

/** When not even the result can be stored, the server that started the job is told why, if it still listens. */
function giveUp(error: unknown, project?: Project): void {
  const failure = project ? toLoggedFailure(error, errorLog(project)) : toFailure(error);
  answer(toMessage(failure));
  process.exit(1);
}

/** Ending a process takes a while, so the server is told first. */
function leave(): void {
  closeSync(STDOUT);
  process.exit(0);
}

async function supervise(
  control: JobControl,
  { project, runner, input, timeoutS }: JobAssignment,
): Promise<void> {
  control.stopAfter(timeoutS);
  setInterval(() => isAskedToCancel(project, control.id) && control.abort(cancellation()), CANCEL_POLL_MS);
  // Measuring the old jobs takes a moment, which is free while a build tool works.
  let isPruned = false;
  void control.firstProgram.then(() => {
    isPruned = true;
    pruneJobs(project);
  });
  const failure = await control.failureOf(() => {
    const { run }: { run: Runner<unknown> } = require(runner);
    return Promise.race([run(control, input), abandoned(control.signal)]);
  });
  if (!isPruned) pruneJobs(project);
  control.finish(failure);
}

function main(): void {
  let control: JobControl | undefined;
  // Until it is released, the job belongs to a call, and ends when that call's process does.
  let released = false;
  const cancel = (reason: Failure): void => (control ? control.abort(reason) : process.exit(1));
  process.on('SIGTERM', () => cancel(cancellation()));

  process.on('uncaughtException', (error) => (control ? control.abort(error) : giveUp(error)));

  onMessages<SupervisorMessage>(process.stdin, (message) => {
    if (message === 'release') released = true;
    else if ('likely' in message) void getReady(message.likely);
    else if ('enlist' in message) enlist(message.enlist);
    else {
      control = new JobControl(message.project, message.job);
      supervise(control, message).then(leave, (error) => giveUp(error, message.project));
    }
  });
  process.stdin.on(
    'close',
    () =>
      released || cancel(new Failure('CANCELLED', 'The job was cancelled, because its caller went away.')),
  );
}

main();
