"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.suitesRequest = suitesRequest;
const api_1 = require("../../stations/api");
const invoke_1 = require("../../tool/invoke");
const request_1 = require("../../zephyr/twister/request");
const request_2 = require("../measure/request");
const claim_1 = require("../run/claim");
const emulated_board_1 = require("../run/emulated-board");
const fit_1 = require("../run/fit");
const tools_1 = require("../tools");
const suites_plan_1 = require("./suites-plan");
async function suitesRequest(tests, args, context) {
    const { workspace, path, board, station } = tests;
    if (station === undefined)
        (0, invoke_1.admitArguments)(tools_1.runFirmware, {}, context);
    const options = (0, suites_plan_1.readRunOptions)(tests.options);
    const measuring = (0, request_2.measuringOf)(args);
    const claim = { ...(await (0, claim_1.claimOf)(context, args.session_id)), sparesHardware: station === undefined };
    const isEmulated = () => (0, emulated_board_1.isEmulatedBoard)(board, [workspace.zephyrBase ?? workspace.dir, path]);
    const ofBoard = (0, api_1.stationsFor)(context, { station, board, isEmulated });
    const stations = ofBoard && (0, fit_1.fittingStations)(ofBoard, { ...claim, measuring });
    const [first, second] = (0, request_2.passesOf)(measuring).map((pass) => ({
        tests: (0, request_1.withInstruments)(tests, pass.instruments),
        measuring: pass.measuring,
    }));
    return {
        input: { tests, measuring, ...first, second, options, stations, ...claim },
        blank: (0, request_2.blankReadings)(measuring),
    };
}
