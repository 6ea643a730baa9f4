"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isDone = exports.MAX_RETRIES = exports.PRESETS = exports.PIPELINE_PHASES = void 0;
exports.readRun = readRun;
exports.setPosition = setPosition;
const format_error_1 = require("../formats/format-error");
const value_1 = require("../formats/json/value");
const fields_1 = require("./fields");
exports.PIPELINE_PHASES = [
    'requirements',
    'architecture',
    'design',
    'implementation',
    'unit-test',
    'integration-test',
    'code-review',
    'gap-analysis',
    'verification',
];
exports.PRESETS = new Map([
    ['full', exports.PIPELINE_PHASES],
    ['standard', ['requirements', 'design', 'implementation', 'unit-test', 'code-review', 'verification']],
    ['minimal', ['design', 'implementation', 'verification']],
]);
exports.MAX_RETRIES = 2;
const POSITION_FIELDS = ['current_phase', 'current_phase_index', 'currentPhase'];
const isDone = (phase) => ['completed', 'skipped'].includes((0, fields_1.wordOf)(phase.status) ?? '');
exports.isDone = isDone;
function phasesOf({ phases, preset }) {
    if ((0, fields_1.isGiven)(phases) && !Array.isArray(phases))
        throw new format_error_1.FormatError('phases is not an array');
    const listed = Array.isArray(phases) && phases.length > 0 ? phases : exports.PRESETS.get((0, fields_1.wordOf)(preset) ?? 'full');
    if (!listed)
        throw new format_error_1.FormatError(`it has no phases, and ${(0, fields_1.quoteValue)(preset)} is no preset`);
    return listed.map((phase, index) => {
        if (typeof phase === 'string' && phase !== '')
            return { number: index + 1, name: phase, status: 'pending' };
        if ((0, value_1.isObject)(phase) && typeof phase.name === 'string' && phase.name !== '')
            return phase;
        throw new format_error_1.FormatError(`phase ${index + 1} has no name`);
    });
}
function indexIn(record, phases) {
    const field = POSITION_FIELDS.find((name) => (0, fields_1.isGiven)(record[name]));
    if (field === undefined) {
        const firstOpen = phases.findIndex((phase) => !(0, exports.isDone)(phase));
        return firstOpen < 0 ? phases.length - 1 : firstOpen;
    }
    const number = (0, fields_1.numberOf)(record[field]);
    let index;
    if (number === undefined) {
        const wanted = (0, fields_1.phaseKey)((0, fields_1.textOf)(record[field]) ?? '');
        const named = phases.filter(({ name }) => (0, fields_1.phaseKey)(name) === wanted);
        const phase = named.find((candidate) => !(0, exports.isDone)(candidate)) ?? named.at(-1);
        index = phase ? phases.indexOf(phase) : -1;
    }
    else if (field === 'current_phase_index') {
        index = number;
    }
    else {
        const numbered = phases.findIndex((phase) => (0, fields_1.numberOf)(phase.number) === number);
        index = numbered < 0 ? number - 1 : numbered;
    }
    if (index === phases.length)
        return index - 1;
    if (phases[index])
        return index;
    throw new format_error_1.FormatError(`${field} is ${(0, fields_1.quoteValue)(record[field])}, which is none of its ${phases.length} phases`);
}
function readRun(record) {
    const phases = phasesOf(record);
    const index = indexIn(record, phases);
    phases.slice(0, index).forEach((phase, place) => {
        if (phase !== (0, fields_1.listOf)(record.phases)[place])
            phase.status = 'completed';
    });
    return { status: (0, fields_1.wordOf)(record.status) ?? 'running', phases, index, current: phases[index] };
}
function setPosition(record, phase, index) {
    const present = POSITION_FIELDS.filter((field) => field in record);
    for (const field of present.length > 0 ? present : ['current_phase']) {
        const isName = (0, fields_1.isGiven)(record[field]) ? (0, fields_1.numberOf)(record[field]) === undefined : field === 'currentPhase';
        if (isName)
            record[field] = phase.name;
        else
            record[field] = field === 'current_phase_index' ? index : ((0, fields_1.numberOf)(phase.number) ?? index + 1);
    }
}
