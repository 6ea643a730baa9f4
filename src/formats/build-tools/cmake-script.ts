// Reads enough of CMake's language to tell which files a script looks at. CMake keeps no list of those.

/** Stands in a path for a variable whose value is not known. */
export const UNKNOWN_PART = '\0';
const MAX_VALUES = 200;

/** Each variable has every value that it may have, since no condition is evaluated. */
export type CMakeVariables = Map<string, string[]>;

export interface FileLookup {
  /** `content` reads the file, `presence` asks whether it exists, `script` runs it if so, and `matches` lists a pattern. */
  wants: 'content' | 'presence' | 'script' | 'matches';
  /** May be relative. A pattern has `*`, and `**` for any depth. */
  path: string;
}

/** A bracket comment or argument, a comment, a quoted argument, a parenthesis, or a word with its escapes. */
const TOKEN = /#?\[(=*)\[[\s\S]*?\]\1\]|#.*|"(?:[^"\\]|\\[\s\S])*"|[()]|(?:[^\s()#"\\]|\\.)+/g;

export interface CMakeCommand {
  /** In lower case. */
  name: string;
  args: string[];
}

export function* commandsIn(text: string): Generator<CMakeCommand> {
  let words: string[] = [];
  let depth = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === '(') depth++;
    else if (token === ')') {
      depth = Math.max(0, depth - 1);
      if (depth === 0) yield { name: words[0]?.toLowerCase() ?? '', args: words.slice(1) };
    } else if (token.startsWith('#')) continue;
    else if (depth === 0) words = [token];
    else words.push(token.replace(/^"|"$|^\[=*\[|\]=*\]$/g, ''));
  }
}

/** The file whose content a command reads, as it is written. */
export function pathReadBy({ name, args: [first = '', second] }: CMakeCommand): string | undefined {
  const reads =
    name === 'import_kconfig' || (name === 'file' && /^(READ|STRINGS|SIZE|MD5|SHA\w+)$/.test(first));
  return reads ? second : undefined;
}

/** An environment variable goes by the name `ENV:NAME`. */
function expand(word: string, variables: CMakeVariables): string[] {
  const found = /\$(ENV)?\{([^${}]*)\}/.exec(word);
  if (!found) return word.split(';').filter(Boolean);
  const [reference, isEnvironment, name] = found;
  const all: string[] = [];
  for (const value of variables.get(`${isEnvironment ? 'ENV:' : ''}${name}`) ?? [UNKNOWN_PART]) {
    if (all.length >= MAX_VALUES) break;
    all.push(
      ...expand(
        word.replace(reference, () => value.replaceAll('$', UNKNOWN_PART)),
        variables,
      ),
    );
  }
  return all;
}

/** The words after `file(GLOB variable`, as patterns that match at least what CMake's do. */
function patternsOf(words: string[], isRecursive: boolean): string[] {
  return words
    .filter((word) => !/^(CONFIGURE_DEPENDS|FOLLOW_SYMLINKS)$/.test(word))
    .map((word) => word.replace(/\?|\[[^\]]*\]/g, '*'))
    .map((word) => (isRecursive ? word.replace(/[^/]*$/, '**/$&') : word));
}

/** What a script looks at. The variables that it sets are added to `variables`, for the scripts after it. */
export function lookupsIn(text: string, variables: CMakeVariables): FileLookup[] {
  const lookups: FileLookup[] = [];
  const valuesOf = (words: string[]): string[] => words.flatMap((word) => expand(word, variables));
  const add = (wants: FileLookup['wants'], paths: string[]): void =>
    void lookups.push(...paths.map((path) => ({ wants, path })));
  const assign = (name: string, values: string[]): void =>
    void variables.set(name, [...new Set([...values, ...(variables.get(name) ?? [])])].slice(0, MAX_VALUES));

  for (const { name, args } of commandsIn(text)) {
    const [first = '', second = '', ...rest] = args;
    const read = pathReadBy({ name, args });
    if (read) add('content', valuesOf([read]));
    else if (name === 'set') assign(first, valuesOf(args.includes('CACHE') ? [second] : args.slice(1)));
    else if (name === 'list' && first === 'APPEND') assign(second, valuesOf(rest));
    else if (name === 'foreach' && rest[0] === 'LISTS')
      assign(
        first,
        rest.slice(1).flatMap((list) => variables.get(list) ?? UNKNOWN_PART),
      );
    else if (name === 'foreach') assign(first, valuesOf(args.slice(second === 'IN' ? 3 : 1)));
    else if (name === 'get_filename_component' && /^(ABSOLUTE|REALPATH|DIRECTORY|PATH)$/.test(rest[0] ?? ''))
      assign(first, valuesOf([/^(DIRECTORY|PATH)$/.test(rest[0] ?? '') ? `${second}/..` : second]));
    else if (name === 'aux_source_directory') add('matches', valuesOf([`${first}/*`]));
    else if (name === 'include') add('script', valuesOf([first]));
    else if (name === 'add_subdirectory') add('script', valuesOf([`${first}/CMakeLists.txt`]));
    else if (name === 'execute_process')
      add('content', valuesOf(args.filter((_, index) => !/^(OUTPUT|ERROR)_/.test(args[index - 1] ?? ''))));
    else if (name === 'if' || name === 'elseif')
      add('presence', valuesOf(args.filter((_, index) => args[index - 1] === 'EXISTS')));
    else if (name === 'file' && first.startsWith('GLOB')) {
      const takesValue = (word = ''): boolean => /^(LIST_DIRECTORIES|RELATIVE)$/.test(word);
      const words = rest.filter((word, index) => !takesValue(word) && !takesValue(rest[index - 1]));
      add('matches', patternsOf(valuesOf(words), first === 'GLOB_RECURSE'));
      assign(second, [UNKNOWN_PART]);
    }
  }
  return lookups;
}
