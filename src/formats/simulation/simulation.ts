// Runs simulated firmware in lock step: it stands still until it is told how far to run, and only then do inputs change.
import type { SimulatedBoard } from './board';
import { Circuit } from './circuit';
import type { SignalValue } from './models/model';
import { SignalTrace } from './trace';
import { type Answer, type BoardMessage, formatAnswer, WireReader } from './wire';

/** In the order of `enum sim_restart_cause`. */
const CAUSES = ['reset', 'software', 'watchdog'] as const;

export type SimulationEvent =
  /** Without `uart` it is the console's. */
  | { kind: 'bytes'; bytes: Buffer; uart?: number }
  /** An output may have changed. */
  | { kind: 'change' }
  /** The firmware is before its first instruction. */
  | { kind: 'boot' }
  | { kind: 'still' };

/** Something that is worth a look at the firmware, which waits meanwhile. */
export type Notice =
  | { kind: 'warning'; text: string }
  | { kind: 'restart'; cause: (typeof CAUSES)[number]; by?: string }
  /** A call has read the uptime, after 32 bits of its milliseconds have wrapped. */
  | { kind: 'wrapped' };

export interface SimulationOptions {
  seed: number;
  storage: Map<string, Buffer>;
  /** The kernel's uptime at the first boot, in microseconds. */
  uptime: number;
  /** To the program's stdin. */
  write(text: string): void;
  /** Says whether the event is news, at which the board is to stand still. */
  onEvent(event: SimulationEvent): boolean;
  onNotice(notice: Notice): Promise<void> | undefined;
}

/** A passive run stands still only now and then: after this share of its time so far, within these limits. */
const SLICE = { share: 1 / 16, least: 1e6, most: 60e6 };
const BOARD = 0;
/** Firmware that restarts as it boots must not stop the clock. */
const RESTART_US = 1000;
const POWER_ON = -1;
/** Among the inputs. No signal has this name. */
const ANY_UART = '';

export class Simulation {
  readonly circuit: Circuit;
  readonly trace = new SignalTrace();
  /** In microseconds since the first boot. */
  now = 0;
  isStill = false;
  private reader = new WireReader();
  private readonly console: number | undefined;
  private bootTime = 0;
  private lastCause = POWER_ON;
  private isBooting = true;
  private goal = { until: 0, isPassive: false };
  private hasNews = false;
  /** What has been set since the firmware last ran. */
  private readonly unseenInputs = new Set<string>();
  private readonly readersOfUptime = new Set<number>();

  constructor(
    board: SimulatedBoard,
    private readonly options: SimulationOptions,
  ) {
    this.circuit = new Circuit(board, { ...options, now: () => this.now });
    this.console = this.circuit.uart();
    this.noteChanges();
  }

  /** Whether the firmware has done all that it does at the present time. */
  get isSettled(): boolean {
    return this.isStill && !this.isBooting && this.unseenInputs.size === 0;
  }

  /** Takes what the program has written, one character for each byte. */
  hear(chunk: string): void {
    for (const item of this.reader.read(chunk)) {
      if (typeof item === 'string') this.emit({ kind: 'bytes', bytes: Buffer.from(item, 'latin1') });
      else this.take(item);
    }
  }

  /** The program is gone, and another takes its place. */
  reset(): void {
    [this.reader, this.isStill] = [new WireReader(), false];
    this.restart(CAUSES.indexOf('reset'));
  }

  /** Like `set` and `send`, it is for a board that stands still. A `still` event follows once it does so again. */
  run(until: number, isPassive: boolean): void {
    [this.goal, this.hasNews] = [{ until, isPassive }, false];
    this.runOn();
  }

  set(name: string, value: SignalValue): void {
    this.circuit.input(name)(value);
    this.unseenInputs.add(name);
    if (this.circuit.isAnalog(name)) this.trace.note(this.now, name, value);
    this.noteChanges();
  }

  /** Says whether there is such a UART. */
  send(bytes: Buffer, uart = this.console): boolean {
    if (uart !== undefined) this.circuit.feed(uart, bytes);
    this.unseenInputs.add(ANY_UART);
    return uart !== undefined;
  }

  isUnseen(input: string): boolean {
    return this.unseenInputs.has(input);
  }

  private emit(event: SimulationEvent): void {
    if (this.options.onEvent(event)) this.hasNews = true;
  }

  private noteChanges(part?: number): void {
    for (const [name, value] of this.circuit.traced(part)) this.trace.note(this.now, name, value);
    this.emit({ kind: 'change' });
  }

  private runOn(): void {
    const { until, isPassive } = this.goal;
    const slice = Math.max(SLICE.least, Math.min(SLICE.most, Math.round(this.now * SLICE.share)));
    const end = Math.max(this.now, isPassive ? Math.min(until, this.now + slice) : until);
    const bytes = Uint8Array.of(Number(!isPassive), ...this.circuit.takeInterrupted());
    const holds = this.unseenInputs.size === 0;
    this.unseenInputs.clear();
    [this.isStill, this.isBooting] = [false, false];
    this.answer({ number: end - this.bootTime, bytes, holds });
  }

  private take(message: BoardMessage): void {
    const { part, verb, bytes, isQuestion } = message;
    this.now = this.bootTime + message.time;
    if (verb === 'print')
      this.emit({ kind: 'bytes', bytes, uart: part === BOARD || part === this.console ? undefined : part });
    else if (part === BOARD) this.takeOwn(message);
    else {
      const answer = this.circuit.hear(message) ?? {};
      const warnings = this.circuit.takeWarnings().map((text): Notice => ({ kind: 'warning', text }));
      this.noteChanges(part);
      this.afterNotices(warnings, () => isQuestion && this.answer(answer));
    }
  }

  private answer(answer: Answer): void {
    this.options.write(formatAnswer(answer));
  }

  private afterNotices(notices: Notice[], goOn: () => unknown): void {
    const { reader } = this;
    const looks = notices.flatMap((notice) => this.options.onNotice(notice) ?? []);
    if (looks.length === 0) goOn();
    // A reset may have replaced the program that asked.
    else void Promise.allSettled(looks).then(() => reader === this.reader && goOn());
  }

  private takeOwn({ verb, args: [first, second] }: BoardMessage): void {
    if (verb === 'still') this.standStill();
    else if (verb === 'uptime')
      this.answer({ number: this.lastCause === POWER_ON ? this.options.uptime : 0 });
    else if (verb === 'cause') this.answer({ number: this.lastCause, holds: true });
    else if (verb === 'wrapped') {
      const isNew = !this.readersOfUptime.has(first);
      this.readersOfUptime.add(first);
      this.afterNotices(isNew ? [{ kind: 'wrapped' }] : [], () => this.answer({ holds: true }));
    } else if (verb === 'restart') {
      const notice: Notice = {
        kind: 'restart',
        cause: CAUSES[first] ?? 'software',
        by: this.circuit.nameOf(second),
      };
      this.afterNotices([notice], () => {
        this.restart(first);
        this.answer({});
      });
    }
  }

  private standStill(): void {
    if (this.isBooting) this.emit({ kind: 'boot' });
    else if (this.now < this.goal.until && !this.hasNews) return void this.runOn();
    this.isStill = true;
    this.emit({ kind: 'still' });
  }

  private restart(cause: number): void {
    this.circuit.restart();
    this.noteChanges();
    [this.lastCause, this.bootTime, this.isBooting] = [cause, this.now + RESTART_US, true];
  }
}
