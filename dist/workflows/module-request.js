"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.findBuildables = findBuildables;
exports.resolveModuleBuild = resolveModuleBuild;
const nearest_1 = require("../formats/text/nearest");
const text_1 = require("../formats/text/text");
const find_1 = require("../modules/find");
const plan_1 = require("../modules/plan");
const system_1 = require("../modules/systems/system");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const project_1 = require("../system/project");
const apps_1 = require("../zephyr/apps");
const request_1 = require("../zephyr/builds/request");
const folder_1 = require("../zephyr/folders/folder");
const workspace_1 = require("../zephyr/workspace");
const MODULE_CODES = {
    INVALID_ARGUMENTS: 'BUILD_CONFIG_INVALID',
    WORKSPACE_NOT_FOUND: 'BUILD_CONFIG_INVALID',
    WEST_NOT_FOUND: 'BUILD_TOOL_ERROR',
};
function findBuildables(asker) {
    const workspace = (0, project_1.defaultWorkspace)(asker.project);
    const apps = workspace && (0, files_1.isFolder)(workspace) ? (0, apps_1.findApps)(asker, (0, workspace_1.findWorkspace)(asker)) : [];
    const modules = (0, find_1.findModules)(asker).map((module) => 'failure' in module
        ? module
        : { ...module, isApp: module.declaredTargets.size === 0 && (0, apps_1.callsZephyr)(module.path) });
    const names = new Set(modules.map(({ name }) => name));
    const paths = new Set(modules.map((module) => 'path' in module && module.path));
    const others = apps
        .filter(({ path }) => !paths.has(path))
        .map(({ name, path }) => ({
        name: names.has(name) ? `apps/${name}` : name,
        path,
        isApp: true,
        isDeclared: false,
        declaredTargets: new Map(),
    }));
    return [...modules, ...others];
}
function requestForApp(asker, { name, path }, target, pristine) {
    const board = target === 'default' ? (0, folder_1.builtBoards)(path)[0] : target;
    if (board === undefined)
        throw (0, system_1.invalidBuild)(`${name} is a Zephyr app that has not been built yet. Name a board as build_target; see list_boards.`);
    try {
        (0, folder_1.checkBoard)(board, 'build_target');
        return { name, target: board, zephyr: (0, request_1.resolveBuild)(asker, { app: path, board, pristine }) };
    }
    catch (error) {
        const code = error instanceof failure_1.Failure && MODULE_CODES[error.code];
        throw code ? new failure_1.Failure(code, error.message) : error;
    }
}
function resolveModuleBuild(asker, given) {
    const { module_name: name, build_target: target = 'default', clean_build: clean = false } = given;
    const all = findBuildables(asker);
    const module = all.find((candidate) => candidate.name === name);
    if (!module) {
        const advice = (0, nearest_1.suggest)(name, all.map((candidate) => candidate.name));
        throw new failure_1.Failure('MODULE_NOT_FOUND', `No module "${(0, text_1.clip)(name, 60)}". ${advice} A module is a folder in modules/ or packages/ of ${(0, find_1.modulesHome)(asker)}, or is declared in the config.`);
    }
    if ('failure' in module)
        throw module.failure;
    return module.isApp
        ? requestForApp(asker, module, target === 'default' ? (given.board ?? target) : target, clean)
        : { name, target, plan: (0, plan_1.planBuild)(module, target, clean) };
}
