// `expect`, `send`, `hold_s` and the wait for a stop, as steps.
import { expectText } from './kinds/expect';
import { rawLine } from './kinds/send';
import { waitFor } from './kinds/wait';
import { type Run, Stopped } from './run';
import type { Step } from './step';

/** How long a run that has seen its texts waits for one more stop. */
const NEXT_STOP_MS = 2000;

export interface ShortForm {
  expect: string[];
  send: string[];
  holdS: number;
}

/** The lines are typed while the texts are awaited, each when the console has fallen quiet. */
const startTyping = (lines: string[]): Step => ({
  when: 'at its start',
  async perform({ typist, now }) {
    for (const line of lines) typist.enqueue({ raw: rawLine(line), after: 'quiet' }, now);
  },
});

const finishTyping = (isHeld: boolean): Step => ({
  when: 'before every line of send was typed',
  async perform(run) {
    if (!(await run.until(() => run.typist.isDone, run.deadline({}))))
      throw run.miss({ verdict: 'timeout', problem: `Not every line of send was typed ${run.inTime({})}.` });
    if (isHeld) run.forbidRestarts();
  },
});

/** The firmware stands still at its stops, so the watching that follows the steps begins after those. */
export function awaitStops(miss: string, isRequired: boolean): Step {
  return {
    when: `too soon. ${miss}`,
    async perform(run: Run) {
      const { record, listener } = run;
      const deadline = run.deadline({});
      for (let count = -1; count < record.stops; ) {
        count = record.stops;
        const limit = count > 0 && !isRequired ? Math.min(deadline, run.now + NEXT_STOP_MS) : deadline;
        await run.watch(() => run.isSpoilt || listener.hasAllStops || record.stops > count, limit);
      }
      if (record.stops > 0 || !isRequired) return;
      throw run.isSpoilt
        ? new Stopped()
        : run.miss({ verdict: 'timeout', problem: `${miss} ${run.inTime({})}.` });
    },
  };
}

/** `stops` comes before the hold. */
export function shortFormSteps({ expect, send, holdS }: ShortForm, stops: Step[] = []): Step[] {
  // Firmware may print the last text as it boots, and again as its answer. Only the answer shows that it heard.
  const isAnswer = ({ typist }: Run): boolean => send.length === 0 || typist.sent > 0;
  const texts = expect.map((text, index) => ({
    ...expectText(text, {}, index === expect.length - 1 ? isAnswer : undefined),
    given: { expect: text },
  }));
  const hold = {
    ...waitFor(holdS * 1000),
    when: `within ${holdS} s of the last expected text`,
    given: { wait: `${holdS}s` },
  };
  return [startTyping(send), ...texts, finishTyping(holdS > 0), ...stops, ...(holdS > 0 ? [hold] : [])];
}
