"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.symbolNamesIn = exports.forgetPlan = exports.wasBuilt = void 0;
exports.rememberPlan = rememberPlan;
exports.lastPlan = lastPlan;
exports.rebuildAsPlanned = rebuildAsPlanned;
const node_fs_1 = require("node:fs");
const node_util_1 = require("node:util");
const elf_1 = require("../../formats/images/elf");
const twister_report_1 = require("../../formats/zephyr/twister-report");
const twister_suite_1 = require("../../formats/zephyr/twister-suite");
const layout_1 = require("../../jobs/built/layout");
const cmake_cache_1 = require("../../system/cmake-cache");
const digest_1 = require("../../system/digest");
const records_1 = require("../../system/records");
const ccache_1 = require("../builds/ccache");
const west_output_1 = require("../builds/west-output");
const size_history_1 = require("../inspect/size-history");
const west_1 = require("../west");
const failures_1 = require("./failures");
const kept_builds_1 = require("./kept-builds");
const MAX_SCENARIOS = 4;
const SETTLED_OPTIONS = [
    ...['-x', '--extra-args', '-W', '--disable-warnings-as-errors', '-s', '--scenario', '--test'],
    ...[
        '-t',
        '--tag',
        '-e',
        '--exclude-tag',
        '-K',
        '--force-platform',
        '-v',
        '--verbose',
        '-i',
        '--inline-logs',
    ],
];
const ZTEST_SYMBOL = /^z_ztest_(unit_test|test_node)_/;
const planFile = (request) => `${(0, kept_builds_1.memoryOf)(request)}plan.json`;
const callOf = ({ selected, scenarios }, moreArgs) => (0, digest_1.digest)(JSON.stringify([selected, scenarios, moreArgs]));
const wasBuilt = ({ status }) => status !== 'filtered';
exports.wasBuilt = wasBuilt;
const forgetPlan = (request) => (0, node_fs_1.rmSync)(planFile(request), { force: true });
exports.forgetPlan = forgetPlan;
function rememberPlan(request, moreArgs, kept, report) {
    const built = (0, twister_suite_1.suitesOf)(report).filter(exports.wasBuilt);
    const areAllWhole = built.every(({ status = '' }) => ['passed', 'failed', 'not run'].includes(status)) &&
        (0, twister_report_1.readTwisterReport)(report).every(({ buildLog }) => buildLog === undefined);
    if (!areAllWhole || built.length === 0 || built.length > MAX_SCENARIOS)
        return;
    const plan = { call: callOf(request, moreArgs), settings: kept.settings, report };
    (0, records_1.writeRecord)(planFile(request), plan, { durable: false });
}
function lastPlan(request, moreArgs) {
    const { west, workspace, options } = request;
    const plan = (0, records_1.readCache)(planFile(request), ({ call }) => call === callOf(request, moreArgs));
    const isSettled = options.names.every((name) => SETTLED_OPTIONS.includes(name));
    return plan && isSettled && (0, west_1.buildsAsCMakeWould)(west, workspace) ? plan : undefined;
}
const symbolNamesIn = (elf) => (0, elf_1.parseElf)((0, size_history_1.readElfBytes)(elf))
    .symbols()
    .map(({ name }) => name);
exports.symbolNamesIn = symbolNamesIn;
function casesIn(dir) {
    const { main } = (0, layout_1.findArtifacts)(dir);
    return (main ? (0, exports.symbolNamesIn)(main) : []).filter((name) => ZTEST_SYMBOL.test(name)).sort();
}
async function rebuildAsPlanned(job, request, moreArgs = []) {
    const { west, workspace, board, outDir } = request;
    const plan = lastPlan(request, moreArgs);
    if (!plan)
        return undefined;
    job.progress({ phase: 'testing' });
    const inputs = await (0, kept_builds_1.inputsOfTests)(job, request);
    const kept = new kept_builds_1.KeptBuilds(request, inputs);
    const dirs = (0, twister_suite_1.suitesOf)(plan.report)
        .filter(exports.wasBuilt)
        .map(({ name }) => (0, failures_1.buildFolderOf)(name, outDir) ?? '');
    if (kept.settings !== plan.settings || !dirs.every((dir) => kept.fresh.includes(dir)))
        return undefined;
    const cases = dirs.map(casesIn);
    if (cases.some((names) => names.length === 0))
        return undefined;
    (0, exports.forgetPlan)(request);
    kept.prepare();
    const env = (0, ccache_1.withSharedCcache)((0, west_1.westEnvironment)(west, workspace, board), outDir, kept.distrustsObjects);
    const output = new west_output_1.WestOutput();
    let exit;
    for (const cwd of dirs) {
        const program = (0, cmake_cache_1.readCMakeCache)(cwd).get('CMAKE_MAKE_PROGRAM') ?? 'ninja';
        exit = await job.run({ program, args: [], cwd, env }, (line) => output.read(line));
        if (!exit.ok)
            break;
    }
    if (output.reranCMake)
        return undefined;
    await inputs.finish(kept.rememberAsBefore(), 'both');
    if (!exit?.ok || !(0, node_util_1.isDeepStrictEqual)(dirs.map(casesIn), cases))
        return undefined;
    rememberPlan(request, moreArgs, kept, plan.report);
    return { exit, output, report: plan.report };
}
