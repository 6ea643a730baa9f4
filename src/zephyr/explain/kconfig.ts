import { basename } from 'node:path';
import type { FindingOf, KconfigCause, SourceLocation } from '../../formats/diagnostics/finding';
import { didYouMean, nearest } from '../../formats/text/nearest';
import { asSymbol, moduleOfFlag } from '../../formats/zephyr/kconfig';
import { showPlace } from '../../jobs/diagnosis/layout';
import { isCommandLineFragment } from '../inspect/kconfig-tree';
import { adviseChanges, showOptions } from './advice';
import { type Explanation, fileAndLine, type ImageBuild } from './image-build';
import { ChangeFinder } from './kconfig-changes';
import { adviseSelected, selectorChain } from './kconfig-overrides';
import { explainMissingModule, missingProjects, projectOfSymbol } from './modules';
import { adviseRename, migrationGuide } from './renames';

const MAX_WAYS = 4;
const SPACES_HINT = 'Write CONFIG_NAME=value, with no spaces around "=".';

type KconfigFinding = FindingOf<KconfigCause>;

function adviseMalformedLine(text: string, [at]: SourceLocation[]): string {
  if (/^CONFIG_\w+=/.test(text) && basename(at?.file ?? '').startsWith('sysbuild'))
    return "Sysbuild's own options start with SB_CONFIG_.";
  if (/^SB_CONFIG_\w+=/.test(text))
    return "That is an option of sysbuild's. Move it to sysbuild.conf, and build with sysbuild.";
  return /^(?!CONFIG_)\w+=/.test(text) ? 'Start the name with CONFIG_.' : SPACES_HINT;
}

/** The notes name an option with its prefix or without. */
function adviseNewName(name: string, image: ImageBuild): string | undefined {
  const bare = (option: string): string => option.replace(/^(SB_)?CONFIG_/, '');
  const exists = (other: string): boolean =>
    bare(other) !== name && image.kconfig().definitionsOf(bare(other)).length > 0;
  const advise = (spelling: string): string | undefined =>
    adviseRename(spelling, exists, image.zephyrBase, (other) => image.option(bare(other)));
  return advise(image.option(name)) ?? advise(name);
}

function explainUndefined(name: string, places: SourceLocation[], image: ImageBuild): Explanation {
  // Zephyr 4 takes a space before the "=" as part of the name.
  if (image.kconfig().definitionsOf(name).length > 0) return { hint: SPACES_HINT };
  const renamed = adviseNewName(name, image);
  if (renamed) return { hint: renamed };
  const close = nearest(name, image.kconfig().names);
  const project = missingProjects(image).find((each) => `${name}_`.startsWith(`${asSymbol(each.name)}_`));
  // The name starts like a missing module's, and Zephyr has no option like it, so that module likely defines it.
  if (project && !close.some((other) => other.startsWith(asSymbol(project.name))))
    return explainMissingModule(project, places, image);
  const guess = didYouMean(close.map((other) => image.option(other)));
  const guide = migrationGuide(image.zephyrBase);
  const ifOld = guide ? ` If an older Zephyr had it, see ${guide} and the guides beside it.` : '';
  return { hint: (guess ?? 'Remove the line, or add the module that defines the symbol.') + ifOld };
}

function explainNoPrompt(name: string, places: SourceLocation[], image: ImageBuild): Explanation {
  const module = moduleOfFlag(name);
  const model = image.kconfig();
  const value = model.assignedValue(name) ?? 'y';
  if ((model.lookup(name) ?? 'n') === value) return { hint: `Remove the line: it is ${value} already.` };
  if (module)
    return {
      hint: `Remove the line. ${explainMissingModule(projectOfSymbol(module, image), places, image).hint}`,
    };
  if (value === 'n') return { hint: adviseSelected(name, image) ?? 'Remove the line.' };
  const ways = new ChangeFinder(model).waysToGive(name, value).map((way) => showOptions(way, image));
  return {
    hint:
      ways.length > 0
        ? `Replace the line with one of these, which set it on this board: ${[...new Set(ways)].slice(0, MAX_WAYS).join('; ')}.`
        : `Remove the line. No option was found that makes it ${value} on this board; it may follow from the hardware and its devicetree.`,
  };
}

