// Finds what a build read where its tool keeps no list of that, as with make or a script.
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { pathsInDepfile } from '../formats/build-tools/depfile';
import { decodeNames } from '../formats/build-tools/file-names';
import { filesOfLinkOptions } from '../formats/build-tools/link-line';
import { isCompiledSource } from '../formats/build-tools/source-kinds';
import { SubMakes } from '../formats/build-tools/sub-makes';
import { FormatError } from '../formats/format-error';
import { isElf, parseElf } from '../formats/images/elf';
import { sourcesInLineTables } from '../formats/images/line-table';
import { readList } from '../jobs/building/listed-inputs';
import { statFile } from '../jobs/building/walk';
import { isInside } from '../system/paths';

const MAX_MENTIONS = 5000;
/** A linker script, library, source or generator outside the folder, as a command line spells it. */
const MENTION =
  /(?:\.\.\/|(?<=^|[\s"'=,]|-T)\/)[\w./+@-]*\.(?:lds?|icf|sct|a|o|c|cc|cpp|cxx|[sS]|py|sh|pl)(?![\w./-])/g;
const WILDCARD = /((?:\.\.\/[\w./*-]{0,200}\/|\.\.\/)?)(\*\.(?:c|cc|cpp|cxx|[sS]))\b/g;
const SEARCH = /\bfind +([^\s-]\S*).{0,200}?(\*\.(?:c|cc|cpp|cxx|[sS]))\b/g;
/** These options and tools leave `.d` or ninja files. */
const KEEPS_LISTS = /-MM?D\b|^(cmake|ninja|west|meson|idf\.py|cargo) /;

function sourcesNamedBy(program: string): string[] {
  const bytes = readList(program);
  try {
    return isElf(bytes) ? sourcesInLineTables(parseElf(bytes)) : [];
  } catch (error) {
    if (error instanceof FormatError) return [];
    throw error;
  }
}

/** The patterns by which `rules` may pick up a new source outside `dir`. A variable may hide a pattern's folder. */
export function wildcardsOutside(dir: string, rules: string, read: string[]): string[] {
  const folders = [...new Set(read.filter(isCompiledSource).map(dirname))].filter(
    (each) => !isInside(dir, each),
  );
  const patterns = [...rules.matchAll(WILDCARD)].flatMap(([, start = '', name = '']) => {
    if (start.startsWith('../')) return resolve(dir, start, name);
    return folders.map((folder) => join(folder, name));
  });
  const searched = [...rules.matchAll(SEARCH)].flatMap(([, top = '', name = '']) =>
    (top.includes('$') ? folders : [resolve(dir, top)]).map((folder) => join(folder, '**', name)),
  );
  return [...new Set([...patterns, ...searched])].filter((pattern) => !isInside(dir, pattern));
}

/** Listens to one build. gcc and clang tell what they read; for other compilers there is the debug information. */
export class CompilerInputs {
  private readonly lists: { gcc: string; clang: string };
  private readonly subMakes = new SubMakes();
  private readonly mentioned = new Set<string>();

  constructor(
    private readonly dir: string,
    scratch: string,
  ) {
    // gcc takes a space for the end of the name.
    const stem = scratch.includes(' ')
      ? join(tmpdir(), `bringup-${basename(scratch)}`)
      : join(scratch, 'read');
    this.lists = { gcc: `${stem}.d`, clang: `${stem}.txt` };
  }

  /** Variables that make the compilers add to the lists. `rules` is the text of the command and the makefiles. */
  environment(rules: string): NodeJS.ProcessEnv {
    this.readLine(rules);
    if (KEEPS_LISTS.test(rules)) return {};
    return {
      DEPENDENCIES_OUTPUT: this.lists.gcc,
      CC_PRINT_HEADERS: '1',
      CC_PRINT_HEADERS_FILE: this.lists.clang,
      // ccache hides the first of these from the compiler.
      CCACHE_DISABLE: '1',
    };
  }

  readLine(line: string): void {
    this.subMakes.read(line);
    for (const path of [...(line.match(MENTION) ?? []), ...filesOfLinkOptions(line)])
      if (this.mentioned.size < MAX_MENTIONS) this.mentioned.add(path);
  }

  /** To be called once the tools have ended, with the programs that they wrote and any other paths that they listed. */
  collect(programs: string[], listed: string[]): string[] {
    const take = (list: string): string => {
      const text = decodeNames(readList(list));
      rmSync(list, { force: true });
      return text;
    };
    const paths = new Set([
      ...listed,
      ...this.mentioned,
      ...pathsInDepfile(take(this.lists.gcc)),
      ...take(this.lists.clang).split(/\r?\n/),
      ...programs.flatMap(sourcesNamedBy),
    ]);
    // No list says in which folder its compiler ran.
    const workDirs = [this.dir, ...this.subMakes.entered];
    const candidates = new Set([...paths].flatMap((path) => workDirs.map((folder) => resolve(folder, path))));
    return [...candidates].filter((file) => statFile(file)?.isFile());
  }
}
