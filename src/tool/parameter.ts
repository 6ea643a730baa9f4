/** One argument of a tool. `Value` is what its handler receives. */
export interface Parameter<Value = unknown> {
  /** `words` is a list that may also arrive as one string, split as a shell would. `address` also takes a number. */
  type: 'string' | 'number' | 'integer' | 'boolean' | 'list' | 'words' | 'records' | 'address' | 'object';
  description: string;
  required: boolean;
  fallback?: Value;
  choices?: readonly string[];
  min?: number;
  max?: number;
  /** A string is refused when empty or long, unless it is free text. */
  freeText?: boolean;
  /** The argument does what `tool` does, so it is refused on a server started without that tool's toolset. */
  needs?: { tool: string; toolset: string };
}

export type Parameters = Record<string, Parameter>;
export type ArgumentsOf<P extends Parameters> = {
  [Name in keyof P]: P[Name] extends Parameter<infer V> ? V : never;
};

type Range = Pick<Parameter, 'min' | 'max'>;

function required<Value>(
  type: Parameter['type'],
  description: string,
  rules: Partial<Parameter<Value>> = {},
): Parameter<Value> {
  return { type, description, required: true, ...rules };
}

/** A name, an id or a path. */
export const string = (description: string): Parameter<string> => required('string', description);
export const freeText = (description: string): Parameter<string> =>
  required('string', description, { freeText: true });
export const number = (description: string, range?: Range): Parameter<number> =>
  required('number', description, range);
export const integer = (description: string, range?: Range): Parameter<number> =>
  required('integer', description, range);
export const boolean = (description: string): Parameter<boolean> => required('boolean', description);
/** Texts; a lone text counts as a list of one. */
export const list = (description: string): Parameter<string[]> => required('list', description);
/** Objects, which the handler reads. Each may also arrive as a line of JSON or YAML. */
export const records = (description: string): Parameter<unknown[]> => required('records', description);
export const words = (description: string): Parameter<string[]> => required('words', description);
/** Text; a number arrives as `0x…`. */
export const address = (description: string): Parameter<string> => required('address', description);
/** Free text, or any JSON object. */
export const textOrObject = (description: string): Parameter<string | object> =>
  required('object', description);

export function choice<const Choice extends string>(
  description: string,
  choices: readonly Choice[],
): Parameter<Choice> {
  return required('string', description, { choices });
}

export function choices<const Choice extends string>(
  description: string,
  choices: readonly Choice[],
): Parameter<Choice[]> {
  return required('list', description, { choices });
}

export function optional<Value>(parameter: Parameter<Value>): Parameter<Value | undefined>;
export function optional<Value>(parameter: Parameter<Value>, fallback: NoInfer<Value>): Parameter<Value>;
export function optional<Value>(parameter: Parameter<Value>, fallback?: Value): Parameter<Value | undefined> {
  return { ...parameter, required: false, fallback };
}

export const flag = (description: string): Parameter<boolean> => optional(boolean(description), false);
