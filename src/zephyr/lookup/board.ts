import { join } from 'node:path';
import type { JsonObject } from '../../formats/json/value';
import { suggest } from '../../formats/text/nearest';
import { firstOf } from '../../formats/text/text';
import {
  childNodes,
  type DevicetreeNode,
  nameInPath,
  namesIn,
  phandleOf,
  referredNode,
  statusOf,
  stringsOf,
} from '../../formats/zephyr/devicetree';
import { withoutComments } from '../../jobs/diagnosis/search';
import { readOrEmpty } from '../../system/files';
import { glob } from '../../system/glob';
import { invalidArgument } from '../../tool/validate';
import { respeltTarget, revisionsOf, splitTarget } from '../boards/files';
import { allBoards } from '../boards/from-west';
import { type BoardTarget, devicetreeOf } from '../reference/board-devicetree';
import { BOARDS, type Described, SHIELDS } from '../reference/boards';
import type { Asking, Heading, Kind } from './kind';

const BUS = /^(i2c|i3c|spi|qspi|ospi|us?art|serial|can|adc|dac|pwm|i2s|usbd?|gpio)\w*(@|$)/;

export const headingOfDescribed = (_name: string, [first]: Described[]): Heading | undefined =>
  first && { summary: first.summary, file: first.file, line: first.line };

async function targetsOf(board: string, { context, workspacePath }: Asking): Promise<string[]> {
  const all = await allBoards(context, workspacePath);
  return all.map(({ name }) => name).filter((name) => splitTarget(name).name === board);
}

/** The targets that `wanted` may mean. As for west, a board with one SoC may leave that out. */
function meantBy(wanted: string, targets: string[]): string[] {
  const { qualifiers } = splitTarget(wanted);
  const hasOneSoc = new Set(targets.map((target) => target.split('/')[1])).size === 1;
  const revised = (target: string): string => target.replace(/^[^/]*/, wanted.replace(/\/.*/, ''));
  return targets
    .filter((target) => {
      const own = splitTarget(target).qualifiers;
      return own === qualifiers || (hasOneSoc && own.replace(/^\/[^/]*(\/)?/, '$1$1') === qualifiers);
    })
    .map(revised);
}

/** The target that an old or misspelt name such as `nrf52840dk_nrf52840` stands for. */
async function targetSpeltAs(wanted: string, asking: Asking): Promise<string | undefined> {
  const { names } = asking.reference.of(BOARDS);
  if (names.includes(wanted) || !names.some((name) => wanted.startsWith(`${name}_`))) return undefined;
  const all = await allBoards(asking.context, asking.workspacePath);
  return respeltTarget(
    wanted,
    all.map(({ name }) => name),
  );
}

/** The board that a call's `board` names. */
export async function findTarget(wanted: string, asking: Asking): Promise<BoardTarget> {
  const { name } = splitTarget(wanted);
  const boards = asking.reference.of(BOARDS);
  const dir = boards.sourcesOf(name)[0]?.dir;
  const targets = dir ? await targetsOf(name, asking) : boards.names;
  const [target] = dir ? meantBy(wanted, targets) : [];
  if (dir && target) return { name: target, dir };
  const respelt = dir ? undefined : await targetSpeltAs(wanted, asking);
  const advice = respelt ? `Use ${respelt}.` : suggest(wanted, targets);
  throw invalidArgument('board', `is no board target of this workspace. ${advice}`);
}

/** Each enabled bus or port, with its other labels and the devices on it. */
function busesIn(nodes: DevicetreeNode[]): string[] {
  const isEnabled = (node: DevicetreeNode): boolean => /^ok(ay)?$/.test(statusOf(node));
  const isBus = ({ path, labels, properties }: DevicetreeNode): boolean =>
    labels.length > 0 && properties.has('compatible') && BUS.test(nameInPath(path));
  return nodes
    .filter((node) => isBus(node) && isEnabled(node))
    .map((bus) => {
      const devices = childNodes(nodes, bus).flatMap(
        (node) => (isEnabled(node) && stringsOf(node, 'compatible')[0]) || [],
      );
      return `${bus.labels.map((label) => `&${label}`).join(' = ')}${devices.length > 0 ? `: ${devices.join(' ')}` : ''}`;
    });
}

