"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.OwnedProbe = void 0;
const node_events_1 = require("node:events");
const node_net_1 = require("node:net");
const promises_1 = require("node:timers/promises");
const text_1 = require("../../../formats/console/text");
const text_2 = require("../../../formats/text/text");
const clock_1 = require("../../../system/clock");
const failure_1 = require("../../../system/failure");
const child_1 = require("../../child");
const probe_1 = require("../../gdb/probe");
const quirks_1 = require("../../gdb/quirks");
const dial_1 = require("../dial");
const flashers_1 = require("./flashers");
const protection_1 = require("./protection");
const servers_1 = require("./servers");
const LOOPBACK = '127.0.0.1';
const START_S = 30;
const REQUEST_S = 20;
const STOP_MS = 1000;
const REMOTE_STOP_MS = 2500;
const HEARTBEAT_MS = 5000;
const OUTPUT_KEPT = 1000;
async function freePorts() {
    const listeners = servers_1.PORT_NAMES.map(() => (0, node_net_1.createServer)().listen(0, LOOPBACK));
    await Promise.all(listeners.map((listener) => (0, node_events_1.once)(listener, 'listening')));
    const ports = listeners.map((listener, index) => [
        servers_1.PORT_NAMES[index],
        listener.address().port,
    ]);
    await Promise.all(listeners.map((listener) => (0, node_events_1.once)(listener.close(), 'close')));
    return Object.fromEntries(ports);
}
function notStarted({ server, vendor }, { messages, ending }) {
    const output = (0, text_2.lastLines)((0, text_1.cleanConsole)(Buffer.from(messages)), OUTPUT_KEPT);
    const trouble = (0, flashers_1.knownTrouble)(messages, vendor);
    const fate = ending ? 'ended as it started' : `did not listen in ${START_S} s`;
    return new failure_1.Failure(trouble?.isLocked ? 'TARGET_LOCKED' : 'STATION_UNREACHABLE', `The debug server ${server} ${fate}. ${trouble?.advice ?? 'See its output, and check that no other program has the probe'}.`, { output });
}
class OwnedProbe extends probe_1.GdbProbe {
    isOwned = true;
    running;
    lastServer;
    connects = 'quietly';
    constructor(station, commandFor) {
        super(station, async (call) => {
            await this.stopServer();
            const ports = await freePorts();
            const command = await commandFor({ ports, mayReset: this.connects === 'under reset' }, call);
            this.lastServer = command.server;
            return this.startServer(station, command, ports, call);
        });
    }
    allowReset() {
        this.connects = 'quietly first';
    }
    async attach(call) {
        this.lastServer = undefined;
        try {
            return await super.attach(call);
        }
        catch (error) {
            const mayHelp = this.lastServer && (0, servers_1.canConnectUnderReset)(this.lastServer) && !call.signal.aborted;
            if (this.connects !== 'quietly first' || !mayHelp)
                throw error;
            this.connects = 'under reset';
            return await super.attach(call);
        }
        finally {
            this.connects = 'quietly';
        }
    }
    rttEndpoint() {
        return this.running?.rtt;
    }
    async close() {
        await super.close(() => this.stopServer());
        await this.stopServer();
    }
    async startServer(station, command, ports, { signal }) {
        const quirks = (0, quirks_1.quirksOf)(command.server);
        const child = new child_1.Child(station, command.words, command.env);
        child.keepMessages(child.process.stdout, child.process.stderr);
        const isRemote = command.remoteScript !== undefined;
        if (isRemote) {
            child.process.stdin?.write(command.remoteScript);
            const heartbeat = setInterval(() => child.process.stdin?.write('\n'), HEARTBEAT_MS).unref();
            void child.ended.then(() => clearInterval(heartbeat));
        }
        this.running = { child, isRemote, rtt: quirks.rttPort ? { host: LOOPBACK, port: ports.rtt } : undefined };
        let socket;
        try {
            await child.started;
            for (const deadline = performance.now() + START_S * 1000; !socket; await (0, promises_1.setTimeout)(socket ? 0 : 20, undefined, { signal })) {
                if (child.ending || performance.now() > deadline)
                    throw notStarted(command, child);
                if (isRemote && !servers_1.LISTENING.test(child.messages))
                    continue;
                socket = await (0, dial_1.dial)({ host: LOOPBACK, port: ports.gdb }, REQUEST_S).catch(() => undefined);
            }
            (0, protection_1.checkNotErased)(child.messages);
            return { socket, name: `The debug server ${command.server}`, quirks, timeoutS: REQUEST_S };
        }
        catch (error) {
            socket?.destroy();
            await this.stopServer();
            throw error;
        }
    }
    async stopServer() {
        const { running } = this;
        this.running = undefined;
        if (running?.isRemote) {
            running.child.process.stdin?.end();
            await (0, clock_1.waitUntil)(() => running.child.ending !== undefined, REMOTE_STOP_MS);
        }
        await running?.child.stop(STOP_MS);
    }
}
exports.OwnedProbe = OwnedProbe;
