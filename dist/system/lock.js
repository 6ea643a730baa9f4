"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.tryLock = tryLock;
exports.acquireLock = acquireLock;
exports.withLock = withLock;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const promises_1 = require("node:timers/promises");
const failure_1 = require("./failure");
const files_1 = require("./files");
const folder_change_1 = require("./folder-change");
const process_identity_1 = require("./process-identity");
const POLL_MS = 50;
function drawTicket(folder) {
    const ticket = (0, process_identity_1.ownedName)();
    for (let tries = 1;; tries++) {
        try {
            (0, files_1.makeFolder)((0, node_path_1.join)(folder, `wait-${ticket}`));
            (0, node_fs_1.writeFileSync)((0, node_path_1.join)(folder, `wait-${ticket}`, ticket), '');
            return ticket;
        }
        catch (error) {
            (0, node_fs_1.rmSync)((0, node_path_1.join)(folder, `wait-${ticket}`), { recursive: true, force: true });
            if ((0, failure_1.errorCode)(error) !== 'ENOENT' || tries === 100)
                throw error;
        }
    }
}
function survivesSweep(folder, name) {
    if ((0, process_identity_1.ownerLives)(name))
        return true;
    (0, node_fs_1.rmSync)((0, node_path_1.join)(folder, name), { recursive: true, force: true });
    return false;
}
function tryPlace(folder, ticket, place) {
    const holders = (0, files_1.unlessMissing)(() => (0, node_fs_1.readdirSync)(place));
    if (holders?.some((holder) => survivesSweep(place, holder)))
        return undefined;
    if (holders)
        (0, files_1.removeIfEmpty)(place);
    try {
        (0, node_fs_1.renameSync)((0, node_path_1.join)(folder, `wait-${ticket}`), place);
    }
    catch (error) {
        const taken = ['ENOTEMPTY', 'EEXIST', ...(process.platform === 'win32' ? ['EPERM'] : [])];
        if (taken.includes((0, failure_1.errorCode)(error) ?? ''))
            return undefined;
        throw error;
    }
    return {
        release() {
            (0, node_fs_1.rmSync)((0, node_path_1.join)(place, ticket), { force: true });
            (0, files_1.removeIfEmpty)(place);
            (0, files_1.removeIfEmpty)(folder);
        },
    };
}
const waitersAhead = (folder, ticket) => (0, node_fs_1.readdirSync)(folder).filter((name) => name.startsWith('wait-') && name < `wait-${ticket}`);
function tryTurn(folder, ticket, places, ahead) {
    if (ahead.some((name) => survivesSweep(folder, name)))
        return undefined;
    for (let place = 0; place < places; place++) {
        const lock = tryPlace(folder, ticket, (0, node_path_1.join)(folder, `held-${place}`));
        if (lock)
            return lock;
    }
    return undefined;
}
function withdraw(folder, ticket) {
    (0, node_fs_1.rmSync)((0, node_path_1.join)(folder, `wait-${ticket}`), { recursive: true, force: true });
    (0, files_1.removeIfEmpty)(folder);
}
function tryLock(folder) {
    const ticket = drawTicket(folder);
    let lock;
    try {
        lock = tryTurn(folder, ticket, 1, waitersAhead(folder, ticket));
        return lock;
    }
    finally {
        if (!lock)
            withdraw(folder, ticket);
    }
}
async function acquireLock(folder, { signal, places = 1, onWait } = {}) {
    const ticket = drawTicket(folder);
    const since = Date.now();
    try {
        for (let round = 0;; round++) {
            signal?.throwIfAborted();
            const ahead = waitersAhead(folder, ticket);
            const lock = tryTurn(folder, ticket, places, ahead);
            if (lock)
                return lock;
            if (round === 0)
                onWait?.();
            await ((0, folder_change_1.folderChange)((0, node_path_1.join)(folder, ahead.sort().at(-1) ?? 'held-0'), POLL_MS) ??
                (0, promises_1.setTimeout)(Math.min(POLL_MS, 1 + 4 * ahead.length + (Date.now() - since) / 50)));
        }
    }
    catch (error) {
        withdraw(folder, ticket);
        throw error;
    }
}
async function withLock(folder, work, options) {
    const lock = await acquireLock(folder, options);
    try {
        return await work();
    }
    finally {
        lock.release();
    }
}
