// What a run has seen, and the verdict that follows from it.
import type { Ending, FaultCause } from '../formats/console/fault-cause';
import type { FailureMessage } from '../system/helper-process';

/** Why a step was not met. */
export interface Miss {
  verdict: 'timeout' | 'failed';
  /** A sentence, such as `"ready" did not appear in 5 s.` */
  problem: string;
  /** What there was instead. */
  seen?: string;
  /** The text that did not come. */
  awaited?: string;
}

/** A wait that ran out, for whoever explains why. */
export interface Wait {
  /** The clean text since the firmware started, or as much of its end as is kept. */
  console: string;
  /** Where that ends, in the station's log. */
  cursor: number;
  /** Absent where a run waited for something other than a plain text. */
  awaited?: string;
  waitedS: number;
  /** How long ago the console last had new text. */
  quietS: number;
}

export interface TimelineEntry {
  at_s: number;
  event: string;
}

export interface RunRecord {
  /** When each step was met. The first step without a time is the one at which the run stopped. */
  metAt: number[];
  miss?: Miss;
  /** With a miss that is a timeout. */
  wait?: Wait;
  /** `cause` is there if the console told it. */
  crash?: { cause?: FaultCause };
  exit?: Ending;
  /** The rejected text that appeared. */
  rejected?: string;
  /** Whether the firmware restarted where the steps do not allow that. */
  hasRestarted?: boolean;
  /** Why the station can no longer tell what the firmware does. */
  lost?: FailureMessage;
  /** Why some of the console may be missing. */
  gap?: FailureMessage;
  boots: number;
  stops: number;
  captures: Record<string, string | number>;
  /** PNG files in base64. */
  screenshots: string[];
  /** Whether the target's clock has stopped. The miss says so. */
  hasStalled?: boolean;
  /** The end of what was printed during the step at which the run stopped. */
  seen?: string;
  /** The last few events. */
  timeline: TimelineEntry[];
  /** How long the firmware was watched after the last step that was no plain wait. */
  watchedMs: number;
}

/** What the verdict needs to know of the steps. */
export interface Terms {
  steps: unknown[];
  /** Whether a program that has met every step may end with any code. */
  forgivesExitCode?: boolean;
}

export type Judgement =
  | { verdict: 'passed' }
  | { verdict: 'crashed' }
  | { verdict: 'failed'; because: 'rejected'; text: string }
  | { verdict: 'failed'; because: 'restarted' | 'ended' }
  | { verdict: Miss['verdict']; because: 'missed'; miss: Miss }
  /** bringup cannot know. */
  | { verdict: null; failure: FailureMessage };

const UNFINISHED: FailureMessage = {
  code: 'INTERNAL_ERROR',
  message: 'The run ended before its last step, for no known reason.',
  details: {},
};

/** The worst thing that happened decides. A pass is what remains once every step is met and nothing is unknown. */
export function verdictOf(record: RunRecord, { steps, forgivesExitCode }: Terms): Judgement {
  const { crash, exit, rejected, hasRestarted, lost, gap, miss } = record;
  const isComplete = record.metAt.length === steps.length;
  const endedBadly = exit && (exit.signal !== null || (exit.code !== 0 && !(isComplete && forgivesExitCode)));
  if (crash || endedBadly) return { verdict: 'crashed' };
  if (rejected !== undefined) return { verdict: 'failed', because: 'rejected', text: rejected };
  if (hasRestarted) return { verdict: 'failed', because: 'restarted' };
  if (exit && !isComplete && !miss) return { verdict: 'failed', because: 'ended' };
  const failure = exit ? undefined : (lost ?? gap);
  if (failure) return { verdict: null, failure };
  if (miss) return { verdict: miss.verdict, because: 'missed', miss };
  return isComplete && !lost ? { verdict: 'passed' } : { verdict: null, failure: lost ?? UNFINISHED };
}
