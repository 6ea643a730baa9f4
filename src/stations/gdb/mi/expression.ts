import { type SideEffect, sideEffectOf } from '../../../formats/gdb/expression';
import { miText, quoteMi } from '../../../formats/gdb/mi';
import type { Gdb } from '../../parts/debuggee';
import { GdbRefusal } from './process';

const REFUSALS: Record<SideEffect, string> = {
  control_character: 'An expression is one line, with no control character.',
  assignment: 'An expression cannot assign. To compare, use ==; to write, station_memory_write.',
  gdb_function: "An expression cannot use gdb's own functions and variables ($_…).",
};

/** Why this is more than an expression, if it is. */
export function refusalOf(expression: string): string | undefined {
  const effect = sideEffectOf(expression);
  return effect && REFUSALS[effect];
}

/** Every expression of the user's passes here. gdb expands the macros of a -g3 build, which may assign too. */
export async function checkExpression(gdb: Gdb, expression: string): Promise<void> {
  const refusal =
    refusalOf(expression) ?? refusalOf((await gdb.console(`macro expand ${expression}`)).trim());
  if (refusal) throw new GdbRefusal(refusal);
}

/** As gdb prints it, in the selected frame. */
export const printed = async (gdb: Gdb, expression: string): Promise<string> =>
  miText((await gdb.send(`-data-evaluate-expression ${quoteMi(expression)}`)).value);

export const evaluateNumber = async (gdb: Gdb, expression: string): Promise<number> =>
  Number(await printed(gdb, `(unsigned long long)(${expression})`));
