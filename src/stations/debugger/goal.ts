// What a run is to stop at, and how gdb is told.
import { quoteMi, tupleOf } from '../../formats/gdb/mi';
import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import { checkExpression, numberOf } from '../gdb/mi/expression';
import { GdbRefusal, unlessRefused } from '../gdb/mi/process';
import { explain } from '../gdb/mi/values';
import type { Gdb } from '../parts/debuggee';
import type { Target } from '../target/target';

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

/** Each part is named, so that gdb reads no condition in the user's text. Says so if gdb chose another line. */
async function breakAt(gdb: Gdb, place: string): Promise<string | undefined> {
  const [, file, line] = /^(.+):(\d+)$/.exec(place) ?? [];
  const location = file ? `--source ${quoteMi(file)} --line ${line}` : `--function ${quoteMi(place)}`;
  const chosen = tupleOf((await gdb.send(`-break-insert ${location}`)).bkpt);
  if (!line || !chosen.line || Number(chosen.line) === Number(line)) return undefined;
  return `gdb has no place to stop at line ${line}, and chose line ${chosen.line} in ${chosen.func}.`;
}

/** Start-up code gives each variable its first value. If it has that already, a watch passes over the write. */
async function presetVariable(gdb: Gdb, { core, symbols }: Target, expression: string): Promise<void> {
  const [address, size] = [
    await numberOf(gdb, `&(${expression})`),
    await numberOf(gdb, `sizeof(${expression})`),
  ];
  const section = symbols?.variableAt(address)?.section;
  if (!section || (section.data.length === 0 && !section.name.includes('bss'))) return;
  const first = Buffer.alloc(Math.min(size, section.address + section.size - address));
  section.data.subarray(address - section.address).copy(first);
  await core.write?.(address, first);
}

/** By its address, so that it outlasts the frame and the pointers that led to it. */
async function watchMemory(gdb: Gdb, expression: string): Promise<void> {
  await numberOf(gdb, `&(${expression})`);
  // That needs gdb to spell the type, which it cannot do for one with no name, nor for a struct in assembly code.
  const watched = await gdb.console(`watch -location (${expression})`).catch(unlessRefused);
  if (watched === undefined) await gdb.console(`watch (${expression})`);
}

/** `atReset` is a core that has yet to run its start-up code. It may give a note for the user. */
export async function setGoal(
  gdb: Gdb,
  goal: Goal,
  atReset: Target | undefined,
): Promise<string | undefined> {
  try {
    if (goal.kind === 'break_at') return await breakAt(gdb, goal.place);
    if (goal.kind !== 'watch') return undefined;
    await checkExpression(gdb, goal.expression);
    if (atReset) await presetVariable(gdb, atReset, goal.expression).catch(unlessRefused);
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
