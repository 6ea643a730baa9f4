import { setTimeout as sleep } from 'node:timers/promises';
import { steadyNow } from '../../system/clock';
import { Failure } from '../../system/failure';
import type { Holder } from '../../system/holder';
import { liveMarks, type Mark, placeMark } from '../../system/marks';
import { currentHold } from '../booking-record';
import { currentLease, holds, type Lease, lockedBy, queueFolder, type Requester } from '../lease';
import type { Station } from '../station';
import { sweepBooking } from './booking';
import { BookingRequests } from './booking-requests';
import { changeLease } from './lease-change';

export interface LeaseRequest extends Requester {
  sessionId: string;
  timeoutS: number;
  owner?: Holder;
  waitS: number;
  signal: AbortSignal;
  /** Called once, if there is a wait. */
  onWait?(): void;
}

export interface Grant {
  station: Station;
  lease: Lease;
}

export const waitingFor = (station: Station): number => liveMarks(queueFolder(station)).length;

function mayTake(station: Station, lease: Lease | undefined, request: LeaseRequest, place?: Mark): boolean {
  if (lease) return holds(request, lease);
  const [first] = liveMarks(queueFolder(station));
  return first === undefined || first === place?.name;
}

/** Looking first, without the guard, keeps those who wait from slowing the holder. */
function looksFree(station: Station, request: LeaseRequest, place?: Mark): boolean {
  try {
    return mayTake(station, currentLease(station), request, place);
  } catch {
    // Taking it repairs a damaged record, and says so.
    return true;
  }
}

const isLeased = (station: Station): boolean => currentLease(station) !== undefined;

async function tryTake(
  station: Station,
  request: LeaseRequest,
  bookings: BookingRequests,
  place?: Mark,
): Promise<Lease | undefined> {
  const isWanted = (): boolean => !request.signal.aborted && looksFree(station, request, place);
  // Only the first in line asks a pool, since the others could not use a place yet.
  if (!looksFree(station, request, place)) return void (await bookings.withdraw(station));
  // Whoever holds the station only renews the lease, which has its place.
  const newId =
    currentHold(station) && isLeased(station) ? undefined : await bookings.leaseIdFor(station, isWanted);
  if (!newId && !isLeased(station)) return undefined;
  return changeLease(station, (lease, { save }) => {
    request.signal.throwIfAborted();
    const id = lease?.id ?? newId;
    if (!id || !mayTake(station, lease, request, place)) return undefined;
    return save({
      id,
      session_id: request.sessionId,
      caller: request.caller.name,
      remote: request.caller.remote,
      timeout_s: request.timeoutS,
      expires_at: '',
      owner: lease?.owner ?? request.owner,
    });
  });
}

function refusal(station: Station, request: LeaseRequest, ofPool: Failure | undefined): Failure {
  const { waitS } = request;
  const advice =
    waitS > 0 ? `It did not come free in ${waitS} s; wait longer.` : 'Pass wait_s to queue for it.';
  const lease = currentLease(station);
  if (lease) return lockedBy(station, lease, request, advice);
  if (ofPool) return new Failure(ofPool.code, `${ofPool.message} ${advice}`, ofPool.details);
  return new Failure('STATION_LOCKED', `Station ${station.name} is passing to the next in line. ${advice}`);
}

/** Leases whichever station is free first. Those who wait are served in order of arrival, unless they are stopped. */
export async function takeLease(stations: [Station, ...Station[]], request: LeaseRequest): Promise<Grant> {
  const since = steadyNow();
  const places = new Map<Station, Mark>();
  const bookings = new BookingRequests();
  let leased: Station | undefined;
  for (const station of stations) await sweepBooking(station);
  try {
    for (;;) {
      for (const station of stations) {
        const lease = await tryTake(station, request, bookings, places.get(station));
        if (!lease) continue;
        leased = station;
        return { station, lease };
      }
      request.signal.throwIfAborted();
      const failures = stations.map((station) => bookings.failureOf(station, 'failed'));
      if (failures.every(Boolean)) throw failures[0];
      const waited = steadyNow() - since;
      if (waited >= request.waitS * 1000)
        throw refusal(stations[0], request, bookings.failureOf(stations[0], 'queued'));
      if (places.size === 0) {
        for (const station of stations) places.set(station, placeMark(queueFolder(station)));
        request.onWait?.();
      }
      await sleep(Math.min(40, 1 + waited / 100), undefined, { signal: request.signal });
    }
  } finally {
    for (const place of places.values()) place.remove();
    await bookings.close(leased);
  }
}
