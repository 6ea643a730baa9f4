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
exports.warmUp = exports.run = void 0;
exports.sourceDirOf = sourceDirOf;
exports.prepareImage = prepareImage;
exports.runOn = runOn;
const promises_1 = require("node:timers/promises");
const spawn_1 = require("../../stations/keeper/spawn");
const failure_1 = require("../../system/failure");
const paths_1 = require("../../system/paths");
const KEEPER_START_MS = 200;
const BUILD_FAILURES = ['BUILD_FAILED', 'BUILD_TOOL_ERROR', 'BUILD_CONFIG_INVALID'];
function sourceDirOf(firmware) {
    if ('image' in firmware)
        return undefined;
    if ('app' in firmware)
        return firmware.app.app.path;
    return 'plan' in firmware.module ? firmware.module.plan.dir : firmware.module.zephyr.app.path;
}
async function obtainImage(job, firmware) {
    if ('image' in firmware)
        return firmware.image;
    try {
        const image = 'app' in firmware
            ? await (await Promise.resolve().then(() => __importStar(require('../../zephyr/builds/job')))).buildApp(job, firmware.app)
            : await (await Promise.resolve().then(() => __importStar(require('../module-job')))).buildModule(job, firmware.module);
        if (image)
            return image;
    }
    catch (error) {
        if (error instanceof failure_1.Failure && error.code === 'BUDGET_EXCEEDED')
            throw new failure_1.Failure('RUN_FAILED', error.message, { ...error.details, verdict: 'failed' });
        if (!(error instanceof failure_1.Failure && BUILD_FAILURES.includes(error.code)))
            throw error;
        throw new failure_1.Failure('RUN_FAILED', error.message, { ...error.details, verdict: 'build_failed' });
    }
    throw new failure_1.Failure('IMAGE_NOT_FOUND', 'The build made no single image. Pass one of its artifacts as firmware_path.');
}
async function prepareImage(job, firmware) {
    const image = await obtainImage(job, firmware);
    const sourceDir = sourceDirOf(firmware);
    const isOwn = ({ file }) => !file || !sourceDir || (0, paths_1.isInside)(sourceDir, file);
    job.report({
        output: '',
        artifacts: undefined,
        diagnostics: job.reported.diagnostics?.filter(isOwn),
    });
    return image;
}
async function runOn(job, request, build) {
    const { second, sized } = request;
    const timings = {};
    const timed = async (name, work) => {
        const since = Date.now();
        return work().finally(() => Object.assign(timings, { [name]: (timings[name] ?? 0) + Date.now() - since }));
    };
    job.report({ timings });
    if (sized)
        await timed('build_ms', () => prepareImage(job, { app: sized }));
    const rebuild = () => prepareImage(job, request.firmware);
    const building = timed('build_ms', build ?? rebuild);
    await Promise.race([building, job.firstProgram]);
    (0, spawn_1.startKeeperAhead)(request.stations?.[0]);
    await Promise.race([building, (0, promises_1.setTimeout)(KEEPER_START_MS)]);
    const [image, { runOnStation }] = await Promise.all([building, Promise.resolve().then(() => __importStar(require('./on-station')))]);
    await runOnStation(job, request, { image, rebuild }, timed);
    if (!second)
        return;
    const { instrumented: earlier = [] } = job.reported;
    job.report({ verdict: null, watched_s: undefined });
    const again = () => prepareImage(job, second.firmware);
    const built = { image: await timed('build_ms', again), rebuild: again };
    job.report({ instrumented: [...earlier, ...(job.reported.instrumented ?? [])].sort() });
    await runOnStation(job, { ...request, ...second }, built, timed);
}
exports.run = runOn;
const warmUp = async ({ firmware }) => {
    (0, spawn_1.startKeeperAhead)();
    if ('app' in firmware)
        await (await Promise.resolve().then(() => __importStar(require('../../zephyr/builds/job')))).warmUp(firmware.app);
    await Promise.resolve().then(() => __importStar(require('./on-station')));
};
exports.warmUp = warmUp;
