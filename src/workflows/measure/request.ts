// What a call asks for beyond a verdict, and the builds and stations that this takes.
import type { Reported } from '../../jobs/result-types';
import { runsPrograms, type Station } from '../../stations/api';
import { invalidArgument } from '../../tool/validate';
import type { Instruments } from '../../zephyr/builds/instrumented';
import { type MemoryLimit, parseBudget } from '../../zephyr/builds/memory-budget';
import type { MeasureName } from '../tools';
import { MEASURES } from './all';

export interface MeasureArguments {
  measure: MeasureName[];
  budget: string[];
  sanitize: boolean;
  repeat?: number;
  seed?: number;
}

/** Plain data, for the job's supervisor. */
export interface Measuring {
  measures: MeasureName[];
  /** Those on stacks and heaps. */
  limits: MemoryLimit[];
  sanitize: boolean;
  repeat: number | undefined;
  seed: number | undefined;
}

/** One build, and what is asked of its runs. */
export interface Pass {
  instruments: Instruments;
  measuring: Measuring;
}

/** With 8 bytes, a chunk's header is as much as AddressSanitizer can close between two blocks. */
const MEMORY_CHECKS = { memory: ['BRINGUP_MEMORY_CHECKS', 'SYS_HEAP_BIG_ONLY'] };
const RACE_CHECKS = { races: ['BRINGUP_RACE_CHECKS', 'ASAN=n'] };

/** The limits that only a run can check, and the measure that each takes. */
const MEASURE_OF_LIMIT = new Map<string, MeasureName>([
  ['stack', 'stacks'],
  ['heap', 'heap'],
]);

/** The limits on the image's size, which a build checks. */
export const sizeLimitsOf = ({ budget }: MeasureArguments): MemoryLimit[] =>
  parseBudget(budget).filter(({ region }) => !MEASURE_OF_LIMIT.has(region.toLowerCase()));

export function measuringOf({ measure, budget, sanitize, repeat, seed }: MeasureArguments): Measuring {
  const limits = parseBudget(budget)
    .map((limit) => ({ ...limit, region: limit.region.toLowerCase() }))
    .filter(({ region }) => MEASURE_OF_LIMIT.has(region));
  const measures = [
    ...new Set([...measure, ...limits.flatMap(({ region }) => MEASURE_OF_LIMIT.get(region) ?? [])]),
  ];
  if (measures.includes('stacks') && measures.includes('coverage'))
    throw invalidArgument(
      'measure',
      'cannot take coverage with stacks, since its unoptimised code needs more stack. Run twice.',
    );
  return { measures, limits, sanitize, repeat, seed };
}

/** gcc cannot check memory and races in one build. The second pass follows if the first has passed. */
export function passesOf(measuring: Measuring): [Pass] | [Pass, Pass] {
  const built = measuring.measures.filter((name) => MEASURES[name].options.length > 0);
  const instruments = Object.fromEntries(built.map((name) => [name, MEASURES[name].options]));
  if (!measuring.sanitize) return [{ instruments, measuring }];
  return [
    { instruments: MEMORY_CHECKS, measuring: { ...measuring, measures: [] } },
    { instruments: { ...instruments, ...RACE_CHECKS }, measuring },
  ];
}

export const blankReadings = ({ measures }: Measuring): Reported =>
  Object.fromEntries(measures.map((name) => [MEASURES[name].field, null]));

export function obstacleToMeasuring(
  station: Station,
  { measures, sanitize, seed }: Measuring,
): string | undefined {
  const cannot = `Station ${station.name} cannot`;
  if (sanitize && !runsPrograms(station))
    return `${cannot} sanitize: the checks need a program on this machine. Pass simulate, or the board native_sim.`;
  if (seed !== undefined && !runsPrograms(station))
    return `${cannot} take a seed: its runs do not follow from one. Pass simulate, or leave seed out.`;
  const obstacles = measures.map((name) => [name, MEASURES[name].obstacle(station)]);
  const [name, obstacle] = obstacles.find(([, each]) => each) ?? [];
  return obstacle && `${cannot} measure ${name}: ${obstacle}.`;
}
