"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainFailedCheck = explainFailedCheck;
const text_1 = require("../../formats/text/text");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const layout_1 = require("../../jobs/diagnosis/layout");
const devicetree_2 = require("../inspect/devicetree");
const check_words_1 = require("./check-words");
const devicetree_3 = require("./devicetree");
const image_build_1 = require("./image-build");
const kconfig_overrides_1 = require("./kconfig-overrides");
const MAX_OPTIONS = 4;
const isNamed = ({ path, labels }, { nodePaths, message }) => nodePaths.includes(path) ||
    [message, message.replace(/ (?=\d)/g, '')].some((text) => (0, check_words_1.identifiersIn)(text.toLowerCase()).some((word) => labels.includes(word)));
function isRead(node, { words, context }) {
    const isPasted = (label) => [...words, ...context].some((end) => label.endsWith(end) && words.includes(label.slice(0, -end.length)));
    const names = [...node.labels, ...(0, devicetree_1.stringsOf)(node, 'compatible').map(devicetree_2.asToken)];
    return names.some((name) => words.includes(name)) || node.labels.some(isPasted);
}
function twinOf(node, clues, image) {
    const addressOf = ({ path }) => path.replace(/[^/@]+@(?=[^/]*$)/, '@');
    const isTwin = (other) => other !== node && addressOf(other) === addressOf(node) && (0, devicetree_1.statusOf)(other) === 'okay';
    if ((0, devicetree_1.statusOf)(node) !== 'okay')
        return undefined;
    return image.sourceNodes().find((other) => isTwin(other) && isRead(other, clues));
}
function blameNode(node, clues, image) {
    const [property] = [...node.properties].find(([name, { place }]) => name !== 'status' && image.isOwn(place) && clues.words.includes((0, devicetree_2.asToken)(name))) ?? [];
    const twin = twinOf(node, clues, image);
    const place = (0, devicetree_3.ownPlaceOfNode)(node.path, property ? [property] : [], image);
    const name = (0, devicetree_1.phandleOf)(node);
    const overlay = image.userFile('overlay');
    const hint = twin
        ? `${name} shares its hardware with ${(0, devicetree_1.phandleOf)(twin)}. Disable one, as with ${(0, devicetree_1.phandleOf)(twin)} { status = "disabled"; }; in ${overlay}.`
        : `Zephyr checks ${property ? `${property} of ` : ''}${name}. Give the node what the message asks for.`;
    const weight = 1 + 2 * Number(isNamed(node, clues)) + Number(Boolean(property ?? twin));
    return { hint, places: place ? [place] : [], weight };
}
function blameNodes(clues, image) {
    const isTouched = ({ path, places }) => clues.nodePaths.includes(path) || places.some(image.isOwn);
    return image
        .sourceNodes()
        .filter((node) => isTouched(node) && (isNamed(node, clues) || isRead(node, clues)))
        .map((node) => blameNode(node, clues, image))
        .filter(({ places = [] }) => places.length > 0)
        .sort((a, b) => b.weight - a.weight)[0];
}
function blameOptions({ message, words }, image) {
    const names = [...new Set([...words, ...(0, check_words_1.identifiersIn)(message)])].flatMap((word) => /^CONFIG_(\w+)$/.exec(word)?.[1] ?? []);
    const assigned = names.flatMap((name) => image.ownAssignment([name]) ?? []);
    const selecting = () => names.flatMap((name) => image.ownAssignment([(0, kconfig_overrides_1.selectorChain)(name, image).at(-1)?.name ?? '']) ?? []);
    const cause = assigned.find(({ value }) => value !== 'y') ?? assigned[0] ?? selecting()[0];
    if (!cause)
        return undefined;
    const shown = [...new Set([...assigned.map(({ name }) => name), ...names])]
        .slice(0, MAX_OPTIONS)
        .map((name) => {
        const value = (0, text_1.clip)(image.values().get(name) ?? 'n', 60);
        return `${image.option(name)}=${/^[\w-]+$/.test(value) ? value : `"${value}"`}`;
    });
    return {
        places: [(0, image_build_1.fileAndLine)(cause)],
        hint: `The check depends on ${shown.join(', ')}. Set values that meet it in ${image.userFile('conf')}.`,
    };
}
async function explainFailedCheck({ nodePaths, message, places: given }, image) {
    const chain = given.map((place) => ({ ...place, file: (0, layout_1.absolute)(place.file, image.folders) }));
    const own = image.ownPlace(chain);
    if (own && !/^\s*#\s*include\b/.test((0, check_words_1.lineAt)(own)))
        return {};
    const foreign = chain.filter((place) => !image.isOwn(place));
    const check = foreign.find(check_words_1.isCheck) ?? foreign[0];
    if (!check)
        return {};
    const words = await (0, check_words_1.wordsOfCheck)(check, chain, image);
    const context = chain
        .filter((place) => !/^\s*#/.test((0, check_words_1.lineAt)(place)))
        .flatMap((at) => (0, check_words_1.identifiersIn)((0, check_words_1.lineAt)(at)));
    const clues = { nodePaths, message, words, context };
    const [node, options] = [blameNodes(clues, image), blameOptions(clues, image)];
    const { places = [], hint = `Zephyr checks the board's devicetree and the options here. Give it what the message asks for, in ${image.userFile('overlay')} or ${image.userFile('conf')}.`, } = (node && node.weight > 1 ? node : (options ?? node)) ?? {};
    return { hint, places: [check, ...(places.length > 0 ? [...foreign, ...places] : chain)] };
}
