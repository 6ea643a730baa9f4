// Every reason why a job does not open a gate. Each completes the sentence "Job ID …".
import { type Demand, JOB_KINDS, type Subject } from '../blueprint/gatekeeper';
import { statFile } from '../jobs/building/walk';
import type { Job, JobOfKind } from '../jobs/job';
import { checkSources, sourceFolderOf } from '../jobs/sources';
import { findStation } from '../stations/api';
import type { Project } from '../system/project';
import { localCaller } from '../tool/context';
import { hasOtherCommand, readPartJobs } from './gate-parts';
import { findRefutation, type OfferedJob } from './gate-refutation';
import { type Scope, scopeOf } from './gate-subject';

export interface Objection {
  text: string;
  /** Nothing is wrong with the job but that its sources have changed. */
  isStale?: boolean;
}

const FILES_SHOWN = 5;
/** These start the image themselves. The first release did not store that it was checked. */
const BUILT_IN_STATIONS = ['host', 'qemu'];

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
  if (demand === 'build' && job.result.instrumented)
    return 'is instrumented, which does not show that the real image builds';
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
  const { build_target: target = 'default' } = job.subject;
  const isProduct = job.module?.is_product ?? (target === 'default' || job.image !== undefined);
  if (isProduct) return undefined;
  const cure =
    target === 'default'
      ? 'declare it in the config'
      : 'build the default target, or declare this one in the config';
  return `built the target ${target}, which is not known to make the module's product (${cure})`;
}

/** Tests with scenarios count through one of their parts, since only that says which firmware was looked at. */
function objectionToSubject(
  project: Project,
  scope: Scope,
  { job, parts, demand }: OfferedJob,
): string | undefined {
  const proofs = parts.filter(
    (part) => part.status === 'complete' && (part.kind !== 'run' || part.result.looked),
  );
  const misfits = (proofs.length > 0 ? proofs : [job]).map((each) =>
    scope.misfit(each, sourceFolderOf(project, each.id) ?? '', demand),
  );
  return misfits.includes(undefined) ? undefined : misfits[0];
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
  const scope = scopeOf(project, subject);
  const parts = await readPartJobs(project, job);
  const pass = { job, parts, demand };
  const misfit = objectionToProduct(job) ?? objectionToSubject(project, scope, pass);
  if (misfit) return { text: misfit };
  if (sources.changed.length > 0) return { text: describeChange(job, sources.changed), isStale: true };
  if (hasOtherCommand(project, [job, ...parts]))
    return { text: "is stale: the target's command in the config changed since", isStale: true };
  const failed = await findRefutation(project, pass, scope);
  return failed ? { text: `passed, but job ${failed} failed on the same sources` } : undefined;
}
