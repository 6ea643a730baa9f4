import { join } from 'node:path';
import { asSymbol, type Definition } from '../../formats/zephyr/kconfig';
import { isFile, listFolder } from '../../system/files';
import { splitTarget } from '../boards/files';
import type { Located } from '../inspect/kconfig-tree';
import { moduleVariables, walkKconfig } from '../reference/kconfig-walk';
import type { ImageBuild } from './image-build';

/** What Zephyr's CMake gives Kconfig in its environment, as far as it decides which files are read. */
function environmentOf(image: ImageBuild): Map<string, string> {
  const { dir, cache, zephyrBase, build } = image;
  const { name: board, qualifiers } = splitTarget(cache.get('CACHED_BOARD') ?? build.board);
  const boardDir = cache.get('BOARD_DIR') ?? dir;
  const variant = cache.get('ZEPHYR_TOOLCHAIN_VARIANT') ?? 'zephyr';
  const sdk = variant === 'zephyr' && cache.get('ZEPHYR_SDK_INSTALL_DIR');
  const toolchainDir = sdk ? join(sdk, 'cmake/zephyr') : join(zephyrBase, 'cmake/toolchain', variant);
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
    ['TOOLCHAIN_KCONFIG_DIR', toolchainDir],
    ['ARCH_DIR', join(zephyrBase, 'arch')],
    ...moduleVariables(image.modules()),
    ...listFolder(glue).map(({ name }): [string, string] => [
      `ZEPHYR_${asSymbol(name)}_KCONFIG`,
      join(glue, name, 'Kconfig'),
    ]),
  ]);
}

/** Every definition that Kconfig reads for an image, in its order, with the conditions of the files above it. */
export function readKconfigSources(image: ImageBuild): Located<Definition>[] {
  const { zephyrBase, sourceDir, build } = image;
  const roots = image.isSysbuild
    ? [join(build.app.path, 'Kconfig.sysbuild'), join(zephyrBase, 'share/sysbuild/Kconfig')]
    : [join(sourceDir, 'Kconfig'), join(zephyrBase, 'Kconfig')];
  return walkKconfig(roots.filter(isFile).slice(0, 1), { zephyrBase, variables: environmentOf(image) });
}
