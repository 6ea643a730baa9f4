"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.settle = settle;
const echo_1 = require("../formats/console/echo");
const run_1 = require("./run");
const SETTLE_MS = { least: 60, most: 500 };
const ASK_IF_IDLE_MS = 20;
const REST_MS = 3000;
const SANITIZER_MS = 10_000;
async function awaitLineEnd(run, limit) {
    const { listener } = run;
    const hasEnded = () => run.isSpoilt || listener.line === '';
    while (!hasEnded() && run.now < limit) {
        const { line } = listener;
        await run.watch(hasEnded, run.now + SETTLE_MS.least / 2);
        if (listener.line === line && (0, echo_1.looksLikePrompt)(line))
            return;
    }
}
async function awaitIdle(run, since) {
    await run.watch(run_1.never, since + SETTLE_MS.least);
    while (!run.isOver && run.now < since + SETTLE_MS.most && !(await run.link.isIdle()))
        await run.watch(run_1.never, run.now + ASK_IF_IDLE_MS);
}
async function awaitLog(run) {
    const delayMs = run.isSpoilt ? 0 : await run.link.logDelayMs();
    if (delayMs === 0)
        return;
    const limit = run.now + Math.min(delayMs, REST_MS);
    do
        await run.watch(run_1.never, run.now + ASK_IF_IDLE_MS);
    while (!run.isSpoilt && run.now < limit && (await run.link.logDelayMs()) > 0);
    await awaitIdle(run, run.now);
}
async function settle(run, since) {
    const { listener } = run;
    const rejects = run.rules.reject.length > 0;
    if (rejects)
        await awaitLineEnd(run, since + REST_MS);
    await awaitIdle(run, since);
    if (rejects)
        await awaitLog(run);
    await run.watch(run_1.never, listener.reportBeganAt + (listener.showsFinding ? SANITIZER_MS : run_1.REPORT_MS));
}
