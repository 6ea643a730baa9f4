// Where a Kconfig symbol's value comes from.
import { tryParseJson } from '../../formats/json/value';
import type { Definition } from '../../formats/zephyr/kconfig';
import { conditionHolds } from '../../formats/zephyr/kconfig-condition';
import { dotConfigOf } from '../../jobs/built/generated';
import { readOrEmpty } from '../../system/files';
import { editsIn } from '../folders/dot-config';
import type { Located } from './kconfig-tree';

type Values = Map<string, string>;

export interface KconfigOrigin {
  set_by: 'assignment' | 'extra_args' | 'menuconfig' | 'select' | 'default';
  file?: string;
  line?: number;
  selected_by?: string;
}

export const sameValue = (a: string, b: string): boolean =>
  a === b || (/^(0x[\da-f]+|\d+)$/i.test(a) && Number(a) === Number(b));
const isActive = ({ dependencies }: Definition, values: Values): boolean =>
  dependencies.every((condition) => conditionHolds(condition, values));

function originInKconfig(
  name: string,
  value: string,
  definitions: Located<Definition>[],
  values: Values,
): KconfigOrigin {
  const active = definitions.filter((definition) => isActive(definition, values));
  for (const { name: selector, selects, implies, file } of value === 'y' ? active : []) {
    const select = [...selects, ...implies].find(
      (clause) => clause.value === name && conditionHolds(clause.condition, values),
    );
    if (select && values.get(selector) === 'y')
      return { set_by: 'select', selected_by: `CONFIG_${selector}`, file, line: select.line };
  }
  // Zephyr reads the boards' and SoCs' Kconfig.defconfig first, so their defaults win.
  const rank = ({ file }: Located<Definition>): number =>
    file.includes('defconfig') ? Number(!/[\\/]boards[\\/]/.test(file)) : 2;
  for (const { defaults, file } of active
    .filter((definition) => definition.name === name)
    .sort((a, b) => rank(a) - rank(b))) {
    const first = defaults.find(({ condition }) => conditionHolds(condition, values));
    if (first && (first.value.includes('$(') || sameValue(values.get(first.value) ?? first.value, value))) {
      return { set_by: 'default', file, line: first.line };
    }
  }
  const isHome = (definition: Definition): boolean =>
    definition.name === name && definition.type !== undefined;
  const home = active.find(isHome) ?? definitions.find(isHome);
  return { set_by: 'default', file: home?.file, line: home?.line };
}

/** A row of `.config-trace.json`. `where` is a file and a line, or the conditions that select or imply the symbol. */
type Traced = [
  name: string,
  visible: string,
  type: string,
  value: string | null,
  kind: string,
  where: unknown[] | null,
];

/** Zephyr writes it since 4.3. */
function readTrace(imageDir: string): Map<string, Traced> {
  const rows = tryParseJson(readOrEmpty(`${dotConfigOf(imageDir)}-trace.json`));
  const traced = Array.isArray(rows) ? (rows.filter(Array.isArray) as Traced[]) : [];
  return new Map(traced.map((row) => [String(row[0]).replace(/^(SB_)?CONFIG_/, ''), row]));
}

function originInTrace(
  name: string,
  [, , , , kind, where]: Traced,
  definitions: Located<Definition>[],
  values: Values,
): KconfigOrigin | undefined {
  const [first, line] = where ?? [];
  if (typeof first !== 'string') return undefined;
  if (kind === 'default') return { set_by: 'default', file: first, line: Number(line) };
  if (kind !== 'select' && kind !== 'imply') return undefined;
  const selector = /\w+/.exec(first)?.[0];
  const [place] = definitions
    .filter((definition) => definition.name === selector && isActive(definition, values))
    .flatMap(({ selects, implies, file }) =>
      (kind === 'select' ? selects : implies)
        .filter((clause) => clause.value === name && conditionHolds(clause.condition, values))
        .map((clause) => ({ file, line: clause.line })),
    );
  return { set_by: 'select', selected_by: `CONFIG_${selector}`, ...place };
}

export type OriginFinder = (name: string, value: string) => KconfigOrigin;

/** For values that no fragment gave: an edit to `.config`, else as Zephyr traced it, else as the Kconfig files suggest. */
export function originFinder(
  imageDir: string,
  definitions: Located<Definition>[],
  values: Values,
): OriginFinder {
  const [trace, edits] = [readTrace(imageDir), editsIn(imageDir)];
  return (name, value) => {
    const guessed = originInKconfig(name, value, definitions, values);
    const edit = edits.find((each) => each.name === name);
    const isSettable = definitions.some((definition) => definition.name === name && definition.prompt);
    if (edit && isSettable && guessed.set_by !== 'select')
      return { set_by: 'menuconfig', file: dotConfigOf(imageDir), line: edit.line };
    const traced = edit ? undefined : trace.get(name);
    return (traced && originInTrace(name, traced, definitions, values)) ?? guessed;
  };
}
