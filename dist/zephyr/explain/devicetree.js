"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ownPlaceOfNode = void 0;
exports.explainDevicetree = explainDevicetree;
const devicetree_1 = require("../../formats/zephyr/devicetree");
const search_1 = require("../../jobs/diagnosis/search");
const bindings_1 = require("./bindings");
const devicetree_syntax_1 = require("./devicetree-syntax");
const partitions_1 = require("./partitions");
const renames_1 = require("./renames");
const PINS_HINT = 'Add pinctrl-0 = <&PINS>; and pinctrl-names = "default"; to the node, with PINS a node under &pinctrl.';
function placesOfNode(path, properties, nodes) {
    const leaf = path.slice(path.lastIndexOf('/'));
    const node = nodes.find((candidate) => candidate.path === path) ??
        nodes.find((candidate) => candidate.path.startsWith('&') && candidate.path.endsWith(leaf));
    const parents = nodes.filter((candidate) => path.startsWith(`${candidate.path}/`)).reverse();
    return [
        ...properties.flatMap((name) => node?.properties.get(name)?.place ?? []),
        ...[...(node ? [node] : []), ...parents].flatMap(({ places }) => places.toReversed()),
    ];
}
const ownPlaceOfNode = (path, properties, image) => placesOfNode(path, properties, image.sourceNodes()).find(image.isOwn);
exports.ownPlaceOfNode = ownPlaceOfNode;
function locate({ nodePaths, quoted }, image) {
    const candidates = nodePaths.flatMap((path) => placesOfNode(path, quoted, image.sourceNodes()));
    const own = candidates.filter(image.isOwn);
    return (own.length > 0 ? own : candidates).slice(0, 1);
}
function explainLabel(label, { places }, image) {
    const labels = image.sourceNodes().flatMap((node) => node.labels);
    const files = [
        ...image.devicetreeFiles(),
        ...image.sourceNodes().flatMap((node) => node.places.map(({ file }) => file)),
    ];
    const ownFirst = [...new Set(files)].sort((a, b) => Number(image.isOwn({ file: b })) - Number(image.isOwn({ file: a })));
    const use = places.length > 0 ? undefined : (0, search_1.findCode)(ownFirst, (line) => line.includes('&') && (0, search_1.hasWord)(line, label));
    return {
        hint: (0, partitions_1.advisePartition)(label, image) ??
            (0, renames_1.adviseUnknownName)(label, labels, image.zephyrBase, '&') ??
            'This board has no node with that label.',
        ...(use && { places: [use] }),
    };
}
function explainCellCount(specifier, image) {
    const nodes = image.sourceNodes();
    const properties = nodes.flatMap((node) => [...node.properties]);
    for (const [name, { value, place }] of properties.filter(([name]) => name.endsWith(`${specifier}s`))) {
        for (const [, label = '', rest = ''] of image.isOwn(place)
            ? value.matchAll(/&(\w+)((?:[^&]|&\s)*)/g)
            : []) {
            const wanted = Number((0, devicetree_1.referredNode)(nodes, label)?.properties.get(`#${specifier}-cells`)?.value.replace(/[<>]/g, ''));
            const given = countCells(rest);
            if (given === wanted)
                continue;
            const message = Number.isNaN(wanted)
                ? `${name} names &${label}, which has no #${specifier}-cells`
                : `${name} gives &${label} ${given} cells, and it takes ${wanted}`;
            const hint = Number.isNaN(wanted)
                ? `Name a node that has #${specifier}-cells.`
                : `Write ${wanted} after &${label}. Join flags as in (A | B).`;
            return { message, hint, places: [place] };
        }
    }
    return {};
}
function countCells(text) {
    const flatter = text.replace(/\([^()]*\)/g, ' 0 ');
    return flatter === text ? (text.match(/\w+/g)?.length ?? 0) : countCells(flatter);
}
function explainProblem(finding, image) {
    switch (finding.problem) {
        case 'undefined_label':
            return explainLabel(finding.subject, finding, image);
        case 'missing_property':
            return {
                hint: finding.subject.startsWith('pinctrl-')
                    ? PINS_HINT
                    : `Add the property "${finding.subject}" to the node.`,
            };
        case 'undeclared_property': {
            const advice = (0, renames_1.adviseUnknownName)(finding.subject, (0, bindings_1.propertiesOfBinding)(finding.binding, image), image.zephyrBase);
            return { hint: advice ?? "Correct the property's name; the binding lists the valid ones." };
        }
        case 'not_a_controller':
            return explainCellCount(finding.subject, image);
        case 'too_few_cells':
            return { hint: 'Give each cell that the controller asks for, as in <&gpio0 4 GPIO_ACTIVE_LOW>.' };
        case 'not_a_number':
            return { hint: 'If this is a macro, check its spelling, and #include its dt-bindings header.' };
        case 'malformed_value':
            return { hint: 'Write a number as <9600>, and a text in double quotes.' };
        default:
            return {};
    }
}
function explainDevicetree(finding, image) {
    const located = finding.places.length > 0 ? (0, devicetree_syntax_1.explainSyntax)(finding, image) : { places: locate(finding, image) };
    const explained = explainProblem(finding, image);
    return finding.places.length > 0 ? { ...explained, ...located } : { ...located, ...explained };
}
