// Each image of a sysbuild is linked by itself, so nothing notices when they cannot share the flash.
import { join } from 'node:path';
import type { SourceLocation } from '../../formats/diagnostics/finding';
import { parseElf } from '../../formats/images/elf';
import { endOf, hexWord, loadableSegments } from '../../formats/images/segments';
import { type DevicetreeNode, referredNode } from '../../formats/zephyr/devicetree';
import { finalValues, readDevicetree } from '../../jobs/built/generated';
import { type BuiltImage, domainsOf } from '../../jobs/built/layout';
import type { Diagnostic } from '../../jobs/diagnosis/report';
import { isFile } from '../../system/files';
import { isInside } from '../../system/paths';
import { readElfBytes } from '../inspect/size-history';

interface Placed {
  name: string;
  dir: string;
  config: Map<string, string>;
  /** Of its largest piece. The others are left out, since two images may each bring the chip's option bytes. */
  start: number;
  end: number;
}

/** Undefined for an image that is not stored where it is linked, such as one that is loaded into RAM. */
function placeOf({ name = '', dir, main }: BuiltImage): Placed | undefined {
  const config = finalValues(dir);
  if (!main?.endsWith('.elf') || config.get('XIP') !== 'y' || config.get('BUILD_OUTPUT_ADJUST_LMA'))
    return undefined;
  const bytes = readElfBytes(main);
  const [code] = loadableSegments(parseElf(bytes), bytes.length).sort(
    (a, b) => b.data.length - a.data.length,
  );
  return code && { name, dir, config, start: code.address, end: endOf(code) };
}

const rangeOf = ({ start, end }: Pick<Placed, 'start' | 'end'>): string =>
  `${hexWord(start)} to ${hexWord(end)}`;

const nodesOf = (dir: string, name: string): DevicetreeNode[] => readDevicetree(join(dir, 'zephyr', name));

const codePartitionOf = (nodes: DevicetreeNode[]): { value: string; place: SourceLocation } | undefined =>
  nodes.find(({ path }) => path === '/chosen')?.properties.get('zephyr,code-partition');

/** The user's line that chooses an image's partition, else the user's overlay that fails to. */
function placeToEdit({ name, dir }: Placed, app: string): Partial<SourceLocation> {
  const chosen = codePartitionOf(nodesOf(dir, 'zephyr.dts.pre'))?.place;
  if (chosen && isInside(app, chosen.file)) return chosen;
  return { file: [join(app, 'sysbuild', `${name}.overlay`)].find(isFile) };
}

function checkBootloader(image: Placed, app: string): Diagnostic | undefined {
  const isOn = (name: string): boolean => image.config.get(name) === 'y';
  // nRF Connect SDK's partition manager does not go by the devicetree.
  if (!isOn('MCUBOOT') || !isOn('USE_DT_CODE_PARTITION') || isOn('PARTITION_MANAGER_ENABLED'))
    return undefined;
  const nodes = nodesOf(image.dir, 'zephyr.dts');
  const regOf = (reference = ''): number[] =>
    (referredNode(nodes, reference)?.properties.get('reg')?.value.match(/\w+/g) ?? []).map(Number);
  const cells = regOf('boot_partition');
  const [offset = 0, size = 0] = cells;
  // A zephyr,mapped-partition, which Zephyr 4.4 brought, has no such option.
  const linkedAt = Number(image.config.get('FLASH_LOAD_OFFSET') ?? regOf(codePartitionOf(nodes)?.value)[0]);
  // With an s0_partition, MCUboot is a second stage that another bootloader starts.
  if (cells.length !== 2 || Number.isNaN(linkedAt) || referredNode(nodes, 's0_partition')) return undefined;
  const used = { start: linkedAt, end: linkedAt + image.end - image.start };
  if (used.start >= offset && used.end <= offset + size) return undefined;
  return {
    severity: 'error',
    kind: 'devicetree',
    message: `${image.name} is linked for ${rangeOf(used)} of the flash, outside boot_partition (${rangeOf({ start: offset, end: offset + size })}), so the board cannot boot.`,
    ...placeToEdit(image, app),
    hint: `sysbuild/${image.name}.overlay replaces MCUboot's own overlay, so it must have: / { chosen { zephyr,code-partition = &boot_partition; }; };`,
    image: image.name,
  };
}

function checkOverlap(first: Placed, second: Placed, app: string): Diagnostic | undefined {
  // Another core or chip has a flash of its own, which may have the same addresses.
  const targetOf = ({ config }: Placed): string | undefined =>
    config.get('BOARD_TARGET') ?? config.get('BOARD');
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

/** Why the images of a sysbuild, all of which were built, cannot run together. */
export function misplacedImages(app: string, dir: string, images: BuiltImage[]): Diagnostic[] {
  const { flashOrder } = domainsOf(dir);
  const placed = images.flatMap((image) => (flashOrder.includes(image.dir) && placeOf(image)) || []);
  return [
    ...placed.flatMap((image) => checkBootloader(image, app) ?? []),
    ...placed.flatMap((image, index) =>
      placed.slice(index + 1).flatMap((other) => checkOverlap(image, other, app) ?? []),
    ),
  ];
}
