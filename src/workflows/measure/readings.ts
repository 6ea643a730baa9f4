// Reads the measures once a run has its verdict, whichever that is.
import type { JobControl } from '../../jobs/control';
import type { Reported } from '../../jobs/result-types';
import { Failure, toFailure } from '../../system/failure';
import { MEASURES } from './all';
import type { EndedRun, Measure } from './measure';
import { mentionFullStacks } from './memory';
import { repeated } from './repeat';
import { sumOfMeasures } from './sum';

type Reader = Pick<Measure, 'read'>;

const glance: Reader = { read: (ended) => mentionFullStacks(ended).then(() => ({ fields: {} })) };

const hasVerdict = (error: unknown): boolean => toFailure(error).code === 'RUN_FAILED';

/** A run's failure says more than that its crashed target could not be read. */
export const afterFailure = <T>(job: JobControl, reading: Promise<T>): Promise<T | undefined> =>
  reading.catch((unread) => void job.log(`${toFailure(unread).message}\n`));

/** Gives the first objection. */
async function read(measures: Reader[], ended: EndedRun): Promise<string | undefined> {
  const objections: (string | undefined)[] = [];
  for (const measure of measures) {
    const { fields, objection } = await measure.read(ended);
    ended.job.report(fields);
    objections.push(objection);
  }
  return objections.find(Boolean);
}

async function followedBy(measures: Reader[], ended: EndedRun, work: () => Promise<void>): Promise<void> {
  const { job } = ended;
  try {
    await work();
  } catch (error) {
    if (hasVerdict(error)) await afterFailure(job, read(measures, ended));
    throw error;
  }
  const objection = await read(measures, ended).catch((error) => {
    job.report({ verdict: null });
    throw error;
  });
  if (objection) throw new Failure('RUN_FAILED', objection, { verdict: 'failed' });
}

/** `once` flashes and runs the firmware, and throws RUN_FAILED for any verdict but `passed`. */
export function runMeasured(
  ended: EndedRun,
  once: (seed: number | undefined) => Promise<void>,
): Promise<void> {
  const measures = ended.measuring.measures.map((name) => MEASURES[name]);
  const [summed, single] = [
    measures.filter(({ addsUp }) => addsUp),
    measures.filter(({ addsUp }) => !addsUp),
  ];
  const { job, measuring } = ended;
  return followedBy(summed, ended, async () => {
    const results: Reported[] = [];
    await repeated(job, measuring, async (seed) => {
      await followedBy([...single, glance], ended, () => once(seed));
      results.push({ ...job.reported });
    });
    if (results.length > 1) job.report(await sumOfMeasures(job, single, results));
  });
}
