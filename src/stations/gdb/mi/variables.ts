// gdb's variable objects, which give a value part by part, with no text to take apart.
import { type MiTuple, miText, quoteMi, tuplesOf } from '../../../formats/gdb/mi';
import type { Gdb } from '../../parts/debuggee';

export interface Variable {
  /** gdb's name for the object. */
  id: string;
  /** A member's name, or an element's index. */
  name: string;
  type: string;
  shape: 'array' | 'struct' | 'scalar';
  /** How many members or elements it has. */
  count: number;
  /** Empty where its memory cannot be read. */
  printed: string;
}

function toVariable({ name, exp, type, numchild, value }: MiTuple): Variable {
  const printed = miText(value);
  const shape = /^\[\d*\]$/.test(printed) ? 'array' : printed.endsWith('{...}') ? 'struct' : 'scalar';
  return { id: miText(name), name: miText(exp), type: miText(type), shape, count: Number(numchild), printed };
}

/** The expression is taken in the selected frame. */
export async function withVariable<T>(
  gdb: Gdb,
  expression: string,
  work: (variable: Variable) => Promise<T>,
): Promise<T> {
  const variable = toVariable(await gdb.send(`-var-create - * ${quoteMi(expression)}`));
  try {
    return await work(variable);
  } finally {
    await gdb.send(`-var-delete ${variable.id}`);
  }
}

export async function childrenOf(gdb: Gdb, { id, count }: Variable, limit = count): Promise<Variable[]> {
  const { children } = await gdb.send(
    `-var-list-children --all-values ${quoteMi(id)} 0 ${Math.min(count, limit)}`,
  );
  return tuplesOf(children).map(toVariable);
}

/** As the source names them. gdb groups them under `public` and the like, and under unions that have no name. */
export async function membersOf(gdb: Gdb, struct: Variable): Promise<Variable[]> {
  const members: Variable[] = [];
  for (const child of await childrenOf(gdb, struct)) {
    const isGroup = child.type === '' || child.name.startsWith('<anonymous');
    members.push(...(isGroup ? await membersOf(gdb, child) : [child]));
  }
  return members;
}
