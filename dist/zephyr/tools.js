"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.zephyrTools = exports.buildOptions = exports.simulate = void 0;
const parameters_1 = require("../jobs/parameters");
const parameter_1 = require("../tool/parameter");
const tool_1 = require("../tool/tool");
const app = (0, parameter_1.string)('App name or folder.');
const board = (0, parameter_1.string)('Board target, such as nrf52840dk/nrf52840.');
const workspace_path = (0, parameter_1.optional)((0, parameter_1.string)('Another west workspace.'));
const budget = (0, parameter_1.optional)((0, parameter_1.list)('Limits, such as FLASH=200K or RAM=80%.'), []);
exports.simulate = (0, parameter_1.flag)('Use a simulated copy of the board, from its devicetree.');
const image = (0, parameter_1.optional)((0, parameter_1.string)('A sysbuild image, such as mcuboot.'));
const offset = (0, parameter_1.optional)((0, parameter_1.integer)('Entries to skip.', { min: 0 }), 0);
exports.buildOptions = {
    pristine: (0, parameter_1.flag)('Build from scratch. Changed files and options are noticed without it.'),
    extra_args: (0, parameter_1.optional)((0, parameter_1.words)('For west and CMake, such as -DCONFIG_LOG=y.'), []),
    sysbuild: (0, parameter_1.optional)((0, parameter_1.boolean)('Default: as west is configured.')),
    snippets: (0, parameter_1.optional)((0, parameter_1.list)('Snippet names.'), []),
    shields: (0, parameter_1.optional)((0, parameter_1.list)('Shield names.'), []),
    workspace_path,
};
exports.zephyrTools = [
    (0, tool_1.tool)({
        name: 'list_apps',
        title: 'List apps',
        description: 'Lists the Zephyr apps and the boards each was built for. Use it to find an app name.',
        access: 'read',
        parameters: { offset, workspace_path },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./list-apps')))).listApps(args, context),
    }),
    (0, tool_1.tool)({
        name: 'list_boards',
        title: 'List boards',
        description: "Lists common board targets, or with include_all every one in the workspace. Use it to find a board's exact name.",
        access: 'read',
        parameters: {
            filter: (0, parameter_1.optional)((0, parameter_1.string)('Part of a name, arch or vendor.')),
            include_all: (0, parameter_1.flag)('Ask west for all boards.'),
            offset,
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./boards/list')))).listBoards(args, context),
    }),
    (0, tool_1.tool)({
        name: 'lookup',
        title: 'Look up Zephyr',
        description: "Finds a Kconfig symbol, devicetree binding, function, macro, sample, board or shield in this workspace's Zephyr. Use it instead of guessing a name.",
        access: 'read',
        parameters: {
            query: (0, parameter_1.string)('A name, or plain words.'),
            kind: (0, parameter_1.optional)((0, parameter_1.choice)('Only this.', ['kconfig', 'binding', 'api', 'sample', 'board', 'shield'])),
            board: (0, parameter_1.optional)((0, parameter_1.string)('Use its labels and defaults.')),
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./lookup/handler')))).lookup(args, context),
    }),
    (0, tool_1.tool)({
        name: 'create_app',
        title: 'Create an app',
        description: 'Writes a small app, or copies a sample, with a scenario for the simulated board. Overwrites nothing.',
        access: 'change',
        parameters: {
            path: (0, parameter_1.string)('Its folder, such as apps/blink.'),
            from: (0, parameter_1.optional)((0, parameter_1.string)('A sample, such as basic/blinky.')),
            board: (0, parameter_1.optional)((0, parameter_1.string)('Default: native_sim.')),
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./starting/create-app')))).createApp(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build',
        title: 'Build an app',
        description: 'Builds a Zephyr app with west; use it after each edit. Gives the image and memory use, or diagnostics with the root cause first, at the file and line to edit.',
        access: 'change',
        parameters: { app, board, ...exports.buildOptions, simulate: exports.simulate, budget, background: parameters_1.background, ...parameters_1.jobTiming },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./builds/handler')))).build(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_matrix',
        title: 'Build for several boards',
        description: 'Builds an app for several boards in one job. Gives a row for each.',
        access: 'change',
        parameters: { app, boards: (0, parameter_1.list)('Board targets.'), ...exports.buildOptions, budget, background: parameters_1.background, ...parameters_1.jobTiming },
        lane: parameters_1.jobLane,
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./builds/handler')))).buildMatrix(args, context),
    }),
    (0, tool_1.tool)({
        name: 'clean',
        title: 'Clean an app',
        description: "Removes an app's build folders. Use it to free space; builds notice edits without it.",
        access: 'destroy',
        parameters: { app, board: (0, parameter_1.optional)((0, parameter_1.string)('Only this board.')), workspace_path },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./builds/clean')))).clean(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_size',
        title: 'Image size',
        description: 'Shows what takes the flash and RAM of a built image, and the change since the previous image.',
        access: 'read',
        parameters: {
            app,
            board,
            top: (0, parameter_1.optional)((0, parameter_1.integer)('How many.', { min: 0, max: 1000 }), 15),
            by: (0, parameter_1.optional)((0, parameter_1.choice)('What to list.', ['symbol', 'file']), 'symbol'),
            baseline: (0, parameter_1.optional)((0, parameter_1.string)('An ELF to compare with.')),
            image,
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./inspect/size')))).buildSize(args, context),
    }),
    (0, tool_1.tool)({
        name: 'build_config',
        title: 'Build configuration',
        description: "Shows a Kconfig symbol's final value and the line that set it, or a devicetree node. Use it when an option or device seems to have no effect. With neither, lists the app's own options.",
        access: 'read',
        parameters: {
            app,
            board,
            symbol: (0, parameter_1.optional)((0, parameter_1.string)('Symbol, or part of its name.')),
            node: (0, parameter_1.optional)((0, parameter_1.string)('Label, alias, path or compatible.')),
            image,
            workspace_path,
        },
        run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./inspect/config')))).buildConfig(args, context),
    }),
];
