"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.measureSuite = measureSuite;
const fault_cause_1 = require("../../formats/console/fault-cause");
const all_1 = require("../measure/all");
const memory_1 = require("../measure/memory");
const readings_1 = require("../measure/readings");
const repeat_1 = require("../measure/repeat");
const suite_run_1 = require("./suite-run");
const suites_report_1 = require("./suites-report");
function withObjection(entry, reason) {
    const testcases = entry.testcases?.map((each) => each.status === 'passed' ? { ...each, status: 'failed', reason } : each);
    return { ...entry, status: 'failed', reason, testcases };
}
function withFindings(entry, { seed, diagnosis }) {
    const fault = diagnosis?.fault;
    const own = fault && (0, fault_cause_1.isFoundBySanitizing)(fault) ? fault.own_frame : undefined;
    const place = own?.file && own.line ? { message: fault?.reason, file: own.file, line: own.line } : undefined;
    if (entry.status === 'passed' || (!place && seed === undefined))
        return entry;
    const testcases = entry.testcases?.map((each) => each.status === 'failed' ? { ...each, found: { seed, ...(each.reason !== undefined && place) } } : each);
    return { ...entry, found: { seed, ...place }, testcases };
}
async function measureSuite(job, run, task) {
    const { suite, runnable, measuring, index } = task;
    const entries = [];
    const readings = [];
    let runs = { passed: 0 };
    const measures = measuring.measures.map((name) => all_1.MEASURES[name]);
    const seeds = (0, repeat_1.seedsOf)(measuring);
    for (const [at, seed] of seeds.entries()) {
        const observed = await (0, suite_run_1.runSuite)(job, run, runnable, seed);
        job.report({ image_checked: job.reported.image_checked !== false && (0, suites_report_1.ranOwnImage)(suite, observed) });
        let entry = (0, suites_report_1.withResults)(suite, runnable, observed);
        for (const { read, addsUp } of measures) {
            if (addsUp && at < seeds.length - 1)
                continue;
            const reading = read({ job, run, measuring, sourceDir: undefined, part: index });
            const { fields = {}, objection } = (await (entry.status === 'passed' ? reading : (0, readings_1.afterFailure)(job, reading))) ?? {};
            readings.push(fields);
            if (objection && entry.status === 'passed')
                entry = withObjection(entry, objection);
        }
        await (0, memory_1.mentionFullStacks)({ job, run, measuring });
        const { verdict } = observed.judgement;
        runs = (0, repeat_1.withRun)(runs, verdict === 'passed' && entry.status !== 'passed' ? 'failed' : verdict);
        entries.push(withFindings(entry, observed));
    }
    const entry = entries.find(({ status }) => status !== 'passed') ?? entries.at(-1) ?? suite;
    return { entry, measured: [...readings, { runs: measuring.repeat ? runs : undefined }] };
}
