"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.consoleDriver = void 0;
const check_1 = require("../../../system/check");
const failure_1 = require("../../../system/failure");
const serial_1 = require("../../../system/serial");
const dial_1 = require("../dial");
const run_command_1 = require("../run-command");
const settings_1 = require("../settings");
const rtt_1 = require("./rtt");
const stream_1 = require("./stream");
const DIAL_S = 5;
const serialConsole = ({ device, baud, isShared, pythonFolders }) => Object.assign(new stream_1.StreamConsole(device, () => (0, serial_1.openSerial)(device, baud, pythonFolders)), {
    device,
    isShared,
});
function examine(settings) {
    if (!('device' in settings) || process.platform === 'win32')
        return [
            (0, check_1.passed)('console', 'Not tried, since opening it can change the target. station_connect opens it.'),
        ];
    try {
        (0, serial_1.checkSerialDevice)(settings.device);
        return [(0, check_1.passed)('console', `${settings.device} is there, and you may open it.`)];
    }
    catch (error) {
        return [
            (0, check_1.failed)('console', `${settings.device}: ${(0, failure_1.errorMessage)(error)}.`, 'Check console: in the config.'),
        ];
    }
}
exports.consoleDriver = {
    key: 'console',
    read(setting, project) {
        if (setting.get('rtt').flag(false)) {
            setting.withKeys('rtt');
            return { rtt: true };
        }
        if (!setting.get('device').isWritten)
            return (0, settings_1.readEndpoint)(setting.withKeys('host', 'port', 'device', 'rtt'), { host: 'localhost' });
        setting.withKeys('device', 'baud', 'shared', 'rtt');
        const device = setting.get('device');
        const [, port] = /^(?:\\\\\.\\)?(COM\d+)$/i.exec(device.text()) ?? [];
        return {
            device: port?.toUpperCase() ?? device.path(),
            pythonFolders: port ? (0, run_command_1.westSettings)(project).folders : undefined,
            baud: setting.get('baud').number({ fallback: 115200, min: 1, integer: true }),
            isShared: setting.get('shared').flag(false),
        };
    },
    examine,
    conflict(settings, { probe, simulator, pool }) {
        if ('rtt' in settings)
            return probe?.canWrite || pool
                ? undefined
                : 'needs a debugger that can write memory, for RTT. Add gdb: to the station';
        return simulator && `is not needed, since the ${simulator.kind} has its own. Remove it`;
    },
    parts(settings, station, { probe }) {
        if ('device' in settings)
            return { console: serialConsole(settings) };
        if ('port' in settings)
            return { console: new stream_1.StreamConsole((0, dial_1.describeEndpoint)(settings), () => (0, dial_1.dial)(settings, DIAL_S)) };
        return { console: probe && new rtt_1.RttConsole(station, probe) };
    },
};
