import { sideEffectOf } from '../../formats/gdb/expression';
import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import { never, type Run } from '../run';
import { LIMIT_KEYS, type Limits, quoted, readLimits, type StepKind } from '../step';
import { QUIET_MS } from '../typist';

const LOOK_EVERY_MS = 50;
/** Such as `motor.speeds[2]`. */
const VARIABLE = /(?<![\w.'">])[A-Za-z_]\w*(?:(?:\.|->)\w+|\[\w+\])*/g;
const MAX_SHOWN = 4;

async function isTrue({ link }: Run, expression: string): Promise<boolean> {
  const asTruth = `!!(${expression})`;
  const { values, errors = {} } = await link.evaluate([asTruth]);
  const error = errors[asTruth];
  // A pointer that is not set yet may be by the next look.
  if (error === undefined || error.startsWith('Cannot access memory')) return Number(values[asTruth]) === 1;
  throw new Failure(
    'INVALID_ARGUMENTS',
    `The step eval ${quoted(expression)} cannot be worked out: ${error}`,
  );
}

/** The values of the variables in the expression. */
async function describeOperands({ link }: Run, expression: string): Promise<string> {
  const names = [...new Set(expression.match(VARIABLE))].slice(0, MAX_SHOWN);
  const { values } = names.length > 0 ? await link.evaluate(names) : { values: {} };
  return Object.entries(values)
    .filter(([name, value]) => value !== null && value !== name)
    .map(([name, value]) => `${name} = ${clip(JSON.stringify(value), 60)}`)
    .join(', ');
}

/** Until the firmware has started up, its variables hold what the last boot left. */
async function awaitVariables(run: Run, deadline: number): Promise<void> {
  await run.until(() => !run.listener.boots.isBeforeEntry, deadline);
  await run.awaitStart(QUIET_MS);
}

/** What was already true before the last action counts only if it still is once the firmware has had time to react. */
async function awaitTruth(run: Run, expression: string, limits: Limits, wasFalse: boolean): Promise<void> {
  const deadline = run.deadline(limits);
  const earliest = run.startedAt + (limits.notBefore ?? 0);
  await awaitVariables(run, deadline);
  let believedFrom = wasFalse || run.hasReacted ? 0 : Math.min(deadline, run.reactionEnd);
  for (let askedAt = await run.pause(run.now); ; ) {
    if (!run.listener.boots.isBeforeEntry && (await isTrue(run, expression))) {
      if (askedAt >= believedFrom) return;
      askedAt = await run.pause(believedFrom);
      continue;
    }
    believedFrom = 0;
    // Output from before a look that failed is used up. Later output is left for the next step.
    await run.until(never, askedAt);
    if (askedAt >= deadline) {
      const problem = `${quoted(expression)} did not become true ${run.inTime(limits)}.`;
      throw run.miss({ verdict: 'failed', problem, seen: await describeOperands(run, expression) });
    }
    askedAt = await run.pause(Math.min(askedAt < earliest ? earliest : deadline, askedAt + LOOK_EVERY_MS));
  }
}

export const evalStep: StepKind = {
  key: 'eval',
  options: LIMIT_KEYS,
  read(value, step) {
    const [expression, limits] = [value.text().trim(), readLimits(step)];
    if (expression === '') value.refuse('is empty');
    if (sideEffectOf(expression))
      value.refuse('may only read, on one line: no assignment, ++ or --. A comparison is written ==');
    let wasFalse = false;
    return {
      words: `eval ${quoted(expression)}`,
      when: `before ${quoted(expression)} was true`,
      looks: expression.search(VARIABLE) >= 0,
      needs: 'debugger',
      async beforeAction(run) {
        await run.pause(run.now);
        wasFalse = !(await isTrue(run, expression));
      },
      async perform(run) {
        await awaitTruth(run, expression, limits, wasFalse);
        run.checkNotEarly(limits, `${quoted(expression)} was true`);
      },
    };
  },
};
