import { setTimeout as sleep } from 'node:timers/promises';
import type { Rig } from '../keeper/rig';
import { exceptionNow } from './core';
import { gather, readReports } from './evidence';

/** How often to check real hardware for a silent crash. Without live reads each check halts it for a moment. */
const LIVE_POLL_MS = 500;
const HALTING_POLL_MS = 2000;
/** How long the rest of a report takes to print. */
const REPORT_MS = 50;

/** Halting disturbs real firmware, so hardware gets a full look only when it is in a handler. */
async function isSuspect(rig: Rig): Promise<boolean> {
  const { driver } = rig;
  if (driver.process) return true;
  if (!driver.cpu || Date.now() - rig.polledAt < LIVE_POLL_MS) return false;
  try {
    const cpu = await driver.cpu();
    if (!cpu.readsLive && Date.now() - rig.polledAt < HALTING_POLL_MS) return false;
    rig.polledAt = Date.now();
    const isInHandler = async (): Promise<boolean> => (await exceptionNow(cpu)) !== 0;
    return (await driver.architecture?.()) === 'arm' && (await isInHandler()) && (await isInHandler());
  } catch {
    // The GDB server may be off, as it is where a command does the flashing. The console still tells.
    rig.polledAt = Date.now();
    return false;
  }
}

/** A cheap check, made many times a second, of whether the firmware has come to an end. */
export async function poll(
  rig: Rig,
  { since }: { since: number },
): Promise<{ ended?: 'crashed' | 'exited' }> {
  rig.log.check();
  const isReporting = readReports(rig, since).length > 0;
  if (isReporting) await sleep(REPORT_MS);
  else if (!(await isSuspect(rig))) return {};
  const { state, report } = await gather(rig, since);
  if (report || state === 'crashed') return { ended: 'crashed' };
  if (state === 'off') throw rig.driver.process?.off();
  return state === 'exited' ? { ended: 'exited' } : {};
}
