import type { Need } from '../steps/step';
import { Failure } from '../system/failure';
import { partsOf } from './drivers/all';
import { type Capability, capabilitiesOfParts } from './parts/parts';
import type { Pool } from './parts/pool';
import type { Station } from './station';

export const capabilitiesOf = (station: Station): Capability[] => capabilitiesOfParts(partsOf(station));

/** Whether the target is a process of ours, not a device. */
export const isSimulated = (station: Station): boolean => partsOf(station).simulator !== undefined;

/** Whether its images are programs for this machine. */
export const runsPrograms = (station: Station): boolean => partsOf(station).flasher?.takesPrograms === true;

/** What steps it can serve, and how its storage can start, the default first. */
export function abilitiesOf(station: Station): { needs: Need[]; storages: ('erased' | 'kept')[] } {
  const { probe, simulator, flasher } = partsOf(station);
  const needs: Need[] = probe || simulator ? ['reset', 'debugger'] : [];
  if (flasher?.takesPrograms) return { needs, storages: ['erased', 'kept'] };
  return { needs, storages: [simulator ? 'erased' : 'kept'] };
}

export const poolOf = (station: Station): Pool | undefined => partsOf(station).pool;

export function unsupported(station: Station, capability: Capability): Failure {
  const parts = partsOf(station);
  const has = capabilitiesOfParts(parts).join(', ') || 'none';
  const remedy =
    parts.remedies?.[capability] ??
    (capability === 'console' ? 'Add console: to its config' : 'Use another from list_stations');
  return new Failure(
    'UNSUPPORTED',
    `Station ${station.name} lacks the ${capability} capability; it has ${has}. ${remedy}.`,
  );
}
