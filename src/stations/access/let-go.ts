import { tryLock } from '../../system/lock';
import { isSimulated, poolOf } from '../capabilities';
import { stopKeeper } from '../keeper/client';
import { currentLease, isBusy } from '../lease';
import { type Station, stationPath } from '../station';
import { awaitGiveBack } from './booking';
import { waitingFor } from './queue';

/** Frees a device's debug port and console for other programs, unless someone is about to use them. Gives a warning. */
export async function letGoOfDevice(station: Station): Promise<string | undefined> {
  if (isSimulated(station)) return undefined;
  try {
    if (poolOf(station)) return await awaitGiveBack(station);
    const turn = tryLock(stationPath(station, 'turn'));
    try {
      const isWanted = currentLease(station) || isBusy(station) || waitingFor(station) > 0;
      if (turn && !isWanted) await stopKeeper(station);
    } finally {
      turn?.release();
    }
  } catch {
    // The lease has ended all the same, and the keeper will end when it is idle.
  }
  return undefined;
}
