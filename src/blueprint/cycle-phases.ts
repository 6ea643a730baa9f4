// Where a PDCA cycle stands, in whichever way its record says so.
import { FormatError } from '../formats/format-error';
import { isObject, type JsonObject } from '../formats/json/value';
import { countIn, isGiven, pick, quoteValue, textOf, wordOf } from './fields';
import { isPausedByPlugin } from './plugin-pause';
import { CYCLE_PHASES } from './tools';

export const PHASES: readonly string[] = CYCLE_PHASES;
export const PHASE_FIELDS = ['current_phase', 'currentPhase', 'phase'];
export const MAX_ITERATIONS = 4;
export const PLUGIN_STATUSES = { running: 'active', pausedByPlugin: 'suspended' };

export interface Cycle {
  phase: string;
  status: string;
  iteration: number;
  maxIterations: number;
  /** By a person's wish. */
  isOnHold: boolean;
}

/** A phase may be written as its status alone. */
export function phaseIn({ phases }: JsonObject, name: string): JsonObject {
  const phase = isObject(phases) ? phases[name] : undefined;
  return isObject(phase) ? phase : { status: textOf(phase) };
}

export function readCycle(record: JsonObject): Cycle {
  if (isGiven(record.phases) && !isObject(record.phases)) throw new FormatError('phases is not an object');
  const firstOpen = (): string =>
    PHASES.find((name) => wordOf(phaseIn(record, name).status) !== 'completed') ?? 'act';
  const written = pick(record, PHASE_FIELDS);
  const phase = written === undefined ? firstOpen() : (wordOf(written) ?? '');
  if (!PHASES.includes(phase))
    throw new FormatError(`the phase ${quoteValue(written)} is none of ${PHASES.join(', ')}`);
  const status = wordOf(record.status) ?? 'active';
  return {
    phase,
    status,
    isOnHold: ['paused', 'suspended'].includes(status) && !isPausedByPlugin(record, PLUGIN_STATUSES),
    iteration: countIn(record, 'iteration', 1),
    maxIterations: countIn(record, 'max_iterations', MAX_ITERATIONS),
  };
}

export const taskOf = (record: JsonObject): string | undefined => textOf(pick(record, ['task', 'objective']));
