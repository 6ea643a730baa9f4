import { HEADERS } from '../reference/headers';
import type { ImageBuild } from './image-build';
import { adviseRename } from './renames';

/** What Zephyr's notes say of a C name that its headers no longer have. */
export function adviseRenamedSymbol(symbol: string, image: ImageBuild): string | undefined {
  // A function is replaced by a function, and a constant by a constant.
  const isAlike = (name: string): boolean => /[a-z]/.test(name) === /[a-z]/.test(symbol);
  const exists = (name: string): boolean => {
    if (symbol.startsWith('CONFIG_')) return image.kconfig().names.some((each) => `CONFIG_${each}` === name);
    return isAlike(name) && image.reference().of(HEADERS).has(name);
  };
  return adviseRename(symbol, exists, image.zephyrBase);
}
