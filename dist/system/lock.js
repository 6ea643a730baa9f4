"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isStillHeld = void 0;
exports.tryLock = tryLock;
exports.acquireLock = acquireLock;
exports.withLock = withLock;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const promises_1 = require("node:timers/promises");
const failure_1 = require("./failure");
const files_1 = require("./files");
const marks_1 = require("./marks");
const presence_1 = require("./presence");
const POLL_MS = 50;
const remove = (path) => (0, node_fs_1.rmSync)(path, { recursive: true, force: true, maxRetries: 3 });
const namesIn = (folder) => (0, files_1.unlessMissing)(() => (0, node_fs_1.readdirSync)(folder)) ?? [];
function renameFolder(from, to) {
    const isWindows = process.platform === 'win32';
    if (isWindows)
        (0, files_1.removeIfEmpty)(to);
    try {
        (0, node_fs_1.renameSync)(from, to);
        return true;
    }
    catch (error) {
        if (['ENOTEMPTY', 'EEXIST', ...(isWindows ? ['EPERM', 'EBUSY'] : [])].includes((0, failure_1.errorCode)(error) ?? ''))
            return false;
        throw error;
    }
}
function folderChange(folder, limitMs) {
    if (process.platform !== 'linux')
        return undefined;
    try {
        const watcher = (0, node_fs_1.watch)(folder);
        return new Promise((resolve) => {
            const settle = () => {
                clearTimeout(timer);
                watcher.close();
                resolve();
            };
            const timer = setTimeout(settle, limitMs);
            watcher.on('change', settle).on('error', settle);
        });
    }
    catch (error) {
        return (0, failure_1.errorCode)(error) === 'ENOENT' ? Promise.resolve() : undefined;
    }
}
class Request {
    folder;
    options;
    name = (0, marks_1.newMarkName)();
    waiting;
    presence;
    blocker = '';
    constructor(folder, options) {
        this.folder = folder;
        this.options = options;
        this.waiting = (0, node_path_1.join)(folder, `wait-${this.name}`);
        try {
            this.presence = (0, presence_1.showPresence)((0, node_path_1.join)(folder, `by-${this.name}`));
        }
        catch (error) {
            (0, files_1.removeIfEmpty)(folder);
            throw error;
        }
        try {
            (0, files_1.makeFolder)(this.waiting);
            (0, files_1.makeFolder)((0, node_path_1.join)(this.waiting, this.name));
        }
        catch (error) {
            this.withdraw();
            throw error;
        }
    }
    tryTurn() {
        const ahead = (0, node_fs_1.readdirSync)(this.folder)
            .filter((name) => name.startsWith('wait-') && name < `wait-${this.name}`)
            .sort()
            .findLast((name) => this.sweep(name.slice('wait-'.length), (0, node_path_1.join)(this.folder, name)) === 'active');
        this.blocker = (0, node_path_1.join)(this.folder, ahead ?? 'held-0');
        if (ahead)
            return undefined;
        for (let place = 0; place < (this.options.places ?? 1); place++) {
            const lock = this.tryPlace((0, node_path_1.join)(this.folder, `held-${place}`));
            if (lock)
                return lock;
        }
        return undefined;
    }
    withdraw() {
        remove(this.waiting);
        this.leave();
    }
    sweep(ticket, entry) {
        const mark = (0, node_path_1.join)(this.folder, `by-${ticket}`);
        const state = (0, marks_1.stateOfMark)(mark);
        if (state === 'gone')
            for (const path of [entry, mark])
                remove(path);
        return state;
    }
    tryPlace(place) {
        for (const holder of namesIn(place)) {
            const state = this.sweep(holder, (0, node_path_1.join)(place, holder));
            if (state === 'stopped' && this.options.overtakes)
                remove((0, node_path_1.join)(place, holder));
            else if (state !== 'gone')
                return undefined;
        }
        if (!renameFolder(this.waiting, place))
            return undefined;
        const ticket = (0, node_path_1.join)(place, this.name);
        return {
            ticket,
            release: () => {
                remove(ticket);
                (0, files_1.removeIfEmpty)(place);
                this.leave();
            },
        };
    }
    leave() {
        this.presence.remove();
        const names = namesIn(this.folder);
        if (names.some((name) => /^(wait|held)-/.test(name)))
            return;
        (0, marks_1.sweepMarks)(this.folder, names);
        (0, files_1.removeIfEmpty)(this.folder);
    }
}
const isStillHeld = (ticket) => (0, node_fs_1.existsSync)(ticket);
exports.isStillHeld = isStillHeld;
function tryLock(folder, options = {}) {
    const request = new Request(folder, options);
    let lock;
    try {
        lock = request.tryTurn();
        return lock;
    }
    finally {
        if (!lock)
            request.withdraw();
    }
}
async function acquireLock(folder, options = {}) {
    const request = new Request(folder, options);
    try {
        for (let round = 0;; round++) {
            options.signal?.throwIfAborted();
            const lock = request.tryTurn();
            if (lock)
                return lock;
            if (round === 0)
                options.onWait?.();
            await (folderChange(request.blocker, POLL_MS) ?? (0, promises_1.setTimeout)(Math.min(POLL_MS, 1 + round)));
        }
    }
    catch (error) {
        request.withdraw();
        throw error;
    }
}
async function withLock(folder, work, options) {
    const lock = await acquireLock(folder, options);
    try {
        return await work(lock);
    }
    finally {
        lock.release();
    }
}
