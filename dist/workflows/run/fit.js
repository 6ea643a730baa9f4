"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.checkReadable = checkReadable;
exports.fittingStations = fittingStations;
const api_1 = require("../../stations/api");
const failure_1 = require("../../system/failure");
const request_1 = require("../measure/request");
const script_1 = require("./script");
const REMEDIES = {
    reset: 'cannot restart its target without a debugger. Add gdb: to its config',
    debugger: 'has no debugger. Add gdb: to its config',
};
function lackOf(station, { inputs = {}, outputs = [], uart, display }) {
    const has = (0, api_1.abilitiesOf)(station);
    const wanted = { inputs: Object.keys(inputs), outputs };
    const remedy = (other) => `${(0, api_1.isSimulated)(station) ? 'Pass' : `${other}, or pass`} simulate: true`;
    for (const key of ['inputs', 'outputs']) {
        const name = wanted[key].find((each) => !has[key].includes(each));
        if (name)
            return `has no ${key.slice(0, -1)} ${name}. ${remedy(`Add it under ${key}: in its config`)}`;
    }
    if (uart === undefined && !display)
        return undefined;
    return `${display ? 'cannot see a display' : 'has no UART but its console'}. ${remedy('Leave the step out')}`;
}
function obstacleOf(station, wishes) {
    const { script, simulation, wishedStorage, sparesHardware, measuring } = wishes;
    if (sparesHardware && !(0, api_1.isSimulated)(station))
        return `Station ${station.name} is hardware, which tests use only if the call names it as station.`;
    const unmeasurable = (0, request_1.obstacleToMeasuring)(station, measuring);
    if (unmeasurable)
        return unmeasurable;
    const { needs, storages } = (0, api_1.abilitiesOf)(station);
    if (wishedStorage && !storages.includes(wishedStorage))
        return `Station ${station.name} cannot start with its storage ${wishedStorage}; there it is always ${storages[0]}. Leave storage out.`;
    const steps = script ? (0, script_1.planFor)(script).steps : [];
    for (const [index, { needs: need, uses, words }] of steps.entries()) {
        const lack = need && !needs.includes(need) ? REMEDIES[need] : uses && !simulation && lackOf(station, uses);
        if (lack)
            return `steps[${index}], ${words}: station ${station.name} ${lack}.`;
    }
    return undefined;
}
function checkReadable({ facts }) {
    if (!facts?.textLogOption)
        return;
    throw new failure_1.Failure('UNSUPPORTED', `This image logs in codes that a run cannot read. Build it with ${facts.textLogOption}=y.`);
}
function fittingStations(stations, wishes) {
    const obstacles = stations.map((station) => obstacleOf(station, wishes));
    const fitting = stations.filter((_, index) => !obstacles[index]);
    if (fitting.length > 0)
        return fitting;
    throw new failure_1.Failure('UNSUPPORTED', obstacles[0] ?? 'No station fits. list_stations shows them.');
}
