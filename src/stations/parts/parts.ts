// What a station is made of. Drivers make these parts; everything else is written once, on top of them.
import type { Readable } from 'node:stream';
import type { Ending, FaultCause } from '../../formats/console/fault-cause';
import type { Segment } from '../../formats/images/segments';
import type { SignalValue } from '../../formats/simulation/models/model';
import type { Notice, Simulation, SimulationEvent } from '../../formats/simulation/simulation';
import type { Failure } from '../../system/failure';
import type { Core } from './core';
import type { Debuggee, Frame, Values } from './debuggee';
import type { Firmware, Image } from './firmware';
import type { Pool } from './pool';

/** The call on whose behalf a part works. */
export interface Call {
  signal: AbortSignal;
  /** The caller's, so that a command or an emulator finds what the caller would. */
  env: NodeJS.ProcessEnv;
}

/** Making a part does nothing. It starts or connects when it is first used. */
export interface Part {
  /** Whether it holds a connection, a process or a result that would be lost with the keeper. */
  readonly inUse?: boolean;
  close?(): Promise<void>;
}

export interface Written {
  /** What was written through the core, to be read back. */
  segments?: Segment[];
  /** Whether the flasher has checked the result itself. */
  verified?: boolean;
}

/** The files that a program leaves behind, which stand for a board's flash. */
export interface Storage {
  /** The same for each run of one app and board. */
  name: string;
  isErased: boolean;
}

/** How a simulated board starts, for a run that is going to lead it. */
export interface SimulationSetup {
  uptimeMs: number;
}

export interface FlashOptions {
  verify: boolean;
  storage?: Storage;
  seed?: number;
  simulation?: SimulationSetup;
  /** Whether this only restarts a program, whose simulated board stays as it is. */
  isRestart?: boolean;
}

export interface Flasher extends Part {
  /** A command needs the probe, and restarts the target at a moment that it does not tell. Others leave it stopped. */
  readonly isCommand?: boolean;
  /** Whether images are programs for this machine, in place of data for a target's memory. */
  readonly takesPrograms?: boolean;
  /** Whether the firmware's random numbers will follow from `FlashOptions.seed`. */
  takesSeed?(firmware: Firmware): boolean;
  /** Refuses firmware with IMAGE_INVALID. It changes nothing on the target. */
  check?(firmware: Firmware, call: Call): Promise<void>;
  flash(firmware: Firmware, options: FlashOptions, call: Call): Promise<Written>;
  /** Restarts a target that booted while its console was closed, and calls `mark` while it is held in reset. */
  replayBoot?(mark: () => Promise<void>, call: Call): Promise<void>;
}

/** Where a console's output goes. */
export interface ConsoleSink {
  capture(source: Readable): void;
  write(bytes: Buffer): void;
  /** The console has gone away by itself, so that output may be lost. */
  interrupt(cause: Failure): void;
}

export interface Console extends Part {
  /** The serial device, if it is one. */
  readonly device?: string;
  /** Whether a flash command needs the device too. */
  readonly isShared?: boolean;
  /** Whether it is read through the probe. */
  readonly needsProbe?: boolean;
  /** How long bytes that the target has sent may be on their way. */
  readonly inFlightMs?: number;
  /** Starts capturing, if it has not yet, and goes on until `close`. */
  open(sink: ConsoleSink, call: Call): Promise<void>;
  send(bytes: Buffer): Promise<void>;
  /** What else could be read, for when nothing has come. */
  silenceAdvice?(): string | undefined;
  /** Called with the core halted, just before firmware starts. */
  beforeBoot?(core: Core): Promise<void>;
}

export interface Power extends Part {
  /** Whether the target restarts at a moment that `cycle` does not tell. */
  readonly isCommand?: boolean;
  cycle(call: Call): Promise<void>;
}

