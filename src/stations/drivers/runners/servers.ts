// Command lines of debug servers, from a build's runners.yaml. `west debugserver` resets the target, or ends with its first client.

import { dirname, join } from 'node:path';
import type { Runners } from '../../../jobs/built/description';
import { isFile } from '../../../system/files';
import type { ServerName } from '../../gdb/quirks';
import { openocdScripts, valuesOf } from './adapters';
import { jlinkSerial, PYOCD_NO_ERASE } from './flashers';

/** Plain data. In `args`, each of PORT_NAMES in braces stands for a free port. */
export interface ServerPlan {
  server: ServerName;
  /** The first that is installed is run. */
  programs: string[];
  args: string[];
}

export const PORT_NAMES = ['gdb', 'rtt', 'swo', 'telnet'] as const;
export type Ports = Record<(typeof PORT_NAMES)[number], number>;

/** Zephyr's scripts for many boards reset the chip when a client attaches, and resume it when one leaves. */
const QUIET_EVENTS =
  'foreach each [target names] { $each configure -event gdb-attach halt; $each configure -event gdb-detach {} }';

/** What each of them prints once a debugger can connect. */
export const LISTENING =
  /Listening on port \d+ for gdb|GDB server (started|listening) on port|Waiting for GDB connection/;

const option = (name: string, values: (string | undefined)[]): string[] =>
  values.flatMap((value) => (value ? [name, value] : []));

const SERVERS: Partial<
  Record<
    string,
    (runners: Runners, args: string[], serial: string | undefined, location?: string) => ServerPlan
  >
> = {
  openocd(runners, args, serial, location) {
    const scripts = openocdScripts(runners);
    const lines = [
      ...valuesOf(args, '--cmd-pre-init'),
      serial && `adapter serial ${serial}`,
      location && `adapter usb location ${location}`,
      'bindto 127.0.0.1; gdb_port {gdb}; tcl_port disabled; telnet_port disabled',
      QUIET_EVENTS,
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
        PYOCD_NO_ERASE,
        '-Oconnect_mode=attach',
      ],
      ...option('--target', valuesOf(args, '--target')),
      ...option('--frequency', valuesOf(args, '--frequency')),
      ...option('--config', [join(boardDir, 'support/pyocd.yaml')].filter(isFile)),
      ...option('--uid', [serial && jlinkSerial(serial)]),
    ],
  }),
  jlink: (_runners, args, serial) => ({
    server: 'jlink',
    programs: ['JLinkGDBServerCLExe', 'JLinkGDBServerCL', 'JLinkGDBServer'],
    args: [
      ...[
        '-select',
        serial ? `usb=${jlinkSerial(serial)}` : 'usb',
        '-if',
        valuesOf(args, '--iface').at(-1) ?? 'swd',
      ],
      ...option('-device', valuesOf(args, '--device')),
      ...option('-speed', valuesOf(args, '--speed')),
      ...['-port', '{gdb}', '-rtttelnetport', '{rtt}', '-swoport', '{swo}', '-telnetport', '{telnet}'],
      ...['-localhostonly', '1', '-nogui', '-silent', '-noreset', '-noir', '-nohalt'],
    ],
  }),
};

/** For each of these runners that the board has and that can be a debug server, in order. */
export const serverPlans = (
  names: string[],
  runners: Runners,
  serial: string | undefined,
  location?: string,
): ServerPlan[] =>
  names.flatMap((name) => {
    const args = runners.args[name];
    return (args && SERVERS[name]?.(runners, args, serial, location)) ?? [];
  });

export const withPorts = (args: string[], ports: Ports): string[] =>
  args.map((word) =>
    word.replace(/\{(gdb|rtt|swo|telnet)\}/g, (_all, name: keyof Ports) => String(ports[name])),
  );
