import type { JsonObject } from '../../formats/json/value';
import { clip, firstOf, firstSentence, plural } from '../../formats/text/text';
import { asSymbol, compatibleFlag, moduleOfFlag } from '../../formats/zephyr/kconfig';
import { isInside } from '../../system/paths';
import { assignmentsIn } from '../inspect/kconfig-tree';
import { BINDINGS, isCompatible } from '../reference/bindings';
import { defconfigsOf } from '../reference/board-devicetree';
import { homesOf, SYMBOLS, type SymbolDefinition, type SymbolFacts } from '../reference/symbols';
import type { Asking, Kind } from './kind';

const MORE_HOMES = 3;
const HAS_PREFIX = /^(SB_)?CONFIG_/;

const definitionsOf = (sources: SymbolFacts[]): SymbolDefinition[] =>
  sources.flatMap(({ definitions }) => definitions);

/** Zephyr makes a symbol for each binding, in a file that only a build has. */
function bindingOfFlag(
  name: string,
  { reference }: Asking,
): { compatible: string; file: string } | undefined {
  if (!name.startsWith('CONFIG_DT_HAS_')) return undefined;
  const bindings = reference.of(BINDINGS);
  const compatible = bindings.names.find(
    (each) => isCompatible(each) && `CONFIG_${compatibleFlag(each)}` === name,
  );
  const [file] = compatible ? bindings.sourcesOf(compatible) : [];
  return compatible && file ? { compatible, file } : undefined;
}

const clausesOf = ({ needs, defaults, ranges, selects, implies }: SymbolDefinition): JsonObject => ({
  needs,
  defaults: firstOf(defaults, 12),
  range: ranges,
  selects,
  implies,
});

function ofBoard(name: string, definitions: SymbolDefinition[], { board }: Asking): string[] {
  if (!board) return [];
  const assigned = assignmentsIn(defconfigsOf(board))
    .filter((assignment) => `CONFIG_${assignment.name}` === name)
    .map(({ file, line, value }) => `${file}:${line} sets ${value}`);
  const defaults = definitions
    .filter(({ file, defaults }) => isInside(board.dir, file) && defaults.length > 0)
    .map(({ file, line, defaults, needs }) => {
      const condition = needs.length > 0 ? `, given ${needs.join(' and ')}` : '';
      return `${file}:${line} defaults to ${defaults.join('; ')}${condition}`;
    });
  return [...assigned, ...defaults];
}

/** The modules that every one of the definitions needs, and the workspace lacks. */
function lackingModules(homes: SymbolDefinition[], { reference }: Asking): string[] {
  const present = reference.others.map(({ module = '' }) => asSymbol(module));
  return (homes[0]?.needs ?? [])
    .filter((need) => homes.every(({ needs }) => needs.includes(need)))
    .flatMap((need) => moduleOfFlag(need) ?? [])
    .filter((module) => !present.includes(module))
    .map((module) => module.toLowerCase());
}

export const symbol: Kind<SymbolFacts> = {
  subject: SYMBOLS,
  noun: 'Kconfig symbol',

  // A few symbols have small letters, such as PTP_UDP_IPv4_PROTOCOL.
  spellings(query) {
    const name = query.replace(/=.*/, '');
    return [name, name.toUpperCase()].map((each) => (HAS_PREFIX.test(each) ? each : `CONFIG_${each}`));
  },

  async correct(query, asking) {
    const written = query.replace(/=.*/, '');
    const name = written.toUpperCase();
    const exists = (each: string): boolean =>
      this.heading(each, asking.reference.of(SYMBOLS).sourcesOf(each), asking) !== undefined;
    if (!HAS_PREFIX.test(name) || exists(written) || !exists(name)) return undefined;
    return { name, remark: `Kconfig takes it only as ${name}.` };
  },

  heading(name, sources, asking) {
    const [home] = homesOf(definitionsOf(sources));
    if (home)
      return { summary: home.title ?? firstSentence(home.help ?? ''), file: home.file, line: home.line };
    const flag = bindingOfFlag(name, asking);
    return (
      flag && {
        summary: `On if a "${flag.compatible}" node is enabled. It cannot be set.`,
        file: flag.file,
        line: 1,
      }
    );
  },

  details(name, sources, asking) {
    const definitions = definitionsOf(sources);
    const homes = homesOf(definitions);
    const [home] = homes;
    if (!home) return { type: 'bool', settable: false };
    const choice = sources.find((source) => source.choice)?.choice;
    const additions = definitions.filter((each) => !homes.includes(each));
    const overrides = additions.filter(({ defaults }) => defaults.length > 0);
    const others = [
      ...homes.slice(1),
      ...additions.filter(({ selects, implies, ranges }) => [selects, implies, ranges].flat().length > 0),
    ];
    const lacking = lackingModules(homes, asking);
    const remarks = [
      !homes.some(({ title }) => title) && 'It has no prompt, so prj.conf cannot set it.',
      homes.length > 1 && `It has ${homes.length} definitions, and the needs of any one will do.`,
      others.length > MORE_HOMES && `also_defined leaves out ${others.length - MORE_HOMES}.`,
      overrides.length > 0 &&
        `Other files, such as those of boards and SoCs, give it ${plural(overrides.length, 'more default')}, which may come first. build_config shows its value in a build.`,
      lacking.length > 0 && `It needs the module ${lacking.join(' and ')}, which this workspace lacks.`,
    ];
    return {
      type: home.type,
      prompt: home.title,
      prompt_if: home.prompt === 'y' ? undefined : home.prompt,
      settable: homes.some(({ title }) => title),
      deprecated: homes.some(({ selects }) => selects.includes('DEPRECATED')) || undefined,
      help: clip(homes.find(({ help }) => help)?.help ?? '', 1200),
      ...clausesOf(home),
      selected_by: firstOf([...new Set(sources.flatMap(({ selectedBy }) => selectedBy))], 8),
      one_of: choice && firstOf(choice.members, 12),
      choice_defaults: choice && firstOf(choice.defaults, 6),
      also_defined: others
        .slice(0, MORE_HOMES)
        .map((each) => ({ file: each.file, line: each.line, ...clausesOf(each) })),
      on_board: ofBoard(name, definitions, asking),
      note: remarks.filter(Boolean).join(' '),
    };
  },
};
