"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
const promises_1 = require("node:timers/promises");
const clock_1 = require("../../system/clock");
const helper_process_1 = require("../../system/helper-process");
const holder_1 = require("../../system/holder");
const lock_1 = require("../../system/lock");
const booking_record_1 = require("../booking-record");
const capabilities_1 = require("../capabilities");
const log_1 = require("../console/log");
const client_1 = require("../keeper/client");
const wire_1 = require("../keeper/wire");
const lease_1 = require("../lease");
const station_1 = require("../station");
const target_record_1 = require("../target-record");
const booking_1 = require("./booking");
const TICK_MS = 50;
const PICK_UP_MS = 10_000;
const RETRY_MS = 2000;
const RETRIES = 1800;
const tell = (news) => void process.stdout.write((0, helper_process_1.frame)(news));
class Booker {
    order;
    stop = new AbortController();
    heldAt = Infinity;
    constructor(order) {
        this.order = order;
    }
    async run() {
        const { station, leaseId } = this.order;
        const { signal } = this.stop;
        const timer = setInterval(() => this.isWanted() || this.stop.abort(), TICK_MS);
        for (const event of ['SIGTERM', 'SIGINT'])
            process.on(event, () => this.stop.abort());
        await (0, lock_1.withLock)((0, booking_1.bookingLock)(station), () => this.book(), { signal }).catch((error) => this.fail(error));
        clearInterval(timer);
        process.stdout.end();
        const isOwed = (booking = (0, booking_record_1.readBooking)(station)) => booking?.lease_id === leaseId && booking.hold;
        for (let tries = 0; tries < RETRIES && isOwed(); tries++) {
            await (0, promises_1.setTimeout)(RETRY_MS);
            await (0, booking_1.sweepBooking)(station);
        }
    }
    isWanted() {
        if (!process.stdin.readableEnded && (0, clock_1.steadyNow)() - this.heldAt < PICK_UP_MS)
            return true;
        try {
            return (0, lease_1.currentLease)(this.order.station)?.id === this.order.leaseId;
        }
        catch {
            return false;
        }
    }
    fail(error) {
        const failure = (0, helper_process_1.toMessage)((0, helper_process_1.toLoggedFailure)(error, (0, wire_1.keeperLog)(this.order.station)));
        tell({ kind: 'failed', failure });
        return failure;
    }
    async book() {
        const { station, leaseId } = this.order;
        await (0, booking_1.endAbandonedBooking)(station);
        await (0, client_1.stopKeeper)(station);
        const unknown = { image: undefined, images: undefined, halted: false };
        (0, target_record_1.updateTargetRecord)(station, { ...unknown, boot_cursor: (0, log_1.consoleEnd)(station) });
        const holder = (0, holder_1.thisHolder)((0, station_1.stateDirOf)(station));
        const booking = { lease_id: leaseId, state: 'queued', process: holder, folder: station.folder };
        const save = (change) => (0, booking_record_1.saveBooking)(station, Object.assign(booking, change));
        try {
            await (0, capabilities_1.poolOf)(station)?.hold({
                save: (hold) => save({ hold }),
                onQueued: (refusal) => tell({ kind: 'queued', failure: (0, helper_process_1.toMessage)(refusal) }),
                onHeld: () => {
                    save({ state: 'held' });
                    this.heldAt = (0, clock_1.steadyNow)();
                    tell({ kind: 'held' });
                },
            }, this.stop.signal);
        }
        catch (error) {
            const failure = this.fail(error);
            if (booking.state === 'held')
                booking.loss = failure;
        }
        await (0, booking_1.endBooking)(station, booking).catch(() => { });
    }
}
async function main() {
    process.stdout.on('error', () => { });
    const order = await (0, helper_process_1.nextMessage)(process.stdin);
    if (order)
        await new Booker(order).run();
}
void main().finally(() => process.exit(0));
