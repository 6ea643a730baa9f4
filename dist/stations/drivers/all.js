"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.driversOf = exports.DRIVERS = void 0;
exports.partsOf = partsOf;
const commands_1 = require("./commands");
const driver_1 = require("./console/driver");
const driver_2 = require("./fpga/driver");
const gdb_server_1 = require("./gdb-server");
const driver_3 = require("./host/driver");
const driver_4 = require("./labgrid/driver");
const driver_5 = require("./qemu/driver");
const driver_6 = require("./usb/driver");
const wires_1 = require("./wires");
exports.DRIVERS = [
    driver_2.fpga,
    gdb_server_1.gdbServer,
    driver_5.qemu,
    driver_3.host,
    driver_6.usb,
    driver_4.labgrid,
    driver_1.consoleDriver,
    commands_1.commands,
    wires_1.inputs,
    wires_1.outputs,
];
const driversOf = ({ settings }) => exports.DRIVERS.filter(({ key }) => Object.hasOwn(settings, key)).map((driver) => [driver, settings[driver.key]]);
exports.driversOf = driversOf;
function partsOf(station) {
    const parts = {};
    for (const [driver, settings] of (0, exports.driversOf)(station))
        Object.assign(parts, driver.parts(settings, station, { ...parts }));
    for (const [driver, settings] of (0, exports.driversOf)(station))
        Object.assign(parts, driver.amend?.(settings, station, { ...parts }));
    return parts;
}
