import { isObject, type JsonObject } from '../formats/json/value';
import {
  type Cycle,
  MAX_ITERATIONS,
  PHASE_FIELDS,
  PHASES,
  PLUGIN_STATUSES,
  phaseIn,
  readCycle,
  taskOf,
} from './cycle-phases';
import { type CycleView, describeCycle } from './cycle-view';
import { append, isGiven, quoteValue, wordOf } from './fields';
import { liftPluginPause } from './plugin-pause';
import { CYCLE_STATUSES } from './tools';
import {
  completePhase,
  isFinished,
  recordEvidence,
  refuseMove,
  setStatus,
  startPhase,
  type Update,
  type Workflow,
} from './workflow';

const STATUSES: readonly string[] = CYCLE_STATUSES;
function phaseToEdit(record: JsonObject, name: string): JsonObject {
  const phase = phaseIn(record, name);
  record.phases = { ...(isObject(record.phases) ? record.phases : {}), [name]: phase };
  return phase;
}

function nextPhase({ phase, iteration, maxIterations }: Cycle): string | undefined {
  if (phase !== 'act') return PHASES[PHASES.indexOf(phase) + 1];
  return iteration < maxIterations ? 'plan' : undefined;
}

function allowedMoves(cycle: Cycle): string[] {
  if (isFinished(cycle.status)) return [];
  const next = nextPhase(cycle);
  const phases = next ? [`phase ${next}${cycle.isOnHold ? ' with status active' : ''}`] : [];
  return [...phases, `status ${STATUSES.filter((status) => status !== cycle.status).join(', ')}`, 'notes'];
}

function check(record: JsonObject, { fields, confirmed }: Update): string[] {
  const cycle = readCycle(record);
  const refuse = (reason: string): never => {
    throw refuseMove(reason, allowedMoves(cycle));
  };
  const phase = wordOf(fields.phase) ?? cycle.phase;
  const status = wordOf(fields.status);
  const moves = phase !== cycle.phase;
  if (isFinished(cycle.status)) refuse(`The cycle is ${cycle.status}.`);
  if (status !== undefined && !STATUSES.includes(status)) refuse(`${quoteValue(status)} is no status.`);
  if (moves && phase !== nextPhase(cycle)) {
    const where = `${cycle.phase}, iteration ${cycle.iteration} of ${cycle.maxIterations}`;
    refuse(`The cycle is in ${where}, and cannot go to ${quoteValue(phase)}.`);
  }
  if (moves && !confirmed && cycle.isOnHold && status !== 'active') refuse(`The cycle is ${cycle.status}.`);
  // Completing early passes over the rest of the iteration, and so over its gates.
  const rest = status === 'completed' ? PHASES.slice(PHASES.indexOf(phase)) : [];
  return moves ? [cycle.phase, ...rest] : rest;
}

const freshPhases = (): JsonObject =>
  Object.fromEntries(PHASES.map((name) => [name, { status: 'pending', output: null }]));

function startIteration(record: JsonObject, finished: number): void {
  append(record, 'past_iterations', { iteration: finished, phases: record.phases });
  record.phases = { ...(isObject(record.phases) ? record.phases : {}), ...freshPhases() };
  record.iteration = finished + 1;
}

function apply(record: JsonObject, update: Update): void {
  const { fields, time } = update;
  const cycle = readCycle(record);
  const phase = wordOf(fields.phase) ?? cycle.phase;
  const status = wordOf(fields.status);
  liftPluginPause(record, PLUGIN_STATUSES);
  if (isGiven(fields.evidence)) recordEvidence(phaseToEdit(record, cycle.phase), update);
  if (phase !== cycle.phase) {
    completePhase(record, phaseToEdit(record, cycle.phase), time);
    if (phase === 'plan') startIteration(record, cycle.iteration);
    startPhase(record, phaseToEdit(record, phase), time);
    const present = PHASE_FIELDS.filter((key) => key in record);
    for (const key of present.length > 0 ? present : ['current_phase']) record[key] = phase;
  }
  if (status === 'completed') completePhase(record, phaseToEdit(record, phase), time);
  if (status) setStatus(record, status, time);
}

export const CYCLES: Workflow<CycleView> = {
  type: 'pdca',
  noun: 'cycle',
  idField: 'cycle_id',
  folder: 'pdca/cycles',
  archives: ['pdca/history'],
  index: { file: 'pdca/active-cycles.json', keys: ['cycles', 'items'], isRequired: true },
  statuses: PLUGIN_STATUSES,
  describe: describeCycle,
  check,
  apply,
  create(id: string, { fields, time }: Update): JsonObject {
    const record = {
      id,
      task: fields.title,
      status: 'active',
      current_phase: 'plan',
      iteration: 1,
      max_iterations: MAX_ITERATIONS,
      created_at: new Date(time).toISOString(),
      phases: freshPhases(),
    };
    startPhase(record, phaseToEdit(record, 'plan'), time);
    return record;
  },
  pluginSpellings(record) {
    const { phase } = readCycle(record);
    return { objective: taskOf(record), currentPhase: phase, phase };
  },
  position(record) {
    const { phase, status } = readCycle(record);
    return { phase, status, fields: phaseIn(record, phase) };
  },
  indexEntry(record) {
    const { iteration, status } = readCycle(record);
    return { task: taskOf(record), iteration, status };
  },
};
