// Tests for which the call names no station. Twister runs them, unless they can be run again more quickly.
import { readTablesAhead } from '../../jobs/building/tables';
import type { Runner, WarmUp } from '../../jobs/control';
import { startKeeperAhead } from '../../stations/keeper/spawn';
import type { Caller } from '../../tool/context';
import { runTwister } from '../../zephyr/twister/job';
import { memoryOf } from '../../zephyr/twister/kept-builds';
import { insistOnTwister, lastRunOf } from '../../zephyr/twister/last-run';
import type { TestRequest } from '../../zephyr/twister/request';

export interface TwisterRequest {
  tests: TestRequest;
  /** Absent for a caller who may not run firmware on a station. */
  caller: Caller | undefined;
}

export const run: Runner<TwisterRequest> = async (job, { tests, caller }) => {
  const outcome = caller && lastRunOf(tests) && (await (await import('./rerun')).rerun(job, tests, caller));
  if (outcome === 'concluded') return;
  await runTwister(job, tests);
  if (outcome === 'doubtful') insistOnTwister(tests);
};

export const warmUp: WarmUp<TwisterRequest> = async ({ tests, caller }) => {
  readTablesAhead(memoryOf(tests));
  if (!caller || !lastRunOf(tests)) return;
  startKeeperAhead();
  await import('./rerun');
};
