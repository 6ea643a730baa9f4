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
        const [device] = this.unit.matches();
        return device && this.uartOf(device);
    }
    locate() {
        const { kind } = this.chosen();
        if (kind.kind === 'usb')
            return "the firmware's own USB port";
        if (kind.kind === 'rtt' && this.unit.find().adapter?.isProbe)
            return 'RTT';
        const port = this.portFor(kind);
        if (port === this.fixedPort)
            (0, serial_1.checkSerialDevice)(port);
        return port;
    }
    silenceAdvice() {
        const { device } = this;
        const others = this.unit.matches()[0]?.ports.filter((port) => port !== device) ?? [];
        if (this.chosen().kind.kind !== 'uart' || others.length === 0)
            return undefined;
        return `The console was read from ${device}, and the board also has ${others.join(', ')}. To read another, give the station console: { device: … }.`;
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
        if (this.chosen().wiring === before?.wiring)
            this.current = before;
        else
            await before?.console.close?.();
        this.bystanders = new Set((0, unit_1.attachedDevices)(this.unit.settings.west).flatMap(({ node }) => node ?? []));
    }
    chosen() {
        if (this.current)
            return this.current;
        const { console: kind = { kind: 'uart', baud: description_1.DEFAULT_BAUD }, isShared = false, consolePort, } = (0, wiring_1.readWiring)(this.station) ?? {};
        const { settings } = this.unit;
        const baud = settings.baud ?? (kind.kind === 'uart' ? kind.baud : description_1.DEFAULT_BAUD);
        const console = kind.kind === 'rtt' && this.probe
            ? new rtt_1.RttConsole(this.station, this.probe)
            : new stream_1.StreamConsole(`the USB device ${(0, unit_1.describeUnit)(settings)}`, async () => (0, serial_1.openSerial)(this.portFor(kind), baud, settings.west.folders));
        this.current = {
            kind,
            isShared: isShared || kind.kind === 'usb' || settings.flashesFirst === true,
            console,
            wiring: JSON.stringify([kind, isShared, consolePort]),
        };
        return this.current;
    }
    portFor(kind) {
        if (kind.kind === 'rtt')
            throw new Error('the image prints by RTT, which needs a debug probe');
        const port = kind.kind === 'usb'
            ? (this.fixedPort ?? this.firmwareDevice(kind.vendor).ports[0])
            : this.uartCarrying(kind.compatible);
        if (port)
            return port;
        throw new Error('it has no serial port. Build with the snippet cdc-acm-console, or with rtt-console and CONFIG_UART_CONSOLE=n, or give the station a console:');
    }
    get fixedPort() {
        return this.unit.settings.port?.match(/^\/dev\/serial\/.*/)?.[0];
    }
    mappedPort({ ports }) {
        return this.fixedPort ?? ports.find((port) => port === this.unit.settings.port);
    }
    uartOf(device) {
        const { ports, adapter } = device;
        const index = (0, wiring_1.readWiring)(this.station)?.consolePort ?? adapter?.consolePort;
        return this.mappedPort(device) ?? ports.at(typeof index === 'number' ? index : 0) ?? ports[0];
    }
    uartCarrying(compatible) {
        const device = this.unit.find();
        const { carries, name } = device.adapter ?? {};
        if (carries && compatible && !compatible.includes(carries.compatible) && !this.fixedPort)
            throw new Error(`the image prints to a UART, which the ${name} does not carry. ${carries.advice}`);
        if ((0, wiring_1.readWiring)(this.station)?.consolePort === 'unknown' && !this.mappedPort(device))
            throw new Error("its serial port may carry another core's output than the image's. Name the right port by console: { device: … }");
        return this.uartOf(device);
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
