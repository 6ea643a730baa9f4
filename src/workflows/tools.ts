import { background, jobLane, jobTiming } from '../jobs/parameters';
import { stopOptions } from '../stations/debug-tools';
import {
  choice,
  choices,
  flag,
  integer,
  list,
  number,
  optional,
  records,
  string,
  words,
} from '../tool/parameter';
import { tool } from '../tool/tool';
import { buildOptions, simulate } from '../zephyr/tools';

const MEASURE_NAMES = ['coverage', 'stacks', 'heap'] as const;
export type MeasureName = (typeof MEASURE_NAMES)[number];

const measuring = {
  measure: optional(choices('The changed lines that did not run; peaks; leaks by line.', MEASURE_NAMES), []),
  budget: optional(list('Such as stack=80%, heap=4K or FLASH=200K.'), []),
  sanitize: flag('Find bad memory use, undefined behaviour and races with interrupts.'),
  repeat: optional(integer('Run this often, and count the verdicts.', { min: 1, max: 1000 })),
  seed: optional(integer("Of the first run's random numbers.", { min: 0, max: 2 ** 31 - 1001 })),
};

export const doctor = tool({
  name: 'doctor',
  title: 'Check the setup',
  description:
    'Checks Node, the workspace, west, the build tools, QEMU and the config, and gives the fix for each problem. Use it first, or when a tool is missing. Touches no hardware, unless given a station.',
  access: 'read',
  parameters: {
    workspace_path: buildOptions.workspace_path,
    station: {
      ...optional(string('Also try each of its parts; changes nothing.')),
      needs: { tool: 'station_connect', toolset: 'stations' },
    },
    session_id: optional(string('Of your lease, if any.')),
  },
  run: async (args, context) => (await import('./doctor')).doctor(args, context),
});

export const runFirmware = tool({
  name: 'run_firmware',
  title: 'Build and run firmware',
  description:
    'The whole loop in one call: builds an app or module (or takes an image), waits for a station, flashes, and watches the console. The verdict is passed, failed, crashed, timeout or build_failed, with the file and line of a crash or hang. Prefer it to the station tools.',
  access: 'destroy',
  parameters: {
    app: optional(string('Zephyr app; needs board or station.')),
    board: optional(string('Board target; picks the station.')),
    module_name: optional(string('Or a module.')),
    build_target: optional(string("The module's target.")),
    firmware_path: optional(string('Or an image.')),
    address: optional(integer('Where a .bin goes.', { min: 0 })),
    scenario: optional(string('Name or path of a YAML file in scenarios/ that holds these arguments.')),
    steps: optional(
      records(
        'In order, each one of {expect: TEXT}, {match: REGEX, range: {group: [low, high]}}, {send: LINE}, {send_hex}, {expect_hex}, {wait: "2s"}, {reset: true}, {expect_reset: true}, {eval: C}, {press: "sw0", for}, {set: {"adc.0": 900}}, {check: {led0: true}}, {pulses: "led0", period: [low, high]}, {screenshot: true}. Those that wait take within and not_before; console steps take uart.',
      ),
    ),
    expect: optional(list('Or just texts that must appear, in order.'), []),
    reject: optional(list('Texts that fail the run.'), []),
    send: optional(list('Lines to type after the boot.'), []),
    hold_s: optional(number('Keep watching this long after the last text.', { min: 0, max: 86_400 })),
    expect_timeout_s: optional(number('Seconds to wait, for each step.', { min: 0.001, max: 86_400 }), 30),
    simulate,
    uptime: optional(string('The simulated clock at boot, such as 49d17h.')),
    storage: optional(choice('What a program saved in its last run. Default: erased.', ['erased', 'kept'])),
    ...measuring,
    ...stopOptions,
    station: optional(string('Default: any free one that fits.')),
    session_id: optional(string('Of a lease that you hold and keep.')),
    ...buildOptions,
    background,
    ...jobTiming,
  },
  lane: jobLane,
  run: async (args, context, given) => (await import('./run-firmware')).runFirmware(args, context, given),
});

export const runTests = tool({
  name: 'run_tests',
  title: 'Run tests',
  description:
    "Runs the scenario files and twister tests under a folder. Gives counts, and each failing case's file, line and message.",
  access: 'destroy',
  parameters: {
    path: string('Folder, app or module.'),
    board: optional(string('Twister needs one, such as native_sim.')),
    filter: optional(string('Part of a scenario name.')),
    extra_args: optional(words("Twister's options."), []),
    pristine: flag('Build from scratch.'),
    ...measuring,
    simulate,
    station: {
      ...optional(string('Flash and run there. Without it, no hardware is used.')),
      needs: { tool: 'station_flash', toolset: 'stations' },
    },
    session_id: optional(string('Of a lease that you hold.')),
    workspace_path: buildOptions.workspace_path,
    background,
    ...jobTiming,
  },
  lane: jobLane,
  run: async (args, context, given) => (await import('./tests/handler')).runTests(args, context, given),
});
