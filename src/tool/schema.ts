import type { Parameter } from './parameter';
import { isReadOnly, type Tool } from './tool';

// Each parameter is listed with one plain type, since clients reject unions and the like. Validation accepts more.
const SCHEMA_TYPES: Record<Parameter['type'], string> = {
  string: 'string',
  number: 'number',
  integer: 'integer',
  boolean: 'boolean',
  list: 'array',
  words: 'array',
  records: 'array',
  address: 'string',
  object: 'string',
};

export const schemaType = ({ type }: Parameter): string => SCHEMA_TYPES[type];

/** The default to show. `false` and lists are left out, to keep `tools/list` small. */
export function statedFallback({ fallback }: Parameter): unknown {
  return fallback === false || Array.isArray(fallback) ? undefined : fallback;
}

function propertySchema(parameter: Parameter): object {
  const type = schemaType(parameter);
  const itemType = parameter.type === 'records' ? 'object' : 'string';
  return {
    type,
    description: parameter.description,
    items: type === 'array' ? { type: itemType, enum: parameter.choices } : undefined,
    enum: type === 'array' ? undefined : parameter.choices,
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
