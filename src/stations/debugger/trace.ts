import { type MiTuple, miText } from '../../formats/gdb/mi';
import { clip, plural } from '../../formats/text/text';
import { Failure, toFailure } from '../../system/failure';
import { fitInAnswer } from '../../tool/budget';
import { listBreakpoints } from '../gdb/mi/breakpoints';
import { checkExpression, evaluateNumber } from '../gdb/mi/expression';
import { GdbRefusal } from '../gdb/mi/process';
import type { Control, Shortage } from '../parts/debuggee';
import type { Call } from '../parts/parts';
import type { Sources } from '../target/target';
import type { DebuggedStation } from './debugger';
import { commandFor, type StopPlan, setGoal } from './goal';
import { describeStop, enterStop, type RecordedStop } from './stop';

const ARRIVALS = ['breakpoint-hit', 'watchpoint-trigger', 'end-stepping-range', 'function-finished'];

export interface TraceOptions {
  /** Whether the target has yet to run its first instruction. */
  isAtReset: boolean;
  /** What the target does after the last stop. */
  afterwards: 'halted' | 'running';
  timeoutS: number;
}

export interface Stops {
  stops: RecordedStop[];
  /** How many stops before the last did not fit in the answer. */
  stops_left_out?: number;
  /** Says why the stops are elsewhere, or fewer, than was asked for. */
  note?: string;
}

function outOfComparators({ of, taken }: Shortage): Failure {
  const advice =
    of === 'watchpoint'
      ? 'Watch one aligned member of at most 4 bytes.'
      : 'An inlined function needs one for each copy, so choose a line in its caller.';
  return new Failure(
    'LIMIT_EXCEEDED',
    `The core took ${plural(taken, `hardware ${of}`)}, and this needs more. ${advice}`,
  );
}

/** Runs a target from stop to stop, and records each. However it ends, it leaves no breakpoint. */
export class StopTrace {
  isActive = true;
  /** Whether the target stopped for a reason of its own, such as a breakpoint instruction or its end. */
  wasDiverted = false;
  failure: Failure | undefined;
  readonly recorded: RecordedStop[] = [];
  readonly ended: Promise<void>;
  private note: string | undefined;
  private readonly ending = new AbortController();

  private constructor(
    private readonly control: Control,
    private readonly plan: StopPlan,
    private readonly sources: Sources,
    options: TraceOptions,
  ) {
    this.ended = this.run(options);
  }

  static async start(
    held: DebuggedStation,
    plan: StopPlan,
    options: TraceOptions,
    call: Call,
  ): Promise<StopTrace> {
    const debuggee = await held.debugger.debuggee(call);
    const sources = held.sources(call, held.parts.probe && (await held.target(call)));
    return new StopTrace(await debuggee.control(), plan, sources, options);
  }

  /** The last stop always fits, since the target may still be there. */
  get stops(): Stops {
    const { recorded } = this;
    const first = recorded.length > 1 ? fitInAnswer(recorded.slice(0, -1), 0.55) : [];
    const stops = [...first, ...recorded.slice(-1)];
    return { stops, stops_left_out: recorded.length - stops.length || undefined, note: this.note };
  }

  end(): Promise<void> {
    this.ending.abort();
    return this.ended;
  }

  private async run({ isAtReset, afterwards, timeoutS }: TraceOptions): Promise<void> {
    const { control, plan } = this;
    const timer = setTimeout(() => this.ending.abort(), timeoutS * 1000);
    let leave = afterwards;
    try {
      this.note = await setGoal(control.gdb, plan.goal, this.sources, isAtReset);
      while (this.recorded.length < plan.hits && (await this.advance()));
      if (this.recorded.length < plan.hits && !this.wasDiverted) leave = 'running';
    } catch (error) {
      const shortage = control.shortage?.();
      this.failure = shortage ? outOfComparators(shortage) : toFailure(error);
      if (control.wasRunning || isAtReset) leave = 'running';
    }
    clearTimeout(timer);
    await this.removeBreakpoints().catch(() => {});
    await control.release(leave);
    this.isActive = false;
  }

  private async removeBreakpoints(): Promise<void> {
    const { gdb, trap } = this.control;
    const own = (await listBreakpoints(gdb))
      .map(({ number }) => miText(number))
      .filter((number) => number !== trap);
    if (own.length > 0) await gdb.send(`-break-delete ${own.join(' ')}`);
  }

  /** Goes to the next stop, and says whether there may be another. */
  private async advance(): Promise<boolean> {
    const { plan, sources, ending } = this;
    const { gdb } = this.control;
    if (ending.signal.aborted) return false;
    await gdb.send(commandFor(plan.goal));
    const stop: MiTuple = await gdb.stopped(ending.signal).catch(() => gdb.interrupt());
    if (stop.error) throw new GdbRefusal(miText(stop.error));
    if (!ARRIVALS.includes(miText(stop.reason))) {
      this.wasDiverted = !ending.signal.aborted;
      return false;
    }
    const ownFrame = await enterStop(gdb, plan, sources);
    if (await this.isConditionMet())
      this.recorded.push(await describeStop(gdb, stop, plan, sources, ownFrame));
    return true;
  }

  /** gdb could test it by itself, but would then not let us check what its macros do. */
  private async isConditionMet(): Promise<boolean> {
    const { condition } = this.plan;
    const { gdb } = this.control;
    if (condition === undefined) return true;
    try {
      await checkExpression(gdb, condition);
      return (await evaluateNumber(gdb, `!!(${condition})`)) === 1;
    } catch (error) {
      if (!(error instanceof GdbRefusal)) throw error;
      throw new Failure(
        'INVALID_ARGUMENTS',
        `Argument "condition" cannot be evaluated at the stop: ${clip(error.said, 200)} ${this.note ?? ''}`.trim(),
      );
    }
  }
}
