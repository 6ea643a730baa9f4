"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.resolveJobId = resolveJobId;
exports.waitForJob = waitForJob;
exports.cancelJob = cancelJob;
const clock_1 = require("../system/clock");
const failure_1 = require("../system/failure");
const holder_1 = require("../system/holder");
const phase_1 = require("./phase");
const store_1 = require("./store");
const POLL_MS = 50;
const CANCEL_GRACE_MS = 10_000;
const KILL_GRACE_MS = 5000;
function resolveJobId({ project, connection }, id) {
    if (id !== 'last')
        return id;
    const last = connection.transport === 'terminal' ? (0, store_1.jobIds)(project)[0] : connection.lastJobId;
    if (last !== undefined)
        return last;
    throw new failure_1.Failure('JOB_NOT_FOUND', '"last" means nothing yet: no job was started here. build_status without an id lists all jobs.');
}
async function waitForJob(context, id, waitS, ended) {
    const deadline = (0, clock_1.steadyNow)() + waitS * 1000;
    let wake = () => { };
    void ended?.then(() => wake());
    let stepsTold = 0;
    for (let reported = '';;) {
        const job = await (0, store_1.readJob)(context.project, id, ended);
        const met = job.kind === 'run' ? (job.result.steps?.filter(({ state }) => state === 'met') ?? []) : [];
        for (const { step, at_s } of waitS > 0 ? met.slice(stepsTold) : [])
            context.progress({ message: `met ${step} at ${at_s} s`, isMilestone: true });
        stepsTold = met.length;
        if (job.status !== 'running' || (0, clock_1.steadyNow)() >= deadline)
            return job;
        const { done, total } = job.progress;
        const phase = (0, phase_1.describePhase)(job.progress);
        const message = total === undefined ? phase : `${phase} ${done}/${total}`;
        if (message !== reported)
            context.progress({ message, done, total, isWaiting: job.progress.phase === 'waiting' });
        reported = message;
        await new Promise((resolve) => {
            wake = resolve;
            setTimeout(resolve, Math.min(POLL_MS, deadline - (0, clock_1.steadyNow)()));
        });
        context.signal.throwIfAborted();
    }
}
async function cancelJob(project, id) {
    const job = await (0, store_1.readJob)(project, id);
    if (job.status !== 'running')
        return job;
    const { stateDir } = project;
    const { supervisor } = job;
    const isSignalled = (0, holder_1.signalHolder)(stateDir, supervisor);
    try {
        (0, store_1.askToCancel)(project, id);
    }
    catch (error) {
        if (!isSignalled && ['EACCES', 'EPERM'].includes((0, failure_1.errorCode)(error) ?? ''))
            throw new failure_1.Failure('FORBIDDEN', `Job ${id} runs as another user. Ask ${job.caller} to cancel it.`);
        if (!isSignalled)
            throw error;
    }
    await (0, clock_1.waitUntil)(() => (0, holder_1.stateOfHolder)(stateDir, supervisor) !== 'active', CANCEL_GRACE_MS);
    (0, holder_1.killHolder)(stateDir, supervisor);
    await (0, clock_1.waitUntil)(() => !(0, holder_1.holderLives)(stateDir, supervisor), KILL_GRACE_MS);
    const latest = await (0, store_1.readJob)(project, id, (0, store_1.cancellation)());
    if (latest.status !== 'running')
        return latest;
    throw new failure_1.Failure('TIMEOUT', `The supervisor of job ${id} does not answer, and belongs to another container or user. It will cancel the job when it goes on; or end it there (pid ${supervisor.pid}).`);
}
