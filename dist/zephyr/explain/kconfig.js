"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainKconfig = explainKconfig;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const layout_1 = require("../../jobs/diagnosis/layout");
const kconfig_tree_1 = require("../inspect/kconfig-tree");
const advice_1 = require("./advice");
const image_build_1 = require("./image-build");
const kconfig_changes_1 = require("./kconfig-changes");
const kconfig_overrides_1 = require("./kconfig-overrides");
const modules_1 = require("./modules");
const renames_1 = require("./renames");
const MAX_WAYS = 4;
const SPACES_HINT = 'Write CONFIG_NAME=value, with no spaces around "=".';
function adviseMalformedLine(text, [at]) {
    if (/^CONFIG_\w+=/.test(text) && (0, node_path_1.basename)(at?.file ?? '').startsWith('sysbuild'))
        return "Sysbuild's own options start with SB_CONFIG_.";
    if (/^SB_CONFIG_\w+=/.test(text))
        return "That is an option of sysbuild's. Move it to sysbuild.conf, and build with sysbuild.";
    return /^(?!CONFIG_)\w+=/.test(text) ? 'Start the name with CONFIG_.' : SPACES_HINT;
}
function adviseNewName(name, image) {
    const bare = (option) => option.replace(/^(SB_)?CONFIG_/, '');
    const exists = (other) => bare(other) !== name && image.kconfig().definitionsOf(bare(other)).length > 0;
    const advise = (spelling) => (0, renames_1.adviseRename)(spelling, exists, image.zephyrBase, (other) => image.option(bare(other)));
    return advise(image.option(name)) ?? advise(name);
}
function explainUndefined(name, places, image) {
    if (image.kconfig().definitionsOf(name).length > 0)
        return { hint: SPACES_HINT };
    const renamed = adviseNewName(name, image);
    if (renamed)
        return { hint: renamed };
    const close = (0, nearest_1.nearest)(name, image.kconfig().names);
    const project = (0, modules_1.missingProjects)(image).find((each) => `${name}_`.startsWith(`${(0, kconfig_1.asSymbol)(each.name)}_`));
    if (project && !close.some((other) => other.startsWith((0, kconfig_1.asSymbol)(project.name))))
        return (0, modules_1.explainMissingModule)(project, places, image);
    const guess = (0, nearest_1.didYouMean)(close.map((other) => image.option(other)));
    const guide = (0, renames_1.migrationGuide)(image.zephyrBase);
    const ifOld = guide ? ` If an older Zephyr had it, see ${guide} and the guides beside it.` : '';
    return { hint: (guess ?? 'Remove the line, or add the module that defines the symbol.') + ifOld };
}
function explainNoPrompt(name, places, image) {
    const module = (0, kconfig_1.moduleOfFlag)(name);
    const model = image.kconfig();
    const value = model.assignedValue(name) ?? 'y';
    if ((model.lookup(name) ?? 'n') === value)
        return { hint: `Remove the line: it is ${value} already.` };
    if (module)
        return {
            hint: `Remove the line. ${(0, modules_1.explainMissingModule)((0, modules_1.projectOfSymbol)(module, image), places, image).hint}`,
        };
    if (value === 'n')
        return { hint: (0, kconfig_overrides_1.adviseSelected)(name, image) ?? 'Remove the line.' };
    const ways = new kconfig_changes_1.ChangeFinder(model).waysToGive(name, value).map((way) => (0, advice_1.showOptions)(way, image));
    return {
        hint: ways.length > 0
            ? `Replace the line with one of these, which set it on this board: ${[...new Set(ways)].slice(0, MAX_WAYS).join('; ')}.`
            : `Remove the line. No option was found that makes it ${value} on this board; it may follow from the hardware and its devicetree.`,
    };
}
function explainUnmet(name, places, image) {
    const model = image.kconfig();
    const finder = new kconfig_changes_1.ChangeFinder(model);
    const changes = finder.toMeetDependenciesOf(name);
    if (changes && changes.length > 0)
        return (0, advice_1.adviseChanges)(changes, places, image);
    const home = model.definitionsOf(name).find(({ type }) => type);
    const unmet = home?.dependencies.filter((condition) => !model.holds(condition)) ?? [];
    const modules = unmet
        .flatMap((condition) => finder.toMeet([condition]) ?? [])
        .filter(({ type }) => type === 'module');
    if (modules.length > 0)
        return (0, advice_1.adviseChanges)(modules.slice(0, 1), places, image);
    const selector = model.activeSelectorsOf(name)[0];
    const cure = selector ? `Turn off ${image.option(selector.name)}, which selects it.` : 'Remove the line.';
    return {
        hint: unmet.length > 0
            ? `It needs ${unmet.join(' and ')}, and no option was found that gives that on this board. ${cure}`
            : cure,
    };
}
function explainChoice(name, places, image) {
    const winner = image.kconfig().winnerOfChoice(name);
    const assigned = winner && image.assignments().findLast((each) => each.name === winner && each.value === 'y');
    const unmet = new kconfig_changes_1.ChangeFinder(image.kconfig()).toMeetDependenciesOf(name)?.length !== 0;
    const advice = unmet
        ? explainUnmet(name, places, image)
        : { hint: 'Only one of them can be on; keep one line.' };
    const won = winner
        ? `${image.option(winner)} won${assigned ? `, set at ${(0, layout_1.showPlace)(assigned)}` : ''}. `
        : '';
    return { ...advice, hint: won + advice.hint };
}
function explainProblem(finding, places, image) {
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
                places: image.kconfig().definitionsOf(finding.subject).map(image_build_1.fileAndLine),
                hint: 'Give it a type: bool, int, hex or string. If Zephyr or a module should define it, correct its name.',
            };
        case 'not_applied':
            return finding.got === 'y'
                ? { hint: (0, kconfig_overrides_1.adviseSelected)(finding.subject, image) }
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
function assigningLine(finding, image) {
    const { subject = '' } = finding;
    const selectors = finding.problem === 'selected_without_dependencies'
        ? [...finding.selectors, ...(0, kconfig_overrides_1.selectorChain)(subject, image).map(({ name }) => name)]
        : [];
    const names = [subject, ...selectors];
    const assigned = image.ownAssignment(names) ?? image.assignments().findLast(({ name }) => names.includes(name));
    return assigned ? [(0, image_build_1.fileAndLine)(assigned)] : [];
}
function explainKconfig(finding, image) {
    const found = finding.places.length > 0 ? finding.places : assigningLine(finding, image);
    const isArgument = (0, kconfig_tree_1.isCommandLineFragment)(found[0]?.file ?? '');
    const places = isArgument ? [] : found;
    if (finding.severity === 'warning' && !isArgument && !image.ownPlace(places))
        return { places };
    const explained = { places, message: finding.message, ...explainProblem(finding, places, image) };
    return isArgument ? { ...explained, message: `In extra_args: ${explained.message}` } : explained;
}
