// What each of Zephyr's threads is doing.
import { hexWord } from '../../../formats/images/segments';
import { clip } from '../../../formats/text/text';
import type { Frame } from '../../parts/debuggee';
import { type CodeAddress, codeAddressOf } from '../frames';
import type { Memory, Naming } from '../rtos';
import type { Symbols } from '../symbols';
import type { ThreadState, ThreadSummary } from '../threads';
import { objectName, type Types } from '../types';
import type { Activation, Unwinder } from '../unwind';
import { HOSTED_INTERRUPT, IDLE_THREADS, MAIN_THREAD } from './names';
import {
  completeLayout,
  type FoundThread,
  findThreads,
  possibleOwners,
  type ThreadLayout,
  waitQueueOf,
} from './thread-list';

const [PENDING, SLEEPING, DEAD, SUSPENDED, QUEUED] = [1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 7];
export const NAME_BYTES = 32;
const MAX_DEPTH = 24;
/** A thread that has blocked by its own call is inside one of these. */
const SWITCHING = /swap|switch|z_pend_curr|z_tick_sleep/;
const ROLES: Record<string, ThreadSummary['role']> = { [MAIN_THREAD]: 'main', [IDLE_THREADS]: 'idle' };

export interface SeenThread extends Omit<FoundThread, 'chain'> {
  hasStarted: boolean;
  frames: Frame[];
}

/** By the variable that holds it, or its name in K_THREAD_DEFINE. */
export async function variableName(
  address: number,
  symbols: Symbols,
  types?: Types,
): Promise<string | undefined> {
  const holder = symbols.variableAt(address);
  const threadSize = symbols.find(MAIN_THREAD)?.size ?? Infinity;
  if (!holder) return undefined;
  const name = ROLES[holder.name] ?? holder.name.replace(/^_k_thread_obj_/, '');
  if (holder.size < 2 * threadSize) return name;
  const offset = address - holder.address;
  const isArray = holder.size % threadSize === 0 && offset % threadSize === 0;
  if (isArray) return `${name}[${offset / threadSize}]`;
  return objectName(address, symbols, types, name);
}

export const hasEnded = (thread: Buffer, stateAt: number): boolean =>
  (thread.readUInt8(stateAt) & DEAD) !== 0;

function stateOf({ bytes, isCurrent, hasStarted, frames }: SeenThread, stateAt: number): ThreadState {
  const bits = bytes.readUInt8(stateAt);
  if (bits & DEAD) return 'ended';
  if (bits & PENDING) return 'waiting';
  if (isCurrent) return 'running';
  if (bits & QUEUED) return 'ready';
  if (!hasStarted) return 'not_started';
  // Older kernels mark a sleeping thread as suspended, and have this bit for one that has not started.
  if (bits & SLEEPING || frames.some((frame) => frame.function === 'z_tick_sleep')) return 'sleeping';
  // The idle thread is ready without being in the queue.
  return bits & SUSPENDED ? 'suspended' : 'ready';
}

function didNotBlockItself({ frames }: SeenThread): boolean {
  const names = frames.flatMap((frame) => frame.function ?? []);
  return (
    names.includes(HOSTED_INTERRUPT) || (names.length > 0 && !names.some((name) => SWITCHING.test(name)))
  );
}

export function givenName(bytes: Buffer, { name }: Pick<ThreadLayout, 'name'>): string | undefined {
  const text = name === undefined ? '' : bytes.toString('utf8', name, name + NAME_BYTES).split('\0')[0];
  return text ? clip(text.replace(/\p{Cc}/gu, ''), NAME_BYTES) : undefined;
}

async function holderOf(
  { frames }: SeenThread,
  queue: number,
  all: SeenThread[],
  { symbols, memory }: Reading,
): Promise<number | undefined> {
  const calls = (name: string): boolean => frames.some((frame) => frame.function === `z_impl_${name}`);
  if (calls('k_thread_join'))
    return all.find(({ address, bytes }) => queue >= address && queue < address + bytes.length)?.address;
  // An owner that has ended is in no list, but is still the mutex's first pointer to a variable.
  const isOwner = (owner = 0): boolean =>
    all.some(({ address }) => address === owner) || symbols.variableAt(owner) !== undefined;
  return calls('k_mutex_lock') ? (await possibleOwners(queue, memory)).find(isOwner) : undefined;
}

export interface Reading<M extends Memory = Memory> extends Naming {
  symbols: Symbols;
  layout: ThreadLayout;
  memory: M;
}

/** Those with a frame in the user's own code come first. */
export async function summarise<Seen extends SeenThread>(
  seen: Seen[],
  reading: Reading,
): Promise<(Seen & ThreadSummary)[]> {
  const { symbols, layout, reader, types, memory } = reading;
  const { state: stateAt, priority: priorityAt } = completeLayout(layout, seen, symbols);
  const threads: (Seen & ThreadSummary)[] = [];
  for (const thread of seen) {
    const { frames } = thread;
    const ownFrame = reader.ownFrame(frames) ?? undefined;
    const place = ownFrame ?? frames.at(-2);
    const state = stateOf(thread, stateAt);
    const inner =
      state === 'waiting' || state === 'sleeping' ? frames.slice(0, place ? frames.indexOf(place) : 0) : [];
    const waitsIn = inner
      .findLast((frame) => frame.function !== place?.function)
      ?.function?.replace(/^z_impl_/, '');
    // k_poll waits on a queue of its own.
    const queue = state === 'waiting' && waitsIn !== 'k_poll' ? waitQueueOf(thread, memory) : undefined;
    threads.push({
      ...thread,
      name:
        givenName(thread.bytes, layout) ??
        (await variableName(thread.address, symbols, types)) ??
        hexWord(thread.address),
      state,
      priority: priorityAt === undefined ? undefined : thread.bytes.readInt8(priorityAt),
      role: ROLES[symbols.variableAt(thread.address)?.name ?? ''],
      isBlockedByInterrupt: (state === 'waiting' || state === 'sleeping') && didNotBlockItself(thread),
      ownFrame,
      place,
      waitsIn,
      on: queue === undefined ? undefined : await objectName(queue, symbols, types),
      heldBy: queue === undefined ? undefined : await holderOf(thread, queue, seen, reading),
    });
  }
  return threads.sort((a, b) => Number(!a.ownFrame) - Number(!b.ownFrame) || a.name.localeCompare(b.name));
}

/** `seen` is the core's own stack, if that has been read already. */
export async function readThreads(
  reading: Reading<Unwinder>,
  seen?: Activation[],
): Promise<{ threads: (FoundThread & ThreadSummary)[]; running: Activation[] }> {
  const { memory: unwinder, symbols, layout, reader } = reading;
  const { found, running } = await unwinder.core.paused(async () => {
    const running = seen ?? (await unwinder.rules.read(unwinder, () => true));
    const found = await findThreads(unwinder, symbols, layout, running);
    return { found, running };
  });
  const addressesOf = ({ chain }: FoundThread): CodeAddress[] => chain.slice(0, MAX_DEPTH).map(codeAddressOf);
  await reader.prepare(found.flatMap(addressesOf));
  const framed: (FoundThread & SeenThread)[] = [];
  for (const thread of found) {
    const frames = await reader.framesAt(addressesOf(thread));
    framed.push({ ...thread, frames, hasStarted: thread.chain.length !== 1 });
  }
  return { threads: await summarise(framed, reading), running };
}
