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
