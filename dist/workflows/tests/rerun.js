"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.rerun = rerun;
const twister_suite_1 = require("../../formats/zephyr/twister-suite");
const api_1 = require("../../stations/api");
const failure_1 = require("../../system/failure");
const folder_1 = require("../../zephyr/folders/folder");
const job_1 = require("../../zephyr/twister/job");
const rebuild_1 = require("../../zephyr/twister/rebuild");
const claim_1 = require("../run/claim");
const suite_run_1 = require("./suite-run");
const suites_plan_1 = require("./suites-plan");
const suites_report_1 = require("./suites-report");
const SPARE_S = 2;
const MAX_S = 10;
const SANITIZER = /^__(a|m|ub)san_/;
const MISMATCH = /mismatch/;
function runnableOf(before, tests) {
    const { reason = '', runnable, execution_time } = before;
    const tookS = Number(execution_time);
    if (!runnable || !(tookS < MAX_S) || MISMATCH.test(reason))
        return undefined;
    const { run } = (0, suites_plan_1.planSuite)({ ...before, status: 'not run' }, tests, (0, suites_plan_1.readRunOptions)(tests.options));
    if (!run || run.steps || run.tolerates.faults || run.tolerates.restarts)
        return undefined;
    const isSanitized = (0, rebuild_1.symbolNamesIn)(run.firmware.elf ?? run.firmware.path).some((name) => SANITIZER.test(name));
    return isSanitized ? undefined : { ...run, timeoutS: Math.min(run.timeoutS, tookS + SPARE_S) };
}
const failedIn = ({ testcases = [] }) => testcases.flatMap(({ identifier, status }) => (status === 'failed' ? identifier : []));
async function runAgain(job, { before, runnable }, caller) {
    const station = runnable && (0, api_1.unusedStationFor)({ project: job.project, caller }, runnable.firmware);
    if (!station)
        return undefined;
    const taken = await (0, claim_1.takeStation)(job, { caller, sessionId: undefined, leases: {} }, [station]);
    const observed = await (0, suite_run_1.runSuite)(job, taken, runnable).finally(() => taken.release({ stop: true }));
    const entry = (0, suites_report_1.withResults)(before, runnable, observed);
    const isKnown = failedIn(entry).every((name) => failedIn(before).includes(name));
    return observed.judgement.verdict === 'passed' && (0, suites_report_1.isZtestsOwn)(entry) && isKnown ? entry : undefined;
}
async function resultsOf(job, tasks, caller) {
    const entries = [];
    try {
        for (const task of tasks) {
            const entry = (0, rebuild_1.wasBuilt)(task.before) ? await runAgain(job, task, caller) : task.before;
            if (!entry)
                return undefined;
            entries.push(entry);
        }
        return entries;
    }
    catch (error) {
        if (job.signal.aborted || !(error instanceof failure_1.Failure))
            throw error;
        job.log(`${error.message}\n`);
        return undefined;
    }
}
async function rerun(job, tests, caller) {
    (0, api_1.startKeeperAhead)();
    const { rebuilt, tasks } = await job.exclusively((0, folder_1.lockOf)(tests.outDir), async () => {
        const rebuilt = await (0, rebuild_1.rebuildAsPlanned)(job, tests);
        const tasks = (0, twister_suite_1.suitesOf)(rebuilt?.report).map((before) => ({
            before,
            runnable: runnableOf(before, tests),
        }));
        return { rebuilt, tasks };
    });
    const testsuites = rebuilt && (await resultsOf(job, tasks, caller));
    if (!testsuites)
        return false;
    await (0, job_1.conclude)(job, tests, { ...rebuilt, report: (0, suites_report_1.saveReport)(job, tests, rebuilt, testsuites) });
    return true;
}
