"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.KeeperLine = void 0;
exports.stopKeeper = stopKeeper;
const node_events_1 = require("node:events");
const node_fs_1 = require("node:fs");
const node_net_1 = require("node:net");
const build_hash_1 = require("../../system/build-hash");
const clock_1 = require("../../system/clock");
const digest_1 = require("../../system/digest");
const failure_1 = require("../../system/failure");
const helper_process_1 = require("../../system/helper-process");
const holder_1 = require("../../system/holder");
const local_socket_1 = require("../../system/local-socket");
const process_identity_1 = require("../../system/process-identity");
const station_1 = require("../station");
const spawn_1 = require("./spawn");
const wire_1 = require("./wire");
const END_MS = 3000;
const STOPPED_MS = 2000;
const stateOfKeeper = (station, record) => (0, holder_1.stateOfHolder)((0, station_1.stateDirOf)(station), record.process);
async function stopKeeper(station) {
    const record = (0, wire_1.readKeeperRecord)(station);
    if (!record)
        return;
    const state = () => stateOfKeeper(station, record);
    (0, node_fs_1.rmSync)((0, wire_1.keeperFile)(station), { force: true });
    if (state() === 'active')
        (await dialKeeper(record.socket).catch(() => undefined))?.destroy();
    await (0, clock_1.waitUntil)(() => state() !== 'active', END_MS);
    if (record.folder === station.folder) {
        (0, holder_1.killHolder)((0, station_1.stateDirOf)(station), record.process);
        await (0, clock_1.waitUntil)(() => state() === 'gone' && !(0, process_identity_1.isAlive)(record.process), END_MS);
    }
    if ((0, process_identity_1.hasDied)(record.process) && (0, local_socket_1.isLocalSocket)(record.socket))
        (0, node_fs_1.rmSync)(record.socket, { force: true });
}
async function startKeeper(assignment) {
    const keeper = (0, spawn_1.takeKeeperProcess)();
    keeper.stdin.end((0, helper_process_1.frame)(assignment));
    const answer = await (0, helper_process_1.nextMessage)(keeper.stdout);
    keeper.stdout.destroy();
    return String((0, wire_1.resultOf)(assignment.station, answer));
}
async function dialKeeper(address) {
    const socket = (0, node_net_1.connect)(address);
    await (0, node_events_1.once)(socket, 'connect');
    return socket;
}
async function reachKeeper(station, ticket) {
    const setup = (0, digest_1.digest)(JSON.stringify([(0, build_hash_1.currentBuildHash)(), station]));
    const record = (0, wire_1.readKeeperRecord)(station);
    if (record?.setup === setup) {
        await (0, clock_1.waitUntil)(() => stateOfKeeper(station, record) !== 'stopped', STOPPED_MS);
        const socket = stateOfKeeper(station, record) === 'active' && (await dialKeeper(record.socket).catch(() => undefined));
        if (socket)
            return socket;
    }
    (0, wire_1.checkTurn)(ticket);
    await stopKeeper(station);
    return dialKeeper(await startKeeper({ station, setup, ticket })).catch((error) => {
        throw new failure_1.Failure('STATION_ERROR', `Station ${station.name} did not start (${(0, failure_1.errorMessage)(error)}). Try again.`);
    });
}
class KeeperLine {
    station;
    socket;
    signal;
    deliver = (_answer) => { };
    constructor(station, socket, signal) {
        this.station = station;
        this.socket = socket;
        this.signal = signal;
        (0, helper_process_1.onMessages)(socket, (answer) => this.deliver(answer));
        socket.on('close', () => this.deliver(undefined));
        signal.addEventListener('abort', this.close);
    }
    static async open(station, request, signal) {
        const line = new KeeperLine(station, await reachKeeper(station, request.ticket), signal);
        try {
            return { line, result: await line.ask({ ...request, env: process.env }) };
        }
        catch (error) {
            line.close();
            throw error;
        }
    }
    async ask(message) {
        const { socket, signal } = this;
        signal.throwIfAborted();
        const answer = await new Promise((resolve) => {
            this.deliver = resolve;
            if (socket.destroyed)
                resolve(undefined);
            else
                socket.write((0, helper_process_1.frame)(message));
        });
        signal.throwIfAborted();
        return (0, wire_1.resultOf)(this.station, answer);
    }
    close = () => {
        this.signal.removeEventListener('abort', this.close);
        this.socket.destroy();
    };
}
exports.KeeperLine = KeeperLine;
