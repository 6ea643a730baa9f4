// How a run comes by its station: under its caller's lease, or under one of its own.
import { Failure } from '../system/failure';
import { thisHolder } from '../system/holder';
import { acquireLock } from '../system/lock';
import type { Project } from '../system/project';
import type { Caller } from '../tool/context';
import { beginActivity } from './access/activity';
import { prepare, record, recordFailure, type StationCall } from './access/door';
import { takeLease } from './access/queue';
import { readLocking } from './config';
import { FirmwareRun } from './firmware-run';
import { currentLease, holds } from './lease';
import { type Station, stationPath } from './station';

export interface StationRequest {
  project: Project;
  caller: Caller;
  /** Any one of these will do. */
  stations: Station[];
  /** The `session_id` of a lease taken for this run. Unique, such as a job's id. */
  sessionId: string;
  /** The `session_id` under which the caller may already hold each station, by name. */
  heldAs?: Record<string, string | undefined>;
  /** Ends the wait, and every later call but `release`. */
  signal: AbortSignal;
  /** Called if there is a wait. */
  onWait?(): void;
}

function callUnderHeldLease({
  project,
  caller,
  stations,
  heldAs = {},
  signal,
}: StationRequest): StationCall | undefined {
  return stations
    .map((station) => ({ project, station, caller, signal, sessionId: heldAs[station.name] }))
    .find((call) => {
      const lease = call.sessionId === undefined ? undefined : currentLease(call.station);
      return lease && !lease.owner && holds(call, lease);
    });
}

/** Two runs under one lease take turns too. */
async function useHeldLease(call: StationCall, { signal, onWait }: StationRequest): Promise<FirmwareRun> {
  const activity = await beginActivity(call.station, call);
  try {
    const run = await acquireLock(stationPath(call.station, 'run'), { signal, onWait });
    return new FirmwareRun(call, { ...activity, end: () => activity.end().finally(run.release) }, undefined);
  } catch (error) {
    await activity.end();
    throw error;
  }
}

/**
 * Uses a station that the caller holds, else leases whichever is free first, waiting in line.
 * Such a lease ends with this process, however that dies.
 */
export async function takeStationForRun(request: StationRequest): Promise<FirmwareRun> {
  const { project, caller, sessionId, signal } = request;
  const [first, ...others] = request.stations;
  if (!first) throw new Failure('UNKNOWN_STATION', 'No station fits. list_stations shows them.');
  prepare(project);
  const held = callUnderHeldLease(request);
  if (held) return useHeldLease(held, request);

  const since = Date.now();
  const terms = {
    timeoutS: readLocking(project).defaultS,
    owner: thisHolder(project.stateDir),
    waitS: Infinity,
  };
  const { station, lease } = await takeLease([first, ...others], { ...request, ...terms }).catch((error) => {
    const cause = signal.aborted ? signal.reason : error;
    for (const wanted of request.stations)
      recordFailure({ ...request, station: wanted }, 'acquire', cause, since);
    throw error;
  });
  const call = { project, station, caller, sessionId, signal };
  record(call, { operation: 'acquire', result: 'success', details: { pid: process.pid } }, since);
  return new FirmwareRun(call, await beginActivity(station, call), lease);
}
