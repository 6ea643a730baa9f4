"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.StreamConsole = void 0;
const failure_1 = require("../../../system/failure");
const RETRY_MS = 50;
class StreamConsole {
    place;
    connect;
    inFlightMs = 30;
    inUse = false;
    sink;
    stream;
    retry;
    constructor(place, connect) {
        this.place = place;
        this.connect = connect;
    }
    async open(sink) {
        this.sink = sink;
        await this.current();
    }
    async send(bytes) {
        (await this.current()).write(bytes);
    }
    async close() {
        this.sink = undefined;
        clearTimeout(this.retry);
        const stream = await this.stream?.catch(() => undefined);
        if (stream && !stream.closed)
            await new Promise((resolve) => stream.destroy().once('close', resolve));
    }
    current() {
        this.stream ??= this.capture();
        return this.stream;
    }
    async capture() {
        try {
            const stream = await this.connect();
            stream.on('error', () => { });
            stream.on('close', () => {
                const message = `The console at ${this.place} went away, so output may be lost. A USB console does that when its board restarts; else check the connection.`;
                this.sink?.interrupt(new failure_1.Failure('STATION_UNREACHABLE', message));
                this.openLater();
            });
            this.sink?.capture(stream);
            this.inUse = true;
            return stream;
        }
        catch (error) {
            this.openLater();
            throw new failure_1.Failure('STATION_UNREACHABLE', `The console at ${this.place} cannot be opened (${(0, failure_1.errorMessage)(error)}). Check the connection and the config.`);
        }
    }
    openLater() {
        this.stream = undefined;
        clearTimeout(this.retry);
        if (this.sink)
            this.retry = setTimeout(() => this.current().catch(() => { }), RETRY_MS);
    }
}
exports.StreamConsole = StreamConsole;
