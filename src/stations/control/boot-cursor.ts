// Where new firmware's output begins, when a command restarted the target at a moment that it does not tell.

import { setTimeout as sleep } from 'node:timers/promises';
import { BANNER } from '../../formats/console/boots';
import { KiB } from '../../system/limits';
import { readConsole } from '../console/log';
import type { Call } from '../parts/parts';
import { updateTargetRecord } from '../target-record';
import type { HeldStation } from './held-station';

const SAMPLE_MS = 10;
/** Flashing or a power cut takes longer than this. */
const RESTART_MS = 500;
/** A command ends sooner than this after the restart. */
const LINGER_MS = 1000;
const FEW_BURSTS = 3;
const BANNER_BYTES = 4 * KiB;

/** A time in which the console stood still at `cursor`. */
interface Silence {
  cursor: number;
  ms: number;
}

async function silencesDuring({ log }: HeldStation, work: () => Promise<unknown>): Promise<Silence[]> {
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

const longestOf = (silences: Silence[]): Silence | undefined => silences.toSorted((a, b) => b.ms - a.ms)[0];

/** The silences that may have been the restart, in order. */
function possibleRestarts(silences: Silence[]): Silence[] {
  const inner = silences.slice(0, -1);
  const longest = longestOf(inner)?.ms ?? 0;
  // The one at the command's end is its own dawdling, unless it is long or talkative firmware fell silent.
  const isRestart = ({ ms }: Silence): boolean =>
    ms >= LINGER_MS || (inner.length > FEW_BURSTS && ms > longest);
  return [
    ...inner.filter(({ ms }) => ms >= Math.min(RESTART_MS, longest)),
    ...silences.slice(-1).filter(isRestart),
  ];
}

/** Runs a command that restarts the target, and marks the boot after the silence that was the restart. */
export async function markBootDuring(
  held: HeldStation,
  call: Call,
  command: () => Promise<unknown>,
): Promise<void> {
  const { console } = held.parts;
  if (console?.isShared) {
    // Whatever is heard once it is open again comes from the new firmware.
    await console.close?.();
    await held.markBoot();
    return void (await command().finally(() => held.consoleTrouble(call)));
  }
  // One that is read through the core would take the probe from the command.
  if (!console?.needsProbe) await held.consoleTrouble(call);
  await held.markBoot();
  const restarts = possibleRestarts(await silencesDuring(held, command));
  const leadsToBanner = ({ cursor }: Silence, index: number): boolean => {
    const length = Math.min(BANNER_BYTES, (restarts[index + 1]?.cursor ?? Infinity) - cursor);
    return readConsole(held.station, cursor, length).bytes.includes(BANNER);
  };
  // A bootloader pauses too, but not for as long as flashing takes.
  const likeliest = (): Silence | undefined => longestOf(restarts.filter(leadsToBanner)) ?? restarts.at(-1);
  // An earlier banner may be the old firmware's, if another is about to follow.
  if (likeliest() !== restarts.at(-1)) await sleep(RESTART_MS);
  const boot = likeliest();
  if (boot) updateTargetRecord(held.station, { boot_cursor: boot.cursor });
}
