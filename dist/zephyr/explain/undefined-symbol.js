"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainUndefinedSymbol = explainUndefinedSymbol;
const node_path_1 = require("node:path");
const source_kinds_1 = require("../../formats/build-tools/source-kinds");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const files_1 = require("../../system/files");
const advice_1 = require("./advice");
const build_rules_1 = require("./build-rules");
const call_sites_1 = require("./call-sites");
const device_1 = require("./device");
const headers_1 = require("./headers");
const kconfig_changes_1 = require("./kconfig-changes");
const CURES = [
    [
        /^(k_(m|c|re|aligned_)alloc|k_free)$/,
        (conf) => `The kernel heap is off. Set CONFIG_HEAP_MEM_POOL_SIZE=4096, or another size, in ${conf}.`,
    ],
    [/^log_(const|dynamic)_/, () => 'LOG_MODULE_DECLARE needs a LOG_MODULE_REGISTER of that name in one file.'],
    [
        /^(a?(sin|cos|tan)h?|atan2|exp|log(2|10)?|pow|floor|ceil|l?round|fmod|fabs)f?$/,
        (conf) => `The minimal C library has no mathematics. Set CONFIG_PICOLIBC=y or CONFIG_NEWLIB_LIBC=y in ${conf}.`,
    ],
];
function sourcesUnder(dir) {
    return (0, files_1.listFolder)(dir).flatMap((entry) => {
        if (entry.isDirectory())
            return sourcesUnder((0, node_path_1.join)(dir, entry.name));
        return entry.name.endsWith('.c') ? [(0, node_path_1.join)(dir, entry.name)] : [];
    });
}
function optionsOfOpenBlocks(text) {
    const open = [];
    for (const [, directive = '', condition = ''] of text.matchAll(/^#\s*(if|ifdef|ifndef|elif|else|endif)\b(.*)/gm)) {
        if (directive.startsWith('e'))
            open.pop();
        if (directive !== 'endif')
            open.push(/^(if|ifdef|elif)$/.test(directive) ? (0, build_rules_1.optionsRequiredBy)(condition) : []);
    }
    return open.flat();
}
function definersOf(name, sources) {
    const definition = new RegExp(`^(?!static)\\w[^;()\\n]*[ *](z_impl_)?${name}\\([^;{]*\\{`, 'm');
    return sources.flatMap((file) => {
        const text = (0, files_1.readOrEmpty)(file);
        const offset = text.includes(`${name}(`) ? text.search(definition) : -1;
        return offset < 0 ? [] : { file, options: optionsOfOpenBlocks(text.slice(0, offset)) };
    });
}
function explainMissingDriver(driver, places, image) {
    const hint = `Only a driver in ${(0, node_path_1.dirname)(driver)} defines it, and ${image.build.board} has none enabled. Enable such a device in ${image.userFile('overlay')}, or use a board that has one.`;
    const asking = !image.ownPlace(places) && (0, build_rules_1.optionThatBuilds)(places, image);
    return asking
        ? { hint, message: `CONFIG_${asking.name} needs a driver that this build lacks`, places: [asking.place] }
        : { hint };
}
function explainFromZephyr(name, places, image) {
    const base = image.zephyrBase;
    const sources = ['kernel', 'lib', 'subsys', 'drivers'].flatMap((part) => sourcesUnder((0, node_path_1.join)(base, part)));
    const definers = definersOf(name, sources);
    const [first] = definers;
    if (!first)
        return { ...(image.ownPlace(places) && { hint: (0, headers_1.adviseRenamedSymbol)(name, image) }) };
    if (definers.length > 2 && first.file.startsWith((0, node_path_1.join)(base, 'drivers')))
        return explainMissingDriver(first.file, places, image);
    const finder = new kconfig_changes_1.ChangeFinder(image.kconfig());
    for (const { file, options } of definers) {
        const changes = finder.toMeet([...(0, build_rules_1.optionsGuarding)(file, base), ...options]);
        if (!changes || changes.length === 0)
            continue;
        const advice = (0, advice_1.adviseChanges)(changes, places, image);
        return { ...advice, hint: `Zephyr defines it in ${file}. ${advice.hint}` };
    }
    return {};
}
function adviseRandom(symbol, image) {
    const conf = image.userFile('conf');
    const source = (0, devicetree_1.chosenNode)(image.nodes(), 'zephyr,entropy');
    const needsSecond = symbol.includes('csrand') && image.kconfig().definitionsOf('TEST_CSPRNG_GENERATOR').length > 0;
    const standIn = `CONFIG_TEST_RANDOM_GENERATOR=y${needsSecond ? ' and CONFIG_TEST_CSPRNG_GENERATOR=y' : ''}`;
    if (!source)
        return `This board has no source of entropy for CONFIG_ENTROPY_GENERATOR. Set ${standIn} in ${conf}, whose numbers are not fit for keys.`;
    const enabling = (0, devicetree_1.statusOf)(source) === 'okay'
        ? ''
        : ` Add to ${image.userFile('overlay')}: ${(0, devicetree_1.phandleOf)(source)} { status = "okay"; };`;
    return `Set CONFIG_ENTROPY_GENERATOR=y in ${conf}.${enabling}`;
}
function findCure(symbol, places, image) {
    const ownSources = image.build.appFiles.filter(source_kinds_1.isCSource);
    const [own] = definersOf(symbol, ownSources);
    if (own && !(0, files_1.readOrEmpty)((0, node_path_1.join)(image.dir, 'build.ninja')).includes(`${(0, node_path_1.basename)(own.file)}.obj`))
        return { hint: `${own.file} defines it, but is not built. Add it to target_sources in CMakeLists.txt.` };
    if (own && !own.file.endsWith('.c'))
        return { hint: `${own.file} defines it as C++. Declare it extern "C" there.` };
    if (/^(z_impl_)?sys_(cs)?rand(32)?_get$/.test(symbol))
        return { hint: adviseRandom(symbol, image) };
    const cure = CURES.find(([pattern]) => pattern.test(symbol))?.[1];
    if (cure)
        return { hint: cure(image.userFile('conf')) };
    return symbol.includes('_') ? explainFromZephyr(symbol, places, image) : {};
}
function explainCxxName(symbol, image) {
    const name = /^(\w+)\(/.exec(symbol)?.[1];
    const [inC] = name
        ? definersOf(name, image.build.appFiles.filter((file) => file.endsWith('.c')))
        : [];
    return inC ? { hint: `${inC.file} defines it as C. Put its declaration inside extern "C" { }.` } : {};
}
async function explainUndefinedSymbol(finding, image) {
    const { subject, object } = finding;
    if (!/^\w+$/.test(subject))
        return explainCxxName(subject, image);
    const compiled = object && !image.isOwn(finding.places[0]) ? (0, build_rules_1.compiledFile)(object, image) : undefined;
    const calls = compiled ? await (0, call_sites_1.callSites)(compiled.object, subject, image) : [];
    const unit = compiled && !image.isOwn({ file: compiled.source }) ? [{ file: compiled.source }] : [];
    const places = image.ownPlace(calls) ? calls : [...finding.places, ...unit];
    const ordinal = /^__device_dts_ord_(\d+)$/.exec(subject)?.[1];
    const cure = ordinal
        ? (0, device_1.explainMissingDevice)(ordinal, true, places, image)
        : findCure(subject, places, image);
    return { places, ...cure, hint: cure.hint ?? finding.hint };
}
