// Which finished jobs are kept.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, statOf } from '../system/files';
import { LIMITS } from '../system/limits';
import type { Project } from '../system/project';
import { readCache } from '../system/records';
import type { Job } from './job';
import type { Reported } from './result-types';
import { partJobsOf, sourcesDigest } from './sources';
import { finishedFolders, isJobId, jobFile } from './store';

const EVIDENCE_MARK = 'evidence';

/** Keeps a job for good, with the jobs that built for it. */
export function keepJob(project: Project, id: string): void {
  if (!isJobId(id) || !existsSync(jobFile(project, id, 'job.json'))) return;
  writeFileSync(jobFile(project, id, EVIDENCE_MARK), '');
  for (const part of partJobsOf(project, id)) keepJob(project, part);
}

function bytesIn(folder: string): number {
  return listFolder(folder).reduce((sum, entry) => {
    const path = join(folder, entry.name);
    return sum + (entry.isDirectory() ? bytesIn(path) : (statOf(path)?.size ?? 0));
  }, 0);
}

const storedJob = (project: Project, id: string): Job | undefined =>
  readCache<Job>(jobFile(project, id, 'job.json'), ({ result }) => Boolean(result));

/** The same for jobs that tried the same thing on the same sources. */
function attemptOf(project: Project, { id, kind, result }: Job): string {
  const { steps_digest }: Reported = result;
  return [kind, steps_digest, sourcesDigest(project, id)].join();
}

/** Removes the oldest jobs, to make room for one more. Evidence is neither removed nor counted. */
export function pruneJobs(project: Project): void {
  const isEvidence = (id: string): boolean => existsSync(jobFile(project, id, EVIDENCE_MARK));
  const newestFirst = finishedFolders(project).reverse();
  const evidence = new Set(newestFirst.filter(isEvidence));
  const others = newestFirst.filter((id) => !evidence.has(id));
  let bytes = 0;
  const firstOver = others.findIndex((id, index) => {
    bytes += bytesIn(jobFile(project, id));
    return index >= LIMITS.finishedJobs - 1 || bytes > LIMITS.finishedJobsBytes - LIMITS.jobLogBytes;
  });
  if (firstOver < 0) return;

  // A failure keeps a gate closed to an earlier pass, so the last such failure must stay as long as the pass does.
  let passes: Set<string> | undefined;
  const kept = new Set<string>();
  const refutesEvidence = (job: Job | undefined): boolean => {
    if (job?.status !== 'failed') return false;
    passes ??= new Set(
      [...evidence].flatMap((id) => storedJob(project, id) ?? []).map((pass) => attemptOf(project, pass)),
    );
    const attempt = attemptOf(project, job);
    // A cancelled job refutes nothing, and must not take the place of one that does.
    const failure = `${attempt},${job.code}`;
    return passes.has(attempt) && !kept.has(failure) && Boolean(kept.add(failure));
  };
  for (const id of others.slice(firstOver))
    if (!refutesEvidence(storedJob(project, id)))
      rmSync(jobFile(project, id), { recursive: true, force: true });
}
