"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.EventStream = void 0;
const json_rpc_1 = require("../json-rpc");
const sockets_1 = require("./sockets");
const KEEP_ALIVE_MS = 10_000;
const HEADERS = {
    'content-type': 'text/event-stream',
    'cache-control': 'no-cache, no-transform',
    'x-accel-buffering': 'no',
};
class EventStream {
    response;
    keepAlive = setInterval(() => this.writeUnlessBehind(': keep-alive\n\n'), KEEP_ALIVE_MS);
    awaited = 0;
    ending = false;
    constructor(response) {
        this.response = response;
    }
    get unreadBytes() {
        return this.response.writableLength;
    }
    announce(event, data) {
        this.write(`event: ${event}\ndata: ${data}\n\n`);
    }
    send(message) {
        this.announce('message', (0, json_rpc_1.encodeMessage)(message));
    }
    notify = (notification) => this.writeUnlessBehind(`event: message\ndata: ${(0, json_rpc_1.encodeMessage)(notification)}\n\n`);
    async deliver(answer) {
        this.awaited++;
        try {
            const message = await answer;
            if (message)
                this.send(message);
            await (0, sockets_1.drained)(this.response.req.socket);
        }
        finally {
            this.awaited--;
            if (this.ending)
                this.endWhenAnswered();
        }
    }
    endWhenAnswered() {
        this.ending = true;
        if (this.awaited === 0)
            this.end();
    }
    end() {
        this.release();
        if (!this.response.headersSent)
            this.response.writeHead(200, HEADERS);
        this.response.end();
    }
    release() {
        clearInterval(this.keepAlive);
    }
    writeUnlessBehind(text) {
        if (!this.response.writableNeedDrain)
            this.write(text);
    }
    write(text) {
        if (this.response.writableEnded || this.response.destroyed)
            return;
        if (!this.response.headersSent)
            this.response.writeHead(200, HEADERS);
        this.response.write(text);
    }
}
exports.EventStream = EventStream;
