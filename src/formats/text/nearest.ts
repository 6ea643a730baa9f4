const LONGEST_COMPARED = 80;
const [LINES_COMPARED, LONGEST_LINE] = [500, 200];

/** Edits that turn one text into the other, or with `toPart` into any part of it. Swapping two neighbours is one edit. */
function editDistance(from: string, to: string, toPart = false): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: to.length + 1 }, (_, index) => (toPart ? 0 : index));
  for (let i = 1; i <= from.length; i++) {
    const row = [i];
    for (let j = 1; j <= to.length; j++) {
      const swapped = from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
      row[j] = Math.min(
        (previous[j] ?? Infinity) + 1,
        (row[j - 1] ?? Infinity) + 1,
        (previous[j - 1] ?? Infinity) + (from[i - 1] === to[j - 1] ? 0 : 1),
        swapped ? (twoBack[j - 2] ?? Infinity) + 1 : Infinity,
      );
    }
    [twoBack, previous] = [previous, row];
  }
  return toPart ? Math.min(...previous) : (previous[to.length] ?? 0);
}

const simplify = (name: string): string =>
  name.slice(0, LONGEST_COMPARED).toLowerCase().replace(/[-/ ]/g, '_');

/** The candidates that `name` may be a misspelling or a part of, best first. */
export function nearest(name: string, candidates: Iterable<string>, count = 3): string[] {
  const wanted = simplify(name);
  const tolerance = Math.max(2, Math.floor(wanted.length / 3));
  const scored: { candidate: string; distance: number }[] = [];
  for (const candidate of new Set(candidates)) {
    const other = simplify(candidate);
    const overlaps =
      Math.min(wanted.length, other.length) > 2 && (other.includes(wanted) || wanted.includes(other));
    if (!overlaps && Math.abs(wanted.length - other.length) > tolerance) continue;
    const distance = editDistance(wanted, other);
    if (overlaps || distance <= tolerance) scored.push({ candidate, distance });
  }
  const best = scored.sort((a, b) => a.distance - b.distance)[0]?.distance ?? 0;
  return scored
    .filter(({ distance }) => distance <= best * 1.5)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}

/** One for each letter in either case, and one for all the signs. */
const slotOf = (code: number): number => (code < 48 || (code | 32) > 122 ? 0 : code | 32);

/** The names that are a slip or two away from `name`. Unlike `nearest`, it is quick among 100,000 of them. */
export function misspellingsOf(name: string, names: string[]): { name: string; edits: number }[] {
  const wanted = simplify(name);
  const tolerance = wanted.replace(/^config_/, '').length > 7 ? 2 : 1;
  const own = new Int16Array(128);
  for (const char of wanted) own[slotOf(char.charCodeAt(0))] = (own[slotOf(char.charCodeAt(0))] ?? 0) + 1;
  const left = new Int16Array(128);
  // Each letter that `name` has none left of takes an edit, and counting them is far cheaper than the edits.
  const hasTheLetters = (other: string): boolean => {
    left.set(own);
    let surplus = 0;
    for (let at = 0; at < other.length && surplus <= tolerance; at++) {
      const slot = slotOf(other.charCodeAt(at));
      if (left[slot]) left[slot]--;
      else surplus++;
    }
    return surplus <= tolerance;
  };
  return names
    .filter((other) => Math.abs(other.length - name.length) <= tolerance && hasTheLetters(other))
    .map((other) => ({ name: other, edits: editDistance(wanted, simplify(other)) }))
    .filter(({ edits }) => edits <= tolerance);
}

/** Undefined when there is no name to offer. */
export const didYouMean = (names: string[]): string | undefined =>
  names.length > 0 ? `Did you mean ${names.join(', ')}?` : undefined;

/** A sentence for an error: the nearest names, else the valid ones. */
export function suggest(name: string, candidates: readonly string[]): string {
  const guess = didYouMean(nearest(name, candidates));
  if (guess) return guess;
  if (candidates.length === 0) return 'There are none.';
  const more = candidates.length > 12 ? ` and ${candidates.length - 12} more` : '';
  return `Choose from: ${candidates.slice(0, 12).join(', ')}${more}.`;
}

/** The line with a part that is most like `text`, if at most this share of the text differs. The latest wins a tie. */
export function nearestLine(text: string, lines: string[], share: number): string | undefined {
  const wanted = text.slice(0, LONGEST_COMPARED);
  let [best, least]: [string | undefined, number] = [undefined, Math.floor(wanted.length * share)];
  for (const line of [...new Set(lines)].slice(-LINES_COMPARED)) {
    const distance = editDistance(wanted, line.slice(0, LONGEST_LINE), true);
    if (distance <= least) [best, least] = [line, distance];
  }
  return best;
}
