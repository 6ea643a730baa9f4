// A station's stream of events, and the actions of whoever follows it.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Batch, Happening, StationEvent, StationLink, Stimulus } from '../../steps/station-link';
import type { Uses } from '../../steps/step';
import { QUIET_MS } from '../../steps/typist';
import { Failure, toFailure } from '../../system/failure';
import { toMessage } from '../../system/helper-process';
import { KiB } from '../../system/limits';
import { readConsole } from '../console/log';
import { logDelayMs } from '../inspection/deferred-log';
import { isIdleForGood } from '../inspection/timeout';
import type { Call } from '../parts/parts';
import { readTargetRecord } from '../target-record';
import { evaluate, stopsSoFar } from './debugging';
import type { HeldStation, Note } from './held-station';
import type { SimulationReport } from './simulation-notes';
import { controlOf, type LookKind, type TargetControl } from './target-control';
import { removeTraps } from './traps';

const BATCH_BYTES = 32 * KiB;
const LOOK_MS = { routine: 40, incidental: 100 };
/** A caller hears from us at least this often, and can then check that the station is still theirs. */
export const LONGEST_WAIT_MS = 200;
const LOST_OUTPUT = 'Console output was lost before it could be judged. Print less, and run again.';

export interface WatchRequest {
  /** Where in the console to begin. */
  cursor: number;
  /** The image that a run has flashed. Without it, the watch takes the target as it comes, and disturbs nothing. */
  sha256?: string;
  /** For tests that fault on purpose, and must not be halted at it. */
  toleratesFaults?: boolean;
  /** What each step uses of the board. */
  uses?: Uses[];
  /** How long the target's clock may stand still. */
  stallMs?: number;
}

export interface WatchLink extends StationLink {
  /** Only a simulated board has one. */
  report(): Promise<SimulationReport | undefined>;
}

export class Watch implements WatchLink {
  private cursor: number;
  protected readonly notes: Note[];
  private readonly zero: number;
  private readonly control: TargetControl;
  /** Otherwise the caller only listens, as `station_console` does. */
  private readonly isRun: boolean;
  /** Whether the target has been seen to crash, end or vanish, so that there is nothing left to look for. */
  protected isOver = false;
  private hasStoppedTrapping = false;
  private stops = '';

  constructor(
    protected readonly held: HeldStation,
    protected readonly request: WatchRequest,
    protected readonly call: Call,
  ) {
    const isRun = request.sha256 !== undefined;
    this.cursor = request.cursor;
    this.notes = isRun ? [...held.boot.notes] : [];
    this.zero = isRun ? held.startedAt : performance.now();
    this.isRun = isRun;
    this.control = controlOf(held);
    const onNote = (note: Note): void => void this.notes.push(note);
    const onFlash = (): void => {
      // Whoever knows the lease's `session_id` can flash.
      const message = `Other firmware was flashed to station ${held.station.name} during this run. Run it again.`;
      if (isRun) this.lose(new Failure('IMAGE_REPLACED', message));
    };
    held.events.on('note', onNote).on('flash', onFlash);
    if (readTargetRecord(held.station).image?.sha256 !== request.sha256) onFlash();
    call.signal.addEventListener('abort', () => {
      held.events.off('note', onNote).off('flash', onFlash);
      void this.inTurn(() => this.stopTrapping());
    });
    void this.keepLooking().catch(() => {});
  }

  async next(until: number): Promise<Batch> {
    const limit = Math.min(until, this.now + LONGEST_WAIT_MS);
    for (;;) {
      const batch = this.collect();
      if (batch.events.length > 0 || batch.now >= limit) return batch;
      const signal = AbortSignal.timeout(Math.ceil(limit - batch.now));
      await once(this.held.events, 'change', { signal }).catch(() => {});
    }
  }

  send(raw: string): Promise<void> {
    return this.inTurn(async () => {
      await this.held.checkConsole(this.call);
      this.add({ kind: 'sent' });
      await this.held.type(Buffer.from(raw, 'latin1'));
    });
  }

  async apply(_stimulus: Stimulus): Promise<void> {
    throw this.notSimulated();
  }

  async screenshot(): Promise<string> {
    throw this.notSimulated();
  }

  async report(): Promise<SimulationReport | undefined> {
    return undefined;
  }

  reset(): Promise<void> {
    return this.inTurn(async () => {
      // The reset would wipe out a crash that has not been noticed yet.
      await this.check('last');
      if (!this.isOver && !this.held.boot.hasCrashed) await this.control.restart({}, this.call);
    });
  }

  evaluate(expressions: string[]): ReturnType<StationLink['evaluate']> {
    const { held, call } = this;
    const { simulator } = held.parts;
    const ask = (): ReturnType<StationLink['evaluate']> => evaluate(held, { expressions }, call);
    return this.inTurn(() =>
      ask().catch(async (error) => {
        // native_sim announces a reboot before it ends. It is then started anew, and has yet to set its variables.
        if (!simulator?.debuggee || (await simulator.exit())) throw error;
        await sleep(QUIET_MS);
        return ask();
      }),
    );
  }

  isIdle(): Promise<boolean> {
    return this.inTurn(() => this.control.isIdle(this.call));
  }

