"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.run = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const root_cause_1 = require("../formats/diagnostics/root-cause");
const json_1 = require("../formats/json");
const text_1 = require("../formats/text");
const twister_report_1 = require("../formats/twister-report");
const diagnostics_1 = require("../jobs/diagnostics");
const sources_1 = require("../jobs/sources");
const digest_1 = require("../system/digest");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const paths_1 = require("../system/paths");
const build_folder_1 = require("./build-folder");
const build_output_1 = require("./build-output");
const ccache_1 = require("./ccache");
const build_1 = require("./explain/build");
const freshness_1 = require("./freshness");
const scenarios_1 = require("./scenarios");
const west_1 = require("./west");
const folderOf = ({ scenarios, path }, suite) => scenarios.find(({ id }) => suite === id || suite.endsWith(`/${id}`))?.dir ?? path;
function testedFolder({ path, workspace }) {
    const above = (0, paths_1.foldersUpward)((0, node_path_1.dirname)(path)).filter((folder) => !(0, paths_1.isInside)(folder, workspace.dir));
    return (above.find((folder) => (0, files_1.isFile)((0, node_path_1.join)(folder, 'prj.conf')) && (0, files_1.isFile)((0, node_path_1.join)(folder, 'CMakeLists.txt'))) ?? path);
}
function locate(failure, request) {
    const { dir, zephyrBase = dir } = request.workspace;
    const suiteDir = folderOf(request, failure.suite);
    const roots = {
        WEST_TOPDIR: dir,
        ZEPHYR_BASE: zephyrBase,
        CMAKE_SOURCE_DIR: suiteDir,
    };
    const expanded = failure.file?.replace(/^(WEST_TOPDIR|ZEPHYR_BASE|CMAKE_SOURCE_DIR)/, (name) => roots[name] ?? name);
    return { ...failure, file: expanded && (0, node_path_1.resolve)(suiteDir, expanded) };
}
async function diagnose(output, request, app, dir) {
    const findings = (0, root_cause_1.rootCauseFirst)(output.log.finish(), output.log.tellingLines());
    const scene = {
        ...request,
        app: { path: app },
        dir,
        appFiles: (0, freshness_1.filesUnder)(app),
        fragments: output.fragments,
        mapFile: output.log.mapFile,
    };
    return (await (0, build_1.explainBuild)(findings, scene)).diagnostics;
}
function diagnoseSuite({ name, buildLog = '' }, request, outDir) {
    const output = new build_output_1.BuildOutput(() => { });
    for (const line of buildLog.split('\n'))
        output.read((0, text_1.clip)(line, 8 * limits_1.KiB));
    const dir = /Build files have been written to: (.+)/.exec(buildLog)?.[1] ?? (0, node_path_1.join)(outDir, request.board, name);
    return diagnose(output, request, folderOf(request, name), dir);
}
async function reportSuites(job, suites, request, outDir) {
    const unbuilt = suites.find(({ buildLog }) => buildLog !== undefined);
    const diagnostics = unbuilt ? await diagnoseSuite(unbuilt, request, outDir) : [];
    const [cause] = diagnostics;
    if (unbuilt && cause)
        unbuilt.failures = [
            { suite: unbuilt.name, case: null, message: cause.message, file: cause.file, line: cause.line },
        ];
    const all = suites.flatMap(({ failures }) => failures).map((failure) => locate(failure, request));
    const failures = (0, json_1.takeWithin)(all, 8 * limits_1.KiB);
    const passed = suites.reduce((sum, suite) => sum + suite.passed, 0);
    const skipped = suites.reduce((sum, suite) => sum + suite.skipped, 0);
    job.report({
        passed,
        failed: all.length,
        skipped,
        failures,
        diagnostics,
        failures_omitted: all.length - failures.length || undefined,
    });
    if (all.length > 0)
        throw new failure_1.Failure('TESTS_FAILED', `${(0, text_1.plural)(all.length, 'test')} failed and ${passed} passed. See failures.`);
    if (passed > 0)
        return;
    const stated = suites.find((suite) => suite.reason)?.reason;
    const reason = skipped > 0
        ? `all ${skipped} were skipped or only built${stated ? ` (${(0, text_1.clip)(stated, 200)})` : ''}`
        : 'none is meant for this board';
    throw new failure_1.Failure('TESTS_FAILED', `No test ran on ${request.board}: ${reason}. Use a board that runs here, such as native_sim.`);
}
async function runTwister(job, request, outDir) {
    const { workspace, west, path, board } = request;
    await (0, sources_1.recordSources)(job, testedFolder(request));
    job.progress({ phase: 'testing' });
    (0, node_fs_1.rmSync)(outDir, { recursive: true, force: true });
    const output = new build_output_1.BuildOutput(() => { });
    const args = [
        'twister',
        '-T',
        path,
        '-p',
        board,
        '-O',
        outDir,
        '-v',
        '--force-toolchain',
        ...request.selected.flatMap((name) => ['-s', name]),
    ];
    const env = (0, ccache_1.withSharedCcache)((0, west_1.westEnvironment)(west, workspace), outDir);
    const exit = await job.run({ program: west, args, cwd: workspace.dir, env }, (line) => {
        output.read(line);
        const [, done, total] = /^INFO +- +(\d+)\/(\d+) /.exec(line) ?? [];
        if (done)
            job.progress({ phase: 'testing', done: Number(done), total: Number(total) });
    });
    const reportFile = (0, node_path_1.join)(outDir, 'twister.json');
    const report = (0, json_1.tryParseJson)((0, diagnostics_1.readSource)(reportFile));
    if (report !== undefined) {
        job.report({ report: reportFile });
        await reportSuites(job, (0, twister_report_1.readTwisterReport)(report), request, outDir);
        if (exit.ok)
            return;
    }
    else if (request.scenarios.length === 0) {
        throw new failure_1.Failure('TESTS_FAILED', `No test was found under ${path}. Name a folder that has a ${scenarios_1.SCENARIO_FILES.join(' or ')}.`);
    }
    const diagnostics = await diagnose(output, request, path, outDir);
    throw new failure_1.Failure('TESTS_FAILED', (0, diagnostics_1.describeFailure)(`twister ${exit.description}`, diagnostics), {
        diagnostics,
    });
}
const run = (job, request) => {
    const outDir = (0, node_path_1.join)(job.project.stateDir, 'twister', (0, digest_1.digest)(request.path + request.board));
    job.report({ passed: 0, failed: 0, skipped: 0, failures: [] });
    return job.exclusively((0, build_folder_1.lockOf)(outDir), () => runTwister(job, request, outDir));
};
exports.run = run;
