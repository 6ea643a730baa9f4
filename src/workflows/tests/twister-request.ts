// The job for twister's tests: twister runs them itself, or only builds them for a station.
import type { JobArguments, JobRequest } from '../../jobs/start';
import type { ToolContext } from '../../tool/context';
import { whyForbidden } from '../../tool/invoke';
import { NO_TESTS, resolveTests, type TestArguments } from '../../zephyr/twister/request';
import type { MeasureArguments } from '../measure/request';
import { runFirmware } from '../tools';
import type { TwisterRequest } from './twister-job';

export interface RunTestsArguments extends Omit<TestArguments, 'board'>, JobArguments, MeasureArguments {
  board?: string;
  simulate?: boolean;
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
  const { station } = args;
  const tests = { ...resolveTests(context, args), station };
  const job = { kind: 'tests', subject: subjectOf(args), blank: NO_TESTS } as const;
  const { measure, budget, sanitize, repeat, seed } = args;
  const isMeasured =
    measure.length + budget.length > 0 || sanitize || repeat !== undefined || seed !== undefined;
  if (station === undefined && !isMeasured && !args.simulate) {
    const caller = whyForbidden(runFirmware, context) ? undefined : context.caller;
    const input: TwisterRequest = { tests, caller };
    return { ...job, runner: require.resolve('./twister-job'), input, shareable: true };
  }
  const { input, blank } = await (await import('./suites-request')).suitesRequest(tests, args, context);
  return { ...job, blank: { ...NO_TESTS, ...blank }, runner: require.resolve('./suites-job'), input };
}
