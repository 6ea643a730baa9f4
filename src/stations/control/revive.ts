// Bringing back a target that no longer answers.
import { setTimeout as sleep } from 'node:timers/promises';
import { toFailure } from '../../system/failure';
import { unsupported } from '../capabilities';
import type { Call } from '../parts/parts';
import { markBootDuring } from './boot-cursor';
import type { HeldStation } from './held-station';
import { controlOf } from './target-control';

/** How long a board and its GDB server may take to return after a power cycle. */
const POWER_UP_TRIES = 10;
const POWER_UP_MS = 500;

async function awaitReturn(identify: () => Promise<unknown>, { signal }: Call): Promise<void> {
  for (let tries = 1; ; tries++) {
    await sleep(POWER_UP_MS, undefined, { signal });
    try {
      await identify();
      return;
    } catch (error) {
      if (tries === POWER_UP_TRIES || toFailure(error).code === 'STATION_TIMEOUT') throw error;
    }
  }
}

/** A station that cannot switch power gets a reset over a new connection. */
export async function revive(held: HeldStation, call: Call): Promise<'power_cycle' | 'reset'> {
  const { power, probe, simulator, remedies } = held.parts;
  if (!power && (remedies?.power || (!probe && !simulator))) throw unsupported(held.station, 'power');
  await probe?.close?.();
  if (power?.isCommand) {
    await markBootDuring(held, call, () => power.cycle(call));
    await awaitReturn(() => controlOf(held).identify(call), call);
  } else if (power) {
    await held.consoleTrouble(call);
    await held.markBoot();
    await power.cycle(call);
  } else await controlOf(held).restart({ keepsMemory: false }, call);
  return power || simulator ? 'power_cycle' : 'reset';
}
