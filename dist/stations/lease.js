"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.mayBeOwn = exports.holds = exports.ownerHasDied = exports.renewed = exports.isBusy = exports.queueFolder = exports.busyFolder = exports.leaseFile = void 0;
exports.storedLease = storedLease;
exports.currentLease = currentLease;
exports.lockedBy = lockedBy;
const clock_1 = require("../system/clock");
const failure_1 = require("../system/failure");
const holder_1 = require("../system/holder");
const marks_1 = require("../system/marks");
const records_1 = require("../system/records");
const proven_name_1 = require("../tool/proven-name");
const station_1 = require("./station");
const leaseFile = (station) => (0, station_1.stationPath)(station, 'lease.json');
exports.leaseFile = leaseFile;
const busyFolder = (station) => (0, station_1.stationPath)(station, 'busy');
exports.busyFolder = busyFolder;
const queueFolder = (station) => (0, station_1.stationPath)(station, 'queue');
exports.queueFolder = queueFolder;
function storedLease(station) {
    return (0, records_1.readRecord)((0, exports.leaseFile)(station), ({ id, session_id, caller, timeout_s, expires_at, owner }) => [id, session_id, caller].every((field) => typeof field === 'string') &&
        Number(timeout_s) > 0 &&
        Number(timeout_s) < 1e9 &&
        Date.parse(String(expires_at)) > 0 &&
        (owner === undefined || Number.isInteger(owner?.pid)));
}
const isBusy = (station, leaseId = '') => (0, marks_1.liveMarks)((0, exports.busyFolder)(station), leaseId).length > 0;
exports.isBusy = isBusy;
const renewed = (lease) => ({
    ...lease,
    expires_at: new Date(Date.now() + lease.timeout_s * 1000).toISOString(),
    clock: (0, clock_1.clockSetting)(),
});
exports.renewed = renewed;
const ownerHasDied = (station, { owner }) => owner !== undefined && !(0, holder_1.holderLives)((0, station_1.stateDirOf)(station), owner);
exports.ownerHasDied = ownerHasDied;
function currentLease(station) {
    const lease = storedLease(station);
    if (!lease)
        return undefined;
    if (lease.owner)
        return (0, exports.ownerHasDied)(station, lease) ? undefined : (0, exports.renewed)(lease);
    const end = Date.parse(lease.expires_at) + (0, clock_1.clockStepSince)(lease.clock);
    if (end > Date.now())
        return { ...lease, expires_at: new Date(end).toISOString() };
    if ((0, exports.isBusy)(station, lease.id))
        return (0, exports.renewed)(lease);
    const latest = storedLease(station);
    return latest?.expires_at === lease.expires_at ? undefined : latest;
}
const isCallerOf = (lease, caller) => (0, proven_name_1.provenName)(caller) === (0, proven_name_1.provenName)({ name: lease.caller, remote: lease.remote });
const holds = ({ caller, sessionId }, lease) => lease.session_id === sessionId && isCallerOf(lease, caller);
exports.holds = holds;
const mayBeOwn = (lease, caller) => !lease.owner && isCallerOf(lease, caller);
exports.mayBeOwn = mayBeOwn;
function lockedBy(station, lease, requester, advice) {
    const { session_id, caller, expires_at, owner } = lease;
    const until = owner ? 'its run ends' : expires_at;
    const hint = (0, exports.mayBeOwn)(lease, requester.caller) ? 'If that lease is yours, pass its session_id. ' : '';
    return new failure_1.Failure('STATION_LOCKED', `Station ${station.name} is leased by "${session_id}" (${caller}) until ${until}. ${hint}${advice}`, { locked_by: session_id, expires_at });
}
