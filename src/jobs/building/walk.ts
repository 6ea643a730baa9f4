import { readdirSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeNames, encodeName } from '../../formats/build-tools/file-names';
import { unlessMissing } from '../../system/files';
import { foldersUpward, realPath } from '../../system/paths';

export interface WalkedEntry {
  name: string;
  /** From the root of the walk, with `/`. */
  path: string;
  /** The absolute path. */
  file: string;
  isFolder: boolean;
  isLink: boolean;
}

/** Also for a name that is not UTF-8. Undefined for a file that is absent or out of reach. */
export function statFile(file: string): Stats | undefined {
  try {
    return statSync(encodeName(file), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function entriesIn(folder: Pick<WalkedEntry, 'path' | 'file'>): WalkedEntry[] {
  const options = { withFileTypes: true, encoding: 'buffer' } as const;
  return (unlessMissing(() => readdirSync(encodeName(folder.file), options)) ?? [])
    .flatMap((entry): WalkedEntry | [] => {
      const name = decodeNames(entry.name);
      const file = join(folder.file, name);
      const isLink = entry.isSymbolicLink();
      const kind = isLink ? statFile(file) : entry;
      if (!kind?.isFile() && !kind?.isDirectory()) return [];
      const path = folder.path ? `${folder.path}/${name}` : name;
      return { name, path, file, isFolder: kind.isDirectory(), isLink };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/**
 * The files under `root` by name, without what `skips` picks. Links are followed, to each folder
 * once. A folder that cannot be read is given in place of its files.
 */
export function walkFiles(root: string, skips: (entry: WalkedEntry) => boolean): WalkedEntry[] {
  const files: WalkedEntry[] = [];
  const realRoot = realPath(root);
  const visited = new Set(foldersUpward(realRoot));
  const visit = (folder: Pick<WalkedEntry, 'path' | 'file'>, realFolder: string): void => {
    for (const entry of entriesIn(folder).filter((each) => !skips(each))) {
      if (!entry.isFolder) {
        files.push(entry);
        continue;
      }
      try {
        const real = entry.isLink ? realPath(entry.file) : join(realFolder, entry.name);
        if (!visited.has(real) && visited.add(real)) visit(entry, real);
      } catch {
        files.push(entry);
      }
    }
  };
  visit({ path: '', file: root }, realRoot);
  return files;
}

/** By the file system's clock. 0 for a path that is absent. */
export const changeTimeOf = (path: string): number => statFile(path)?.ctimeMs ?? 0;
