// Steps that act on the firmware through its board: a button, a pin, a voltage, a sensor.
import { toMicrosecond, toSeconds } from '../../formats/text/duration';
import { describeSignals, readName, readSignals, readValue } from '../signals';
import { readDuration, type StepKind } from '../step';
import { QUIET_MS } from '../typist';

const PRESS_MS = 100;

export const set: StepKind = {
  key: 'set',
  read(value) {
    const inputs = readSignals(value, readValue);
    const words = describeSignals(inputs);
    return {
      words: `set ${words}`,
      when: `before ${words} was set`,
      acts: true,
      uses: { inputs },
      perform: (run) => run.apply({ inputs }),
    };
  },
};

export const press: StepKind = {
  key: 'press',
  options: ['for'],
  read(value, step) {
    const name = readName(value);
    const ms = step.get('for').isWritten ? readDuration(step.get('for')) : PRESS_MS;
    if (ms === 0) step.get('for').refuse('must be more than 0');
    return {
      words: `press ${name} for ${toSeconds(ms)} s`,
      when: `before ${name} was pressed`,
      acts: true,
      uses: { inputs: { [name]: 1 }, button: name },
      async perform(run) {
        // Firmware that is not listening yet would miss the edge, and two presses would melt into one.
        await run.awaitStart(QUIET_MS);
        if (run.followsPress) await run.pause(run.actedAt + PRESS_MS);
        await run.apply({ inputs: { [name]: 1 }, isPress: true });
        // What happens while the button is down is left for the next step.
        run.actedAt = await run.pause(toMicrosecond(run.actedAt + ms));
        await run.link.apply({ inputs: { [name]: 0 }, isRelease: true });
        run.followsPress = true;
      },
    };
  },
};
