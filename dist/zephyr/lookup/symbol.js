"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.symbol = void 0;
const text_1 = require("../../formats/text/text");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const paths_1 = require("../../system/paths");
const kconfig_tree_1 = require("../inspect/kconfig-tree");
const bindings_1 = require("../reference/bindings");
const board_devicetree_1 = require("../reference/board-devicetree");
const symbols_1 = require("../reference/symbols");
const MORE_HOMES = 3;
const HAS_PREFIX = /^(SB_)?CONFIG_/;
const definitionsOf = (sources) => sources.flatMap(({ definitions }) => definitions);
function bindingOfFlag(name, { reference }) {
    if (!name.startsWith('CONFIG_DT_HAS_'))
        return undefined;
    const bindings = reference.of(bindings_1.BINDINGS);
    const compatible = bindings.names.find((each) => (0, bindings_1.isCompatible)(each) && `CONFIG_${(0, kconfig_1.compatibleFlag)(each)}` === name);
    const [file] = compatible ? bindings.sourcesOf(compatible) : [];
    return compatible && file ? { compatible, file } : undefined;
}
const clausesOf = ({ needs, defaults, ranges, selects, implies }) => ({
    needs,
    defaults: (0, text_1.firstOf)(defaults, 12),
    range: ranges,
    selects,
    implies,
});
function ofBoard(name, definitions, { board }) {
    if (!board)
        return [];
    const assigned = (0, kconfig_tree_1.assignmentsIn)((0, board_devicetree_1.defconfigsOf)(board))
        .filter((assignment) => `CONFIG_${assignment.name}` === name)
        .map(({ file, line, value }) => `${file}:${line} sets ${value}`);
    const defaults = definitions
        .filter(({ file, defaults }) => (0, paths_1.isInside)(board.dir, file) && defaults.length > 0)
        .map(({ file, line, defaults, needs }) => {
        const condition = needs.length > 0 ? `, given ${needs.join(' and ')}` : '';
        return `${file}:${line} defaults to ${defaults.join('; ')}${condition}`;
    });
    return [...assigned, ...defaults];
}
function lackingModules(homes, { reference }) {
    const present = reference.others.map(({ module = '' }) => (0, kconfig_1.asSymbol)(module));
    return (homes[0]?.needs ?? [])
        .filter((need) => homes.every(({ needs }) => needs.includes(need)))
        .flatMap((need) => (0, kconfig_1.moduleOfFlag)(need) ?? [])
        .filter((module) => !present.includes(module))
        .map((module) => module.toLowerCase());
}
exports.symbol = {
    subject: symbols_1.SYMBOLS,
    noun: 'Kconfig symbol',
    spellings(query) {
        const name = query.replace(/=.*/, '');
        return [name, name.toUpperCase()].map((each) => (HAS_PREFIX.test(each) ? each : `CONFIG_${each}`));
    },
    async correct(query, asking) {
        const written = query.replace(/=.*/, '');
        const name = written.toUpperCase();
        const exists = (each) => this.heading(each, asking.reference.of(symbols_1.SYMBOLS).sourcesOf(each), asking) !== undefined;
        if (!HAS_PREFIX.test(name) || exists(written) || !exists(name))
            return undefined;
        return { name, remark: `Kconfig takes it only as ${name}.` };
    },
    heading(name, sources, asking) {
        const [home] = (0, symbols_1.homesOf)(definitionsOf(sources));
        if (home)
            return { summary: home.title ?? (0, text_1.firstSentence)(home.help ?? ''), file: home.file, line: home.line };
        const flag = bindingOfFlag(name, asking);
        return (flag && {
            summary: `On if a "${flag.compatible}" node is enabled. It cannot be set.`,
            file: flag.file,
            line: 1,
        });
    },
    details(name, sources, asking) {
        const definitions = definitionsOf(sources);
        const homes = (0, symbols_1.homesOf)(definitions);
        const [home] = homes;
        if (!home)
            return { type: 'bool', settable: false };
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
                `Other files, such as those of boards and SoCs, give it ${(0, text_1.plural)(overrides.length, 'more default')}, which may come first. build_config shows its value in a build.`,
            lacking.length > 0 && `It needs the module ${lacking.join(' and ')}, which this workspace lacks.`,
        ];
        return {
            type: home.type,
            prompt: home.title,
            prompt_if: home.prompt === 'y' ? undefined : home.prompt,
            settable: homes.some(({ title }) => title),
            deprecated: homes.some(({ selects }) => selects.includes('DEPRECATED')) || undefined,
            help: (0, text_1.clip)(homes.find(({ help }) => help)?.help ?? '', 1200),
            ...clausesOf(home),
            selected_by: (0, text_1.firstOf)([...new Set(sources.flatMap(({ selectedBy }) => selectedBy))], 8),
            one_of: choice && (0, text_1.firstOf)(choice.members, 12),
            choice_defaults: choice && (0, text_1.firstOf)(choice.defaults, 6),
            also_defined: others
                .slice(0, MORE_HOMES)
                .map((each) => ({ file: each.file, line: each.line, ...clausesOf(each) })),
            on_board: ofBoard(name, definitions, asking),
            note: remarks.filter(Boolean).join(' '),
        };
    },
};
