import { choice, flag, freeText, integer, list, number, optional, string } from '../tool/parameter';
import { type Tool, tool } from '../tool/tool';
import { stationTool } from './access/tools';

/** run_firmware takes these too. */
export const stopOptions = {
  break_at: optional(string('Stop at FILE:LINE or a function.')),
  watch: optional(string('Or when this variable changes.')),
  condition: optional(string('Only if this holds.')),
  hits: optional(integer('Stops to record. Default 1.', { min: 1, max: 1000 })),
  expressions: optional(list('To evaluate at each stop.')),
};

export const debuggerTools: Tool[] = [
  stationTool({
    name: 'station_eval',
    title: 'Evaluate',
    description:
      'Gives C or C++ expressions as typed values. It cannot assign or call. A running target keeps running.',
    access: 'probe',
    parameters: {
      expressions: list('Such as motor, *dev or buf[4]@8.'),
      thread: optional(string('For its locals.')),
      frame: optional(integer('Index in its frames.', { min: 0 })),
    },
    run: async (args, context) => (await import('./debug-handlers')).stationEval(args, context),
  }),
  stationTool({
    name: 'station_run_to',
    title: 'Run to',
    description:
      'Runs to a line, a function, a write or the end of a step, and gives frames and locals. It stays halted there, with no breakpoint left.',
    access: 'change',
    parameters: {
      ...stopOptions,
      step: optional(choice('Or step a line.', ['over', 'into', 'out'])),
      restart: flag('Reset first.'),
      timeout_s: optional(number('How long to wait.', { min: 0.001, max: 3600 }), 10),
    },
    run: async (args, context) => (await import('./debug-handlers')).stationRunTo(args, context),
  }),
];

export const inspectionTools: Tool[] = [
  stationTool({
    name: 'station_threads',
    title: 'List threads',
    description:
      'Lists Zephyr or host threads: state, frames, stack use, what each waits on, and any deadlock.',
    access: 'probe',
    parameters: {},
    run: async (args, context) => (await import('./debug-handlers')).listThreads(args, context),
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
    run: async (args, context) => (await import('./debug-handlers')).showPeripheral(args, context),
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
    run: async (args, context) => (await import('./debug-handlers')).decodeCrash(args, context),
  }),
];
