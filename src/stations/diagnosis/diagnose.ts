import { describeCause } from '../../formats/console/fault-cause';
import type { Frame } from '../parts/debuggee';
import { codeAddressOf } from '../target/frames';
import type { Sources } from '../target/target';
import type { ThreadSummary } from '../target/threads';
import { mostTellingFirst } from '../target/threads';
import { isIdle, threadsOf } from './core-state';
import type { Evidence, SeenCore, TargetState } from './evidence';
import { type Fault, faultOf, MAX_FRAMES, silentOverflow } from './fault';
import type { TimeoutExplanation } from './timeout/explain';

const MAX_THREADS = 12;
export const NOTES = {
  idle: 'The core is idle: every thread is waiting or has ended.',
  bareSignal: 'For its line, install gdb and build the program with -g.',
  resetByServer:
    'The GDB server reset the target when bringup connected, so an earlier crash is no longer in its memory. For OpenOCD, add -c "[target current] configure -event gdb-attach halt" after its other options.',
};

export interface WaitingThread extends Omit<Frame, 'address'> {
  thread: string;
  /** It waits for the core alone. */
  ready?: true;
  /** The call that `function` made at `line`. */
  waits_in: string | null;
  on?: string;
  held_by?: string;
}

export interface Location extends Frame {
  own_frame: Frame | null;
}

export interface Diagnosis extends Partial<TimeoutExplanation> {
  state: TargetState;
  location: Location | null;
  fault: Fault | null;
  /** The callers of a healthy core's location. */
  callers?: Frame[];
  /** The Zephyr thread that is there. */
  thread?: string;
  /** What a location that says little means. */
  note?: string;
  /** While the core is idle, and after a run's timeout. */
  threads?: WaitingThread[];
  exit_code?: number;
  signal?: string;
}

function toWaiting(thread: ThreadSummary, all: ThreadSummary[]): WaitingThread {
  const { function: name = null, file = null, line = null } = thread.place ?? {};
  const held_by = all.find(({ address }) => address === thread.heldBy)?.name;
  return {
    thread: thread.name,
    ready: thread.state === 'ready' || undefined,
    waits_in: thread.waitsIn ?? null,
    on: thread.on,
    held_by,
    function: name,
    file,
    line,
  };
}

export const waitingAmong = (threads: ThreadSummary[]): WaitingThread[] =>
  (threads.length > MAX_THREADS ? mostTellingFirst(threads) : threads)
    .filter(
      ({ state, role }) => role !== 'idle' && ['waiting', 'sleeping', 'suspended', 'ready'].includes(state),
    )
    .slice(0, MAX_THREADS)
    .map((thread) => toWaiting(thread, threads));

const locationOf = ([innermost]: Frame[], own_frame: Frame | null): Location | null =>
  innermost ? { ...innermost, own_frame } : null;

const stackOf = ({ look }: SeenCore, { reader }: Sources): Promise<Frame[]> =>
  reader.framesAt(look.frames.slice(0, MAX_FRAMES).map(codeAddressOf));

async function describeHealthy(seen: SeenCore, sources: Sources): Promise<Partial<Diagnosis>> {
  const { target, look } = seen;
  const { reader, types } = sources;
  const stack = await stackOf(seen, sources);
  const location = locationOf(stack, reader.ownFrame(stack));
  if (isIdle(target, look)) {
    const found = await threadsOf(target, { reader, types: await types?.() }, look.frames);
    return { location, note: NOTES.idle, threads: found && waitingAmong(found.threads) };
  }
  const thread = look.frames[0]?.handler ? undefined : look.thread;
  return {
    location,
    callers: stack.length > 1 ? stack.slice(1, MAX_FRAMES) : undefined,
    thread: thread ? await target.rtos?.threadName(thread) : undefined,
  };
}

/** Where a crash has no frames, the core's own say where it ended up. */
async function describeCrashed(seen: Evidence, fault: Fault, sources: Sources): Promise<Partial<Diagnosis>> {
  if (fault.frames.length > 0) return { location: locationOf(fault.frames, fault.own_frame) };
  if (seen.source === 'exit' && seen.exit.what === 'program' && seen.exit.signal)
    return { note: NOTES.bareSignal };
  const stack = seen.source === 'core' ? await stackOf(seen, sources) : [];
  return { location: locationOf(stack, sources.reader.ownFrame(stack)) };
}

/** `isThorough` allows a search that halts the core for longer, as is worth it once a run has failed. */
export async function diagnosisOf(seen: Evidence, sources: Sources, isThorough: boolean): Promise<Diagnosis> {
  const fault = (await faultOf(seen, sources)) ?? (isThorough ? await silentOverflow(seen, sources) : null);
  const found: Diagnosis = {
    state: fault && seen.state === 'unknown' ? 'crashed' : seen.state,
    location: null,
    fault,
  };
  if (fault) Object.assign(found, await describeCrashed(seen, fault, sources));
  else if (seen.source === 'core') Object.assign(found, await describeHealthy(seen, sources));
  if (seen.repeatedCause && !fault)
    found.note = `It has crashed and restarted several times, last with: ${describeCause(seen.repeatedCause)}.`;
  if (seen.source === 'core' && seen.wasResetByServer) found.note = NOTES.resetByServer;
  if (seen.source !== 'exit') return found;
  return { ...found, exit_code: seen.exit.code ?? undefined, signal: seen.exit.signal ?? undefined };
}
