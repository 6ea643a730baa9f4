"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.resolveBinding = resolveBinding;
const value_1 = require("../json/value");
const MAX_DEPTH = 20;
const GENERAL_FILES = ['base.yaml', 'pm.yaml'];
const objectOf = (value) => ((0, value_1.isObject)(value) ? value : {});
const listOf = (value) => (value === undefined || value === null ? [] : [value].flat());
const textOf = (value) => (typeof value === 'string' ? value : undefined);
const isYes = (value) => /^(true|yes|on)$/i.test(String(value));
function merge(own, included) {
    const merged = { ...own };
    for (const [key, value] of Object.entries(included)) {
        const mine = own[key];
        if ((0, value_1.isObject)(mine) && (0, value_1.isObject)(value))
            merged[key] = merge(mine, value);
        else if (!Object.hasOwn(own, key) || (key === 'required' && isYes(value)))
            merged[key] = value;
    }
    return merged;
}
function filtered(content, filter) {
    const allowed = filter['property-allowlist'];
    const isKept = ([name]) => allowed ? listOf(allowed).includes(name) : !listOf(filter['property-blocklist']).includes(name);
    const child = content['child-binding'];
    return {
        ...content,
        properties: Object.fromEntries(Object.entries(objectOf(content.properties)).filter(isKept)),
        ...((0, value_1.isObject)(child) && { 'child-binding': filtered(child, objectOf(filter['child-binding'])) }),
    };
}
function withIncludes({ include, ...own }, load, depth = 0) {
    return listOf(depth < MAX_DEPTH ? include : undefined).reduce((merged, entry) => {
        const content = load(String((0, value_1.isObject)(entry) ? entry.name : entry)) ?? {};
        return merge(merged, filtered(withIncludes(content, load, depth + 1), objectOf(entry)));
    }, own);
}
function typed(value, type) {
    if (Array.isArray(value))
        return value.map((item) => typed(item, type));
    if (value === undefined || value === null)
        return undefined;
    return type.startsWith('string') ? String(value) : value;
}
function resolveBinding(content, load, depth = 0) {
    const missing = new Set();
    const loaded = new Map();
    const loadOnce = (name) => {
        if (!loaded.has(name))
            loaded.set(name, load(name));
        if (!loaded.get(name))
            missing.add(name);
        return loaded.get(name);
    };
    const whole = withIncludes(content, loadOnce);
    const specific = withIncludes(content, (name) => (GENERAL_FILES.includes(name) ? {} : loadOnce(name)));
    const properties = Object.entries(objectOf(whole.properties)).map(([name, value]) => {
        const settings = objectOf(value);
        const type = textOf(settings.type) ?? '';
        return {
            name,
            type,
            required: isYes(settings.required),
            deprecated: isYes(settings.deprecated),
            isSpecific: Object.hasOwn(objectOf(specific.properties), name),
            description: textOf(settings.description)?.trim() ?? '',
            default: typed(settings.default, type),
            const: typed(settings.const, type),
            enum: Array.isArray(settings.enum) ? listOf(typed(settings.enum, type)) : undefined,
        };
    });
    const cells = Object.entries(whole).flatMap(([key, names]) => key.endsWith('-cells') ? [[key.replace(/-cells$/, ''), listOf(names).map(String)]] : []);
    const childContent = whole['child-binding'];
    const child = (0, value_1.isObject)(childContent) && depth < MAX_DEPTH
        ? resolveBinding(childContent, loadOnce, depth + 1)
        : undefined;
    return {
        compatible: textOf(content.compatible),
        description: [textOf(content.title), textOf(whole.description)].filter(Boolean).join('\n\n').trim(),
        onBus: textOf(whole['on-bus']),
        buses: listOf(whole.bus).map(String),
        properties,
        cells: Object.fromEntries(cells),
        child,
        missing: [...missing],
    };
}
