"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.changeLease = changeLease;
exports.endLease = endLease;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const lock_1 = require("../../system/lock");
const records_1 = require("../../system/records");
const lease_1 = require("../lease");
const station_1 = require("../station");
function writerFor(station, { ticket }) {
    const file = (0, lease_1.leaseFile)(station);
    return {
        save(lease) {
            const saved = (0, lease_1.renewed)(lease);
            (0, records_1.writeRecord)(file, saved, { durable: false, via: ticket });
            return saved;
        },
        drop() {
            if ((0, files_1.statOf)(file))
                (0, files_1.renameFile)(file, (0, node_path_1.join)(ticket, 'dropped'));
        },
    };
}
function sweptLease(station, { drop }) {
    try {
        const lease = (0, lease_1.currentLease)(station);
        if (!lease)
            drop();
        return lease;
    }
    catch (error) {
        if (!['STATE_DAMAGED', 'NOT_A_FILE', 'LIMIT_EXCEEDED'].includes((0, failure_1.toFailure)(error).code))
            throw error;
        drop();
        throw new failure_1.Failure('STATE_DAMAGED', `${(0, lease_1.leaseFile)(station)} was damaged and has been removed, so the station is free. Try again.`);
    }
}
async function changeLease(station, change) {
    for (;;) {
        const guard = await (0, lock_1.acquireLock)((0, station_1.stationPath)(station, 'guard'), { overtakes: true });
        try {
            const writer = writerFor(station, guard);
            return change(sweptLease(station, writer), writer);
        }
        catch (error) {
            if ((0, failure_1.errorCode)(error) !== 'ENOENT' || (0, lock_1.isStillHeld)(guard.ticket))
                throw error;
        }
        finally {
            guard.release();
        }
    }
}
async function endLease(station, check) {
    const end = (lease, { drop }) => {
        if (!lease || !check(lease))
            return undefined;
        drop();
        return lease;
    };
    try {
        return await changeLease(station, end);
    }
    catch (error) {
        if ((0, failure_1.toFailure)(error).code !== 'STORAGE_ERROR')
            throw error;
        return end((0, lease_1.currentLease)(station), { drop: () => (0, node_fs_1.rmSync)((0, lease_1.leaseFile)(station), { force: true }) });
    }
}
