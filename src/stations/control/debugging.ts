import { Failure } from '../../system/failure';
import { type EvalRequest, type Evaluated, evaluateIn } from '../debugger/evaluate';
import type { StopPlan } from '../debugger/goal';
import { Stub } from '../debugger/stub';
import { type Stops, StopTrace } from '../debugger/trace';
import type { Call } from '../parts/parts';
import { updateTargetRecord } from '../target-record';
import type { HeldStation } from './held-station';
import { observe } from './observe';
import { runTo } from './run-to';
import { controlOf } from './target-control';

/** How long a person's gdb may take to connect. */
const CONNECT_MS = 60_000;

export interface GdbInvitation {
  program: string;
  elf: string;
  address: string;
}

export const evaluate = (held: HeldStation, request: EvalRequest, call: Call): Promise<Evaluated> =>
  evaluateIn(held, request, () => observe(held, undefined, call), call);

/** Starts firmware that was flashed to stay halted, and records its stops while the run watches the console. */
async function beginTrace(
  held: HeldStation,
  { plan, timeoutS }: { plan: StopPlan; timeoutS: number },
  call: Call,
): Promise<void> {
  const options = { isAtReset: true, afterwards: 'running', timeoutS } as const;
  held.debugger.trace = await StopTrace.start(held, plan, options, call);
  held.startedAt = performance.now();
}

/** An emulator that has ended takes gdb's connection with it, which is a crash and no fault of the trace. */
export function stopsSoFar(held: HeldStation): { count: number; isActive: boolean } | undefined {
  const { trace } = held.debugger;
  if (trace?.failure && (trace.failure.code !== 'DEBUGGER_ERROR' || !held.off())) throw trace.failure;
  return trace && { count: trace.recorded.length, isActive: trace.isActive };
}

async function endTrace(held: HeldStation, _args: object): Promise<Stops> {
  const { trace } = held.debugger;
  await trace?.end();
  held.debugger.trace = undefined;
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
      await controlOf(held).restart({ staysHalted: true }, lasting);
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

export const DEBUGGER_OPERATIONS = { evaluate, runTo, beginTrace, endTrace, inviteGdb };