/** The way to a core. Closing it lets another program have the debug port. */
export interface Probe extends Part {
  readonly canWrite: boolean;
  /** Whether attaching starts a debug server of ours, which takes a while. */
  readonly isOwned?: boolean;
  /** Gives the same core for as long as the connection lasts. A target that runs keeps running. */
  attach(call: Call): Promise<Core>;
  /** Checks that the target answers, and names its core. The default is to ask the core. */
  identify?(call: Call): Promise<string>;
  /** Where an attached server offers RTT by itself. */
  rttEndpoint?(): { host: string; port: number } | undefined;
}

/** How an emulator or a host program ended. */
export interface Exit extends Ending {
  /** The registers of an emulated core that faulted where it could not take a fault. */
  lockup?: { pc?: number; link?: number; sp?: number };
  /** Those of a host program at its fatal signal, and the locals of the innermost that is the user's. */
  frames?: Frame[];
  locals?: Values;
}

/** A hosted kernel, as it begins to handle a fatal error. Its handler may print nothing, and restart it. */
export interface FatalError extends Pick<Exit, 'frames' | 'locals'> {
  cause: FaultCause;
}

/** The program waits until this has settled. */
export type FatalErrorTrap = (error: FatalError) => Promise<void>;

/** Whoever says how far a simulated board is to run. */
export interface BoardLeader {
  /** Says whether the board is to stand still at this event. */
  hear(event: SimulationEvent): boolean;
  /** The firmware waits until this has settled. */
  notice(notice: Notice): Promise<void> | undefined;
}

/** The simulated board around a program. */
export interface RunningBoard {
  readonly simulation: Simulation;
  /** The clock's value at the first boot. */
  readonly uptimeMs: number;
  /** Without a leader it runs in real time. */
  lead(leader: BoardLeader | undefined): void;
  /** Holds up a program that prints faster than it is read. */
  throttle(isOn: boolean): void;
}

/** What can act on a real board, and what can see it, by the names that steps use. */
export interface Inputs {
  names: string[];
  write(name: string, value: SignalValue, call: Call): Promise<void>;
}

export interface Outputs {
  names: string[];
  read(name: string, call: Call): Promise<SignalValue>;
}

/** A target that is a process of ours. It restarts by being flashed again. */
export interface Simulator extends Part {
  readonly kind: 'emulator' | 'program';
  /** The ELF machine of a target that has no core to ask. */
  readonly machine?: string;
  /** Starts the process that an image like `last` will need, if that reads no file of a build. */
  getReady(last: Image, call: Call): Promise<void>;
  /** Runs what was flashed, where there is no core to resume. */
  launch?(call: Call, staysHalted?: boolean, trap?: FatalErrorTrap): Promise<void>;
  /** The way to stop and read a program, which has no core. It throws if gdb did not start the program. */
  debuggee?(): Debuggee;
  readonly isHalted?: boolean;
  /** While its program is one for a simulated board. */
  readonly runningBoard?: RunningBoard;
  /** Whether a program is known to have nothing to do. */
  isIdle?(): Promise<boolean>;
  /** Reads a program's memory without stopping it. It gives nothing where that cannot be done. */
  peek?(address: number, length: number): Buffer;
  /** Why there is nothing to talk to, if so. */
  off(): Failure | undefined;
  exit(): Promise<Exit | undefined>;
}

export interface Parts {
  flasher?: Flasher;
  console?: Console;
  power?: Power;
  probe?: Probe;
  simulator?: Simulator;
  pool?: Pool;
  inputs?: Inputs;
  outputs?: Outputs;
  /** Throws once the device has been unplugged. */
  checkPresent?(): void;
  /** How the station could get a capability that it lacks. */
  remedies?: Partial<Record<Capability, string>>;
}

export type Capability = 'cpu' | 'reset' | 'memory' | 'memory_write' | 'flash' | 'power' | 'console';

export function capabilitiesOfParts({ flasher, console, power, probe, simulator }: Parts): Capability[] {
  const has: Record<Capability, unknown> = {
    cpu: probe,
    reset: probe ?? simulator,
    memory: probe,
    memory_write: probe?.canWrite,
    flash: flasher,
    power: power ?? simulator,
    console,
  };
  return (Object.keys(has) as Capability[]).filter((capability) => has[capability]);
}
