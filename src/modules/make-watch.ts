// make rebuilds only for the files that a rule names. Many Makefiles name no header, and hardly any names itself.
import { join, relative } from 'node:path';
import type { BuildInputs } from '../jobs/building/inputs';
import { looksWrittenByHand } from '../jobs/building/outputs';
import { statFile } from '../jobs/building/walk';
import { readCache, writeRecord } from '../system/records';

const PROSE = /\.(md|rst|adoc)$|[\\/](README|LICENSE|COPYING|CHANGELOG|\.git\w+)[^\\/]*$/i;

/** By absolute paths. */
export interface MakeFiles {
  made: string[];
  /** Those for which make rebuilds. */
  watched: string[];
}

interface Memory {
  watched: string[];
  /** A file that was overlooked, until a build has succeeded. */
  owed?: string;
}

/** Finds the changes that make would overlook, for one target of a module. */
export class MakeWatch {
  constructor(
    private readonly file: string,
    private readonly dir: string,
    private readonly inputs: BuildInputs,
    private readonly log: (text: string) => void,
  ) {}

  /** `present` is asked only before the first build, when someone else's may be there. */
  async mustRemakeAll(present: () => Promise<MakeFiles>, isSurelyWatched?: RegExp): Promise<boolean> {
    const earlier = readCache<Memory>(this.file, ({ watched }) => Array.isArray(watched));
    const found = earlier ? undefined : await present();
    const watched = new Set(earlier?.watched ?? this.fromDir(found?.watched ?? []));
    // make does not link again when a file of a wildcard is gone.
    const isOverlooked = (file: string): boolean =>
      !PROSE.test(file) &&
      !(statFile(file) && (watched.has(relative(this.dir, file)) || isSurelyWatched?.test(file)));
    const owed =
      earlier?.owed ?? [...this.inputs.changed, ...this.newerThan(found?.made ?? [])].find(isOverlooked);
    if (owed === undefined) return false;
    this.store({ watched: [...watched], owed });
    this.log(`Remaking everything, since make may not notice that ${owed} has changed.\n`);
    return true;
  }

  /** To be called after a build that succeeded. */
  remember(watched: string[]): void {
    this.store({ watched: this.fromDir(watched) });
  }

  private newerThan(made: string[]): string[] {
    const timeOf = (file: string): number => statFile(file)?.mtimeMs ?? Number.NaN;
    const builtAt = made.reduce((oldest, file) => Math.min(oldest, timeOf(file) || oldest), Infinity);
    return [...this.inputs.sources.keys()]
      .filter((path) => looksWrittenByHand(this.dir, path))
      .map((path) => join(this.dir, path))
      .filter((file) => timeOf(file) > builtAt && !made.includes(file));
  }

  private fromDir(files: string[]): string[] {
    return files.map((file) => relative(this.dir, file));
  }

  private store(memory: Memory): void {
    writeRecord(this.file, memory, { durable: false });
  }
}
