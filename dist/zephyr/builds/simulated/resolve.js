"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SIMULATION_MODULE = void 0;
exports.resolveBoard = resolveBoard;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const command_1 = require("../../../jobs/command");
const digest_1 = require("../../../system/digest");
const files_1 = require("../../../system/files");
const records_1 = require("../../../system/records");
const app_files_1 = require("../../folders/app-files");
const west_1 = require("../../west");
const digests_1 = require("../digests");
const extra_args_1 = require("../extra-args");
const outcome_1 = require("../outcome");
const west_output_1 = require("../west-output");
exports.SIMULATION_MODULE = (0, node_path_1.join)(__dirname, '../../../../simulation');
const SCRIPTS = ['describe.cmake', 'describe.py'].map((name) => (0, node_path_1.join)(exports.SIMULATION_MODULE, 'resolve', name));
function keyOf(request, { files }) {
    const appFiles = (0, app_files_1.filesUnder)(request.app.path);
    const isFragment = (file) => file.endsWith('.conf');
    const others = appFiles.filter((file) => !isFragment(file));
    return (0, digest_1.digest)(JSON.stringify([
        (0, digests_1.optionsDigest)(request),
        (0, digests_1.configurationDigest)(request.workspace, others, (0, extra_args_1.namesScenario)(request.args)),
        appFiles.filter(isFragment),
        files.defconfigs.map((file) => (0, files_1.listFolder)((0, node_path_1.dirname)(file)).map(({ name }) => name)),
        [...SCRIPTS, ...files.sources].map(files_1.readOrEmpty),
    ]));
}
async function resolveBoard(job, request) {
    const { west, workspace, app, board, dir, args } = request;
    const keptFile = (0, node_path_1.join)(dir, 'resolved.json');
    const kept = (0, records_1.readCache)(keptFile, ({ files }) => Array.isArray(files?.sources));
    if (kept && !args.pristine && kept.key === keyOf(request, kept))
        return kept;
    job.progress({ phase: 'configuring' });
    job.log(`Resolving the devicetree of ${board}\n`);
    (0, node_fs_1.rmSync)(dir, { recursive: true, force: true });
    const stopEarly = ['-DSUB_COMPONENTS=dts', `-DCMAKE_PROJECT_INCLUDE_BEFORE=${SCRIPTS[0]}`];
    const command = {
        program: west,
        args: [
            'build',
            '-b',
            board,
            '-d',
            dir,
            '--cmake-only',
            '--no-sysbuild',
            ...args.configure,
            app.path,
            '--',
            ...args.cmake,
            ...stopEarly,
        ],
        cwd: workspace.dir,
        env: { ...(0, west_1.westEnvironment)(west, workspace), ZEPHYR_TOOLCHAIN_VARIANT: 'host' },
    };
    const chunks = [];
    const exit = await (0, command_1.runCommand)(command, job.signal, { onOutput: (_stream, chunk) => chunks.push(chunk) });
    job.signal.throwIfAborted();
    const described = (0, files_1.readOrEmpty)((0, node_path_1.join)(dir, 'real-board.json'));
    if (described) {
        const resolved = JSON.parse(described);
        (0, records_1.writeRecord)(keptFile, { ...resolved, key: keyOf(request, resolved) }, { durable: false });
        return resolved;
    }
    const log = Buffer.concat(chunks).toString();
    job.log(log);
    const output = new west_output_1.WestOutput(() => { });
    for (const line of log.split(/\r?\n/))
        output.read(line);
    const causes = output.causes(output.log.tellingLines() || `west ${exit.description}.`);
    return (0, outcome_1.ofFailure)({ ...request, appFiles: (0, app_files_1.filesUnder)(app.path), fragments: [], mapFile: undefined }, causes);
}
