import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseStopReply, SIGTRAP, type StopReply } from '../../formats/gdb/packets';
import type { MemoryRegion, TargetDescription } from '../../formats/gdb/xml';
import { Failure } from '../../system/failure';
import { Turns } from '../../system/turns';
import type { Breakpoint, Core, Registers, RunControl, Stop } from '../parts/core';
import { type BreakpointEntry, BreakpointTable } from './breakpoints';
import { type GdbConnection, readMemoryMap } from './handshake';
import { readInChunks, readOnce, writeInChunks } from './memory';
import { encodeRegister, readRegisters } from './registers';

const RESET_TRIES = 6;
const RESET_PAUSE_MS = 250;
/** A look that has waited for a breakpoint's `onHit` would else find the core there, and take it for parked. */
const RUN_ON_MS = 20;
/** How long a server gets to take our leave. */
const LEAVE_MS = 1000;
const REQUESTED: Stop = { reason: 'request' };

/** A core behind a GDB server. Its methods may be called at any time; they take turns on the one connection. */
export class GdbCore implements Core, RunControl {
  readonly description: TargetDescription;
  readonly readsLive: boolean;
  readonly unbreaksLive: boolean;
  readonly isEmulated: boolean;
  readonly control = this;
  foundAt: number | undefined;
  /** Undefined while the core is meant to run, also if a look has paused it. */
  private stop: Stop | undefined = REQUESTED;
  private pauses = 0;
  private readonly table: BreakpointTable;
  private readonly turns = new Turns();
  private readonly events = new EventEmitter();

  constructor(readonly connection: GdbConnection) {
    const { link, quirks, description, readsLive } = connection;
    this.description = description;
    this.readsLive = readsLive;
    this.unbreaksLive = quirks.unbreaksLive === true;
    this.isEmulated = quirks.isEmulator === true;
    this.table = new BreakpointTable(link);
    // A lost connection is reported by the next operation.
    link.onStop = () => void this.turns.takeAnew(() => this.paused(async () => {})).catch(() => {});
    link.onClose = () => this.events.emit('change');
  }

  stopped(): Promise<Stop | undefined> {
    return this.turns.take(async () => this.connection.link.checkOpen() ?? this.stop);
  }

  halt(): Promise<void> {
    return this.paused(async () => this.setStop(this.stop ?? REQUESTED));
  }

  resume(): Promise<void> {
    return this.turns.take(async () => {
      this.stop = undefined;
      if (this.pauses === 0) await this.connection.link.resume();
    });
  }

  paused<T>(work: () => Promise<T>): Promise<T> {
    return this.turns.take(async () => {
      const { link } = this.connection;
      this.pauses++;
      try {
        await this.interrupt();
        return await work();
      } finally {
        if (--this.pauses === 0 && !this.stop && link.isOpen) await link.resume();
      }
    });
  }

  resetAndHalt(): Promise<void> {
    const { link, quirks } = this.connection;
    return this.paused(async () => {
      this.setStop(REQUESTED);
      this.foundAt = undefined;
      await this.table.removeAll(({ onHit }) => onHit);
      for (let tries = 1; ; tries++) {
        for (const command of quirks.reset) await link.monitor(command);
        if (this.isReady(await readRegisters(link, this.description.registers, []))) return;
        if (tries === RESET_TRIES) throw this.notReady('Check its log and the probe.');
        await sleep(RESET_PAUSE_MS);
      }
    });
  }

  async registers(special: string[] = []): Promise<Registers> {
    const { link } = this.connection;
    const registers = await this.paused(() => readRegisters(link, this.description.registers, special));
    if (!this.isReady(registers)) throw this.notReady('station_reset cures that.');
    return registers;
  }

  read(address: number, length: number): Promise<Buffer> {
    return this.together(() => readInChunks(this.connection, address, length));
  }

  readOnce(address: number, length: number): Promise<Buffer> {
    return this.together(() => readOnce(this.connection, address, length));
  }

  write(address: number, data: Buffer): Promise<void> {
    return this.together(() => writeInChunks(this.connection, { address, data }));
  }

  memoryMap(): Promise<MemoryRegion[]> {
    return this.paused(() => readMemoryMap(this.connection));
  }

