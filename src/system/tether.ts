import { type ChildProcess, spawn } from 'node:child_process';
import { signalProcess } from './process-tree';

/** The pipe closes however this process ends, and the read returns. */
const WATCHDOG = 'read -r _; kill -s KILL -- "-$1"';

/**
 * Has a detached child's process group killed when this process dies, even by SIGKILL.
 * Gives the function that undoes it. Windows has no such means here.
 */
export function tether(pid: number): () => void {
  if (process.platform === 'win32') return () => {};
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'tether', String(pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.on('error', () => {});
  return () => watchdog.kill('SIGKILL');
}

/** Kills a detached child with its process group, at once. */
export function killGroup(child: ChildProcess): void {
  if (process.platform === 'win32') child.kill();
  else if (child.pid !== undefined) signalProcess(-child.pid, 'SIGKILL');
}
