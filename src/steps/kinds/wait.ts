import { toMicrosecond, toSeconds } from '../../formats/text/duration';
import { never } from '../run';
import { readDuration, type Step, type StepKind } from '../step';

export const waitFor = (ms: number): Step => ({
  words: `wait ${toSeconds(ms)} s`,
  when: `during a wait of ${toSeconds(ms)} s`,
  isPassive: true,
  async perform(run) {
    await run.until(never, toMicrosecond(Math.max(run.now, run.actedAt) + ms));
    run.followsPress = false;
  },
});

export const wait: StepKind = { key: 'wait', read: (value) => waitFor(readDuration(value)) };
