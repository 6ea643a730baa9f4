// What a debugger sees of a target.
import type { MiTuple } from '../../formats/gdb/mi';
import type { SourceLine } from '../../system/addr2line';

/** A place in the firmware. What cannot be known is null. */
export interface Frame extends SourceLine {
  address: string | null;
}

/** Null was optimised away. */
export type Value = number | boolean | string | null | Value[] | { [member: string]: Value };
export type Values = Record<string, Value>;

/** What the core had no comparator for, and how many of that kind it had taken by then. */
export interface Shortage {
  of: 'breakpoint' | 'watchpoint';
  taken: number;
}

/** A gdb that has the target's ELF. */
export interface Gdb {
  /** Runs a command of the machine interface. Any text of the user's in it must be quoted. */
  send(command: string): Promise<MiTuple>;
  /** Runs a command that the machine interface lacks, and gives what it printed. */
  console(command: string): Promise<string>;
  /** Resolves once the target has stopped, at once if it does not run. */
  stopped(signal?: AbortSignal): Promise<MiTuple>;
  /** Stops the target. It may stop for a reason of its own first. */
  interrupt(): Promise<MiTuple>;
}

/** The registers of a function that has not returned. */
export interface FrameRegisters {
  /** By DWARF number. */
  registers: number[];
  pc: number;
  /** Whether `pc` is a return address, and so lies after the instruction that matters. */
  hasCalled: boolean;
}

/** A halted target that gdb may run, until `release`. */
export interface Control {
  gdb: Gdb;
  wasRunning: boolean;
  /** The number of a breakpoint that is the station's own, and must stay. */
  trap?: string;
  /** Why the core last refused a breakpoint. */
  shortage?(): Shortage | undefined;
  /** It never throws, also where gdb or the target has gone. */
  release(leave: 'halted' | 'running'): Promise<void>;
}

/** What gdb debugs: a core, or a program on this machine. */
export interface Debuggee {
  /** Keeps the target still during `work`. On a core, gdb can be shown a stack that begins at `from`. */
  look<T>(work: (gdb: Gdb) => Promise<T>, from?: FrameRegisters): Promise<T>;
  control(): Promise<Control>;
}
