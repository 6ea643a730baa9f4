// Reads a devicetree binding, with its includes merged as Zephyr's edtlib merges them.
import { isObject, type JsonObject } from '../json/value';

export interface BindingProperty {
  name: string;
  type: string;
  required: boolean;
  deprecated: boolean;
  /** From the file itself, or from an include that is about this kind of device, rather than from base.yaml. */
  isSpecific: boolean;
  description: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
}

export interface Binding {
  compatible?: string;
  description: string;
  onBus?: string;
  /** The buses that it offers to its children. */
  buses: string[];
  properties: BindingProperty[];
  /** The names of the cells after a phandle to it, by kind: `gpio` has `pin` and `flags`. */
  cells: Record<string, string[]>;
  child?: Binding;
  /** Includes that were not found. */
  missing: string[];
}

type Load = (fileName: string) => JsonObject | undefined;

const MAX_DEPTH = 20;
const GENERAL_FILES = ['base.yaml', 'pm.yaml'];

const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
const listOf = (value: unknown): unknown[] => (value === undefined || value === null ? [] : [value].flat());
const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const isYes = (value: unknown): boolean => /^(true|yes|on)$/i.test(String(value));

/** `own` wins, except that a property stays required. */
function merge(own: JsonObject, included: JsonObject): JsonObject {
  const merged = { ...own };
  for (const [key, value] of Object.entries(included)) {
    const mine = own[key];
    if (isObject(mine) && isObject(value)) merged[key] = merge(mine, value);
    else if (!Object.hasOwn(own, key) || (key === 'required' && isYes(value))) merged[key] = value;
  }
  return merged;
}

function filtered(content: JsonObject, filter: JsonObject): JsonObject {
  const allowed = filter['property-allowlist'];
  const isKept = ([name]: [string, unknown]): boolean =>
    allowed ? listOf(allowed).includes(name) : !listOf(filter['property-blocklist']).includes(name);
  const child = content['child-binding'];
  return {
    ...content,
    properties: Object.fromEntries(Object.entries(objectOf(content.properties)).filter(isKept)),
    ...(isObject(child) && { 'child-binding': filtered(child, objectOf(filter['child-binding'])) }),
  };
}

function withIncludes({ include, ...own }: JsonObject, load: Load, depth = 0): JsonObject {
  return listOf(depth < MAX_DEPTH ? include : undefined).reduce<JsonObject>((merged, entry) => {
    const content = load(String(isObject(entry) ? entry.name : entry)) ?? {};
    return merge(merged, filtered(withIncludes(content, load, depth + 1), objectOf(entry)));
  }, own);
}

/** A text property may list values that look like numbers. */
function typed(value: unknown, type: string): unknown {
  if (Array.isArray(value)) return value.map((item) => typed(item, type));
  if (value === undefined || value === null) return undefined;
  return type.startsWith('string') ? String(value) : value;
}

export function resolveBinding(content: JsonObject, load: Load, depth = 0): Binding {
  const missing = new Set<string>();
  const loaded = new Map<string, JsonObject | undefined>();
  const loadOnce: Load = (name) => {
    if (!loaded.has(name)) loaded.set(name, load(name));
    if (!loaded.get(name)) missing.add(name);
    return loaded.get(name);
  };
  const whole = withIncludes(content, loadOnce);
  const specific = withIncludes(content, (name) => (GENERAL_FILES.includes(name) ? {} : loadOnce(name)));
  const properties = Object.entries(objectOf(whole.properties)).map(([name, value]): BindingProperty => {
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
  const cells = Object.entries(whole).flatMap(([key, names]) =>
    key.endsWith('-cells') ? [[key.replace(/-cells$/, ''), listOf(names).map(String)]] : [],
  );
  const childContent = whole['child-binding'];
  const child =
    isObject(childContent) && depth < MAX_DEPTH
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
