"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Watch = exports.LONGEST_WAIT_MS = void 0;
const node_events_1 = require("node:events");
const promises_1 = require("node:timers/promises");
const typist_1 = require("../../steps/typist");
const failure_1 = require("../../system/failure");
const helper_process_1 = require("../../system/helper-process");
const limits_1 = require("../../system/limits");
const log_1 = require("../console/log");
const deferred_log_1 = require("../inspection/deferred-log");
const timeout_1 = require("../inspection/timeout");
const target_record_1 = require("../target-record");
const debugging_1 = require("./debugging");
const target_control_1 = require("./target-control");
const traps_1 = require("./traps");
const BATCH_BYTES = 32 * limits_1.KiB;
const LOOK_MS = { routine: 40, incidental: 100 };
exports.LONGEST_WAIT_MS = 200;
const LOST_OUTPUT = 'Console output was lost before it could be judged. Print less, and run again.';
class Watch {
    held;
    request;
    call;
    cursor;
    notes;
    zero;
    control;
    isRun;
    isOver = false;
    hasStoppedTrapping = false;
    stops = '';
    constructor(held, request, call) {
        this.held = held;
        this.request = request;
        this.call = call;
        const isRun = request.sha256 !== undefined;
        this.cursor = request.cursor;
        this.notes = isRun ? [...held.boot.notes] : [];
        this.zero = isRun ? held.startedAt : performance.now();
        this.isRun = isRun;
        this.control = (0, target_control_1.controlOf)(held);
        const onNote = (note) => void this.notes.push(note);
        const onFlash = () => {
            const message = `Other firmware was flashed to station ${held.station.name} during this run. Run it again.`;
            if (isRun)
                this.lose(new failure_1.Failure('IMAGE_REPLACED', message));
        };
        held.events.on('note', onNote).on('flash', onFlash);
        if ((0, target_record_1.readTargetRecord)(held.station).image?.sha256 !== request.sha256)
            onFlash();
        call.signal.addEventListener('abort', () => {
            held.events.off('note', onNote).off('flash', onFlash);
            void this.inTurn(() => this.stopTrapping());
        });
        void this.keepLooking().catch(() => { });
    }
    async next(until) {
        const limit = Math.min(until, this.now + exports.LONGEST_WAIT_MS);
        for (;;) {
            const batch = this.collect();
            if (batch.events.length > 0 || batch.now >= limit)
                return batch;
            const signal = AbortSignal.timeout(Math.ceil(limit - batch.now));
            await (0, node_events_1.once)(this.held.events, 'change', { signal }).catch(() => { });
        }
    }
    send(raw) {
        return this.inTurn(async () => {
            await this.held.checkConsole(this.call);
            this.add({ kind: 'sent' });
            await this.held.type(Buffer.from(raw, 'latin1'));
        });
    }
    async apply(_stimulus) {
        throw this.notSimulated();
    }
    async screenshot() {
        throw this.notSimulated();
    }
    async report() {
        return undefined;
    }
    reset() {
        return this.inTurn(async () => {
            await this.check('last');
            if (!this.isOver && !this.held.boot.hasCrashed)
                await this.control.restart({}, this.call);
        });
    }
    evaluate(expressions) {
        const { held, call } = this;
        const { simulator } = held.parts;
        const ask = () => (0, debugging_1.evaluate)(held, { expressions }, call);
        return this.inTurn(() => ask().catch(async (error) => {
            if (!simulator?.debuggee || (await simulator.exit()))
                throw error;
            await (0, promises_1.setTimeout)(typist_1.QUIET_MS);
            return ask();
        }));
    }
    isIdle() {
        return this.inTurn(() => this.control.isIdle(this.call));
    }
    logDelayMs() {
        return this.inTurn(() => (0, deferred_log_1.logDelayMs)(this.held, this.now, this.call));
    }
    isIdleForGood() {
        return this.inTurn(async () => {
            if (!this.isRun || !(await (0, timeout_1.isIdleForGood)(this.held, this.call)))
                return false;
            await this.held.drain();
            return true;
        });
    }
    finish() {
        const { held, call } = this;
        return this.inTurn(async () => {
            if (this.isRun) {
                const mayBeCrashed = await this.stopTrapping();
                await this.check('last', mayBeCrashed);
                await held
                    .checkConsole(call)
                    .catch((error) => this.add({ kind: 'gap', failure: (0, helper_process_1.toMessage)((0, failure_1.toFailure)(error)) }));
                await held.drain();
            }
            this.isOver = true;
            this.add({ kind: 'end' });
        });
    }
    inTurn(work) {
        return this.held.turns.takeAnew(work);
    }
    get now() {
        return this.timeOf(performance.now());
    }
    notSimulated() {
        return new failure_1.Failure('UNSUPPORTED', 'This firmware has no simulated board. Build it with simulate: true.');
    }
    timeOf(moment) {
        return Math.max(0, moment - this.zero);
    }
    add(happening) {
        this.notes.push(this.held.stamp(happening));
        this.held.events.emit('change');
    }
    lose(error) {
        this.isOver = true;
        this.add({ kind: 'lost', failure: (0, helper_process_1.toMessage)((0, failure_1.toFailure)(error)) });
    }
    collect() {
        const { log, station } = this.held;
        const events = [];
        const wanted = Math.min(BATCH_BYTES, log.end - this.cursor);
        const { start, bytes } = wanted > 0 ? (0, log_1.readConsole)(station, this.cursor, wanted) : { start: this.cursor, bytes: Buffer.of() };
        const hasLostOutput = start > this.cursor || (wanted > 0 && bytes.length === 0);
        if (hasLostOutput && this.isRun && !this.isOver)
            this.lose(new failure_1.Failure('STATION_ERROR', LOST_OUTPUT));
        const end = bytes.length > 0 ? start + bytes.length : log.end;
        this.cursor = bytes.length > 0 ? start : end;
        for (;;) {
            const [note] = this.notes;
            if (note && note.cursor <= this.cursor) {
                events.push({ ...note.happening, at: this.timeOf(note.moment) });
                this.notes.shift();
            }
            else if (this.cursor < end) {
                const { cursor } = this;
                const arrival = log.arrivalOf(cursor);
                this.cursor = Math.min(end, arrival.end, note?.cursor ?? end);
                const raw = bytes.toString('latin1', cursor - start, this.cursor - start);
                events.push({ kind: 'text', raw, cursor, at: this.timeOf(arrival.moment) });
            }
            else
                break;
        }
        const now = end < log.end ? (events.at(-1)?.at ?? 0) - 0.001 : this.now;
        return { events, now };
    }
    async keepLooking() {
        const look = this.isRun ? 'routine' : 'incidental';
        for (;;) {
            await (0, promises_1.setTimeout)(LOOK_MS[look], undefined, { signal: this.call.signal });
            await this.inTurn(() => this.check(look));
        }
    }
    async check(look, asksTarget = true) {
        if (this.isOver || this.call.signal.aborted)
            return;
        if (!this.isRun)
            return this.checkTarget(look).catch(() => { });
        try {
            this.checkStation();
            if (asksTarget)
                await this.checkTarget(look);
        }
        catch (error) {
            this.lose(error);
        }
    }
    checkStation() {
        const { held } = this;
        held.log.check();
        held.parts.checkPresent?.();
        const stops = (0, debugging_1.stopsSoFar)(held);
        if (!stops || JSON.stringify(stops) === this.stops)
            return;
        this.stops = JSON.stringify(stops);
        this.add({ kind: 'stops', ...stops });
    }
    async checkTarget(look) {
        const { held, control, call, isRun } = this;
        const hasEnded = held.off() !== undefined;
        if ((this.request.toleratesFaults && !hasEnded) || !(await control.deservesLook(look, call)))
            return;
        const seen = await control.sight(call);
        if (seen.state === 'off' && isRun)
            throw held.off();
        if (seen.state !== 'crashed' && !(seen.state === 'exited' && isRun))
            return;
        await held.drain();
        this.isOver = true;
        const exit = seen.source === 'exit' && isRun ? seen.exit : undefined;
        this.add(exit ? { kind: 'exit', code: exit.code, signal: exit.signal } : { kind: 'fault' });
    }
    async stopTrapping() {
        const { held } = this;
        if (!this.isRun || this.hasStoppedTrapping)
            return true;
        this.hasStoppedTrapping = true;
        const isTrapped = held.isTrapping && held.boot.traps.size > 0 && held.parts.probe?.inUse;
        held.isTrapping = false;
        if (!isTrapped)
            return true;
        return held
            .target(this.call)
            .then((target) => (0, traps_1.removeTraps)(held, target))
            .catch(() => true);
    }
}
exports.Watch = Watch;
