// Runs one build many times, and counts the verdicts.
import type { JobControl } from '../../jobs/control';
import type { Reported, Runs, Verdict } from '../../jobs/result-types';
import { Failure } from '../../system/failure';
import type { Measuring } from './request';

const FIRST_SEED = 1;

/** One for each run. A plain run has none. */
export function seedsOf({ repeat, seed }: Measuring): (number | undefined)[] {
  return repeat === undefined
    ? [seed]
    : Array.from({ length: repeat }, (_, index) => (seed ?? FIRST_SEED) + index);
}

export const withRun = (runs: Runs, verdict: Verdict, count = 1): Runs => ({
  ...runs,
  [verdict]: (runs[verdict] ?? 0) + count,
});

/** Leaves nothing of the run before. */
function restore(job: JobControl, fields: Reported): void {
  job.report({
    ...Object.fromEntries(Object.keys(job.reported).map((name) => [name, undefined])),
    ...fields,
  });
}

/** The result is that of the first run that did not pass, else of the last. An error with no verdict ends them all. */
export async function repeated(
  job: JobControl,
  measuring: Measuring,
  once: (seed: number | undefined) => Promise<void>,
): Promise<void> {
  const { repeat } = measuring;
  if (repeat === undefined) return once(measuring.seed);
  const blank = { ...job.reported };
  let runs: Runs = { passed: 0 };
  let first: { number: number; failure: Failure; fields: Reported } | undefined;
  for (const [index, seed] of seedsOf(measuring).entries()) {
    restore(job, { ...blank, runs });
    job.log(`Run ${index + 1} of ${repeat}:\n`);
    try {
      await once(seed);
      runs = withRun(runs, 'passed');
    } catch (failure) {
      if (!(failure instanceof Failure) || failure.code !== 'RUN_FAILED') throw failure;
      runs = withRun(runs, (failure.details as { verdict: Verdict }).verdict);
      first ??= { number: index + 1, failure, fields: { ...job.reported } };
    }
  }
  if (!first) return job.report({ runs });
  const { number, failure, fields } = first;
  restore(job, { ...fields, runs });
  const which = typeof fields.seed === 'number' ? `has seed ${fields.seed}` : `was run ${number}`;
  const summary = `${repeat - (runs.passed ?? 0)} of ${repeat} runs did not pass. The first ${which}.`;
  throw new Failure('RUN_FAILED', `${summary} ${failure.message}`, failure.details);
}
