"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runOnStation = runOnStation;
const api_1 = require("../../stations/api");
const claim_1 = require("./claim");
const fit_1 = require("./fit");
const judge_1 = require("./judge");
async function flashOwnImage(taken, request, built) {
    const { firmware, address, script, storage } = request;
    const options = { isTrapping: true, staysHalted: script.stops !== undefined, storage };
    const flash = async (image) => (await taken.flash({ ...image, address }, options)).image_checked;
    try {
        return await flash(built.image);
    }
    catch (error) {
        if (!(0, claim_1.isImageLost)(error) || 'image' in firmware)
            throw error;
        return flash(await built.rebuild());
    }
}
async function runOnStation(job, request, built, timed) {
    const { caller, board } = request;
    const stations = request.stations ??
        (0, fit_1.fittingStations)((0, api_1.stationsForImage)({ project: job.project, caller }, built.image, board), request);
    const taken = await timed('wait_ms', () => (0, claim_1.takeStation)(job, request, stations));
    try {
        job.report({ station: taken.station.name });
        job.progress({ phase: 'flashing' });
        job.report({ image_checked: await timed('flash_ms', () => flashOwnImage(taken, request, built)) });
        job.progress({ phase: 'running' });
        job.log(`Console of station ${taken.station.name}:\n`);
        await timed('run_ms', () => (0, judge_1.runScript)(job, taken, request.script));
    }
    finally {
        await taken.release({ stop: !taken.wasHeld });
    }
}
