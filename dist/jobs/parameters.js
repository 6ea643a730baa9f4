"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.jobLane = exports.jobTiming = exports.waitForEnd = exports.background = exports.jobId = void 0;
const parameter_1 = require("../tool/parameter");
const WEEK_S = 7 * 24 * 3600;
exports.jobId = (0, parameter_1.string)('A job\'s id, or "last".');
exports.background = (0, parameter_1.flag)('Return the id at once.');
exports.waitForEnd = (0, parameter_1.optional)((0, parameter_1.number)('Seconds to wait for the end.', { min: 0, max: WEEK_S }), 0);
exports.jobTiming = {
    wait_s: (0, parameter_1.optional)((0, parameter_1.number)('Return the id if still running after this many seconds.', { min: 0, max: WEEK_S })),
    timeout_s: (0, parameter_1.optional)((0, parameter_1.number)('Stop the job after this many seconds.', { min: 0.001, max: WEEK_S }), 3600),
};
const jobLane = () => 'jobs';
exports.jobLane = jobLane;
