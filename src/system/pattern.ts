import { once } from 'node:events';
import { type Context, createContext, Script } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { clip } from '../formats/text/text';
import { errorMessage, Failure } from './failure';

const LIMIT_MS = 2000;
const SEARCHER = `
  const { parentPort, workerData: pattern } = require('node:worker_threads');
  parentPort.on('message', (text) => {
    const match = pattern.exec(text);
    parentPort.postMessage(match ? match.index + match[0].length : undefined);
  });`;

export interface Pattern {
  /** The index after the first match. */
  endOfMatch(text: string): Promise<number | undefined>;
  close(): void;
}

export function literalPattern(wanted: string): Pattern {
  return {
    endOfMatch: async (text) => (text.includes(wanted) ? text.indexOf(wanted) + wanted.length : undefined),
    close: () => {},
  };
}

function compile(source: string, argument: string): RegExp {
  try {
    return new RegExp(source, 'm');
  } catch (error) {
    throw new Failure('INVALID_ARGUMENTS', `Argument "${argument}" is wrong. ${errorMessage(error)}.`);
  }
}

const tooSlow = (subject: string): Failure =>
  new Failure(
    'INVALID_ARGUMENTS',
    `${subject} took over ${LIMIT_MS / 1000} s to try once. Avoid nested repeats such as (a+)+.`,
  );

let limited: { script: Script; context: Context } | undefined;

/** For a process that can afford to stand still until the limit, as a job's supervisor can and a server cannot. */
export function execWithLimit(pattern: RegExp, text: string): RegExpExecArray | null {
  limited ??= { script: new Script('pattern.exec(text)'), context: createContext({}) };
  try {
    return limited.script.runInContext(Object.assign(limited.context, { pattern, text }), {
      timeout: LIMIT_MS,
    });
  } catch {
    throw tooSlow(`The expression /${clip(pattern.source, 80)}/`);
  }
}

/** Searches on a thread of its own: a user's expression may backtrack for ever. */
export async function regexPattern(source: string, argument: string): Promise<Pattern> {
  const worker = new Worker(SEARCHER, { eval: true, workerData: compile(source, argument) });
  await once(worker, 'online');
  return {
    async endOfMatch(text: string): Promise<number | undefined> {
      worker.postMessage(text);
      try {
        return (await once(worker, 'message', { signal: AbortSignal.timeout(LIMIT_MS) }))[0];
      } catch {
        throw tooSlow(`Argument "${argument}"`);
      }
    },
    close: () => void worker.terminate(),
  };
}
