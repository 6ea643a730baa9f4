// Whether the firmware still holds messages that it has logged.
import type { DebuggedStation } from '../debugger/debugger';
import type { Call } from '../parts/parts';
import { rtosOf } from '../target/rtos';

/** A message that is known to wait may do so for any time. Infinity would not survive JSON. */
const UNBOUNDED_MS = Number.MAX_VALUE;

/** How long they may yet take, in firmware that has run for `uptimeMs`. 0 if none waits. */
export async function logDelayMs(held: DebuggedStation, uptimeMs: number, call: Call): Promise<number> {
  const { delayMs = 0, startMs = 0, counter } = rtosOf(held.symbols())?.deferredLog ?? {};
  const { simulator } = held.parts;
  const guessMs = Math.max(delayMs, startMs - uptimeMs);
  // A board cannot be asked without disturbing it.
  if (!counter || !simulator) return guessMs;
  const { address, size } = counter;
  const read = async (): Promise<Buffer> =>
    simulator.peek?.(address, size) ?? (await held.target(call)).core.read(address, size);
  const count = await read().catch(() => undefined);
  if (count?.length !== size) return guessMs;
  return count.some(Boolean) ? UNBOUNDED_MS : 0;
}
