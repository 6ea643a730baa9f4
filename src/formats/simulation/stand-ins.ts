// Which stand-in takes the place of a node's driver. The kind of its binding decides, never its vendor.

import { childNodes, parentPath } from '../zephyr/devicetree';
import { axesOf, type Line, type PartFacts } from './board';
import { type Link, namesOf, numberProperty, plainName, type RealBoard, type RealNode } from './real-board';

/** `assumed` is what the devicetree does not say, and the stand-in has to make up. */
export type StandIn = PartFacts & { assumed?: string };

const USUAL_MV = 3300;
/** References that only the driver's source knows. */
const INTERNAL_MV: Record<string, number> = { 'nordic,nrf-saadc': 600, 'espressif,esp32-adc': 1100 };
const USUAL_PAGE = 4096;
const [MONO01, RGB_565] = [2, 16];
/** Both GPIO_ACTIVE_LOW and PWM_POLARITY_INVERTED. */
const INVERTED = 1;
const ROLES: Record<string, Line['role']> = { 'gpio-keys': 'key', 'gpio-leds': 'led' };

/** `gpios` takes its node's name. `int-gpios` is `NODE.int`, and in `zephyr,user` plain `int`. A list adds `.0`, `.1`. */
function namesOfLink(link: Link, node: RealNode): string[] {
  const list = (node.links ?? []).filter(({ property }) => property === link.property);
  const stem = plainName(link.property.replace(/-?(gpios|pwms)$/, ''));
  const suffix = [stem || [], list.length > 1 ? list.indexOf(link) : []].flat();
  if (node.path === '/zephyr,user' && suffix.length > 0) return [suffix.join('.')];
  return namesOf(node).map((name) => [name, ...suffix].join('.'));
}

function linesTo(controller: RealNode, board: RealBoard, cell: string): Line[] {
  return board.nodes.flatMap((node) =>
    (node.links ?? []).flatMap((link) => {
      const { [cell]: number, flags = 0 } = link.cells;
      if (link.controller !== controller.path || number === undefined) return [];
      const parent = board.nodes.find(({ path }) => path === parentPath(node.path));
      return {
        names: namesOfLink(link, node),
        number,
        isInverted: (flags & INVERTED) !== 0,
        role: ROLES[parent?.compatibles?.[0] ?? ''],
      };
    }),
  );
}

function adc(node: RealNode, board: RealBoard): StandIn {
  const channels = childNodes(board.nodes, node);
  const stated = ['vref-mv', 'ref-internal-mv', 'vref-internal-mv']
    .map((name) => numberProperty(node, name))
    .find(Boolean);
  const internalMv = stated ?? INTERNAL_MV[node.compatibles?.[0] ?? ''] ?? USUAL_MV;
  const references = channels.flatMap((channel) => {
    const mv = numberProperty(channel, 'zephyr,vref-mv');
    return mv ? [[channel.registers?.[0]?.address, mv]] : [];
  });
  return {
    kind: 'adc',
    internalMv,
    channelMv: Object.fromEntries(references),
    namesInputs: channels.some((channel) => numberProperty(channel, 'zephyr,input-positive') !== undefined),
    assumed: stated ? undefined : `an internal reference of ${internalMv} mV`,
  };
}

function sensor(node: RealNode, { sensorChannels: all }: RealBoard): StandIn {
  const mentioned = (node.sensorChannels ?? []).flatMap((name) => [name, ...axesOf(name)]);
  const known = all.filter((name) => mentioned.includes(name));
  const names = known.length > 0 ? known : all;
  return { kind: 'sensor', channels: Object.fromEntries(names.map((name) => [name, all.indexOf(name)])) };
}

function flash(node: RealNode, size: number | null | undefined, usualPage?: number): StandIn | undefined {
  const pageSize = numberProperty(node, 'erase-block-size') ?? usualPage;
  if (!size) return undefined;
  return {
    kind: 'flash',
    size,
    pageSize: pageSize ?? USUAL_PAGE,
    writeSize: numberProperty(node, 'write-block-size') ?? 1,
    assumed: pageSize ? undefined : `pages of ${USUAL_PAGE} bytes`,
  };
}

/** A chip's own flash is driven through its controller's node. Any other memory has a node to itself. */
function memory(node: RealNode, board: RealBoard): StandIn | undefined {
  const inside = childNodes(board.nodes, node).find(({ compatibles }) =>
    compatibles?.includes('soc-nv-flash'),
  );
  if (inside) return flash(inside, inside.registers?.[0]?.size);
  if (
    !['mtd', 'flash_controller'].includes(node.binding?.folder ?? '') ||
    node.compatibles?.includes('soc-nv-flash')
  )
    return undefined;
  const size = numberProperty(node, 'size');
  const isNor = node.compatibles?.some((name) => /nor\b|flash/.test(name)) || node.properties?.['jedec-id'];
  if (isNor) return flash(node, numberProperty(node, 'size-in-bytes') ?? (size && size / 8), USUAL_PAGE);
  const isEeprom = node.compatibles?.some((name) => /eeprom|at2[45]|fram|mb85/.test(name));
  const bytes = size ?? node.registers?.[0]?.size;
  // An EEPROM that Zephyr emulates in flash keeps its own driver.
  return isEeprom && bytes && !node.compatibles?.includes('zephyr,emu-eeprom')
    ? { kind: 'eeprom', size: bytes }
    : undefined;
}

function display(node: RealNode): StandIn | undefined {
  const [width, height] = [numberProperty(node, 'width'), numberProperty(node, 'height')];
  const isMonochrome =
    'multiplex-ratio' in { ...node.properties } ||
    node.links?.some(({ property }) => property === 'busy-gpios');
  const format = isMonochrome ? MONO01 : numberProperty(node, 'pixel-format') || RGB_565;
  return width && height ? { kind: 'display', width, height, format } : undefined;
}

function counter(kind: 'counter' | 'rtc', node: RealNode): StandIn {
  const hertz = numberProperty(node, 'clock-frequency') ?? (kind === 'rtc' ? 1 : 1_000_000);
  return { kind, hertz, top: 2 ** Math.min(32, numberProperty(node, 'max-bit-width') ?? 32) - 1 };
}

export function standInFor(node: RealNode, board: RealBoard): StandIn | undefined {
  const { binding, buses = [], properties = {} } = node;
  const bus = (['i2c', 'spi'] as const).find((kind) => binding?.folder === kind && buses.includes(kind));
  if (bus) {
    const devices = childNodes(board.nodes, node).map((child) => ({
      names: namesOf(child),
      address: child.registers?.[0]?.address ?? 0,
    }));
    return { kind: bus, devices };
  }
  if (properties['gpio-controller'])
    return {
      kind: 'gpio',
      pins: Math.min(32, numberProperty(node, 'ngpios') ?? 32),
      lines: linesTo(node, board, 'pin'),
    };
  switch (binding?.folder) {
    case 'pwm':
      return { kind: 'pwm', lines: linesTo(node, board, 'channel') };
    case 'adc':
      return node.registers && adc(node, board);
    case 'sensor':
      return sensor(node, board);
    case 'serial': {
      const isConsole = board.chosen['zephyr,console'] === node.path;
      return { kind: 'uart', baud: numberProperty(node, 'current-speed') || 115200, isConsole };
    }
    case 'display':
      return display(node);
    case 'counter':
    case 'rtc':
      return counter(binding.folder, node);
    case 'watchdog':
      return { kind: 'watchdog' };
    case 'rng':
      return { kind: 'entropy' };
    default:
      return board.chosen['zephyr,bt-hci'] === node.path ? { kind: 'bluetooth' } : memory(node, board);
  }
}
