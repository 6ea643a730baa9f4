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
function obstacleOf(station, wishes) {
    const { script, wishedStorage, sparesHardware, measuring } = wishes;
    if (sparesHardware && !(0, api_1.isSimulated)(station))
        return `Station ${station.name} is hardware, which tests use only if the call names it as station.`;
    const unmeasurable = (0, request_1.obstacleToMeasuring)(station, measuring);
    if (unmeasurable)
        return unmeasurable;
    const { needs, storages } = (0, api_1.abilitiesOf)(station);
    if (wishedStorage && !storages.includes(wishedStorage))
        return `Station ${station.name} cannot start with its storage ${wishedStorage}; there it is always ${storages[0]}. Leave storage out.`;
    const steps = script ? (0, script_1.planFor)(script).steps : [];
    const index = steps.findIndex((step) => step.needs && !needs.includes(step.needs));
    const step = steps[index];
    return step?.needs && `Step ${index}, ${step.words}: station ${station.name} ${REMEDIES[step.needs]}.`;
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
