"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listModules = listModules;
exports.startModuleBuild = startModuleBuild;
const start_1 = require("../jobs/start");
const plan_1 = require("../modules/plan");
const status_1 = require("../modules/status");
const failure_1 = require("../system/failure");
const budget_1 = require("../tool/budget");
const folder_1 = require("../zephyr/folders/folder");
const module_request_1 = require("./module-request");
const TARGETS_SHOWN = 40;
function describeModule(module) {
    if ('failure' in module)
        return { name: module.name, path: null, targets: [], error: module.failure.message };
    const { name, path, isApp, isDeclared } = module;
    try {
        const targets = isApp ? (0, folder_1.builtBoards)(path) : (0, plan_1.targetsOf)(module);
        if (!targets)
            return isDeclared
                ? { name, path, targets: [], error: 'It has no build file and no targets.' }
                : undefined;
        return {
            name,
            path,
            targets: targets.slice(0, TARGETS_SHOWN),
            more_targets: Math.max(0, targets.length - TARGETS_SHOWN) || undefined,
            zephyr_app: isApp || undefined,
        };
    }
    catch (error) {
        return { name, path, targets: [], error: (0, failure_1.toFailure)(error).message };
    }
}
function listModules({ offset }, context) {
    const all = (0, module_request_1.findBuildables)(context).flatMap((module) => describeModule(module) ?? []);
    const { page, ...position } = (0, budget_1.pageOf)(all.slice(offset), offset, all.length);
    return { modules: page, ...position };
}
async function startModuleBuild(args, context) {
    const input = (0, module_request_1.resolveModuleBuild)(context, args);
    const subject = { module_name: input.name, build_target: input.target };
    const request = {
        kind: 'module',
        subject,
        runner: require.resolve('./module-job'),
        input,
        shareable: true,
    };
    return (0, status_1.moduleResult)(await (0, start_1.runJob)(context, request, { ...args, background: args.async_execution }));
}
