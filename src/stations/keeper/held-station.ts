import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from '../../system/failure';
import { unsupported } from '../capabilities';
import { ConsoleCrashes } from '../console/crashes';
import { ConsoleLog } from '../console/log';
import { Debugger } from '../debugger/debugger';
import type { FirstFault } from '../diagnosis/evidence';
import { partsOf } from '../drivers/all';
import { lastFirmware, recordOf, symbolsOf } from '../images/copies';
import type { Firmware } from '../parts/firmware';
import type { Call, Part, Parts } from '../parts/parts';
import type { Station } from '../station';
import { FrameReader } from '../target/frames';
import type { Symbols } from '../target/symbols';
import type { Sources } from '../target/target';
import { type Target, targetOf } from '../target/target';
import { readTargetRecord, updateTargetRecord } from '../target-record';

const CATCH_UP_MS = 1000;

/** What the keeper has noticed since the firmware last started. */
interface Boot {
  firstFault?: FirstFault;
  /** Whether the core has come to the image's entry again. */
  hasRestarted?: boolean;
  /** When the core was last checked for a silent crash. */
  polledAt?: number;
}

/** All that the keeper holds of one station: its parts, its console and what it was last flashed with. */
export class HeldStation {
  readonly log: ConsoleLog;
  readonly crashes: ConsoleCrashes;
  readonly debugger = new Debugger(this);
  boot: Boot = {};
  private flashed: { firmware: Firmware | undefined; symbols?: Symbols } | undefined;

  constructor(
    readonly station: Station,
    readonly parts: Parts = partsOf(station),
  ) {
    this.log = new ConsoleLog(station);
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
    if (!firmware) await this.debugger.close();
    updateTargetRecord(this.station, firmware ? recordOf(firmware) : { image: undefined, images: undefined });
    this.flashed = { firmware };
  }

  /** An emulator that has lost its firmware is no target, though a blank one could be started. */
  async target(call: Call): Promise<Target> {
    const { probe, simulator } = this.parts;
    if (!probe) throw unsupported(this.station, 'cpu');
    const off = simulator && readTargetRecord(this.station).image && simulator.off();
    if (off) throw off;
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

  /** Notes where new console output begins. Call it when the old firmware is silent and the new has not started. */
  async markBoot(): Promise<void> {
    this.boot = {};
    await this.drain();
    updateTargetRecord(this.station, { boot_cursor: this.log.end, halted: false });
  }

  async close(): Promise<void> {
    for (const part of this.allParts) await part.close?.().catch(() => {});
  }

  /** A console may be read through the probe, and both may belong to the simulator. */
  private get allParts(): Part[] {
    const { console, flasher, power, probe, simulator } = this.parts;
    return [this.debugger, console, flasher, power, probe, simulator].filter((part) => part !== undefined);
  }
}
