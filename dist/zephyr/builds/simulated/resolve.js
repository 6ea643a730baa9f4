"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SIMULATION_MODULE = void 0;
exports.resolveBoard = resolveBoard;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const walk_1 = require("../../../jobs/building/walk");
const command_1 = require("../../../jobs/command");
const digest_1 = require("../../../system/digest");
const files_1 = require("../../../system/files");
const paths_1 = require("../../../system/paths");
const records_1 = require("../../../system/records");
const app_files_1 = require("../../folders/app-files");
const west_1 = require("../../west");
const digests_1 = require("../digests");
const extra_args_1 = require("../extra-args");
const outcome_1 = require("../outcome");
const west_output_1 = require("../west-output");
exports.SIMULATION_MODULE = (0, node_path_1.join)(__dirname, '../../../../simulation');
const SCRIPTS = ['describe.cmake', 'describe.py'].map((name) => (0, node_path_1.join)(exports.SIMULATION_MODULE, 'resolve', name));
function keyOfApp(request) {
    const appFiles = (0, app_files_1.filesUnder)(request.app.path);
    const isConf = (file) => file.endsWith('.conf');
    const others = appFiles.filter((file) => !isConf(file));
    const configuration = (0, digests_1.configurationDigest)(request.workspace, others, (0, extra_args_1.namesScenario)(request.args));
    return JSON.stringify([(0, digests_1.optionsDigest)(request), configuration, appFiles.filter(isConf)]);
}
function keyOf(request, { files }) {
    const besideBoard = files.defconfigs.map((file) => (0, files_1.listFolder)((0, node_path_1.dirname)(file)).map(({ name }) => name));
    const contents = [...SCRIPTS, ...files.sources].map(files_1.readOrEmpty);
    return (0, digest_1.digest)(JSON.stringify([keyOfApp(request), besideBoard, contents]));
}
function describeCommand({ west, workspace, app, board, dir, args }) {
    const options = ['-b', board, '-d', dir, '--cmake-only', '--no-sysbuild', ...args.configure];
    const stopEarly = ['-DSUB_COMPONENTS=dts', `-DCMAKE_PROJECT_INCLUDE_BEFORE=${SCRIPTS[0]}`];
    return {
        program: west,
        args: ['build', ...options, app.path, '--', ...args.cmake, ...stopEarly],
        cwd: workspace.dir,
        env: { ...(0, west_1.westEnvironment)(west, workspace), ZEPHYR_TOOLCHAIN_VARIANT: 'host' },
    };
}
async function describeBoard(job, request) {
    job.progress({ phase: 'configuring' });
    job.log(`Resolving the devicetree of ${request.board}\n`);
    const chunks = [];
    const exit = await (0, command_1.runCommand)(describeCommand(request), job.signal, {
        onOutput: (_stream, chunk) => chunks.push(chunk),
    });
    job.signal.throwIfAborted();
    const described = (0, files_1.readOrEmpty)((0, node_path_1.join)(request.dir, 'real-board.json'));
    if (described)
        return JSON.parse(described);
    const log = Buffer.concat(chunks).toString();
    job.log(log);
    const output = new west_output_1.WestOutput(() => { });
    for (const line of log.split(/\r?\n/))
        output.read(line);
    const causes = output.causes(output.log.tellingLines() || `west ${exit.description}.`);
    return (0, outcome_1.ofFailure)({ ...request, appFiles: (0, app_files_1.filesUnder)(request.app.path), fragments: [], mapFile: undefined }, causes);
}
async function resolveBoard(job, request, mayRetry = true) {
    const { dir, args } = request;
    const keptFile = (0, node_path_1.join)(dir, 'resolved.json');
    const kept = (0, records_1.readCache)(keptFile, ({ files }) => Array.isArray(files?.sources));
    if (kept && !args.pristine && kept.key === keyOf(request, kept))
        return kept;
    (0, node_fs_1.rmSync)(dir, { recursive: true, force: true });
    (0, files_1.makeFolder)(dir);
    const [startedMs, appKey] = [(0, walk_1.changeTimeOf)(dir), keyOfApp(request)];
    const resolved = await describeBoard(job, request);
    if ('fields' in resolved)
        return resolved;
    const key = keyOf(request, resolved);
    const isEdited = (file) => !(0, paths_1.isInside)(dir, file) && (0, walk_1.changeTimeOf)(file) > startedMs;
    if (appKey !== keyOfApp(request) || resolved.files.sources.some(isEdited))
        return mayRetry ? resolveBoard(job, request, false) : resolved;
    (0, records_1.writeRecord)(keptFile, { ...resolved, key }, { durable: false });
    return resolved;
}
