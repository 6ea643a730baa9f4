// run_tests with a station.
import { type JobReport, jobResult } from '../../jobs/result';
import { runJob } from '../../jobs/start';
import { findStation, stationsFor } from '../../stations/api';
import type { ToolContext } from '../../tool/context';
import { invalidArgument } from '../../tool/validate';
import type { StationTestArguments } from '../../zephyr/tools';
import { NO_TESTS, resolveTests } from '../../zephyr/twister/request';
import { claimOf } from '../run/claim';
import { isEmulatedBoard } from '../run/emulated-board';
import type { SuitesRequest } from './suites-job';
import { readRunOptions } from './suites-plan';

export async function runTestsOnStation(
  args: StationTestArguments,
  context: ToolContext,
): Promise<JobReport> {
  const { station: name, board } = args;
  if (name === undefined) throw invalidArgument('session_id', 'goes with "station" only.');
  const tests = { ...resolveTests(context, args), station: name };
  const { workspace, path } = tests;
  const isEmulated = (): boolean => isEmulatedBoard(board, [workspace.zephyrBase ?? workspace.dir, path]);
  const input: SuitesRequest = {
    tests,
    options: readRunOptions(tests.options),
    stations: stationsFor(context, { station: name, board, isEmulated }) ?? [findStation(context, name)],
    ...(await claimOf(context, args.session_id)),
  };
  const subject = { path, board, station: name };
  const runner = require.resolve('./suites-job');
  return jobResult(await runJob(context, { kind: 'tests', subject, runner, input, blank: NO_TESTS }, args));
}
