// Command lines of debug servers, from a build's runners.yaml. `west debugserver` resets the target, or ends with its first client.
import { dirname, join } from 'node:path';
import { splitWords } from '../../../formats/text/words';
import type { BuildFacts, Runners } from '../../../jobs/built/description';
import { isFile } from '../../../system/files';
import { OPENOCD_ON_ATTACH, type ServerName } from '../../gdb/quirks';
import { type Adapter, jlinkSerial, openocdScripts, runnersThrough, valuesOf } from './adapters';
import { showsOtherCore } from './known-boards';
import { PYOCD_NO_ERASE } from './protection';

/** Plain data. In `args`, each of PORT_NAMES in braces stands for a free port. */
export interface ServerPlan {
  server: ServerName;
  /** The first that is installed is run. */
  programs: string[];
  args: string[];
}

export const PORT_NAMES = ['gdb', 'rtt', 'swo', 'telnet'] as const;
export type Ports = Record<(typeof PORT_NAMES)[number], number>;

/** What each of them prints once a debugger can connect. */
export const LISTENING =
  /Listening on port \d+ for gdb|GDB server (started|listening) on port|Waiting for GDB connection/;

/** The probe that is meant. Only OpenOCD can pick one by its socket. */
export interface WantedProbe {
  adapter: Adapter | undefined;
  serial: string | undefined;
  location?: string;
}

const option = (name: string, values: (string | undefined)[]): string[] =>
  values.flatMap((value) => (value ? [name, value] : []));

/** west's default for both OpenOCD's first port and the one that gdb connects to. */
const FIRST_GDB_PORT = 3333;

/** OpenOCD gives each core a port, counting up. A board names its core by that port, or by the end of the core's name. */
function openocdPort(args: string[]): string {
  const [, name] = /\.(\w+)$/.exec(valuesOf(args, '--target-handle').at(-1) ?? '') ?? [];
  const [first = FIRST_GDB_PORT, given = FIRST_GDB_PORT] = ['--gdb-port', '--gdb-client-port'].map(
    (port) => Number(valuesOf(args, port).at(-1)) || undefined,
  );
  // Some have gdb connect once more, to another port.
  const client = Number(/\bremote \S*:(\d+)/.exec(valuesOf(args, '--gdb-init').join('\n'))?.[1] ?? given);
  if (client > first) return `gdb_port [expr {{gdb} - ${client - first}}]`;
  if (!name) return 'gdb_port {gdb}';
  return [
    `set core [lsearch -inline -glob [target names] *.${name}]`,
    `if {$core eq {}} {error {The board's scripts do not reach its core ${name} through this probe}}`,
    'gdb_port disabled; $core configure -gdb-port {gdb}; targets $core',
    // A reset halts every core, and ours may wait for another to start it.
    'foreach each [target names] {if {$each ne $core} {$each configure -event reset-end {catch resume}}}',
  ].join('; ');
}

/** Undefined where the board does not name the chip, as some do for their second core. */
type Planner = (runners: Runners, args: string[], probe: WantedProbe) => ServerPlan | undefined;

