import { outputOf, toFailure } from './failure';
import { captureOutput, findProgram, pathFolders } from './programs';

/** One line of `doctor`. */
export interface Check {
  name: string;
  ok: boolean;
  detail: string;
  fix: string | null;
  /** What the program at fault has printed. */
  output?: string;
}

export const passed = (name: string, detail: string): Check => ({ name, ok: true, detail, fix: null });
export const failed = (name: string, detail: string, fix: string): Check => ({
  name,
  ok: false,
  detail,
  fix,
});

/** A failure's message gives its cause, and then the next step. */
export function failedWith(name: string, error: unknown): Check {
  const { message } = toFailure(error);
  const [, cause = message, fix = 'Please report it.'] = /^(.*?\.) ([A-Z].*)/s.exec(message) ?? [];
  return { ...failed(name, cause, fix), output: outputOf(error) };
}

/** Runs a check that may throw, as the tools themselves would. */
export async function attempt(
  name: string,
  fix: string,
  check: () => Check | Promise<Check>,
): Promise<Check> {
  try {
    return await check();
  } catch (error) {
    return failed(name, toFailure(error).message, fix);
  }
}

export interface ProgramNeed {
  name: string;
  /** A name to look up, or a path. */
  program: string;
  fix: string;
  minimum?: string;
  env?: NodeJS.ProcessEnv;
}

/** Finds a program and asks it for its version. */
export async function checkProgram({ name, program, fix, minimum, env }: ProgramNeed): Promise<Check> {
  const path = /[\\/]/.test(program) ? program : findProgram(program, pathFolders(env));
  if (!path) return failed(name, `${program} is not on PATH.`, fix);
  const { ok, stdout, stderr } = await captureOutput(path, ['--version'], { env, timeoutMs: 20_000 });
  if (!ok)
    return failed(name, `${path} does not run: ${stderr.trim().split('\n').at(-1)?.slice(0, 200)}`, fix);
  const version = /\d+\.\d+(\.\d+)?/.exec(stdout.replace(/\(.*?\)/g, '') + stderr)?.[0] ?? 'unknown version';
  const isOld = minimum !== undefined && version.localeCompare(minimum, 'en', { numeric: true }) < 0;
  return isOld
    ? failed(name, `${path} is ${version}; ${minimum} is needed.`, fix)
    : passed(name, `${version}, ${path}`);
}
