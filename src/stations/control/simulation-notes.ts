// What a simulated board has to say of a run, beside its verdict. gdb finds the user's line for each thing.
import type { Notice } from '../../formats/simulation/simulation';
import type { SignalChanges } from '../../formats/simulation/trace';
import { toSeconds } from '../../formats/text/duration';
import { locateProgram } from '../debugger/locate';
import type { Diagnosis } from '../diagnosis/diagnose';
import type { Frame } from '../parts/debuggee';
import type { Call, RunningBoard } from '../parts/parts';
import type { HeldStation } from './held-station';

/** Each look stops the program for a while. */
const MAX_LOOKS = { warning: 10, restart: 3, wrapped: 12 };
const MAX_RESTARTS = 5;

export interface Remark {
  text: string;
  place: Frame | undefined;
}

/** With the thread that ran just before, at its line in the user's code. If none ran, with those that waited. */
export interface Restart extends Pick<Diagnosis, 'thread' | 'threads'>, Partial<Omit<Frame, 'address'>> {
  at_s: number;
  cause: 'software' | 'watchdog';
  watchdog?: string;
}

export interface SimulationReport {
  /** In microseconds since the run began. */
  end: number;
  uptimeMs: number;
  signals: SignalChanges;
  warnings: Remark[];
  /** The inputs that were read and never set, with their values. */
  defaults: string[];
  /** The user's lines that read `k_uptime_get_32` after it had wrapped. */
  readsAfterWrap: Frame[];
  /** The first few, and the last. */
  restarts: Restart[];
}

export class SimulationNotes {
  private readonly found: Pick<SimulationReport, 'warnings' | 'readsAfterWrap' | 'restarts'> = {
    warnings: [],
    readsAfterWrap: [],
    restarts: [],
  };
  private readonly looks = { warning: 0, restart: 0, wrapped: 0 };
  private pendingLooks = 0;

  constructor(
    private readonly held: HeldStation,
    private readonly runningBoard: RunningBoard,
    private readonly call: Call,
  ) {}

  get isLooking(): boolean {
    return this.pendingLooks > 0;
  }

  get report(): SimulationReport {
    const { simulation, uptimeMs } = this.runningBoard;
    const { warnings, ...found } = this.found;
    const unplaced = simulation.circuit.doubts().map((text) => ({ text, place: undefined }));
    return {
      ...found,
      end: simulation.now,
      uptimeMs: uptimeMs + simulation.now / 1000,
      defaults: simulation.circuit.defaults(),
      signals: simulation.trace.changes,
      warnings: [...warnings, ...unplaced],
    };
  }

  take(notice: Notice): Promise<void> | undefined {
    const { warnings, readsAfterWrap, restarts } = this.found;
    if (notice.kind === 'wrapped')
      return this.look(notice, ({ location, callers = [] }) => {
        const frames = [location, ...callers];
        const caller = frames[frames.findIndex((frame) => frame?.function === 'k_uptime_get_32') + 1];
        const own = location?.own_frame;
        if (own && caller?.file === own.file && caller.line === own.line) readsAfterWrap.push(own);
      });
    if (notice.kind === 'warning') {
      const remark: Remark = { text: notice.text, place: undefined };
      warnings.push(remark);
      return this.look(notice, ({ location }) =>
        Object.assign(remark, { place: location?.own_frame ?? undefined }),
      );
    }
    const cause = notice.cause === 'watchdog' ? 'watchdog' : 'software';
    const restart: Restart = {
      at_s: toSeconds(this.runningBoard.simulation.now / 1000),
      cause,
      watchdog: notice.by,
    };
    restarts[Math.min(restarts.length, MAX_RESTARTS - 1)] = restart;
    return this.look(notice, ({ location, thread, threads }) => {
      const { address: _, ...place } = location?.own_frame ?? {};
      Object.assign(restart, thread === undefined ? { threads } : { thread, ...place });
    });
  }

  private look({ kind }: Notice, use: (seen: Partial<Diagnosis>) => unknown): Promise<void> | undefined {
    const { held, call } = this;
    if (this.looks[kind]++ >= MAX_LOOKS[kind] || held.debugger.trace?.isActive) return undefined;
    this.pendingLooks++;
    return held.turns
      .takeAnew(async () => void use(await locateProgram(held, call)))
      .finally(() => this.pendingLooks--);
  }
}
