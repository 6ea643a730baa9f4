"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.blankReadings = exports.sizeLimitsOf = void 0;
exports.measuringOf = measuringOf;
exports.passesOf = passesOf;
exports.obstacleToMeasuring = obstacleToMeasuring;
const api_1 = require("../../stations/api");
const validate_1 = require("../../tool/validate");
const memory_budget_1 = require("../../zephyr/builds/memory-budget");
const all_1 = require("./all");
const MEMORY_CHECKS = { memory: ['BRINGUP_MEMORY_CHECKS', 'SYS_HEAP_BIG_ONLY'] };
const RACE_CHECKS = { races: ['BRINGUP_RACE_CHECKS', 'ASAN=n'] };
const MEASURE_OF_LIMIT = new Map([
    ['stack', 'stacks'],
    ['heap', 'heap'],
]);
const sizeLimitsOf = ({ budget }) => (0, memory_budget_1.parseBudget)(budget).filter(({ region }) => !MEASURE_OF_LIMIT.has(region.toLowerCase()));
exports.sizeLimitsOf = sizeLimitsOf;
function measuringOf({ measure, budget, sanitize, repeat, seed }) {
    const limits = (0, memory_budget_1.parseBudget)(budget)
        .map((limit) => ({ ...limit, region: limit.region.toLowerCase() }))
        .filter(({ region }) => MEASURE_OF_LIMIT.has(region));
    const measures = [
        ...new Set([...measure, ...limits.flatMap(({ region }) => MEASURE_OF_LIMIT.get(region) ?? [])]),
    ];
    if (measures.includes('stacks') && measures.includes('coverage'))
        throw (0, validate_1.invalidArgument)('measure', 'cannot take coverage with stacks, since its unoptimised code needs more stack. Run twice.');
    return { measures, limits, sanitize, repeat, seed };
}
function passesOf(measuring) {
    const built = measuring.measures.filter((name) => all_1.MEASURES[name].options.length > 0);
    const instruments = Object.fromEntries(built.map((name) => [name, all_1.MEASURES[name].options]));
    if (!measuring.sanitize)
        return [{ instruments, measuring }];
    return [
        { instruments: MEMORY_CHECKS, measuring: { ...measuring, measures: [] } },
        { instruments: { ...instruments, ...RACE_CHECKS }, measuring },
    ];
}
const blankReadings = ({ measures }) => Object.fromEntries(measures.map((name) => [all_1.MEASURES[name].field, null]));
exports.blankReadings = blankReadings;
function obstacleToMeasuring(station, { measures, sanitize, seed }) {
    const cannot = `Station ${station.name} cannot`;
    if (sanitize && !(0, api_1.runsPrograms)(station))
        return `${cannot} sanitize: the checks need a program on this machine. Pass simulate, or the board native_sim.`;
    if (seed !== undefined && !(0, api_1.runsPrograms)(station))
        return `${cannot} take a seed: its runs do not follow from one. Pass simulate, or leave seed out.`;
    const obstacles = measures.map((name) => [name, all_1.MEASURES[name].obstacle(station)]);
    const [name, obstacle] = obstacles.find(([, each]) => each) ?? [];
    return obstacle && `${cannot} measure ${name}: ${obstacle}.`;
}
