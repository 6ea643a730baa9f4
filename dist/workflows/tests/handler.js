"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runTestsOnStation = runTestsOnStation;
const result_1 = require("../../jobs/result");
const start_1 = require("../../jobs/start");
const api_1 = require("../../stations/api");
const validate_1 = require("../../tool/validate");
const request_1 = require("../../zephyr/twister/request");
const claim_1 = require("../run/claim");
const emulated_board_1 = require("../run/emulated-board");
const suites_plan_1 = require("./suites-plan");
async function runTestsOnStation(args, context) {
    const { station: name, board } = args;
    if (name === undefined)
        throw (0, validate_1.invalidArgument)('session_id', 'goes with "station" only.');
    const tests = { ...(0, request_1.resolveTests)(context, args), station: name };
    const { workspace, path } = tests;
    const isEmulated = () => (0, emulated_board_1.isEmulatedBoard)(board, [workspace.zephyrBase ?? workspace.dir, path]);
    const input = {
        tests,
        options: (0, suites_plan_1.readRunOptions)(tests.options),
        stations: (0, api_1.stationsFor)(context, { station: name, board, isEmulated }) ?? [(0, api_1.findStation)(context, name)],
        ...(await (0, claim_1.claimOf)(context, args.session_id)),
    };
    const subject = { path, board, station: name };
    const runner = require.resolve('./suites-job');
    return (0, result_1.jobResult)(await (0, start_1.runJob)(context, { kind: 'tests', subject, runner, input, blank: request_1.NO_TESTS }, args));
}
