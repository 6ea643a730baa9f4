"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runOnStation = runOnStation;
const api_1 = require("../../stations/api");
const readings_1 = require("../measure/readings");
const claim_1 = require("./claim");
const fit_1 = require("./fit");
const job_1 = require("./job");
const judge_1 = require("./judge");
async function flashOwnImage(taken, request, built, seed) {
    const { firmware, address, script, storage, simulation } = request;
    const options = { isTrapping: true, staysHalted: script.stops !== undefined, storage, seed, simulation };
    const flash = async (image) => {
        const flashed = await taken.flash({ ...image, address }, options);
        const { image_checked, debugger_error, debugger_output, simulated, seed: used = null } = flashed;
        return {
            image_checked,
            debugger_error,
            debugger_output,
            seed: seed === undefined ? undefined : used,
            ...(simulated && { simulated }),
        };
    };
    try {
        return await flash(built.image);
    }
    catch (error) {
        if (!(0, claim_1.isImageLost)(error) || 'image' in firmware)
            throw error;
        built.image = await built.rebuild();
        return flash(built.image);
    }
}
async function runOnStation(job, request, built, timed) {
    const { caller, board, firmware, measuring } = request;
    (0, fit_1.checkReadable)(built.image);
    const stations = request.stations ??
        (0, fit_1.fittingStations)((0, api_1.stationsForImage)({ project: job.project, caller }, built.image, board), request);
    const taken = await timed('wait_ms', () => (0, claim_1.takeStation)(job, request, stations));
    try {
        job.report({ station: taken.station.name });
        await (0, readings_1.runMeasured)({ job, run: taken, measuring, sourceDir: (0, job_1.sourceDirOf)(firmware) }, async (seed) => {
            job.progress({ phase: 'flashing' });
            job.report(await timed('flash_ms', () => flashOwnImage(taken, request, built, seed)));
            job.progress({ phase: 'running' });
            job.log(`Console of station ${taken.station.name}:\n`);
            await timed('run_ms', () => (0, judge_1.runScript)(job, taken, request.script));
        });
    }
    finally {
        await taken.release({ stop: !taken.wasHeld });
    }
}
