import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from '../../system/failure';
import { ConsoleLink } from '../console/link';
import { ConsoleLog } from '../console/log';
import { inspectCore, inspectStacks } from '../crash/core';
import type { Overflow } from '../crash/overflow';
import { loadSymbols, type Symbols } from '../crash/symbols';
import type { Bench, Cpu, Driver } from '../drivers/driver';
import { type Station, unsupported } from '../station';
import { updateTargetRecord } from '../target-record';

/** How long bytes that a board has sent may be on their way through USB or the network. */
const IN_FLIGHT_MS = 30;

async function makeDriver(bench: Bench): Promise<Driver> {
  const { target } = bench.station;
  switch (target.driver) {
    case 'fpga':
      return new (await import('../drivers/fpga')).FpgaDriver(bench, target);
    case 'gdb':
      return new (await import('../drivers/gdb/driver')).RemoteGdbDriver(bench, target);
    case 'qemu':
      return new (await import('../drivers/qemu')).QemuDriver(bench, target);
    case 'host':
      return new (await import('../drivers/host')).HostDriver(bench, target);
    case 'commands':
      return (await import('../drivers/commands')).NO_DEBUGGER;
  }
}

/** All that the keeper holds of one station: its driver, its console and the symbols of its image. */
export class Rig implements Bench {
  driver!: Driver;
  readonly log: ConsoleLog;
  readonly link: ConsoleLink | undefined;
  signal = new AbortController().signal;
  env = process.env;
  /** When the core was last checked for a silent crash. */
  polledAt = 0;
  /** What the stacks showed at the first fault since the boot. */
  earlyOverflow: Overflow | undefined;
  private loaded: Symbols | undefined;

  private constructor(readonly station: Station) {
    this.log = new ConsoleLog(station);
    this.link = station.console && new ConsoleLink(station.console, this.log);
  }

  static async create(station: Station): Promise<Rig> {
    const rig = new Rig(station);
    rig.driver = await makeDriver(rig);
    return rig;
  }

  get inUse(): boolean {
    return this.driver.inUse || this.link?.inUse === true;
  }

  cpu(): Promise<Cpu> {
    if (!this.driver.cpu) throw unsupported(this.station, 'cpu');
    return this.driver.cpu();
  }

  symbols(): Symbols | undefined {
    this.loaded ??= loadSymbols(this.station);
    return this.loaded;
  }

  forgetSymbols(): void {
    this.loaded = undefined;
  }

  /** Opens the console if need be, and says why that failed. */
  async consoleTrouble(): Promise<string | undefined> {
    return this.link?.open().then(() => undefined, errorMessage);
  }

  /** Takes in what the target has printed so far. */
  async drain(): Promise<void> {
    const deadline = Date.now() + 1000;
    if (this.link) await sleep(IN_FLIGHT_MS);
    // Twice, so that a whole round of reading lies between.
    await nextTurn().then(() => nextTurn());
    while (this.log.isBehind && Date.now() < deadline) await sleep(IN_FLIGHT_MS);
  }

  async noteFault(cpu: Cpu): Promise<void> {
    const symbols = this.symbols();
    this.earlyOverflow =
      symbols && (await inspectStacks(cpu, symbols, await inspectCore(cpu, symbols, true)));
  }

  async markBoot(): Promise<void> {
    this.earlyOverflow = undefined;
    await this.consoleTrouble();
    await this.drain();
    updateTargetRecord(this.station, { boot_cursor: this.log.end, halted: false });
  }
}
