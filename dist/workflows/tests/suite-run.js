"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runSuite = runSuite;
const ztest_1 = require("../../formats/console/ztest");
const judge_1 = require("../run/judge");
const awaitZtest = (ztest) => ({
    when: 'before ztest did',
    async perform(run) {
        const hasEnded = await run.untilPrinted((heard) => {
            if (heard?.kind === 'restart' || heard?.kind === 'reset')
                ztest.noteRestart();
            return ztest.verdict !== undefined;
        }, run.deadline({}));
        if (!hasEnded)
            throw run.miss({ verdict: 'timeout', problem: `The scenario did not end ${run.inTime({})}.` });
    },
});
async function runSuite(job, taken, runnable, seed) {
    const { id, firmware, tolerates, timeoutS, steps } = runnable;
    const storage = { name: 'twister', isErased: true };
    const flashed = await taken.flash(firmware, { isTrapping: !tolerates.faults, storage, seed });
    const { debugger_error, debugger_output } = flashed;
    if (debugger_error)
        job.report({ debugger_error, debugger_output });
    job.log(`Console of ${id} on station ${taken.station.name}:\n`);
    const ztest = new ztest_1.ZtestReader(tolerates);
    let printedOnlyAscii = true;
    const plan = {
        steps: steps ?? [awaitZtest(ztest)],
        reject: steps ? ['PROJECT EXECUTION FAILED'] : [],
        timeoutMs: timeoutS * 1000,
        hasOneLimit: true,
        allowsRestarts: true,
        toleratesFaults: tolerates.faults,
        forgivesExitCode: tolerates.faults,
        onLine(line) {
            job.log(line);
            printedOnlyAscii &&= !/\P{ASCII}/u.test(line);
            ztest.read(line.trimEnd());
        },
    };
    const since = performance.now();
    const record = await taken.perform(plan);
    const observed = {
        ztest,
        step: plan.steps[record.metAt.length],
        isImageChecked: flashed.image_checked,
        printedOnlyAscii,
        seed: flashed.seed,
        seconds: (performance.now() - since) / 1000,
    };
    if (!steps && ztest.verdict === 'failed' && !record.lost)
        return { ...observed, record, judgement: { verdict: 'passed' } };
    return { ...observed, ...(await (0, judge_1.judge)(taken, plan, record)) };
}
