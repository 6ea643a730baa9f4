// Which of the stations for a board can do all that a run asks.
import type { BuildDescription } from '../../jobs/built/description';
import { abilitiesOf, isSimulated, type Station } from '../../stations/api';
import type { Need, Uses } from '../../steps/step';
import { Failure } from '../../system/failure';
import { obstacleToMeasuring } from '../measure/request';
import type { RunRequest } from './job';
import { planFor } from './script';

const REMEDIES: Record<Need, string> = {
  reset: 'cannot restart its target without a debugger. Add gdb: to its config',
  debugger: 'has no debugger. Add gdb: to its config',
};

type Wishes = Pick<RunRequest, 'sparesHardware' | 'measuring'> &
  Partial<Pick<RunRequest, 'script' | 'simulation' | 'wishedStorage'>>;

/** Without a simulated board, only the commands in a station's config reach beyond the console. */
function lackOf(station: Station, { inputs = {}, outputs = [], uart, display }: Uses): string | undefined {
  const has = abilitiesOf(station);
  const wanted = { inputs: Object.keys(inputs), outputs };
  const remedy = (other: string): string =>
    `${isSimulated(station) ? 'Pass' : `${other}, or pass`} simulate: true`;
  for (const key of ['inputs', 'outputs'] as const) {
    const name = wanted[key].find((each) => !has[key].includes(each));
    if (name) return `has no ${key.slice(0, -1)} ${name}. ${remedy(`Add it under ${key}: in its config`)}`;
  }
  if (uart === undefined && !display) return undefined;
  return `${display ? 'cannot see a display' : 'has no UART but its console'}. ${remedy('Leave the step out')}`;
}

function obstacleOf(station: Station, wishes: Wishes): string | undefined {
  const { script, simulation, wishedStorage, sparesHardware, measuring } = wishes;
  if (sparesHardware && !isSimulated(station))
    return `Station ${station.name} is hardware, which tests use only if the call names it as station.`;
  const unmeasurable = obstacleToMeasuring(station, measuring);
  if (unmeasurable) return unmeasurable;
  const { needs, storages } = abilitiesOf(station);
  if (wishedStorage && !storages.includes(wishedStorage))
    return `Station ${station.name} cannot start with its storage ${wishedStorage}; there it is always ${storages[0]}. Leave storage out.`;
  const steps = script ? planFor(script).steps : [];
  for (const [index, { needs: need, uses, words }] of steps.entries()) {
    const lack =
      need && !needs.includes(need) ? REMEDIES[need] : uses && !simulation && lackOf(station, uses);
    if (lack) return `steps[${index}], ${words}: station ${station.name} ${lack}.`;
  }
  return undefined;
}

/** A run that can read no line would miss a crash or a rejected text, and pass. */
export function checkReadable({ facts }: BuildDescription): void {
  if (!facts?.textLogOption) return;
  throw new Failure(
    'UNSUPPORTED',
    `This image logs in codes that a run cannot read. Build it with ${facts.textLogOption}=y.`,
  );
}

/** Throws if there is none. */
export function fittingStations(stations: Station[], wishes: Wishes): Station[] {
  const obstacles = stations.map((station) => obstacleOf(station, wishes));
  const fitting = stations.filter((_, index) => !obstacles[index]);
  if (fitting.length > 0) return fitting;
  throw new Failure('UNSUPPORTED', obstacles[0] ?? 'No station fits. list_stations shows them.');
}
