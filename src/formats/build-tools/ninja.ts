const SIGNATURE = '# ninjadeps\n';
/** The format is private to ninja. This is the version that it has written since 1.9. */
const KNOWN_VERSION = 4;
const IS_DEPENDENCIES = 0x80000000;
const WORD = 4;

/** What ninja has seen its steps read. */
export interface NinjaDependencies {
  /** Each step's output, and every source and header that went into one. */
  paths: string[];
  /** From an output to what it was made of, all as indexes into `paths`. */
  inputs: Map<number, ArrayLike<number>>;
}

/** Reads a `.ninja_deps`. Undefined if it has a version or a signature that is not known. */
export function parseNinjaDeps(bytes: Buffer): NinjaDependencies | undefined {
  const found: NinjaDependencies = { paths: [], inputs: new Map() };
  const start = SIGNATURE.length + WORD;
  if (bytes.length < start) return found;
  if (bytes.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE) return undefined;
  if (bytes.readUInt32LE(SIGNATURE.length) !== KNOWN_VERSION) return undefined;
  // A record is its size, and then a padded path and a checksum, or an output, its time and its inputs.
  for (let at = start; at + WORD <= bytes.length; ) {
    const header = bytes.readUInt32LE(at);
    const record = bytes.subarray(at + WORD, at + WORD + (header % IS_DEPENDENCIES));
    if (record.length !== header % IS_DEPENDENCIES || record.length % WORD !== 0) break;
    at += WORD + record.length;
    if (header < IS_DEPENDENCIES) {
      found.paths.push(record.toString('utf8', 0, record.length - WORD).replace(/\0{1,3}$/, ''));
      continue;
    }
    const words = new Uint32Array(new Uint8Array(record).buffer);
    found.inputs.set(words[0] ?? 0, words.subarray(3));
  }
  return found;
}

/** The inputs that `ninja -t deps` prints, each indented below its output. */
export const inputsInDepsListing = (text: string): string[] => [...new Set(text.match(/(?<=^ {4}).+/gm))];

const PATH = /(?:\$.|[^\s|])+/g;
const unescaped = (word: string): string => word.replace(/\$(.)/g, '$1');

/** The inputs of every step in a `build.ninja`. Among them are the files that make CMake run again. */
export function inputsInNinjaFile(text: string): string[] {
  const inputs = new Set<string>();
  for (const [, list = ''] of text.replace(/\$\r?\n */g, '').matchAll(/^build .*?[^$]: \S+(.*)/gm))
    for (const word of list.match(PATH) ?? []) inputs.add(word);
  return [...inputs].map(unescaped);
}

export interface NinjaStep {
  rule: string;
  outputs: string[];
  inputs: string[];
  /** Where the step's command lists what else it read. */
  depfile: string | undefined;
}

/** The steps of a `build.ninja`. Variables are not expanded, so an output that has one is left out. */
export function stepsInNinjaFile(text: string): NinjaStep[] {
  const pathsIn = (list = ''): string[] =>
    (list.match(PATH) ?? []).filter((word) => !word.startsWith('${')).map(unescaped);
  const steps = text.replace(/\$\r?\n */g, '').matchAll(/^build (.*?[^$]): (\S+)(.*)((?:\r?\n .*)*)/gm);
  return [...steps].map(([, outputs, rule = '', inputs, variables = '']) => ({
    rule,
    outputs: pathsIn(outputs),
    inputs: pathsIn(inputs),
    depfile: /^ +depfile = (.*)/m.exec(variables)?.map(unescaped)[1],
  }));
}
