"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.beginActivity = beginActivity;
const failure_1 = require("../../system/failure");
const marks_1 = require("../../system/marks");
const capabilities_1 = require("../capabilities");
const lease_1 = require("../lease");
const booking_1 = require("./booking");
const lease_change_1 = require("./lease-change");
function refuseOthers(station, lease, requester) {
    if (lease && !(0, lease_1.holds)(requester, lease))
        throw (0, lease_1.lockedBy)(station, lease, requester, 'station_acquire with wait_s queues for it.');
}
async function beginActivity(station, requester) {
    const hasPool = (0, capabilities_1.poolOf)(station) !== undefined;
    if (hasPool)
        await (0, booking_1.sweepBooking)(station);
    return (0, lease_change_1.changeLease)(station, (lease) => {
        refuseOthers(station, lease, requester);
        if (hasPool)
            (0, booking_1.checkBooking)(station, lease);
        const mark = (0, marks_1.placeMark)((0, lease_1.busyFolder)(station), `${lease?.id ?? 'free'}-`);
        return {
            check() {
                if (hasPool)
                    (0, booking_1.checkBooking)(station, lease);
                const now = (0, lease_1.currentLease)(station);
                refuseOthers(station, now, requester);
                if (!lease || now)
                    return;
                throw new failure_1.Failure('STATION_LOCKED', `Your lease of station ${station.name} was released, or lapsed while this call was stopped; see station_audit_history. Take it again with station_acquire.`);
            },
            async end() {
                if (lease && !lease.owner)
                    await (0, lease_change_1.changeLease)(station, (now, { save }) => now?.id === lease.id && save(now)).catch(() => { });
                mark.remove();
            },
        };
    });
}
