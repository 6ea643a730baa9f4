import type { Diagnostic } from '../jobs/diagnosis/report';
import { resolveJobId, waitForJob } from '../jobs/follow';
import type { Job } from '../jobs/job';
import { describeJob, type JobSummary, jobResult } from '../jobs/result';
import type { ToolContext } from '../tool/context';

const WAIT = 'Call get_build_status with this build_id and wait_s.';

/** The fields that the job's runner reported stand beside these. */
export interface ModuleReport extends Omit<JobSummary, 'status'> {
  status: 'pending' | 'running' | 'succeeded' | 'failed';
  message: string;
  artifacts_produced: string[];
  diagnostics: Diagnostic[];
}

function stateOf({ status, progress }: Job): Pick<ModuleReport, 'status' | 'message'> {
  if (status === 'complete') return { status: 'succeeded', message: 'The build succeeded.' };
  if (status === 'failed') return { status, message: 'The build failed.' };
  return progress.phase === 'queued'
    ? { status: 'pending', message: `The build waits for its turn. ${WAIT}` }
    : { status, message: `The build is running. ${WAIT}` };
}

/** A job of any kind, in the words of the module tools. */
export function moduleResult(job: Job): ModuleReport {
  const { artifacts = [], diagnostics = [], ...fields } = describeJob(job);
  return jobResult(job, { ...fields, ...stateOf(job), artifacts_produced: artifacts, diagnostics });
}

export async function getBuildStatus(
  { build_id, wait_s }: { build_id: string; wait_s: number },
  context: ToolContext,
): Promise<ModuleReport> {
  const id = resolveJobId(context, build_id);
  context.leaveLane();
  return moduleResult(await waitForJob(context, id, wait_s));
}
