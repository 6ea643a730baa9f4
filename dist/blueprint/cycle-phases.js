"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.taskOf = exports.PLUGIN_STATUSES = exports.MAX_ITERATIONS = exports.PHASE_FIELDS = exports.PHASES = void 0;
exports.phaseIn = phaseIn;
exports.readCycle = readCycle;
const format_error_1 = require("../formats/format-error");
const value_1 = require("../formats/json/value");
const fields_1 = require("./fields");
const plugin_pause_1 = require("./plugin-pause");
const tools_1 = require("./tools");
exports.PHASES = tools_1.CYCLE_PHASES;
exports.PHASE_FIELDS = ['current_phase', 'currentPhase', 'phase'];
exports.MAX_ITERATIONS = 4;
exports.PLUGIN_STATUSES = { running: 'active', pausedByPlugin: 'suspended' };
function phaseIn({ phases }, name) {
    const phase = (0, value_1.isObject)(phases) ? phases[name] : undefined;
    return (0, value_1.isObject)(phase) ? phase : { status: (0, fields_1.textOf)(phase) };
}
function readCycle(record) {
    if ((0, fields_1.isGiven)(record.phases) && !(0, value_1.isObject)(record.phases))
        throw new format_error_1.FormatError('phases is not an object');
    const firstOpen = () => exports.PHASES.find((name) => (0, fields_1.wordOf)(phaseIn(record, name).status) !== 'completed') ?? 'act';
    const written = (0, fields_1.pick)(record, exports.PHASE_FIELDS);
    const phase = written === undefined ? firstOpen() : ((0, fields_1.wordOf)(written) ?? '');
    if (!exports.PHASES.includes(phase))
        throw new format_error_1.FormatError(`the phase ${(0, fields_1.quoteValue)(written)} is none of ${exports.PHASES.join(', ')}`);
    const status = (0, fields_1.wordOf)(record.status) ?? 'active';
    return {
        phase,
        status,
        isOnHold: ['paused', 'suspended'].includes(status) && !(0, plugin_pause_1.isPausedByPlugin)(record, exports.PLUGIN_STATUSES),
        iteration: (0, fields_1.countIn)(record, 'iteration', 1),
        maxIterations: (0, fields_1.countIn)(record, 'max_iterations', exports.MAX_ITERATIONS),
    };
}
const taskOf = (record) => (0, fields_1.textOf)((0, fields_1.pick)(record, ['task', 'objective']));
exports.taskOf = taskOf;
