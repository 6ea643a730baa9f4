// Starts a keeper's process. It is small, so that a job can call it before loading the rest.
import { join, parse } from 'node:path';
import { frame, type HelperProcess, startHelper } from '../../system/helper-process';
import type { Station } from '../station';
import type { Forecast } from './wire';

let waiting: HelperProcess | undefined;

function startProcess(): HelperProcess {
  // It works at the root, so that it keeps no folder from being removed.
  const keeper = startHelper(join(__dirname, 'main.js'), [], parse(__dirname).root);
  keeper.unref();
  return keeper;
}

/** Starts the next keeper, so that it gets ready during a build. Unused, it ends with this process. */
export function startKeeperAhead(likely?: Station): void {
  waiting ??= startProcess();
  if (likely) waiting.stdin.write(frame({ likely } satisfies Forecast));
}

/** One that waits for its assignment. */
export function takeKeeperProcess(): HelperProcess {
  const keeper = waiting?.exitCode === null && !waiting.signalCode ? waiting : startProcess();
  waiting = undefined;
  return keeper;
}
