"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.scenariosJob = scenariosJob;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const api_1 = require("../../stations/api");
const failure_1 = require("../../system/failure");
const validate_1 = require("../../tool/validate");
const request_1 = require("../../zephyr/twister/request");
const scenarios_1 = require("../../zephyr/twister/scenarios");
const claim_1 = require("../run/claim");
const find_1 = require("../scenarios/find");
const read_1 = require("../scenarios/read");
const tools_1 = require("../tools");
const scenarios_report_1 = require("./scenarios-report");
const twister_request_1 = require("./twister-request");
const NOT_PASSED_ON = ['board', 'extra_args', 'background', 'wait_s', 'timeout_s'];
function boardOf(context, { root }) {
    const station = root.get('station').optional?.text();
    try {
        return root.get('board').optional?.text() ?? (station && (0, api_1.findStation)(context, station).board);
    }
    catch {
        return undefined;
    }
}
function isForBoard(context, scenario, args) {
    const own = boardOf(context, scenario);
    if (args.board === undefined)
        return true;
    if (own !== undefined)
        return (0, api_1.isSameBoard)(own, args.board);
    return args.station !== undefined || 'app' in ((0, find_1.ownerOf)(context, scenario.path) ?? {});
}
function toCase(context, scenario, call, claim) {
    try {
        const sparesHardware = call.station === undefined;
        return { run: (0, read_1.resolveScenario)(context, scenario, call, { ...claim, sparesHardware }) };
    }
    catch (error) {
        const skip = (0, scenarios_report_1.whySkipped)(error, call.station !== undefined);
        if (skip)
            return { skip: skip.replace(`${scenario.path}: `, '') };
        throw error;
    }
}
function checkOneBoard(context, scenarios, station) {
    const boards = new Set(scenarios.flatMap((scenario) => boardOf(context, scenario) ?? []));
    if (boards.size > 1)
        throw (0, validate_1.invalidArgument)('board', `must say which of ${[...boards].join(', ')} station ${station} has.`);
}
async function scenariosJob(called, context, { files, given }) {
    const { path, station, filter = '', extra_args = [] } = called;
    const board = called.board ?? (station && (0, api_1.findStation)(context, station).board);
    const args = { ...called, board };
    const suiteOf = (file) => (0, node_path_1.relative)(path, file).replaceAll(node_path_1.sep, '/');
    const scenarios = files
        .filter((file) => (0, request_1.matchesFilter)(suiteOf(file), filter))
        .map((file) => (0, read_1.openScenario)(context, file))
        .filter((scenario) => isForBoard(context, scenario, args));
    if (station && !board)
        checkOneBoard(context, scenarios, station);
    const claim = await (0, claim_1.claimOf)(context, args.session_id);
    const passedOn = Object.keys(tools_1.runFirmware.parameters).filter((name) => !NOT_PASSED_ON.includes(name));
    const call = Object.fromEntries(passedOn.filter((name) => given[name] !== false).map((name) => [name, given[name]]));
    const cases = scenarios.map((scenario) => ({
        suite: suiteOf(scenario.path),
        name: scenario.name,
        ...(extra_args.some((word) => ['-b', '--build-only', '--cmake-only'].includes(word))
            ? { skip: 'Only building was asked for.' }
            : toCase(context, scenario, { ...call, station, board: boardOf(context, scenario) ?? board }, claim)),
    }));
    const known = (0, scenarios_1.findScenarios)(path, undefined);
    const tests = known.filter(({ longName }) => (0, request_1.matchesFilter)(longName, filter));
    if (tests.length === 0 && extra_args.length > 0)
        throw (0, validate_1.invalidArgument)('extra_args', "holds twister's options, and no test here is twister's. Leave it out.");
    if (tests.length + cases.length === 0) {
        const names = [...files.map(suiteOf), ...known.map(({ id }) => id)];
        const problem = files.some((file) => (0, request_1.matchesFilter)(suiteOf(file), filter))
            ? `No scenario under ${path} is for ${board}. Leave board out to run them all.`
            : `No test scenario matches "${filter}". ${(0, nearest_1.suggest)(filter, names)}`;
        throw new failure_1.Failure('TESTS_FAILED', problem, request_1.NO_TESTS);
    }
    const twister = tests.length > 0 && board ? await (0, twister_request_1.twisterJob)({ ...args, board }, context) : undefined;
    const unrun = tests.map(({ id }) => ({ suite: id, name: id, skip: "Twister's tests need a board." }));
    return {
        kind: 'tests',
        subject: (0, twister_request_1.subjectOf)(args),
        runner: require.resolve('./scenarios-job'),
        input: { path, board, cases: twister ? cases : [...cases, ...unrun], twister },
        blank: request_1.NO_TESTS,
    };
}
