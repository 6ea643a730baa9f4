"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.ofSuccess = ofSuccess;
exports.ofFailure = ofFailure;
const describe_1 = require("../../jobs/built/describe");
const layout_1 = require("../../jobs/built/layout");
const report_1 = require("../../jobs/diagnosis/report");
const failure_1 = require("../../system/failure");
const build_1 = require("../explain/build");
const size_history_1 = require("../inspect/size-history");
const blank_result_1 = require("./blank-result");
const memory_budget_1 = require("./memory-budget");
const failed = (fields) => ({
    fields,
    failure: new failure_1.Failure('BUILD_FAILED', (0, report_1.describeFailure)('The build failed', fields.diagnostics)),
});
async function ofSuccess(project, facts, warnings) {
    const explained = { ...(0, blank_result_1.blankResult)(facts), ...(await (0, build_1.explainBuild)(warnings, facts)) };
    if (facts.args.partial)
        return { fields: explained };
    const { all, main, images } = (0, layout_1.findArtifacts)(facts.dir);
    const misplaced = images.length > 1 ? (await Promise.resolve().then(() => __importStar(require('./placement')))).misplacedImages(facts.app.path, facts.dir, images) : [];
    if (misplaced.length > 0)
        return failed({ ...explained, diagnostics: [...misplaced, ...explained.diagnostics] });
    const memory = images.flatMap((image) => (0, size_history_1.rememberSizes)(project, facts.dir, image).map((use) => ({ image: image.name, ...use })));
    return {
        fields: { ...explained, artifact_path: main ?? null, artifacts: all, memory },
        image: (0, describe_1.describeBuild)(facts.dir),
        failure: (0, memory_budget_1.judgeBudget)(facts.budget ?? [], memory),
    };
}
async function ofFailure(facts, causes) {
    return failed({ ...(0, blank_result_1.blankResult)(facts), ...(await (0, build_1.explainBuild)(causes, facts)) });
}
