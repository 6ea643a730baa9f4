import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 5;
const SLICE_ITEMS = 1000;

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

/** For a test that takes microseconds, where a look at the clock for each item would show. */
export async function filterPaced<T>(items: Iterable<T>, isWanted: (item: T) => boolean): Promise<T[]> {
  const wanted: T[] = [];
  let count = 0;
  for (const item of items) {
    if (isWanted(item)) wanted.push(item);
    if (++count % SLICE_ITEMS === 0) await nextTurn();
  }
  return wanted;
}
