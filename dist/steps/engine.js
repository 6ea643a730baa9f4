"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runSteps = runSteps;
const failure_1 = require("../system/failure");
const helper_process_1 = require("../system/helper-process");
const send_1 = require("./kinds/send");
const run_1 = require("./run");
const settle_1 = require("./settle");
async function awaitLastAnswer(run) {
    const { last } = run.typist;
    if ((await (0, send_1.awaitAnswer)(run)) || !last?.prompt)
        return;
    const hasAnswer = () => last.hasAnswer || run.isSpoilt || run.typist.last !== last;
    if (hasAnswer())
        return;
    await run.watch(hasAnswer, run.deadline({}));
    if (!hasAnswer())
        throw run.miss({ verdict: 'timeout', problem: `The last line typed got no answer ${run.inTime({})}.` });
    await (0, send_1.awaitAnswer)(run);
}
function noteMet(run, { looks = false, uses, words }) {
    run.record.metAt.push(run.now);
    if (looks)
        run.senderTo(uses?.uart).unanswered = '';
    if (looks && !uses?.outputs)
        run.hasReacted = true;
    if (words)
        run.listener.note(run.now, `met: ${words}`);
    [run.startedAt, run.seen, run.followsLook] = [run.now, '', looks];
}
async function runSteps(link, plan) {
    const run = new run_1.Run(link, plan);
    const { record } = run;
    const attempt = (work) => work().catch((error) => {
        if (error instanceof run_1.Stopped)
            return;
        const failure = (0, failure_1.toFailure)(error);
        if (failure.code === 'INTERNAL_ERROR')
            throw error;
        record.lost ??= (0, helper_process_1.toMessage)(failure);
    });
    let lastActAt = 0;
    await attempt(async () => {
        for (const [index, step] of plan.steps.entries()) {
            run.beforeAction = index > 0 && step.acts ? plan.steps[index + 1]?.beforeAction : undefined;
            run.inbox.isPassive = step.isPassive === true;
            await step.perform(run);
            noteMet(run, step);
            if (!step.isPassive)
                lastActAt = run.now;
            plan.onProgress?.(record);
        }
        const waitedFrom = run.now;
        await run.watch(run_1.never, run.actedAt);
        await awaitLastAnswer(run);
        if (run.now > waitedFrom)
            lastActAt = run.now;
    });
    record.seen = run.seen.trim();
    if (!(record.miss ?? record.hasRestarted ?? record.gap))
        await attempt(() => (0, settle_1.settle)(run, run.isSpoilt ? run.now : lastActAt));
    if (record.crash)
        await attempt(() => run.hearOutReport());
    await attempt(() => run.finish());
    return { ...record, watchedMs: run.now - lastActAt };
}
