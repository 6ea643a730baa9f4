// A GDB server of our own in front of a core. Through it a gdb shares the keeper's one connection.
import { AsyncResource } from 'node:async_hooks';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { encodePacket, type GdbEvent, PacketReader, WATCH_FIELDS } from '../../formats/gdb/packets';
import { listenForProgram } from '../../system/local-socket';
import { PACKET_KINDS } from '../gdb/breakpoints';
import { decodeRegister, encodeRegister } from '../gdb/registers';
import type { Registers, Stop } from '../parts/core';
import type { Target } from '../target/target';
import { StubBreakpoints } from './stub-breakpoints';

const PACKET_BYTES = 0x1000;
const [OK, ERROR, UNKNOWN] = ['OK', 'E01', ''];
const [INTERRUPTED, TRAPPED, KILLED] = ['S02', 'S05', 'X09'];

/** The person whose own gdb is served. Only that may write to the target, and reset it. */
export interface Owner {
  reset(): Promise<Target>;
}

const hex = (digits = ''): number => Number.parseInt(digits, 16);

function stopReply(stop: Stop): string {
  if (stop.reason === 'request') return INTERRUPTED;
  if (stop.reason === 'signal') return `S${stop.signal.toString(16).padStart(2, '0')}`;
  if (stop.reason !== 'watchpoint' || stop.kind === 'code' || stop.kind === 'patch') return TRAPPED;
  return `T05${WATCH_FIELDS[stop.kind]}:${stop.address.toString(16)};`;
}

/** It serves the first client on a loopback port, and no other. The core must be still when that connects. */
export class Stub {
  breakpoints: StubBreakpoints;
  /** Resolves when the client has left. */
  readonly left: Promise<unknown>;
  private readonly server = createServer({ noDelay: true });
  private readonly closing = new AbortController();
  private socket: Socket | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private acknowledges = true;
  private isInterrupted = false;
  private known: Registers | undefined;
  private shown: Registers | undefined;
  private caller = new AsyncResource('Stub');

  constructor(
    /** A reset gives an emulator a new core. */
    public target: Target,
    private readonly owner?: Owner,
  ) {
    this.breakpoints = new StubBreakpoints(target);
    this.left = once(this.closing.signal, 'abort');
    const reader = new PacketReader();
    const receive = (chunk: Buffer): void => {
      try {
        for (const event of reader.read(chunk)) this.caller.runInAsyncScope(() => this.receive(event));
      } catch {
        this.socket?.destroy();
      }
    };
    this.server.maxConnections = 1;
    this.server.once('connection', (socket) => {
      this.server.close();
      this.socket = socket
        .on('data', receive)
        .on('error', () => {})
        .on('close', () => this.closing.abort());
    });
  }

  get hasClient(): boolean {
    return this.socket !== undefined;
  }

  /**
   * From now on it shows these registers and no others, or else the core's own.
   * Called during a pause of the core, it acts as part of that pause.
   */
  show(registers: Registers | undefined): void {
    [this.shown, this.known, this.caller] = [registers, undefined, new AsyncResource('Stub')];
  }

  /** Gives the address for `target remote`. */
  async listen(): Promise<string> {
    const address = await listenForProgram(this.server);
    return 'path' in address ? address.path : `127.0.0.1:${address.port}`;
  }

  /** Leaves no breakpoint behind, however the client went. */
  async close(): Promise<void> {
    this.closing.abort();
    this.server.close();
    this.socket?.destroy();
    await this.queue;
    await this.breakpoints.removeAll();
  }

  private receive(event: GdbEvent): void {
    if (event.kind === 'interrupt') {
      this.isInterrupted = true;
      this.target.core.halt().catch(() => {});
    }
    if (event.kind !== 'packet') return;
    if (this.acknowledges) this.socket?.write('+');
    this.queue = this.queue.then(async () => {
      const reply = await this.answer(event.body).catch(() => (/^[cs]/i.test(event.body) ? KILLED : ERROR));
      this.socket?.write(encodePacket(reply));
    });
  }

