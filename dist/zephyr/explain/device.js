"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainMissingDevice = explainMissingDevice;
const devicetree_1 = require("../../formats/zephyr/devicetree");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const generated_1 = require("../../jobs/built/generated");
const layout_1 = require("../../jobs/diagnosis/layout");
const search_1 = require("../../jobs/diagnosis/search");
const devicetree_2 = require("../inspect/devicetree");
const advice_1 = require("./advice");
const bindings_1 = require("./bindings");
const kconfig_changes_1 = require("./kconfig-changes");
const renames_1 = require("./renames");
function changesForDriver(compatibles, image) {
    const model = image.kconfig();
    const finder = new kconfig_changes_1.ChangeFinder(model);
    const drivers = compatibles.flatMap((compatible) => {
        const flag = (0, kconfig_1.compatibleFlag)(compatible);
        const needing = model.all.filter(({ type, dependencies }) => type && dependencies.some((each) => each.includes(flag)));
        return needing.find(({ file }) => /[\\/]drivers[\\/]/.test(file)) ?? needing[0] ?? [];
    });
    return (0, kconfig_changes_1.easiestFirst)(drivers.map(({ name }) => finder.toEnable(name)))[0];
}
function adviseCompatible(compatible, image) {
    const known = (0, bindings_1.knownCompatibles)(image);
    if (known.includes(compatible))
        return undefined;
    const advice = (0, renames_1.adviseUnknownName)(compatible, known, image.zephyrBase);
    return advice && `no binding is named "${compatible}". ${advice}`;
}
function explainNoDriver(path, node, places, image) {
    const compatibles = node ? (0, devicetree_1.stringsOf)(node, 'compatible') : [];
    const [compatible] = compatibles;
    if (node && !compatible)
        return {
            hint: `${path} has no compatible, so no driver makes a device of it. Use its controller's node.`,
        };
    const lack = `${path} is enabled, but no driver${compatible ? ` for "${compatible}"` : ''} is built.`;
    const changes = changesForDriver(compatibles, image);
    if (changes && changes.length > 0)
        return { hint: `${lack} ${(0, advice_1.adviseChanges)(changes, places, image).hint}` };
    const misnamed = compatible && adviseCompatible(compatible, image);
    return {
        hint: misnamed
            ? `${path}: ${misnamed}`
            : `${lack} Enable the driver's Kconfig option in ${image.userFile('conf')}.`,
    };
}
function explainDisabled(path, node, places, image) {
    const enabling = `${node ? (0, devicetree_1.phandleOf)(node) : `&{${path}}`} { status = "okay"; };`;
    const sources = image.sourceNodes();
    const disabling = sources.find((source) => source.path === path)?.properties.get('status')?.place;
    const chosen = [...(sources.find((source) => source.path === '/chosen')?.properties ?? [])].filter(([, { value }]) => node && (0, devicetree_1.referredNode)([node], value));
    const use = chosen[0] ? `, but /chosen has it as ${chosen[0][0]}` : '';
    const hint = disabling && image.isOwn(disabling)
        ? `${path} is disabled at ${(0, layout_1.showPlace)(disabling)}${use}. Write ${enabling} there, or turn off what uses it.`
        : `${path} is disabled. Add to ${image.userFile('overlay')}: ${enabling}`;
    const child = sources.find((source) => source.path.startsWith(`${path}/`) && image.isOwn(source.places[0]));
    const own = [disabling, ...chosen.map(([, { place }]) => place), child?.places[0]].find(image.isOwn);
    return { hint, ...(own && !image.ownPlace(places) && { places: [own] }) };
}
function askingLine(node, places, image) {
    const file = (0, layout_1.userPlace)(places, image.folders)?.file;
    const aliases = (0, devicetree_1.aliasesOf)(image.nodes()).flatMap(([name, target]) => (0, devicetree_1.referredNode)([node], target) ? name : []);
    const names = [...node.labels, ...aliases].map(devicetree_2.asToken);
    return (0, search_1.findCode)(file ? [file] : [], (line) => line.includes('DT_') && names.some((name) => (0, search_1.hasWord)(line, name)));
}
function explainMissingDevice(ordinal, atLink, found, image) {
    const path = (0, devicetree_1.pathOfOrdinal)((0, generated_1.devicetreeHeader)(image.dir), ordinal);
    const node = image.nodes().find((candidate) => candidate.path === path);
    const asking = atLink && node ? askingLine(node, found, image) : undefined;
    const places = asking ? [asking] : found;
    const what = `${path ?? 'a devicetree node'}${node?.labels[0] ? ` (${(0, devicetree_1.phandleOf)(node)})` : ''}`;
    const named = {
        kind: atLink ? 'device_ordinal_link' : 'device_ordinal',
        message: `No device exists for ${what}: __device_dts_ord_${ordinal} is ${atLink ? 'undefined' : 'undeclared'}`,
        places,
    };
    if (!path)
        return { ...named, hint: `The node is ${atLink ? 'enabled, but its driver is not' : 'disabled'}.` };
    const isDisabled = node ? (0, devicetree_1.statusOf)(node) !== 'okay' : !atLink;
    return { ...named, ...(isDisabled ? explainDisabled : explainNoDriver)(path, node, places, image) };
}
