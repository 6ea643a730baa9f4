import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Happening } from '../../steps/station-link';
import { errorMessage, type Failure } from '../../system/failure';
import { toMessage } from '../../system/helper-process';
import { Turns } from '../../system/turns';
import { unsupported } from '../capabilities';
import { ConsoleCrashes } from '../console/crashes';
import { ConsoleLog } from '../console/log';
import { Debugger } from '../debugger/debugger';
import type { FirstFault } from '../diagnosis/evidence';
import { partsOf } from '../drivers/all';
import { lastFirmware, recordOf, symbolsOf } from '../images/copies';
import type { Firmware } from '../parts/firmware';
import type { Call, FatalError, Part, Parts, Storage } from '../parts/parts';
import type { Station } from '../station';
import { FrameReader } from '../target/frames';
import type { Symbols } from '../target/symbols';
import { type Sources, type Target, targetOf } from '../target/target';
import { readTargetRecord, updateTargetRecord } from '../target-record';

const CATCH_UP_MS = 1000;
const MAX_NOTES = 1000;

/** Something that happened at a place in the console's output, and at a moment of `performance.now()`. */
export interface Note {
  happening: Happening;
  cursor: number;
  moment: number;
}

/** What has been noticed since bringup last started the firmware. */
class Boot {
  firstFault: FirstFault | undefined;
  /** The same for a program, which has no core. */
  fatalError: FatalError | undefined;
  /** Whether that first fault is known to be a crash, though the core may have left it behind. */
  hasCrashed = false;
  /** How often the core has come to the image's entry. */
  entries = 0;
  /** When the core was last checked for a silent crash. */
  lookedAt: number | undefined;
  /** For a watch that begins a moment after the boot. */
  readonly notes: Note[] = [];
  /** By address, what removes each trap. */
  readonly traps = new Map<number, () => Promise<void>>();
}

/** All that is held of one station: its parts, its console and what it was last flashed with. */
export class HeldStation {
  readonly log: ConsoleLog;
  readonly crashes: ConsoleCrashes;
  readonly debugger = new Debugger(this);
  /** One operation at a time works on the parts. */
  readonly turns = new Turns();
  /** `note` carries a Note. `change` follows each of those, and any output. `flash` comes before new firmware. */
  readonly events = new EventEmitter().setMaxListeners(0);
  boot = new Boot();
  /** Whether a run wants restarts and passing faults caught. */
  isTrapping = false;
  /** The moment from which a run's times count. */
  startedAt = performance.now();
  /** Where the flashed program keeps its files. */
  storage: Storage | undefined;
  seed: number | undefined;
  private flashed: { firmware: Firmware | undefined; symbols?: Symbols } | undefined;

  constructor(
    readonly station: Station,
    readonly parts: Parts = partsOf(station),
  ) {
    this.log = new ConsoleLog(station, {
      onOutput: () => this.events.emit('change'),
      onGap: (failure) => this.publish({ kind: 'gap', failure: toMessage(failure) }),
    });
    this.crashes = new ConsoleCrashes(station);
  }

  get inUse(): boolean {
    return this.allParts.some(({ inUse }) => inUse);
  }

  /** Undefined while nothing is known to be on the target. */
  firmware(): Firmware | undefined {
    this.flashed ??= { firmware: lastFirmware(this.station, this.parts.flasher?.takesPrograms === true) };
    return this.flashed.firmware;
  }

  /** A damaged copy of the image gives none. */
  symbols(): Symbols | undefined {
    try {
      const main = this.firmware()?.main;
      if (main && this.flashed) this.flashed.symbols ??= symbolsOf(this.station, main);
    } catch {
      return undefined;
    }
    return this.flashed?.symbols;
  }

  async setFirmware(firmware: Firmware | undefined): Promise<void> {
    if (!firmware) {
      this.events.emit('flash');
      await this.debugger.close();
    }
    updateTargetRecord(this.station, firmware ? recordOf(firmware) : { image: undefined, images: undefined });
    this.flashed = { firmware };
  }

  /** Why there is nothing to talk to, where the target is a process of ours. */
  off(): Failure | undefined {
    return this.parts.simulator?.off();
  }

  /** An emulator that has lost its firmware is no target, though a blank one could be started. */
  async target(call: Call): Promise<Target> {
    const { probe } = this.parts;
    if (!probe) throw unsupported(this.station, 'cpu');
    const off = this.off();
    if (off && readTargetRecord(this.station).image) throw off;
    return targetOf(await probe.attach(call), this.symbols());
  }

  sources(call: Call, target?: Target): Sources {
    const symbols = this.symbols();
    return {
      symbols,
      target,
      reader: new FrameReader(symbols, call.env),
      types: () => this.debugger.types(call),
    };
  }

  async openConsole(call: Call): Promise<void> {
    await this.parts.console?.open(this.log, call);
  }

  /** Throws unless all that the target prints is being stored. */
  async checkConsole(call: Call): Promise<void> {
    if (!this.off()) await this.openConsole(call);
    this.log.check();
  }

  async type(bytes: Buffer): Promise<void> {
    const off = this.off();
    if (off) throw off;
    await this.parts.console?.send(bytes);
  }

  /** Opens the console if need be, and says why that failed. */
  consoleTrouble(call: Call): Promise<string | undefined> {
    return this.openConsole(call).then(() => undefined, errorMessage);
  }

  /** Takes in what the target has printed so far. */
  async drain(): Promise<void> {
    const deadline = Date.now() + CATCH_UP_MS;
    const inFlightMs = this.parts.console?.inFlightMs;
    if (inFlightMs) await sleep(inFlightMs);
    // Twice, so that a whole round of reading lies between.
    await nextTurn().then(() => nextTurn());
    while (this.log.isBehind && Date.now() < deadline) await sleep(10);
  }

  stamp(happening: Happening): Note {
    return { happening, cursor: this.log.end, moment: performance.now() };
  }

  /** Tells every watch, after all that the target has printed so far. */
  async note(happening: Happening): Promise<void> {
    await this.drain();
    this.publish(happening);
  }

  async noteFault(): Promise<void> {
    if (this.boot.hasCrashed) return;
    this.boot.hasCrashed = true;
    await this.note({ kind: 'fault' });
  }

  /** Notes where new console output begins. Call it when the old firmware is silent and the new has not started. */
  async markBoot(): Promise<void> {
    await this.note({ kind: 'reset' });
    this.boot = new Boot();
    updateTargetRecord(this.station, { boot_cursor: this.log.end, halted: false });
  }

  async close(): Promise<void> {
    for (const part of this.allParts) await part.close?.().catch(() => {});
  }

  private publish(happening: Happening): void {
    const note = this.stamp(happening);
    if (this.boot.notes.length < MAX_NOTES) this.boot.notes.push(note);
    this.events.emit('note', note);
    this.events.emit('change');
  }

  /** A console may be read through the probe, and both may belong to the simulator. */
  private get allParts(): Part[] {
    const { console, flasher, power, probe, simulator } = this.parts;
    return [this.debugger, console, flasher, power, probe, simulator].filter((part) => part !== undefined);
  }
}
