"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sumOfMeasures = sumOfMeasures;
exports.reportSums = reportSums;
const all_1 = require("./all");
const memory_1 = require("./memory");
const repeat_1 = require("./repeat");
function sumOfRuns(results) {
    const counts = results.flatMap(({ runs = {} }) => Object.entries(runs));
    let sum;
    for (const [verdict, count] of counts)
        sum = (0, repeat_1.withRun)(sum ?? {}, verdict, count);
    return sum;
}
async function sumOfMeasures(job, measures, results, folder = '') {
    (0, memory_1.addWarning)(job, results.flatMap(({ warning }) => (typeof warning === 'string' ? warning : [])).slice(0, 1));
    const sums = {};
    for (const { field, sum } of measures) {
        const read = results.filter((result) => result[field]);
        if (read.length > 0)
            Object.assign(sums, await sum(job, read, folder));
        else if (results.some((result) => result[field] === null))
            sums[field] = null;
    }
    return sums;
}
async function reportSums(job, results, folder) {
    const instrumented = [...new Set(results.flatMap((result) => result.instrumented ?? []))].sort();
    job.report({ runs: sumOfRuns(results), instrumented: instrumented.length > 0 ? instrumented : undefined });
    job.report(await sumOfMeasures(job, Object.values(all_1.MEASURES), results, folder));
}
