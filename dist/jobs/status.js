"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildStatus = buildStatus;
exports.buildCancel = buildCancel;
const failure_1 = require("../system/failure");
const budget_1 = require("../tool/budget");
const proven_name_1 = require("../tool/proven-name");
const follow_1 = require("./follow");
const result_1 = require("./result");
const store_1 = require("./store");
const JOBS_PER_PAGE = 20;
async function listEntry(project, id) {
    try {
        const job = await (0, store_1.readJob)(project, id);
        return { ...(0, result_1.summarize)(job), code: job.code, created_at: job.created_at };
    }
    catch (error) {
        const { code, message } = (0, failure_1.toFailure)(error);
        return { build_id: id, status: 'failed', code, error: message };
    }
}
async function listJobs(project, offset) {
    const ids = (0, store_1.jobIds)(project);
    const entries = await Promise.all(ids.slice(offset, offset + JOBS_PER_PAGE).map((id) => listEntry(project, id)));
    const { page, ...position } = (0, budget_1.pageOf)(entries, offset, ids.length);
    return { jobs: page, ...position };
}
async function buildStatus({ build_id, wait_s, offset }, context) {
    const id = build_id && (0, follow_1.resolveJobId)(context, build_id);
    context.leaveLane();
    if (!id)
        return listJobs(context.project, offset);
    const job = await (0, follow_1.waitForJob)(context, id, wait_s);
    return (0, result_1.jobResult)(job, { ...(0, result_1.describeJob)(job), created_at: job.created_at, caller: job.caller });
}
async function refuseOthersRun({ project, caller }, id) {
    const name = (0, proven_name_1.provenName)(caller);
    if (name === undefined)
        return;
    const { kind, status, caller: owner, remote = false } = await (0, store_1.readJob)(project, id);
    if (kind !== 'run' || status !== 'running' || (0, proven_name_1.provenName)({ name: owner, remote }) === name)
        return;
    throw new failure_1.Failure('FORBIDDEN', `Run ${id} belongs to ${remote ? '' : 'the local user '}${owner}. station_release with force frees its station.`);
}
async function buildCancel({ build_id }, context) {
    const id = (0, follow_1.resolveJobId)(context, build_id);
    await refuseOthersRun(context, id);
    const job = await (0, follow_1.cancelJob)(context.project, id);
    const message = job.code === 'CANCELLED' ? 'The job is cancelled.' : 'The job had already ended.';
    return { ...(0, result_1.describeJob)(job), code: job.code, error: job.error, message };
}
