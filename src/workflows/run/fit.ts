// Which of the stations for a board can do all that a run asks.
import type { BuildDescription } from '../../jobs/built/description';
import { abilitiesOf, isSimulated, type Station } from '../../stations/api';
import type { Need } from '../../steps/step';
import { Failure } from '../../system/failure';
import { obstacleToMeasuring } from '../measure/request';
import type { RunRequest } from './job';
import { planFor } from './script';

const REMEDIES: Record<Need, string> = {
  reset: 'cannot restart its target without a debugger. Add gdb: to its config',
  debugger: 'has no debugger. Add gdb: to its config',
};

type Wishes = Pick<RunRequest, 'sparesHardware' | 'measuring'> &
  Partial<Pick<RunRequest, 'script' | 'wishedStorage'>>;

function obstacleOf(station: Station, wishes: Wishes): string | undefined {
  const { script, wishedStorage, sparesHardware, measuring } = wishes;
  if (sparesHardware && !isSimulated(station))
    return `Station ${station.name} is hardware, which tests use only if the call names it as station.`;
  const unmeasurable = obstacleToMeasuring(station, measuring);
  if (unmeasurable) return unmeasurable;
  const { needs, storages } = abilitiesOf(station);
  if (wishedStorage && !storages.includes(wishedStorage))
    return `Station ${station.name} cannot start with its storage ${wishedStorage}; there it is always ${storages[0]}. Leave storage out.`;
  const steps = script ? planFor(script).steps : [];
  const index = steps.findIndex((step) => step.needs && !needs.includes(step.needs));
  const step = steps[index];
  return step?.needs && `Step ${index}, ${step.words}: station ${station.name} ${REMEDIES[step.needs]}.`;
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
