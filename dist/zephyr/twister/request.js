"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.matchesFilter = exports.NO_TESTS = void 0;
exports.findTestFolder = findTestFolder;
exports.resolveTests = resolveTests;
exports.withInstruments = withInstruments;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const digest_1 = require("../../system/digest");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const user_path_1 = require("../../tool/user-path");
const apps_1 = require("../apps");
const instrumented_1 = require("../builds/instrumented");
const folder_1 = require("../folders/folder");
const west_1 = require("../west");
const workspace_1 = require("../workspace");
const options_1 = require("./options");
const scenarios_1 = require("./scenarios");
exports.NO_TESTS = { passed: 0, failed: 0, skipped: 0, failures: [], junit: null };
const matchesFilter = (name, filter) => name.toLowerCase().includes(filter.toLowerCase());
exports.matchesFilter = matchesFilter;
function selectScenarios(scenarios, filter) {
    const chosen = scenarios.filter(({ longName }) => (0, exports.matchesFilter)(longName, filter));
    if (chosen.length > 0)
        return [...new Set(chosen.flatMap(({ id, longName }) => [id, longName]))];
    const advice = (0, nearest_1.suggest)(filter, scenarios.map(({ id }) => id));
    throw new failure_1.Failure('TESTS_FAILED', `No test scenario matches "${filter}". ${advice}`, exports.NO_TESTS);
}
function findTestFolder(asker, args) {
    const workspace = (0, workspace_1.findWorkspace)(asker, args.workspace_path);
    const folder = [asker.project.dir, workspace.dir]
        .map((base) => (0, user_path_1.resolveUserPath)(asker, args.path, base))
        .find(files_1.isFolder);
    return folder ?? (0, apps_1.resolveApp)(asker, workspace, args.path).path;
}
function resolveTests(asker, args) {
    const { path, board, filter } = args;
    (0, folder_1.checkBoard)(board);
    const workspace = (0, workspace_1.findWorkspace)(asker, args.workspace_path);
    const options = (0, options_1.checkTwisterOptions)(asker, args.extra_args ?? [], [path, workspace.dir]);
    const west = (0, west_1.findWest)(asker.project, workspace);
    const scenarios = (0, scenarios_1.findScenarios)(path, workspace.zephyrBase);
    return {
        workspace,
        west,
        path,
        board,
        outDir: (0, node_path_1.join)(asker.project.stateDir, 'twister', (0, digest_1.digest)(path + board)),
        scenarios,
        selected: filter ? selectScenarios(scenarios, filter) : [],
        options,
        pristine: args.pristine || options.needsFreshBuilds,
    };
}
function withInstruments(tests, instruments) {
    const instrumented = Object.keys(instruments).sort();
    if (instrumented.length === 0)
        return tests;
    const { outDir, options } = tests;
    const earlier = options.words.map((word) => word.replace(/^(-x=?|--extra-args=)?/, '-D'));
    const added = (0, instrumented_1.instrumentArguments)(instruments, earlier).map((word) => word.replace('-D', '-x='));
    return {
        ...tests,
        instrumented,
        outDir: [outDir, ...instrumented].join('.'),
        options: { ...options, words: [...options.words, ...added] },
    };
}