  private async answer(packet: string): Promise<string> {
    const { core } = this.target;
    const [first, second, third] = packet.slice(1).split(/[,:=;]/);
    switch (packet[0]) {
      case '?':
        return TRAPPED;
      // gdb asks one by one for those that this reply leaves out.
      case 'g':
        return this.register(core.description.registers[0]?.number);
      case 'p':
        return this.register(hex(first));
      case 'm':
        return (await core.read(hex(first), Math.min(hex(second), PACKET_BYTES / 2))).toString('hex');
      case 'P':
        return this.setRegister(hex(first), second ?? '');
      case 'M':
        if (!this.owner || !core.write) return ERROR;
        await core.write(hex(first), Buffer.from(third ?? '', 'hex'));
        return OK;
      case 'Z':
      case 'z': {
        const kind = PACKET_KINDS[hex(first)];
        if (!kind) return UNKNOWN;
        const breakpoint = { kind, address: hex(second), length: hex(third) };
        if (packet[0] === 'Z') return (await this.breakpoints.add(breakpoint)) ? OK : ERROR;
        await this.breakpoints.remove(breakpoint);
        return OK;
      }
      case 'c':
      case 'C':
        return this.run(false);
      case 's':
      case 'S':
        return this.run(true);
      case 'D':
      case 'H':
      case 'T':
        return OK;
      default:
        return this.query(packet);
    }
  }

  private async query(packet: string): Promise<string> {
    if (packet.startsWith('qSupported'))
      return `PacketSize=${PACKET_BYTES.toString(16)};qXfer:features:read+;QStartNoAckMode+`;
    if (packet === 'qAttached') return '1';
    if (packet === 'QStartNoAckMode') {
      this.acknowledges = false;
      return OK;
    }
    if (packet.startsWith('qRcmd,')) return this.monitor(Buffer.from(packet.slice(6), 'hex').toString());
    const [, offset, length] = /^qXfer:features:read:target\.xml:(\w+),(\w+)/.exec(packet) ?? [];
    if (!offset) return UNKNOWN;
    // The documents that were included have each brought their own heading.
    const xml = this.target.core.description.xml.replace(/<\?xml.*?\?>|<!DOCTYPE.*?>/gs, '');
    const end = hex(offset) + hex(length);
    return (end < xml.length ? 'm' : 'l') + xml.slice(hex(offset), end);
  }

  private async monitor(command: string): Promise<string> {
    const { owner } = this;
    if (!owner || !/^reset\b/.test(command))
      return Buffer.from('The only monitor command is "reset".\n').toString('hex');
    this.known = undefined;
    await this.breakpoints.removeAll();
    this.target = await owner.reset();
    this.breakpoints = new StubBreakpoints(this.target);
    return OK;
  }

  private async register(number: number | undefined): Promise<string> {
    const { core } = this.target;
    const register = core.description.registers.find((known) => known.number === number);
    if (!register) return ERROR;
    const { name, bytes } = register;
    if (!this.shown && this.known?.[name] === undefined)
      this.known = { ...this.known, ...(await core.registers([name])) };
    const value = (this.shown ?? this.known)?.[name];
    return value === undefined ? 'xx'.repeat(bytes) : encodeRegister(value, register);
  }

  private async setRegister(number: number, digits: string): Promise<string> {
    const { control, description } = this.target.core;
    const register = description.registers.find((known) => known.number === number);
    const value = register && decodeRegister(digits, register);
    if (!this.owner || !control || !register || value === undefined) return ERROR;
    this.known = undefined;
    await control.setRegister(register.name, value);
    return OK;
  }

  private async run(isStep: boolean): Promise<string> {
    const { core } = this.target;
    if (!core.control) return ERROR;
    this.known = undefined;
    // gdb steps once after a watchpoint, to let the write happen. Cortex-M hardware stops when it has.
    if (this.breakpoints.takeFinishedWrite() && isStep) return TRAPPED;
    let stop: Stop = { reason: 'request' };
    // An interrupt may come between two of the steps that make up a line.
    if (!this.isInterrupted) {
      if (!isStep) await core.resume();
      stop = await (isStep ? core.control.step() : core.control.waitForStop(this.closing.signal));
    }
    if (stop.reason === 'request') this.isInterrupted = false;
    if (stop.reason === 'watchpoint') await this.breakpoints.noteWrite();
    return stopReply(stop);
  }
}
