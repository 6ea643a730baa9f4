"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.placeConsole = placeConsole;
const node_events_1 = require("node:events");
const node_stream_1 = require("node:stream");
const telnet_1 = require("../../../formats/network/telnet");
const child_1 = require("../../child");
const stream_1 = require("../console/stream");
const dial_1 = require("../dial");
const hold_1 = require("./hold");
const ssh_1 = require("./ssh");
const DIAL_S = 5;
const GREETING_S = 15;
function withoutTelnet(wire) {
    const reader = new telnet_1.TelnetReader();
    const plain = new node_stream_1.Duplex({
        read: () => wire.resume(),
        write: (chunk, _encoding, done) => wire.write((0, telnet_1.escapeTelnet)(chunk), done),
        destroy(error, done) {
            wire.destroy();
            done(error);
        },
    });
    wire.on('data', (chunk) => {
        const { data, reply } = reader.read(chunk);
        if (reply.length > 0)
            wire.write(reply);
        if (data.length > 0 && !plain.push(data))
            wire.pause();
    });
    wire.on('error', () => { }).on('close', () => plain.destroy());
    return plain;
}
async function dialThrough(station, proxy, endpoint, { env, isGreeted }) {
    const ssh = new child_1.Child(station, (0, ssh_1.sshWords)(proxy, ['-W', (0, dial_1.describeEndpoint)(endpoint)]), env);
    const { stdin, stdout, stderr } = ssh.process;
    ssh.keepMessages(stderr);
    await ssh.started;
    const wire = node_stream_1.Duplex.from({ readable: stdout, writable: stdin }).on('error', () => { });
    wire.on('close', () => ssh.stop());
    void ssh.ended.then(() => wire.destroy());
    if (!isGreeted)
        return wire;
    await (0, node_events_1.once)(wire, 'readable', { signal: AbortSignal.timeout(GREETING_S * 1000) }).catch(() => { });
    if (wire.readableLength > 0)
        return wire;
    await ssh.stop();
    throw new Error(`${ssh.messages.trim().slice(-200) || 'ssh gave no answer'}. ${(0, ssh_1.sshAdvice)(proxy)}`);
}
async function connect(station, env) {
    const { params, proxy } = (0, hold_1.resourceOfPlace)(station, hold_1.SERIAL_PORT, 'serial port', 'Is its exporter running?');
    const endpoint = { host: (0, ssh_1.hostName)(params.host), port: Number(params.port) };
    const isTelnet = params.protocol !== 'raw';
    const wire = proxy
        ? await dialThrough(station, proxy, endpoint, { env, isGreeted: isTelnet })
        : await (0, dial_1.dial)(endpoint, DIAL_S);
    return isTelnet ? withoutTelnet(wire) : wire;
}
function placeConsole(station) {
    let callersEnv = process.env;
    const stream = new stream_1.StreamConsole(`the place of station ${station.name}`, () => connect(station, callersEnv));
    const openStream = stream.open.bind(stream);
    return Object.assign(stream, {
        open(sink, { env }) {
            callersEnv = env;
            return openStream(sink);
        },
    });
}
