import { dirname, join } from 'node:path';
import { changeTimeOf } from '../../jobs/building/walk';
import { isFolder, listFolder, readOrEmpty } from '../../system/files';
import { glob, globEntries } from '../../system/glob';

const MAX_DEPTH = 12;

/** When each path last changed; 0 for one that is absent. */
export type ChangeTimes = [path: string, time: number][];

export const isUnchanged = (times: ChangeTimes): boolean =>
  times.every(([path, time]) => changeTimeOf(path) === time);

/** Reads files and folders, and notes each one, so that what was made of them is known to be out of date. */
export class NotingReader {
  private readonly seen = new Map<string, number>();

  get times(): ChangeTimes {
    return [...this.seen];
  }

  /** Call it before the path is read, so that an edit in between counts as a change. */
  watch(path: string): string {
    const time = this.seen.get(path) ?? changeTimeOf(path);
    // A file that appears changes its folder.
    if (time > 0 || !this.seen.has(dirname(path))) this.seen.set(path, time);
    return path;
  }

  text(file: string): string {
    return readOrEmpty(this.watch(file));
  }

  glob(pattern: string): string[] {
    if (!pattern.includes('*')) return [pattern];
    for (let folders = dirname(pattern); ; folders = dirname(folders)) {
      for (const folder of globEntries('', folders).filter(isFolder)) this.watch(folder);
      if (!folders.includes('*')) return glob('', pattern);
    }
  }

  /** The files under `dir` whose name matches. With `outermost`, a folder that has one is not searched deeper. */
  find(dir: string, name: RegExp, { outermost = false, depth = 0 } = {}): string[] {
    const entries = listFolder(this.watch(dir)).filter((entry) => !entry.name.startsWith('.'));
    const files = entries.flatMap((entry) =>
      !entry.isDirectory() && name.test(entry.name) ? join(dir, entry.name) : [],
    );
    if (depth === MAX_DEPTH || (outermost && files.length > 0)) return files;
    const deeper = entries
      .filter((entry) => entry.isDirectory())
      .flatMap((entry) => this.find(join(dir, entry.name), name, { outermost, depth: depth + 1 }));
    return [...files, ...deeper];
  }
}
