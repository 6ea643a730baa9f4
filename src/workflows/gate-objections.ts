// Every reason why a job does not open a gate. Each completes the sentence "Job ID …".
import { type Demand, JOB_KINDS, type Subject } from '../blueprint/gatekeeper';
import { statFile } from '../jobs/building/walk';
import type { Job, JobOfKind } from '../jobs/job';
import { checkSources } from '../jobs/sources';
import { jobIds, readJob } from '../jobs/store';
import { findStation } from '../stations/api';
import type { Project } from '../system/project';
import { localCaller } from '../tool/context';
import { subjectTest } from './gate-subject';

export interface Objection {
  text: string;
  /** Nothing is wrong with the job but that its sources have changed. */
  isStale?: boolean;
}

const FILES_SHOWN = 5;
/** These start the image themselves. The first release did not store that it was checked. */
const BUILT_IN_STATIONS = ['host', 'qemu'];
const COMPILE_FAILURES = ['BUILD_FAILED', 'BUILD_TOOL_ERROR'];

function trustsFlash(project: Project, station: string): boolean {
  try {
    return findStation({ project, caller: localCaller() }, station).trustFlash === true;
  } catch {
    return false;
  }
}

/** Firmware that was on the board before may print the same texts as the new. */
function objectionToImage(project: Project, { result }: JobOfKind<'run' | 'tests'>): string | undefined {
  const { station, image_checked = !station || BUILT_IN_STATIONS.includes(station) } = result;
  if (image_checked || (station && trustsFlash(project, station))) return undefined;
  return `may have watched older firmware: nothing showed that station ${station} started its image (give the station a debugger, or set trust_flash if its flash command can be believed)`;
}

function objectionToResult(project: Project, job: Job, demand: Demand): string | undefined {
  if (!JOB_KINDS[demand].includes(job.kind)) return `is a ${job.kind} job`;
  if (job.status !== 'complete') return job.status === 'running' ? 'is still running' : 'failed';
  if (demand === 'build')
    return job.result.simulated && 'is simulated, which does not show that the real image builds';
  if (job.kind === 'tests' && !job.result.passed) return 'passed no test';
  if (job.kind !== 'tests' && job.kind !== 'run') return undefined;
  // A run for the debugger passes once it has reached its stop.
  if (job.result.looked === false) return 'expected no text or value of the firmware';
  return objectionToImage(project, job);
}

function objectionToProduct(job: Job): string | undefined {
  if (job.kind === 'module' && !job.result.artifacts?.length)
    return 'produced no artifact (a target can name its artifacts in the config)';
  return undefined;
}

function describeChange({ kind, subject, finished_at = '' }: Job, changed: string[]): string {
  const more = changed.length > FILES_SHOWN ? ` and ${changed.length - FILES_SHOWN} more` : '';
  // A name that is not UTF-8 would make the answer invalid JSON for some clients.
  const names = Buffer.from(changed.slice(0, FILES_SHOWN).join(', ')).toString();
  const stale = `is stale: ${names}${more} changed since`;
  const isWhileRunning = (file: string): boolean =>
    (statFile(file)?.ctimeMs ?? Infinity) <= Date.parse(finished_at);
  if (!changed.every(isWhileRunning)) return stale;
  const orName = kind === 'module' || subject.module_name ? ", or name it among the target's artifacts" : '';
  return `${stale} it began (if every build writes that, have git ignore it${orName})`;
}

/** Whether `other` tried what `job` did, and the code let it down. A cancel or a broken station says nothing of the code. */
function failedTheSame(job: Job, other: Job, demand: Demand): boolean {
  if (other.status !== 'failed') return false;
  const isSameBuild = ['board', 'build_target'].every((key) => other.subject[key] === job.subject[key]);
  if (other.kind !== 'run' && other.kind !== 'tests')
    return demand === 'build' && isSameBuild && COMPILE_FAILURES.includes(other.code ?? '');
  if (other.kind === 'tests')
    return job.kind === 'tests' && other.subject.path === job.subject.path && Boolean(other.result.failed);
  const { verdict, steps_digest, simulated } = other.result;
  if (verdict === 'build_failed') return isSameBuild && Boolean(simulated) === Boolean(job.result.simulated);
  if (job.kind !== 'run' || demand !== 'run' || !verdict) return false;
  return (job.result.steps_digest ?? steps_digest) === steps_digest;
}

/** A pass says little once the same sources have failed. */
async function laterFailure(
  project: Project,
  job: Job,
  demand: Demand,
  dir: string,
): Promise<string | undefined> {
  for (const id of jobIds(project)) {
    const other = await readJob(project, id).catch(() => undefined);
    // Of two jobs that ran at once, the one that started first may have ended last.
    const isLater = id > job.id || (other?.finished_at ?? '') > (job.finished_at ?? '~');
    if (!other || !isLater || !failedTheSame(job, other, demand)) continue;
    const sources = await checkSources(project, id);
    if (sources?.dir === dir && sources.changed.length === 0) return id;
  }
  return undefined;
}

/** Undefined if the job meets the demand. Throws if that cannot be told. */
export async function objectionTo(
  project: Project,
  job: Job,
  demand: Demand,
  subject: Subject,
): Promise<Objection | undefined> {
  const flaw = objectionToResult(project, job, demand);
  if (flaw) return { text: flaw };
  const sources = await checkSources(project, job.id);
  if (!sources) return { text: 'built nothing from sources' };
  const misfit = objectionToProduct(job) ?? subjectTest(project, subject)(job, sources.dir);
  if (misfit) return { text: misfit };
  if (sources.changed.length > 0) return { text: describeChange(job, sources.changed), isStale: true };
  const failed = await laterFailure(project, job, demand, sources.dir);
  return failed ? { text: `passed, but the later job ${failed} failed on the same sources` } : undefined;
}
