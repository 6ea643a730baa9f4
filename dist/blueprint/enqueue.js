"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.pdcaUpdate = pdcaUpdate;
exports.pipelineAdvance = pipelineAdvance;
exports.blueprintStart = blueprintStart;
const node_crypto_1 = require("node:crypto");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const document_1 = require("../formats/json/document");
const value_1 = require("../formats/json/value");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const paths_1 = require("../system/paths");
const records_1 = require("../system/records");
const user_path_1 = require("../tool/user-path");
const validate_1 = require("../tool/validate");
const cycle_1 = require("./cycle");
const files_2 = require("./files");
const queue_1 = require("./queue");
const replay_1 = require("./replay");
const run_1 = require("./run");
const workflow_1 = require("./workflow");
const OBJECTIONS_SHOWN = 5;
const TOOLS_FOR = {
    build: 'build or start_module_build',
    tests: 'run_tests',
    run: 'run_firmware on an app or module',
};
function newEntry({ type, idField }, id, args) {
    const key = (0, node_crypto_1.randomBytes)(8).toString('hex');
    const fields = {
        format: records_1.FORMAT,
        id: key,
        type,
        timestamp: new Date().toISOString(),
        [idField]: id,
        ...args,
    };
    return { key, fields, value: fields };
}
function enqueue(root, signal, compose) {
    const add = async () => {
        const queued = await (0, queue_1.readQueue)(root);
        if (queued.length >= limits_1.LIMITS.blueprintQueue) {
            throw new failure_1.Failure('LIMIT_EXCEEDED', `${(0, queue_1.queueFile)(root)} is at its limit of ${limits_1.LIMITS.blueprintQueue} updates. Run \`bringup apply-updates\`.`);
        }
        const { entry, data } = await compose(queued);
        signal.throwIfAborted();
        await (0, queue_1.appendToQueue)(root, entry);
        return { data };
    };
    return (0, queue_1.withQueue)(root, add, signal);
}
function checkRoom({ file, document }, root, entry) {
    const bytes = ((0, files_1.statOf)(file)?.size ?? 0) + ((0, files_1.statOf)((0, queue_1.queueFile)(root))?.size ?? 0) + (0, value_1.jsonBytes)(entry.value);
    if (bytes > limits_1.LIMITS.fileBytes / 16)
        (0, files_2.checkSize)(file, (0, document_1.printDocument)(document), 'Shrink it, or send less text.');
}
function describeNow(workflow, record, gates) {
    const { phase, status } = workflow.position(record);
    try {
        const needs = phase && !(0, workflow_1.isFinished)(status) ? gates(phase, (0, workflow_1.subjectIn)(record)) : [];
        return { phase, status, needs_evidence: needs.length > 0 ? needs : undefined };
    }
    catch {
        return { phase, status };
    }
}
function gateClosed(phase, { needs, objections }) {
    const sentences = [
        `Leaving ${phase} needs a successful ${needs} job on the current sources.`,
        ...objections.slice(0, OBJECTIONS_SHOWN),
        `Call ${TOOLS_FOR[needs]}, then pass its build_id as evidence.`,
    ];
    return new failure_1.Failure('GATE_CLOSED', sentences.join(' '), { phase, needs });
}
async function update(workflow, id, { evidence: offered, ...args }, context, gatekeeper) {
    const { project, signal } = context;
    const root = (0, files_2.blueprintFolder)(project);
    const gates = gatekeeper.gatesOf(project);
    const setting = (0, replay_1.replaySetting)(workflow, project, root, gates);
    const { folder } = setting;
    if (!(0, node_fs_1.existsSync)(root))
        throw await folder.notFound(id);
    const evidence = await gatekeeper.findEvidence(context, offered);
    return enqueue(root, signal, async (queued) => {
        const replay = new replay_1.Replay(setting, id, await folder.find(id));
        const { stored } = replay.play((0, queue_1.entriesByRecord)(queued, workflow).get(id) ?? []);
        if (!stored)
            throw await folder.notFound(id);
        const record = replay.openRecord();
        (0, files_2.readToRewrite)(stored.file);
        const from = workflow.position(record);
        const jobIds = [...new Set([...evidence.map(({ build_id }) => build_id), ...(0, workflow_1.jobIdsIn)(from.fields)])];
        const subject = (0, workflow_1.subjectIn)(record);
        const carried = new Map(evidence.map((job) => [job.build_id, job]));
        for (const phase of workflow.check(record, { fields: args, time: Date.now(), confirmed: false })) {
            const ruling = await gatekeeper.judgeGate(project, { demands: gates(phase, subject), jobIds, subject });
            if (ruling.state !== 'open')
                throw gateClosed(phase, ruling);
            for (const job of ruling.evidence) {
                const opened = new Set([carried.get(job.build_id), job].flatMap((each) => each?.opened ?? []));
                carried.set(job.build_id, { ...job, opened: [...opened] });
            }
        }
        for (const id of jobIds)
            gatekeeper.keepJob(project, id);
        const recorded = carried.size > 0 ? [...carried.values()] : undefined;
        const entry = newEntry(workflow, id, { ...args, evidence: recorded, from_phase: from.phase });
        replay.take(entry);
        checkRoom(stored, root, entry);
        return { entry, data: { ...entry.fields, now: describeNow(workflow, record, gates) } };
    });
}
function pdcaUpdate({ cycle_id, ...args }, context, gatekeeper) {
    if (!(args.phase || args.status || args.notes || args.evidence.length > 0))
        throw (0, validate_1.invalidArgument)('phase', 'is needed, or else status, notes or evidence.');
    return update(cycle_1.CYCLES, cycle_id, args, context, gatekeeper);
}
function pipelineAdvance({ run_id, ...args }, context, gatekeeper) {
    const { action = 'advance', next_phase } = args;
    if (!args.action && !next_phase)
        throw (0, validate_1.invalidArgument)('action', 'is needed, or else next_phase.');
    if (next_phase && action !== 'advance')
        throw (0, validate_1.invalidArgument)('next_phase', `goes with advance, not with ${action}.`);
    return update(run_1.RUNS, run_id, { ...args, action }, context, gatekeeper);
}
function freeId({ type }, isTaken) {
    const stem = `${type}-${new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}`;
    let id = stem;
    for (let count = 2; isTaken(id); count++)
        id = `${stem}-${count}`;
    return id;
}
function portableApp(context, app) {
    const { dir } = context.project;
    const path = (0, user_path_1.resolveUserPath)(context, app);
    return (0, paths_1.isInside)(dir, path) ? (0, node_path_1.relative)(dir, path).replaceAll(node_path_1.sep, '/') || '.' : path;
}
function blueprintStart({ kind, title, preset, app, module_name, }, context, gatekeeper) {
    const { project, signal } = context;
    if (app && module_name)
        throw (0, validate_1.invalidArgument)('module_name', 'cannot go with app. Give one of them.');
    const subject = { app: app && portableApp(context, app), module_name, ...gatekeeper.originOf(project) };
    if (kind === 'pdca' && preset)
        throw (0, validate_1.invalidArgument)('preset', 'is for a pipeline. Leave it out for pdca.');
    const workflow = kind === 'pdca' ? cycle_1.CYCLES : run_1.RUNS;
    const root = (0, files_2.blueprintFolder)(project);
    if (!(0, files_1.isFolder)((0, node_path_1.dirname)(root)))
        throw new failure_1.Failure('PROJECT_NOT_FOUND', `${(0, node_path_1.dirname)(root)} is no folder. Check --project.`);
    const gates = gatekeeper.gatesOf(project);
    const setting = (0, replay_1.replaySetting)(workflow, project, root, gates);
    const { folder } = setting;
    const doubt = gatekeeper.doubtOf(project, subject);
    const warning = doubt && `No gate can open until this is mended: ${doubt}`;
    return enqueue(root, signal, async (queued) => {
        const pending = (0, queue_1.entriesByRecord)(queued, workflow);
        const isTaken = (id) => pending.has(id) || (0, node_fs_1.existsSync)(folder.fileFor(id)) || folder.archivedCopies(id).length > 0;
        const id = freeId(workflow, isTaken);
        const entry = newEntry(workflow, id, { action: 'start', title, preset, ...subject });
        const replay = new replay_1.Replay(setting, id, undefined);
        replay.take(entry);
        return {
            entry,
            data: {
                id,
                kind,
                title,
                ...subject,
                now: describeNow(workflow, replay.openRecord(), gates),
                warning,
            },
        };
    });
}
