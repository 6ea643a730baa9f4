"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.jobIdsIn = exports.appliedKeys = exports.subjectIn = exports.isFinished = void 0;
exports.refuseMove = refuseMove;
exports.startPhase = startPhase;
exports.reopenPhase = reopenPhase;
exports.completePhase = completePhase;
exports.setStatus = setStatus;
exports.recordEvidence = recordEvidence;
exports.evidenceIn = evidenceIn;
const failure_1 = require("../system/failure");
const fields_1 = require("./fields");
const gatekeeper_1 = require("./gatekeeper");
const isFinished = (status) => ['completed', 'failed', 'cancelled'].includes(String(status));
exports.isFinished = isFinished;
const subjectIn = ({ app, module_name, project_dir, config_file }) => ({
    app: (0, fields_1.textOf)(app),
    module_name: (0, fields_1.textOf)(module_name),
    project_dir: (0, fields_1.textOf)(project_dir),
    config_file: (0, fields_1.textOf)(config_file),
});
exports.subjectIn = subjectIn;
function refuseMove(reason, allowed) {
    const next = allowed.length > 0 ? `Allowed: ${allowed.join('; ')}.` : 'No move is allowed; use blueprint_start.';
    return new failure_1.Failure('INVALID_TRANSITION', `${reason} ${next}`, { allowed });
}
function startPhase(record, phase, time) {
    phase.status = 'running';
    (0, fields_1.setTime)(phase, 'started_at', time, record);
    reopenPhase(phase);
}
function reopenPhase(phase) {
    for (const key of (0, fields_1.spellings)('completed_at'))
        delete phase[key];
}
function completePhase(record, phase, time) {
    if (phase.status === 'completed')
        return;
    phase.status = 'completed';
    (0, fields_1.setTime)(phase, 'completed_at', time, record);
}
function setStatus(record, status, time) {
    record.status = status;
    if (status === 'completed')
        (0, fields_1.setTime)(record, 'completed_at', time);
}
const appliedKeys = (record) => new Set((0, fields_1.objectsIn)(record?.applied_updates).map(({ id }) => id));
exports.appliedKeys = appliedKeys;
function recordEvidence(phase, { fields }) {
    const jobs = (0, fields_1.listOf)(fields.evidence);
    if (jobs.length > 0)
        (0, fields_1.append)(phase, 'evidence', ...jobs);
}
function evidenceIn(phase) {
    const jobs = (0, fields_1.objectsIn)(phase.evidence).flatMap((job) => {
        const build_id = (0, fields_1.textOf)(job.build_id);
        if (build_id === undefined)
            return [];
        const { kind, status, verdict, station, image_checked, simulated, instrumented, opened } = job;
        return {
            build_id,
            kind: (0, fields_1.textOf)(kind) ?? 'unknown',
            status: (0, fields_1.textOf)(status) ?? 'unknown',
            verdict: (0, fields_1.textOf)(verdict),
            station: (0, fields_1.textOf)(station),
            image_checked: typeof image_checked === 'boolean' ? image_checked : undefined,
            simulated: simulated ? true : undefined,
            instrumented: instrumented ? true : undefined,
            opened: Array.isArray(opened) ? gatekeeper_1.DEMANDS.filter((demand) => opened.includes(demand)) : undefined,
        };
    });
    return [...new Map(jobs.map((job) => [job.build_id, job])).values()];
}
const jobIdsIn = (phase) => evidenceIn(phase)
    .map(({ build_id }) => build_id)
    .reverse();
exports.jobIdsIn = jobIdsIn;
