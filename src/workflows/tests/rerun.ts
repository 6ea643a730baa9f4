/*
 * Runs again, without twister, the tests that it has run before. Twister stays the judge of anything
 * new: a result is kept only if each case passed, skipped itself, or failed as it did under twister.
 */
import { suitesOf, type TwisterSuite } from '../../formats/zephyr/twister-suite';
import type { JobControl } from '../../jobs/control';
import { runsPrograms, type Station, startKeeperAhead, unlistedStationFor } from '../../stations/api';
import { Failure } from '../../system/failure';
import type { Caller } from '../../tool/context';
import { lockOf } from '../../zephyr/folders/folder';
import { conclude, saveReport, type TwisterRun } from '../../zephyr/twister/job';
import { wasBuilt } from '../../zephyr/twister/last-run';
import { rebuildLastRun, symbolNamesIn } from '../../zephyr/twister/rebuild';
import type { TestRequest } from '../../zephyr/twister/request';
import { takeStation } from '../run/claim';
import { runSuite } from './suite-run';
import { planSuite, type Runnable, readRunOptions } from './suites-plan';
import { hasOnlyZtestResults, withResults } from './suites-report';

/** Longer tests gain too little. */
const MAX_S = 10;
/** A test that hangs is run twice, so here it gets little more time than it took. */
const EXTRA_TIME_S = 2;
/** A leak is reported only by a program that runs without a debugger. */
const SANITIZER = /^__(a|m|ub)san_/;

interface Task {
  /** As twister reported it. */
  before: TwisterSuite;
  runnable: Runnable;
  station: Station;
}

const failedIn = ({ testcases = [] }: TwisterSuite): string[] =>
  testcases.flatMap(({ identifier, status }) => (status === 'failed' ? identifier : []));

/** Twister also fails a scenario for its exit code, or for suites that are not those of the sources. */
function wasJudgedByCases(suite: TwisterSuite): boolean {
  const { status, reason = '', testcases = [] } = suite;
  const haveAllEnded = testcases.every((each) => ['passed', 'failed', 'skipped'].includes(each.status ?? ''));
  return (
    haveAllEnded && (status === 'passed' || (failedIn(suite).length > 0 && !reason.includes('mismatch')))
  );
}

function taskOf(job: JobControl, before: TwisterSuite, tests: TestRequest, caller: Caller): Task | undefined {
  const tookS = Number(before.execution_time);
  if (!before.runnable || !(tookS < MAX_S) || !wasJudgedByCases(before)) return undefined;
  const { run } = planSuite({ ...before, status: 'not run' }, tests, readRunOptions(tests.options));
  if (!run || run.steps || run.tolerates.faults || run.tolerates.restarts) return undefined;
  const { firmware, timeoutS } = run;
  if (symbolNamesIn(firmware.elf ?? firmware.path).some((name) => SANITIZER.test(name))) return undefined;
  const station = unlistedStationFor({ project: job.project, caller }, firmware);
  const runnable = { ...run, timeoutS: Math.min(timeoutS, tookS + EXTRA_TIME_S) };
  return station && { before, runnable, station: { ...station, skipsSleeps: true } };
}

async function prepare(
  job: JobControl,
  tests: TestRequest,
  caller: Caller,
): Promise<{ rebuilt: TwisterRun; tasks: Task[] } | undefined> {
  const rebuilt = await rebuildLastRun(job, tests);
  const tasks = suitesOf(rebuilt?.report)
    .filter(wasBuilt)
    .map((before) => taskOf(job, before, tests, caller));
  return rebuilt && tasks.every((task) => task !== undefined) ? { rebuilt, tasks } : undefined;
}

async function runAgain(
  job: JobControl,
  { before, runnable, station }: Task,
  caller: Caller,
): Promise<TwisterSuite | undefined> {
  const taken = await takeStation(job, { caller, sessionId: undefined, leases: {} }, [station]);
  const observed = await runSuite(job, taken, runnable).finally(() => taken.release({ stop: true }));
  const entry = withResults(before, runnable, observed);
  const { judgement, record, printedOnlyAscii } = observed;
  // Twister waits for a program's exit code, and on QEMU it fails any byte beyond ASCII.
  const isWhole = judgement.verdict === 'passed' && (runsPrograms(station) ? record.exit : printedOnlyAscii);
  const isKnown = failedIn(entry).every((name) => failedIn(before).includes(name));
  return isWhole && isKnown && hasOnlyZtestResults(entry) ? entry : undefined;
}

/** Unless this is `concluded`, twister has to run them. Throws TESTS_FAILED. */
export async function rerun(
  job: JobControl,
  tests: TestRequest,
  caller: Caller,
): Promise<'concluded' | 'doubtful' | 'not run'> {
  const leaveToTwister = (error: unknown): undefined => {
    if (job.signal.aborted || !(error instanceof Failure)) throw error;
    job.log(`${error.message}\n`);
  };
  startKeeperAhead();
  const prepared = await job
    .exclusively(lockOf(tests.outDir), () => prepare(job, tests, caller))
    .catch(leaveToTwister);
  if (!prepared) return 'not run';
  const { rebuilt, tasks } = prepared;

  const results = new Map<TwisterSuite, TwisterSuite>();
  for (const task of tasks) {
    const entry = await runAgain(job, task, caller).catch(leaveToTwister);
    job.report({ debugger_error: undefined, debugger_output: undefined });
    if (!entry) return 'doubtful';
    results.set(task.before, entry);
  }
  const testsuites = suitesOf(rebuilt.report).map((before) => results.get(before) ?? before);
  await conclude(job, tests, { ...rebuilt, report: saveReport(job, tests, rebuilt, testsuites) });
  return 'concluded';
}
