import { deliver } from '../jobs/building/outcome';
import type { BuildDescription } from '../jobs/built/description';
import type { JobControl, Runner } from '../jobs/control';
import { Failure } from '../system/failure';
import type { ModuleRequest } from './module-request';

/** Builds a module as part of a job, and gives its image if it has just one. Reports the diagnostics before it throws. */
export async function buildModule(
  job: JobControl,
  request: ModuleRequest,
): Promise<BuildDescription | undefined> {
  if ('plan' in request) return (await import('../modules/build')).buildPlanned(job, request.plan);
  const outcome = await (await import('../zephyr/builds/job')).tryBuild(job, request.zephyr);
  // The board is a module's target, so a wrong one is a mistake in the request.
  const code = outcome.fields.diagnostics[0]?.kind === 'board' ? 'BUILD_CONFIG_INVALID' : 'BUILD_TOOL_ERROR';
  return deliver(job, { ...outcome, failure: outcome.failure && new Failure(code, outcome.failure.message) });
}

export const run: Runner<ModuleRequest> = async (job, request) => {
  await buildModule(job, request);
};
