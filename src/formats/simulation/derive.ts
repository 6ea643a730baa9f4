// Sorts a real board's nodes: each gets a stand-in, keeps its own driver, or is left out.

import { parentPath } from '../zephyr/devicetree';
import type { BoardPart, LeftOut, SimulatedBoard } from './board';
import { namesOf, type RealBoard, type RealNode } from './real-board';
import { standInFor } from './stand-ins';

export interface Derived {
  board: SimulatedBoard;
  /** The compatibles whose drivers must not be built. */
  withoutDriver: string[];
  /** The paths of the nodes that have no device. */
  absent: string[];
}

/** Folders of bindings for what keeps a chip running, which apps seldom call. */
const INTERNALS =
  /^(arm|arc|base|cache|clock|cpu|debug|firmware|flash_controller|gpio|interrupt-controller|memory-controllers|misc|mmu_mpu|mtd|phy|pinctrl|power|power-domain|regulator|reset|riscv|sram|syscon|timer)$/;
const PLAYED_BUSES = ['i2c', 'spi'];

/** Whether it reaches the world only through other nodes, so that its driver can run on their stand-ins. */
function isAttached({ onBuses = [], links = [], registers }: RealNode): boolean {
  if (onBuses.some((bus) => bus === 'uart' || PLAYED_BUSES.includes(bus))) return true;
  return !registers && links.some(({ property }) => /(gpios|pwms|io-channels)$/.test(property));
}

/** Such as `gpio-keys`, `zephyr,retention`, or the binding of a user's own driver. */
function isSoftware({ compatibles = [], binding, registers }: RealNode): boolean {
  return /^(zephyr,|[^,]*$)/.test(compatibles[0] ?? '') || (binding?.isZephyrs === false && !registers);
}

function describeAbsent(nodes: RealNode[]): LeftOut[] {
  const byKind = new Map<string, string[]>();
  for (const node of nodes) {
    const kind = node.binding?.folder ?? '';
    if (!INTERNALS.test(kind) && (node.registers || kind !== 'adc'))
      byKind.set(kind, [...(byKind.get(kind) ?? []), ...namesOf(node).slice(0, 1)]);
  }
  return [
    ...[...byKind].map(([kind, names]) => ({
      name: names.join(', '),
      reason: `No stand-in for ${kind} devices.`,
    })),
    { name: 'clocks, pin control, power states, registers', reason: "The chip's own code does not run." },
  ];
}

export function deriveBoard(real: RealBoard): Derived {
  const parts: BoardPart[] = [];
  const assumptions: LeftOut[] = [];
  const absent: RealNode[] = [];
  const withoutDriver: RealNode[] = [];
  const isAbsent = (path: string): boolean => absent.some((node) => node.path === path);

  // Parents come first in the list, so a node can follow its parent's fate.
  for (const node of real.nodes.filter(({ binding }) => binding)) {
    const isUsersOwn = !node.binding?.isZephyrs && (isAttached(node) || isSoftware(node));
    const isChosenController = real.chosen['zephyr,bt-hci'] === node.path;
    const standIn = isUsersOwn && !isChosenController ? undefined : standInFor(node, real);
    if (standIn) {
      const { assumed, ...facts } = standIn;
      const names = namesOf(node);
      parts.push({ ...facts, names, path: node.path });
      if (assumed)
        assumptions.push({
          name: names[0] ?? '',
          reason: `The devicetree does not say, so it has ${assumed}.`,
        });
      // An attached sensor keeps its options, which apps test. Its driver only loses its sources.
      if (facts.kind !== 'sensor' || !node.onBuses) withoutDriver.push(node);
    } else if (node.compatibles?.includes('soc-nv-flash')) continue;
    else if (isAbsent(parentPath(node.path)) || !(isAttached(node) || isSoftware(node))) {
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
