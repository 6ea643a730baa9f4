// Every change to a lease is made in here, one process at a time.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, Failure, toFailure } from '../../system/failure';
import { renameFile, statOf } from '../../system/files';
import { acquireLock, isStillHeld, type Lock } from '../../system/lock';
import { writeRecord } from '../../system/records';
import { currentLease, type Lease, leaseFile, renewed } from '../lease';
import { type Station, stationPath } from '../station';

export interface LeaseWriter {
  /** Stores the lease, renewed. */
  save(lease: Lease): Lease;
  drop(): void;
}

/** Each change is a rename through the guard's ticket, and so fails for a stopped process that has lost the guard. */
function writerFor(station: Station, { ticket }: Lock): LeaseWriter {
  const file = leaseFile(station);
  return {
    save(lease: Lease): Lease {
      const saved = renewed(lease);
      // A lease is worth less than the wait for the disk: it would expire anyway.
      writeRecord(file, saved, { durable: false, via: ticket });
      return saved;
    },
    drop(): void {
      if (statOf(file)) renameFile(file, join(ticket, 'dropped'));
    },
  };
}

function sweptLease(station: Station, { drop }: LeaseWriter): Lease | undefined {
  try {
    const lease = currentLease(station);
    if (!lease) drop();
    return lease;
  } catch (error) {
    if (!['STATE_DAMAGED', 'NOT_A_FILE', 'LIMIT_EXCEEDED'].includes(toFailure(error).code)) throw error;
    drop();
    throw new Failure(
      'STATE_DAMAGED',
      `${leaseFile(station)} was damaged and has been removed, so the station is free. Try again.`,
    );
  }
}

/** `change` is called again if the guard was lost before it could write. */
export async function changeLease<T>(
  station: Station,
  change: (lease: Lease | undefined, writer: LeaseWriter) => T,
): Promise<T> {
  for (;;) {
    const guard = await acquireLock(stationPath(station, 'guard'), { overtakes: true });
    try {
      const writer = writerFor(station, guard);
      return change(sweptLease(station, writer), writer);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT' || isStillHeld(guard.ticket)) throw error;
    } finally {
      guard.release();
    }
  }
}

/** Ends the lease unless `check` throws or says no, and gives the lease that ended. */
export async function endLease(
  station: Station,
  check: (lease: Lease) => boolean,
): Promise<Lease | undefined> {
  const end = (lease: Lease | undefined, { drop }: Pick<LeaseWriter, 'drop'>): Lease | undefined => {
    if (!lease || !check(lease)) return undefined;
    drop();
    return lease;
  };
  try {
    return await changeLease(station, end);
  } catch (error) {
    // On a full disk nobody can take the guard, and the station must still come free.
    if (toFailure(error).code !== 'STORAGE_ERROR') throw error;
    return end(currentLease(station), { drop: () => rmSync(leaseFile(station), { force: true }) });
  }
}
