// Ends a program, and all that it started, when the process that started it dies, even by SIGKILL.
import { spawn } from 'node:child_process';
import { presenceDescriptors } from './presence';
import { endMembers } from './process-tree';
import { nodeProgram } from './programs';

/** A shell does the waiting, as it takes far less memory than Node. When its parent ends, its stdin closes, and it runs this file. */
const WAIT = 'read -r pid; read -r _; exec "$@" $pid';

export interface Watchdog {
  /** Until this is called, it knows the program only by its marker. */
  follow(pid: number): void;
  dismiss(): void;
}

/** It inherits this process's locks, so that nobody takes them over while the program still runs. */
export function startWatchdog(marker: string): Watchdog {
  const shell = spawn('/bin/sh', ['-c', WAIT, 'watchdog', nodeProgram(), __filename, marker], {
    cwd: '/',
    env: { ...process.env, NODE_OPTIONS: undefined },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore', ...presenceDescriptors()],
  });
  for (const emitter of [shell, shell.stdin]) emitter?.on('error', () => {});
  return {
    follow: (pid) => shell.stdin?.write(`${pid}\n`),
    dismiss: () => shell.kill('SIGKILL'),
  };
}

if (require.main === module) {
  const [marker, pid] = process.argv.slice(2);
  // A short grace lets make and ninja remove a half-written output.
  void endMembers({ marker, pid: pid ? Number(pid) : undefined }, 500);
}
