import type { Wait } from '../../../steps/record';
import {
  droppedMessages,
  hiddenByLevel,
  removedPrinter,
  similarLine,
  unsupportedFormat,
} from './console-checks';
import {
  abandonedLock,
  blockedInInterrupt,
  blockedQueue,
  deadlock,
  failedDevice,
  interruptStorm,
  longSleep,
  nothingLeft,
  oldOverflow,
  starvation,
} from './kernel-checks';
import type { Snapshot, TimeoutFinding } from './snapshot';

/** Likeliest first. */
const CHECKS = [
  interruptStorm,
  blockedInInterrupt,
  deadlock,
  abandonedLock,
  unsupportedFormat,
  starvation,
  blockedQueue,
  failedDevice,
  hiddenByLevel,
  droppedMessages,
  similarLine,
  nothingLeft,
  removedPrinter,
  longSleep,
  oldOverflow,
];
/** Sound firmware that needs more time shows these too. No longer wait cures any other. */
const HINTS = ['similar_line', 'long_sleep', 'stack_overflow'];
const MAX_FINDINGS = 3;
const TIMESTAMP = /^\[[\d:.,]+\]/;

export interface TimeoutExplanation {
  /** Likeliest first. */
  causes: TimeoutFinding[];
  /** Whether the firmware was seen to make progress, so that a longer wait may help. */
  progress: boolean;
}

/** It still prints, and not just what it has printed before. */
function hasNews({ console, quietS, waitedS }: Wait): boolean {
  const lines = console
    .trim()
    .split('\n')
    .map((line) => line.replace(TIMESTAMP, '').trim());
  const last = lines.pop();
  return quietS < waitedS / 2 && !!last && !lines.includes(last);
}

/** Given only the wait, it checks the console alone. */
export function explainTimeout(seen: Wait & Partial<Snapshot>): TimeoutExplanation {
  const snapshot = { looks: [], threads: [], printers: [], ...seen };
  // The firmware has moved on since, so its state explains nothing.
  if (seen.awaited && seen.later?.includes(seen.awaited))
    return { causes: [{ kind: 'late', sentence: 'It came just after that.' }], progress: true };
  const causes = CHECKS.flatMap((check) => check(snapshot) ?? []);
  return {
    causes: causes.slice(0, MAX_FINDINGS),
    progress: causes.every(({ kind }) => HINTS.includes(kind)) && hasNews(snapshot),
  };
}
