import { dirname, isAbsolute, resolve } from 'node:path';
import { asSymbol, type Block, type Definition, readKconfig } from '../../formats/zephyr/kconfig';
import type { Located } from '../inspect/kconfig-tree';
import { NotingReader } from './reading';

const MAX_DEPTH = 30;

interface Walk {
  zephyrBase: string;
  variables: Map<string, string>;
  reading?: NotingReader;
  /** The files to read in the place of a `source`, such as one of a file that only a build makes. */
  standIns?: (pattern: string) => string[] | undefined;
}

export const moduleVariables = (modules: Iterable<[name: string, folder: string]>): [string, string][] =>
  [...modules].map(([name, folder]) => [`ZEPHYR_${asSymbol(name)}_MODULE_DIR`, folder]);

/** Zephyr reads the options of absent modules inside `if 0`. They then depend on their module. */
function withModuleCondition(blocks: Block[], file: string): Block[] {
  const module = /[\\/]modules[\\/]([^\\/]+)[\\/]Kconfig$/.exec(file)?.[1];
  return blocks.map((block) =>
    module && block.dependencies[0] === '0' ? { dependencies: [`ZEPHYR_${asSymbol(module)}_MODULE`] } : block,
  );
}

/** The definitions in `roots` and in all that they source, in Kconfig's order, with the conditions of the files above. */
export function walkKconfig(
  roots: string[],
  { zephyrBase, variables, reading = new NotingReader(), standIns }: Walk,
): Located<Definition>[] {
  const definitions: Located<Definition>[] = [];
  const filesOf = (pattern: string, folder: string): string[] => {
    if (pattern.startsWith('$')) return [];
    const path = isAbsolute(pattern) ? pattern : resolve(folder, pattern);
    // A variable that is not known stands for any one folder.
    return reading.glob(path.replace(/\$\(.*?\)/g, '*'));
  };
  const read = (file: string, blocks: Block[], above: string[]): void => {
    if (above.includes(file) || above.length > MAX_DEPTH) return;
    readKconfig(reading.text(file), {
      file,
      variables,
      blocks: withModuleCondition(blocks, file),
      onDefinition: (definition) => definitions.push(Object.assign(definition, { file })),
      onSource: (pattern, isRelative, inner) => {
        for (const next of standIns?.(pattern) ?? filesOf(pattern, isRelative ? dirname(file) : zephyrBase))
          read(next, inner, [...above, file]);
      },
    });
  };
  for (const root of roots) read(root, [], []);
  return definitions;
}
