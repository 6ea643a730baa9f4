"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readBinding = exports.isCompatible = exports.BINDINGS = void 0;
const node_path_1 = require("node:path");
const value_1 = require("../../formats/json/value");
const binding_1 = require("../../formats/zephyr/binding");
const glob_1 = require("../../system/glob");
const yaml_file_1 = require("../../system/yaml-file");
exports.BINDINGS = {
    kind: 'binding',
    entriesIn: (roots, reading) => roots
        .flatMap(({ dtsRoot, boardRoot }) => [
        ...(dtsRoot ? [dtsRoot] : []),
        ...(boardRoot ? (0, glob_1.globEntries)(boardRoot, 'boards/*/*/dts').map(node_path_1.dirname) : []),
    ])
        .flatMap((root) => reading.find((0, node_path_1.join)(root, 'dts/bindings'), /\.ya?ml$/))
        .flatMap((file) => {
        const text = reading.text(file);
        const name = /^compatible: *["']?([^"'\s]+)/m.exec(text)?.[1];
        const included = { name: (0, node_path_1.basename)(file), source: file };
        if (!name)
            return [included];
        const about = (key) => new RegExp(`^${key}:[ |>+-]*\\s*(.*(?:\\r?\\n[ \\t].*)*)`, 'm').exec(text)?.[1] ?? '';
        const properties = text.match(/^ +[\w,-]+(?=:\s*$)/gm) ?? [];
        const keywords = `${(0, node_path_1.basename)((0, node_path_1.dirname)(file))} ${properties.join('')} ${text.slice(text.indexOf('description:'))}`;
        return [
            included,
            { name, summary: `${about('title')} ${about('description')}`, keywords, source: file },
        ];
    }),
};
const isCompatible = (name) => !/\.ya?ml$/.test(name);
exports.isCompatible = isCompatible;
function contentOf(file) {
    const content = file && (0, yaml_file_1.readYamlIfSound)(file, (setting) => setting.value());
    return (0, value_1.isObject)(content) ? content : undefined;
}
const readBinding = (file, reference) => (0, binding_1.resolveBinding)(contentOf(file) ?? {}, (name) => contentOf(reference.of(exports.BINDINGS).sourcesOf(name)[0]));
exports.readBinding = readBinding;
