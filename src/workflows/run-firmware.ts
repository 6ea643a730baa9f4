import type { JsonObject } from '../formats/json/value';
import { type JobReport, jobResult } from '../jobs/result';
import { runJob } from '../jobs/start';
import type { ToolContext } from '../tool/context';
import { claimOf } from './run/claim';
import { type ResolvedRun, type RunArguments, resolveRun } from './run/request';

async function resolve(args: RunArguments, context: ToolContext, given: JsonObject): Promise<ResolvedRun> {
  const { scenario } = args;
  const claim = await claimOf(context, args.session_id);
  if (scenario === undefined) return resolveRun(args, context, claim);
  const { findScenarioFile } = await import('./scenarios/find');
  const { openScenario, resolveScenario } = await import('./scenarios/read');
  const file = openScenario(context, findScenarioFile(context, { ...args, scenario }));
  return resolveScenario(context, file, given, claim);
}

export async function runFirmware(
  args: RunArguments,
  context: ToolContext,
  given: JsonObject,
): Promise<JobReport> {
  const { request: input, subject, blank, timing } = await resolve(args, context, given);
  const runner = require.resolve('./run/job');
  return jobResult(await runJob(context, { kind: 'run', subject, runner, input, blank }, timing));
}
