"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runJob = runJob;
const node_child_process_1 = require("node:child_process");
const node_path_1 = require("node:path");
const failure_1 = require("../system/failure");
const process_identity_1 = require("../system/process-identity");
const programs_1 = require("../system/programs");
const follow_1 = require("./follow");
const sources_1 = require("./sources");
const store_1 = require("./store");
function tell(supervisor, message) {
    return new Promise((resolve) => supervisor.stdin?.write(`${JSON.stringify(message)}\n`, resolve));
}
function spawnSupervisor(id) {
    const supervisor = (0, node_child_process_1.spawn)((0, programs_1.nodeProgram)(), [(0, node_path_1.join)(__dirname, 'supervisor.js'), id], {
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
        windowsHide: true,
    });
    supervisor.on('error', () => { });
    supervisor.stdin?.on('error', () => { });
    return supervisor;
}
async function findTwin({ project, caller }, request) {
    const twin = (await (0, store_1.runningJobs)(project)).findLast((job) => job.request === request && job.caller === caller.name);
    if (!twin || twin.progress.phase === 'queued')
        return twin;
    return (await (0, sources_1.sourcesChangedSince)(project, twin.id))?.length === 0 ? twin : undefined;
}
async function runJob(context, wanted, args) {
    const { project, connection } = context;
    const { kind, subject, runner, input } = wanted;
    const waitS = args.wait_s ?? (args.background ? 0 : (context.maxWaitS ?? Infinity));
    const request = wanted.shareable && waitS !== Infinity ? JSON.stringify([kind, input]) : undefined;
    const twin = wanted.shareable ? await findTwin(context, JSON.stringify([kind, input])) : undefined;
    context.signal.throwIfAborted();
    if (twin) {
        connection.lastJobId = twin.id;
        context.leaveLane();
        return (0, follow_1.waitForJob)(context, twin.id, waitS);
    }
    const id = (0, store_1.newJobId)();
    const child = spawnSupervisor(id);
    try {
        const supervisor = child.pid === undefined ? undefined : (0, process_identity_1.identify)(child.pid);
        if (!supervisor)
            throw new failure_1.Failure('SUPERVISOR_FAILED', `${(0, programs_1.nodeProgram)()} could not be started. Put node on PATH.`);
        const job = {
            id,
            kind,
            subject,
            caller: context.caller.name,
            request,
            status: 'running',
            supervisor,
            created_at: new Date().toISOString(),
            progress: { phase: 'queued' },
            output: '',
            result: {},
        };
        (0, store_1.createJob)(project, job);
        await tell(child, { project, job, runner, input, timeoutS: args.timeout_s });
        connection.lastJobId = id;
        context.leaveLane();
        return await followOwnJob(context, child, id, waitS, args.background === true);
    }
    finally {
        child.stdin?.end();
        child.unref();
    }
}
async function followOwnJob(context, child, id, waitS, background) {
    if (background)
        await tell(child, 'release');
    try {
        const job = await (0, follow_1.waitForJob)(context, id, waitS, child);
        if (job.status === 'running' && !background)
            await tell(child, 'release');
        return job;
    }
    catch (error) {
        if (!background)
            await (0, follow_1.cancelJob)(context.project, id);
        throw error;
    }
}
