import type { CrashReport } from '../../formats/console/crash-reader';
import type { FaultCause } from '../../formats/console/fault-cause';
import type { Frame } from '../parts/debuggee';
import type { Exit } from '../parts/parts';
import type { FrameReader } from '../target/frames';
import type { Symbols } from '../target/symbols';
import type { Target } from '../target/target';
import type { Types } from '../target/types';
import type { Overflow } from '../target/zephyr/overflow';
import type { CoreState } from './core-state';

/** `exited` is a host program's exit with code 0; `unknown` is a station with no way to ask. */
export type TargetState = 'running' | 'halted' | 'crashed' | 'exited' | 'off' | 'unknown';

/** What an emulated core showed as it entered its first fault. A lockup ends QEMU, and a sleeping core tells less. */
export interface FirstFault {
  state: CoreState;
  overflow: Overflow | undefined;
}

/** All that the target and its console show. */
export interface Evidence {
  state: TargetState;
  look?: CoreState;
  exit?: Exit & { what: 'program' | 'emulator' };
  /** Those of a host program at its fatal signal. */
  frames?: Frame[];
  report?: CrashReport;
  firstFault?: FirstFault;
  /** That of the last earlier crash, where several have each ended in a restart. */
  repeatedCause?: FaultCause;
  /** Whether the debug server restarted the target when it was connected to, so that its state says nothing. */
  wasResetByServer?: boolean;
}

/** Where the evidence is looked up. */
export interface Sources {
  symbols: Symbols | undefined;
  reader: FrameReader;
  /** Absent where there is no core, or no longer one. */
  target?: Target;
  /** Starts gdb, so it is asked only when needed. It gives nothing without one. */
  types?(): Promise<Types | undefined>;
}
