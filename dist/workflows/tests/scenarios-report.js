"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.whySkipped = whySkipped;
exports.reportOutcomes = reportOutcomes;
const node_fs_1 = require("node:fs");
const value_1 = require("../../formats/json/value");
const text_1 = require("../../formats/text/text");
const twister_suite_1 = require("../../formats/zephyr/twister-suite");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const budget_1 = require("../../tool/budget");
function whySkipped(error, hasStation) {
    if (!(error instanceof failure_1.Failure))
        return undefined;
    if (error.code === 'UNSUPPORTED')
        return error.message;
    if (error.code !== 'UNKNOWN_STATION' || hasStation)
        return undefined;
    return `${error.message.replace(/\. .*/s, '.')} It runs on hardware only if the call names a station.`;
}
function failureOf({ suite, name }, { id, error = '', result }) {
    const { fault, location, diagnostics = [], failed_step, verdict } = result;
    const [cause] = verdict === 'build_failed' ? diagnostics : [];
    const { file, line } = [cause, ...(fault?.frames ?? []), failed_step, location].find((each) => each?.file) ?? {};
    return { suite, case: name, message: (0, text_1.clip)(error, 400), file, line, build_id: id };
}
function suiteOf(outcome) {
    const { suite, name } = outcome;
    if ('skip' in outcome)
        return { name: suite, status: 'skipped', testcases: [{ identifier: name, reason: outcome.skip }] };
    const { status: end, error, result, created_at, finished_at = created_at } = outcome.part;
    const status = end === 'complete' ? 'passed' : result.verdict ? 'failed' : 'error';
    const execution_time = ((Date.parse(finished_at) - Date.parse(created_at)) / 1000).toFixed(2);
    const testcase = { identifier: name, status, reason: error, log: result.console, execution_time };
    return { name: suite, status, execution_time, testcases: [testcase] };
}
function breakdownOf({ id, status, code, error = '', result }) {
    const hadNoTest = code === 'TESTS_FAILED' && result.report && !result.passed;
    if (status === 'complete' || result.failed || hadNoTest)
        return undefined;
    return { suite: 'twister', case: null, message: (0, text_1.clip)(error, 400), build_id: id };
}
function writeJunit(job, { name, outcomes, tested }) {
    const report = tested?.result.report;
    const breakdown = tested && breakdownOf(tested);
    const suites = [
        ...outcomes.map(suiteOf),
        ...(0, twister_suite_1.suitesOf)(report && (0, value_1.tryParseJson)((0, files_1.readOrEmpty)(report))),
        ...(breakdown ? [{ name: breakdown.suite, status: 'error', reason: breakdown.message }] : []),
    ];
    (0, node_fs_1.writeFileSync)(job.file('junit.xml'), (0, twister_suite_1.toJunit)(name, suites));
    return job.file('junit.xml');
}
function reportEvidence(job, passes) {
    if (passes.length === 0)
        return;
    const unchecked = passes.filter(({ result }) => result.image_checked === false);
    const stations = new Set((unchecked.length > 0 ? unchecked : passes).map(({ result }) => result.station));
    const simulated = passes.filter(({ result }) => result.simulated).length;
    job.report({
        looked: passes.some(({ result }) => result.looked !== false),
        image_checked: unchecked.length === 0,
        station: stations.size === 1 ? [...stations][0] : undefined,
        simulated: simulated > 0 ? { scenarios: simulated } : undefined,
    });
}
function reportOutcomes(job, all) {
    const { outcomes, tested } = all;
    const twister = tested?.result ?? {};
    const skips = outcomes.flatMap((each) => ('skip' in each ? { suite: each.suite, reason: each.skip } : []));
    const ran = outcomes.flatMap((each) => ('part' in each ? each : []));
    const passes = ran.map(({ part }) => part).filter(({ status }) => status === 'complete');
    const failing = ran.filter(({ part }) => part.status !== 'complete');
    const breakdown = tested && breakdownOf(tested);
    const own = [...failing.map((each) => failureOf(each, each.part)), ...(breakdown ? [breakdown] : [])];
    const failures = (0, budget_1.fitInAnswer)([...own, ...(twister.failures ?? [])], 0.5);
    const unbuilt = failing.find(({ part }) => part.result.verdict === 'build_failed')?.part.result;
    const passed = passes.length + (twister.passed ?? 0);
    const failed = own.length + (twister.failed ?? 0);
    const skipped = skips.length + (twister.skipped ?? 0);
    job.report({
        ...{ passed, failed, skipped, built_only: twister.built_only, failures },
        failures_omitted: failed - failures.length || undefined,
        skips: skips.length > 0 ? (0, budget_1.fitInAnswer)(skips, 0.2) : undefined,
        diagnostics: (unbuilt ?? twister).diagnostics ?? [],
        junit: writeJunit(job, all),
        report: twister.report,
    });
    reportEvidence(job, tested && twister.passed ? [...passes, tested] : passes);
    if (failed > 0)
        throw new failure_1.Failure('TESTS_FAILED', `${(0, text_1.plural)(failed, 'test')} failed and ${passed} passed. See failures.`);
    if (passed > 0 || tested?.status === 'complete')
        return;
    throw new failure_1.Failure('TESTS_FAILED', `No test ran. ${skips[0] ? `${skips[0].suite}: ${skips[0].reason}` : tested?.error}`);
}
