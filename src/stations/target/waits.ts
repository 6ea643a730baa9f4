// Which threads wait for which.
import type { ThreadSummary } from './zephyr/threads';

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
