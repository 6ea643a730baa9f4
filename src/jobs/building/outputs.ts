// Tells a build's outputs from its sources, where it writes them into the same folder.
import { dirname, extname, join, posix, relative, sep } from 'node:path';
import { encodeName } from '../../formats/build-tools/file-names';
import { isElf } from '../../formats/images/elf';
import { digest } from '../../system/digest';
import { readRange } from '../../system/files';
import type { Project } from '../../system/project';
import { writeRecord } from '../../system/records';
import { type Hashed, readFileRecord } from './hashes';
import { hashSources } from './source-files';

/** What a compiler, a linker or a build tool reads, and a person is likely to write. */
const SOURCE_NAME =
  /\.([ch](c|h|pp|xx)?|s|asm|inc|lds?|rs|go|py|tsx?|mk|cmake|dtsi?|overlay|proto)$|(^|\/)((GNU)?makefile|CMakeLists\.txt)$/i;
const INTERMEDIATE = /\.(o|obj|lo|d|dep|su|lst|gch|gcno|pyc|stamp|tsbuildinfo)$/;
const MADE_BY_TOOLS = /\.(elf|map|lss|hex|ihex|srec|s19|uf2|d\.ts)$/;
const OUTPUT_FOLDER = /^(build|dist|out)\//;
/** Release 1 gave this hash to a binary output. */
const ANY_CONTENT = '*';

export const isIntermediate = (file: string): boolean => INTERMEDIATE.test(file);
export const isBinary = (file: string): boolean => startOf(file).includes(0) || file.endsWith('.bin');
const startOf = (file: string): Buffer =>
  encodeName(file) === file ? readRange(file, 0, 1024) : Buffer.of();

/** Whether a file, by its path from `dir` and its type, can hardly be anything but a build's work. */
export const looksMade = (dir: string, path: string): boolean =>
  OUTPUT_FOLDER.test(path) ||
  isIntermediate(path) ||
  MADE_BY_TOOLS.test(path) ||
  isElf(startOf(join(dir, path)));

export const looksWrittenByHand = (dir: string, path: string): boolean =>
  SOURCE_NAME.test(path) && !looksMade(dir, path);

/** Where something is kept about a folder, under a name that holds also in a copy of the project. */
export const memoryOf = (project: Project, kind: string, dir: string, target = ''): string =>
  join(project.stateDir, kind, digest(`${relative(dirname(project.stateDir), dir)}\0${target}`));

/** The files that builds have written among a folder's sources, each with the hash that it was left with. */
class WrittenFiles extends Map<string, string> {
  /** Whether a file that has this hash now, or is gone, is no source. */
  explains(path: string, hash: string | undefined): boolean {
    return this.has(path) && (hash === undefined || [ANY_CONTENT, hash].includes(this.get(path) ?? ''));
  }
}

export function readOutputs(project: Project, dir: string): WrittenFiles {
  const ofRelease1 = join(project.stateDir, 'outputs', digest(dir));
  const read = (stem: string): { files: Record<string, string> } | undefined =>
    readFileRecord(`${stem}.json`);
  return new WrittenFiles(
    Object.entries((read(memoryOf(project, 'outputs', dir)) ?? read(ofRelease1))?.files ?? {}),
  );
}

/** What a build tool says of its files, by absolute path. */
export interface NamedFiles {
  made: string[];
  read: string[];
}

const withoutExtension = (path: string): string => path.slice(0, path.length - extname(path).length);
const kindOf = (path: string): string => `${posix.dirname(path)}/*${extname(path)}`;

/**
 * Notes, after a build, which of the files that changed meanwhile are its own. The tool's word
 * decides. Without that, a file that a person may have saved is no output, so that no gate opens on it.
 */
export async function recordOutputs(
  project: Project,
  dir: string,
  before: Map<string, Hashed>,
  named: NamedFiles,
): Promise<void> {
  const pathsOf = (files: string[]): Set<string> =>
    new Set(files.map((file) => relative(dir, file).replaceAll(sep, '/')));
  const [made, read] = [pathsOf(named.made), pathsOf(named.read)];
  const outputs = readOutputs(project, dir);
  const after = await hashSources(dir, before);
  const sourceKinds = new Set(
    [...before.keys()].filter((path) => extname(path) && !outputs.has(path)).map(kindOf),
  );
  const madeStems = new Set([...made].map(withoutExtension));

  const isWrittenByBuild = (path: string): boolean => {
    if (read.has(path) || looksWrittenByHand(dir, path)) return false;
    if (outputs.has(path) || looksMade(dir, path)) return true;
    const isData = isBinary(join(dir, path));
    // A step after the link commonly makes fw.bin of fw.elf.
    if (before.has(path)) return isData && madeStems.has(withoutExtension(path));
    return isData || !sourceKinds.has(kindOf(path));
  };
  for (const [path, [hash]] of after) {
    const isChanged = before.get(path)?.[0] !== hash;
    if (made.has(path) || (isChanged && isWrittenByBuild(path))) outputs.set(path, hash);
    else if (!outputs.has(path)) continue;
    else if (read.has(path) || (outputs.get(path) !== hash && !isBinary(join(dir, path))))
      outputs.delete(path);
    else if (outputs.get(path) === ANY_CONTENT) outputs.set(path, hash);
  }
  writeRecord(`${memoryOf(project, 'outputs', dir)}.json`, { files: Object.fromEntries(outputs) });
}
