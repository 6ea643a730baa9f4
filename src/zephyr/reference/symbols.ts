// Kconfig's symbols without a build: those of every board, SoC and architecture at once.
import { dirname, join, sep } from 'node:path';
import { type Definition, moduleOfFlag } from '../../formats/zephyr/kconfig';
import type { Located } from '../inspect/kconfig-tree';
import { boardFolders } from './boards';
import { moduleVariables, walkKconfig } from './kconfig-walk';
import type { NotingReader } from './reading';
import type { IndexEntry, NameKind } from './reference';
import type { Root } from './roots';

/** A definition with its clauses as they are written. */
export interface SymbolDefinition
  extends Pick<Located<Definition>, 'file' | 'line' | 'type' | 'title' | 'prompt' | 'help'> {
  needs: string[];
  defaults: string[];
  ranges: string[];
  selects: string[];
  implies: string[];
}

export interface SymbolFacts {
  definitions: SymbolDefinition[];
  selectedBy: string[];
  choice?: { members: string[]; defaults: string[] };
  /** For `DT_HAS_…_ENABLED`: the options that come with such a node. */
  drivers?: string[];
}

/** Such a file gives other defaults for some boards, to symbols that are at home elsewhere. */
const isDefconfig = ({ file }: { file: string }): boolean => /Kconfig\.defconfig[^\\/]*$/.test(file);

/** The definitions that say what the symbol is, the most telling first. */
export function homesOf(definitions: SymbolDefinition[]): SymbolDefinition[] {
  const rank = (each: SymbolDefinition): number =>
    (each.title ? 4 : 0) + (each.help ? 1 : 0) + (isDefconfig(each) ? 0 : 2);
  const typed = definitions.filter(({ type }) => type);
  const general = typed.filter((each) => each.title || !isDefconfig(each));
  const homes = [general, typed, definitions].find((list) => list.length > 0) ?? [];
  return homes.toSorted((a, b) => rank(b) - rank(a));
}

/** The files of every board, SoC and architecture, by the `source` with which Zephyr reads those of one build. */
function hardwareFiles({ dir, boardRoot, socRoot }: Root, reading: NotingReader): Map<string, string[]> {
  const socs = socRoot ? reading.find(join(socRoot, 'soc'), /^soc\.yml$/).map(dirname) : [];
  const boards = boardRoot ? boardFolders(boardRoot, reading) : [];
  const inEach = (folders: string[], name: string): string[] => folders.map((folder) => join(folder, name));
  const archs = [...reading.text(join(dir, 'arch/archs.yml')).matchAll(/path: *(\S+)/g)];
  return new Map([
    ['arch/Kconfig', archs.map(([, path = '']) => join(dir, 'arch', path, 'Kconfig'))],
    ...['Kconfig', 'Kconfig.soc', 'Kconfig.defconfig'].map(
      (name) => [`soc/${name}`, inEach(socs, name)] as const,
    ),
    ...['Kconfig', 'Kconfig.board', 'Kconfig.defconfig'].map((name) => [name, inEach(boards, name)] as const),
    [
      'Kconfig.$(BOARD)',
      boards
        .flatMap((board) => reading.glob(join(board, 'Kconfig.*')))
        .filter((file) => !/\.(defconfig.*|sysbuild)$/.test(file)),
    ],
  ]);
}

function definitionsOfRoot(
  root: Root,
  roots: Root[],
  reading: NotingReader,
  zephyrBase: string,
): Located<Definition>[] {
  const hardware = hardwareFiles(root, reading);
  const variables = new Map([
    ['ZEPHYR_BASE', zephyrBase],
    ['ARCH_DIR', join(zephyrBase, 'arch')],
    ...moduleVariables(
      roots.flatMap(({ module, dir }): [string, string][] => (module ? [[module, dir]] : [])),
    ),
  ]);
  const standIns = (pattern: string): string[] | undefined => {
    const ofBuild = /^\$\((?:KCONFIG_BINARY_DIR|(?:KCONFIG_)?BOARD_DIR)\)\/(.*)/.exec(pattern)?.[1];
    if (ofBuild) return hardware.get(ofBuild);
    if (pattern === '$(TOOLCHAIN_KCONFIG_DIR)/Kconfig')
      return reading.glob(join(zephyrBase, 'cmake/toolchain/*/Kconfig'));
    return root.dir !== zephyrBase && pattern.endsWith('Kconfig.zephyr') ? [] : undefined;
  };
  const unsourced = root.dir === zephyrBase ? [] : [...hardware.values()].flat();
  return walkKconfig([root.kconfig ?? [], unsourced].flat(), { zephyrBase, variables, reading, standIns });
}

