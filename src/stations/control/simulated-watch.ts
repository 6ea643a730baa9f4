// A run on a simulated board. The run leads the board's clock, so the same steps give the same events at the same times.
import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { encodePng } from '../../formats/images/png';
import type { SimulationEvent } from '../../formats/simulation/simulation';
import type { Signals } from '../../steps/signals';
import type { Batch, Happening, StationEvent, Stimulus } from '../../steps/station-link';
import { Failure } from '../../system/failure';
import type { Call, RunningBoard } from '../parts/parts';
import type { HeldStation } from './held-station';
import { SimulationNotes, type SimulationReport } from './simulation-notes';
import { findUsedSignals, type UsedSignals } from './used-signals';
import { LONGEST_WAIT_MS, Watch, type WatchRequest } from './watch';

/** The program is held up while this many events wait to be taken. */
const BACKLOG = 5000;
const MICROSECOND = 0.001;

export class SimulatedWatch extends Watch {
  private events: StationEvent[] = [];
  private readonly outputs: UsedSignals['outputs'];
  private readonly uarts: UsedSignals['uarts'];
  private readonly findings: SimulationNotes;
  private values: Signals = {};
  /** The simulated time at the last sign of life, and the host's. */
  private progress = { time: -1, moment: 0 };

  constructor(
    held: HeldStation,
    private readonly runningBoard: RunningBoard,
    request: WatchRequest,
    call: Call,
  ) {
    const { outputs, uarts } = findUsedSignals(runningBoard.simulation.circuit, request.uses ?? []);
    super(held, request, call);
    [this.outputs, this.uarts] = [outputs, uarts];
    this.findings = new SimulationNotes(held, runningBoard, call);
    runningBoard.lead({ hear: (event) => this.hear(event), notice: (notice) => this.findings.take(notice) });
    call.signal.addEventListener('abort', () => runningBoard.lead(undefined));
    this.hear({ kind: 'change' });
    if (runningBoard.simulation.isStill) this.hear({ kind: 'boot' });
  }

  override async next(until: number, isPassive = false): Promise<Batch> {
    const { simulation } = this.runningBoard;
    const goal = Math.min(Math.round(until * 1000), Number.MAX_SAFE_INTEGER);
    const isThere = (): boolean => simulation.isSettled && simulation.now >= goal;
    this.takeNotes();
    if (simulation.isStill && this.events.length === 0 && !isThere() && !this.isOver) {
      this.progress.time = -1;
      simulation.run(goal, isPassive);
    }
    await this.pause(() => this.events.length >= BACKLOG);
    if (simulation.isStill && !this.isOver) await this.check('routine', false);
    this.takeNotes();
    const events = this.events.splice(0);
    this.runningBoard.throttle(false);
    const now = simulation.now / 1000 - (simulation.isSettled ? 0 : MICROSECOND);
    // Once the firmware is gone, nothing more happens, however long one waits.
    const isOut = isThere() || (this.isOver && events.length === 0);
    return { events, now: isOut ? Math.max(now, until) : now };
  }

  override async send(raw: string): Promise<void> {
    if (!(await this.standStill())) return;
    this.push({ kind: 'sent' });
    if (this.runningBoard.simulation.send(Buffer.from(raw, 'latin1'))) return;
    throw new Failure(
      'UNSUPPORTED',
      'The simulated board has no UART as its console, so nothing can be typed to it.',
    );
  }

  override async apply(stimulus: Stimulus): Promise<void> {
    const { simulation } = this.runningBoard;
    if (!(await this.standStill())) return;
    if ('uart' in stimulus)
      simulation.send(Buffer.from(stimulus.raw, 'latin1'), simulation.circuit.uart(stimulus.uart));
    else {
      // The firmware gets to see each value of an input, however soon the next follows.
      if (Object.keys(stimulus.inputs).some((name) => simulation.isUnseen(name)))
        simulation.run(simulation.now, true);
      if (!(await this.standStill())) return;
      for (const [name, value] of Object.entries(stimulus.inputs)) simulation.set(name, value);
    }
    this.push({ kind: 'applied', stimulus });
  }

  override async screenshot(): Promise<string> {
    return encodePng(this.runningBoard.simulation.circuit.picture()).toString('base64');
  }

  /** Waiting in vain takes no time here, and a watchdog may yet bite. */
  override async isIdleForGood(): Promise<boolean> {
    return false;
  }

  override async report(): Promise<SimulationReport> {
    return this.findings.report;
  }

  /** Says whether the board does stand still, and has not ended or stalled instead. */
  private async standStill(): Promise<boolean> {
    while (!this.runningBoard.simulation.isStill && !this.isOver) {
      this.runningBoard.throttle(false);
      await this.pause(() => false);
    }
    return !this.isOver;
  }

  /** Until the board stands still, but no longer than the caller may be kept waiting. */
  private async pause(isEnough: () => boolean): Promise<void> {
    const { simulation } = this.runningBoard;
    const isDone = (): boolean => simulation.isStill || this.isOver || isEnough();
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), LONGEST_WAIT_MS);
    while (!isDone() && !stop.signal.aborted) await once(this.held.events, 'change', stop).catch(() => {});
    clearTimeout(timer);
    this.call.signal.throwIfAborted();
    if (simulation.now !== this.progress.time || simulation.isStill || this.findings.isLooking)
      this.progress = { time: simulation.now, moment: performance.now() };
    else if (performance.now() - this.progress.moment > (this.request.stallMs ?? Infinity) && !this.isOver) {
      this.isOver = true;
      this.push({ kind: 'stalled' });
    }
  }

  /** What the station itself has noticed, such as a crash, happened at the board's present time. */
  private takeNotes(): void {
    const at = this.runningBoard.simulation.now / 1000;
    for (const { happening } of this.notes.splice(0)) this.events.push({ ...happening, at });
  }

  private push(happening: Happening): true {
    this.takeNotes();
    if (this.events.push({ ...happening, at: this.runningBoard.simulation.now / 1000 }) === BACKLOG) {
      this.runningBoard.throttle(true);
      this.held.events.emit('change');
    }
    return true;
  }

  private hear(event: SimulationEvent): boolean {
    switch (event.kind) {
      case 'boot':
        return this.push({ kind: 'entry' });
      case 'still':
        this.held.events.emit('change');
        return false;
      case 'change': {
        const values = Object.fromEntries(this.outputs.map(([name, read]) => [name, read()]));
        if (isDeepStrictEqual(values, this.values)) return false;
        this.values = values;
        return this.push({ kind: 'outputs', values });
      }
      default: {
        const raw = event.bytes.toString('latin1');
        if (event.uart === undefined) return this.push({ kind: 'text', raw, cursor: this.held.log.end });
        const uart = this.uarts.get(event.uart);
        return uart !== undefined && this.push({ kind: 'uart', uart, raw });
      }
    }
  }
}
