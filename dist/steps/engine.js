"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runSteps = runSteps;
const echo_1 = require("../formats/console/echo");
const failure_1 = require("../system/failure");
const helper_process_1 = require("../system/helper-process");
const run_1 = require("./run");
const typist_1 = require("./typist");
const SETTLE_MS = { least: 60, most: 500 };
const ASK_IF_IDLE_MS = 20;
const LINE_END_MS = 3000;
async function awaitAnswer(run) {
    const { typist, listener } = run;
    const { last } = typist;
    const isDone = () => run.isSpoilt ||
        typist.last !== last ||
        (last?.wasAtPrompt
            ? typist.isAtPrompt
            : !typist.unanswered || (typist.hasSpoken && listener.line === ''));
    if (!last)
        return;
    await run.watch(isDone, run.now + typist_1.PATIENCE_MS);
    if (!last.wasAtPrompt || last.hasAnswer)
        return;
    await run.watch(isDone, run.deadline({}));
    if (!isDone() && !last.hasAnswer)
        throw run.miss({ verdict: 'timeout', problem: `The last line typed got no answer ${run.inTime({})}.` });
}
async function settle(run, since) {
    const { listener, link } = run;
    const never = () => false;
    if (run.rules.reject.length > 0) {
        const isWhole = () => run.isSpoilt || listener.line === '' || (0, echo_1.looksLikePrompt)(listener.line);
        await run.watch(isWhole, since + LINE_END_MS);
    }
    await run.watch(never, since + SETTLE_MS.least);
    while (!run.isOver && run.now < since + SETTLE_MS.most && !(await link.isIdle()))
        await run.watch(never, run.now + ASK_IF_IDLE_MS);
    await run.watch(never, listener.reportBeganAt + run_1.REPORT_MS);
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
        for (const step of plan.steps) {
            run.isPassive = step.isPassive === true;
            await step.perform(run);
            record.metAt.push(run.now);
            if (step.looks)
                (step.uses?.uart ? run.listener.uart(step.uses.uart) : run.typist).unanswered = '';
            if (step.looks && !step.uses?.outputs)
                run.hasReacted = true;
            if (!step.isPassive)
                lastActAt = run.now;
            Object.assign(run, { startedAt: run.now, seen: '', followsLook: step.looks === true });
            if (step.words)
                run.listener.note(run.now, `met: ${step.words}`);
            plan.onProgress?.(record);
        }
        const waitedFrom = run.now;
        await run.watch(() => false, run.actedAt);
        await awaitAnswer(run);
        if (run.now > waitedFrom)
            lastActAt = run.now;
    });
    record.seen = run.seen.trim();
    if (!(record.miss ?? record.hasRestarted ?? record.gap))
        await attempt(() => settle(run, run.isSpoilt ? run.now : lastActAt));
    if (record.crash)
        await attempt(() => run.hearOutReport());
    await attempt(() => run.finish());
    return { ...record, watchedMs: run.now - lastActAt };
}
