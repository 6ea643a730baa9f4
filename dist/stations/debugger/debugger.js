"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Debugger = void 0;
const failure_1 = require("../../system/failure");
const connection_1 = require("./connection");
const core_debuggee_1 = require("./core-debuggee");
const find_gdb_1 = require("./find-gdb");
const gdb_types_1 = require("./gdb-types");
const SETTINGS = [
    'osabi none',
    'remotetimeout 30',
    'stack-cache off',
    'code-cache off',
    'trust-readonly-sections on',
];
class Debugger {
    held;
    trace;
    started;
    constructor(held) {
        this.held = held;
    }
    get inUse() {
        return this.started?.gdb.isOpen === true;
    }
    symbols() {
        const symbols = this.held.symbols();
        if (symbols?.hasDebugInfo)
            return symbols;
        throw new failure_1.Failure('NO_DEBUG_INFO', symbols
            ? `${symbols.origin.path} has no debugging information. Build it with -g, and do not strip it.`
            : `No ELF describes what station ${this.held.station.name} runs. Flash one with station_flash, or a .hex with its ELF beside it.`);
    }
    async debuggee(call) {
        const { held } = this;
        const { simulator } = held.parts;
        this.checkFree();
        if (simulator?.debuggee)
            return simulator.debuggee();
        const target = await held.target(call);
        return new core_debuggee_1.CoreDebuggee(held.station, (await this.start(call)).connection, target);
    }
    async types(call) {
        if (this.trace?.isActive)
            return undefined;
        const started = await this.start(call).catch(() => undefined);
        await started?.connection.close();
        return started && new gdb_types_1.GdbTypes(started.gdb);
    }
    async program(call) {
        this.checkFree();
        return (await this.start(call)).program;
    }
    async close() {
        await this.trace?.end();
        await this.started?.gdb.close();
        await this.started?.connection.close();
    }
    checkFree() {
        if (this.trace?.isActive)
            throw new failure_1.Failure('STATION_LOCKED', 'A run is recording its stops on this station. Try again when it has ended.');
    }
    async start({ env }) {
        const symbols = this.symbols();
        if (this.started?.gdb.isOpen && this.started.elf === symbols.path)
            return this.started;
        await this.close();
        const started = await (0, find_gdb_1.startGdb)(this.held.station, symbols, env);
        await started.gdb.load(symbols.path, SETTINGS).catch(async (error) => {
            await started.gdb.close();
            throw error;
        });
        this.started = { ...started, connection: new connection_1.DebuggerConnection(started.gdb), elf: symbols.path };
        return this.started;
    }
}
exports.Debugger = Debugger;
