"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.takeStationForRun = takeStationForRun;
const failure_1 = require("../system/failure");
const holder_1 = require("../system/holder");
const lock_1 = require("../system/lock");
const activity_1 = require("./access/activity");
const door_1 = require("./access/door");
const queue_1 = require("./access/queue");
const config_1 = require("./config");
const firmware_run_1 = require("./firmware-run");
const lease_1 = require("./lease");
const station_1 = require("./station");
function callUnderHeldLease({ project, caller, stations, heldAs = {}, signal, }) {
    return stations
        .map((station) => ({ project, station, caller, signal, sessionId: heldAs[station.name] }))
        .find((call) => {
        const lease = call.sessionId === undefined ? undefined : (0, lease_1.currentLease)(call.station);
        return lease && !lease.owner && (0, lease_1.holds)(call, lease);
    });
}
async function useHeldLease(call, { signal, onWait }) {
    const activity = await (0, activity_1.beginActivity)(call.station, call);
    try {
        const run = await (0, lock_1.acquireLock)((0, station_1.stationPath)(call.station, 'run'), { signal, onWait });
        return new firmware_run_1.FirmwareRun(call, { ...activity, end: () => activity.end().finally(run.release) }, undefined);
    }
    catch (error) {
        await activity.end();
        throw error;
    }
}
async function takeStationForRun(request) {
    const { project, caller, sessionId, signal } = request;
    const [first, ...others] = request.stations;
    if (!first)
        throw new failure_1.Failure('UNKNOWN_STATION', 'No station fits. list_stations shows them.');
    (0, door_1.prepare)(project);
    const held = callUnderHeldLease(request);
    if (held)
        return useHeldLease(held, request);
    const since = Date.now();
    const terms = {
        timeoutS: (0, config_1.readLocking)(project).defaultS,
        owner: (0, holder_1.thisHolder)(project.stateDir),
        waitS: Infinity,
    };
    const { station, lease } = await (0, queue_1.takeLease)([first, ...others], { ...request, ...terms }).catch((error) => {
        const cause = signal.aborted ? signal.reason : error;
        for (const wanted of request.stations)
            (0, door_1.recordFailure)({ ...request, station: wanted }, 'acquire', cause, since);
        throw error;
    });
    const call = { project, station, caller, sessionId, signal };
    (0, door_1.record)(call, { operation: 'acquire', result: 'success', details: { pid: process.pid } }, since);
    return new firmware_run_1.FirmwareRun(call, await (0, activity_1.beginActivity)(station, call), lease);
}
