import type { JsonObject } from '../formats/json/value';
import { clip } from '../formats/text/text';
import { countIn, isoTimeIn, numberOf, percent, pick, spellings, textOf, timeIn, wordOf } from './fields';
import { type GateFields, gateFields, NO_GATES, type PhasePlace } from './gate-view';
import { isDone, MAX_RETRIES, type Phase, type PipelineRun, readRun } from './run-phases';
import { isFinished } from './workflow';

export interface RunView {
  feature: string;
  preset?: string;
  current_phase: string;
  status: string;
  phases: (GateFields & { name: string; status: string; retries?: number; duration_s?: number })[];
  total_phases: number;
  gates_passed: number;
  completion: number;
  eta_s: number | null;
  created_at?: string;
  updated_at?: string;
}

/** A phase that its file leaves pending takes its status from the run's position. */
function statusOf(phase: Phase, index: number, run: PipelineRun): string {
  const written = wordOf(phase.status) ?? 'pending';
  if (written !== 'pending') return written;
  if (index < run.index || run.status === 'completed') return 'completed';
  return index === run.index && !isFinished(run.status) ? 'running' : written;
}

function placeOf(index: number, run: PipelineRun): PhasePlace {
  if (index < run.index || run.status === 'completed') return 'left';
  return index === run.index ? 'current' : 'ahead';
}

function durationS(phase: Phase): number | undefined {
  const [start, end] = [timeIn(phase, 'started_at'), timeIn(phase, 'completed_at')];
  const ms =
    start !== undefined && end !== undefined ? end - start : numberOf(pick(phase, spellings('duration_ms')));
  return ms !== undefined && ms >= 0 ? ms / 1000 : undefined;
}

function etaS({ phases, status }: PipelineRun, phasesLeft: number): number | null {
  const durations = phases.flatMap((phase) =>
    wordOf(phase.status) === 'completed' ? (durationS(phase) ?? []) : [],
  );
  if (durations.length === 0 || status === 'failed' || status === 'cancelled') return null;
  return Math.round((durations.reduce((sum, duration) => sum + duration) / durations.length) * phasesLeft);
}

export function describeRun(record: JsonObject, _inDetail = false, gates = NO_GATES): RunView {
  const run = readRun(record);
  // Read for its refusal: a damaged count must show before an update needs it.
  countIn(record, 'max_retries', MAX_RETRIES);
  const phases = run.phases.map((phase, index) => ({
    name: phase.name,
    status: statusOf(phase, index, run),
    retries: countIn(phase, 'retries', 0) || undefined,
    duration_s: durationS(phase),
    ...gateFields(gates, phase.name, placeOf(index, run), phase),
  }));
  const done = run.status === 'completed' ? phases.length : phases.filter(isDone).length;
  return {
    feature: clip(textOf(record.feature) ?? '', 200),
    preset: wordOf(record.preset),
    current_phase: run.current.name,
    status: run.status,
    phases,
    total_phases: phases.length,
    gates_passed: phases.filter(({ status }) => status === 'completed').length,
    completion: percent(done, phases.length),
    eta_s: etaS(run, phases.length - done),
    created_at: isoTimeIn(record, 'created_at'),
    updated_at: isoTimeIn(record, 'updated_at'),
  };
}
