import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../system/failure';
import { describeMiss, type StopPlan } from '../debugger/goal';
import { type Stops, StopTrace } from '../debugger/trace';
import type { Diagnosis } from '../diagnosis/diagnose';
import type { Call } from '../parts/parts';
import { readTargetRecord } from '../target-record';
import type { HeldStation } from './held-station';
import { diagnose, observe } from './observe';
import { controlOf } from './target-control';

const CRASH_POLL_MS = 100;

export interface RunToRequest extends StopPlan {
  restart: boolean;
  timeoutS: number;
}

function describeWhereabouts({ state, location, note }: Diagnosis): string {
  if (state === 'exited') return 'The program has ended.';
  const frame = location?.own_frame ?? location;
  const line = frame?.file ? ` at ${frame.file}:${frame.line}` : '';
  return note ?? `The target is ${state}${frame ? ` in ${frame.function ?? frame.address}${line}` : ''}.`;
}

async function hasEnded(held: HeldStation, since: number, call: Call): Promise<boolean> {
  held.parts.checkPresent?.();
  if (
    held.crashes.since(since).reports().length === 0 &&
    !(await controlOf(held).deservesLook('routine', call))
  )
    return false;
  const { state, report } = await observe(held, since, call);
  if (state === 'off') throw held.off();
  return report !== undefined || state === 'crashed' || state === 'exited';
}

/** Ends the trace if the firmware crashes, since it then arrives nowhere. */
async function follow(held: HeldStation, trace: StopTrace, since: number, call: Call): Promise<void> {
  try {
    for (;;) {
      await Promise.race([trace.ended, sleep(CRASH_POLL_MS)]);
      call.signal.throwIfAborted();
      if (!trace.isActive || (await hasEnded(held, since, call))) return;
    }
  } finally {
    await trace.end();
  }
}

export async function runTo(held: HeldStation, request: RunToRequest, call: Call): Promise<Stops> {
  const { goal, condition, hits, timeoutS } = request;
  if (request.restart) {
    // Without a gdb, the firmware is left as it is.
    if (held.parts.probe) await held.debugger.program(call);
    await controlOf(held).restart({ staysHalted: true }, call);
  }
  await held.drain();
  const since = request.restart ? readTargetRecord(held.station).boot_cursor : held.log.end;
  const trace = await StopTrace.start(
    held,
    request,
    { isAtReset: request.restart, afterwards: 'halted', timeoutS },
    call,
  );
  await follow(held, trace, since, call);
  const { stops, recorded, failure } = trace;
  if (recorded.length === hits) return stops;
  if (failure && !held.off())
    throw new Failure(failure.code, failure.message, recorded.length > 0 ? stops : {});

  const diagnosis = await diagnose(held, { since }, call);
  const { note: _, ...facts } = diagnosis;
  if (diagnosis.fault)
    throw new Failure(
      'TARGET_CRASHED',
      `The firmware crashed: ${diagnosis.fault.reason}. See fault; restart: true runs it from its start.`,
      { ...stops, ...facts },
    );
  const place = describeWhereabouts(diagnosis);
  if (recorded.length > 0)
    return {
      ...stops,
      note: `Only ${recorded.length} of ${hits} stops came. ${place} ${stops.note ?? ''}`.trim(),
    };
  const advice =
    request.restart || goal.kind === 'step' ? '' : ' If that has happened already, pass restart: true.';
  const time = trace.wasDiverted ? '' : ` in ${timeoutS} s`;
  throw new Failure('NOT_REACHED', `${describeMiss(goal, condition)}${time}. ${place}${advice}`, {
    ...stops,
    ...facts,
  });
}
