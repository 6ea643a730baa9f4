"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withPorts = exports.serverPlans = exports.LISTENING = exports.PORT_NAMES = void 0;
const node_path_1 = require("node:path");
const files_1 = require("../../../system/files");
const adapters_1 = require("./adapters");
const flashers_1 = require("./flashers");
exports.PORT_NAMES = ['gdb', 'rtt', 'swo', 'telnet'];
const QUIET_EVENTS = 'foreach each [target names] { $each configure -event gdb-attach halt; $each configure -event gdb-detach {} }';
exports.LISTENING = /Listening on port \d+ for gdb|GDB server (started|listening) on port|Waiting for GDB connection/;
const option = (name, values) => values.flatMap((value) => (value ? [name, value] : []));
const SERVERS = {
    openocd(runners, args, serial, location) {
        const scripts = (0, adapters_1.openocdScripts)(runners);
        const lines = [
            ...(0, adapters_1.valuesOf)(args, '--cmd-pre-init'),
            serial && `adapter serial ${serial}`,
            location && `adapter usb location ${location}`,
            'bindto 127.0.0.1; gdb_port {gdb}; tcl_port disabled; telnet_port disabled',
            QUIET_EVENTS,
        ];
        const folders = [
            runners.boardDir && (0, node_path_1.join)(runners.boardDir, 'support'),
            ...scripts.map(node_path_1.dirname),
            ...runners.openocdSearch,
        ];
        return {
            server: 'openocd',
            programs: [runners.openocd ?? 'openocd'],
            args: [...option('-s', [...new Set(folders)]), ...option('-f', scripts), ...option('-c', lines)],
        };
    },
    pyocd: ({ boardDir = '' }, args, serial) => ({
        server: 'pyocd',
        programs: ['pyocd'],
        args: [
            ...[
                'gdbserver',
                '--persist',
                '--port',
                '{gdb}',
                '--telnet-port',
                '{telnet}',
                '--no-wait',
                flashers_1.PYOCD_NO_ERASE,
                '-Oconnect_mode=attach',
            ],
            ...option('--target', (0, adapters_1.valuesOf)(args, '--target')),
            ...option('--frequency', (0, adapters_1.valuesOf)(args, '--frequency')),
            ...option('--config', [(0, node_path_1.join)(boardDir, 'support/pyocd.yaml')].filter(files_1.isFile)),
            ...option('--uid', [serial && (0, flashers_1.jlinkSerial)(serial)]),
        ],
    }),
    jlink: (_runners, args, serial) => ({
        server: 'jlink',
        programs: ['JLinkGDBServerCLExe', 'JLinkGDBServerCL', 'JLinkGDBServer'],
        args: [
            ...[
                '-select',
                serial ? `usb=${(0, flashers_1.jlinkSerial)(serial)}` : 'usb',
                '-if',
                (0, adapters_1.valuesOf)(args, '--iface').at(-1) ?? 'swd',
            ],
            ...option('-device', (0, adapters_1.valuesOf)(args, '--device')),
            ...option('-speed', (0, adapters_1.valuesOf)(args, '--speed')),
            ...['-port', '{gdb}', '-rtttelnetport', '{rtt}', '-swoport', '{swo}', '-telnetport', '{telnet}'],
            ...['-localhostonly', '1', '-nogui', '-silent', '-noreset', '-noir', '-nohalt'],
        ],
    }),
};
const serverPlans = (names, runners, serial, location) => names.flatMap((name) => {
    const args = runners.args[name];
    return (args && SERVERS[name]?.(runners, args, serial, location)) ?? [];
});
exports.serverPlans = serverPlans;
const withPorts = (args, ports) => args.map((word) => word.replace(/\{(gdb|rtt|swo|telnet)\}/g, (_all, name) => String(ports[name])));
exports.withPorts = withPorts;
