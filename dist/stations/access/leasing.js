"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.acquire = acquire;
exports.release = release;
const project_1 = require("../../system/project");
const validate_1 = require("../../tool/validate");
const config_1 = require("../config");
const lease_1 = require("../lease");
const door_1 = require("./door");
const lease_change_1 = require("./lease-change");
const let_go_1 = require("./let-go");
const queue_1 = require("./queue");
const station_call_1 = require("./station-call");
function acquire(args, context) {
    const call = (0, station_call_1.stationCallOf)(args, context);
    const { project, station } = call;
    const { defaultS, maxS } = (0, config_1.readLocking)(project);
    const timeoutS = args.timeout ?? defaultS;
    (0, door_1.prepare)(project);
    return (0, door_1.audited)(call, 'acquire', async (details) => {
        details.timeout_s = timeoutS;
        if (timeoutS > maxS)
            throw (0, validate_1.invalidArgument)('timeout', `must be at most ${maxS} (locking.max_timeout). Activity renews a lease.`);
        const onWait = () => {
            context.leaveLane();
            context.progress({ message: `Waiting for station ${station.name}`, isWaiting: true });
        };
        const request = { ...call, sessionId: args.session_id, timeoutS, waitS: args.wait_s ?? 0, onWait };
        const { lease } = await (0, queue_1.takeLease)([station], request);
        const { session_id, expires_at } = lease;
        const { isShared, leases } = context.connection;
        if (!isShared)
            leases.set(station.name, session_id);
        const message = isShared ? 'Pass this session_id with each call on the station.' : undefined;
        return { station: station.name, session_id, expires_at, message };
    });
}
function release(args, context) {
    const call = (0, station_call_1.stationCallOf)(args, context);
    const { station } = call;
    (0, project_1.statePathForWriting)(call.project);
    return (0, door_1.audited)(call, 'release', async (details) => {
        const ended = await (0, lease_change_1.endLease)(station, (lease) => {
            if ((0, lease_1.holds)(call, lease) || args.force)
                return true;
            throw (0, lease_1.lockedBy)(station, lease, call, 'force ends it whoever holds it.');
        });
        const { leases } = context.connection;
        if (leases.get(station.name) === call.sessionId)
            leases.delete(station.name);
        const warning = await (0, let_go_1.letGoOfDevice)(station);
        if (!ended)
            return { message: `Station ${station.name} was not leased.`, warning };
        if ((0, lease_1.holds)(call, ended))
            return { message: `Station ${station.name} is released.`, warning };
        Object.assign(details, { forced: true, holder: ended.session_id, holder_caller: ended.caller });
        return {
            message: `The lease of "${ended.session_id}" on station ${station.name} was ended by force.`,
            warning,
        };
    });
}
