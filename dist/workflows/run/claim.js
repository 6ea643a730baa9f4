"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isImageLost = void 0;
exports.claimOf = claimOf;
exports.takeStation = takeStation;
const api_1 = require("../../stations/api");
const failure_1 = require("../../system/failure");
async function claimOf({ caller, connection }, sessionId) {
    await Promise.all([...connection.lanes].flatMap(([lane, turn]) => (lane.startsWith('station') ? turn : [])));
    return { caller, sessionId, leases: Object.fromEntries(connection.leases) };
}
function awaited(station, caller) {
    const lease = (0, api_1.currentLease)(station);
    return { name: station.name, leased_as: lease?.session_id, may_be_own: lease && (0, api_1.mayBeOwn)(lease, caller) };
}
function takeStation(job, claim, stations) {
    const { project, signal } = job;
    const { caller, sessionId, leases } = claim;
    return (0, api_1.takeStationForRun)({
        project,
        caller,
        signal,
        stations,
        sessionId: `run-${job.id}`,
        heldAs: Object.fromEntries(stations.map(({ name }) => [name, sessionId ?? leases[name]])),
        onWait: () => job.progress({ phase: 'waiting', stations: stations.map((station) => awaited(station, caller)) }),
    });
}
const isImageLost = (error) => ['IMAGE_REPLACED', 'FIRMWARE_NOT_FOUND'].includes((0, failure_1.toFailure)(error).code);
exports.isImageLost = isImageLost;
