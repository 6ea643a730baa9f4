// What several runs have measured between them.
import type { JobControl } from '../../jobs/control';
import type { Reported, Runs, Verdict } from '../../jobs/result-types';
import { MEASURES } from './all';
import type { Measure } from './measure';
import { addWarning } from './memory';
import { withRun } from './repeat';

function sumOfRuns(results: Reported[]): Runs | undefined {
  const counts = results.flatMap(({ runs = {} }) => Object.entries(runs) as [Verdict, number][]);
  let sum: Runs | undefined;
  for (const [verdict, count] of counts) sum = withRun(sum ?? {}, verdict, count);
  return sum;
}

/** A measure that some run was asked for, and none could read, is null. The first warning is kept. */
export async function sumOfMeasures(
  job: JobControl,
  measures: Measure[],
  results: Reported[],
  folder = '',
): Promise<Reported> {
  addWarning(job, results.flatMap(({ warning }) => (typeof warning === 'string' ? warning : [])).slice(0, 1));
  const sums: Reported = {};
  for (const { field, sum } of measures) {
    const read = results.filter((result) => result[field]);
    if (read.length > 0) Object.assign(sums, await sum(job, read, folder));
    else if (results.some((result) => result[field] === null)) sums[field] = null;
  }
  return sums;
}

/** `folder` is the tested one. */
export async function reportSums(job: JobControl, results: Reported[], folder: string): Promise<void> {
  const instrumented = [...new Set(results.flatMap((result) => result.instrumented ?? []))].sort();
  job.report({ runs: sumOfRuns(results), instrumented: instrumented.length > 0 ? instrumented : undefined });
  job.report(await sumOfMeasures(job, Object.values(MEASURES), results, folder));
}
