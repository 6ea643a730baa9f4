"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.createApp = createApp;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const text_1 = require("../../formats/text/text");
const words_1 = require("../../formats/text/words");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const walk_1 = require("../../jobs/building/walk");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const user_path_1 = require("../../tool/user-path");
const validate_1 = require("../../tool/validate");
const folder_1 = require("../folders/folder");
const board_1 = require("../lookup/board");
const handler_1 = require("../lookup/handler");
const sample_1 = require("../lookup/sample");
const board_devicetree_1 = require("../reference/board-devicetree");
const samples_1 = require("../reference/samples");
const west_1 = require("../west");
const first_app_1 = require("./first-app");
const sample_steps_1 = require("./sample-steps");
const SCENARIO = 'scenarios/starts.yaml';
const DEFAULT_BOARD = 'native_sim';
function draftOfNewApp(dir, nodes) {
    const name = (0, node_path_1.basename)(dir)
        .replace(/[^\w.-]+/g, '_')
        .replace(/^(?![a-z])/i, 'app');
    const known = typeof nodes === 'string' ? [] : nodes;
    const isPin = (alias) => (0, devicetree_1.aliasesOf)(known).some(([each, target]) => each === alias && (0, devicetree_1.referredNode)(known, target)?.properties.has('gpios'));
    const parts = { hasLed: isPin('led0'), hasButton: isPin('sw0') };
    return {
        files: new Map(Object.entries((0, first_app_1.firstAppFiles)(name, parts)).map(([path, content]) => [path, { content }])),
        steps: (0, first_app_1.firstAppSteps)(name, parts),
        remark: typeof nodes === 'string'
            ? `The app uses no LED or button, since the board's are not known. ${nodes}`
            : undefined,
    };
}
function findSample(wanted, reference) {
    const samples = reference.of(samples_1.SAMPLES);
    const names = (0, sample_1.sampleNames)(wanted, samples.names);
    const depth = (name) => name.split('/').length;
    const meant = names.filter((name) => names.every((other) => depth(name) <= depth(other)));
    const dir = meant.length === 1 ? samples.sourcesOf(meant[0] ?? '')[0]?.dir : undefined;
    if (dir)
        return dir;
    const advice = meant.length > 1 ? `Choose from: ${meant.join(', ')}.` : (0, nearest_1.suggest)(wanted, samples.names);
    throw (0, validate_1.invalidArgument)('from', `must name one sample. ${advice} lookup finds samples by what they do.`);
}
function draftOfSample(dir) {
    const copied = (0, walk_1.walkFiles)(dir, ({ path, file, isFolder }) => isFolder ? path === 'build' || (0, folder_1.isBuildFolder)(file) : path === 'sample.yaml');
    const steps = (0, sample_steps_1.sampleSteps)(dir);
    const remarks = [
        steps.length === 0 &&
            'The sample states no output, so the scenario checks only that it starts. Add steps.',
        /(^|[\s("}/])\.\.\//m.test((0, files_1.readOrEmpty)((0, node_path_1.join)(dir, 'CMakeLists.txt'))) &&
            `Its CMakeLists.txt has paths that lead out of ${dir}. Correct them.`,
    ];
    return {
        files: new Map(copied.map(({ path, file }) => [
            path,
            { content: (0, node_fs_1.readFileSync)(file), mode: (0, node_fs_1.statSync)(file).mode | 0o200 },
        ])),
        steps: steps.length > 0 ? steps : ['expect: "*** Booting"', 'wait: 2s'],
        remark: remarks.filter(Boolean).join(' '),
    };
}
function scenarioText(board, steps) {
    const head = [`board: ${board}`, ...((0, west_1.runsOnHost)(board) ? [] : ['simulate: true']), 'steps:'];
    return `${[...head, ...steps.map((step) => `  - ${step}`)].join('\n')}\n`;
}
function writeNew(dir, files, context) {
    const exists = (path) => (0, files_1.unlessMissing)(() => (0, node_fs_1.lstatSync)(path)) !== undefined;
    const paths = [...files.keys()].map((path) => (0, user_path_1.resolveUserPath)(context, path, dir));
    const inTheWay = paths.flatMap((path) => (0, paths_1.foldersUpward)(path).filter((each) => exists(each) && (each === path || !(0, files_1.isFolder)(each))));
    if (inTheWay.length > 0)
        throw new failure_1.Failure('APP_EXISTS', `Nothing was written, since ${inTheWay[0]} is there already. Name a new folder.`);
    for (const [path, { content, mode }] of files) {
        (0, files_1.makeFolder)((0, node_path_1.dirname)((0, node_path_1.join)(dir, path)));
        (0, node_fs_1.writeFileSync)((0, node_path_1.join)(dir, path), content, { flag: 'wx', mode });
    }
}
async function createApp(args, context) {
    const dir = (0, user_path_1.resolveUserPath)(context, args.path);
    const { reference } = await (0, handler_1.openReference)(context, args.workspace_path);
    const asking = { reference, context, workspacePath: args.workspace_path };
    const target = args.board === undefined ? undefined : await (0, board_1.findTarget)(args.board, asking);
    const board = args.board ?? DEFAULT_BOARD;
    const nodes = target && !args.from && !(0, west_1.runsOnHost)(board) ? await (0, board_devicetree_1.devicetreeOf)(target, reference, context.signal) : [];
    const { files, steps, remark } = args.from
        ? draftOfSample(findSample(args.from, reference))
        : draftOfNewApp(dir, nodes);
    files.set(SCENARIO, { content: scenarioText(board, steps) });
    if (!files.has('.gitignore'))
        files.set('.gitignore', { content: 'build/\n' });
    writeNew(dir, files, context);
    const next = `Run its scenario with: run_tests ${(0, words_1.joinWords)([(0, node_path_1.relative)(context.project.dir, dir) || '.'])}`;
    return {
        path: dir,
        files: (0, text_1.firstOf)([...files.keys()], 60),
        message: [remark, next].filter(Boolean).join(' '),
    };
}
