"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.bookingLock = void 0;
exports.endBooking = endBooking;
exports.endAbandonedBooking = endAbandonedBooking;
exports.sweepBooking = sweepBooking;
exports.awaitGiveBack = awaitGiveBack;
exports.checkBooking = checkBooking;
exports.confirmBooking = confirmBooking;
const node_path_1 = require("node:path");
const clock_1 = require("../../system/clock");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const holder_1 = require("../../system/holder");
const lock_1 = require("../../system/lock");
const booking_record_1 = require("../booking-record");
const capabilities_1 = require("../capabilities");
const client_1 = require("../keeper/client");
const lease_1 = require("../lease");
const station_1 = require("../station");
const lease_change_1 = require("./lease-change");
const GIVE_BACK_MS = 15_000;
const bookingLock = (station) => (0, station_1.stationPath)(station, 'booker');
exports.bookingLock = bookingLock;
const isWatched = (station, { state, process }) => state !== 'ended' && (0, holder_1.holderLives)((0, station_1.stateDirOf)(station), process);
async function endBooking(station, booking) {
    const isCopy = booking.folder !== station.folder && (0, files_1.isFile)((0, node_path_1.join)(booking.folder, booking_record_1.BOOKING_FILE));
    let hold = isCopy ? undefined : booking.hold;
    const note = (state) => {
        try {
            if ((0, files_1.isFile)((0, station_1.stationPath)(station, booking_record_1.BOOKING_FILE)))
                (0, booking_record_1.saveBooking)(station, { ...booking, state, hold });
        }
        catch {
        }
    };
    try {
        note('ending');
        if ((0, files_1.isFile)((0, station_1.stationPath)(station, booking_record_1.BOOKING_FILE)))
            await (0, lease_change_1.endLease)(station, ({ id }) => id === booking.lease_id).catch(() => { });
        await (0, client_1.stopKeeper)(station).catch(() => { });
        if (hold)
            await (0, capabilities_1.poolOf)(station)?.giveBack(hold);
        hold = undefined;
    }
    finally {
        note('ended');
    }
}
async function endAbandonedBooking(station) {
    const booking = (0, booking_record_1.readBooking)(station);
    if (!booking?.hold)
        return;
    await endBooking(station, booking).catch((error) => {
        throw new failure_1.Failure('STATION_UNREACHABLE', `${(0, failure_1.errorMessage)(error)} Until then, ${(0, station_1.stationPath)(station, booking_record_1.BOOKING_FILE)} notes what is still to be released.`);
    });
}
async function sweepBooking(station) {
    const booking = (0, booking_record_1.readBooking)(station);
    const lock = booking?.hold && !isWatched(station, booking) && (0, lock_1.tryLock)((0, exports.bookingLock)(station));
    if (!lock)
        return undefined;
    return endAbandonedBooking(station)
        .then(() => undefined, failure_1.errorMessage)
        .finally(lock.release);
}
async function awaitGiveBack(station) {
    const leaseId = (0, booking_record_1.readBooking)(station)?.lease_id;
    const isUnderWay = () => {
        const now = (0, booking_record_1.readBooking)(station);
        if (!now || now.lease_id !== leaseId || now.state === 'queued')
            return false;
        return isWatched(station, now) && (0, lease_1.currentLease)(station)?.id !== leaseId;
    };
    if (!(await (0, clock_1.waitUntil)(() => !isUnderWay(), GIVE_BACK_MS)))
        return 'Its place is still being released.';
    return sweepBooking(station);
}
function checkBooking(station, lease) {
    const booking = (0, booking_record_1.readBooking)(station);
    const isOfLease = booking !== undefined && booking.lease_id === lease?.id;
    if (isOfLease && booking.state === 'held' && isWatched(station, booking))
        return;
    if (isOfLease && booking.loss)
        throw new failure_1.Failure(booking.loss.code, booking.loss.message);
    const loss = booking?.loss ? ` Its last lease ended early: ${booking.loss.message}` : '';
    throw new failure_1.Failure('STATION_LOCKED', `Station ${station.name} is in a shared lab, and holds no place there now. Take one with station_acquire.${loss}`);
}
async function confirmBooking(station) {
    const hold = (0, booking_record_1.currentHold)(station);
    if (hold)
        await (0, capabilities_1.poolOf)(station)?.confirm(hold);
}
