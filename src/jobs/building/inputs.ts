import { copyFileSync, linkSync, rmSync, utimesSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { encodeName } from '../../formats/build-tools/file-names';
import { errorMessage } from '../../system/failure';
import { isFile, statOf } from '../../system/files';
import { filterPaced, forEachPaced } from '../../system/pace';
import { realPath } from '../../system/paths';
import type { JobControl } from '../control';
import {
  INPUTS,
  movableRoot,
  READ_ONCE,
  recordSources,
  SOURCES,
  type SourceFolder,
  UNSETTLED,
  WRITTEN,
} from '../sources';
import { type Hashed, hashFile, isUntouched } from './hashes';
import { folderOfListing, isListing, isPattern, pathsBehind } from './listings';
import { belongsToTool, hashSources } from './source-files';
import { readTable, type Table, writeTable } from './tables';
import { changeTimeOf, statFile } from './walk';

const LEAVES_FOLDER = /^(\.\.|\w:)?\//;

export interface InputScope extends SourceFolder {
  /** A path prefix, for the records that tell the next build what this one read. */
  memory: string;
  /** Says which of the folder's files earlier builds wrote. */
  isOutput?(path: string): boolean;
  /** Picks inputs that only configuring reads, and that are so many that `checkReadOnce` looks at them apart. */
  isReadOnce?(file: string): boolean;
}

/** A list seldom changes and may be long, so jobs share one file where they can. */
function shareFile(from: string, to: string): void {
  rmSync(to, { force: true });
  try {
    linkSync(from, to);
  } catch {
    copyFileSync(from, to);
  }
}

const STEP_MS = 0.01;

/**
 * Build tools go by modification times. So they miss a file that was saved while the last build
 * ran, and an older one that was moved into place. Each such file among the `changed` gets the
 * earliest time that is newer than that build, in order of change, so that a generated file stays
 * older than a later edit of its source. False if one could not be given it.
 */
function touchBackdated(changed: string[], builtAtMs: number, log: (text: string) => void): boolean {
  const backdated = changed
    .flatMap((file) => {
      const stats = statFile(file);
      return stats?.isFile() && stats.mtimeMs <= builtAtMs ? { file, stats } : [];
    })
    .sort((a, b) => a.stats.ctimeMs - b.stats.ctimeMs);
  let isCured = true;
  for (const [index, { file, stats }] of backdated.entries()) {
    const timeMs = Math.max(stats.ctimeMs, builtAtMs + 1 + index * STEP_MS);
    try {
      utimesSync(encodeName(file), stats.atime, timeMs / 1000);
      log(`Touched ${file}, which has changed but was older than the last build.\n`);
    } catch (error) {
      log(`${file} has changed but is older than the last build, and stays so: ${errorMessage(error)}\n`);
      isCured = false;
    }
  }
  return isCured;
}

/**
 * What a build reads: the sources in its folder, and the files that its tools list besides. Their
 * content is the job's evidence, and tells the next build what has changed.
 */
export class BuildInputs {
  /** The folder's sources as the build found them, by relative path. */
  sources: Table = new Map();
  /** The inputs of the last build that have other content now. */
  readonly changed: string[] = [];
  /** False if the build tools might miss a change: nothing is known of the last build, or a file's time is wrong. */
  isTracked = false;
  /** By the file system's clock, which is coarser than this process's. */
  startedMs = 0;
  /** What the last build listed, as this one found it. */
  private listed: Table = new Map();
  /** Likewise, once `checkReadOnce` has been called. */
  private readOnce: Table = new Map();
  private stored: Table | undefined;

  private constructor(
    private readonly job: JobControl,
    private readonly scope: InputScope,
  ) {}

  /** To be called before the build tools start. */
  static async take(job: JobControl, scope: InputScope): Promise<BuildInputs> {
    const inputs = new BuildInputs(job, scope);
    await inputs.compareWithLastBuild();
    recordSources(job, scope, inputs.sources, { lists: [INPUTS, READ_ONCE] });
    inputs.startedMs = statOf(job.file(SOURCES))?.mtimeMs ?? 0;
    return inputs;
  }

  withholdAsEvidence(): void {
    rmSync(this.job.file(SOURCES));
  }

  /** Adds to `changed` from the inputs that only configuring reads, and says whether there were any. */
  async checkReadOnce(): Promise<boolean> {
    const before = this.changed.length;
    this.readOnce = await this.compare(readTable(this.scope.memory + READ_ONCE));
    return this.changed.length > before;
  }

  /** To be called once the tools have ended, with all that they list. `andEarlier` keeps the last lists too. */
  async finish(read: string[], { andEarlier = false } = {}): Promise<void> {
    const { dir, memory, isReadOnce } = this.scope;
    const keyOf = this.keyMaker();
    const listed: Table = new Map(andEarlier ? this.listed : []);
    const keepsReadOnce = andEarlier && isFile(memory + READ_ONCE);
    const readOnce: Table = new Map();
    await forEachPaced(new Set(read), async (file) => {
      const key = keyOf(file);
      if (listed.has(key) || this.sources.has(key) || key.split('/').some(belongsToTool)) return;
      if (keepsReadOnce && this.readOnce.has(key)) return;
      const hashed = this.listed.get(key) ?? this.readOnce.get(key) ?? (await this.hashLate(file));
      const isLeftAlone = !keepsReadOnce && hashed[0] !== UNSETTLED && isReadOnce?.(file);
      (isLeftAlone ? readOnce : listed).set(key, hashed);
    });
    for (const key of listed.keys())
      if (!LEAVES_FOLDER.test(key) && this.isWrittenSinceStart(join(dir, key))) listed.set(key, [WRITTEN]);

    const isAsStored = (key: string, hashed: Hashed): boolean =>
      hashed === this.stored?.get(key) || String(hashed) === String(this.stored?.get(key));
    if (listed.size !== this.stored?.size || [...listed].some(([key, hashed]) => !isAsStored(key, hashed)))
      writeTable(memory + INPUTS, listed);
    if (!keepsReadOnce) writeTable(memory + READ_ONCE, readOnce);
    // This file's time is the end of the build.
    writeTable(memory + SOURCES, this.sources);
    for (const name of [INPUTS, READ_ONCE]) shareFile(memory + name, this.job.file(name));
  }

  private async compareWithLastBuild(): Promise<void> {
    const { dir, memory, isOutput } = this.scope;
    const earlier = readTable(memory + SOURCES);
    // The list is checked while git tells what it ignores.
    [this.sources] = await Promise.all([hashSources(dir, earlier, this.job.signal), this.checkList()]);
    for (const [path, [hash]] of earlier ?? [])
      if (this.sources.get(path)?.[0] !== hash && !isOutput?.(path)) this.changed.push(join(dir, path));
    const builtAtMs = statOf(memory + SOURCES)?.mtimeMs ?? 0;
    const isCured = touchBackdated(this.changed, builtAtMs, (text) => this.job.log(text));
    this.isTracked =
      isCured && earlier !== undefined && this.stored !== undefined && isFile(memory + READ_ONCE);
  }

  private async checkList(): Promise<void> {
    this.stored = readTable(this.scope.memory + INPUTS);
    this.listed = await this.compare(this.stored);
  }

  /** Gives the table as it is now. Nearly all of it is untouched, so that is told first, without a promise for each file. */
  private async compare(earlier: Table = new Map()): Promise<Table> {
    const pathOf = (key: string): string => (key.startsWith('/') ? key : resolve(this.scope.dir, key));
    const touched = await filterPaced(earlier, ([key, known]) => !isUntouched(pathOf(key), known));
    const now = touched.length > 0 ? new Map(earlier) : earlier;
    await forEachPaced(touched, async ([key, [hash]]) => {
      const hashed = await hashFile(pathOf(key));
      now.set(key, hashed);
      if (hashed[0] !== hash) this.changed.push(pathOf(key));
    });
    return now;
  }

  /** For a file that was not looked at before the build. */
  private async hashLate(file: string): Promise<Hashed> {
    const hashed = await hashFile(file);
    if (isListing(file) && changeTimeOf(folderOfListing(file)) <= this.startedMs) return hashed;
    const files = isListing(file) || isPattern(file) ? pathsBehind(file) : [file];
    return files.some((each) => this.isWrittenSinceStart(each)) ? [UNSETTLED] : hashed;
  }

  private isWrittenSinceStart(file: string): boolean {
    const stats = statFile(file);
    return stats?.isFile() === true && stats.ctimeMs > this.startedMs;
  }

  /** A file that moves with the project is named from the build's folder, and any other by its absolute path. */
  private keyMaker(): (file: string) => string {
    const { dir } = this.scope;
    const top = movableRoot(this.job.project, this.scope);
    const spellings = [top, dir].flatMap((root) => [root, realPath(root)].map((as) => ({ root, as })));
    return (file) => {
      const found = spellings.find(({ as }) => file.startsWith(as + sep));
      const key = found ? relative(dir, found.root + file.slice(found.as.length)) : file;
      return key.replaceAll(sep, '/');
    };
  }
}
