import type { JsonObject } from '../formats/json/value';
import { countIn, isGiven, phaseKey, pick, quoteValue, spellings, textOf, wordOf } from './fields';
import type { Gates } from './gatekeeper';
import { isPausedByPlugin, liftPluginPause } from './plugin-pause';
import { MAX_RETRIES, type Phase, type PipelineRun, PRESETS, readRun, setPosition } from './run-phases';
import { describeRun, type RunView } from './run-view';
import {
  completePhase,
  isFinished,
  recordEvidence,
  refuseMove,
  reopenPhase,
  setStatus,
  startPhase,
  subjectIn,
  type Update,
  type Workflow,
} from './workflow';

const WHILE_RUNNING = ['advance', 'complete_phase', 'fail_phase', 'pause'];
const ANY_ACTION = [...WHILE_RUNNING, 'resume'];

const actionOf = ({ action, next_phase }: JsonObject): string =>
  wordOf(action) ?? (isGiven(next_phase) ? 'advance' : '');

function allowedActions(record: JsonObject, { status }: PipelineRun): string[] {
  if (isFinished(status)) return [];
  if (isPausedByPlugin(record, RUNS.statuses)) return ANY_ACTION;
  return status === 'running' ? WHILE_RUNNING : ['resume'];
}

function check(record: JsonObject, { fields, confirmed }: Update): string[] {
  const run = readRun(record);
  const action = actionOf(fields);
  const next = run.phases[run.index + 1];
  const refuse = (reason: string): never => {
    const target = next ? `advance (to ${next.name})` : 'advance (completes the run)';
    throw refuseMove(
      reason,
      allowedActions(record, run).map((name) => (name === 'advance' ? target : name)),
    );
  };
  if (isFinished(run.status)) refuse(`The run is ${run.status}.`);
  // A pause that was written into the file since must not undo a confirmed update.
  const allowed = confirmed ? ANY_ACTION : allowedActions(record, run);
  if (!allowed.includes(action)) refuse(`The run is ${run.status}, so ${quoteValue(action)} does not apply.`);
  const wanted = textOf(fields.next_phase);
  if (wanted !== undefined && (!next || phaseKey(wanted) !== phaseKey(next.name)))
    refuse(`The run is in ${run.current.name}, and ${quoteValue(wanted)} is not the next phase.`);
  return action === 'advance' || action === 'complete_phase' ? [run.current.name] : [];
}

function moveOn(record: JsonObject, { phases, index }: PipelineRun, time: number): void {
  const next = phases[index + 1];
  if (next) {
    startPhase(record, next, time);
    setPosition(record, next, index + 1);
  } else setStatus(record, 'completed', time);
}

type Outcome = 'retry' | 'abort' | 'skip' | 'pause';

function outcomeOfFailure(record: JsonObject, phase: Phase, gates: Gates): Outcome {
  if (countIn(phase, 'retries', 0) < countIn(record, 'max_retries', MAX_RETRIES)) return 'retry';
  const onError = wordOf(pick(record, spellings('on_error')));
  if (onError === 'abort') return 'abort';
  return onError === 'skip' && gates(phase.name, subjectIn(record)).length === 0 ? 'skip' : 'pause';
}

function failPhase(record: JsonObject, run: PipelineRun, time: number, outcome: Outcome): void {
  const { current } = run;
  reopenPhase(current);
  if (outcome === 'retry') {
    current.retries = countIn(current, 'retries', 0) + 1;
    current.status = 'running';
  } else if (outcome === 'skip') {
    current.status = 'skipped';
    moveOn(record, run, time);
  } else {
    current.status = 'failed';
    record.status = outcome === 'abort' ? 'failed' : 'paused';
  }
}

function apply(record: JsonObject, update: Update, gates: Gates): void {
  const { fields, time } = update;
  const run = readRun(record);
  const { current } = run;
  const action = actionOf(fields);
  // This may throw, and so comes before any change.
  const outcome = action === 'fail_phase' && outcomeOfFailure(record, current, gates);
  liftPluginPause(record, RUNS.statuses);
  if (outcome) failPhase(record, run, time, outcome);
  if (action === 'advance' || action === 'complete_phase') completePhase(record, current, time);
  // Without a position, the first open phase is the current one, and would now be the next.
  if (action === 'complete_phase') setPosition(record, current, run.index);
  if (action === 'advance') moveOn(record, run, time);
  if (action === 'pause') record.status = 'paused';
  if (action === 'resume') {
    record.status = 'running';
    if (wordOf(current.status) === 'failed') current.status = 'running';
  }
  if (isGiven(fields.phase_output)) current.output = fields.phase_output;
  recordEvidence(current, update);
  record.phases = run.phases;
}

function create(id: string, { fields, time }: Update): JsonObject {
  const preset = wordOf(fields.preset) ?? 'standard';
  const names = PRESETS.get(preset);
  if (!names) throw refuseMove(`${quoteValue(preset)} is no preset.`, [...PRESETS.keys()]);
  const record = {
    id,
    feature: fields.title,
    preset,
    status: 'running',
    current_phase: 1,
    total_phases: names.length,
    on_error: 'pause',
    created_at: new Date(time).toISOString(),
    phases: names.map((name, index) => ({
      number: index + 1,
      name,
      status: 'pending',
      output: null,
      retries: 0,
    })),
  };
  startPhase(record, readRun(record).current, time);
  return record;
}

export const RUNS: Workflow<RunView> = {
  type: 'pipeline',
  noun: 'run',
  idField: 'run_id',
  folder: 'pipeline/runs',
  // The plugin's skills archive to the first, its hooks to the second.
  archives: ['pipeline/history', 'pipeline/phases'],
  index: { file: 'pipeline/active-runs.json', keys: ['runs', 'items'], isRequired: false },
  statuses: { running: 'running', pausedByPlugin: 'paused' },
  describe: describeRun,
  check,
  apply,
  create,
  pluginSpellings(record) {
    const { current, index, phases } = readRun(record);
    return {
      currentPhase: current.name,
      current_phase_index: index,
      activePhases: phases.map(({ name }) => name),
    };
  },
  position(record) {
    const { current, status } = readRun(record);
    return { phase: current.name, status, fields: current };
  },
  indexEntry: (record) => ({ feature: record.feature, status: readRun(record).status }),
};
