import { join } from 'node:path';
import { readOrEmpty } from './files';

/** The `NAME:TYPE=VALUE` entries of a CMakeCache.txt. */
export function parseCMakeCache(text: string): Map<string, string> {
  const entries = text.matchAll(/^(\w+):\w+=(.*)/gm);
  return new Map([...entries].map(([, name = '', value = '']) => [name, value]));
}

/** Empty for a folder without one. */
export const readCMakeCache = (buildDir: string): Map<string, string> =>
  parseCMakeCache(readOrEmpty(join(buildDir, 'CMakeCache.txt')));
