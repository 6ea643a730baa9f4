import { address, boolean, flag, freeText, integer, number, optional, string } from '../tool/parameter';
import { type Tool, tool } from '../tool/tool';
import { stationTool } from './access/tools';

const ADDRESS = address('Number, 0x… or symbol[+offset] of the flashed image.');
const DAY_S = 86_400;

const handlers = (): Promise<typeof import('./handlers')> => import('./handlers');
const leasing = (): Promise<typeof import('./access/leasing')> => import('./access/leasing');

export const stationTools: Tool[] = [
  tool({
    name: 'list_stations',
    title: 'List stations',
    description: 'Lists the test stations (boards and emulators), what each can do and who holds it.',
    access: 'read',
    parameters: { offset: optional(integer('Stations to skip.', { min: 0 }), 0) },
    run: async (args, context) => (await import('./access/listing')).listStations(args, context),
  }),
  stationTool({
    name: 'station_acquire',
    title: 'Lease station',
    description:
      'Leases a station so that nobody else can use it; your calls renew the lease. A free station also works without one.',
    access: 'change',
    parameters: {
      session_id: string('Any name for your lease.'),
      timeout: optional(number('Idle seconds until it lapses. Default 300.', { min: 0.05 })),
      wait_s: optional(number('Queue this long if it is taken.', { min: 0, max: DAY_S })),
    },
    run: async (args, context) => (await leasing()).acquire(args, context),
  }),
  stationTool({
    name: 'station_release',
    title: 'Release station',
    description: 'Ends your lease. Call it when you are done.',
    access: 'destroy',
    parameters: { force: flag("End someone else's lease; audited.") },
    run: async (args, context) => (await leasing()).release(args, context),
  }),
  stationTool({
    name: 'station_connect',
    title: 'Connect',
    description: 'Checks that the target answers, and names its core.',
    access: 'probe',
    parameters: {},
    run: async (args, context) => (await handlers()).control('connect', args, context),
  }),
  stationTool({
    name: 'station_recover',
    title: 'Recover',
    description: 'Power-cycles a locked or stuck target, and connects again.',
    access: 'destroy',
    parameters: {},
    run: async (args, context) => (await handlers()).control('recover', args, context),
  }),
  stationTool({
    name: 'station_halt',
    title: 'Halt',
    description: 'Halts the core until station_go.',
    access: 'change',
    parameters: {},
    run: async (args, context) => (await handlers()).control('halt', args, context),
  }),
  stationTool({
    name: 'station_go',
    title: 'Resume',
    description: 'Resumes a halted core.',
    access: 'change',
    parameters: {},
    run: async (args, context) => (await handlers()).control('go', args, context),
  }),
  stationTool({
    name: 'station_reset',
    title: 'Reset',
    description: 'Restarts the firmware.',
    access: 'change',
    parameters: {},
    run: async (args, context) => (await handlers()).control('reset', args, context),
  }),
  stationTool({
    name: 'station_registers',
    title: 'Read registers',
    description: 'Reads the core registers. A running target keeps running.',
    access: 'probe',
    parameters: {},
    run: async (args, context) => (await handlers()).control('registers', args, context),
  }),
  stationTool({
    name: 'station_memory_read',
    title: 'Read memory',
    description: 'Reads memory or a variable, as hex. A running target keeps running.',
    access: 'probe',
    parameters: {
      address: ADDRESS,
      length: optional(integer("Bytes, to 4096. Default: the symbol's size, or 64.", { min: 1 })),
    },
    run: async (args, context) => (await handlers()).readMemory(args, context),
  }),
  stationTool({
    name: 'station_memory_write',
    title: 'Write memory',
    description: 'Writes to memory or a variable.',
    access: 'destroy',
    parameters: { address: ADDRESS, data: freeText('Hex bytes in memory order, to 4096.') },
    run: async (args, context) => (await handlers()).writeMemory(args, context),
  }),
  stationTool({
    name: 'station_flash',
    title: 'Flash',
    description: 'Flashes an image and starts it. station_console then shows its output from boot.',
    access: 'destroy',
    parameters: {
      firmware_path: optional(string('ELF, .hex, .bin or host program.')),
      build_id: optional(string('Or a finished build, or "last".')),
      verify: optional(boolean('Read it back.'), true),
      address: optional(address('Where a .bin goes.')),
    },
    run: async (args, context) => (await handlers()).stationFlash(args, context),
  }),
  stationTool({
    name: 'station_console',
    title: 'Console',
    description: 'Reads the console, optionally sending a line first and waiting for a text.',
    access: 'change',
    parameters: {
      send: optional(freeText('A line to type.')),
      raw: flag('Add no newline to send.'),
      expect: optional(freeText('Wait for this text.')),
      regex: flag('expect is a regular expression.'),
      timeout_s: optional(number('How long to wait. Default with expect: 10.', { min: 0, max: 3600 })),
      cursor: optional(integer('From an earlier result. Default: the send, else the last boot.', { min: 0 })),
    },
    run: async (args, context) => (await import('./console-handler')).exchange(args, context),
  }),
  stationTool({
    name: 'station_diagnose',
    title: 'Diagnose',
    description:
      'Says why the firmware crashed, with source lines, or where it is now. Use it when the console is silent.',
    access: 'probe',
    parameters: {},
    run: async (args, context) => (await handlers()).stationDiagnose(args, context),
  }),
  stationTool({
    name: 'station_audit_history',
    title: 'Audit history',
    description: 'Lists who did what on a station, newest first.',
    access: 'read',
    parameters: {
      limit: optional(integer('Entries.', { min: 1, max: 10_000 }), 20),
      offset: optional(integer('From next_offset.', { min: 0 })),
    },
    run: async (args, context) => (await import('./access/audit-history')).history(args, context),
  }),
];
