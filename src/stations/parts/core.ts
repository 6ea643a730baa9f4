import type { MemoryRegion, TargetDescription } from '../../formats/gdb/xml';
import { toFailure } from '../../system/failure';

/** By upper-case name. */
export type Registers = Record<string, bigint>;

/** Why a core is not running. `request` is a halt or a reset that was asked for. */
export type Stop =
  | { reason: 'request' | 'step' | 'breakpoint' }
  | { reason: 'watchpoint'; kind: Breakpoint['kind']; address: number }
  | { reason: 'signal'; signal: number };

export interface Breakpoint {
  /** `code` uses a comparator, and `patch` lets the server write a breakpoint instruction. The others watch data. */
  kind: 'code' | 'patch' | 'write' | 'read' | 'access';
  address: number;
  length: number;
}

/** What a debugger can do beyond looking. */
export interface RunControl {
  /** Whether a breakpoint with `onHit` can be removed while the core runs. */
  readonly unbreaksLive?: boolean;
  setRegister(name: string, value: bigint): Promise<void>;
  /** Executes one instruction of a halted core. */
  step(): Promise<Stop>;
  /** Resolves once the core has stopped, by itself or by `halt`. */
  waitForStop(signal: AbortSignal): Promise<Stop>;
  /**
   * Gives the function that removes it, or undefined if the core has no comparator left.
   * One with `onHit` stops nobody: that function looks at the halted core once, and the core runs on.
   */
  addBreakpoint(
    breakpoint: Breakpoint,
    onHit?: () => Promise<void>,
  ): Promise<(() => Promise<void>) | undefined>;
}

/** A little-endian processor. Only `halt`, `resume` and `resetAndHalt` change whether it runs. */
export interface Core {
  readonly description: TargetDescription;
  /** Whether `read` works without stopping the core for a moment. */
  readonly readsLive: boolean;
  /** Then halting disturbs nothing, and no memory is hidden from the debugger. */
  readonly isEmulated: boolean;
  /** Where the core stood when the connection was made, until we reset it ourselves. */
  readonly foundAt?: number;
  readonly control?: RunControl;
  /** Undefined while it runs. */
  stopped(): Promise<Stop | undefined>;
  halt(): Promise<void>;
  resume(): Promise<void>;
  resetAndHalt(): Promise<void>;
  /** Keeps the core still, and everyone else away from it, while `work` looks at it. */
  paused<T>(work: () => Promise<T>): Promise<T>;
  /** Keeps everyone else away from memory during `work`. It halts the core only if reading does. */
  together<T>(work: () => Promise<T>): Promise<T>;
  /** The general registers, and those of `special` that the core has. */
  registers(special?: string[]): Promise<Registers>;
  read(address: number, length: number): Promise<Buffer>;
  /** One access of 1, 2 or 4 bytes, as a peripheral's register needs. Without it, `read` makes just that. */
  readOnce?(address: number, length: number): Promise<Buffer>;
  write?(address: number, data: Buffer): Promise<void>;
  /** Empty where the debugger does not know the chip. */
  memoryMap?(): Promise<MemoryRegion[]>;
}

export function unlessUnmapped(error: unknown): undefined {
  if (toFailure(error).code === 'MEMORY_ERROR') return undefined;
  throw error;
}

export const readIfMapped = (core: Core, address: number, length: number): Promise<Buffer | undefined> =>
  core.read(address, length).catch(unlessUnmapped);

/** NaN where the core has no register of that name. */
export const programCounter = async (core: Core): Promise<number> => Number((await core.registers()).PC);
