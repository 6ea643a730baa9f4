/*
 * make rebuilds only for the files that a rule names. Many Makefiles name no header, and hardly any
 * names itself. Nor does make know with which variables the objects that it finds were built.
 */
import { rmSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { pathsInDepfile } from '../formats/build-tools/depfile';
import { decodeNames } from '../formats/build-tools/file-names';
import { isCompiledSource } from '../formats/build-tools/source-kinds';
import { type Hashed, hashFile } from '../jobs/building/hashes';
import type { BuildInputs } from '../jobs/building/inputs';
import { readByNinja, readList } from '../jobs/building/listed-inputs';
import { looksWrittenByHand } from '../jobs/building/outputs';
import { belongsToTool } from '../jobs/building/source-files';
import { changeTimeOf, statFile, walkFiles } from '../jobs/building/walk';
import type { JobControl } from '../jobs/control';
import { digest } from '../system/digest';
import { isFile } from '../system/files';
import { MiB } from '../system/limits';
import { isInside } from '../system/paths';
import { readCache, writeRecord } from '../system/records';
import { CompilerInputs, wildcardsOutside } from './compiler-inputs';
import { isMachineCode, isNeverBuilt } from './image';

const MAKEFILE = /(^|[\\/])((GNU)?makefile[^\\/]*|[^\\/]+\.(mk|make?))$/i;
/** make's built-in rules and the compilers read these, whether or not a Makefile names them. */
const ALWAYS_READ = /^(CC|CXX|AS|AR|LDLIBS|(C|CXX|CPP|AS|LD)FLAGS|CPATH|C_INCLUDE_PATH|CPLUS_INCLUDE_PATH)$/;
const NEVER_READ = /^(_|(OLD)?PWD|SHLVL|MAKELEVEL)$/;
const MAX_MEMORY_BYTES = 500 * MiB;

/** Its paths count from the module's folder. */
interface Memory {
  /** A digest of the command, and of the variables of the environment that it may read. */
  recipe: string;
  /** The files for which make rebuilds. */
  watched: string[];
  /** All that the target's builds were seen to read. One build lists only what it compiles. */
  read: string[];
  /** The folder's headers, makefiles and linker scripts. A new one may take the place of another. */
  includes: string[];
  /** The objects and programs that the target's builds wrote, as they left them. */
  products: Record<string, Hashed>;
  /** Why everything must be remade, until a build has succeeded. */
  owed?: string;
}

export interface MakeOptions {
  mustRemakeAll: boolean;
  env: NodeJS.ProcessEnv;
  onLine(line: string): void;
}

const fileText = (file: string): string => decodeNames(readList(file));

/** Finds the changes that make would overlook, for one target of a module. */
export class MakeWatch {
  private readonly compilers: CompilerInputs;
  private memory: Memory | undefined;
  private command: string[] | undefined;

  constructor(
    private readonly job: JobControl,
    private readonly file: string,
    private readonly dir: string,
    private readonly inputs: BuildInputs,
  ) {
    this.compilers = new CompilerInputs(dir, job.file(''));
  }

  /** To be called just before the command runs. `artifacts` are those that the config names. */
  async prepare(command: string[], artifacts: string[] = []): Promise<MakeOptions> {
    this.command = command;
    const earlier = readCache<Memory>(this.file, ({ products }) => products !== undefined, MAX_MEMORY_BYTES);
    const files = this.filesInFolder();
    const rules = this.rulesText(files, earlier?.read ?? []);
    const recipe = this.recipeOf(rules);
    const runsMake = /\bg?make\b/.test(command.join(' ')) || files.some((file) => MAKEFILE.test(file));
    const owed = runsMake ? await this.reasonToRemake(earlier, recipe, files) : undefined;
    if (owed) this.job.log(`Remaking everything, since ${owed}.\n`);
    // The new command may no longer write an artifact, and the old one's must not pass for its work.
    if (earlier && earlier.recipe !== recipe)
      for (const file of artifacts) if (this.fromDir(file) in earlier.products) rmSync(file);
    this.store({ watched: [], read: [], includes: [], products: {}, ...earlier, recipe, owed });
    return {
      mustRemakeAll: owed !== undefined,
      env: this.compilers.environment(rules),
      onLine: (line) => this.compilers.readLine(line),
    };
  }

  /**
   * To be called once the tools have ended. `watched` is given if they succeeded, and is `compiled`
   * where make could not be asked. Gives all that the target is known to read, besides its own outputs.
   */
  async finish(watched: string[] | 'compiled' | undefined, named: string[] = []): Promise<string[]> {
    const { memory, dir } = this;
    if (!memory) return [];
    const files = this.filesInFolder();
    const written = files.filter((file) => this.isWritten(file) && isMachineCode(file));
    const listed = this.listedIn(files);
    const seen = this.compilers.collect(
      written.filter((file) => !/\.o(bj)?$/.test(file)),
      [...listed, ...(this.command ?? [])],
    );
    const wasAllRemade = memory.owed !== undefined && watched !== undefined;
    const earlier = wasAllRemade ? [] : memory.read.map((path) => resolve(dir, path));
    const read = [...new Set([...earlier, ...seen, ...named])].filter(
      (file) =>
        !(this.isWritten(file) && (isInside(dir, file) || !looksWrittenByHand(dir, this.fromDir(file)))),
    );
    const rules = this.rulesText(files, read);
    // A .d file counts for make only if a makefile includes it.
    const followed = /^\s*[-s]?include\s/m.test(rules) ? listed.map((path) => resolve(dir, path)) : [];
    const known = watched === 'compiled' ? [...read.filter(isCompiledSource), ...followed] : watched;
    const products = { ...memory.products };
    for (const file of written) products[this.fromDir(file)] = await hashFile(file);
    this.store({
      recipe: this.recipeOf(rules),
      watched: known?.map((file) => this.fromDir(file)) ?? memory.watched,
      read: read.map((file) => this.fromDir(file)),
      includes: this.includesAmong(files),
      products,
      owed: watched ? undefined : memory.owed,
    });
    return [...read, ...wildcardsOutside(dir, rules, read)];
  }

  /** Whether a build of this target has written the file. Known after `finish`. */
  hasBuilt(file: string): boolean {
    return this.fromDir(file) in (this.memory?.products ?? {});
  }

  private async reasonToRemake(
    earlier: Memory | undefined,
    recipe: string,
    files: string[],
  ): Promise<string | undefined> {
    if (!earlier) {
      const foreign = files.find(isMachineCode);
      return foreign && `it is not known how ${foreign} was built`;
    }
    if (earlier.owed) return earlier.owed;
    if (earlier.recipe !== recipe) return 'the command or a variable of the environment has changed';
    const [watched, includes] = [new Set(earlier.watched), new Set(earlier.includes)];
    // make does not link again when a file of a wildcard is gone.
    const overlooked = this.inputs.changed.find(
      (file) => !isNeverBuilt(file) && !(statFile(file) && watched.has(this.fromDir(file))),
    );
    if (overlooked) return `make may not notice that ${overlooked} has changed`;
    const added = this.includesAmong(files).find((path) => !includes.has(path));
    if (added) return `make may not notice that ${join(this.dir, added)} is new`;
    for (const [path, left] of Object.entries(earlier.products)) {
      const file = join(this.dir, path);
      if (statFile(file) && (await hashFile(file, left))[0] !== left[0])
        return `another command has rewritten ${file}`;
    }
    return undefined;
  }

  private filesInFolder(): string[] {
    return walkFiles(this.dir, ({ name, isLink }) => isLink || belongsToTool(name)).map(({ file }) => file);
  }

  private includesAmong(files: string[]): string[] {
    return files
      .filter((file) => !isCompiledSource(file))
      .map((file) => this.fromDir(file))
      .filter((path) => /\.(h\w*|inc|mk|lds?)$/i.test(path) && looksWrittenByHand(this.dir, path));
  }

  /** Any tool may stand behind a command, so the folder is searched for the lists that it left. */
  private listedIn(files: string[]): string[] {
    return files.flatMap((file) => {
      if (basename(file) === 'build.ninja') return readByNinja(dirname(file));
      return file.endsWith('.d') ? pathsInDepfile(fileText(file)) : [];
    });
  }

  /** The command, the scripts that it names, and the makefiles. */
  private rulesText(files: string[], read: string[]): string {
    const command = this.command ?? [];
    const scripts = command.filter((word) => /\.(sh|py)$/.test(word));
    const makefiles = [...files, ...read].filter((file) => MAKEFILE.test(file));
    const texts = [...scripts, ...makefiles].map((path) => resolve(this.dir, path)).filter(isFile);
    return [command.join(' '), ...[...new Set(texts)].map(fileText)].join('\n');
  }

  private recipeOf(rules: string): string {
    const words = new Set(rules.match(/\w+/g));
    const variables = Object.entries(process.env).filter(
      ([name]) => ALWAYS_READ.test(name) || (words.has(name) && !NEVER_READ.test(name)),
    );
    // MAKEFLAGS passes variables on, beside options that change no output.
    const passed = process.env.MAKEFLAGS?.match(/(?<!\S)\w+=\S*/g);
    return digest(JSON.stringify([this.command, variables.sort(), passed]));
  }

  private isWritten(file: string): boolean {
    return changeTimeOf(file) >= this.inputs.startedMs;
  }

  private fromDir(file: string): string {
    return relative(this.dir, file);
  }

  private store(memory: Memory): void {
    this.memory = memory;
    writeRecord(this.file, memory, { durable: false });
  }
}
