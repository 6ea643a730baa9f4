"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.UsbUnit = exports.describeUnit = exports.attachedDevices = void 0;
exports.isNamedBy = isNamedBy;
exports.isForbidden = isForbidden;
const node_fs_1 = require("node:fs");
const failure_1 = require("../../../system/failure");
const usb_1 = require("../../../system/usb");
const adapters_1 = require("../runners/adapters");
const flashers_1 = require("../runners/flashers");
const ABSENCE_MS = 2000;
const LOOK_MS = 200;
const attachedDevices = ({ folders }) => (0, usb_1.usbDevices)(folders).map((device) => ({ ...device, adapter: (0, adapters_1.adapterOf)(device) }));
exports.attachedDevices = attachedDevices;
function isNamedBy({ serial, location }, device) {
    if (serial === undefined)
        return device.location === location;
    return (0, adapters_1.jlinkSerial)(device.serial ?? '')
        .toLowerCase()
        .startsWith((0, adapters_1.jlinkSerial)(serial).toLowerCase());
}
const describeUnit = ({ serial, location }) => serial === undefined ? `in socket ${location}` : `with the serial number ${serial}`;
exports.describeUnit = describeUnit;
function isForbidden(path) {
    try {
        if (path)
            (0, node_fs_1.accessSync)(path, node_fs_1.constants.R_OK | node_fs_1.constants.W_OK);
        return false;
    }
    catch (error) {
        return (0, failure_1.errorCode)(error) === 'EACCES';
    }
}
class UsbUnit {
    settings;
    seenAt = performance.now();
    lookedAt = 0;
    constructor(settings) {
        this.settings = settings;
    }
    matches() {
        return (0, exports.attachedDevices)(this.settings.west).filter((device) => isNamedBy(this.settings, device));
    }
    find() {
        const [device, other] = this.matches();
        if (!device)
            throw this.unplugged();
        if (other) {
            throw new failure_1.Failure('STATION_UNREACHABLE', `Several USB devices are ${(0, exports.describeUnit)(this.settings)}. Name one by usb: { location: "${device.location}" } in the config.`);
        }
        this.seenAt = performance.now();
        return device;
    }
    findProbe() {
        const device = this.find();
        if (!device.adapter?.isProbe)
            return device;
        if (isForbidden(device.node))
            throw new failure_1.Failure('STATION_UNREACHABLE', `You may not use the ${device.adapter.name} at ${device.node}. ${(0, flashers_1.udevAdvice)(device.vendor)}.`);
        const isAlike = (other) => other.location !== device.location &&
            other.adapter === device.adapter &&
            (!device.serial || other.serial === device.serial);
        if (!(0, exports.attachedDevices)(this.settings.west).some(isAlike))
            return device;
        throw new failure_1.Failure('STATION_UNREACHABLE', `The ${device.adapter.name} in socket ${device.location} has no serial number of its own, so no tool can tell it from the other one. Unplug that.`);
    }
    checkPresent() {
        const now = performance.now();
        if (now - this.lookedAt < LOOK_MS)
            return;
        if (this.matches().length > 0 || now - this.lookedAt > ABSENCE_MS)
            this.seenAt = now;
        this.lookedAt = now;
        if (now - this.seenAt > ABSENCE_MS)
            throw this.unplugged();
    }
    async whilePresent(work, signal) {
        const gone = new AbortController();
        const timer = setInterval(() => {
            try {
                this.checkPresent();
            }
            catch (error) {
                gone.abort(error);
            }
        }, LOOK_MS);
        try {
            await work(AbortSignal.any([signal, gone.signal]));
        }
        catch (error) {
            throw this.matches().length === 0 && !signal.aborted ? this.unplugged() : error;
        }
        finally {
            clearInterval(timer);
        }
    }
    unplugged() {
        return new failure_1.Failure('STATION_UNREACHABLE', `The USB device ${(0, exports.describeUnit)(this.settings)} is not plugged in. Plug it in, and run or flash again.`);
    }
}
exports.UsbUnit = UsbUnit;
