"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.poolOf = exports.runsPrograms = exports.isSimulated = exports.capabilitiesOf = void 0;
exports.abilitiesOf = abilitiesOf;
exports.unsupported = unsupported;
const failure_1 = require("../system/failure");
const all_1 = require("./drivers/all");
const parts_1 = require("./parts/parts");
const capabilitiesOf = (station) => (0, parts_1.capabilitiesOfParts)((0, all_1.partsOf)(station));
exports.capabilitiesOf = capabilitiesOf;
const isSimulated = (station) => (0, all_1.partsOf)(station).simulator !== undefined;
exports.isSimulated = isSimulated;
const runsPrograms = (station) => (0, all_1.partsOf)(station).flasher?.takesPrograms === true;
exports.runsPrograms = runsPrograms;
function abilitiesOf(station) {
    const { probe, simulator, flasher, inputs, outputs } = (0, all_1.partsOf)(station);
    const names = { inputs: inputs?.names ?? [], outputs: outputs?.names ?? [] };
    const needs = probe || simulator ? ['reset', 'debugger'] : [];
    if (flasher?.takesPrograms)
        return { needs, ...names, storages: ['erased', 'kept'] };
    return { needs, ...names, storages: [simulator ? 'erased' : 'kept'] };
}
const poolOf = (station) => (0, all_1.partsOf)(station).pool;
exports.poolOf = poolOf;
function unsupported(station, capability) {
    const parts = (0, all_1.partsOf)(station);
    const has = (0, parts_1.capabilitiesOfParts)(parts).join(', ') || 'none';
    const remedy = parts.remedies?.[capability] ??
        (capability === 'console' ? 'Add console: to its config' : 'Use another from list_stations');
    return new failure_1.Failure('UNSUPPORTED', `Station ${station.name} lacks the ${capability} capability; it has ${has}. ${remedy}.`);
}
