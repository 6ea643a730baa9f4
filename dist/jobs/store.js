"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.cancellation = exports.isAskedToCancel = exports.askToCancel = exports.isSharedAs = exports.jobFile = exports.isJobId = void 0;
exports.jobIds = jobIds;
exports.newJobId = newJobId;
exports.createJob = createJob;
exports.offerToShare = offerToShare;
exports.finishJob = finishJob;
exports.readJob = readJob;
exports.runningJobs = runningJobs;
exports.finishedFolders = finishedFolders;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const value_1 = require("../formats/json/value");
const text_1 = require("../formats/text/text");
const clock_1 = require("../system/clock");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const holder_1 = require("../system/holder");
const process_identity_1 = require("../system/process-identity");
const process_tree_1 = require("../system/process-tree");
const project_1 = require("../system/project");
const records_1 = require("../system/records");
const job_1 = require("./job");
const log_1 = require("./log");
const WATCHDOGS_MS = 5000;
const isJobId = (id) => /^[0-9a-z]{8,9}-[0-9a-z]{4}$/.test(id);
exports.isJobId = isJobId;
const jobFile = (project, id, name = '') => (0, node_path_1.join)(project.stateDir, 'jobs', id, name);
exports.jobFile = jobFile;
const runningMark = (project, id = '') => (0, node_path_1.join)(project.stateDir, 'running', id);
function idsIn(folder) {
    return (0, files_1.listFolder)(folder)
        .map(({ name }) => name)
        .filter(exports.isJobId);
}
function jobIds(project) {
    return idsIn((0, exports.jobFile)(project, ''))
        .filter((id) => (0, node_fs_1.existsSync)((0, exports.jobFile)(project, id, 'job.json')))
        .reverse();
}
let lastIdTime = 0;
function newJobId(project) {
    const newest = project && idsIn((0, exports.jobFile)(project, '')).at(-1);
    lastIdTime = Math.max(Date.now(), lastIdTime + 1, Number.parseInt(newest ?? '0', 36) + 1);
    return `${lastIdTime.toString(36)}-${Math.random().toString(36).slice(2, 6).padEnd(4, '0')}`;
}
function createJob(project, job) {
    (0, files_1.makeFolder)((0, project_1.statePathForWriting)(project, 'running'));
    (0, records_1.writeRecord)((0, exports.jobFile)(project, job.id, 'job.json'), job);
    (0, node_fs_1.writeFileSync)(runningMark(project, job.id), '');
}
function offerToShare(project, id, request) {
    try {
        (0, node_fs_1.writeFileSync)(runningMark(project, id), request, { flag: 'r+' });
    }
    catch {
    }
}
const isSharedAs = (project, id, request) => (0, files_1.readText)(runningMark(project, id)) === request;
exports.isSharedAs = isSharedAs;
function finishJob(project, job) {
    (0, records_1.writeRecord)((0, exports.jobFile)(project, job.id, 'job.json'), job);
    (0, node_fs_1.rmSync)(runningMark(project, job.id), { force: true });
    (0, node_fs_1.rmSync)((0, exports.jobFile)(project, job.id, 'live.json'), { force: true });
}
const askToCancel = (project, id) => (0, node_fs_1.writeFileSync)((0, exports.jobFile)(project, id, 'cancel'), '');
exports.askToCancel = askToCancel;
const isAskedToCancel = (project, id) => (0, node_fs_1.existsSync)((0, exports.jobFile)(project, id, 'cancel'));
exports.isAskedToCancel = isAskedToCancel;
const cancellation = () => new failure_1.Failure('CANCELLED', 'The job was cancelled.');
exports.cancellation = cancellation;
function upgrade(job) {
    if (job.kind === 'run')
        job.result.looked ??= Boolean(job.result.matched);
    return job;
}
function readStored(project, id) {
    const isWhole = (job) => job.id === id &&
        typeof job.status === 'string' &&
        [job.supervisor, job.subject, job.progress, job.result].every(value_1.isObject);
    const job = (0, exports.isJobId)(id) ? (0, records_1.readRecord)((0, exports.jobFile)(project, id, 'job.json'), isWhole) : undefined;
    if (job)
        return upgrade(job);
    throw new failure_1.Failure('JOB_NOT_FOUND', `There is no job "${(0, text_1.clip)(id, 60)}" in ${project.stateDir}. build_status without an id lists them.`);
}
async function settle(project, job, live, told) {
    if ((0, process_identity_1.hasDied)(job.supervisor))
        await Promise.all((live?.children ?? []).map((child) => (0, process_tree_1.endProcessTree)(child)));
    const cause = told ?? ((0, exports.isAskedToCancel)(project, job.id) ? (0, exports.cancellation)() : undefined);
    const failed = {
        ...job,
        status: 'failed',
        finished_at: new Date().toISOString(),
        code: cause?.code ?? job_1.CODE_OF_FAILED[job.kind],
        error: cause?.message ?? "The job's supervisor died before it could record a result. Start the job again.",
    };
    try {
        (0, log_1.joinLog)((0, exports.jobFile)(project, job.id, 'log'));
        finishJob(project, failed);
        return failed;
    }
    catch (error) {
        return { ...failed, error: `${failed.error} ${(0, failure_1.toFailure)(error).message}` };
    }
}
async function readJob(project, id, causeOfDeath) {
    const stored = readStored(project, id);
    if (stored.status !== 'running')
        return stored;
    const live = (0, records_1.readCache)((0, exports.jobFile)(project, id, 'live.json'), ({ progress, children }) => (0, value_1.isObject)(progress) && Array.isArray(children));
    const running = live
        ? {
            ...stored,
            progress: live.progress,
            output: live.output,
            result: { ...stored.result, ...live.result },
        }
        : stored;
    const isOver = () => !(0, holder_1.holderLives)(project.stateDir, stored.supervisor);
    if (!(await (0, clock_1.waitUntil)(isOver, (0, process_identity_1.hasDied)(stored.supervisor) ? WATCHDOGS_MS : 0)))
        return running;
    const latest = readStored(project, id);
    return latest.status === 'running' ? settle(project, running, live, await causeOfDeath) : latest;
}
async function runningJobs(project) {
    const running = [];
    for (const id of idsIn(runningMark(project))) {
        const job = await readJob(project, id).catch(() => undefined);
        if (job?.status === 'running')
            running.push(job);
        else
            (0, node_fs_1.rmSync)(runningMark(project, id), { force: true });
    }
    return running;
}
function finishedFolders(project) {
    const running = new Set(idsIn(runningMark(project)));
    return idsIn((0, exports.jobFile)(project, '')).filter((id) => !running.has(id));
}
