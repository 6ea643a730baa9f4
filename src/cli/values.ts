// Values of the firmware as a debugger shows them. Unlike other fields, an empty or null one says something.
import { isObject, type JsonObject, objectsOf } from '../formats/json/value';
import { printable } from '../formats/text/text';
import { indent, type Paint } from './style';

const WIDTH = 100;
/** A pointer, an enum's name, or what was left out. Any other text is a `char` array's. */
const BARE = /^(-?0x[0-9a-f]+|[A-Z][A-Z0-9_]+|[\w:]+::\w+|…)$/;

function inline(value: unknown): string {
  if (value === null) return '<optimised away>';
  if (typeof value === 'string') return BARE.test(value) ? value : printable(JSON.stringify(value));
  if (Array.isArray(value)) return `{${value.map(inline).join(', ')}}`;
  if (!isObject(value)) return String(value);
  return `{${Object.entries(value)
    .map(([name, member]) => `${printable(name)} = ${inline(member)}`)
    .join(', ')}}`;
}

function assignment(name: string, value: unknown): string[] {
  const line = `${printable(name)} = ${inline(value)}`;
  const hasParts = isObject(value) || (Array.isArray(value) && value.some(isObject));
  if (line.length <= WIDTH || !hasParts) return [line];
  const parts = Object.entries(value).flatMap(([key, part]) =>
    assignment(Array.isArray(value) ? `[${key}]` : key, part),
  );
  return [`${printable(name)} = {`, ...indent(parts), '}'];
}

export const valueLines = (values: JsonObject): string[] =>
  Object.entries(values).flatMap(([name, value]) => assignment(name, value));

function frameLine({ function: name, address, file, line }: JsonObject, index: number): string {
  return printable(`#${index} ${name ?? address}${file ? ` at ${file}:${line}` : ''}`);
}

/** `otherLines` shows the fields that are no frames or values. */
export function stopLines(
  stop: JsonObject,
  paint: Paint,
  otherLines: (rest: JsonObject) => string[],
): string[] {
  const { reason, thread, old, new: now, frames, ...rest } = stop;
  const change = now === undefined ? '' : `: ${inline(old)} -> ${inline(now)}`;
  const heading = printable(`${reason}${thread ? ` in thread ${thread}` : ''}${change}`);
  const stack = objectsOf(frames).map(frameLine);
  return [paint('bold', heading), ...indent([...stack, ...otherLines(rest)])];
}
