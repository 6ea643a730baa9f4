// Checks the arguments that station_run_to and run_firmware share.
import { Failure } from '../../system/failure';
import { invalidArgument } from '../../tool/validate';
import { refusalOf } from '../gdb/mi/expression';
import type { Goal, StopPlan } from './goal';

const MAX_EXPRESSIONS = 32;
const MAX_LENGTH = 500;

export interface StopArguments {
  break_at?: string;
  watch?: string;
  step?: 'over' | 'into' | 'out';
  condition?: string;
  hits?: number;
  expressions?: string[];
}

export function checkExpressionList(expressions: string[]): void {
  if (expressions.length > MAX_EXPRESSIONS || expressions.some(({ length }) => length > MAX_LENGTH))
    throw invalidArgument(
      'expressions',
      `takes at most ${MAX_EXPRESSIONS}, each of at most ${MAX_LENGTH} characters.`,
    );
}

/** Undefined where the arguments name nothing to stop at. */
export function planOf(args: StopArguments): StopPlan | undefined {
  const { break_at, watch, step, condition, hits = 1, expressions = [] } = args;
  const goals: Goal[] = [];
  if (break_at !== undefined) goals.push({ kind: 'break_at', place: break_at });
  if (watch !== undefined) goals.push({ kind: 'watch', expression: watch });
  if (step !== undefined) goals.push({ kind: 'step', direction: step });
  const [goal, another] = goals;
  if (!goal) return undefined;
  if (another) throw new Failure('INVALID_ARGUMENTS', `Pass "${goal.kind}" or "${another.kind}", not both.`);
  if (/\p{Cc}/u.test(break_at ?? ''))
    throw invalidArgument('break_at', 'must be FILE:LINE or a function, on one line.');
  for (const name of ['watch', 'condition'] as const) {
    const refusal = refusalOf(args[name] ?? '');
    if (refusal) throw invalidArgument(name, `is refused. ${refusal}`);
  }
  checkExpressionList(expressions);
  return { goal, condition, hits, expressions };
}
