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
exports.runTests = exports.runFirmware = exports.doctor = void 0;
const parameters_1 = require("../jobs/parameters");
const debug_tools_1 = require("../stations/debug-tools");
const parameter_1 = require("../tool/parameter");
const tool_1 = require("../tool/tool");
const tools_1 = require("../zephyr/tools");
const MEASURE_NAMES = ['coverage', 'stacks', 'heap'];
const measuring = {
    measure: (0, parameter_1.optional)((0, parameter_1.choices)('The changed lines that did not run; peaks; leaks by line.', MEASURE_NAMES), []),
    budget: (0, parameter_1.optional)((0, parameter_1.list)('Such as stack=80%, heap=4K or FLASH=200K.'), []),
    sanitize: (0, parameter_1.flag)('Find bad memory use, undefined behaviour and races with interrupts.'),
    repeat: (0, parameter_1.optional)((0, parameter_1.integer)('Run this often, and count the verdicts.', { min: 1, max: 1000 })),
    seed: (0, parameter_1.optional)((0, parameter_1.integer)("Of the first run's random numbers.", { min: 0, max: 2 ** 31 - 1001 })),
};
exports.doctor = (0, tool_1.tool)({
    name: 'doctor',
    title: 'Check the setup',
    description: 'Checks Node, the workspace, west, the build tools, QEMU and the config, and gives the fix for each problem. Use it first, or when a tool is missing. Touches no hardware, unless given a station.',
    access: 'read',
    parameters: {
        workspace_path: tools_1.buildOptions.workspace_path,
        station: {
            ...(0, parameter_1.optional)((0, parameter_1.string)('Also try each of its parts; changes nothing.')),
            needs: { tool: 'station_connect', toolset: 'stations' },
        },
        session_id: (0, parameter_1.optional)((0, parameter_1.string)('Of your lease, if any.')),
    },
    run: async (args, context) => (await Promise.resolve().then(() => __importStar(require('./doctor')))).doctor(args, context),
});
exports.runFirmware = (0, tool_1.tool)({
    name: 'run_firmware',
    title: 'Build and run firmware',
    description: 'The whole loop in one call: builds an app or module (or takes an image), waits for a station, flashes, and watches the console. The verdict is passed, failed, crashed, timeout or build_failed, with the file and line of a crash or hang. Prefer it to the station tools.',
    access: 'destroy',
    parameters: {
        app: (0, parameter_1.optional)((0, parameter_1.string)('Zephyr app; needs board or station.')),
        board: (0, parameter_1.optional)((0, parameter_1.string)('Board target; picks the station.')),
        module_name: (0, parameter_1.optional)((0, parameter_1.string)('Or a module.')),
        build_target: (0, parameter_1.optional)((0, parameter_1.string)("The module's target.")),
        firmware_path: (0, parameter_1.optional)((0, parameter_1.string)('Or an image.')),
        address: (0, parameter_1.optional)((0, parameter_1.integer)('Where a .bin goes.', { min: 0 })),
        scenario: (0, parameter_1.optional)((0, parameter_1.string)('Name or path of a YAML file in scenarios/ that holds these arguments.')),
        steps: (0, parameter_1.optional)((0, parameter_1.records)('In order, each one of {expect: TEXT}, {match: REGEX, range: {group: [low, high]}}, {send: LINE}, {send_hex}, {expect_hex}, {wait: "2s"}, {reset: true}, {expect_reset: true}, {eval: C}, {press: "sw0", for}, {set: {"adc.0": 900}}, {check: {led0: true}}, {pulses: "led0", period: [low, high]}, {screenshot: true}. Those that wait take within and not_before; console steps take uart.')),
        expect: (0, parameter_1.optional)((0, parameter_1.list)('Or just texts that must appear, in order.'), []),
        reject: (0, parameter_1.optional)((0, parameter_1.list)('Texts that fail the run.'), []),
        send: (0, parameter_1.optional)((0, parameter_1.list)('Lines to type after the boot.'), []),
        hold_s: (0, parameter_1.optional)((0, parameter_1.number)('Keep watching this long after the last text.', { min: 0, max: 86_400 })),
        expect_timeout_s: (0, parameter_1.optional)((0, parameter_1.number)('Seconds to wait, for each step.', { min: 0.001, max: 86_400 }), 30),
        simulate: tools_1.simulate,
        uptime: (0, parameter_1.optional)((0, parameter_1.string)('The simulated clock at boot, such as 49d17h.')),
        storage: (0, parameter_1.optional)((0, parameter_1.choice)('What a program saved in its last run. Default: erased.', ['erased', 'kept'])),
        ...measuring,
        ...debug_tools_1.stopOptions,
        station: (0, parameter_1.optional)((0, parameter_1.string)('Default: any free one that fits.')),
        session_id: (0, parameter_1.optional)((0, parameter_1.string)('Of a lease that you hold and keep.')),
        ...tools_1.buildOptions,
        background: parameters_1.background,
        ...parameters_1.jobTiming,
    },
    lane: parameters_1.jobLane,
    run: async (args, context, given) => (await Promise.resolve().then(() => __importStar(require('./run-firmware')))).runFirmware(args, context, given),
});
exports.runTests = (0, tool_1.tool)({
    name: 'run_tests',
    title: 'Run tests',
    description: "Runs the scenario files and twister tests under a folder. Gives counts, and each failing case's file, line and message.",
    access: 'destroy',
    parameters: {
        path: (0, parameter_1.string)('Folder, app or module.'),
        board: (0, parameter_1.optional)((0, parameter_1.string)('Twister needs one, such as native_sim.')),
        filter: (0, parameter_1.optional)((0, parameter_1.string)('Part of a scenario name.')),
        extra_args: (0, parameter_1.optional)((0, parameter_1.words)("Twister's options."), []),
        pristine: (0, parameter_1.flag)('Build from scratch.'),
        ...measuring,
        simulate: tools_1.simulate,
        station: {
            ...(0, parameter_1.optional)((0, parameter_1.string)('Flash and run there. Without it, no hardware is used.')),
            needs: { tool: 'station_flash', toolset: 'stations' },
        },
        session_id: (0, parameter_1.optional)((0, parameter_1.string)('Of a lease that you hold.')),
        workspace_path: tools_1.buildOptions.workspace_path,
        background: parameters_1.background,
        ...parameters_1.jobTiming,
    },
    lane: parameters_1.jobLane,
    run: async (args, context, given) => (await Promise.resolve().then(() => __importStar(require('./tests/handler')))).runTests(args, context, given),
});
