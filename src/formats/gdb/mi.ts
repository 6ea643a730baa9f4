// gdb's machine interface: one record on each line.
import { decodeText } from '../text/text';

export type MiValue = string | MiValue[] | MiTuple;
export interface MiTuple {
  [name: string]: MiValue | undefined;
}

export type MiRecord =
  /** The answer to a command, such as `done` or `error`. */
  | { kind: 'result'; name: string; fields: MiTuple }
  /** A change of the target's state, such as `stopped`. */
  | { kind: 'state'; name: string; fields: MiTuple }
  /** What a command prints for a person. */
  | { kind: 'text'; text: string };

const TOKEN = /"(?:[^"\\]|\\.)*"|[\w-]+=|[[\]{}]/g;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', e: '\x1b', a: '\x07', b: '\b', f: '\f' };

export const quoteMi = (text: string): string =>
  `"${text.replace(/["\\]/g, '\\$&').replace(/\n/g, '\\n').replace(/\r/g, '\\r')}"`;

function unquote(quoted: string): string {
  const bytes = quoted
    .slice(1, -1)
    .replace(/\\(?:([0-7]{1,3})|(.))/g, (_all, octal: string | undefined, char: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[char] ?? char),
    );
  return decodeText(Buffer.from(bytes, 'latin1'));
}

/** Up to the bracket that closes them. The items of a list may have names too, which say nothing. */
function readItems(tokens: Iterator<RegExpMatchArray>): [name: string, value: MiValue][] {
  const items: [string, MiValue][] = [];
  for (let name = '', next = tokens.next(); !next.done; next = tokens.next()) {
    const [token] = next.value;
    if (token === ']' || token === '}') break;
    if (token === '{') items.push([name, Object.fromEntries(readItems(tokens))]);
    else if (token === '[') items.push([name, readItems(tokens).map(([, value]) => value)]);
    else if (token.startsWith('"')) items.push([name, unquote(token)]);
    name = token.endsWith('=') ? token.slice(0, -1) : '';
  }
  return items;
}

/** The line has one character for each byte. Prompts, notices and gdb's log give nothing. */
export function parseMiLine(line: string): MiRecord | undefined {
  if (line.startsWith('~"')) return { kind: 'text', text: unquote(line.trimEnd().slice(1)) };
  const [start, mark, name = ''] = /^([*^])([\w-]+)/.exec(line) ?? [];
  if (!start) return undefined;
  const fields = Object.fromEntries(readItems(line.slice(start.length).matchAll(TOKEN)));
  return { kind: mark === '^' ? 'result' : 'state', name, fields };
}

export const miText = (value: MiValue | undefined): string => (typeof value === 'string' ? value : '');

export const tupleOf = (value: MiValue | undefined): MiTuple =>
  typeof value === 'object' && !Array.isArray(value) ? value : {};

export const tuplesOf = (value: MiValue | undefined): MiTuple[] =>
  Array.isArray(value) ? value.map(tupleOf) : [];
