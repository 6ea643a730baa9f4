// Finds who connects an interrupt, in the table that the first link leaves for Zephyr's script.
import { basename, join } from 'node:path';
import type { FindingOf, SourceLocation } from '../../formats/diagnostics/finding';
import { isElf, parseElf, wordBytesOf } from '../../formats/images/elf';
import { phandleOf, statusOf } from '../../formats/zephyr/devicetree';
import { findCode, placeOfOffset, readCode } from '../../jobs/diagnosis/search';
import { readBytes, readOrEmpty } from '../../system/files';
import { compiledFile, optionsGuarding } from './build-rules';
import type { Explanation, ImageBuild } from './image-build';

interface Connection {
  handler: string | undefined;
  /** Some drivers share one handler, and give it their own function as its argument. */
  forwardsTo: string | undefined;
  source: string | undefined;
}

/** Each entry of `.intList` is the interrupt's number, its flags, its handler and the handler's argument. */
function connectionsIn(link: string, irq: number, image: ImageBuild): Connection[] {
  const bytes = readBytes(join(image.dir, `zephyr/${link}.elf`));
  const elf = bytes && isElf(bytes) ? parseElf(bytes) : undefined;
  const table = elf?.sections.find(({ name }) => name === '.intList');
  if (!elf || !table) return [];
  const functions = elf.symbols().filter(({ kind }) => kind === 'function');
  const view = new DataView(table.data.buffer, table.data.byteOffset, table.data.length);
  const pointer = wordBytesOf(elf);
  const functionAt = (offset: number): string | undefined => {
    const address =
      pointer === 4
        ? view.getUint32(offset, elf.littleEndian)
        : Number(view.getBigUint64(offset, elf.littleEndian));
    return functions.find((symbol) => address !== 0 && symbol.address === address - (address % 2))?.name;
  };
  const parts = readOrEmpty(join(image.dir, `zephyr/${link}.map`)).matchAll(
    /^ \.intList +(0x\w+) +(0x\w+) (.+?)\r?$/gm,
  );
  const connections: Connection[] = [];
  for (const [, address, size, object = ''] of parts) {
    const start = Number(address) - table.address;
    const end = Math.min(start + Number(size), view.byteLength);
    for (let at = start; at >= 0 && at + 8 + 2 * pointer <= end; at += 8 + 2 * pointer) {
      if (view.getInt32(at, elf.littleEndian) !== irq) continue;
      const source = compiledFile(object, image)?.source;
      connections.push({ handler: functionAt(at + 8), forwardsTo: functionAt(at + 8 + pointer), source });
    }
  }
  return connections;
}

function describe({ handler = 'a handler', forwardsTo, source }: Connection): string {
  return `${handler}${forwardsTo ? ` for ${forwardsTo}` : ''}${source ? ` (${basename(source)})` : ''}`;
}

function connectingLine({ source, handler }: Connection): SourceLocation | undefined {
  if (!source) return undefined;
  const code = readCode(source);
  const calls = [...code.matchAll(/\bIRQ_(?:DIRECT_)?CONNECT\s*\([^;]*/g)];
  const call = calls.find(([text]) => text.split(/\W+/).includes(handler ?? '')) ?? calls[0];
  return call
    ? placeOfOffset(source, code, call.index)
    : findCode([source], (line) => line.includes(handler ?? 'IRQ'));
}

function adviseTaken(drivers: Connection[], nodes: string[], hasOwn: boolean, image: ImageBuild): string {
  const conf = image.userFile('conf');
  const [driver] = drivers.flatMap(({ source }) =>
    source ? optionsGuarding(source, image.zephyrBase).slice(0, 1) : [],
  );
  const ways = [
    hasOwn && 'connect another interrupt',
    hasOwn && driver && `drop the driver with CONFIG_${driver}=n in ${conf}`,
    !hasOwn && nodes.length > 1 && `disable one of ${nodes.join(' and ')} in ${image.userFile('overlay')}`,
    image.values().has('SHARED_INTERRUPTS') && `run both handlers with CONFIG_SHARED_INTERRUPTS=y in ${conf}`,
  ];
  return `An interrupt has one handler. You can: ${ways.filter(Boolean).join('; ') || 'turn one of the drivers off'}.`;
}

export function explainInterrupt(finding: FindingOf<{ kind: 'interrupt' }>, image: ImageBuild): Explanation {
  const { irq } = finding;
  const connections =
    ['zephyr_pre1', 'zephyr_pre0']
      .map((link) => connectionsIn(link, irq, image))
      .find(({ length }) => length > 0) ?? [];
  const own = connections.filter(({ source }) => source && image.isOwn({ file: source }));
  const nodes = image
    .sourceNodes()
    .filter(
      (node) =>
        statusOf(node) === 'okay' &&
        Number(/\w+/.exec(node.properties.get('interrupts')?.value ?? '')?.[0]) === irq,
    );
  const lines = own.flatMap((connection) => connectingLine(connection) ?? []);
  const inOverlay = nodes.flatMap((node) => node.places).findLast(image.isOwn);
  const places = [lines.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).at(-1) ?? inOverlay].filter(
    (place) => place !== undefined,
  );
  if (finding.problem === 'out_of_range') {
    return {
      message: `IRQ ${irq}${connections[0] ? ` of ${describe(connections[0])}` : ''} is past the last one, ${finding.highest}`,
      hint: `Use an IRQ up to ${finding.highest}. If the chip has this one, put "config NUM_IRQS" with "default ${irq + 1}" in the app's Kconfig, before source "Kconfig.zephyr".`,
      places,
    };
  }
  const drivers = connections.filter((connection) => !own.includes(connection));
  const handlers = connections.length > 1 ? `: ${[...own, ...drivers].map(describe).join(' and ')}` : '';
  return {
    message: `IRQ ${irq}${nodes[0] ? ` (${nodes.map(phandleOf).join(', ')})` : ''} is connected twice${handlers}`,
    hint: adviseTaken(drivers, nodes.map(phandleOf), own.length > 0, image),
    places,
  };
}
