"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.awaitStops = awaitStops;
exports.shortFormSteps = shortFormSteps;
const expect_1 = require("./kinds/expect");
const send_1 = require("./kinds/send");
const wait_1 = require("./kinds/wait");
const run_1 = require("./run");
const NEXT_STOP_MS = 2000;
const startTyping = (lines) => ({
    when: 'at its start',
    async perform({ typist, now }) {
        for (const line of lines)
            typist.enqueue({ raw: (0, send_1.rawLine)(line), after: 'quiet' }, now);
    },
});
const finishTyping = (isHeld) => ({
    when: 'before every line of send was typed',
    async perform(run) {
        if (!(await run.until(() => run.typist.isDone, run.deadline({}))))
            throw run.miss({ verdict: 'timeout', problem: `Not every line of send was typed ${run.inTime({})}.` });
        if (isHeld)
            run.forbidRestarts();
    },
});
function awaitStops(miss, isRequired) {
    return {
        when: `too soon. ${miss}`,
        async perform(run) {
            const { record, listener } = run;
            const deadline = run.deadline({});
            for (let count = -1; count < record.stops;) {
                count = record.stops;
                const limit = count > 0 && !isRequired ? Math.min(deadline, run.now + NEXT_STOP_MS) : deadline;
                await run.watch(() => run.isSpoilt || listener.hasAllStops || record.stops > count, limit);
            }
            if (record.stops > 0 || !isRequired)
                return;
            throw run.isSpoilt
                ? new run_1.Stopped()
                : run.miss({ verdict: 'timeout', problem: `${miss} ${run.inTime({})}.` });
        },
    };
}
function shortFormSteps({ expect, send, holdS }, stops = []) {
    const isAnswer = ({ typist }) => send.length === 0 || typist.sent > 0;
    const texts = expect.map((text, index) => ({
        ...(0, expect_1.expectText)(text, {}, index === expect.length - 1 ? isAnswer : undefined),
        given: { expect: text },
    }));
    const hold = {
        ...(0, wait_1.waitFor)(holdS * 1000),
        when: `within ${holdS} s of the last expected text`,
        given: { wait: `${holdS}s` },
    };
    return [startTyping(send), ...texts, finishTyping(holdS > 0), ...stops, ...(holdS > 0 ? [hold] : [])];
}
