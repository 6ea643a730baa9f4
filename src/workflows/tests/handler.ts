// run_tests: twister's tests, scenario files, or both.
import type { JsonObject } from '../../formats/json/value';
import { type JobReport, jobResult } from '../../jobs/result';
import { type JobRequest, runJob } from '../../jobs/start';
import { findModules } from '../../modules/find';
import { isFolder } from '../../system/files';
import type { ToolContext } from '../../tool/context';
import { resolveUserPath } from '../../tool/user-path';
import { invalidArgument } from '../../tool/validate';
import { findTestFolder } from '../../zephyr/twister/request';
import { scenarioFilesUnder } from '../scenarios/find';
import { type RunTestsArguments, twisterJob } from './twister-request';

/** A module needs no workspace, so that is looked for last. */
function folderOf(args: RunTestsArguments, context: ToolContext): string {
  const path = resolveUserPath(context, args.path);
  if (isFolder(path)) return path;
  const module = findModules(context).find(({ name }) => name === args.path);
  const hasScenarios = module && 'path' in module && scenarioFilesUnder(context, module.path).length > 0;
  return hasScenarios ? module.path : findTestFolder(context, args);
}

async function jobFor(
  args: RunTestsArguments,
  context: ToolContext,
  given: JsonObject,
): Promise<JobRequest<unknown>> {
  const { board, station, session_id } = args;
  if (station === undefined && session_id !== undefined)
    throw invalidArgument('session_id', 'goes with "station" only.');
  const path = folderOf(args, context);
  const files = scenarioFilesUnder(context, path);
  if (files.length > 0)
    return (await import('./scenarios-request')).scenariosJob({ ...args, path }, context, { files, given });
  if (board === undefined)
    throw invalidArgument('board', `is required, since ${path} has no scenarios/ folder. Try native_sim.`);
  return twisterJob({ ...args, path, board }, context);
}

export async function runTests(
  args: RunTestsArguments,
  context: ToolContext,
  given: JsonObject,
): Promise<JobReport> {
  return jobResult(await runJob(context, await jobFor(args, context, given), args));
}
