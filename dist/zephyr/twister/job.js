"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runTwister = void 0;
exports.twisterArguments = twisterArguments;
exports.callTwister = callTwister;
exports.saveReport = saveReport;
exports.conclude = conclude;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const value_1 = require("../../formats/json/value");
const twister_report_1 = require("../../formats/zephyr/twister-report");
const twister_suite_1 = require("../../formats/zephyr/twister-suite");
const report_1 = require("../../jobs/diagnosis/report");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const west_output_1 = require("../builds/west-output");
const folder_1 = require("../folders/folder");
const failures_1 = require("./failures");
const kept_builds_1 = require("./kept-builds");
const last_run_1 = require("./last-run");
const results_1 = require("./results");
const scenarios_1 = require("./scenarios");
function keepingOption({ workspace }) {
    const option = '--aggressive-no-clean';
    const parser = (0, node_path_1.join)(workspace.zephyrBase ?? '', 'scripts/pylib/twister/twisterlib/environment.py');
    return (0, files_1.readOrEmpty)(parser).includes(option) ? option : '--no-clean';
}
function twisterArguments(request, moreArgs) {
    const { path, board, outDir, selected, options } = request;
    return [
        ...['twister', '-T', path, '-p', board, '-O', outDir, '-v', '--force-toolchain'],
        ...moreArgs,
        ...selected.flatMap((name) => ['-s', name]),
        ...options.words,
    ];
}
function twisterCommand(request, kept, moreArgs) {
    const args = twisterArguments(request, [
        ...(kept.fresh.length > 0 ? [keepingOption(request)] : []),
        ...moreArgs,
    ]);
    return { program: request.west, args, cwd: request.workspace.dir, env: kept.environment };
}
function keepJunit(job, { outDir }) {
    const file = (0, node_path_1.join)(outDir, 'twister_report.xml');
    if (!(0, files_1.isFile)(file))
        return null;
    (0, node_fs_1.copyFileSync)(file, job.file('junit.xml'));
    return job.file('junit.xml');
}
const reportFile = ({ outDir }) => (0, node_path_1.join)(outDir, 'twister.json');
async function callTwister(job, request, moreArgs = []) {
    job.progress({ phase: 'testing' });
    const inputs = await (0, kept_builds_1.inputsOfTests)(job, request);
    const kept = new kept_builds_1.KeptBuilds(request, inputs);
    (0, last_run_1.forgetLastRun)(request);
    kept.prepare();
    const output = new west_output_1.WestOutput();
    const exit = await job.run(twisterCommand(request, kept, moreArgs), (line) => {
        output.read(line);
        const [, done, total] = /^INFO +- +(\d+)\/(\d+) /.exec(line) ?? [];
        if (done)
            job.progress({ phase: 'testing', done: Number(done), total: Number(total) });
    });
    await inputs.finish([...request.workspace.settingsFiles, ...(await kept.remember())]);
    const report = (0, value_1.tryParseJson)((0, files_1.readOrEmpty)(reportFile(request)));
    (0, last_run_1.rememberRun)(request, moreArgs, { scenariosDigest: kept.scenariosDigest, report });
    return { exit, output, report };
}
function saveReport(job, { board }, twister, testsuites) {
    const { environment, ...others } = twister.report;
    const report = {
        ...others,
        environment: { ...environment, run_date: new Date().toISOString() },
        testsuites,
    };
    const files = { report: job.file('twister.json'), junit: job.file('junit.xml') };
    (0, node_fs_1.writeFileSync)(files.report, JSON.stringify(report, null, 2));
    (0, node_fs_1.writeFileSync)(files.junit, (0, twister_suite_1.toJunit)(board, testsuites));
    job.report(files);
    return report;
}
async function conclude(job, request, { exit, output, report }) {
    if (report !== undefined) {
        job.report({ output: '' });
        await (0, results_1.reportSuites)(job, (0, twister_report_1.readTwisterReport)(report), request);
        if (exit.ok)
            return;
    }
    else if (request.scenarios.length === 0) {
        throw new failure_1.Failure('TESTS_FAILED', `No test was found under ${request.path}. Name a folder that has a ${scenarios_1.SCENARIO_FILES.join(' or ')}, or add a testcase.yaml such as "tests: { app.unit: {} }".`, { output: '' });
    }
    const diagnostics = await (0, failures_1.explainTwisterOutput)(output, request);
    throw new failure_1.Failure('TESTS_FAILED', (0, report_1.describeFailure)(`twister ${exit.description}`, diagnostics), {
        diagnostics,
    });
}
const runTwister = (job, request) => job.exclusively((0, folder_1.lockOf)(request.outDir), async () => {
    const twister = await callTwister(job, request);
    if (twister.report !== undefined)
        job.report({ report: reportFile(request), junit: keepJunit(job, request) });
    await conclude(job, request, twister);
});
exports.runTwister = runTwister;
