import { Failure } from '../../system/failure';
import { placeMark } from '../../system/marks';
import { poolOf } from '../capabilities';
import { busyFolder, currentLease, holds, type Lease, lockedBy, type Requester } from '../lease';
import type { Station } from '../station';
import { checkBooking, sweepBooking } from './booking';
import { changeLease } from './lease-change';

/** A stretch of work on a station, under its lease or while it is free. */
export interface Activity {
  /** Throws once the station is no longer the requester's to use. */
  check(): void;
  end(): Promise<void>;
}

function refuseOthers(station: Station, lease: Lease | undefined, requester: Requester): void {
  if (lease && !holds(requester, lease))
    throw lockedBy(station, lease, requester, 'station_acquire with wait_s queues for it.');
}

/** Refuses anyone but the holder, whose lease cannot lapse until the activity ends, and is renewed then. */
export async function beginActivity(station: Station, requester: Requester): Promise<Activity> {
  const hasPool = poolOf(station) !== undefined;
  if (hasPool) await sweepBooking(station);
  return changeLease(station, (lease) => {
    refuseOthers(station, lease, requester);
    if (hasPool) checkBooking(station, lease);
    const mark = placeMark(busyFolder(station), `${lease?.id ?? 'free'}-`);
    return {
      check(): void {
        if (hasPool) checkBooking(station, lease);
        const now = currentLease(station);
        refuseOthers(station, now, requester);
        if (!lease || now) return;
        throw new Failure(
          'STATION_LOCKED',
          `Your lease of station ${station.name} was released, or lapsed while this call was stopped; see station_audit_history. Take it again with station_acquire.`,
        );
      },
      async end(): Promise<void> {
        // Where the renewal cannot be stored, the lease runs to its old end; the work itself is done.
        if (lease && !lease.owner)
          await changeLease(station, (now, { save }) => now?.id === lease.id && save(now)).catch(() => {});
        mark.remove();
      },
    };
  });
}
