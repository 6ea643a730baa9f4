"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.deriveBoard = deriveBoard;
const devicetree_1 = require("../zephyr/devicetree");
const real_board_1 = require("./real-board");
const stand_ins_1 = require("./stand-ins");
const INTERNALS = /^(arm|arc|base|cache|clock|cpu|debug|firmware|flash_controller|gpio|interrupt-controller|memory-controllers|misc|mmu_mpu|mtd|phy|pinctrl|power|power-domain|regulator|reset|riscv|sram|syscon|timer)$/;
const PLAYED_BUSES = ['i2c', 'spi'];
function isAttached({ onBuses = [], links = [], registers }) {
    if (onBuses.some((bus) => bus === 'uart' || PLAYED_BUSES.includes(bus)))
        return true;
    return !registers && links.some(({ property }) => /(gpios|pwms|io-channels)$/.test(property));
}
function isSoftware({ compatibles = [], binding, registers }) {
    return /^(zephyr,|[^,]*$)/.test(compatibles[0] ?? '') || (binding?.isZephyrs === false && !registers);
}
function describeAbsent(nodes) {
    const byKind = new Map();
    for (const node of nodes) {
        const kind = node.binding?.folder ?? '';
        if (!INTERNALS.test(kind) && (node.registers || kind !== 'adc'))
            byKind.set(kind, [...(byKind.get(kind) ?? []), ...(0, real_board_1.namesOf)(node).slice(0, 1)]);
    }
    return [
        ...[...byKind].map(([kind, names]) => ({
            name: names.join(', '),
            reason: `No stand-in for ${kind} devices.`,
        })),
        { name: 'clocks, pin control, power states, registers', reason: "The chip's own code does not run." },
    ];
}
function deriveBoard(real) {
    const parts = [];
    const assumptions = [];
    const absent = [];
    const withoutDriver = [];
    const isAbsent = (path) => absent.some((node) => node.path === path);
    for (const node of real.nodes.filter(({ binding }) => binding)) {
        const isUsersOwn = !node.binding?.isZephyrs && (isAttached(node) || isSoftware(node));
        const isChosenController = real.chosen['zephyr,bt-hci'] === node.path;
        const standIn = isUsersOwn && !isChosenController ? undefined : (0, stand_ins_1.standInFor)(node, real);
        if (standIn) {
            const { assumed, ...facts } = standIn;
            const names = (0, real_board_1.namesOf)(node);
            parts.push({ ...facts, names, path: node.path });
            if (assumed)
                assumptions.push({
                    name: names[0] ?? '',
                    reason: `The devicetree does not say, so it has ${assumed}.`,
                });
            if (facts.kind !== 'sensor' || !node.onBuses)
                withoutDriver.push(node);
        }
        else if (node.compatibles?.includes('soc-nv-flash'))
            continue;
        else if (isAbsent((0, devicetree_1.parentPath)(node.path)) || !(isAttached(node) || isSoftware(node))) {
            absent.push(node);
            withoutDriver.push(node);
        }
    }
    return {
        board: { target: real.target, parts, leftOut: [...describeAbsent(absent), ...assumptions] },
        withoutDriver: [...new Set(withoutDriver.flatMap(({ compatibles = [] }) => compatibles))],
        absent: absent.map(({ path }) => path),
    };
}
