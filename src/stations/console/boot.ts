// Where new firmware's output begins, when a command restarted the target at a moment that it does not tell.
import { setTimeout as sleep } from 'node:timers/promises';
import { BANNER } from '../../formats/fatal-error';
import { KiB } from '../../system/limits';
import type { Rig } from '../keeper/rig';
import { updateTargetRecord } from '../target-record';
import { readConsole } from './log';

const SAMPLE_MS = 10;
/** Flashing or a power cut takes longer than this, and a command ends sooner than this after the restart. */
const RESTART_MS = 500;
const BANNER_BYTES = 4 * KiB;

/** A time in which the console stood still at `cursor`. */
interface Silence {
  cursor: number;
  ms: number;
}

async function silencesDuring({ log }: Rig, work: () => Promise<void>): Promise<Silence[]> {
  const silences = new Map<number, Silence>();
  let last = Date.now();
  const sample = (): void => {
    const [cursor, now] = [log.end, Date.now()];
    const earlier = silences.get(cursor);
    silences.set(cursor, { cursor, ms: earlier ? earlier.ms + now - last : 0 });
    last = now;
  };
  sample();
  const timer = setInterval(sample, SAMPLE_MS);
  await work().finally(() => clearInterval(timer));
  return [...silences.values()];
}

/** Runs a command that restarts the target, and marks the boot after the last long silence. */
export async function markBootDuring(rig: Rig, command: () => Promise<void>): Promise<void> {
  await rig.markBoot();
  const silences = await silencesDuring(rig, command);
  const long = Math.min(
    RESTART_MS,
    silences.reduce((longest, { ms }) => Math.max(longest, ms), 0),
  );
  const starts = silences.filter(({ ms }) => ms >= long).map(({ cursor }) => cursor);
  const withBanner = (): number | undefined =>
    starts.findLast((cursor) => readConsole(rig.station, cursor, BANNER_BYTES).bytes.includes(BANNER));
  // An earlier banner is the new firmware's if the command lingered, and the old one's if another follows.
  if ((withBanner() ?? starts.at(-1)) !== starts.at(-1)) await sleep(RESTART_MS);
  updateTargetRecord(rig.station, { boot_cursor: withBanner() ?? starts.at(-1) ?? rig.log.end });
}
