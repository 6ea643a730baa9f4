"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildConfig = buildConfig;
const node_path_1 = require("node:path");
const generated_1 = require("../../jobs/built/generated");
const layout_1 = require("../../jobs/built/layout");
const cmake_cache_1 = require("../../system/cmake-cache");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const folder_1 = require("../folders/folder");
const stamp_1 = require("../folders/stamp");
const built_1 = require("./built");
const devicetree_1 = require("./devicetree");
const kconfig_1 = require("./kconfig");
const SYSBUILD = 'sysbuild';
const bareName = (symbol = '') => symbol.toUpperCase().replace(/^(SB_)?CONFIG_/, '');
const configurationsOf = (dir) => [
    ...(0, layout_1.imagesOf)(dir),
    ...((0, folder_1.isSysbuild)(dir) ? [{ name: SYSBUILD, dir }] : []),
];
function choose(dir, { image, symbol, node }) {
    const isOfSysbuild = image === undefined ? /^SB_CONFIG_/i.test(symbol ?? '') : image === SYSBUILD;
    if (isOfSysbuild && (0, folder_1.isSysbuild)(dir))
        return { name: SYSBUILD, dir };
    const hasSymbol = (each) => (0, generated_1.finalValues)(each.dir).has(bareName(symbol));
    const isOpen = image === undefined && node === undefined && (0, folder_1.isSysbuild)(dir);
    return (isOpen && configurationsOf(dir).find(hasSymbol)) || (0, built_1.findImage)(dir, image, [SYSBUILD]).image;
}
function narrowed(built, { name, dir }) {
    if (name === undefined || !built.stamp)
        return built;
    const merged = Object.entries(built.stamp.fragments_of_image ?? {});
    const fragments = merged.find(([folder]) => (0, paths_1.realPath)(folder) === (0, paths_1.realPath)(dir))?.[1] ?? [];
    return { ...built, stamp: { ...built.stamp, fragments } };
}
function symbolsOf(built, chosen, symbol) {
    const own = narrowed(built, chosen);
    const source = (0, cmake_cache_1.readCMakeCache)(chosen.dir).get('APPLICATION_SOURCE_DIR');
    const isUnrecorded = chosen.name !== undefined && !own.stamp?.fragments.length && source;
    const app = isUnrecorded ? { ...own.app, path: source } : own.app;
    const { found, total } = (0, kconfig_1.querySymbols)({ ...own, app }, chosen.dir, symbol?.replace(/^SB_(?=CONFIG_)/i, ''));
    if (chosen.name !== SYSBUILD)
        return { found, total };
    const prefixed = found.map((each) => ({
        ...each,
        name: `SB_${each.name}`,
        selected_by: each.selected_by && `SB_${each.selected_by}`,
    }));
    return { found: prefixed, total };
}
function otherValues(dir, chosen, symbol) {
    const valueIn = (each) => (0, generated_1.finalValues)(each.dir).get(bareName(symbol));
    const others = (0, layout_1.imagesOf)(dir).flatMap((image) => {
        const value = valueIn(image);
        return value !== undefined && value !== valueIn(chosen) ? `${value} in ${image.name}` : [];
    });
    return others.length > 0 ? `It is ${others.join(' and ')}; pass image to see why.` : undefined;
}
function buildConfig(args, asker) {
    const built = (0, built_1.findBuilt)(asker, args);
    const chosen = choose(built.dir, args);
    const need = (name) => {
        const file = (0, node_path_1.join)(chosen.dir, 'zephyr', name);
        if ((0, files_1.isFile)(file))
            return file;
        const cause = chosen.name === SYSBUILD && name !== '.config'
            ? 'sysbuild itself has no devicetree. Name an image.'
            : 'the last build did not get that far. Fix it and build again.';
        throw new failure_1.Failure('BUILD_NOT_FOUND', `${file} does not exist: ${cause}`);
    };
    const wantsSymbols = args.symbol !== undefined || args.node === undefined;
    if (wantsSymbols)
        need('.config');
    const symbols = wantsSymbols ? symbolsOf(built, chosen, args.symbol) : { found: [], total: 0 };
    const nodes = args.node === undefined ? { found: [], total: 0 } : (0, devicetree_1.queryNodes)(need('zephyr.dts'), args.node);
    const omitted = symbols.total + nodes.total - symbols.found.length - nodes.found.length;
    const builtAt = (0, stamp_1.stampTime)(built.dir);
    const edited = built.stamp?.fragments.find((file) => ((0, files_1.statOf)(file)?.mtimeMs ?? 0) > builtAt);
    const remarks = [
        edited && `${edited} has changed since this build; build again first.`,
        omitted > 0 && `${omitted} more match. Ask for a longer name to see them.`,
        args.symbol && chosen.name && !args.image && otherValues(built.dir, chosen, args.symbol),
    ];
    return {
        image: chosen.name,
        symbols: symbols.found,
        nodes: nodes.found,
        message: remarks.filter(Boolean).join(' ') || undefined,
    };
}
