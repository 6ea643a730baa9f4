"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.wait = exports.waitFor = void 0;
const duration_1 = require("../../formats/text/duration");
const run_1 = require("../run");
const step_1 = require("../step");
const waitFor = (ms) => ({
    words: `wait ${(0, duration_1.toSeconds)(ms)} s`,
    when: `during a wait of ${(0, duration_1.toSeconds)(ms)} s`,
    isPassive: true,
    async perform(run) {
        await run.until(run_1.never, (0, duration_1.toMicrosecond)(Math.max(run.now, run.actedAt) + ms));
        run.followsPress = false;
    },
});
exports.waitFor = waitFor;
exports.wait = { key: 'wait', read: (value) => (0, exports.waitFor)((0, step_1.readDuration)(value)) };
