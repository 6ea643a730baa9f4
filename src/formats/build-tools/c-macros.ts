// Tells which macros a C file cannot be using, without running the preprocessor.

const SPLICE = /(?:\\|\?\?\/)[ \t]*\r?\n/g;
/** A header's name, a string, a character, a comment, or a number whose apostrophes start none of those. */
const HIDES_WORDS =
  /^[ \t]*#[ \t]*include[ \t]*<[^>\n]*>|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\/\/.*|\/\*[\s\S]*?\*\/|\b\d\w*(?:'\w+)+/gm;
const RAW_STRING = /\b(?:u8|[uUL])?R"[^\s()"\\]{0,16}\(/;
const WITH_PARAMETERS = /^([ \t]*#[ \t]*define[ \t]+\w+)\(([^)\n]*)\)(.*)/gm;
/** What the compiler's own macros expand to, such as `__LINE__` and `__SIZE_TYPE__`. */
const BUILT_IN = /^(\d+|0x[\da-f]+)?(U?L{0,2})$|^(char|short|int|long|signed|unsigned)$/;

const withoutComments = (text: string): string =>
  text.replace(SPLICE, '').replace(HIDES_WORDS, (piece) => (piece.startsWith('/') ? ' ' : piece));

/** Each macro's name and the rest of its line. Undefined unless the header consists of nothing else. */
export function macrosOf(header: string): Map<string, string> | undefined {
  const macros = new Map<string, string>();
  for (const line of withoutComments(header).split('\n')) {
    const [, name, rest = ''] = /^#define (\w+)(.*)/.exec(line) ?? [];
    if (name) macros.set(name, `${macros.get(name) ?? ''}${rest.trimEnd()}\n`);
    else if (line.trim() !== '') return undefined;
  }
  return macros;
}

/** Every identifier and number that the preprocessor may meet in a file, and perhaps some more. */
export function wordsIn(source: string): Set<string> {
  const text = source.replace(SPLICE, '');
  if (RAW_STRING.test(text)) return new Set(text.match(/\w+/g));
  // What only looks like a literal keeps its words, such as an apostrophe in assembly.
  const isSure = (piece: string): boolean => /^[\s#/]|^".*"$/.test(piece);
  const code = text
    .replace(HIDES_WORDS, (piece) => (isSure(piece) ? ' ' : piece))
    .replace(WITH_PARAMETERS, (_all, head: string, list: string, body: string) => {
      const parameters = new Set(list.match(/\w+/g));
      return `${head} ${body.replace(/\w+/g, (word) => (parameters.has(word) ? '' : word))}`;
    });
  return new Set(code.match(/\w+/g));
}

/** The same for a header that consists of macros. Defining a name is no use of it. */
export const wordsInMacros = (header: string): Set<string> =>
  wordsIn(withoutComments(header).replace(/^#define \w+/gm, '#define _0'));

/**
 * Whether `name` is one of `words`, or `##` could paste it together from them. Zephyr makes many
 * names that way, so searching for the whole name would miss them.
 */
export function canSpell(name: string, words: Set<string>): boolean {
  const ends = new Set([0]);
  for (const start of ends)
    for (let end = start + 1; end <= name.length; end++) {
      const piece = name.slice(start, end);
      if (!ends.has(end) && (words.has(piece) || BUILT_IN.test(piece))) ends.add(end);
    }
  return ends.has(name.length);
}
