// A lease of a station that has a pool stands on a booking, which holds one of the pool's places.
import { join } from 'node:path';
import { waitUntil } from '../../system/clock';
import { errorMessage, Failure } from '../../system/failure';
import { isFile } from '../../system/files';
import { holderLives } from '../../system/holder';
import { tryLock } from '../../system/lock';
import { BOOKING_FILE, type Booking, currentHold, readBooking, saveBooking } from '../booking-record';
import { poolOf } from '../capabilities';
import { stopKeeper } from '../keeper/client';
import { currentLease, type Lease } from '../lease';
import { type Station, stateDirOf, stationPath } from '../station';
import { endLease } from './lease-change';

const GIVE_BACK_MS = 15_000;

/** Whoever writes the booking holds this lock. */
export const bookingLock = (station: Station): string => stationPath(station, 'booker');

const isWatched = (station: Station, { state, process }: Booking): boolean =>
  state !== 'ended' && holderLives(stateDirOf(station), process);

/** Ends the lease, lets go of the device and gives the place back, in that order. Call it with the lock. */
export async function endBooking(station: Station, booking: Booking): Promise<void> {
  const isCopy = booking.folder !== station.folder && isFile(join(booking.folder, BOOKING_FILE));
  let hold = isCopy ? undefined : booking.hold;
  const note = (state: Booking['state']): void => {
    try {
      if (isFile(stationPath(station, BOOKING_FILE))) saveBooking(station, { ...booking, state, hold });
    } catch {
      // The place must come free on a full disk too.
    }
  };
  try {
    note('ending');
    if (isFile(stationPath(station, BOOKING_FILE)))
      await endLease(station, ({ id }) => id === booking.lease_id).catch(() => {});
    await stopKeeper(station).catch(() => {});
    if (hold) await poolOf(station)?.giveBack(hold);
    hold = undefined;
  } finally {
    note('ended');
  }
}

/** Ends a booking that nobody watches: its machine died, or its scheduler was away. Call it with the lock. */
export async function endAbandonedBooking(station: Station): Promise<void> {
  const booking = readBooking(station);
  if (!booking?.hold) return;
  await endBooking(station, booking).catch((error) => {
    throw new Failure(
      'STATION_UNREACHABLE',
      `${errorMessage(error)} Until then, ${stationPath(station, BOOKING_FILE)} notes what is still to be released.`,
    );
  });
}

/** Every call on a station begins with this. Says why a place could not be given back. */
export async function sweepBooking(station: Station): Promise<string | undefined> {
  const booking = readBooking(station);
  const lock = booking?.hold && !isWatched(station, booking) && tryLock(bookingLock(station));
  if (!lock) return undefined;
  return endAbandonedBooking(station)
    .then(() => undefined, errorMessage)
    .finally(lock.release);
}

/** Once its lease has ended, waits for the place to be given back. Says why that failed. */
export async function awaitGiveBack(station: Station): Promise<string | undefined> {
  const leaseId = readBooking(station)?.lease_id;
  const isUnderWay = (): boolean => {
    const now = readBooking(station);
    if (!now || now.lease_id !== leaseId || now.state === 'queued') return false;
    return isWatched(station, now) && currentLease(station)?.id !== leaseId;
  };
  if (!(await waitUntil(() => !isUnderWay(), GIVE_BACK_MS))) return 'Its place is still being released.';
  return sweepBooking(station);
}

/** For a station with a pool: throws unless the lease has its place. */
export function checkBooking(station: Station, lease: Lease | undefined): void {
  const booking = readBooking(station);
  const isOfLease = booking !== undefined && booking.lease_id === lease?.id;
  if (isOfLease && booking.state === 'held' && isWatched(station, booking)) return;
  if (isOfLease && booking.loss) throw new Failure(booking.loss.code, booking.loss.message);
  const loss = booking?.loss ? ` Its last lease ended early: ${booking.loss.message}` : '';
  throw new Failure(
    'STATION_LOCKED',
    `Station ${station.name} is in a shared lab, and holds no place there now. Take one with station_acquire.${loss}`,
  );
}

/** News of a loss may still be on its way, so a verdict waits for the scheduler's own word. */
export async function confirmBooking(station: Station): Promise<void> {
  const hold = currentHold(station);
  if (hold) await poolOf(station)?.confirm(hold);
}
