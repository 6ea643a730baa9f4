"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readKconfigSources = readKconfigSources;
const node_path_1 = require("node:path");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const files_2 = require("../boards/files");
const MAX_DEPTH = 30;
function filesMatching(pattern) {
    return /[*$]/.test(pattern) ? (0, glob_1.glob)('', pattern.replace(/\$\(.*?\)/g, '*')) : [pattern];
}
function environmentOf(image) {
    const { dir, cache, zephyrBase, build } = image;
    const { name: board, qualifiers } = (0, files_2.splitTarget)(cache.get('CACHED_BOARD') ?? build.board);
    const boardDir = cache.get('BOARD_DIR') ?? dir;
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
        ['ARCH_DIR', (0, node_path_1.join)(zephyrBase, 'arch')],
        ...[...image.modules()].map(([name, folder]) => [
            `ZEPHYR_${(0, kconfig_1.asSymbol)(name)}_MODULE_DIR`,
            folder,
        ]),
        ...(0, files_1.listFolder)(glue).map(({ name }) => [
            `ZEPHYR_${(0, kconfig_1.asSymbol)(name)}_KCONFIG`,
            (0, node_path_1.join)(glue, name, 'Kconfig'),
        ]),
    ]);
}
function withModuleCondition(blocks, file) {
    const module = /[\\/]modules[\\/]([^\\/]+)[\\/]Kconfig$/.exec(file)?.[1];
    return blocks.map((block) => module && block.dependencies[0] === '0' ? { dependencies: [`ZEPHYR_${(0, kconfig_1.asSymbol)(module)}_MODULE`] } : block);
}
function readKconfigSources(image) {
    const { zephyrBase, sourceDir, build } = image;
    const definitions = [];
    const variables = environmentOf(image);
    const read = (file, blocks, above) => {
        if (above.includes(file) || above.length > MAX_DEPTH)
            return;
        (0, kconfig_1.readKconfig)((0, files_1.readOrEmpty)(file), {
            file,
            variables,
            blocks: withModuleCondition(blocks, file),
            onDefinition: (definition) => definitions.push(Object.assign(definition, { file })),
            onSource: (pattern, isRelative, inner) => {
                if (pattern.startsWith('$'))
                    return;
                const path = (0, node_path_1.isAbsolute)(pattern)
                    ? pattern
                    : (0, node_path_1.resolve)(isRelative ? (0, node_path_1.dirname)(file) : zephyrBase, pattern);
                for (const next of filesMatching(path))
                    read(next, inner, [...above, file]);
            },
        });
    };
    const roots = image.isSysbuild
        ? [(0, node_path_1.join)(build.app.path, 'Kconfig.sysbuild'), (0, node_path_1.join)(zephyrBase, 'share/sysbuild/Kconfig')]
        : [(0, node_path_1.join)(sourceDir, 'Kconfig'), (0, node_path_1.join)(zephyrBase, 'Kconfig')];
    for (const root of roots.filter(files_1.isFile).slice(0, 1))
        read(root, [], []);
    return definitions;
}
