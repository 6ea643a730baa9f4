"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.RUNS = void 0;
const fields_1 = require("./fields");
const plugin_pause_1 = require("./plugin-pause");
const run_phases_1 = require("./run-phases");
const run_view_1 = require("./run-view");
const workflow_1 = require("./workflow");
const WHILE_RUNNING = ['advance', 'complete_phase', 'fail_phase', 'pause'];
const ANY_ACTION = [...WHILE_RUNNING, 'resume'];
const actionOf = ({ action, next_phase }) => (0, fields_1.wordOf)(action) ?? ((0, fields_1.isGiven)(next_phase) ? 'advance' : '');
function allowedActions(record, { status }) {
    if ((0, workflow_1.isFinished)(status))
        return [];
    if ((0, plugin_pause_1.isPausedByPlugin)(record, exports.RUNS.statuses))
        return ANY_ACTION;
    return status === 'running' ? WHILE_RUNNING : ['resume'];
}
function check(record, { fields, confirmed }) {
    const run = (0, run_phases_1.readRun)(record);
    const action = actionOf(fields);
    const next = run.phases[run.index + 1];
    const refuse = (reason) => {
        const target = next ? `advance (to ${next.name})` : 'advance (completes the run)';
        throw (0, workflow_1.refuseMove)(reason, allowedActions(record, run).map((name) => (name === 'advance' ? target : name)));
    };
    if ((0, workflow_1.isFinished)(run.status))
        refuse(`The run is ${run.status}.`);
    const allowed = confirmed ? ANY_ACTION : allowedActions(record, run);
    if (!allowed.includes(action))
        refuse(`The run is ${run.status}, so ${(0, fields_1.quoteValue)(action)} does not apply.`);
    const wanted = (0, fields_1.textOf)(fields.next_phase);
    if (wanted !== undefined && (!next || (0, fields_1.phaseKey)(wanted) !== (0, fields_1.phaseKey)(next.name)))
        refuse(`The run is in ${run.current.name}, and ${(0, fields_1.quoteValue)(wanted)} is not the next phase.`);
    return action === 'advance' || action === 'complete_phase' ? [run.current.name] : [];
}
function moveOn(record, { phases, index }, time) {
    const next = phases[index + 1];
    if (next) {
        (0, workflow_1.startPhase)(record, next, time);
        (0, run_phases_1.setPosition)(record, next, index + 1);
    }
    else
        (0, workflow_1.setStatus)(record, 'completed', time);
}
function outcomeOfFailure(record, phase, gates) {
    if ((0, fields_1.countIn)(phase, 'retries', 0) < (0, fields_1.countIn)(record, 'max_retries', run_phases_1.MAX_RETRIES))
        return 'retry';
    const onError = (0, fields_1.wordOf)((0, fields_1.pick)(record, (0, fields_1.spellings)('on_error')));
    if (onError === 'abort')
        return 'abort';
    return onError === 'skip' && gates(phase.name, (0, workflow_1.subjectIn)(record)).length === 0 ? 'skip' : 'pause';
}
function failPhase(record, run, time, outcome) {
    const { current } = run;
    (0, workflow_1.reopenPhase)(current);
    if (outcome === 'retry') {
        current.retries = (0, fields_1.countIn)(current, 'retries', 0) + 1;
        current.status = 'running';
    }
    else if (outcome === 'skip') {
        current.status = 'skipped';
        moveOn(record, run, time);
    }
    else {
        current.status = 'failed';
        record.status = outcome === 'abort' ? 'failed' : 'paused';
    }
}
function apply(record, update, gates) {
    const { fields, time } = update;
    const run = (0, run_phases_1.readRun)(record);
    const { current } = run;
    const action = actionOf(fields);
    const outcome = action === 'fail_phase' && outcomeOfFailure(record, current, gates);
    (0, plugin_pause_1.liftPluginPause)(record, exports.RUNS.statuses);
    if (outcome)
        failPhase(record, run, time, outcome);
    if (action === 'advance' || action === 'complete_phase')
        (0, workflow_1.completePhase)(record, current, time);
    if (action === 'complete_phase')
        (0, run_phases_1.setPosition)(record, current, run.index);
    if (action === 'advance')
        moveOn(record, run, time);
    if (action === 'pause')
        record.status = 'paused';
    if (action === 'resume') {
        record.status = 'running';
        if ((0, fields_1.wordOf)(current.status) === 'failed')
            current.status = 'running';
    }
    if ((0, fields_1.isGiven)(fields.phase_output))
        current.output = fields.phase_output;
    (0, workflow_1.recordEvidence)(current, update);
    record.phases = run.phases;
}
function create(id, { fields, time }) {
    const preset = (0, fields_1.wordOf)(fields.preset) ?? 'standard';
    const names = run_phases_1.PRESETS.get(preset);
    if (!names)
        throw (0, workflow_1.refuseMove)(`${(0, fields_1.quoteValue)(preset)} is no preset.`, [...run_phases_1.PRESETS.keys()]);
    const record = {
        id,
        feature: fields.title,
        preset,
        status: 'running',
        current_phase: 1,
        total_phases: names.length,
        on_error: 'pause',
        created_at: new Date(time).toISOString(),
        phases: names.map((name, index) => ({
            number: index + 1,
            name,
            status: 'pending',
            output: null,
            retries: 0,
        })),
    };
    (0, workflow_1.startPhase)(record, (0, run_phases_1.readRun)(record).current, time);
    return record;
}
exports.RUNS = {
    type: 'pipeline',
    noun: 'run',
    idField: 'run_id',
    folder: 'pipeline/runs',
    archives: ['pipeline/history', 'pipeline/phases'],
    index: { file: 'pipeline/active-runs.json', keys: ['runs', 'items'], isRequired: false },
    statuses: { running: 'running', pausedByPlugin: 'paused' },
    describe: run_view_1.describeRun,
    check,
    apply,
    create,
    pluginSpellings(record) {
        const { current, index, phases } = (0, run_phases_1.readRun)(record);
        return {
            currentPhase: current.name,
            current_phase_index: index,
            activePhases: phases.map(({ name }) => name),
        };
    },
    position(record) {
        const { current, status } = (0, run_phases_1.readRun)(record);
        return { phase: current.name, status, fields: current };
    },
    indexEntry: (record) => ({ feature: record.feature, status: (0, run_phases_1.readRun)(record).status }),
};
