"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.CYCLES = void 0;
const value_1 = require("../formats/json/value");
const cycle_phases_1 = require("./cycle-phases");
const cycle_view_1 = require("./cycle-view");
const fields_1 = require("./fields");
const plugin_pause_1 = require("./plugin-pause");
const tools_1 = require("./tools");
const workflow_1 = require("./workflow");
const STATUSES = tools_1.CYCLE_STATUSES;
function phaseToEdit(record, name) {
    const phase = (0, cycle_phases_1.phaseIn)(record, name);
    record.phases = { ...((0, value_1.isObject)(record.phases) ? record.phases : {}), [name]: phase };
    return phase;
}
function nextPhase({ phase, iteration, maxIterations }) {
    if (phase !== 'act')
        return cycle_phases_1.PHASES[cycle_phases_1.PHASES.indexOf(phase) + 1];
    return iteration < maxIterations ? 'plan' : undefined;
}
function allowedMoves(cycle) {
    if ((0, workflow_1.isFinished)(cycle.status))
        return [];
    const next = nextPhase(cycle);
    const phases = next ? [`phase ${next}${cycle.isOnHold ? ' with status active' : ''}`] : [];
    return [...phases, `status ${STATUSES.filter((status) => status !== cycle.status).join(', ')}`, 'notes'];
}
function check(record, { fields, confirmed }) {
    const cycle = (0, cycle_phases_1.readCycle)(record);
    const refuse = (reason) => {
        throw (0, workflow_1.refuseMove)(reason, allowedMoves(cycle));
    };
    const phase = (0, fields_1.wordOf)(fields.phase) ?? cycle.phase;
    const status = (0, fields_1.wordOf)(fields.status);
    const moves = phase !== cycle.phase;
    if ((0, workflow_1.isFinished)(cycle.status))
        refuse(`The cycle is ${cycle.status}.`);
    if (status !== undefined && !STATUSES.includes(status))
        refuse(`${(0, fields_1.quoteValue)(status)} is no status.`);
    if (moves && phase !== nextPhase(cycle)) {
        const where = `${cycle.phase}, iteration ${cycle.iteration} of ${cycle.maxIterations}`;
        refuse(`The cycle is in ${where}, and cannot go to ${(0, fields_1.quoteValue)(phase)}.`);
    }
    if (moves && !confirmed && cycle.isOnHold && status !== 'active')
        refuse(`The cycle is ${cycle.status}.`);
    const rest = status === 'completed' ? cycle_phases_1.PHASES.slice(cycle_phases_1.PHASES.indexOf(phase)) : [];
    return moves ? [cycle.phase, ...rest] : rest;
}
const freshPhases = () => Object.fromEntries(cycle_phases_1.PHASES.map((name) => [name, { status: 'pending', output: null }]));
function startIteration(record, finished) {
    (0, fields_1.append)(record, 'past_iterations', { iteration: finished, phases: record.phases });
    record.phases = { ...((0, value_1.isObject)(record.phases) ? record.phases : {}), ...freshPhases() };
    record.iteration = finished + 1;
}
function apply(record, update) {
    const { fields, time } = update;
    const cycle = (0, cycle_phases_1.readCycle)(record);
    const phase = (0, fields_1.wordOf)(fields.phase) ?? cycle.phase;
    const status = (0, fields_1.wordOf)(fields.status);
    (0, plugin_pause_1.liftPluginPause)(record, cycle_phases_1.PLUGIN_STATUSES);
    if ((0, fields_1.isGiven)(fields.evidence))
        (0, workflow_1.recordEvidence)(phaseToEdit(record, cycle.phase), update);
    if (phase !== cycle.phase) {
        (0, workflow_1.completePhase)(record, phaseToEdit(record, cycle.phase), time);
        if (phase === 'plan')
            startIteration(record, cycle.iteration);
        (0, workflow_1.startPhase)(record, phaseToEdit(record, phase), time);
        const present = cycle_phases_1.PHASE_FIELDS.filter((key) => key in record);
        for (const key of present.length > 0 ? present : ['current_phase'])
            record[key] = phase;
    }
    if (status === 'completed')
        (0, workflow_1.completePhase)(record, phaseToEdit(record, phase), time);
    if (status)
        (0, workflow_1.setStatus)(record, status, time);
}
exports.CYCLES = {
    type: 'pdca',
    noun: 'cycle',
    idField: 'cycle_id',
    folder: 'pdca/cycles',
    archives: ['pdca/history'],
    index: { file: 'pdca/active-cycles.json', keys: ['cycles', 'items'], isRequired: true },
    statuses: cycle_phases_1.PLUGIN_STATUSES,
    describe: cycle_view_1.describeCycle,
    check,
    apply,
    create(id, { fields, time }) {
        const record = {
            id,
            task: fields.title,
            status: 'active',
            current_phase: 'plan',
            iteration: 1,
            max_iterations: cycle_phases_1.MAX_ITERATIONS,
            created_at: new Date(time).toISOString(),
            phases: freshPhases(),
        };
        (0, workflow_1.startPhase)(record, phaseToEdit(record, 'plan'), time);
        return record;
    },
    pluginSpellings(record) {
        const { phase } = (0, cycle_phases_1.readCycle)(record);
        return { objective: (0, cycle_phases_1.taskOf)(record), currentPhase: phase, phase };
    },
    position(record) {
        const { phase, status } = (0, cycle_phases_1.readCycle)(record);
        return { phase, status, fields: (0, cycle_phases_1.phaseIn)(record, phase) };
    },
    indexEntry(record) {
        const { iteration, status } = (0, cycle_phases_1.readCycle)(record);
        return { task: (0, cycle_phases_1.taskOf)(record), iteration, status };
    },
};
