import type { FaultCause } from '../../../formats/console/fault-cause';
import type { Segment } from '../../../formats/images/segments';
import type { Core } from '../../parts/core';
import type { Symbols } from '../symbols';
import type { Activation, Handler, Unwinder } from '../unwind';

/** Where an image begins to run. */
export interface Entry {
  pc: number;
  /** Where the core takes its stack pointer from a table, and not from the image's own code. */
  table?: { address: number; sp: number };
}

/** All that is particular to one kind of core. What it leaves out, bringup does without. */
export interface Architecture {
  /** Named as ELF machines are. */
  machine: string;
  /** Tells apart cores of one machine. It gets no names where only an ELF is known. */
  fits?(registerNames: string[]): boolean;
  /** Of its compilers' addr2line and gdb. */
  toolPrefixes: string[];
  /** The length to give a breakpoint in code. */
  breakpointBytes: number;
  /** Those that are worth a request each, where a server leaves them out of the general ones. */
  specialRegisters?: string[];
  nameCore?(core: Core): Promise<string>;
  /** Whether the instruction before this address waits for an interrupt. */
  followsSleep?(symbols: Symbols, address: number): boolean;
  stacks?: StackRules;
  faults?: FaultRules;
  boot?: BootRules;
}

export interface StackRules {
  /** By DWARF number. Where servers differ, a register has several names. */
  registers: string[][];
  sp: number;
  link: number;
  framePointer: number;
  /** The address in a link register; undefined for a value that cannot be one. */
  returnAddress(link: number): number | undefined;
  /** Whether a call instruction ends at this address. */
  followsCall(symbols: Symbols, address: number): boolean;
  /** Whether the instruction here is part of a function's return. */
  isEpilogue(symbols: Symbols, address: number): boolean;
  /**
   * The stack of a halted core, innermost first, through its exception frames.
   * `mayProbe` says whether the frames so far justify running an instruction to learn more.
   */
  read(unwinder: Unwinder, mayProbe: (soFar: Activation[]) => boolean): Promise<Activation[]>;
  /** The index of the stack pointer among the words of a switched-out thread, from Zephyr's `callee_saved` on. */
  savedStackPointer(symbols: Symbols): number;
  /** Where such a thread may have stopped, likeliest first. */
  switchedOut(unwinder: Unwinder, saved: number[]): Promise<Activation[]>;
}

export interface FaultRules {
  /** The handler that the core is in, read without halting it. */
  activeHandler?(core: Core): Promise<Handler | undefined>;
  /** What a halted core's registers record of the fault that it is handling. */
  recordedCause(core: Core): Promise<FaultCause | undefined>;
  /** Zephyr's reason, if this frame raised a fatal error on purpose. */
  raisedReason(origin: Activation, symbols: Symbols): number | undefined;
  /** The cause for a reason that Zephyr numbers for this architecture only. */
  zephyrCause?(reason: number): FaultCause | undefined;
  /** The register that holds a function's first argument, by DWARF number. */
  firstArgument: number;
  /** Where faults enter the firmware, read from a core that is at the start of its image. */
  handlerAddresses?(core: Core): Promise<number[]>;
}

export interface BootRules {
  /** From the table at an image's start. */
  entryOf(image: Segment): Entry | undefined;
  /** Whether the architecture means this address for RAM. A chip may differ, so ask `isInRam`. */
  isRamRegion(address: number): boolean;
  /** Makes a halted core use an image's table, as a reset into that image would. */
  useTable(core: Core, table: NonNullable<Entry['table']>): Promise<void>;
  /** Where a reset leads, read from a core that may have run since. */
  resetAddress(core: Core): Promise<number | undefined>;
}
