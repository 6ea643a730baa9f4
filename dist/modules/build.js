"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildPlanned = buildPlanned;
const node_path_1 = require("node:path");
const inputs_1 = require("../jobs/building/inputs");
const outcome_1 = require("../jobs/building/outcome");
const outputs_1 = require("../jobs/building/outputs");
const describe_1 = require("../jobs/built/describe");
const report_1 = require("../jobs/diagnosis/report");
const digest_1 = require("../system/digest");
const failure_1 = require("../system/failure");
const paths_1 = require("../system/paths");
const budget_1 = require("../tool/budget");
const diagnosis_1 = require("./diagnosis");
const image_1 = require("./image");
const make_watch_1 = require("./make-watch");
const outputs_2 = require("./outputs");
const plan_1 = require("./plan");
const product_1 = require("./product");
const runner_1 = require("./runner");
const all_1 = require("./systems/all");
const ARTIFACTS_SHARE = 0.25;
function describeArtifacts(job, { made, seen = [] }) {
    const all = [...new Set([...made, ...seen])];
    const artifacts = (0, budget_1.fitInAnswer)(all, ARTIFACTS_SHARE);
    const omitted = all.length - artifacts.length;
    if (omitted > 0)
        job.log(all.map((artifact) => `artifact: ${artifact}\n`).join(''));
    const more = omitted > 0 ? `${omitted} more: see build_log with contains "artifact: ".` : undefined;
    return { artifact_path: (0, image_1.soleImage)(all), artifacts, more_artifacts: more };
}
async function buildInFolder(job, plan) {
    const { project } = job;
    const { dir, system, target } = plan;
    const memory = `${(0, outputs_1.memoryOf)(project, 'modules', dir, target)}-`;
    const outputs = (0, outputs_1.readOutputs)(project, dir);
    const inputs = await inputs_1.BuildInputs.take(job, { dir, memory, isOutput: (path) => outputs.has(path) });
    if (/^(dist|real)?clean$/.test(target))
        inputs.withholdAsEvidence();
    const isSource = (path) => inputs.sources.has(path) && !outputs.has(path);
    const makeWatch = new make_watch_1.MakeWatch(job, `${memory}make.json`, dir, inputs);
    const sources = [...inputs.sources.keys()].filter(isSource).map((path) => (0, node_path_1.join)(dir, path));
    const tools = new runner_1.JobToolRunner(job, plan, new outputs_2.OutputWatch(project, plan, isSource), makeWatch, sources);
    const handWritten = () => [...inputs.sources.keys(), ...inputs.changed]
        .filter((path) => (0, outputs_1.looksWrittenByHand)(dir, path))
        .map((path) => (0, node_path_1.resolve)(dir, path));
    job.progress({ phase: 'building' });
    const ending = await all_1.SYSTEMS[system]
        .build(plan, tools)
        .then((products) => (0, product_1.refuseHiddenErrors)(products, tools.output, handWritten()))
        .catch((error) => ({ error }));
    const { made = [], alsoMade = [], read = [], watched } = 'error' in ending ? {} : ending;
    await (0, outputs_1.recordOutputs)(project, dir, inputs.sources, {
        made: await (0, product_1.withoutSources)([...made, ...alsoMade], dir, inputs),
        read,
    });
    const alsoRead = await makeWatch.finish(watched, read);
    await inputs.finish([...read, ...alsoRead], { andEarlier: 'error' in ending });
    const failed = 'error' in ending && ending.error instanceof runner_1.ToolFailure ? ending.error : undefined;
    const { output } = failed ?? tools;
    const layout = (0, diagnosis_1.layoutOf)(plan, inputs, output);
    const warnings = (0, diagnosis_1.keepWarnings)(`${memory}warnings.json`, plan, inputs, output, layout);
    if (!('error' in ending)) {
        const facts = {
            sources: [...inputs.sources.keys()],
            hasBuilt: (file) => makeWatch.hasBuilt(file),
        };
        job.describeModule({ recipe: (0, plan_1.recipeOf)(plan), is_product: (0, product_1.isProduct)(plan, ending, facts) });
        const fields = { ...(0, diagnosis_1.explainModuleFindings)(warnings, layout, output), ...describeArtifacts(job, ending) };
        return { fields, image: fields.artifact_path ? (0, describe_1.describeFile)(fields.artifact_path) : undefined };
    }
    if (!failed)
        throw ending.error;
    const found = (0, diagnosis_1.explainModuleFindings)(output.causes(output.log.tellingLines() || `${failed.message}.`), layout, output);
    return {
        fields: { ...found, artifacts: [] },
        failure: new failure_1.Failure('BUILD_TOOL_ERROR', (0, report_1.describeFailure)(failed.message, found.diagnostics)),
    };
}
async function buildPlanned(job, plan) {
    job.report({ artifacts: [], diagnostics: [] });
    const lock = (0, node_path_1.join)(job.project.stateDir, 'locks', `module-${(0, digest_1.digest)((0, paths_1.realPath)(plan.dir))}`);
    return (0, outcome_1.deliver)(job, await job.exclusively(lock, () => buildInFolder(job, plan)));
}
