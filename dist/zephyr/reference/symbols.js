"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SYMBOLS = void 0;
exports.homesOf = homesOf;
const node_path_1 = require("node:path");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const boards_1 = require("./boards");
const kconfig_walk_1 = require("./kconfig-walk");
const isDefconfig = ({ file }) => /Kconfig\.defconfig[^\\/]*$/.test(file);
function homesOf(definitions) {
    const rank = (each) => (each.title ? 4 : 0) + (each.help ? 1 : 0) + (isDefconfig(each) ? 0 : 2);
    const typed = definitions.filter(({ type }) => type);
    const general = typed.filter((each) => each.title || !isDefconfig(each));
    const homes = [general, typed, definitions].find((list) => list.length > 0) ?? [];
    return homes.toSorted((a, b) => rank(b) - rank(a));
}
function hardwareFiles({ dir, boardRoot, socRoot }, reading) {
    const socs = socRoot ? reading.find((0, node_path_1.join)(socRoot, 'soc'), /^soc\.yml$/).map(node_path_1.dirname) : [];
    const boards = boardRoot ? (0, boards_1.boardFolders)(boardRoot, reading) : [];
    const inEach = (folders, name) => folders.map((folder) => (0, node_path_1.join)(folder, name));
    const archs = [...reading.text((0, node_path_1.join)(dir, 'arch/archs.yml')).matchAll(/path: *(\S+)/g)];
    return new Map([
        ['arch/Kconfig', archs.map(([, path = '']) => (0, node_path_1.join)(dir, 'arch', path, 'Kconfig'))],
        ...['Kconfig', 'Kconfig.soc', 'Kconfig.defconfig'].map((name) => [`soc/${name}`, inEach(socs, name)]),
        ...['Kconfig', 'Kconfig.board', 'Kconfig.defconfig'].map((name) => [name, inEach(boards, name)]),
        [
            'Kconfig.$(BOARD)',
            boards
                .flatMap((board) => reading.glob((0, node_path_1.join)(board, 'Kconfig.*')))
                .filter((file) => !/\.(defconfig.*|sysbuild)$/.test(file)),
        ],
    ]);
}
function definitionsOfRoot(root, roots, reading, zephyrBase) {
    const hardware = hardwareFiles(root, reading);
    const variables = new Map([
        ['ZEPHYR_BASE', zephyrBase],
        ['ARCH_DIR', (0, node_path_1.join)(zephyrBase, 'arch')],
        ...(0, kconfig_walk_1.moduleVariables)(roots.flatMap(({ module, dir }) => (module ? [[module, dir]] : []))),
    ]);
    const standIns = (pattern) => {
        const ofBuild = /^\$\((?:KCONFIG_BINARY_DIR|(?:KCONFIG_)?BOARD_DIR)\)\/(.*)/.exec(pattern)?.[1];
        if (ofBuild)
            return hardware.get(ofBuild);
        if (pattern === '$(TOOLCHAIN_KCONFIG_DIR)/Kconfig')
            return reading.glob((0, node_path_1.join)(zephyrBase, 'cmake/toolchain/*/Kconfig'));
        return root.dir !== zephyrBase && pattern.endsWith('Kconfig.zephyr') ? [] : undefined;
    };
    const unsourced = root.dir === zephyrBase ? [] : [...hardware.values()].flat();
    return (0, kconfig_walk_1.walkKconfig)([root.kconfig ?? [], unsourced].flat(), { zephyrBase, variables, reading, standIns });
}
function sysbuildDefinitions(reading, zephyrBase) {
    const home = (0, node_path_1.join)(zephyrBase, 'share/sysbuild');
    return (0, kconfig_walk_1.walkKconfig)([(0, node_path_1.join)(home, 'Kconfig')], { zephyrBase, variables: new Map(), reading }).filter(({ file }) => file.startsWith(home + node_path_1.sep));
}
function written({ file, line, type, title, prompt, help, ...lists }) {
    const texts = (key) => lists[key].map(({ text }) => text);
    const clauses = {
        needs: [...new Set(lists.dependencies)],
        defaults: texts('defaults'),
        ranges: texts('ranges'),
        selects: texts('selects'),
        implies: texts('implies'),
    };
    return { file, line, type, title, prompt, help, ...clauses };
}
function flagsThatBring({ type, choice, dependencies, defaults }) {
    const byDefault = defaults.filter(({ value }) => value !== 'n');
    if (type !== 'bool' || choice || byDefault.length === 0)
        return [];
    const conditions = [...dependencies, ...byDefault.map(({ condition }) => condition)].join(' ');
    return [...new Set(conditions.match(/(?<!!)\bDT_HAS_\w+_ENABLED\b/g))];
}
function entriesOf(definitions, prefix) {
    const symbols = new Map();
    const factsOf = (name) => {
        const facts = symbols.get(name) ?? { definitions: [], selectedBy: [] };
        symbols.set(name, facts);
        return facts;
    };
    const choices = new Map();
    const seen = new Set();
    for (const definition of definitions) {
        const { name, file, line, choice, selects, defaults } = definition;
        const place = `${name} ${file}:${line} ${definition.dependencies.filter((need) => !(0, kconfig_1.moduleOfFlag)(need))}`;
        if (seen.has(place))
            continue;
        seen.add(place);
        if (name.startsWith('<')) {
            if (!choices.has(name))
                choices.set(name, { members: [], defaults: [] });
            if (!isDefconfig(definition))
                choices.get(name)?.defaults.push(...defaults.map(({ text }) => text));
        }
        else if (/^[\w-]+$/.test(name)) {
            const facts = factsOf(name);
            facts.definitions.push(written(definition));
            if (choice)
                facts.choice = choices.get(choice);
            if (choice && !facts.choice?.members.includes(name))
                facts.choice?.members.push(name);
            for (const { value } of selects)
                factsOf(value).selectedBy.push(name);
            for (const flag of flagsThatBring(definition).map(factsOf))
                flag.drivers = [...(flag.drivers ?? []), name];
        }
    }
    return [...symbols].flatMap(([name, source]) => {
        const [home] = homesOf(source.definitions);
        if (!home && !source.drivers)
            return [];
        return {
            name: prefix + name,
            summary: home?.title,
            keywords: `${home?.file.split(node_path_1.sep).slice(-3, -1)} ${home?.help ?? ''}`,
            source,
        };
    });
}
exports.SYMBOLS = {
    kind: 'kconfig',
    entriesIn: (roots, reading, zephyrBase) => [
        ...entriesOf(roots.flatMap((root) => definitionsOfRoot(root, roots, reading, zephyrBase)), 'CONFIG_'),
        ...(roots[0]?.dir === zephyrBase
            ? entriesOf(sysbuildDefinitions(reading, zephyrBase), 'SB_CONFIG_')
            : []),
    ],
};
