"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listThreads = listThreads;
exports.showPeripheral = showPeripheral;
const text_1 = require("../../formats/text/text");
const door_1 = require("../access/door");
const station_call_1 = require("../access/station-call");
const peripheral_1 = require("./peripheral");
const svd_file_1 = require("./svd-file");
function listThreads(args, context) {
    return (0, door_1.operate)((0, station_call_1.stationCallOf)(args, context), 'threads', undefined, ({ ask }) => ask('threads', {}));
}
function showPeripheral(args, context) {
    const { name, offset } = args;
    const call = (0, station_call_1.stationCallOf)(args, context);
    return (0, door_1.operate)(call, 'peripheral', 'memory', ({ ask, details }) => {
        details.name = name && (0, text_1.clip)(name, 100);
        return (0, svd_file_1.withDevice)(call.station, async (device) => name === undefined
            ? (0, peripheral_1.listPeripherals)(device, offset)
            : (0, peripheral_1.readRegisters)(device, name, offset, async (accesses) => (await ask('readEachOnce', { accesses })).data));
    });
}
