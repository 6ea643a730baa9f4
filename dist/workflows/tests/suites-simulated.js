"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildSimulatedSuites = buildSimulatedSuites;
const node_path_1 = require("node:path");
const value_1 = require("../../formats/json/value");
const twister_suite_1 = require("../../formats/zephyr/twister-suite");
const source_files_1 = require("../../jobs/building/source-files");
const sources_1 = require("../../jobs/sources");
const files_1 = require("../../system/files");
const job_1 = require("../../zephyr/builds/job");
const west_output_1 = require("../../zephyr/builds/west-output");
const job_2 = require("../../zephyr/twister/job");
const scenarios_1 = require("../../zephyr/twister/scenarios");
const west_1 = require("../../zephyr/west");
const suites_plan_1 = require("./suites-plan");
const suites_report_1 = require("./suites-report");
async function listSuites(job, tests) {
    const { west, workspace } = tests;
    const outDir = job.file('twister-plan');
    const args = (0, job_2.twisterArguments)({ ...tests, outDir }, ['--dry-run']);
    const env = { ...(0, west_1.westEnvironment)(west, workspace), ZEPHYR_TOOLCHAIN_VARIANT: 'host' };
    const output = new west_output_1.WestOutput();
    const exit = await job.run({ program: west, args, cwd: workspace.dir, env }, (line) => output.read(line));
    return { exit, output, report: (0, value_1.tryParseJson)((0, files_1.readOrEmpty)((0, node_path_1.join)(outDir, 'testplan.json'))) };
}
async function buildSimulatedSuites(job, { tests, options }, builds) {
    const parts = [];
    async function build(suite) {
        const request = builds[(0, scenarios_1.scenarioOf)(suite, tests.scenarios)?.longName ?? ''];
        if (!request || ['filtered', 'skipped', 'error'].includes(suite.status ?? ''))
            return { suite };
        const subject = { app: request.app.name, board: tests.board };
        const part = await job.inPart({ kind: 'build', subject }, async (part) => {
            await (0, job_1.buildApp)(part, { ...request, dir: (0, node_path_1.join)(tests.outDir, suite.name) });
        });
        job.log(`${suite.name}, job ${part.id}: ${part.error ?? 'built.'}\n`);
        job.signal.throwIfAborted();
        if (part.status === 'complete' || (0, sources_1.hasSources)(job.project, part.id))
            parts.push(part.id);
        job.report({ simulated: part.result.simulated });
        if (part.error)
            return { suite: { ...(0, suites_report_1.withoutResults)(suite, 'error', part.error), testcases: [] } };
        return (0, suites_plan_1.planSuite)({ ...suite, status: 'not run' }, tests, options);
    }
    job.progress({ phase: 'testing' });
    const files = await (0, source_files_1.hashSources)(tests.path);
    const twister = await listSuites(job, tests);
    const plan = [];
    for (const suite of (0, twister_suite_1.suitesOf)(twister.report))
        plan.push(await build(suite));
    (0, sources_1.recordSources)(job, { dir: tests.path, workspace: tests.workspace }, files, { parts });
    return { twister, plan };
}
