import { isObject, type JsonObject } from '../formats/json/value';
import { clip } from '../formats/text/text';
import { describeBytes, LIMITS } from '../system/limits';

function shorten(value: unknown, textLength: number, itemCount: number): unknown {
  if (typeof value === 'string') return clip(value, textLength);
  const inner = (item: unknown): unknown => shorten(item, textLength, itemCount);
  if (Array.isArray(value)) return value.slice(0, itemCount).map(inner);
  if (!isObject(value)) return value;
  const fields = Object.entries(value).slice(0, Math.max(itemCount, 40));
  return Object.fromEntries(fields.map(([name, field]) => [clip(name, 100), inner(field)]));
}

/** Cuts a result that is too large. It is the last resort: a tool with a long answer returns it in pages. */
export function trimResult<T extends JsonObject>(result: T): { result: T; json: string } {
  const fits = (json: string): boolean => Buffer.byteLength(json) <= LIMITS.resultBytes;
  const whole = JSON.stringify(result);
  if (fits(whole)) return { result, json: whole };

  const truncated = `Long texts and lists are cut to fit ${describeBytes(LIMITS.resultBytes)}. Ask for less to see the rest.`;
  for (let length = LIMITS.resultBytes; length > 40; length = Math.floor(length * 0.7)) {
    const shorter = { ...(shorten(result, length, Math.ceil(length / 40)) as T), truncated };
    const json = JSON.stringify(shorter);
    if (fits(json)) return { result: shorter, json };
  }
  const { success, code, error } = result;
  return trimResult({ success, code, error, truncated } as JsonObject as T);
}
