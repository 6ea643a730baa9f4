// What a run is to stop at, and how gdb is told.

import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import { checkExpression, evaluateNumber } from '../gdb/mi/expression';
import { GdbRefusal, unlessRefused } from '../gdb/mi/process';
import { explain } from '../gdb/mi/values';
import type { Gdb } from '../parts/debuggee';
import type { Sources, Target } from '../target/target';
import { breakAt } from './breakpoint';

const STEPS = { over: '-exec-next', into: '-exec-step', out: '-exec-finish' };

export type Goal =
  | { kind: 'break_at'; place: string }
  | { kind: 'watch'; expression: string }
  | { kind: 'step'; direction: keyof typeof STEPS };

export interface StopPlan {
  goal: Goal;
  condition?: string;
  hits: number;
  expressions: string[];
}

export const commandFor = (goal: Goal): string =>
  goal.kind === 'step' ? STEPS[goal.direction] : '-exec-continue';

export function describeMiss(goal: Goal, condition: string | undefined): string {
  const when = condition === undefined ? '' : ` with ${clip(condition, 80)}`;
  if (goal.kind === 'step') return `The step did not end${when}`;
  return goal.kind === 'watch'
    ? `${clip(goal.expression, 80)} did not change${when}`
    : `${clip(goal.place, 200)} was not reached${when}`;
}

/** Start-up code gives each variable its first value. If it has that already, a watch passes over the write. */
async function presetVariable(gdb: Gdb, { core, symbols }: Target, expression: string): Promise<void> {
  const [address, size] = [
    await evaluateNumber(gdb, `&(${expression})`),
    await evaluateNumber(gdb, `sizeof(${expression})`),
  ];
  const section = symbols?.variableAt(address)?.section;
  if (!section || (section.data.length === 0 && !section.name.includes('bss'))) return;
  const first = Buffer.alloc(Math.min(size, section.address + section.size - address));
  section.data.subarray(address - section.address).copy(first);
  await core.write?.(address, first);
}

/** By its address, so that it outlasts the frame and the pointers that led to it. */
async function watchMemory(gdb: Gdb, expression: string): Promise<void> {
  await evaluateNumber(gdb, `&(${expression})`);
  // That needs gdb to spell the type, which it cannot do for one with no name, nor for a struct in assembly code.
  const watched = await gdb.console(`watch -location (${expression})`).catch(unlessRefused);
  if (watched === undefined) await gdb.console(`watch (${expression})`);
}

/** `isAtReset` says that the start-up code has yet to run. The result is a note for the user. */
export async function setGoal(
  gdb: Gdb,
  goal: Goal,
  { symbols, target }: Sources,
  isAtReset: boolean,
): Promise<string | undefined> {
  try {
    if (goal.kind === 'break_at') return await breakAt(gdb, goal.place, symbols);
    if (goal.kind !== 'watch') return undefined;
    await checkExpression(gdb, goal.expression);
    if (isAtReset && target) await presetVariable(gdb, target, goal.expression).catch(unlessRefused);
    await watchMemory(gdb, goal.expression);
    return undefined;
  } catch (error) {
    if (!(error instanceof GdbRefusal)) throw error;
    const advice =
      goal.kind === 'watch'
        ? 'It must name memory, such as a variable or a member.'
        : 'Give FILE:LINE or a function that is in the image; the linker drops unused ones.';
    throw new Failure(
      'INVALID_ARGUMENTS',
      `Argument "${goal.kind}" cannot be used: ${explain(error.said)} ${advice}`,
    );
  }
}
