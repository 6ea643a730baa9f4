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
exports.run = void 0;
exports.buildApp = buildApp;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const root_cause_1 = require("../../formats/diagnostics/root-cause");
const report_1 = require("../../jobs/diagnosis/report");
const sources_1 = require("../../jobs/sources");
const cmake_cache_1 = require("../../system/cmake-cache");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const size_history_1 = require("../inspect/size-history");
const west_1 = require("../west");
const app_files_1 = require("./app-files");
const artifacts_1 = require("./artifacts");
const ccache_1 = require("./ccache");
const digests_1 = require("./digests");
const folder_1 = require("./folder");
const freshness_1 = require("./freshness");
const missed_sources_1 = require("./missed-sources");
const output_1 = require("./output");
const request_1 = require("./request");
const stamp_1 = require("./stamp");
function westBuild({ west, workspace, app, board, dir, args }, preparation, missed) {
    const reuse = preparation === 'reuse';
    const configure = reuse ? [] : args.configure;
    const cmake = reuse || args.cmake.length === 0 ? [] : ['--', ...args.cmake];
    const leftOut = reuse && args.configure.length + args.cmake.length > 0;
    const pristine = args.pristine ? ['--pristine=always'] : leftOut ? ['--pristine=never'] : [];
    return {
        program: west,
        args: ['build', '-b', board, '-d', dir, ...pristine, ...args.west, ...configure, app.path, ...cmake],
        cwd: workspace.dir,
        env: {
            ...(0, ccache_1.withSharedCcache)((0, west_1.westEnvironment)(west, workspace, board), dir),
            ...(missed === 'hiding header' && { CCACHE_RECACHE: '1' }),
        },
    };
}
function earlierWarnings(stamp, preparation, dir) {
    if (!stamp || preparation === 'wipe')
        return [];
    if (preparation === 'reuse' || stamp.warnings.length === 0)
        return stamp.warnings;
    const plan = (0, files_1.readOrEmpty)((0, node_path_1.join)(dir, 'build.ninja'));
    return stamp.warnings.filter(({ step }) => step && plan.includes(step.slice(step.lastIndexOf(' ') + 1)));
}
const isZephyrBuild = (dir) => (0, artifacts_1.findArtifacts)(dir).all.length > 0 || (0, cmake_cache_1.readCMakeCache)(dir).has('ZEPHYR_BASE');
function reportImage(job, { dir, args }) {
    if (args.partial)
        return undefined;
    const artifacts = (0, artifacts_1.findArtifacts)(dir);
    const memory = (0, size_history_1.rememberSizes)(job.project, dir, artifacts);
    job.report({ artifact_path: artifacts.main ?? null, artifacts: artifacts.all, memory });
    return artifacts.image && job.offerImage(artifacts.image);
}
async function buildInFolder(job, request, forced) {
    const { app, board, dir } = request;
    await (0, sources_1.recordSources)(job, app.path);
    const appFiles = (0, app_files_1.filesUnder)(app.path);
    const appDigest = (0, digests_1.configurationDigest)(appFiles, request);
    const earlier = (0, stamp_1.readStamp)(dir);
    const missed = (0, missed_sources_1.findMissed)(dir, appFiles, earlier);
    const preparation = missed ? 'wipe' : (forced ?? (0, freshness_1.choosePreparation)(request, earlier, appDigest));
    job.progress({ phase: preparation === 'reuse' ? 'building' : 'configuring' });
    (0, freshness_1.prepareFolder)(dir, preparation);
    const stamp = {
        board,
        request: (0, digests_1.requestDigest)(request),
        succeeded: false,
        warnings: [],
        fragments: [],
    };
    (0, stamp_1.writeStamp)(dir, stamp);
    const startedAt = (0, stamp_1.stampTime)(dir);
    if (preparation === 'wipe')
        (0, node_fs_1.writeFileSync)((0, node_path_1.join)(dir, '.gitignore'), '*\n');
    const output = new output_1.BuildOutput((progress) => job.progress(progress));
    const running = Promise.allSettled([job.run(westBuild(request, preparation, missed), output.read)]);
    const [[outcome], { explainBuild }] = await Promise.all([running, Promise.resolve().then(() => __importStar(require('../explain/build')))]);
    const isDone = outcome.status === 'fulfilled' && outcome.value.ok;
    const ok = isDone && (request.args.partial || isZephyrBuild(dir));
    const findings = output.log.finish();
    const warnings = output.standingWarnings(earlierWarnings(earlier, preparation, dir), findings);
    const fragments = output.fragments.length > 0 || preparation !== 'reuse' ? output.fragments : (earlier?.fragments ?? []);
    const isMixed = preparation === 'reuse' && output.reranCMake;
    const configured = !isMixed &&
        (ok || output.log.ninja !== undefined || (preparation === 'reuse' && outcome.status === 'rejected'));
    const digests = configured
        ? { inputs: (0, digests_1.inputsDigest)(request, appDigest, startedAt), outputs: (0, digests_1.outputsDigest)(dir) }
        : { inputs: stamp_1.UNCONFIGURED };
    (0, stamp_1.writeStamp)(dir, {
        ...stamp,
        ...digests,
        started_ms: startedAt,
        succeeded: ok && configured && !request.args.partial,
        warnings,
        fragments,
    });
    if (outcome.status === 'rejected')
        throw outcome.reason;
    if (isMixed)
        return buildInFolder(job, request, (0, freshness_1.freshConfiguration)(dir));
    const errors = findings.filter(({ severity }) => severity === 'error');
    const unexplained = isDone
        ? 'The build made no image.'
        : output.log.tellingLines() || `west ${outcome.value.description}.`;
    const toExplain = ok ? warnings : (0, root_cause_1.rootCauseFirst)([...errors, ...warnings], unexplained);
    const explained = await explainBuild(toExplain, {
        ...request,
        appFiles,
        fragments,
        mapFile: output.log.mapFile,
    });
    job.report(explained);
    if (ok)
        return reportImage(job, request);
    throw new failure_1.Failure('BUILD_FAILED', (0, report_1.describeFailure)('The build failed', explained.diagnostics));
}
function buildApp(job, request) {
    job.report((0, request_1.blankResult)(request));
    return job.exclusively((0, folder_1.lockOf)(request.dir), () => buildInFolder(job, request));
}
const run = async (job, request) => {
    await buildApp(job, request);
};
exports.run = run;
