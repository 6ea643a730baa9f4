"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainDevicetreeMacro = explainDevicetreeMacro;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const search_1 = require("../../jobs/diagnosis/search");
const files_1 = require("../../system/files");
const devicetree_2 = require("../inspect/devicetree");
const device_1 = require("./device");
const partitions_1 = require("./partitions");
function didYouMean(name, candidates) {
    const close = (0, nearest_1.nearest)(name, candidates.map(devicetree_2.asToken));
    return close.length > 0 ? ` Did you mean ${close.join(', ')}?` : '';
}
function adviseLookup(way, name, image) {
    const overlay = image.userFile('overlay');
    const aliases = (0, devicetree_1.aliasesOf)(image.nodes()).map(([alias]) => alias);
    if (way === 'ALIAS')
        return `This board has no alias ${name}.${didYouMean(name, aliases)} Define it in ${overlay}: / { aliases { ${name.replaceAll('_', '-')} = &label; }; };`;
    if (way === 'CHOSEN')
        return `/chosen has no entry ${name}.${didYouMean(name, aliases)} Add it in ${overlay}.`;
    if (way === 'INST')
        return `No enabled node has the compatible ${name.replace(/^\d+_/, '')}. Add or enable one in ${overlay}.`;
    const labels = image.nodes().flatMap((node) => node.labels);
    return ((0, partitions_1.advisePartition)(name, image) ?? `This board has no node labelled ${name}.${didYouMean(name, labels)}`);
}
function advisePath(macro, image) {
    const [, steps, property] = /^DT_N((?:_S_[a-z\d_]+?)+)(?:_P_([a-z\d_]+?))?(?:_[A-OQRT-Z]|$)/.exec(macro) ?? [];
    if (!steps)
        return undefined;
    const path = steps.replaceAll('_S_', '/');
    const node = image.nodes().find((candidate) => (0, devicetree_2.asToken)(candidate.path) === path);
    if (!node)
        return `This board has no node ${path}. Add it in ${image.userFile('overlay')}.`;
    const names = [...node.properties.keys()];
    if (property && names.map(devicetree_2.asToken).includes(property))
        return `No binding declares ${property} for ${node.path}. Give the node a compatible, put it under a parent such as gpio-leds, or use /zephyr,user.`;
    return property && `${node.path} has no property ${property}.${didYouMean(property, names)}`;
}
function adviseUnusedOverlay(name, image) {
    const included = (0, files_1.readOrEmpty)((0, node_path_1.join)(image.dir, 'zephyr/zephyr.dts.d'));
    const unused = image.build.appFiles.filter((file) => file.endsWith('.overlay') && !included.includes((0, node_path_1.basename)(file)));
    const at = (0, search_1.findLine)(unused, (line) => new RegExp(`\\b${name}\\s*[:=]`).test((0, devicetree_2.asToken)(line)));
    if (!at)
        return undefined;
    return image.otherImage
        ? `${name} is in ${at.file}, which this image does not use. It takes ${image.userFile('overlay')}.`
        : `${name} is in ${at.file}, which this build did not use. It takes boards/BOARD.overlay, and app.overlay only where there is none.`;
}
function explainDevicetreeMacro({ subject, message, places }, image) {
    const macro = subject.replace(/^__device_dts_ord_/, '');
    if (/^\d+$/.test(macro))
        return (0, device_1.explainMissingDevice)(macro, false, places, image);
    const [, way, name = ''] = /^DT_(?:N_)?(ALIAS|NODELABEL|CHOSEN|INST)_([a-z\d_]+?)(?:_[A-Z]|$)/.exec(macro) ?? [];
    const hint = way
        ? (adviseUnusedOverlay(name, image) ?? adviseLookup(way, name, image))
        : advisePath(macro, image);
    return {
        kind: macro === subject ? 'devicetree' : 'device_ordinal',
        message: message.replace(/; did you mean .*/, ''),
        hint: hint ?? 'A devicetree macro names a node that does not exist. build_config shows the nodes.',
    };
}