  setRegister(name: string, value: bigint): Promise<void> {
    const { link } = this.connection;
    const register = this.description.registers.find((known) => known.name === name);
    if (!register) throw link.refusal(`set ${name}`, 'no such register');
    const packet = `P${register.number.toString(16)}=${encodeRegister(value, register)}`;
    return this.paused(() => link.command(packet, `set ${name}`));
  }

  step(): Promise<Stop> {
    return this.paused(async () => {
      const reply = parseStopReply(await this.connection.link.step());
      if (reply.signal !== SIGTRAP) return REQUESTED;
      return reply.watch ? { reason: 'watchpoint', ...reply.watch } : { reason: 'step' };
    });
  }

  async waitForStop(signal: AbortSignal): Promise<Stop> {
    for (;;) {
      this.connection.link.checkOpen();
      if (this.stop) return this.stop;
      await once(this.events, 'change', { signal });
    }
  }

  addBreakpoint(
    breakpoint: Breakpoint,
    onHit?: () => Promise<void>,
  ): ReturnType<RunControl['addBreakpoint']> {
    return this.paused(async () => {
      const entry = await this.table.add({ ...breakpoint, onHit });
      return entry && (() => this.removeBreakpoint(entry));
    });
  }

  /** Leaves no breakpoint behind, and the server free for its next client. `endServer` is for a server of our own. */
  async close(endServer?: () => Promise<void>): Promise<void> {
    const { link, quirks } = this.connection;
    const leave = async (): Promise<void> => {
      if (!this.table.isEmpty) await this.paused(() => this.table.removeAll());
      const wouldResume = this.stop && quirks.resumesWhenLeft;
      if (wouldResume && endServer && !this.table.hasPatched) await endServer();
      else if (quirks.mustDetach) await link.detach();
    };
    await Promise.race([this.turns.take(leave).catch(() => {}), sleep(LEAVE_MS, undefined, { ref: false })]);
    await link.close();
  }

  private removeBreakpoint(entry: BreakpointEntry): Promise<void> {
    const remove = (): Promise<void> => this.table.remove(entry);
    return this.unbreaksLive && entry.onHit ? this.together(remove) : this.paused(remove);
  }

  private setStop(stop: Stop): void {
    this.stop = stop;
    this.events.emit('change');
  }

  /** Halts the core, and deals with a stop of its own that came first. */
  private async interrupt(mayRunOn = true): Promise<void> {
    const { link } = this.connection;
    const wasAsked = link.running;
    await link.interrupt();
    const reply = link.takeStopReply();
    if (reply !== undefined && !this.stop) await this.explain(parseStopReply(reply), wasAsked, mayRunOn);
  }

  private async explain(
    { signal, watch, isInterrupt }: StopReply,
    wasAsked: boolean,
    mayRunOn: boolean,
  ): Promise<void> {
    if (isInterrupt) return;
    if (watch) return this.setStop({ reason: 'watchpoint', ...watch });
    const hit = this.table.isEmpty ? [] : this.table.at(Number((await this.registers()).PC));
    const hooks = hit.filter(({ onHit }) => onHit);
    for (const hook of hooks) await this.table.remove(hook).then(hook.onHit);
    if (hit.length > hooks.length) return this.setStop({ reason: 'breakpoint' });
    if (hooks.length > 0) return mayRunOn ? this.runOn() : undefined;
    // Not every probe's server says that it was a watchpoint, and J-Link answers an interrupt as it does a trap.
    const [watchpoint] = signal === SIGTRAP && !this.isEmulated ? this.table.watchpoints : [];
    if (watchpoint)
      this.setStop({ reason: 'watchpoint', kind: watchpoint.kind, address: watchpoint.address });
    else if (!wasAsked) this.setStop({ reason: 'signal', signal });
  }

  private async runOn(): Promise<void> {
    await this.connection.link.resume();
    await sleep(RUN_ON_MS);
    // Only once, or firmware that keeps restarting would keep everyone else waiting.
    await this.interrupt(false);
  }

  together<T>(work: () => Promise<T>): Promise<T> {
    return this.readsLive ? this.turns.take(work) : this.paused(work);
  }

  private isReady({ PC }: Registers): boolean {
    return PC === undefined || PC !== this.connection.quirks.unreadyValue;
  }

  private notReady(advice: string): Failure {
    const { name } = this.connection.link;
    return new Failure(
      'STATION_ERROR',
      `${name} has no real register values; it was reset before it was ready. ${advice}`,
    );
  }
}
