// A restart that the run causes, and one that it waits for.
import { never, Stopped } from '../run';
import { LIMIT_KEYS, readLimits, readTrue, type StepKind } from '../step';
import { awaitAnswer } from './send';

export const reset: StepKind = {
  key: 'reset',
  read(value) {
    readTrue(value);
    return {
      words: 'reset',
      when: 'before it was reset',
      needs: 'reset',
      async perform(run) {
        // A line that has only just been typed has not been acted on yet.
        if (run.typist.unanswered && run.now <= run.actedAt) await awaitAnswer(run);
        // A reset would wipe out a crash that is still in the inbox.
        await run.until(never, await run.pause(run.now));
        if (run.isSpoilt) throw new Stopped();
        await run.link.reset();
        await run.untilBoot('reset', Infinity);
      },
    };
  },
};

export const expectReset: StepKind = {
  key: 'expect_reset',
  options: LIMIT_KEYS,
  read(value, step) {
    readTrue(value);
    const limits = readLimits(step);
    return {
      words: 'expect_reset',
      when: 'before it restarted',
      async perform(run) {
        if (!(await run.untilBoot('restart', run.deadline(limits))))
          throw run.miss({ verdict: 'timeout', problem: `No restart was seen ${run.inTime(limits)}.` });
        run.checkNotEarly(limits, 'The firmware restarted');
      },
    };
  },
};
