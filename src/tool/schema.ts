import type { Parameter } from './parameter';
import { isReadOnly, type Tool } from './tool';

// One flat type each: some client rejects every richer construct. Validation accepts the other spellings.
const SCHEMA_TYPES: Record<Parameter['type'], string> = {
  string: 'string',
  number: 'number',
  integer: 'integer',
  boolean: 'boolean',
  list: 'array',
  words: 'array',
  address: 'string',
  object: 'string',
};

export const schemaType = ({ type }: Parameter): string => SCHEMA_TYPES[type];

/** Defaults that go without saying are left out: the list has a size limit. */
export function statedFallback({ fallback }: Parameter): unknown {
  return fallback === false || Array.isArray(fallback) ? undefined : fallback;
}

function propertySchema(parameter: Parameter): object {
  const type = schemaType(parameter);
  return {
    type,
    description: parameter.description,
    items: type === 'array' ? { type: 'string' } : undefined,
    enum: parameter.choices,
    default: statedFallback(parameter),
  };
}

/** A tool as `tools/list` shows it. */
export function describeTool(tool: Tool): object {
  const properties: Record<string, object> = {};
  const required: string[] = [];
  // A plain loop, since this runs once, before V8 has optimised anything.
  for (const name in tool.parameters) {
    const parameter = tool.parameters[name] as Parameter;
    properties[name] = propertySchema(parameter);
    if (parameter.required) required.push(name);
  }
  return {
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: {
      type: 'object',
      properties,
      required: required.length > 0 ? required : undefined,
    },
    annotations: {
      readOnlyHint: isReadOnly(tool),
      destructiveHint: isReadOnly(tool) ? undefined : tool.access === 'destroy',
      openWorldHint: false,
    },
  };
}
