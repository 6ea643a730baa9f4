"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.scenarioOf = exports.SCENARIO_FILES = void 0;
exports.findScenarios = findScenarios;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const yaml_file_1 = require("../../system/yaml-file");
exports.SCENARIO_FILES = ['testcase.yaml', 'sample.yaml', 'tests.yaml'];
function findScenarios(root, zephyrBase, dir = root) {
    const folder = (0, node_path_1.relative)(zephyrBase && (0, paths_1.isInside)(zephyrBase, root) ? zephyrBase : root, dir).replaceAll(node_path_1.sep, '/');
    return (0, files_1.listFolder)(dir).flatMap((entry) => {
        const path = (0, node_path_1.join)(dir, entry.name);
        if (entry.isDirectory())
            return /^(\.|build$|twister-out)/.test(entry.name) ? [] : findScenarios(root, zephyrBase, path);
        if (!exports.SCENARIO_FILES.includes(entry.name))
            return [];
        const file = (0, yaml_file_1.readYamlFile)(path);
        return file
            .get('tests')
            .entries()
            .map(([id, own]) => {
            const hasFilter = [own, file.get('common')].some((each) => each.get('filter').isWritten);
            return { id, dir, longName: node_path_1.posix.join(folder, id), hasFilter };
        });
    });
}
const scenarioOf = ({ name }, scenarios) => scenarios.find(({ longName }) => name === longName) ??
    scenarios.find(({ id }) => name === id || name.endsWith(`/${id}`));
exports.scenarioOf = scenarioOf;
