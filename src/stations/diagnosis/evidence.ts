import type { CrashReport } from '../../formats/console/crash-reader';
import type { FaultCause } from '../../formats/console/fault-cause';
import type { Exit, FatalError } from '../parts/parts';
import type { Overflow } from '../target/overflow';
import type { Target } from '../target/target';
import type { CoreState } from './core-state';

/** `exited` is a host program's exit with code 0; `unknown` is a station with no way to ask. */
export type TargetState = 'running' | 'halted' | 'crashed' | 'exited' | 'off' | 'unknown';

/** An emulated core as it entered its first fault. Later it shows less: a lockup ends QEMU, and sleep hides a stack. */
export interface FirstFault {
  state: CoreState;
  overflow: Overflow | undefined;
}

/** A core that a debugger could look at. */
export interface SeenCore {
  source: 'core';
  state: 'running' | 'halted' | 'crashed' | 'unknown';
  target: Target;
  look: CoreState;
  firstFault?: FirstFault;
  /** `look` is that of the first fault. The core has gone on since, so its memory says nothing more about it. */
  isPast?: boolean;
  /** The debug server restarted the target when it was connected to, so `look` says nothing of the time before. */
  wasResetByServer?: boolean;
}

/** An emulator or a host program that has ended. */
export interface SeenExit {
  source: 'exit';
  state: 'exited' | 'crashed';
  exit: Exit & { what: 'program' | 'emulator' };
  firstFault?: FirstFault;
}

/** What the target itself shows. With no debugger and no end, that is its state at most. */
export type Sighting = SeenCore | SeenExit | { source: 'none'; state: TargetState };

/** All that the target and its console show. */
export type Evidence = Sighting & {
  /** The crash that the console reports. */
  report?: CrashReport;
  /** The first that a run has trapped in a program, which may have restarted since. */
  fatalError?: FatalError;
  /** The cause of the last of several crashes, each of which ended in a restart. */
  repeatedCause?: FaultCause;
};

/** What gdb read of a host program as it crashed. */
export const stoppedProgramOf = (evidence: Evidence): Pick<Exit, 'frames' | 'locals'> | undefined =>
  evidence.fatalError ?? (evidence.source === 'exit' ? evidence.exit : undefined);
