import { freeText, integer, optional, string } from '../../tool/parameter';
import { type Tool, tool } from '../../tool/tool';
import { stationTool } from '../access/tools';

export const inspectionTools: Tool[] = [
  stationTool({
    name: 'station_threads',
    title: 'List threads',
    description:
      'Lists Zephyr or host threads: state, frames, stack use, what each waits on, and any deadlock.',
    access: 'probe',
    parameters: {},
    run: async (args, context) => (await import('./handlers')).listThreads(args, context),
  }),
  stationTool({
    name: 'station_peripheral',
    title: 'Read peripheral',
    description: 'Reads registers and fields by SVD name. One with side effects is read only if named.',
    access: 'probe',
    parameters: {
      name: optional(string('UARTE0 or UARTE0.ENABLE. Omit to list.')),
      offset: optional(integer('From next_offset.', { min: 0 }), 0),
    },
    run: async (args, context) => (await import('./handlers')).showPeripheral(args, context),
  }),
  tool({
    name: 'decode_crash',
    title: 'Decode crash',
    description:
      'Gives the cause and source lines of a crash in a console log or Zephyr core dump. Needs no station.',
    access: 'read',
    parameters: {
      text: optional(freeText('The log.')),
      log_path: optional(string('Or its file.')),
      firmware_path: optional(string('The ELF that crashed.')),
      build_id: optional(string('Or its build, or "last".')),
    },
    run: async (args, context) => (await import('./decode-crash')).decodeCrash(args, context),
  }),
];
