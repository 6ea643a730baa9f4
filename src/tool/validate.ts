import { isObject, type JsonObject, tryParseJson } from '../formats/json/value';
import { suggest } from '../formats/text/nearest';
import { clip } from '../formats/text/text';
import { splitWords } from '../formats/text/words';
import { errorMessage, Failure } from '../system/failure';
import { valueOfYaml } from '../system/yaml-file';
import type { Parameter, Parameters } from './parameter';

const MAX_NAME_LENGTH = 4096;
const MAX_LIST_ITEMS = 256;

/** It keeps its parts, so that an argument from a file can be refused with its line instead. */
export class InvalidArgument extends Failure {
  constructor(
    readonly argument: string,
    readonly reason: string,
  ) {
    super('INVALID_ARGUMENTS', `Argument "${argument}" ${reason}`);
  }
}

export const invalidArgument = (name: string, reason: string): Failure => new InvalidArgument(name, reason);

type Refuse = (wanted: string) => never;

function toText(value: unknown, { freeText, choices }: Partial<Parameter>, refuse: Refuse): string {
  // A model writes an id that looks like a number as a number.
  const text = Number.isSafeInteger(value) && !freeText ? String(value) : value;
  if (typeof text !== 'string') return refuse('a string');
  if (freeText) return text;
  if (choices && !choices.includes(text)) refuse(`one of ${choices.join(', ')}`);
  if (text === '' || text.length > MAX_NAME_LENGTH) refuse(`1 to ${MAX_NAME_LENGTH} characters long`);
  return text.includes('\0') ? refuse('free of NUL characters') : text;
}

function toNumber(
  value: unknown,
  { type, min = -Infinity, max = Infinity }: Parameter,
  refuse: Refuse,
): number {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number !== 'number' || !Number.isFinite(number)) return refuse('a number');
  if (type === 'integer' && !Number.isSafeInteger(number)) refuse('a whole number');
  if (number < min) refuse(`at least ${min}`);
  return number > max ? refuse(`at most ${max}`) : number;
}

function toBoolean(value: unknown, refuse: Refuse): boolean {
  const text = typeof value === 'string' ? value.toLowerCase() : value;
  if (text === true || text === 'true') return true;
  return text === false || text === 'false' ? false : refuse('true or false');
}

function listFromText(text: string, { type }: Parameter, refuse: Refuse): unknown[] {
  const parsed = text.trimStart().startsWith('[') ? tryParseJson(text) : undefined;
  // "[0]" is more likely a text to expect than a list.
  if (Array.isArray(parsed) && parsed.every((item) => typeof item === 'string')) return parsed;
  try {
    return type === 'words' ? splitWords(text) : [text];
  } catch (error) {
    return refuse(`well quoted (${errorMessage(error)})`);
  }
}

function toList(value: unknown, parameter: Parameter, refuse: Refuse): string[] {
  const items = typeof value === 'string' ? listFromText(value, parameter, refuse) : value;
  if (!Array.isArray(items)) return refuse('a list of strings');
  if (items.length > MAX_LIST_ITEMS) refuse(`a list of at most ${MAX_LIST_ITEMS} items`);
  return items.map((item) =>
    toText(item, { choices: parameter.choices }, (wanted) => refuse(`a list whose items are each ${wanted}`)),
  );
}

/** A terminal gives a text for each record, or one for the whole list. */
function toRecords(value: unknown, refuse: Refuse): unknown[] {
  const parse = (text: string): unknown => {
    try {
      return tryParseJson(text) ?? valueOfYaml(text);
    } catch (error) {
      return refuse(`JSON or YAML (${errorMessage(error)})`);
    }
  };
  return [value].flat().flatMap((item) => (typeof item === 'string' ? parse(item) : [item]));
}

function convert(name: string, value: unknown, parameter: Parameter): unknown {
  const refuse: Refuse = (wanted) => {
    throw invalidArgument(name, `must be ${wanted}, not ${clip(JSON.stringify(value), 60)}.`);
  };
  switch (parameter.type) {
    case 'string':
      return toText(value, parameter, refuse);
    case 'number':
    case 'integer':
      return toNumber(value, parameter, refuse);
    case 'boolean':
      return toBoolean(value, refuse);
    case 'list':
    case 'words':
      return toList(value, parameter, refuse);
    case 'records':
      return toRecords(value, refuse);
    case 'address':
      if (typeof value !== 'number') return toText(value, parameter, refuse);
      return `0x${toNumber(value, { ...parameter, type: 'integer', min: 0 }, refuse).toString(16)}`;
    case 'object':
      return isObject(value) || typeof value === 'string' ? value : refuse('a string or an object');
  }
}

/** Checks a call's arguments, converts the spellings that clients send, and fills in defaults. */
export function validateArguments(parameters: Parameters, given: JsonObject): JsonObject {
  for (const name in given) {
    if (Object.hasOwn(parameters, name) || given[name] === null) continue;
    const names = Object.keys(parameters);
    throw invalidArgument(
      clip(name, 60),
      `is unknown. ${names.length > 0 ? suggest(name, names) : 'This tool takes none.'}`,
    );
  }
  const args: JsonObject = {};
  for (const [name, parameter] of Object.entries(parameters)) {
    const value = given[name];
    // Models fill an optional argument with '' to mean "none".
    const absent = value === undefined || value === null || (value === '' && !parameter.required);
    if (absent && parameter.required) throw invalidArgument(name, `is required: ${parameter.description}`);
    args[name] = absent ? parameter.fallback : convert(name, value, parameter);
  }
  return args;
}
