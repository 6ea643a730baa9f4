"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.serveStdio = serveStdio;
const node_fs_1 = require("node:fs");
const node_readline_1 = require("node:readline");
const limits_1 = require("../system/limits");
const context_1 = require("../tool/context");
const json_rpc_1 = require("./json-rpc");
const line_guard_1 = require("./line-guard");
const server_1 = require("./server");
const session_1 = require("./session");
const READER_PROBE_MS = 1000;
const BACKLOG_CHARS = limits_1.LIMITS.messageBytes;
function serveStdio(server, { sequential }) {
    const isReplay = (0, node_fs_1.fstatSync)(0).isFile();
    const inOrder = isReplay || sequential;
    const session = new session_1.Session(server, (0, context_1.localCaller)(), new context_1.Connection('stdio'), inOrder);
    return new Promise((resolve) => {
        new StdioLoop(session, inOrder ? 1 : limits_1.LIMITS.requestsInFlight, isReplay, resolve).listen();
    });
}
class StdioLoop {
    session;
    maxInFlight;
    isReplay;
    finish;
    lines = (0, node_readline_1.createInterface)({ input: process.stdin.pipe(new line_guard_1.LineGuard()) });
    backlog = [];
    inFlight = 0;
    unsent = '';
    inputEnded = false;
    stopping = false;
    constructor(session, maxInFlight, isReplay, finish) {
        this.session = session;
        this.maxInFlight = maxInFlight;
        this.isReplay = isReplay;
        this.finish = finish;
    }
    listen() {
        this.lines.on('line', (line) => this.receive(line));
        this.lines.on('close', () => this.endOfInput());
        process.stdin.on('error', () => this.endOfInput());
        process.stdout.on('drain', () => this.advance());
        process.stdout.on('error', () => this.stop());
        for (const signal of server_1.STOP_SIGNALS)
            process.on(signal, () => this.stop());
    }
    receive(line) {
        if (this.stopping || line.trim() === '')
            return;
        const incoming = line.startsWith(line_guard_1.OVERSIZED_MARK)
            ? (0, json_rpc_1.oversized)(line.slice(line_guard_1.OVERSIZED_MARK.length), line)
            : (0, json_rpc_1.decodeMessage)(line);
        const cancelled = this.isReplay ? undefined : (0, json_rpc_1.cancelledId)(incoming);
        if (cancelled === undefined)
            this.backlog.push({ incoming, chars: line.length });
        else {
            this.backlog = this.backlog.filter(({ incoming: waiting }) => waiting.kind !== 'request' || waiting.id !== cancelled);
            this.session.cancel(cancelled);
        }
        this.advance();
    }
    advance() {
        while (this.inFlight < this.maxInFlight && !process.stdout.writableNeedDrain) {
            const next = this.backlog.shift();
            if (!next)
                break;
            void this.serve(next.incoming);
        }
        if (!this.inputEnded) {
            if (this.isFull() || process.stdout.writableNeedDrain)
                this.lines.pause();
            else
                this.lines.resume();
        }
        const isIdle = this.inFlight === 0 && this.backlog.length === 0;
        if (isIdle && (this.inputEnded || this.stopping))
            this.flush(this.finish);
    }
    isFull() {
        if (this.backlog.length === 0)
            return false;
        if (this.inFlight + this.backlog.length >= limits_1.LIMITS.requestsInFlight)
            return true;
        return this.backlog.reduce((sum, { chars }) => sum + chars, 0) > BACKLOG_CHARS;
    }
    async serve(incoming) {
        const places = (0, json_rpc_1.countRequests)(incoming) || 1;
        this.inFlight += places;
        const response = await this.session.handle(incoming, this.send);
        if (response)
            this.send(response);
        this.inFlight -= places;
        this.advance();
    }
    send = (message) => {
        if (this.unsent === '')
            process.nextTick(() => this.flush());
        this.unsent += `${(0, json_rpc_1.encodeMessage)(message)}\n`;
    };
    flush(done) {
        if (this.unsent !== '' || done)
            process.stdout.write(this.unsent, () => done?.());
        this.unsent = '';
    }
    endOfInput() {
        this.inputEnded = true;
        const output = (0, node_fs_1.fstatSync)(1);
        if (output.isFIFO() || output.isSocket()) {
            setInterval(() => process.stdout.write(output.isSocket() ? '' : ' '), READER_PROBE_MS).unref();
        }
        this.advance();
    }
    stop() {
        if (this.stopping)
            return;
        this.stopping = true;
        this.backlog = [];
        this.session.cancelAll();
        setTimeout(this.finish, server_1.SHUTDOWN_GRACE_MS);
        this.advance();
    }
}
