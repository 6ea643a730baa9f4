import type { JsonObject } from '../formats/json/value';
import { clip } from '../formats/text/text';
import { PHASES, phaseIn, readCycle, taskOf } from './cycle-phases';
import { isoTimeIn, listOf, objectsIn, percent, wordOf } from './fields';
import { type GateFields, type GateStanding, gateFields, NO_GATES } from './gate-view';

const ITERATIONS_SHOWN = 10;

interface TimelineEntry extends GateFields {
  iteration: unknown;
  phase: string;
  status: string;
  started_at?: string;
  completed_at?: string;
}

export interface CycleView {
  task: string;
  phase: string;
  iteration: number;
  max_iterations: number;
  status: string;
  progress: number;
  timeline: TimelineEntry[];
  created_at?: string;
  updated_at?: string;
}

/** A phase that its file does not mark as done takes its status from the cycle's `position`. */
function timelineOf(
  holder: JsonObject,
  iteration: unknown,
  position: number,
  gates: GateStanding,
): TimelineEntry[] {
  const isCompleted = wordOf(holder.status) === 'completed';
  // Completing a cycle meets the gates of all the phases that it had left, with one set of evidence.
  const allEvidence = { evidence: PHASES.flatMap((name) => listOf(phaseIn(holder, name).evidence)) };
  return PHASES.map((name, index) => {
    const phase = phaseIn(holder, name);
    const written = wordOf(phase.status);
    const implied = index < position ? 'completed' : index === position ? 'running' : 'pending';
    const place = index < position || isCompleted ? 'left' : index === position ? 'current' : 'ahead';
    return {
      iteration,
      phase: name,
      status: written === undefined || written === 'pending' ? implied : written,
      started_at: isoTimeIn(phase, 'started_at'),
      completed_at: isoTimeIn(phase, 'completed_at'),
      ...gateFields(gates, name, place, phase, isCompleted && index >= position ? allEvidence : phase),
    };
  });
}

export function describeCycle(record: JsonObject, inDetail = false, gates = NO_GATES): CycleView {
  const { phase, status, iteration, maxIterations } = readCycle(record);
  const position = PHASES.indexOf(phase);
  const done = position + (wordOf(phaseIn(record, phase).status) === 'completed' ? 1 : 0);
  const past = inDetail ? objectsIn(record.past_iterations).slice(-ITERATIONS_SHOWN) : [];
  return {
    task: clip(taskOf(record) ?? '', 200),
    phase,
    iteration,
    max_iterations: maxIterations,
    status,
    progress: status === 'completed' ? 100 : percent(done, PHASES.length),
    timeline: [
      ...past.flatMap((holder) => timelineOf(holder, holder.iteration, PHASES.length, gates)),
      ...timelineOf(record, iteration, position, gates),
    ],
    created_at: isoTimeIn(record, 'created_at'),
    updated_at: isoTimeIn(record, 'updated_at'),
  };
}