/** Sysbuild reads Zephyr's files of boards and SoCs too. Only what it defines itself is its own. */
function sysbuildDefinitions(reading: NotingReader, zephyrBase: string): Located<Definition>[] {
  const home = join(zephyrBase, 'share/sysbuild');
  return walkKconfig([join(home, 'Kconfig')], { zephyrBase, variables: new Map(), reading }).filter(
    ({ file }) => file.startsWith(home + sep),
  );
}

function written({ file, line, type, title, prompt, help, ...lists }: Located<Definition>): SymbolDefinition {
  const texts = (key: 'defaults' | 'ranges' | 'selects' | 'implies'): string[] =>
    lists[key].map(({ text }) => text);
  const clauses = {
    needs: [...new Set(lists.dependencies)],
    defaults: texts('defaults'),
    ranges: texts('ranges'),
    selects: texts('selects'),
    implies: texts('implies'),
  };
  return { file, line, type, title, prompt, help, ...clauses };
}

/** The flags of the nodes with which this option is turned on by itself. */
function flagsThatBring({ type, choice, dependencies, defaults }: Definition): string[] {
  const byDefault = defaults.filter(({ value }) => value !== 'n');
  if (type !== 'bool' || choice || byDefault.length === 0) return [];
  const conditions = [...dependencies, ...byDefault.map(({ condition }) => condition)].join(' ');
  return [...new Set(conditions.match(/(?<!!)\bDT_HAS_\w+_ENABLED\b/g))];
}

function entriesOf(definitions: Located<Definition>[], prefix: string): IndexEntry<SymbolFacts>[] {
  const symbols = new Map<string, SymbolFacts>();
  const factsOf = (name: string): SymbolFacts => {
    const facts = symbols.get(name) ?? { definitions: [], selectedBy: [] };
    symbols.set(name, facts);
    return facts;
  };
  const choices = new Map<string, NonNullable<SymbolFacts['choice']>>();
  const seen = new Set<string>();
  for (const definition of definitions) {
    const { name, file, line, choice, selects, defaults } = definition;
    // A file may be read under several conditions. A module's is read once more, as if the module were absent.
    const place = `${name} ${file}:${line} ${definition.dependencies.filter((need) => !moduleOfFlag(need))}`;
    if (seen.has(place)) continue;
    seen.add(place);
    if (name.startsWith('<')) {
      if (!choices.has(name)) choices.set(name, { members: [], defaults: [] });
      if (!isDefconfig(definition)) choices.get(name)?.defaults.push(...defaults.map(({ text }) => text));
    } else if (/^[\w-]+$/.test(name)) {
      const facts = factsOf(name);
      facts.definitions.push(written(definition));
      if (choice) facts.choice = choices.get(choice);
      if (choice && !facts.choice?.members.includes(name)) facts.choice?.members.push(name);
      for (const { value } of selects) factsOf(value).selectedBy.push(name);
      for (const flag of flagsThatBring(definition).map(factsOf))
        flag.drivers = [...(flag.drivers ?? []), name];
    }
  }
  return [...symbols].flatMap(([name, source]) => {
    const [home] = homesOf(source.definitions);
    if (!home && !source.drivers) return [];
    return {
      name: prefix + name,
      summary: home?.title,
      keywords: `${home?.file.split(sep).slice(-3, -1)} ${home?.help ?? ''}`,
      source,
    };
  });
}

export const SYMBOLS: NameKind<SymbolFacts> = {
  kind: 'kconfig',
  entriesIn: (roots, reading, zephyrBase) => [
    ...entriesOf(
      roots.flatMap((root) => definitionsOfRoot(root, roots, reading, zephyrBase)),
      'CONFIG_',
    ),
    ...(roots[0]?.dir === zephyrBase
      ? entriesOf(sysbuildDefinitions(reading, zephyrBase), 'SB_CONFIG_')
      : []),
  ],
};
