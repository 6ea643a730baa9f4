import { dirname, isAbsolute, join } from 'node:path';
import { cleanConsole } from '../../formats/console/text';
import { lastLines } from '../../formats/text/text';
import { joinWords } from '../../formats/text/words';
import { runCommand } from '../../jobs/command';
import { Failure } from '../../system/failure';
import { isFolder } from '../../system/files';
import { withFoldersFirst } from '../../system/programs';
import { defaultWorkspace, type Project, venvPrograms } from '../../system/project';
import type { Call } from '../parts/parts';

const OUTPUT_KEPT = 2000;

/** Where builds find west, and Zephyr. */
export interface WestSettings {
  folders: string[];
  zephyrBase?: string;
}

export function westSettings(project: Project): WestSettings {
  const workspace = defaultWorkspace(project);
  const named = project.west && isAbsolute(project.west) ? [dirname(project.west)] : [];
  const zephyrBase = [join(workspace ?? project.dir, 'zephyr')].find(isFolder);
  return { folders: [...named, ...(workspace ? [venvPrograms(workspace)] : [])], zephyrBase };
}

/** A client starts the server without the workspace's .venv, and the config may lie outside the workspace. */
export const withWest = (env: NodeJS.ProcessEnv, west: WestSettings): NodeJS.ProcessEnv => ({
  ZEPHYR_BASE: west.zephyrBase,
  ...withFoldersFirst(env, west.folders),
});

export interface StationCommand {
  words: string[];
  cwd: string;
  timeoutS: number;
  /** The next step after a failure, from the command's output. */
  advise(output: string, timedOut: boolean): string;
}

/** Gives the end of the command's output. */
export async function runStationCommand(
  { words, cwd, timeoutS, advise }: StationCommand,
  { signal, env }: Call,
): Promise<string> {
  const [program = '', ...args] = words;
  const deadline = AbortSignal.timeout(Math.ceil(timeoutS * 1000));
  const stop = new AbortController();
  for (const cause of [signal, deadline]) cause.addEventListener('abort', () => stop.abort());
  signal.throwIfAborted();
  let tail = Buffer.alloc(0);
  const exit = await runCommand({ program, args, cwd, env }, stop.signal, {
    onOutput(_stream, chunk) {
      tail = Buffer.concat([tail, chunk]).subarray(-4 * OUTPUT_KEPT);
    },
  });
  const text = cleanConsole(tail);
  if (exit.ok && !stop.signal.aborted) return text;
  signal.throwIfAborted();
  const fate = deadline.aborted ? `was stopped after ${timeoutS} s` : exit.description;
  throw new Failure(
    deadline.aborted ? 'STATION_TIMEOUT' : 'COMMAND_FAILED',
    `${joinWords(words)} ${fate}. ${advise(text, deadline.aborted)}.`,
    { output: lastLines(text, OUTPUT_KEPT) },
  );
}
