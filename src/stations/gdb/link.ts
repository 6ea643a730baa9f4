import type { Socket } from 'node:net';
import {
  encodePacket,
  type GdbEvent,
  isErrorReply,
  isHex,
  isOutput,
  isStopReply,
  PacketReader,
} from '../../formats/gdb/packets';
import { clip } from '../../formats/text/text';
import { errorMessage, Failure } from '../../system/failure';
import type { FailureCode } from '../../system/failure-codes';
import { MONITOR_FAILURE } from './quirks';

const MAX_RETRIES = 5;
const INTERRUPT = Buffer.from([3]);
/** QEMU never ends a step of a core that sleeps with no interrupt to wake it. */
const STEP_MS = 1000;
const BUSY = 'It is probably busy with another debugger, as it serves one at a time. Close that one.';

interface Awaited {
  kind: 'reply' | 'stop';
  resolve(body: string): void;
  reject(failure: Failure): void;
}

/** The packet layer of the GDB remote protocol: one request at a time. After any trouble it is closed for good. */
export class GdbLink {
  /** Whether the target runs. A stop reply clears it, whenever one arrives. */
  running = false;
  acknowledges = true;
  /** In this mode the server goes on answering while the target runs, and reports a stop in a notification. */
  isNonStop = false;
  /** Hears of a stop that nobody waits for. */
  onStop: (() => void) | undefined;
  onClose: (() => void) | undefined;
  private stopReply: string | undefined;
  /** In non-stop mode the target runs from the reply to a resume on, and a stop before that reply is an old one. */
  private resumesWithReply = false;
  private failure: Failure | undefined;
  private awaited: Awaited | undefined;
  private unanswered = 0;
  private lastReply = Promise.resolve('');
  private answered = false;
  private lastSent: Buffer = Buffer.alloc(0);
  private retries = 0;
  private output = '';

  constructor(
    private readonly socket: Socket,
    /** Such as "The GDB server at localhost:3333". */
    readonly name: string,
    private readonly timeoutS: number,
  ) {
    const reader = new PacketReader();
    socket.on('data', (chunk: Buffer) => {
      try {
        for (const event of reader.read(chunk)) this.receive(event);
      } catch (error) {
        this.fail(
          'STATION_ERROR',
          `does not speak the GDB protocol (${errorMessage(error)}). Check the port.`,
        );
      }
    });
    const onEnd = (): void =>
      this.fail('STATION_UNREACHABLE', `closed the connection. ${this.answered ? 'Check its log.' : BUSY}`);
    socket.on('error', onEnd).on('end', onEnd).on('close', onEnd).write('+');
  }

  get isOpen(): boolean {
    return !this.failure;
  }

  checkOpen(): undefined {
    if (this.failure) throw this.failure;
  }

  /** The latest stop reply, once. */
  takeStopReply(): string | undefined {
    const { stopReply } = this;
    this.stopReply = undefined;
    return stopReply;
  }

  /** The reply, which is empty for a packet that the server does not know. */
  request(body: string, timeoutS = this.timeoutS): Promise<string> {
    return this.exchange(encodePacket(body), 'reply', timeoutS);
  }

  /** For a request that must be answered OK. `action` completes "could not …". */
  async command(body: string, action: string, timeoutS?: number): Promise<void> {
    const reply = await this.request(body, timeoutS);
    if (reply !== 'OK') throw this.refusal(action, reply);
  }

  async tryMonitor(command: string, timeoutS?: number): Promise<{ ok: boolean; text: string }> {
    this.output = '';
    const reply = await this.request(`qRcmd,${Buffer.from(command).toString('hex')}`, timeoutS);
    const text = isHex(reply) && !isErrorReply(reply) ? Buffer.from(reply, 'hex').toString() : '';
    return { ok: !isErrorReply(reply) && !MONITOR_FAILURE.test(text), text: (this.output + text).trim() };
  }

  async monitor(command: string, timeoutS?: number): Promise<void> {
    const { ok, text } = await this.tryMonitor(command, timeoutS);
    if (!ok) throw this.refusal(`run "${command}"`, text || 'no reason given');
  }

  /** Gives the stop reply. */
  async confirmHalted(): Promise<string> {
    await this.exchange(encodePacket('?'), 'stop', this.timeoutS);
    return this.takeStopReply() ?? '';
  }

  async interrupt(): Promise<void> {
    if (this.running) await this.awaitStopAfter(this.isNonStop ? encodePacket('vCont;t') : INTERRUPT);
  }

