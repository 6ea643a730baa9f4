// The threads of any kernel, and which of them wait for which.
import type { Frame } from '../parts/debuggee';

export type ThreadState =
  'running' | 'ready' | 'waiting' | 'sleeping' | 'suspended' | 'not_started' | 'ended';

export interface ThreadSummary {
  /** What `heldBy` knows it by: the address of the kernel's record of it, or Linux's id. */
  address: number;
  name: string;
  state: ThreadState;
  priority?: number;
  /** Innermost first. */
  frames: Frame[];
  /** Its innermost frame in the user's code, if it has one. */
  ownFrame: Frame | undefined;
  /** That frame, or else the one of its entry function. */
  place: Frame | undefined;
  /** The call that `place` made. */
  waitsIn?: string;
  /** The mutex, semaphore or queue, where that is part of a variable. */
  on?: string;
  /** The address of the thread that owns that mutex, or that it waits to end. */
  heldBy?: number;
  /** For the threads that the kernel makes itself. */
  role?: 'main' | 'idle';
  /** An interrupt's handler began its wait, while it happened to be the current thread. */
  isBlockedByInterrupt?: boolean;
}

/** The threads that wait for each other in a circle. One that only waits for such a thread is not among them. */
export function inCycles<T extends Pick<ThreadSummary, 'address' | 'heldBy'>>(threads: T[]): T[] {
  const found = new Set<T>();
  for (const first of threads) {
    const path: T[] = [];
    let next: T | undefined = first;
    while (next && !path.includes(next)) {
      path.push(next);
      next = threads.find(({ address }) => address === path.at(-1)?.heldBy);
    }
    if (next === first) for (const thread of path) found.add(thread);
  }
  return [...found];
}

/** For a list that must be cut: a deadlock, then those that wait for another thread, then those that run. */
export function mostTellingFirst(threads: ThreadSummary[]): ThreadSummary[] {
  const blocked = threads.filter(({ heldBy }) => heldBy !== undefined);
  const running = threads.filter(({ state }) => state === 'running');
  return [...new Set([...inCycles(threads), ...blocked, ...running, ...threads])];
}
