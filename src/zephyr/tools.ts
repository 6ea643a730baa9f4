import { background, jobLane, jobTiming } from '../jobs/parameters';
import { boolean, choice, flag, integer, list, optional, string, words } from '../tool/parameter';
import { type Tool, tool } from '../tool/tool';

const app = string('App name or folder.');
const board = string('Board target, such as nrf52840dk/nrf52840.');
const workspace_path = optional(string('Another west workspace.'));
const budget = optional(list('Limits, such as FLASH=200K or RAM=80%.'), []);
export const simulate = flag('Use a simulated copy of the board, from its devicetree.');
const image = optional(string('A sysbuild image, such as mcuboot.'));
const offset = optional(integer('Entries to skip.', { min: 0 }), 0);

/** How an app is built; `run_firmware` takes these too. */
export const buildOptions = {
  pristine: flag('Build from scratch. Changed files and options are noticed without it.'),
  extra_args: optional(words('For west and CMake, such as -DCONFIG_LOG=y.'), []),
  sysbuild: optional(boolean('Default: as west is configured.')),
  snippets: optional(list('Snippet names.'), []),
  shields: optional(list('Shield names.'), []),
  workspace_path,
};

export const zephyrTools: Tool[] = [
  tool({
    name: 'list_apps',
    title: 'List apps',
    description: 'Lists the Zephyr apps and the boards each was built for. Use it to find an app name.',
    access: 'read',
    parameters: { offset, workspace_path },
    run: async (args, context) => (await import('./list-apps')).listApps(args, context),
  }),
  tool({
    name: 'list_boards',
    title: 'List boards',
    description:
      "Lists common board targets, or with include_all every one in the workspace. Use it to find a board's exact name.",
    access: 'read',
    parameters: {
      filter: optional(string('Part of a name, arch or vendor.')),
      include_all: flag('Ask west for all boards.'),
      offset,
      workspace_path,
    },
    run: async (args, context) => (await import('./boards/list')).listBoards(args, context),
  }),
  tool({
    name: 'lookup',
    title: 'Look up Zephyr',
    description:
      "Finds a Kconfig symbol, devicetree binding, function, macro, sample, board or shield in this workspace's Zephyr. Use it instead of guessing a name.",
    access: 'read',
    parameters: {
      query: string('A name, or plain words.'),
      kind: optional(choice('Only this.', ['kconfig', 'binding', 'api', 'sample', 'board', 'shield'])),
      board: optional(string('Use its labels and defaults.')),
      workspace_path,
    },
    run: async (args, context) => (await import('./lookup/handler')).lookup(args, context),
  }),
  tool({
    name: 'create_app',
    title: 'Create an app',
    description:
      'Writes a small app, or copies a sample, with a scenario for the simulated board. Overwrites nothing.',
    access: 'change',
    parameters: {
      path: string('Its folder, such as apps/blink.'),
      from: optional(string('A sample, such as basic/blinky.')),
      board: optional(string('Default: native_sim.')),
      workspace_path,
    },
    run: async (args, context) => (await import('./starting/create-app')).createApp(args, context),
  }),
  tool({
    name: 'build',
    title: 'Build an app',
    description:
      'Builds a Zephyr app with west; use it after each edit. Gives the image and memory use, or diagnostics with the root cause first, at the file and line to edit.',
    access: 'change',
    parameters: { app, board, ...buildOptions, simulate, budget, background, ...jobTiming },
    lane: jobLane,
    run: async (args, context) => (await import('./builds/handler')).build(args, context),
  }),
  tool({
    name: 'build_matrix',
    title: 'Build for several boards',
    description: 'Builds an app for several boards in one job. Gives a row for each.',
    access: 'change',
    parameters: { app, boards: list('Board targets.'), ...buildOptions, budget, background, ...jobTiming },
    lane: jobLane,
    run: async (args, context) => (await import('./builds/handler')).buildMatrix(args, context),
  }),
  tool({
    name: 'clean',
    title: 'Clean an app',
    description: "Removes an app's build folders. Use it to free space; builds notice edits without it.",
    access: 'destroy',
    parameters: { app, board: optional(string('Only this board.')), workspace_path },
    run: async (args, context) => (await import('./builds/clean')).clean(args, context),
  }),
  tool({
    name: 'build_size',
    title: 'Image size',
    description:
      'Shows what takes the flash and RAM of a built image, and the change since the previous image.',
    access: 'read',
    parameters: {
      app,
      board,
      top: optional(integer('How many.', { min: 0, max: 1000 }), 15),
      by: optional(choice('What to list.', ['symbol', 'file']), 'symbol'),
      baseline: optional(string('An ELF to compare with.')),
      image,
      workspace_path,
    },
    run: async (args, context) => (await import('./inspect/size')).buildSize(args, context),
  }),
  tool({
    name: 'build_config',
    title: 'Build configuration',
    description:
      "Shows a Kconfig symbol's final value and the line that set it, or a devicetree node. Use it when an option or device seems to have no effect. With neither, lists the app's own options.",
    access: 'read',
    parameters: {
      app,
      board,
      symbol: optional(string('Symbol, or part of its name.')),
      node: optional(string('Label, alias, path or compatible.')),
      image,
      workspace_path,
    },
    run: async (args, context) => (await import('./inspect/config')).buildConfig(args, context),
  }),
];
