// The time of day can be set. Durations are measured on a clock that only runs forward.

import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Milliseconds on a clock that all processes of this machine share, and that nobody can set. */
export const steadyNow = (): number => Number(process.hrtime.bigint() / 1_000_000n);

let boot: string | undefined;

/** Differs after each restart, and between machines. Empty where the system does not tell. */
export function bootId(): string {
  try {
    boot ??= readFileSync('/proc/sys/kernel/random/boot_id', 'latin1').slice(0, 8);
  } catch {
    boot = '';
  }
  return boot;
}

/** How the time of day stood against the steady clock. Stored beside a time, it shows whether the clock was set since. */
export interface ClockSetting {
  boot: string;
  offset_ms: number;
}

export const clockSetting = (): ClockSetting => ({ boot: bootId(), offset_ms: Date.now() - steadyNow() });

/** A smaller difference is noise, since the two clocks are not read at the same moment. */
const SMALLEST_STEP_MS = 250;

/** How far the time of day has been put forward since `then`. Negative if it was set back, and 0 if that is unknown. */
export function clockStepSince(then: ClockSetting | undefined): number {
  if (then?.boot !== bootId()) return 0;
  const step = clockSetting().offset_ms - then.offset_ms;
  // Without a boot id, a restart looks like a step forward.
  return step < -SMALLEST_STEP_MS || (step > SMALLEST_STEP_MS && then.boot !== '') ? step : 0;
}

/** Says whether the condition came true in time. */
export async function waitUntil(condition: () => boolean, limitMs: number): Promise<boolean> {
  const start = steadyNow();
  // Most waits are for a process that is about to end.
  const pauseMs = (): number => (steadyNow() - start < 50 ? 1 : 5);
  for (const deadline = start + limitMs; !condition(); await sleep(pauseMs())) {
    if (steadyNow() >= deadline) return false;
  }
  return true;
}
