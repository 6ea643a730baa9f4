// A station that plays recorded events on a clock of its own, so that a run of minutes takes a millisecond.
import { runSteps } from '../../src/steps/engine';
import { verdictOf } from '../../src/steps/record';
import { planFor } from '../../src/workflows/run/script';

/** A recording is a list of texts, of other events, and of numbers, which are pauses in milliseconds. */
function eventsOf(recording, from) {
  let at = from;
  return recording.flatMap((item) => {
    if (typeof item === 'number') at += item;
    else return { ...(typeof item === 'string' ? { kind: 'text', raw: item } : item), at };
    return [];
  });
}

/** Less than any pause in a recording that has a meaning. */
export const MAX_DELAY_MS = 40;
export const [ENTRY, FAULT] = [{ kind: 'entry' }, { kind: 'fault' }];
export const exit = (code, signal = null) => ({ kind: 'exit', code, signal });
const failure = { code: 'STATION_UNREACHABLE', message: 'gone', details: {} };
export const [GAP, LOST] = [
  { kind: 'gap', failure },
  { kind: 'lost', failure },
];

/**
 * `firmware` has the recording of its `boot`, those that `answers` gives for typed bytes and `reacts` for a stimulus, and that `afterReset`.
 * `shape` may cut and delay the events of each recording.
 */
export function recordedStation(
  { boot, answers, reacts, afterReset, values, idleFrom = Infinity, stopsAt = Infinity, logsUntil = 0 },
  shape = (events) => events,
) {
  let [now, cursor] = [0, 0];
  let queue = [];
  const typed = [];
  const play = (recording) => {
    // What is merely delayed still comes first.
    const isOutput = typeof recording[0] !== 'object';
    const from = (isOutput && queue.findLast(({ at }) => at <= now + MAX_DELAY_MS)?.at) || now;
    queue = [...queue, ...shape(eventsOf(recording, from))].sort((a, b) => a.at - b.at);
  };
  const place = (event) => {
    if (event.kind !== 'text') return event;
    cursor += event.raw.length;
    return { ...event, cursor: cursor - event.raw.length };
  };
  play(boot);
  return {
    typed,
    async next(until) {
      now = Math.max(now, Math.min(until, queue[0]?.at ?? Infinity));
      if (now === Infinity) throw new Error('The run waits for ever.');
      const reading = queue.find(({ isPolled, at }) => isPolled && at > now);
      const events = queue.filter(({ at }) => at <= (reading?.at ?? now));
      queue = queue.slice(events.length);
      return { events: events.map(place), now };
    },
    async send(raw) {
      typed.push([now, raw]);
      play([{ kind: 'sent' }]);
      play(answers?.(raw.replace(/\n$/, '')) ?? []);
    },
    async apply(stimulus) {
      typed.push([now, stimulus]);
      play([{ kind: 'applied', stimulus }, ...(reacts?.(stimulus) ?? [])]);
    },
    async reset() {
      queue = [];
      play([{ kind: 'reset' }]);
      play(afterReset ?? boot);
    },
    evaluate: async (expressions) => ({
      values: Object.fromEntries(expressions.map((expression) => [expression, values(now, expression)])),
    }),
    isIdle: async () => now >= idleFrom,
    logDelayMs: async () => (now < logsUntil ? 1000 : 0),
    isIdleForGood: async () => now >= stopsAt,
    finish: async () => play([{ kind: 'end' }]),
  };
}

/** Gives the judgement of `run_firmware`'s arguments on that firmware, with the record. */
export async function judgeRecording(firmware, args, shape = undefined) {
  const plan = planFor({ expect: [], send: [], reject: [], holdS: 0, timeoutS: 30, ...args });
  const link = recordedStation(firmware, shape);
  const record = await runSteps(link, plan);
  return { ...verdictOf(record, plan), record, typed: link.typed };
}
