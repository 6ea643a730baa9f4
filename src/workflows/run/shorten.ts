// Keeps the answer to a timeout short. Its causes say more than its lists, and the log has the whole console.
import { jsonBytes } from '../../formats/json/value';
import { lastLines } from '../../formats/text/text';
import type { Diagnosis } from '../../stations/api';
import type { RunRecord } from '../../steps/record';

/** A job's own fields bring this to 4 KB. */
const MAX_BYTES = 3600;
/** Tried in turn: how many entries each list keeps, and how many characters the console. */
const CUTS = [
  { timeline: 3, callers: 4, threads: 12, console: Infinity },
  { timeline: 3, callers: 2, threads: 5, console: 800 },
  { timeline: 1, callers: 0, threads: 2, console: 300 },
];

type Details = Pick<Diagnosis, 'callers' | 'threads'> & Pick<RunRecord, 'timeline'>;

/** `rest` is what else the answer holds. The result's `console` replaces the one there. */
export function shortened<D extends Details>(details: D, rest: { console?: string }): D {
  let kept = details;
  for (const cut of CUTS) {
    if (jsonBytes({ ...rest, ...kept }) <= MAX_BYTES) break;
    kept = {
      ...details,
      timeline: details.timeline.slice(-cut.timeline),
      callers: details.callers?.slice(0, cut.callers),
      threads: details.threads?.slice(0, cut.threads),
      console: lastLines(rest.console ?? '', cut.console),
    };
  }
  return kept;
}
