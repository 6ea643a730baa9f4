// What a build says of how its image is reached. It is stored, since a later call may find the build changed or gone.

import { rmSync } from 'node:fs';
import type { ConsoleKind } from '../../../jobs/built/description';
import { readCache, writeRecord } from '../../../system/records';
import { type Station, stationPath } from '../../station';
import type { ConsolePort } from './known-boards';
import type { ServerPlan } from './servers';

/** The stored record, `wiring.json`. */
export interface Wiring {
  console: ConsoleKind;
  /** Only where the board differs from what its adapter suggests. */
  consolePort?: ConsolePort;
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
