import { execFile } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { isFile } from './files';

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

export function pathFolders(env = process.env): string[] {
  return (env.PATH ?? env.Path ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
}

/** The program's full path in the first folder that has it. */
export function findProgram(name: string, folders = pathFolders()): string | undefined {
  const fileName = process.platform === 'win32' && !name.endsWith('.exe') ? `${name}.exe` : name;
  return folders.map((folder) => join(folder, fileName)).find(isExecutable);
}

/** A node that can run our own helpers: inside some desktop clients, `process.execPath` is the client. */
export function nodeProgram(): string {
  return /^node/i.test(basename(process.execPath))
    ? process.execPath
    : (findProgram('node') ?? process.execPath);
}

export interface ProgramOutput {
  ok: boolean;
  stdout: string;
  /** Ends with the reason when the program could not be started or timed out. */
  stderr: string;
}

export interface ProgramOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** Runs a short-lived program for its output. No shell. Rejects only when `signal` aborts. */
export function captureOutput(
  program: string,
  args: string[],
  options: ProgramOptions = {},
): Promise<ProgramOutput> {
  const { timeoutMs = 30_000, ...rest } = options;
  const settings = {
    ...rest,
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    maxBuffer: 64 << 20,
    windowsHide: true,
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, settings, (error, stdout, stderr) => {
      if (options.signal?.aborted) return reject(options.signal.reason);
      const notStarted = typeof error?.code === 'string' ? error.message : '';
      const reason = error?.killed
        ? `${basename(program)} gave no answer in ${timeoutMs / 1000} s`
        : notStarted;
      resolve({ ok: !error, stdout, stderr: stderr + reason });
    });
    child.stdin?.end();
  });
}

export function withFoldersFirst(env: NodeJS.ProcessEnv, folders: string[]): NodeJS.ProcessEnv {
  // Windows spells it Path, and a child would get one of the two at random.
  const { Path: _, ...inherited } = env;
  return { ...inherited, PATH: [...folders, ...pathFolders(env)].join(delimiter) };
}
