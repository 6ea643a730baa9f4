"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbCore = void 0;
const node_events_1 = require("node:events");
const promises_1 = require("node:timers/promises");
const packets_1 = require("../../formats/gdb/packets");
const failure_1 = require("../../system/failure");
const turns_1 = require("../../system/turns");
const breakpoints_1 = require("./breakpoints");
const handshake_1 = require("./handshake");
const memory_1 = require("./memory");
const registers_1 = require("./registers");
const RESET_TRIES = 6;
const RESET_PAUSE_MS = 250;
const RUN_ON_MS = 20;
const LEAVE_MS = 1000;
const REQUESTED = { reason: 'request' };
class GdbCore {
    connection;
    description;
    readsLive;
    unbreaksLive;
    isEmulated;
    control = this;
    foundAt;
    stop = REQUESTED;
    pauses = 0;
    table;
    turns = new turns_1.Turns();
    events = new node_events_1.EventEmitter();
    constructor(connection) {
        this.connection = connection;
        const { link, quirks, description, readsLive } = connection;
        this.description = description;
        this.readsLive = readsLive;
        this.unbreaksLive = quirks.unbreaksLive === true;
        this.isEmulated = quirks.isEmulator === true;
        this.table = new breakpoints_1.BreakpointTable(link);
        link.onStop = () => void this.turns.takeAnew(() => this.paused(async () => { })).catch(() => { });
        link.onClose = () => this.events.emit('change');
    }
    stopped() {
        return this.turns.take(async () => this.connection.link.checkOpen() ?? this.stop);
    }
    halt() {
        return this.paused(async () => this.setStop(this.stop ?? REQUESTED));
    }
    resume() {
        return this.turns.take(async () => {
            this.stop = undefined;
            if (this.pauses === 0)
                await this.connection.link.resume();
        });
    }
    paused(work) {
        return this.turns.take(async () => {
            const { link } = this.connection;
            this.pauses++;
            try {
                await this.interrupt();
                return await work();
            }
            finally {
                if (--this.pauses === 0 && !this.stop && link.isOpen)
                    await link.resume();
            }
        });
    }
    resetAndHalt() {
        const { link, quirks } = this.connection;
        return this.paused(async () => {
            this.setStop(REQUESTED);
            this.foundAt = undefined;
            await this.table.removeAll(({ onHit }) => onHit);
            for (let tries = 1;; tries++) {
                for (const command of quirks.reset)
                    await link.monitor(command);
                if (this.isReady(await (0, registers_1.readRegisters)(link, this.description.registers, [])))
                    return;
                if (tries === RESET_TRIES)
                    throw this.notReady('Check its log and the probe.');
                await (0, promises_1.setTimeout)(RESET_PAUSE_MS);
            }
        });
    }
    async registers(special = []) {
        const { link } = this.connection;
        const registers = await this.paused(() => (0, registers_1.readRegisters)(link, this.description.registers, special));
        if (!this.isReady(registers))
            throw this.notReady('station_reset cures that.');
        return registers;
    }
    read(address, length) {
        return this.together(() => (0, memory_1.readInChunks)(this.connection, address, length));
    }
    readOnce(address, length) {
        return this.together(() => (0, memory_1.readOnce)(this.connection, address, length));
    }
    write(address, data) {
        return this.together(() => (0, memory_1.writeInChunks)(this.connection, { address, data }));
    }
    memoryMap() {
        return this.paused(() => (0, handshake_1.readMemoryMap)(this.connection));
    }
    setRegister(name, value) {
        const { link } = this.connection;
        const register = this.description.registers.find((known) => known.name === name);
        if (!register)
            throw link.refusal(`set ${name}`, 'no such register');
        const packet = `P${register.number.toString(16)}=${(0, registers_1.encodeRegister)(value, register)}`;
        return this.paused(() => link.command(packet, `set ${name}`));
    }
    step() {
        return this.paused(async () => {
            const reply = (0, packets_1.parseStopReply)(await this.connection.link.step());
            if (reply.signal !== packets_1.SIGTRAP)
                return REQUESTED;
            return reply.watch ? { reason: 'watchpoint', ...reply.watch } : { reason: 'step' };
        });
    }
    async waitForStop(signal) {
        for (;;) {
            this.connection.link.checkOpen();
            if (this.stop)
                return this.stop;
            await (0, node_events_1.once)(this.events, 'change', { signal });
        }
    }
    addBreakpoint(breakpoint, onHit) {
        return this.paused(async () => {
            const entry = await this.table.add({ ...breakpoint, onHit });
            return entry && (() => this.removeBreakpoint(entry));
        });
    }
    async close(endServer) {
        const { link, quirks } = this.connection;
        const leave = async () => {
            if (!this.table.isEmpty)
                await this.paused(() => this.table.removeAll());
            const wouldResume = this.stop && quirks.resumesWhenLeft;
            if (wouldResume && endServer && !this.table.hasPatched)
                await endServer();
            else if (quirks.mustDetach)
                await link.detach();
        };
        await Promise.race([this.turns.take(leave).catch(() => { }), (0, promises_1.setTimeout)(LEAVE_MS, undefined, { ref: false })]);
        await link.close();
    }
    removeBreakpoint(entry) {
        const remove = () => this.table.remove(entry);
        return this.unbreaksLive && entry.onHit ? this.together(remove) : this.paused(remove);
    }
    setStop(stop) {
        this.stop = stop;
        this.events.emit('change');
    }
    async interrupt(mayRunOn = true) {
        const { link } = this.connection;
        const wasAsked = link.running;
        await link.interrupt();
        const reply = link.takeStopReply();
        if (reply !== undefined && !this.stop)
            await this.explain((0, packets_1.parseStopReply)(reply), wasAsked, mayRunOn);
    }
    async explain({ signal, watch, isInterrupt }, wasAsked, mayRunOn) {
        if (isInterrupt)
            return;
        if (watch)
            return this.setStop({ reason: 'watchpoint', ...watch });
        const hit = this.table.isEmpty ? [] : this.table.at(Number((await this.registers()).PC));
        const hooks = hit.filter(({ onHit }) => onHit);
        for (const hook of hooks)
            await this.table.remove(hook).then(hook.onHit);
        if (hit.length > hooks.length)
            return this.setStop({ reason: 'breakpoint' });
        if (hooks.length > 0)
            return mayRunOn ? this.runOn() : undefined;
        const [watchpoint] = signal === packets_1.SIGTRAP && !this.isEmulated ? this.table.watchpoints : [];
        if (watchpoint)
            this.setStop({ reason: 'watchpoint', kind: watchpoint.kind, address: watchpoint.address });
        else if (!wasAsked)
            this.setStop({ reason: 'signal', signal });
    }
    async runOn() {
        await this.connection.link.resume();
        await (0, promises_1.setTimeout)(RUN_ON_MS);
        await this.interrupt(false);
    }
    together(work) {
        return this.readsLive ? this.turns.take(work) : this.paused(work);
    }
    isReady({ PC }) {
        return PC === undefined || PC !== this.connection.quirks.unreadyValue;
    }
    notReady(advice) {
        const { name } = this.connection.link;
        return new failure_1.Failure('STATION_ERROR', `${name} has no real register values; it was reset before it was ready. ${advice}`);
    }
}
exports.GdbCore = GdbCore;
