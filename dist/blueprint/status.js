"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.pdcaStatus = pdcaStatus;
exports.pipelineProgress = pipelineProgress;
exports.gapMeasure = gapMeasure;
const text_1 = require("../formats/text/text");
const pace_1 = require("../system/pace");
const budget_1 = require("../tool/budget");
const cycle_1 = require("./cycle");
const fields_1 = require("./fields");
const files_1 = require("./files");
const gaps_1 = require("./gaps");
const gate_view_1 = require("./gate-view");
const plugin_pause_1 = require("./plugin-pause");
const queue_1 = require("./queue");
const record_folder_1 = require("./record-folder");
const replay_1 = require("./replay");
const run_1 = require("./run");
const workflow_1 = require("./workflow");
const NOTES_SHOWN = 10;
const MOST_SHOWN = 100;
const unfinishedThenNewest = (a, b) => Number(a.isFinished) - Number(b.isFinished) || (a.id < b.id ? 1 : -1);
function page(name, rows, problems, offset) {
    const views = rows
        .sort(unfinishedThenNewest)
        .slice(offset, offset + MOST_SHOWN)
        .map(({ id, describe }) => ({ id, ...describe() }));
    const { page: shown, ...position } = (0, budget_1.pageOf)(views, offset, rows.length, 0.8);
    const named = (0, budget_1.fitInAnswer)(problems, 0.2);
    return {
        data: {
            ...{ [name]: shown },
            ...position,
            problems: named,
            more_problems: problems.length - named.length || undefined,
        },
    };
}
const locate = ({ file, archived }) => ({ file, archived: archived || undefined });
function latestNotes({ applied_updates }) {
    return (0, fields_1.objectsIn)(applied_updates)
        .filter(({ notes }) => (0, fields_1.textOf)(notes))
        .slice(-NOTES_SHOWN)
        .map((update) => ({
        timestamp: (0, fields_1.isoTimeIn)(update, 'timestamp'),
        phase: update.from_phase,
        text: (0, text_1.clip)(String(update.notes), 300),
    }));
}
async function standingOf(workflow, record, gates, judge) {
    const subject = (0, workflow_1.subjectIn)(record);
    const needs = (phase) => gates(phase, subject);
    const { phase, status, fields } = workflow.position(record);
    const [demands, jobIds] = [needs(phase), (0, workflow_1.jobIdsIn)(fields)];
    const isPending = demands.length > 0 && jobIds.length > 0 && !(0, workflow_1.isFinished)(status);
    return { needs, ruling: isPending ? await judge({ demands, jobIds, subject }) : undefined };
}
async function readWorkflow(workflow, only, project, gatekeeper) {
    const root = (0, files_1.blueprintFolder)(project);
    const problems = [];
    const entries = await (0, queue_1.readQueue)(root).catch((error) => {
        problems.push((0, files_1.toProblem)((0, queue_1.queueFile)(root), error));
        return [];
    });
    const queued = (0, queue_1.entriesByRecord)(entries, workflow);
    const setting = (0, replay_1.replaySetting)(workflow, project, root, gatekeeper.gatesOf(project));
    const { folder } = setting;
    const listing = only === undefined ? await folder.list() : undefined;
    const unreadable = new Set(listing?.problems.map(({ file }) => file));
    const ids = only === undefined ? new Set([...(listing?.records.keys() ?? []), ...queued.keys()]) : [only];
    const rows = [];
    await (0, pace_1.forEachPaced)(ids, async (id) => {
        const listed = listing?.records.get(id);
        if (!listed && unreadable.has(folder.fileFor(id)))
            return;
        let replay;
        try {
            replay = new replay_1.Replay(setting, id, listed ?? (await folder.find(id)));
            for (const { failure } of replay.play(queued.get(id) ?? []).rejected) {
                const error = `An update of ${(0, text_1.clip)(id, 60)} will be set aside: ${failure.message}`;
                problems.push({ file: (0, queue_1.queueFile)(root), code: failure.code, error });
            }
        }
        catch (error) {
            if (only !== undefined && !replay)
                throw error;
            problems.push((0, files_1.toProblem)(folder.fileFor(id), error));
        }
        const { stored, applied = [] } = replay ?? {};
        if (!stored || (listing && stored.archived))
            return;
        const record = stored.document.value;
        const gates = await standingOf(workflow, record, setting.gates, (gate) => gatekeeper.judgeGate(project, gate)).catch((error) => {
            const problem = (0, files_1.toProblem)(stored.file, error);
            if (!problems.some((known) => known.error === problem.error))
                problems.push(problem);
            return gate_view_1.NO_GATES;
        });
        const describe = () => ({
            ...workflow.describe(record, !listing, gates),
            ...(0, workflow_1.subjectIn)(record),
            paused_by_plugin: (0, plugin_pause_1.isPausedByPlugin)(record, workflow.statuses) || undefined,
            pending_updates: applied.length,
            ...(!listing && { notes: latestNotes(record), ...locate(stored) }),
        });
        rows.push({ id, isFinished: (0, workflow_1.isFinished)(workflow.position(record).status), describe });
    });
    if (only !== undefined && rows.length === 0)
        throw await folder.notFound(only);
    return [rows, [...(listing?.problems ?? []), ...problems]];
}
async function pdcaStatus({ cycle_id, offset }, project, gatekeeper) {
    return page('cycles', ...(await readWorkflow(cycle_1.CYCLES, cycle_id, project, gatekeeper)), offset);
}
async function pipelineProgress({ run_id, offset }, project, gatekeeper) {
    return page('pipelines', ...(await readWorkflow(run_1.RUNS, run_id, project, gatekeeper)), offset);
}
const analysisRow = (stored, inDetail) => ({
    id: stored.id,
    isFinished: stored.archived,
    describe: () => ({
        ...gaps_1.ANALYSES.describe(stored.document.value, inDetail),
        ...locate(stored),
        ...(!inDetail && { file: undefined }),
    }),
});
async function gapMeasure({ analysis_id, offset }, project) {
    const folder = new record_folder_1.RecordFolder((0, files_1.blueprintFolder)(project), gaps_1.ANALYSES);
    if (analysis_id === undefined) {
        const { records, problems } = await folder.listWithArchived();
        const rows = [...records.values()].map((stored) => analysisRow(stored, false));
        return page('analyses', rows, problems, offset);
    }
    const stored = await folder.find(analysis_id);
    if (!stored)
        throw await folder.notFound(analysis_id);
    return page('analyses', [analysisRow(stored, true)], [], offset);
}
