import { takeWithin } from '../formats/json';
import { KiB } from '../system/limits';

/** Leaves room in a result for its other fields. */
const PAGE_BYTES = 15 * KiB;

/** As many of `rest`, the entries from `offset` on, as fit in one result. */
export function pageOf<T>(
  rest: T[],
  offset: number,
  total: number,
): { page: T[]; total: number; next_offset: number | undefined } {
  const page = takeWithin(rest, PAGE_BYTES);
  const end = offset + page.length;
  return { page, total, next_offset: end < total ? end : undefined };
}
