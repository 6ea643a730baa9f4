"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.checkUsb = checkUsb;
exports.examineUsb = examineUsb;
const check_1 = require("../../../system/check");
const failure_1 = require("../../../system/failure");
const serial_1 = require("../../../system/serial");
const zephyr_sdk_1 = require("../../../system/zephyr-sdk");
const run_command_1 = require("../run-command");
const flashers_1 = require("../runners/flashers");
const console_1 = require("./console");
const identity_1 = require("./identity");
const unit_1 = require("./unit");
function checkDevice({ adapter, name, serial, location, ports, node, vendor }, env) {
    if (!adapter)
        return [];
    const title = `usb ${serial ?? location}`;
    const found = `${name || adapter.name}, ${ports[0] ?? 'with no serial port'}`;
    const port = ports.find(unit_1.isForbidden);
    if (port)
        return [(0, check_1.failed)(title, `${found}: you may not open ${port}.`, `${(0, serial_1.serialAdvice)(port)}.`)];
    if (adapter.isProbe && (0, unit_1.isForbidden)(node))
        return [(0, check_1.failed)(title, `${found}: you may not use ${node}.`, `${(0, flashers_1.udevAdvice)(vendor)}.`)];
    const openocd = (0, zephyr_sdk_1.findInSdk)('openocd', env);
    const installed = adapter.runners.filter((runner) => (0, flashers_1.isInstalled)(runner, { openocd }, env));
    if (installed.length > 0)
        return [(0, check_1.passed)(title, `${found}; can be flashed by ${installed.join(', ')}`)];
    if (!adapter.isProbe)
        return [(0, check_1.passed)(title, `${found}; an ESP32 behind it would need ${(0, flashers_1.describeSources)(adapter.runners)}`)];
    return [
        (0, check_1.failed)(title, `${found}: no program on PATH can flash through it.`, `Install one of these: ${(0, flashers_1.describeSources)(adapter.runners)}.`),
    ];
}
function checkUsb(project) {
    const west = (0, run_command_1.westSettings)(project);
    return (0, unit_1.attachedDevices)(west).flatMap((device) => checkDevice(device, (0, run_command_1.withWest)(process.env, west)));
}
function checkPorts(station, unit, { ports }) {
    const all = ports.join(', ') || 'None';
    if (Object.hasOwn(station.settings, 'console'))
        return (0, check_1.passed)('ports', `${all}; the config names the console`);
    try {
        return (0, check_1.passed)('ports', `${all}; the board's console is ${new console_1.UsbConsole(station, unit, undefined).locate()}`);
    }
    catch (error) {
        return (0, check_1.failed)('ports', `${all}; the console cannot be read: ${(0, failure_1.errorMessage)(error)}.`, 'Check the cable, the build and the config.');
    }
}
function examineUsb(settings, station) {
    const unit = new unit_1.UsbUnit(settings);
    const env = (0, run_command_1.withWest)(process.env, settings.west);
    try {
        const device = unit.findProbe();
        const { vendor, product, adapter, location } = device;
        const identity = (0, identity_1.identifyBoard)(station, device, env);
        return [
            (0, check_1.passed)('probe', `${adapter?.name ?? 'Unknown kind'}, ${vendor}:${product} in socket ${location}`),
            ...checkDevice(device, env),
            (0, check_1.passed)('board', identity ? `${identity.name}, known by ${identity.source}` : 'Nothing on USB tells.'),
            checkPorts(station, unit, device),
        ];
    }
    catch (error) {
        return [(0, check_1.failedWith)('probe', error)];
    }
}
