import { dirname, isAbsolute, join, resolve } from 'node:path';
import { asSymbol, type Block, type Definition, readKconfig } from '../../formats/zephyr/kconfig';
import { isFile, listFolder, readOrEmpty } from '../../system/files';
import { glob } from '../../system/glob';
import { splitTarget } from '../boards/files';
import type { Located } from '../inspect/kconfig-tree';
import type { ImageBuild } from './image-build';

const MAX_DEPTH = 30;

/** The files that a `source` names. A variable that is not known stands for any one folder. */
function filesMatching(pattern: string): string[] {
  return /[*$]/.test(pattern) ? glob('', pattern.replace(/\$\(.*?\)/g, '*')) : [pattern];
}

/** What Zephyr's CMake gives Kconfig in its environment, as far as it decides which files are read. */
function environmentOf(image: ImageBuild): Map<string, string> {
  const { dir, cache, zephyrBase, build } = image;
  const { name: board, qualifiers } = splitTarget(cache.get('CACHED_BOARD') ?? build.board);
  const boardDir = cache.get('BOARD_DIR') ?? dir;
  const glue = join(zephyrBase, 'modules');
  return new Map([
    ['ZEPHYR_BASE', zephyrBase],
    ['APPLICATION_SOURCE_DIR', image.sourceDir],
    ['KCONFIG_BINARY_DIR', join(dir, 'Kconfig')],
    [
      'KCONFIG_BOARD_DIR',
      isFile(join(dir, 'Kconfig/boards/Kconfig')) ? join(dir, 'Kconfig/boards') : boardDir,
    ],
    ['BOARD_DIR', boardDir],
    ['BOARD', board],
    ['BOARD_QUALIFIERS', qualifiers],
    ['ARCH_DIR', join(zephyrBase, 'arch')],
    ...[...image.modules()].map(([name, folder]): [string, string] => [
      `ZEPHYR_${asSymbol(name)}_MODULE_DIR`,
      folder,
    ]),
    ...listFolder(glue).map(({ name }): [string, string] => [
      `ZEPHYR_${asSymbol(name)}_KCONFIG`,
      join(glue, name, 'Kconfig'),
    ]),
  ]);
}

/** Zephyr reads the options of absent modules inside `if 0`. They then depend on their module. */
function withModuleCondition(blocks: Block[], file: string): Block[] {
  const module = /[\\/]modules[\\/]([^\\/]+)[\\/]Kconfig$/.exec(file)?.[1];
  return blocks.map((block) =>
    module && block.dependencies[0] === '0' ? { dependencies: [`ZEPHYR_${asSymbol(module)}_MODULE`] } : block,
  );
}

/** Every definition that Kconfig reads for an image, in its order, with the conditions of the files above it. */
export function readKconfigSources(image: ImageBuild): Located<Definition>[] {
  const { zephyrBase, sourceDir, build } = image;
  const definitions: Located<Definition>[] = [];
  const variables = environmentOf(image);
  const read = (file: string, blocks: Block[], above: string[]): void => {
    if (above.includes(file) || above.length > MAX_DEPTH) return;
    readKconfig(readOrEmpty(file), {
      file,
      variables,
      blocks: withModuleCondition(blocks, file),
      onDefinition: (definition) => definitions.push(Object.assign(definition, { file })),
      onSource: (pattern, isRelative, inner) => {
        if (pattern.startsWith('$')) return;
        const path = isAbsolute(pattern)
          ? pattern
          : resolve(isRelative ? dirname(file) : zephyrBase, pattern);
        for (const next of filesMatching(path)) read(next, inner, [...above, file]);
      },
    });
  };
  const roots = image.isSysbuild
    ? [join(build.app.path, 'Kconfig.sysbuild'), join(zephyrBase, 'share/sysbuild/Kconfig')]
    : [join(sourceDir, 'Kconfig'), join(zephyrBase, 'Kconfig')];
  for (const root of roots.filter(isFile).slice(0, 1)) read(root, [], []);
  return definitions;
}
