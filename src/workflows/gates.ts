// Joins Blueprint to jobs: a gated phase is left only on a job's evidence. This module is the Gatekeeper.
import type { Demand, GateCase, GateEvidence, Ruling, Subject } from '../blueprint/gatekeeper';
import { resolveJobId } from '../jobs/follow';
import type { Job } from '../jobs/job';
import { jobLane } from '../jobs/parameters';
import type { Reported } from '../jobs/result-types';
import { readJob } from '../jobs/store';
import { toFailure } from '../system/failure';
import type { Project } from '../system/project';
import type { ToolContext } from '../tool/context';
import { type Objection, objectionTo } from './gate-objections';
import { scopeOf } from './gate-subject';

export { keepJob } from '../jobs/retention';
export { gatesOf, originOf } from './gate-origin';

export function doubtOf(project: Project, subject: Subject): string | undefined {
  try {
    if (subject.app ?? subject.module_name) scopeOf(project, subject);
    return undefined;
  } catch (error) {
    return toFailure(error).message;
  }
}

function toEvidence({ id, kind, status, subject, result }: Job, opened: Demand[] = []): GateEvidence {
  const { verdict, station, image_checked, simulated, instrumented }: Reported = result;
  return {
    build_id: id,
    kind,
    status,
    ...subject,
    verdict: verdict ?? undefined,
    station: station ?? undefined,
    image_checked,
    simulated: simulated ? true : undefined,
    instrumented: instrumented ? true : undefined,
    opened,
  };
}

export async function findEvidence(context: ToolContext, ids: string[]): Promise<GateEvidence[]> {
  // A job that was asked for just before this call may not have its id yet.
  if (ids.includes('last')) await context.connection.lanes.get(jobLane());
  const resolved = new Set(ids.map((id) => resolveJobId(context, id)));
  return Promise.all([...resolved].map(async (id) => toEvidence(await readJob(context.project, id))));
}

async function judgeDemand(project: Project, { jobIds, subject }: GateCase, needs: Demand): Promise<Ruling> {
  const objections: Objection[] = [];
  for (const id of jobIds) {
    try {
      const job = await readJob(project, id);
      const objection = await objectionTo(project, job, needs, subject);
      if (!objection) return { state: 'open', evidence: [toEvidence(job, [needs])] };
      objections.push({ ...objection, text: `Job ${id} ${objection.text}.` });
    } catch (error) {
      objections.push({ text: `Job ${id} cannot be checked (${toFailure(error).message}).` });
    }
  }
  // A stale job came nearest to opening the gate.
  objections.sort((a, b) => Number(b.isStale ?? false) - Number(a.isStale ?? false));
  const state = objections[0]?.isStale ? 'stale' : 'closed';
  return { state, needs, objections: objections.map(({ text }) => text) };
}

export async function judgeGate(project: Project, gate: GateCase): Promise<Ruling> {
  const evidence: GateEvidence[] = [];
  for (const demand of gate.demands) {
    const ruling = await judgeDemand(project, gate, demand);
    if (ruling.state !== 'open') return ruling;
    evidence.push(...ruling.evidence);
  }
  return { state: 'open', evidence };
}
