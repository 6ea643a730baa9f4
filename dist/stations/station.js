"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isSimulated = exports.stationPath = void 0;
exports.capabilitiesOf = capabilitiesOf;
exports.unsupported = unsupported;
const node_path_1 = require("node:path");
const failure_1 = require("../system/failure");
const DRIVER_CAPABILITIES = {
    fpga: ['cpu', 'reset', 'memory', 'flash'],
    gdb: ['cpu', 'reset', 'memory', 'memory_write', 'flash'],
    qemu: ['cpu', 'reset', 'memory', 'memory_write', 'flash', 'power', 'console'],
    host: ['reset', 'flash', 'power', 'console'],
    commands: [],
};
const stationPath = ({ folder }, ...names) => (0, node_path_1.join)(folder, ...names);
exports.stationPath = stationPath;
const isSimulated = ({ target }) => target.driver === 'qemu' || target.driver === 'host';
exports.isSimulated = isSimulated;
function capabilitiesOf({ target, commands, console }) {
    const capabilities = new Set(DRIVER_CAPABILITIES[target.driver]);
    if (commands.flash)
        capabilities.add('flash');
    if (commands.power_cycle || (target.driver === 'fpga' && target.voltage))
        capabilities.add('power');
    if (console)
        capabilities.add('console');
    return [...capabilities];
}
function unsupported(station, capability) {
    const has = capabilitiesOf(station).join(', ') || 'none';
    const remedy = capability === 'console' ? 'Add console: to its config' : 'Use another from list_stations';
    return new failure_1.Failure('UNSUPPORTED', `Station ${station.name} lacks the ${capability} capability; it has ${has}. ${remedy}.`);
}
