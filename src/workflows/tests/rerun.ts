/*
 * Runs again, without twister, the tests that it has run before. Twister stays the judge of anything
 * new: a result is kept only if each case passed, skipped itself, or failed as it did under twister.
 */
import { suitesOf, type TwisterSuite } from '../../formats/zephyr/twister-suite';
import type { JobControl } from '../../jobs/control';
import { startKeeperAhead, unusedStationFor } from '../../stations/api';
import { Failure } from '../../system/failure';
import type { Caller } from '../../tool/context';
import { lockOf } from '../../zephyr/folders/folder';
import { conclude } from '../../zephyr/twister/job';
import { rebuildAsPlanned, symbolNamesIn, wasBuilt } from '../../zephyr/twister/rebuild';
import type { TestRequest } from '../../zephyr/twister/request';
import { takeStation } from '../run/claim';
import { runSuite } from './suite-run';
import { planSuite, type Runnable, readRunOptions } from './suites-plan';
import { isZtestsOwn, saveReport, withResults } from './suites-report';

/** A test that hangs is run twice, so it gets little more time than it took. Long ones gain too little. */
const SPARE_S = 2;
const MAX_S = 10;
/** A leak is reported only by a program that runs without a debugger. */
const SANITIZER = /^__(a|m|ub)san_/;
/** Only twister compares the suites that ran with those in the sources. */
const MISMATCH = /mismatch/;

interface Task {
  /** As twister reported it. */
  before: TwisterSuite;
  runnable: Runnable | undefined;
}

function runnableOf(before: TwisterSuite, tests: TestRequest): Runnable | undefined {
  const { reason = '', runnable, execution_time } = before;
  const tookS = Number(execution_time);
  if (!runnable || !(tookS < MAX_S) || MISMATCH.test(reason)) return undefined;
  const { run } = planSuite({ ...before, status: 'not run' }, tests, readRunOptions(tests.options));
  if (!run || run.steps || run.tolerates.faults || run.tolerates.restarts) return undefined;
  const isSanitized = symbolNamesIn(run.firmware.elf ?? run.firmware.path).some((name) =>
    SANITIZER.test(name),
  );
  return isSanitized ? undefined : { ...run, timeoutS: Math.min(run.timeoutS, tookS + SPARE_S) };
}

const failedIn = ({ testcases = [] }: TwisterSuite): string[] =>
  testcases.flatMap(({ identifier, status }) => (status === 'failed' ? identifier : []));

async function runAgain(
  job: JobControl,
  { before, runnable }: Task,
  caller: Caller,
): Promise<TwisterSuite | undefined> {
  const station = runnable && unusedStationFor({ project: job.project, caller }, runnable.firmware);
  if (!station) return undefined;
  const taken = await takeStation(job, { caller, sessionId: undefined, leases: {} }, [station]);
  const observed = await runSuite(job, taken, runnable).finally(() => taken.release({ stop: true }));
  const entry = withResults(before, runnable, observed);
  const isKnown = failedIn(entry).every((name) => failedIn(before).includes(name));
  return observed.judgement.verdict === 'passed' && isZtestsOwn(entry) && isKnown ? entry : undefined;
}

async function resultsOf(
  job: JobControl,
  tasks: Task[],
  caller: Caller,
): Promise<TwisterSuite[] | undefined> {
  const entries: TwisterSuite[] = [];
  try {
    for (const task of tasks) {
      const entry = wasBuilt(task.before) ? await runAgain(job, task, caller) : task.before;
      if (!entry) return undefined;
      entries.push(entry);
    }
    return entries;
  } catch (error) {
    if (job.signal.aborted || !(error instanceof Failure)) throw error;
    job.log(`${error.message}\n`);
    return undefined;
  }
}

/** False if twister has to run them. Throws TESTS_FAILED. */
export async function rerun(job: JobControl, tests: TestRequest, caller: Caller): Promise<boolean> {
  startKeeperAhead();
  const { rebuilt, tasks } = await job.exclusively(lockOf(tests.outDir), async () => {
    const rebuilt = await rebuildAsPlanned(job, tests);
    const tasks = suitesOf(rebuilt?.report).map((before) => ({
      before,
      runnable: runnableOf(before, tests),
    }));
    return { rebuilt, tasks };
  });
  const testsuites = rebuilt && (await resultsOf(job, tasks, caller));
  if (!testsuites) return false;
  await conclude(job, tests, { ...rebuilt, report: saveReport(job, tests, rebuilt, testsuites) });
  return true;
}
