import { join } from 'node:path';
import { readCode } from '../../jobs/diagnosis/search';
import { readOrEmpty } from '../../system/files';
import { filesUnder } from '../folders/app-files';
import type { ImageBuild } from './image-build';
import { adviseRename } from './renames';

/** What Zephyr's notes say of a C name that its headers no longer have. */
export function adviseRenamedSymbol(symbol: string, { zephyrBase }: ImageBuild): string | undefined {
  let headers: { file: string; text: string }[] | undefined;
  // A function is replaced by a function, and a constant by a constant.
  const isAlike = (name: string): boolean =>
    /^\w+$/.test(name) && /[a-z]/.test(name) === /[a-z]/.test(symbol);
  const exists = (name: string): boolean => {
    if (!isAlike(name) || name.startsWith('CONFIG_') !== symbol.startsWith('CONFIG_')) return false;
    headers ??= filesUnder(join(zephyrBase, 'include')).map((file) => ({ file, text: readOrEmpty(file) }));
    const word = new RegExp(`(?<!struct )\\b${name}\\b`);
    return headers.some(({ file, text }) => text.includes(name) && word.test(readCode(file)));
  };
  return adviseRename(symbol, exists, zephyrBase);
}
