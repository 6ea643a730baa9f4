import { parseDuration } from '../formats/text/duration';
import { clip } from '../formats/text/text';
import type { Setting } from '../system/yaml-file';
import type { Run } from './run';
import type { Signals } from './signals';

/** What a step may need of a station, beyond the console that every run needs. */
export type Need = 'reset' | 'debugger';

/** What a step uses of the board around the firmware, by name. */
export interface Uses {
  inputs?: Signals;
  /** The input that is pressed. */
  button?: string;
  outputs?: string[];
  uart?: string;
  display?: boolean;
}

export interface Step {
  /** Such as `expect "boot 1"`. A step without words is part of the run's workings, and is not shown. */
  words?: string;
  /** Completes "The firmware ended …" or "restarted …", such as `before it printed "ready"`. */
  when: string;
  /** As the user gave it. */
  given?: unknown;
  /** Whether meeting it shows something of the firmware. Only a run with such a step is evidence for a gate. */
  looks?: boolean;
  /** Whether it gives the firmware something to react to. */
  acts?: boolean;
  /** Whether it only lets time pass, which then counts as watching the step before. */
  isPassive?: boolean;
  needs?: Need;
  uses?: Uses;
  /** Called at the last moment before the step in front of it `acts` on firmware that already runs. */
  beforeAction?(run: Run): Promise<void>;
  /** Returns once the step is met. Otherwise it throws what `run.miss` gives. */
  perform(run: Run): Promise<void>;
}

/** One kind of step. To add one, write such a descriptor in `kinds/` and list it in `kinds/all.ts`. */
export interface StepKind {
  /** The key that names it, as `expect` does in `{ expect: "ready" }`. */
  key: string;
  /** The other keys that it takes. */
  options?: string[];
  /** Refuses a bad step through its Setting, which knows the place. `value` is that of `key`. */
  read(value: Setting, step: Setting): Step;
}

/** In milliseconds from the step's start. Without `within`, the run's own limit holds. */
export interface Limits {
  within?: number;
  notBefore?: number;
}

/** When and on which UART a step expects output. */
export type Where = Limits & { uart?: string };

/** The options of a step that waits for the firmware. */
export const LIMIT_KEYS = ['within', 'not_before'];
/** Those of a step that waits for output. */
export const WHERE_KEYS = ['uart', ...LIMIT_KEYS];

export function readDuration(setting: Setting): number {
  return (
    parseDuration(setting.text().trim()) ??
    setting.refuse(
      `must be a time with its unit, such as 250ms, 1.5s or 2h, not "${clip(setting.text(), 40)}"`,
    )
  );
}

export function readLimits(step: Setting): Limits {
  const [within, notBefore] = LIMIT_KEYS.map((key) =>
    step.get(key).isWritten ? readDuration(step.get(key)) : undefined,
  );
  if (within !== undefined && (notBefore ?? 0) > within)
    step.get('not_before').refuse('is later than within');
  return { within, notBefore };
}

export type Range = [low: number, high: number];

export function readBounds(setting: Setting, readBound: (bound: Setting) => unknown, example: string): Range {
  const [low, high, extra] = setting.kind === 'list' ? setting.items().map(readBound) : [];
  if (typeof low === 'number' && typeof high === 'number' && extra === undefined && low <= high)
    return [low, high];
  return setting.refuse(`must be a range with the lower bound first, such as ${example}`);
}

/** For a step whose key says all, such as `reset: true`. */
export function readTrue(value: Setting): void {
  if (!value.flag()) value.refuse('must be true. To do without the step, leave it out');
}

/** Undefined for the console. */
export const readUart = (step: Setting): string | undefined => step.get('uart').optional?.text();

export const readWhere = (step: Setting): Where => ({ ...readLimits(step), uart: readUart(step) });

/** The same step, marked as being about that UART. */
export const onUart = (uart: string | undefined, step: Step): Step =>
  uart === undefined ? step : { ...step, words: `${step.words} on ${clip(uart, 40)}`, uses: { uart } };

export const quoted = (text: string): string => JSON.stringify(clip(text, 80));
