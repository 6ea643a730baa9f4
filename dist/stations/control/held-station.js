"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.HeldStation = void 0;
const node_events_1 = require("node:events");
const promises_1 = require("node:timers/promises");
const failure_1 = require("../../system/failure");
const helper_process_1 = require("../../system/helper-process");
const turns_1 = require("../../system/turns");
const capabilities_1 = require("../capabilities");
const crashes_1 = require("../console/crashes");
const log_1 = require("../console/log");
const debugger_1 = require("../debugger/debugger");
const all_1 = require("../drivers/all");
const copies_1 = require("../images/copies");
const frames_1 = require("../target/frames");
const target_1 = require("../target/target");
const target_record_1 = require("../target-record");
const CATCH_UP_MS = 1000;
const MAX_NOTES = 1000;
class Boot {
    firstFault;
    fatalError;
    hasCrashed = false;
    entries = 0;
    lookedAt;
    notes = [];
    traps = new Map();
}
class HeldStation {
    station;
    parts;
    log;
    crashes;
    debugger = new debugger_1.Debugger(this);
    turns = new turns_1.Turns();
    events = new node_events_1.EventEmitter().setMaxListeners(0);
    boot = new Boot();
    isTrapping = false;
    startedAt = performance.now();
    storage;
    seed;
    flashed;
    constructor(station, parts = (0, all_1.partsOf)(station)) {
        this.station = station;
        this.parts = parts;
        this.log = new log_1.ConsoleLog(station, {
            onOutput: () => this.events.emit('change'),
            onGap: (failure) => this.publish({ kind: 'gap', failure: (0, helper_process_1.toMessage)(failure) }),
        });
        this.crashes = new crashes_1.ConsoleCrashes(station);
    }
    get inUse() {
        return this.allParts.some(({ inUse }) => inUse);
    }
    firmware() {
        this.flashed ??= { firmware: (0, copies_1.lastFirmware)(this.station, this.parts.flasher?.takesPrograms === true) };
        return this.flashed.firmware;
    }
    symbols() {
        try {
            const main = this.firmware()?.main;
            if (main && this.flashed)
                this.flashed.symbols ??= (0, copies_1.symbolsOf)(this.station, main);
        }
        catch {
            return undefined;
        }
        return this.flashed?.symbols;
    }
    async setFirmware(firmware) {
        if (!firmware) {
            this.events.emit('flash');
            await this.debugger.close();
        }
        (0, target_record_1.updateTargetRecord)(this.station, firmware ? (0, copies_1.recordOf)(firmware) : { image: undefined, images: undefined });
        this.flashed = { firmware };
    }
    off() {
        return this.parts.simulator?.off();
    }
    async target(call) {
        const { probe } = this.parts;
        if (!probe)
            throw (0, capabilities_1.unsupported)(this.station, 'cpu');
        const off = this.off();
        if (off && (0, target_record_1.readTargetRecord)(this.station).image)
            throw off;
        return (0, target_1.targetOf)(await probe.attach(call), this.symbols());
    }
    sources(call, target) {
        const symbols = this.symbols();
        return {
            symbols,
            target,
            reader: new frames_1.FrameReader(symbols, call.env),
            types: () => this.debugger.types(call),
        };
    }
    async openConsole(call) {
        await this.parts.console?.open(this.log, call);
    }
    async checkConsole(call) {
        if (!this.off())
            await this.openConsole(call);
        this.log.check();
    }
    async type(bytes) {
        const off = this.off();
        if (off)
            throw off;
        await this.parts.console?.send(bytes);
    }
    consoleTrouble(call) {
        return this.openConsole(call).then(() => undefined, failure_1.errorMessage);
    }
    async drain() {
        const deadline = Date.now() + CATCH_UP_MS;
        const inFlightMs = this.parts.console?.inFlightMs;
        if (inFlightMs)
            await (0, promises_1.setTimeout)(inFlightMs);
        await (0, promises_1.setImmediate)().then(() => (0, promises_1.setImmediate)());
        while (this.log.isBehind && Date.now() < deadline)
            await (0, promises_1.setTimeout)(10);
    }
    stamp(happening) {
        return { happening, cursor: this.log.end, moment: performance.now() };
    }
    async note(happening) {
        await this.drain();
        this.publish(happening);
    }
    async noteFault() {
        if (this.boot.hasCrashed)
            return;
        this.boot.hasCrashed = true;
        await this.note({ kind: 'fault' });
    }
    async markBoot() {
        await this.note({ kind: 'reset' });
        this.boot = new Boot();
        (0, target_record_1.updateTargetRecord)(this.station, { boot_cursor: this.log.end, halted: false });
    }
    async close() {
        for (const part of this.allParts)
            await part.close?.().catch(() => { });
    }
    publish(happening) {
        const note = this.stamp(happening);
        if (this.boot.notes.length < MAX_NOTES)
            this.boot.notes.push(note);
        this.events.emit('note', note);
        this.events.emit('change');
    }
    get allParts() {
        const { console, flasher, power, probe, simulator } = this.parts;
        return [this.debugger, console, flasher, power, probe, simulator].filter((part) => part !== undefined);
    }
}
exports.HeldStation = HeldStation;
