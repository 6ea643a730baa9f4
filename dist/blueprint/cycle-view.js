"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeCycle = describeCycle;
const text_1 = require("../formats/text/text");
const cycle_phases_1 = require("./cycle-phases");
const fields_1 = require("./fields");
const gate_view_1 = require("./gate-view");
const ITERATIONS_SHOWN = 10;
function timelineOf(holder, iteration, position, gates) {
    const isCompleted = (0, fields_1.wordOf)(holder.status) === 'completed';
    const allEvidence = { evidence: cycle_phases_1.PHASES.flatMap((name) => (0, fields_1.listOf)((0, cycle_phases_1.phaseIn)(holder, name).evidence)) };
    return cycle_phases_1.PHASES.map((name, index) => {
        const phase = (0, cycle_phases_1.phaseIn)(holder, name);
        const written = (0, fields_1.wordOf)(phase.status);
        const implied = index < position ? 'completed' : index === position ? 'running' : 'pending';
        const place = index < position || isCompleted ? 'left' : index === position ? 'current' : 'ahead';
        return {
            iteration,
            phase: name,
            status: written === undefined || written === 'pending' ? implied : written,
            started_at: (0, fields_1.isoTimeIn)(phase, 'started_at'),
            completed_at: (0, fields_1.isoTimeIn)(phase, 'completed_at'),
            ...(0, gate_view_1.gateFields)(gates, name, place, phase, isCompleted && index >= position ? allEvidence : phase),
        };
    });
}
function describeCycle(record, inDetail = false, gates = gate_view_1.NO_GATES) {
    const { phase, status, iteration, maxIterations } = (0, cycle_phases_1.readCycle)(record);
    const position = cycle_phases_1.PHASES.indexOf(phase);
    const done = position + ((0, fields_1.wordOf)((0, cycle_phases_1.phaseIn)(record, phase).status) === 'completed' ? 1 : 0);
    const past = inDetail ? (0, fields_1.objectsIn)(record.past_iterations).slice(-ITERATIONS_SHOWN) : [];
    return {
        task: (0, text_1.clip)((0, cycle_phases_1.taskOf)(record) ?? '', 200),
        phase,
        iteration,
        max_iterations: maxIterations,
        status,
        progress: status === 'completed' ? 100 : (0, fields_1.percent)(done, cycle_phases_1.PHASES.length),
        timeline: [
            ...past.flatMap((holder) => timelineOf(holder, holder.iteration, cycle_phases_1.PHASES.length, gates)),
            ...timelineOf(record, iteration, position, gates),
        ],
        created_at: (0, fields_1.isoTimeIn)(record, 'created_at'),
        updated_at: (0, fields_1.isoTimeIn)(record, 'updated_at'),
    };
}
