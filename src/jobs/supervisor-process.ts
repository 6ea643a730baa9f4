// Starting Node is most of what a job costs, and jobs come in bursts, so the next supervisor is started ahead.

import type { Socket } from 'node:net';
import { join } from 'node:path';
import { frame, type HelperProcess, startHelper } from '../system/helper-process';
import { identify } from '../system/process-identity';

const SPARE_MS = 20_000;

/** The last job, since the next is most often the same again. */
export interface LikelyJob {
  runner: string;
  input: unknown;
}

let spare: { child: HelperProcess; forget(): void } | undefined;

const start = (): HelperProcess => startHelper(join(__dirname, 'supervisor.js'));

/** A spare holds no lock and does not keep the server running. It exits when the server does, as its stdin closes. */
function holdAsSpare(child: HelperProcess): void {
  const handles = [child, child.stdin as Socket, child.stdout as Socket];
  const discard = (): void => {
    spare?.forget();
    child.kill('SIGKILL');
  };
  const timer = setTimeout(discard, SPARE_MS).unref();
  const forget = (): void => {
    spare = undefined;
    clearTimeout(timer);
    child.off('exit', forget);
    process.off('exit', discard);
    for (const handle of handles) handle?.ref();
  };
  child.on('exit', forget);
  process.on('exit', discard);
  for (const handle of handles) handle?.unref();
  spare = { child, forget };
}

export function startSpareSupervisor(likely?: LikelyJob): void {
  try {
    if (!spare) holdAsSpare(start());
    if (likely) spare?.child.stdin.write(frame({ likely }));
  } catch {
    // The next job starts its own, and reports why that fails.
  }
}

/** One that waits for its assignment. */
export function takeSupervisor(): HelperProcess {
  const taken = spare;
  taken?.forget();
  return taken?.child.pid !== undefined && identify(taken.child.pid) ? taken.child : start();
}
