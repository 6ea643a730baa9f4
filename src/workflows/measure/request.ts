// What a call asks for beyond a verdict, and the builds and stations that this takes.
import type { Reported } from '../../jobs/result-types';
import { runsPrograms, type Station } from '../../stations/api';
import type { Instruments } from '../../zephyr/builds/instrumented';
import type { MeasureName } from '../tools';
import { MEASURES } from './all';

export interface MeasureArguments {
  measure: MeasureName[];
  sanitize: boolean;
  repeat?: number;
  seed?: number;
}

/** Plain data, for the job's supervisor. */
export interface Measuring {
  measures: MeasureName[];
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

export function measuringOf({ measure, sanitize, repeat, seed }: MeasureArguments): Measuring {
  return { measures: [...new Set(measure)], sanitize, repeat, seed };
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
