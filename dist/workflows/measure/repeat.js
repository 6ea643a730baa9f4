"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withRun = void 0;
exports.seedsOf = seedsOf;
exports.repeated = repeated;
const failure_1 = require("../../system/failure");
const FIRST_SEED = 1;
function seedsOf({ repeat, seed }) {
    return repeat === undefined
        ? [seed]
        : Array.from({ length: repeat }, (_, index) => (seed ?? FIRST_SEED) + index);
}
const withRun = (runs, verdict, count = 1) => ({
    ...runs,
    [verdict]: (runs[verdict] ?? 0) + count,
});
exports.withRun = withRun;
function restore(job, fields) {
    job.report({
        ...Object.fromEntries(Object.keys(job.reported).map((name) => [name, undefined])),
        ...fields,
    });
}
async function repeated(job, measuring, once) {
    const { repeat } = measuring;
    if (repeat === undefined)
        return once(measuring.seed);
    const blank = { ...job.reported };
    let runs = { passed: 0 };
    let first;
    for (const [index, seed] of seedsOf(measuring).entries()) {
        restore(job, { ...blank, runs });
        job.log(`Run ${index + 1} of ${repeat}:\n`);
        try {
            await once(seed);
            runs = (0, exports.withRun)(runs, 'passed');
        }
        catch (failure) {
            if (!(failure instanceof failure_1.Failure) || failure.code !== 'RUN_FAILED')
                throw failure;
            runs = (0, exports.withRun)(runs, failure.details.verdict);
            first ??= { number: index + 1, failure, fields: { ...job.reported } };
        }
    }
    if (!first)
        return job.report({ runs });
    const { number, failure, fields } = first;
    restore(job, { ...fields, runs });
    const which = typeof fields.seed === 'number' ? `has seed ${fields.seed}` : `was run ${number}`;
    const summary = `${repeat - (runs.passed ?? 0)} of ${repeat} runs did not pass. The first ${which}.`;
    throw new failure_1.Failure('RUN_FAILED', `${summary} ${failure.message}`, failure.details);
}
