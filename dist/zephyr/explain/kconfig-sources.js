"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readKconfigSources = readKconfigSources;
const node_path_1 = require("node:path");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const files_1 = require("../../system/files");
const files_2 = require("../boards/files");
const kconfig_walk_1 = require("../reference/kconfig-walk");
function environmentOf(image) {
    const { dir, cache, zephyrBase, build } = image;
    const { name: board, qualifiers } = (0, files_2.splitTarget)(cache.get('CACHED_BOARD') ?? build.board);
    const boardDir = cache.get('BOARD_DIR') ?? dir;
    const variant = cache.get('ZEPHYR_TOOLCHAIN_VARIANT') ?? 'zephyr';
    const sdk = variant === 'zephyr' && cache.get('ZEPHYR_SDK_INSTALL_DIR');
    const toolchainDir = sdk ? (0, node_path_1.join)(sdk, 'cmake/zephyr') : (0, node_path_1.join)(zephyrBase, 'cmake/toolchain', variant);
    const glue = (0, node_path_1.join)(zephyrBase, 'modules');
    return new Map([
        ['ZEPHYR_BASE', zephyrBase],
        ['APPLICATION_SOURCE_DIR', image.sourceDir],
        ['KCONFIG_BINARY_DIR', (0, node_path_1.join)(dir, 'Kconfig')],
        [
            'KCONFIG_BOARD_DIR',
            (0, files_1.isFile)((0, node_path_1.join)(dir, 'Kconfig/boards/Kconfig')) ? (0, node_path_1.join)(dir, 'Kconfig/boards') : boardDir,
        ],
        ['BOARD_DIR', boardDir],
        ['BOARD', board],
        ['BOARD_QUALIFIERS', qualifiers],
        ['TOOLCHAIN_KCONFIG_DIR', toolchainDir],
        ['ARCH_DIR', (0, node_path_1.join)(zephyrBase, 'arch')],
        ...(0, kconfig_walk_1.moduleVariables)(image.modules()),
        ...(0, files_1.listFolder)(glue).map(({ name }) => [
            `ZEPHYR_${(0, kconfig_1.asSymbol)(name)}_KCONFIG`,
            (0, node_path_1.join)(glue, name, 'Kconfig'),
        ]),
    ]);
}
function readKconfigSources(image) {
    const { zephyrBase, sourceDir, build } = image;
    const roots = image.isSysbuild
        ? [(0, node_path_1.join)(build.app.path, 'Kconfig.sysbuild'), (0, node_path_1.join)(zephyrBase, 'share/sysbuild/Kconfig')]
        : [(0, node_path_1.join)(sourceDir, 'Kconfig'), (0, node_path_1.join)(zephyrBase, 'Kconfig')];
    return (0, kconfig_walk_1.walkKconfig)(roots.filter(files_1.isFile).slice(0, 1), { zephyrBase, variables: environmentOf(image) });
}
