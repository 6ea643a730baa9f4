"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readGates = readGates;
const node_path_1 = require("node:path");
const fields_1 = require("../blueprint/fields");
const files_1 = require("../blueprint/files");
const gatekeeper_1 = require("../blueprint/gatekeeper");
const record_folder_1 = require("../blueprint/record-folder");
const run_1 = require("../blueprint/run");
const run_phases_1 = require("../blueprint/run-phases");
const tools_1 = require("../blueprint/tools");
const nearest_1 = require("../formats/text/nearest");
const config_1 = require("../system/config");
const failure_1 = require("../system/failure");
const files_2 = require("../system/files");
const paths_1 = require("../system/paths");
const project_1 = require("../system/project");
const yaml_file_1 = require("../system/yaml-file");
const LIKE_A_CONFIG = /^\.?bring-?up\.(ya?ml|json)(\.txt|\.ya?ml)?$/i;
const KNOWN_PHASES = [...run_phases_1.PIPELINE_PHASES, ...tools_1.CYCLE_PHASES];
function someRunHas(project, phase) {
    const folder = new record_folder_1.RecordFolder((0, files_1.blueprintFolder)(project), run_1.RUNS);
    return folder.files().some((file) => {
        try {
            const stored = folder.read(file);
            return stored && (0, run_phases_1.readRun)(stored.document.value).phases.some(({ name }) => (0, fields_1.phaseKey)(name) === phase);
        }
        catch {
            return false;
        }
    });
}
const itemsOf = (setting) => (setting.kind === 'list' ? setting.items() : [setting]);
const entriesOf = (setting) => setting.kind === 'map' ? setting.entries() : [];
const namesDemand = (setting) => itemsOf(setting).some((item) => item.kind === 'scalar' && gatekeeper_1.DEMANDS.some((demand) => demand === item.text().toLowerCase()));
function refuseNestedGates(parent) {
    for (const [key, setting] of entriesOf(parent)) {
        const isGate = ([name, value]) => KNOWN_PHASES.includes((0, fields_1.phaseKey)(name)) ? value.kind !== 'map' : name !== 'path' && namesDemand(value);
        if (/^gates?$/i.test(key) && (setting.kind !== 'map' || entriesOf(setting).some(isGate)))
            setting.refuse('is indented, so it sets no gate. Move gates: to the start of its line');
        if (KNOWN_PHASES.includes((0, fields_1.phaseKey)(key)) && namesDemand(setting))
            setting.refuse('looks like a gate, but is not under gates:. Move it there');
        refuseNestedGates(setting);
    }
}
function refuseStrayGates(project) {
    const root = (0, config_1.readConfig)(project);
    const gates = root.get('gates');
    const sections = config_1.CONFIG_SECTIONS;
    for (const [key, setting] of root.entries()) {
        if (key === 'gates' || ((0, config_1.isAnchorHome)(key) && gates.kind))
            continue;
        const isStray = !sections.includes(key) && !(0, config_1.isAnchorHome)(key);
        const mayBeGate = namesDemand(setting) || KNOWN_PHASES.includes((0, fields_1.phaseKey)(key)) || (gates.isWritten && !gates.kind);
        if (isStray && mayBeGate)
            setting.refuse('looks like a gate, but is not under gates:. Indent it there');
        refuseNestedGates(setting);
    }
}
function configLookalikes(folder) {
    try {
        return (0, files_2.listFolder)(folder).flatMap(({ name }) => (LIKE_A_CONFIG.test(name) ? (0, node_path_1.join)(folder, name) : []));
    }
    catch {
        return [];
    }
}
function refuseUnreadGates(project) {
    if (project.configFile)
        return;
    const config = (0, project_1.findConfigFile)(project);
    const folders = (0, paths_1.foldersUpward)(project.dir).filter((folder) => !config || (0, paths_1.isInside)((0, node_path_1.dirname)(config), folder));
    const unread = folders
        .flatMap(configLookalikes)
        .find((file) => (0, files_2.isFile)(file) && !(0, project_1.isPlanted)(file) && (0, paths_1.realPath)(file) !== (0, paths_1.realPath)(config ?? '') && hasGates(file));
    if (!unread)
        return;
    const cure = config ? `${config} is read instead. Move them there` : 'it is not read. Name it bringup.yaml';
    throw new failure_1.Failure('CONFIG_INVALID', `${unread} has gates, but ${cure}.`, { file: unread });
}
function hasGates(file) {
    return entriesOf((0, yaml_file_1.readYamlFile)(file, 'CONFIG_INVALID').get('gates')).length > 0;
}
function readGates(project) {
    const gates = new Map();
    const section = (0, config_1.configSection)(project, 'gates');
    refuseStrayGates(project);
    refuseUnreadGates(project);
    for (const [name, setting] of section.entries()) {
        const phase = (0, fields_1.phaseKey)(name);
        const [meant] = KNOWN_PHASES.includes(phase) ? [] : (0, nearest_1.nearest)(phase, KNOWN_PHASES, 1);
        if (meant && !someRunHas(project, phase))
            setting.refuse(`is no phase of any run. Did you mean ${meant}?`);
        const demands = itemsOf(setting).map((item) => item.choice(gatekeeper_1.DEMANDS));
        gates.set(phase, [...new Set([...(gates.get(phase) ?? []), ...demands])]);
    }
    return gates;
}