function partitionsIn(nodes: DevicetreeNode[]): string[] {
  return nodes
    .filter((node) => stringsOf(node, 'compatible').some((name) => /^fixed-(sub)?partitions$/.test(name)))
    .flatMap((table) => childNodes(nodes, table))
    .map((node) => `${phandleOf(node)} ${node.properties.get('reg')?.value ?? ''}`);
}

function hardwareOf(nodes: DevicetreeNode[]): JsonObject {
  const chosen = namesIn(nodes, '/chosen').filter(([, value]) => referredNode(nodes, value));
  return {
    aliases: Object.fromEntries(namesIn(nodes, '/aliases')),
    chosen: Object.fromEntries(chosen),
    buses: firstOf(busesIn(nodes), 30),
    partitions: firstOf(partitionsIn(nodes), 16),
  };
}

export const board: Kind<Described> = {
  subject: BOARDS,
  noun: 'board',

  spellings: (query) => [splitTarget(query).name],

  async correct(query, asking) {
    const { name, qualifiers } = splitTarget(query);
    const [described] = asking.reference.of(BOARDS).sourcesOf(name);
    if (!described) {
      const target = await targetSpeltAs(query, asking);
      return target
        ? { name: splitTarget(target).name, remark: `As a board, it is spelt ${target}.` }
        : undefined;
    }
    const revision = /^[^/]*@([^/]*)/.exec(query)?.[1];
    const revisions = revision === undefined ? undefined : revisionsOf(name, described.file);
    if (revisions && !revisions.includes(revision ?? ''))
      return {
        name,
        remark: `${name} lists no revision ${revision}. It lists ${revisions.join(', ') || 'none'}.`,
      };
    if (qualifiers === '') return undefined;
    const targets = await targetsOf(name, asking);
    if (meantBy(query, targets).length > 0) return undefined;
    return { name, remark: `${query} is no board target of this workspace. ${suggest(query, targets)}` };
  },

  heading: headingOfDescribed,

  async details(name, [first], asking, query) {
    const targets = await targetsOf(name, asking);
    const [meant] = meantBy(query, targets);
    // Of several SoCs, the board is often named after its own.
    const target = meant ?? targets.find((each) => name.includes(each.split('/')[1] ?? name)) ?? targets[0];
    if (!first || !target) return { note: 'west does not list this board.' };
    const nodes = await devicetreeOf(
      { name: target, dir: first.dir },
      asking.reference,
      asking.context.signal,
    );
    const remarks = [
      !meant && `${query} is no whole target, so this shows ${target}.`,
      typeof nodes === 'string' && nodes,
    ];
    return {
      target,
      targets: firstOf(targets, 12),
      ...(typeof nodes !== 'string' && hardwareOf(nodes)),
      note: remarks.filter(Boolean).join(' '),
    };
  },
};

export const shield: Kind<Described> = {
  subject: SHIELDS,
  noun: 'shield',

  spellings: (query) => [query],

  heading: headingOfDescribed,

  details(name, [first]) {
    const overlay = withoutComments(readOrEmpty(first?.file ?? ''));
    const unique = (pattern: RegExp): string[] => [...new Set(overlay.match(pattern))];
    const own = unique(/\w+(?=:\s)/g);
    return {
      devices: unique(/(?<=compatible\s*=\s*")[^"]*/g),
      needs_labels: unique(/(?<=&)[a-z_]\w*/gi).filter((label) => !own.includes(label)),
      page: glob(join(first?.dir ?? '', 'doc'), '*.rst')[0],
      note: `Pass shields: ["${name}"] to build or run_firmware.`,
    };
  },
};
