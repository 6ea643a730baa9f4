"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasOtherCommand = exports.readPartJobs = void 0;
const sources_1 = require("../jobs/sources");
const store_1 = require("../jobs/store");
const plan_1 = require("../modules/plan");
const context_1 = require("../tool/context");
const module_request_1 = require("./module-request");
const readPartJobs = (project, { id, kind }) => Promise.all((kind === 'tests' ? (0, sources_1.partJobsOf)(project, id) : []).map((part) => (0, store_1.readJob)(project, part)));
exports.readPartJobs = readPartJobs;
const hasOtherCommand = (project, jobs) => jobs.some(({ module, subject: { module_name, build_target } }) => {
    if (!module || module_name === undefined)
        return false;
    const request = (0, module_request_1.resolveModuleBuild)({ project, caller: (0, context_1.localCaller)() }, { module_name, build_target });
    return !('plan' in request) || (0, plan_1.recipeOf)(request.plan) !== module.recipe;
});
exports.hasOtherCommand = hasOtherCommand;
