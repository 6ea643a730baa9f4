import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject } from '../formats/json/value';
import { clip } from '../formats/text/text';
import { waitUntil } from '../system/clock';
import { Failure, toFailure } from '../system/failure';
import { listFolder, makeFolder, readText } from '../system/files';
import { holderLives } from '../system/holder';
import { hasDied } from '../system/process-identity';
import { endProcessTree } from '../system/process-tree';
import { type Project, statePathForWriting } from '../system/project';
import { readCache, readRecord, writeRecord } from '../system/records';
import { CODE_OF_FAILED, type Job, type LiveState } from './job';
import { joinLog } from './log';

const WATCHDOGS_MS = 5000;

export const isJobId = (id: string): boolean => /^[0-9a-z]{8,9}-[0-9a-z]{4}$/.test(id);

export const jobFile = (project: Project, id: string, name = ''): string =>
  join(project.stateDir, 'jobs', id, name);
/** A file for each unfinished job, so that finding them reads no record. It holds the request of one that may be shared. */
const runningMark = (project: Project, id = ''): string => join(project.stateDir, 'running', id);

function idsIn(folder: string): string[] {
  return listFolder(folder)
    .map(({ name }) => name)
    .filter(isJobId);
}

/** Newest first. A folder without a record is a start that was cut short, and never confirmed. */
export function jobIds(project: Project): string[] {
  return idsIn(jobFile(project, ''))
    .filter((id) => existsSync(jobFile(project, id, 'job.json')))
    .reverse();
}

let lastIdTime = 0;

/** Ids sort by age. Given the project, that holds also after the clock was set back. */
export function newJobId(project?: Project): string {
  const newest = project && idsIn(jobFile(project, '')).at(-1);
  lastIdTime = Math.max(Date.now(), lastIdTime + 1, Number.parseInt(newest ?? '0', 36) + 1);
  return `${lastIdTime.toString(36)}-${Math.random().toString(36).slice(2, 6).padEnd(4, '0')}`;
}

export function createJob(project: Project, job: Job): void {
  makeFolder(statePathForWriting(project, 'running'));
  writeRecord(jobFile(project, job.id, 'job.json'), job);
  writeFileSync(runningMark(project, job.id), '');
}

/** Lets a repeat of `request` find this job for as long as it runs. */
export function offerToShare(project: Project, id: string, request: string): void {
  try {
    writeFileSync(runningMark(project, id), request, { flag: 'r+' });
  } catch {
    // The job has just ended, or the disk is full. A repeat then gets a job of its own.
  }
}

export const isSharedAs = (project: Project, id: string, request: string): boolean =>
  readText(runningMark(project, id)) === request;

export function finishJob(project: Project, job: Job): void {
  writeRecord(jobFile(project, job.id, 'job.json'), job);
  rmSync(runningMark(project, job.id), { force: true });
  rmSync(jobFile(project, job.id, 'live.json'), { force: true });
}

/** Any process that shares the state folder can cancel a job this way. Its supervisor looks for the file. */
export const askToCancel = (project: Project, id: string): void =>
  writeFileSync(jobFile(project, id, 'cancel'), '');
export const isAskedToCancel = (project: Project, id: string): boolean =>
  existsSync(jobFile(project, id, 'cancel'));
export const cancellation = (): Failure => new Failure('CANCELLED', 'The job was cancelled.');

/** The runs that earlier releases stored have no `looked`. */
function upgrade(job: Job): Job {
  if (job.kind === 'run') job.result.looked ??= Boolean(job.result.matched);
  return job;
}

function readStored(project: Project, id: string): Job {
  const isWhole = (job: Partial<Job>): boolean =>
    job.id === id &&
    typeof job.status === 'string' &&
    [job.supervisor, job.subject, job.progress, job.result].every(isObject);
  const job = isJobId(id) ? readRecord(jobFile(project, id, 'job.json'), isWhole) : undefined;
  if (job) return upgrade(job);
  throw new Failure(
    'JOB_NOT_FOUND',
    `There is no job "${clip(id, 60)}" in ${project.stateDir}. build_status without an id lists them.`,
  );
}

/** Closes the record of a job whose supervisor can no longer do so. */
async function settle(project: Project, job: Job, live: LiveState | undefined, told?: Failure): Promise<Job> {
  // In a copy of a project, the supervisor and its programs may still be at work for the original.
  if (hasDied(job.supervisor))
    await Promise.all((live?.children ?? []).map((child) => endProcessTree(child)));
  const cause = told ?? (isAskedToCancel(project, job.id) ? cancellation() : undefined);
  const failed: Job = {
    ...job,
    status: 'failed',
    finished_at: new Date().toISOString(),
    code: cause?.code ?? CODE_OF_FAILED[job.kind],
    error:
      cause?.message ?? "The job's supervisor died before it could record a result. Start the job again.",
  };
  try {
    joinLog(jobFile(project, job.id, 'log'));
    finishJob(project, failed);
    return failed;
  } catch (error) {
    return { ...failed, error: `${failed.error} ${toFailure(error).message}` };
  }
}

/** A job as it stands. One whose supervisor died is ended here, and fails with `causeOfDeath`. */
export async function readJob(
  project: Project,
  id: string,
  causeOfDeath?: Failure | Promise<Failure | undefined>,
): Promise<Job> {
  const stored = readStored(project, id);
  if (stored.status !== 'running') return stored;
  const live = readCache<LiveState>(
    jobFile(project, id, 'live.json'),
    ({ progress, children }) => isObject(progress) && Array.isArray(children),
  );
  const running = live
    ? {
        ...stored,
        progress: live.progress,
        output: live.output,
        result: { ...stored.result, ...live.result },
      }
    : stored;
  const isOver = (): boolean => !holderLives(project.stateDir, stored.supervisor);
  // The watchdogs of a supervisor that died need a moment to end its programs.
  if (!(await waitUntil(isOver, hasDied(stored.supervisor) ? WATCHDOGS_MS : 0))) return running;
  // It may have finished between the first read and its exit.
  const latest = readStored(project, id);
  return latest.status === 'running' ? settle(project, running, live, await causeOfDeath) : latest;
}

/** Reading them also ends what any dead supervisor left behind. */
export async function runningJobs(project: Project): Promise<Job[]> {
  const running: Job[] = [];
  for (const id of idsIn(runningMark(project))) {
    const job = await readJob(project, id).catch(() => undefined);
    if (job?.status === 'running') running.push(job);
    else rmSync(runningMark(project, id), { force: true });
  }
  return running;
}

/** Oldest first, with those whose start was cut short. */
export function finishedFolders(project: Project): string[] {
  const running = new Set(idsIn(runningMark(project)));
  return idsIn(jobFile(project, '')).filter((id) => !running.has(id));
}
