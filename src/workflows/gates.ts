// Joins Blueprint to jobs: a gated phase is left only on a job's evidence.
import { phaseKey } from '../blueprint/fields';
import type { Evidence, Gates, Subject } from '../blueprint/gatekeeper';
import { statFile } from '../jobs/building/walk';
import { resolveJobId } from '../jobs/follow';
import type { Job, JobKind } from '../jobs/job';
import { jobLane } from '../jobs/parameters';
import { checkSources } from '../jobs/sources';
import { readJob } from '../jobs/store';
import { Failure, toFailure } from '../system/failure';
import type { Project } from '../system/project';
import type { ToolContext } from '../tool/context';
import { subjectTest } from './gate-subject';
import { readGates } from './gates-config';

const SHOWN = 5;

const EVIDENCE: Record<string, { kinds: JobKind[]; tools: string }> = {
  build: { kinds: ['build', 'module', 'run'], tools: 'build or start_module_build' },
  tests: { kinds: ['tests'], tools: 'run_tests' },
  run: { kinds: ['run'], tools: 'run_firmware on an app or module' },
};

export function gatesOf(project: Project): Gates {
  let gates: Map<string, string[]> | undefined;
  return (phase) => {
    gates ??= readGates(project);
    return gates.get(phaseKey(phase)) ?? [];
  };
}

export function doubtOf(project: Project, subject: Subject): string | undefined {
  try {
    if (subject.app ?? subject.module_name) subjectTest(project, subject);
    return undefined;
  } catch (error) {
    return toFailure(error).message;
  }
}

export async function findEvidence(context: ToolContext, ids: string[]): Promise<Evidence[]> {
  // A job that was asked for just before this call may not have its id yet.
  if (ids.includes('last')) await context.connection.lanes.get(jobLane());
  const resolved = new Set(ids.map((id) => resolveJobId(context, id)));
  const jobs = await Promise.all([...resolved].map((id) => readJob(context.project, id)));
  return jobs.map(({ id, kind, status, subject }) => ({ build_id: id, kind, status, ...subject }));
}

function describeChange({ kind, subject, finished_at = '' }: Job, changed: string[]): string {
  const more = changed.length > SHOWN ? ` and ${changed.length - SHOWN} more` : '';
  // A name that is not UTF-8 would make the answer invalid JSON for some clients.
  const names = Buffer.from(changed.slice(0, SHOWN).join(', ')).toString();
  const stale = `is stale: ${names}${more} changed since`;
  const isWhileRunning = (file: string): boolean =>
    (statFile(file)?.ctimeMs ?? Infinity) <= Date.parse(finished_at);
  if (!changed.every(isWhileRunning)) return stale;
  const orName = kind === 'module' || subject.module_name ? ", or name it among the target's artifacts" : '';
  return `${stale} it began (if every build writes that, have git ignore it${orName})`;
}

/** Why the job does not meet the demand, if it does not. */
async function objectionTo(
  project: Project,
  job: Job,
  demand: string,
  subject: Subject,
): Promise<string | undefined> {
  if (!EVIDENCE[demand]?.kinds.includes(job.kind)) return `is a ${job.kind} job`;
  if (job.status !== 'complete') return job.status === 'running' ? 'is still running' : 'failed';
  if (job.kind === 'tests' && !job.result.passed) return 'passed no test';
  // A run for the debugger passes once it has reached its stop.
  if (demand === 'run' && job.kind === 'run' && !job.result.looked) return 'expected no text';
  const sources = await checkSources(project, job.id);
  if (!sources) return 'built nothing from sources';
  if (job.kind === 'module' && !job.result.artifacts?.length)
    return 'produced no artifact (a target can name its artifacts in the config)';
  return (
    subjectTest(project, subject)(job, sources.dir) ??
    (sources.changed.length > 0 ? describeChange(job, sources.changed) : undefined)
  );
}

async function meetDemand(
  project: Project,
  phase: string,
  demand: string,
  ids: string[],
  subject: Subject,
): Promise<void> {
  const objections: string[] = [];
  for (const id of ids) {
    const objection = await readJob(project, id)
      .then((job) => objectionTo(project, job, demand, subject))
      .catch((error) => `cannot be checked (${toFailure(error).message})`);
    if (objection === undefined) return;
    objections.push(`Job ${id} ${objection}.`);
  }
  const sentences = [
    `Leaving ${phase} needs a successful ${demand} job on the current sources.`,
    ...objections.slice(0, SHOWN),
    `Call ${EVIDENCE[demand]?.tools}, then pass its build_id as evidence.`,
  ];
  throw new Failure('GATE_CLOSED', sentences.join(' '), { phase, needs: demand });
}

export async function passGate(
  project: Project,
  phase: string,
  demands: string[],
  ids: string[],
  subject: Subject = {},
): Promise<void> {
  for (const demand of demands) await meetDemand(project, phase, demand, ids, subject);
}
