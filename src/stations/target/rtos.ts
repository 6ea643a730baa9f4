// What bringup needs to know of an operating system. Only this file imports one.
import type { FaultCause } from '../../formats/console/fault-cause';
import type { ElfSymbol } from '../../formats/images/elf';
import type { Core } from '../parts/core';
import type { Frame } from '../parts/debuggee';
import type { FrameReader } from './frames';
import type { Overflow } from './overflow';
import type { Symbols } from './symbols';
import type { ThreadSummary } from './threads';
import type { Types } from './types';
import type { Activation, Unwinder } from './unwind';
import { Zephyr } from './zephyr/kernel';

/** The memory of a target that stands still. */
export interface Memory {
  readonly wordBytes: 4 | 8;
  /** Each gives undefined where there is no memory. */
  word(address: number): Promise<number | undefined>;
  bytes(address: number, length: number): Promise<Buffer | undefined>;
}

/** A stopped program of this machine in which a kernel runs, each of its threads on one of the host's. */
export interface HostedProgram extends Memory {
  threadIds: string[];
  framesOf(id: string): Promise<Frame[]>;
  /** An expression's value in that thread's call of a function. Undefined if it is not in that function. */
  numberIn(id: string, functionName: string, expression: string): Promise<number | undefined>;
  /** The addresses in the program's variables that hold this pointer. */
  pointersTo(address: number): Promise<number[]>;
}

/** What gives names to a thread's addresses. */
export interface Naming {
  reader: FrameReader;
  types: Types | undefined;
}

/**
 * `peak` counts what is left of the kernel's fill. An emulator's RAM starts as zeros, which gives an
 * `estimated_peak`. A real chip's RAM may hold anything, so only the stack pointer tells, of the use `now`.
 */
export type StackMeasure = 'peak' | 'estimated_peak' | 'now';

/** In bytes. What cannot be known is absent. */
export interface StackUse {
  size?: number;
  used?: number;
}

/** In bytes. */
export interface StackPeak {
  name: string;
  size: number;
  used: number;
}

/** What one line has allocated and not freed. Null is what the firmware had no room to note. */
export interface LiveBlocks {
  file: string | null;
  line: number | null;
  blocks: number;
  bytes: number | null;
}

/** In bytes, with the allocator's own for each block. A C library's own heap has no size. */
export interface HeapUse {
  name: string;
  size: number | null;
  used: number | null;
  peak: number | null;
  /** How often it had no room. */
  failed: number;
  live: LiveBlocks[];
}

export interface CoreThreads {
  /** Each with the calls on its stack, innermost first. */
  threads: (ThreadSummary & { chain: Activation[] })[];
  /** The core's own stack. */
  running: Activation[];
  /** `stacks` is in the order of `threads`. `advice` names the options that would tell more. */
  measureStacks(): Promise<{ measure: StackMeasure; stacks: StackUse[]; advice: string[] }>;
}

export interface FailedDevice {
  name: string;
  /** Such as -EIO. */
  error: string;
  /** Its number in the build's devicetree. */
  ordinal?: number;
}

/** A call that may block, which the user's code makes in an interrupt. */
export interface BlockingCall {
  call: string;
  /** The handler that makes it, itself or through other functions. */
  handler: string;
  place: Frame;
}

/** What a kernel knows beyond its threads. Threads are named by their addresses. */
export interface KernelState {
  failedDevices: FailedDevice[];
  /** The threads that wait with a time limit: the uptime at which it ends, and the most that is left of it. */
  alarms: { thread: number; atS: number; inS: number }[];
  /** The threads that are inside an item of their work queue, with the items that wait for it. */
  workers: { thread: number; backlog: string[] | undefined }[];
  blockingCalls: BlockingCall[];
  /** What could still make a thread run. Only `nothing` is certain. */
  wakeSource: 'timer' | 'interrupt' | 'nothing';
}