function explainUnmet(name: string, places: SourceLocation[], image: ImageBuild): Explanation {
  const model = image.kconfig();
  const finder = new ChangeFinder(model);
  const changes = finder.toMeetDependenciesOf(name);
  if (changes && changes.length > 0) return adviseChanges(changes, places, image);
  const home = model.definitionsOf(name).find(({ type }) => type);
  const unmet = home?.dependencies.filter((condition) => !model.holds(condition)) ?? [];
  // Only the missing module is named, since it may also define the other unmet options.
  const modules = unmet
    .flatMap((condition) => finder.toMeet([condition]) ?? [])
    .filter(({ type }) => type === 'module');
  if (modules.length > 0) return adviseChanges(modules.slice(0, 1), places, image);
  const selector = model.activeSelectorsOf(name)[0];
  const cure = selector ? `Turn off ${image.option(selector.name)}, which selects it.` : 'Remove the line.';
  return {
    hint:
      unmet.length > 0
        ? `It needs ${unmet.join(' and ')}, and no option was found that gives that on this board. ${cure}`
        : cure,
  };
}

function explainChoice(name: string, places: SourceLocation[], image: ImageBuild): Explanation {
  const winner = image.kconfig().winnerOfChoice(name);
  const assigned =
    winner && image.assignments().findLast((each) => each.name === winner && each.value === 'y');
  const unmet = new ChangeFinder(image.kconfig()).toMeetDependenciesOf(name)?.length !== 0;
  const advice = unmet
    ? explainUnmet(name, places, image)
    : { hint: 'Only one of them can be on; keep one line.' };
  const won = winner
    ? `${image.option(winner)} won${assigned ? `, set at ${showPlace(assigned)}` : ''}. `
    : '';
  return { ...advice, hint: won + advice.hint };
}

function explainProblem(finding: KconfigFinding, places: SourceLocation[], image: ImageBuild): Explanation {
  switch (finding.problem) {
    case 'malformed_line':
      return { hint: adviseMalformedLine(finding.text, places) };
    case 'spaces':
      return { hint: SPACES_HINT };
    case 'unquoted_text':
      return { hint: 'Put the value in double quotes.' };
    case 'not_a_bool':
      return { hint: 'A bool is y or n.' };
    case 'undefined_symbol':
      return explainUndefined(finding.subject, places, image);
    case 'deprecated':
      return { hint: adviseNewName(finding.subject, image) };
    case 'no_prompt':
      return explainNoPrompt(finding.subject, places, image);
    case 'no_type':
      return {
        places: image.kconfig().definitionsOf(finding.subject).map(fileAndLine),
        hint: 'Give it a type: bool, int, hex or string. If Zephyr or a module should define it, correct its name.',
      };
    case 'not_applied':
      return finding.got === 'y'
        ? { hint: adviseSelected(finding.subject, image) }
        : explainUnmet(finding.subject, places, image);
    case 'choice_lost':
      return explainChoice(finding.subject, places, image);
    case 'selected_without_dependencies':
      return explainUnmet(finding.subject, places, image);
    case 'dependency_loop':
      return {
        hint: 'An option must not both select another and depend on it, also not through a third. Keep one of the two.',
      };
    default:
      return {};
  }
}

/** Kconfig cites a symbol's definition; the line to edit is the one that assigns it, or what selects it. */
function assigningLine(finding: KconfigFinding, image: ImageBuild): SourceLocation[] {
  const { subject = '' } = finding;
  const selectors =
    finding.problem === 'selected_without_dependencies'
      ? [...finding.selectors, ...selectorChain(subject, image).map(({ name }) => name)]
      : [];
  const names = [subject, ...selectors];
  const assigned =
    image.ownAssignment(names) ?? image.assignments().findLast(({ name }) => names.includes(name));
  return assigned ? [fileAndLine(assigned)] : [];
}

export function explainKconfig(finding: KconfigFinding, image: ImageBuild): Explanation {
  const found = finding.places.length > 0 ? finding.places : assigningLine(finding, image);
  const isArgument = isCommandLineFragment(found[0]?.file ?? '');
  const places = isArgument ? [] : found;
  // The user can do nothing about a warning on a line of the board's or of Zephyr's.
  if (finding.severity === 'warning' && !isArgument && !image.ownPlace(places)) return { places };
  const explained = { places, message: finding.message, ...explainProblem(finding, places, image) };
  return isArgument ? { ...explained, message: `In extra_args: ${explained.message}` } : explained;
}
