"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.run = void 0;
const value_1 = require("../../formats/json/value");
const text_1 = require("../../formats/text/text");
const twister_suite_1 = require("../../formats/zephyr/twister-suite");
const api_1 = require("../../stations/api");
const failure_1 = require("../../system/failure");
const folder_1 = require("../../zephyr/folders/folder");
const job_1 = require("../../zephyr/twister/job");
const rebuild_1 = require("../../zephyr/twister/rebuild");
const request_1 = require("../../zephyr/twister/request");
const sum_1 = require("../measure/sum");
const claim_1 = require("../run/claim");
const fit_1 = require("../run/fit");
const suite_measure_1 = require("./suite-measure");
const suites_plan_1 = require("./suites-plan");
const suites_report_1 = require("./suites-report");
const BUILD_ONLY = ['--build-only'];
async function build(job, request) {
    const { tests, options, simulatedBuilds } = request;
    if (simulatedBuilds)
        return (await Promise.resolve().then(() => __importStar(require('./suites-simulated')))).buildSimulatedSuites(job, request, simulatedBuilds);
    return job.exclusively((0, folder_1.lockOf)(tests.outDir), async () => {
        const twister = (await (0, rebuild_1.rebuildLastRun)(job, tests, BUILD_ONLY)) ?? (await (0, job_1.callTwister)(job, tests, BUILD_ONLY));
        return { twister, plan: (0, twister_suite_1.suitesOf)(twister.report).map((suite) => (0, suites_plan_1.planSuite)(suite, tests, options)) };
    });
}
async function runEach(job, taken, built, measuring) {
    const results = new Map();
    const total = built.plan.filter(({ run }) => run).length;
    try {
        for (const planned of built.plan) {
            const { suite, run } = planned;
            if (!run)
                continue;
            job.progress({ phase: 'running', done: results.size, total });
            results.set(planned, await (0, suite_measure_1.measureSuite)(job, taken, { suite, runnable: run, measuring, index: results.size }));
        }
        job.progress({ phase: 'running', done: total, total });
        return { ...built, results };
    }
    catch (error) {
        job.signal.throwIfAborted();
        return { ...built, results, error };
    }
}
async function runOnStation(job, request, built) {
    const { tests, caller, measuring } = request;
    const image = built.plan.find(({ run }) => run)?.run?.firmware;
    if (!image)
        return { ...built, results: new Map() };
    const stations = request.stations ??
        (0, fit_1.fittingStations)((0, api_1.stationsForImage)({ project: job.project, caller }, image, tests.board), request);
    const taken = await (0, claim_1.takeStation)(job, request, stations);
    job.report({ station: taken.station.name });
    try {
        const ran = await runEach(job, taken, built, measuring);
        return ran.error && (0, claim_1.isImageLost)(ran.error)
            ? await runEach(job, taken, await build(job, request), measuring)
            : ran;
    }
    finally {
        await taken.release({ stop: !taken.wasHeld });
    }
}
function entryOf(planned, { results, error }) {
    const { suite, run, obstacle } = planned;
    if (obstacle)
        return (0, suites_report_1.withoutResults)(suite, 'not run', obstacle);
    if (!run)
        return suite;
    return (results.get(planned)?.entry ??
        (0, suites_report_1.withoutResults)(suite, 'error', `The station failed: ${(0, failure_1.toFailure)(error).code}`));
}
function noteObstacles(job, plan) {
    const unrun = plan.filter(({ obstacle }) => obstacle);
    for (const { suite, obstacle } of unrun)
        job.log(`${suite.name} was only built: ${obstacle}.\n`);
    const [first] = unrun;
    if (!first)
        return;
    const message = `${(0, text_1.plural)(unrun.length, 'scenario')} did not run. ${first.suite.name}: ${first.obstacle}.`;
    job.report({ message });
}
async function runTests(job, request) {
    const { tests } = request;
    const ran = await runOnStation(job, request, await build(job, request));
    const { twister, plan, error } = ran;
    if (!(0, value_1.isObject)(twister.report))
        return (0, job_1.conclude)(job, tests, { ...twister, report: undefined });
    const report = (0, job_1.saveReport)(job, tests, twister, plan.map((planned) => entryOf(planned, ran)));
    noteObstacles(job, plan);
    const measured = [...ran.results.values()].flatMap((result) => result.measured);
    await (0, sum_1.reportSums)(job, [{ instrumented: [...(job.reported.instrumented ?? []), ...(tests.instrumented ?? [])] }, ...measured], tests.path);
    await (0, job_1.conclude)(job, tests, { ...twister, report }).catch((failure) => {
        throw error ?? failure;
    });
}
const run = async (job, request) => {
    job.report({ station: request.tests.station });
    (0, api_1.startKeeperAhead)(request.stations?.[0]);
    await runTests(job, request);
    if (!request.second)
        return;
    job.report({ ...request_1.NO_TESTS, report: undefined });
    await runTests(job, { ...request, ...request.second });
};
exports.run = run;
