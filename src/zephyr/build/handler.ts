import { jobResult } from '../../jobs/result';
import { type JobArguments, runJob } from '../../jobs/start';
import type { ToolContext } from '../../tool/context';
import { type BuildArguments, resolveBuild } from './request';

export async function build(args: BuildArguments & JobArguments, context: ToolContext): Promise<object> {
  const input = resolveBuild(context, args);
  const subject = { app: input.app.name, board: input.board };
  const runner = require.resolve('./job');
  return jobResult(await runJob(context, { kind: 'build', subject, runner, input, shareable: true }, args));
}
