// Starting Node is most of what a job costs, and jobs come in bursts, so the next supervisor is started ahead.
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { identify } from '../system/process-identity';
import { nodeProgram } from '../system/programs';

const SPARE_MS = 20_000;

export type SupervisorProcess = ChildProcessByStdio<Writable, Readable, null>;

let spare: { child: SupervisorProcess; forget(): void } | undefined;

function start(): SupervisorProcess {
  const child = spawn(nodeProgram(), [join(__dirname, 'supervisor.js')], {
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
  });
  // A supervisor that dies shows in the job's record.
  for (const emitter of [child, child.stdin]) emitter?.on('error', () => {});
  return child;
}

/** It holds nothing, keeps no server alive, and ends with its server however that dies. */
function holdAsSpare(child: SupervisorProcess): void {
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

export function startSpareSupervisor(): void {
  try {
    if (!spare) holdAsSpare(start());
  } catch {
    // The next job starts its own, and reports why that fails.
  }
}

/** One that waits for its assignment. */
export function takeSupervisor(): SupervisorProcess {
  const taken = spare;
  taken?.forget();
  return taken?.child.pid !== undefined && identify(taken.child.pid) ? taken.child : start();
}
