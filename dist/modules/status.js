"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.moduleResult = moduleResult;
exports.getBuildStatus = getBuildStatus;
const follow_1 = require("../jobs/follow");
const result_1 = require("../jobs/result");
const WAIT = 'Call get_build_status with this build_id and wait_s.';
function stateOf({ status, progress }) {
    if (status === 'complete')
        return { status: 'succeeded', message: 'The build succeeded.' };
    if (status === 'failed')
        return { status, message: 'The build failed.' };
    return progress.phase === 'queued'
        ? { status: 'pending', message: `The build waits for its turn. ${WAIT}` }
        : { status, message: `The build is running. ${WAIT}` };
}
function moduleResult(job) {
    const { artifacts = [], diagnostics = [], ...fields } = (0, result_1.describeJob)(job);
    return (0, result_1.jobResult)(job, { ...fields, ...stateOf(job), artifacts_produced: artifacts, diagnostics });
}
async function getBuildStatus({ build_id, wait_s }, context) {
    const id = (0, follow_1.resolveJobId)(context, build_id);
    context.leaveLane();
    return moduleResult(await (0, follow_1.waitForJob)(context, id, wait_s));
}
