const MS_PER_UNIT: Record<string, number> = {
  d: 86_400_000,
  h: 3_600_000,
  m: 60_000,
  s: 1000,
  ms: 1,
  us: 0.001,
};
const PART = /(\d+(?:\.\d+)?) ?(ms|us|min|[dhms]) ?/g;

/** The milliseconds in a text such as `250ms`, `1.5s` or `49d17h`. Undefined for any other, also for a bare number. */
export function parseDuration(text: string): number | undefined {
  if (text === '' || text.length > 40 || text.replace(PART, '') !== '') return undefined;
  return [...text.matchAll(PART)].reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (MS_PER_UNIT[unit.replace('min', 'm')] ?? 0),
    0,
  );
}

/** Takes the error of floating point out of a sum of times, which on an exact clock may lie right on a limit. */
export const toMicrosecond = (ms: number): number => Math.round(ms * 1000) / 1000;

/** To the millisecond. */
export const toSeconds = (ms: number): number => Math.round(ms) / 1000;
