"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainInterrupt = explainInterrupt;
const node_path_1 = require("node:path");
const elf_1 = require("../../formats/images/elf");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const search_1 = require("../../jobs/diagnosis/search");
const files_1 = require("../../system/files");
const build_rules_1 = require("./build-rules");
function connectionsIn(link, irq, image) {
    const bytes = (0, files_1.readBytes)((0, node_path_1.join)(image.dir, `zephyr/${link}.elf`));
    const elf = bytes && (0, elf_1.isElf)(bytes) ? (0, elf_1.parseElf)(bytes) : undefined;
    const table = elf?.sections.find(({ name }) => name === '.intList');
    if (!elf || !table)
        return [];
    const functions = elf.symbols().filter(({ kind }) => kind === 'function');
    const view = new DataView(table.data.buffer, table.data.byteOffset, table.data.length);
    const pointer = (0, elf_1.wordBytesOf)(elf);
    const functionAt = (offset) => {
        const address = pointer === 4
            ? view.getUint32(offset, elf.littleEndian)
            : Number(view.getBigUint64(offset, elf.littleEndian));
        return functions.find((symbol) => address !== 0 && symbol.address === address - (address % 2))?.name;
    };
    const parts = (0, files_1.readOrEmpty)((0, node_path_1.join)(image.dir, `zephyr/${link}.map`)).matchAll(/^ \.intList +(0x\w+) +(0x\w+) (.+?)\r?$/gm);
    const connections = [];
    for (const [, address, size, object = ''] of parts) {
        const start = Number(address) - table.address;
        const end = Math.min(start + Number(size), view.byteLength);
        for (let at = start; at >= 0 && at + 8 + 2 * pointer <= end; at += 8 + 2 * pointer) {
            if (view.getInt32(at, elf.littleEndian) !== irq)
                continue;
            const source = (0, build_rules_1.compiledFile)(object, image)?.source;
            connections.push({ handler: functionAt(at + 8), forwardsTo: functionAt(at + 8 + pointer), source });
        }
    }
    return connections;
}
function describe({ handler = 'a handler', forwardsTo, source }) {
    return `${handler}${forwardsTo ? ` for ${forwardsTo}` : ''}${source ? ` (${(0, node_path_1.basename)(source)})` : ''}`;
}
function connectingLine({ source, handler }) {
    if (!source)
        return undefined;
    const code = (0, search_1.readCode)(source);
    const calls = [...code.matchAll(/\bIRQ_(?:DIRECT_)?CONNECT\s*\([^;]*/g)];
    const call = calls.find(([text]) => text.split(/\W+/).includes(handler ?? '')) ?? calls[0];
    return call
        ? (0, search_1.placeOfOffset)(source, code, call.index)
        : (0, search_1.findCode)([source], (line) => line.includes(handler ?? 'IRQ'));
}
function adviseTaken(drivers, nodes, hasOwn, image) {
    const conf = image.userFile('conf');
    const [driver] = drivers.flatMap(({ source }) => source ? (0, build_rules_1.optionsGuarding)(source, image.zephyrBase).slice(0, 1) : []);
    const ways = [
        hasOwn && 'connect another interrupt',
        hasOwn && driver && `drop the driver with CONFIG_${driver}=n in ${conf}`,
        !hasOwn && nodes.length > 1 && `disable one of ${nodes.join(' and ')} in ${image.userFile('overlay')}`,
        image.values().has('SHARED_INTERRUPTS') && `run both handlers with CONFIG_SHARED_INTERRUPTS=y in ${conf}`,
    ];
    return `An interrupt has one handler. You can: ${ways.filter(Boolean).join('; ') || 'turn one of the drivers off'}.`;
}
function explainInterrupt(finding, image) {
    const { irq } = finding;
    const connections = ['zephyr_pre1', 'zephyr_pre0']
        .map((link) => connectionsIn(link, irq, image))
        .find(({ length }) => length > 0) ?? [];
    const own = connections.filter(({ source }) => source && image.isOwn({ file: source }));
    const nodes = image
        .sourceNodes()
        .filter((node) => (0, devicetree_1.statusOf)(node) === 'okay' &&
        Number(/\w+/.exec(node.properties.get('interrupts')?.value ?? '')?.[0]) === irq);
    const lines = own.flatMap((connection) => connectingLine(connection) ?? []);
    const inOverlay = nodes.flatMap((node) => node.places).findLast(image.isOwn);
    const places = [lines.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).at(-1) ?? inOverlay].filter((place) => place !== undefined);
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
        message: `IRQ ${irq}${nodes[0] ? ` (${nodes.map(devicetree_1.phandleOf).join(', ')})` : ''} is connected twice${handlers}`,
        hint: adviseTaken(drivers, nodes.map(devicetree_1.phandleOf), own.length > 0, image),
        places,
    };
}
