"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runJob = runJob;
const build_hash_1 = require("../system/build-hash");
const digest_1 = require("../system/digest");
const files_1 = require("../system/files");
const follow_1 = require("./follow");
const sources_1 = require("./sources");
const store_1 = require("./store");
const supervisor_link_1 = require("./supervisor-link");
const supervisor_process_1 = require("./supervisor-process");
async function findTwin({ project }, request, { alsoReads }) {
    const twin = (await (0, store_1.runningJobs)(project)).findLast(({ id }) => (0, store_1.isSharedAs)(project, id, request));
    if (!twin || twin.progress.phase === 'queued')
        return twin;
    const isEdited = (file) => ((0, files_1.statOf)(file)?.ctimeMs ?? 0) > Date.parse(twin.created_at);
    if ((await alsoReads?.())?.some(isEdited))
        return undefined;
    return (await (0, sources_1.sourcesChangedSince)(project, twin.id))?.length === 0 ? twin : undefined;
}
async function missedEdits(project, { id, code }, beforeMs) {
    const { changed = [] } = (code !== 'CANCELLED' && (await (0, sources_1.checkSources)(project, id))) || {};
    return changed.some((file) => ((0, files_1.statOf)(file)?.ctimeMs ?? 0) <= beforeMs);
}
async function runJob(context, wanted, args) {
    const { project, connection } = context;
    const { kind, subject, runner, input } = wanted;
    const askedAt = Date.now();
    let waitS = args.wait_s ?? (args.background ? 0 : (context.maxWaitS ?? Infinity));
    const request = (0, digest_1.digest)(JSON.stringify([(0, build_hash_1.currentBuildHash)(), kind, context.caller.name, input, args.timeout_s, process.env]));
    const twin = wanted.shareable ? await findTwin(context, request, wanted) : undefined;
    context.signal.throwIfAborted();
    if (twin) {
        connection.lastJobId = twin.id;
        context.leaveLane();
        const shared = await (0, follow_1.waitForJob)(context, twin.id, waitS);
        if (shared.status === 'running' || !(await missedEdits(project, shared, askedAt)))
            return shared;
        waitS = Math.max(0, waitS - (Date.now() - askedAt) / 1000);
    }
    const id = (0, store_1.newJobId)(project);
    const supervisor = new supervisor_link_1.SupervisorLink();
    const release = async () => {
        await supervisor.tell('release');
        if (wanted.shareable)
            (0, store_1.offerToShare)(project, id, request);
    };
    try {
        const job = {
            id,
            kind,
            subject,
            caller: context.caller.name,
            remote: context.caller.remote,
            status: 'running',
            supervisor: await supervisor.enlist(project),
            created_at: new Date().toISOString(),
            progress: { phase: 'queued' },
            output: '',
            result: wanted.blank ?? {},
        };
        (0, store_1.createJob)(project, job);
        await supervisor.tell({ project, job, runner, input, timeoutS: args.timeout_s });
        if (args.background)
            await release();
        connection.lastJobId = id;
        context.leaveLane();
        const latest = await (0, follow_1.waitForJob)(context, id, waitS, supervisor.ended).catch(async (error) => {
            if (!args.background)
                await (0, follow_1.cancelJob)(project, id);
            throw error;
        });
        if (latest.status === 'running' && !args.background)
            await release();
        if (latest.status === 'complete' && connection.transport !== 'terminal')
            setTimeout(supervisor_process_1.startSpareSupervisor, 0, { runner, input }).unref();
        return latest;
    }
    finally {
        supervisor.close();
    }
}
