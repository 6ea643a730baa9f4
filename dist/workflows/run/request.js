"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SHORT_FORM = void 0;
exports.resolveRun = resolveRun;
const node_path_1 = require("node:path");
const board_1 = require("../../formats/simulation/board");
const duration_1 = require("../../formats/text/duration");
const api_1 = require("../../stations/api");
const expect_1 = require("../../steps/kinds/expect");
const digest_1 = require("../../system/digest");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const validate_1 = require("../../tool/validate");
const instrumented_1 = require("../../zephyr/builds/instrumented");
const request_1 = require("../../zephyr/builds/request");
const request_2 = require("../measure/request");
const module_request_1 = require("../module-request");
const emulated_board_1 = require("./emulated-board");
const fit_1 = require("./fit");
const job_1 = require("./job");
const script_1 = require("./script");
const NO_VERDICT = {
    verdict: null,
    looked: false,
    station: null,
    console: '',
    fault: null,
    location: null,
    diagnostics: [],
    timings: {},
};
exports.SHORT_FORM = ['expect', 'send', 'hold_s'];
const APP_ONLY = ['extra_args', 'sysbuild', 'snippets', 'shields'];
const MAX_UPTIME_MS = 3650 * 86_400_000;
const STOP_ONLY = ['condition', 'hits', 'expressions'];
function checkCombination(args) {
    const sources = [args.app, args.module_name, args.firmware_path].filter((source) => source !== undefined);
    if (sources.length !== 1)
        throw new failure_1.Failure('INVALID_ARGUMENTS', 'Pass exactly one of "app", "module_name" and "firmware_path".');
    const stops = args.break_at !== undefined || args.watch !== undefined;
    if (args.expect.length === 0 && !args.steps && !stops)
        throw (0, validate_1.invalidArgument)('expect', 'needs at least one text that the firmware prints. Or pass steps, or a scenario.');
    if (args.send.some((line) => /[\r\n]/.test(line)))
        throw (0, validate_1.invalidArgument)('send', 'takes one line in each item, with no line break.');
    const isGiven = (value) => Array.isArray(value) ? value.length > 0 : value !== undefined;
    const short = args.steps && exports.SHORT_FORM.find((name) => isGiven(args[name]));
    if (short)
        throw (0, validate_1.invalidArgument)(short, 'cannot go with "steps". Make it a step.');
    const stray = args.app === undefined && APP_ONLY.find((name) => isGiven(args[name]));
    if (stray)
        throw (0, validate_1.invalidArgument)(stray, 'goes with "app" only.');
    if (args.simulate && args.app === undefined)
        throw (0, validate_1.invalidArgument)('simulate', 'goes with "app" only.');
    const idle = !stops && STOP_ONLY.find((name) => isGiven(args[name]));
    if (idle)
        throw (0, validate_1.invalidArgument)(idle, 'goes with "break_at" or "watch" only.');
    if (args.build_target && !args.module_name)
        throw (0, validate_1.invalidArgument)('build_target', 'goes with "module_name" only.');
}
function resolveFirmware(args, context) {
    const { app, module_name, firmware_path = '', station } = args;
    const board = args.board ?? (station === undefined ? undefined : (0, api_1.findStation)(context, station).board);
    if (app !== undefined) {
        if (board === undefined)
            throw (0, validate_1.invalidArgument)('board', 'is required with "app". list_stations shows the board of each station. A module goes in module_name.');
        const zephyr = (0, request_1.resolveBuild)(context, { ...args, app, board });
        return { firmware: { app: zephyr }, board, subject: { app: zephyr.app.name, board } };
    }
    if (module_name !== undefined) {
        const module = (0, module_request_1.resolveModuleBuild)(context, {
            module_name,
            build_target: args.build_target,
            clean_build: args.pristine,
            board,
        });
        return {
            firmware: { module },
            board: 'zephyr' in module ? module.target : board,
            subject: { module_name, build_target: module.target },
        };
    }
    const image = (0, api_1.firmwareAt)(context, firmware_path);
    return { firmware: { image }, board, subject: { firmware_path: image.path } };
}
function mayBeEmulated(firmware, board) {
    const build = 'app' in firmware
        ? firmware.app
        : 'module' in firmware && 'zephyr' in firmware.module && firmware.module.zephyr;
    return (!build ||
        (0, emulated_board_1.isEmulatedBoard)(board, [
            build.workspace.zephyrBase ?? build.workspace.dir,
            build.app.path,
            (0, node_path_1.dirname)(build.app.path),
        ]));
}
function forPass(firmware, { instruments, measuring }) {
    if ('app' in firmware)
        return { firmware: { app: (0, instrumented_1.asInstrumented)(firmware.app, instruments) }, measuring };
    if ('module' in firmware && 'zephyr' in firmware.module) {
        const zephyr = (0, instrumented_1.asInstrumented)(firmware.module.zephyr, instruments);
        return { firmware: { module: { ...firmware.module, zephyr } }, measuring };
    }
    const [name] = Object.keys(instruments);
    if (name === undefined)
        return { firmware, measuring };
    throw new failure_1.Failure('UNSUPPORTED', `${measuring.sanitize ? 'sanitize' : `To measure ${name}`} takes a build of its own, which only a Zephyr app can be given. Pass "app".`);
}
function isSimulation(firmware) {
    if (!('image' in firmware))
        return 'app' in firmware && firmware.app.simulate === true;
    const { path } = firmware.image;
    return (path.endsWith('.exe') && (0, board_1.boardInImage)((0, files_1.readBytes)(path, limits_1.LIMITS.firmwareBytes) ?? Buffer.of()) !== undefined);
}
function simulationOf({ uptime }, firmware) {
    const uptimeMs = uptime === undefined ? 0 : (0, duration_1.parseDuration)(uptime.trim());
    if (uptimeMs === undefined || uptimeMs > MAX_UPTIME_MS)
        throw (0, validate_1.invalidArgument)('uptime', 'must be a time with its unit, such as 49d17h, of at most 3650d.');
    if (isSimulation(firmware))
        return { uptimeMs };
    if (uptime !== undefined)
        throw (0, validate_1.invalidArgument)('uptime', 'goes with "simulate" only.');
    return undefined;
}
function sizedBuild(args, board, context) {
    const { app } = args;
    const budget = (0, request_2.sizeLimitsOf)(args);
    if (budget.length === 0)
        return undefined;
    if (!app || !board)
        throw (0, validate_1.invalidArgument)('budget', `can hold ${budget[0]?.text} only with "app".`);
    return { ...(0, request_1.resolveBuild)(context, { ...args, app, board, simulate: false }), budget };
}
function scriptOf(args) {
    const textsOf = (name) => args[name].map(expect_1.withPlainLineEnds).map((text) => {
        const problem = (0, expect_1.whyUnprintable)(text);
        if (problem)
            throw (0, validate_1.invalidArgument)(name, `${problem}.`);
        return text;
    });
    const { steps, send, hold_s = 0, expect_timeout_s } = args;
    const script = { steps, expect: textsOf('expect'), reject: textsOf('reject'), send, holdS: hold_s };
    return { ...script, timeoutS: expect_timeout_s, stops: (0, api_1.planOf)(args) };
}
function checkSteps(script) {
    const clashing = (0, script_1.planFor)(script).steps.find(({ needs }) => needs && script.stops);
    if (clashing)
        throw (0, validate_1.invalidArgument)('steps', `cannot hold ${clashing.words} with "break_at" or "watch", which keep the debugger.`);
}
function resolveRun(args, context, claim) {
    checkCombination(args);
    const script = scriptOf(args);
    checkSteps(script);
    const { firmware, board, subject } = resolveFirmware(args, context);
    const simulation = simulationOf(args, firmware);
    const measuring = (0, request_2.measuringOf)(args);
    const [first, second] = (0, request_2.passesOf)(measuring).map((pass) => forPass(firmware, pass));
    const wishes = { script, simulation, measuring, wishedStorage: args.storage, ...claim };
    const isEmulated = () => mayBeEmulated(firmware, board ?? '');
    const ofBoard = simulation
        ? (0, api_1.stationsForSimulation)(context, args.station)
        : (0, api_1.stationsFor)(context, { station: args.station, board, isEmulated });
    const stations = ofBoard && (0, fit_1.fittingStations)(ofBoard, wishes);
    const name = JSON.stringify([(0, job_1.sourceDirOf)(firmware) ?? subject.firmware_path, board, subject.build_target]);
    const storage = { name, isErased: args.storage !== 'kept' };
    const { steps, expect, send, holdS, reject } = script;
    const { timeout_s, wait_s, background } = args;
    return {
        subject,
        request: {
            firmware,
            address: args.address,
            board,
            stations,
            storage,
            ...wishes,
            ...first,
            second,
            sized: sizedBuild(args, board, context),
        },
        blank: {
            ...NO_VERDICT,
            ...(0, request_2.blankReadings)(measuring),
            steps_digest: (0, digest_1.digest)(JSON.stringify([steps ?? expect, send, holdS, reject])),
        },
        timing: { timeout_s, wait_s, background },
    };
}
