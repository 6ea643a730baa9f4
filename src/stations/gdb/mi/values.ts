// Turns what gdb knows of a value into plain JSON of a bounded size.

import { parseScalar } from '../../../formats/gdb/expression';
import { miText, tuplesOf } from '../../../formats/gdb/mi';
import { jsonBytes } from '../../../formats/json/value';
import { clip, decodeText } from '../../../formats/text/text';
import { bytesOfShare } from '../../../tool/budget';
import type { Gdb, Value, Values } from '../../parts/debuggee';
import { checkExpression, printed } from './expression';
import { GdbRefusal } from './process';
import { childrenOf, membersOf, type Variable, withVariable } from './variables';

const MAX_ELEMENTS = 256;
const MAX_LOCALS = 40;
const MAX_NOTES = 8;
const TEXT = /^(?:(?:const|volatile) )*char \[\d+\]$/;
/** Stands for a struct or an array that was left out. */
const LEFT_OUT = '…';

/** What goes with the values of an answer. */
export interface Remarks {
  /** By expression. */
  errors?: Record<string, string>;
  /** Expressions that give what was cut. */
  more?: string[];
  /** The symbol or the text at each pointer that has one. */
  points_to?: Record<string, string>;
}

const asOperand = (expression: string): string =>
  /^(?:[\w.[\]]|->|::)+$/.test(expression) ? expression : `(${expression})`;

/** Reads values in gdb's selected frame. */
export class ValueReader {
  readonly remarks: Remarks = {};
  private bytesLeft = 0;
  private isUnreadable = false;

  constructor(private readonly gdb: Gdb) {}

  /** One that fails is left out, and named in the remarks. */
  async values(expressions: string[], bytesEach: number): Promise<Values> {
    const found: [string, Value][] = [];
    for (const expression of expressions) {
      try {
        await checkExpression(this.gdb, expression);
        found.push([expression, await this.value(expression, bytesEach)]);
      } catch (error) {
        if (!(error instanceof GdbRefusal)) throw error;
        this.remarks.errors = { ...this.remarks.errors, [clip(expression, 200)]: explain(error.said) };
      }
    }
    return Object.fromEntries(found);
  }

  /** With the arguments. Of two with one name, the inner one counts. */
  async locals(bytes: number): Promise<Values> {
    const { variables } = await this.gdb.send('-stack-list-variables --no-values');
    const all = new Set(tuplesOf(variables).map(({ name }) => miText(name)));
    const names = [...all].filter((name) => /^(?!__func__|__PRETTY_)\w+$/.test(name)).slice(0, MAX_LOCALS);
    const locals: Values = {};
    for (const [index, name] of names.entries()) {
      const share = (bytes - jsonBytes(locals)) / Math.min(2, names.length - index);
      locals[name] = await this.value(name, share).catch((error) => {
        if (error instanceof GdbRefusal) return null;
        throw error;
      });
    }
    return locals;
  }

  async value(expression: string, bytes: number): Promise<Value> {
    const { gdb } = this;
    [this.bytesLeft, this.isUnreadable] = [bytes, false];
    // A variable object does not say why it failed, and a plain evaluation does.
    const value = await withVariable(gdb, expression, (variable) =>
      this.read(variable, asOperand(expression)),
    ).catch((error) => printed(gdb, expression).then(() => Promise.reject(error)));
    if (this.isUnreadable) await printed(gdb, expression);
    return value;
  }

  private async read(variable: Variable, path: string): Promise<Value> {
    if (variable.shape === 'scalar') return this.scalar(variable);
    if (this.bytesLeft <= 0) return this.cut(path);
    if (variable.shape === 'array')
      return TEXT.test(variable.type) ? this.text(variable, path) : this.array(variable, path);
    const members: [string, Value][] = [];
    for (const member of await membersOf(this.gdb, variable)) {
      this.bytesLeft -= member.name.length + 4;
      // A base class is listed under its type, and its members need no path through it.
      members.push([
        member.name,
        await this.read(member, member.name === member.type ? path : `${path}.${member.name}`),
      ]);
    }
    return Object.fromEntries(members);
  }

  private scalar(variable: Variable): Value {
    const { value, pointsTo } = parseScalar(variable.printed);
    this.isUnreadable ||= variable.printed === '';
    this.bytesLeft -= jsonBytes(value) + 1;
    if (pointsTo && Object.keys(this.remarks.points_to ?? {}).length < MAX_NOTES)
      this.remarks.points_to = { ...this.remarks.points_to, [String(value)]: clip(pointsTo, 90) };
    return value;
  }

  private array(array: Variable, path: string): Promise<Value[]> {
    return this.withElements(array, path, this.bytesLeft / 2, async (first) => {
      const elements: Value[] = [];
      for (const element of first) {
        if (this.bytesLeft <= 0) break;
        elements.push(await this.read(element, `${path}[${elements.length}]`));
      }
      this.cutAfter(elements.length, array, path);
      return elements;
    });
  }

  /** gdb makes an object of every element, however few are asked for. So a long array is read through a slice. */
  private withElements<T>(
    array: Variable,
    path: string,
    wanted: number,
    work: (first: Variable[]) => Promise<T>,
  ): Promise<T> {
    const count = Math.min(MAX_ELEMENTS, Math.ceil(wanted));
    const from = async (whole: Variable): Promise<T> => work(await childrenOf(this.gdb, whole, count));
    return array.count > MAX_ELEMENTS ? withVariable(this.gdb, `${path}[0]@${count}`, from) : from(array);
  }

  private async text(array: Variable, path: string): Promise<string | null> {
    const characters = await this.withElements(array, path, this.bytesLeft, async (first) => first);
    const codes = characters.map((character) => parseScalar(character.printed).value);
    this.isUnreadable ||= characters[0]?.printed === '';
    if (codes[0] === null) return null;
    const end = codes.indexOf(0);
    if (end < 0) this.cutAfter(codes.length, array, path);
    const text = decodeText(Uint8Array.from(codes.slice(0, end < 0 ? undefined : end), Number));
    this.bytesLeft -= jsonBytes(text);
    return text;
  }

  private cutAfter(shown: number, { count }: Variable, path: string): void {
    if (shown >= count) return;
    // The rest of a slice is a slice of the same array, so that paging does not nest.
    const [, whole = path, from = 0] = /^\(([^@]*)\[(\d+)\]@\d+\)$/.exec(path) ?? [];
    this.cut(`${whole}[${Number(from) + shown}]@${count - shown}`);
  }

  private cut(rest: string): string {
    this.remarks.more = [...(this.remarks.more ?? []), rest].slice(-MAX_NOTES);
    return LEFT_OUT;
  }
}

/** gdb's own words, but for those that would mislead. */
export function explain(said: string): string {
  if (said.includes('may-call-functions')) return "An expression cannot call the target's functions.";
  const advice = /^No symbol ".*" in current context/.test(said)
    ? ' For a local, choose its thread and frame, or stop there with station_run_to.'
    : '';
  return clip(said, 200) + advice;
}

export const localsOfCrash = (gdb: Gdb): Promise<Values> => new ValueReader(gdb).locals(bytesOfShare(0.05));
