"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.run = void 0;
const text_1 = require("../../formats/text/text");
const outcome_1 = require("../../jobs/building/outcome");
const source_files_1 = require("../../jobs/building/source-files");
const control_1 = require("../../jobs/control");
const sources_1 = require("../../jobs/sources");
const failure_1 = require("../../system/failure");
const budget_1 = require("../../tool/budget");
const job_1 = require("./job");
const BOARDS_NAMED = 5;
async function buildBoard(matrix, request) {
    const { app, board } = request;
    let outcome;
    const { id, code, error } = await matrix.inPart({ kind: 'build', subject: { app: app.name, board } }, async (part) => {
        outcome = await (0, job_1.tryBuild)(part, request);
        (0, outcome_1.deliver)(part, outcome);
    });
    matrix.log(`${board}, job ${id}: ${error ?? 'built.'}\n`);
    const diagnostic = outcome?.fields.diagnostics.find(({ severity }) => code && severity === 'error');
    return {
        board,
        success: !code,
        build_id: id,
        memory: outcome?.fields.memory ?? [],
        code,
        diagnostic,
        error: diagnostic ? undefined : error,
    };
}
function reportRows(job, rows) {
    const fits = (0, budget_1.fitInAnswer)(rows, 0.9).length === rows.length;
    const builds = fits
        ? rows
        : (0, budget_1.fitInAnswer)(rows.toSorted((a, b) => Number(a.success) - Number(b.success)), 0.9);
    const message = fits ? undefined : `${rows.length - builds.length} more boards are in build_log.`;
    job.report({ builds, message });
}
const run = async (job, { builds, unbudgeted }) => {
    const [{ app, workspace }] = builds;
    const folder = { dir: app.path, workspace };
    const sources = await (0, source_files_1.hashSources)(app.path);
    (0, sources_1.recordSources)(job, folder, sources);
    const rowOf = new Map();
    const showProgress = () => job.progress({ phase: 'building', done: rowOf.size, total: builds.length });
    const waiting = builds.values();
    const work = async () => {
        for (const request of waiting) {
            if (job.signal.aborted)
                return;
            const row = await buildBoard(job, request);
            rowOf.set(request, unbudgeted.includes(row.board) ? { ...row, budget_checked: false } : row);
            showProgress();
        }
    };
    showProgress();
    await Promise.all(Array.from({ length: Math.min(builds.length, (0, control_1.parallelJobs)(job.project)) }, work));
    const rows = builds.flatMap((request) => rowOf.get(request) ?? []);
    reportRows(job, rows);
    job.signal.throwIfAborted();
    (0, sources_1.recordSources)(job, folder, sources, { parts: rows.map(({ build_id }) => build_id) });
    const failed = rows.filter(({ success }) => !success);
    if (failed.length === 0)
        return;
    const names = failed.slice(0, BOARDS_NAMED).map(({ board }) => board);
    throw new failure_1.Failure(failed.every(({ code }) => code === 'BUDGET_EXCEEDED') ? 'BUDGET_EXCEEDED' : 'BUILD_FAILED', `${failed.length} of ${(0, text_1.plural)(rows.length, 'board')} failed: ${names.join(', ')}${failed.length > names.length ? ' and more' : ''}. See builds; build_status with a board's build_id has all of its diagnostics.`);
};
exports.run = run;
