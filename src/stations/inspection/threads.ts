// The answer of station_threads.

import { Failure } from '../../system/failure';
import { fitInAnswer } from '../../tool/budget';
import type { HostThreads } from '../debugger/host-threads';
import { faultIn, lookAt, threadsOf } from '../diagnosis/core-state';
import type { Frame } from '../parts/debuggee';
import { codeAddressOf } from '../target/frames';
import { type Naming, type Rtos, rtosOf, type StackMeasure, type StackUse } from '../target/rtos';
import type { Symbols } from '../target/symbols';
import type { Target } from '../target/target';
import type { ThreadState, ThreadSummary } from '../target/threads';
import { inCycles, mostTellingFirst } from '../target/threads';
import type { Types } from '../target/types';

const MAX_FRAMES = 12;
/** Each thread's frames are cut to the first of these at which all threads fit in an answer. */
const DEPTHS = [MAX_FRAMES, 4, 1, 0];
const THREADS_SHARE = 0.9;
const NO_RTOS = "This firmware is not Zephyr, and only Zephyr's threads are read.";
/** The kernel's side of a call that blocks ends in one of these files. `waits_in` stands for it. */
const KERNEL_FILE = /[\\/](kernel[\\/]\w+\.c|kernel\.h)$/;

interface ThreadEntry {
  name: string;
  state: ThreadState;
  priority: number | null;
  stack_size: number | null;
  stack_used: number | null;
  waits_in?: string;
  on?: string;
  held_by?: string;
  own_frame: Frame | null;
  frames: Frame[];
}

export interface ThreadList {
  threads: ThreadEntry[];
  /** How many threads did not fit in the answer. */
  omitted?: number;
  /** Each waits for the next, and the last of a cycle for its first. */
  deadlock: string[];
  /** The thread that has used the largest part of its stack. */
  fullest_stack?: string;
  stack_measure?: StackMeasure;
  /** Where the core is, for firmware whose threads cannot be read. */
  frames?: Frame[];
  note?: string;
}

function tellingFrames({ frames, place, state }: ThreadSummary, rtos: Rtos | undefined): Frame[] {
  if (state === 'ended') return [];
  const isBlocked = state !== 'running' && state !== 'ready';
  const inner = isBlocked && place ? frames.slice(0, frames.indexOf(place)) : [];
  const start = inner.findLastIndex(({ file }) => KERNEL_FILE.test(file ?? '')) + 1;
  return frames.slice(start).filter((frame) => !rtos?.startUp.includes(frame.function ?? ''));
}

const fullness = ({ size, used }: StackUse): number => (size && used ? used / size : 0);

async function withoutThreads(target: Target, { reader }: Naming): Promise<ThreadList> {
  const { frames } = await lookAt(target, true);
  return {
    threads: [],
    deadlock: [],
    frames: await reader.framesAt(frames.slice(0, MAX_FRAMES).map(codeAddressOf)),
    note: `${target.rtos?.whyNoThreads ?? NO_RTOS} frames says where the core is.`,
  };
}

function fitted(entries: ThreadEntry[]): ThreadEntry[] {
  let page: ThreadEntry[] = [];
  for (const depth of DEPTHS) {
    page = fitInAnswer(
      entries.map((entry) => ({ ...entry, frames: entry.frames.slice(0, depth) })),
      THREADS_SHARE,
    );
    if (page.length === entries.length) break;
  }
  return page;
}

async function listOf(
  threads: ThreadSummary[],
  stacks: StackUse[],
  rtos: Rtos | undefined,
  types?: Types,
): Promise<ThreadList> {
  const ownerName = async (owner: number): Promise<string | undefined> =>
    threads.find(({ address }) => address === owner)?.name ??
    (rtos ? rtos.threadName(owner, types) : 'a thread that has ended');
  const entries: ThreadEntry[] = [];
  for (const [index, thread] of threads.entries()) {
    entries.push({
      name: thread.name,
      state: thread.state,
      priority: thread.priority ?? null,
      stack_size: stacks[index]?.size ?? null,
      stack_used: stacks[index]?.used ?? null,
      waits_in: thread.waitsIn,
      on: thread.on,
      held_by: thread.heldBy === undefined ? undefined : await ownerName(thread.heldBy),
      own_frame: thread.ownFrame ?? null,
      frames: tellingFrames(thread, rtos),
    });
  }
  const isAllShown = fitted(entries).length === entries.length;
  const page = fitted(
    isAllShown
      ? entries
      : mostTellingFirst(threads).flatMap((thread) => entries[threads.indexOf(thread)] ?? []),
  );
  return {
    threads: page,
    omitted: entries.length - page.length || undefined,
    deadlock: inCycles(threads).map(({ name }) => name),
  };
}

export async function describeHostThreads(
  { threads, areSimulated }: HostThreads,
  symbols: Symbols | undefined,
): Promise<ThreadList> {
  if (!areSimulated) return listOf(threads, [], undefined);
  return {
    ...(await listOf(threads, [], rtosOf(symbols))),
    note: "native_sim runs threads on the host's stacks, so stack use needs a board or QEMU.",
  };
}

export async function describeThreads(target: Target, naming: Naming): Promise<ThreadList> {
  if (!target.symbols)
    throw new Failure(
      'SYMBOL_NOT_FOUND',
      "Threads cannot be found, since no ELF describes this station's image. Flash an ELF or a build_id.",
    );
  const found = await threadsOf(target, naming);
  if (!found) return withoutThreads(target, naming);
  const { threads, running } = found;
  const { measure, stacks, advice } = await found.measureStacks();
  const most = Math.max(...stacks.map(fullness));
  const notes = [
    ...(threads.length === 0 ? ['No thread has been made yet.'] : []),
    ...((await faultIn(target, running)) ? ['The firmware has crashed; station_diagnose says why.'] : []),
    ...advice,
  ];
  return {
    ...(await listOf(threads, stacks, target.rtos, naming.types)),
    fullest_stack: most > 0 ? threads[stacks.map(fullness).indexOf(most)]?.name : undefined,
    stack_measure: measure,
    note: notes.join(' ') || undefined,
  };
}
