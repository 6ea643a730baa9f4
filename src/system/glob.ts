import { isAbsolute, join, parse } from 'node:path';
import { isFile, listFolder, statOf } from './files';

function matcher(part: string): RegExp {
  const escaped = part.replace(/[.+^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^(?!\\.)${escaped.replace(/\*+/g, '.*').replaceAll('?', '.')}$`);
}

function expand(path: string, [part, ...rest]: string[]): string[] {
  if (part === undefined) return statOf(path) ? [path] : [];
  if (!/[*?]/.test(part)) return expand(join(path, part), rest);
  const entries = listFolder(path);
  if (part !== '**') {
    const pattern = matcher(part);
    return entries.flatMap(({ name }) => (pattern.test(name) ? expand(join(path, name), rest) : []));
  }
  const folders = entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'));
  return [
    ...expand(path, rest.length > 0 ? rest : ['*']),
    ...folders.flatMap(({ name }) => expand(join(path, name), [part, ...rest])),
  ];
}

/** The files and folders that match a pattern with `*`, `?` and `**`. */
export function globEntries(dir: string, pattern: string): string[] {
  const root = isAbsolute(pattern) ? parse(pattern).root : '';
  return expand(root || dir, pattern.slice(root.length).split(/[\\/]/));
}

export const glob = (dir: string, pattern: string): string[] => globEntries(dir, pattern).filter(isFile);
