"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sampleSteps = sampleSteps;
const node_path_1 = require("node:path");
const yaml_file_1 = require("../../system/yaml-file");
const VARIES = [
    'extra_args',
    'extra_configs',
    'extra_conf_files',
    'extra_overlay_confs',
    'extra_dtc_overlay_files',
];
function compiles(pattern) {
    try {
        new RegExp(pattern);
        return true;
    }
    catch {
        return false;
    }
}
function patternsOf(harness) {
    const patterns = harness.get('regex').texts();
    const isOrdered = harness.get('type').text('') === 'multi_line' && harness.get('ordered').flag(true);
    return patterns.slice(0, isOrdered ? undefined : 1).filter(compiles);
}
function stepFor(pattern) {
    const isPlain = /^(?:[^\\.*+?^$()[\]{}|]|\\\W)+$/.test(pattern);
    const text = isPlain ? pattern.replace(/\\(\W)/g, '$1') : pattern;
    return `${isPlain ? 'expect' : 'match'}: '${text.trimEnd().replaceAll("'", "''").replaceAll('\n', '\\n')}'`;
}
function sampleSteps(sampleDir) {
    const patterns = (0, yaml_file_1.readYamlIfSound)((0, node_path_1.join)(sampleDir, 'sample.yaml'), (file) => {
        const plain = file
            .get('tests')
            .entries()
            .map(([, test]) => test)
            .filter((test) => VARIES.every((key) => !test.get(key).optional));
        return [...plain, file.get('common')]
            .map((test) => patternsOf(test.get('harness_config')))
            .find((found) => found.length > 0);
    });
    return (patterns ?? []).map(stepFor);
}
