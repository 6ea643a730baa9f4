// The one way to start a program that runs for a while: a build tool, a flash command, an emulator, a host program.
import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { identify, pidSpace, randomWord, UNKNOWN_START } from './process-identity';
import { endMembers, GRACE_MS, killProcess, type ProcessTree, signalProcess } from './process-tree';
import { invocationOf, withUtf8Output } from './programs';
import { startWatchdog, type Watchdog } from './watchdog';

export interface StartOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  stdio?: StdioOptions;
}

/** Call `end` or `finish` in every case. Until then it cannot outlive this process. */
export interface Program {
  child: ChildProcess;
  /** Undefined if it could not be started; `child` then emits the error. */
  tree: ProcessTree | undefined;
  /** Ends it and all that it started. */
  end(graceMs?: number): Promise<void>;
  /** Once it has exited by itself, this ends what is left of its session, and spares a daemon such as a compiler cache. */
  finish(): Promise<void>;
}

const isWindows = process.platform === 'win32';

/** Windows needs no watchdog: there, a child that is not detached ends with its parent. */
const watchdogFor = (marker: string): Watchdog | undefined => (isWindows ? undefined : startWatchdog(marker));

/** No shell reads the arguments. */
export function startProgram(program: string, args: string[], options: StartOptions = {}): Program {
  const marker = `BRINGUP_TREE_${randomWord()}`;
  const env = { ...withUtf8Output(options.env), [marker]: '1' };
  const invocation = invocationOf(program, args, { cwd: options.cwd, env });
  const watchdog = watchdogFor(marker);
  let child: ChildProcess;
  try {
    // On Windows a detached program has no console, so each of its children would open a window.
    child = spawn(invocation.file, invocation.args, {
      ...options,
      ...invocation.options,
      env,
      detached: !isWindows,
    });
  } catch (error) {
    watchdog?.dismiss();
    throw error;
  }
  const { pid } = child;
  if (pid === undefined) {
    watchdog?.dismiss();
    return { child, tree: undefined, end: async () => {}, finish: async () => {} };
  }
  watchdog?.follow(pid);
  const tree = { pid, started: identify(pid)?.started ?? UNKNOWN_START, pid_space: pidSpace(), marker };

  // It runs once: later, the pid may be another process's.
  let ending: Promise<void> | undefined;
  const endOnce = (work: () => unknown): Promise<void> => {
    ending ??= Promise.resolve(work()).then(() => watchdog?.dismiss());
    return ending;
  };
  const killIfRunning = (): unknown =>
    child.exitCode === null && child.signalCode === null && killProcess(pid);
  const mayHaveLeftSome = (): boolean => !isWindows && (child.exitCode !== 0 || signalProcess(-pid, 0));
  return {
    child,
    tree,
    end: (graceMs = GRACE_MS) => endOnce(() => (isWindows ? killIfRunning() : endMembers(tree, graceMs))),
    finish: () => endOnce(() => mayHaveLeftSome() && endMembers({ pid }, GRACE_MS)),
  };
}
