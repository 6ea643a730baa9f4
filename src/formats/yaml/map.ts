import { FormatError } from '../format-error';
import type { YamlMap, YamlNode } from './node';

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
