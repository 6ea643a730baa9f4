import { Failure } from '../../system/failure';
import { type EvalRequest, type Evaluated, evaluate as evaluateIn } from '../debugger/evaluate';
import type { StopPlan } from '../debugger/goal';
import { Stub } from '../debugger/stub';
import { type Stops, Trace } from '../debugger/trace';
import type { Call } from '../parts/parts';
import { updateTargetRecord } from '../target-record';
import type { HeldStation } from './held-station';
import { observe } from './observe';
import { restart } from './restart';
import { runTo } from './run-to';

/** How long a person's gdb may take to connect. */
const CONNECT_MS = 60_000;

export interface TraceProgress {
  count: number;
  isActive: boolean;
}

export interface GdbInvitation {
  program: string;
  elf: string;
  address: string;
}

const evaluate = (held: HeldStation, request: EvalRequest, call: Call): Promise<Evaluated> =>
  evaluateIn(held, request, () => observe(held, undefined, call), call);

/** Starts firmware that was flashed to stay halted, and records its stops while the run watches the console. */
async function beginTrace(
  held: HeldStation,
  { plan, timeoutS }: { plan: StopPlan; timeoutS: number },
  call: Call,
): Promise<void> {
  const options = { isAtReset: true, afterwards: 'running', timeoutS } as const;
  held.debugger.trace = await Trace.start(held, plan, options, call);
}

/** An emulator that has ended takes gdb's connection with it, which is a crash and no fault of the trace. */
async function traceProgress(
  { debugger: { trace }, parts }: HeldStation,
  _args: object,
): Promise<TraceProgress> {
  if (trace?.failure && (trace.failure.code !== 'DEBUGGER_ERROR' || !parts.simulator?.off()))
    throw trace.failure;
  return { count: trace?.recorded.length ?? 0, isActive: trace?.isActive === true };
}

async function endTrace({ debugger: { trace } }: HeldStation, _args: object): Promise<Stops> {
  await trace?.end();
  return trace?.stops ?? { stops: [] };
}

/** Halts the core for a person's own gdb. When that leaves, the core does what it did before. */
async function inviteGdb(held: HeldStation, _args: object, call: Call): Promise<GdbInvitation> {
  const symbols = held.debugger.symbols();
  if (!held.parts.probe && held.parts.simulator)
    throw new Failure(
      'UNSUPPORTED',
      `A host program needs no station for that. Run: gdb ${symbols.origin.path}`,
    );
  const program = await held.debugger.program(call);
  const { core } = await held.target(call);
  const wasRunning = !(await core.stopped());
  await core.halt();
  const lasting = { env: call.env, signal: new AbortController().signal };
  const stub = new Stub(await held.target(call), {
    async reset() {
      await restart(held, { staysHalted: true }, lasting);
      return held.target(lasting);
    },
  });
  const timer = setTimeout(() => stub.hasClient || stub.close(), CONNECT_MS);
  const tidyUp = async (): Promise<void> => {
    clearTimeout(timer);
    await stub.close();
    updateTargetRecord(held.station, { halted: !wasRunning });
    await (wasRunning ? stub.target.core.resume() : stub.target.core.halt());
  };
  stub.left.then(tidyUp).catch(() => {});
  return { program, elf: symbols.path, address: await stub.listen() };
}

export const DEBUGGER_OPERATIONS = { evaluate, runTo, beginTrace, traceProgress, endTrace, inviteGdb };
