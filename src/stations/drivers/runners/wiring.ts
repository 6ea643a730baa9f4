// What a build says of how its image is reached. It is stored, since a later call may find the build changed or gone.

import { rmSync } from 'node:fs';
import type { ConsoleKind } from '../../../jobs/built/description';
import { readCache, writeRecord } from '../../../system/records';
import { type Station, stationPath } from '../../station';
import type { ServerPlan } from './servers';

/** The stored record, `wiring.json`. */
export interface Wiring {
  console: ConsoleKind;
  /** Which of the adapter's serial ports it is on, if that is known of the board. -1 is the last. */
  consolePort?: number;
  /** Whether the flasher uses the console's port. */
  isShared: boolean;
  /** In order of preference. */
  servers: ServerPlan[];
}

const wiringFile = (station: Station): string => stationPath(station, 'wiring.json');

/** Undefined until the station has been flashed. */
export const readWiring = (station: Station): Wiring | undefined =>
  readCache<Wiring>(
    wiringFile(station),
    ({ console, servers }) => typeof console?.kind === 'string' && Array.isArray(servers),
  );

export const saveWiring = (station: Station, wiring: Wiring): void =>
  writeRecord(wiringFile(station), wiring, { durable: false });

export const forgetWiring = (station: Station): void => rmSync(wiringFile(station), { force: true });
