"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.misplacedImages = misplacedImages;
const node_path_1 = require("node:path");
const elf_1 = require("../../formats/images/elf");
const segments_1 = require("../../formats/images/segments");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const generated_1 = require("../../jobs/built/generated");
const layout_1 = require("../../jobs/built/layout");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const size_history_1 = require("../inspect/size-history");
function placeOf({ name = '', dir, main }) {
    const config = (0, generated_1.finalValues)(dir);
    if (!main?.endsWith('.elf') || config.get('XIP') !== 'y' || config.get('BUILD_OUTPUT_ADJUST_LMA'))
        return undefined;
    const bytes = (0, size_history_1.readElfBytes)(main);
    const [code] = (0, segments_1.loadableSegments)((0, elf_1.parseElf)(bytes), bytes.length).sort((a, b) => b.data.length - a.data.length);
    return code && { name, dir, config, start: code.address, end: (0, segments_1.endOf)(code) };
}
const rangeOf = ({ start, end }) => `${(0, segments_1.hexWord)(start)} to ${(0, segments_1.hexWord)(end)}`;
const nodesOf = (dir, name) => (0, generated_1.readDevicetree)((0, node_path_1.join)(dir, 'zephyr', name));
const codePartitionOf = (nodes) => nodes.find(({ path }) => path === '/chosen')?.properties.get('zephyr,code-partition');
function placeToEdit({ name, dir }, app) {
    const chosen = codePartitionOf(nodesOf(dir, 'zephyr.dts.pre'))?.place;
    if (chosen && (0, paths_1.isInside)(app, chosen.file))
        return chosen;
    return { file: [(0, node_path_1.join)(app, 'sysbuild', `${name}.overlay`)].find(files_1.isFile) };
}
function checkBootloader(image, app) {
    const isOn = (name) => image.config.get(name) === 'y';
    if (!isOn('MCUBOOT') || !isOn('USE_DT_CODE_PARTITION') || isOn('PARTITION_MANAGER_ENABLED'))
        return undefined;
    const nodes = nodesOf(image.dir, 'zephyr.dts');
    const regOf = (reference = '') => ((0, devicetree_1.referredNode)(nodes, reference)?.properties.get('reg')?.value.match(/\w+/g) ?? []).map(Number);
    const cells = regOf('boot_partition');
    const [offset = 0, size = 0] = cells;
    const linkedAt = Number(image.config.get('FLASH_LOAD_OFFSET') ?? regOf(codePartitionOf(nodes)?.value)[0]);
    if (cells.length !== 2 || Number.isNaN(linkedAt) || (0, devicetree_1.referredNode)(nodes, 's0_partition'))
        return undefined;
    const used = { start: linkedAt, end: linkedAt + image.end - image.start };
    if (used.start >= offset && used.end <= offset + size)
        return undefined;
    return {
        severity: 'error',
        kind: 'devicetree',
        message: `${image.name} is linked for ${rangeOf(used)} of the flash, outside boot_partition (${rangeOf({ start: offset, end: offset + size })}), so the board cannot boot.`,
        ...placeToEdit(image, app),
        hint: `sysbuild/${image.name}.overlay replaces MCUboot's own overlay, so it must have: / { chosen { zephyr,code-partition = &boot_partition; }; };`,
        image: image.name,
    };
}
function checkOverlap(first, second, app) {
    const targetOf = ({ config }) => config.get('BOARD_TARGET') ?? config.get('BOARD');
    if (targetOf(first) !== targetOf(second) || first.end <= second.start || second.end <= first.start)
        return undefined;
    return {
        severity: 'error',
        kind: 'devicetree',
        message: `The images ${first.name} (${rangeOf(first)}) and ${second.name} (${rangeOf(second)}) overlap, so flashing one destroys the other.`,
        ...[second, first].map((image) => placeToEdit(image, app)).find(({ file }) => file),
        hint: 'Give each image a partition of its own: choose it as zephyr,code-partition in its overlay, and set CONFIG_USE_DT_CODE_PARTITION=y.',
    };
}
function misplacedImages(app, dir, images) {
    const { flashOrder } = (0, layout_1.domainsOf)(dir);
    const placed = images.flatMap((image) => (flashOrder.includes(image.dir) && placeOf(image)) || []);
    return [
        ...placed.flatMap((image) => checkBootloader(image, app) ?? []),
        ...placed.flatMap((image, index) => placed.slice(index + 1).flatMap((other) => checkOverlap(image, other, app) ?? [])),
    ];
}
