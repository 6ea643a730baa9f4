"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.serverArguments = exports.canConnectUnderReset = exports.jlinkDeviceOf = exports.LISTENING = exports.PORT_NAMES = void 0;
exports.serverPlans = serverPlans;
const node_path_1 = require("node:path");
const words_1 = require("../../../formats/text/words");
const files_1 = require("../../../system/files");
const quirks_1 = require("../../gdb/quirks");
const adapters_1 = require("./adapters");
const known_boards_1 = require("./known-boards");
const protection_1 = require("./protection");
exports.PORT_NAMES = ['gdb', 'rtt', 'swo', 'telnet'];
exports.LISTENING = /Listening on port \d+ for gdb|GDB server (started|listening) on port|Waiting for GDB connection/;
const option = (name, values) => values.flatMap((value) => (value ? [name, value] : []));
const FIRST_GDB_PORT = 3333;
function openocdPort(args) {
    const [, name] = /\.(\w+)$/.exec((0, adapters_1.valuesOf)(args, '--target-handle').at(-1) ?? '') ?? [];
    const [first = FIRST_GDB_PORT, given = FIRST_GDB_PORT] = ['--gdb-port', '--gdb-client-port'].map((port) => Number((0, adapters_1.valuesOf)(args, port).at(-1)) || undefined);
    const client = Number(/\bremote \S*:(\d+)/.exec((0, adapters_1.valuesOf)(args, '--gdb-init').join('\n'))?.[1] ?? given);
    if (client > first)
        return `gdb_port [expr {{gdb} - ${client - first}}]`;
    if (!name)
        return 'gdb_port {gdb}';
    return [
        `set core [lsearch -inline -glob [target names] *.${name}]`,
        `if {$core eq {}} {error {The board's scripts do not reach its core ${name} through this probe}}`,
        'gdb_port disabled; $core configure -gdb-port {gdb}; targets $core',
        'foreach each [target names] {if {$each ne $core} {$each configure -event reset-end {catch resume}}}',
    ].join('; ');
}
const PLANNERS = {
    openocd(runners, args, { serial, location }) {
        const scripts = (0, adapters_1.openocdScripts)(runners);
        const early = (0, adapters_1.valuesOf)(args, '--cmd-pre-init');
        if (scripts.length + early.length === 0)
            return undefined;
        const lines = [
            ...early,
            serial && `adapter serial ${serial}`,
            location && `adapter usb location ${location}`,
            'bindto 127.0.0.1; tcl_port disabled; telnet_port disabled',
            openocdPort(args),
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
    pyocd({ boardDir = '' }, args, { serial }) {
        if ((0, adapters_1.valuesOf)(args, '--target').length === 0)
            return undefined;
        return {
            server: 'pyocd',
            programs: ['pyocd'],
            args: [
                ...['gdbserver', '--persist', '--port', '{gdb}', '--telnet-port', '{telnet}', '--no-wait'],
                ...(0, adapters_1.valuesOf)(args, '--tool-opt'),
                ...[protection_1.PYOCD_NO_ERASE, '-Oconnect_mode=attach'],
                ...['--target', '--frequency', '--daparg'].flatMap((name) => option(name, (0, adapters_1.valuesOf)(args, name))),
                ...option('--config', [(0, node_path_1.join)(boardDir, 'support/pyocd.yaml')].filter(files_1.isFile)),
                ...option('--uid', [serial && (0, adapters_1.jlinkSerial)(serial)]),
            ],
        };
    },
    jlink(_runners, args, { serial }) {
        const device = (0, adapters_1.valuesOf)(args, '--device').at(-1);
        if (!device)
            return undefined;
        return {
            server: 'jlink',
            programs: ['JLinkGDBServerCLExe', 'JLinkGDBServerCL', 'JLinkGDBServer'],
            args: [
                ...['-select', serial ? `usb=${(0, adapters_1.jlinkSerial)(serial)}` : 'usb'],
                ...['-if', (0, adapters_1.valuesOf)(args, '--iface').at(-1) ?? 'swd'],
                ...['-device', device],
                ...option('-speed', [(0, adapters_1.valuesOf)(args, '--speed').at(-1)]),
                ...(0, adapters_1.valuesOf)(args, '--tool-opt')
                    .flatMap((words) => (0, words_1.splitWords)(words))
                    .filter((word) => word !== '-ir'),
                ...['-port', '{gdb}', '-rtttelnetport', '{rtt}', '-swoport', '{swo}', '-telnetport', '{telnet}'],
                ...['-localhostonly', '1', '-nogui', '-silent', '-noreset', '-noir', '-nohalt'],
            ],
        };
    },
};
function serverPlans(facts, probe, chosen) {
    const { runners } = facts;
    if (!runners)
        return [];
    const fitting = (0, adapters_1.runnersThrough)(probe.adapter, runners, runners.debugDefault);
    return [...new Set([chosen ?? [], fitting].flat())]
        .flatMap((name) => {
        const args = runners.args[name];
        return (args && PLANNERS[name]?.(runners, args, probe)) ?? [];
    })
        .filter(({ server }) => !(0, known_boards_1.showsOtherCore)(server, facts));
}
const jlinkDeviceOf = ({ args }) => (0, adapters_1.valuesOf)(args, '-device')[0];
exports.jlinkDeviceOf = jlinkDeviceOf;
const QUIET_EVENTS = `foreach each [target names] {
  $each configure -event gdb-attach {if {![[target current] was_examined]} {[target current] arp_examine}; ${quirks_1.OPENOCD_ON_ATTACH}}
  $each configure -event gdb-detach {}
}`;
const BEFORE_SCRIPTS = "rename init real_init; proc init {} {error {The board's script connects by itself, which may reset the chip}}";
const AFTER_SCRIPTS = 'rename init {}; rename real_init init; reset_config connect_deassert_srst';
const WAYS_TO_CONNECT = {
    openocd: (args, mayReset) => [
        ...(mayReset ? args : ['-c', BEFORE_SCRIPTS, ...args, '-c', AFTER_SCRIPTS]),
        ...['-c', QUIET_EVENTS],
    ],
};
const canConnectUnderReset = (server) => server in WAYS_TO_CONNECT;
exports.canConnectUnderReset = canConnectUnderReset;
const serverArguments = ({ server, args }, { ports, mayReset }) => (WAYS_TO_CONNECT[server]?.(args, mayReset) ?? args).map((word) => word.replace(/\{(gdb|rtt|swo|telnet)\}/g, (_all, name) => String(ports[name])));
exports.serverArguments = serverArguments;
