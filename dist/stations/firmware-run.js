"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.FirmwareRun = void 0;
const node_fs_1 = require("node:fs");
const text_1 = require("../formats/text/text");
const engine_1 = require("../steps/engine");
const failure_1 = require("../system/failure");
const door_1 = require("./access/door");
const lease_change_1 = require("./access/lease-change");
const let_go_1 = require("./access/let-go");
const link_1 = require("./access/link");
const capabilities_1 = require("./capabilities");
const explain_1 = require("./diagnosis/timeout/explain");
const all_1 = require("./drivers/all");
const handlers_1 = require("./handlers");
const copies_1 = require("./images/copies");
const client_1 = require("./keeper/client");
const lease_1 = require("./lease");
const trace_1 = require("./trace");
const END_TRACE_MS = 60_000;
class FirmwareRun {
    call;
    activity;
    taken;
    flashed;
    isTracing = false;
    hasOverflowed = false;
    past = { boots: [], isWhole: true };
    simulation;
    constructor(call, activity, taken) {
        this.call = call;
        this.activity = activity;
        this.taken = taken;
    }
    get station() {
        return this.call.station;
    }
    get wasHeld() {
        return !this.taken;
    }
    async flash(file, options = {}) {
        this.activity.check();
        if (!this.flashed)
            (0, trace_1.forgetTraces)(this.station);
        (0, node_fs_1.rmSync)((0, trace_1.heapLedgerPath)(this.station), { force: true });
        this.past = { boots: [], isWhole: true };
        this.hasOverflowed = false;
        const { simulation = { uptimeMs: 0 } } = options;
        this.flashed = await (0, door_1.operate)(this.call, 'flash', 'flash', (door) => (0, handlers_1.flashFile)(door, { ...options, simulation, file, verify: true }));
        return this.flashed;
    }
    async perform(plan) {
        const { call, activity } = this;
        const { cursor = 0, sha256 = '' } = this.flashed ?? {};
        const request = {
            cursor,
            sha256,
            toleratesFaults: plan.toleratesFaults,
            uses: plan.steps.map(({ uses = {} }) => uses),
            stallMs: plan.timeoutMs,
        };
        const seen = await (0, link_1.withLink)(call, activity.check, request, async (link) => {
            const record = await (0, engine_1.runSteps)(this.keepingMemoryUse(link), plan);
            if (record.boots > 1 && !(0, capabilities_1.runsPrograms)(this.station))
                this.past.isWhole = false;
            this.simulation = this.flashed?.simulated && !record.lost ? await link.report() : undefined;
            return record;
        });
        call.signal.throwIfAborted();
        activity.check();
        const { miss } = seen;
        if (miss?.verdict !== 'timeout' || (0, capabilities_1.isSimulated)(this.station))
            return seen;
        const { advice } = await (0, door_1.askInTurn)(call, activity.check)('explainSilence', { since: cursor });
        return advice ? { ...seen, miss: { ...miss, problem: `${miss.problem} ${advice}` } } : seen;
    }
    async beginTrace(plan, timeoutS) {
        await (0, door_1.operate)(this.call, 'run_to', undefined, async ({ ask, details }) => {
            details.goal = (0, text_1.clip)(JSON.stringify(plan.goal), 300);
            this.isTracing = true;
            await ask('beginTrace', { plan, timeoutS });
            return {};
        });
    }
    endTrace() {
        this.isTracing = false;
        return (0, door_1.askInTurn)({ ...this.call, signal: AbortSignal.timeout(END_TRACE_MS) }, this.activity.check)('endTrace', {});
    }
    traced() {
        this.activity.check();
        const image = (0, copies_1.lastFirmware)(this.station, (0, capabilities_1.runsPrograms)(this.station))?.main;
        return image && { image, trace: (0, trace_1.readTrace)(this.station, image) };
    }
    async memoryUse() {
        const { call, activity, past } = this;
        return { ...past, boots: [...past.boots, await (0, door_1.askInTurn)(call, activity.check)('memoryUse', {})] };
    }
    async glanceAtStacks() {
        if (this.hasOverflowed)
            return [];
        return (await (0, door_1.askInTurn)(this.call, this.activity.check)('glanceAtStacks', {})).stacks;
    }
    inviteGdb() {
        return (0, door_1.operate)(this.call, 'gdb', undefined, ({ ask }) => ask('inviteGdb', {}));
    }
    async diagnose(wait) {
        this.activity.check();
        const diagnosis = await (0, handlers_1.diagnoseTarget)(this.call, { since: this.flashed?.cursor, wait }).catch((error) => {
            if (!(0, all_1.partsOf)(this.station).flasher?.isCommand || (0, failure_1.toFailure)(error).code !== 'STATION_UNREACHABLE')
                throw error;
            const note = (0, failure_1.toFailure)(error).message;
            return { state: 'unknown', location: null, fault: null, note, ...(wait && (0, explain_1.explainTimeout)(wait)) };
        });
        this.hasOverflowed = diagnosis.fault?.kind === 'stack_overflow';
        return diagnosis;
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
    keepingMemoryUse(link) {
        if ((0, capabilities_1.runsPrograms)(this.station))
            return link;
        const reset = async () => {
            this.past = await this.memoryUse();
            await link.reset();
        };
        return { ...link, reset };
    }
}
exports.FirmwareRun = FirmwareRun;
