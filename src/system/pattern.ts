import { once } from 'node:events';
import { type Context, createContext, Script } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { clip } from '../formats/text/text';
import { errorMessage, Failure } from './failure';

const LIMIT_MS = 2000;
/** A sound expression needs far less for a line. */
const HARMLESS_WAYS = 1e7;
const SLOW_TRY_MS = 20;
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
    `${subject} took over ${LIMIT_MS / 1000} s to try. Avoid nested repeats such as (a+)+.`,
  );

let limited: { script: Script; context: Context } | undefined;
/** What each expression has spent on slow tries. Many of those would hang a run as one endless try does. */
const slowMs = new WeakMap<RegExp, number>();

/** An upper bound on the ways in which the expression can be tried on the text. */
function waysToTry({ source }: RegExp, { length }: string): number {
  const count = (signs: RegExp): number => source.match(signs)?.length ?? 0;
  if (/\)[*+{]/.test(source)) return Infinity;
  return (length + 1) ** (count(/[*+{]/g) + 1) * 2 ** count(/[|?]/g);
}

/** For a process that can afford to stand still until the limit, as a job's supervisor can and a server cannot. */
export function execWithLimit(pattern: RegExp, text: string): RegExpExecArray | null {
  limited ??= { script: new Script('pattern.exec(text)'), context: createContext({}) };
  const spent = slowMs.get(pattern) ?? 0;
  const before = process.cpuUsage();
  try {
    // Setting a limit starts a thread, which takes far longer than a harmless try.
    if (spent === 0 && waysToTry(pattern, text) <= HARMLESS_WAYS) return pattern.exec(text);
    const timeout = Math.max(1, Math.ceil(LIMIT_MS - spent));
    return limited.script.runInContext(Object.assign(limited.context, { pattern, text }), { timeout });
  } catch {
    throw tooSlow(`The expression /${clip(pattern.source, 80)}/`);
  } finally {
    const ms = process.cpuUsage(before).user / 1000;
    if (ms > SLOW_TRY_MS) slowMs.set(pattern, spent + ms);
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
