import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 5;

/** Calls `visit` for each item in order, and lets other requests through every few milliseconds. */
export async function forEachPaced<T>(items: Iterable<T>, visit: (item: T) => unknown): Promise<void> {
  let since = performance.now();
  for (const item of items) {
    await visit(item);
    if (performance.now() - since < SLICE_MS) continue;
    await nextTurn();
    since = performance.now();
  }
}
