"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.insistOnTwister = exports.forgetLastRun = exports.wasBuilt = void 0;
exports.rememberRun = rememberRun;
exports.lastRunOf = lastRunOf;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const twister_report_1 = require("../../formats/zephyr/twister-report");
const twister_suite_1 = require("../../formats/zephyr/twister-suite");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const records_1 = require("../../system/records");
const west_1 = require("../west");
const kept_builds_1 = require("./kept-builds");
const scenarios_1 = require("./scenarios");
const MAX_SCENARIOS = 4;
const OPTIONS_WITHOUT_EFFECT_ON_RUNNING = /^(-[xWsteKvi]|--(extra-args|disable-warnings-as-errors|scenario|test|tag|exclude-tag|force-platform|verbose|inline-logs))$/;
const fileOf = (request) => `${(0, kept_builds_1.memoryOf)(request)}last-run.json`;
const insistenceOf = ({ outDir }) => (0, node_path_1.join)(outDir, 'needs-twister');
const callOf = ({ selected, scenarios }, moreArgs) => (0, digest_1.digest)(JSON.stringify([selected, scenarios, moreArgs]));
const wasBuilt = ({ status }) => status !== 'filtered';
exports.wasBuilt = wasBuilt;
const forgetLastRun = (request) => (0, node_fs_1.rmSync)(fileOf(request), { force: true });
exports.forgetLastRun = forgetLastRun;
const insistOnTwister = (request) => (0, node_fs_1.writeFileSync)(insistenceOf(request), '');
exports.insistOnTwister = insistOnTwister;
function hasFilteredOut({ scenarios, selected }, built) {
    const kept = built.map((suite) => (0, scenarios_1.scenarioOf)(suite, scenarios));
    const asked = scenarios.filter(({ id }) => selected.length === 0 || selected.includes(id));
    return asked.some((scenario) => scenario.hasFilter && !kept.includes(scenario));
}
function rememberRun(request, moreArgs, run) {
    const built = (0, twister_suite_1.suitesOf)(run.report).filter(exports.wasBuilt);
    const haveImages = built.every(({ status = '' }) => ['passed', 'failed', 'not run'].includes(status)) &&
        (0, twister_report_1.readTwisterReport)(run.report).every(({ buildLog }) => buildLog === undefined);
    if (haveImages && built.length > 0 && built.length <= MAX_SCENARIOS && !hasFilteredOut(request, built))
        (0, records_1.writeRecord)(fileOf(request), { ...run, call: callOf(request, moreArgs) }, { durable: false });
}
function lastRunOf(request, moreArgs = []) {
    const { west, workspace, options } = request;
    const hasPlainOptions = !options.words.includes('--') &&
        options.names.every((name) => OPTIONS_WITHOUT_EFFECT_ON_RUNNING.test(name));
    if (!hasPlainOptions || (0, files_1.isFile)(insistenceOf(request)) || !(0, west_1.buildsAsCMakeWould)(west, workspace))
        return undefined;
    return (0, records_1.readCache)(fileOf(request), ({ call }) => call === callOf(request, moreArgs));
}
