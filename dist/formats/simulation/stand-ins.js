"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.standInFor = standInFor;
const devicetree_1 = require("../zephyr/devicetree");
const board_1 = require("./board");
const real_board_1 = require("./real-board");
const USUAL_MV = 3300;
const INTERNAL_MV = { 'nordic,nrf-saadc': 600, 'espressif,esp32-adc': 1100 };
const USUAL_PAGE = 4096;
const [MONO01, RGB_565] = [2, 16];
const INVERTED = 1;
const ROLES = { 'gpio-keys': 'key', 'gpio-leds': 'led' };
function namesOfLink(link, node) {
    const list = (node.links ?? []).filter(({ property }) => property === link.property);
    const stem = (0, real_board_1.plainName)(link.property.replace(/-?(gpios|pwms)$/, ''));
    const suffix = [stem || [], list.length > 1 ? list.indexOf(link) : []].flat();
    if (node.path === '/zephyr,user' && suffix.length > 0)
        return [suffix.join('.')];
    return (0, real_board_1.namesOf)(node).map((name) => [name, ...suffix].join('.'));
}
function linesTo(controller, board, cell) {
    return board.nodes.flatMap((node) => (node.links ?? []).flatMap((link) => {
        const { [cell]: number, flags = 0 } = link.cells;
        if (link.controller !== controller.path || number === undefined)
            return [];
        const parent = board.nodes.find(({ path }) => path === (0, devicetree_1.parentPath)(node.path));
        return {
            names: namesOfLink(link, node),
            number,
            isInverted: (flags & INVERTED) !== 0,
            role: ROLES[parent?.compatibles?.[0] ?? ''],
        };
    }));
}
function adc(node, board) {
    const channels = (0, devicetree_1.childNodes)(board.nodes, node);
    const stated = ['vref-mv', 'ref-internal-mv', 'vref-internal-mv']
        .map((name) => (0, real_board_1.numberProperty)(node, name))
        .find(Boolean);
    const internalMv = stated ?? INTERNAL_MV[node.compatibles?.[0] ?? ''] ?? USUAL_MV;
    const references = channels.flatMap((channel) => {
        const mv = (0, real_board_1.numberProperty)(channel, 'zephyr,vref-mv');
        return mv ? [[channel.registers?.[0]?.address, mv]] : [];
    });
    return {
        kind: 'adc',
        internalMv,
        channelMv: Object.fromEntries(references),
        namesInputs: channels.some((channel) => (0, real_board_1.numberProperty)(channel, 'zephyr,input-positive') !== undefined),
        assumed: stated ? undefined : `an internal reference of ${internalMv} mV`,
    };
}
function sensor(node, { sensorChannels: all }) {
    const mentioned = (node.sensorChannels ?? []).flatMap((name) => [name, ...(0, board_1.axesOf)(name)]);
    const known = all.filter((name) => mentioned.includes(name));
    const names = known.length > 0 ? known : all;
    return { kind: 'sensor', channels: Object.fromEntries(names.map((name) => [name, all.indexOf(name)])) };
}
function flash(node, size, usualPage) {
    const pageSize = (0, real_board_1.numberProperty)(node, 'erase-block-size') ?? usualPage;
    if (!size)
        return undefined;
    return {
        kind: 'flash',
        size,
        pageSize: pageSize ?? USUAL_PAGE,
        writeSize: (0, real_board_1.numberProperty)(node, 'write-block-size') ?? 1,
        assumed: pageSize ? undefined : `pages of ${USUAL_PAGE} bytes`,
    };
}
function memory(node, board) {
    const inside = (0, devicetree_1.childNodes)(board.nodes, node).find(({ compatibles }) => compatibles?.includes('soc-nv-flash'));
    if (inside)
        return flash(inside, inside.registers?.[0]?.size);
    if (!['mtd', 'flash_controller'].includes(node.binding?.folder ?? '') ||
        node.compatibles?.includes('soc-nv-flash'))
        return undefined;
    const size = (0, real_board_1.numberProperty)(node, 'size');
    const isNor = node.compatibles?.some((name) => /nor\b|flash/.test(name)) || node.properties?.['jedec-id'];
    if (isNor)
        return flash(node, (0, real_board_1.numberProperty)(node, 'size-in-bytes') ?? (size && size / 8), USUAL_PAGE);
    const isEeprom = node.compatibles?.some((name) => /eeprom|at2[45]|fram|mb85/.test(name));
    const bytes = size ?? node.registers?.[0]?.size;
    return isEeprom && bytes && !node.compatibles?.includes('zephyr,emu-eeprom')
        ? { kind: 'eeprom', size: bytes }
        : undefined;
}
function display(node) {
    const [width, height] = [(0, real_board_1.numberProperty)(node, 'width'), (0, real_board_1.numberProperty)(node, 'height')];
    const isMonochrome = 'multiplex-ratio' in { ...node.properties } ||
        node.links?.some(({ property }) => property === 'busy-gpios');
    const format = isMonochrome ? MONO01 : (0, real_board_1.numberProperty)(node, 'pixel-format') || RGB_565;
    return width && height ? { kind: 'display', width, height, format } : undefined;
}
function counter(kind, node) {
    const hertz = (0, real_board_1.numberProperty)(node, 'clock-frequency') ?? (kind === 'rtc' ? 1 : 1_000_000);
    return { kind, hertz, top: 2 ** Math.min(32, (0, real_board_1.numberProperty)(node, 'max-bit-width') ?? 32) - 1 };
}
function standInFor(node, board) {
    const { binding, buses = [], properties = {} } = node;
    const bus = ['i2c', 'spi'].find((kind) => binding?.folder === kind && buses.includes(kind));
    if (bus) {
        const devices = (0, devicetree_1.childNodes)(board.nodes, node).map((child) => ({
            names: (0, real_board_1.namesOf)(child),
            address: child.registers?.[0]?.address ?? 0,
        }));
        return { kind: bus, devices };
    }
    if (properties['gpio-controller'])
        return {
            kind: 'gpio',
            pins: Math.min(32, (0, real_board_1.numberProperty)(node, 'ngpios') ?? 32),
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
            return { kind: 'uart', baud: (0, real_board_1.numberProperty)(node, 'current-speed') || 115200, isConsole };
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
