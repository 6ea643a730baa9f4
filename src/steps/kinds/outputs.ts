// Steps that look at what the firmware does to its board.
import type { SignalValue } from '../../formats/simulation/models/model';
import { toMicrosecond, toSeconds } from '../../formats/text/duration';
import type { Setting } from '../../system/yaml-file';
import type { Heard } from '../listener';
import type { Run } from '../run';
import { describeSignals, isRegister, readName, readSignals, readValue, type Signals } from '../signals';
import {
  LIMIT_KEYS,
  type Range,
  readBounds,
  readDuration,
  readLimits,
  readTrue,
  type StepKind,
} from '../step';

type Wanted = Record<string, SignalValue | Range>;

const PULSES = 3;
const PERIODS_SHOWN = 5;

const readWanted = (setting: Setting, name: string): Wanted[string] =>
  setting.kind === 'list'
    ? readBounds(setting, (bound) => readValue(bound, name), '[0.2, 0.3]')
    : readValue(setting, name);

/** A register's value goes on with the bytes after it, which are cut off. */
function relevantPart(values: Signals, wanted: Wanted): Partial<Signals> {
  const cut = (name: string): SignalValue | undefined =>
    isRegister(name) ? values[name]?.toString().slice(0, String(wanted[name]).length) : values[name];
  return Object.fromEntries(Object.keys(wanted).map((name) => [name, cut(name)]));
}

const suits = (value: SignalValue | undefined, wanted: Wanted[string] | undefined): boolean =>
  Array.isArray(wanted)
    ? typeof value === 'number' && value >= wanted[0] && value <= wanted[1]
    : value === wanted;

/** What a board shows even if its firmware does nothing. */
const isAtRest = (wanted: Wanted[string]): boolean =>
  Array.isArray(wanted) ? suits(0, wanted) : /^(0+|(ff)+|open)$/.test(String(wanted));

/**
 * The readings from now until `time`, which stay in the inbox. Polled outputs may have changed since their last
 * reading, so the next one counts too, unless they have `justBeenRead`.
 */
async function comingOutputs(run: Run, time: number, justBeenRead: boolean): Promise<Signals[]> {
  await run.pause(time);
  const readings = run.inbox.waiting.filter((input) => input.kind === 'outputs');
  const later = readings.find(({ at }) => at > time);
  const confirming = later?.isPolled && !justBeenRead ? [later] : [];
  return [...readings.filter(({ at }) => at <= time), ...confirming].map(({ values }) => values);
}

/**
 * Values count once the firmware has left them so: one that is gone in the same instant does not.
 * Those from before the last action must also outlast the time that the firmware gets to react.
 */
async function awaitValues(run: Run, wanted: Wanted, deadline: number): Promise<boolean> {
  const { listener } = run;
  const areWanted = (values: Signals): boolean =>
    Object.entries(relevantPart(values, wanted)).every(([name, value]) => suits(value, wanted[name]));
  const isReading = (heard: Heard | undefined): boolean => heard?.kind === 'outputs';
  for (let isNew = false; ; isNew = true) {
    if (areWanted(listener.outputs)) {
      const hasReacted = Object.keys(wanted).some((name) => listener.changedOutputs.has(name));
      const horizon = hasReacted ? run.now : Math.min(deadline, run.reactionEnd);
      if ((await comingOutputs(run, horizon, isNew && hasReacted)).every(areWanted)) return true;
    }
    if (!(await run.until(isReading, deadline))) return false;
  }
}

export const check: StepKind = {
  key: 'check',
  options: LIMIT_KEYS,
  read(value, step) {
    const [wanted, limits] = [readSignals(value, readWanted), readLimits(step)];
    const words = describeSignals(wanted);
    return {
      words: `check ${words}`,
      when: `before it showed ${words}`,
      looks: !Object.values(wanted).every(isAtRest),
      uses: { outputs: Object.keys(wanted) },
      async perform(run) {
        if (!(await awaitValues(run, wanted, run.deadline(limits)))) {
          const seen = describeSignals(relevantPart(run.listener.outputs, wanted));
          throw run.miss({
            verdict: 'failed',
            problem: `${words} did not hold ${run.inTime(limits)}.`,
            seen,
          });
        }
        run.checkNotEarly(limits, `${words} held`);
      },
    };
  },
};

const isHigh = (value: SignalValue | undefined): boolean => typeof value === 'number' && value > 0;

interface PulseTrain {
  at: number;
  level: SignalValue | undefined;
  roseAt?: number;
  /** The last few. */
  periods: number[];
  /** How many of the latest lie in the range. */
  inRow: number;
}

function extended(train: PulseTrain, reading: Pick<PulseTrain, 'at' | 'level'>, range: Range): PulseTrain {
  const hasRisen = train.level !== undefined && !isHigh(train.level) && isHigh(reading.level);
  const next = { ...train, ...reading, roseAt: hasRisen ? reading.at : train.roseAt };
  if (!hasRisen || train.roseAt === undefined) return next;
  const period = toMicrosecond(reading.at - train.roseAt);
  const periods = [...train.periods.slice(1 - PERIODS_SHOWN), period];
  return { ...next, periods, inRow: suits(period, range) ? train.inRow + 1 : 0 };
}

export const pulses: StepKind = {
  key: 'pulses',
  options: ['period', 'count', ...LIMIT_KEYS],
  read(value, step) {
    const [name, limits] = [readName(value), readLimits(step)];
    const range = readBounds(step.get('period'), readDuration, '[240ms, 260ms]');
    const count = step.get('count').number({ fallback: PULSES, min: 1, max: 1e6, integer: true });
    const words = `${count} periods of ${range.map(toSeconds).join(' to ')} s`;
    return {
      words: `pulses ${name}, ${words}`,
      when: `before ${name} had pulsed`,
      looks: true,
      uses: { outputs: [name] },
      async perform(run) {
        let train: PulseTrain = { at: -1, level: run.listener.outputs[name], periods: [], inRow: 0 };
        // Each reading replaces the others of its instant, so a pulse or a gap of no length is none.
        let [earlier, hasGlitch] = [train, false];
        const isLast = (heard: Heard | undefined): boolean => {
          if (heard?.kind !== 'outputs') return false;
          const level = heard.values[name];
          if (heard.at > train.at || earlier.level === undefined) earlier = train;
          hasGlitch ||= level !== train.level && level === earlier.level;
          train = extended(earlier, { at: heard.at, level }, range);
          return train.inRow === count;
        };
        while (await run.until(isLast, run.deadline(limits))) {
          const last = (await comingOutputs(run, run.now, true)).at(-1) ?? run.listener.outputs;
          if (isHigh(last[name])) return run.checkNotEarly(limits, `${name} had pulsed`);
        }
        const { periods, level } = train;
        const advice = hasGlitch ? ' A level that lasted no time does not count.' : '';
        throw run.miss({
          verdict: 'failed',
          problem: `${name} did not have ${words} in a row ${run.inTime(limits)}.${advice}`,
          seen: periods.length > 0 ? `periods of ${periods.join(', ')} ms` : `no period; it is ${level}`,
        });
      },
    };
  },
};

export const screenshot: StepKind = {
  key: 'screenshot',
  read(value) {
    readTrue(value);
    return {
      words: 'screenshot',
      when: 'before the screenshot',
      uses: { display: true },
      async perform(run) {
        await run.pause(run.reactionEnd);
        run.record.screenshots.push(await run.link.screenshot());
      },
    };
  },
};
