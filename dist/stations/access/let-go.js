"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.letGoOfDevice = letGoOfDevice;
const lock_1 = require("../../system/lock");
const capabilities_1 = require("../capabilities");
const client_1 = require("../keeper/client");
const lease_1 = require("../lease");
const station_1 = require("../station");
const booking_1 = require("./booking");
const queue_1 = require("./queue");
async function letGoOfDevice(station) {
    if ((0, capabilities_1.isSimulated)(station))
        return undefined;
    try {
        if ((0, capabilities_1.poolOf)(station))
            return await (0, booking_1.awaitGiveBack)(station);
        const turn = (0, lock_1.tryLock)((0, station_1.stationPath)(station, 'turn'));
        try {
            const isWanted = (0, lease_1.currentLease)(station) || (0, lease_1.isBusy)(station) || (0, queue_1.waitingFor)(station) > 0;
            if (turn && !isWanted)
                await (0, client_1.stopKeeper)(station);
        }
        finally {
            turn?.release();
        }
    }
    catch {
    }
    return undefined;
}
