// What the status tools show of a phase's gate and evidence.
import type { JsonObject } from '../formats/json/value';
import { clip } from '../formats/text/text';
import { type Demand, type GateEvidence, type Ruling, suits } from './gatekeeper';
import { evidenceIn } from './workflow';

const IDS_SHOWN = 10;
const JOBS_SHOWN = 5;

interface GateView {
  needs: Demand[];
  /** A phase that has been left is `passed`, or `bypassed` if its gate did not judge its evidence. */
  state: Ruling['state'] | 'passed' | 'bypassed';
  reason?: string;
}

type ShownJob = Omit<GateEvidence, 'status'> & { verdict: string };

export interface GateFields {
  gate?: GateView;
  evidence?: string[];
  evidence_jobs?: ShownJob[];
}

/** One record's gates. */
export interface GateStanding {
  needs(phase: string): Demand[];
  /** For the current phase, if it has a gate and evidence. */
  ruling?: Ruling;
}

export const NO_GATES: GateStanding = { needs: () => [] };

export type PhasePlace = 'left' | 'current' | 'ahead';

function describeGate(needs: Demand[], place: PhasePlace, jobs: GateEvidence[], ruling?: Ruling): GateView {
  if (place === 'left') {
    const isMet = needs.every((demand) => jobs.some((job) => suits(job, demand)));
    return { needs, state: isMet ? 'passed' : 'bypassed' };
  }
  if (place === 'ahead' || !ruling) return { needs, state: 'closed' };
  const reason = ruling.state === 'open' ? undefined : ruling.objections[0];
  return { needs, state: ruling.state, reason: reason && clip(reason, 300) };
}

function showJob({
  build_id,
  kind,
  status,
  verdict,
  station,
  image_checked,
  simulated,
  instrumented,
}: GateEvidence): ShownJob {
  const outcome = verdict ?? (status === 'complete' ? 'passed' : status);
  return { build_id, kind, verdict: outcome, station, image_checked, simulated, instrumented };
}

/** `leftOn` is the phase that holds the evidence for this one's gate, where that is another. */
export function gateFields(
  { needs, ruling }: GateStanding,
  name: string,
  place: PhasePlace,
  phase: JsonObject,
  leftOn = phase,
): GateFields {
  const [demands, jobs] = [needs(name), evidenceIn(phase)];
  const gate = demands.length > 0 ? describeGate(demands, place, evidenceIn(leftOn), ruling) : undefined;
  if (jobs.length === 0) return { gate };
  return {
    gate,
    evidence: jobs.slice(-IDS_SHOWN).map(({ build_id }) => build_id),
    evidence_jobs: jobs.slice(-JOBS_SHOWN).map(showJob),
  };
}
