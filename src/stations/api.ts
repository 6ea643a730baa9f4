// What workflows use of stations.
import type { Check } from '../system/check';
import { type Failure, toFailure } from '../system/failure';
import type { Project } from '../system/project';
import { readAudit, readLocking, readStations } from './config';
import { DRIVERS } from './drivers/all';
import type { Station } from './station';

export { isSameBoard } from './board-name';
export { abilitiesOf, isSimulated, runsPrograms } from './capabilities';
export {
  stationsFor,
  stationsForBoard,
  stationsForImage,
  stationsForSimulation,
  unlistedStationFor,
} from './choose';
export { findStation } from './config';
export type { SimulationReport } from './control/simulation-notes';
export type { StopPlan } from './debugger/goal';
export { describeMiss } from './debugger/goal';
export { planOf, type StopArguments } from './debugger/plan';
export type { Diagnosis } from './diagnosis/diagnose';
export type { Fault } from './diagnosis/fault';
export { examineStation } from './examine';
export type { FirmwareRun } from './firmware-run';
export { firmwareAt } from './images/image';
export { startKeeperAhead } from './keeper/spawn';
export { currentLease, mayBeOwn } from './lease';
export type { Frame } from './parts/debuggee';
export type { SimulationSetup, Storage } from './parts/parts';
export type { Station } from './station';
export { takeStationForRun } from './take-for-run';
export { isOwnCode } from './target/own-code';

/** Reads the stations, locking and audit sections. Touches no hardware, creates nothing and never throws. */
export function checkStationConfig(project: Project): { stations: Station[]; problems: Failure[] } {
  const problems: Failure[] = [];
  const attempt = <T>(read: (project: Project) => T): T | undefined => {
    try {
      return read(project);
    } catch (error) {
      const failure = toFailure(error);
      if (!problems.some(({ message }) => message === failure.message)) problems.push(failure);
      return undefined;
    }
  };
  const read = attempt(() => readStations({ project }));
  attempt(readLocking);
  attempt(readAudit);
  return { stations: read?.stations ?? [], problems: [...(read?.problems ?? []), ...problems] };
}

/** The lines of `doctor` on what is plugged in. */
export const checkHardware = (project: Project): Check[] =>
  DRIVERS.flatMap(({ checks }) => checks?.(project) ?? []);
export { describePlace } from './diagnosis/place';
export type { HeapUse, StackPeak } from './target/rtos';
