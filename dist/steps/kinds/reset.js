"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.expectReset = exports.reset = void 0;
const run_1 = require("../run");
const step_1 = require("../step");
const send_1 = require("./send");
exports.reset = {
    key: 'reset',
    read(value) {
        (0, step_1.readTrue)(value);
        return {
            words: 'reset',
            when: 'before it was reset',
            needs: 'reset',
            async perform(run) {
                if (run.typist.unanswered && run.now <= run.actedAt)
                    await (0, send_1.awaitAnswer)(run);
                await run.until(run_1.never, await run.pause(run.now));
                if (run.isSpoilt)
                    throw new run_1.Stopped();
                await run.link.reset();
                await run.untilBoot('reset', Infinity);
            },
        };
    },
};
exports.expectReset = {
    key: 'expect_reset',
    options: step_1.LIMIT_KEYS,
    read(value, step) {
        (0, step_1.readTrue)(value);
        const limits = (0, step_1.readLimits)(step);
        return {
            words: 'expect_reset',
            when: 'before it restarted',
            async perform(run) {
                if (!(await run.untilBoot('restart', run.deadline(limits))))
                    throw run.miss({ verdict: 'timeout', problem: `No restart was seen ${run.inTime(limits)}.` });
                run.checkNotEarly(limits, 'The firmware restarted');
            },
        };
    },
};
