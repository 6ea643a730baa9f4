// All that the engine knows of a station: the events that come from it, and the actions that go to it.
import type { Ending } from '../formats/console/fault-cause';
import type { FailureMessage } from '../system/helper-process';
import type { Signals } from './signals';

/** What is done to a board, beyond its console. A press that is never released ends with the link. */
export type Stimulus =
  { inputs: Signals; isPress?: boolean; isRelease?: boolean } | { uart: string; raw: string };

/** Plain data, in the order in which it happened. */
export type Happening =
  /** Console bytes, one character each. `cursor` is that of the first, in the station's log. */
  | { kind: 'text'; raw: string; cursor: number }
  /** The bytes of `StationLink.send` went out here. */
  | { kind: 'sent' }
  /** The bytes of another UART. */
  | { kind: 'uart'; uart: string; raw: string }
  /** `StationLink.apply` took effect here. */
  | { kind: 'applied'; stimulus: Stimulus }
  /** All outputs that the steps use, at each change. Where they are polled, each batch has a reading from after its `now`. */
  | { kind: 'outputs'; values: Signals; isPolled?: boolean }
  /** The target's clock has stood still for the run's time limit. */
  | { kind: 'stalled' }
  /** bringup restarted the target. */
  | { kind: 'reset' }
  /** The core was seen to come to the image's first instruction. */
  | { kind: 'entry' }
  /** The core is dealing with a crash. One that is only printed shows in the text. */
  | { kind: 'fault' }
  | ({ kind: 'exit' } & Ending)
  /** Of `break_at` or `watch`: how many stops there have been, and whether another may follow. */
  | { kind: 'stops'; count: number; isActive: boolean }
  /** The console went away, so output may be missing. It may come back. */
  | { kind: 'gap'; failure: FailureMessage }
  /** Nothing more can be known of this firmware. */
  | { kind: 'lost'; failure: FailureMessage }
  /** The answer to `StationLink.finish`: all that happened before has been told. */
  | { kind: 'end' };

/** `at` is in milliseconds since the firmware was started, on the target's clock if the station has it. */
export type StationEvent = Happening & { at: number };

export interface Batch {
  events: StationEvent[];
  /** No later batch has an event from before this time. */
  now: number;
}

export interface StationLink {
  /**
   * The events that have not been given yet. If there are none, it may wait for one, at most `until` that time.
   * A target that can be stopped stands still at that event, unless the caller `isPassive`.
   */
  next(until: number, isPassive?: boolean): Promise<Batch>;
  send(raw: string): Promise<void>;
  apply(stimulus: Stimulus): Promise<void>;
  /** The display as a PNG file, in base64. */
  screenshot(): Promise<string>;
  reset(): Promise<void>;
  /** Has the debugger work out C expressions. Each ends up in one of the two objects. */
  evaluate(
    expressions: string[],
  ): Promise<{ values: Record<string, unknown>; errors?: Record<string, string> }>;
  /** Whether the firmware is known to have nothing to do. */
  isIdle(): Promise<boolean>;
  /** How long the firmware may yet hold back what it has logged. 0 if nothing waits. */
  logDelayMs(): Promise<number>;
  /** Whether the firmware is known never to run again, whatever is typed. */
  isIdleForGood(): Promise<boolean>;
  /** Takes a last look at the target. */
  finish(): Promise<void>;
}
