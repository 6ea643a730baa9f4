"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.placeInScenarioFile = placeInScenarioFile;
const node_path_1 = require("node:path");
const finding_1 = require("../../formats/diagnostics/finding");
const files_1 = require("../../system/files");
const yaml_file_1 = require("../../system/yaml-file");
const scenarios_1 = require("./scenarios");
function childrenOf(setting) {
    if (setting.kind === 'list')
        return setting.items().map((item, index) => [String(index), item]);
    return setting.kind === 'map' ? setting.entries() : [];
}
function settingsAt(setting, [key, ...rest]) {
    if (key === undefined)
        return [setting];
    return childrenOf(setting).flatMap(([name, child]) => key === name || key === finding_1.ANY_SCENARIO ? settingsAt(child, rest) : []);
}
const partsHolding = (setting, word) => (setting.kind === 'list' ? setting.items() : [setting]).filter((part) => part.kind === 'scalar' && part.text().split(/\s+/).includes(word));
function placeInScenarioFile(folder, { keys, holding }) {
    const file = scenarios_1.SCENARIO_FILES.map((name) => (0, node_path_1.join)(folder, name)).find(files_1.isFile);
    if (!file)
        return { file: folder };
    const root = (0, yaml_file_1.readYamlFile)(file);
    const at = (path) => settingsAt(root, path).flatMap((found) => (holding ? partsHolding(found, holding) : found));
    const own = at(keys);
    const [found, another] = own.length > 0 || keys.length < 3 ? own : at(['common', ...keys.slice(2)]);
    return { file, line: another ? undefined : found?.line };
}
