"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.schemaType = void 0;
exports.statedFallback = statedFallback;
exports.describeTool = describeTool;
const tool_1 = require("./tool");
const SCHEMA_TYPES = {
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
const schemaType = ({ type }) => SCHEMA_TYPES[type];
exports.schemaType = schemaType;
function statedFallback({ fallback }) {
    return fallback === false || Array.isArray(fallback) ? undefined : fallback;
}
function propertySchema(parameter) {
    const type = (0, exports.schemaType)(parameter);
    const itemType = parameter.type === 'records' ? 'object' : 'string';
    return {
        type,
        description: parameter.description,
        items: type === 'array' ? { type: itemType, enum: parameter.choices } : undefined,
        enum: type === 'array' ? undefined : parameter.choices,
        default: statedFallback(parameter),
    };
}
function describeTool(tool) {
    const properties = {};
    const required = [];
    for (const name in tool.parameters) {
        const parameter = tool.parameters[name];
        properties[name] = propertySchema(parameter);
        if (parameter.required)
            required.push(name);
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
            readOnlyHint: (0, tool_1.isReadOnly)(tool),
            destructiveHint: (0, tool_1.isReadOnly)(tool) ? undefined : tool.access === 'destroy',
            openWorldHint: false,
        },
    };
}