const PLANNERS: Partial<Record<string, Planner>> = {
  openocd(runners, args, { serial, location }) {
    const scripts = openocdScripts(runners);
    const early = valuesOf(args, '--cmd-pre-init');
    if (scripts.length + early.length === 0) return undefined;
    const lines = [
      ...early,
      serial && `adapter serial ${serial}`,
      location && `adapter usb location ${location}`,
      'bindto 127.0.0.1; tcl_port disabled; telnet_port disabled',
      openocdPort(args),
    ];
    const folders = [
      runners.boardDir && join(runners.boardDir, 'support'),
      ...scripts.map(dirname),
      ...runners.openocdSearch,
    ];
    return {
      server: 'openocd',
      programs: [runners.openocd ?? 'openocd'],
      args: [...option('-s', [...new Set(folders)]), ...option('-f', scripts), ...option('-c', lines)],
    };
  },
  pyocd({ boardDir = '' }, args, { serial }) {
    if (valuesOf(args, '--target').length === 0) return undefined;
    return {
      server: 'pyocd',
      programs: ['pyocd'],
      args: [
        ...['gdbserver', '--persist', '--port', '{gdb}', '--telnet-port', '{telnet}', '--no-wait'],
        ...valuesOf(args, '--tool-opt'),
        ...[PYOCD_NO_ERASE, '-Oconnect_mode=attach'],
        ...['--target', '--frequency', '--daparg'].flatMap((name) => option(name, valuesOf(args, name))),
        ...option('--config', [join(boardDir, 'support/pyocd.yaml')].filter(isFile)),
        ...option('--uid', [serial && jlinkSerial(serial)]),
      ],
    };
  },
  jlink(_runners, args, { serial }) {
    const device = valuesOf(args, '--device').at(-1);
    if (!device) return undefined;
    return {
      server: 'jlink',
      programs: ['JLinkGDBServerCLExe', 'JLinkGDBServerCL', 'JLinkGDBServer'],
      args: [
        ...['-select', serial ? `usb=${jlinkSerial(serial)}` : 'usb'],
        ...['-if', valuesOf(args, '--iface').at(-1) ?? 'swd'],
        ...['-device', device],
        ...option('-speed', [valuesOf(args, '--speed').at(-1)]),
        // -ir would overwrite the core's registers on connecting.
        ...valuesOf(args, '--tool-opt')
          .flatMap((words) => splitWords(words))
          .filter((word) => word !== '-ir'),
        ...['-port', '{gdb}', '-rtttelnetport', '{rtt}', '-swoport', '{swo}', '-telnetport', '{telnet}'],
        ...['-localhostonly', '1', '-nogui', '-silent', '-noreset', '-noir', '-nohalt'],
      ],
    };
  },
};

/** The servers that can show the image's core through this probe, best first. `chosen` is the config's runner. */
export function serverPlans(facts: BuildFacts, probe: WantedProbe, chosen?: string): ServerPlan[] {
  const { runners } = facts;
  if (!runners) return [];
  const fitting = runnersThrough(probe.adapter, runners, runners.debugDefault);
  return [...new Set([chosen ?? [], fitting].flat())]
    .flatMap((name) => {
      const args = runners.args[name];
      return (args && PLANNERS[name]?.(runners, args, probe)) ?? [];
    })
    .filter(({ server }) => !showsOtherCore(server, facts));
}

/** The chip that J-Link is told to connect to, if the server is J-Link's. */
export const jlinkDeviceOf = ({ args }: ServerPlan): string | undefined => valuesOf(args, '-device')[0];

/** Zephyr's scripts for many boards reset the chip when a client attaches, and resume it when one leaves. */
const QUIET_EVENTS = `foreach each [target names] {
  $each configure -event gdb-attach {if {![[target current] was_examined]} {[target current] arp_examine}; ${OPENOCD_ON_ATTACH}}
  $each configure -event gdb-detach {}
}`;

/** Others connect while they hold the chip in reset, or add a reset to `init`. So the real `init` is hidden from them. */
const BEFORE_SCRIPTS =
  "rename init real_init; proc init {} {error {The board's script connects by itself, which may reset the chip}}";
const AFTER_SCRIPTS = 'rename init {}; rename real_init init; reset_config connect_deassert_srst';

/** What goes around a server's arguments, so that it leaves the target as it is, or connects as the board says. */
const WAYS_TO_CONNECT: Partial<Record<ServerName, (args: string[], mayReset: boolean) => string[]>> = {
  openocd: (args, mayReset) => [
    ...(mayReset ? args : ['-c', BEFORE_SCRIPTS, ...args, '-c', AFTER_SCRIPTS]),
    ...['-c', QUIET_EVENTS],
  ],
};

export const canConnectUnderReset = (server: ServerName): boolean => server in WAYS_TO_CONNECT;

export interface ServerStart {
  ports: Ports;
  /** Only around a flash, when the target's state is lost anyway. */
  mayReset: boolean;
}

export const serverArguments = ({ server, args }: ServerPlan, { ports, mayReset }: ServerStart): string[] =>
  (WAYS_TO_CONNECT[server]?.(args, mayReset) ?? args).map((word) =>
    word.replace(/\{(gdb|rtt|swo|telnet)\}/g, (_all, name: keyof Ports) => String(ports[name])),
  );
