import { basename, join } from 'node:path';
import { suggest } from '../../formats/text/nearest';
import { clip } from '../../formats/text/text';
import type { Assignment, Definition } from '../../formats/zephyr/kconfig';
import { conditionHolds } from '../../formats/zephyr/kconfig-condition';
import { finalValues } from '../../jobs/built/generated';
import { readCMakeCache } from '../../system/cmake-cache';
import { Failure } from '../../system/failure';
import { listFolder } from '../../system/files';
import { isInside } from '../../system/paths';
import { fitInAnswer } from '../../tool/budget';
import type { Built } from './built';
import { type KconfigOrigin, type OriginFinder, originFinder, sameValue } from './kconfig-origin';
import {
  assignmentsIn,
  definitionsIn,
  isCommandLineFragment,
  kconfigFiles,
  type Located,
} from './kconfig-tree';

const MAX_SYMBOLS = 40;

type Values = Map<string, string>;

export interface SymbolReport extends KconfigOrigin {
  name: string;
  /** Null for a number or a text whose dependencies are off. */
  value: string | null;
  unmet_dependencies?: string[];
  /** The member of its choice that is on in its place. */
  lost_to?: string;
  not_applied?: { value: string; file: string; line: number };
  /** These two only for a symbol that was asked for by its whole name. */
  prompt?: string;
  help?: string;
}

/** For a build that the user made, whose log was not seen. */
function fragmentsFromCache(imageDir: string, app: string): string[] {
  const cache = readCMakeCache(imageDir);
  const boardDir = cache.get('BOARD_DIR') ?? '';
  const board = (cache.get('CACHED_BOARD') ?? '').replace(/@[^/]*/, '').replaceAll('/', '_');
  const defconfigs = listFolder(boardDir).filter(
    ({ name }) => name === `${board}_defconfig` || name === `${basename(boardDir)}_defconfig`,
  );
  const named =
    `${cache.get('CACHED_CONF_FILE') ?? join(app, 'prj.conf')};${cache.get('EXTRA_CONF_FILE') ?? ''}`
      .split(';')
      .filter(Boolean);
  return [
    ...defconfigs.map(({ name }) => join(boardDir, name)),
    ...named,
    join(imageDir, 'zephyr/misc/generated/extra_kconfig_options.conf'),
  ];
}

function describeSymbol(
  name: string,
  assigned: Located<Assignment> | undefined,
  definitions: Located<Definition>[],
  values: Values,
  originOf: OriginFinder,
): SymbolReport {
  const home = definitions.find((definition) => definition.name === name && definition.type);
  // A symbol whose dependencies are off is missing from .config altogether.
  const value = values.get(name) ?? (home?.type === 'bool' || assigned?.value === 'y' ? 'n' : null);
  const symbol = { name: `CONFIG_${name}`, value };
  const assignment: KconfigOrigin | undefined = assigned && {
    set_by: isCommandLineFragment(assigned.file) ? 'extra_args' : 'assignment',
    file: assigned.file,
    line: assigned.line,
  };
  if (assignment && value !== null && sameValue(assigned?.value ?? '', value))
    return { ...symbol, ...assignment };
  const unmet = home?.dependencies.filter((condition) => !conditionHolds(condition, values)) ?? [];
  const winner = definitions.find(
    (other) => home?.choice && other.choice === home.choice && values.get(other.name) === 'y',
  );
  return {
    ...symbol,
    ...originOf(name, value ?? ''),
    unmet_dependencies: unmet.length > 0 && !values.has(name) ? unmet : undefined,
    lost_to: winner && winner.name !== name ? `CONFIG_${winner.name}` : undefined,
    not_applied: assigned && { value: assigned.value, file: assigned.file, line: assigned.line },
  };
}

/** The symbol of that name, else those whose name has it. Without a name, the ones that the user assigns. */
export function querySymbols(
  { app, stamp, workspace }: Built,
  imageDir: string,
  symbol?: string,
): { found: SymbolReport[]; total: number } {
  const values = finalValues(imageDir);
  const assignments = assignmentsIn(
    stamp?.fragments.length ? stamp.fragments : fragmentsFromCache(imageDir, app.path),
  );
  const files = kconfigFiles(imageDir, app.path, workspace.zephyrBase);
  const wanted = symbol?.toUpperCase().replace(/^CONFIG_|\*/g, '');
  const own = assignments.filter(({ file }) => isInside(app.path, file)).map(({ name }) => name);
  const mentions = (text: string): boolean =>
    (wanted === undefined ? own : [wanted]).some((name) => text.includes(name));
  const definitions = definitionsIn(files, mentions);

  const known = [...new Set([...values.keys(), ...assignments.map(({ name }) => name)])];
  const isExact =
    [...known, ...definitions.map(({ name }) => name)].includes(wanted ?? '') && !symbol?.includes('*');
  const names =
    wanted === undefined
      ? [...new Set(own)]
      : isExact
        ? [wanted]
        : known.filter((name) => name.includes(wanted));
  if (wanted !== undefined && names.length === 0) {
    throw new Failure(
      'SYMBOL_NOT_FOUND',
      `This build has no Kconfig symbol "${symbol}". ${suggest(wanted, known)}`,
    );
  }
  const originOf = originFinder(imageDir, definitions, values);
  const described = names.slice(0, MAX_SYMBOLS).map((name) =>
    describeSymbol(
      name,
      assignments.findLast((assignment) => assignment.name === name),
      definitions,
      values,
      originOf,
    ),
  );
  if (isExact && described[0]) {
    const ofSymbol = definitions.filter(({ name }) => name === wanted);
    const help = ofSymbol.find((each) => each.help)?.help;
    Object.assign(described[0], {
      prompt: ofSymbol.find(({ title }) => title)?.title,
      help: help && clip(help, 1200),
    });
  }
  return { found: fitInAnswer(described, 0.45), total: names.length };
}