  logDelayMs(): Promise<number> {
    return this.inTurn(() => logDelayMs(this.held, this.now, this.call));
  }

  isIdleForGood(): Promise<boolean> {
    return this.inTurn(async () => {
      if (!this.isRun || !(await isIdleForGood(this.held, this.call))) return false;
      await this.held.drain();
      return true;
    });
  }

  finish(): Promise<void> {
    const { held, call } = this;
    return this.inTurn(async () => {
      if (this.isRun) {
        const mayBeCrashed = await this.stopTrapping();
        await this.check('last', mayBeCrashed);
        await held
          .checkConsole(call)
          .catch((error) => this.add({ kind: 'gap', failure: toMessage(toFailure(error)) }));
        await held.drain();
      }
      this.isOver = true;
      this.add({ kind: 'end' });
    });
  }

  protected inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.held.turns.takeAnew(work);
  }

  protected get now(): number {
    return this.timeOf(performance.now());
  }

  private notSimulated(): Failure {
    return new Failure('UNSUPPORTED', 'This firmware has no simulated board. Build it with simulate: true.');
  }

  private timeOf(moment: number): number {
    return Math.max(0, moment - this.zero);
  }

  protected add(happening: Happening): void {
    this.notes.push(this.held.stamp(happening));
    this.held.events.emit('change');
  }

  private lose(error: unknown): void {
    this.isOver = true;
    this.add({ kind: 'lost', failure: toMessage(toFailure(error)) });
  }

  /** Merges the console's text with the notes, each of which belongs at a cursor. */
  private collect(): Batch {
    const { log, station } = this.held;
    const events: StationEvent[] = [];
    const wanted = Math.min(BATCH_BYTES, log.end - this.cursor);
    const { start, bytes } =
      wanted > 0 ? readConsole(station, this.cursor, wanted) : { start: this.cursor, bytes: Buffer.of() };
    const hasLostOutput = start > this.cursor || (wanted > 0 && bytes.length === 0);
    if (hasLostOutput && this.isRun && !this.isOver) this.lose(new Failure('STATION_ERROR', LOST_OUTPUT));
    const end = bytes.length > 0 ? start + bytes.length : log.end;
    this.cursor = bytes.length > 0 ? start : end;
    for (;;) {
      const [note] = this.notes;
      if (note && note.cursor <= this.cursor) {
        events.push({ ...note.happening, at: this.timeOf(note.moment) });
        this.notes.shift();
      } else if (this.cursor < end) {
        const { cursor } = this;
        const arrival = log.arrivalOf(cursor);
        this.cursor = Math.min(end, arrival.end, note?.cursor ?? end);
        const raw = bytes.toString('latin1', cursor - start, this.cursor - start);
        events.push({ kind: 'text', raw, cursor, at: this.timeOf(arrival.moment) });
      } else break;
    }
    // What is left may have come at the very time of the last event.
    const now = end < log.end ? (events.at(-1)?.at ?? 0) - 0.001 : this.now;
    return { events, now };
  }

  private async keepLooking(): Promise<void> {
    const look = this.isRun ? 'routine' : 'incidental';
    for (;;) {
      await sleep(LOOK_MS[look], undefined, { signal: this.call.signal });
      await this.inTurn(() => this.check(look));
    }
  }

  protected async check(look: LookKind, asksTarget = true): Promise<void> {
    if (this.isOver || this.call.signal.aborted) return;
    // A core that cannot be asked is no reason for a bystander to stop listening.
    if (!this.isRun) return this.checkTarget(look).catch(() => {});
    try {
      this.checkStation();
      if (asksTarget) await this.checkTarget(look);
    } catch (error) {
      this.lose(error);
    }
  }

  private checkStation(): void {
    const { held } = this;
    held.log.check();
    held.parts.checkPresent?.();
    const stops = stopsSoFar(held);
    if (!stops || JSON.stringify(stops) === this.stops) return;
    this.stops = JSON.stringify(stops);
    this.add({ kind: 'stops', ...stops });
  }

  private async checkTarget(look: LookKind): Promise<void> {
    const { held, control, call, isRun } = this;
    const hasEnded = held.off() !== undefined;
    if ((this.request.toleratesFaults && !hasEnded) || !(await control.deservesLook(look, call))) return;
    const seen = await control.sight(call);
    if (seen.state === 'off' && isRun) throw held.off();
    if (seen.state !== 'crashed' && !(seen.state === 'exited' && isRun)) return;
    await held.drain();
    this.isOver = true;
    const exit = seen.source === 'exit' && isRun ? seen.exit : undefined;
    this.add(exit ? { kind: 'exit', code: exit.code, signal: exit.signal } : { kind: 'fault' });
  }

  /** Says whether the target still needs its last look. */
  private async stopTrapping(): Promise<boolean> {
    const { held } = this;
    if (!this.isRun || this.hasStoppedTrapping) return true;
    this.hasStoppedTrapping = true;
    const isTrapped = held.isTrapping && held.boot.traps.size > 0 && held.parts.probe?.inUse;
    held.isTrapping = false;
    if (!isTrapped) return true;
    return held
      .target(this.call)
      .then((target) => removeTraps(held, target))
      .catch(() => true);
  }
}
