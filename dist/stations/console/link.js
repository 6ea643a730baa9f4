"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ConsoleLink = void 0;
const failure_1 = require("../../system/failure");
const serial_1 = require("../../system/serial");
const dial_1 = require("../drivers/dial");
const RETRY_MS = 100;
const DIAL_S = 5;
class ConsoleLink {
    settings;
    log;
    stream;
    retry;
    inUse = false;
    constructor(settings, log) {
        this.settings = settings;
        this.log = log;
    }
    open() {
        this.stream ??= this.connect();
        return this.stream;
    }
    async connect() {
        const { settings } = this;
        try {
            const stream = await ('device' in settings
                ? (0, serial_1.openSerial)(settings.device, settings.baud)
                : (0, dial_1.dial)(settings, DIAL_S));
            this.log.capture(stream.on('error', () => { }).on('close', () => this.openLater()));
            this.inUse = true;
            return stream;
        }
        catch (error) {
            this.openLater();
            const place = 'device' in settings ? settings.device : (0, dial_1.describeEndpoint)(settings);
            throw new failure_1.Failure('STATION_UNREACHABLE', `The console at ${place} cannot be opened (${(0, failure_1.errorMessage)(error)}). Check the connection and the config.`);
        }
    }
    openLater() {
        this.stream = undefined;
        clearTimeout(this.retry);
        this.retry = setTimeout(() => this.open().catch(() => { }), RETRY_MS);
    }
}
exports.ConsoleLink = ConsoleLink;
