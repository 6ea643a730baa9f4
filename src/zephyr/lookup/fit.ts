import { isObject, type JsonObject, jsonBytes } from '../../formats/json/value';
import { clip } from '../../formats/text/text';

const SHORTEST_TEXT = 200;

const isEmpty = (value: unknown): boolean =>
  value === undefined || value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);

function withoutEmpties(record: JsonObject): JsonObject {
  const cleaned = (value: unknown): unknown =>
    Array.isArray(value) ? value.map((item) => (isObject(item) ? withoutEmpties(item) : item)) : value;
  return Object.fromEntries(
    Object.entries(record).flatMap(([name, value]) => (isEmpty(value) ? [] : [[name, cleaned(value)]])),
  );
}

/** Undefined for what cannot be made shorter. Half an example would mislead. */
function shorter(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 1 ? value.slice(0, -1) : undefined;
  if (isObject(value))
    return jsonBytes(value) > SHORTEST_TEXT
      ? Object.fromEntries(Object.entries(value).slice(0, -1))
      : undefined;
  const isProse = typeof value === 'string' && name !== 'example' && value.length > SHORTEST_TEXT;
  return isProse ? clip(value, Math.floor(value.length * 0.9)) : undefined;
}

/** Shortens the largest fields until `details` fits, and names them in `cut`. */
export function fitted(details: JsonObject, bytes: number): JsonObject {
  const fields = withoutEmpties(details);
  const cut = new Set<string>();
  while (jsonBytes({ ...fields, cut: [...cut] }) > bytes) {
    const [name] = Object.keys(fields).sort((a, b) => jsonBytes(fields[b]) - jsonBytes(fields[a]));
    if (name === undefined) break;
    cut.add(name);
    fields[name] = shorter(name, fields[name]);
    if (fields[name] === undefined) delete fields[name];
  }
  return withoutEmpties({ ...fields, cut: [...cut] });
}
