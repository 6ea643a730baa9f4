"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.suitesRequest = suitesRequest;
const api_1 = require("../../stations/api");
const invoke_1 = require("../../tool/invoke");
const validate_1 = require("../../tool/validate");
const instrumented_1 = require("../../zephyr/builds/instrumented");
const request_1 = require("../../zephyr/builds/request");
const request_2 = require("../../zephyr/twister/request");
const request_3 = require("../measure/request");
const claim_1 = require("../run/claim");
const emulated_board_1 = require("../run/emulated-board");
const fit_1 = require("../run/fit");
const tools_1 = require("../tools");
const suites_plan_1 = require("./suites-plan");
function asSimulated(tests, instruments, { pristine, workspace_path, extra_args = [] }, context) {
    if (extra_args.length > 0)
        throw (0, validate_1.invalidArgument)('extra_args', 'cannot go with "simulate", since twister does not build those tests.');
    const { board, outDir, scenarios } = tests;
    const simulatedBuilds = {};
    for (const { id, dir, longName } of scenarios) {
        const given = {
            app: dir,
            board,
            pristine,
            workspace_path,
            simulate: true,
            extra_args: [`--test-item=${id}`],
        };
        simulatedBuilds[longName] = (0, instrumented_1.asInstrumented)((0, request_1.resolveBuild)(context, given), instruments);
    }
    return { tests: { ...tests, outDir: `${outDir}.simulated` }, simulatedBuilds };
}
async function suitesRequest(tests, args, context) {
    const { workspace, path, board, station } = tests;
    if (station === undefined)
        (0, invoke_1.admitArguments)(tools_1.runFirmware, {}, context);
    const options = (0, suites_plan_1.readRunOptions)(tests.options);
    const measuring = (0, request_3.measuringOf)(args);
    const [size] = (0, request_3.sizeLimitsOf)(args);
    if (size)
        throw (0, validate_1.invalidArgument)('budget', `has ${size.text}, but twister's tests take only stack and heap. Check the app's size with build.`);
    const claim = { ...(await (0, claim_1.claimOf)(context, args.session_id)), sparesHardware: station === undefined };
    const isEmulated = () => (0, emulated_board_1.isEmulatedBoard)(board, [workspace.zephyrBase ?? workspace.dir, path]);
    const ofBoard = args.simulate
        ? (0, api_1.stationsForSimulation)(context, station)
        : (0, api_1.stationsFor)(context, { station, board, isEmulated });
    const stations = ofBoard && (0, fit_1.fittingStations)(ofBoard, { ...claim, measuring });
    const [first, second] = (0, request_3.passesOf)(measuring).map(({ instruments, measuring }) => {
        const built = (0, request_2.withInstruments)(tests, instruments);
        return { measuring, tests: built, ...(args.simulate && asSimulated(built, instruments, args, context)) };
    });
    return {
        input: { tests, measuring, ...first, second, options, stations, ...claim },
        blank: { ...(0, request_3.blankReadings)(measuring), ...(args.simulate && { simulated: {} }) },
    };
}
