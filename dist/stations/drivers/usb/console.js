"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.UsbConsole = void 0;
const description_1 = require("../../../jobs/built/description");
const serial_1 = require("../../../system/serial");
const rtt_1 = require("../console/rtt");
const stream_1 = require("../console/stream");
const wiring_1 = require("../runners/wiring");
const unit_1 = require("./unit");
class UsbConsole {
    station;
    unit;
    probe;
    current;
    bystanders = new Set();
    constructor(station, unit, probe) {
        this.station = station;
        this.unit = unit;
        this.probe = probe;
    }
    get inUse() {
        return this.current?.console.inUse;
    }
    get device() {
        return this.unit.settings.port ?? this.unit.matches()[0]?.ports[0];
    }
    get isShared() {
        return this.chosen().isShared;
    }
    get needsProbe() {
        return this.chosen().console.needsProbe;
    }
    get inFlightMs() {
        return this.chosen().console.inFlightMs;
    }
    open(sink, call) {
        return this.chosen().console.open(sink, call);
    }
    send(bytes) {
        return this.chosen().console.send(bytes);
    }
    async beforeBoot(core) {
        await this.chosen().console.beforeBoot?.(core);
    }
    async close() {
        await this.current?.console.close?.();
    }
    async follow() {
        const before = this.current;
        this.current = undefined;
        const { kind, isShared } = this.chosen();
        if (JSON.stringify([kind, isShared]) === JSON.stringify([before?.kind, before?.isShared]))
            this.current = before;
        else
            await before?.console.close?.();
        this.bystanders = new Set((0, unit_1.attachedDevices)(this.unit.settings.west).flatMap(({ node }) => node ?? []));
    }
    chosen() {
        if (this.current)
            return this.current;
        const { console: kind = { kind: 'uart', baud: description_1.DEFAULT_BAUD }, isShared = false } = (0, wiring_1.readWiring)(this.station) ?? {};
        const { settings } = this.unit;
        const baud = settings.baud ?? (kind.kind === 'uart' ? kind.baud : description_1.DEFAULT_BAUD);
        const console = kind.kind === 'rtt' && this.probe
            ? new rtt_1.RttConsole(this.station, this.probe)
            : new stream_1.StreamConsole(`the USB device ${(0, unit_1.describeUnit)(settings)}`, async () => (0, serial_1.openSerial)(settings.port ?? this.portFor(kind), baud, settings.west.folders));
        this.current = {
            kind,
            isShared: isShared || kind.kind === 'usb' || settings.flashesFirst === true,
            console,
        };
        return this.current;
    }
    portFor(kind) {
        if (kind.kind === 'rtt')
            throw new Error('the image prints by RTT, which needs a debug probe');
        const { ports } = kind.kind === 'usb' ? this.firmwareDevice(kind.vendor) : this.unit.find();
        if (ports[0])
            return ports[0];
        throw new Error('it has no serial port. Build with the snippet cdc-acm-console, or with rtt-console and CONFIG_UART_CONSOLE=n, or give the station a console:');
    }
    firmwareDevice(vendor) {
        const all = (0, unit_1.attachedDevices)(this.unit.settings.west).filter((device) => device.vendor === vendor && !this.bystanders.has(device.node));
        const [device, other] = this.probe
            ? all
            : all.filter(({ location }) => this.unit.matches().some((own) => own.location === location));
        if (!device)
            throw new Error("the firmware's own USB port has not appeared; is its cable in?");
        if (other)
            throw new Error("several boards could be the firmware's own USB port; name it by console: { device: … }");
        return device;
    }
}
exports.UsbConsole = UsbConsole;
