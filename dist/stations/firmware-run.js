"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.FirmwareRun = void 0;
const promises_1 = require("node:timers/promises");
const text_1 = require("../formats/console/text");
const text_2 = require("../formats/text/text");
const failure_1 = require("../system/failure");
const limits_1 = require("../system/limits");
const booking_1 = require("./access/booking");
const door_1 = require("./access/door");
const lease_1 = require("./access/lease");
const lease_change_1 = require("./access/lease-change");
const let_go_1 = require("./access/let-go");
const capabilities_1 = require("./capabilities");
const log_1 = require("./console/log");
const wait_1 = require("./console/wait");
const all_1 = require("./drivers/all");
const handlers_1 = require("./handlers");
const client_1 = require("./keeper/client");
const target_record_1 = require("./target-record");
const CRASH_POLL_MS = 30;
const END_TRACE_MS = 60_000;
const CHUNK_BYTES = 64 * limits_1.KiB;
class FirmwareRun {
    call;
    activity;
    taken;
    bootCursor = 0;
    isTracing = false;
    sha256;
    constructor(call, activity, taken) {
        this.call = call;
        this.activity = activity;
        this.taken = taken;
    }
    get station() {
        return this.call.station;
    }
    get ask() {
        return (0, door_1.askInTurn)(this.call, this.activity.check);
    }
    get wasHeld() {
        return !this.taken;
    }
    async flash(file, staysHalted = false) {
        this.activity.check();
        const flashed = await (0, door_1.operate)(this.call, 'flash', 'flash', (door) => (0, handlers_1.flashFile)(door, { file, verify: true, staysHalted }));
        this.bootCursor = flashed.cursor;
        this.sha256 = flashed.sha256;
        return flashed;
    }
    async *watch(isOver = () => false, faultsOnPurpose = false) {
        const { station, signal } = this.call;
        let polled = { banners: 0 };
        let [cursor, pollAt, isClosing] = [this.bootCursor, Date.now() + CRASH_POLL_MS, false];
        for (;; await (0, promises_1.setTimeout)(isClosing ? 0 : wait_1.POLL_MS, undefined, { signal })) {
            this.activity.check();
            const { start, bytes } = (0, log_1.readConsole)(station, cursor, CHUNK_BYTES);
            this.checkImage();
            const whole = bytes.subarray(0, (0, text_1.wholeLength)(bytes));
            cursor = start + whole.length;
            const isLast = isClosing && (!polled.ended || bytes.length < CHUNK_BYTES);
            if (isLast)
                await (0, booking_1.confirmBooking)(station).then(this.activity.check);
            yield { ...polled, text: (0, text_1.cleanConsole)(whole), ended: isLast ? polled.ended : undefined };
            if (isLast && (polled.ended || isOver()))
                return;
            if (polled.ended)
                continue;
            isClosing = isOver();
            if (faultsOnPurpose || (!isClosing && Date.now() < pollAt))
                continue;
            polled = await this.ask('poll', { since: this.bootCursor, isLast: isClosing });
            isClosing ||= polled.ended !== undefined;
            pollAt = Date.now() + CRASH_POLL_MS;
        }
    }
    async type(line) {
        await (0, door_1.operate)(this.call, 'console', 'console', ({ ask, details }) => {
            details.sent_bytes = Buffer.byteLength(line);
            return ask('listen', {
                send: `${line}\n`,
            });
        });
    }
    async watchForRestart() {
        await this.ask('watchForRestart', {});
    }
    async beginTrace(plan, timeoutS) {
        await (0, door_1.operate)(this.call, 'run_to', undefined, async ({ ask, details }) => {
            details.goal = (0, text_2.clip)(JSON.stringify(plan.goal), 300);
            this.isTracing = true;
            await ask('beginTrace', { plan, timeoutS });
            return {};
        });
    }
    traceProgress() {
        return this.ask('traceProgress', {});
    }
    endTrace() {
        this.isTracing = false;
        return (0, door_1.askInTurn)({ ...this.call, signal: AbortSignal.timeout(END_TRACE_MS) }, this.activity.check)('endTrace', {});
    }
    inviteGdb() {
        return (0, door_1.operate)(this.call, 'gdb', undefined, ({ ask }) => ask('inviteGdb', {}));
    }
    diagnose() {
        this.activity.check();
        return (0, handlers_1.diagnoseTarget)(this.call, this.bootCursor).catch((error) => {
            if (!(0, all_1.partsOf)(this.station).flasher?.isCommand || (0, failure_1.toFailure)(error).code !== 'STATION_UNREACHABLE')
                throw error;
            return { state: 'unknown', location: null, fault: null };
        });
    }
    async checkConsole() {
        await this.ask('listen', {});
    }
    checkImage() {
        if ((0, target_record_1.readTargetRecord)(this.station).image?.sha256 === this.sha256)
            return;
        throw new failure_1.Failure('IMAGE_REPLACED', `Other firmware was flashed to station ${this.station.name} during this run. Run it again.`);
    }
    async release({ stop }) {
        const { call, station, taken } = this;
        const stopIfOurs = async () => {
            const lease = (0, lease_1.currentLease)(station);
            if (lease && (0, lease_1.holds)(call, lease))
                await (0, client_1.stopKeeper)(station);
        };
        try {
            if (this.isTracing)
                await this.endTrace().catch(() => { });
            if (stop && (0, capabilities_1.isSimulated)(station))
                await (0, door_1.inTurn)(station, stopIfOurs).catch(stopIfOurs);
        }
        finally {
            await this.activity.end();
            if (taken) {
                const since = Date.now();
                if (await (0, lease_change_1.endLease)(station, ({ id }) => id === taken.id))
                    (0, door_1.record)(call, { operation: 'release', result: 'success', details: {} }, since);
                await (0, let_go_1.letGoOfDevice)(station);
            }
        }
    }
}
exports.FirmwareRun = FirmwareRun;
