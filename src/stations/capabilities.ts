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

export interface Abilities {
  /** What steps it can serve. */
  needs: Need[];
  /** The names that its config has commands for. */
  inputs: string[];
  outputs: string[];
  /** How its storage can start, the default first. */
  storages: ('erased' | 'kept')[];
}

export function abilitiesOf(station: Station): Abilities {
  const { probe, simulator, flasher, inputs, outputs } = partsOf(station);
  const names = { inputs: inputs?.names ?? [], outputs: outputs?.names ?? [] };
  const needs: Need[] = probe || simulator ? ['reset', 'debugger'] : [];
  if (flasher?.takesPrograms) return { needs, ...names, storages: ['erased', 'kept'] };
  return { needs, ...names, storages: [simulator ? 'erased' : 'kept'] };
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
