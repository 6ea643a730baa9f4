"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.originOf = originOf;
exports.projectOfRecord = projectOfRecord;
exports.gatesOf = gatesOf;
const node_path_1 = require("node:path");
const fields_1 = require("../blueprint/fields");
const files_1 = require("../blueprint/files");
const failure_1 = require("../system/failure");
const files_2 = require("../system/files");
const project_1 = require("../system/project");
const gates_config_1 = require("./gates-config");
const homeOf = (project) => (0, node_path_1.dirname)((0, files_1.blueprintFolder)(project));
function setsGates(project) {
    try {
        return (0, gates_config_1.readGates)(project).size > 0;
    }
    catch {
        return true;
    }
}
function originOf(project) {
    const fromHome = (path) => (0, node_path_1.relative)(homeOf(project), path).replaceAll(node_path_1.sep, '/');
    const { dir, configFile } = project;
    return {
        project_dir: fromHome(dir) || undefined,
        config_file: configFile && setsGates(project) ? fromHome(configFile) : undefined,
    };
}
function projectOfRecord(caller, { project_dir = '.', config_file }) {
    const home = homeOf(caller);
    const config = config_file && (0, node_path_1.resolve)(home, config_file);
    if (config && !(0, files_2.isFile)(config))
        throw new failure_1.Failure('CONFIG_NOT_FOUND', `${config}, which has this record's gates, does not exist. Restore it, or correct config_file in the record.`);
    const { workspace, configFile } = caller;
    return (0, project_1.locateProject)({ project: (0, node_path_1.resolve)(home, project_dir), config: config ?? configFile, workspace });
}
function gatesOf(caller) {
    const known = new Map();
    const read = (origin) => {
        const own = projectOfRecord(caller, origin);
        const found = [homeOf(caller), own.dir].map((dir) => ({ ...caller, dir, configFile: undefined }));
        return [...found, own, caller].map(gates_config_1.readGates);
    };
    return (phase, origin) => {
        const key = `${origin.project_dir}\0${origin.config_file}`;
        const configs = known.get(key) ?? read(origin);
        known.set(key, configs);
        return [...new Set(configs.flatMap((gates) => gates.get((0, fields_1.phaseKey)(phase)) ?? []))];
    };
}
