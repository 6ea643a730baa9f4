import type { Failure } from '../../system/failure';
import { toFailure } from '../../system/failure';
import type { ConsoleLog } from '../console/log';
import type { Image } from '../keeper/image';
import type { Station } from '../station';

/** By upper-case name, as `0x%08X`. */
export type Registers = Record<string, string>;

/** What a driver works with. */
export interface Bench {
  readonly station: Station;
  readonly log: ConsoleLog;
  /** Of the operation in progress. */
  readonly signal: AbortSignal;
  readonly env: NodeJS.ProcessEnv;
  /** Notes where the new console output begins. Call it when the old firmware is silent and the new has not started. */
  markBoot(): Promise<void>;
  /** Keeps what a halted core shows as it enters its first fault. */
  noteFault(cpu: Cpu): Promise<void>;
}

/** Only `halt` and `go` change whether the target runs. */
export interface Cpu {
  /** Whether `read` works without stopping the core for a moment. */
  readonly readsLive: boolean;
  /** Then no memory is hidden from the debugger. */
  readonly isEmulated?: boolean;
  isRunning(): Promise<boolean>;
  halt(): Promise<void>;
  go(): Promise<void>;
  /** Keeps the core still while `work` looks at it. */
  paused<T>(work: () => Promise<T>): Promise<T>;
  registers(): Promise<Registers>;
  read(address: number, length: number): Promise<Buffer>;
  write?(address: number, data: Buffer): Promise<void>;
  /** A halted Cortex-M's PSP, where `registers` lacks it. */
  processStack?(): Promise<number | undefined>;
}

/** How an emulator or a host program ended. */
export interface Exit {
  code: number | null;
  signal: string | null;
  /** The end of an emulator's own messages. */
  messages: string;
}

/** One way to reach a target. It offers what the target can do; all else is written once, above it. */
export interface Driver {
  /** Whether it holds a connection, a process or a result that would be lost with the keeper. */
  readonly inUse: boolean;
  /** Names the core. */
  connect(): Promise<string>;
  /** Named as ELF machines are. */
  architecture?(): Promise<string | undefined>;
  cpu?(): Promise<Cpu>;
  /** Restarts the firmware, or starts it if the target is off. */
  reset?(): Promise<void>;
  /** Starts the firmware, and says whether it was read back. Throws IMAGE_INVALID only before any change. */
  flash?(image: Image, verify: boolean): Promise<boolean>;
  powerCycle?(): Promise<void>;
  /** Lets another program have the probe. */
  disconnect?(): Promise<void>;
  /** For a target that is a process of ours. */
  process?: {
    /** Why there is nothing to talk to, if so. */
    off(): Failure | undefined;
    exit(): Promise<Exit | undefined>;
    send(text: string): void;
  };
  close(): Promise<void>;
}

export function unlessUnmapped(error: unknown): undefined {
  if (toFailure(error).code === 'MEMORY_ERROR') return undefined;
  throw error;
}
