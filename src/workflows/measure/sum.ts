// What the runs of a run_tests call have measured between them.
import type { JobControl } from '../../jobs/control';
import type { Reported, Runs, Verdict } from '../../jobs/result-types';
import { MEASURES } from './all';
import { addWarning } from './memory';
import { withRun } from './repeat';

function sumOfRuns(results: Reported[]): Runs | undefined {
  const counts = results.flatMap(({ runs = {} }) => Object.entries(runs) as [Verdict, number][]);
  let sum: Runs | undefined;
  for (const [verdict, count] of counts) sum = withRun(sum ?? {}, verdict, count);
  return sum;
}

/** `folder` is the tested one. A measure that some run was asked for, and none could read, is null. */
export async function reportSums(job: JobControl, results: Reported[], folder: string): Promise<void> {
  const instrumented = [...new Set(results.flatMap((result) => result.instrumented ?? []))].sort();
  job.report({ runs: sumOfRuns(results), instrumented: instrumented.length > 0 ? instrumented : undefined });
  addWarning(job, results.flatMap(({ warning }) => (typeof warning === 'string' ? warning : [])).slice(0, 1));
  for (const { field, sum } of Object.values(MEASURES)) {
    const read = results.filter((result) => result[field]);
    if (read.length > 0) job.report(await sum(job, read, folder));
    else if (results.some((result) => result[field] === null)) job.report({ [field]: null });
  }
}
