"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Stub = void 0;
const node_async_hooks_1 = require("node:async_hooks");
const node_events_1 = require("node:events");
const node_net_1 = require("node:net");
const packets_1 = require("../../formats/gdb/packets");
const local_socket_1 = require("../../system/local-socket");
const breakpoints_1 = require("../gdb/breakpoints");
const registers_1 = require("../gdb/registers");
const stub_breakpoints_1 = require("./stub-breakpoints");
const PACKET_BYTES = 0x1000;
const [OK, ERROR, UNKNOWN] = ['OK', 'E01', ''];
const [INTERRUPTED, TRAPPED, KILLED] = ['S02', 'S05', 'X09'];
const hex = (digits = '') => Number.parseInt(digits, 16);
function stopReply(stop) {
    if (stop.reason === 'request')
        return INTERRUPTED;
    if (stop.reason === 'signal')
        return `S${stop.signal.toString(16).padStart(2, '0')}`;
    if (stop.reason !== 'watchpoint' || stop.kind === 'code' || stop.kind === 'patch')
        return TRAPPED;
    return `T05${packets_1.WATCH_FIELDS[stop.kind]}:${stop.address.toString(16)};`;
}
class Stub {
    target;
    owner;
    breakpoints;
    left;
    server = (0, node_net_1.createServer)({ noDelay: true });
    closing = new AbortController();
    socket;
    queue = Promise.resolve();
    acknowledges = true;
    isInterrupted = false;
    known;
    shown;
    caller = new node_async_hooks_1.AsyncResource('Stub');
    constructor(target, owner) {
        this.target = target;
        this.owner = owner;
        this.breakpoints = new stub_breakpoints_1.StubBreakpoints(target);
        this.left = (0, node_events_1.once)(this.closing.signal, 'abort');
        const reader = new packets_1.PacketReader();
        const receive = (chunk) => {
            try {
                for (const event of reader.read(chunk))
                    this.caller.runInAsyncScope(() => this.receive(event));
            }
            catch {
                this.socket?.destroy();
            }
        };
        this.server.maxConnections = 1;
        this.server.once('connection', (socket) => {
            this.server.close();
            this.socket = socket
                .on('data', receive)
                .on('error', () => { })
                .on('close', () => this.closing.abort());
        });
    }
    get hasClient() {
        return this.socket !== undefined;
    }
    show(registers) {
        [this.shown, this.known, this.caller] = [registers, undefined, new node_async_hooks_1.AsyncResource('Stub')];
    }
    async listen() {
        const address = await (0, local_socket_1.listenForProgram)(this.server);
        return 'path' in address ? address.path : `127.0.0.1:${address.port}`;
    }
    async close() {
        this.closing.abort();
        this.server.close();
        this.socket?.destroy();
        await this.queue;
        await this.breakpoints.removeAll();
    }
    receive(event) {
        if (event.kind === 'interrupt') {
            this.isInterrupted = true;
            this.target.core.halt().catch(() => { });
        }
        if (event.kind !== 'packet')
            return;
        if (this.acknowledges)
            this.socket?.write('+');
        this.queue = this.queue.then(async () => {
            const reply = await this.answer(event.body).catch(() => (/^[cs]/i.test(event.body) ? KILLED : ERROR));
            this.socket?.write((0, packets_1.encodePacket)(reply));
        });
    }
    async answer(packet) {
        const { core } = this.target;
        const [first, second, third] = packet.slice(1).split(/[,:=;]/);
        switch (packet[0]) {
            case '?':
                return TRAPPED;
            case 'g':
                return this.register(core.description.registers[0]?.number);
            case 'p':
                return this.register(hex(first));
            case 'm':
                return (await core.read(hex(first), Math.min(hex(second), PACKET_BYTES / 2))).toString('hex');
            case 'P':
                return this.setRegister(hex(first), second ?? '');
            case 'M':
                if (!this.owner || !core.write)
                    return ERROR;
                await core.write(hex(first), Buffer.from(third ?? '', 'hex'));
                return OK;
            case 'Z':
            case 'z': {
                const kind = breakpoints_1.PACKET_KINDS[hex(first)];
                if (!kind)
                    return UNKNOWN;
                const breakpoint = { kind, address: hex(second), length: hex(third) };
                if (packet[0] === 'Z')
                    return (await this.breakpoints.add(breakpoint)) ? OK : ERROR;
                await this.breakpoints.remove(breakpoint);
                return OK;
            }
            case 'c':
            case 'C':
                return this.run(false);
            case 's':
            case 'S':
                return this.run(true);
            case 'D':
            case 'H':
            case 'T':
                return OK;
            default:
                return this.query(packet);
        }
    }
    async query(packet) {
        if (packet.startsWith('qSupported'))
            return `PacketSize=${PACKET_BYTES.toString(16)};qXfer:features:read+;QStartNoAckMode+`;
        if (packet === 'qAttached')
            return '1';
        if (packet === 'QStartNoAckMode') {
            this.acknowledges = false;
            return OK;
        }
        if (packet.startsWith('qRcmd,'))
            return this.monitor(Buffer.from(packet.slice(6), 'hex').toString());
        const [, offset, length] = /^qXfer:features:read:target\.xml:(\w+),(\w+)/.exec(packet) ?? [];
        if (!offset)
            return UNKNOWN;
        const xml = this.target.core.description.xml.replace(/<\?xml.*?\?>|<!DOCTYPE.*?>/gs, '');
        const end = hex(offset) + hex(length);
        return (end < xml.length ? 'm' : 'l') + xml.slice(hex(offset), end);
    }
    async monitor(command) {
        const { owner } = this;
        if (!owner || !/^reset\b/.test(command))
            return Buffer.from('The only monitor command is "reset".\n').toString('hex');
        this.known = undefined;
        await this.breakpoints.removeAll();
        this.target = await owner.reset();
        this.breakpoints = new stub_breakpoints_1.StubBreakpoints(this.target);
        return OK;
    }
    async register(number) {
        const { core } = this.target;
        const register = core.description.registers.find((known) => known.number === number);
        if (!register)
            return ERROR;
        const { name, bytes } = register;
        if (!this.shown && this.known?.[name] === undefined)
            this.known = { ...this.known, ...(await core.registers([name])) };
        const value = (this.shown ?? this.known)?.[name];
        return value === undefined ? 'xx'.repeat(bytes) : (0, registers_1.encodeRegister)(value, register);
    }
    async setRegister(number, digits) {
        const { control, description } = this.target.core;
        const register = description.registers.find((known) => known.number === number);
        const value = register && (0, registers_1.decodeRegister)(digits, register);
        if (!this.owner || !control || !register || value === undefined)
            return ERROR;
        this.known = undefined;
        await control.setRegister(register.name, value);
        return OK;
    }
    async run(isStep) {
        const { core } = this.target;
        if (!core.control)
            return ERROR;
        this.known = undefined;
        if (this.breakpoints.takeFinishedWrite() && isStep)
            return TRAPPED;
        let stop = { reason: 'request' };
        if (!this.isInterrupted) {
            if (!isStep)
                await core.resume();
            stop = await (isStep ? core.control.step() : core.control.waitForStop(this.closing.signal));
        }
        if (stop.reason === 'request')
            this.isInterrupted = false;
        if (stop.reason === 'watchpoint')
            await this.breakpoints.noteWrite();
        return stopReply(stop);
    }
}
exports.Stub = Stub;
