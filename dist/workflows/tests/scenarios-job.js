"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.run = void 0;
const sources_1 = require("../../jobs/sources");
const failure_1 = require("../../system/failure");
const sum_1 = require("../measure/sum");
const job_1 = require("../run/job");
const scenarios_report_1 = require("./scenarios-report");
const buildKey = (each) => ('run' in each ? JSON.stringify(each.run.request.firmware) : '');
function buildOnce() {
    let shared;
    return async (first, { request }) => {
        if (shared)
            return shared(first);
        const blank = { ...first.reported };
        const building = (0, job_1.prepareImage)(first, request.firmware);
        await building.catch(() => { });
        const built = Object.entries(first.reported).filter(([key, value]) => blank[key] !== value);
        shared = async (part) => {
            part.log(`Built by job ${first.id}.\n`);
            part.report(Object.fromEntries(built));
            (0, sources_1.shareSources)(first, part);
            if (first.module)
                part.describeModule(first.module);
            part.offerImage(await building);
            return building;
        };
        return building;
    };
}
async function runCase(job, label, run, build) {
    const { request, subject, blank, timing } = run;
    const start = { kind: 'run', subject, blank, timeoutS: timing.timeout_s };
    const part = await job.inPart(start, (part) => (0, job_1.runOn)(part, request, () => build(part, run)));
    job.log(`${label.suite}, job ${part.id}: ${part.error ?? 'passed.'}\n`);
    const failure = part.code && new failure_1.Failure(part.code, part.error ?? '');
    const skip = !part.result.station && (0, scenarios_report_1.whySkipped)(failure, !request.sparesHardware);
    return skip ? { ...label, skip } : { ...label, part };
}
const run = async (job, { path, board, cases, twister }) => {
    const files = await (0, sources_1.hashFilesIn)(path, cases.flatMap((each) => ('run' in each ? each.suite : [])));
    const builders = new Map(cases.map((each) => [buildKey(each), buildOnce()]));
    const outcomes = [];
    for (const [key, build] of builders) {
        for (const each of cases.filter((each) => buildKey(each) === key)) {
            job.progress({ phase: 'testing', done: outcomes.length, total: cases.length });
            const label = { suite: each.suite, name: each.name };
            outcomes.push('run' in each ? await runCase(job, label, each.run, build) : each);
            job.signal.throwIfAborted();
        }
    }
    job.progress({ phase: 'testing', done: cases.length, total: cases.length });
    const tested = twister &&
        (await job.inPart({ ...twister, kind: 'tests' }, (part) => {
            const { run } = require(twister.runner);
            return run(part, twister.input);
        }));
    if (tested)
        job.log(`twister, job ${tested.id}: ${tested.error ?? 'passed.'}\n`);
    job.signal.throwIfAborted();
    const ran = [...outcomes.flatMap((each) => ('part' in each ? each.part : [])), ...(tested ? [tested] : [])];
    const parts = ran.filter(({ id, status }) => status === 'complete' || (0, sources_1.hasSources)(job.project, id));
    (0, sources_1.recordSources)(job, { dir: path }, files, { parts: parts.map(({ id }) => id), onlyFiles: true });
    await (0, sum_1.reportSums)(job, ran.map(({ result }) => result), path);
    (0, scenarios_report_1.reportOutcomes)(job, { name: board ?? 'scenarios', outcomes, tested });
};
exports.run = run;
