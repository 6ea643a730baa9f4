"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.Rig = void 0;
const promises_1 = require("node:timers/promises");
const failure_1 = require("../../system/failure");
const link_1 = require("../console/link");
const log_1 = require("../console/log");
const core_1 = require("../crash/core");
const symbols_1 = require("../crash/symbols");
const station_1 = require("../station");
const target_record_1 = require("../target-record");
const IN_FLIGHT_MS = 30;
async function makeDriver(bench) {
    const { target } = bench.station;
    switch (target.driver) {
        case 'fpga':
            return new (await Promise.resolve().then(() => __importStar(require('../drivers/fpga')))).FpgaDriver(bench, target);
        case 'gdb':
            return new (await Promise.resolve().then(() => __importStar(require('../drivers/gdb/driver')))).RemoteGdbDriver(bench, target);
        case 'qemu':
            return new (await Promise.resolve().then(() => __importStar(require('../drivers/qemu')))).QemuDriver(bench, target);
        case 'host':
            return new (await Promise.resolve().then(() => __importStar(require('../drivers/host')))).HostDriver(bench, target);
        case 'commands':
            return (await Promise.resolve().then(() => __importStar(require('../drivers/commands')))).NO_DEBUGGER;
    }
}
class Rig {
    station;
    driver;
    log;
    link;
    signal = new AbortController().signal;
    env = process.env;
    polledAt = 0;
    earlyOverflow;
    loaded;
    constructor(station) {
        this.station = station;
        this.log = new log_1.ConsoleLog(station);
        this.link = station.console && new link_1.ConsoleLink(station.console, this.log);
    }
    static async create(station) {
        const rig = new Rig(station);
        rig.driver = await makeDriver(rig);
        return rig;
    }
    get inUse() {
        return this.driver.inUse || this.link?.inUse === true;
    }
    cpu() {
        if (!this.driver.cpu)
            throw (0, station_1.unsupported)(this.station, 'cpu');
        return this.driver.cpu();
    }
    symbols() {
        this.loaded ??= (0, symbols_1.loadSymbols)(this.station);
        return this.loaded;
    }
    forgetSymbols() {
        this.loaded = undefined;
    }
    async consoleTrouble() {
        return this.link?.open().then(() => undefined, failure_1.errorMessage);
    }
    async drain() {
        const deadline = Date.now() + 1000;
        if (this.link)
            await (0, promises_1.setTimeout)(IN_FLIGHT_MS);
        await (0, promises_1.setImmediate)().then(() => (0, promises_1.setImmediate)());
        while (this.log.isBehind && Date.now() < deadline)
            await (0, promises_1.setTimeout)(IN_FLIGHT_MS);
    }
    async noteFault(cpu) {
        const symbols = this.symbols();
        this.earlyOverflow =
            symbols && (await (0, core_1.inspectStacks)(cpu, symbols, await (0, core_1.inspectCore)(cpu, symbols, true)));
    }
    async markBoot() {
        this.earlyOverflow = undefined;
        await this.consoleTrouble();
        await this.drain();
        (0, target_record_1.updateTargetRecord)(this.station, { boot_cursor: this.log.end, halted: false });
    }
}
exports.Rig = Rig;
