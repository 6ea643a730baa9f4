"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.symbolNamesIn = void 0;
exports.rebuildLastRun = rebuildLastRun;
const node_util_1 = require("node:util");
const elf_1 = require("../../formats/images/elf");
const twister_suite_1 = require("../../formats/zephyr/twister-suite");
const layout_1 = require("../../jobs/built/layout");
const command_1 = require("../builds/command");
const west_output_1 = require("../builds/west-output");
const size_history_1 = require("../inspect/size-history");
const failures_1 = require("./failures");
const kept_builds_1 = require("./kept-builds");
const last_run_1 = require("./last-run");
const ZTEST_SYMBOL = /^z_ztest_(unit_test|test_node)_/;
const symbolNamesIn = (elf) => (0, elf_1.parseElf)((0, size_history_1.readElfBytes)(elf))
    .symbols()
    .map(({ name }) => name);
exports.symbolNamesIn = symbolNamesIn;
function casesIn(dir) {
    const { main } = (0, layout_1.findArtifacts)(dir);
    return (main ? (0, exports.symbolNamesIn)(main) : []).filter((name) => ZTEST_SYMBOL.test(name)).sort();
}
async function rebuildLastRun(job, request, moreArgs = []) {
    const last = (0, last_run_1.lastRunOf)(request, moreArgs);
    if (!last)
        return undefined;
    job.progress({ phase: 'testing' });
    const inputs = await (0, kept_builds_1.inputsOfTests)(job, request);
    const kept = new kept_builds_1.KeptBuilds(request, inputs);
    const dirs = (0, twister_suite_1.suitesOf)(last.report)
        .filter(last_run_1.wasBuilt)
        .map(({ name }) => (0, failures_1.buildFolderOf)(name, request.outDir) ?? '');
    if (kept.scenariosDigest !== last.scenariosDigest || !dirs.every((dir) => kept.fresh.includes(dir)))
        return undefined;
    const cases = dirs.map(casesIn);
    if (cases.some((names) => names.length === 0))
        return undefined;
    (0, last_run_1.forgetLastRun)(request);
    kept.prepare();
    const output = new west_output_1.WestOutput();
    let exit;
    for (const tool of dirs.map(command_1.buildToolIn)) {
        exit = tool && (await job.run({ ...tool, env: kept.environment }, (line) => output.read(line)));
        if (!exit?.ok)
            break;
    }
    if (output.reranCMake)
        return undefined;
    await inputs.finish(kept.rememberAsBefore(), { andEarlier: true });
    if (!exit?.ok || !(0, node_util_1.isDeepStrictEqual)(dirs.map(casesIn), cases))
        return undefined;
    (0, last_run_1.rememberRun)(request, moreArgs, last);
    return { exit, output, report: last.report };
}