/** The kernel in one image. */
export interface Rtos {
  /** The function in which each thread begins. */
  readonly threadEntry: string;
  /** No stack is followed beyond these functions. */
  readonly outermost: string[];
  /** The functions that lead to the user's code, and say nothing about it. */
  readonly startUp: string[];
  /** Being anywhere inside one of these functions means that the kernel has given up. */
  readonly lastWords: ReadonlyMap<string, FaultCause>;
  /** Where a core stays after a fatal error. Its argument is the reason. */
  readonly halt: string;
  /** Where the handling of every fatal error begins. Absent in a test image, whose faults may be expected. */
  readonly fatalError: number | undefined;
  /** The function under which a hosted kernel runs an interrupt's handler. */
  readonly hostedInterrupt: string;
  readonly mainThread: ElfSymbol | undefined;
  readonly idleStack: ElfSymbol | undefined;
  readonly interruptStack: ElfSymbol | undefined;
  /** A radio's driver misses its deadlines while the core is halted. */
  readonly hasRadio: boolean;
  /** Present where messages are printed up to `delayMs` after they were logged, and none before `startMs`. `counter` counts those that wait. */
  readonly deferredLog:
    | { delayMs: number; startMs: number | undefined; counter: ElfSymbol | undefined }
    | undefined;
  /** False where a watchdog, a second core or the like could make the firmware go on. */
  readonly knowsEveryWaker: boolean;
  /** Why `readThreads` gives nothing, as a sentence. */
  readonly whyNoThreads: string;
  /** A member's offset in the registers that the kernel's trap entry saves. */
  savedAt(member: string): number | undefined;
  /** The thread that the core is running, or was when an interrupt came. */
  currentThread(memory: Memory): Promise<number | undefined>;
  /** Whether no thread but the idle one is ready. */
  isIdle(memory: Memory): Promise<boolean>;
  /** The name that the thread was given if `memory` shows one, or else that of its variable. */
  threadName(address: number, types?: Types, memory?: Memory): Promise<string | undefined>;
  /** `running` is the core's own stack, if that has been read already. */
  readThreads(unwinder: Unwinder, naming: Naming, running?: Activation[]): Promise<CoreThreads | undefined>;
  /** `id` is the host's thread. */
  readHostedThreads(program: HostedProgram, naming: Naming): Promise<(ThreadSummary & { id: string })[]>;
  readState(memory: Memory, naming: Naming, threads: ThreadSummary[]): Promise<KernelState>;
  /** Whether the core is idle, and no timer and no interrupt can ever end that. It needs no gdb and reads little. */
  isIdleForGood(memory: Memory): Promise<boolean>;
  /** All stacks, in an image that was built for that. */
  readStackPeaks(core: Core, memory: Memory): Promise<StackPeak[] | undefined>;
  /** The stacks that any image shows. Each has held at least that much. */
  glanceAtStacks(unwinder: Unwinder): Promise<StackPeak[]>;
  /** What an image that was built for it has noted of its heaps. A host program keeps that in a file. */
  readHeapLedger(memory: Memory): Promise<Buffer | undefined>;
  heapsIn(ledger: Buffer, reader: FrameReader): Promise<HeapUse[] | undefined>;
  /** The highest level that a module logs, from 0 for none to 4 for debugging. Undefined where that is not known. */
  logLevelOf(module: string): number | undefined;
  /** Looks for an overflowed stack on a halted core. `frames` are those that led to a crash. */
  findOverflow(unwinder: Unwinder, frames: Activation[]): Promise<Overflow | undefined>;
  /** For an overflow that a guard caught while the stack pointer was still in its stack. */
  overflowAt(sp: number | undefined): Overflow | undefined;
}

/** Undefined for bare metal, and for a kernel that bringup does not know. */
export const rtosOf = (symbols: Symbols | undefined): Rtos | undefined => symbols && Zephyr.in(symbols);

/** For a stack of which only the names are known. */
export const isThreadEntry = (name: string | null): boolean => name === Zephyr.threadEntry;

/** Whether the core may be halted while its firmware is being judged. The station's `halt_to_watch` overrules the image. */
export const mayHaltToWatch = (configured: boolean | undefined, symbols: Symbols | undefined): boolean =>
  configured ?? !rtosOf(symbols)?.hasRadio;
