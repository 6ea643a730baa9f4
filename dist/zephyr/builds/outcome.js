"use strict";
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
async function ofSuccess(project, facts, warnings) {
    const explained = { ...(0, blank_result_1.blankResult)(facts), ...(await (0, build_1.explainBuild)(warnings, facts)) };
    if (facts.args.partial)
        return { fields: explained };
    const { all, main, images } = (0, layout_1.findArtifacts)(facts.dir);
    const memory = images.flatMap((image) => (0, size_history_1.rememberSizes)(project, facts.dir, image).map((use) => ({ image: image.name, ...use })));
    return {
        fields: { ...explained, artifact_path: main ?? null, artifacts: all, memory },
        image: (0, describe_1.describeBuild)(facts.dir),
        failure: (0, memory_budget_1.judgeBudget)(facts.budget ?? [], memory),
    };
}
async function ofFailure(facts, causes) {
    const explained = await (0, build_1.explainBuild)(causes, facts);
    return {
        fields: { ...(0, blank_result_1.blankResult)(facts), ...explained },
        failure: new failure_1.Failure('BUILD_FAILED', (0, report_1.describeFailure)('The build failed', explained.diagnostics)),
    };
}
