"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Loan = void 0;
exports.borrowStation = borrowStation;
const promises_1 = require("node:timers/promises");
const console_text_1 = require("../formats/console-text");
const failure_1 = require("../system/failure");
const limits_1 = require("../system/limits");
const lock_1 = require("../system/lock");
const process_identity_1 = require("../system/process-identity");
const config_1 = require("./config");
const log_1 = require("./console/log");
const wait_1 = require("./console/wait");
const door_1 = require("./door");
const handlers_1 = require("./handlers");
const client_1 = require("./keeper/client");
const lease_1 = require("./lease");
const let_go_1 = require("./let-go");
const queue_1 = require("./queue");
const station_1 = require("./station");
const target_record_1 = require("./target-record");
const CRASH_POLL_MS = 30;
const CHUNK_BYTES = 64 * limits_1.KiB;
class Loan {
    visit;
    activity;
    taken;
    bootCursor = 0;
    sha256;
    constructor(visit, activity, taken) {
        this.visit = visit;
        this.activity = activity;
        this.taken = taken;
    }
    get station() {
        return this.visit.station;
    }
    get wasHeld() {
        return !this.taken;
    }
    async flash(file) {
        this.activity.check();
        const flashed = await (0, door_1.operate)(this.visit, 'flash', 'flash', (door) => (0, handlers_1.flashFile)(door, file, true));
        this.bootCursor = flashed.cursor;
        this.sha256 = flashed.sha256;
        return flashed;
    }
    async *watch() {
        const { station, signal } = this.visit;
        const ask = (0, door_1.askInTurn)(this.visit, this.activity.check);
        let ended;
        for (let cursor = this.bootCursor, pollAt = Date.now() + CRASH_POLL_MS;; await (0, promises_1.setTimeout)(wait_1.POLL_MS, undefined, { signal })) {
            this.activity.check();
            const { start, bytes } = (0, log_1.readConsole)(station, cursor, CHUNK_BYTES);
            this.checkImage();
            const whole = bytes.subarray(0, (0, console_text_1.wholeLength)(bytes));
            cursor = start + whole.length;
            const isLast = ended !== undefined && bytes.length < CHUNK_BYTES;
            yield { text: (0, console_text_1.cleanConsole)(whole), ended: isLast ? ended : undefined };
            if (isLast)
                return;
            if (ended || Date.now() < pollAt)
                continue;
            ({ ended } = await ask('poll', { since: this.bootCursor }));
            pollAt = Date.now() + CRASH_POLL_MS;
        }
    }
    diagnose() {
        this.activity.check();
        return (0, handlers_1.diagnoseTarget)(this.visit, this.bootCursor).catch((error) => {
            if (!this.station.commands.flash || (0, failure_1.toFailure)(error).code !== 'STATION_UNREACHABLE')
                throw error;
            return { state: 'unknown', location: null, fault: null };
        });
    }
    async checkConsole() {
        await (0, door_1.askInTurn)(this.visit, this.activity.check)('listen', {});
    }
    checkImage() {
        if ((0, target_record_1.readTargetRecord)(this.station).image?.sha256 === this.sha256)
            return;
        throw new failure_1.Failure('IMAGE_REPLACED', `Other firmware was flashed to station ${this.station.name} during this run. Run it again.`);
    }
    async release({ stop }) {
        const { visit, station, taken } = this;
        const stopIfOurs = async () => {
            const lease = (0, lease_1.currentLease)(station);
            if (lease && (0, lease_1.holds)(visit, lease))
                await (0, client_1.stopKeeper)(station);
        };
        try {
            if (stop && (0, station_1.isSimulated)(station))
                await (0, door_1.inTurn)(station, stopIfOurs).catch(stopIfOurs);
        }
        finally {
            await this.activity.end();
            if (taken) {
                const since = Date.now();
                if (await (0, queue_1.endLease)(station, ({ id }) => id === taken.id))
                    (0, door_1.record)(visit, { operation: 'release', result: 'success', details: {} }, since);
                await (0, let_go_1.letGoOfDevice)(station);
            }
        }
    }
}
exports.Loan = Loan;
function heldVisit({ project, caller, stations, heldAs = {}, signal }) {
    return stations
        .map((station) => ({ project, station, caller, signal, sessionId: heldAs[station.name] }))
        .find((visit) => {
        const lease = visit.sessionId === undefined ? undefined : (0, lease_1.currentLease)(visit.station);
        return lease && !lease.owner && (0, lease_1.holds)(visit, lease);
    });
}
async function borrowHeld(visit, { signal, onWait }) {
    const activity = await (0, lease_1.beginActivity)(visit.station, visit);
    try {
        const run = await (0, lock_1.acquireLock)((0, station_1.stationPath)(visit.station, 'run'), { signal, onWait });
        return new Loan(visit, { ...activity, end: () => activity.end().finally(run.release) }, undefined);
    }
    catch (error) {
        await activity.end();
        throw error;
    }
}
async function borrowStation(request) {
    const { project, caller, sessionId, signal } = request;
    const [first, ...others] = request.stations;
    if (!first)
        throw new failure_1.Failure('UNKNOWN_STATION', 'No station fits. list_stations shows them.');
    (0, door_1.prepare)(project);
    const held = heldVisit(request);
    if (held)
        return borrowHeld(held, request);
    const since = Date.now();
    const terms = { timeoutS: (0, config_1.readLocking)(project).defaultS, owner: (0, process_identity_1.thisProcess)(), waitS: Infinity };
    const { station, lease } = await (0, queue_1.takeLease)([first, ...others], { ...request, ...terms }).catch((error) => {
        const cause = signal.aborted ? signal.reason : error;
        for (const wanted of request.stations)
            (0, door_1.recordFailure)({ ...request, station: wanted }, 'acquire', cause, since);
        throw error;
    });
    const visit = { project, station, caller, sessionId, signal };
    (0, door_1.record)(visit, { operation: 'acquire', result: 'success', details: { pid: process.pid } }, since);
    return new Loan(visit, await (0, lease_1.beginActivity)(station, visit), lease);
}
