import { describeCause } from '../../formats/console/fault-cause';
import type { Frame } from '../parts/debuggee';
import { codeAddressOf } from '../target/frames';
import { mostTellingFirst } from '../target/waits';
import { readThreads, type ThreadSummary, threadName } from '../target/zephyr/threads';
import { type CoreState, inspectStacks, isIdle } from './core-state';
import type { Evidence, Sources, TargetState } from './evidence';
import { type Fault, faultOf, MAX_FRAMES } from './fault';

const MAX_THREADS = 12;
export const NOTES = {
  idle: 'The core is idle: every thread is waiting or has ended.',
  bareSignal: 'For its line, install gdb and build the program with -g.',
  resetByServer:
    'The GDB server reset the target when bringup connected, so an earlier crash is no longer in its memory. For OpenOCD, add -c "[target current] configure -event gdb-attach halt" after its other options.',
};

export interface WaitingThread extends Omit<Frame, 'address'> {
  thread: string;
  /** The call that `function` made at `line`. */
  waits_in: string | null;
  on?: string;
  held_by?: string;
}

export interface Location extends Frame {
  own_frame: Frame | null;
}

export interface Diagnosis {
  state: TargetState;
  location: Location | null;
  fault: Fault | null;
  /** The callers of a healthy core's location. */
  callers?: Frame[];
  /** The Zephyr thread that is there. */
  thread?: string;
  /** What a location that says little means. */
  note?: string;
  /** Only while the core is idle. */
  threads?: WaitingThread[];
  exit_code?: number;
  signal?: string;
}

function toWaiting(thread: ThreadSummary, all: ThreadSummary[]): WaitingThread {
  const { function: name = null, file = null, line = null } = thread.place ?? {};
  const held_by = all.find(({ address }) => address === thread.heldBy)?.name;
  return {
    thread: thread.name,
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
    .filter(({ state }) => ['waiting', 'sleeping', 'suspended'].includes(state))
    .slice(0, MAX_THREADS)
    .map((thread) => toWaiting(thread, threads));

async function waitingThreads(
  { target, reader, types }: Sources,
  look: CoreState,
): Promise<WaitingThread[] | undefined> {
  const found = target && (await readThreads({ target, reader, types: await types?.() }, look.frames));
  return found && waitingAmong(found.threads);
}

async function describeHealthy(
  sources: Sources,
  look: CoreState,
  stack: Frame[],
  isThorough: boolean,
): Promise<Partial<Diagnosis>> {
  const { target, symbols } = sources;
  // An overflow may also end in a hang.
  const overflow = target && isThorough ? await inspectStacks(target, look) : undefined;
  const note = overflow && `${describeCause({ kind: 'stack_overflow', stack: overflow.stack })}.`;
  if (target && isIdle(target, look))
    return { note: note ?? NOTES.idle, threads: await waitingThreads(sources, look) };
  const isInThread = symbols && look.thread && !look.frames[0]?.handler;
  return {
    callers: stack.length > 1 ? stack.slice(1, MAX_FRAMES) : undefined,
    thread: isInThread ? await threadName(look.thread ?? 0, symbols) : undefined,
    note,
  };
}

/** `isThorough` allows a search that halts the core for longer, as is worth it once a run has failed. */
export async function diagnose(
  evidence: Evidence,
  sources: Sources,
  isThorough: boolean,
): Promise<Diagnosis> {
  const { look, exit, repeatedCause } = evidence;
  const { reader } = sources;
  const fault = await faultOf(evidence, sources);
  const live =
    look && !fault?.frames.length
      ? await reader.framesAt(look.frames.slice(0, MAX_FRAMES).map(codeAddressOf))
      : [];
  const [innermost] = fault?.frames.length ? fault.frames : live;
  const isBareSignal = exit?.what === 'program' && exit.signal && fault?.frames.length === 0;
  return {
    state: fault && evidence.state === 'unknown' ? 'crashed' : evidence.state,
    location: innermost ? { ...innermost, own_frame: fault?.own_frame ?? reader.ownFrame(live) } : null,
    fault,
    ...(look && !fault && (await describeHealthy(sources, look, live, isThorough))),
    ...(isBareSignal && { note: NOTES.bareSignal }),
    ...(repeatedCause &&
      !fault && {
        note: `It has crashed and restarted several times, last with: ${describeCause(repeatedCause)}.`,
      }),
    ...(evidence.wasResetByServer && { note: NOTES.resetByServer }),
    exit_code: exit?.code ?? undefined,
    signal: exit?.signal ?? undefined,
  };
}
