import { errorCode, errorMessage } from '../system/failure';
import type { ProcessTree } from '../system/process-tree';
import { startProgram } from '../system/start-program';

/** How long a daemon that a build started may hold its output open. */
const DRAIN_MS = 500;

export interface Command {
  program: string;
  args: string[];
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** Takes stdout where that is data, which does not belong in the log. */
  onData?(chunk: Buffer): void;
}

export interface CommandExit {
  ok: boolean;
  started: boolean;
  /** Completes "<program> …", such as "exited with code 2". */
  description: string;
}

interface Observer {
  onStart?(tree: ProcessTree): void;
  onOutput(stream: 'stdout' | 'stderr', chunk: Buffer): void;
}

function describeExit(code: number | null, signal: string | null): CommandExit {
  return {
    ok: code === 0,
    started: true,
    description: signal ? `was ended by ${signal}` : `exited with code ${code}`,
  };
}

function describeNoStart(error: unknown): CommandExit {
  const description =
    errorCode(error) === 'ENOENT' ? 'was not found' : `could not be started (${errorMessage(error)})`;
  return { ok: false, started: false, description };
}

/** Runs a program with no shell. All that it started ends when `signal` aborts, or this process dies. */
export async function runCommand(
  { program, args, cwd, env, onData }: Command,
  signal: AbortSignal,
  observer: Observer,
): Promise<CommandExit> {
  signal.throwIfAborted();
  const { child, tree, end, finish } = startProgram(program, args, {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = new Promise<CommandExit>((resolve) => {
    child.on('error', (error) => resolve(describeNoStart(error)));
    child.on('exit', (code, endedBy) => resolve(describeExit(code, endedBy)));
  });
  if (!tree) return exited;

  const closed = new Promise((resolve) => child.on('close', resolve));
  let onAbort = (): void => {};
  const aborted = new Promise<undefined>((resolve) => {
    onAbort = () => resolve(undefined);
    signal.addEventListener('abort', onAbort);
  });
  observer.onStart?.(tree);
  child.stdout?.on('data', onData ?? ((chunk: Buffer) => observer.onOutput('stdout', chunk)));
  child.stderr?.on('data', (chunk: Buffer) => observer.onOutput('stderr', chunk));

  const exit = await Promise.race([exited, aborted]);
  signal.removeEventListener('abort', onAbort);
  await (exit ? finish() : end());
  await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, DRAIN_MS).unref())]);
  child.stdout?.destroy();
  child.stderr?.destroy();
  return exited;
}
