// The job for twister's tests: twister runs them itself, or only builds them for a station.
import type { JobArguments, JobRequest } from '../../jobs/start';
import type { ToolContext } from '../../tool/context';
import { NO_TESTS, resolveTests, type TestArguments } from '../../zephyr/twister/request';
import type { SuitesRequest } from './suites-job';

export interface RunTestsArguments extends Omit<TestArguments, 'board'>, JobArguments {
  board?: string;
  station?: string;
  session_id?: string;
}

export const subjectOf = ({ path, board, filter, station }: RunTestsArguments): Record<string, string> => ({
  path,
  ...(board && { board }),
  ...(filter && { filter }),
  ...(station && { station }),
});

export async function twisterJob(
  args: RunTestsArguments & TestArguments,
  context: ToolContext,
): Promise<JobRequest<unknown>> {
  const { station, board } = args;
  const tests = { ...resolveTests(context, args), station };
  const job = { kind: 'tests', subject: subjectOf(args), blank: NO_TESTS } as const;
  if (station === undefined)
    return { ...job, runner: require.resolve('../../zephyr/twister/job'), input: tests, shareable: true };

  const { findStation, stationsFor } = await import('../../stations/api');
  const { claimOf } = await import('../run/claim');
  const { isEmulatedBoard } = await import('../run/emulated-board');
  const { readRunOptions } = await import('./suites-plan');
  const { workspace, path } = tests;
  const isEmulated = (): boolean => isEmulatedBoard(board, [workspace.zephyrBase ?? workspace.dir, path]);
  const input: SuitesRequest = {
    tests,
    options: readRunOptions(tests.options),
    stations: stationsFor(context, { station, board, isEmulated }) ?? [findStation(context, station)],
    ...(await claimOf(context, args.session_id)),
  };
  return { ...job, runner: require.resolve('./suites-job'), input };
}
