"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.openScenario = openScenario;
exports.resolveScenario = resolveScenario;
const read_1 = require("../../steps/read");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const yaml_file_1 = require("../../system/yaml-file");
const invoke_1 = require("../../tool/invoke");
const user_path_1 = require("../../tool/user-path");
const validate_1 = require("../../tool/validate");
const request_1 = require("../run/request");
const tools_1 = require("../tools");
const find_1 = require("./find");
const CALL_ONLY = ['scenario', 'session_id', 'background', 'wait_s'];
const SOURCES = ['app', 'module_name', 'firmware_path'];
const PATHS = ['firmware_path', 'workspace_path'];
const RIVALS = [
    [['steps'], request_1.SHORT_FORM],
    [['station'], ['simulate']],
    [['app'], ['module_name', 'build_target', 'firmware_path']],
    [['module_name'], ['firmware_path']],
];
function openScenario(context, path) {
    const root = (0, yaml_file_1.readYamlFile)((0, user_path_1.resolveUserPath)(context, path), 'INVALID_ARGUMENTS');
    if (root.kind !== 'map')
        root.refuse('must hold arguments of run_firmware, such as "board:" and "steps:"');
    const misplaced = CALL_ONLY.find((name) => root.get(name).isWritten);
    if (misplaced)
        root.get(misplaced).refuse('belongs in the call, not in a scenario');
    root.withKeys(...Object.keys(tools_1.runFirmware.parameters).filter((name) => !CALL_ONLY.includes(name)));
    return { path, name: (0, find_1.scenarioName)(path), root };
}
function argumentOf(setting, { type }) {
    if (setting.key === 'steps')
        return (0, read_1.readSteps)(setting).map(({ given }) => given);
    if (PATHS.includes(setting.key) || (setting.key === 'app' && (0, files_1.isFolder)(setting.path())))
        return setting.path();
    if (type === 'boolean')
        return setting.flag();
    if (type !== 'list' && type !== 'words')
        return setting.text();
    return setting.kind === 'list' ? setting.texts() : type === 'list' ? [setting.text()] : setting.text();
}
const isLeftOut = (value) => value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);
function argumentsOf(context, { path, root }, call) {
    const isPassed = (name) => Boolean(call[name]);
    const dropped = RIVALS.flatMap(([one, other]) => [
        ...(one.some(isPassed) ? other : []),
        ...(other.some(isPassed) ? one : []),
    ]);
    const own = Object.entries(tools_1.runFirmware.parameters)
        .filter(([name]) => root.get(name).isWritten && !dropped.includes(name))
        .map(([name, parameter]) => [name, argumentOf(root.get(name), parameter)]);
    const merged = { ...Object.fromEntries(own), ...call };
    if (SOURCES.some((name) => name in merged))
        return merged;
    const owner = (0, find_1.ownerOf)(context, path);
    return owner
        ? { ...owner, ...merged }
        : root.refuse('lies in no scenarios/ folder of an app or module. Add app: or module_name:, or pass one');
}
function resolveScenario(context, scenario, given, claim) {
    const { path, name, root } = scenario;
    const call = Object.fromEntries(Object.entries(given).filter(([, value]) => !isLeftOut(value)));
    try {
        const args = (0, invoke_1.admitArguments)(tools_1.runFirmware, argumentsOf(context, scenario, call), context);
        const resolved = (0, request_1.resolveRun)(args, context, claim);
        const { script } = resolved.request;
        const ownSteps = script.steps && !('steps' in call) ? root.get('steps').items() : [];
        script.origin = { file: path, lines: ownSteps.map(({ line }) => line) };
        return { ...resolved, subject: { ...resolved.subject, scenario: name } };
    }
    catch (error) {
        if (error instanceof validate_1.InvalidArgument && !(error.argument in call))
            root.get(error.argument).refuse(error.reason);
        if (!(error instanceof failure_1.Failure) || 'file' in error.details)
            throw error;
        throw new failure_1.Failure(error.code, `${path}: ${error.message}`, error.details);
    }
}
