"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.afterFailure = void 0;
exports.runMeasured = runMeasured;
const failure_1 = require("../../system/failure");
const all_1 = require("./all");
const memory_1 = require("./memory");
const repeat_1 = require("./repeat");
const sum_1 = require("./sum");
const glance = { read: (ended) => (0, memory_1.mentionFullStacks)(ended).then(() => ({ fields: {} })) };
const hasVerdict = (error) => (0, failure_1.toFailure)(error).code === 'RUN_FAILED';
const afterFailure = (job, reading) => reading.catch((unread) => void job.log(`${(0, failure_1.toFailure)(unread).message}\n`));
exports.afterFailure = afterFailure;
async function read(measures, ended) {
    const objections = [];
    for (const measure of measures) {
        const { fields, objection } = await measure.read(ended);
        ended.job.report(fields);
        objections.push(objection);
    }
    return objections.find(Boolean);
}
async function followedBy(measures, ended, work) {
    const { job } = ended;
    try {
        await work();
    }
    catch (error) {
        if (hasVerdict(error))
            await (0, exports.afterFailure)(job, read(measures, ended));
        throw error;
    }
    const objection = await read(measures, ended).catch((error) => {
        job.report({ verdict: null });
        throw error;
    });
    if (objection)
        throw new failure_1.Failure('RUN_FAILED', objection, { verdict: 'failed' });
}
function runMeasured(ended, once) {
    const measures = ended.measuring.measures.map((name) => all_1.MEASURES[name]);
    const [summed, single] = [
        measures.filter(({ addsUp }) => addsUp),
        measures.filter(({ addsUp }) => !addsUp),
    ];
    const { job, measuring } = ended;
    return followedBy(summed, ended, async () => {
        const results = [];
        await (0, repeat_1.repeated)(job, measuring, async (seed) => {
            await followedBy([...single, glance], ended, () => once(seed));
            results.push({ ...job.reported });
        });
        if (results.length > 1)
            job.report(await (0, sum_1.sumOfMeasures)(job, single, results));
    });
}
