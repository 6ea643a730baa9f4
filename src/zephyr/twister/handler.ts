import { type JobReport, jobResult } from '../../jobs/result';
import { type JobArguments, runJob } from '../../jobs/start';
import type { ToolContext } from '../../tool/context';
import { NO_TESTS, resolveTests, type TestArguments } from './request';

export async function runTests(args: TestArguments & JobArguments, context: ToolContext): Promise<JobReport> {
  const input = resolveTests(context, args);
  const subject = { path: input.path, board: input.board, ...(args.filter && { filter: args.filter }) };
  const runner = require.resolve('./job');
  return jobResult(
    await runJob(context, { kind: 'tests', subject, runner, input, shareable: true, blank: NO_TESTS }, args),
  );
}
