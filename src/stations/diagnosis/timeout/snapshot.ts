// All that the checks of a timeout see. It is plain data, so they are tested without a target.
import type { Printer } from '../../../formats/console/printers';
import type { DeviceNode } from '../../../jobs/built/devices';
import type { Wait } from '../../../steps/record';
import type { Frame } from '../../parts/debuggee';
import type { Overflow } from '../../target/overflow';
import type { FailedDevice, KernelState } from '../../target/rtos';
import type { ThreadSummary } from '../../target/threads';

/** Where the core was at one moment. */
export interface Look {
  /** Such as "interrupt 5". */
  interrupt?: string;
  /** The address of the current thread. */
  thread?: number;
  innermost?: Frame;
  /** Those in the user's code, the innermost first. */
  ownFrames?: Frame[];
}

export interface WatchedThread extends ThreadSummary {
  /** Whether it had this state and this place both before and after the looks. */
  isUnchanged: boolean;
}

export interface SourcePrinter extends Printer {
  file: string;
  isInImage: boolean;
  /** That of its module, from 0 for none to 4 for debugging. */
  logLevel?: number;
}

export interface KernelSnapshot extends KernelState {
  failedDevices: (FailedDevice & { node?: DeviceNode })[];
  mainHasReturned: boolean;
}

export interface Snapshot extends Wait {
  /** What the firmware has printed since the wait ran out. */
  later?: string;
  /** Several, a moment apart. Empty without a debugger. */
  looks: Look[];
  threads: WatchedThread[];
  kernel?: KernelSnapshot;
  overflow?: Overflow;
  /** The calls in the user's code that could print the awaited text. */
  printers: SourcePrinter[];
}

/** One possible cause. Besides these, it has the facts that its sentence tells. */
export interface TimeoutFinding {
  kind: string;
  sentence: string;
  file?: string;
  line?: number;
  [fact: string]: string | number | string[] | undefined;
}

export type TimeoutCheck = (snapshot: Snapshot) => TimeoutFinding | undefined;

type Place = { file?: string | null; line?: number | null; function?: string | null };

export const factsOf = (place: Place | undefined): Pick<TimeoutFinding, 'file' | 'line'> => ({
  file: place?.file ?? undefined,
  line: place?.line ?? undefined,
});

/** Words to follow a verb, such as " in main at main.c:7". */
export const at = (place: Place | undefined): string =>
  (place?.function ? ` in ${place.function}` : '') + (place?.file ? ` at ${place.file}:${place.line}` : '');
