"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeRun = describeRun;
const text_1 = require("../formats/text/text");
const fields_1 = require("./fields");
const gate_view_1 = require("./gate-view");
const run_phases_1 = require("./run-phases");
const workflow_1 = require("./workflow");
function statusOf(phase, index, run) {
    const written = (0, fields_1.wordOf)(phase.status) ?? 'pending';
    if (written !== 'pending')
        return written;
    if (index < run.index || run.status === 'completed')
        return 'completed';
    return index === run.index && !(0, workflow_1.isFinished)(run.status) ? 'running' : written;
}
function placeOf(index, run) {
    if (index < run.index || run.status === 'completed')
        return 'left';
    return index === run.index ? 'current' : 'ahead';
}
function durationS(phase) {
    const [start, end] = [(0, fields_1.timeIn)(phase, 'started_at'), (0, fields_1.timeIn)(phase, 'completed_at')];
    const ms = start !== undefined && end !== undefined ? end - start : (0, fields_1.numberOf)((0, fields_1.pick)(phase, (0, fields_1.spellings)('duration_ms')));
    return ms !== undefined && ms >= 0 ? ms / 1000 : undefined;
}
function etaS({ phases, status }, phasesLeft) {
    const durations = phases.flatMap((phase) => (0, fields_1.wordOf)(phase.status) === 'completed' ? (durationS(phase) ?? []) : []);
    if (durations.length === 0 || status === 'failed' || status === 'cancelled')
        return null;
    return Math.round((durations.reduce((sum, duration) => sum + duration) / durations.length) * phasesLeft);
}
function describeRun(record, _inDetail = false, gates = gate_view_1.NO_GATES) {
    const run = (0, run_phases_1.readRun)(record);
    (0, fields_1.countIn)(record, 'max_retries', run_phases_1.MAX_RETRIES);
    const phases = run.phases.map((phase, index) => ({
        name: phase.name,
        status: statusOf(phase, index, run),
        retries: (0, fields_1.countIn)(phase, 'retries', 0) || undefined,
        duration_s: durationS(phase),
        ...(0, gate_view_1.gateFields)(gates, phase.name, placeOf(index, run), phase),
    }));
    const done = run.status === 'completed' ? phases.length : phases.filter(run_phases_1.isDone).length;
    return {
        feature: (0, text_1.clip)((0, fields_1.textOf)(record.feature) ?? '', 200),
        preset: (0, fields_1.wordOf)(record.preset),
        current_phase: run.current.name,
        status: run.status,
        phases,
        total_phases: phases.length,
        gates_passed: phases.filter(({ status }) => status === 'completed').length,
        completion: (0, fields_1.percent)(done, phases.length),
        eta_s: etaS(run, phases.length - done),
        created_at: (0, fields_1.isoTimeIn)(record, 'created_at'),
        updated_at: (0, fields_1.isoTimeIn)(record, 'updated_at'),
    };
}
