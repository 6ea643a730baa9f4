"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.rerun = rerun;
const twister_suite_1 = require("../../formats/zephyr/twister-suite");
const api_1 = require("../../stations/api");
const failure_1 = require("../../system/failure");
const folder_1 = require("../../zephyr/folders/folder");
const job_1 = require("../../zephyr/twister/job");
const last_run_1 = require("../../zephyr/twister/last-run");
const rebuild_1 = require("../../zephyr/twister/rebuild");
const claim_1 = require("../run/claim");
const suite_run_1 = require("./suite-run");
const suites_plan_1 = require("./suites-plan");
const suites_report_1 = require("./suites-report");
const MAX_S = 10;
const EXTRA_TIME_S = 2;
const SANITIZER = /^__(a|m|ub)san_/;
const failedIn = ({ testcases = [] }) => testcases.flatMap(({ identifier, status }) => (status === 'failed' ? identifier : []));
function wasJudgedByCases(suite) {
    const { status, reason = '', testcases = [] } = suite;
    const haveAllEnded = testcases.every((each) => ['passed', 'failed', 'skipped'].includes(each.status ?? ''));
    return (haveAllEnded && (status === 'passed' || (failedIn(suite).length > 0 && !reason.includes('mismatch'))));
}
function taskOf(job, before, tests, caller) {
    const tookS = Number(before.execution_time);
    if (!before.runnable || !(tookS < MAX_S) || !wasJudgedByCases(before))
        return undefined;
    const { run } = (0, suites_plan_1.planSuite)({ ...before, status: 'not run' }, tests, (0, suites_plan_1.readRunOptions)(tests.options));
    if (!run || run.steps || run.tolerates.faults || run.tolerates.restarts)
        return undefined;
    const { firmware, timeoutS } = run;
    if ((0, rebuild_1.symbolNamesIn)(firmware.elf ?? firmware.path).some((name) => SANITIZER.test(name)))
        return undefined;
    const station = (0, api_1.unlistedStationFor)({ project: job.project, caller }, firmware);
    const runnable = { ...run, timeoutS: Math.min(timeoutS, tookS + EXTRA_TIME_S) };
    return station && { before, runnable, station: { ...station, skipsSleeps: true } };
}
async function prepare(job, tests, caller) {
    const rebuilt = await (0, rebuild_1.rebuildLastRun)(job, tests);
    const tasks = (0, twister_suite_1.suitesOf)(rebuilt?.report)
        .filter(last_run_1.wasBuilt)
        .map((before) => taskOf(job, before, tests, caller));
    return rebuilt && tasks.every((task) => task !== undefined) ? { rebuilt, tasks } : undefined;
}
async function runAgain(job, { before, runnable, station }, caller) {
    const taken = await (0, claim_1.takeStation)(job, { caller, sessionId: undefined, leases: {} }, [station]);
    const observed = await (0, suite_run_1.runSuite)(job, taken, runnable).finally(() => taken.release({ stop: true }));
    const entry = (0, suites_report_1.withResults)(before, runnable, observed);
    const { judgement, record, printedOnlyAscii } = observed;
    const isWhole = judgement.verdict === 'passed' && ((0, api_1.runsPrograms)(station) ? record.exit : printedOnlyAscii);
    const isKnown = failedIn(entry).every((name) => failedIn(before).includes(name));
    return isWhole && isKnown && (0, suites_report_1.hasOnlyZtestResults)(entry) ? entry : undefined;
}
async function rerun(job, tests, caller) {
    const leaveToTwister = (error) => {
        if (job.signal.aborted || !(error instanceof failure_1.Failure))
            throw error;
        job.log(`${error.message}\n`);
    };
    (0, api_1.startKeeperAhead)();
    const prepared = await job
        .exclusively((0, folder_1.lockOf)(tests.outDir), () => prepare(job, tests, caller))
        .catch(leaveToTwister);
    if (!prepared)
        return 'not run';
    const { rebuilt, tasks } = prepared;
    const results = new Map();
    for (const task of tasks) {
        const entry = await runAgain(job, task, caller).catch(leaveToTwister);
        job.report({ debugger_error: undefined, debugger_output: undefined });
        if (!entry)
            return 'doubtful';
        results.set(task.before, entry);
    }
    const testsuites = (0, twister_suite_1.suitesOf)(rebuilt.report).map((before) => results.get(before) ?? before);
    await (0, job_1.conclude)(job, tests, { ...rebuilt, report: (0, job_1.saveReport)(job, tests, rebuilt, testsuites) });
    return 'concluded';
}
