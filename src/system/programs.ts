import { execFile, spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import { batchArguments, isBatchFile } from './batch-file';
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

/** On Windows, npm and the like are batch files, beside a script without an ending that only other shells can run. */
function fileNamesOf(program: string): string[] {
  if (process.platform !== 'win32' || /\.(exe|com|cmd|bat)$/i.test(program)) return [program];
  return ['.exe', '.com', '.cmd', '.bat'].map((ending) => program + ending);
}

/** The program's full path in the first folder that has it. */
export function findProgram(name: string, folders = pathFolders()): string | undefined {
  return folders.flatMap((folder) => fileNamesOf(name).map((file) => join(folder, file))).find(isExecutable);
}

/** The folder that an installer has noted in Windows' registry under this key. Other systems have none. */
export function installFolders(key: string): string[] {
  if (process.platform !== 'win32') return [];
  const { stdout } = spawnSync('reg', ['query', key, '/v', 'InstallPath'], {
    encoding: 'utf8',
    windowsHide: true,
  });
  return /InstallPath\s+REG_SZ\s+(.*\S)/.exec(stdout ?? '')?.slice(1) ?? [];
}

/** One Python for each folder that has any: those of `first`, then those on PATH. A venv on Windows has no python3. */
export const pythonsIn = (first: string[]): string[] =>
  [...first, ...pathFolders()].flatMap(
    (folder) => findProgram('python3', [folder]) ?? findProgram('python', [folder]) ?? [],
  );

/** Output is read as UTF-8, and on Windows Python writes to a pipe in the system's code page. */
export const withUtf8Output = (env = process.env): NodeJS.ProcessEnv =>
  process.platform === 'win32' ? { PYTHONIOENCODING: 'utf-8', ...env } : env;

/** What to hand to `spawn` or `execFile`. */
export interface Invocation {
  file: string;
  args: string[];
  options: { windowsHide: true; windowsVerbatimArguments?: true };
}

/** Every argument reaches the program as it is, or is refused. */
export function invocationOf(
  program: string,
  args: string[],
  { cwd = '.', env }: Pick<ProgramOptions, 'cwd' | 'env'>,
): Invocation {
  if (process.platform !== 'win32') return { file: program, args, options: { windowsHide: true } };
  const found = /[\\/]/.test(program)
    ? fileNamesOf(resolve(cwd, program)).find(isFile)
    : findProgram(program, [...pathFolders(env), resolve(cwd)]);
  if (!found || !isBatchFile(found)) return { file: found ?? program, args, options: { windowsHide: true } };
  return {
    file: process.env.ComSpec ?? 'cmd.exe',
    args: batchArguments(found, args),
    options: { windowsHide: true, windowsVerbatimArguments: true },
  };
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

/** Runs a short-lived program for its output. No shell. Rejects only when `signal` aborts, or an argument is refused. */
export async function captureOutput(
  program: string,
  args: string[],
  options: ProgramOptions = {},
): Promise<ProgramOutput> {
  const { timeoutMs = 30_000, ...rest } = options;
  const invocation = invocationOf(program, args, options);
  const settings = {
    ...rest,
    ...invocation.options,
    env: withUtf8Output(options.env),
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    maxBuffer: 64 << 20,
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(invocation.file, invocation.args, settings, (error, stdout, stderr) => {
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
