import { FormatError } from '../format-error';

export type YamlNode = YamlScalar | YamlList | YamlMap;

/** Keeps its text, so that a reader who wants text gets `1.10` and `007` as they were written. */
export interface YamlScalar {
  kind: 'scalar';
  line: number;
  text: string;
  plain: boolean;
}

export interface YamlList {
  kind: 'list';
  line: number;
  items: YamlNode[];
}

export interface YamlMap {
  kind: 'map';
  line: number;
  entries: Map<string, { line: number; value: YamlNode }>;
}

/** Refuses a repeated key, and applies `<<`: a map's own keys win, then the earlier of the merged ones. */
export function buildMap(pairs: [YamlNode, YamlNode][], line: number): YamlMap {
  const entries: YamlMap['entries'] = new Map();
  const merged: YamlNode[] = [];
  for (const [key, value] of pairs) {
    if (key.kind !== 'scalar') throw new FormatError('a list or a map cannot be a key', key.line);
    const earlier = entries.get(key.text);
    if (earlier)
      throw new FormatError(`the key "${key.text}" is already set on line ${earlier.line}`, key.line);
    if (key.plain && key.text === '<<') merged.push(value);
    else entries.set(key.text, { line: key.line, value });
  }
  if (merged.length > 1) throw new FormatError('"<<" appears twice; write <<: [*a, *b]', line);
  for (const source of merged.flatMap((node) => (node.kind === 'list' ? node.items : [node]))) {
    if (source.kind !== 'map') throw new FormatError('"<<" merges only maps', line);
    for (const [key, entry] of source.entries) if (!entries.has(key)) entries.set(key, entry);
  }
  return { kind: 'map', line, entries };
}

type ScalarValue = string | number | boolean | null;
export type YamlValue = ScalarValue | YamlValue[] | { [key: string]: YamlValue };

/** Resolves a scalar by the YAML 1.2 core schema. */
function scalarValue({ text, plain, line }: YamlScalar): ScalarValue {
  if (!plain) return text;
  if (/^(|~|null|Null|NULL)$/.test(text)) return null;
  if (/^(true|True|TRUE)$/.test(text)) return true;
  if (/^(false|False|FALSE)$/.test(text)) return false;
  if (/^([-+]?\d+|0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) {
    if (Number.isSafeInteger(Number(text))) return Number(text);
    throw new FormatError('this integer is too large to read exactly; put it in quotes', line);
  }
  if (/^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/.test(text)) return Number(text);
  if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return /^\.(nan|NaN|NAN)$/.test(text) ? Number.NaN : text;
}

export function toValue(node: YamlNode): YamlValue {
  if (node.kind === 'scalar') return scalarValue(node);
  if (node.kind === 'list') return node.items.map(toValue);
  return Object.fromEntries([...node.entries].map(([key, { value }]) => [key, toValue(value)]));
}
