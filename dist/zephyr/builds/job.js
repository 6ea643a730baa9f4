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
exports.warmUp = exports.run = exports.buildApp = void 0;
exports.tryBuild = tryBuild;
const node_path_1 = require("node:path");
const promises_1 = require("node:timers/promises");
const inputs_1 = require("../../jobs/building/inputs");
const listings_1 = require("../../jobs/building/listings");
const outcome_1 = require("../../jobs/building/outcome");
const tables_1 = require("../../jobs/building/tables");
const layout_1 = require("../../jobs/built/layout");
const cmake_cache_1 = require("../../system/cmake-cache");
const dot_config_1 = require("../folders/dot-config");
const folder_1 = require("../folders/folder");
const stamp_1 = require("../folders/stamp");
const attempt_1 = require("./attempt");
const blank_result_1 = require("./blank-result");
const command_1 = require("./command");
const digests_1 = require("./digests");
const shelf_1 = require("./shelf");
const west_output_1 = require("./west-output");
const BUSIEST_MS = 200;
const isZephyrBuild = (dir) => (0, layout_1.findArtifacts)(dir).all.length > 0 || (0, cmake_cache_1.readCMakeCache)(dir).has('ZEPHYR_BASE');
async function runTools(job, request, attempt, output) {
    const run = async (command) => {
        const exit = await job.run(command, (line) => output.read(line));
        return { ...exit, description: `${(0, node_path_1.basename)(command.program)} ${exit.description}.` };
    };
    if (attempt.preparation === 'reuse')
        return run((0, command_1.rebuildCommand)(request, attempt));
    const configure = attempt.preparation === 'reconfigure' && (0, command_1.configureCommand)(request, attempt);
    if (!configure)
        return run((0, command_1.wholeCommand)(request, attempt));
    const { macroHeadersIn, spareUnaffectedObjects } = await Promise.resolve().then(() => __importStar(require('./macro-headers')));
    const headers = macroHeadersIn(request.dir);
    const configured = await run(configure);
    if (!configured.ok)
        return configured;
    spareUnaffectedObjects(headers, (text) => job.log(text));
    return run((0, command_1.rebuildCommand)(request, attempt));
}
async function buildInFolder(job, request) {
    const { workspace, app, dir } = request;
    const inputs = await inputs_1.BuildInputs.take(job, {
        dir: app.path,
        workspace,
        memory: (0, node_path_1.join)(dir, stamp_1.OWN_PREFIX),
        isReadOnce: (file) => (0, listings_1.isListing)(file) ||
            (file.startsWith(workspace.zephyrBase + node_path_1.sep) && /^Kconfig|\.ya?ml$/.test((0, node_path_1.basename)(file))),
    });
    if (request.args.partial)
        inputs.withholdAsEvidence();
    const attempt = new attempt_1.Attempt(request, inputs);
    job.progress({ phase: attempt.preparation === 'reuse' ? 'building' : 'configuring' });
    await attempt.begin();
    const output = new west_output_1.WestOutput((progress) => job.progress(progress));
    const tools = runTools(job, request, attempt, output);
    const busyMs = inputs.changed.length > 0 ? BUSIEST_MS : 0;
    const lull = Promise.race([tools, (0, promises_1.setTimeout)(busyMs, undefined, { ref: false })]);
    const treeChecked = lull.catch(() => { }).then(() => attempt.checkTree());
    const running = tools
        .finally(() => treeChecked)
        .catch(async (error) => {
        await attempt.end('stopped', output);
        throw error;
    });
    const [exit, outcome] = await Promise.all([running, Promise.resolve().then(() => __importStar(require('./outcome')))]);
    const ok = exit.ok && (request.args.partial || isZephyrBuild(dir));
    const { warnings, fragments } = await attempt.end(ok ? 'succeeded' : 'failed', output);
    if (attempt.wasWrongToReuse(output))
        return buildInFolder(job, request);
    const facts = {
        ...request,
        project: job.project,
        appFiles: attempt.appFiles,
        fragments,
        mapFile: output.log.mapFile,
    };
    if (ok)
        return outcome.ofSuccess(job.project, facts, warnings);
    const unexplained = exit.ok ? 'The build made no image.' : output.log.tellingLines() || exit.description;
    return outcome.ofFailure(facts, output.causes(unexplained, warnings));
}
async function switchAndBuild(job, request) {
    const edited = (0, dot_config_1.editedImages)(request.dir);
    const rescued = edited.length > 0 ? (await Promise.resolve().then(() => __importStar(require('./menuconfig')))).rescueEdits(job.project, request, edited) : [];
    for (const { message, file } of rescued)
        job.log(`${message} They are in ${file}.\n`);
    job.report({ diagnostics: rescued });
    (0, shelf_1.switchFolder)(request.dir, (0, digests_1.optionsDigest)(request));
    const { fields, ...outcome } = await buildInFolder(job, request);
    const diagnostics = outcome.failure
        ? [...fields.diagnostics, ...rescued]
        : [...rescued, ...fields.diagnostics];
    return { ...outcome, fields: { ...fields, diagnostics } };
}
function tryBuild(job, request) {
    job.report({ ...(0, blank_result_1.blankResult)(request) });
    return job.exclusively((0, folder_1.lockOf)(request.dir), async () => request.simulate
        ? (await Promise.resolve().then(() => __importStar(require('./simulated/build')))).buildSimulated(job, request, switchAndBuild)
        : switchAndBuild(job, request));
}
const buildApp = async (job, request) => (0, outcome_1.deliver)(job, await tryBuild(job, request));
exports.buildApp = buildApp;
const run = async (job, request) => {
    await (0, exports.buildApp)(job, request);
};
exports.run = run;
const warmUp = async ({ dir }) => {
    (0, tables_1.readTablesAhead)((0, node_path_1.join)(dir, stamp_1.OWN_PREFIX));
    await Promise.resolve().then(() => __importStar(require('./outcome')));
};
exports.warmUp = warmUp;
