// Which phases a pipeline run has, and where it stands among them.
import { FormatError } from '../formats/format-error';
import { isObject, type JsonObject } from '../formats/json/value';
import { isGiven, listOf, numberOf, phaseKey, quoteValue, textOf, wordOf } from './fields';

export const PIPELINE_PHASES = [
  'requirements',
  'architecture',
  'design',
  'implementation',
  'unit-test',
  'integration-test',
  'code-review',
  'gap-analysis',
  'verification',
];

export const PRESETS = new Map([
  ['full', PIPELINE_PHASES],
  ['standard', ['requirements', 'design', 'implementation', 'unit-test', 'code-review', 'verification']],
  ['minimal', ['design', 'implementation', 'verification']],
]);

export const MAX_RETRIES = 2;

const POSITION_FIELDS = ['current_phase', 'current_phase_index', 'currentPhase'];

export type Phase = JsonObject & { name: string };

export interface PipelineRun {
  status: string;
  /** The record's own objects, where it has them. */
  phases: Phase[];
  index: number;
  current: Phase;
}

export const isDone = (phase: JsonObject): boolean =>
  ['completed', 'skipped'].includes(wordOf(phase.status) ?? '');

function phasesOf({ phases, preset }: JsonObject): Phase[] {
  if (isGiven(phases) && !Array.isArray(phases)) throw new FormatError('phases is not an array');
  const listed = Array.isArray(phases) && phases.length > 0 ? phases : PRESETS.get(wordOf(preset) ?? 'full');
  if (!listed) throw new FormatError(`it has no phases, and ${quoteValue(preset)} is no preset`);
  return listed.map((phase: unknown, index) => {
    if (typeof phase === 'string' && phase !== '')
      return { number: index + 1, name: phase, status: 'pending' };
    if (isObject(phase) && typeof phase.name === 'string' && phase.name !== '') return phase as Phase;
    throw new FormatError(`phase ${index + 1} has no name`);
  });
}

function indexIn(record: JsonObject, phases: Phase[]): number {
  const field = POSITION_FIELDS.find((name) => isGiven(record[name]));
  if (field === undefined) {
    const firstOpen = phases.findIndex((phase) => !isDone(phase));
    return firstOpen < 0 ? phases.length - 1 : firstOpen;
  }
  const number = numberOf(record[field]);
  let index: number;
  if (number === undefined) {
    const wanted = phaseKey(textOf(record[field]) ?? '');
    const named = phases.filter(({ name }) => phaseKey(name) === wanted);
    const phase = named.find((candidate) => !isDone(candidate)) ?? named.at(-1);
    index = phase ? phases.indexOf(phase) : -1;
  } else if (field === 'current_phase_index') {
    index = number;
  } else {
    const numbered = phases.findIndex((phase) => numberOf(phase.number) === number);
    index = numbered < 0 ? number - 1 : numbered;
  }
  // The plugin steps past the last phase when it skips or finishes it.
  if (index === phases.length) return index - 1;
  if (phases[index]) return index;
  throw new FormatError(
    `${field} is ${quoteValue(record[field])}, which is none of its ${phases.length} phases`,
  );
}

export function readRun(record: JsonObject): PipelineRun {
  const phases = phasesOf(record);
  const index = indexIn(record, phases);
  // Phases made from a preset or from bare names are written to the file with its next update.
  phases.slice(0, index).forEach((phase, place) => {
    if (phase !== listOf(record.phases)[place]) phase.status = 'completed';
  });
  return { status: wordOf(record.status) ?? 'running', phases, index, current: phases[index] as Phase };
}

/** Writes the position under each spelling that the record has, as a name where it held a name. */
export function setPosition(record: JsonObject, phase: Phase, index: number): void {
  const present = POSITION_FIELDS.filter((field) => field in record);
  for (const field of present.length > 0 ? present : ['current_phase']) {
    const isName = isGiven(record[field]) ? numberOf(record[field]) === undefined : field === 'currentPhase';
    if (isName) record[field] = phase.name;
    else record[field] = field === 'current_phase_index' ? index : (numberOf(phase.number) ?? index + 1);
  }
}
