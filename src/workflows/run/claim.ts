// How a job comes by its station.
import type { JobControl } from '../../jobs/control';
import type { AwaitedStation } from '../../jobs/phase';
import {
  currentLease,
  type FirmwareRun,
  mayBeOwn,
  type Station,
  takeStationForRun,
} from '../../stations/api';
import { toFailure } from '../../system/failure';
import type { Caller, ToolContext } from '../../tool/context';

/** Who asks for a station, and what leases they may hold. Plain data, for the job's supervisor. */
export interface Claim {
  caller: Caller;
  sessionId: string | undefined;
  /** The leases of the caller's connection, by station. */
  leases: Record<string, string>;
  /** Whether only an emulator or the host will do. */
  sparesHardware?: boolean;
}

export async function claimOf({ caller, connection }: ToolContext, sessionId?: string): Promise<Claim> {
  // A station_acquire sent just before this call decides whether the caller holds a lease.
  await Promise.all(
    [...connection.lanes].flatMap(([lane, turn]) => (lane.startsWith('station') ? turn : [])),
  );
  return { caller, sessionId, leases: Object.fromEntries(connection.leases) };
}

function awaited(station: Station, caller: Caller): AwaitedStation {
  const lease = currentLease(station);
  return { name: station.name, leased_as: lease?.session_id, may_be_own: lease && mayBeOwn(lease, caller) };
}

export function takeStation(job: JobControl, claim: Claim, stations: Station[]): Promise<FirmwareRun> {
  const { project, signal } = job;
  const { caller, sessionId, leases } = claim;
  return takeStationForRun({
    project,
    caller,
    signal,
    stations,
    sessionId: `run-${job.id}`,
    heldAs: Object.fromEntries(stations.map(({ name }) => [name, sessionId ?? leases[name]])),
    onWait: () =>
      job.progress({ phase: 'waiting', stations: stations.map((station) => awaited(station, caller)) }),
  });
}

/** While a job waits for its station, another may build something else in its folder. */
export const isImageLost = (error: unknown): boolean =>
  ['IMAGE_REPLACED', 'FIRMWARE_NOT_FOUND'].includes(toFailure(error).code);
