"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runOnStation = runOnStation;
const api_1 = require("../stations/api");
const run_station_1 = require("./run-station");
const run_verdict_1 = require("./run-verdict");
async function flashOwnImage(job, taken, request, image, rebuild) {
    const { firmware, address, plan } = request;
    const flash = async (file) => {
        job.report({
            image_checked: (await taken.flash({ ...file, address }, plan !== undefined)).image_checked,
        });
    };
    try {
        await flash(image);
    }
    catch (error) {
        if (!(0, run_station_1.isImageLost)(error) || 'image' in firmware)
            throw error;
        await flash(await rebuild());
    }
}
async function runOnStation(job, request, image, { timed, rebuild }) {
    const { caller, board } = request;
    const stations = request.stations ?? (0, api_1.stationsForImage)({ project: job.project, caller }, image, board);
    const taken = await timed('wait_ms', () => (0, run_station_1.takeStation)(job, request, stations));
    try {
        job.report({ station: taken.station.name });
        job.progress({ phase: 'flashing' });
        await timed('flash_ms', () => flashOwnImage(job, taken, request, image, rebuild));
        job.progress({ phase: 'running' });
        job.log(`Console of station ${taken.station.name}:\n`);
        await timed('run_ms', () => (0, run_verdict_1.judge)(job, taken, request));
    }
    finally {
        await taken.release({ stop: !taken.wasHeld });
    }
}