  /** Gives the stop reply. */
  async step(): Promise<string> {
    const timer = setTimeout(() => this.socket.write(INTERRUPT), STEP_MS);
    this.running = true;
    await this.awaitStopAfter(encodePacket(this.isNonStop ? 'vCont;s' : 's')).finally(() =>
      clearTimeout(timer),
    );
    return this.takeStopReply() ?? '';
  }

  async resume(): Promise<void> {
    if (this.running) return;
    this.stopReply = undefined;
    if (this.isNonStop) {
      this.resumesWithReply = true;
      await this.command('vCont;c', 'resume the core');
    } else {
      this.send(encodePacket('c'));
      this.running = true;
    }
  }

  /** The server then resumes the core. */
  async detach(): Promise<void> {
    if (!this.isNonStop) await this.interrupt();
    await this.request('D');
  }

  refusal(action: string, reply: string): Failure {
    const said = clip(reply, 200) || 'not supported';
    return new Failure('STATION_ERROR', `${this.name} could not ${action} (${said}). Check its log.`);
  }

  /** Resolves once the server has seen the end, so that it is free for its next client. */
  async close(): Promise<void> {
    if (this.socket.destroyed) return;
    const timer = setTimeout(() => this.socket.destroy(), 500);
    await new Promise((resolve) => this.socket.end().on('close', resolve));
    clearTimeout(timer);
  }

  /** In non-stop mode the request has a reply of its own, and the stop may come before or after it. */
  private async awaitStopAfter(request: Buffer): Promise<void> {
    if (!this.isNonStop) return void (await this.exchange(request, 'stop', this.timeoutS));
    await this.exchange(request, 'reply', this.timeoutS);
    if (this.running) await this.exchange(Buffer.of(), 'stop', this.timeoutS);
  }

  private send(bytes: Buffer): void {
    this.checkOpen();
    [this.lastSent, this.retries] = [bytes, 0];
    this.socket.write(bytes);
  }

  /** Replies carry no mark of their request, so a second request waits for the first. */
  private exchange(bytes: Buffer, kind: Awaited['kind'], timeoutS: number): Promise<string> {
    const start = (): Promise<string> => this.exchangeNow(bytes, kind, timeoutS);
    // The first starts at once, since the stop that it waits for may be about to arrive.
    const reply = (this.unanswered++ > 0 ? this.lastReply.then(start, start) : start()).finally(() => {
      this.unanswered--;
    });
    this.lastReply = reply;
    return reply;
  }

  private async exchangeNow(bytes: Buffer, kind: Awaited['kind'], timeoutS: number): Promise<string> {
    const advice = (): string => (this.answered ? 'Check the probe, or try station_recover.' : BUSY);
    const timer = setTimeout(
      () => this.fail('STATION_TIMEOUT', `gave no answer in ${timeoutS} s. ${advice()}`),
      timeoutS * 1000,
    );
    try {
      return await new Promise((resolve, reject) => {
        this.awaited = { kind, resolve, reject };
        this.send(bytes);
      });
    } finally {
      clearTimeout(timer);
    }
  }

  private receive(event: GdbEvent): void {
    if (event.kind === 'notification') this.deliver(event.body.replace(/^Stop:/, ''));
    else if (event.kind === 'packet') {
      if (this.acknowledges) this.socket.write('+');
      this.deliver(event.body);
    } else if (event.kind === 'damaged' || (event.kind === 'resend' && this.acknowledges)) {
      if (!this.acknowledges || ++this.retries > MAX_RETRIES)
        throw new Error('packets keep arriving damaged');
      this.socket.write(event.kind === 'resend' ? this.lastSent : '-');
    }
  }

  private deliver(body: string): void {
    if (isOutput(body)) {
      this.output = (this.output + Buffer.from(body.slice(1), 'hex').toString()).slice(-1000);
      return;
    }
    const kind = isStopReply(body) ? 'stop' : 'reply';
    if (kind === 'stop') {
      // A second reply to one stop, as after an interrupt that came too late, says less than the first.
      this.stopReply ??= body;
      this.running = false;
    } else {
      this.answered = true;
      if (this.resumesWithReply) [this.running, this.stopReply] = [true, undefined];
      this.resumesWithReply = false;
    }
    if (this.awaited?.kind === kind) {
      this.awaited.resolve(body);
      this.awaited = undefined;
    } else if (kind === 'stop') this.onStop?.();
  }

  private fail(code: FailureCode, what: string): void {
    this.failure ??= new Failure(code, `${this.name} ${what}`);
    this.awaited?.reject(this.failure);
    this.socket.destroy();
    this.onClose?.();
  }
}
