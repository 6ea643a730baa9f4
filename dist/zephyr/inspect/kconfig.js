"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.querySymbols = querySymbols;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const text_1 = require("../../formats/text/text");
const kconfig_condition_1 = require("../../formats/zephyr/kconfig-condition");
const generated_1 = require("../../jobs/built/generated");
const cmake_cache_1 = require("../../system/cmake-cache");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const budget_1 = require("../../tool/budget");
const kconfig_origin_1 = require("./kconfig-origin");
const kconfig_tree_1 = require("./kconfig-tree");
const MAX_SYMBOLS = 40;
function fragmentsFromCache(imageDir, app) {
    const cache = (0, cmake_cache_1.readCMakeCache)(imageDir);
    const boardDir = cache.get('BOARD_DIR') ?? '';
    const board = (cache.get('CACHED_BOARD') ?? '').replace(/@[^/]*/, '').replaceAll('/', '_');
    const defconfigs = (0, files_1.listFolder)(boardDir).filter(({ name }) => name === `${board}_defconfig` || name === `${(0, node_path_1.basename)(boardDir)}_defconfig`);
    const named = `${cache.get('CACHED_CONF_FILE') ?? (0, node_path_1.join)(app, 'prj.conf')};${cache.get('EXTRA_CONF_FILE') ?? ''}`
        .split(';')
        .filter(Boolean);
    return [
        ...defconfigs.map(({ name }) => (0, node_path_1.join)(boardDir, name)),
        ...named,
        (0, node_path_1.join)(imageDir, 'zephyr/misc/generated/extra_kconfig_options.conf'),
    ];
}
function describeSymbol(name, assigned, definitions, values, originOf) {
    const home = definitions.find((definition) => definition.name === name && definition.type);
    const value = values.get(name) ?? (home?.type === 'bool' || assigned?.value === 'y' ? 'n' : null);
    const symbol = { name: `CONFIG_${name}`, value };
    const assignment = assigned && {
        set_by: (0, kconfig_tree_1.isCommandLineFragment)(assigned.file) ? 'extra_args' : 'assignment',
        file: assigned.file,
        line: assigned.line,
    };
    if (assignment && value !== null && (0, kconfig_origin_1.sameValue)(assigned?.value ?? '', value))
        return { ...symbol, ...assignment };
    const unmet = home?.dependencies.filter((condition) => !(0, kconfig_condition_1.conditionHolds)(condition, values)) ?? [];
    const winner = definitions.find((other) => home?.choice && other.choice === home.choice && values.get(other.name) === 'y');
    return {
        ...symbol,
        ...originOf(name, value ?? ''),
        unmet_dependencies: unmet.length > 0 && !values.has(name) ? unmet : undefined,
        lost_to: winner && winner.name !== name ? `CONFIG_${winner.name}` : undefined,
        not_applied: assigned && { value: assigned.value, file: assigned.file, line: assigned.line },
    };
}
function querySymbols({ app, stamp, workspace }, imageDir, symbol) {
    const values = (0, generated_1.finalValues)(imageDir);
    const assignments = (0, kconfig_tree_1.assignmentsIn)(stamp?.fragments.length ? stamp.fragments : fragmentsFromCache(imageDir, app.path));
    const files = (0, kconfig_tree_1.kconfigFiles)(imageDir, app.path, workspace.zephyrBase);
    const wanted = symbol?.toUpperCase().replace(/^CONFIG_|\*/g, '');
    const own = assignments.filter(({ file }) => (0, paths_1.isInside)(app.path, file)).map(({ name }) => name);
    const mentions = (text) => (wanted === undefined ? own : [wanted]).some((name) => text.includes(name));
    const definitions = (0, kconfig_tree_1.definitionsIn)(files, mentions);
    const known = [...new Set([...values.keys(), ...assignments.map(({ name }) => name)])];
    const isExact = [...known, ...definitions.map(({ name }) => name)].includes(wanted ?? '') && !symbol?.includes('*');
    const names = wanted === undefined
        ? [...new Set(own)]
        : isExact
            ? [wanted]
            : known.filter((name) => name.includes(wanted));
    if (wanted !== undefined && names.length === 0) {
        throw new failure_1.Failure('SYMBOL_NOT_FOUND', `This build has no Kconfig symbol "${symbol}". ${(0, nearest_1.suggest)(wanted, known)}`);
    }
    const originOf = (0, kconfig_origin_1.originFinder)(imageDir, definitions, values);
    const described = names.slice(0, MAX_SYMBOLS).map((name) => describeSymbol(name, assignments.findLast((assignment) => assignment.name === name), definitions, values, originOf));
    if (isExact && described[0]) {
        const ofSymbol = definitions.filter(({ name }) => name === wanted);
        const help = ofSymbol.find((each) => each.help)?.help;
        Object.assign(described[0], {
            prompt: ofSymbol.find(({ title }) => title)?.title,
            help: help && (0, text_1.clip)(help, 1200),
        });
    }
    return { found: (0, budget_1.fitInAnswer)(described, 0.45), total: names.length };
}
