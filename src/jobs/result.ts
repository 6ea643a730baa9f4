import { Failure } from '../system/failure';
import { CODE_OF_FAILED, type Job } from './job';
import { describePhase } from './phase';
import type { Reported } from './result-types';

/** The fields of the job's subject, such as `app` and `board`, stand beside these. */
export type JobSummary = Pick<Job, 'kind' | 'status'> & { build_id: string; duration_ms: number };

/** The fields that the job's runner reported stand beside these. */
export type JobReport = JobSummary &
  Reported & {
    message?: string;
    progress: { phase: string; done?: number; total?: number };
    output: string;
  };

export function summarize(job: Job): JobSummary {
  const end = job.finished_at ? Date.parse(job.finished_at) : Date.now();
  const duration_ms = Math.max(0, end - Date.parse(job.created_at));
  return { build_id: job.id, kind: job.kind, status: job.status, ...job.subject, duration_ms };
}

export function describeJob(job: Job): JobReport {
  const next =
    job.status === 'running'
      ? { message: 'Still running. Call build_status with this build_id and wait_s.' }
      : {};
  const { done, total } = job.progress;
  const progress = { phase: describePhase(job.progress), done, total };
  return { ...summarize(job), ...next, progress, output: job.output, ...job.result };
}

/** A tool's answer about a job. A failed job is a failure, whichever tool reads it. */
export function jobResult(job: Job): JobReport;
export function jobResult<Fields extends object>(job: Job, fields: Fields): Fields;
export function jobResult(job: Job, fields: object = describeJob(job)): object {
  if (job.status !== 'failed') return fields;
  throw new Failure(
    job.code ?? CODE_OF_FAILED[job.kind],
    job.error ?? 'The job failed. See build_log.',
    fields,
  );
}
