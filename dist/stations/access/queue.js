"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.waitingFor = void 0;
exports.takeLease = takeLease;
const promises_1 = require("node:timers/promises");
const clock_1 = require("../../system/clock");
const failure_1 = require("../../system/failure");
const marks_1 = require("../../system/marks");
const booking_record_1 = require("../booking-record");
const lease_1 = require("../lease");
const booking_1 = require("./booking");
const booking_requests_1 = require("./booking-requests");
const lease_change_1 = require("./lease-change");
const waitingFor = (station) => (0, marks_1.liveMarks)((0, lease_1.queueFolder)(station)).length;
exports.waitingFor = waitingFor;
function mayTake(station, lease, request, place) {
    if (lease)
        return (0, lease_1.holds)(request, lease);
    const [first] = (0, marks_1.liveMarks)((0, lease_1.queueFolder)(station));
    return first === undefined || first === place?.name;
}
function looksFree(station, request, place) {
    try {
        return mayTake(station, (0, lease_1.currentLease)(station), request, place);
    }
    catch {
        return true;
    }
}
const isLeased = (station) => (0, lease_1.currentLease)(station) !== undefined;
async function tryTake(station, request, bookings, place) {
    const isWanted = () => !request.signal.aborted && looksFree(station, request, place);
    if (!looksFree(station, request, place))
        return void (await bookings.withdraw(station));
    const newId = (0, booking_record_1.currentHold)(station) && isLeased(station) ? undefined : await bookings.leaseIdFor(station, isWanted);
    if (!newId && !isLeased(station))
        return undefined;
    return (0, lease_change_1.changeLease)(station, (lease, { save }) => {
        request.signal.throwIfAborted();
        const id = lease?.id ?? newId;
        if (!id || !mayTake(station, lease, request, place))
            return undefined;
        return save({
            id,
            session_id: request.sessionId,
            caller: request.caller.name,
            remote: request.caller.remote,
            timeout_s: request.timeoutS,
            expires_at: '',
            owner: lease?.owner ?? request.owner,
        });
    });
}
function refusal(station, request, ofPool) {
    const { waitS } = request;
    const advice = waitS > 0 ? `It did not come free in ${waitS} s; wait longer.` : 'Pass wait_s to queue for it.';
    const lease = (0, lease_1.currentLease)(station);
    if (lease)
        return (0, lease_1.lockedBy)(station, lease, request, advice);
    if (ofPool)
        return new failure_1.Failure(ofPool.code, `${ofPool.message} ${advice}`, ofPool.details);
    return new failure_1.Failure('STATION_LOCKED', `Station ${station.name} is passing to the next in line. ${advice}`);
}
async function takeLease(stations, request) {
    const since = (0, clock_1.steadyNow)();
    const places = new Map();
    const bookings = new booking_requests_1.BookingRequests();
    let leased;
    for (const station of stations)
        await (0, booking_1.sweepBooking)(station);
    try {
        for (;;) {
            for (const station of stations) {
                const lease = await tryTake(station, request, bookings, places.get(station));
                if (!lease)
                    continue;
                leased = station;
                return { station, lease };
            }
            request.signal.throwIfAborted();
            const failures = stations.map((station) => bookings.failureOf(station, 'failed'));
            if (failures.every(Boolean))
                throw failures[0];
            const waited = (0, clock_1.steadyNow)() - since;
            if (waited >= request.waitS * 1000)
                throw refusal(stations[0], request, bookings.failureOf(stations[0], 'queued'));
            if (places.size === 0) {
                for (const station of stations)
                    places.set(station, (0, marks_1.placeMark)((0, lease_1.queueFolder)(station)));
                request.onWait?.();
            }
            await (0, promises_1.setTimeout)(Math.min(40, 1 + waited / 100), undefined, { signal: request.signal });
        }
    }
    finally {
        for (const place of places.values())
            place.remove();
        await bookings.close(leased);
    }
}
