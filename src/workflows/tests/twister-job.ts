// Tests for which the call names no station. Twister runs them, unless they can be run again more quickly.
import { readTablesAhead } from '../../jobs/building/tables';
import type { Runner, WarmUp } from '../../jobs/control';
import { startKeeperAhead } from '../../stations/keeper/spawn';
import type { Caller } from '../../tool/context';
import { runTwister } from '../../zephyr/twister/job';
import { memoryOf } from '../../zephyr/twister/kept-builds';
import { lastPlan } from '../../zephyr/twister/rebuild';
import type { TestRequest } from '../../zephyr/twister/request';

export interface TwisterRequest {
  tests: TestRequest;
  /** Absent for a caller who may not run firmware on a station. */
  caller: Caller | undefined;
}

export const run: Runner<TwisterRequest> = async (job, { tests, caller }) => {
  if (caller && lastPlan(tests, []) && (await (await import('./rerun')).rerun(job, tests, caller))) return;
  await runTwister(job, tests);
};

export const warmUp: WarmUp<TwisterRequest> = async ({ tests }) => {
  readTablesAhead(memoryOf(tests));
  if (!lastPlan(tests, [])) return;
  startKeeperAhead();
  await import('./rerun');
};
