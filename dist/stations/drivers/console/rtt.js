"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.RttConsole = void 0;
const node_stream_1 = require("node:stream");
const promises_1 = require("node:timers/promises");
const failure_1 = require("../../../system/failure");
const copies_1 = require("../../images/copies");
const rtos_1 = require("../../target/rtos");
const rtt_1 = require("../../target/rtt");
const target_record_1 = require("../../target-record");
const dial_1 = require("../dial");
const stream_1 = require("./stream");
const POLL_MS = 10;
const HALTING_POLL_MS = 100;
const DIAL_S = 5;
class RttConsole {
    station;
    probe;
    needsProbe = true;
    inFlightMs = 2 * POLL_MS;
    output;
    served;
    unsent = Buffer.alloc(0);
    known;
    constructor(station, probe) {
        this.station = station;
        this.probe = probe;
    }
    get inUse() {
        return this.output !== undefined || this.served !== undefined;
    }
    async open(sink, call) {
        const { sha256, channel, mayHalt } = this.image();
        if (!sha256 && !this.probe.inUse)
            return;
        const core = await this.probe.attach(call);
        const endpoint = this.probe.rttEndpoint?.();
        if (endpoint) {
            this.served ??= new stream_1.StreamConsole((0, dial_1.describeEndpoint)(endpoint), () => (0, dial_1.dial)(endpoint, DIAL_S));
            return this.served.open(sink);
        }
        if (!channel)
            throw this.unreachable(sha256
                ? 'the image has no _SEGGER_RTT. Build it with CONFIG_RTT_CONSOLE=y, and keep its ELF beside it'
                : 'no ELF says where it is. Flash the image first');
        if (!core.readsLive && !core.isEmulated && !mayHalt)
            throw this.unreachable('this debugger must halt the core for that. Set halt_to_watch: true, if the firmware can bear it');
        if (this.output)
            return;
        this.output = new node_stream_1.PassThrough();
        sink.capture(this.output);
        void this.follow(this.output, core, channel, sink);
    }
    async send(bytes) {
        if (this.served)
            await this.served.send(bytes);
        else
            this.unsent = Buffer.concat([this.unsent, bytes]);
    }
    async beforeBoot(core) {
        await this.close();
        await this.image().channel?.invalidate(core);
    }
    async close() {
        await this.served?.close();
        this.output?.end();
        [this.output, this.served, this.unsent] = [undefined, undefined, Buffer.alloc(0)];
    }
    image() {
        const sha256 = (0, target_record_1.readTargetRecord)(this.station).image?.sha256;
        if (this.known && this.known.sha256 === sha256)
            return this.known;
        const symbols = (0, copies_1.lastSymbols)(this.station);
        this.known = {
            sha256,
            channel: rtt_1.RttChannel.of(symbols),
            mayHalt: (0, rtos_1.mayHaltToWatch)(this.station.haltToWatch, symbols),
        };
        return this.known;
    }
    async follow(output, core, channel, sink) {
        const exchange = async () => {
            if (this.output !== output)
                return;
            output.write(await channel.read(core));
            if (this.unsent.length === 0)
                return;
            const taken = await channel.write(core, this.unsent);
            this.unsent = this.unsent.subarray(taken);
        };
        try {
            for (; this.output === output; await (0, promises_1.setTimeout)(core.readsLive || core.isEmulated ? POLL_MS : HALTING_POLL_MS))
                await core.together(exchange);
        }
        catch (error) {
            if (this.output !== output)
                return;
            this.output = undefined;
            sink.interrupt(this.unreachable((0, failure_1.errorMessage)(error).replace(/\.$/, '')));
        }
    }
    unreachable(why) {
        return new failure_1.Failure('STATION_UNREACHABLE', `The RTT console cannot be read: ${why}.`);
    }
}
exports.RttConsole = RttConsole;
