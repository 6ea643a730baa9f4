#!/usr/bin/env node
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
(function start(toDist, order, modules) {
  const { join, posix, sep } = require('node:path');
  const dist = join(__dirname, toDist);
  const load = (name) => {
    // Many calls of `join` would make V8 optimise it, which costs an idle server 4 MB.
    const filename = `${dist}${sep}${name.replaceAll('/', sep)}.js`;
    const known = require.cache[filename];
    if (known && known !== module) return known.exports;
    const exports = {};
    if (!known) require.cache[filename] = { id: filename, filename, exports, loaded: true };
    modules[name](exports, (path) => {
      if (Object.hasOwn(modules, path)) return load(path);
      return require(path.startsWith('.') ? join(dist, posix.join(name, '..', path)) : path);
    });
    return exports;
  };
  for (const name of order) load(name);
})("../..", ["stations/keeper/main"], {
"stations/keeper/main": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
const node_fs_1 = require("node:fs");
const node_net_1 = require("node:net");
const promises_1 = require("node:timers/promises");
const clock_1 = require("system/clock");
const failure_1 = require("system/failure");
const helper_process_1 = require("system/helper-process");
const holder_1 = require("system/holder");
const local_socket_1 = require("system/local-socket");
const lock_1 = require("system/lock");
const records_1 = require("system/records");
const booking_record_1 = require("stations/booking-record");
const held_station_1 = require("stations/control/held-station");
const operations_1 = require("stations/control/operations");
const watch_1 = require("stations/control/watch");
const lease_1 = require("stations/lease");
const station_1 = require("stations/station");
const head_start_1 = require("stations/keeper/head-start");
const wire_1 = require("stations/keeper/wire");
const TICK_MS = 200;
const LINGER_MS = 1000;
const WIND_DOWN_MS = 1000;
class Keeper {
    held;
    server = (0, node_net_1.createServer)((socket) => this.serve(socket));
    calls = new Set();
    activeAt = (0, clock_1.steadyNow)();
    isEnding = false;
    mark;
    constructor(held) {
        this.held = held;
    }
    async start({ station, setup, ticket }) {
        const socket = await (0, local_socket_1.listenLocally)(this.server);
        try {
            const holder = (0, holder_1.thisHolder)((0, station_1.stateDirOf)(station));
            const record = { process: holder, socket, folder: station.folder, setup };
            (0, records_1.writeRecord)((0, wire_1.keeperFile)(station), record, { durable: false, via: ticket });
            this.mark = holder.mark;
        }
        catch (error) {
            this.server.close();
            (0, wire_1.checkTurn)(ticket);
            throw error;
        }
        setInterval(() => this.tick(), TICK_MS);
        for (const event of ['SIGTERM', 'SIGINT'])
            process.on(event, () => this.end());
        process.on('uncaughtException', (error) => {
            (0, helper_process_1.toLoggedFailure)(error, (0, wire_1.keeperLog)(this.held.station));
            void this.end();
        });
        if (!this.held.parts.console?.needsProbe)
            void this.held.consoleTrouble({ signal: new AbortController().signal, env: process.env });
        return socket;
    }
    async serve(socket) {
        if (!this.isRegistered)
            void this.end();
        const call = new AbortController();
        socket.on('close', () => call.abort(new failure_1.Failure('CANCELLED', 'The call was cancelled.')));
        this.calls.add(call);
        const request = await (0, helper_process_1.nextMessage)(socket);
        if (request && !this.isEnding) {
            const { held } = this;
            const answer = await held.turns.takeAnew(() => (0, wire_1.answerOf)(held.station, () => this.perform(request, call.signal)));
            if ('result' in answer && answer.result instanceof watch_1.Watch)
                await this.serveWatch(socket, answer.result);
            else
                socket.end((0, helper_process_1.frame)(answer));
        }
        this.calls.delete(call);
        this.activeAt = (0, clock_1.steadyNow)();
    }
    async serveWatch(socket, watch) {
        (0, helper_process_1.onMessages)(socket, async ({ method, args }) => {
            const work = () => Reflect.apply(watch[method], watch, args);
            socket.write((0, helper_process_1.frame)(await (0, wire_1.answerOf)(this.held.station, work)));
        });
        socket.write((0, helper_process_1.frame)({ result: null }));
        if (!socket.closed)
            await new Promise((resolve) => socket.on('close', resolve));
    }
    perform({ operation, args, env, ticket }, signal) {
        signal.throwIfAborted();
        (0, wire_1.checkTurn)(ticket);
        const run = operations_1.OPERATIONS[operation];
        const hold = this.held.parts.pool && (0, booking_record_1.currentHold)(this.held.station);
        return run(this.held, args, { signal, env: { ...env, ...hold?.env } });
    }
    get isRegistered() {
        return (0, wire_1.readKeeperRecord)(this.held.station)?.process.mark === this.mark;
    }
    isWanted() {
        const { station, inUse } = this.held;
        try {
            const lease = (0, lease_1.storedLease)(station);
            if (lease && (0, lease_1.ownerHasDied)(station, lease))
                return false;
            if ((0, lease_1.isBusy)(station) || (inUse && (0, lease_1.currentLease)(station)))
                this.activeAt = (0, clock_1.steadyNow)();
        }
        catch {
        }
        const patienceMs = inUse ? station.idleTimeoutS * 1000 : LINGER_MS;
        return this.calls.size > 0 || (0, clock_1.steadyNow)() - this.activeAt < patienceMs;
    }
    tick() {
        if (this.isEnding)
            return;
        if (!this.isRegistered)
            void this.end();
        else if (!this.isWanted())
            this.leave();
    }
    leave() {
        try {
            const turn = (0, lock_1.tryLock)((0, station_1.stationPath)(this.held.station, 'turn'), { overtakes: true });
            if (turn)
                void this.end(turn);
        }
        catch {
            void this.end();
        }
    }
    async end(turn) {
        if (this.isEnding)
            return;
        this.isEnding = true;
        try {
            this.server.close();
            for (const call of this.calls)
                call.abort();
            await Promise.race([this.held.turns.takeAnew(async () => { }), (0, promises_1.setTimeout)(WIND_DOWN_MS)]);
            await this.held.close();
            if (this.isRegistered)
                (0, node_fs_1.rmSync)((0, wire_1.keeperFile)(this.held.station));
            turn?.release();
        }
        finally {
            process.exit(0);
        }
    }
}
async function main() {
    let headStart;
    const assignment = await new Promise((resolve) => {
        (0, helper_process_1.onMessages)(process.stdin, (message) => {
            if ('likely' in message)
                headStart ??= new head_start_1.HeadStart(message.likely);
            else
                resolve(message);
        });
        process.stdin.on('close', () => resolve(undefined));
    });
    const parts = await headStart?.partsFor(assignment?.station);
    if (!assignment)
        return;
    const answer = await (0, wire_1.answerOf)(assignment.station, async () => new Keeper(new held_station_1.HeldStation(assignment.station, parts)).start(assignment));
    if (!('result' in answer))
        await parts?.simulator?.close?.();
    process.stdout.on('error', () => { }).write((0, helper_process_1.frame)(answer));
}
void main();
}),
"system/clock": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.clockSetting = exports.steadyNow = void 0;
exports.bootId = bootId;
exports.clockStepSince = clockStepSince;
exports.waitUntil = waitUntil;
const node_fs_1 = require("node:fs");
const promises_1 = require("node:timers/promises");
const steadyNow = () => Number(process.hrtime.bigint() / 1000000n);
exports.steadyNow = steadyNow;
let boot;
function bootId() {
    try {
        boot ??= (0, node_fs_1.readFileSync)('/proc/sys/kernel/random/boot_id', 'latin1').slice(0, 8);
    }
    catch {
        boot = '';
    }
    return boot;
}
const clockSetting = () => ({ boot: bootId(), offset_ms: Date.now() - (0, exports.steadyNow)() });
exports.clockSetting = clockSetting;
const SMALLEST_STEP_MS = 250;
function clockStepSince(then) {
    if (then?.boot !== bootId())
        return 0;
    const step = (0, exports.clockSetting)().offset_ms - then.offset_ms;
    return step < -SMALLEST_STEP_MS || (step > SMALLEST_STEP_MS && then.boot !== '') ? step : 0;
}
async function waitUntil(condition, limitMs) {
    const start = (0, exports.steadyNow)();
    const pauseMs = () => ((0, exports.steadyNow)() - start < 50 ? 1 : 5);
    for (const deadline = start + limitMs; !condition(); await (0, promises_1.setTimeout)(pauseMs())) {
        if ((0, exports.steadyNow)() >= deadline)
            return false;
    }
    return true;
}
}),
"system/failure": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.errorMessage = exports.Failure = void 0;
exports.errorCode = errorCode;
exports.outputOf = outputOf;
exports.toFailure = toFailure;
class Failure extends Error {
    code;
    details;
    constructor(code, message, details = {}) {
        super(message);
        this.code = code;
        this.details = details;
    }
}
exports.Failure = Failure;
const STORAGE_ADVICE = {
    ENOSPC: 'The disk is full. Free some space',
    EDQUOT: 'The disk quota is used up. Free some space',
    EFBIG: 'The file size limit is reached. Raise it',
    EROFS: 'The file system is read-only. Make it writable or use another --project',
    EACCES: 'Permission denied. Fix the permissions',
    EPERM: 'Permission denied. Fix the permissions',
    ENOTDIR: 'A file stands where a folder is needed. Move it away',
    EEXIST: 'A file stands where a folder is needed. Move it away',
    EISDIR: 'A folder stands where a file is needed. Move it away',
    ELOOP: 'Symbolic links form a loop. Fix them',
    ENAMETOOLONG: 'The path is too long. Shorten it',
    EMFILE: 'Too many files are open. Raise the limit',
    EIO: 'The disk reports an error. Check it',
};
function errorCode(error) {
    return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
const errorMessage = (error) => error instanceof Error ? error.message : String(error);
exports.errorMessage = errorMessage;
function outputOf(error) {
    const { details } = toFailure(error);
    return 'output' in details && details.output ? String(details.output) : undefined;
}
function toFailure(error) {
    if (error instanceof Failure)
        return error;
    if (error instanceof Error && error.name === 'AbortError') {
        return error.cause instanceof Failure ? error.cause : new Failure('CANCELLED', 'The call was cancelled.');
    }
    const advice = STORAGE_ADVICE[errorCode(error) ?? ''];
    if (advice)
        return new Failure('STORAGE_ERROR', `${advice}, then try again (${(0, exports.errorMessage)(error)}).`);
    const message = `Unexpected error: ${(0, exports.errorMessage)(error)}. Please report it.`;
    return Object.assign(new Failure('INTERNAL_ERROR', message), { cause: error });
}
}),
"system/helper-process": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.fromMessage = exports.toMessage = exports.frame = void 0;
exports.startHelper = startHelper;
exports.onMessages = onMessages;
exports.nextMessage = nextMessage;
exports.toLoggedFailure = toLoggedFailure;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const node_util_1 = require("node:util");
const value_1 = require("formats/json/value");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const programs_1 = require("system/programs");
const LOG_BYTES = 128 * limits_1.KiB;
const ENTRY_LENGTH = 8 * limits_1.KiB;
function startHelper(script, args = [], cwd) {
    const child = (0, node_child_process_1.spawn)((0, programs_1.nodeProgram)(), [script, ...args], {
        cwd,
        detached: true,
        stdio: ['pipe', 'pipe', 'ignore'],
        windowsHide: true,
    });
    for (const emitter of [child, child.stdin])
        emitter?.on('error', () => { });
    return child;
}
const frame = (message) => `${JSON.stringify(message)}\n`;
exports.frame = frame;
function onMessages(stream, receive) {
    let unread = '';
    stream.setEncoding('utf8').on('error', () => { });
    stream.on('data', (text) => {
        const lines = (unread + text).split('\n');
        unread = lines.pop() ?? '';
        for (const line of lines)
            receive((0, value_1.tryParseJson)(line));
    });
}
function nextMessage(stream) {
    return new Promise((resolve) => {
        onMessages(stream, resolve);
        stream.on('close', () => resolve(undefined));
    });
}
const toMessage = ({ code, message, details }) => ({
    code,
    message,
    details,
});
exports.toMessage = toMessage;
const fromMessage = ({ code, message, details }) => new failure_1.Failure(code, message, details);
exports.fromMessage = fromMessage;
function toLoggedFailure(error, log) {
    const failure = (0, failure_1.toFailure)(error);
    if (failure.code !== 'INTERNAL_ERROR' || failure.cause === undefined)
        return failure;
    try {
        if (((0, files_1.statOf)(log)?.size ?? 0) > LOG_BYTES)
            (0, node_fs_1.renameSync)(log, `${log}.old`);
        const stack = (0, node_util_1.inspect)(failure.cause).slice(0, ENTRY_LENGTH);
        (0, node_fs_1.appendFileSync)(log, `${new Date().toISOString()} pid ${process.pid}\n${stack}\n\n`);
        return new failure_1.Failure(failure.code, `${failure.message} Its stack is in ${log}.`);
    }
    catch {
        return failure;
    }
}
}),
"formats/json/value": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.jsonBytes = exports.objectsOf = void 0;
exports.isObject = isObject;
exports.tryParseJson = tryParseJson;
exports.nestsDeeperThan = nestsDeeperThan;
function isObject(value) {
    return typeof value === 'object' && value !== null && !Array.isArray(value);
}
const objectsOf = (value) => Array.isArray(value) ? value.filter(isObject) : [];
exports.objectsOf = objectsOf;
function tryParseJson(text) {
    try {
        return JSON.parse(text);
    }
    catch {
        return undefined;
    }
}
const jsonBytes = (value) => Buffer.byteLength(JSON.stringify(value) ?? '');
exports.jsonBytes = jsonBytes;
function nestsDeeperThan(json, limit) {
    if (json.length <= 2 * limit)
        return false;
    let depth = 0;
    let inString = false;
    for (let index = 0; index < json.length; index++) {
        const char = json[index];
        if (inString) {
            if (char === '\\')
                index++;
            else if (char === '"')
                inString = false;
        }
        else if (char === '"')
            inString = true;
        else if (char === '}' || char === ']')
            depth--;
        else if ((char === '{' || char === '[') && ++depth > limit)
            return true;
    }
    return false;
}
}),
"system/files": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isLink = exports.isFolder = exports.isFile = exports.statOf = void 0;
exports.unlessMissing = unlessMissing;
exports.freeBytes = freeBytes;
exports.listFolder = listFolder;
exports.makeFolder = makeFolder;
exports.removeIfEmpty = removeIfEmpty;
exports.readBytes = readBytes;
exports.readText = readText;
exports.readTextToRewrite = readTextToRewrite;
exports.readOrEmpty = readOrEmpty;
exports.readRange = readRange;
exports.renameFile = renameFile;
exports.namingFile = namingFile;
exports.writeAtomically = writeAtomically;
const node_buffer_1 = require("node:buffer");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const limits_1 = require("system/limits");
const NO_SUCH_PATH = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE'];
function unlessMissing(read) {
    try {
        return read();
    }
    catch (error) {
        if (NO_SUCH_PATH.includes((0, failure_1.errorCode)(error) ?? ''))
            return undefined;
        throw error;
    }
}
const statOf = (path) => unlessMissing(() => (0, node_fs_1.statSync)(path, { throwIfNoEntry: false }));
exports.statOf = statOf;
const isFile = (path) => (0, exports.statOf)(path)?.isFile() ?? false;
exports.isFile = isFile;
const isFolder = (path) => (0, exports.statOf)(path)?.isDirectory() ?? false;
exports.isFolder = isFolder;
const isLink = (path) => unlessMissing(() => (0, node_fs_1.lstatSync)(path))?.isSymbolicLink() ?? false;
exports.isLink = isLink;
function freeBytes(path) {
    const disk = unlessMissing(() => (0, node_fs_1.statfsSync)(path));
    return disk ? disk.bavail * disk.bsize : Infinity;
}
function listFolder(path) {
    const entries = unlessMissing(() => (0, node_fs_1.readdirSync)(path, { withFileTypes: true })) ?? [];
    return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}
function makeFolder(path, hasParent = false) {
    try {
        (0, node_fs_1.mkdirSync)(path);
    }
    catch (error) {
        if ((0, failure_1.errorCode)(error) === 'EEXIST' && !(0, exports.isFile)(path))
            return;
        if ((0, failure_1.errorCode)(error) !== 'ENOENT' || hasParent || (0, node_path_1.dirname)(path) === path)
            throw error;
        makeFolder((0, node_path_1.dirname)(path));
        makeFolder(path, true);
    }
}
function removeIfEmpty(folder) {
    try {
        (0, node_fs_1.rmdirSync)(folder);
    }
    catch {
    }
}
function readBytes(path, limit = limits_1.LIMITS.fileBytes) {
    const stats = (0, exports.statOf)(path);
    if (!stats)
        return undefined;
    if (!stats.isFile())
        throw new failure_1.Failure('NOT_A_FILE', `${path} is not a regular file. Name a file there.`);
    if (stats.size > limit) {
        throw new failure_1.Failure('LIMIT_EXCEEDED', `${path} is larger than the limit of ${(0, limits_1.describeBytes)(limit)}. Shrink it.`);
    }
    return unlessMissing(() => (0, node_fs_1.readFileSync)(path));
}
function readText(path, limit) {
    const bytes = readBytes(path, limit);
    return bytes && (0, text_1.decodeText)(bytes);
}
function readTextToRewrite(path, code) {
    const bytes = readBytes(path);
    if (!bytes || (0, node_buffer_1.isUtf8)(bytes))
        return bytes && (0, text_1.decodeText)(bytes);
    const line = (0, text_1.decodeText)(bytes).split('\ufffd', 1)[0]?.split('\n').length;
    throw new failure_1.Failure(code, `${path}:${line} is not UTF-8, so it was left as it is. Save it as UTF-8.`, {
        file: path,
    });
}
function readOrEmpty(path) {
    try {
        return readText(path, 64 * limits_1.MiB) ?? '';
    }
    catch {
        return '';
    }
}
function readRange(path, offset, length) {
    const file = unlessMissing(() => (0, node_fs_1.openSync)(path, 'r'));
    if (file === undefined)
        return Buffer.alloc(0);
    try {
        const buffer = Buffer.allocUnsafe(length);
        return buffer.subarray(0, (0, node_fs_1.readSync)(file, buffer, 0, length, offset));
    }
    finally {
        (0, node_fs_1.closeSync)(file);
    }
}
const RENAME_PATIENCE_MS = 5000;
function renameFile(from, to) {
    const giveUpAt = performance.now() + RENAME_PATIENCE_MS;
    for (let tries = 1;; tries++) {
        try {
            (0, node_fs_1.renameSync)(from, to);
            return;
        }
        catch (error) {
            const isOpen = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes((0, failure_1.errorCode)(error) ?? '');
            if (!isOpen || performance.now() > giveUpAt)
                throw error;
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * Math.min(tries, 20));
        }
    }
}
function namingFile(error, path) {
    if (error instanceof Error && !error.message.includes(path))
        error.message += ` '${path}'`;
    return error;
}
const holdsBytes = (path, bytes) => (0, exports.statOf)(path)?.size === bytes.length && (0, node_fs_1.readFileSync)(path).equals(bytes);
function writeAtomically(path, content, { durable = true, via = (0, node_path_1.dirname)(path) } = {}) {
    if (process.platform === 'win32' && typeof content !== 'string' && holdsBytes(path, content))
        return;
    const temporary = (0, node_path_1.join)(via, `${(0, node_path_1.basename)(path)}.${Math.floor(Math.random() * 1e12)}.tmp`);
    makeFolder((0, node_path_1.dirname)(path));
    try {
        const file = (0, node_fs_1.openSync)(temporary, 'w', (0, exports.statOf)(path)?.mode);
        try {
            (0, node_fs_1.writeFileSync)(file, content);
            if (durable)
                (0, node_fs_1.fsyncSync)(file);
        }
        finally {
            (0, node_fs_1.closeSync)(file);
        }
        renameFile(temporary, path);
    }
    catch (error) {
        (0, node_fs_1.rmSync)(temporary, { force: true });
        throw namingFile(error, path);
    }
    if (durable)
        syncFolder((0, node_path_1.dirname)(path));
}
function syncFolder(path) {
    if (process.platform === 'win32')
        return;
    const folder = (0, node_fs_1.openSync)(path, 'r');
    try {
        (0, node_fs_1.fsyncSync)(folder);
    }
    finally {
        (0, node_fs_1.closeSync)(folder);
    }
}
}),
"formats/text/text": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.firstOf = exports.plural = exports.decodeText = exports.printable = void 0;
exports.clip = clip;
exports.lastLines = lastLines;
exports.stripAnsi = stripAnsi;
exports.decodeConfig = decodeConfig;
exports.firstSentence = firstSentence;
function clip(text, length) {
    return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
function lastLines(text, length) {
    if (text.length <= length)
        return text;
    const end = text.slice(-length);
    const firstBreak = end.indexOf('\n');
    return firstBreak >= 0 && firstBreak < length - 1 ? end.slice(firstBreak + 1) : end;
}
function stripAnsi(text) {
    return text.replace(/\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g, '');
}
const printable = (value) => stripAnsi(String(value)).replace(/[^\P{Cc}\n\t]/gu, '');
exports.printable = printable;
const decodeText = (bytes) => new TextDecoder().decode(bytes);
exports.decodeText = decodeText;
function decodeConfig(bytes) {
    if (bytes[0] === 0xff && bytes[1] === 0xfe)
        return new TextDecoder('utf-16le').decode(bytes);
    if (bytes[0] === 0xfe && bytes[1] === 0xff)
        return new TextDecoder('utf-16be').decode(bytes);
    try {
        return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    }
    catch {
        return new TextDecoder('windows-1252').decode(bytes);
    }
}
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
exports.plural = plural;
function firstSentence(text) {
    const [paragraph = ''] = text.trim().split(/\n\s*\n/, 1);
    return paragraph.replace(/\s+/g, ' ').replace(/(?<=[\w)]{2}\.) [A-Z].*/, '');
}
const firstOf = (items, count) => items.length > count ? [...items.slice(0, count - 1), `and ${items.length - count + 1} more`] : items;
exports.firstOf = firstOf;
}),
"system/limits": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.LIMITS = exports.MiB = exports.KiB = void 0;
exports.describeBytes = describeBytes;
exports.KiB = 1024;
exports.MiB = 1024 * exports.KiB;
exports.LIMITS = {
    messageBytes: 8 * exports.MiB,
    messageDepth: 100,
    requestsInFlight: 256,
    resultBytes: 16 * exports.KiB,
    jobLogBytes: 64 * exports.MiB,
    finishedJobs: 500,
    finishedJobsBytes: 1024 * exports.MiB,
    memoryAccessBytes: 4 * exports.KiB,
    firmwareBytes: 256 * exports.MiB,
    fileBytes: 8 * exports.MiB,
    blueprintQueue: 10_000,
};
function describeBytes(bytes) {
    if (bytes % exports.MiB === 0)
        return `${bytes / exports.MiB} MiB`;
    return bytes % exports.KiB === 0 ? `${bytes / exports.KiB} KiB` : `${bytes} bytes`;
}
}),
"system/programs": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.withUtf8Output = exports.pythonsIn = void 0;
exports.isExecutable = isExecutable;
exports.pathFolders = pathFolders;
exports.findProgram = findProgram;
exports.installFolders = installFolders;
exports.invocationOf = invocationOf;
exports.nodeProgram = nodeProgram;
exports.captureOutput = captureOutput;
exports.withFoldersFirst = withFoldersFirst;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const batch_file_1 = require("system/batch-file");
const files_1 = require("system/files");
function isExecutable(path) {
    try {
        (0, node_fs_1.accessSync)(path, node_fs_1.constants.X_OK);
        return (0, files_1.isFile)(path);
    }
    catch {
        return false;
    }
}
function pathFolders(env = process.env) {
    return (env.PATH ?? env.Path ?? '').split(node_path_1.delimiter).filter((folder) => (0, node_path_1.isAbsolute)(folder));
}
function fileNamesOf(program) {
    if (process.platform !== 'win32' || /\.(exe|com|cmd|bat)$/i.test(program))
        return [program];
    return ['.exe', '.com', '.cmd', '.bat'].map((ending) => program + ending);
}
function findProgram(name, folders = pathFolders()) {
    return folders.flatMap((folder) => fileNamesOf(name).map((file) => (0, node_path_1.join)(folder, file))).find(isExecutable);
}
function installFolders(key) {
    if (process.platform !== 'win32')
        return [];
    const { stdout } = (0, node_child_process_1.spawnSync)('reg', ['query', key, '/v', 'InstallPath'], {
        encoding: 'utf8',
        windowsHide: true,
    });
    return /InstallPath\s+REG_SZ\s+(.*\S)/.exec(stdout ?? '')?.slice(1) ?? [];
}
const pythonsIn = (first) => [...first, ...pathFolders()].flatMap((folder) => findProgram('python3', [folder]) ?? findProgram('python', [folder]) ?? []);
exports.pythonsIn = pythonsIn;
const withUtf8Output = (env = process.env) => process.platform === 'win32' ? { PYTHONIOENCODING: 'utf-8', ...env } : env;
exports.withUtf8Output = withUtf8Output;
function invocationOf(program, args, { cwd = '.', env }) {
    if (process.platform !== 'win32')
        return { file: program, args, options: { windowsHide: true } };
    const found = /[\\/]/.test(program)
        ? fileNamesOf((0, node_path_1.resolve)(cwd, program)).find(files_1.isFile)
        : findProgram(program, [...pathFolders(env), (0, node_path_1.resolve)(cwd)]);
    if (!found || !(0, batch_file_1.isBatchFile)(found))
        return { file: found ?? program, args, options: { windowsHide: true } };
    return {
        file: process.env.ComSpec ?? 'cmd.exe',
        args: (0, batch_file_1.batchArguments)(found, args),
        options: { windowsHide: true, windowsVerbatimArguments: true },
    };
}
function nodeProgram() {
    return /^node/i.test((0, node_path_1.basename)(process.execPath))
        ? process.execPath
        : (findProgram('node') ?? process.execPath);
}
async function captureOutput(program, args, options = {}) {
    const { timeoutMs = 30_000, ...rest } = options;
    const invocation = invocationOf(program, args, options);
    const settings = {
        ...rest,
        ...invocation.options,
        env: (0, exports.withUtf8Output)(options.env),
        timeout: timeoutMs,
        killSignal: 'SIGKILL',
        maxBuffer: 64 << 20,
    };
    return new Promise((resolve, reject) => {
        const child = (0, node_child_process_1.execFile)(invocation.file, invocation.args, settings, (error, stdout, stderr) => {
            if (options.signal?.aborted)
                return reject(options.signal.reason);
            const notStarted = typeof error?.code === 'string' ? error.message : '';
            const reason = error?.killed
                ? `${(0, node_path_1.basename)(program)} gave no answer in ${timeoutMs / 1000} s`
                : notStarted;
            resolve({ ok: !error, stdout, stderr: stderr + reason });
        });
        child.stdin?.end();
    });
}
function withFoldersFirst(env, folders) {
    const { Path: _, ...inherited } = env;
    return { ...inherited, PATH: [...folders, ...pathFolders(env)].join(node_path_1.delimiter) };
}
}),
"system/batch-file": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isBatchFile = void 0;
exports.batchArguments = batchArguments;
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const isBatchFile = (path) => /\.(cmd|bat)$/i.test(path);
exports.isBatchFile = isBatchFile;
const NEVER_TEXT = /["%\r\n]|!.*!/;
function quote(word, script) {
    if (NEVER_TEXT.test(word)) {
        throw new failure_1.Failure('INVALID_ARGUMENTS', `${script} is a batch file, and cmd.exe would not pass on ${JSON.stringify((0, text_1.clip)(word, 60))} as it is. Leave out quotes, %, ! and line breaks, or name an .exe.`);
    }
    return /^[\w@+:./\\-]+$/.test(word) ? word : `"${word.replace(/\\+$/, '$&$&')}"`;
}
function batchArguments(script, args) {
    return ['/d', '/v:off', '/s', '/c', `"${[script, ...args].map((word) => quote(word, script)).join(' ')}"`];
}
}),
"system/holder": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.holderLives = void 0;
exports.thisHolder = thisHolder;
exports.expectManyLocks = expectManyLocks;
exports.stateOfHolder = stateOfHolder;
exports.signalHolder = signalHolder;
exports.killHolder = killHolder;
const node_path_1 = require("node:path");
const marks_1 = require("system/marks");
const presence_1 = require("system/presence");
const process_identity_1 = require("system/process-identity");
const process_tree_1 = require("system/process-tree");
const marksFolder = (stateDir) => (0, node_path_1.join)(stateDir, 'processes');
const ownMarks = new Map();
function removeOwnMarks() {
    try {
        for (const mark of ownMarks.values())
            mark.remove();
    }
    catch {
    }
}
function thisHolder(stateDir) {
    let mark = ownMarks.get(stateDir);
    if (!mark?.isInPlace()) {
        mark?.remove();
        mark = (0, marks_1.placeMark)(marksFolder(stateDir));
        if (ownMarks.size === 0)
            process.on('exit', removeOwnMarks);
        ownMarks.set(stateDir, mark);
    }
    return { ...(0, process_identity_1.thisProcess)(), mark: mark.name };
}
function expectManyLocks(stateDir) {
    if (process.platform === 'linux')
        thisHolder(stateDir);
}
function stateOfHolder(stateDir, holder) {
    if (typeof holder.mark !== 'string')
        return 'gone';
    return (0, presence_1.stateOfPresence)((0, node_path_1.join)(marksFolder(stateDir), (0, node_path_1.basename)(holder.mark)), holder);
}
const holderLives = (stateDir, holder) => stateOfHolder(stateDir, holder) !== 'gone';
exports.holderLives = holderLives;
function signalHolder(stateDir, holder) {
    return (0, exports.holderLives)(stateDir, holder) && (0, process_identity_1.isSurelyAlive)(holder) && (0, process_tree_1.signalProcess)(holder.pid, 'SIGTERM');
}
function killHolder(stateDir, holder) {
    const isSure = process.platform === 'win32' ? (0, process_identity_1.isInReach)(holder) : (0, process_identity_1.isSurelyAlive)(holder);
    if (isSure && (0, exports.holderLives)(stateDir, holder))
        (0, process_tree_1.killProcess)(holder.pid);
}
}),
"system/marks": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.stateOfMark = void 0;
exports.newMarkName = newMarkName;
exports.liveMarks = liveMarks;
exports.sweepMarks = sweepMarks;
exports.placeMark = placeMark;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("system/files");
const presence_1 = require("system/presence");
const process_identity_1 = require("system/process-identity");
let namesMade = 0;
function newMarkName() {
    const { pid, started } = (0, process_identity_1.thisProcess)();
    return [Date.now(), String(++namesMade).padStart(9, '0'), (0, process_identity_1.randomWord)(), pid, started].join('-');
}
function processNamedBy(name) {
    const [pid, started = ''] = name.split('-').slice(-2);
    return { pid: Number(pid), started };
}
const stateOfMark = (path) => (0, presence_1.stateOfPresence)(path, processNamedBy((0, node_path_1.basename)(path)));
exports.stateOfMark = stateOfMark;
function liveMarks(folder, label = '') {
    return (0, files_1.listFolder)(folder)
        .map(({ name }) => name)
        .filter((name) => name.startsWith(label) && !name.startsWith('.'))
        .filter((name) => (0, exports.stateOfMark)((0, node_path_1.join)(folder, name)) === 'active');
}
function sweepMarks(folder, names = (0, files_1.listFolder)(folder).map(({ name }) => name)) {
    for (const path of names.map((name) => (0, node_path_1.join)(folder, name)))
        if ((0, exports.stateOfMark)(path) === 'gone')
            (0, node_fs_1.rmSync)(path, { recursive: true, force: true });
}
function placeMark(folder, label = '') {
    sweepMarks(folder);
    const name = label + newMarkName();
    return { name, ...(0, presence_1.showPresence)((0, node_path_1.join)(folder, name)) };
}
}),
"system/presence": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.presenceDescriptors = void 0;
exports.showPresence = showPresence;
exports.stateOfPresence = stateOfPresence;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const clock_1 = require("system/clock");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const kernel_lock_1 = require("system/kernel-lock");
const process_identity_1 = require("system/process-identity");
const process_table_1 = require("system/process-table");
const TOUCH_MS = 1000;
const STOPPED_AFTER_MS = 5000;
const BELIEVED_MS = 500;
const touchTime = () => 1e12 + (0, clock_1.steadyNow)();
const statExactly = (path) => (0, files_1.unlessMissing)(() => (0, node_fs_1.statSync)(path, { bigint: true, throwIfNoEntry: false }));
const idOf = (stats) => `${stats?.dev}:${stats?.ino}`;
const signatureOf = (id) => `${(0, process_identity_1.pidSpace)()} ${id}\n`;
const lockedFiles = new Set();
const presenceDescriptors = () => [...lockedFiles].map(({ file }) => file);
exports.presenceDescriptors = presenceDescriptors;
function touch(file) {
    try {
        (0, node_fs_1.futimesSync)(file, touchTime() / 1000, touchTime() / 1000);
    }
    catch {
    }
}
function create(path) {
    const draft = process.platform === 'win32' ? path : (0, node_path_1.join)((0, node_path_1.dirname)(path), `.${(0, node_path_1.basename)(path)}`);
    const { file, locked } = (0, kernel_lock_1.createLocked)(draft);
    try {
        const id = idOf((0, node_fs_1.fstatSync)(file, { bigint: true }));
        if (locked)
            (0, node_fs_1.writeFileSync)(file, signatureOf(id));
        if (locked && draft !== path)
            (0, node_fs_1.fchmodSync)(file, 0o644);
        touch(file);
        if (draft !== path)
            (0, node_fs_1.renameSync)(draft, path);
        return { file, id, paths: new Set(), timer: setInterval(touch, TOUCH_MS, file).unref() };
    }
    catch (error) {
        (0, node_fs_1.closeSync)(file);
        (0, node_fs_1.rmSync)(draft, { force: true });
        throw (0, files_1.namingFile)(error, (0, node_path_1.dirname)(path));
    }
}
function link(path) {
    if (process.platform !== 'linux')
        return undefined;
    return [...lockedFiles].find(({ paths: [source = ''], id }) => {
        try {
            if (idOf(statExactly(source)) !== id)
                return false;
            (0, node_fs_1.linkSync)(source, path);
            return true;
        }
        catch {
            return false;
        }
    });
}
function linkOrCreate(path) {
    for (let tries = 1;; tries++) {
        try {
            (0, files_1.makeFolder)((0, node_path_1.dirname)(path));
            return link(path) ?? create(path);
        }
        catch (error) {
            if ((0, failure_1.errorCode)(error) !== 'ENOENT' || tries === 100)
                throw error;
        }
    }
}
function showPresence(path) {
    const locked = linkOrCreate(path);
    lockedFiles.add(locked);
    locked.paths.add(path);
    return {
        isInPlace: () => idOf(statExactly(path)) === locked.id,
        remove() {
            if (!locked.paths.delete(path))
                return;
            if (locked.paths.size === 0) {
                lockedFiles.delete(locked);
                clearInterval(locked.timer);
                (0, node_fs_1.closeSync)(locked.file);
            }
            (0, node_fs_1.rmSync)(path, { force: true });
        },
    };
}
const believedUntil = new Map();
function seemsLocked(path, id) {
    for (const [known, until] of believedUntil)
        if (until < (0, clock_1.steadyNow)())
            believedUntil.delete(known);
    if (believedUntil.has(id))
        return true;
    const answer = (0, kernel_lock_1.isLocked)(path);
    if (answer)
        believedUntil.set(id, (0, clock_1.steadyNow)() + BELIEVED_MS);
    return answer;
}
function stateByLock(path, id, holder) {
    const stateIf = (locked) => (locked ?? (0, process_identity_1.isAlive)(holder)) ? 'active' : 'gone';
    if (process.platform !== 'linux')
        return stateIf((0, kernel_lock_1.isLocked)(path));
    if ((0, files_1.unlessMissing)(() => (0, node_fs_1.readFileSync)(path, 'latin1')) !== signatureOf(id))
        return stateIf(seemsLocked(path, id));
    const status = (0, process_table_1.processStatus)(holder.pid);
    if (status?.started !== holder.started || status.state === 'ended')
        return stateIf((0, kernel_lock_1.isLocked)(path));
    return status.state === 'stopped' ? 'stopped' : 'active';
}
function stateOfPresence(path, holder) {
    const stats = statExactly(path);
    if (!stats?.isFile())
        return 'gone';
    if (stats.size === 0n)
        return (0, process_identity_1.isAlive)(holder) ? 'active' : 'gone';
    const id = idOf(stats);
    if ([...lockedFiles].some((own) => own.id === id))
        return 'active';
    const state = stateByLock(path, id, holder);
    const isSilent = Math.abs(touchTime() - Number(stats.mtimeMs)) > STOPPED_AFTER_MS;
    return state === 'active' && isSilent ? 'stopped' : state;
}
}),
"system/kernel-lock": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isLocked = isLocked;
exports.createLocked = createLocked;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const failure_1 = require("system/failure");
const programs_1 = require("system/programs");
const { O_CREAT, O_EXCL, O_NONBLOCK = 0, O_RDONLY, O_RDWR } = node_fs_1.constants;
const WINDOWS_EXCLUSIVE = 0x10000000;
const [BSD_SHARED, BSD_EXCLUSIVE] = [0x10, 0x20];
const isLinux = process.platform === 'linux';
const isWindows = process.platform === 'win32';
function flock(file, kind) {
    const program = (0, programs_1.findProgram)('flock', ['/usr/bin', '/bin', ...(0, programs_1.pathFolders)()]);
    if (!program)
        return undefined;
    return (0, node_child_process_1.spawnSync)(program, ['-n', kind, '0'], { stdio: [file, 'ignore', 'ignore'], env: {} }).status;
}
function isLocked(path) {
    let file;
    try {
        file = (0, node_fs_1.openSync)(path, O_RDONLY | O_NONBLOCK | (isLinux || isWindows ? 0 : BSD_SHARED));
    }
    catch (error) {
        return (0, failure_1.errorCode)(error) !== 'ENOENT';
    }
    try {
        const status = isLinux ? flock(file, '-s') : 0;
        return status === undefined ? undefined : status !== 0;
    }
    finally {
        (0, node_fs_1.closeSync)(file);
    }
}
function createLocked(path) {
    const create = (flags) => (0, node_fs_1.openSync)(path, O_CREAT | O_RDWR | flags);
    if (isLinux) {
        const file = create(O_EXCL);
        return { file, locked: flock(file, '-x') === 0 };
    }
    try {
        const file = create(O_EXCL | (isWindows ? WINDOWS_EXCLUSIVE : BSD_EXCLUSIVE));
        return { file, locked: isLocked(path) === true };
    }
    catch (error) {
        if ((0, failure_1.errorCode)(error) !== 'ENOTSUP')
            throw error;
        return { file: create(0), locked: false };
    }
}
}),
"system/process-identity": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.randomWord = exports.isSurelyAlive = exports.hasDied = exports.isInReach = exports.UNKNOWN_START = void 0;
exports.pidSpace = pidSpace;
exports.identify = identify;
exports.thisProcess = thisProcess;
exports.isAlive = isAlive;
const clock_1 = require("system/clock");
const process_table_1 = require("system/process-table");
exports.UNKNOWN_START = '0';
let ownSpace;
function pidSpace() {
    ownSpace ??= `${(0, clock_1.bootId)()}.${(0, process_table_1.pidNamespace)()}`;
    return ownSpace;
}
const isInReach = ({ pid_space = pidSpace() }) => pid_space === pidSpace();
exports.isInReach = isInReach;
function identify(pid) {
    if (!(0, process_table_1.pidExists)(pid))
        return undefined;
    const status = (0, process_table_1.processStatus)(pid);
    if (status ? status.state === 'ended' : !(0, process_table_1.pidExists)(pid))
        return undefined;
    return { pid, started: status?.started ?? exports.UNKNOWN_START, pid_space: pidSpace() };
}
let self;
function thisProcess() {
    self ??= identify(process.pid);
    return self;
}
function isAlive(process) {
    const now = (0, exports.isInReach)(process) ? identify(process.pid) : undefined;
    if (!now)
        return false;
    return now.started === process.started || [now.started, process.started].includes(exports.UNKNOWN_START);
}
const hasDied = (process) => (0, exports.isInReach)(process) && !isAlive(process);
exports.hasDied = hasDied;
const isSurelyAlive = (process) => process.started !== exports.UNKNOWN_START &&
    (0, exports.isInReach)(process) &&
    identify(process.pid)?.started === process.started;
exports.isSurelyAlive = isSurelyAlive;
const randomWord = () => Math.random().toString(36).slice(2, 12).padEnd(10, '0');
exports.randomWord = randomWord;
}),
"system/process-table": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readProcessMemory = exports.pidNamespace = void 0;
exports.processStatus = processStatus;
exports.listProcesses = listProcesses;
exports.pidExists = pidExists;
exports.systemCallArgument = systemCallArgument;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const stateOf = (letter = '') => /^[ZX]/.test(letter) ? 'ended' : letter.startsWith('T') ? 'stopped' : 'running';
function orEmpty(read) {
    try {
        return read();
    }
    catch {
        return '';
    }
}
let ownProc;
function hasOwnProc() {
    ownProc ??= orEmpty(() => (0, node_fs_1.readlinkSync)('/proc/self')) === String(process.pid);
    return ownProc;
}
const pidNamespace = () => orEmpty(() => (0, node_fs_1.readlinkSync)('/proc/self/ns/pid')).replace(/\D/g, '');
exports.pidNamespace = pidNamespace;
function fromProc(pid) {
    const stat = orEmpty(() => (0, node_fs_1.readFileSync)(`/proc/${pid}/stat`, 'latin1'));
    if (stat === '')
        return undefined;
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return {
        pid,
        started: fields[19] ?? '0',
        parent: Number(fields[1]),
        session: Number(fields[3]),
        state: stateOf(fields[0]),
        environment: () => orEmpty(() => (0, node_fs_1.readFileSync)(`/proc/${pid}/environ`, 'latin1')),
    };
}
const PS_LINE = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w+ \w+ +\d+ [\d:]+ \d+)(.*)$/gm;
function fromPs(selection) {
    const columns = ['pid', 'ppid', 'pgid', 'stat', 'lstart', 'command'].flatMap((name) => ['-o', `${name}=`]);
    const { stdout } = (0, node_child_process_1.spawnSync)('ps', [...selection, ...columns], {
        encoding: 'latin1',
        env: { PATH: `${process.env.PATH}:/bin`, LC_ALL: 'C', TZ: 'UTC' },
        maxBuffer: Infinity,
    });
    return [...(stdout ?? '').matchAll(PS_LINE)].map(([, pid, parent, group, state, start, rest = '']) => ({
        pid: Number(pid),
        started: String(Date.parse(`${start} UTC`)),
        parent: Number(parent),
        session: Number(group),
        state: stateOf(state),
        environment: () => rest,
    }));
}
const usesPs = () => process.platform !== 'linux' && process.platform !== 'win32';
function processStatus(pid) {
    if (usesPs())
        return fromPs(['-p', String(pid)])[0];
    return hasOwnProc() ? fromProc(pid) : undefined;
}
function listProcesses() {
    const names = !usesPs() && hasOwnProc() ? (0, node_fs_1.readdirSync)('/proc') : [];
    const all = usesPs()
        ? fromPs([process.platform === 'darwin' ? '-axwwE' : '-axwwe'])
        : names.flatMap((name) => (/^\d/.test(name) && fromProc(Number(name))) || []);
    return all.filter(({ state }) => state !== 'ended');
}
function pidExists(pid) {
    try {
        return pid > 0 && process.kill(pid, 0);
    }
    catch (error) {
        return (0, failure_1.errorCode)(error) === 'EPERM';
    }
}
function systemCallArgument(thread) {
    const [, argument] = /^\d+ (0x\w+)/.exec(orEmpty(() => (0, node_fs_1.readFileSync)(`/proc/${thread}/syscall`, 'latin1'))) ?? [];
    return argument ? Number(argument) : undefined;
}
const readProcessMemory = (pid, address, length) => (0, files_1.readRange)(`/proc/${pid}/mem`, address, length);
exports.readProcessMemory = readProcessMemory;
}),
"system/process-tree": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.GRACE_MS = void 0;
exports.signalProcess = signalProcess;
exports.killProcess = killProcess;
exports.endMembers = endMembers;
exports.endProcessTree = endProcessTree;
const node_child_process_1 = require("node:child_process");
const promises_1 = require("node:timers/promises");
const clock_1 = require("system/clock");
const process_identity_1 = require("system/process-identity");
const process_table_1 = require("system/process-table");
exports.GRACE_MS = 2000;
function signalProcess(pid, signal) {
    try {
        return Math.abs(pid) > 1 && process.kill(pid, signal);
    }
    catch {
        return false;
    }
}
function killProcess(pid) {
    if (process.platform === 'win32')
        (0, node_child_process_1.spawnSync)('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    signalProcess(pid, 'SIGKILL');
}
function membersAmong(all, { pid: leader, started = '0', marker }, known) {
    const isRoot = (status) => status.session === leader ||
        known.some(({ pid, started }) => pid === status.pid && started === status.started) ||
        (marker !== undefined &&
            Number(status.started) >= Number(started) &&
            status.environment().includes(`${marker}=`));
    const pids = new Set(all.filter(isRoot).map(({ pid }) => pid));
    for (let size = -1; size !== pids.size;) {
        size = pids.size;
        for (const { pid, parent, session } of all)
            if (pids.has(parent) || pids.has(session))
                pids.add(pid);
    }
    return all.filter(({ pid }) => pids.has(pid));
}
async function endMembers(search, graceMs) {
    let members = [];
    const signalAll = (signal) => {
        const all = (0, process_table_1.listProcesses)();
        if (all.length === 0)
            return search.pid !== undefined && signalProcess(-search.pid, signal);
        members = membersAmong(all, search, members);
        return members.filter(({ pid }) => signalProcess(pid, signal)).length > 0;
    };
    const killAt = (0, clock_1.steadyNow)() + graceMs;
    for (let left = signalAll(graceMs > 0 ? 'SIGTERM' : 'SIGKILL'); left && (0, clock_1.steadyNow)() < killAt + exports.GRACE_MS;) {
        await (0, promises_1.setTimeout)(5);
        left = signalAll((0, clock_1.steadyNow)() < killAt ? 0 : 'SIGKILL');
    }
}
async function endProcessTree(tree, graceMs = exports.GRACE_MS) {
    if (!(0, process_identity_1.isInReach)(tree))
        return;
    await endMembers({ ...tree, pid: (0, process_identity_1.isSurelyAlive)(tree) ? tree.pid : undefined }, graceMs);
}
}),
"system/local-socket": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isLocalSocket = void 0;
exports.listenLocally = listenLocally;
exports.listenForProgram = listenForProgram;
const node_events_1 = require("node:events");
const node_fs_1 = require("node:fs");
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const process_identity_1 = require("system/process-identity");
const MAX_PATH_BYTES = 103;
function newAddress() {
    const name = `bringup-${process.pid}-${(0, process_identity_1.randomWord)()}`;
    if (process.platform === 'win32')
        return `\\\\.\\pipe\\${name}`;
    const path = (0, node_path_1.join)((0, node_os_1.tmpdir)(), `${name}.sock`);
    return Buffer.byteLength(path) <= MAX_PATH_BYTES ? path : `/tmp/${name}.sock`;
}
async function listenLocally(server) {
    const address = newAddress();
    await (0, node_events_1.once)(server.listen(address), 'listening');
    if (process.platform !== 'win32')
        (0, node_fs_1.chmodSync)(address, 0o600);
    return address;
}
async function listenForProgram(server) {
    if (process.platform !== 'win32')
        return { path: await listenLocally(server) };
    await (0, node_events_1.once)(server.listen(0, '127.0.0.1'), 'listening');
    return { port: server.address().port };
}
const isLocalSocket = (path) => /[\\/]bringup-\d+-[0-9a-z]*\.sock$/.test(path);
exports.isLocalSocket = isLocalSocket;
}),
"system/lock": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isStillHeld = void 0;
exports.tryLock = tryLock;
exports.acquireLock = acquireLock;
exports.withLock = withLock;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const promises_1 = require("node:timers/promises");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const marks_1 = require("system/marks");
const presence_1 = require("system/presence");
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
}),
"system/records": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.FORMAT = void 0;
exports.writeRecord = writeRecord;
exports.readRecord = readRecord;
exports.readCache = readCache;
const value_1 = require("formats/json/value");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
exports.FORMAT = 1;
function writeRecord(path, record, options) {
    (0, files_1.writeAtomically)(path, `${JSON.stringify({ format: exports.FORMAT, ...record })}\n`, options);
}
function readRecord(path, isWhole, maxBytes) {
    const text = (0, files_1.readText)(path, maxBytes);
    if (text === undefined)
        return undefined;
    const record = (0, value_1.tryParseJson)(text);
    if ((0, value_1.isObject)(record) && typeof record.format === 'number' && record.format > exports.FORMAT) {
        throw new failure_1.Failure('STATE_TOO_NEW', `${path} was written by a newer bringup. Upgrade this one.`);
    }
    if ((0, value_1.isObject)(record) && record.format === exports.FORMAT && isWhole(record))
        return record;
    throw new failure_1.Failure('STATE_DAMAGED', `${path} is damaged. Move it away, then try again.`);
}
function readCache(path, isWhole, maxBytes) {
    try {
        return readRecord(path, isWhole, maxBytes);
    }
    catch {
        return undefined;
    }
}
}),
"stations/booking-record": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.saveBooking = exports.readBooking = exports.BOOKING_FILE = void 0;
exports.currentHold = currentHold;
const records_1 = require("system/records");
const station_1 = require("stations/station");
exports.BOOKING_FILE = 'booking.json';
const readBooking = (station) => (0, records_1.readCache)((0, station_1.stationPath)(station, exports.BOOKING_FILE), ({ lease_id, process, folder }) => typeof lease_id === 'string' && typeof folder === 'string' && Number.isInteger(process?.pid));
exports.readBooking = readBooking;
const saveBooking = (station, booking) => (0, records_1.writeRecord)((0, station_1.stationPath)(station, exports.BOOKING_FILE), booking);
exports.saveBooking = saveBooking;
function currentHold(station) {
    const booking = (0, exports.readBooking)(station);
    return booking?.state === 'held' ? booking.hold : undefined;
}
}),
"stations/station": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.stationPath = exports.stateDirOf = void 0;
exports.stationFolder = stationFolder;
const node_path_1 = require("node:path");
const digest_1 = require("system/digest");
const MAX_FOLDER_NAME = 255;
function stationFolder(stateDir, name) {
    const escaped = name
        .replace(/[^a-z0-9_-]/g, (char) => `%${char.charCodeAt(0).toString(16)}.`)
        .replace(/\.$/, '._');
    const fitting = escaped.length <= MAX_FOLDER_NAME ? escaped : `${escaped.slice(0, 40)}~${(0, digest_1.digest)(name)}`;
    return (0, node_path_1.join)(stateDir, 'stations', fitting);
}
const stateDirOf = ({ folder }) => (0, node_path_1.dirname)((0, node_path_1.dirname)(folder));
exports.stateDirOf = stateDirOf;
const stationPath = ({ folder }, ...names) => (0, node_path_1.join)(folder, ...names);
exports.stationPath = stationPath;
}),
"system/digest": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.digest = exports.sha256 = void 0;
const node_crypto_1 = require("node:crypto");
const sha256 = (content) => (0, node_crypto_1.createHash)('sha256').update(content).digest('hex');
exports.sha256 = sha256;
const digest = (text) => (0, exports.sha256)(text).slice(0, 16);
exports.digest = digest;
}),
"stations/control/held-station": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.HeldStation = void 0;
const node_events_1 = require("node:events");
const promises_1 = require("node:timers/promises");
const failure_1 = require("system/failure");
const helper_process_1 = require("system/helper-process");
const turns_1 = require("system/turns");
const capabilities_1 = require("stations/capabilities");
const crashes_1 = require("stations/console/crashes");
const log_1 = require("stations/console/log");
const debugger_1 = require("stations/debugger/debugger");
const all_1 = require("stations/drivers/all");
const copies_1 = require("stations/images/copies");
const frames_1 = require("stations/target/frames");
const target_1 = require("stations/target/target");
const target_record_1 = require("stations/target-record");
const CATCH_UP_MS = 1000;
const MAX_NOTES = 1000;
class Boot {
    firstFault;
    fatalError;
    hasCrashed = false;
    entries = 0;
    lookedAt;
    notes = [];
    traps = new Map();
}
class HeldStation {
    station;
    parts;
    log;
    crashes;
    debugger = new debugger_1.Debugger(this);
    turns = new turns_1.Turns();
    events = new node_events_1.EventEmitter().setMaxListeners(0);
    boot = new Boot();
    isTrapping = false;
    startedAt = performance.now();
    storage;
    seed;
    flashed;
    constructor(station, parts = (0, all_1.partsOf)(station)) {
        this.station = station;
        this.parts = parts;
        this.log = new log_1.ConsoleLog(station, {
            onOutput: () => this.events.emit('change'),
            onGap: (failure) => this.publish({ kind: 'gap', failure: (0, helper_process_1.toMessage)(failure) }),
        });
        this.crashes = new crashes_1.ConsoleCrashes(station);
    }
    get inUse() {
        return this.allParts.some(({ inUse }) => inUse);
    }
    firmware() {
        this.flashed ??= { firmware: (0, copies_1.lastFirmware)(this.station, this.parts.flasher?.takesPrograms === true) };
        return this.flashed.firmware;
    }
    symbols() {
        try {
            const main = this.firmware()?.main;
            if (main && this.flashed)
                this.flashed.symbols ??= (0, copies_1.symbolsOf)(this.station, main);
        }
        catch {
            return undefined;
        }
        return this.flashed?.symbols;
    }
    async setFirmware(firmware) {
        if (!firmware) {
            this.events.emit('flash');
            await this.debugger.close();
        }
        (0, target_record_1.updateTargetRecord)(this.station, firmware ? (0, copies_1.recordOf)(firmware) : { image: undefined, images: undefined });
        this.flashed = { firmware };
    }
    off() {
        return this.parts.simulator?.off();
    }
    async target(call) {
        const { probe } = this.parts;
        if (!probe)
            throw (0, capabilities_1.unsupported)(this.station, 'cpu');
        const off = this.off();
        if (off && (0, target_record_1.readTargetRecord)(this.station).image)
            throw off;
        return (0, target_1.targetOf)(await probe.attach(call), this.symbols());
    }
    sources(call, target) {
        const symbols = this.symbols();
        return {
            symbols,
            target,
            reader: new frames_1.FrameReader(symbols, call.env),
            types: () => this.debugger.types(call),
        };
    }
    async openConsole(call) {
        await this.parts.console?.open(this.log, call);
    }
    async checkConsole(call) {
        if (!this.off())
            await this.openConsole(call);
        this.log.check();
    }
    async type(bytes) {
        const off = this.off();
        if (off)
            throw off;
        await this.parts.console?.send(bytes);
    }
    consoleTrouble(call) {
        return this.openConsole(call).then(() => undefined, failure_1.errorMessage);
    }
    async drain() {
        const deadline = Date.now() + CATCH_UP_MS;
        const inFlightMs = this.parts.console?.inFlightMs;
        if (inFlightMs)
            await (0, promises_1.setTimeout)(inFlightMs);
        await (0, promises_1.setImmediate)().then(() => (0, promises_1.setImmediate)());
        while (this.log.isBehind && Date.now() < deadline)
            await (0, promises_1.setTimeout)(10);
    }
    stamp(happening) {
        return { happening, cursor: this.log.end, moment: performance.now() };
    }
    async note(happening) {
        await this.drain();
        this.publish(happening);
    }
    async noteFault() {
        if (this.boot.hasCrashed)
            return;
        this.boot.hasCrashed = true;
        await this.note({ kind: 'fault' });
    }
    async markBoot() {
        await this.note({ kind: 'reset' });
        this.boot = new Boot();
        (0, target_record_1.updateTargetRecord)(this.station, { boot_cursor: this.log.end, halted: false });
    }
    async close() {
        for (const part of this.allParts)
            await part.close?.().catch(() => { });
    }
    publish(happening) {
        const note = this.stamp(happening);
        if (this.boot.notes.length < MAX_NOTES)
            this.boot.notes.push(note);
        this.events.emit('note', note);
        this.events.emit('change');
    }
    get allParts() {
        const { console, flasher, power, probe, simulator } = this.parts;
        return [this.debugger, console, flasher, power, probe, simulator].filter((part) => part !== undefined);
    }
}
exports.HeldStation = HeldStation;
}),
"system/turns": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Turns = void 0;
const node_async_hooks_1 = require("node:async_hooks");
class Turns {
    last = Promise.resolve();
    current = new node_async_hooks_1.AsyncLocalStorage();
    take(work) {
        if (this.current.getStore()?.isOver === false)
            return work();
        const turn = { isOver: false };
        const result = this.last
            .then(() => this.current.run(turn, work))
            .finally(() => {
            turn.isOver = true;
        });
        this.last = result.catch(() => { });
        return result;
    }
    takeAnew(work) {
        return this.current.run({ isOver: true }, () => this.take(work));
    }
}
exports.Turns = Turns;
}),
"stations/capabilities": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.poolOf = exports.runsPrograms = exports.isSimulated = exports.capabilitiesOf = void 0;
exports.abilitiesOf = abilitiesOf;
exports.unsupported = unsupported;
const failure_1 = require("system/failure");
const all_1 = require("stations/drivers/all");
const parts_1 = require("stations/parts/parts");
const capabilitiesOf = (station) => (0, parts_1.capabilitiesOfParts)((0, all_1.partsOf)(station));
exports.capabilitiesOf = capabilitiesOf;
const isSimulated = (station) => (0, all_1.partsOf)(station).simulator !== undefined;
exports.isSimulated = isSimulated;
const runsPrograms = (station) => (0, all_1.partsOf)(station).flasher?.takesPrograms === true;
exports.runsPrograms = runsPrograms;
function abilitiesOf(station) {
    const { probe, simulator, flasher, inputs, outputs } = (0, all_1.partsOf)(station);
    const names = { inputs: inputs?.names ?? [], outputs: outputs?.names ?? [] };
    const needs = probe || simulator ? ['reset', 'debugger'] : [];
    if (flasher?.takesPrograms)
        return { needs, ...names, storages: ['erased', 'kept'] };
    return { needs, ...names, storages: [simulator ? 'erased' : 'kept'] };
}
const poolOf = (station) => (0, all_1.partsOf)(station).pool;
exports.poolOf = poolOf;
function unsupported(station, capability) {
    const parts = (0, all_1.partsOf)(station);
    const has = (0, parts_1.capabilitiesOfParts)(parts).join(', ') || 'none';
    const remedy = parts.remedies?.[capability] ??
        (capability === 'console' ? 'Add console: to its config' : 'Use another from list_stations');
    return new failure_1.Failure('UNSUPPORTED', `Station ${station.name} lacks the ${capability} capability; it has ${has}. ${remedy}.`);
}
}),
"stations/drivers/all": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.driversOf = exports.DRIVERS = void 0;
exports.partsOf = partsOf;
const commands_1 = require("stations/drivers/commands");
const driver_1 = require("stations/drivers/console/driver");
const driver_2 = require("stations/drivers/fpga/driver");
const gdb_server_1 = require("stations/drivers/gdb-server");
const driver_3 = require("stations/drivers/host/driver");
const driver_4 = require("stations/drivers/labgrid/driver");
const driver_5 = require("stations/drivers/qemu/driver");
const driver_6 = require("stations/drivers/usb/driver");
const wires_1 = require("stations/drivers/wires");
exports.DRIVERS = [
    driver_2.fpga,
    gdb_server_1.gdbServer,
    driver_5.qemu,
    driver_3.host,
    driver_6.usb,
    driver_4.labgrid,
    driver_1.consoleDriver,
    commands_1.commands,
    wires_1.inputs,
    wires_1.outputs,
];
const driversOf = ({ settings }) => exports.DRIVERS.filter(({ key }) => Object.hasOwn(settings, key)).map((driver) => [driver, settings[driver.key]]);
exports.driversOf = driversOf;
function partsOf(station) {
    const parts = {};
    for (const [driver, settings] of (0, exports.driversOf)(station))
        Object.assign(parts, driver.parts(settings, station, { ...parts }));
    for (const [driver, settings] of (0, exports.driversOf)(station))
        Object.assign(parts, driver.amend?.(settings, station, { ...parts }));
    return parts;
}
}),
"stations/drivers/commands": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.commands = void 0;
exports.readCommand = readCommand;
exports.checkCommand = checkCommand;
const node_path_1 = require("node:path");
const segments_1 = require("formats/images/segments");
const nearest_1 = require("formats/text/nearest");
const check_1 = require("system/check");
const programs_1 = require("system/programs");
const image_1 = require("stations/images/image");
const run_command_1 = require("stations/drivers/run-command");
const settings_1 = require("stations/drivers/settings");
const PLACEHOLDER = /\{(\w+)\}/g;
const FLASH_PLACEHOLDERS = ['firmware_path', 'build_dir', 'address', 'board', 'console'];
function readCommand(setting, placeholders) {
    if (!setting.optional)
        return undefined;
    const words = setting.texts();
    if (!words[0])
        setting.refuse('must start with a program');
    for (const [, name = ''] of words.join(' ').matchAll(PLACEHOLDER)) {
        if (!placeholders.includes(name))
            setting.refuse(`cannot use {${name}}. ${(0, nearest_1.suggest)(name, placeholders)}`);
    }
    return words;
}
async function run(words, { cwd, timeoutS, west }, { signal, env }) {
    const advise = (output, timedOut) => timedOut
        ? 'See its output, or raise commands.timeout'
        : `See ${output ? 'its output, and ' : ''}commands: in the config`;
    await (0, run_command_1.runStationCommand)({ words, cwd, timeoutS, advise }, { signal, env: west ? (0, run_command_1.withWest)(env, west) : env });
}
function fillIn(command, image, ofStation) {
    const values = {
        ...ofStation,
        firmware_path: [image.path, ''],
        build_dir: [image.build_dir, 'Flash by build_id, or from a CMake build folder'],
        address: [image.isPlaced ? (0, segments_1.hexWord)(image.segments[0]?.address ?? 0) : undefined, 'Pass address'],
    };
    const fill = (_all, name) => {
        const [value, remedy] = values[name] ?? [];
        if (value === undefined)
            throw (0, image_1.refuseImage)(image.path, `gives commands.flash no {${name}}`, remedy);
        return value;
    };
    return command.map((word) => word.replace(PLACEHOLDER, fill));
}
function flasherOf(command, settings, ofStation) {
    const isForEachImage = command.some((word) => word.includes('{firmware_path}'));
    const commandsFor = ({ main, images }) => (isForEachImage ? images : [main]).map((image) => fillIn(command, image, ofStation));
    return {
        isCommand: true,
        check: async (firmware) => void commandsFor(firmware),
        async flash(firmware, _options, call) {
            for (const words of commandsFor(firmware))
                await run(words, settings, call);
            return {};
        },
    };
}
function checkCommand(name, [program] = [], { cwd, west }) {
    if (!program)
        return [];
    const path = /[\\/]/.test(program)
        ? [(0, node_path_1.resolve)(cwd, program)].find(programs_1.isExecutable)
        : (0, programs_1.findProgram)(program, (0, programs_1.pathFolders)(west && (0, run_command_1.withWest)(process.env, west)));
    if (path)
        return [(0, check_1.passed)(name, `${path}, which was not run`)];
    return [(0, check_1.failed)(name, `${program} was not found.`, 'Install it, or correct the command in the config.')];
}
exports.commands = {
    key: 'commands',
    read(setting, project) {
        setting.withKeys('flash', 'power_cycle', 'timeout');
        const flash = readCommand(setting.get('flash'), FLASH_PLACEHOLDERS);
        return {
            flash,
            powerCycle: readCommand(setting.get('power_cycle'), ['board']),
            cwd: (0, node_path_1.dirname)(setting.file),
            west: flash?.[0] === 'west' ? (0, run_command_1.westSettings)(project) : undefined,
            timeoutS: (0, settings_1.readSeconds)(setting.get('timeout'), 120),
        };
    },
    examine: (settings) => [
        ...checkCommand('flash_command', settings.flash, settings),
        ...checkCommand('power_command', settings.powerCycle, settings),
    ],
    parts(settings, { board }, { console }) {
        const ofStation = {
            board: [board, 'Add board: to the station'],
            console: [console?.device, 'Give the station a console with a device'],
        };
        const powerCycle = settings.powerCycle?.map((word) => word.replace(PLACEHOLDER, () => board ?? ''));
        return {
            ...(settings.flash && { flasher: flasherOf(settings.flash, settings, ofStation) }),
            ...(powerCycle && { power: { isCommand: true, cycle: (call) => run(powerCycle, settings, call) } }),
        };
    },
};
}),
"formats/images/segments": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.wordsOf = exports.totalBytes = exports.endOf = exports.hexWord = void 0;
exports.joinSegments = joinSegments;
exports.piecesOf = piecesOf;
exports.loadableSegments = loadableSegments;
const format_error_1 = require("formats/format-error");
const hexWord = (value) => `0x${value.toString(16).toUpperCase().padStart(8, '0')}`;
exports.hexWord = hexWord;
const endOf = ({ address, data }) => address + data.length;
exports.endOf = endOf;
const totalBytes = (segments) => segments.reduce((sum, { data }) => sum + data.length, 0);
exports.totalBytes = totalBytes;
function joinSegments(segments) {
    const runs = [];
    for (const segment of segments.toSorted((a, b) => a.address - b.address)) {
        if (segment.data.length === 0)
            continue;
        const run = runs.at(-1);
        if (run && segment.address < run.end)
            throw new format_error_1.FormatError(`two parts of the image overlap at ${(0, exports.hexWord)(segment.address)}`);
        if (run?.end === segment.address) {
            run.parts.push(segment.data);
            run.end = (0, exports.endOf)(segment);
        }
        else
            runs.push({ address: segment.address, end: (0, exports.endOf)(segment), parts: [segment.data] });
    }
    return runs.map(({ address, parts }) => ({ address, data: Buffer.concat(parts) }));
}
function* piecesOf({ address, data }, size) {
    for (let offset = 0; offset < data.length; offset += size)
        yield { address: address + offset, data: data.subarray(offset, offset + size) };
}
function loadableSegments(elf, fileBytes) {
    const parts = elf.sections.length > 0 ? elf.sections.filter(({ allocated }) => allocated) : elf.segments;
    const segments = parts.map(({ loadAddress, data }) => ({ address: loadAddress, data }));
    if ((0, exports.totalBytes)(segments) > fileBytes)
        throw new format_error_1.FormatError('its sections add up to more than the file');
    return joinSegments(segments);
}
const wordsOf = (bytes, wordBytes) => Array.from({ length: Math.floor(bytes.length / wordBytes) }, (_, index) => wordBytes === 4 ? bytes.readUInt32LE(index * 4) : Number(bytes.readBigUInt64LE(index * 8)));
exports.wordsOf = wordsOf;
}),
"formats/format-error": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.FormatError = void 0;
class FormatError extends Error {
    line;
    constructor(message, line) {
        super(message);
        this.line = line;
    }
}
exports.FormatError = FormatError;
}),
"formats/text/nearest": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.didYouMean = void 0;
exports.nearest = nearest;
exports.misspellingsOf = misspellingsOf;
exports.suggest = suggest;
exports.nearestLine = nearestLine;
const LONGEST_COMPARED = 80;
const [LINES_COMPARED, LONGEST_LINE] = [500, 200];
function editDistance(from, to, toPart = false) {
    let twoBack = [];
    let previous = Array.from({ length: to.length + 1 }, (_, index) => (toPart ? 0 : index));
    for (let i = 1; i <= from.length; i++) {
        const row = [i];
        for (let j = 1; j <= to.length; j++) {
            const swapped = from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
            row[j] = Math.min((previous[j] ?? Infinity) + 1, (row[j - 1] ?? Infinity) + 1, (previous[j - 1] ?? Infinity) + (from[i - 1] === to[j - 1] ? 0 : 1), swapped ? (twoBack[j - 2] ?? Infinity) + 1 : Infinity);
        }
        [twoBack, previous] = [previous, row];
    }
    return toPart ? Math.min(...previous) : (previous[to.length] ?? 0);
}
const simplify = (name) => name.slice(0, LONGEST_COMPARED).toLowerCase().replace(/[-/ ]/g, '_');
function nearest(name, candidates, count = 3) {
    const wanted = simplify(name);
    const tolerance = Math.max(2, Math.floor(wanted.length / 3));
    const scored = [];
    for (const candidate of new Set(candidates)) {
        const other = simplify(candidate);
        const overlaps = Math.min(wanted.length, other.length) > 2 && (other.includes(wanted) || wanted.includes(other));
        if (!overlaps && Math.abs(wanted.length - other.length) > tolerance)
            continue;
        const distance = editDistance(wanted, other);
        if (overlaps || distance <= tolerance)
            scored.push({ candidate, distance });
    }
    const best = scored.sort((a, b) => a.distance - b.distance)[0]?.distance ?? 0;
    return scored
        .filter(({ distance }) => distance <= best * 1.5)
        .slice(0, count)
        .map(({ candidate }) => candidate);
}
const slotOf = (code) => (code < 48 || (code | 32) > 122 ? 0 : code | 32);
function misspellingsOf(name, names) {
    const wanted = simplify(name);
    const tolerance = wanted.replace(/^config_/, '').length > 7 ? 2 : 1;
    const own = new Int16Array(128);
    for (const char of wanted)
        own[slotOf(char.charCodeAt(0))] = (own[slotOf(char.charCodeAt(0))] ?? 0) + 1;
    const left = new Int16Array(128);
    const hasTheLetters = (other) => {
        left.set(own);
        let surplus = 0;
        for (let at = 0; at < other.length && surplus <= tolerance; at++) {
            const slot = slotOf(other.charCodeAt(at));
            if (left[slot])
                left[slot]--;
            else
                surplus++;
        }
        return surplus <= tolerance;
    };
    return names
        .filter((other) => Math.abs(other.length - name.length) <= tolerance && hasTheLetters(other))
        .map((other) => ({ name: other, edits: editDistance(wanted, simplify(other)) }))
        .filter(({ edits }) => edits <= tolerance);
}
const didYouMean = (names) => names.length > 0 ? `Did you mean ${names.join(', ')}?` : undefined;
exports.didYouMean = didYouMean;
function suggest(name, candidates) {
    const guess = (0, exports.didYouMean)(nearest(name, candidates));
    if (guess)
        return guess;
    if (candidates.length === 0)
        return 'There are none.';
    const more = candidates.length > 12 ? ` and ${candidates.length - 12} more` : '';
    return `Choose from: ${candidates.slice(0, 12).join(', ')}${more}.`;
}
function nearestLine(text, lines, share) {
    const wanted = text.slice(0, LONGEST_COMPARED);
    let [best, least] = [undefined, Math.floor(wanted.length * share)];
    for (const line of [...new Set(lines)].slice(-LINES_COMPARED)) {
        const distance = editDistance(wanted, line.slice(0, LONGEST_LINE), true);
        if (distance <= least)
            [best, least] = [line, distance];
    }
    return best;
}
}),
"system/check": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.failed = exports.passed = void 0;
exports.failedWith = failedWith;
exports.attempt = attempt;
exports.checkProgram = checkProgram;
const failure_1 = require("system/failure");
const programs_1 = require("system/programs");
const passed = (name, detail) => ({ name, ok: true, detail, fix: null });
exports.passed = passed;
const failed = (name, detail, fix) => ({
    name,
    ok: false,
    detail,
    fix,
});
exports.failed = failed;
function failedWith(name, error) {
    const { message } = (0, failure_1.toFailure)(error);
    const [, cause = message, fix = 'Please report it.'] = /^(.*?\.) ([A-Z].*)/s.exec(message) ?? [];
    return { ...(0, exports.failed)(name, cause, fix), output: (0, failure_1.outputOf)(error) };
}
async function attempt(name, fix, check) {
    try {
        return await check();
    }
    catch (error) {
        return (0, exports.failed)(name, (0, failure_1.toFailure)(error).message, fix);
    }
}
async function checkProgram({ name, program, fix, minimum, env }) {
    const path = /[\\/]/.test(program) ? program : (0, programs_1.findProgram)(program, (0, programs_1.pathFolders)(env));
    if (!path)
        return (0, exports.failed)(name, `${program} is not on PATH.`, fix);
    const { ok, stdout, stderr } = await (0, programs_1.captureOutput)(path, ['--version'], { env, timeoutMs: 20_000 });
    if (!ok)
        return (0, exports.failed)(name, `${path} does not run: ${stderr.trim().split('\n').at(-1)?.slice(0, 200)}`, fix);
    const version = /\d+\.\d+(\.\d+)?/.exec(stdout.replace(/\(.*?\)/g, '') + stderr)?.[0] ?? 'unknown version';
    const isOld = minimum !== undefined && version.localeCompare(minimum, 'en', { numeric: true }) < 0;
    return isOld
        ? (0, exports.failed)(name, `${path} is ${version}; ${minimum} is needed.`, fix)
        : (0, exports.passed)(name, `${version}, ${path}`);
}
}),
"stations/images/image": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isReplaced = exports.firmwareAt = void 0;
exports.refuseImage = refuseImage;
exports.parseImage = parseImage;
exports.withoutPadding = withoutPadding;
exports.withElf = withElf;
exports.checkNotForSlot = checkNotForSlot;
exports.placedSegments = placedSegments;
exports.checkMachine = checkMachine;
const format_error_1 = require("formats/format-error");
const elf_1 = require("formats/images/elf");
const intel_hex_1 = require("formats/images/intel-hex");
const mcuboot_1 = require("formats/images/mcuboot");
const segments_1 = require("formats/images/segments");
const describe_1 = require("jobs/built/describe");
const digest_1 = require("system/digest");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const user_path_1 = require("tool/user-path");
const firmwareAt = (context, given) => (0, describe_1.describeFile)((0, user_path_1.resolveUserPath)(context, given), (file) => (0, user_path_1.mayReach)(context, file));
exports.firmwareAt = firmwareAt;
const isReplaced = ({ path, sha256: wanted }) => (0, files_1.isFile)(path) && (0, digest_1.sha256)((0, describe_1.readFirmware)(path)) !== wanted;
exports.isReplaced = isReplaced;
function refuseImage(path, why, advice = 'Build it again for this station') {
    return new failure_1.Failure('IMAGE_INVALID', `${path} ${why}, so nothing was flashed. ${advice}.`);
}
function formatOf(path, bytes, isProgram) {
    if ((0, elf_1.isElf)(bytes))
        return 'elf';
    if (isProgram)
        return 'program';
    if (/\.bin$/i.test(path))
        return 'bin';
    if (/\.i?hex$/i.test(path) || /^:[0-9a-f]{10}/i.test(bytes.toString('latin1', 0, 11)))
        return 'hex';
    throw refuseImage(path, 'is no ELF or Intel HEX file', 'Build it again; a raw image needs the ending .bin');
}
function parseImage(file, bytes, isProgram) {
    const { path, address } = file;
    const format = formatOf(path, bytes, isProgram);
    if (address !== undefined && format !== 'bin')
        throw refuseImage(path, 'is no .bin file and has addresses of its own', 'Leave address out');
    try {
        const elf = format === 'elf' ? (0, elf_1.parseElf)(bytes) : undefined;
        let segments = [{ address: address ?? 0, data: bytes }];
        if (format === 'hex')
            segments = (0, intel_hex_1.parseIntelHex)(bytes);
        else if (elf && !isProgram) {
            if (elf.type === 'other')
                throw refuseImage(path, `is an unlinked ${elf.machine} file`);
            segments = (0, segments_1.loadableSegments)(elf, bytes.length);
        }
        if (!segments[0]?.data.length)
            throw refuseImage(path, 'holds no data');
        if (elf?.bits !== 64 && segments.some((segment) => (0, segments_1.endOf)(segment) > 2 ** 32))
            throw refuseImage(path, 'would end past 4 GiB', 'Check its address');
        return { ...file, format, bytes, segments, elf, isPlaced: format !== 'bin' || address !== undefined };
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
        throw refuseImage(path, `is damaged (${error.line ? `line ${error.line}: ` : ''}${error.message})`);
    }
}
function addressFromElf({ bytes }, segments) {
    const [first, ...others] = segments.map(withoutPadding);
    const offset = first ? bytes.indexOf(first.data) : -1;
    if (!first || offset < 0 || offset > first.address)
        return undefined;
    const start = first.address - offset;
    const isThere = ({ address, data }) => bytes.subarray(address - start, address - start + data.length).equals(data);
    return others.every(isThere) ? start : undefined;
}
function withoutPadding({ address, data }) {
    const zeros = Math.max(0, data.findIndex(Boolean));
    return { address: address + zeros, data: data.subarray(zeros) };
}
function withElf(image, elfBytes) {
    try {
        const elf = (0, elf_1.parseElf)(elfBytes);
        const [code] = elf.sections
            .filter(({ executable, data }) => executable && data.length > 0)
            .sort((a, b) => b.size - a.size);
        const telling = code && withoutPadding(code).data;
        if (!telling || !image.segments.some(({ data }) => data.includes(telling)))
            return image;
        const isLinkedInPlace = !image.isPlaced && !(0, mcuboot_1.mcubootHeaderOf)(image.bytes)?.loadsToRam;
        const address = isLinkedInPlace
            ? addressFromElf(image, (0, segments_1.loadableSegments)(elf, elfBytes.length))
            : undefined;
        if (address === undefined)
            return { ...image, elf };
        return { ...image, elf, address, isPlaced: true, segments: [{ address, data: image.bytes }] };
    }
    catch (error) {
        if (error instanceof format_error_1.FormatError)
            return image;
        throw error;
    }
}
function checkNotForSlot({ path, bytes, isPlaced }) {
    if (isPlaced || !(0, mcuboot_1.mcubootHeaderOf)(bytes))
        return;
    throw refuseImage(path, 'is signed for MCUboot, and does not say where its slot is', 'Pass address, or keep its ELF beside it');
}
function placedSegments(image, flashStart) {
    if (image.isPlaced)
        return image.segments;
    checkNotForSlot(image);
    if (flashStart !== undefined)
        return [{ address: flashStart, data: image.bytes }];
    throw refuseImage(image.path, 'does not say where it goes, nor does the GDB server', 'Pass address');
}
function checkMachine({ elf, path }, wanted) {
    if (!wanted && elf && (0, elf_1.loaderOf)(elf) !== undefined)
        throw refuseImage(path, `is built for ${elf.machine} and an operating system`);
    const runs = [wanted, { aarch64: 'arm', x86_64: 'x86' }[wanted ?? '']];
    if (elf && wanted && !runs.includes(elf.machine))
        throw refuseImage(path, `is built for ${elf.machine}, and the target is ${wanted}`);
}
}),
"formats/images/elf": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.loaderOf = exports.IDENTITY_BYTES = exports.isElf = exports.ARCHITECTURES = exports.withoutThumbBit = exports.wordBytesOf = void 0;
exports.identifyElf = identifyElf;
exports.parseElf = parseElf;
const format_error_1 = require("formats/format-error");
const wordBytesOf = ({ bits }) => (bits === 64 ? 8 : 4);
exports.wordBytesOf = wordBytesOf;
const withoutThumbBit = (pointer, machine) => machine === 'arm' ? pointer - (pointer % 2) : pointer;
exports.withoutThumbBit = withoutThumbBit;
const MACHINES = {
    2: 'sparc',
    3: 'x86',
    8: 'mips',
    40: 'arm',
    62: 'x86_64',
    83: 'avr',
    94: 'xtensa',
    183: 'aarch64',
    195: 'arc',
    243: 'riscv',
};
exports.ARCHITECTURES = Object.values(MACHINES);
const FILE_TYPES = { 2: 'executable', 3: 'shared' };
const SYMBOL_KINDS = { 1: 'object', 2: 'function', 6: 'object' };
const PT_LOAD = 1;
const SHT_NULL = 0;
const SHT_SYMTAB = 2;
const SHT_NOBITS = 8;
const STT_FILE = 4;
const MAX_NAME_BYTES = 1024;
const isElf = (bytes) => bytes.toString('latin1', 0, 4) === '\x7fELF';
exports.isElf = isElf;
class Fields {
    bytes;
    layout;
    offset;
    constructor(bytes, layout, offset = 0) {
        this.bytes = bytes;
        this.layout = layout;
        this.offset = offset;
    }
    uint(size) {
        const at = this.offset;
        this.offset += size;
        if (this.offset > this.bytes.length)
            throw new format_error_1.FormatError('the ELF file is cut off inside a header');
        return this.layout.littleEndian ? this.bytes.readUIntLE(at, size) : this.bytes.readUIntBE(at, size);
    }
    word() {
        const first = this.uint(4);
        if (this.layout.bits === 32)
            return first;
        const second = this.uint(4);
        return this.layout.littleEndian ? second * 2 ** 32 + first : first * 2 ** 32 + second;
    }
}
function slice(bytes, offset, size, what) {
    if (size > 0 && offset + size > bytes.length)
        throw new format_error_1.FormatError(`the ELF file is cut off inside ${what}`);
    return bytes.subarray(offset, offset + size);
}
function nameAt(strings, offset) {
    const text = strings?.subarray(offset, offset + MAX_NAME_BYTES) ?? Buffer.alloc(0);
    const end = text.indexOf(0);
    return text.toString('utf8', 0, end < 0 ? text.length : end);
}
exports.IDENTITY_BYTES = 20;
function readIdentity(bytes) {
    if (!(0, exports.isElf)(bytes))
        throw new format_error_1.FormatError('this is not an ELF file');
    const [elfClass, byteOrder] = [bytes[4], bytes[5]];
    if ((elfClass !== 1 && elfClass !== 2) || (byteOrder !== 1 && byteOrder !== 2)) {
        throw new format_error_1.FormatError('the ELF header names no known word size or byte order');
    }
    const layout = { bits: elfClass === 1 ? 32 : 64, littleEndian: byteOrder === 1 };
    const header = new Fields(bytes, layout, 16);
    const type = FILE_TYPES[header.uint(2)] ?? 'other';
    const machineNumber = header.uint(2);
    return { ...layout, type, machine: MACHINES[machineNumber] ?? `machine ${machineNumber}` };
}
function identifyElf(start) {
    try {
        return readIdentity(start);
    }
    catch (error) {
        if (error instanceof format_error_1.FormatError)
            return undefined;
        throw error;
    }
}
function parseElf(bytes) {
    const { type, machine, ...layout } = readIdentity(bytes);
    const header = new Fields(bytes, layout, exports.IDENTITY_BYTES);
    header.uint(4);
    const [entry, segmentsAt, sectionsAt] = [header.word(), header.word(), header.word()];
    header.uint(4);
    header.uint(2);
    const table = (offset, what) => {
        const [entrySize, count] = [header.uint(2), header.uint(2)];
        return rows(slice(bytes, offset, entrySize * count, what), entrySize, layout);
    };
    const segments = table(segmentsAt, 'its program headers').flatMap((row) => readSegment(row, bytes, layout.bits));
    const headers = table(sectionsAt, 'its section headers').map((row) => readSectionHeader(row, bytes));
    const sectionNames = headers[header.uint(2)]?.data;
    const sections = headers.map(({ nameOffset, flags, address, size, data }) => {
        const home = data.length > 0 && flags & 2 ? segments.find((segment) => contains(segment.data, data)) : undefined;
        return {
            name: nameAt(sectionNames, nameOffset),
            address,
            loadAddress: home ? home.loadAddress + data.byteOffset - home.data.byteOffset : address,
            size,
            writable: (flags & 1) !== 0,
            allocated: (flags & 2) !== 0,
            executable: (flags & 4) !== 0,
            data,
        };
    });
    const readSymbols = () => {
        const symbolTable = headers.find((section) => section.type === SHT_SYMTAB);
        if (!symbolTable)
            return [];
        const names = headers[symbolTable.link]?.data;
        return rows(symbolTable.data, layout.bits === 32 ? 16 : 24, layout).flatMap((row) => {
            const { nameOffset, value, size, info, sectionIndex } = readSymbol(row, layout.bits);
            const name = nameAt(names, nameOffset);
            if (name === '' || sectionIndex === 0 || (info & 15) === STT_FILE)
                return [];
            const kind = SYMBOL_KINDS[info & 15] ?? 'other';
            const address = kind === 'function' ? (0, exports.withoutThumbBit)(value, machine) : value;
            return [{ name, address, size, kind, global: info >> 4 !== 0, section: sections[sectionIndex] }];
        });
    };
    let known;
    const symbols = () => {
        known ??= readSymbols();
        return known;
    };
    return { ...layout, type, machine, entry, sections, segments, symbols };
}
const loaderOf = ({ sections }) => sections
    .find(({ name }) => name === '.interp')
    ?.data.toString()
    .split('\0')[0];
exports.loaderOf = loaderOf;
function rows(table, rowSize, layout) {
    const length = rowSize === 0 ? 0 : Math.floor(table.length / rowSize);
    return Array.from({ length }, (_, index) => new Fields(table, layout, index * rowSize));
}
function contains(outer, inner) {
    return (inner.byteOffset >= outer.byteOffset && inner.byteOffset + inner.length <= outer.byteOffset + outer.length);
}
function readSegment(row, bytes, bits) {
    if (row.uint(4) !== PT_LOAD)
        return [];
    if (bits === 64)
        row.uint(4);
    const [offset, address, loadAddress] = [row.word(), row.word(), row.word()];
    const data = slice(bytes, offset, row.word(), 'a segment');
    return [{ address, loadAddress, memorySize: row.word(), data }];
}
function readSectionHeader(row, bytes) {
    const [nameOffset, type] = [row.uint(4), row.uint(4)];
    const [flags, address, offset, size] = [row.word(), row.word(), row.word(), row.word()];
    const storedSize = type === SHT_NOBITS || type === SHT_NULL ? 0 : size;
    const data = slice(bytes, offset, storedSize, 'a section');
    return { nameOffset, type, flags, address, size, link: row.uint(4), data };
}
function readSymbol(row, bits) {
    const nameOffset = row.uint(4);
    const early = bits === 32 ? { value: row.word(), size: row.word() } : undefined;
    const info = row.uint(1);
    row.uint(1);
    const sectionIndex = row.uint(2);
    return { nameOffset, info, sectionIndex, ...(early ?? { value: row.word(), size: row.word() }) };
}
}),
"formats/images/intel-hex": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.parseIntelHex = parseIntelHex;
exports.formatIntelHex = formatIntelHex;
const format_error_1 = require("formats/format-error");
const text_1 = require("formats/text/text");
const segments_1 = require("formats/images/segments");
const DATA = 0;
const END = 1;
const SEGMENT_BASE = 2;
const SEGMENT_START = 3;
const LINEAR_BASE = 4;
const LINEAR_START = 5;
const BANK = 0x10000;
const ROW_BYTES = 16;
const ADDRESS_SPACE = 2 ** 32;
const OVERHEAD = 5;
const checksum = (bytes) => -[...bytes].reduce((sum, byte) => sum + byte, 0) & 0xff;
function readRecord(text, line) {
    if (text.length > 2 * (255 + OVERHEAD) + 1 || !/^:(?:[0-9a-f]{2}){5,}$/i.test(text))
        throw new format_error_1.FormatError('this is no Intel HEX record', line);
    const bytes = Buffer.from(text.slice(1), 'hex');
    if (bytes.readUInt8(0) !== bytes.length - OVERHEAD)
        throw new format_error_1.FormatError('the record is not as long as it says', line);
    if (checksum(bytes) !== 0)
        throw new format_error_1.FormatError('the record has a wrong checksum', line);
    return { type: bytes.readUInt8(3), offset: bytes.readUInt16BE(1), data: bytes.subarray(4, -1) };
}
function parseIntelHex(file) {
    const text = (0, text_1.decodeText)(file);
    const content = Buffer.allocUnsafe(text.length >> 1);
    const runs = [];
    let [base, used, line, ended] = [0, 0, 0, false];
    for (const [row] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
        line++;
        const trimmed = row.trim();
        if (trimmed === '' || trimmed === '\x1a')
            continue;
        if (ended)
            throw new format_error_1.FormatError('a record follows the end-of-file record', line);
        const { type, offset, data } = readRecord(trimmed, line);
        if (type === DATA) {
            const address = base + offset;
            if ((0, segments_1.endOf)({ address, data }) > ADDRESS_SPACE)
                throw new format_error_1.FormatError('the data ends past 4 GiB', line);
            const run = runs.at(-1);
            if (run && run.address + run.to - run.from === address)
                run.to += data.length;
            else
                runs.push({ address, from: used, to: used + data.length });
            used += data.copy(content, used);
        }
        else if (type === END)
            ended = true;
        else if ((type === SEGMENT_BASE || type === LINEAR_BASE) && data.length === 2)
            base = data.readUInt16BE() * (type === LINEAR_BASE ? BANK : 16);
        else if (type !== SEGMENT_START && type !== LINEAR_START)
            throw new format_error_1.FormatError(`a record of type ${type} and length ${data.length} has no meaning`, line);
    }
    if (!ended)
        throw new format_error_1.FormatError('the file is cut off before its end-of-file record');
    return (0, segments_1.joinSegments)(runs.map(({ address, from, to }) => ({ address, data: content.subarray(from, to) })));
}
function formatRecord(type, offset, data = []) {
    const bytes = [[...data].length, offset >> 8, offset & 0xff, type, ...data];
    return `:${Buffer.from([...bytes, checksum(bytes)])
        .toString('hex')
        .toUpperCase()}\n`;
}
function formatBank({ address, data }) {
    const bank = Math.floor(address / BANK);
    const rows = [...(0, segments_1.piecesOf)({ address: address % BANK, data }, ROW_BYTES)];
    const records = rows.map((row) => formatRecord(DATA, row.address, row.data));
    return Buffer.from(formatRecord(LINEAR_BASE, 0, [bank >> 8, bank & 0xff]) + records.join(''));
}
function formatIntelHex(segments) {
    const banks = segments.flatMap(({ address, data }) => {
        const inFirst = BANK - (address % BANK);
        const rest = (0, segments_1.piecesOf)({ address: address + inFirst, data: data.subarray(inFirst) }, BANK);
        return [{ address, data: data.subarray(0, inFirst) }, ...rest];
    });
    return Buffer.concat([...banks.map(formatBank), Buffer.from(formatRecord(END, 0))]);
}
}),
"formats/images/mcuboot": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.mcubootHeaderOf = mcubootHeaderOf;
const MAGIC = 0x96f3b83d;
const RAM_LOAD_FLAG = 0x20;
const FIXED_BYTES = 32;
function mcubootHeaderOf(image) {
    if (image.length < FIXED_BYTES || image.readUInt32LE() !== MAGIC)
        return undefined;
    return { bytes: image.readUInt16LE(8), loadsToRam: (image.readUInt32LE(16) & RAM_LOAD_FLAG) !== 0 };
}
}),
"jobs/built/describe": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readFirmware = readFirmware;
exports.describeBuild = describeBuild;
exports.describeFile = describeFile;
const node_path_1 = require("node:path");
const digest_1 = require("system/digest");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const facts_1 = require("jobs/built/facts");
const layout_1 = require("jobs/built/layout");
function readFirmware(path) {
    const bytes = (0, files_1.readBytes)(path, limits_1.LIMITS.firmwareBytes);
    if (bytes)
        return bytes;
    throw new failure_1.Failure('FIRMWARE_NOT_FOUND', `${path} does not exist. Build it, or check firmware_path.`);
}
const imageFile = (path, elf, build_dir) => ({
    path,
    sha256: (0, digest_1.sha256)(readFirmware(path)),
    elf: elf === path ? undefined : elf,
    build_dir,
});
function fileForWest(imageDir, buildDir) {
    const { hex, bin, elf } = (0, facts_1.readRunners)(imageDir)?.files ?? {};
    const isPlain = (file) => file.replace(/\.\w+$/, '.elf') === elf;
    const path = [hex, bin].find((file) => file && !isPlain(file)) ?? elf;
    return path ? imageFile(path, elf, buildDir) : undefined;
}
function otherCores({ path, build_dir }) {
    if ((0, node_path_1.basename)(path) !== 'merged.hex')
        return [];
    return (0, layout_1.mergedFilesIn)((0, node_path_1.dirname)(path))
        .filter((other) => /^merged_[A-Z\d]+\.hex$/.test((0, node_path_1.basename)(other)))
        .map((other) => imageFile(other, undefined, build_dir));
}
function imagesToFlash(dir) {
    const [{ dir: imageDir, stem, main }] = (0, layout_1.imagesOf)(dir);
    const merged = ['zephyr/merged_domains.hex', 'merged.hex', 'zephyr/merged.hex']
        .map((name) => (0, node_path_1.join)(dir, name))
        .find(files_1.isFile);
    if (merged) {
        const file = imageFile(merged, main, dir);
        return { ...file, before: otherCores(file) };
    }
    if (!main)
        return undefined;
    const named = main.endsWith('.elf') ? fileForWest(imageDir, dir) : undefined;
    const file = named ?? imageFile([`${stem}.signed.hex`].find(files_1.isFile) ?? main, main, dir);
    const { flashOrder } = (0, layout_1.domainsOf)(dir);
    const at = flashOrder.indexOf(imageDir);
    const filesIn = (folders) => folders.flatMap((folder) => fileForWest(folder, dir) ?? []);
    return {
        ...file,
        before: filesIn(flashOrder.slice(0, Math.max(0, at))),
        after: filesIn(flashOrder.slice(at + 1)),
    };
}
function describeBuild(dir) {
    const images = imagesToFlash(dir);
    return images && { ...images, facts: (0, facts_1.readFacts)(dir) };
}
function describeFile(path, mayRead = () => true) {
    const isThere = (file) => (0, files_1.isFile)(file) && mayRead(file);
    const stem = path
        .slice(0, path.length - (0, node_path_1.extname)(path).length)
        .replace(/\.signed(\.confirmed|\.encrypted)*$/, '');
    const dir = [(0, node_path_1.dirname)(path), (0, node_path_1.dirname)((0, node_path_1.dirname)(path))].find((folder) => isThere((0, node_path_1.join)(folder, 'CMakeCache.txt')));
    const file = imageFile(path, [`${stem}.elf`].find(isThere), dir);
    const before = otherCores(file).filter((other) => mayRead(other.path));
    return { ...file, before, facts: dir ? (0, facts_1.readFacts)(dir) : undefined };
}
}),
"jobs/built/facts": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readRunners = readRunners;
exports.readFacts = readFacts;
const node_path_1 = require("node:path");
const words_1 = require("formats/text/words");
const devicetree_1 = require("formats/zephyr/devicetree");
const cmake_cache_1 = require("system/cmake-cache");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
const yaml_file_1 = require("system/yaml-file");
const zephyr_version_1 = require("system/zephyr-version");
const description_1 = require("jobs/built/description");
const generated_1 = require("jobs/built/generated");
const layout_1 = require("jobs/built/layout");
const ZEPHYR_USB_VENDOR = '0x2fe3';
const STM32_SLEEP_DEBUG = 'STM32_ENABLE_DEBUG_SLEEP_STOP';
function readRunners(imageDir) {
    const root = (0, yaml_file_1.readYamlFile)((0, node_path_1.join)(imageDir, 'zephyr/runners.yaml')).optional;
    if (!root)
        return undefined;
    const config = root.get('config');
    const existing = (key) => [(0, node_path_1.resolve)(imageDir, 'zephyr', config.get(key).text(''))].find(files_1.isFile);
    const argumentsOf = (runner) => root
        .get('args')
        .get(runner)
        .items()
        .flatMap((word) => (word.kind === 'scalar' ? word.text() : []));
    const names = root.get('runners').texts();
    return {
        files: { elf: existing('elf_file'), hex: existing('hex_file'), bin: existing('bin_file') },
        args: Object.fromEntries(names.map((name) => [name, argumentsOf(name)])),
        flashDefault: root.get('flash-runner').optional?.text(),
        debugDefault: root.get('debug-runner').optional?.text(),
        boardDir: config.get('board_dir').optional?.text(),
        openocd: existing('openocd'),
        openocdSearch: config.get('openocd_search').texts(),
    };
}
function printsByRtt(config) {
    const isOn = (name) => config.get(name) === 'y';
    if (!isOn('UART_CONSOLE'))
        return ['RTT_CONSOLE', 'LOG_BACKEND_RTT', 'SHELL_BACKEND_RTT'].some(isOn);
    return (['LOG_PRINTK', 'LOG_BACKEND_RTT'].every(isOn) && !['LOG_BACKEND_UART', 'SHELL_BACKEND_SERIAL'].some(isOn));
}
function readConsoleKind(imageDir, config) {
    if (printsByRtt(config))
        return { kind: 'rtt' };
    const node = (0, devicetree_1.chosenNode)((0, generated_1.readDevicetree)((0, node_path_1.join)(imageDir, 'zephyr/zephyr.dts')), 'zephyr,console');
    const compatible = node && (0, devicetree_1.stringsOf)(node, 'compatible');
    if (compatible?.includes('zephyr,cdc-acm-uart')) {
        const vendor = config.get('CDC_ACM_SERIAL_VID') ?? config.get('USB_DEVICE_VID') ?? ZEPHYR_USB_VENDOR;
        return { kind: 'usb', vendor: Number(vendor).toString(16).padStart(4, '0') };
    }
    return {
        kind: 'uart',
        baud: Number(node?.properties.get('current-speed')?.value.replace(/[<> ]/g, '')) || description_1.DEFAULT_BAUD,
        labels: node?.labels,
        compatible,
    };
}
function readEmulator(imageDir, madeIn = imageDir) {
    const rule = /^build zephyr.CMakeFiles.run_qemu .*\n\s+COMMAND = (.*)/m.exec((0, files_1.readOrEmpty)((0, node_path_1.join)(imageDir, 'build.ninja')));
    const words = (0, words_1.splitWords)(rule?.[1]?.replaceAll('$$', '$').replaceAll('\\', process.platform === 'win32' ? '/' : '\\') ?? '');
    const start = words.findIndex((word) => /qemu-system-[\w-]+(\.exe)?$|^QEMU-NOTFOUND$/.test(word));
    if (start < 0)
        return undefined;
    const end = words.indexOf('&&', start);
    const [program = '', ...options] = words.slice(start, end < 0 ? undefined : end);
    return {
        program: (0, node_path_1.basename)(program) === 'QEMU-NOTFOUND' ? undefined : program,
        options: options.map((word) => word.replaceAll(`${madeIn}/`, () => `${imageDir}/`)),
    };
}
function readFacts(buildDir) {
    const { folders, madeIn } = (0, layout_1.domainsOf)(buildDir);
    const [imageDir] = folders;
    const cache = (0, cmake_cache_1.readCMakeCache)(imageDir);
    const zephyrBase = cache.get('ZEPHYR_BASE');
    const config = (0, generated_1.finalValues)(imageDir);
    const board = cache.get('CACHED_BOARD');
    const console = readConsoleKind(imageDir, config);
    const logFormat = `LOG_BACKEND_${console.kind === 'rtt' ? 'RTT' : 'UART'}_OUTPUT`;
    const isCoded = ['DICTIONARY', 'SYST'].some((format) => config.get(`${logFormat}_${format}`) === 'y');
    return {
        board,
        target: config.get('BOARD_TARGET') ?? (config.has('SOC') ? `${board}/${config.get('SOC')}` : board),
        zephyrVersion: zephyrBase ? (0, zephyr_version_1.releaseOf)(zephyrBase) : undefined,
        settings: Object.fromEntries(description_1.BUILD_SETTINGS.map((name) => [name, cache.get(name) || undefined])),
        runners: readRunners(imageDir),
        console,
        textLogOption: isCoded ? `CONFIG_${logFormat}_TEXT` : undefined,
        sleepDebugOption: config.get(STM32_SLEEP_DEBUG) === 'n' ? `CONFIG_${STM32_SLEEP_DEBUG}` : undefined,
        emulator: cache.has('QEMU') ? readEmulator(imageDir, cache.get('CMAKE_CACHEFILE_DIR')) : undefined,
        movedFrom: madeIn && (0, paths_1.realPath)(madeIn) !== (0, paths_1.realPath)(buildDir) ? madeIn : undefined,
    };
}
}),
"formats/text/words": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.quoteWord = void 0;
exports.splitWords = splitWords;
exports.joinWords = joinWords;
const format_error_1 = require("formats/format-error");
function isEscape(next, quote, platform) {
    if (next === '' || quote === "'")
        return false;
    if (platform === 'win32')
        return next === '"';
    return quote === '' || '"\\$`\n'.includes(next);
}
function splitWords(text, platform = process.platform) {
    const words = [];
    let word;
    let quote = '';
    for (let index = 0; index < text.length; index++) {
        const char = text.charAt(index);
        const next = text.charAt(index + 1);
        if (char === '\\' && isEscape(next, quote, platform)) {
            if (next !== '\n')
                word = (word ?? '') + next;
            index++;
        }
        else if (char === quote) {
            quote = '';
        }
        else if (quote === '' && (char === '"' || char === "'")) {
            quote = char;
            word ??= '';
        }
        else if (quote === '' && ' \t\r\n'.includes(char)) {
            if (word !== undefined)
                words.push(word);
            word = undefined;
        }
        else {
            word = (word ?? '') + char;
        }
    }
    if (quote !== '')
        throw new format_error_1.FormatError(`the quote ${quote} is never closed`);
    return word === undefined ? words : [...words, word];
}
const quoteWord = (word) => `'${word.replaceAll("'", "'\\''")}'`;
exports.quoteWord = quoteWord;
function joinWords(words) {
    return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : (0, exports.quoteWord)(word))).join(' ');
}
}),
"formats/zephyr/devicetree": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.filesNamedIn = exports.aliasesOf = exports.childNodes = exports.nameInPath = exports.parentPath = exports.phandleOf = exports.statusOf = void 0;
exports.parseDevicetree = parseDevicetree;
exports.stringsOf = stringsOf;
exports.referredNode = referredNode;
exports.namesIn = namesIn;
exports.chosenNode = chosenNode;
exports.pathOfOrdinal = pathOfOrdinal;
exports.preprocessedLines = preprocessedLines;
const TOKEN = /^#(?:line)? *(\d+) "([^"\n]*)".*|^[ \t]*#(?:include|define|undef|if|ifn?def|elif|else|endif)\b.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\/\/.*|"(?:[^"\\\n]|\\.){0,4096}"|&\{[^}\n]{0,512}\}|[{};\n]|[^{};"\n/&]+|./gm;
const MAX_DEPTH = 100;
function* statements(text, firstFile) {
    let [file, line] = [firstFile, 1];
    let body = '';
    let place = { file, line };
    for (const [token, markedLine, markedFile] of text.matchAll(TOKEN)) {
        if (markedFile !== undefined)
            [file, line] = [markedFile.replaceAll('\\\\', '\\'), Number(markedLine) - 1];
        else if (token === '{' || token === '}' || token === ';') {
            yield { body: body.trim(), end: token, place };
            body = '';
        }
        else if (token === '\n' || token.startsWith('/*')) {
            line += token.split('\n').length - 1;
            if (body !== '')
                body += ' ';
        }
        else if (!/^(\/\/|\s*#(include|define|undef|if|ifn?def|elif|else|endif)\b)/.test(token) &&
            (body !== '' || token.trim() !== '')) {
            if (body === '')
                place = { file, line };
            body += token;
        }
    }
}
function parseDevicetree(text, file) {
    const nodes = new Map();
    const labelled = new Map();
    const open = [];
    const pathOf = (name) => {
        if (name.startsWith('&'))
            return /^&\{(.*)\}$/.exec(name)?.[1] ?? labelled.get(name.slice(1)) ?? name;
        return name === '/' ? name : `${open.at(-1)?.path.replace(/\/$/, '') ?? ''}/${name}`;
    };
    const deleteNode = (path) => {
        for (const other of nodes.keys())
            if (`${other}/`.startsWith(`${path}/`))
                nodes.delete(other);
        for (const [label, target] of labelled)
            if (!nodes.has(target))
                labelled.delete(label);
    };
    for (const { body, end, place } of statements(text, file)) {
        const [, deleted, subject = ''] = /^\/delete-(node|property)\/\s*(.*)/.exec(body) ?? [];
        if (end === '}')
            open.pop();
        else if (deleted === 'node')
            deleteNode(pathOf(subject));
        else if (deleted)
            open.at(-1)?.properties.delete(subject);
        else if (end === '{') {
            if (open.length > MAX_DEPTH)
                break;
            const words = body
                .replace('/omit-if-no-ref/', '')
                .split(':')
                .map((word) => word.trim());
            const path = pathOf(words.pop() ?? '');
            const node = nodes.get(path) ?? { path, labels: [], places: [], properties: new Map() };
            node.places.push(place);
            for (const label of words.filter((word) => labelled.get(word) !== path)) {
                node.labels.push(label);
                labelled.set(label, path);
            }
            nodes.set(path, node);
            open.push(node);
        }
        else if (body !== '' && !body.startsWith('/')) {
            const equals = body.indexOf('=');
            const name = equals < 0 ? body : body.slice(0, equals).trim();
            const value = equals < 0
                ? ''
                : body
                    .slice(equals + 1)
                    .trim()
                    .replace(/("[^"]*")|\s+/g, (_all, quoted) => quoted ?? ' ');
            open.at(-1)?.properties.set(name, { value, place });
        }
    }
    return [...nodes.values()];
}
function stringsOf(node, property) {
    return [...(node.properties.get(property)?.value ?? '').matchAll(/"([^"]*)"/g)].map(([, text = '']) => text);
}
const statusOf = (node) => stringsOf(node, 'status')[0] ?? 'okay';
exports.statusOf = statusOf;
function referredNode(nodes, value) {
    const name = value.replace(/[<>&{}" ]/g, '');
    return nodes.find(({ path, labels }) => path === name || labels.includes(name));
}
const phandleOf = ({ labels, path }) => `&${labels[0] ?? `{${path}}`}`;
exports.phandleOf = phandleOf;
const parentPath = (path) => path.replace(/\/[^/]*$/, '') || '/';
exports.parentPath = parentPath;
const nameInPath = (path) => path.slice(path.lastIndexOf('/') + 1);
exports.nameInPath = nameInPath;
const childNodes = (nodes, parent) => nodes.filter(({ path }) => path !== '/' && (0, exports.parentPath)(path) === parent.path);
exports.childNodes = childNodes;
function namesIn(nodes, holder) {
    const properties = nodes.find(({ path }) => path === holder)?.properties ?? [];
    return [...properties].map(([name, { value }]) => [name, value]);
}
const aliasesOf = (nodes) => [
    ...namesIn(nodes, '/aliases'),
    ...namesIn(nodes, '/chosen'),
];
exports.aliasesOf = aliasesOf;
function chosenNode(nodes, name) {
    const target = new Map(namesIn(nodes, '/chosen')).get(name);
    return target === undefined ? undefined : referredNode(nodes, target);
}
function pathOfOrdinal(header, ordinal) {
    return new RegExp(`^ \\* +${Number(ordinal)} +(/\\S*)`, 'm').exec(header)?.[1];
}
function preprocessedLines(text) {
    let [file, line] = ['', 0];
    return text.split(/\r?\n/).flatMap((source) => {
        const [, markedLine, markedFile] = /^#(?:line)? *(\d+) "([^"]*)"/.exec(source) ?? [];
        if (markedFile === undefined)
            return { file, line: line++, text: source };
        [file, line] = [markedFile.replaceAll('\\\\', '\\'), Number(markedLine)];
        return { file, line, text: '' };
    });
}
const filesNamedIn = (source) => source.match(/(?<=\/(?:incbin|include)\/[\s(]{0,9}")[^"\n]+/g) ?? [];
exports.filesNamedIn = filesNamedIn;
}),
"system/cmake-cache": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readCMakeCache = void 0;
exports.parseCMakeCache = parseCMakeCache;
const node_path_1 = require("node:path");
const files_1 = require("system/files");
function parseCMakeCache(text) {
    const entries = text.matchAll(/^(\w+):\w+=(.*)/gm);
    return new Map([...entries].map(([, name = '', value = '']) => [name, value]));
}
const readCMakeCache = (buildDir) => parseCMakeCache((0, files_1.readOrEmpty)((0, node_path_1.join)(buildDir, 'CMakeCache.txt')));
exports.readCMakeCache = readCMakeCache;
}),
"system/paths": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isNetworkPath = exports.leadsBackUp = void 0;
exports.foldersUpward = foldersUpward;
exports.realPath = realPath;
exports.isInside = isInside;
exports.absolutePath = absolutePath;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("system/files");
function foldersUpward(start) {
    const parent = (0, node_path_1.dirname)(start);
    return parent === start ? [start] : [start, ...foldersUpward(parent)];
}
const MAX_LINKS = 40;
function realPath(path, linksFollowed = 0) {
    let missing = '';
    for (let existing = (0, node_path_1.resolve)(path);; existing = (0, node_path_1.dirname)(existing)) {
        const real = (0, files_1.unlessMissing)(() => node_fs_1.realpathSync.native(existing));
        if (real !== undefined || (0, node_path_1.dirname)(existing) === existing)
            return (0, node_path_1.join)(real ?? existing, missing);
        if (linksFollowed < MAX_LINKS && (0, files_1.isLink)(existing)) {
            const target = (0, node_path_1.resolve)(realPath((0, node_path_1.dirname)(existing), linksFollowed + 1), (0, node_fs_1.readlinkSync)(existing));
            return realPath((0, node_path_1.join)(target, missing), linksFollowed + 1);
        }
        missing = (0, node_path_1.join)((0, node_path_1.basename)(existing), missing);
    }
}
function isInside(folder, path) {
    const steps = (0, node_path_1.relative)(folder, path);
    return steps !== '..' && !steps.startsWith(`..${node_path_1.sep}`) && !(0, node_path_1.isAbsolute)(steps);
}
const leadsBackUp = (link) => isInside(realPath(link), realPath((0, node_path_1.dirname)(link)));
exports.leadsBackUp = leadsBackUp;
const isNetworkPath = (path) => process.platform === 'win32' && path.startsWith('\\\\');
exports.isNetworkPath = isNetworkPath;
function absolutePath(...parts) {
    const path = (0, node_path_1.resolve)(...parts);
    if (process.platform !== 'win32' || (0, exports.isNetworkPath)(path))
        return path;
    const real = realPath(path);
    const spelt = real.toLowerCase() === path.toLowerCase() ? real : path;
    return spelt.charAt(0).toUpperCase() + spelt.slice(1);
}
}),
"system/yaml-file": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.valueOfYaml = exports.settingOfArgument = exports.Setting = void 0;
exports.readYamlFile = readYamlFile;
exports.readYamlIfSound = readYamlIfSound;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const format_error_1 = require("formats/format-error");
const value_1 = require("formats/json/value");
const nearest_1 = require("formats/text/nearest");
const text_1 = require("formats/text/text");
const parse_1 = require("formats/yaml/parse");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const NULLS = new Set(['', '~', 'null', 'Null', 'NULL']);
class Setting {
    origin;
    key;
    line;
    isWritten;
    node;
    constructor(origin, node, key = '', line = node?.line ?? 1, isWritten = node !== undefined) {
        this.origin = origin;
        this.key = key;
        this.line = line;
        this.isWritten = isWritten;
        this.node = node?.kind === 'scalar' && node.plain && NULLS.has(node.text) ? undefined : node;
    }
    get file() {
        return this.origin.file;
    }
    get kind() {
        return this.node?.kind;
    }
    get optional() {
        return this.node && this;
    }
    get(name) {
        if (this.node && this.node.kind !== 'map')
            this.refuse('must be a map of "key: value" entries');
        const entry = this.node?.entries.get(name);
        const key = this.key ? `${this.key}.${name}` : name;
        return new Setting(this.origin, entry?.value, key, entry?.line ?? this.line);
    }
    entries() {
        if (this.node && this.node.kind !== 'map')
            this.refuse('must be a map of "key: value" entries');
        return [...(this.node?.entries.keys() ?? [])].map((name) => [name, this.get(name)]);
    }
    items() {
        if (this.node && this.node.kind !== 'list')
            this.refuse('must be a list, such as [a, b]');
        return (this.node?.items ?? []).map((item, index) => new Setting(this.origin, item, `${this.key}[${index}]`));
    }
    withKeys(...names) {
        const [name, stray] = this.entries().find(([key]) => !names.includes(key)) ?? [];
        if (name !== undefined)
            stray?.refuse(`is no known key. ${(0, nearest_1.suggest)(name, names)}`);
        return this;
    }
    text(fallback) {
        if (!this.node)
            return fallback ?? this.refuse('is missing; add it');
        return this.node.kind === 'scalar'
            ? this.node.text
            : this.refuse(`must be one value, not a ${this.node.kind}`);
    }
    texts() {
        return this.items().map((item) => item.text());
    }
    number({ fallback, min = -Infinity, max = Infinity, integer = false } = {}) {
        if (!this.node && fallback !== undefined)
            return fallback;
        const text = this.text().trim();
        const value = text === '' ? Number.NaN : Number(text);
        if (!Number.isFinite(value) || (integer && !Number.isInteger(value))) {
            this.refuse(`must be a ${integer ? 'whole ' : ''}number, not "${(0, text_1.clip)(text, 40)}"`);
        }
        if (value < min)
            this.refuse(`must be at least ${min}`);
        return value > max ? this.refuse(`must be at most ${max}`) : value;
    }
    flag(fallback) {
        if (!this.node && fallback !== undefined)
            return fallback;
        if (/^(true|yes|on)$/i.test(this.text()))
            return true;
        return /^(false|no|off)$/i.test(this.text()) ? false : this.refuse('must be true or false');
    }
    choice(choices, fallback) {
        const text = this.text(fallback);
        const chosen = choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
        return chosen ?? this.refuse(`must be one of ${choices.join(', ')}, not "${(0, text_1.clip)(text, 40)}"`);
    }
    value() {
        if (this.node?.kind === 'list')
            return this.items().map((item) => item.value());
        if (this.node?.kind === 'map')
            return Object.fromEntries(this.entries().map(([key, item]) => [key, item.value()]));
        if (!this.node)
            return null;
        const parsed = this.node.plain ? (0, value_1.tryParseJson)(this.node.text) : undefined;
        return JSON.stringify(parsed) === this.node.text ? parsed : this.node.text;
    }
    path(fallback) {
        return (0, node_path_1.resolve)((0, node_path_1.dirname)(this.file), this.text(fallback).replace(/^~(?=$|[\\/])/, node_os_1.homedir));
    }
    refuse(reason) {
        const { file, code } = this.origin;
        const subject = file ? `${file}:${this.line}: ${this.key || 'the file'}` : `Argument "${this.key}"`;
        const message = `${subject} ${reason}${/[.?]$/.test(reason) ? '' : '.'}`;
        throw new failure_1.Failure(code, message, file ? { file, line: this.line } : {});
    }
}
exports.Setting = Setting;
const MAX_ARGUMENT_DEPTH = 8;
function nodeOf(value, depth = 0) {
    const line = 1;
    if (depth > MAX_ARGUMENT_DEPTH)
        throw new failure_1.Failure('INVALID_ARGUMENTS', 'An argument is nested too deeply.');
    if (Array.isArray(value))
        return { kind: 'list', line, items: value.map((item) => nodeOf(item, depth + 1)) };
    if (!(0, value_1.isObject)(value))
        return { kind: 'scalar', line, text: String(value), plain: typeof value !== 'string' };
    const given = Object.entries(value).filter(([, item]) => item !== null);
    return {
        kind: 'map',
        line,
        entries: new Map(given.map(([key, item]) => [key, { line, value: nodeOf(item, depth + 1) }])),
    };
}
const settingOfArgument = (name, value) => new Setting({ file: '', code: 'INVALID_ARGUMENTS' }, nodeOf(value), name);
exports.settingOfArgument = settingOfArgument;
const valueOfYaml = (text) => new Setting({ file: '', code: 'INVALID_ARGUMENTS' }, (0, parse_1.parseYaml)(text)).value();
exports.valueOfYaml = valueOfYaml;
function readYamlFile(file, code = 'YAML_INVALID') {
    const bytes = (0, files_1.readBytes)(file);
    const text = bytes && (code === 'CONFIG_INVALID' ? (0, text_1.decodeConfig)(bytes) : (0, text_1.decodeText)(bytes));
    try {
        return new Setting({ file, code }, text === undefined ? undefined : (0, parse_1.parseYaml)(text));
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
        throw new failure_1.Failure(code, `${file}:${error.line}: ${error.message}.`, { file, line: error.line });
    }
}
function readYamlIfSound(file, read) {
    try {
        return read(readYamlFile(file));
    }
    catch (error) {
        if (error instanceof failure_1.Failure)
            return undefined;
        throw error;
    }
}
}),
"formats/yaml/parse": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.parseYaml = parseYaml;
const cursor_1 = require("formats/yaml/cursor");
const node_1 = require("formats/yaml/node");
const scalars_1 = require("formats/yaml/scalars");
const MAX_DEPTH = 100;
const MAX_NODES = 500_000;
const INVISIBLE = [
    [/[^\t\n -\uffff]/, 'a control character is not allowed'],
    [/^ *(- *|[\w-]+: *)?\u00a0/m, 'a no-break space stands where a plain space is needed; type it again'],
];
function parseYaml(source) {
    return new Parser(new cursor_1.Cursor(source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'))).document();
}
class Parser {
    cursor;
    anchors = new Map();
    nodes = 0;
    depth = 0;
    deepest = 0;
    constructor(cursor) {
        this.cursor = cursor;
    }
    document() {
        const { cursor } = this;
        this.refuseInvisibleCharacters();
        cursor.skipToContent();
        if (cursor.column === 0 && cursor.peek() === '%') {
            if (!/^%YAML[ \t]+1\.[12]([ \t]+(#.*)?)?$/.test(cursor.takeRestOfLine())) {
                cursor.refuse('only the %YAML directive is supported');
            }
            cursor.skipToContent();
            if (!cursor.atMarker('---'))
                cursor.refuse('"---" must follow a directive');
        }
        if (cursor.atMarker('---'))
            cursor.position += 3;
        const root = this.blockNode(-1, 'inline');
        cursor.skipToContent();
        if (!cursor.atDocumentEnd)
            cursor.refuse('this line fits nothing above it; check its indentation');
        if (cursor.atMarker('...'))
            cursor.position += 3;
        cursor.skipToContent();
        if (cursor.peek() !== '')
            cursor.refuse('only one document is supported');
        return root;
    }
    refuseInvisibleCharacters() {
        const { text } = this.cursor;
        for (const [pattern, reason] of INVISIBLE) {
            const found = text.search(pattern);
            if (found >= 0)
                this.cursor.refuse(reason, text.slice(0, found).split('\n').length);
        }
    }
    blockNode(parentIndent, place) {
        const { cursor } = this;
        const line = cursor.line;
        cursor.skipToContent();
        if (cursor.atDocumentEnd)
            return this.scalar('', true, line);
        const { startsLine } = cursor;
        if (startsLine && cursor.indent <= parentIndent) {
            const isOwnList = place === 'value' && cursor.indent === parentIndent && cursor.atIndicator('-');
            return isOwnList ? this.blockList() : this.scalar('', true, line);
        }
        if (startsLine || place === 'item') {
            if (cursor.atIndicator('-'))
                return this.blockList();
            if (this.atKey())
                return this.blockMap();
        }
        if (cursor.peek() === '&') {
            return this.anchored(() => this.blockNode(parentIndent, place === 'item' ? 'inline' : place));
        }
        if (cursor.peek() === '|' || cursor.peek() === '>') {
            const start = cursor.line;
            return this.scalar((0, scalars_1.readBlockScalar)(cursor, parentIndent), false, start);
        }
        const node = this.flowNode(parentIndent, false);
        cursor.expectLineEnd();
        return node;
    }
    eachBlockEntry(readEntry, belongs) {
        const { cursor } = this;
        const indent = cursor.column;
        this.nested(() => {
            do {
                if (cursor.before.includes('\t'))
                    cursor.refuse('a tab cannot indent; use spaces');
                readEntry(indent);
                cursor.skipToContent();
                if (cursor.atDocumentEnd)
                    return;
                if (cursor.before.includes('\t'))
                    cursor.refuse('a tab cannot indent; use spaces');
                if (cursor.column > indent)
                    cursor.refuse('this line is indented more than its neighbours');
            } while (cursor.column === indent && belongs());
        });
    }
    blockList() {
        const { cursor } = this;
        const list = { kind: 'list', line: cursor.line, items: [] };
        const readItem = (indent) => {
            cursor.position++;
            list.items.push(this.blockNode(indent, 'item'));
        };
        this.eachBlockEntry(readItem, () => cursor.atIndicator('-'));
        return list;
    }
    blockMap() {
        const { cursor } = this;
        const line = cursor.line;
        const pairs = [];
        const readPair = (indent) => {
            const key = this.key();
            cursor.skipBlanks();
            cursor.position++;
            pairs.push([key, this.blockNode(indent, 'value')]);
        };
        this.eachBlockEntry(readPair, () => this.atKey() || cursor.refuse('expected "key: value"'));
        return (0, node_1.buildMap)(pairs, line);
    }
    atKey() {
        const { cursor } = this;
        const start = cursor.mark();
        if (cursor.peek() === '&')
            this.anchorName();
        cursor.skipBlanks();
        const textStart = cursor.position;
        if (cursor.peek() === '*')
            this.anchorName();
        else if (cursor.peek() === '"' || cursor.peek() === "'")
            (0, scalars_1.readQuoted)(cursor, -1);
        else if ((0, scalars_1.startsPlain)(cursor, false))
            (0, scalars_1.readPlainLine)(cursor, false);
        const hasText = cursor.position > textStart;
        cursor.skipBlanks();
        const found = hasText && cursor.line === start.line && cursor.atIndicator(':');
        cursor.rewind(start);
        return found;
    }
    key() {
        const { cursor } = this;
        cursor.skipBlanks();
        if (cursor.peek() === '&')
            return this.anchored(() => this.key());
        if (!(0, scalars_1.startsPlain)(cursor, false))
            return this.flowNode(-1, false);
        return this.scalar((0, scalars_1.readPlainLine)(cursor, false), true, cursor.line);
    }
    flowNode(parentIndent, inFlow) {
        const { cursor } = this;
        const { line } = cursor;
        const char = cursor.peek();
        if (char === '*')
            return this.alias();
        if (char === '&')
            return this.anchored(() => this.optionalFlowNode(parentIndent));
        if (char === '[')
            return this.flowList(parentIndent);
        if (char === '{')
            return this.flowMap(parentIndent);
        if (char === '"' || char === "'")
            return this.scalar((0, scalars_1.readQuoted)(cursor, parentIndent), false, line);
        if ((0, scalars_1.startsPlain)(cursor, inFlow))
            return this.scalar((0, scalars_1.readPlain)(cursor, parentIndent, inFlow), true, line);
        if (char === '!')
            cursor.refuse('tags are not supported; put the value in quotes');
        if (char === '?')
            cursor.refuse('"?" keys are not supported');
        return cursor.refuse(`a value cannot start with "${char}"; put it in quotes`);
    }
    optionalFlowNode(parentIndent) {
        const { cursor } = this;
        cursor.skipToContent();
        const isEmpty = cursor.atDocumentEnd || ',]}'.includes(cursor.peek());
        return isEmpty ? this.scalar('', true, cursor.line) : this.flowNode(parentIndent, true);
    }
    eachFlowEntry(parentIndent, add) {
        const { cursor } = this;
        const { line } = cursor;
        const open = cursor.peek();
        const close = open === '[' ? ']' : '}';
        const next = () => {
            cursor.skipToContent();
            if (cursor.atDocumentEnd)
                cursor.refuse(`"${open}" is never closed`, line);
            return cursor.peek();
        };
        cursor.position++;
        this.nested(() => {
            while (next() !== close) {
                const first = this.flowNode(parentIndent, true);
                if (next() === ':' && (open === '{' || cursor.line === first.line)) {
                    cursor.position++;
                    add(first, this.optionalFlowNode(parentIndent));
                }
                else
                    add(first);
                if (next() === ',')
                    cursor.position++;
                else if (cursor.peek() !== close)
                    cursor.refuse(`expected "," or "${close}" for the "${open}" of line ${line}`);
            }
        });
        cursor.position++;
    }
    flowList(parentIndent) {
        const list = { kind: 'list', line: this.cursor.line, items: [] };
        this.eachFlowEntry(parentIndent, (first, value) => {
            list.items.push(value ? (0, node_1.buildMap)([[first, value]], first.line) : first);
        });
        return list;
    }
    flowMap(parentIndent) {
        const { line } = this.cursor;
        const pairs = [];
        this.eachFlowEntry(parentIndent, (key, value) => pairs.push([key, value ?? this.scalar('', true, key.line)]));
        return (0, node_1.buildMap)(pairs, line);
    }
    anchorName() {
        const { cursor } = this;
        const start = ++cursor.position;
        while (!(0, cursor_1.endsWord)(cursor.peek()) && !(0, scalars_1.isFlowIndicator)(cursor.peek()))
            cursor.position++;
        if (cursor.position === start)
            cursor.refuse('an anchor needs a name; put the value in quotes');
        return cursor.text.slice(start, cursor.position);
    }
    anchored(read) {
        const { cursor, nodes, deepest } = this;
        const name = this.anchorName();
        cursor.skipBlanks();
        if (cursor.peek() === '*' || cursor.peek() === '&')
            cursor.refuse('an anchor must be followed by a value');
        this.anchors.delete(name);
        this.deepest = this.depth;
        const node = this.nested(read);
        const anchored = { node, size: this.nodes - nodes, depth: this.deepest - this.depth };
        if (!this.anchors.has(name))
            this.anchors.set(name, anchored);
        this.deepest = Math.max(deepest, this.deepest);
        return node;
    }
    alias() {
        const name = this.anchorName();
        const anchored = this.anchors.get(name);
        if (!anchored)
            return this.cursor.refuse(`no anchor "&${name}" ends above; put the value in quotes if it is text`);
        this.count(anchored.size, this.depth + anchored.depth);
        return anchored.node;
    }
    scalar(text, plain, line) {
        this.count(1, this.depth);
        return { kind: 'scalar', line, text, plain };
    }
    nested(read) {
        this.count(1, ++this.depth);
        const result = read();
        this.depth--;
        return result;
    }
    count(nodes, depth) {
        this.nodes += nodes;
        this.deepest = Math.max(this.deepest, depth);
        if (this.nodes > MAX_NODES)
            this.cursor.refuse(`the document has more than ${MAX_NODES} values`);
        if (depth > MAX_DEPTH)
            this.cursor.refuse(`the document is nested more than ${MAX_DEPTH} deep`);
    }
}
}),
"formats/yaml/cursor": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Cursor = exports.endsWord = exports.endsLine = exports.isBlank = void 0;
const format_error_1 = require("formats/format-error");
const isBlank = (char) => char === ' ' || char === '\t';
exports.isBlank = isBlank;
const endsLine = (char) => char === '\n' || char === '';
exports.endsLine = endsLine;
const endsWord = (char) => (0, exports.isBlank)(char) || (0, exports.endsLine)(char);
exports.endsWord = endsWord;
class Cursor {
    text;
    position = 0;
    line = 1;
    lineStart = 0;
    constructor(text) {
        this.text = text;
    }
    peek(ahead = 0) {
        return this.text.charAt(this.position + ahead);
    }
    get column() {
        return this.position - this.lineStart;
    }
    get before() {
        return this.text.slice(this.lineStart, this.position);
    }
    get startsLine() {
        return !/[^ \t]/.test(this.before);
    }
    get indent() {
        let end = this.lineStart;
        while (this.text[end] === ' ')
            end++;
        return end - this.lineStart;
    }
    get atDocumentEnd() {
        return this.peek() === '' || this.atMarker('---') || this.atMarker('...');
    }
    atMarker(marker) {
        return this.column === 0 && this.text.startsWith(marker, this.position) && (0, exports.endsWord)(this.peek(3));
    }
    atIndicator(char) {
        return this.peek() === char && (0, exports.endsWord)(this.peek(1));
    }
    mark() {
        return { position: this.position, line: this.line, lineStart: this.lineStart };
    }
    rewind(mark) {
        Object.assign(this, mark);
    }
    skipBlanks() {
        while ((0, exports.isBlank)(this.peek()))
            this.position++;
    }
    takeRestOfLine() {
        const start = this.position;
        const end = this.text.indexOf('\n', start);
        this.position = end < 0 ? this.text.length : end;
        return this.text.slice(start, this.position);
    }
    nextLine() {
        if (this.peek() !== '\n')
            return false;
        this.lineStart = ++this.position;
        this.line++;
        return true;
    }
    skipComment() {
        this.skipBlanks();
        if (this.peek() === '#' && (0, exports.endsWord)(this.peek(-1)))
            this.takeRestOfLine();
    }
    skipToContent() {
        do
            this.skipComment();
        while (this.nextLine());
    }
    expectLineEnd() {
        this.skipComment();
        if ((0, exports.endsLine)(this.peek()))
            return;
        if (this.peek() === ':')
            this.refuse('unexpected ":"; check the indentation, or put the value in quotes');
        this.refuse(`unexpected ${JSON.stringify(this.takeRestOfLine().slice(0, 20))} after the value`);
    }
    refuse(reason, line = this.line) {
        throw new format_error_1.FormatError(reason, line);
    }
}
exports.Cursor = Cursor;
}),
"formats/yaml/node": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildMap = buildMap;
exports.toValue = toValue;
const format_error_1 = require("formats/format-error");
function buildMap(pairs, line) {
    const entries = new Map();
    const merged = [];
    for (const [key, value] of pairs) {
        if (key.kind !== 'scalar')
            throw new format_error_1.FormatError('a list or a map cannot be a key', key.line);
        const earlier = entries.get(key.text);
        if (earlier)
            throw new format_error_1.FormatError(`the key "${key.text}" is already set on line ${earlier.line}`, key.line);
        if (key.plain && key.text === '<<')
            merged.push(value);
        else
            entries.set(key.text, { line: key.line, value });
    }
    if (merged.length > 1)
        throw new format_error_1.FormatError('"<<" appears twice; write <<: [*a, *b]', line);
    for (const source of merged.flatMap((node) => (node.kind === 'list' ? node.items : [node]))) {
        if (source.kind !== 'map')
            throw new format_error_1.FormatError('"<<" merges only maps', line);
        for (const [key, entry] of source.entries)
            if (!entries.has(key))
                entries.set(key, entry);
    }
    return { kind: 'map', line, entries };
}
function scalarValue({ text, plain, line }) {
    if (!plain)
        return text;
    if (/^(|~|null|Null|NULL)$/.test(text))
        return null;
    if (/^(true|True|TRUE)$/.test(text))
        return true;
    if (/^(false|False|FALSE)$/.test(text))
        return false;
    if (/^([-+]?\d+|0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) {
        if (Number.isSafeInteger(Number(text)))
            return Number(text);
        throw new format_error_1.FormatError('this integer is too large to read exactly; put it in quotes', line);
    }
    if (/^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/.test(text))
        return Number(text);
    if (/^[-+]?\.(inf|Inf|INF)$/.test(text))
        return text.startsWith('-') ? -Infinity : Infinity;
    return /^\.(nan|NaN|NAN)$/.test(text) ? Number.NaN : text;
}
function toValue(node) {
    if (node.kind === 'scalar')
        return scalarValue(node);
    if (node.kind === 'list')
        return node.items.map(toValue);
    return Object.fromEntries([...node.entries].map(([key, { value }]) => [key, toValue(value)]));
}
}),
"formats/yaml/scalars": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isFlowIndicator = void 0;
exports.startsPlain = startsPlain;
exports.readPlainLine = readPlainLine;
exports.readPlain = readPlain;
exports.readQuoted = readQuoted;
exports.readBlockScalar = readBlockScalar;
const cursor_1 = require("formats/yaml/cursor");
const ESCAPES = {
    '0': '\0',
    a: '\x07',
    b: '\b',
    t: '\t',
    '\t': '\t',
    n: '\n',
    v: '\v',
    f: '\f',
    r: '\r',
    e: '\x1b',
    ' ': ' ',
    '"': '"',
    '/': '/',
    '\\': '\\',
    N: '\x85',
    _: '\xa0',
    L: '\u2028',
    P: '\u2029',
};
const HEX_ESCAPE_DIGITS = { x: 2, u: 4, U: 8 };
const isFlowIndicator = (char) => char !== '' && ',[]{}'.includes(char);
exports.isFlowIndicator = isFlowIndicator;
const fold = (breaks) => (breaks === 1 ? ' ' : '\n'.repeat(breaks - 1));
function skipBreaks(cursor) {
    let breaks = 0;
    for (cursor.skipBlanks(); cursor.nextLine(); cursor.skipBlanks())
        breaks++;
    return breaks;
}
function startsPlain(cursor, inFlow) {
    const char = cursor.peek();
    if ((0, cursor_1.endsWord)(char))
        return false;
    if (!'-?:'.includes(char))
        return !',[]{}#&*!|>\'"%@`'.includes(char);
    return !(0, cursor_1.endsWord)(cursor.peek(1)) && !(inFlow && (0, exports.isFlowIndicator)(cursor.peek(1)));
}
function readPlainLine(cursor, inFlow) {
    const start = cursor.position;
    const separates = (char) => inFlow && (0, exports.isFlowIndicator)(char);
    let end = start;
    for (let char = cursor.peek(); !(0, cursor_1.endsLine)(char) && !separates(char); char = cursor.peek()) {
        if (char === ':' && ((0, cursor_1.endsWord)(cursor.peek(1)) || separates(cursor.peek(1))))
            break;
        if (char === '#' && (0, cursor_1.endsWord)(cursor.peek(-1)))
            break;
        cursor.position++;
        if (!(0, cursor_1.isBlank)(char))
            end = cursor.position;
    }
    cursor.position = end;
    return cursor.text.slice(start, end);
}
function readPlain(cursor, parentIndent, inFlow) {
    let text = readPlainLine(cursor, inFlow);
    for (;;) {
        const end = cursor.mark();
        const breaks = skipBreaks(cursor);
        const continues = breaks > 0 && !cursor.atDocumentEnd && (inFlow || cursor.indent > parentIndent);
        const more = continues ? readPlainLine(cursor, inFlow) : '';
        if (more === '') {
            cursor.rewind(end);
            return text;
        }
        text += fold(breaks) + more;
    }
}
function readEscape(cursor) {
    const letter = cursor.peek(1);
    if (letter === '\n') {
        cursor.position++;
        return '\n'.repeat(skipBreaks(cursor) - 1);
    }
    cursor.position += 2;
    const simple = ESCAPES[letter];
    if (simple !== undefined)
        return simple;
    const length = HEX_ESCAPE_DIGITS[letter] ?? 0;
    const digits = cursor.text.slice(cursor.position, cursor.position + length);
    const codePoint = /^[\da-f]+$/i.test(digits) ? Number.parseInt(digits, 16) : Infinity;
    if (codePoint > 0x10ffff) {
        cursor.refuse(`"\\${letter}" is no valid escape; use single quotes to keep backslashes`);
    }
    cursor.position += length;
    return String.fromCodePoint(codePoint);
}
function readQuoted(cursor, parentIndent) {
    const quote = cursor.peek();
    const line = cursor.line;
    const parts = [];
    const unclosed = () => cursor.refuse(`the quote ${quote} is never closed`, line);
    const special = quote === '"' ? /["\\\n]|$/g : /['\n]|$/g;
    for (cursor.position++;;) {
        special.lastIndex = cursor.position;
        const next = special.exec(cursor.text)?.index ?? unclosed();
        let end = next;
        if (cursor.text[next] === '\n')
            while (end > cursor.position && (0, cursor_1.isBlank)(cursor.text.charAt(end - 1)))
                end--;
        parts.push(cursor.text.slice(cursor.position, end));
        cursor.position = next;
        const lineBefore = cursor.line;
        if (cursor.peek() === '\\')
            parts.push(readEscape(cursor));
        else if (cursor.peek() === '\n')
            parts.push(fold(skipBreaks(cursor)));
        else if (cursor.peek() === '')
            unclosed();
        else if (quote === "'" && cursor.peek(1) === "'") {
            parts.push("'");
            cursor.position += 2;
        }
        else {
            cursor.position++;
            return parts.join('');
        }
        if (cursor.line === lineBefore)
            continue;
        const isEntry = /^(-|[^\s:]*:)(\s|$)/.test(cursor.text.slice(cursor.position, cursor.position + 200));
        if (cursor.atDocumentEnd || cursor.indent < parentIndent || (cursor.indent === parentIndent && isEntry))
            unclosed();
    }
}
function readBlockLines(cursor, parentIndent, statedIndent) {
    const lines = [];
    let indent = statedIndent;
    let widestEmpty = 0;
    for (let end = cursor.mark(); cursor.nextLine(); end = cursor.mark()) {
        const spaces = cursor.indent;
        const atEnd = cursor.atDocumentEnd;
        const line = cursor.takeRestOfLine();
        const isEmpty = spaces === line.length;
        if (atEnd || (!isEmpty && spaces < (indent ?? parentIndent + 1))) {
            if (line[spaces] === '\t')
                cursor.refuse('a tab cannot indent; use spaces');
            cursor.rewind(end);
            break;
        }
        if (indent === undefined && isEmpty)
            widestEmpty = Math.max(widestEmpty, spaces);
        else
            indent ??= spaces;
        if (indent !== undefined && widestEmpty > indent) {
            cursor.refuse('an empty line above is indented more than this text');
        }
        lines.push(indent === undefined ? '' : line.slice(indent));
    }
    return lines;
}
function foldBlock(lines) {
    let text = '';
    let previous;
    let empty = 0;
    for (const line of lines) {
        if (line === '') {
            empty++;
            continue;
        }
        if (previous === undefined)
            text += '\n'.repeat(empty);
        else if ((0, cursor_1.isBlank)(previous.charAt(0)) || (0, cursor_1.isBlank)(line.charAt(0)))
            text += '\n'.repeat(empty + 1);
        else
            text += fold(empty + 1);
        text += line;
        previous = line;
        empty = 0;
    }
    return text;
}
function readBlockScalar(cursor, parentIndent) {
    const start = cursor.text.slice(cursor.position, cursor.position + 3);
    const header = /^[|>]([1-9][-+]?|[-+][1-9]?)?/.exec(start)?.[0] ?? '';
    cursor.position += header.length;
    cursor.expectLineEnd();
    const digit = /\d/.exec(header)?.[0];
    if (digit && parentIndent < 0)
        cursor.refuse('parsers disagree on a top-level indentation digit; remove it');
    const lines = readBlockLines(cursor, parentIndent, digit ? parentIndent + Number(digit) : undefined);
    const content = lines.slice(0, lines.findLastIndex((line) => line !== '') + 1);
    const body = header.startsWith('|') ? content.join('\n') : foldBlock(content);
    if (header.includes('-'))
        return body;
    const lastBreak = content.length > 0 ? '\n' : '';
    return body + lastBreak + (header.includes('+') ? '\n'.repeat(lines.length - content.length) : '');
}
}),
"system/zephyr-version": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.versionOf = versionOf;
exports.releaseOf = releaseOf;
const node_path_1 = require("node:path");
const files_1 = require("system/files");
function versionOf(zephyrBase) {
    const text = (0, files_1.readOrEmpty)((0, node_path_1.join)(zephyrBase, 'VERSION'));
    return ['VERSION_MAJOR', 'VERSION_MINOR', 'PATCHLEVEL']
        .map((name) => new RegExp(`${name} *= *(\\d+)`).exec(text)?.[1] ?? '?')
        .join('.');
}
function releaseOf(zephyrBase) {
    const [major = NaN, minor = NaN] = versionOf(zephyrBase).split('.').map(Number);
    return Number.isNaN(major + minor) ? undefined : [major, minor];
}
}),
"jobs/built/description": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.DEFAULT_BAUD = exports.BUILD_SETTINGS = void 0;
exports.noRebuildOption = noRebuildOption;
exports.BUILD_SETTINGS = [
    'APPLICATION_SOURCE_DIR',
    'ZEPHYR_BASE',
    'SOC_SVD_FILE',
    'CMAKE_ADDR2LINE',
    'CMAKE_GDB',
    'CMAKE_GDB_NO_PY',
];
function noRebuildOption(facts) {
    const [major, minor] = facts?.zephyrVersion ?? [4, 3];
    return major * 100 + minor < 403 ? '--skip-rebuild' : '--no-rebuild';
}
exports.DEFAULT_BAUD = 115200;
}),
"jobs/built/generated": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.listedKconfigFiles = exports.devicetreeHeader = exports.generatedHeaderPaths = exports.readDevicetree = exports.finalValues = exports.valuesInConfig = exports.dotConfigOf = void 0;
exports.moduleFolders = moduleFolders;
const node_path_1 = require("node:path");
const devicetree_1 = require("formats/zephyr/devicetree");
const kconfig_1 = require("formats/zephyr/kconfig");
const files_1 = require("system/files");
const dotConfigOf = (imageDir) => (0, node_path_1.join)(imageDir, 'zephyr/.config');
exports.dotConfigOf = dotConfigOf;
const valuesInConfig = (file) => new Map((0, kconfig_1.parseAssignments)((0, files_1.readOrEmpty)(file)).map(({ name, value }) => [name, value]));
exports.valuesInConfig = valuesInConfig;
const finalValues = (imageDir) => (0, exports.valuesInConfig)((0, exports.dotConfigOf)(imageDir));
exports.finalValues = finalValues;
const readDevicetree = (file) => (0, devicetree_1.parseDevicetree)((0, files_1.readOrEmpty)(file), file);
exports.readDevicetree = readDevicetree;
const generatedHeaderPaths = (imageDir, name) => ['zephyr', '.'].map((folder) => (0, node_path_1.join)(imageDir, 'zephyr/include/generated', folder, name));
exports.generatedHeaderPaths = generatedHeaderPaths;
const devicetreeHeader = (imageDir) => (0, exports.generatedHeaderPaths)(imageDir, 'devicetree_generated.h').map(files_1.readOrEmpty).join('');
exports.devicetreeHeader = devicetreeHeader;
function moduleFolders(imageDir) {
    const rows = (0, files_1.readOrEmpty)((0, node_path_1.join)(imageDir, 'zephyr_modules.txt')).matchAll(/^"(.*?)":"(.*?)"/gm);
    return new Map([...rows].map(([, name = '', folder = '']) => [name, folder]));
}
const listedKconfigFiles = (imageDir) => (0, files_1.readOrEmpty)((0, node_path_1.join)(imageDir, 'zephyr/kconfig/sources.txt'))
    .split(/\r?\n/)
    .filter(Boolean)
    .map((file) => (0, node_path_1.resolve)(file));
exports.listedKconfigFiles = listedKconfigFiles;
}),
"formats/zephyr/kconfig": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.moduleOfFlag = exports.compatibleFlag = exports.asSymbol = exports.unquote = void 0;
exports.parseAssignments = parseAssignments;
exports.readKconfig = readKconfig;
exports.parseDefinitions = parseDefinitions;
function parseAssignments(text) {
    return text.split('\n').flatMap((source, index) => {
        const [, name, value = '', unset] = /^(?:SB_)?CONFIG_(\w+)=(.*)|^# (?:SB_)?CONFIG_(\w+) is not set/.exec(source.trim()) ?? [];
        const line = index + 1;
        if (unset)
            return [{ name: unset, value: 'n', line }];
        return name ? [{ name, value: (0, exports.unquote)(value), line }] : [];
    });
}
const unquote = (value) => value.startsWith('"') ? value.slice(1, value.lastIndexOf('"')).replace(/\\(.)/g, '$1') : value;
exports.unquote = unquote;
const asSymbol = (name) => name.toUpperCase().replace(/\W/g, '_');
exports.asSymbol = asSymbol;
const compatibleFlag = (compatible) => `DT_HAS_${(0, exports.asSymbol)(compatible)}_ENABLED`;
exports.compatibleFlag = compatibleFlag;
const moduleOfFlag = (symbol) => /^ZEPHYR_(\w+)_MODULE$/.exec(symbol)?.[1];
exports.moduleOfFlag = moduleOfFlag;
function clause(text, line) {
    const [, value = '', condition = 'y'] = /^("(?:[^"\\]|\\.)*"|.*?)(?:\s*\bif\b\s*(.*))?$/.exec(text) ?? [];
    return { value: (0, exports.unquote)(value.trim()), condition, line, text };
}
function addAttribute(definition, keyword, rest, line, blocks) {
    const type = /^(?:def_)?(bool|int|hex|string|tristate)$/.exec(keyword)?.[1];
    definition.type ??= type;
    if (keyword === 'depends')
        definition.dependencies.push(rest.replace(/^on\s+/, ''));
    else if (keyword === 'default' || keyword.startsWith('def_'))
        definition.defaults.push(clause(rest, line));
    else if (keyword === 'select')
        definition.selects.push(clause(rest, line));
    else if (keyword === 'imply')
        definition.implies.push(clause(rest, line));
    else if (keyword === 'range')
        definition.ranges.push(clause(rest, line));
    else if ((type || keyword === 'prompt') && rest !== '') {
        const { value, condition } = clause(rest, line);
        const conditions = [condition, ...blocks.flatMap(({ visibleIf }) => visibleIf ?? [])];
        const [only = 'y', ...more] = conditions.filter((each) => each !== 'y');
        definition.title = value;
        definition.prompt = more.length > 0 ? `(${[only, ...more].join(') && (')})` : only;
    }
}
function helpLines(lines, first) {
    const help = [];
    let margin;
    for (let index = first; index < lines.length; index++) {
        const text = (lines[index] ?? '').replace(/^\s+/, (blanks) => blanks.replace(/ {0,7}\t/g, '        '));
        const indent = text.search(/\S/);
        if (indent >= 0)
            margin ??= indent;
        if (indent === 0 || (indent > 0 && indent < (margin ?? 0)))
            break;
        help.push(text.slice(margin).trimEnd());
    }
    return help;
}
const TEXT_OR_COMMENT = /"(?:[^"\\]|\\.)*"|'[^']*'|#.*|\s+/g;
function* statements(text) {
    const lines = text.split(/\r?\n/);
    for (let index = 0; index < lines.length; index++) {
        const line = index + 1;
        let source = lines[index] ?? '';
        if (source === '' || source.startsWith('#'))
            continue;
        while (source.endsWith('\\'))
            source = source.slice(0, -1) + (lines[++index] ?? '');
        source = source.replace(TEXT_OR_COMMENT, (part) => (/^["']/.test(part) ? part : ' ')).trim();
        const help = source === 'help' ? helpLines(lines, index + 1) : undefined;
        index += help?.length ?? 0;
        yield { source, line, help: help?.join('\n').trim() };
    }
}
function readKconfig(text, { file, variables, onDefinition, onSource, ...scope }) {
    const blocks = [...scope.blocks];
    let current;
    const open = (name, line) => {
        const dependencies = [...new Set(blocks.flatMap((block) => block.dependencies))];
        const choice = blocks.findLast((block) => block.choice)?.choice;
        return { name, line, choice, dependencies, defaults: [], selects: [], implies: [], ranges: [] };
    };
    for (const { source, line, help } of statements(text)) {
        if (current && help)
            current.help = help;
        const expanded = source.replace(/\$[({]([\w-]+)[)}]/g, (all, name) => variables.get(name) ?? all);
        const [, variable, value = ''] = /^([\w-]+)\s*:?=\s*(.*)$/.exec(expanded) ?? [];
        const [, keyword = '', rest = ''] = /^(\w+)\s*(.*)$/.exec(expanded) ?? [];
        if (variable)
            variables.set(variable, value.replace(/^\$\(normalize_upper,(.*)\)$/, (_all, name) => (0, exports.asSymbol)(name)));
        else if (/^(menuconfig|config|configdefault)$/.test(keyword)) {
            current = open(rest, line);
            onDefinition(current);
        }
        else if (keyword === 'choice') {
            current = open(`<choice ${rest || `${file}:${line}`}>`, line);
            onDefinition(current);
            blocks.push({ dependencies: current.dependencies, choice: current.name });
        }
        else if (keyword === 'menu') {
            current = { ...open('', line), dependencies: [] };
            blocks.push({ dependencies: current.dependencies });
        }
        else if (/^(if|end(if|menu|choice)|comment|o?r?source)$/.test(keyword)) {
            current = undefined;
            if (keyword === 'if')
                blocks.push({ dependencies: [rest] });
            else if (keyword.startsWith('end'))
                blocks.pop();
            else if (keyword !== 'comment')
                onSource?.((0, exports.unquote)(rest), /^o?r/.test(keyword), blocks);
        }
        else if (keyword === 'visible')
            Object.assign(blocks.at(-1) ?? {}, { visibleIf: rest.replace(/^if\s+/, '') });
        else if (current)
            addAttribute(current, keyword, rest, line, blocks);
    }
}
function parseDefinitions(text, file = '') {
    const definitions = [];
    readKconfig(text, {
        file,
        variables: new Map(),
        blocks: [],
        onDefinition: (found) => definitions.push(found),
    });
    return definitions;
}
}),
"jobs/built/layout": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.mergedFilesIn = exports.configuredFolders = exports.imageFolders = void 0;
exports.domainsOf = domainsOf;
exports.imagesOf = imagesOf;
exports.findArtifacts = findArtifacts;
const node_path_1 = require("node:path");
const cmake_cache_1 = require("system/cmake-cache");
const files_1 = require("system/files");
const yaml_file_1 = require("system/yaml-file");
const FORMATS = ['elf', 'exe', 'hex', 'bin', 'uf2', 'signed.hex', 'signed.bin', 'map'];
function domainsOf(dir) {
    const file = (0, yaml_file_1.readYamlFile)((0, node_path_1.join)(dir, 'domains.yaml'));
    const names = file
        .get('domains')
        .items()
        .map((domain) => domain.get('name').text());
    const main = file.get('default').text(names[0] ?? '');
    const order = file.get('flash_order').optional?.texts() ?? names;
    const folderOf = (name) => (0, node_path_1.join)(dir, name);
    return {
        folders: [folderOf(main), ...names.filter((name) => name !== main).map(folderOf)],
        flashOrder: order.map(folderOf),
        madeIn: file.get('build_dir').optional?.text(),
    };
}
const imageFolders = (dir) => domainsOf(dir).folders;
exports.imageFolders = imageFolders;
const configuredFolders = (dir) => [...new Set([dir, ...(0, exports.imageFolders)(dir)])];
exports.configuredFolders = configuredFolders;
function imageIn(dir, buildDir) {
    const elf = (0, cmake_cache_1.readCMakeCache)(dir).get('BYPRODUCT_KERNEL_ELF_NAME') ?? 'zephyr.elf';
    const stem = (0, node_path_1.join)(dir, 'zephyr', (0, node_path_1.basename)(elf, '.elf'));
    const name = dir === buildDir ? undefined : (0, node_path_1.basename)(dir);
    return { name, dir, stem, main: [`${stem}.exe`, `${stem}.elf`].find(files_1.isFile) };
}
function imagesOf(dir) {
    const [first, ...others] = (0, exports.imageFolders)(dir);
    return [imageIn(first, dir), ...others.map((other) => imageIn(other, dir))];
}
const mergedFilesIn = (folder) => (0, files_1.listFolder)(folder).flatMap(({ name }) => (/^merged.*\.hex$/.test(name) ? (0, node_path_1.join)(folder, name) : []));
exports.mergedFilesIn = mergedFilesIn;
function findArtifacts(dir) {
    const images = imagesOf(dir);
    const [first = [], ...others] = images.map(({ stem }) => FORMATS.map((format) => `${stem}.${format}`).filter(files_1.isFile));
    const merged = [dir, (0, node_path_1.join)(dir, 'zephyr')].flatMap(exports.mergedFilesIn);
    return { images, all: [...first, ...merged, ...others.flat()], main: images[0].main };
}
}),
"tool/user-path": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.mayReach = mayReach;
exports.resolveUserPath = resolveUserPath;
const failure_1 = require("system/failure");
const paths_1 = require("system/paths");
const project_1 = require("system/project");
function mayReach({ project, caller }, path) {
    if (!caller.remote)
        return true;
    const roots = [project.dir, (0, project_1.defaultWorkspace)(project)].filter((root) => root !== undefined);
    if ((0, paths_1.isNetworkPath)(path) && !roots.some((root) => (0, paths_1.isInside)(root, path)))
        return false;
    const real = (0, paths_1.realPath)(path);
    if (project.secrets?.some((secret) => (0, paths_1.isInside)((0, paths_1.realPath)(secret), real)))
        return false;
    return roots.some((root) => (0, paths_1.isInside)((0, paths_1.realPath)(root), real));
}
function resolveUserPath(context, path, base = context.project.dir) {
    const absolute = (0, paths_1.absolutePath)(base, path);
    if (mayReach(context, absolute))
        return absolute;
    throw new failure_1.Failure('PATH_NOT_ALLOWED', `${path} lies outside the project and the workspace, or holds the server's secrets, so a remote caller cannot use it. Use a path inside them.`);
}
}),
"system/project": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.errorLog = exports.venvPrograms = void 0;
exports.locateProject = locateProject;
exports.isPlanted = isPlanted;
exports.findConfigFile = findConfigFile;
exports.defaultWorkspace = defaultWorkspace;
exports.statePathForWriting = statePathForWriting;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
const CONFIG_NAMES = ['bringup.yaml', 'bringup.yml', 'bringup.json'];
const STATE_MARKERS = ['.bringup', '.west', '.git'];
const SHARED = 0o1002;
function locateProject(options, env = process.env) {
    const absolute = (path) => (path ? (0, paths_1.absolutePath)(path) : undefined);
    const dir = (0, paths_1.absolutePath)(options.project || options.workspace || env.CLAUDE_PROJECT_DIR || '.');
    const named = {
        dir,
        workspace: absolute(options.workspace || env.ZEPHYR_WORKSPACE),
        configFile: absolute(options.config),
        west: options.west && /[\\/]/.test(options.west) ? (0, paths_1.absolutePath)(options.west) : options.west,
    };
    const configFile = findConfigFile(named);
    const isRoot = (folder) => STATE_MARKERS.some((name) => isThere((0, node_path_1.join)(folder, name)));
    const home = configFile ? (0, node_path_1.dirname)(configFile) : ((0, paths_1.foldersUpward)(dir).find(isRoot) ?? dir);
    return { ...named, stateDir: (0, node_path_1.join)(home, '.bringup') };
}
function isPlanted(path) {
    const { uid = 0 } = (0, node_fs_1.lstatSync)(path, { throwIfNoEntry: false }) ?? {};
    return uid !== 0 && uid !== process.getuid?.() && ((0, node_fs_1.statSync)((0, node_path_1.dirname)(path)).mode & SHARED) === SHARED;
}
const isThere = (path) => (0, node_fs_1.existsSync)(path) && !isPlanted(path);
function configIn(folder) {
    const exact = CONFIG_NAMES.map((name) => (0, node_path_1.join)(folder, name)).find(isThere);
    try {
        const name = exact
            ? undefined
            : (0, node_fs_1.readdirSync)(folder).find((each) => CONFIG_NAMES.includes(each.toLowerCase()) && isThere((0, node_path_1.join)(folder, each)));
        return name ? (0, node_path_1.join)(folder, name) : exact;
    }
    catch {
        return undefined;
    }
}
function findConfigFile(project) {
    return (project.configFile ??
        (0, paths_1.foldersUpward)(project.dir).reduce((found, folder) => found ?? configIn(folder), undefined));
}
function defaultWorkspace(project) {
    return (project.workspace ??
        (0, paths_1.foldersUpward)(project.dir).find((folder) => (0, files_1.isFolder)((0, node_path_1.join)(folder, '.west')) && !isPlanted((0, node_path_1.join)(folder, '.west'))));
}
const venvPrograms = (workspace) => (0, node_path_1.join)(workspace, '.venv', process.platform === 'win32' ? 'Scripts' : 'bin');
exports.venvPrograms = venvPrograms;
function statePathForWriting(project, ...names) {
    const ignoreFile = (0, node_path_1.join)(project.stateDir, '.gitignore');
    if (!(0, files_1.isFile)(ignoreFile)) {
        if (!(0, files_1.isFolder)((0, node_path_1.dirname)(project.stateDir))) {
            throw new failure_1.Failure('PROJECT_NOT_FOUND', `${(0, node_path_1.dirname)(project.stateDir)} is no folder. Check --project.`);
        }
        (0, files_1.writeAtomically)(ignoreFile, '*\n');
    }
    return (0, node_path_1.join)(project.stateDir, ...names);
}
const errorLog = ({ stateDir }) => (0, node_path_1.join)(stateDir, 'errors.log');
exports.errorLog = errorLog;
}),
"stations/drivers/run-command": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.withWest = void 0;
exports.westSettings = westSettings;
exports.runStationCommand = runStationCommand;
const node_path_1 = require("node:path");
const text_1 = require("formats/console/text");
const text_2 = require("formats/text/text");
const words_1 = require("formats/text/words");
const command_1 = require("jobs/command");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const programs_1 = require("system/programs");
const project_1 = require("system/project");
const OUTPUT_KEPT = 2000;
function westSettings(project) {
    const workspace = (0, project_1.defaultWorkspace)(project);
    const named = project.west && (0, node_path_1.isAbsolute)(project.west) ? [(0, node_path_1.dirname)(project.west)] : [];
    const zephyrBase = [(0, node_path_1.join)(workspace ?? project.dir, 'zephyr')].find(files_1.isFolder);
    return { folders: [...named, ...(workspace ? [(0, project_1.venvPrograms)(workspace)] : [])], zephyrBase };
}
const withWest = (env, west) => ({
    ZEPHYR_BASE: west.zephyrBase,
    ...(0, programs_1.withFoldersFirst)(env, west.folders),
});
exports.withWest = withWest;
async function runStationCommand({ words, cwd, timeoutS, advise }, { signal, env }) {
    const [program = '', ...args] = words;
    const deadline = AbortSignal.timeout(Math.ceil(timeoutS * 1000));
    const stop = new AbortController();
    for (const cause of [signal, deadline])
        cause.addEventListener('abort', () => stop.abort());
    signal.throwIfAborted();
    let tail = Buffer.alloc(0);
    const exit = await (0, command_1.runCommand)({ program, args, cwd, env }, stop.signal, {
        onOutput(_stream, chunk) {
            tail = Buffer.concat([tail, chunk]).subarray(-4 * OUTPUT_KEPT);
        },
    });
    const text = (0, text_1.cleanConsole)(tail);
    if (exit.ok && !stop.signal.aborted)
        return text;
    signal.throwIfAborted();
    const fate = deadline.aborted ? `was stopped after ${timeoutS} s` : exit.description;
    throw new failure_1.Failure(deadline.aborted ? 'STATION_TIMEOUT' : 'COMMAND_FAILED', `${(0, words_1.joinWords)(words)} ${fate}. ${advise(text, deadline.aborted)}.`, { output: (0, text_2.lastLines)(text, OUTPUT_KEPT) });
}
}),
"formats/console/text": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.cleanConsole = cleanConsole;
exports.consoleLines = consoleLines;
const terminal_1 = require("formats/console/terminal");
function cleanConsole(bytes) {
    const terminal = new terminal_1.Terminal();
    let [ended, line] = ['', ''];
    for (const piece of [...terminal.read(bytes.toString('latin1')), ...terminal.flush()])
        [ended, line] = piece.text === '\n' ? [`${ended}${line}\n`, ''] : [ended, (0, terminal_1.withPiece)(line, piece)];
    return ended + line;
}
function consoleLines(bytes, longest = 1024) {
    const lines = [];
    for (let start = 0;;) {
        const piece = bytes.toString('latin1', start, start + longest);
        const length = piece.indexOf('\n') + 1 || (0, terminal_1.wholeLength)(piece) || (piece.length === longest ? longest : 0);
        if (length === 0)
            return lines;
        lines.push({ text: cleanConsole(bytes.subarray(start, start + length)), end: start + length });
        start += length;
    }
}
}),
"formats/console/terminal": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Terminal = exports.textOfRaw = void 0;
exports.wholeLength = wholeLength;
exports.withPiece = withPiece;
const CONTROL_SEQUENCE = String.raw `\x1b\[(?:[0-9;:]{0,32}[mH]|\d{0,4}[A-DJK]|\?\d{1,4}[hl]|6n|[su]|[0-?]{0,32})`;
const WINDOW_TITLE = String.raw `\x1b\]\d{1,4};[^\x07\x1b\r\n]{0,255}(?:\x07|\x1b\\)`;
const SHORT_ESCAPE = String.raw `\x1b(?:[()][0AB]|[78])`;
const MULTIBYTE = String.raw `[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}`;
const TOKEN = new RegExp([String.raw `[\t -~]+`, CONTROL_SEQUENCE, WINDOW_TITLE, SHORT_ESCAPE, MULTIBYTE, '[^]'].join('|'), 'g');
const UNFINISHED = new RegExp([
    String.raw `\x1b(?:\[[0-?]{0,32}|\]\d{0,4}|\]\d{1,4};[^\x07\x1b\r\n]{0,255}\x1b?|[()])?$`,
    String.raw `(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$`,
].join('|'));
const LONGEST_TOKEN = 270;
const MAX_INDENT = 200;
const textOfRaw = (raw) => Buffer.from(raw, 'latin1').toString();
exports.textOfRaw = textOfRaw;
function wholeLength(raw) {
    return raw.length - (UNFINISHED.exec(raw.slice(-LONGEST_TOKEN))?.[0].length ?? 0);
}
class Terminal {
    unfinished = '';
    column = 0;
    hasReturned = false;
    read(bytes) {
        const input = this.unfinished + bytes;
        const whole = wholeLength(input);
        const pieces = this.split(input.slice(0, whole), this.unfinished.length);
        const waiting = input.slice(Math.max(whole, this.unfinished.length));
        this.unfinished = input.slice(whole);
        return waiting ? [...pieces, { text: '', raw: waiting }] : pieces;
    }
    flush() {
        const { unfinished } = this;
        this.unfinished = '';
        return this.split(unfinished, unfinished.length);
    }
    split(input, alreadyGiven) {
        return Array.from(input.matchAll(TOKEN), ({ 0: token, index }) => ({
            ...this.interpret(token),
            raw: token.slice(Math.max(0, alreadyGiven - index)),
        }));
    }
    interpret(token) {
        if (token === '\n')
            return this.feedLine();
        if (token === '\r')
            return this.leaveLine();
        if (token === '\b')
            return this.erase(1);
        if (token.startsWith('\x1b['))
            return this.moveCursor(token.slice(-1), Number.parseInt(token.slice(2), 10));
        if (token.startsWith('\x1b'))
            return { text: '' };
        const isAscii = token < '\x7f' && token >= ' ';
        return this.print(isAscii ? token : (0, exports.textOfRaw)(token).replace(/[^\P{Cc}\t]/gu, ''));
    }
    moveCursor(direction, count) {
        if (direction === 'D')
            return this.erase(count || 1);
        if (direction === 'C')
            return this.print(' '.repeat(Math.min(count || 1, MAX_INDENT)));
        return 'ABH'.includes(direction) ? this.leaveLine() : { text: '' };
    }
    print(text) {
        this.column += text.length;
        if (text)
            this.hasReturned = false;
        return { text };
    }
    erase(count) {
        const erased = Math.min(count, this.column);
        this.column -= erased;
        return { text: '', erased };
    }
    leaveLine() {
        if (this.column === 0)
            return { text: '' };
        [this.column, this.hasReturned] = [0, true];
        return { text: '\n' };
    }
    feedLine() {
        const text = this.hasReturned ? '' : '\n';
        [this.column, this.hasReturned] = [0, false];
        return { text };
    }
}
exports.Terminal = Terminal;
function withPiece(text, piece) {
    if (!piece.erased)
        return text + piece.text;
    return text.slice(0, Math.max(text.length - piece.erased, text.lastIndexOf('\n') + 1));
}
}),
"jobs/command": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.runCommand = runCommand;
const failure_1 = require("system/failure");
const start_program_1 = require("system/start-program");
const DRAIN_MS = 500;
function describeExit(code, signal) {
    return {
        ok: code === 0,
        started: true,
        description: signal ? `was ended by ${signal}` : `exited with code ${code}`,
    };
}
function describeNoStart(error) {
    const description = (0, failure_1.errorCode)(error) === 'ENOENT' ? 'was not found' : `could not be started (${(0, failure_1.errorMessage)(error)})`;
    return { ok: false, started: false, description };
}
async function runCommand({ program, args, cwd, env, onData }, signal, observer) {
    signal.throwIfAborted();
    const { child, tree, end, finish } = (0, start_program_1.startProgram)(program, args, {
        cwd,
        env,
        stdio: ['ignore', 'pipe', 'pipe'],
    });
    const exited = new Promise((resolve) => {
        child.on('error', (error) => resolve(describeNoStart(error)));
        child.on('exit', (code, endedBy) => resolve(describeExit(code, endedBy)));
    });
    if (!tree)
        return exited;
    const closed = new Promise((resolve) => child.on('close', resolve));
    let onAbort = () => { };
    const aborted = new Promise((resolve) => {
        onAbort = () => resolve(undefined);
        signal.addEventListener('abort', onAbort);
    });
    observer.onStart?.(tree);
    child.stdout?.on('data', onData ?? ((chunk) => observer.onOutput('stdout', chunk)));
    child.stderr?.on('data', (chunk) => observer.onOutput('stderr', chunk));
    const exit = await Promise.race([exited, aborted]);
    signal.removeEventListener('abort', onAbort);
    await (exit ? finish() : end());
    await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, DRAIN_MS).unref())]);
    child.stdout?.destroy();
    child.stderr?.destroy();
    return exited;
}
}),
"system/start-program": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.startProgram = startProgram;
const node_child_process_1 = require("node:child_process");
const process_identity_1 = require("system/process-identity");
const process_tree_1 = require("system/process-tree");
const programs_1 = require("system/programs");
const watchdog_1 = require("./watchdog");
const isWindows = process.platform === 'win32';
const watchdogFor = (marker) => (isWindows ? undefined : (0, watchdog_1.startWatchdog)(marker));
function startProgram(program, args, options = {}) {
    const marker = `BRINGUP_TREE_${(0, process_identity_1.randomWord)()}`;
    const env = { ...(0, programs_1.withUtf8Output)(options.env), [marker]: '1' };
    const invocation = (0, programs_1.invocationOf)(program, args, { cwd: options.cwd, env });
    const watchdog = watchdogFor(marker);
    let child;
    try {
        child = (0, node_child_process_1.spawn)(invocation.file, invocation.args, {
            ...options,
            ...invocation.options,
            env,
            detached: !isWindows,
        });
    }
    catch (error) {
        watchdog?.dismiss();
        throw error;
    }
    const { pid } = child;
    if (pid === undefined) {
        watchdog?.dismiss();
        return { child, tree: undefined, end: async () => { }, finish: async () => { } };
    }
    watchdog?.follow(pid);
    const tree = { pid, started: (0, process_identity_1.identify)(pid)?.started ?? process_identity_1.UNKNOWN_START, pid_space: (0, process_identity_1.pidSpace)(), marker };
    let ending;
    const endOnce = (work) => {
        ending ??= Promise.resolve(work()).then(() => watchdog?.dismiss());
        return ending;
    };
    const killIfRunning = () => child.exitCode === null && child.signalCode === null && (0, process_tree_1.killProcess)(pid);
    const mayHaveLeftSome = () => !isWindows && (child.exitCode !== 0 || (0, process_tree_1.signalProcess)(-pid, 0));
    return {
        child,
        tree,
        end: (graceMs = process_tree_1.GRACE_MS) => endOnce(() => (isWindows ? killIfRunning() : (0, process_tree_1.endMembers)(tree, graceMs))),
        finish: () => endOnce(() => mayHaveLeftSome() && (0, process_tree_1.endMembers)({ pid }, process_tree_1.GRACE_MS)),
    };
}
}),
"stations/drivers/settings": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readTimeouts = exports.readSeconds = void 0;
exports.readEndpoint = readEndpoint;
const LONGEST_S = 2_000_000;
const readSeconds = (setting, fallback, min = 0.05) => setting.number({ fallback, min, max: LONGEST_S });
exports.readSeconds = readSeconds;
function readEndpoint(setting, fallback) {
    const host = setting.get('host').text(fallback.host);
    if (!/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i.test(host))
        setting.get('host').refuse('must be a bare host name or address, with the port under port:');
    const port = setting.get('port').number({ fallback: fallback.port, min: 1, max: 65535, integer: true });
    return { host, port };
}
const readTimeouts = (setting, fallback) => ({
    timeoutS: (0, exports.readSeconds)(setting.get('timeout'), fallback),
    flashTimeoutS: (0, exports.readSeconds)(setting.get('flash_timeout'), 120),
});
exports.readTimeouts = readTimeouts;
}),
"stations/drivers/console/driver": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.consoleDriver = void 0;
const check_1 = require("system/check");
const failure_1 = require("system/failure");
const serial_1 = require("system/serial");
const dial_1 = require("stations/drivers/dial");
const run_command_1 = require("stations/drivers/run-command");
const settings_1 = require("stations/drivers/settings");
const rtt_1 = require("stations/drivers/console/rtt");
const stream_1 = require("stations/drivers/console/stream");
const DIAL_S = 5;
const serialConsole = ({ device, baud, isShared, pythonFolders }) => Object.assign(new stream_1.StreamConsole(device, () => (0, serial_1.openSerial)(device, baud, pythonFolders)), {
    device,
    isShared,
});
function examine(settings) {
    if (!('device' in settings) || process.platform === 'win32')
        return [
            (0, check_1.passed)('console', 'Not tried, since opening it can change the target. station_connect opens it.'),
        ];
    try {
        (0, serial_1.checkSerialDevice)(settings.device);
        return [(0, check_1.passed)('console', `${settings.device} is there, and you may open it.`)];
    }
    catch (error) {
        return [
            (0, check_1.failed)('console', `${settings.device}: ${(0, failure_1.errorMessage)(error)}.`, 'Check console: in the config.'),
        ];
    }
}
exports.consoleDriver = {
    key: 'console',
    read(setting, project) {
        if (setting.get('rtt').flag(false)) {
            setting.withKeys('rtt');
            return { rtt: true };
        }
        if (!setting.get('device').isWritten)
            return (0, settings_1.readEndpoint)(setting.withKeys('host', 'port', 'device', 'rtt'), { host: 'localhost' });
        setting.withKeys('device', 'baud', 'shared', 'rtt');
        const device = setting.get('device');
        const [, port] = /^(?:\\\\\.\\)?(COM\d+)$/i.exec(device.text()) ?? [];
        return {
            device: port?.toUpperCase() ?? device.path(),
            pythonFolders: port ? (0, run_command_1.westSettings)(project).folders : undefined,
            baud: setting.get('baud').number({ fallback: 115200, min: 1, integer: true }),
            isShared: setting.get('shared').flag(false),
        };
    },
    examine,
    conflict(settings, { probe, simulator, pool }) {
        if ('rtt' in settings)
            return probe?.canWrite || pool
                ? undefined
                : 'needs a debugger that can write memory, for RTT. Add gdb: to the station';
        return simulator && `is not needed, since the ${simulator.kind} has its own. Remove it`;
    },
    parts(settings, station, { probe }) {
        if ('device' in settings)
            return { console: serialConsole(settings) };
        if ('port' in settings)
            return { console: new stream_1.StreamConsole((0, dial_1.describeEndpoint)(settings), () => (0, dial_1.dial)(settings, DIAL_S)) };
        return { console: probe && new rtt_1.RttConsole(station, probe) };
    },
};
}),
"system/serial": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.checkSerialDevice = checkSerialDevice;
exports.openSerial = openSerial;
exports.serialAdvice = serialAdvice;
exports.pulseResetLine = pulseResetLine;
const node_fs_1 = require("node:fs");
const node_stream_1 = require("node:stream");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const programs_1 = require("system/programs");
const serial_bridge_1 = require("system/serial-bridge");
const POLL_MS = 4;
const RAW_8N1 = ['raw', '-echo', '-iexten', 'cs8', '-parenb', '-cstopb', '-crtscts', 'clocal', '-hupcl'];
class SerialPort extends node_stream_1.Duplex {
    file;
    buffer = Buffer.allocUnsafe(16_384);
    constructor(file) {
        super({ allowHalfOpen: false });
        this.file = file;
    }
    attempt(step) {
        if (this.destroyed)
            return;
        try {
            step();
        }
        catch (error) {
            if ((0, failure_1.errorCode)(error) === 'EAGAIN')
                setTimeout(() => this.attempt(step), POLL_MS);
            else
                this.destroy(error);
        }
    }
    _read() {
        this.attempt(() => {
            const length = (0, node_fs_1.readSync)(this.file, this.buffer);
            this.push(length > 0 ? Buffer.from(this.buffer.subarray(0, length)) : null);
        });
    }
    _write(chunk, _encoding, done) {
        let sent = 0;
        this.attempt(() => {
            while (sent < chunk.length)
                sent += (0, node_fs_1.writeSync)(this.file, chunk, sent);
            done();
        });
    }
    _destroy(error, done) {
        (0, node_fs_1.closeSync)(this.file);
        done(error);
    }
}
async function makeRaw(device, baud) {
    const deviceFlag = process.platform === 'linux' ? '-F' : '-f';
    const { ok, stderr } = await (0, programs_1.captureOutput)('stty', [deviceFlag, device, String(baud), ...RAW_8N1], {
        timeoutMs: 5000,
    });
    if (!ok)
        throw new Error(stderr.trim().split('\n')[0]);
}
function checkSerialDevice(device) {
    try {
        (0, node_fs_1.accessSync)(device, node_fs_1.constants.R_OK | node_fs_1.constants.W_OK);
    }
    catch (error) {
        throw (0, failure_1.errorCode)(error) === 'EACCES' ? new Error(`permission denied. ${serialAdvice(device)}`) : error;
    }
    if (!(0, node_fs_1.statSync)(device).isCharacterDevice())
        throw new Error('it is no serial device');
}
async function openSerial(device, baud, pythonFolders = []) {
    if (process.platform === 'win32')
        return (0, serial_bridge_1.bridgeSerial)(device, baud, pythonFolders);
    checkSerialDevice(device);
    await makeRaw(device, baud);
    const file = (0, node_fs_1.openSync)(device, node_fs_1.constants.O_RDWR | node_fs_1.constants.O_NOCTTY | node_fs_1.constants.O_NONBLOCK);
    try {
        if (process.platform !== 'linux')
            await makeRaw(device, baud);
        return new SerialPort(file);
    }
    catch (error) {
        (0, node_fs_1.closeSync)(file);
        throw error;
    }
}
function serialAdvice(device) {
    const gid = String((0, files_1.statOf)(device)?.gid);
    const groups = (0, files_1.readOrEmpty)('/etc/group')
        .split('\n')
        .map((line) => line.split(':'));
    const group = groups.find((fields) => fields[2] === gid)?.[0] ?? 'dialout';
    if (group === 'root')
        return 'It belongs to root. Give it to a group of yours with a udev rule, and plug it in again';
    return `Run "sudo usermod -aG ${group} $USER", and log in again`;
}
const SET_LINES = `import fcntl, os, struct, sys, termios
port = os.open(sys.argv[1], os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
fcntl.ioctl(port, termios.TIOCMBIC, struct.pack('I', termios.TIOCM_DTR))
fcntl.ioctl(port, getattr(termios, sys.argv[2]), struct.pack('I', termios.TIOCM_RTS))`;
async function pulseResetLine(device, env, meanwhile) {
    const setRts = (request) => (0, programs_1.captureOutput)('python3', ['-I', '-c', SET_LINES, device, request], { env, timeoutMs: 5000 });
    if ((await setRts('TIOCMBIS')).ok)
        await meanwhile().finally(() => setRts('TIOCMBIC'));
}
}),
"system/serial-bridge": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.bridgeSerial = bridgeSerial;
const node_child_process_1 = require("node:child_process");
const node_events_1 = require("node:events");
const node_path_1 = require("node:path");
const node_stream_1 = require("node:stream");
const programs_1 = require("system/programs");
const BRIDGE = `import os, sys, threading
try:
    import serial
except ImportError:
    sys.exit(f'pyserial is missing. Run: {sys.executable} -m pip install pyserial')
port = serial.Serial(sys.argv[1], int(sys.argv[2]))
def send():
    try:
        while data := sys.stdin.buffer.raw.read(4096):
            port.write(data)
    finally:
        os._exit(0)
threading.Thread(target=send, daemon=True).start()
data = b'+'
while True:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
    data = port.read(port.in_waiting or 1)`;
async function bridgeSerial(device, baud, pythonFolders) {
    const [python] = (0, programs_1.pythonsIn)(pythonFolders);
    if (!python)
        throw new Error('a COM port needs Python with pyserial, and no Python was found');
    const args = ['-E', '-X', 'utf8', '-c', BRIDGE, device, String(baud)];
    const child = (0, node_child_process_1.spawn)(python, args, { cwd: (0, node_path_1.dirname)(python), windowsHide: true });
    let errors = '';
    child.stderr.setEncoding('utf8').on('data', (text) => {
        errors += text;
    });
    const closed = (0, node_events_1.once)(child, 'close');
    const [greeting] = await Promise.race([(0, node_events_1.once)(child.stdout, 'data'), closed]);
    if (!Buffer.isBuffer(greeting))
        throw new Error(errors.trim().split('\n').at(-1));
    const port = new node_stream_1.Duplex({
        allowHalfOpen: false,
        read: () => { },
        write: (chunk, _encoding, done) => child.stdin.write(chunk, done),
        destroy(error, done) {
            child.kill();
            void closed.then(() => done(error));
        },
    });
    port.push(greeting.subarray(1));
    child.stdin.on('error', () => { });
    child.stdout.on('data', (chunk) => port.push(chunk)).on('end', () => port.push(null));
    return port;
}
}),
"stations/drivers/dial": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeEndpoint = void 0;
exports.dial = dial;
const node_net_1 = require("node:net");
const failure_1 = require("system/failure");
const describeEndpoint = ({ host, port }) => `${host.includes(':') ? `[${host}]` : host}:${port}`;
exports.describeEndpoint = describeEndpoint;
function dial({ host, port }, timeoutS) {
    return new Promise((resolve, reject) => {
        const socket = (0, node_net_1.connect)({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: 5000 });
        const timer = setTimeout(() => socket.destroy(new Error(`no answer in ${timeoutS} s`)), timeoutS * 1000);
        socket.on('error', (error) => reject(new Error((0, failure_1.errorCode)(error) ?? error.message)));
        socket.on('close', () => clearTimeout(timer));
        socket.on('connect', () => {
            clearTimeout(timer);
            resolve(socket);
        });
    });
}
}),
"stations/drivers/console/rtt": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.RttConsole = void 0;
const node_stream_1 = require("node:stream");
const promises_1 = require("node:timers/promises");
const failure_1 = require("system/failure");
const copies_1 = require("stations/images/copies");
const rtos_1 = require("stations/target/rtos");
const rtt_1 = require("stations/target/rtt");
const target_record_1 = require("stations/target-record");
const dial_1 = require("stations/drivers/dial");
const stream_1 = require("stations/drivers/console/stream");
const POLL_MS = 10;
const HALTING_POLL_MS = 100;
const DIAL_S = 5;
class RttConsole {
    station;
    probe;
    needsProbe = true;
    inFlightMs = 2 * POLL_MS;
    output;
    served;
    unsent = Buffer.alloc(0);
    known;
    constructor(station, probe) {
        this.station = station;
        this.probe = probe;
    }
    get inUse() {
        return this.output !== undefined || this.served !== undefined;
    }
    async open(sink, call) {
        const { sha256, channel, mayHalt } = this.image();
        if (!sha256 && !this.probe.inUse)
            return;
        const core = await this.probe.attach(call);
        const endpoint = this.probe.rttEndpoint?.();
        if (endpoint) {
            this.served ??= new stream_1.StreamConsole((0, dial_1.describeEndpoint)(endpoint), () => (0, dial_1.dial)(endpoint, DIAL_S));
            return this.served.open(sink);
        }
        if (!channel)
            throw this.unreachable(sha256
                ? 'the image has no _SEGGER_RTT. Build it with CONFIG_RTT_CONSOLE=y, and keep its ELF beside it'
                : 'no ELF says where it is. Flash the image first');
        if (!core.readsLive && !core.isEmulated && !mayHalt)
            throw this.unreachable('this debugger must halt the core for that. Set halt_to_watch: true, if the firmware can bear it');
        if (this.output)
            return;
        this.output = new node_stream_1.PassThrough();
        sink.capture(this.output);
        void this.follow(this.output, core, channel, sink);
    }
    async send(bytes) {
        if (this.served)
            await this.served.send(bytes);
        else
            this.unsent = Buffer.concat([this.unsent, bytes]);
    }
    async beforeBoot(core) {
        await this.close();
        await this.image().channel?.invalidate(core);
    }
    async close() {
        await this.served?.close();
        this.output?.end();
        [this.output, this.served, this.unsent] = [undefined, undefined, Buffer.alloc(0)];
    }
    image() {
        const sha256 = (0, target_record_1.readTargetRecord)(this.station).image?.sha256;
        if (this.known && this.known.sha256 === sha256)
            return this.known;
        const symbols = (0, copies_1.lastSymbols)(this.station);
        this.known = {
            sha256,
            channel: rtt_1.RttChannel.of(symbols),
            mayHalt: (0, rtos_1.mayHaltToWatch)(this.station.haltToWatch, symbols),
        };
        return this.known;
    }
    async follow(output, core, channel, sink) {
        const exchange = async () => {
            if (this.output !== output)
                return;
            output.write(await channel.read(core));
            if (this.unsent.length === 0)
                return;
            const taken = await channel.write(core, this.unsent);
            this.unsent = this.unsent.subarray(taken);
        };
        try {
            for (; this.output === output; await (0, promises_1.setTimeout)(core.readsLive || core.isEmulated ? POLL_MS : HALTING_POLL_MS))
                await core.together(exchange);
        }
        catch (error) {
            if (this.output !== output)
                return;
            this.output = undefined;
            sink.interrupt(this.unreachable((0, failure_1.errorMessage)(error).replace(/\.$/, '')));
        }
    }
    unreachable(why) {
        return new failure_1.Failure('STATION_UNREACHABLE', `The RTT console cannot be read: ${why}.`);
    }
}
exports.RttConsole = RttConsole;
}),
"stations/images/copies": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.symbolsOf = exports.copyPath = void 0;
exports.stageFirmware = stageFirmware;
exports.recordOf = recordOf;
exports.removeOtherCopies = removeOtherCopies;
exports.lastFirmware = lastFirmware;
exports.lastSymbols = lastSymbols;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const describe_1 = require("jobs/built/describe");
const digest_1 = require("system/digest");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const station_1 = require("stations/station");
const symbols_1 = require("stations/target/symbols");
const target_record_1 = require("stations/target-record");
const image_1 = require("stations/images/image");
const copyPath = (station, { path, sha256 }) => (0, station_1.stationPath)(station, 'image', sha256 + (/^\.\w{1,8}$/.exec((0, node_path_1.extname)(path))?.[0] ?? ''));
exports.copyPath = copyPath;
const symbolsPath = (station, { sha256 }) => (0, station_1.stationPath)(station, 'image', `${sha256}-symbols.elf`);
const symbolsOf = (station, image) => image.elf &&
    new symbols_1.Symbols((image.format === 'elf' ? exports.copyPath : symbolsPath)(station, image), image.elf, image);
exports.symbolsOf = symbolsOf;
const readIfThere = (path) => path && (0, files_1.isFile)(path) ? (0, files_1.readBytes)(path, limits_1.LIMITS.firmwareBytes) : undefined;
function stageImage(station, file, isProgram) {
    const { path, address, build_dir, facts } = file;
    const bytes = (0, describe_1.readFirmware)(path);
    if ((0, digest_1.sha256)(bytes) !== file.sha256)
        throw new failure_1.Failure('IMAGE_REPLACED', `${path} has been replaced meanwhile. Build again, then flash.`);
    const bare = (0, image_1.parseImage)({ path, sha256: file.sha256, address, build_dir, facts }, bytes, isProgram);
    const elfBytes = bare.elf ? undefined : readIfThere(file.elf);
    const image = elfBytes ? (0, image_1.withElf)(bare, elfBytes) : bare;
    (0, files_1.writeAtomically)((0, exports.copyPath)(station, image), bytes, { durable: false });
    if (isProgram)
        (0, node_fs_1.chmodSync)((0, exports.copyPath)(station, image), 0o755);
    if (elfBytes && image.elf)
        (0, files_1.writeAtomically)(symbolsPath(station, image), elfBytes, { durable: false });
    return image;
}
function stageFirmware(station, file, isProgram) {
    const stage = (other) => stageImage(station, other, isProgram);
    const main = stage(file);
    return { main, images: [...(file.before ?? []).map(stage), main, ...(file.after ?? []).map(stage)] };
}
function recordOf({ main, images }) {
    const stored = ({ path, sha256, address, build_dir, facts }) => ({
        path,
        sha256,
        address,
        build_dir,
        facts,
    });
    return { image: stored(main), images: images.length > 1 ? images.map(stored) : undefined };
}
function removeOtherCopies(station) {
    const { image, images = image ? [image] : [] } = (0, target_record_1.readTargetRecord)(station);
    for (const { name } of (0, files_1.listFolder)((0, station_1.stationPath)(station, 'image'))) {
        if (!images.some((kept) => name.startsWith(kept.sha256)))
            (0, node_fs_1.rmSync)((0, station_1.stationPath)(station, 'image', name), { force: true });
    }
}
function readCopy(station, file, isProgram) {
    const bytes = readIfThere((0, exports.copyPath)(station, file));
    if (!bytes || (0, digest_1.sha256)(bytes) !== file.sha256)
        throw new failure_1.Failure('STATE_DAMAGED', `${(0, exports.copyPath)(station, file)} is damaged or gone. Flash the image again.`);
    const image = (0, image_1.parseImage)(file, bytes, isProgram);
    const elfBytes = readIfThere(symbolsPath(station, file));
    return elfBytes ? (0, image_1.withElf)(image, elfBytes) : image;
}
function lastFirmware(station, isProgram) {
    const { image, images } = (0, target_record_1.readTargetRecord)(station);
    if (!image)
        return undefined;
    const main = readCopy(station, image, isProgram);
    const read = (other) => other.sha256 === image.sha256 ? main : readCopy(station, other, isProgram);
    return { main, images: images?.map(read) ?? [main] };
}
function lastSymbols(station) {
    const main = lastFirmware(station, false)?.main;
    return main && (0, exports.symbolsOf)(station, main);
}
}),
"stations/target/symbols": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Symbols = exports.holds = void 0;
const call_frames_1 = require("formats/images/call-frames");
const elf_1 = require("formats/images/elf");
const segments_1 = require("formats/images/segments");
const nearest_1 = require("formats/text/nearest");
const text_1 = require("formats/text/text");
const demangle_1 = require("system/demangle");
const failure_1 = require("system/failure");
const holds = ({ address, size }, at) => at >= address && at < address + size;
exports.holds = holds;
class Symbols {
    path;
    elf;
    origin;
    variables;
    stacks;
    all;
    functions;
    byName;
    constructor(path, elf, origin) {
        this.path = path;
        this.elf = elf;
        this.origin = origin;
        const all = elf.symbols().filter(({ name }) => !name.startsWith('$'));
        const inSource = (0, demangle_1.demangle)(all.map(({ name }) => name), () => this.buildSetting('CMAKE_ADDR2LINE'));
        this.all = all.map((symbol) => ({ ...symbol, name: inSource.get(symbol.name) ?? symbol.name }));
        this.byName = new Map(this.all.toReversed().map((symbol) => [symbol.name, symbol]));
        this.functions = this.all.filter(({ kind }) => kind === 'function').sort((a, b) => a.address - b.address);
        this.variables = this.all.filter(({ kind, section }) => kind === 'object' && section?.writable);
        this.stacks = this.variables.filter(({ name }) => /stack/i.test(name));
    }
    get hasDebugInfo() {
        return this.elf.sections.some(({ name }) => /^\.z?debug_info$/.test(name));
    }
    find(name) {
        return this.byName.get(name);
    }
    constant(name) {
        return this.find(name)?.address;
    }
    buildSetting(name) {
        return this.origin.facts?.settings[name];
    }
    named(name) {
        const exact = this.all.filter((symbol) => symbol.name === name);
        const found = exact.length > 0 ? exact : this.all.filter((other) => other.name.replace(/\.\d+$/, '') === name);
        const chosen = found.find(({ global }) => global) ?? (found.length === 1 ? found[0] : undefined);
        if (chosen)
            return chosen;
        if (found.length > 1) {
            const places = found.slice(0, 8).map(({ address }) => (0, segments_1.hexWord)(address));
            throw new failure_1.Failure('SYMBOL_AMBIGUOUS', `Several files have a static "${name}", at ${places.join(', ')}. Pass one of those addresses.`);
        }
        const close = (0, nearest_1.nearest)(name, this.all.map((symbol) => symbol.name));
        const guess = close.length > 0 ? `Did you mean ${close.join(', ')}? ` : '';
        const advice = `${guess}station_eval reads locals and members.`;
        throw new failure_1.Failure('SYMBOL_NOT_FOUND', `The image last flashed has no symbol "${(0, text_1.clip)(name, 60)}". ${advice}`);
    }
    functionNames(address) {
        const start = this.functions.findLast((symbol) => symbol.address <= address)?.address;
        const covers = ({ address: from, size, section }) => from === start && address < (size > 0 ? from + size : (section?.address ?? 0) + (section?.size ?? 0));
        return this.functions.filter(covers).map(({ name }) => name);
    }
    functionStartingAt(address) {
        return this.functions.find((symbol) => symbol.address === address);
    }
    variableAt(address) {
        return this.variables.find((variable) => (0, exports.holds)(variable, address));
    }
    stackAt(address) {
        return this.stacks.find((stack) => (0, exports.holds)(stack, address));
    }
    hasText(text) {
        return this.elf.sections.some(({ allocated, data }) => allocated && data.includes(text));
    }
    bytesOf(name) {
        const { address = 0, size, section } = this.find(name) ?? {};
        return section?.data.subarray(address - section.address).subarray(0, size);
    }
    halfwordAt(address) {
        const section = this.elf.sections.find(({ executable, address: start, data }) => executable && address >= start && address + 2 <= start + data.length);
        return section?.data.readUInt16LE(address - section.address);
    }
    frameRule(address) {
        const section = this.elf.sections.find(({ name }) => name === '.debug_frame');
        return section && (0, call_frames_1.frameRuleAt)(section.data, address, (0, elf_1.wordBytesOf)(this.elf));
    }
}
exports.Symbols = Symbols;
}),
"formats/images/call-frames": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.frameRuleAt = frameRuleAt;
const format_error_1 = require("formats/format-error");
const dwarf_reader_1 = require("formats/images/dwarf-reader");
const CIE_ID = 0xffffffff;
const GENERAL_REGISTERS = 32;
const copy = (rule) => ({ ...rule, saved: new Map(rule.saved) });
class Interpreter {
    distance;
    rule = { register: 0, offset: 0, saved: new Map() };
    initial = this.rule;
    remembered = [];
    codeUnit;
    dataUnit;
    constructor(common, distance) {
        this.distance = distance;
        common.uint(4);
        const version = common.uint(1);
        if (common.uint(1) !== 0)
            throw new format_error_1.FormatError('the call frame information is augmented');
        if (version >= 4)
            common.uint(2);
        this.codeUnit = common.leb();
        this.dataUnit = common.leb(true);
        common.leb();
        this.run(common);
        this.initial = copy(this.rule);
    }
    run(code) {
        while (!code.done && this.distance >= 0) {
            const byte = code.uint(1);
            if (byte >> 6 === 1)
                this.advance(byte & 0x3f);
            else if (byte >> 6 === 2)
                this.save(byte & 0x3f, code.leb());
            else if (byte >> 6 === 3)
                this.restore(byte & 0x3f);
            else
                this.runExtended(byte, code);
        }
    }
    runExtended(opcode, code) {
        const { rule } = this;
        if (opcode === 0x02 || opcode === 0x03 || opcode === 0x04)
            this.advance(code.uint(opcode === 0x04 ? 4 : opcode === 0x03 ? 2 : 1));
        else if (opcode === 0x05 || opcode === 0x11)
            this.save(code.leb(), code.leb(opcode === 0x11));
        else if (opcode === 0x06)
            this.restore(code.leb());
        else if (opcode === 0x07 || opcode === 0x08)
            rule.saved.delete(code.leb());
        else if (opcode === 0x0a)
            this.remembered.push(copy(rule));
        else if (opcode === 0x0b)
            this.rule = this.remembered.pop() ?? rule;
        else if (opcode === 0x0c)
            [rule.register, rule.offset] = [code.leb(), code.leb()];
        else if (opcode === 0x0d)
            rule.register = code.leb();
        else if (opcode === 0x0e)
            rule.offset = code.leb();
        else if (opcode === 0x13)
            rule.offset = code.leb(true) * this.dataUnit;
        else if (opcode !== 0x00)
            throw new format_error_1.FormatError(`call frame instruction ${opcode} is not supported`);
    }
    advance(units) {
        this.distance -= units * this.codeUnit;
    }
    save(register, units) {
        if (register < GENERAL_REGISTERS)
            this.rule.saved.set(register, units * this.dataUnit);
    }
    restore(register) {
        const offset = this.initial.saved.get(register);
        if (offset === undefined)
            this.rule.saved.delete(register);
        else
            this.rule.saved.set(register, offset);
    }
}
function frameRuleAt(section, address, wordBytes = 4) {
    try {
        for (const entries = new dwarf_reader_1.DwarfReader(section); !entries.done;) {
            const entry = entries.entry();
            const commonAt = entry.done ? CIE_ID : entry.uint(4);
            if (commonAt === CIE_ID)
                continue;
            const [start, size] = [entry.word(wordBytes), entry.word(wordBytes)];
            if (start === 0 || address < start || address >= start + size)
                continue;
            const interpreter = new Interpreter(new dwarf_reader_1.DwarfReader(section, commonAt).entry(), address - start);
            interpreter.run(entry);
            return interpreter.rule;
        }
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
    }
    return undefined;
}
}),
"formats/images/dwarf-reader": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.DwarfReader = void 0;
const format_error_1 = require("formats/format-error");
class DwarfReader {
    bytes;
    at;
    constructor(bytes, at = 0) {
        this.bytes = bytes;
        this.at = at;
    }
    get done() {
        return this.at >= this.bytes.length;
    }
    uint(size) {
        if (this.at + size > this.bytes.length)
            throw new format_error_1.FormatError('the debugging information is cut off');
        this.at += size;
        return this.bytes.readUIntLE(this.at - size, size);
    }
    word(size) {
        const low = this.uint(4);
        return size === 4 ? low : low + this.uint(4) * 2 ** 32;
    }
    leb(signed = false) {
        for (let value = 0, scale = 1;; scale *= 128) {
            const byte = this.uint(1);
            value += (byte & 0x7f) * scale;
            if (byte < 0x80)
                return signed && byte & 0x40 ? value - scale * 128 : value;
        }
    }
    text() {
        const start = this.at;
        while (this.uint(1) !== 0)
            ;
        return this.bytes.toString('utf8', start, this.at - 1);
    }
    rest() {
        return new DwarfReader(this.bytes, this.at);
    }
    entry() {
        const length = this.uint(4);
        this.at += length;
        return new DwarfReader(this.bytes.subarray(this.at - length, this.at));
    }
}
exports.DwarfReader = DwarfReader;
}),
"system/demangle": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.demangle = demangle;
const node_child_process_1 = require("node:child_process");
const limits_1 = require("system/limits");
const programs_1 = require("system/programs");
const PROGRAMS = ['c++filt', 'llvm-cxxfilt', 'arm-none-eabi-c++filt'];
const isMangled = (symbol) => /^_Z[\w.$]+$/.test(symbol);
function demangle(symbols, addr2line) {
    const mangled = symbols.filter(isMangled);
    if (mangled.length === 0)
        return new Map();
    const own = addr2line?.()?.replace(/addr2line(?=(\.exe)?$)/, 'c++filt');
    const program = [own, ...PROGRAMS.map((name) => (0, programs_1.findProgram)(name))].find((path) => path && /filt(\.exe)?$/.test(path) && (0, programs_1.isExecutable)(path));
    if (!program)
        return new Map();
    const { status, stdout } = (0, node_child_process_1.spawnSync)(program, ['--no-strip-underscore'], {
        input: `${mangled.join('\n')}\n`,
        encoding: 'utf8',
        maxBuffer: 256 * limits_1.MiB,
        timeout: 20_000,
        windowsHide: true,
    });
    const names = status === 0 ? stdout.replaceAll('(anonymous namespace)::', '').split(/\r?\n/) : [];
    return new Map(mangled.map((symbol, index) => [symbol, names[index] || symbol]));
}
}),
"stations/target-record": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readTargetRecord = readTargetRecord;
exports.updateTargetRecord = updateTargetRecord;
const facts_1 = require("jobs/built/facts");
const records_1 = require("system/records");
const station_1 = require("stations/station");
const isWhole = (image) => typeof image?.path === 'string' && /^[0-9a-f]{64}$/.test(image.sha256);
function withFacts(image) {
    try {
        return image.facts || !image.build_dir ? image : { ...image, facts: (0, facts_1.readFacts)(image.build_dir) };
    }
    catch {
        return image;
    }
}
function readTargetRecord(station) {
    const stored = (0, records_1.readCache)((0, station_1.stationPath)(station, 'target.json'), ({ boot_cursor, image, images = [] }) => Number.isSafeInteger(boot_cursor) && (image === undefined || isWhole(image)) && images.every(isWhole));
    if (!stored)
        return { boot_cursor: 0, halted: false };
    return stored.image ? { ...stored, image: withFacts(stored.image) } : stored;
}
function updateTargetRecord(station, change) {
    const record = { ...readTargetRecord(station), ...change };
    (0, records_1.writeRecord)((0, station_1.stationPath)(station, 'target.json'), record, { durable: false });
}
}),
"stations/target/rtos": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.mayHaltToWatch = exports.isThreadEntry = exports.rtosOf = void 0;
const kernel_1 = require("stations/target/zephyr/kernel");
const rtosOf = (symbols) => symbols && kernel_1.Zephyr.in(symbols);
exports.rtosOf = rtosOf;
const isThreadEntry = (name) => name === kernel_1.Zephyr.threadEntry;
exports.isThreadEntry = isThreadEntry;
const mayHaltToWatch = (configured, symbols) => configured ?? !(0, exports.rtosOf)(symbols)?.hasRadio;
exports.mayHaltToWatch = mayHaltToWatch;
}),
"stations/target/zephyr/kernel": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Zephyr = void 0;
const elf_1 = require("formats/images/elf");
const heaps_1 = require("stations/target/zephyr/heaps");
const hosted_threads_1 = require("stations/target/zephyr/hosted-threads");
const names_1 = require("stations/target/zephyr/names");
const overflow_1 = require("stations/target/zephyr/overflow");
const stack_peaks_1 = require("stations/target/zephyr/stack-peaks");
const stack_use_1 = require("stations/target/zephyr/stack-use");
const state_1 = require("stations/target/zephyr/state");
const thread_list_1 = require("stations/target/zephyr/thread-list");
const threads_1 = require("stations/target/zephyr/threads");
const HALT = 'arch_system_halt';
const FATAL_ERROR = { kind: 'fatal_error' };
const RADIO_OPTIONS = ['BT', 'IEEE802154', 'WIFI', 'LORA', 'MPSL', 'ESB'].map((name) => `CONFIG_${name}`);
const MARKS = [names_1.THREAD_ENTRY, names_1.MAIN_THREAD, HALT, 'z_cstart', 'CONFIG_ARCH', ...RADIO_OPTIONS];
class Zephyr {
    symbols;
    static threadEntry = names_1.THREAD_ENTRY;
    threadEntry = names_1.THREAD_ENTRY;
    outermost = [names_1.THREAD_ENTRY, 'z_cstart'];
    startUp = [names_1.THREAD_ENTRY, 'bg_thread_main'];
    lastWords = new Map([HALT, names_1.FATAL_HANDLER, 'k_fatal_halt'].map((name) => [name, FATAL_ERROR]));
    halt = HALT;
    hostedInterrupt = names_1.HOSTED_INTERRUPT;
    mainThread;
    idleStack;
    interruptStack;
    constructor(symbols) {
        this.symbols = symbols;
        this.mainThread = symbols.find(names_1.MAIN_THREAD);
        this.idleStack = symbols.find(names_1.IDLE_STACK);
        this.interruptStack = symbols.find(names_1.INTERRUPT_STACK);
    }
    static in(symbols) {
        return MARKS.some((name) => symbols.find(name)) ? new Zephyr(symbols) : undefined;
    }
    get fatalError() {
        const { symbols } = this;
        const address = symbols.find('CONFIG_ZTEST') ? undefined : symbols.find(names_1.FATAL_HANDLER)?.address;
        return address && (0, elf_1.withoutThumbBit)(address, symbols.elf.machine);
    }
    get hasRadio() {
        return RADIO_OPTIONS.some((option) => this.symbols.find(option));
    }
    get deferredLog() {
        const delayMs = this.symbols.constant('CONFIG_LOG_PROCESS_THREAD_SLEEP_MS');
        const startMs = this.symbols.constant('CONFIG_LOG_PROCESS_THREAD_STARTUP_DELAY_MS');
        return delayMs ? { delayMs, startMs, counter: this.symbols.find('buffered_cnt') } : undefined;
    }
    get knowsEveryWaker() {
        return (0, state_1.knowsEveryWaker)(this.symbols);
    }
    get whyNoThreads() {
        return this.mainThread
            ? "Zephyr's threads are read on Cortex-M and RISC-V only."
            : 'This Zephyr image has no threads (CONFIG_MULTITHREADING=n).';
    }
    savedAt(member) {
        const { symbols } = this;
        return symbols.constant(`__struct_arch_esf_${member}`) ?? symbols.constant(`__z_arch_esf_t_${member}`);
    }
    currentThread(memory) {
        return (0, thread_list_1.currentThread)(memory, this.symbols);
    }
    async isIdle(memory) {
        const idle = this.symbols.find(names_1.IDLE_THREADS);
        return idle !== undefined && (await this.currentThread(memory)) === idle.address;
    }
    async threadName(address, types, memory) {
        const layout = memory && (await (0, thread_list_1.threadLayout)(this.symbols, types));
        const thread = layout && (await memory.bytes(address, layout.size));
        return (thread && (0, threads_1.givenName)(thread, layout)) ?? (0, threads_1.variableName)(address, this.symbols, types);
    }
    async readThreads(unwinder, naming, running) {
        const { symbols } = this;
        const layout = await (0, thread_list_1.threadLayout)(symbols, naming.types);
        if (!layout)
            return undefined;
        const reading = { ...naming, symbols, layout, memory: unwinder };
        const found = await (0, threads_1.readThreads)(reading, running);
        return { ...found, measureStacks: () => (0, stack_use_1.measureStacks)(reading, found.threads) };
    }
    readHostedThreads(program, naming) {
        return (0, hosted_threads_1.readHostedThreads)(program, this.symbols, naming);
    }
    readState(memory, naming, threads) {
        return (0, state_1.readState)({ ...naming, memory, symbols: this.symbols }, threads);
    }
    async isIdleForGood(memory) {
        return (await this.isIdle(memory)) && (0, state_1.staysIdle)(memory, this.symbols);
    }
    readStackPeaks(core, memory) {
        return (0, stack_peaks_1.readStackPeaks)(core, memory, this.symbols);
    }
    glanceAtStacks(unwinder) {
        return (0, stack_peaks_1.glanceAtStacks)(unwinder, this.symbols);
    }
    readHeapLedger(memory) {
        return (0, heaps_1.readHeapLedger)(memory, this.symbols);
    }
    heapsIn(ledger, reader) {
        return (0, heaps_1.heapsIn)(ledger, this.symbols, reader);
    }
    logLevelOf(module) {
        const { symbols } = this;
        if (!symbols.find('CONFIG_LOG'))
            return 0;
        const level = symbols.bytesOf(`log_const_${module}`)?.[(0, elf_1.wordBytesOf)(symbols.elf)];
        return level === undefined
            ? undefined
            : Math.min(level, symbols.constant('CONFIG_LOG_MAX_LEVEL') ?? level);
    }
    findOverflow(unwinder, frames) {
        return (0, overflow_1.findOverflow)(unwinder, this.symbols, frames);
    }
    overflowAt(sp) {
        return (0, overflow_1.overflowAt)(sp, this.symbols);
    }
}
exports.Zephyr = Zephyr;
}),
"stations/target/zephyr/heaps": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readHeapLedger = readHeapLedger;
exports.heapsIn = heapsIn;
const elf_1 = require("formats/images/elf");
const segments_1 = require("formats/images/segments");
const types_1 = require("stations/target/types");
const HEAP_LEDGER = 'bringup_heaps';
const MAX_HEAPS = 16;
const [HEAD_WORDS, HEAP_WORDS, BLOCK_WORDS] = [2, 6, 4];
const KNOWN_AS = { _system_heap: 'k_malloc', z_malloc_heap: 'malloc' };
const rowsOf = (words, count, width) => Array.from({ length: count }, (_, index) => words.slice(index * width, (index + 1) * width));
async function byLine(blocks, symbols, reader) {
    const callOf = (address) => ({
        address,
        within: (0, elf_1.withoutThumbBit)(address, symbols.elf.machine) - 1,
    });
    const callers = new Map();
    for (const [, , size = 0, caller = 0] of blocks) {
        const { count = 0, bytes = 0 } = callers.get(caller) ?? {};
        callers.set(caller, { count: count + 1, bytes: bytes + size });
    }
    await reader.prepare([...callers.keys()].map(callOf));
    const lines = new Map();
    for (const [caller, own] of callers) {
        const frames = await reader.framesAt([callOf(caller)]);
        const { file = null, line = null } = reader.ownFrame(frames) ?? frames.at(-1) ?? {};
        const before = lines.get(`${file}:${line}`);
        const bytes = (before?.bytes ?? 0) + own.bytes;
        lines.set(`${file}:${line}`, { file, line, blocks: (before?.blocks ?? 0) + own.count, bytes });
    }
    return [...lines.values()].sort((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0));
}
async function readHeapLedger(memory, symbols) {
    const { wordBytes } = memory;
    const { address, size = 0 } = symbols.find(HEAP_LEDGER) ?? {};
    const blocks = address && (await memory.word(address + wordBytes));
    if (!address || blocks === undefined)
        return undefined;
    return memory.bytes(address, Math.min(size, (HEAD_WORDS + MAX_HEAPS * HEAP_WORDS + blocks * BLOCK_WORDS) * wordBytes));
}
async function heapsIn(ledger, symbols, reader) {
    const [heapCount = Infinity, blockCount = 0, ...words] = (0, segments_1.wordsOf)(ledger, (0, elf_1.wordBytesOf)(symbols.elf));
    const listed = words.slice(MAX_HEAPS * HEAP_WORDS);
    if (heapCount > MAX_HEAPS || blockCount * BLOCK_WORDS > listed.length)
        return undefined;
    const blocks = rowsOf(listed, blockCount, BLOCK_WORDS);
    const heaps = [];
    for (const [address = 0, size = 0, used = 0, peak = 0, failed = 0, unlisted = 0] of rowsOf(words, heapCount, HEAP_WORDS)) {
        const name = address ? ((await (0, types_1.objectName)(address, symbols)) ?? (0, segments_1.hexWord)(address)) : 'malloc';
        const live = await byLine(blocks.filter(([heap]) => heap === address), symbols, reader);
        const isKnown = address !== 0 || unlisted === 0;
        heaps.push({
            name: KNOWN_AS[name] ?? name,
            size: address ? size : null,
            used: isKnown ? used : null,
            peak: isKnown ? peak : null,
            failed,
            live: unlisted > 0 ? [...live, { file: null, line: null, blocks: unlisted, bytes: null }] : live,
        });
    }
    return heaps;
}
}),
"stations/target/types": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.objectName = objectName;
async function objectName(address, symbols, types, shownAs) {
    const holder = symbols.variableAt(address);
    if (!holder)
        return undefined;
    const [name, offset] = [shownAs ?? holder.name, address - holder.address];
    return (await types?.kernelObjectAt(holder.name, offset)) ?? (offset > 0 ? `${name}+${offset}` : name);
}
}),
"stations/target/zephyr/hosted-threads": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readHostedThreads = readHostedThreads;
const names_1 = require("stations/target/zephyr/names");
const thread_list_1 = require("stations/target/zephyr/thread-list");
const threads_1 = require("stations/target/zephyr/threads");
const STARTER = 'nct_thread_starter';
async function readHostedThreads(program, symbols, naming) {
    if (!symbols.find(STARTER))
        return [];
    const layout = await (0, thread_list_1.threadLayout)(symbols, naming.types);
    const statusAt = await naming.types?.offsetOf('struct k_thread', 'callee_saved.thread_status');
    if (layout?.state === undefined || statusAt === undefined)
        return [];
    const current = await (0, thread_list_1.currentThread)(program, symbols);
    const seen = [];
    for (const id of program.threadIds) {
        const status = await program.numberIn(id, STARTER, 'tt_el->payload');
        for (const pointer of status ? await program.pointersTo(status) : []) {
            const address = pointer - statusAt;
            const bytes = await program.bytes(address, layout.size);
            if (!bytes || (0, threads_1.hasEnded)(bytes, layout.state))
                continue;
            const frames = await program.framesOf(id);
            const hasStarted = frames.some((frame) => frame.function === names_1.THREAD_ENTRY);
            seen.push({
                id,
                address,
                bytes,
                isCurrent: address === current,
                hasStarted,
                frames: hasStarted ? frames : [],
            });
            break;
        }
    }
    return (0, threads_1.summarise)(seen, { ...naming, symbols, layout, memory: program });
}
}),
"stations/target/zephyr/names": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.HOSTED_INTERRUPT = exports.UNCLEARED = exports.FATAL_HANDLER = exports.INTERRUPT_STACK = exports.IDLE_STACK = exports.IDLE_THREADS = exports.MAIN_THREAD = exports.THREAD_ENTRY = void 0;
exports.THREAD_ENTRY = 'z_thread_entry';
exports.MAIN_THREAD = 'z_main_thread';
exports.IDLE_THREADS = 'z_idle_threads';
exports.IDLE_STACK = 'z_idle_stacks';
exports.INTERRUPT_STACK = 'z_interrupt_stacks';
exports.FATAL_HANDLER = 'z_fatal_error';
exports.UNCLEARED = /noinit|stacks/;
exports.HOSTED_INTERRUPT = 'posix_irq_handler';
}),
"stations/target/zephyr/thread-list": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.waitQueueOf = exports.MAX_THREADS = void 0;
exports.threadLayout = threadLayout;
exports.completeLayout = completeLayout;
exports.currentThread = currentThread;
exports.possibleOwners = possibleOwners;
exports.findThreads = findThreads;
const elf_1 = require("formats/images/elf");
const segments_1 = require("formats/images/segments");
const limits_1 = require("system/limits");
const core_1 = require("stations/parts/core");
const symbols_1 = require("stations/target/symbols");
const names_1 = require("stations/target/zephyr/names");
const SEARCH_BYTES = 16 * limits_1.KiB;
exports.MAX_THREADS = 200;
const STATE_BYTES = 12;
const DUMMY = 1;
const PENDED_ON_WORD = 2;
const OWNER_WORDS = [2, 3, 4, 5];
const PUBLISHED = { list: 2, next: 4, state: 5, priority: 7, name: 9 };
function publishedOffsets(symbols) {
    const table = symbols.bytesOf('_kernel_thread_info_offsets');
    if (!table)
        return {};
    const words = (0, segments_1.wordsOf)(table, (0, elf_1.wordBytesOf)(symbols.elf));
    return Object.fromEntries(Object.entries(PUBLISHED).map(([member, index]) => [member, words[index]]));
}
async function threadLayout(symbols, types) {
    const [size, saved] = [
        symbols.find(names_1.MAIN_THREAD)?.size,
        symbols.constant('___thread_t_callee_saved_OFFSET'),
    ];
    const options = symbols.constant('___thread_base_t_user_options_OFFSET');
    if (!size || saved === undefined || options === undefined)
        return undefined;
    const member = async (name) => types?.offsetOf('struct k_thread', name);
    return {
        size,
        saved,
        options,
        state: await member('base.thread_state'),
        priority: await member('base.prio'),
        name: await member('name'),
        stackInfo: symbols.constant('___thread_t_stack_info_OFFSET') ?? (await member('stack_info')),
        next: await member('next_thread'),
        list: await types?.offsetOf('struct z_kernel', 'threads'),
        ...publishedOffsets(symbols),
    };
}
function completeLayout(layout, threads, symbols) {
    const { options } = layout;
    const idle = threads.find(({ address }) => address === symbols.find(names_1.IDLE_THREADS)?.address);
    const lowest = symbols.constant('CONFIG_NUM_PREEMPT_PRIORITIES');
    const priority = layout.priority ?? (idle && [options + 2, options + 4].find((at) => idle.bytes[at] === lowest));
    const isState = (at) => at !== priority &&
        threads.some(({ bytes }) => bytes[at]) &&
        threads.every(({ bytes }) => !((bytes[at] ?? 0) & DUMMY));
    const following = Array.from({ length: STATE_BYTES }, (_, index) => options + 1 + index);
    return { state: layout.state ?? following.find(isState) ?? options + 1, priority };
}
async function currentThread(memory, symbols) {
    const kernel = symbols.find('_kernel')?.address;
    const [cpus, current] = [
        symbols.constant('___kernel_t_cpus_OFFSET'),
        symbols.constant('___cpu_t_current_OFFSET'),
    ];
    return kernel === undefined || current === undefined
        ? undefined
        : memory.word(kernel + (cpus ?? 0) + current);
}
const possibleStacks = (symbols) => symbols.variables.filter((variable) => symbols.stacks.includes(variable) || names_1.UNCLEARED.test(variable.section?.name ?? ''));
function holders(symbols, threadSize) {
    let bytes = 0;
    return symbols.variables
        .filter((variable) => variable.size >= threadSize && !symbols.stacks.includes(variable))
        .sort((a, b) => a.size - b.size)
        .filter(({ size }) => {
        bytes += size;
        return bytes <= SEARCH_BYTES;
    });
}
async function candidates(unwinder, symbols, layout) {
    const { core, rules, wordBytes } = unwinder;
    const pointerAt = layout.saved + rules.savedStackPointer(symbols) * wordBytes;
    const stacks = possibleStacks(symbols);
    const found = [];
    for (const { address, size } of holders(symbols, layout.size)) {
        const content = (0, segments_1.wordsOf)((await (0, core_1.readIfMapped)(core, address, size)) ?? Buffer.of(), wordBytes);
        for (const [index, word] of content.entries()) {
            const offset = index * wordBytes - pointerAt;
            if (offset >= 0 && offset + layout.size <= size && stacks.some((stack) => (0, symbols_1.holds)(stack, word)))
                found.push(address + offset);
        }
    }
    return found;
}
async function listed(unwinder, symbols, { list, next }) {
    const found = [];
    if (list === undefined || next === undefined)
        return found;
    let thread = await unwinder.word((symbols.find('_kernel')?.address ?? Number.NaN) + list);
    while (thread && !found.includes(thread) && found.push(thread) < exports.MAX_THREADS)
        thread = await unwinder.word(thread + next);
    return found;
}
async function savedChain(unwinder, bytes, layout) {
    const saved = (0, segments_1.wordsOf)(bytes.subarray(layout.saved), unwinder.wordBytes);
    for (const first of await unwinder.rules.switchedOut(unwinder, saved)) {
        const chain = await unwinder.chainToEntry(first);
        if (chain.length > 0)
            return chain;
    }
    return [];
}
const waitQueueOf = ({ bytes }, { wordBytes }) => (0, segments_1.wordsOf)(bytes, wordBytes)[PENDED_ON_WORD] || undefined;
exports.waitQueueOf = waitQueueOf;
async function possibleOwners(queue, memory) {
    const owners = [];
    for (const word of queue ? OWNER_WORDS : [])
        owners.push(await memory.word((queue ?? 0) + word * memory.wordBytes));
    return owners;
}
async function findThreads(unwinder, symbols, layout, running) {
    const current = await currentThread(unwinder, symbols);
    const certain = new Set([...(current ? [current] : []), ...(await listed(unwinder, symbols, layout))]);
    const threads = [];
    const addresses = new Set([...certain, ...(await candidates(unwinder, symbols, layout))]);
    for (const address of addresses) {
        const bytes = await (0, core_1.readIfMapped)(unwinder.core, address, layout.size);
        if (!bytes)
            continue;
        const isCurrent = address === current;
        const live = isCurrent ? await unwinder.chainToEntry(running.find(({ handler }) => !handler)) : [];
        const chain = isCurrent ? live : await savedChain(unwinder, bytes, layout);
        const isCopy = symbols.variableAt(address)?.address !== address &&
            threads.some((other) => other.chain.at(-1)?.sp === chain.at(-1)?.sp);
        if (!certain.has(address) && (chain.length === 0 || isCopy))
            continue;
        threads.push({ address, bytes, isCurrent, chain });
        for (const owner of await possibleOwners((0, exports.waitQueueOf)({ bytes }, unwinder), unwinder))
            if (owner && symbols.variableAt(owner))
                addresses.add(owner);
    }
    return threads;
}
}),
"stations/parts/core": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.programCounter = exports.readIfMapped = void 0;
exports.unlessUnmapped = unlessUnmapped;
const failure_1 = require("system/failure");
function unlessUnmapped(error) {
    if ((0, failure_1.toFailure)(error).code === 'MEMORY_ERROR')
        return undefined;
    throw error;
}
const readIfMapped = (core, address, length) => core.read(address, length).catch(unlessUnmapped);
exports.readIfMapped = readIfMapped;
const programCounter = async (core) => Number((await core.registers()).PC);
exports.programCounter = programCounter;
}),
"stations/target/zephyr/threads": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasEnded = exports.NAME_BYTES = void 0;
exports.variableName = variableName;
exports.givenName = givenName;
exports.summarise = summarise;
exports.readThreads = readThreads;
const segments_1 = require("formats/images/segments");
const text_1 = require("formats/text/text");
const frames_1 = require("stations/target/frames");
const types_1 = require("stations/target/types");
const names_1 = require("stations/target/zephyr/names");
const thread_list_1 = require("stations/target/zephyr/thread-list");
const [PENDING, SLEEPING, DEAD, SUSPENDED, QUEUED] = [1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 7];
exports.NAME_BYTES = 32;
const MAX_DEPTH = 24;
const SWITCHING = /swap|switch|z_pend_curr|z_tick_sleep/;
const ROLES = { [names_1.MAIN_THREAD]: 'main', [names_1.IDLE_THREADS]: 'idle' };
async function variableName(address, symbols, types) {
    const holder = symbols.variableAt(address);
    const threadSize = symbols.find(names_1.MAIN_THREAD)?.size ?? Infinity;
    if (!holder)
        return undefined;
    const name = ROLES[holder.name] ?? holder.name.replace(/^_k_thread_obj_/, '');
    if (holder.size < 2 * threadSize)
        return name;
    const offset = address - holder.address;
    const isArray = holder.size % threadSize === 0 && offset % threadSize === 0;
    if (isArray)
        return `${name}[${offset / threadSize}]`;
    return (0, types_1.objectName)(address, symbols, types, name);
}
const hasEnded = (thread, stateAt) => (thread.readUInt8(stateAt) & DEAD) !== 0;
exports.hasEnded = hasEnded;
function stateOf({ bytes, isCurrent, hasStarted, frames }, stateAt) {
    const bits = bytes.readUInt8(stateAt);
    if (bits & DEAD)
        return 'ended';
    if (bits & PENDING)
        return 'waiting';
    if (isCurrent)
        return 'running';
    if (bits & QUEUED)
        return 'ready';
    if (!hasStarted)
        return 'not_started';
    if (bits & SLEEPING || frames.some((frame) => frame.function === 'z_tick_sleep'))
        return 'sleeping';
    return bits & SUSPENDED ? 'suspended' : 'ready';
}
function didNotBlockItself({ frames }) {
    const names = frames.flatMap((frame) => frame.function ?? []);
    return (names.includes(names_1.HOSTED_INTERRUPT) || (names.length > 0 && !names.some((name) => SWITCHING.test(name))));
}
function givenName(bytes, { name }) {
    const text = name === undefined ? '' : bytes.toString('utf8', name, name + exports.NAME_BYTES).split('\0')[0];
    return text ? (0, text_1.clip)(text.replace(/\p{Cc}/gu, ''), exports.NAME_BYTES) : undefined;
}
async function holderOf({ frames }, queue, all, { symbols, memory }) {
    const calls = (name) => frames.some((frame) => frame.function === `z_impl_${name}`);
    if (calls('k_thread_join'))
        return all.find(({ address, bytes }) => queue >= address && queue < address + bytes.length)?.address;
    const isOwner = (owner = 0) => all.some(({ address }) => address === owner) || symbols.variableAt(owner) !== undefined;
    return calls('k_mutex_lock') ? (await (0, thread_list_1.possibleOwners)(queue, memory)).find(isOwner) : undefined;
}
async function summarise(seen, reading) {
    const { symbols, layout, reader, types, memory } = reading;
    const { state: stateAt, priority: priorityAt } = (0, thread_list_1.completeLayout)(layout, seen, symbols);
    const threads = [];
    for (const thread of seen) {
        const { frames } = thread;
        const ownFrame = reader.ownFrame(frames) ?? undefined;
        const place = ownFrame ?? frames.at(-2);
        const state = stateOf(thread, stateAt);
        const inner = state === 'waiting' || state === 'sleeping' ? frames.slice(0, place ? frames.indexOf(place) : 0) : [];
        const waitsIn = inner
            .findLast((frame) => frame.function !== place?.function)
            ?.function?.replace(/^z_impl_/, '');
        const queue = state === 'waiting' && waitsIn !== 'k_poll' ? (0, thread_list_1.waitQueueOf)(thread, memory) : undefined;
        threads.push({
            ...thread,
            name: givenName(thread.bytes, layout) ??
                (await variableName(thread.address, symbols, types)) ??
                (0, segments_1.hexWord)(thread.address),
            state,
            priority: priorityAt === undefined ? undefined : thread.bytes.readInt8(priorityAt),
            role: ROLES[symbols.variableAt(thread.address)?.name ?? ''],
            isBlockedByInterrupt: (state === 'waiting' || state === 'sleeping') && didNotBlockItself(thread),
            ownFrame,
            place,
            waitsIn,
            on: queue === undefined ? undefined : await (0, types_1.objectName)(queue, symbols, types),
            heldBy: queue === undefined ? undefined : await holderOf(thread, queue, seen, reading),
        });
    }
    return threads.sort((a, b) => Number(!a.ownFrame) - Number(!b.ownFrame) || a.name.localeCompare(b.name));
}
async function readThreads(reading, seen) {
    const { memory: unwinder, symbols, layout, reader } = reading;
    const { found, running } = await unwinder.core.paused(async () => {
        const running = seen ?? (await unwinder.rules.read(unwinder, () => true));
        const found = await (0, thread_list_1.findThreads)(unwinder, symbols, layout, running);
        return { found, running };
    });
    const addressesOf = ({ chain }) => chain.slice(0, MAX_DEPTH).map(frames_1.codeAddressOf);
    await reader.prepare(found.flatMap(addressesOf));
    const framed = [];
    for (const thread of found) {
        const frames = await reader.framesAt(addressesOf(thread));
        framed.push({ ...thread, frames, hasStarted: thread.chain.length !== 1 });
    }
    return { threads: await summarise(framed, reading), running };
}
}),
"stations/target/frames": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.FrameReader = exports.returningTo = exports.codeAddressOf = void 0;
const node_path_1 = require("node:path");
const segments_1 = require("formats/images/segments");
const short_path_1 = require("formats/zephyr/short-path");
const addr2line_1 = require("system/addr2line");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
const programs_1 = require("system/programs");
const all_1 = require("stations/target/arch/all");
const own_code_1 = require("./own-code");
const unwind_1 = require("stations/target/unwind");
const codeAddressOf = (frame) => ({
    address: frame.pc,
    within: (0, unwind_1.instructionOf)(frame),
});
exports.codeAddressOf = codeAddressOf;
const returningTo = (address) => ({ address, within: address - 1 });
exports.returningTo = returningTo;
const isClosingBrace = ({ file, line }) => file !== null && line !== null && (0, files_1.readOrEmpty)(file).split('\n')[line - 1]?.trimEnd() === '}';
class FrameReader {
    symbols;
    env;
    lines = new Map();
    constructor(symbols, env) {
        this.symbols = symbols;
        this.env = env;
    }
    async prepare(addresses) {
        await this.lookUp(addresses.map(({ within }) => within));
    }
    async framesAt(addresses) {
        const lines = await this.lookUp(addresses.map(({ within }) => within));
        const [innermost, [source, ...inlinedIn] = []] = [addresses[0], lines[0]];
        if (innermost && source)
            lines[0] = [(await this.statementBefore(innermost, source)) ?? source, ...inlinedIn];
        return addresses.flatMap(({ address, within }, index) => {
            const [name = null] = this.symbols?.functionNames(within) ?? [];
            const found = lines[index] ?? [];
            if (!name || !found[0]?.file)
                return [
                    {
                        address: (0, segments_1.hexWord)(address),
                        function: name,
                        file: null,
                        line: null,
                    },
                ];
            return found.map((line) => ({ address: (0, segments_1.hexWord)(address), ...line, function: line.function ?? name }));
        });
    }
    async completed(printed) {
        const images = [this.symbols?.path, this.symbols?.origin.path].map((path) => path && (0, node_path_1.basename)(path));
        const frames = [];
        for (const { inModule, ...frame } of printed) {
            if (!frame.file && inModule && images.includes((0, node_path_1.basename)(inModule.module))) {
                const found = await this.framesAt([
                    { address: Number(frame.address ?? inModule.offset), within: inModule.offset },
                ]);
                frames.push(...found.map((own) => ({ ...own, function: own.function ?? frame.function })));
            }
            else
                frames.push({ ...frame, file: frame.file && this.sourcePath(frame.file) });
        }
        return frames;
    }
    ownFrame(frames) {
        return frames.find(({ file }) => file && this.isOwn(file)) ?? null;
    }
    isOwn(file) {
        const { symbols } = this;
        return (0, own_code_1.isOwnCode)(file, {
            appDir: symbols?.buildSetting('APPLICATION_SOURCE_DIR'),
            imagePath: symbols?.origin.path ?? '',
        });
    }
    sourcePath(printed) {
        const { symbols } = this;
        if ((0, node_path_1.isAbsolute)(printed) || !symbols)
            return printed;
        const { root, rest } = (0, short_path_1.splitShortPath)(printed);
        const roots = ['APPLICATION_SOURCE_DIR', 'ZEPHYR_BASE'].flatMap((name) => symbols.buildSetting(name) ?? []);
        if (root === 'ZEPHYR_BASE')
            roots.reverse();
        roots.push((0, node_path_1.dirname)(symbols.origin.path));
        const candidates = roots.flatMap(paths_1.foldersUpward).map((folder) => (0, node_path_1.join)(folder, rest));
        return candidates.find(files_1.isFile) ?? printed;
    }
    async lookUp(addresses) {
        const { symbols, env, lines } = this;
        const unknown = [...new Set(addresses)].filter((address) => !lines.has(address));
        if (symbols && unknown.length > 0) {
            const prefixes = [...(0, all_1.architectureOf)(symbols.elf.machine).toolPrefixes, 'llvm-', ''];
            const onPath = prefixes.map((prefix) => (0, programs_1.findProgram)(`${prefix}addr2line`, (0, programs_1.pathFolders)(env)));
            const found = await (0, addr2line_1.addr2line)([symbols.buildSetting('CMAKE_ADDR2LINE'), ...onPath], symbols.path, unknown, env);
            for (const [index, address] of unknown.entries())
                lines.set(address, found[index] ?? []);
        }
        return addresses.map((address) => lines.get(address) ?? []);
    }
    async statementBefore({ address, within }, source) {
        const { symbols } = this;
        const rules = symbols && (0, all_1.architectureOf)(symbols.elf.machine).stacks;
        if (address !== within ||
            !symbols ||
            !rules ||
            rules.isEpilogue(symbols, address) ||
            !isClosingBrace(source))
            return undefined;
        const earlier = Array.from({ length: 16 }, (_, index) => address - 2 * (index + 1)).filter((at) => at > 0);
        return (await this.lookUp(earlier))
            .flat()
            .find((other) => other.function === source.function && other.line && other.line !== source.line);
    }
}
exports.FrameReader = FrameReader;
}),
"formats/zephyr/short-path": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.splitShortPath = splitShortPath;
function splitShortPath(printed) {
    const root = /^(WEST_TOPDIR|ZEPHYR_BASE|CMAKE_SOURCE_DIR)(?=\/)/.exec(printed)?.[0];
    return { root, rest: root ? printed.slice(root.length + 1) : printed };
}
}),
"system/addr2line": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.addr2line = addr2line;
const node_path_1 = require("node:path");
const segments_1 = require("formats/images/segments");
const programs_1 = require("system/programs");
function parseAnswers(output) {
    const answers = output.split(/^0x[0-9a-f]+\r?\n/m).slice(1);
    return answers.map((answer) => [...answer.matchAll(/^(.*?)\r?\n(.*):(\d+|\?).*\r?\n/gm)].map(([, name, file = '??', line]) => ({
        function: name === '??' ? null : (name ?? null),
        file: file.startsWith('??') || !Number(line) ? null : (0, node_path_1.normalize)(file),
        line: Number(line) || null,
    })));
}
async function addr2line(programs, elf, addresses, env) {
    const args = ['-a', '-f', '-i', '-C', '-e', elf, ...addresses.map(segments_1.hexWord)];
    for (const program of addresses.length > 0 ? programs : []) {
        if (!program?.includes('addr2line') || !(0, programs_1.isExecutable)(program))
            continue;
        const { ok, stdout } = await (0, programs_1.captureOutput)(program, args, { env, timeoutMs: 20_000 });
        if (ok)
            return parseAnswers(stdout);
    }
    return [];
}
}),
"stations/target/arch/all": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.architectureOf = architectureOf;
const core_1 = require("stations/target/arch/cortex-m/core");
const riscv_1 = require("stations/target/arch/riscv");
const xtensa_1 = require("stations/target/arch/xtensa");
const plain = (machine, ...toolPrefixes) => ({
    machine,
    toolPrefixes,
    breakpointBytes: 4,
});
const ARCHITECTURES = [
    core_1.cortexM,
    riscv_1.riscv,
    xtensa_1.xtensa,
    plain('arm', ...core_1.cortexM.toolPrefixes),
    plain('aarch64', 'aarch64-zephyr-elf-', 'aarch64-none-elf-'),
];
function architectureOf(machine, registerNames = []) {
    const fitting = ARCHITECTURES.find((arch) => arch.machine === machine && (arch.fits?.(registerNames) ?? true));
    return fitting ?? plain(machine ?? 'unknown');
}
}),
"stations/target/arch/cortex-m/core": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.cortexM = void 0;
const mcuboot_1 = require("formats/images/mcuboot");
const segments_1 = require("formats/images/segments");
const core_1 = require("stations/parts/core");
const faults_1 = require("stations/target/arch/cortex-m/faults");
const stacks_1 = require("stations/target/arch/cortex-m/stacks");
const system_1 = require("stations/target/arch/cortex-m/system");
const CORES = {
    3104: 'M0',
    3105: 'M1',
    3107: 'M3',
    3108: 'M4',
    3111: 'M7',
    3168: 'M0+',
    3360: 'M23',
    3361: 'M33',
    3362: 'M55',
    3363: 'M85',
};
const boot = {
    entryOf(image) {
        const offset = (0, mcuboot_1.mcubootHeaderOf)(image.data)?.bytes ?? 0;
        const [sp = 0, reset = 0] = (0, segments_1.wordsOf)(image.data.subarray(offset, offset + 8), 4);
        const address = image.address + offset;
        const isInImage = reset % 2 === 1 && reset > address && reset < (0, segments_1.endOf)(image);
        return isInImage ? { pc: reset - 1, table: { address, sp } } : undefined;
    },
    isRamRegion: (address) => address >= 0x20000000 && address < 0x40000000,
    async useTable(core, { address, sp }) {
        await core.control?.setRegister('SP', BigInt(sp));
        await core.control?.setRegister('XPSR', BigInt(system_1.THUMB));
        await core.write?.(system_1.VTOR, Buffer.from(Uint32Array.of(address).buffer)).catch(core_1.unlessUnmapped);
    },
    async resetAddress(core) {
        const [table = 0] = await (0, system_1.wordsAt)(core, system_1.VTOR, 1);
        const [, reset] = await (0, system_1.wordsAt)(core, table, 2);
        return reset && reset - (reset % 2);
    },
};
exports.cortexM = {
    machine: 'arm',
    fits: (registerNames) => !registerNames.includes('CPSR'),
    toolPrefixes: ['arm-zephyr-eabi-', 'arm-none-eabi-'],
    breakpointBytes: 2,
    specialRegisters: ['XPSR', 'MSP', 'PSP', 'PRIMASK', 'BASEPRI', 'FAULTMASK', 'CONTROL'],
    nameCore: async (core) => `Cortex-${CORES[((await core.read(system_1.CPUID, 4)).readUInt32LE() >> 4) & 0xfff] ?? 'M'}`,
    followsSleep: (symbols, address) => symbols.halfwordAt(address - 2) === 0xbf30,
    stacks: stacks_1.stacks,
    faults: faults_1.faults,
    boot,
};
}),
"stations/target/arch/cortex-m/faults": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.faults = exports.activeHandler = void 0;
exports.handlerOf = handlerOf;
const system_1 = require("stations/target/arch/cortex-m/system");
const FAULTS = {
    3: 'Hard fault',
    4: 'MPU fault',
    5: 'Bus fault',
    6: 'Usage fault',
    7: 'Secure fault',
};
const SVCALL = 11;
const SYSTEM_EXCEPTIONS = {
    2: 'NMI',
    [SVCALL]: 'SVCall',
    14: 'PendSV',
    15: 'SysTick',
};
const FIRST_INTERRUPT = 16;
const CAUSES = [
    [0, 20, 'MPU fault: instruction access violation'],
    [1, 19, 'MPU fault: data access violation'],
    [3, 18, 'MPU fault: unstacking error'],
    [4, 17, 'MPU fault: stacking error'],
    [5, 21, 'MPU fault: floating-point state error'],
    [8, 27, 'Bus fault: instruction bus error'],
    [9, 25, 'Bus fault: precise data bus error'],
    [10, 26, 'Bus fault: imprecise data bus error'],
    [11, 24, 'Bus fault: unstacking error'],
    [12, 23, 'Bus fault: stacking error'],
    [13, 28, 'Bus fault: floating-point state error'],
    [16, 36, 'Usage fault: undefined instruction'],
    [17, 35, 'Usage fault: illegal use of the EPSR'],
    [18, 34, 'Usage fault: illegal EXC_RETURN'],
    [19, 33, 'Usage fault: no coprocessor'],
    [20, 32, 'Usage fault: stack overflow'],
    [24, 31, 'Usage fault: unaligned access'],
    [25, 30, 'Usage fault: division by zero'],
];
const STACKING_BITS = [4, 12];
const ZEPHYR_GENERIC = { 22: 'Bus fault', 29: 'Usage fault' };
const [MMARVALID, BFARVALID, VECTTBL] = [1 << 7, 1 << 15, 1 << 1];
const SVC_RUNTIME_EXCEPTION = 0xdf02;
function handlerOf(status) {
    const number = status & 0x1ff;
    if (number === 0)
        return undefined;
    if (FAULTS[number])
        return { kind: 'fault', name: FAULTS[number] };
    const name = number < FIRST_INTERRUPT
        ? `exception ${SYSTEM_EXCEPTIONS[number] ?? number}`
        : `interrupt ${number - FIRST_INTERRUPT}`;
    return { kind: number === SVCALL ? 'system_call' : 'interrupt', name };
}
function causeOf(found, address) {
    const whileStacking = found.some(([bit]) => STACKING_BITS.includes(bit));
    return found.length > 0
        ? { kind: 'exception', names: found.map(([, , name]) => name), address, whileStacking }
        : undefined;
}
const activeHandler = async (core) => handlerOf((await (0, system_1.wordsAt)(core, system_1.ICSR, 1))[0] ?? 0);
exports.activeHandler = activeHandler;
exports.faults = {
    activeHandler: exports.activeHandler,
    async recordedCause(core) {
        const [cfsr = 0, hfsr = 0, , mmfar, bfar] = await (0, system_1.wordsAt)(core, system_1.CFSR, 5);
        if (hfsr & VECTTBL)
            return { kind: 'exception', names: ['Hard fault: the vector table could not be read'] };
        const address = cfsr & MMARVALID ? mmfar : cfsr & BFARVALID ? bfar : undefined;
        return causeOf(CAUSES.filter(([bit]) => cfsr & (1 << bit)), address);
    },
    raisedReason: ({ pc, registers }, symbols) => symbols.halfwordAt(pc - 2) === SVC_RUNTIME_EXCEPTION ? registers[0] : undefined,
    zephyrCause(reason) {
        const generic = ZEPHYR_GENERIC[reason];
        return generic
            ? { kind: 'exception', names: [generic] }
            : causeOf(CAUSES.filter(([, zephyr]) => zephyr === reason));
    },
    firstArgument: 0,
    async handlerAddresses(core) {
        const [table = 0] = await (0, system_1.wordsAt)(core, system_1.VTOR, 1);
        const handlers = await (0, system_1.wordsAt)(core, table + 3 * 4, 4);
        return [...new Set(handlers.filter((address) => address % 2 === 1).map((address) => address - 1))];
    },
};
}),
"stations/target/arch/cortex-m/system": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.wordsAt = exports.THUMB = exports.CFSR = exports.VTOR = exports.ICSR = exports.CPUID = void 0;
const segments_1 = require("formats/images/segments");
const core_1 = require("stations/parts/core");
[exports.CPUID, exports.ICSR, exports.VTOR, exports.CFSR] = [0xe000ed00, 0xe000ed04, 0xe000ed08, 0xe000ed28];
exports.THUMB = 1 << 24;
const wordsAt = async (core, address, count) => (0, segments_1.wordsOf)((await (0, core_1.readIfMapped)(core, address, count * 4)) ?? Buffer.of(), 4);
exports.wordsAt = wordsAt;
}),
"stations/target/arch/cortex-m/stacks": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.stacks = void 0;
const segments_1 = require("formats/images/segments");
const core_1 = require("stations/parts/core");
const faults_1 = require("stations/target/arch/cortex-m/faults");
const system_1 = require("stations/target/arch/cortex-m/system");
const [SP, LR, PC] = [13, 14, 15];
const STACKED = [0, 1, 2, 3, 12, LR, PC];
const RESERVED_XPSR_BITS = 0xe00000;
const IT_BITS = 0x0600fc00n;
const SEARCH_BYTES = 1024;
const FRAME_SEARCH_BYTES = 256;
const READ_PSP = Buffer.from('eff30980', 'hex');
const SLEEPS = [0xbf20, 0xbf30];
const THREAD_RETURNS = [0xfffffffd, 0xffffffed];
const SWITCH_FRAME_BYTES = 16 * 4;
const FPU_STATE_BYTES = 33 * 4;
const isExceptionReturn = (value) => value >>> 7 === 0x1ffffff && (value & 2) === 0 && (value & 0xc) !== 4;
async function borrowPsp(core, saved) {
    const { control } = core;
    const pc = Number(saved.PC);
    if (!control || !core.write || !core.isEmulated)
        return undefined;
    const code = await core.read(pc - 2, 2 + READ_PSP.length);
    if (SLEEPS.includes(code.readUInt16LE()))
        return undefined;
    try {
        await core.write(pc, READ_PSP);
        await control.setRegister('XPSR', (saved.XPSR ?? 0n) & ~IT_BITS);
        await control.step();
        const after = await core.registers();
        return Number(after.PC) === pc + READ_PSP.length ? Number(after.R0) : undefined;
    }
    finally {
        await core.write(pc, code.subarray(2));
        for (const name of ['R0', 'PC', 'XPSR'])
            await control.setRegister(name, saved[name] ?? 0n);
    }
}
async function interrupted(unwinder, registers, excReturn, sp, isExact) {
    const first = sp + (excReturn & 0x20 ? 0 : 0x28);
    for (let at = first; at <= first + (isExact ? 0 : FRAME_SEARCH_BYTES); at += 4) {
        const [pc, xpsr] = [await unwinder.word(at + 24), await unwinder.word(at + 28)];
        if (pc === undefined || xpsr === undefined)
            break;
        const handler = (0, faults_1.handlerOf)(xpsr);
        const fits = (xpsr & RESERVED_XPSR_BITS) === 0 && !handler === ((excReturn & 8) !== 0);
        if (!fits || !(isExact || (xpsr & system_1.THUMB && pc % 2 === 0)))
            continue;
        const outer = [...registers];
        for (const [index, register] of STACKED.entries())
            outer[register] = (await unwinder.word(at + index * 4)) ?? 0;
        outer[SP] = at + (excReturn & 0x10 ? 0x20 : 0x68) + (xpsr & 0x200 ? 4 : 0);
        return unwinder.activation(outer, pc, { handler });
    }
    return undefined;
}
async function readStack(unwinder, mayProbe) {
    const { core } = unwinder;
    const named = await core.registers(['XPSR', 'PSP']);
    const handler = named.XPSR === undefined ? await (0, faults_1.activeHandler)(core) : (0, faults_1.handlerOf)(Number(named.XPSR));
    const frames = [];
    const processStack = async () => {
        if (named.PSP !== undefined)
            return Number(named.PSP);
        return mayProbe(frames) ? borrowPsp(core, named).catch(core_1.unlessUnmapped) : undefined;
    };
    const returnThrough = async (registers, excReturn, isExact) => {
        const usesPsp = (excReturn & 4) !== 0;
        const sp = usesPsp ? await processStack() : registers[SP];
        if (usesPsp)
            unwinder.interruptedSp = sp;
        return sp === undefined ? undefined : interrupted(unwinder, registers, excReturn, sp, isExact || usesPsp);
    };
    const searchForReturn = async ({ registers, sp }) => {
        for (let at = sp; at < sp + SEARCH_BYTES; at += 4) {
            const word = await unwinder.word(at);
            if (word === undefined)
                break;
            const found = isExceptionReturn(word) && (await returnThrough(registers.with(SP, at + 4), word, false));
            if (found)
                return found;
        }
        return undefined;
    };
    return unwinder.walk(unwinder.innermost(named, handler), frames, async (frame, { registers, link, isExact }) => {
        if (!frame.handler)
            return undefined;
        return isExceptionReturn(link) ? returnThrough(registers, link, isExact) : searchForReturn(frame);
    });
}
function switchHandleIndex(symbols) {
    const [handle, saved = 0] = ['switch_handle', 'callee_saved'].map((name) => symbols?.constant(`___thread_t_${name}_OFFSET`));
    return handle && (handle - saved) / 4;
}
async function fromSwitchFrame(unwinder, handle) {
    const { symbols } = unwinder;
    let at = handle;
    if (symbols?.find('CONFIG_FPU'))
        at += (await unwinder.word(at)) ? 4 + FPU_STATE_BYTES : 4;
    if (symbols?.find('CONFIG_BUILTIN_STACK_GUARD'))
        at += 4;
    const words = (0, segments_1.wordsOf)((await unwinder.bytes(at, SWITCH_FRAME_BYTES)) ?? Buffer.of(), 4);
    const [link = 0, pc = 0] = words.slice(14);
    return unwinder.activation([...words.slice(1, 14), at + SWITCH_FRAME_BYTES, link, pc], pc - (pc % 2));
}
exports.stacks = {
    registers: [...Array.from({ length: 13 }, (_, number) => `R${number}`), 'SP', 'LR', 'PC'].map((name) => [
        name,
    ]),
    sp: SP,
    link: LR,
    framePointer: 7,
    returnAddress: (link) => (link % 2 === 1 && !isExceptionReturn(link) ? link - 1 : undefined),
    followsCall(symbols, address) {
        const [first = 0, last = 0] = [symbols.halfwordAt(address - 4), symbols.halfwordAt(address - 2)];
        return (last & 0xff87) === 0x4780 || ((first & 0xf800) === 0xf000 && (last & 0xd000) === 0xd000);
    },
    isEpilogue: (symbols, address) => /^(b[cd]..|47..|e8bd|f85d)$/.test(symbols.halfwordAt(address)?.toString(16) ?? ''),
    read: readStack,
    savedStackPointer: (symbols) => switchHandleIndex(symbols) ?? 8,
    async switchedOut(unwinder, saved) {
        const handleAt = switchHandleIndex(unwinder.symbols);
        if (handleAt !== undefined)
            return [await fromSwitchFrame(unwinder, saved[handleAt] ?? 0)];
        const registers = Array(16)
            .fill(0)
            .toSpliced(4, 8, ...saved.slice(0, 8));
        const found = [];
        for (const excReturn of THREAD_RETURNS)
            found.push(await interrupted(unwinder, registers, excReturn, saved[8] ?? 0, true));
        return found.flatMap((frame) => frame ?? []);
    },
};
}),
"stations/target/arch/riscv": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.riscv = void 0;
const core_1 = require("stations/parts/core");
const unwind_1 = require("stations/target/unwind");
const NAMES = 'zero ra sp gp tp t0 t1 t2 s0 s1 a0 a1 a2 a3 a4 a5 a6 a7 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6'.split(' ');
const [RA, SP, T0, S0, A0] = [1, 2, 5, 8, 10];
const TRAP_REGISTERS = ['MSTATUS', 'MTVEC', 'MEPC', 'MCAUSE', 'MTVAL'];
const [INTERRUPTS_ENABLED, WERE_ENABLED, PREVIOUS_MODE] = [0x8, 0x80, 0x1800];
const JUMPS = [
    {
        mask: 0xfff,
        opcode: 0x06f,
        firstBit: 12,
        offsetBits: [12, 13, 14, 15, 16, 17, 18, 19, 11, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20],
    },
    { mask: 0xe003, opcode: 0xa001, firstBit: 2, offsetBits: [5, 1, 2, 3, 7, 6, 10, 8, 9, 4, 11] },
];
const CAUSE_BITS = 0xfffn;
const ECALL = 0x0073;
const ECALLS = [8, 9, 11];
const EXCEPTIONS = {
    0: 'Instruction address misaligned',
    1: 'Instruction access fault',
    2: 'Illegal instruction',
    3: 'Breakpoint',
    4: 'Load address misaligned',
    5: 'Load access fault',
    6: 'Store/AMO address misaligned',
    7: 'Store/AMO access fault',
    12: 'Instruction page fault',
    13: 'Load page fault',
    15: 'Store/AMO page fault',
};
const DATA_EXCEPTIONS = [4, 5, 6, 7, 13, 15];
const VECTOR_BYTES = 1024;
const SEARCH_BYTES = 1024;
const EARLIER_INTERRUPT = { kind: 'interrupt', name: 'interrupt' };
const ZEPHYR_FAULT = /^(_Fault|z_riscv_fault|z_riscv_fatal_error(_csf)?)$/;
const causeNumber = ({ MCAUSE = 0n }) => Number(MCAUSE & CAUSE_BITS);
function handlerOf(named) {
    const number = causeNumber(named);
    const isInterrupt = (named.MCAUSE ?? 0n) >= 2n ** 31n;
    if (isInterrupt)
        return { kind: 'interrupt', name: `interrupt ${number}` };
    if (ECALLS.includes(number))
        return { kind: 'system_call', name: 'ecall' };
    return { kind: 'fault', name: EXCEPTIONS[number] ?? `Exception ${number}` };
}
async function interrupted(unwinder, inner, frame) {
    const { rtos } = unwinder;
    const registers = [...inner];
    for (const [number, name] of NAMES.entries()) {
        const offset = rtos?.savedAt(`${name}_OFFSET`);
        if (offset !== undefined)
            registers[number] = (await unwinder.word(frame + offset)) ?? 0;
    }
    const status = (await unwinder.word(frame + (rtos?.savedAt('mstatus_OFFSET') ?? 0))) ?? 0;
    if (status & PREVIOUS_MODE)
        registers[SP] = frame + (rtos?.savedAt('SIZEOF') ?? 0);
    return unwinder.activation(registers, (await unwinder.word(frame + (rtos?.savedAt('mepc_OFFSET') ?? 0))) ?? 0);
}
async function findSavedFrame(unwinder, from, trapPc) {
    const { rtos, wordBytes } = unwinder;
    const [pcAt, statusAt] = [rtos?.savedAt('mepc_OFFSET'), rtos?.savedAt('mstatus_OFFSET')];
    if (pcAt === undefined || statusAt === undefined)
        return undefined;
    for (let frame = from; frame < from + SEARCH_BYTES; frame += wordBytes) {
        const [pc, status = INTERRUPTS_ENABLED] = [
            await unwinder.word(frame + pcAt),
            await unwinder.word(frame + statusAt),
        ];
        if ((pc === trapPc || pc === trapPc + 4) && !(status & INTERRUPTS_ENABLED))
            return frame;
    }
    return undefined;
}
async function jumpTarget(core, address) {
    const code = (await (0, core_1.readIfMapped)(core, address, 4))?.readUInt32LE() ?? 0;
    const jump = JUMPS.find(({ mask, opcode }) => (code & mask) === opcode);
    if (!jump)
        return undefined;
    const offset = jump.offsetBits.reduce((sum, bit, index) => sum + ((code >>> (jump.firstBit + index)) & 1) * 2 ** bit, 0);
    const signBit = Math.max(...jump.offsetBits);
    return address + (offset >= 2 ** signBit ? offset - 2 ** (signBit + 1) : offset);
}
function isInVector(frame, starts, symbols) {
    const pc = (0, unwind_1.instructionOf)(frame);
    const [own] = symbols?.functionNames(pc) ?? [];
    return starts.some((start) => own ? symbols?.functionNames(start).includes(own) : pc >= start && pc < start + VECTOR_BYTES);
}
function mayBeInTrap({ MSTATUS = 0n, MTVEC, MEPC, MCAUSE }, hasNames) {
    const status = Number(BigInt.asUintN(32, MSTATUS));
    if (MTVEC === undefined || status & INTERRUPTS_ENABLED || (!MEPC && !MCAUSE))
        return false;
    return hasNames || (status & (PREVIOUS_MODE | WERE_ENABLED)) !== WERE_ENABLED;
}
const vectorOf = ({ MTVEC = 0n }) => Number(MTVEC & ~3n);
async function readStack(unwinder) {
    const { core, symbols } = unwinder;
    const named = await core.registers(TRAP_REGISTERS);
    const innermost = unwinder.innermost(named);
    const chain = await unwinder.walk(innermost);
    if (!mayBeInTrap(named, unwinder.namesOf(innermost).length > 0))
        return chain;
    const [vector, trapPc] = [vectorOf(named), Number(named.MEPC)];
    const starts = [vector, (await jumpTarget(core, vector)) ?? vector];
    const isFaultCode = (frame) => unwinder.namesOf(frame).some((name) => ZEPHYR_FAULT.test(name));
    const returnsToVector = async (frame) => {
        const { link } = await unwinder.outerOf(frame);
        return link !== 0 && isInVector({ ...frame, pc: link, hasCalled: true }, starts, symbols);
    };
    let last = chain.findLastIndex(isFaultCode);
    if (last < 0)
        last = chain.findIndex((frame) => isInVector(frame, starts, symbols));
    const outermost = chain.at(-1);
    if (last < 0 && outermost && (await returnsToVector(outermost)))
        last = chain.length - 1;
    const entry = chain[last];
    if (!entry)
        return chain;
    const handler = handlerOf(named);
    const end = handler.kind === 'interrupt' ? chain.length : last + 1;
    const handling = chain.slice(0, end).map((frame) => ({ ...frame, handler }));
    const outer = await unwinder.outerOf(entry);
    const saved = await findSavedFrame(unwinder, outer.registers[SP] ?? 0, trapPc);
    if (saved !== undefined) {
        const origin = await unwinder.walk(await interrupted(unwinder, outer.registers, saved));
        const inInterrupt = origin.some((frame) => frame.hasCalled && isInVector(frame, starts, symbols));
        return [
            ...handling,
            ...origin.map((frame) => (inInterrupt ? { ...frame, handler: EARLIER_INTERRUPT } : frame)),
        ];
    }
    const isDirect = isInVector(entry, starts, symbols) && (outer.isExact || !entry.hasCalled);
    const origin = unwinder.activation(outer.registers, trapPc);
    return isDirect ? unwinder.walk(origin, handling) : [...handling, origin];
}
const switchOffset = (symbols, name) => (symbols?.constant(`___callee_saved_t_${name}_OFFSET`) ?? Number.NaN) / ((symbols?.elf.bits ?? 32) / 8);
const stacks = {
    registers: NAMES.map((name, number) => [
        name.toUpperCase(),
        `X${number}`,
        ...(number === S0 ? ['FP'] : []),
    ]),
    sp: SP,
    link: RA,
    framePointer: S0,
    returnAddress: (link) => (link !== 0 && link % 2 === 0 ? link : undefined),
    followsCall(symbols, address) {
        const [first = 0, last = 0] = [symbols.halfwordAt(address - 4), symbols.halfwordAt(address - 2)];
        return [0x0ef, 0x0e7].includes(first & 0xfff) || (last & 0xf07f) === 0x9002 || (last & 0xe003) === 0x2001;
    },
    isEpilogue: (symbols, address) => [0x8082, 0x8067].includes(symbols.halfwordAt(address) ?? 0),
    read: readStack,
    savedStackPointer: (symbols) => switchOffset(symbols, 'sp'),
    async switchedOut(unwinder, saved) {
        const registers = NAMES.map((name) => saved[switchOffset(unwinder.symbols, name)] ?? 0);
        return [
            unwinder.activation(registers, registers[RA] ?? 0, { hasCalled: true }),
            await interrupted(unwinder, registers, registers[SP] ?? 0),
        ];
    },
};
const faults = {
    async recordedCause(core) {
        const named = await core.registers(TRAP_REGISTERS);
        const { kind, name } = handlerOf(named);
        if (kind === 'fault' && Number(named.MEPC) === vectorOf(named))
            return { kind: 'lockup' };
        const address = DATA_EXCEPTIONS.includes(causeNumber(named)) ? Number(named.MTVAL) : undefined;
        return kind === 'fault' ? { kind: 'exception', names: [name], address } : undefined;
    },
    raisedReason: ({ pc, registers }, symbols) => symbols.halfwordAt(pc - 4) === ECALL && symbols.halfwordAt(pc - 2) === 0 && !registers[T0]
        ? registers[A0]
        : undefined,
    firstArgument: A0,
};
exports.riscv = {
    machine: 'riscv',
    toolPrefixes: ['riscv64-zephyr-elf-', 'riscv64-unknown-elf-', 'riscv32-esp-elf-', 'riscv-none-elf-'],
    breakpointBytes: 2,
    specialRegisters: TRAP_REGISTERS,
    followsSleep: (symbols, address) => symbols.halfwordAt(address - 4) === 0x0073 && symbols.halfwordAt(address - 2) === 0x1050,
    stacks,
    faults,
};
}),
"stations/target/unwind": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.unwinderOf = exports.Unwinder = exports.instructionOf = void 0;
const segments_1 = require("formats/images/segments");
const core_1 = require("stations/parts/core");
const MAX_DEPTH = 48;
const MAX_CHAIN = 2048;
const BLOCK_BYTES = 256;
const instructionOf = ({ pc, hasCalled }) => (hasCalled ? pc - 1 : pc);
exports.instructionOf = instructionOf;
class Unwinder {
    rules;
    core;
    symbols;
    rtos;
    wordBytes;
    interruptedSp;
    blocks = new Map();
    constructor(target, rules) {
        this.rules = rules;
        this.core = target.core;
        this.symbols = target.symbols;
        this.rtos = target.rtos;
        this.wordBytes = target.wordBytes;
    }
    activation(registers, pc, more) {
        return { registers, pc, sp: registers[this.rules.sp] ?? 0, hasCalled: false, ...more };
    }
    innermost(named, handler) {
        const numberOf = (names) => Number(named[names.find((name) => name in named) ?? ''] ?? 0);
        return this.activation(this.rules.registers.map(numberOf), Number(named.PC), { handler });
    }
    namesOf(frame) {
        return this.symbols?.functionNames((0, exports.instructionOf)(frame)) ?? [];
    }
    async outerOf(frame) {
        const { sp, link } = this.rules;
        const rule = this.symbols?.frameRule((0, exports.instructionOf)(frame));
        const registers = [...frame.registers];
        if (rule) {
            const top = (frame.registers[rule.register] ?? 0) + rule.offset;
            for (const [register, offset] of rule.saved)
                if (register < registers.length)
                    registers[register] = (await this.word(top + offset)) ?? 0;
            registers[sp] = top;
        }
        const isLost = frame.hasCalled && !rule?.saved.has(link);
        return { registers, link: isLost ? 0 : (registers[link] ?? 0), isExact: rule !== undefined };
    }
    async walk(first, frames = [], otherwise) {
        for (let frame = first; frame && frames.push(frame) < MAX_DEPTH;) {
            if (this.namesOf(frame).some((name) => name === 'main' || this.rtos?.outermost.includes(name)))
                break;
            const outer = await this.outerOf(frame);
            frame = this.callerFrom(frame, outer) ?? (await otherwise?.(frame, outer));
        }
        return frames;
    }
    async chainToEntry(first, limit = Infinity) {
        const chain = [];
        for (let frame = first; frame && frame.sp < limit && chain.push(frame) < MAX_CHAIN;) {
            if (this.namesOf(frame).some((name) => name === this.rtos?.threadEntry))
                return chain;
            frame = this.callerFrom(frame, await this.outerOf(frame));
        }
        return [];
    }
    async word(address) {
        if (!(address >= 0 && address < Math.min(256 ** this.wordBytes, Number.MAX_SAFE_INTEGER)))
            return undefined;
        const start = address - (address % BLOCK_BYTES);
        const block = this.blocks.get(start) ??
            (0, segments_1.wordsOf)((await (0, core_1.readIfMapped)(this.core, start, BLOCK_BYTES)) ?? Buffer.of(), this.wordBytes);
        this.blocks.set(start, block);
        return block[(address - start) / this.wordBytes];
    }
    bytes(address, length) {
        return (0, core_1.readIfMapped)(this.core, address, length);
    }
    callerFrom({ handler }, { registers, link }) {
        const pc = this.rules.returnAddress(link);
        if (pc === undefined || !this.symbols?.functionNames(pc - 1).length)
            return undefined;
        return this.activation(registers, pc, { hasCalled: true, handler });
    }
}
exports.Unwinder = Unwinder;
const unwinderOf = (target) => target.arch.stacks && new Unwinder(target, target.arch.stacks);
exports.unwinderOf = unwinderOf;
}),
"stations/target/arch/xtensa": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.xtensa = void 0;
const ESPRESSIF_CHIPS = ['esp32', 'esp32s2', 'esp32s3'];
exports.xtensa = {
    machine: 'xtensa',
    toolPrefixes: [
        'xtensa-esp-elf-',
        ...ESPRESSIF_CHIPS.flatMap((chip) => [`xtensa-espressif_${chip}_zephyr-elf-`, `xtensa-${chip}-elf-`]),
    ],
    breakpointBytes: 3,
};
}),
"stations/target/zephyr/overflow": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.overflowAt = overflowAt;
exports.findOverflow = findOverflow;
const limits_1 = require("system/limits");
const symbols_1 = require("stations/target/symbols");
const names_1 = require("stations/target/zephyr/names");
const thread_list_1 = require("stations/target/zephyr/thread-list");
const SIZE_OPTIONS = new Map([
    ['z_main_stack', 'CONFIG_MAIN_STACK_SIZE'],
    [names_1.INTERRUPT_STACK, 'CONFIG_ISR_STACK_SIZE'],
    [names_1.IDLE_STACK, 'CONFIG_IDLE_STACK_SIZE'],
    ['sys_work_q_stack', 'CONFIG_SYSTEM_WORKQUEUE_STACK_SIZE'],
    ['logging_stack', 'CONFIG_LOG_PROCESS_THREAD_STACK_SIZE'],
    ['shell_uart_stack', 'CONFIG_SHELL_STACK_SIZE'],
]);
const TRAIL_BYTES = limits_1.KiB;
const LARGE_FRAME_BYTES = 128;
function namedStack({ name, size }) {
    const thread = /^_k_thread_stack_(.+)/.exec(name)?.[1];
    const sizedBy = SIZE_OPTIONS.get(name) ?? (thread ? `the size in K_THREAD_DEFINE(${thread})` : 'its size');
    return { name, bytes: size, sizedBy };
}
function crossing(chain, stack) {
    if (!stack || !(0, symbols_1.holds)(stack, chain.at(-1)?.sp ?? Number.NaN))
        return undefined;
    const at = chain.findLastIndex(({ sp }) => sp < stack.address);
    return at < 0 ? undefined : { stack: namedStack(stack), frames: chain.slice(at) };
}
const inOwnStack = (chain, symbols) => crossing(chain, symbols.stackAt(chain.at(-1)?.sp ?? Number.NaN));
function overflowAt(sp, symbols) {
    const stack = symbols.stackAt(sp ?? Number.NaN);
    return stack && { stack: namedStack(stack), frames: [] };
}
async function* callsBelow(unwinder, symbols, stack) {
    const { rules, wordBytes } = unwinder;
    for (let sp = stack.address - wordBytes; sp > stack.address - TRAIL_BYTES; sp -= wordBytes) {
        const link = await unwinder.word(sp - wordBytes);
        if (link === undefined)
            break;
        const pc = rules.returnAddress(link);
        if (pc === undefined || !rules.followsCall(symbols, pc))
            continue;
        const framePointer = (await unwinder.word(sp - 2 * wordBytes)) ?? 0;
        const registers = rules.registers
            .map(() => 0)
            .with(rules.framePointer, framePointer)
            .with(rules.sp, sp);
        yield unwinder.activation(registers, pc, { hasCalled: true });
    }
}
async function trailBelow(unwinder, symbols, stack) {
    for await (const call of callsBelow(unwinder, symbols, stack)) {
        const found = crossing(await unwinder.chainToEntry(call, stack.address + stack.size), stack);
        if (found && !found.frames.some(({ pc }) => symbols.functionNames(pc).includes(names_1.FATAL_HANDLER)))
            return found;
    }
    return undefined;
}
async function largeFrameAcross(unwinder, symbols) {
    for (const stack of symbols.stacks)
        for await (const call of callsBelow(unwinder, symbols, stack)) {
            const top = (await unwinder.outerOf(call)).registers[unwinder.rules.sp] ?? 0;
            if ((0, symbols_1.holds)(stack, top - LARGE_FRAME_BYTES) && (0, symbols_1.holds)(stack, top))
                return { stack: namedStack(stack), frames: [call] };
        }
    return undefined;
}
function isClearedAtBoot({ address }, symbols) {
    const below = symbols.elf.sections.find((section) => section.allocated && (0, symbols_1.holds)(section, address - 1));
    return (symbols.find('CONFIG_INIT_STACKS') !== undefined || (below !== undefined && !names_1.UNCLEARED.test(below.name)));
}
function hasLostItsStack(unwinder, frames) {
    const outermost = frames.at(-1);
    if (!outermost)
        return true;
    const isStart = (name) => name === 'main' || unwinder.rtos?.outermost.includes(name) === true;
    return !frames[0]?.handler && !unwinder.namesOf(outermost).some(isStart);
}
async function inOtherThread(unwinder, symbols) {
    const layout = await (0, thread_list_1.threadLayout)(symbols, undefined);
    const threads = layout ? await (0, thread_list_1.findThreads)(unwinder, symbols, layout, []) : [];
    return threads.flatMap(({ chain }) => inOwnStack(chain, symbols) ?? [])[0];
}
async function findOverflow(unwinder, symbols, frames) {
    const interruptStack = symbols.stacks.find(({ name }) => name === names_1.INTERRUPT_STACK);
    if (!interruptStack)
        return undefined;
    const inThread = await unwinder.chainToEntry(frames.find(({ handler }) => !handler));
    const live = inOwnStack(inThread, symbols) ??
        crossing(frames.filter(({ handler }) => handler), interruptStack);
    if (live)
        return live;
    let doubtful;
    for (const stack of symbols.stacks) {
        const trail = await trailBelow(unwinder, symbols, stack);
        if (trail && isClearedAtBoot(stack, symbols))
            return trail;
        doubtful ??= trail;
    }
    if (inThread.length === 0 && hasLostItsStack(unwinder, frames))
        return doubtful ?? largeFrameAcross(unwinder, symbols);
    if (!doubtful)
        return undefined;
    return (await inOtherThread(unwinder, symbols)) ?? { ...doubtful, mayBeOld: true };
}
}),
"stations/target/zephyr/stack-peaks": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readStackPeaks = readStackPeaks;
exports.glanceAtStacks = glanceAtStacks;
const segments_1 = require("formats/images/segments");
const names_1 = require("stations/target/zephyr/names");
const stack_use_1 = require("stations/target/zephyr/stack-use");
const thread_list_1 = require("stations/target/zephyr/thread-list");
const threads_1 = require("stations/target/zephyr/threads");
const RECORD = 'bringup_stacks';
const nameOf = async (given, thread, symbols) => given ?? (await (0, threads_1.variableName)(thread, symbols)) ?? (0, segments_1.hexWord)(thread);
async function interruptStacks(core, symbols) {
    const [all, size] = [symbols.find(names_1.INTERRUPT_STACK), symbols.constant('CONFIG_ISR_STACK_SIZE')];
    const cores = symbols.constant('CONFIG_MP_MAX_NUM_CPUS') ?? 1;
    if (!all || !size)
        return [undefined];
    const peaks = [];
    for (let index = 0; index < cores; index++) {
        const start = all.address + ((index + 1) * all.size) / cores - size;
        const used = await (0, stack_use_1.peakOf)(core, symbols, { start, size });
        peaks.push(used === undefined ? undefined : { name: `interrupts${index > 0 ? `[${index}]` : ''}`, size, used });
    }
    return peaks;
}
async function recordedStacks(record, { core, memory, symbols }) {
    const { wordBytes } = memory;
    const [list = 0, nextAt = 0, stackAt = 0, nameAt = 0] = (0, segments_1.wordsOf)(record, wordBytes);
    const stacks = [];
    for (let at = 4 * wordBytes; at < record.length; at += 4 * wordBytes + threads_1.NAME_BYTES) {
        const [thread = 0, start = 0, size, used = 0] = (0, segments_1.wordsOf)(record.subarray(at), wordBytes);
        const given = (0, threads_1.givenName)(record, { name: at + 4 * wordBytes });
        if (size)
            stacks.push({ name: await nameOf(given, thread, symbols), start, size, used });
    }
    for (let thread = await memory.word(list); thread; thread = await memory.word(thread + nextAt)) {
        const bytes = await memory.bytes(thread, Math.max(stackAt + 2 * wordBytes, nameAt + threads_1.NAME_BYTES));
        const [start = 0, size = 0] = bytes ? (0, segments_1.wordsOf)(bytes.subarray(stackAt), wordBytes) : [];
        const used = size > 0 ? await (0, stack_use_1.peakOf)(core, symbols, { start, size }) : undefined;
        if (!bytes || used === undefined || stacks.length > thread_list_1.MAX_THREADS)
            return [...stacks, undefined];
        const name = await nameOf((0, threads_1.givenName)(bytes, { name: nameAt }), thread, symbols);
        stacks.push({ name, start, size, used });
    }
    return stacks;
}
async function readStackPeaks(core, memory, symbols) {
    const { address, size } = symbols.find(RECORD) ?? {};
    const record = address && size ? await memory.bytes(address, size) : undefined;
    if (!record)
        return undefined;
    const [threads, interrupts] = [
        await recordedStacks(record, { core, memory, symbols }),
        await interruptStacks(core, symbols),
    ];
    if (!threads.every((each) => each !== undefined) || !interrupts.every((each) => each !== undefined))
        return undefined;
    const byStart = new Map(threads.sort((a, b) => a.used - b.used).map(({ start, ...peak }) => [start, peak]));
    return [...byStart.values(), ...interrupts];
}
async function glanceAtStacks(memory, symbols) {
    const { core } = memory;
    const layout = (0, stack_use_1.stackMeasureOf)(core, symbols) === 'now' ? undefined : await (0, thread_list_1.threadLayout)(symbols, undefined);
    if (!layout)
        return [];
    const threads = await core.paused(async () => (0, thread_list_1.findThreads)(memory, symbols, layout, await memory.rules.read(memory, () => false)));
    const { stacks } = await (0, stack_use_1.measureStacks)({ symbols, layout, memory, types: undefined }, threads);
    const peaks = await interruptStacks(core, symbols);
    for (const [index, { address, bytes }] of threads.entries()) {
        const { size, used } = stacks[index] ?? {};
        if (size && used)
            peaks.push({ name: await nameOf((0, threads_1.givenName)(bytes, layout), address, symbols), size, used });
    }
    return peaks.filter((peak) => peak !== undefined);
}
}),
"stations/target/zephyr/stack-use": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.stackMeasureOf = void 0;
exports.peakOf = peakOf;
exports.measureStacks = measureStacks;
const segments_1 = require("formats/images/segments");
const core_1 = require("stations/parts/core");
const BLOCK_BYTES = 512;
const SENTINEL_BYTES = 4;
const FILLS = { peak: 0xaa, estimated_peak: 0 };
const outermostSp = ({ chain }) => chain.at(-1)?.sp ?? Number.NaN;
function recordedBounds({ bytes }, { stackInfo }, wordBytes) {
    const [start, size] = stackInfo === undefined ? [] : (0, segments_1.wordsOf)(bytes.subarray(stackInfo), wordBytes);
    return start && size ? { start, size } : undefined;
}
async function boundsOfVariable(thread, all, { symbols, types }) {
    const holderOf = (other) => symbols.variableAt(outermostSp(other) - 1);
    const holder = holderOf(thread);
    if (!holder)
        return undefined;
    const offset = outermostSp(thread) - 1 - holder.address;
    const isAlone = all.every((other) => other === thread || holderOf(other) !== holder);
    if (isAlone && offset > holder.size / 2)
        return { start: holder.address, size: holder.size };
    const size = (await types?.elementSize(holder.name)) ?? 0;
    return size > 1 ? { start: holder.address + offset - (offset % size), size } : undefined;
}
const stackMeasureOf = (core, symbols) => symbols.find('CONFIG_INIT_STACKS') ? 'peak' : core.isEmulated ? 'estimated_peak' : 'now';
exports.stackMeasureOf = stackMeasureOf;
async function peakOf(core, symbols, { start, size }) {
    const fill = FILLS[(0, exports.stackMeasureOf)(core, symbols)];
    if (fill === undefined)
        return undefined;
    const from = symbols.find('CONFIG_STACK_SENTINEL') ? SENTINEL_BYTES : 0;
    return core.together(async () => {
        for (let offset = from; offset < size; offset += BLOCK_BYTES) {
            const block = await (0, core_1.readIfMapped)(core, start + offset, Math.min(BLOCK_BYTES, size - offset));
            if (!block)
                return undefined;
            const touched = block.findIndex((byte) => byte !== fill);
            if (touched >= 0)
                return size - offset - touched;
        }
        return 0;
    });
}
function adviceFor(layout, measure, stacks) {
    const gains = [
        measure !== 'peak' &&
            `CONFIG_INIT_STACKS=y gives each stack's ${measure === 'now' ? 'peak use' : 'exact peak'}.`,
        layout.stackInfo === undefined &&
            stacks.some(({ size }) => !size) &&
            "CONFIG_THREAD_STACK_INFO=y gives every stack's size.",
        layout.list === undefined &&
            'CONFIG_DEBUG_THREAD_INFO=y gives names, and threads that a search of memory may miss.',
    ];
    return gains.filter((gain) => gain !== false);
}
async function measureStacks(reading, threads) {
    const { symbols, layout, memory } = reading;
    const { core } = memory;
    const measure = (0, exports.stackMeasureOf)(core, symbols);
    const stacks = [];
    for (const thread of threads) {
        const bounds = recordedBounds(thread, layout, memory.wordBytes) ?? (await boundsOfVariable(thread, threads, reading));
        if (!bounds) {
            stacks.push({});
            continue;
        }
        const { start, size } = bounds;
        const sp = outermostSp(thread) > start && outermostSp(thread) <= start + size ? thread.chain[0]?.sp : undefined;
        const peak = await peakOf(core, symbols, bounds);
        const now = sp === undefined ? undefined : start + size - sp;
        stacks.push({ size, used: peak === undefined ? now : Math.max(peak, now ?? 0) });
    }
    return { measure, stacks, advice: adviceFor(layout, measure, stacks) };
}
}),
"stations/target/zephyr/state": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.knowsEveryWaker = void 0;
exports.staysIdle = staysIdle;
exports.readState = readState;
const segments_1 = require("formats/images/segments");
const types_1 = require("stations/target/types");
const handlers_1 = require("stations/target/zephyr/handlers");
const names_1 = require("stations/target/zephyr/names");
const ERRORS = {
    1: 'EPERM',
    2: 'ENOENT',
    5: 'EIO',
    6: 'ENXIO',
    11: 'EAGAIN',
    12: 'ENOMEM',
    13: 'EACCES',
    14: 'EFAULT',
    16: 'EBUSY',
    19: 'ENODEV',
    22: 'EINVAL',
    88: 'ENOSYS',
    116: 'ETIMEDOUT',
    134: 'ENOTSUP',
};
const DISPATCHERS = ['z_irq_spurious', '_isr_wrapper', 'plic_irq_handler'];
const CLOCKS = {
    CONFIG_CORTEX_M_SYSTICK: 'sys_clock_isr',
    CONFIG_RISCV_MACHINE_TIMER: 'timer_isr',
    CONFIG_NATIVE_SIM_TIMER: 'np_timer_isr',
    CONFIG_NATIVE_POSIX_TIMER: 'np_timer_isr',
};
const OTHER_WAKERS = ['SMP', 'WATCHDOG', 'PM', 'TRACING', 'ARM_ON_ENTER_CPU_IDLE_HOOK'].map((name) => `CONFIG_${name}`);
const NAME_BYTES = 64;
const MAX_NODES = 100;
async function failedDevices({ memory, symbols }) {
    const failed = [];
    for (const { name, address } of symbols.variables.filter(({ name }) => name.startsWith('__devstate_'))) {
        const [error] = (await memory.bytes(address, 1)) ?? [];
        if (!error)
            continue;
        const id = name.replace('__devstate_', '');
        const nameAt = await memory.word(symbols.constant(`__device_${id}`) ?? Number.NaN);
        const given = nameAt && (await memory.bytes(nameAt, NAME_BYTES))?.toString().split('\0')[0];
        const ordinal = /^dts_ord_(\d+)$/.exec(id)?.[1];
        failed.push({
            name: given || id,
            error: `-${ERRORS[error] ?? error}`,
            ordinal: ordinal ? Number(ordinal) : undefined,
        });
    }
    return failed;
}
async function nodesOf(head, memory) {
    const nodes = [];
    let node = await memory.word(head);
    while (node && node !== head && nodes.push(node) < MAX_NODES)
        node = await memory.word(node);
    return nodes;
}
async function ticksAt(address, memory, is64Bit = true) {
    const bytes = await memory.bytes(address, 8);
    return bytes ? (is64Bit ? Number(bytes.readBigInt64LE()) : bytes.readInt32LE()) : Number.NaN;
}
async function alarms({ memory, symbols, types }, threads) {
    const [list, now, rate] = ['timeout_list', 'curr_tick', 'CONFIG_SYS_CLOCK_TICKS_PER_SEC'].map((name) => symbols.constant(name));
    const inThread = await types?.offsetOf('struct k_thread', 'base.timeout');
    const deltaAt = await types?.offsetOf('struct _timeout', 'dticks');
    if (!list || !now || !rate || !inThread || !deltaAt)
        return [];
    const uptime = await ticksAt(now, memory);
    const found = [];
    let ticks = 0;
    for (const node of await nodesOf(list, memory)) {
        ticks += await ticksAt(node + deltaAt, memory, symbols.find('CONFIG_TIMEOUT_64BIT') !== undefined);
        const thread = node - inThread;
        if (threads.some(({ address }) => address === thread))
            found.push({ thread, atS: (uptime + ticks) / rate, inS: ticks / rate });
    }
    return found;
}
async function workers({ memory, symbols, types }, threads) {
    const pendingAt = await types?.offsetOf('struct k_work_q', 'pending');
    const found = [];
    for (const { address, frames, ownFrame } of threads) {
        const loop = frames.findIndex((frame) => frame.function === 'work_queue_main');
        const isInItem = ownFrame || frames.slice(0, loop).some((frame) => frame.function?.startsWith('z_impl_k_'));
        if (loop < 0 || !isInItem)
            continue;
        const backlog = [];
        for (const item of pendingAt ? await nodesOf(address + pendingAt, memory) : [])
            backlog.push((await (0, types_1.objectName)(item, symbols, types)) ?? (0, segments_1.hexWord)(item));
        found.push({ thread: address, backlog: pendingAt ? backlog : undefined });
    }
    return found;
}
const clockHandlerOf = (symbols) => Object.entries(CLOCKS).find(([option]) => symbols.find(option))?.[1];
const knowsEveryWaker = (symbols) => clockHandlerOf(symbols) !== undefined && !OTHER_WAKERS.some((option) => symbols.find(option));
exports.knowsEveryWaker = knowsEveryWaker;
async function wakeSourceOf(memory, symbols) {
    const list = symbols.constant('timeout_list');
    if (list === undefined || (await memory.word(list)) !== list)
        return 'timer';
    const handlers = (0, exports.knowsEveryWaker)(symbols) ? await (0, handlers_1.interruptHandlers)(memory, symbols) : undefined;
    const [first, ...others] = (handlers ?? [])
        .map(({ address }) => symbols.functionNames(address))
        .filter((names) => !names.some((name) => DISPATCHERS.includes(name)));
    const isQuiet = others.length === 0 && (!first || first.includes(clockHandlerOf(symbols) ?? ''));
    return handlers && isQuiet ? 'nothing' : 'interrupt';
}
async function staysIdle(memory, symbols) {
    const inKernel = (...offsets) => memory.word(['_kernel', ...offsets].reduce((sum, name) => sum + (symbols.constant(name) ?? Number.NaN), 0));
    const next = await inKernel('___kernel_t_ready_q_OFFSET', '___ready_q_t_cache_OFFSET');
    const nested = (await inKernel('___kernel_t_cpus_OFFSET', '___cpu_t_nested_OFFSET')) ?? Number.NaN;
    const isAtRest = next === symbols.constant(names_1.IDLE_THREADS) && nested % 2 ** 32 === 0;
    return isAtRest && (await wakeSourceOf(memory, symbols)) === 'nothing';
}
async function readState(kernel, threads) {
    return {
        failedDevices: await failedDevices(kernel),
        alarms: await alarms(kernel, threads),
        workers: await workers(kernel, threads),
        blockingCalls: await (0, handlers_1.blockingCalls)(kernel),
        wakeSource: await wakeSourceOf(kernel.memory, kernel.symbols),
    };
}
}),
"stations/target/zephyr/handlers": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.interruptHandlers = interruptHandlers;
exports.blockingCalls = blockingCalls;
const elf_1 = require("formats/images/elf");
const segments_1 = require("formats/images/segments");
const INTERRUPT_TABLES = ['_sw_isr_table', '_irq_vector_table', 'irq_vector_table'];
const CALLBACK_TYPES = ['struct k_timer', 'struct gpio_callback'];
const BLOCKING = /^(?:z_impl_)?(k_(?:mutex_lock|sem_take|[um]?sleep|sleep_ticks|msgq_(?:get|put)|queue_get|poll|condvar_wait|event_wait\w*|thread_join))(?:\.|$)/;
const MAX_FUNCTIONS = 40;
async function functionsIn(variables, memory, symbols) {
    const words = new Set();
    for (const { address, size } of variables)
        for (const word of (0, segments_1.wordsOf)((await memory.bytes(address, size)) ?? Buffer.of(), memory.wordBytes))
            words.add((0, elf_1.withoutThumbBit)(word, symbols.elf.machine));
    return [...words].flatMap((word) => (word && symbols.functionStartingAt(word)) || []);
}
async function interruptHandlers(memory, symbols) {
    const tables = INTERRUPT_TABLES.flatMap((name) => symbols.find(name) ?? []);
    const isReadable = tables.length > 0 && tables.every(({ size }) => size > 0);
    return isReadable ? functionsIn(tables, memory, symbols) : undefined;
}
async function callbacks({ memory, symbols, types }) {
    const objects = [];
    for (const type of CALLBACK_TYPES) {
        const bytes = await types?.sizeOf(type);
        for (const variable of symbols.variables.filter(({ size }) => size === bytes))
            if ((await types?.typeOf(variable.name)) === type)
                objects.push(variable);
    }
    return functionsIn(objects, memory, symbols);
}
async function blockingCalls(reading) {
    const { memory, symbols, types, reader } = reading;
    if (!types)
        return [];
    const ownFrameAt = async (address) => reader.ownFrame(await reader.framesAt([{ address, within: address }]));
    const handlers = [...((await interruptHandlers(memory, symbols)) ?? []), ...(await callbacks(reading))];
    await reader.prepare(handlers.map(({ address }) => ({ address, within: address })));
    const reached = new Map(handlers.map((code) => [code, code.name]));
    const found = [];
    let read = 0;
    for (const [code, handler] of reached) {
        if (!(await ownFrameAt(code.address)))
            continue;
        if (++read > MAX_FUNCTIONS)
            break;
        for (const { at, to } of await types.referencesIn(code)) {
            const callee = symbols.functionStartingAt(to);
            const call = BLOCKING.exec(callee?.name ?? '')?.[1];
            const place = call && (await ownFrameAt(at));
            if (call && place)
                found.push({ call, handler, place });
            else if (callee && !reached.has(callee))
                reached.set(callee, handler);
        }
    }
    return found;
}
}),
"stations/target/rtt": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.RttChannel = void 0;
const elf_1 = require("formats/images/elf");
const segments_1 = require("formats/images/segments");
const limits_1 = require("system/limits");
const ID = Buffer.from('SEGGER RTT\0');
const [ID_BYTES, HEADER_BYTES] = [16, 24];
const MAX_BUFFER_BYTES = 1024 * limits_1.KiB;
const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
class RttChannel {
    block;
    pointerBytes;
    constructor(block, pointerBytes) {
        this.block = block;
        this.pointerBytes = pointerBytes;
    }
    static of(symbols) {
        const block = symbols?.find('_SEGGER_RTT');
        return block && new RttChannel(block.address, symbols ? (0, elf_1.wordBytesOf)(symbols.elf) : 4);
    }
    async invalidate(core) {
        await core.write?.(this.block, Buffer.alloc(ID_BYTES));
    }
    async read(core) {
        const ring = await this.ring(core, 'up');
        if (!ring || ring.readOffset === ring.writeOffset)
            return Buffer.of();
        const { buffer, size, readOffset, writeOffset, offsetsAt } = ring;
        const wraps = writeOffset < readOffset;
        const data = Buffer.concat([
            await core.read(buffer + readOffset, (wraps ? size : writeOffset) - readOffset),
            await core.read(buffer, wraps ? writeOffset : 0),
        ]);
        await core.write?.(offsetsAt + 4, word(writeOffset));
        return data;
    }
    async write(core, data) {
        const ring = await this.ring(core, 'down');
        if (!ring)
            return 0;
        const { buffer, size, readOffset, writeOffset, offsetsAt } = ring;
        const room = Math.min(size - writeOffset, (readOffset + size - writeOffset - 1) % size);
        const piece = data.subarray(0, room);
        await core.write?.(buffer + writeOffset, piece);
        await core.write?.(offsetsAt, word((writeOffset + piece.length) % size));
        return piece.length;
    }
    async ring(core, direction) {
        const { block, pointerBytes } = this;
        const header = await core.read(block, HEADER_BYTES);
        if (!header.subarray(0, ID.length).equals(ID))
            return undefined;
        const channelBytes = 2 * pointerBytes + 16;
        const at = block + HEADER_BYTES + (direction === 'up' ? 0 : header.readUInt32LE(ID_BYTES) * channelBytes);
        const channel = await core.read(at, channelBytes);
        const [, buffer = 0] = (0, segments_1.wordsOf)(channel, pointerBytes);
        const [size = 0, writeOffset = 0, readOffset = 0] = (0, segments_1.wordsOf)(channel.subarray(2 * pointerBytes), 4);
        const isSound = buffer > 0 && size <= MAX_BUFFER_BYTES && writeOffset < size && readOffset < size;
        return isSound
            ? { buffer, size, writeOffset, readOffset, offsetsAt: at + 2 * pointerBytes + 4 }
            : undefined;
    }
}
exports.RttChannel = RttChannel;
}),
"stations/drivers/console/stream": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.StreamConsole = void 0;
const failure_1 = require("system/failure");
const RETRY_MS = 50;
class StreamConsole {
    place;
    connect;
    inFlightMs = 30;
    inUse = false;
    sink;
    stream;
    retry;
    constructor(place, connect) {
        this.place = place;
        this.connect = connect;
    }
    async open(sink) {
        this.sink = sink;
        await this.current();
    }
    async send(bytes) {
        (await this.current()).write(bytes);
    }
    async close() {
        this.sink = undefined;
        clearTimeout(this.retry);
        const stream = await this.stream?.catch(() => undefined);
        if (stream && !stream.closed)
            await new Promise((resolve) => stream.destroy().once('close', resolve));
    }
    current() {
        this.stream ??= this.capture();
        return this.stream;
    }
    async capture() {
        try {
            const stream = await this.connect();
            stream.on('error', () => { });
            stream.on('close', () => {
                const message = `The console at ${this.place} went away, so output may be lost. A USB console does that when its board restarts; else check the connection.`;
                this.sink?.interrupt(new failure_1.Failure('STATION_UNREACHABLE', message));
                this.openLater();
            });
            this.sink?.capture(stream);
            this.inUse = true;
            return stream;
        }
        catch (error) {
            this.openLater();
            throw new failure_1.Failure('STATION_UNREACHABLE', `The console at ${this.place} cannot be opened (${(0, failure_1.errorMessage)(error)}). Check the connection and the config.`);
        }
    }
    openLater() {
        this.stream = undefined;
        clearTimeout(this.retry);
        if (this.sink)
            this.retry = setTimeout(() => this.current().catch(() => { }), RETRY_MS);
    }
}
exports.StreamConsole = StreamConsole;
}),
"stations/drivers/fpga/driver": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.fpga = void 0;
const promises_1 = require("node:timers/promises");
const intel_hex_1 = require("formats/images/intel-hex");
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const image_1 = require("stations/images/image");
const target_record_1 = require("stations/target-record");
const settings_1 = require("stations/drivers/settings");
const controller_1 = require("stations/drivers/fpga/controller");
const core_1 = require("stations/drivers/fpga/core");
const POWER_UP_MS = 500;
const VOLTAGES = [1.8, 2.5, 3.3];
async function identify(settings, { signal }) {
    const answer = await (0, controller_1.askController)(settings, {
        method: 'POST',
        path: '/jlink/connect',
        timeoutS: settings.timeoutS,
        signal,
    });
    const text = [answer.stdout, answer.error].filter((part) => typeof part === 'string').join('\n');
    const core = /(?<!\S)([A-Z][\w+-]{0,39}) identified\./.exec(text)?.[1];
    if (core && answer.success !== false)
        return core;
    if (/0xFFFFFFFF/i.test(text))
        throw new failure_1.Failure('TARGET_LOCKED', 'The target is locked: it reads 0xFFFFFFFF. station_recover cures that.');
    const said = (0, text_1.lastLines)(text.trim(), 400) || 'it gave no reason';
    throw (0, controller_1.controllerFailure)(settings, 'STATION_UNREACHABLE', `found no core (${said}). Check the power, or try station_recover.`);
}
function uploadOf({ isPlaced, format, segments, bytes }, verify) {
    const content = isPlaced && format !== 'hex' ? (0, intel_hex_1.formatIntelHex)(segments) : bytes;
    const form = new FormData();
    form.set('firmware', new Blob([content]), isPlaced ? 'firmware.hex' : 'firmware.bin');
    form.set('verify', String(verify));
    return form;
}
const flasherOf = (settings) => ({
    async check({ images }) {
        for (const image of images) {
            (0, image_1.checkMachine)(image, 'arm');
            (0, image_1.checkNotForSlot)(image);
        }
    },
    async flash({ images }, { verify }, { signal }) {
        for (const image of images)
            await (0, controller_1.demand)(settings, {
                method: 'POST',
                path: '/jlink/flash',
                body: uploadOf(image, verify),
                timeoutS: settings.flashTimeoutS,
                signal,
            });
        return { verified: verify };
    },
});
const powerOf = (settings) => ({
    async cycle({ signal }) {
        const body = new Blob([JSON.stringify({ action: 'cycle', voltage: settings.voltage })], {
            type: 'application/json',
        });
        await (0, controller_1.demand)(settings, {
            method: 'POST',
            path: '/jlink/power',
            body,
            timeoutS: settings.timeoutS,
            signal,
        });
        await (0, promises_1.setTimeout)(POWER_UP_MS);
    },
});
exports.fpga = {
    key: 'fpga',
    isTarget: true,
    read(setting) {
        setting.withKeys('host', 'port', 'voltage', 'timeout', 'flash_timeout');
        const voltage = setting.get('voltage').optional?.number();
        if (voltage !== undefined && !VOLTAGES.includes(voltage))
            setting.get('voltage').refuse(`must be one of ${VOLTAGES.join(', ')}`);
        return { ...(0, settings_1.readEndpoint)(setting, { port: 5000 }), voltage, ...(0, settings_1.readTimeouts)(setting, 30) };
    },
    parts: (settings, station) => ({
        probe: {
            canWrite: false,
            attach: async ({ signal }) => new core_1.ControllerCore(settings, signal, (0, target_record_1.readTargetRecord)(station).halted),
            identify: (call) => identify(settings, call),
        },
        flasher: flasherOf(settings),
        power: settings.voltage === undefined ? undefined : powerOf(settings),
        remedies: { power: 'It has no fpga.voltage, and a guess could harm the board. Add it to the config' },
    }),
};
}),
"stations/drivers/fpga/controller": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.controllerFailure = controllerFailure;
exports.askController = askController;
exports.demand = demand;
const value_1 = require("formats/json/value");
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const limits_1 = require("system/limits");
const dial_1 = require("stations/drivers/dial");
function controllerFailure(endpoint, code, what) {
    return new failure_1.Failure(code, `The lab controller at ${(0, dial_1.describeEndpoint)(endpoint)} ${what}`);
}
async function readBody({ body }) {
    let text = '';
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
        text += chunk;
        if (text.length > limits_1.MiB)
            break;
    }
    return text;
}
async function askController(endpoint, { method, path, body, timeoutS, signal }) {
    const fail = (code, what) => controllerFailure(endpoint, code, what);
    const deadline = AbortSignal.timeout(Math.ceil(timeoutS * 1000));
    let response;
    let text;
    try {
        const stop = AbortSignal.any(signal ? [signal, deadline] : [deadline]);
        response = await fetch(`http://${(0, dial_1.describeEndpoint)(endpoint)}${path}`, {
            method,
            body,
            signal: stop,
            redirect: 'manual',
        });
        text = await readBody(response);
    }
    catch (error) {
        signal?.throwIfAborted();
        if (deadline.aborted)
            throw fail('STATION_TIMEOUT', `did not answer ${path} in ${timeoutS} s. Check it, or try station_recover.`);
        if (response)
            throw fail('STATION_ERROR', `cut off its answer to ${path}. Check its log.`);
        const cause = error instanceof Error ? (error.cause ?? error) : error;
        throw fail('STATION_UNREACHABLE', `cannot be reached (${(0, failure_1.errorCode)(cause) ?? (0, failure_1.errorMessage)(cause)}). Check that it is on, and fpga: in the config.`);
    }
    const answer = (0, value_1.tryParseJson)(text);
    if ((0, value_1.isObject)(answer) && (response.ok || answer.success === false))
        return answer;
    const how = response.ok ? 'with no JSON object' : `with HTTP ${response.status}`;
    throw fail('STATION_ERROR', `answered ${path} ${how}: "${(0, text_1.clip)(text.trim(), 200)}". Check its log and the port.`);
}
async function demand(endpoint, request, code = 'STATION_ERROR') {
    const answer = await askController(endpoint, request);
    if (answer.success ?? (request.method === 'GET' && !answer.error))
        return answer;
    const said = (0, text_1.clip)(String(answer.error ?? answer.message ?? 'it gave no reason'), 300);
    throw controllerFailure(endpoint, code, `refused ${request.path} (${said}). station_connect checks the target.`);
}
}),
"stations/drivers/fpga/core": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.ControllerCore = void 0;
const packets_1 = require("formats/gdb/packets");
const segments_1 = require("formats/images/segments");
const value_1 = require("formats/json/value");
const controller_1 = require("stations/drivers/fpga/controller");
class ControllerCore {
    settings;
    signal;
    isHalted;
    description = { architecture: 'arm', registers: [], xml: '' };
    readsLive = true;
    isEmulated = false;
    constructor(settings, signal, isHalted) {
        this.settings = settings;
        this.signal = signal;
        this.isHalted = isHalted;
    }
    async stopped() {
        return this.isHalted ? { reason: 'request' } : undefined;
    }
    async halt() {
        await this.demand('POST', '/jlink/halt');
        this.isHalted = true;
    }
    async resume() {
        await (0, controller_1.demand)(this.settings, { method: 'POST', path: '/jlink/go', timeoutS: this.settings.timeoutS });
        this.isHalted = false;
    }
    async resetAndHalt() {
        await this.demand('POST', '/jlink/reset');
        this.isHalted = true;
    }
    async paused(work) {
        if (this.isHalted)
            return work();
        try {
            await this.halt();
        }
        catch (error) {
            if (this.signal.aborted)
                await this.resume();
            throw error;
        }
        return work().finally(() => this.resume());
    }
    together(work) {
        return work();
    }
    async registers() {
        const { registers } = await this.demand('GET', '/jlink/registers');
        const values = Object.entries((0, value_1.isObject)(registers) ? registers : {}).flatMap(([name, value]) => {
            const number = typeof value === 'string' && value !== '' ? Number(value) : value;
            return Number.isInteger(number) ? [[name.toUpperCase(), BigInt(Number(number) >>> 0)]] : [];
        });
        if (values.length === 0)
            throw (0, controller_1.controllerFailure)(this.settings, 'STATION_ERROR', 'sent no register values. Check its log.');
        return Object.fromEntries(values);
    }
    async read(address, length) {
        const { data } = await this.demand('GET', `/jlink/memory?address=${address}&length=${length}`, 'MEMORY_ERROR');
        const digits = typeof data === 'string' ? data.replace(/\s/g, '') : '';
        if ((0, packets_1.isHex)(digits) && digits.length >= length * 2)
            return Buffer.from(digits, 'hex').subarray(0, length);
        throw (0, controller_1.controllerFailure)(this.settings, 'MEMORY_ERROR', `did not send the ${length} bytes at ${(0, segments_1.hexWord)(address)}. Check its log.`);
    }
    demand(method, path, code) {
        const { settings, signal } = this;
        return (0, controller_1.demand)(settings, { method, path, timeoutS: settings.timeoutS, signal }, code);
    }
}
exports.ControllerCore = ControllerCore;
}),
"formats/gdb/packets": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.WATCH_FIELDS = exports.SIGTRAP = exports.SIGINT = exports.isOutput = exports.isErrorReply = exports.isStopReply = exports.isHex = exports.PacketReader = void 0;
exports.encodePacket = encodePacket;
exports.parseStopReply = parseStopReply;
const format_error_1 = require("formats/format-error");
const MAX_PACKET_LENGTH = 1 << 20;
const RUN_LENGTH_BIAS = 29;
function checksum(text) {
    let sum = 0;
    for (let index = 0; index < text.length; index++)
        sum += text.charCodeAt(index);
    return (sum & 0xff).toString(16).padStart(2, '0');
}
const flip = (char) => String.fromCharCode(char.charCodeAt(0) ^ 0x20);
function encodePacket(body) {
    const escaped = body.replace(/[$#}*]/g, (char) => `}${flip(char)}`);
    return Buffer.from(`$${escaped}#${checksum(escaped)}`, 'latin1');
}
function expand(sent) {
    let length = sent.length;
    const repeated = sent.replace(/([^*])((?:\*.)+)/gs, (_all, char, runs) => {
        let count = 1;
        for (let index = 1; index < runs.length; index += 2)
            count += Math.max(0, runs.charCodeAt(index) - RUN_LENGTH_BIAS);
        length += count;
        if (length > MAX_PACKET_LENGTH)
            throw new format_error_1.FormatError('a packet is longer than 1 MiB');
        return char.repeat(count);
    });
    return repeated.replace(/\}(.)/gs, (_all, char) => flip(char));
}
class PacketReader {
    pending = '';
    read(chunk) {
        const text = this.pending + chunk.toString('latin1');
        const events = [];
        let at = 0;
        while (at < text.length) {
            const kind = text[at] === '$' ? 'packet' : 'notification';
            if (kind !== 'packet' && !'%Stop:'.startsWith(text.slice(at, at + 6))) {
                if (text[at] === '-')
                    events.push({ kind: 'resend' });
                if (text[at++] === '\x03')
                    events.push({ kind: 'interrupt' });
                continue;
            }
            const end = text.indexOf('#', at);
            if (end < 0 || end + 3 > text.length)
                break;
            const sent = text.slice(at + 1, end);
            const isWhole = kind === 'notification' || checksum(sent) === text.slice(end + 1, end + 3).toLowerCase();
            events.push(isWhole ? { kind, body: expand(sent) } : { kind: 'damaged' });
            at = end + 3;
        }
        this.pending = text.slice(at);
        if (this.pending.length > MAX_PACKET_LENGTH)
            throw new format_error_1.FormatError('a packet is longer than 1 MiB');
        return events;
    }
}
exports.PacketReader = PacketReader;
const isHex = (text) => text.length % 2 === 0 && !/[^0-9a-f]/i.test(text);
exports.isHex = isHex;
const isStopReply = (body) => /^[STWX][0-9a-f]{2}/i.test(body);
exports.isStopReply = isStopReply;
const isErrorReply = (body) => /^E(?:[0-9a-f]{2}$|\.)/i.test(body);
exports.isErrorReply = isErrorReply;
const isOutput = (body) => body.startsWith('O') && (0, exports.isHex)(body.slice(1));
exports.isOutput = isOutput;
exports.SIGINT = 2;
exports.SIGTRAP = 5;
exports.WATCH_FIELDS = { write: 'watch', read: 'rwatch', access: 'awatch' };
function parseStopReply(body) {
    const signal = Number.parseInt(body.slice(1, 3), 16);
    const [, field, address = ''] = /(?:^...|;)([ra]?watch):([0-9a-f]+)/i.exec(body) ?? [];
    const kind = ['write', 'read', 'access'].find((name) => exports.WATCH_FIELDS[name] === field);
    const watch = kind && { kind, address: Number.parseInt(address, 16) };
    return { signal, isInterrupt: signal === exports.SIGINT || signal === 0, watch };
}
}),
"stations/drivers/gdb-server": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.gdbServer = void 0;
const failure_1 = require("system/failure");
const load_1 = require("stations/gdb/load");
const probe_1 = require("stations/gdb/probe");
const quirks_1 = require("stations/gdb/quirks");
const dial_1 = require("stations/drivers/dial");
const settings_1 = require("stations/drivers/settings");
async function open(settings) {
    const { server, timeoutS } = settings;
    const name = `The GDB server at ${(0, dial_1.describeEndpoint)(settings)}`;
    try {
        return { socket: await (0, dial_1.dial)(settings, timeoutS), name, quirks: (0, quirks_1.quirksOf)(server), timeoutS };
    }
    catch (error) {
        throw new failure_1.Failure('STATION_UNREACHABLE', `${name} cannot be reached (${(0, failure_1.errorMessage)(error)}). Start ${server}, or check gdb: in the config.`);
    }
}
exports.gdbServer = {
    key: 'gdb',
    isTarget: true,
    read(setting) {
        setting.withKeys('host', 'port', 'server', 'timeout', 'flash_timeout');
        const server = setting.get('server').choice(Object.keys(quirks_1.SERVERS), 'openocd');
        const endpoint = (0, settings_1.readEndpoint)(setting, { host: 'localhost', port: (0, quirks_1.quirksOf)(server).port });
        return { ...endpoint, server, ...(0, settings_1.readTimeouts)(setting, 10) };
    },
    parts(settings, station) {
        const { rttPort } = (0, quirks_1.quirksOf)(settings.server);
        const rttEndpoint = () => (rttPort ? { host: settings.host, port: rttPort } : undefined);
        const probe = Object.assign(new probe_1.GdbProbe(station, () => open(settings)), { rttEndpoint });
        return { probe, flasher: (0, load_1.flasherThrough)(probe, settings.flashTimeoutS) };
    },
};
}),
"stations/gdb/load": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.checkLoadable = checkLoadable;
exports.load = load;
exports.flasherThrough = flasherThrough;
const segments_1 = require("formats/images/segments");
const limits_1 = require("system/limits");
const image_1 = require("stations/images/image");
const core_1 = require("stations/parts/core");
const STRIDE_BYTES = 32 * limits_1.KiB;
const hex = (value) => value.toString(16);
const outside = (image, address) => (0, image_1.refuseImage)(image.path, `has data at ${(0, segments_1.hexWord)(address)}, where the target has no memory`);
function splitByRegion(image, segment, map) {
    const pieces = [];
    for (let { address } = segment; address < (0, segments_1.endOf)(segment);) {
        const region = map.find(({ start, length }) => address >= start && address < start + length);
        if (map.length > 0 && (!region || region.type === 'rom'))
            throw outside(image, address);
        const end = Math.min((0, segments_1.endOf)(segment), region ? region.start + region.length : Infinity);
        const data = segment.data.subarray(address - segment.address, end - segment.address);
        pieces.push({ address, data, flash: region?.type === 'flash' ? region : undefined });
        address = end;
    }
    return pieces;
}
async function plan(core, image) {
    (0, image_1.checkMachine)(image, core.description.architecture);
    const map = await core.memoryMap();
    const flashStart = map.find(({ type }) => type === 'flash')?.start ?? (core.isEmulated ? 0 : undefined);
    const pieces = (0, image_1.placedSegments)(image, flashStart).flatMap((segment) => splitByRegion(image, segment, map));
    for (const piece of pieces.filter(({ flash }) => !flash)) {
        for (const address of [piece.address, (0, segments_1.endOf)(piece) - 1])
            if (!(await (0, core_1.readIfMapped)(core, address, 1)))
                throw outside(image, address);
    }
    return pieces;
}
function eraseRanges(pieces) {
    const ranges = [];
    for (const { flash, ...piece } of pieces) {
        if (!flash)
            continue;
        const size = flash.blockSize ?? flash.length;
        const start = flash.start + Math.floor((piece.address - flash.start) / size) * size;
        const end = flash.start + Math.ceil(((0, segments_1.endOf)(piece) - flash.start) / size) * size;
        const latest = ranges.at(-1);
        if (latest?.flash === flash && start <= latest.end)
            latest.end = end;
        else
            ranges.push({ start, end, flash });
    }
    return ranges;
}
async function program({ connection }, pieces, timeoutS) {
    const { link, chunkBytes } = connection;
    if (pieces.length === 0)
        return;
    for (const { start, end } of eraseRanges(pieces))
        await link.command(`vFlashErase:${hex(start)},${hex(end - start)}`, `erase ${(0, segments_1.hexWord)(start)}`, timeoutS);
    for (const { address, data } of pieces.flatMap((piece) => [...(0, segments_1.piecesOf)(piece, chunkBytes)]))
        await link.command(`vFlashWrite:${hex(address)}:${data.toString('latin1')}`, `take ${(0, segments_1.hexWord)(address)}`);
    await link.command('vFlashDone', 'program the flash', timeoutS);
}
async function checkLoadable(core, { images }) {
    for (const image of images)
        await core.paused(() => plan(core, image));
}
function load(core, { images }, timeoutS, { signal }) {
    const { link, quirks } = core.connection;
    return core.paused(async () => {
        await core.resetAndHalt();
        const segments = [];
        for (const image of images) {
            signal.throwIfAborted();
            const pieces = await plan(core, image);
            await program(core, pieces.filter(({ flash }) => flash), timeoutS);
            for (const { address, data } of pieces.flatMap((piece) => piece.flash ? [] : [...(0, segments_1.piecesOf)(piece, STRIDE_BYTES)])) {
                signal.throwIfAborted();
                await core.write(address, data);
            }
            segments.push(...pieces);
        }
        if (quirks.commitsWritesWith)
            await link.monitor(quirks.commitsWritesWith, timeoutS);
        return { segments };
    });
}
function flasherThrough(probe, timeoutS) {
    return {
        check: async (firmware, call) => checkLoadable(await probe.attach(call), firmware),
        flash: async (firmware, _options, call) => load(await probe.attach(call), firmware, timeoutS, call),
    };
}
}),
"stations/gdb/probe": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbProbe = void 0;
exports.attachTo = attachTo;
const turns_1 = require("system/turns");
const core_1 = require("stations/parts/core");
const target_record_1 = require("stations/target-record");
const core_2 = require("stations/gdb/core");
const handshake_1 = require("stations/gdb/handshake");
const link_1 = require("stations/gdb/link");
const [DFSR, BY_REQUEST, BY_TRAP] = [0xe000ed30, 0b001, 0b110];
async function hadStoppedItself(core) {
    if (!core.description.registers.some(({ name }) => name === 'XPSR'))
        return false;
    const reasons = (await (0, core_1.readIfMapped)(core, DFSR, 4))?.readUInt32LE() ?? 0;
    return (reasons & BY_TRAP) !== 0 && (reasons & BY_REQUEST) === 0;
}
async function attachTo({ socket, name, quirks, timeoutS }, wasLeftHalted) {
    const link = new link_1.GdbLink(socket, name, timeoutS);
    try {
        const connection = await (0, handshake_1.greet)(link, quirks, timeoutS);
        const core = new core_2.GdbCore(connection);
        if (!quirks.isEmulator)
            core.foundAt = await (0, core_1.programCounter)(core).catch(() => link.checkOpen());
        const wasHalted = connection.wasHalted ?? (wasLeftHalted || (await hadStoppedItself(core).catch(() => link.checkOpen())));
        if (!wasHalted)
            await core.resume();
        return core;
    }
    catch (error) {
        await link.close();
        throw error;
    }
}
class GdbProbe {
    station;
    open;
    canWrite = true;
    current;
    turns = new turns_1.Turns();
    constructor(station, open) {
        this.station = station;
        this.open = open;
    }
    get inUse() {
        return this.current?.connection.link.isOpen ?? false;
    }
    attach(call) {
        return this.turns.take(async () => {
            if (!this.current || !this.inUse)
                this.current = await attachTo(await this.open(call), (0, target_record_1.readTargetRecord)(this.station).halted);
            return this.current;
        });
    }
    close(endServer) {
        return this.turns.take(async () => {
            await this.current?.close(endServer);
            this.current = undefined;
        });
    }
}
exports.GdbProbe = GdbProbe;
}),
"stations/gdb/core": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbCore = void 0;
const node_events_1 = require("node:events");
const promises_1 = require("node:timers/promises");
const packets_1 = require("formats/gdb/packets");
const failure_1 = require("system/failure");
const turns_1 = require("system/turns");
const breakpoints_1 = require("stations/gdb/breakpoints");
const handshake_1 = require("stations/gdb/handshake");
const memory_1 = require("stations/gdb/memory");
const registers_1 = require("stations/gdb/registers");
const RESET_TRIES = 6;
const RESET_PAUSE_MS = 250;
const RUN_ON_MS = 20;
const LEAVE_MS = 1000;
const REQUESTED = { reason: 'request' };
class GdbCore {
    connection;
    description;
    readsLive;
    unbreaksLive;
    isEmulated;
    control = this;
    foundAt;
    stop = REQUESTED;
    pauses = 0;
    table;
    turns = new turns_1.Turns();
    events = new node_events_1.EventEmitter();
    constructor(connection) {
        this.connection = connection;
        const { link, quirks, description, readsLive } = connection;
        this.description = description;
        this.readsLive = readsLive;
        this.unbreaksLive = quirks.unbreaksLive === true;
        this.isEmulated = quirks.isEmulator === true;
        this.table = new breakpoints_1.BreakpointTable(link);
        link.onStop = () => void this.turns.takeAnew(() => this.paused(async () => { })).catch(() => { });
        link.onClose = () => this.events.emit('change');
    }
    stopped() {
        return this.turns.take(async () => this.connection.link.checkOpen() ?? this.stop);
    }
    halt() {
        return this.paused(async () => this.setStop(this.stop ?? REQUESTED));
    }
    resume() {
        return this.turns.take(async () => {
            this.stop = undefined;
            if (this.pauses === 0)
                await this.connection.link.resume();
        });
    }
    paused(work) {
        return this.turns.take(async () => {
            const { link } = this.connection;
            this.pauses++;
            try {
                await this.interrupt();
                return await work();
            }
            finally {
                if (--this.pauses === 0 && !this.stop && link.isOpen)
                    await link.resume();
            }
        });
    }
    resetAndHalt() {
        const { link, quirks } = this.connection;
        return this.paused(async () => {
            this.setStop(REQUESTED);
            this.foundAt = undefined;
            await this.table.removeAll(({ onHit }) => onHit);
            for (let tries = 1;; tries++) {
                for (const command of quirks.reset)
                    await link.monitor(command);
                if (this.isReady(await (0, registers_1.readRegisters)(link, this.description.registers, [])))
                    return;
                if (tries === RESET_TRIES)
                    throw this.notReady('Check its log and the probe.');
                await (0, promises_1.setTimeout)(RESET_PAUSE_MS);
            }
        });
    }
    async registers(special = []) {
        const { link } = this.connection;
        const registers = await this.paused(() => (0, registers_1.readRegisters)(link, this.description.registers, special));
        if (!this.isReady(registers))
            throw this.notReady('station_reset cures that.');
        return registers;
    }
    read(address, length) {
        return this.together(() => (0, memory_1.readInChunks)(this.connection, address, length));
    }
    readOnce(address, length) {
        return this.together(() => (0, memory_1.readOnce)(this.connection, address, length));
    }
    write(address, data) {
        return this.together(() => (0, memory_1.writeInChunks)(this.connection, { address, data }));
    }
    memoryMap() {
        return this.paused(() => (0, handshake_1.readMemoryMap)(this.connection));
    }
    setRegister(name, value) {
        const { link } = this.connection;
        const register = this.description.registers.find((known) => known.name === name);
        if (!register)
            throw link.refusal(`set ${name}`, 'no such register');
        const packet = `P${register.number.toString(16)}=${(0, registers_1.encodeRegister)(value, register)}`;
        return this.paused(() => link.command(packet, `set ${name}`));
    }
    step() {
        return this.paused(async () => {
            const reply = (0, packets_1.parseStopReply)(await this.connection.link.step());
            if (reply.signal !== packets_1.SIGTRAP)
                return REQUESTED;
            return reply.watch ? { reason: 'watchpoint', ...reply.watch } : { reason: 'step' };
        });
    }
    async waitForStop(signal) {
        for (;;) {
            this.connection.link.checkOpen();
            if (this.stop)
                return this.stop;
            await (0, node_events_1.once)(this.events, 'change', { signal });
        }
    }
    addBreakpoint(breakpoint, onHit) {
        return this.paused(async () => {
            const entry = await this.table.add({ ...breakpoint, onHit });
            return entry && (() => this.removeBreakpoint(entry));
        });
    }
    async close(endServer) {
        const { link, quirks } = this.connection;
        const leave = async () => {
            if (!this.table.isEmpty)
                await this.paused(() => this.table.removeAll());
            const wouldResume = this.stop && quirks.resumesWhenLeft;
            if (wouldResume && endServer && !this.table.hasPatched)
                await endServer();
            else if (quirks.mustDetach)
                await link.detach();
        };
        await Promise.race([this.turns.take(leave).catch(() => { }), (0, promises_1.setTimeout)(LEAVE_MS, undefined, { ref: false })]);
        await link.close();
    }
    removeBreakpoint(entry) {
        const remove = () => this.table.remove(entry);
        return this.unbreaksLive && entry.onHit ? this.together(remove) : this.paused(remove);
    }
    setStop(stop) {
        this.stop = stop;
        this.events.emit('change');
    }
    async interrupt(mayRunOn = true) {
        const { link } = this.connection;
        const wasAsked = link.running;
        await link.interrupt();
        const reply = link.takeStopReply();
        if (reply !== undefined && !this.stop)
            await this.explain((0, packets_1.parseStopReply)(reply), wasAsked, mayRunOn);
    }
    async explain({ signal, watch, isInterrupt }, wasAsked, mayRunOn) {
        if (isInterrupt)
            return;
        if (watch)
            return this.setStop({ reason: 'watchpoint', ...watch });
        const hit = this.table.isEmpty ? [] : this.table.at(Number((await this.registers()).PC));
        const hooks = hit.filter(({ onHit }) => onHit);
        for (const hook of hooks)
            await this.table.remove(hook).then(hook.onHit);
        if (hit.length > hooks.length)
            return this.setStop({ reason: 'breakpoint' });
        if (hooks.length > 0)
            return mayRunOn ? this.runOn() : undefined;
        const [watchpoint] = signal === packets_1.SIGTRAP && !this.isEmulated ? this.table.watchpoints : [];
        if (watchpoint)
            this.setStop({ reason: 'watchpoint', kind: watchpoint.kind, address: watchpoint.address });
        else if (!wasAsked)
            this.setStop({ reason: 'signal', signal });
    }
    async runOn() {
        await this.connection.link.resume();
        await (0, promises_1.setTimeout)(RUN_ON_MS);
        await this.interrupt(false);
    }
    together(work) {
        return this.readsLive ? this.turns.take(work) : this.paused(work);
    }
    isReady({ PC }) {
        return PC === undefined || PC !== this.connection.quirks.unreadyValue;
    }
    notReady(advice) {
        const { name } = this.connection.link;
        return new failure_1.Failure('STATION_ERROR', `${name} has no real register values; it was reset before it was ready. ${advice}`);
    }
}
exports.GdbCore = GdbCore;
}),
"stations/gdb/breakpoints": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.BreakpointTable = exports.PACKET_KINDS = void 0;
exports.PACKET_KINDS = ['patch', 'code', 'write', 'read', 'access'];
const packetFor = ({ kind, address, length }) => `${exports.PACKET_KINDS.indexOf(kind)},${address.toString(16)},${length.toString(16)}`;
const isInCode = ({ kind }) => kind === 'code' || kind === 'patch';
const isSame = (a, b) => a.address === b.address && (isInCode(a) ? isInCode(b) : a.kind === b.kind && a.length === b.length);
class BreakpointTable {
    link;
    hasPatched = false;
    entries = [];
    constructor(link) {
        this.link = link;
    }
    get isEmpty() {
        return this.entries.length === 0;
    }
    at(pc) {
        return this.entries.filter((entry) => isInCode(entry) && entry.address === pc);
    }
    get watchpoints() {
        return this.entries.filter((entry) => !isInCode(entry));
    }
    async add(wanted) {
        const twin = this.entries.find((other) => isSame(other, wanted));
        if (!twin && (await this.link.request(`Z${packetFor(wanted)}`)) !== 'OK')
            return undefined;
        const entry = { ...(twin ?? wanted), onHit: wanted.onHit };
        this.entries.push(entry);
        this.hasPatched ||= entry.kind === 'patch';
        return entry;
    }
    async remove(entry) {
        if (!this.entries.includes(entry))
            return;
        this.entries = this.entries.filter((other) => other !== entry);
        if (!this.entries.some((other) => isSame(other, entry)))
            await this.link.request(`z${packetFor(entry)}`);
    }
    async removeAll(which = () => true) {
        for (const entry of this.entries.filter(which))
            await this.remove(entry);
    }
}
exports.BreakpointTable = BreakpointTable;
}),
"stations/gdb/handshake": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readMemoryMap = readMemoryMap;
exports.greet = greet;
const packets_1 = require("formats/gdb/packets");
const xml_1 = require("formats/gdb/xml");
const limits_1 = require("system/limits");
const GREETING_S = 3;
const MAX_INCLUDES = 32;
const HEADER_BYTES = 48;
const OWN_FEATURES = 'qSupported:xmlRegisters=i386';
const PLAIN_ARM = (0, xml_1.parseTargetDescription)(Array.from({ length: 16 }, (_, number) => `<reg name="${['sp', 'lr', 'pc'][number - 13] ?? `r${number}`}" bitsize="32"/>`).join(''));
async function readDocument(link, object, name, chunkBytes) {
    for (let text = '';;) {
        const range = `${text.length.toString(16)},${chunkBytes.toString(16)}`;
        const reply = await link.request(`qXfer:${object}:read:${name}:${range}`);
        text += reply.slice(1);
        if (reply.startsWith('l'))
            return text;
        if (!/^m./s.test(reply) || text.length > limits_1.MiB)
            throw link.refusal(`send its ${name || object}`, reply);
    }
}
async function readDescription(link, chunkBytes) {
    let xml = await readDocument(link, 'features', 'target.xml', chunkBytes);
    for (let count = 0; count < MAX_INCLUDES; count++) {
        const include = (0, xml_1.firstInclude)(xml);
        if (!include)
            break;
        xml = include.fill(await readDocument(link, 'features', include.name, chunkBytes));
    }
    const description = (0, xml_1.parseTargetDescription)(xml);
    return description.registers.length > 0 ? description : PLAIN_ARM;
}
async function readMemoryMap({ link, hasMemoryMap, chunkBytes, }) {
    return hasMemoryMap ? (0, xml_1.parseMemoryMap)(await readDocument(link, 'memory-map', '', chunkBytes)) : [];
}
async function wasFoundHalted(link, quirks, stop) {
    if (quirks.trapMeansOwnStop && (0, packets_1.parseStopReply)(stop).signal === packets_1.SIGTRAP)
        return true;
    if (!quirks.stateBeforeWith)
        return undefined;
    return /^halted$/m.test((await link.tryMonitor(quirks.stateBeforeWith)).text) || undefined;
}
async function greet(link, quirks, timeoutS) {
    const offer = await link.request(OWN_FEATURES, quirks.isEmulator ? Math.min(timeoutS, GREETING_S) : timeoutS);
    const wasStoppedByUs = link.takeStopReply() !== undefined;
    const offers = (feature) => offer.split(';').includes(`${feature}+`);
    if (offers('QStartNoAckMode') && (await link.request('QStartNoAckMode')) === 'OK')
        link.acknowledges = false;
    for (const command of quirks.onConnect)
        await link.tryMonitor(command);
    const stop = await link.confirmHalted();
    const wasHalted = quirks.isEmulator ? !wasStoppedByUs : await wasFoundHalted(link, quirks, stop);
    if (quirks.needsNonStop && offers('QNonStop'))
        link.isNonStop = (await link.request('QNonStop:1')) === 'OK';
    const packetSize = Number.parseInt(/PacketSize=([0-9a-f]+)/i.exec(offer)?.[1] ?? '100', 16);
    const chunkBytes = Math.max(16, Math.min(8 * limits_1.KiB, (packetSize - HEADER_BYTES) / 2) & ~15);
    const description = offers('qXfer:features:read') ? await readDescription(link, chunkBytes) : PLAIN_ARM;
    const isCortexM = description.registers.some(({ name }) => name === 'XPSR');
    const readsLive = quirks.readsLive === true && isCortexM && (!quirks.needsNonStop || link.isNonStop);
    const hasMemoryMap = offers('qXfer:memory-map:read');
    return { link, quirks, description, chunkBytes, hasMemoryMap, readsLive, wasHalted };
}
}),
"formats/gdb/xml": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.firstInclude = firstInclude;
exports.parseTargetDescription = parseTargetDescription;
exports.parseMemoryMap = parseMemoryMap;
const ARM_NAMES = { R13: 'SP', R14: 'LR', R15: 'PC' };
const ARCHITECTURES = [
    ['aarch64', 'aarch64'],
    ['arm', 'arm'],
    ['riscv', 'riscv'],
    ['xtensa', 'xtensa'],
    ['i386:x86-64', 'x86_64'],
    ['i386', 'x86'],
];
function elements(xml) {
    const code = xml.replace(/<!--.*?(?:-->|$)/gs, '');
    return [...code.matchAll(/<([\w:-]{1,40})([^<>]*)>([^<]*)/g)].map(([, name = '', inside = '', text = '']) => {
        const pairs = [...inside.matchAll(/([\w:-]{1,40})\s{0,8}=\s{0,8}["']([^"']*)["']/g)];
        return { name, attributes: new Map(pairs.map(([, key = '', value = '']) => [key, value])), text };
    });
}
const INCLUDE = /<xi:include\s[^<>]*?href=["']([^"'<>]{1,200})["'][^<>]*>/;
function firstInclude(xml) {
    const name = INCLUDE.exec(xml)?.[1];
    return name === undefined ? undefined : { name, fill: (content) => xml.replace(INCLUDE, () => content) };
}
function parseTargetDescription(xml) {
    const all = elements(xml);
    const stated = all.find(({ name }) => name === 'architecture')?.text.trim() ?? '';
    const features = all.flatMap(({ name, attributes }) => (name === 'feature' && attributes.get('name')) || []);
    const clues = [stated, ...features.map((feature) => feature.replace('org.gnu.gdb.', ''))];
    const [architecture] = clues.flatMap((clue) => ARCHITECTURES.find(([key]) => clue.startsWith(key))?.[1] ?? []);
    let next = 0;
    const registers = [];
    for (const { attributes } of all.filter(({ name }) => name === 'reg')) {
        const name = attributes.get('name')?.toUpperCase();
        const number = Number(attributes.get('regnum') ?? next);
        const bytes = Math.ceil(Number(attributes.get('bitsize')) / 8);
        if (!name || !Number.isSafeInteger(number) || !Number.isSafeInteger(bytes) || bytes <= 0)
            continue;
        registers.push({ name: (architecture === 'arm' && ARM_NAMES[name]) || name, number, bytes });
        next = number + 1;
    }
    return { architecture, registers: registers.sort((a, b) => a.number - b.number), xml };
}
function parseMemoryMap(xml) {
    const regions = [];
    for (const { name, attributes, text } of elements(xml)) {
        const latest = regions.at(-1);
        if (name === 'memory') {
            const [start, length] = [Number(attributes.get('start')), Number(attributes.get('length'))];
            regions.push({ type: attributes.get('type') ?? 'ram', start, length });
        }
        else if (name === 'property' && attributes.get('name') === 'blocksize' && latest && Number(text) >= 1)
            latest.blockSize = Number(text);
    }
    return regions.filter(({ start, length }) => start >= 0 && length > 0).sort((a, b) => a.start - b.start);
}
}),
"stations/gdb/memory": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readInChunks = readInChunks;
exports.readOnce = readOnce;
exports.writeInChunks = writeInChunks;
const packets_1 = require("formats/gdb/packets");
const segments_1 = require("formats/images/segments");
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const range = (address, length) => `${address.toString(16)},${length.toString(16)}`;
function memoryError(action, address, reply) {
    return new failure_1.Failure('MEMORY_ERROR', `The target cannot ${action} memory at ${(0, segments_1.hexWord)(address)} (${(0, text_1.clip)(reply, 60)}). Check the address.`);
}
async function confirmZeros({ link, quirks }, address, length) {
    const offset = address % 4;
    const command = `${quirks.checksZerosWith} ${address - offset} ${Math.ceil((offset + length) / 4)}`;
    const { ok, text } = await link.tryMonitor(command);
    if (!ok)
        throw memoryError('read', address, text.split('\n')[0] || 'bus fault');
}
async function readInChunks(connection, address, length) {
    const { link, quirks, chunkBytes } = connection;
    const data = Buffer.alloc(length);
    for (let done = 0; done < length;) {
        const wanted = Math.min(chunkBytes, length - done);
        const reply = await link.request(`m${range(address + done, wanted)}`);
        if (reply === '' || !(0, packets_1.isHex)(reply))
            throw memoryError('read', address + done, reply);
        if (quirks.checksZerosWith && !/[^0]/.test(reply))
            await confirmZeros(connection, address + done, wanted);
        done += data.write(reply, done, wanted, 'hex');
    }
    return data;
}
async function readOnce(connection, address, length) {
    const command = connection.quirks.readsOnceWith?.[length];
    if (!command)
        return readInChunks(connection, address, length);
    const { ok, text } = await connection.link.tryMonitor(`${command} ${address}`);
    const digits = /^0x[0-9a-f]+: ([0-9a-f]+)/m.exec(text)?.[1];
    if (!ok || digits?.length !== 2 * length)
        throw memoryError('read', address, text.split('\n')[0] || 'bus fault');
    return Buffer.from(digits, 'hex').reverse();
}
async function writeInChunks(connection, { address, data }) {
    const { link, quirks, chunkBytes } = connection;
    for (const piece of (0, segments_1.piecesOf)({ address, data }, chunkBytes)) {
        const reply = await link.request(`M${range(piece.address, piece.data.length)}:${piece.data.toString('hex')}`);
        if (reply !== 'OK')
            throw memoryError('write', piece.address, reply);
    }
    if (quirks.isEmulator && !(await readInChunks(connection, address, data.length)).equals(data))
        throw memoryError('write', address, 'QEMU did not keep it');
}
}),
"stations/gdb/registers": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.encodeRegister = void 0;
exports.decodeRegister = decodeRegister;
exports.readRegisters = readRegisters;
const packets_1 = require("formats/gdb/packets");
const encodeRegister = (value, { bytes }) => Buffer.from(value.toString(16).padStart(bytes * 2, '0'), 'hex')
    .reverse()
    .toString('hex');
exports.encodeRegister = encodeRegister;
function decodeRegister(digits, { bytes }) {
    if (digits.length !== bytes * 2 || bytes > 8 || !(0, packets_1.isHex)(digits))
        return undefined;
    return BigInt(`0x${Buffer.from(digits, 'hex').reverse().toString('hex')}`);
}
async function readRegisters(link, known, special) {
    const all = await link.request('g');
    if (all.length <= 3)
        throw link.refusal('read the registers', all);
    const registers = {};
    let at = 0;
    for (const register of known) {
        const inReply = all.slice(at, at + register.bytes * 2);
        at += register.bytes * 2;
        const mustAsk = inReply === '' && special.includes(register.name);
        const digits = mustAsk ? await link.request(`p${register.number.toString(16)}`) : inReply;
        const value = decodeRegister(digits, register);
        if (value !== undefined)
            registers[register.name] = value;
    }
    const x86Counter = registers.RIP ?? registers.EIP;
    return x86Counter === undefined ? registers : { ...registers, PC: x86Counter };
}
}),
"stations/gdb/link": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbLink = void 0;
const packets_1 = require("formats/gdb/packets");
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const quirks_1 = require("stations/gdb/quirks");
const MAX_RETRIES = 5;
const INTERRUPT = Buffer.from([3]);
const STEP_MS = 1000;
const BUSY = 'It is probably busy with another debugger, as it serves one at a time. Close that one.';
class GdbLink {
    socket;
    name;
    timeoutS;
    running = false;
    acknowledges = true;
    isNonStop = false;
    onStop;
    onClose;
    stopReply;
    resumesWithReply = false;
    failure;
    awaited;
    unanswered = 0;
    lastReply = Promise.resolve('');
    answered = false;
    lastSent = Buffer.alloc(0);
    retries = 0;
    output = '';
    constructor(socket, name, timeoutS) {
        this.socket = socket;
        this.name = name;
        this.timeoutS = timeoutS;
        const reader = new packets_1.PacketReader();
        socket.on('data', (chunk) => {
            try {
                for (const event of reader.read(chunk))
                    this.receive(event);
            }
            catch (error) {
                this.fail('STATION_ERROR', `does not speak the GDB protocol (${(0, failure_1.errorMessage)(error)}). Check the port.`);
            }
        });
        const onEnd = () => this.fail('STATION_UNREACHABLE', `closed the connection. ${this.answered ? 'Check its log.' : BUSY}`);
        socket.on('error', onEnd).on('end', onEnd).on('close', onEnd).write('+');
    }
    get isOpen() {
        return !this.failure;
    }
    checkOpen() {
        if (this.failure)
            throw this.failure;
    }
    takeStopReply() {
        const { stopReply } = this;
        this.stopReply = undefined;
        return stopReply;
    }
    request(body, timeoutS = this.timeoutS) {
        return this.exchange((0, packets_1.encodePacket)(body), 'reply', timeoutS);
    }
    async command(body, action, timeoutS) {
        const reply = await this.request(body, timeoutS);
        if (reply !== 'OK')
            throw this.refusal(action, reply);
    }
    async tryMonitor(command, timeoutS) {
        this.output = '';
        const reply = await this.request(`qRcmd,${Buffer.from(command).toString('hex')}`, timeoutS);
        const text = (0, packets_1.isHex)(reply) && !(0, packets_1.isErrorReply)(reply) ? Buffer.from(reply, 'hex').toString() : '';
        return { ok: !(0, packets_1.isErrorReply)(reply) && !quirks_1.MONITOR_FAILURE.test(text), text: (this.output + text).trim() };
    }
    async monitor(command, timeoutS) {
        const { ok, text } = await this.tryMonitor(command, timeoutS);
        if (!ok)
            throw this.refusal(`run "${command}"`, text || 'no reason given');
    }
    async confirmHalted() {
        await this.exchange((0, packets_1.encodePacket)('?'), 'stop', this.timeoutS);
        return this.takeStopReply() ?? '';
    }
    async interrupt() {
        if (this.running)
            await this.awaitStopAfter(this.isNonStop ? (0, packets_1.encodePacket)('vCont;t') : INTERRUPT);
    }
    async step() {
        const timer = setTimeout(() => this.socket.write(INTERRUPT), STEP_MS);
        this.running = true;
        await this.awaitStopAfter((0, packets_1.encodePacket)(this.isNonStop ? 'vCont;s' : 's')).finally(() => clearTimeout(timer));
        return this.takeStopReply() ?? '';
    }
    async resume() {
        if (this.running)
            return;
        this.stopReply = undefined;
        if (this.isNonStop) {
            this.resumesWithReply = true;
            await this.command('vCont;c', 'resume the core');
        }
        else {
            this.send((0, packets_1.encodePacket)('c'));
            this.running = true;
        }
    }
    async detach() {
        if (!this.isNonStop)
            await this.interrupt();
        await this.request('D');
    }
    refusal(action, reply) {
        const said = (0, text_1.clip)(reply, 200) || 'not supported';
        return new failure_1.Failure('STATION_ERROR', `${this.name} could not ${action} (${said}). Check its log.`);
    }
    async close() {
        if (this.socket.destroyed)
            return;
        const timer = setTimeout(() => this.socket.destroy(), 500);
        await new Promise((resolve) => this.socket.end().on('close', resolve));
        clearTimeout(timer);
    }
    async awaitStopAfter(request) {
        if (!this.isNonStop)
            return void (await this.exchange(request, 'stop', this.timeoutS));
        await this.exchange(request, 'reply', this.timeoutS);
        if (this.running)
            await this.exchange(Buffer.of(), 'stop', this.timeoutS);
    }
    send(bytes) {
        this.checkOpen();
        [this.lastSent, this.retries] = [bytes, 0];
        this.socket.write(bytes);
    }
    exchange(bytes, kind, timeoutS) {
        const start = () => this.exchangeNow(bytes, kind, timeoutS);
        const reply = (this.unanswered++ > 0 ? this.lastReply.then(start, start) : start()).finally(() => {
            this.unanswered--;
        });
        this.lastReply = reply;
        return reply;
    }
    async exchangeNow(bytes, kind, timeoutS) {
        const advice = () => (this.answered ? 'Check the probe, or try station_recover.' : BUSY);
        const timer = setTimeout(() => this.fail('STATION_TIMEOUT', `gave no answer in ${timeoutS} s. ${advice()}`), timeoutS * 1000);
        try {
            return await new Promise((resolve, reject) => {
                this.awaited = { kind, resolve, reject };
                this.send(bytes);
            });
        }
        finally {
            clearTimeout(timer);
        }
    }
    receive(event) {
        if (event.kind === 'notification')
            this.deliver(event.body.replace(/^Stop:/, ''));
        else if (event.kind === 'packet') {
            if (this.acknowledges)
                this.socket.write('+');
            this.deliver(event.body);
        }
        else if (event.kind === 'damaged' || (event.kind === 'resend' && this.acknowledges)) {
            if (!this.acknowledges || ++this.retries > MAX_RETRIES)
                throw new Error('packets keep arriving damaged');
            this.socket.write(event.kind === 'resend' ? this.lastSent : '-');
        }
    }
    deliver(body) {
        if ((0, packets_1.isOutput)(body)) {
            this.output = (this.output + Buffer.from(body.slice(1), 'hex').toString()).slice(-1000);
            return;
        }
        const kind = (0, packets_1.isStopReply)(body) ? 'stop' : 'reply';
        if (kind === 'stop') {
            this.stopReply ??= body;
            this.running = false;
        }
        else {
            this.answered = true;
            if (this.resumesWithReply)
                [this.running, this.stopReply] = [true, undefined];
            this.resumesWithReply = false;
        }
        if (this.awaited?.kind === kind) {
            this.awaited.resolve(body);
            this.awaited = undefined;
        }
        else if (kind === 'stop')
            this.onStop?.();
    }
    fail(code, what) {
        this.failure ??= new failure_1.Failure(code, `${this.name} ${what}`);
        this.awaited?.reject(this.failure);
        this.socket.destroy();
        this.onClose?.();
    }
}
exports.GdbLink = GdbLink;
}),
"stations/gdb/quirks": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.MONITOR_FAILURE = exports.quirksOf = exports.SERVERS = exports.OPENOCD_ON_ATTACH = void 0;
exports.OPENOCD_ON_ATTACH = 'set ::bringup_found [[target current] curstate]; halt';
exports.SERVERS = {
    openocd: {
        port: 3333,
        reset: ['reset halt'],
        onConnect: [],
        readsLive: true,
        unbreaksLive: true,
        checksZerosWith: 'mdw',
        readsOnceWith: { 1: 'mdb', 2: 'mdh', 4: 'mdw' },
        trapMeansOwnStop: true,
        stateBeforeWith: 'if {[info exists ::bringup_found]} {set ::bringup_found}',
    },
    jlink: {
        port: 2331,
        reset: ['reset', 'halt'],
        onConnect: ['halt'],
        commitsWritesWith: 'halt',
        unreadyValue: 0xdeadbeefn,
        rttPort: 19021,
    },
    pyocd: {
        port: 3333,
        reset: ['reset halt'],
        onConnect: ['halt', 'set vector-catch none'],
        readsLive: true,
        needsNonStop: true,
        mustDetach: true,
        resumesWhenLeft: true,
    },
    qemu: { port: 1234, reset: ['system_reset'], onConnect: [], isEmulator: true },
};
const quirksOf = (server) => exports.SERVERS[server];
exports.quirksOf = quirksOf;
exports.MONITOR_FAILURE = /^(error|transfer failed|unexpected error|failed to)/im;
}),
"stations/drivers/host/driver": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.host = void 0;
const elf_1 = require("formats/images/elf");
const board_1 = require("formats/simulation/board");
const files_1 = require("system/files");
const image_1 = require("stations/images/image");
const native_sim_1 = require("stations/drivers/host/native-sim");
const program_1 = require("stations/drivers/host/program");
const OTHER_PROGRAMS = /^(#!|MZ|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe)/;
const runsHere = (machine) => process.platform === 'linux' && program_1.MACHINES.includes(machine);
function checkRunnable({ path, bytes, elf }) {
    if (!elf) {
        if (OTHER_PROGRAMS.test(bytes.toString('latin1', 0, 4)))
            return;
        throw (0, image_1.refuseImage)(path, 'is no program for this machine', 'Build for native_sim, or use another station');
    }
    if (!runsHere(elf.machine))
        throw (0, image_1.refuseImage)(path, `is built for ${elf.machine}, and this machine is ${process.platform} on ${process.arch}`);
    if (elf.type === 'other')
        throw (0, image_1.refuseImage)(path, 'is not linked', 'For native_sim, flash zephyr.exe');
    const loader = (0, elf_1.loaderOf)(elf);
    if (loader && !(0, files_1.isFile)(loader))
        throw (0, image_1.refuseImage)(path, `needs ${loader}`, 'Install it; native_sim needs the 32-bit C library');
}
exports.host = {
    key: 'host',
    isTarget: true,
    read: (setting) => ({ args: setting.withKeys('args').get('args').texts() }),
    board: () => 'native_sim',
    offers: () => [
        {
            name: 'host',
            description: 'Runs programs on this machine',
            source: 'built_in',
            settings: { args: [] },
        },
    ],
    accepts: (_settings, { path, elf, facts, board }) => board
        ? path.endsWith(facts ? '.exe' : 'zephyr.exe')
        : elf
            ? runsHere(elf.machine) && elf.machine !== 'arm'
            : !/\.(hex|bin)$/i.test(path),
    takesAnyBoard: () => true,
    parts({ args }, station) {
        const program = new program_1.HostProgram(station, args);
        return {
            simulator: program,
            console: program.console,
            flasher: {
                takesPrograms: true,
                check: async ({ main }) => checkRunnable(main),
                takesSeed: ({ main }) => (0, native_sim_1.takesSeed)(main) || (0, board_1.boardInImage)(main.bytes) !== undefined,
                async flash({ main }, options) {
                    await program.replaceWith(main, options);
                    return { verified: true };
                },
            },
        };
    },
};
}),
"formats/simulation/board": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.MAX_PARTS = exports.inputChannelsOf = exports.axesOf = void 0;
exports.boardInImage = boardInImage;
exports.summaryOf = summaryOf;
const axesOf = (channel) => channel.endsWith('_xyz') ? ['x', 'y', 'z'].map((axis) => channel.replace(/xyz$/, axis)) : [channel];
exports.axesOf = axesOf;
const inputChannelsOf = ({ channels }) => Object.keys(channels).filter((channel) => (0, exports.axesOf)(channel).length === 1);
exports.inputChannelsOf = inputChannelsOf;
exports.MAX_PARTS = 255;
const MARK = 'bringup simulated board:{';
function boardInImage(image) {
    const start = image.indexOf(MARK);
    if (start < 0)
        return undefined;
    return JSON.parse(image.toString('utf8', start + MARK.length - 1, image.indexOf(0, start)));
}
const LISTED_CHANNELS = 8;
function signalsOf(part, all) {
    const [name] = part.names;
    switch (part.kind) {
        case 'gpio': {
            const allBut = (role) => [
                ...part.lines.flatMap((line) => (line.role === role ? [] : line.names.slice(0, 1))),
                `${name}.PIN`,
            ];
            return { inputs: allBut('led'), outputs: allBut('key') };
        }
        case 'pwm': {
            const channels = part.lines.length > 0 ? part.lines.map(({ names }) => names[0]) : [`${name}.CHANNEL`];
            return { outputs: channels.flatMap((channel) => [`${channel}.duty`, `${channel}.period`]) };
        }
        case 'adc':
            return { inputs: [`${name}.CHANNEL`] };
        case 'sensor': {
            const channels = (0, exports.inputChannelsOf)(part);
            const listed = channels.length > LISTED_CHANNELS ? ['CHANNEL'] : channels;
            return { inputs: [...listed, 'answers'].map((channel) => `${name}.${channel}`) };
        }
        case 'i2c':
        case 'spi': {
            const maps = part.devices.flatMap(({ names: [device] }) => all.some(({ names }) => names[0] === device) ? [] : [device]);
            const registers = maps.map((device) => `${device}.0xREGISTER`);
            return { inputs: [...registers, ...maps.map((device) => `${device}.answers`)], outputs: registers };
        }
        case 'eeprom':
            return { inputs: [`${name}.0xOFFSET`, `${name}.answers`], outputs: [`${name}.0xOFFSET`] };
        case 'bluetooth':
            return { outputs: ['bluetooth.advertising'] };
        default:
            return {};
    }
}
function summaryOf({ parts, leftOut }) {
    const signals = parts.map((part) => signalsOf(part, parts));
    return {
        inputs: signals.flatMap(({ inputs = [] }) => inputs),
        outputs: signals.flatMap(({ outputs = [] }) => outputs),
        left_out: leftOut,
    };
}
}),
"stations/drivers/host/native-sim": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.ProgramConsole = exports.seedOptions = exports.takesSeed = exports.consoleOptions = void 0;
exports.isKernelIdle = isKernelIdle;
const elf_1 = require("formats/images/elf");
const serial_1 = require("system/serial");
const rtos_1 = require("stations/target/rtos");
const ANNOUNCEMENT = /^uart(?:_?0)? connected to pseudotty: (\/dev\/pts\/\d+)\r?\n/im;
const REBOOT_REQUEST = /sys_arch_reboot called with type \d+\. Exiting/;
const TAIL_LENGTH = 400;
const EARLY_INPUT_KEPT = 4000;
const ANY_BAUD = 115200;
const consoleOptions = ({ bytes }) => bytes.includes('\0uart_stdinout\0') ? ['--uart_stdinout'] : [];
exports.consoleOptions = consoleOptions;
const takesSeed = ({ bytes }) => bytes.includes('\0r_seed\0');
exports.takesSeed = takesSeed;
const seedOptions = (image, seed) => seed !== undefined && (0, exports.takesSeed)(image) ? [`--seed=${seed}`] : [];
exports.seedOptions = seedOptions;
class ProgramConsole {
    input;
    sink;
    tail = '';
    terminal;
    earlyInput = Buffer.alloc(0);
    constructor(input, output, sink) {
        this.input = input;
        this.sink = sink;
        sink.capture(output);
        output.on('data', (chunk) => {
            const text = this.tail + chunk.toString('latin1');
            const found = ANNOUNCEMENT.exec(text);
            this.tail = text.slice(found ? found.index + found[0].length : 0).slice(-TAIL_LENGTH);
            if (found?.[1])
                void this.switchTo(found[1]);
        });
    }
    get hasAskedToReboot() {
        return REBOOT_REQUEST.test(this.tail);
    }
    send(bytes) {
        if (!this.terminal && this.earlyInput.length < EARLY_INPUT_KEPT)
            this.earlyInput = Buffer.concat([this.earlyInput, bytes]);
        (this.terminal ?? this.input).write(bytes);
    }
    async switchTo(device) {
        this.terminal = await (0, serial_1.openSerial)(device, ANY_BAUD).catch(() => undefined);
        if (!this.terminal)
            return;
        this.sink.capture(this.terminal.on('error', () => { }));
        this.terminal.write(this.earlyInput);
        this.earlyInput = Buffer.alloc(0);
    }
}
exports.ProgramConsole = ProgramConsole;
async function isKernelIdle(symbols, bytes) {
    const wordBytes = (0, elf_1.wordBytesOf)(symbols.elf);
    const word = async (address) => (await bytes(address, wordBytes)).readUInt32LE();
    const isIdle = (0, rtos_1.rtosOf)(symbols)?.isIdle({ wordBytes, bytes, word });
    return (await isIdle?.catch(() => false)) === true;
}
}),
"stations/drivers/host/program": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.HostProgram = exports.MACHINES = void 0;
const promises_1 = require("node:timers/promises");
const node_util_1 = require("node:util");
const fault_cause_1 = require("formats/console/fault-cause");
const board_1 = require("formats/simulation/board");
const failure_1 = require("system/failure");
const one_stream_1 = require("system/one-stream");
const process_table_1 = require("system/process-table");
const programs_1 = require("system/programs");
const child_1 = require("stations/child");
const copies_1 = require("stations/images/copies");
const trace_1 = require("stations/trace");
const native_sim_1 = require("stations/drivers/host/native-sim");
const storage_1 = require("stations/drivers/host/storage");
const under_gdb_1 = require("stations/drivers/host/under-gdb");
const MACHINES_BY_HOST = {
    x64: ['x86_64', 'x86'],
    ia32: ['x86'],
    arm64: ['aarch64', 'arm'],
    arm: ['arm'],
    riscv64: ['riscv'],
};
exports.MACHINES = MACHINES_BY_HOST[process.arch] ?? [];
const hasSanitizer = ({ bytes }) => ['__asan_init', '__lsan_init'].some((name) => bytes.includes(name));
const checksLeaks = (image) => hasSanitizer(image) && !image.bytes.includes('CONFIG_BRINGUP_MEMORY_CHECKS\0');
const withoutLeakCheck = (env) => ({
    ...env,
    LSAN_OPTIONS: `${env.LSAN_OPTIONS ?? ''}:detect_leaks=0`,
});
function unbuffer(image, env) {
    if (!image.elf || image.elf.machine !== exports.MACHINES[0] || hasSanitizer(image))
        return [];
    const stdbuf = (0, programs_1.findProgram)('stdbuf', (0, programs_1.pathFolders)(env));
    return stdbuf ? [stdbuf, '-o0'] : [];
}
class HostProgram {
    station;
    args;
    kind = 'program';
    machine = exports.MACHINES[0] ?? process.arch;
    console = {
        open: async (sink) => {
            this.sink = sink;
        },
        send: async (bytes) => this.talk?.send(bytes),
    };
    sink;
    runningBoard;
    talk;
    folder;
    rebooting;
    image;
    seed;
    running;
    debugged;
    spare;
    constructor(station, args) {
        this.station = station;
        this.args = args;
    }
    get inUse() {
        return this.running !== undefined;
    }
    async getReady(last, { env }) {
        if ((0, copies_1.symbolsOf)(this.station, last)?.hasDebugInfo)
            this.spare = under_gdb_1.ProgramUnderGdb.prepare(this.station, this.withLedger(env));
    }
    async replaceWith(image, { storage, seed, simulation, isRestart }) {
        await this.stop();
        [this.image, this.seed] = [image, seed];
        this.folder = (0, storage_1.prepareStorage)(this.station, storage);
        if (isRestart && this.runningBoard)
            return;
        this.runningBoard?.close();
        const board = (0, board_1.boardInImage)(image.bytes);
        this.runningBoard =
            board && new (await Promise.resolve().then(() => __importStar(require('./program-board')))).ProgramBoard(board, this.folder, { seed, simulation });
    }
    async launch(call, staysHalted = false, trap) {
        const { image, sink } = this;
        if (!image || !sink)
            return;
        const probes = (0, trace_1.probesPath)(this.station, image);
        const env = { ...this.withLedger(call.env), ...(probes && { BRINGUP_PROBES: probes }) };
        const debugged = await this.launchUnderGdb(image, env, { staysHalted, trap }, sink);
        if (debugged instanceof failure_1.Failure && staysHalted)
            throw debugged;
        const running = debugged instanceof failure_1.Failure ? await this.launchPlainly(image, env, sink) : debugged;
        [this.debugged, this.running] = [debugged, running];
        void running.ended.then(() => {
            if (this.running !== running || running.ending?.code !== 1 || !this.talk?.hasAskedToReboot)
                return;
            this.rebooting = this.launch(call, false, trap)
                .catch(() => { })
                .finally(() => {
                this.rebooting = undefined;
            });
        });
    }
    async isIdle() {
        const symbols = this.image && (0, copies_1.symbolsOf)(this.station, this.image);
        return symbols !== undefined && (0, native_sim_1.isKernelIdle)(symbols, async (...range) => this.peek(...range));
    }
    peek(address, length) {
        const pid = this.running?.pid;
        return pid === undefined ? Buffer.of() : (0, process_table_1.readProcessMemory)(pid, address, length);
    }
    debuggee() {
        const { debugged } = this;
        if (debugged instanceof under_gdb_1.ProgramUnderGdb && !debugged.ending)
            return debugged;
        throw this.off() ?? debugged;
    }
    get isHalted() {
        return this.debugged instanceof under_gdb_1.ProgramUnderGdb && this.debugged.isHalted;
    }
    off() {
        const ending = this.running?.ending;
        if ((this.running && !ending) || this.rebooting)
            return undefined;
        const how = this.running?.wasLost ? 'ended with its gdb' : ending && (0, fault_cause_1.describeEnding)(ending);
        const fate = how ? `The program ${how}` : 'No program is running';
        return new failure_1.Failure('TARGET_OFF', `${fate}. station_flash starts one, and station_reset the last one.`);
    }
    async exit() {
        if (this.debugged instanceof under_gdb_1.ProgramUnderGdb)
            await this.debugged.settle();
        await (0, promises_1.setImmediate)().then(() => this.rebooting);
        return this.running?.wasLost ? undefined : this.running?.ending;
    }
    async close() {
        await this.spare?.stop();
        this.spare = undefined;
        await this.stop();
        this.runningBoard?.close();
    }
    async stop() {
        await this.rebooting;
        const { running } = this;
        [this.running, this.talk] = [undefined, undefined];
        await running?.stop();
        this.runningBoard?.detach();
    }
    withLedger(env) {
        return { ...env, BRINGUP_HEAPS: (0, trace_1.heapLedgerPath)(this.station) };
    }
    connect(input, output, sink) {
        this.talk = this.runningBoard?.attach(input, output, sink) ?? new native_sim_1.ProgramConsole(input, output, sink);
    }
    async launchUnderGdb(image, env, { staysHalted, trap }, sink) {
        const symbols = (0, copies_1.symbolsOf)(this.station, image);
        if (!symbols?.hasDebugInfo)
            return new failure_1.Failure('NO_DEBUG_INFO', `${image.path} has no debugging information. Build it with -g, and do not strip it.`);
        if (!staysHalted && checksLeaks(image))
            return new failure_1.Failure('UNSUPPORTED', 'A program with a sanitizer is not started under gdb. Use station_run_to with restart: true.');
        const program = await this.takeGdb(checksLeaks(image) ? withoutLeakCheck(env) : env);
        if (!program)
            return new failure_1.Failure('GDB_NOT_FOUND', 'No gdb was found when the program started. Install gdb, then use station_reset.');
        this.connect(program.input, program.output, sink);
        try {
            await program.launch({
                symbols,
                wrapper: unbuffer(image, env),
                args: this.argsFor(image),
                folder: this.folder,
                staysHalted,
                trap,
            });
            return program;
        }
        catch (error) {
            await program.stop();
            return new failure_1.Failure('DEBUGGER_ERROR', `gdb could not start the program; this machine may forbid ptrace. ${(0, failure_1.errorMessage)(error)}`);
        }
    }
    argsFor(image) {
        return [...(0, native_sim_1.consoleOptions)(image), ...this.args, ...(0, native_sim_1.seedOptions)(image, this.seed)];
    }
    async takeGdb(env) {
        const { spare } = this;
        this.spare = undefined;
        if (spare && !spare.ending && (0, node_util_1.isDeepStrictEqual)({ ...spare.env }, env))
            return spare;
        await spare?.stop();
        return under_gdb_1.ProgramUnderGdb.prepare(this.station, env);
    }
    async launchPlainly(image, env, sink) {
        const { station } = this;
        try {
            const child = new child_1.Child(station, (0, one_stream_1.withOneStream)([...unbuffer(image, env), (0, copies_1.copyPath)(station, image), ...this.argsFor(image)]), env, undefined, this.folder);
            const { stdin, stdout, stderr } = child.process;
            if (stdin && stdout)
                this.connect(stdin, stdout, sink);
            if (stderr)
                sink.capture(stderr);
            await child.started;
            return Object.assign(child, { pid: child.process.pid });
        }
        catch (error) {
            throw new failure_1.Failure('STATION_ERROR', `${image.path} could not be started (${(0, failure_1.errorMessage)(error)}). Check that this machine can run it.`);
        }
    }
}
exports.HostProgram = HostProgram;
}),
"formats/console/fault-cause": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isFoundBySanitizing = exports.describeCause = exports.describeEnding = void 0;
const segments_1 = require("formats/images/segments");
const text_1 = require("formats/text/text");
const FIXED_WORDS = {
    kernel_oops: 'Kernel oops',
    kernel_panic: 'Kernel panic',
    abort: 'abort() was called',
    stack_corrupted: 'Stack corrupted',
    runaway: 'The core runs through empty memory; a return address or function pointer was overwritten',
    lockup: 'Lockup: the core faulted where it could not take a fault; check the vector table and the stack',
};
const MAX_LENGTH = 300;
const describeEnding = ({ code, signal }) => signal ? `was ended by ${signal}` : `exited with code ${code}`;
exports.describeEnding = describeEnding;
function describeOverflow(stack) {
    if (!stack)
        return 'Stack overflow';
    if ('task' in stack)
        return `Stack overflow in task ${stack.task}`;
    if ('pointer' in stack)
        return `Stack overflow: the stack pointer, ${(0, segments_1.hexWord)(stack.pointer)}, is below RAM`;
    return `Stack overflow of ${stack.name} (${stack.bytes} bytes); use less stack or raise ${stack.sizedBy}`;
}
function wordsFor(cause) {
    switch (cause.kind) {
        case 'exception':
            return cause.names.join('; ') + (cause.address === undefined ? '' : ` at ${(0, segments_1.hexWord)(cause.address)}`);
        case 'unhandled_interrupt':
            return `Unhandled ${cause.name ?? 'interrupt'}`;
        case 'assertion':
            return `Assertion failed${cause.condition ? `: ${cause.condition}` : ''}${cause.message ? ` (${cause.message})` : ''}`;
        case 'stack_overflow':
            return describeOverflow(cause.stack);
        case 'fatal_error':
            return `Fatal error ${cause.code ?? ''}`.trim();
        case 'panic':
            return `Panic: ${cause.message}`;
        case 'sanitizer':
            return `${cause.tool}: ${cause.finding}`;
        case 'race':
            return `Race on ${cause.variable ?? (0, segments_1.hexWord)(cause.address)}: a thread reads it and writes it back with interrupts on, so it can undo the write of an interrupt handler${cause.handlerAt ? ` at ${cause.handlerAt}` : ''}. Use an atomic_t, or k_spin_lock around both`;
        case 'image_refused':
            return cause.hasImage
                ? "The bootloader refused the image; check that it is signed with the bootloader's key, and built for its slot"
                : 'The bootloader found no image in its slot; check that the image is signed, and flashed to that slot';
        case 'ended':
            return `The ${cause.what} ${(0, exports.describeEnding)(cause)}`;
        default:
            return FIXED_WORDS[cause.kind];
    }
}
const describeCause = (cause) => (0, text_1.clip)(wordsFor(cause), MAX_LENGTH);
exports.describeCause = describeCause;
const isFoundBySanitizing = ({ kind }) => kind === 'sanitizer' || kind === 'race';
exports.isFoundBySanitizing = isFoundBySanitizing;
}),
"system/one-stream": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.withOneStream = void 0;
const withOneStream = (command) => process.platform === 'win32' ? command : ['/bin/sh', '-c', 'exec "$@" 2>&1', 'sh', ...command];
exports.withOneStream = withOneStream;
}),
"stations/child": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Child = void 0;
const files_1 = require("system/files");
const start_program_1 = require("system/start-program");
const station_1 = require("stations/station");
const DRAIN_MS = 500;
const MESSAGES_KEPT = 4000;
class Child {
    ending;
    ended;
    started;
    messages = '';
    program;
    constructor(station, [name = '', ...args], env, stdio, cwd = (0, station_1.stationPath)(station, 'work')) {
        (0, files_1.makeFolder)(cwd);
        this.program = (0, start_program_1.startProgram)(name, args, { cwd, env, stdio });
        const { child } = this.program;
        for (const stream of child.stdio)
            stream?.on('error', () => { });
        child.on('exit', () => {
            void this.program.end(0);
            setTimeout(() => {
                for (const stream of child.stdio)
                    stream?.destroy();
            }, DRAIN_MS);
        });
        this.started = new Promise((resolve, reject) => {
            child.on('spawn', resolve).on('error', reject);
        });
        this.started.catch(() => { });
        this.ended = new Promise((resolve) => {
            child.on('close', (code, signal) => {
                this.ending = { code, signal };
                resolve(this.ending);
            });
        });
    }
    get process() {
        return this.program.child;
    }
    keepMessages(...streams) {
        for (const stream of streams) {
            stream?.on('data', (chunk) => {
                this.messages = (this.messages + chunk).slice(-MESSAGES_KEPT);
            });
        }
        return this;
    }
    async stop(graceMs = 0) {
        await this.program.end(graceMs);
        await this.ended;
    }
}
exports.Child = Child;
}),
"stations/trace": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.forgetTraces = exports.heapLedgerPath = exports.newLogPath = exports.probesPath = void 0;
exports.readTrace = readTrace;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const traces_1 = require("formats/coverage/traces");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const station_1 = require("stations/station");
const PROBES = 'probes';
const folderOf = (station, { sha256 }) => (0, station_1.stationPath)(station, 'trace', sha256);
function pathFor(station, image, name) {
    if (!image.bytes.includes('CONFIG_BRINGUP_COVERAGE\0'))
        return undefined;
    (0, files_1.makeFolder)(folderOf(station, image));
    return (0, node_path_1.join)(folderOf(station, image), name);
}
const probesPath = (station, image) => pathFor(station, image, PROBES);
exports.probesPath = probesPath;
const newLogPath = (station, image) => pathFor(station, image, `${(0, files_1.listFolder)(folderOf(station, image)).length}.log`);
exports.newLogPath = newLogPath;
const heapLedgerPath = (station) => (0, station_1.stationPath)(station, 'heaps');
exports.heapLedgerPath = heapLedgerPath;
const forgetTraces = (station) => (0, node_fs_1.rmSync)((0, station_1.stationPath)(station, 'trace'), { recursive: true, force: true });
exports.forgetTraces = forgetTraces;
function readTrace(station, image) {
    const read = (name) => (0, files_1.readBytes)((0, node_path_1.join)(folderOf(station, image), name), limits_1.LIMITS.firmwareBytes);
    const marks = read(PROBES);
    if (marks)
        return image.elf && (0, traces_1.traceOfProbes)(image.elf, marks);
    const logs = (0, files_1.listFolder)(folderOf(station, image)).flatMap(({ name }) => read(name)?.toString('latin1') || []);
    return logs.length > 0 ? (0, traces_1.traceOfLogs)(logs) : undefined;
}
}),
"formats/coverage/traces": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.traceOfLogs = traceOfLogs;
exports.traceOfProbes = traceOfProbes;
const BLOCK_START = /^IN:.*\n(?:Priv:.*\n)?0x([0-9a-f]+):/gm;
function traceOfLogs(logs) {
    const reached = new Set();
    for (const log of logs)
        for (const [, address = ''] of log.matchAll(BLOCK_START))
            reached.add(Number.parseInt(address, 16));
    return (address) => reached.has(address);
}
const PROBE = { opcode: 0x05c6, addressAt: 2, length: 7 };
function traceOfProbes({ sections, bits }, marks) {
    const marksAt = sections.find(({ name }) => name === 'bringup_probes')?.address ?? 0;
    const code = sections.filter(({ executable }) => executable);
    return (address) => {
        const section = code.find((each) => address >= each.address && address < each.address + each.size);
        const probe = section?.data.subarray(address - section.address);
        if (!probe || probe.length < PROBE.length || probe.readUInt16LE() !== PROBE.opcode)
            return undefined;
        const from = bits === 64 ? address + PROBE.length : 0;
        const mark = marks[from + probe.readInt32LE(PROBE.addressAt) - marksAt];
        return mark === undefined ? undefined : mark === 1;
    };
}
}),
"stations/drivers/host/storage": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.prepareStorage = prepareStorage;
const node_fs_1 = require("node:fs");
const digest_1 = require("system/digest");
const files_1 = require("system/files");
const station_1 = require("stations/station");
const FOLDERS_KEPT = 50;
function prepareStorage(station, storage) {
    if (!storage)
        return undefined;
    const pathOf = (name) => (0, station_1.stationPath)(station, 'storage', name);
    const remove = (path) => (0, node_fs_1.rmSync)(path, { recursive: true, force: true });
    const folder = pathOf((0, digest_1.digest)(storage.name));
    if (storage.isErased)
        remove(folder);
    (0, files_1.makeFolder)(folder);
    (0, node_fs_1.utimesSync)(folder, new Date(), new Date());
    const usedAt = (path) => (0, files_1.statOf)(path)?.mtimeMs ?? 0;
    const all = (0, files_1.listFolder)((0, station_1.stationPath)(station, 'storage')).map(({ name }) => pathOf(name));
    for (const old of all.sort((a, b) => usedAt(b) - usedAt(a)).slice(FOLDERS_KEPT))
        remove(old);
    return folder;
}
}),
"stations/drivers/host/under-gdb": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.ProgramUnderGdb = void 0;
const promises_1 = require("node:timers/promises");
const zephyr_report_1 = require("formats/console/zephyr-report");
const mi_1 = require("formats/gdb/mi");
const words_1 = require("formats/text/words");
const failure_1 = require("system/failure");
const process_tree_1 = require("system/process-tree");
const programs_1 = require("system/programs");
const breakpoints_1 = require("stations/gdb/mi/breakpoints");
const process_1 = require("stations/gdb/mi/process");
const stack_1 = require("stations/gdb/mi/stack");
const values_1 = require("stations/gdb/mi/values");
const frames_1 = require("stations/target/frames");
const rtos_1 = require("stations/target/rtos");
const FATAL_SIGNALS = 'SIGSEGV SIGBUS SIGILL SIGFPE SIGABRT SIGSYS';
const REDIRECTION = '<&3 >&4 2>&4 3<&- 4>&-';
const DYING_MS = 1000;
const UNNAMED = { kind: 'fatal_error' };
const SETTINGS = [
    'disable-randomization off',
    'auto-solib-add off',
    'print thread-events off',
];
function endingOf(stop) {
    if (!(0, mi_1.miText)(stop.reason).startsWith('exited'))
        return undefined;
    const signal = (0, mi_1.miText)(stop['signal-name']);
    return signal
        ? { code: null, signal }
        : { code: Number.parseInt((0, mi_1.miText)(stop['exit-code']) || '0', 8), signal: null };
}
class ProgramUnderGdb {
    env;
    ending;
    ended;
    pid;
    input;
    output;
    gdb;
    handling = Promise.resolve();
    signalledAt = 0;
    exit;
    lastSignal;
    trap;
    constructor(station, program, env) {
        this.env = env;
        this.gdb = new process_1.GdbProcess(station, program, { ...env, SHELL: '/bin/sh' }, 2);
        const { child } = this.gdb;
        this.input = child.process.stdio[3];
        this.output = child.process.stdio[4];
        this.ended = child.ended.then(() => {
            const { exit = { code: null, signal: 'SIGKILL' }, lastSignal } = this;
            const { frames, locals } = (lastSignal?.name === exit.signal && lastSignal) || {};
            this.ending = { ...exit, frames, locals };
        });
    }
    static prepare(station, env) {
        const program = (0, programs_1.findProgram)('gdb', (0, programs_1.pathFolders)(env)) ?? (0, programs_1.findProgram)('gdb-multiarch', (0, programs_1.pathFolders)(env));
        return program ? new ProgramUnderGdb(station, program, env) : undefined;
    }
    get wasLost() {
        return this.ending !== undefined && !this.exit;
    }
    get isHalted() {
        return !this.gdb.isRunning && this.gdb.isOpen && !this.exit;
    }
    async launch({ symbols, wrapper, args, folder, staysHalted, trap }) {
        const { gdb, env } = this;
        await gdb.load(symbols.path, SETTINGS);
        for (const name of ['SHELL', 'LINES', 'COLUMNS'])
            await gdb.console(env[name] ? `set environment ${name}=${env[name]}` : `unset environment ${name}`);
        if (wrapper.length > 0)
            await gdb.console(`set exec-wrapper ${wrapper.map(words_1.quoteWord).join(' ')}`);
        if (folder)
            await gdb.console(`set cwd ${folder}`);
        await gdb.console(`set args ${args.map(words_1.quoteWord).join(' ')} ${REDIRECTION}`);
        await gdb.console('handle all nostop noprint pass');
        await gdb.console(`handle ${FATAL_SIGNALS} stop print pass`);
        await gdb.console('handle SIGINT nostop noprint pass');
        await gdb.console('handle SIGSTOP stop print nopass');
        await gdb.console('starti');
        await gdb.stopped();
        if (trap)
            await this.setTrap(symbols, trap).catch(process_1.unlessRefused);
        const [group] = (0, mi_1.tuplesOf)((await gdb.send('-list-thread-groups')).groups);
        this.pid = Number(group?.pid);
        gdb.askToStop = () => (0, process_tree_1.signalProcess)(Number(group?.pid), 'SIGSTOP');
        gdb.passesOver = (stop) => {
            const handled = this.onStop(stop, new frames_1.FrameReader(symbols, env));
            this.handling = handled.catch(() => { });
            return handled;
        };
        if (!staysHalted)
            await this.resume();
    }
    async settle() {
        const { gdb } = this;
        await gdb.send('-list-features').catch(() => { });
        await this.handling;
        const dyingMs = this.signalledAt + DYING_MS - Date.now();
        if (this.exit || !gdb.isOpen)
            await gdb.child.ended;
        else if (dyingMs > 0)
            await Promise.race([gdb.child.ended, (0, promises_1.setTimeout)(dyingMs)]);
    }
    async resume() {
        if (this.isHalted)
            await this.gdb.send('-exec-continue');
    }
    async look(work) {
        const { gdb, wasRunning, release } = await this.control();
        try {
            return await work(gdb);
        }
        finally {
            await release(wasRunning ? 'running' : 'halted');
        }
    }
    async control() {
        const { gdb } = this;
        const wasRunning = gdb.isRunning;
        const thread = (0, mi_1.miText)((await gdb.interrupt())['thread-id']);
        if (this.exit)
            throw new failure_1.Failure('TARGET_OFF', 'The program has just ended. station_diagnose says how.');
        if (thread)
            await gdb.send(`-thread-select ${thread}`);
        await (0, stack_1.selectFrame)(gdb, 0);
        const release = async (leave) => {
            if (this.exit || !gdb.isOpen)
                await gdb.child.ended;
            else if (leave === 'running')
                await this.resume().catch(() => { });
        };
        return { gdb, wasRunning, release, trap: this.trap?.breakpoint };
    }
    stop() {
        return this.gdb.close();
    }
    async onStop(stop, reader) {
        const { gdb } = this;
        this.exit = endingOf(stop);
        if (this.exit) {
            setImmediate(() => void gdb.close());
            return false;
        }
        await gdb.console('sharedlibrary');
        if (this.trap && stop.bkptno === this.trap.breakpoint) {
            const error = await this.readFatalError(this.trap.handler, reader).catch(process_1.unlessRefused);
            await this.trap.onHit(error ?? { cause: UNNAMED });
            const { addr } = (0, mi_1.tupleOf)(stop.frame);
            if ((await (0, breakpoints_1.listBreakpoints)(gdb)).filter((each) => each.addr === addr).length > 1)
                return false;
            await gdb.send('-exec-continue');
            return true;
        }
        const name = (0, mi_1.miText)(stop['signal-name']);
        if (stop.reason !== 'signal-received' || (name === 'SIGSTOP' && gdb.isInterrupting))
            return false;
        if (name !== 'SIGSTOP') {
            this.lastSignal = { name, ...(await this.readCrash(reader).catch(process_1.unlessRefused)) };
            this.signalledAt = Date.now();
        }
        await (name === 'SIGTRAP' ? gdb.console('signal SIGTRAP') : gdb.send('-exec-continue'));
        return true;
    }
    async setTrap(symbols, onHit) {
        const address = (0, rtos_1.rtosOf)(symbols)?.fatalError;
        const [handler] = address === undefined ? [] : symbols.functionNames(address);
        if (!handler)
            return;
        const { bkpt } = await this.gdb.send(`-break-insert --function ${(0, mi_1.quoteMi)(handler)}`);
        this.trap = { handler, breakpoint: (0, mi_1.miText)((0, mi_1.tupleOf)(bkpt).number), onHit };
    }
    async readFatalError(handler, reader) {
        const { frames = [], locals } = await this.readCrash(reader);
        const level = Math.max(0, frames.findIndex((frame) => frame.function === handler));
        const [frame] = (0, mi_1.tuplesOf)((await this.gdb.send(`-stack-list-arguments 1 ${level} ${level}`))['stack-args']);
        const cause = (0, zephyr_report_1.kernelCause)(Number((0, mi_1.tuplesOf)(frame?.args)[0]?.value)) ?? UNNAMED;
        return { cause, frames: frames.slice(level + 1), locals };
    }
    async readCrash(reader) {
        const frames = await (0, stack_1.listFrames)(this.gdb);
        const own = reader.ownFrame(frames);
        if (!own)
            return { frames };
        await (0, stack_1.selectFrame)(this.gdb, frames.indexOf(own));
        return { frames, locals: await (0, values_1.localsOfCrash)(this.gdb) };
    }
}
exports.ProgramUnderGdb = ProgramUnderGdb;
}),
"formats/console/zephyr-report": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.zephyrReport = exports.kernelCause = void 0;
const report_1 = require("formats/console/report");
const KERNEL_CAUSES = [
    { kind: 'exception', names: ['CPU exception'] },
    { kind: 'unhandled_interrupt' },
    { kind: 'stack_overflow' },
    { kind: 'kernel_oops' },
    { kind: 'kernel_panic' },
];
const kernelCause = (code) => KERNEL_CAUSES[code];
exports.kernelCause = kernelCause;
const LOG_PREFIX = /^(?:.*<err> os: |E: )/;
const ASSERTION = /ASSERTION FAIL (?:\[(.*)\] )?@ (.+):(\d+)$/;
const FATAL = />>> ZEPHYR FATAL ERROR (\d+): /;
const NATIVE_EXIT = /^Exiting due to fatal error$/;
const XTENSA_CAUSE = /\*\* CPU \d+ EXCCAUSE \d+ \((.+)\)/;
const RISCV_CAUSE = /mcause: \d+, (.+)/;
const DUMP = new RegExp([/Faulting instruction address \(r15\/pc\): 0x/, / {3}mepc: [0-9a-f]{8,16}$/, XTENSA_CAUSE]
    .map(({ source }) => source)
    .join('|'));
const RAISING = /mcause: (?:8|11),|EXCCAUSE 63 /;
const TRACE_ENTRY = /^ *\d+: (fp|sp): ([0-9a-f]+) +ra: ([0-9a-f]+)/;
const ARM_HEADING = /^\*{5} (.+) \*{5}$/;
const RAISED_AT = /^@ (.+):(\d+)$/;
const EXPECTED = /(?:Fatal|Assert) error expected/;
const matchIn = (lines, pattern) => pattern.exec(lines.findLast((line) => pattern.test(line)) ?? '') ?? [];
function readAssertion(lines) {
    const at = lines.findIndex((line) => ASSERTION.test(line));
    const [, condition, file, line] = ASSERTION.exec(lines[at] ?? '') ?? [];
    if (!file)
        return undefined;
    const message = /^\t(.+)/.exec(lines[at + 1] ?? '')?.[1];
    return { cause: { kind: 'assertion', condition, message }, source: { file, line: Number(line) } };
}
function readArmException(lines) {
    const at = lines.findLastIndex((line) => ARM_HEADING.test(line));
    const title = ARM_HEADING.exec(lines[at] ?? '')?.[1];
    if (!title)
        return undefined;
    const below = lines.slice(at + 1);
    const end = below.findIndex((line) => !line.startsWith('  '));
    const name = title.replace(/\B\w+|\bFAULT/g, (rest) => rest.toLowerCase()).replace('Mpu', 'MPU');
    const detail = below
        .slice(0, end)
        .map((line) => line.trim().replace(/\b[A-Z](?=[a-z])/g, (initial) => initial.toLowerCase()))
        .join(', ');
    const whileStacking = /\bstacking error/.test(detail);
    return { kind: 'exception', names: [detail ? `${name}: ${detail}` : name], whileStacking };
}
function readXtensaException(lines) {
    const [, name] = matchIn(lines, XTENSA_CAUSE);
    if (!name)
        return undefined;
    const address = /load|store/i.test(name) ? ((0, report_1.hexAfter)(lines, /VADDR/) ?? 0) : undefined;
    return { kind: 'exception', names: [`CPU exception: ${name}`], address };
}
function readRiscvException(lines) {
    const [, name] = matchIn(lines, RISCV_CAUSE);
    if (!name)
        return undefined;
    const address = /^(Load|Store)/.test(name) ? (0, report_1.hexAfter)(lines, /mtval:/) : undefined;
    return { kind: 'exception', names: [name], address };
}
function xtensaLink(lines, pc) {
    const link = (0, report_1.hexAfter)(lines, /\*\* +A0/);
    return link && pc && pc - (pc % 2 ** 30) + (link % 2 ** 30);
}
function callTraceIn(lines) {
    const found = lines.map((line) => TRACE_ENTRY.exec(line)).filter((match) => match !== null);
    const entries = found.map(([, , at, address]) => ({
        at: Number(`0x${at}`),
        address: Number(`0x${address}`),
    }));
    if (found[0]?.[1] !== 'sp')
        return found[0] && { entries };
    return { sp: (0, report_1.hexAfter)(lines, /(?<=\n) *sp:/) ?? entries[0]?.at, entries };
}
function raisedCode(lines) {
    if (lines.some((line) => RAISING.test(line)))
        return (0, report_1.hexAfter)(lines, /\ba0:|\bA2/);
    return lines.some((line) => ARM_HEADING.test(line)) ? undefined : (0, report_1.hexAfter)(lines, /r0\/a1:/);
}
function readReport(own, following, code = raisedCode(own)) {
    const stated = (0, exports.kernelCause)(code ?? -1);
    const isRaised = stated !== undefined && stated.kind !== 'exception';
    const exception = readArmException(own) ?? (isRaised ? undefined : (readXtensaException(own) ?? readRiscvException(own)));
    const assertion = exception ? undefined : readAssertion(own);
    const [, file, line] = matchIn(own, RAISED_AT);
    const pc = (0, report_1.hexAfter)(own, /\(r15\/pc\):|mepc:|\*\* +PC|ELR_ELn:|EIP:/);
    const backtrace = (0, report_1.backtraceIn)(own);
    const context = following.join('\n');
    return {
        cause: (stated?.kind === 'stack_overflow' ? stated : undefined) ??
            assertion?.cause ??
            exception ??
            stated ?? { kind: 'fatal_error', code },
        isFatal: code !== undefined || exception !== undefined,
        isVague: !assertion && !exception,
        source: assertion?.source ?? (file ? { file, line: Number(line) } : undefined),
        pc,
        link: (0, report_1.hexAfter)(own, /r14\/lr:|(?<=\n) *ra:/) ?? xtensaLink(own, pc),
        callers: backtrace.length > 1 ? backtrace.slice(1) : undefined,
        trace: callTraceIn(own),
        thread: /Current thread: \S+ \((?!unknown)(.*)\)/.exec(context)?.[1],
        threadAddress: (0, report_1.hexAfter)(following, /Current thread:/),
        ...(context.includes('Fault during interrupt handling') && { inInterrupt: true }),
    };
}
function read(printed) {
    const bare = (line) => line.replace(LOG_PREFIX, '');
    const [before, line, after] = [printed.before.map(bare), bare(printed.line), printed.after.map(bare)];
    const isDump = DUMP.test(line);
    const next = after.findIndex((later) => DUMP.test(later) || ASSERTION.test(later));
    const rest = after.slice(0, isDump ? (next < 0 ? undefined : next) : 5);
    if (rest.some((later) => EXPECTED.test(later)))
        return undefined;
    const code = FATAL.exec(line)?.[1];
    if (!code && after.some((later) => FATAL.test(later) || (!isDump && DUMP.test(later))))
        return undefined;
    if (NATIVE_EXIT.test(line) && before.some((earlier) => FATAL.test(earlier) || ASSERTION.test(earlier)))
        return undefined;
    const endsEarlierReport = (earlier) => FATAL.test(earlier) || EXPECTED.test(earlier) || (isDump && DUMP.test(earlier));
    const lead = before.slice(before.findLastIndex(endsEarlierReport) + 1);
    return readReport([...lead, line, ...(isDump ? rest : after.slice(0, 1))], after.slice(0, 3), code ? Number(code) : undefined);
}
exports.zephyrReport = {
    announcement: new RegExp([FATAL, ASSERTION, NATIVE_EXIT, DUMP].map(({ source }) => source).join('|')),
    read,
};
}),
"formats/console/report": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.hexAfter = hexAfter;
exports.backtraceIn = backtraceIn;
function hexAfter(lines, label) {
    const digits = new RegExp(`(?:${label.source}) +(?:0x)?([0-9a-f]{1,16})\\b`).exec(lines.join('\n'))?.[1];
    return digits === undefined ? undefined : Number.parseInt(digits, 16);
}
function backtraceIn(lines) {
    const pairs = lines.find((line) => line.includes('Backtrace:'))?.matchAll(/(0x[0-9a-f]{8}):0x[0-9a-f]{8}/g);
    return [...(pairs ?? [])].map(([, pc]) => Number(pc));
}
}),
"formats/gdb/mi": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.tuplesOf = exports.tupleOf = exports.miText = exports.quoteMi = void 0;
exports.parseMiLine = parseMiLine;
const text_1 = require("formats/text/text");
const TOKEN = /"(?:[^"\\]|\\.)*"|[\w-]+=|[[\]{}]/g;
const ESCAPES = { n: '\n', t: '\t', r: '\r', e: '\x1b', a: '\x07', b: '\b', f: '\f' };
const quoteMi = (text) => `"${text.replace(/["\\]/g, '\\$&').replace(/\n/g, '\\n').replace(/\r/g, '\\r')}"`;
exports.quoteMi = quoteMi;
function unquote(quoted) {
    const bytes = quoted
        .slice(1, -1)
        .replace(/\\(?:([0-7]{1,3})|(.))/g, (_all, octal, char) => octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[char] ?? char));
    return (0, text_1.decodeText)(Buffer.from(bytes, 'latin1'));
}
function readItems(tokens) {
    const items = [];
    for (let name = '', next = tokens.next(); !next.done; next = tokens.next()) {
        const [token] = next.value;
        if (token === ']' || token === '}')
            break;
        if (token === '{')
            items.push([name, Object.fromEntries(readItems(tokens))]);
        else if (token === '[')
            items.push([name, readItems(tokens).map(([, value]) => value)]);
        else if (token.startsWith('"'))
            items.push([name, unquote(token)]);
        name = token.endsWith('=') ? token.slice(0, -1) : '';
    }
    return items;
}
function parseMiLine(line) {
    if (line.startsWith('~"'))
        return { kind: 'text', text: unquote(line.trimEnd().slice(1)) };
    const [start, mark, name = ''] = /^([*^])([\w-]+)/.exec(line) ?? [];
    if (!start)
        return undefined;
    const fields = Object.fromEntries(readItems(line.slice(start.length).matchAll(TOKEN)));
    return { kind: mark === '^' ? 'result' : 'state', name, fields };
}
const miText = (value) => (typeof value === 'string' ? value : '');
exports.miText = miText;
const tupleOf = (value) => typeof value === 'object' && !Array.isArray(value) ? value : {};
exports.tupleOf = tupleOf;
const tuplesOf = (value) => Array.isArray(value) ? value.map(exports.tupleOf) : [];
exports.tuplesOf = tuplesOf;
}),
"stations/gdb/mi/breakpoints": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.listBreakpoints = void 0;
const mi_1 = require("formats/gdb/mi");
const listBreakpoints = async (gdb) => (0, mi_1.tuplesOf)((0, mi_1.tupleOf)((await gdb.send('-break-list')).BreakpointTable).body);
exports.listBreakpoints = listBreakpoints;
}),
"stations/gdb/mi/process": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbProcess = exports.GdbRefusal = void 0;
exports.unlessRefused = unlessRefused;
const node_events_1 = require("node:events");
const node_readline_1 = require("node:readline");
const mi_1 = require("formats/gdb/mi");
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const turns_1 = require("system/turns");
const child_1 = require("stations/child");
const ANSWER_S = Number(process.env.BRINGUP_GDB_TIMEOUT_S) || 30;
const INTERRUPT_AGAIN_MS = 250;
const SETTINGS = [
    'auto-load off',
    'debuginfod enabled off',
    'mi-async on',
    'confirm off',
    'width 0',
    'print elements 80',
    'print repeats unlimited',
    'print frame-arguments none',
    'breakpoint pending off',
];
class GdbRefusal extends failure_1.Failure {
    said;
    constructor(said) {
        super('DEBUGGER_ERROR', `gdb says: ${(0, text_1.clip)(said, 300)}`);
        this.said = said;
    }
}
exports.GdbRefusal = GdbRefusal;
function unlessRefused(error) {
    if (error instanceof GdbRefusal)
        return undefined;
    throw error;
}
class GdbProcess {
    child;
    passesOver;
    askToStop = () => this.send('-exec-interrupt').catch(() => { });
    isInterrupting = false;
    stop = {};
    failure;
    printed = '';
    events = new node_events_1.EventEmitter();
    turns = new turns_1.Turns();
    constructor(station, program, env, morePipes = 0) {
        const settings = SETTINGS.flatMap((setting) => ['-iex', `set ${setting}`]);
        const command = [program, '--nx', '--quiet', '--interpreter=mi2', ...settings];
        this.child = new child_1.Child(station, command, env, Array(3 + morePipes).fill('pipe'));
        const { stdout, stderr } = this.child.process;
        this.child.keepMessages(stderr);
        if (stdout)
            (0, node_readline_1.createInterface)({ input: stdout.setEncoding('latin1') })
                .on('line', (line) => this.receive((0, mi_1.parseMiLine)(line)))
                .on('error', () => { });
        void this.child.ended.then(() => this.fail(`ended unexpectedly. ${(0, text_1.clip)(this.child.messages.trim(), 200)}`.trim()));
    }
    get isOpen() {
        return !this.failure;
    }
    get isRunning() {
        return !this.stop;
    }
    async load(elf, settings) {
        for (const setting of ['may-call-functions off', ...settings])
            await this.console(`set ${setting}`);
        await this.send('-fix-multi-location-breakpoint-output');
        await this.send(`-file-exec-and-symbols ${(0, mi_1.quoteMi)(elf)}`);
    }
    send(command) {
        return this.turns.take(async () => {
            this.checkOpen();
            this.printed = '';
            const answered = (0, node_events_1.once)(this.events, 'result');
            this.child.process.stdin?.write(`${command}\n`);
            const [record] = await this.inTime(answered);
            if (record?.kind !== 'result')
                throw this.failure;
            if (record.name === 'error')
                throw new GdbRefusal((0, mi_1.miText)(record.fields.msg).trim());
            return record.fields;
        });
    }
    console(command) {
        return this.turns.take(async () => {
            await this.send(`-interpreter-exec console ${(0, mi_1.quoteMi)(command)}`);
            return this.printed;
        });
    }
    async stopped(signal) {
        while (!this.stop) {
            this.checkOpen();
            await (0, node_events_1.once)(this.events, 'stop', { signal });
        }
        return this.stop;
    }
    async interrupt() {
        const ask = () => void (this.stop || this.askToStop());
        const timer = setInterval(ask, INTERRUPT_AGAIN_MS);
        this.isInterrupting = true;
        try {
            ask();
            return await this.inTime(this.stopped());
        }
        finally {
            this.isInterrupting = false;
            clearInterval(timer);
        }
    }
    async close() {
        this.fail('was closed.');
        await this.child.stop();
    }
    checkOpen() {
        if (this.failure)
            throw this.failure;
    }
    inTime(answer) {
        const timer = setTimeout(() => this.fail(`gave no answer in ${ANSWER_S} s.`), ANSWER_S * 1000);
        return answer.finally(() => clearTimeout(timer));
    }
    receive(record) {
        if (record?.kind === 'text')
            this.printed = (this.printed + record.text).slice(-10_000);
        else if (record?.kind === 'result') {
            if (record.name === 'running')
                this.stop = undefined;
            if (record.name === 'error' && !this.events.listenerCount('result'))
                this.setStop({ error: record.fields.msg });
            this.events.emit('result', record);
        }
        else if (record?.name === 'stopped')
            void this.consider(record.fields);
    }
    async consider(stop) {
        if (!this.passesOver || !(await this.passesOver(stop).catch(() => false)))
            this.setStop(stop);
    }
    setStop(stop) {
        this.stop = stop;
        this.events.emit('stop');
    }
    fail(what) {
        this.failure ??= new failure_1.Failure('DEBUGGER_ERROR', `gdb ${what} The next call starts another.`);
        this.events.emit('result');
        this.events.emit('stop');
        void this.child.stop();
    }
}
exports.GdbProcess = GdbProcess;
}),
"stations/gdb/mi/stack": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.listFrames = listFrames;
exports.selectFrame = selectFrame;
exports.levelOf = levelOf;
const mi_1 = require("formats/gdb/mi");
const segments_1 = require("formats/images/segments");
const rtos_1 = require("stations/target/rtos");
const MAX_DEPTH = 48;
function toFrame({ addr, func, fullname, line }) {
    const [address, name] = [(0, mi_1.miText)(addr), (0, mi_1.miText)(func)];
    return {
        address: address.startsWith('0x') ? (0, segments_1.hexWord)(BigInt(address)) : null,
        function: name && name !== '??' ? name : null,
        file: (0, mi_1.miText)(fullname) || null,
        line: Number(line) || null,
    };
}
async function listFrames(gdb) {
    const frames = (0, mi_1.tuplesOf)((await gdb.send(`-stack-list-frames 0 ${MAX_DEPTH - 1}`)).stack).map(toFrame);
    const entry = frames.findIndex((frame) => (0, rtos_1.isThreadEntry)(frame.function));
    return entry < 0 ? frames : frames.slice(0, entry + 1);
}
async function selectFrame(gdb, level) {
    await gdb.send(`-stack-select-frame ${level}`);
}
const bareName = (frame) => frame.function?.replace(/\(.*/, '').split('::').at(-1);
const isSame = (a, b) => a.address === b.address && bareName(a) === bareName(b);
function levelOf(stack, frames, index) {
    const wanted = frames[index];
    if (!wanted)
        return -1;
    const recursions = frames.slice(0, index).filter((frame) => isSame(frame, wanted)).length;
    return stack.flatMap((frame, level) => (isSame(frame, wanted) ? level : []))[recursions] ?? -1;
}
}),
"stations/gdb/mi/values": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.localsOfCrash = exports.ValueReader = void 0;
exports.explain = explain;
const expression_1 = require("formats/gdb/expression");
const mi_1 = require("formats/gdb/mi");
const value_1 = require("formats/json/value");
const text_1 = require("formats/text/text");
const budget_1 = require("tool/budget");
const expression_2 = require("stations/gdb/mi/expression");
const process_1 = require("stations/gdb/mi/process");
const variables_1 = require("stations/gdb/mi/variables");
const MAX_ELEMENTS = 256;
const MAX_LOCALS = 40;
const MAX_NOTES = 8;
const TEXT = /^(?:(?:const|volatile) )*char \[\d+\]$/;
const LEFT_OUT = '…';
const asOperand = (expression) => /^(?:[\w.[\]]|->|::)+$/.test(expression) ? expression : `(${expression})`;
class ValueReader {
    gdb;
    remarks = {};
    bytesLeft = 0;
    isUnreadable = false;
    constructor(gdb) {
        this.gdb = gdb;
    }
    async values(expressions, bytesEach) {
        const found = [];
        for (const expression of expressions) {
            try {
                await (0, expression_2.checkExpression)(this.gdb, expression);
                found.push([expression, await this.value(expression, bytesEach)]);
            }
            catch (error) {
                if (!(error instanceof process_1.GdbRefusal))
                    throw error;
                this.remarks.errors = { ...this.remarks.errors, [(0, text_1.clip)(expression, 200)]: explain(error.said) };
            }
        }
        return Object.fromEntries(found);
    }
    async locals(bytes) {
        const { variables } = await this.gdb.send('-stack-list-variables --no-values');
        const all = new Set((0, mi_1.tuplesOf)(variables).map(({ name }) => (0, mi_1.miText)(name)));
        const names = [...all].filter((name) => /^(?!__func__|__PRETTY_)\w+$/.test(name)).slice(0, MAX_LOCALS);
        const locals = {};
        for (const [index, name] of names.entries()) {
            const share = (bytes - (0, value_1.jsonBytes)(locals)) / Math.min(2, names.length - index);
            locals[name] = await this.value(name, share).catch((error) => {
                if (error instanceof process_1.GdbRefusal)
                    return null;
                throw error;
            });
        }
        return locals;
    }
    async value(expression, bytes) {
        const { gdb } = this;
        [this.bytesLeft, this.isUnreadable] = [bytes, false];
        const value = await (0, variables_1.withVariable)(gdb, expression, (variable) => this.read(variable, asOperand(expression))).catch((error) => (0, expression_2.printed)(gdb, expression).then(() => Promise.reject(error)));
        if (this.isUnreadable)
            await (0, expression_2.printed)(gdb, expression);
        return value;
    }
    async read(variable, path) {
        if (variable.shape === 'scalar')
            return this.scalar(variable);
        if (this.bytesLeft <= 0)
            return this.cut(path);
        if (variable.shape === 'array')
            return TEXT.test(variable.type) ? this.text(variable, path) : this.array(variable, path);
        const members = [];
        for (const member of await (0, variables_1.membersOf)(this.gdb, variable)) {
            this.bytesLeft -= member.name.length + 4;
            members.push([
                member.name,
                await this.read(member, member.name === member.type ? path : `${path}.${member.name}`),
            ]);
        }
        return Object.fromEntries(members);
    }
    scalar(variable) {
        const { value, pointsTo } = (0, expression_1.parseScalar)(variable.printed);
        this.isUnreadable ||= variable.printed === '';
        this.bytesLeft -= (0, value_1.jsonBytes)(value) + 1;
        if (pointsTo && Object.keys(this.remarks.points_to ?? {}).length < MAX_NOTES)
            this.remarks.points_to = { ...this.remarks.points_to, [String(value)]: (0, text_1.clip)(pointsTo, 90) };
        return value;
    }
    array(array, path) {
        return this.withElements(array, path, this.bytesLeft / 2, async (first) => {
            const elements = [];
            for (const element of first) {
                if (this.bytesLeft <= 0)
                    break;
                elements.push(await this.read(element, `${path}[${elements.length}]`));
            }
            this.cutAfter(elements.length, array, path);
            return elements;
        });
    }
    withElements(array, path, wanted, work) {
        const count = Math.min(MAX_ELEMENTS, Math.ceil(wanted));
        const from = async (whole) => work(await (0, variables_1.childrenOf)(this.gdb, whole, count));
        return array.count > MAX_ELEMENTS ? (0, variables_1.withVariable)(this.gdb, `${path}[0]@${count}`, from) : from(array);
    }
    async text(array, path) {
        const characters = await this.withElements(array, path, this.bytesLeft, async (first) => first);
        const codes = characters.map((character) => (0, expression_1.parseScalar)(character.printed).value);
        this.isUnreadable ||= characters[0]?.printed === '';
        if (codes[0] === null)
            return null;
        const end = codes.indexOf(0);
        if (end < 0)
            this.cutAfter(codes.length, array, path);
        const text = (0, text_1.decodeText)(Uint8Array.from(codes.slice(0, end < 0 ? undefined : end), Number));
        this.bytesLeft -= (0, value_1.jsonBytes)(text);
        return text;
    }
    cutAfter(shown, { count }, path) {
        if (shown >= count)
            return;
        const [, whole = path, from = 0] = /^\(([^@]*)\[(\d+)\]@\d+\)$/.exec(path) ?? [];
        this.cut(`${whole}[${Number(from) + shown}]@${count - shown}`);
    }
    cut(rest) {
        this.remarks.more = [...(this.remarks.more ?? []), rest].slice(-MAX_NOTES);
        return LEFT_OUT;
    }
}
exports.ValueReader = ValueReader;
function explain(said) {
    if (said.includes('may-call-functions'))
        return "An expression cannot call the target's functions.";
    const advice = /^No symbol ".*" in current context/.test(said)
        ? ' For a local, choose its thread and frame, or stop there with station_run_to.'
        : '';
    return (0, text_1.clip)(said, 200) + advice;
}
const localsOfCrash = (gdb) => new ValueReader(gdb).locals((0, budget_1.bytesOfShare)(0.05));
exports.localsOfCrash = localsOfCrash;
}),
"formats/gdb/expression": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.sideEffectOf = sideEffectOf;
exports.parseScalar = parseScalar;
const LITERAL = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const OPERATOR = /<<=|>>=|[=!<>]=|=|\+\+|--|(?<![a-z_])(?:and|or|xor)_eq\b/g;
const COMPARISON = /^[=!<>]=$/;
function sideEffectOf(expression) {
    if (/\p{Cc}/u.test(expression))
        return 'control_character';
    if (expression.includes('$_'))
        return 'gdb_function';
    const operators = expression.replace(LITERAL, ' ').match(OPERATOR) ?? [];
    return operators.every((operator) => COMPARISON.test(operator)) ? undefined : 'assignment';
}
function parseScalar(printed) {
    const text = printed.replace(/^(?:\(.*?\) (?=@?0x))?(?:@0x[0-9a-f]+: )?/, '');
    if (text === '' || text.startsWith('<'))
        return { value: null };
    if (text === 'true' || text === 'false')
        return { value: text === 'true' };
    const [, address, symbol, string] = /^(?:\{.*\} )?(0x[0-9a-f]+)(?: <(?!error)(.*?)>(?= |$))?(?: (L?".*))?/.exec(text) ?? [];
    if (address)
        return { value: address, pointsTo: address === '0x0' ? undefined : (string ?? symbol) };
    const integer = /^(-?\d+)(?: [LuU]?'.*')?$/.exec(text)?.[1];
    if (integer === undefined)
        return { value: Number.isFinite(Number(text)) ? Number(text) : text };
    if (Number.isSafeInteger(Number(integer)))
        return { value: Number(integer) };
    return { value: BigInt(integer).toString(16).replace(/^-?/, '$&0x') };
}
}),
"tool/budget": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.bytesOfShare = void 0;
exports.fitInAnswer = fitInAnswer;
exports.pageOf = pageOf;
const value_1 = require("formats/json/value");
const limits_1 = require("system/limits");
const SHARED_BYTES = limits_1.LIMITS.resultBytes - limits_1.KiB;
const bytesOfShare = (share) => Math.floor(SHARED_BYTES * share);
exports.bytesOfShare = bytesOfShare;
function fitInAnswer(items, share = 1) {
    let left = (0, exports.bytesOfShare)(share);
    const end = items.findIndex((item) => {
        left -= (0, value_1.jsonBytes)(item) + 1;
        return left < 0;
    });
    return items.slice(0, end < 0 ? items.length : Math.max(1, end));
}
function pageOf(rest, offset, total, share = 1) {
    const page = fitInAnswer(rest, share);
    const end = offset + page.length;
    return { page, total, next_offset: end < total ? end : undefined };
}
}),
"stations/gdb/mi/expression": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.evaluateNumber = exports.printed = void 0;
exports.refusalOf = refusalOf;
exports.checkExpression = checkExpression;
const expression_1 = require("formats/gdb/expression");
const mi_1 = require("formats/gdb/mi");
const process_1 = require("stations/gdb/mi/process");
const REFUSALS = {
    control_character: 'An expression is one line, with no control character.',
    assignment: 'An expression cannot assign. To compare, use ==; to write, station_memory_write.',
    gdb_function: "An expression cannot use gdb's own functions and variables ($_…).",
};
function refusalOf(expression) {
    const effect = (0, expression_1.sideEffectOf)(expression);
    return effect && REFUSALS[effect];
}
async function checkExpression(gdb, expression) {
    const refusal = refusalOf(expression) ?? refusalOf((await gdb.console(`macro expand ${expression}`)).trim());
    if (refusal)
        throw new process_1.GdbRefusal(refusal);
}
const printed = async (gdb, expression) => (0, mi_1.miText)((await gdb.send(`-data-evaluate-expression ${(0, mi_1.quoteMi)(expression)}`)).value);
exports.printed = printed;
const evaluateNumber = async (gdb, expression) => Number(await (0, exports.printed)(gdb, `(unsigned long long)(${expression})`));
exports.evaluateNumber = evaluateNumber;
}),
"stations/gdb/mi/variables": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.withVariable = withVariable;
exports.childrenOf = childrenOf;
exports.membersOf = membersOf;
const mi_1 = require("formats/gdb/mi");
function toVariable({ name, exp, type, numchild, value }) {
    const printed = (0, mi_1.miText)(value);
    const shape = /^\[\d*\]$/.test(printed) ? 'array' : printed.endsWith('{...}') ? 'struct' : 'scalar';
    return { id: (0, mi_1.miText)(name), name: (0, mi_1.miText)(exp), type: (0, mi_1.miText)(type), shape, count: Number(numchild), printed };
}
async function withVariable(gdb, expression, work) {
    const variable = toVariable(await gdb.send(`-var-create - * ${(0, mi_1.quoteMi)(expression)}`));
    try {
        return await work(variable);
    }
    finally {
        await gdb.send(`-var-delete ${variable.id}`);
    }
}
async function childrenOf(gdb, { id, count }, limit = count) {
    const { children } = await gdb.send(`-var-list-children --all-values ${(0, mi_1.quoteMi)(id)} 0 ${Math.min(count, limit)}`);
    return (0, mi_1.tuplesOf)(children).map(toVariable);
}
async function membersOf(gdb, struct) {
    const members = [];
    for (const child of await childrenOf(gdb, struct)) {
        const isGroup = child.type === '' || child.name.startsWith('<anonymous');
        members.push(...(isGroup ? await membersOf(gdb, child) : [child]));
    }
    return members;
}
}),
"stations/drivers/labgrid/driver": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.labgrid = void 0;
const node_path_1 = require("node:path");
const load_1 = require("stations/gdb/load");
const run_command_1 = require("stations/drivers/run-command");
const owned_server_1 = require("stations/drivers/runners/owned-server");
const wiring_1 = require("stations/drivers/runners/wiring");
const console_1 = require("stations/drivers/labgrid/console");
const hold_1 = require("stations/drivers/labgrid/hold");
const probe_1 = require("stations/drivers/labgrid/probe");
const DEFAULT_PORT = 20408;
const FLASH_S = 600;
const POWER_S = 120;
function readCoordinator(setting) {
    const text = setting.optional?.text() ?? process.env.LG_COORDINATOR;
    if (!text)
        return setting.refuse('is missing. Add it, or set LG_COORDINATOR');
    const [, name, address, port = DEFAULT_PORT] = /^(?:([\w.-]+)|\[([\da-f:.]+)\])(?::(\d+))?$/i.exec(text) ?? [];
    const host = name ?? address;
    if (host && Number(port) > 0 && Number(port) < 65536)
        return { host, port: Number(port) };
    const source = setting.optional ? '' : ' from LG_COORDINATOR';
    const age = /^wss?:/.test(text) ? '. That is the address of a labgrid before 25.0, which is too old' : '';
    return setting.refuse(`must be HOST or HOST:PORT, not "${text}"${source}${age}`);
}
const poolOfPlaces = (wish, station) => ({
    places: async () => (await Promise.resolve().then(() => __importStar(require('./pool')))).places(wish),
    confirm: async (hold) => (await Promise.resolve().then(() => __importStar(require('./pool')))).confirm(hold),
    giveBack: async (hold) => (await Promise.resolve().then(() => __importStar(require('./pool')))).giveBack(hold),
    async hold(events, signal) {
        (0, wiring_1.forgetWiring)(station);
        await (await Promise.resolve().then(() => __importStar(require('./pool')))).hold(wish, events, signal);
    },
});
const clientPower = (cwd) => ({
    isCommand: true,
    async cycle(call) {
        const { LG_COORDINATOR = '', LG_PLACE = '' } = call.env;
        const words = ['labgrid-client', '-x', LG_COORDINATOR, `--place=${LG_PLACE}`, 'power', 'cycle'];
        const advise = () => 'See its output, or give the station commands.power_cycle';
        await (0, run_command_1.runStationCommand)({ words, cwd, timeoutS: POWER_S, advise }, call);
    },
});
exports.labgrid = {
    key: 'labgrid',
    isTarget: true,
    companionKeys: ['runner'],
    source: 'labgrid',
    read(setting, _project, station) {
        setting.withKeys('coordinator', 'place', 'tags');
        const place = setting.get('place').optional?.text();
        const tags = setting.get('tags').entries();
        if (!place === (tags.length === 0))
            setting.refuse('needs either place or tags');
        return {
            coordinator: readCoordinator(setting.get('coordinator')),
            place: place || undefined,
            tags: Object.fromEntries(tags.map(([key, value]) => [key, value.text()])),
            runner: station.get('runner').optional?.text(),
            cwd: (0, node_path_1.dirname)(setting.file),
        };
    },
    parts(settings, station) {
        const probe = new owned_server_1.OwnedProbe(station, (start, call) => (0, probe_1.placeServerCommand)(station, start, call));
        return {
            pool: poolOfPlaces(settings, station),
            console: (0, console_1.placeConsole)(station),
            flasher: (0, load_1.flasherThrough)(probe, FLASH_S),
            probe: (0, hold_1.mayHave)(station, hold_1.DEBUG_PROBE) ? probe : undefined,
            power: (0, hold_1.mayHave)(station, hold_1.POWER_SWITCH) ? clientPower(settings.cwd) : undefined,
        };
    },
    amend({ runner }, station, { flasher, probe }) {
        if (!flasher || !probe)
            return {};
        const check = async (firmware, call) => {
            await (0, probe_1.planServer)(station, runner, firmware, call).catch((error) => {
                if (!flasher.isCommand)
                    throw error;
            });
            if (probe instanceof owned_server_1.OwnedProbe)
                probe.allowReset();
            await flasher.check?.(firmware, call);
        };
        return { flasher: { ...flasher, check } };
    },
};
}),
"stations/drivers/runners/owned-server": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.OwnedProbe = void 0;
const node_events_1 = require("node:events");
const node_net_1 = require("node:net");
const promises_1 = require("node:timers/promises");
const text_1 = require("formats/console/text");
const text_2 = require("formats/text/text");
const clock_1 = require("system/clock");
const failure_1 = require("system/failure");
const child_1 = require("stations/child");
const probe_1 = require("stations/gdb/probe");
const quirks_1 = require("stations/gdb/quirks");
const dial_1 = require("stations/drivers/dial");
const flashers_1 = require("stations/drivers/runners/flashers");
const protection_1 = require("stations/drivers/runners/protection");
const servers_1 = require("stations/drivers/runners/servers");
const LOOPBACK = '127.0.0.1';
const START_S = 30;
const REQUEST_S = 20;
const STOP_MS = 1000;
const REMOTE_STOP_MS = 2500;
const HEARTBEAT_MS = 5000;
const OUTPUT_KEPT = 1000;
async function freePorts() {
    const listeners = servers_1.PORT_NAMES.map(() => (0, node_net_1.createServer)().listen(0, LOOPBACK));
    await Promise.all(listeners.map((listener) => (0, node_events_1.once)(listener, 'listening')));
    const ports = listeners.map((listener, index) => [
        servers_1.PORT_NAMES[index],
        listener.address().port,
    ]);
    await Promise.all(listeners.map((listener) => (0, node_events_1.once)(listener.close(), 'close')));
    return Object.fromEntries(ports);
}
function notStarted({ server, vendor }, { messages, ending }) {
    const output = (0, text_2.lastLines)((0, text_1.cleanConsole)(Buffer.from(messages)), OUTPUT_KEPT);
    const trouble = (0, flashers_1.knownTrouble)(messages, vendor);
    const fate = ending ? 'ended as it started' : `did not listen in ${START_S} s`;
    return new failure_1.Failure(trouble?.isLocked ? 'TARGET_LOCKED' : 'STATION_UNREACHABLE', `The debug server ${server} ${fate}. ${trouble?.advice ?? 'See its output, and check that no other program has the probe'}.`, { output });
}
class OwnedProbe extends probe_1.GdbProbe {
    isOwned = true;
    running;
    lastServer;
    connects = 'quietly';
    constructor(station, commandFor) {
        super(station, async (call) => {
            await this.stopServer();
            const ports = await freePorts();
            const command = await commandFor({ ports, mayReset: this.connects === 'under reset' }, call);
            this.lastServer = command.server;
            return this.startServer(station, command, ports, call);
        });
    }
    allowReset() {
        this.connects = 'quietly first';
    }
    async attach(call) {
        this.lastServer = undefined;
        try {
            return await super.attach(call);
        }
        catch (error) {
            const mayHelp = this.lastServer && (0, servers_1.canConnectUnderReset)(this.lastServer) && !call.signal.aborted;
            if (this.connects !== 'quietly first' || !mayHelp)
                throw error;
            this.connects = 'under reset';
            return await super.attach(call);
        }
        finally {
            this.connects = 'quietly';
        }
    }
    rttEndpoint() {
        return this.running?.rtt;
    }
    async close() {
        await super.close(() => this.stopServer());
        await this.stopServer();
    }
    async startServer(station, command, ports, { signal }) {
        const quirks = (0, quirks_1.quirksOf)(command.server);
        const child = new child_1.Child(station, command.words, command.env);
        child.keepMessages(child.process.stdout, child.process.stderr);
        const isRemote = command.remoteScript !== undefined;
        if (isRemote) {
            child.process.stdin?.write(command.remoteScript);
            const heartbeat = setInterval(() => child.process.stdin?.write('\n'), HEARTBEAT_MS).unref();
            void child.ended.then(() => clearInterval(heartbeat));
        }
        this.running = { child, isRemote, rtt: quirks.rttPort ? { host: LOOPBACK, port: ports.rtt } : undefined };
        let socket;
        try {
            await child.started;
            for (const deadline = performance.now() + START_S * 1000; !socket; await (0, promises_1.setTimeout)(socket ? 0 : 20, undefined, { signal })) {
                if (child.ending || performance.now() > deadline)
                    throw notStarted(command, child);
                if (isRemote && !servers_1.LISTENING.test(child.messages))
                    continue;
                socket = await (0, dial_1.dial)({ host: LOOPBACK, port: ports.gdb }, REQUEST_S).catch(() => undefined);
            }
            (0, protection_1.checkNotErased)(child.messages);
            return { socket, name: `The debug server ${command.server}`, quirks, timeoutS: REQUEST_S };
        }
        catch (error) {
            socket?.destroy();
            await this.stopServer();
            throw error;
        }
    }
    async stopServer() {
        const { running } = this;
        this.running = undefined;
        if (running?.isRemote) {
            running.child.process.stdin?.end();
            await (0, clock_1.waitUntil)(() => running.child.ending !== undefined, REMOTE_STOP_MS);
        }
        await running?.child.stop(STOP_MS);
    }
}
exports.OwnedProbe = OwnedProbe;
}),
"stations/drivers/runners/flashers": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.udevAdvice = exports.describeSources = exports.foldersOf = exports.runnerNamed = void 0;
exports.isInstalled = isInstalled;
exports.westFlashWords = westFlashWords;
exports.knownTrouble = knownTrouble;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const description_1 = require("jobs/built/description");
const programs_1 = require("system/programs");
const adapters_1 = require("stations/drivers/runners/adapters");
const protection_1 = require("stations/drivers/runners/protection");
const byDeviceId = ({ serial }) => (serial ? ['--dev-id', serial] : []);
const byJlinkId = ({ serial }) => (serial ? ['--dev-id', (0, adapters_1.jlinkSerial)(serial)] : []);
const CUBE = 'STMicroelectronics/STM32Cube/STM32CubeProgrammer';
const RUNNERS = {
    nrfutil: {
        programs: ['nrfutil'],
        source: "Nordic's nRF Util, with `nrfutil install device`",
        options: byJlinkId,
    },
    nrfjprog: { programs: ['nrfjprog'], source: "Nordic's nRF Command Line Tools", options: byJlinkId },
    jlink: {
        programs: ['JLinkExe', 'JLinkGDBServerCL'],
        folders: () => (0, programs_1.installFolders)('HKCU\\Software\\SEGGER\\J-Link'),
        source: "SEGGER's J-Link software",
        options: byJlinkId,
    },
    pyocd: {
        programs: ['pyocd'],
        source: 'pip install pyocd',
        options: ({ serial, port }) => [
            ...byDeviceId({ serial: serial && (0, adapters_1.jlinkSerial)(serial), port }),
            `--tool-opt=${protection_1.PYOCD_NO_ERASE}`,
        ],
    },
    openocd: {
        programs: ['openocd'],
        source: "the Zephyr SDK's host tools, or the package openocd",
        options: ({ serial }) => [
            ...(serial ? [`adapter serial ${serial}`] : []),
            'gdb_port disabled',
            'tcl_port disabled',
            'telnet_port disabled',
        ].flatMap((line) => ['--cmd-pre-init', line]),
    },
    stm32cubeprogrammer: {
        programs: ['STM32_Programmer_CLI'],
        folders: () => [
            (0, node_path_1.join)((0, node_os_1.homedir)(), CUBE, 'bin'),
            (0, node_path_1.join)('/Applications', CUBE, 'STM32CubeProgrammer.app/Contents/MacOs/bin'),
            (0, node_path_1.join)(process.env.ProgramW6432 ?? '/', CUBE, 'bin'),
        ],
        source: "ST's STM32CubeProgrammer",
        options: ({ serial }) => (serial ? [`--tool-opt=sn=${serial}`] : []),
    },
    linkserver: {
        programs: ['LinkServer'],
        source: "NXP's LinkServer",
        options: ({ serial }) => (serial ? ['--probe', serial] : []),
    },
    esp32: {
        programs: ['esptool', 'esptool.py'],
        source: 'pip install esptool',
        options: ({ port }) => (port ? ['--esp-device', port] : []),
        usesConsole: true,
    },
    uf2: { programs: [], source: '', options: () => [] },
};
const runnerNamed = (name) => RUNNERS[name] ?? { programs: [], source: '', options: byDeviceId };
exports.runnerNamed = runnerNamed;
const foldersOf = (name, env) => [
    ...((0, exports.runnerNamed)(name).folders?.() ?? []),
    ...(0, programs_1.pathFolders)(env),
];
exports.foldersOf = foldersOf;
function isInstalled(name, { openocd }, env) {
    const { programs } = (0, exports.runnerNamed)(name);
    if (programs.length === 0 || (name === 'openocd' && openocd))
        return true;
    return programs.some((program) => (0, programs_1.findProgram)(program, (0, exports.foldersOf)(name, env)));
}
function westFlashWords(buildDir, runner, facts, unit) {
    const noErase = facts.runners?.args[runner]?.includes('--erase') ? ['--no-erase'] : [];
    return [
        'west',
        'flash',
        (0, description_1.noRebuildOption)(facts),
        '-d',
        buildDir,
        '-r',
        runner,
        ...noErase,
        ...(0, exports.runnerNamed)(runner).options(unit),
    ];
}
const describeSources = (names) => names.map((name) => `${name} (${(0, exports.runnerNamed)(name).source})`).join(', ');
exports.describeSources = describeSources;
const FORBIDDEN = /LIBUSB_ERROR_ACCESS|Permission denied|Access denied|insufficient permissions/i;
const udevAdvice = (vendor) => `Put SUBSYSTEMS=="usb", ATTRS{idVendor}=="${vendor}", TAG+="uaccess" in /etc/udev/rules.d/60-probe.rules, and plug the board in again`;
exports.udevAdvice = udevAdvice;
function knownTrouble(output, vendor) {
    if ((0, protection_1.saysProtected)(output))
        return { isLocked: true, advice: protection_1.UNLOCK_ADVICE };
    return vendor && FORBIDDEN.test(output)
        ? { isLocked: false, advice: `You may not use the probe. ${(0, exports.udevAdvice)(vendor)}` }
        : undefined;
}
}),
"stations/drivers/runners/adapters": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.valuesOf = exports.jlinkSerial = exports.adapterOf = exports.ADAPTERS = void 0;
exports.openocdScripts = openocdScripts;
exports.runnersThrough = runnersThrough;
exports.isMadeFor = isMadeFor;
const node_path_1 = require("node:path");
const files_1 = require("system/files");
exports.ADAPTERS = [
    {
        name: 'J-Link',
        usb: /^1366:/,
        runners: ['nrfutil', 'nrfjprog', 'jlink', 'pyocd', 'openocd'],
        inScripts: /jlink/,
        isProbe: true,
    },
    {
        name: 'ST-LINK',
        usb: /^0483:37(4[48bdef]|5[2347])/,
        runners: ['stm32cubeprogrammer', 'openocd', 'pyocd'],
        inScripts: /stlink|board\/(st_|stm32)/,
        isProbe: true,
    },
    {
        name: 'CMSIS-DAP',
        usb: /^(0d28:0204|2e8a:000[4c]|1fc9:(0090|0143))|CMSIS-DAP/,
        runners: ['linkserver', 'pyocd', 'openocd'],
        inScripts: /cmsis.dap|picoprobe/,
        isProbe: true,
    },
    {
        name: 'serial bridge',
        usb: /^(10c4:ea[67]0|1a86:(7523|55d[34])|0403:60(01|1[145]))/,
        runners: ['esp32'],
    },
    { name: 'serial bridge', usb: /^0403:6010/, runners: ['esp32'], consolePort: -1 },
    {
        name: "ESP32's own USB port",
        usb: /^303a:1001/,
        runners: ['esp32'],
        carries: {
            compatible: 'espressif,esp32-usb-serial',
            advice: "Use the board's UART socket, or enable &usb_serial and make it zephyr,console",
        },
    },
    { name: 'UF2 bootloader', usb: /^2e8a:0003/, runners: ['uf2'], isBootloader: true, chip: 'rp2040' },
    { name: 'UF2 bootloader', usb: /^2e8a:000f/, runners: ['uf2'], isBootloader: true, chip: 'rp2350' },
];
const adapterOf = ({ vendor, product, name, }) => exports.ADAPTERS.find(({ usb }) => usb.test(`${vendor}:${product} ${name}`));
exports.adapterOf = adapterOf;
const jlinkSerial = (serial) => serial.replace(/^0+(?=\d+$)/, '');
exports.jlinkSerial = jlinkSerial;
const valuesOf = (args, option) => args.flatMap((word, index) => word === option
    ? (args[index + 1] ?? [])
    : word.startsWith(`${option}=`)
        ? word.slice(option.length + 1)
        : []);
exports.valuesOf = valuesOf;
function openocdScripts({ args, boardDir = '' }) {
    const named = (0, exports.valuesOf)(args.openocd ?? [], '--config');
    return named.length > 0 ? named : [(0, node_path_1.join)(boardDir, 'support/openocd.cfg')].filter(files_1.readOrEmpty);
}
function adaptersInScripts(runners) {
    const text = [...(runners.args.openocd ?? []), ...openocdScripts(runners).map(files_1.readOrEmpty)].join('\n');
    const commands = text.replace(/^\s*#.*/gm, '');
    return exports.ADAPTERS.filter(({ inScripts }) => inScripts?.test(commands));
}
function runnersThrough(adapter, runners, first) {
    const all = [...new Set([first ?? [], Object.keys(runners.args)].flat())];
    if (!adapter)
        return all;
    const named = adaptersInScripts(runners);
    const isForOther = named.length > 0 && !named.includes(adapter);
    return all.filter((name) => adapter.runners.includes(name) && !(name === 'openocd' && isForOther));
}
function isMadeFor(adapter, runners) {
    const { flashDefault = '', args } = runners;
    if (adapter.isBootloader)
        return adapter.runners.some((runner) => runner in args);
    if (flashDefault === 'pyocd')
        return adapter.name === 'CMSIS-DAP';
    if (flashDefault === 'openocd')
        return adaptersInScripts(runners).includes(adapter);
    return adapter.runners.includes(flashDefault);
}
}),
"stations/drivers/runners/protection": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.saysProtected = exports.UNLOCK_ADVICE = exports.PYOCD_NO_ERASE = void 0;
exports.jlinkObjection = jlinkObjection;
exports.checkUnprotected = checkUnprotected;
exports.checkNotErased = checkNotErased;
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const adapters_1 = require("stations/drivers/runners/adapters");
const OUTPUT_KEPT = 1000;
exports.PYOCD_NO_ERASE = '-Oauto_unlock=false';
const UNLOCKED_BY_JLINK = /^(nrf|stm32|mk[elmvw]?\d)/i;
const NORDIC = /^nrf/i;
exports.UNLOCK_ADVICE = 'The chip is read-protected. Unlocking it erases all of it, which bringup never does: run `west flash --recover` for a Nordic chip, or set RDP level 0 for an STM32';
const PROTECTED = /\bAPPROTECT\b|must be recovered|read.?(back|out) protection|device is protected|Security Bit Set|\bRDP level (0\.5|[12])\b/i;
const saysProtected = (output) => PROTECTED.test(output);
exports.saysProtected = saysProtected;
function jlinkObjection(device, { isChosen, hasNrfutil }) {
    if (!device || !UNLOCKED_BY_JLINK.test(device) || isChosen)
        return undefined;
    const isNordic = NORDIC.test(device);
    if (isNordic && hasNrfutil)
        return undefined;
    const cure = isNordic ? 'install nrfutil, which can check that first, or set' : 'to use it anyway, set';
    return `J-Link would erase the ${device} if it is protected; ${cure} runner: jlink in the station's config`;
}
async function checkUnprotected(device, serial, run) {
    if (!device || !NORDIC.test(device))
        return;
    const output = await run([
        ...['nrfutil', 'device', 'protection-get'],
        ...(serial ? ['--serial-number', (0, adapters_1.jlinkSerial)(serial)] : []),
        ...(/_net$/i.test(device) ? ['--core', 'network'] : []),
    ]);
    const details = { output: (0, text_1.lastLines)(output, OUTPUT_KEPT) };
    if (/access is (currently )?disabled/i.test(output))
        throw new failure_1.Failure('TARGET_LOCKED', `${exports.UNLOCK_ADVICE}.`, details);
    if (/access is (currently )?enabled/i.test(output))
        return;
    throw new failure_1.Failure('STATION_UNREACHABLE', 'nrfutil could not tell whether the chip is protected, so J-Link, which would erase it, was not started. See its output; `nrfutil install device` adds the command.', details);
}
function checkNotErased(output) {
    if (!/will be unsecured now/.test(output) || /write protection detected/.test(output))
        return;
    throw new failure_1.Failure('TARGET_LOCKED', 'The chip was read-protected, and J-Link has unlocked it, which erased all of it. Restore what else it held, then flash again.', { output: (0, text_1.lastLines)(output, OUTPUT_KEPT), erased: true });
}
}),
"stations/drivers/runners/servers": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.serverArguments = exports.canConnectUnderReset = exports.jlinkDeviceOf = exports.LISTENING = exports.PORT_NAMES = void 0;
exports.serverPlans = serverPlans;
const node_path_1 = require("node:path");
const words_1 = require("formats/text/words");
const files_1 = require("system/files");
const quirks_1 = require("stations/gdb/quirks");
const adapters_1 = require("stations/drivers/runners/adapters");
const known_boards_1 = require("stations/drivers/runners/known-boards");
const protection_1 = require("stations/drivers/runners/protection");
exports.PORT_NAMES = ['gdb', 'rtt', 'swo', 'telnet'];
exports.LISTENING = /Listening on port \d+ for gdb|GDB server (started|listening) on port|Waiting for GDB connection/;
const option = (name, values) => values.flatMap((value) => (value ? [name, value] : []));
const FIRST_GDB_PORT = 3333;
function openocdPort(args) {
    const [, name] = /\.(\w+)$/.exec((0, adapters_1.valuesOf)(args, '--target-handle').at(-1) ?? '') ?? [];
    const [first = FIRST_GDB_PORT, given = FIRST_GDB_PORT] = ['--gdb-port', '--gdb-client-port'].map((port) => Number((0, adapters_1.valuesOf)(args, port).at(-1)) || undefined);
    const client = Number(/\bremote \S*:(\d+)/.exec((0, adapters_1.valuesOf)(args, '--gdb-init').join('\n'))?.[1] ?? given);
    if (client > first)
        return `gdb_port [expr {{gdb} - ${client - first}}]`;
    if (!name)
        return 'gdb_port {gdb}';
    return [
        `set core [lsearch -inline -glob [target names] *.${name}]`,
        `if {$core eq {}} {error {The board's scripts do not reach its core ${name} through this probe}}`,
        'gdb_port disabled; $core configure -gdb-port {gdb}; targets $core',
        'foreach each [target names] {if {$each ne $core} {$each configure -event reset-end {catch resume}}}',
    ].join('; ');
}
const PLANNERS = {
    openocd(runners, args, { serial, location }) {
        const scripts = (0, adapters_1.openocdScripts)(runners);
        const early = (0, adapters_1.valuesOf)(args, '--cmd-pre-init');
        if (scripts.length + early.length === 0)
            return undefined;
        const lines = [
            ...early,
            serial && `adapter serial ${serial}`,
            location && `adapter usb location ${location}`,
            'bindto 127.0.0.1; tcl_port disabled; telnet_port disabled',
            openocdPort(args),
        ];
        const folders = [
            runners.boardDir && (0, node_path_1.join)(runners.boardDir, 'support'),
            ...scripts.map(node_path_1.dirname),
            ...runners.openocdSearch,
        ];
        return {
            server: 'openocd',
            programs: [runners.openocd ?? 'openocd'],
            args: [...option('-s', [...new Set(folders)]), ...option('-f', scripts), ...option('-c', lines)],
        };
    },
    pyocd({ boardDir = '' }, args, { serial }) {
        if ((0, adapters_1.valuesOf)(args, '--target').length === 0)
            return undefined;
        return {
            server: 'pyocd',
            programs: ['pyocd'],
            args: [
                ...['gdbserver', '--persist', '--port', '{gdb}', '--telnet-port', '{telnet}', '--no-wait'],
                ...(0, adapters_1.valuesOf)(args, '--tool-opt'),
                ...[protection_1.PYOCD_NO_ERASE, '-Oconnect_mode=attach'],
                ...['--target', '--frequency', '--daparg'].flatMap((name) => option(name, (0, adapters_1.valuesOf)(args, name))),
                ...option('--config', [(0, node_path_1.join)(boardDir, 'support/pyocd.yaml')].filter(files_1.isFile)),
                ...option('--uid', [serial && (0, adapters_1.jlinkSerial)(serial)]),
            ],
        };
    },
    jlink(_runners, args, { serial }) {
        const device = (0, adapters_1.valuesOf)(args, '--device').at(-1);
        if (!device)
            return undefined;
        return {
            server: 'jlink',
            programs: ['JLinkGDBServerCLExe', 'JLinkGDBServerCL', 'JLinkGDBServer'],
            args: [
                ...['-select', serial ? `usb=${(0, adapters_1.jlinkSerial)(serial)}` : 'usb'],
                ...['-if', (0, adapters_1.valuesOf)(args, '--iface').at(-1) ?? 'swd'],
                ...['-device', device],
                ...option('-speed', [(0, adapters_1.valuesOf)(args, '--speed').at(-1)]),
                ...(0, adapters_1.valuesOf)(args, '--tool-opt')
                    .flatMap((words) => (0, words_1.splitWords)(words))
                    .filter((word) => word !== '-ir'),
                ...['-port', '{gdb}', '-rtttelnetport', '{rtt}', '-swoport', '{swo}', '-telnetport', '{telnet}'],
                ...['-localhostonly', '1', '-nogui', '-silent', '-noreset', '-noir', '-nohalt'],
            ],
        };
    },
};
function serverPlans(facts, probe, chosen) {
    const { runners } = facts;
    if (!runners)
        return [];
    const fitting = (0, adapters_1.runnersThrough)(probe.adapter, runners, runners.debugDefault);
    return [...new Set([chosen ?? [], fitting].flat())]
        .flatMap((name) => {
        const args = runners.args[name];
        return (args && PLANNERS[name]?.(runners, args, probe)) ?? [];
    })
        .filter(({ server }) => !(0, known_boards_1.showsOtherCore)(server, facts));
}
const jlinkDeviceOf = ({ args }) => (0, adapters_1.valuesOf)(args, '-device')[0];
exports.jlinkDeviceOf = jlinkDeviceOf;
const QUIET_EVENTS = `foreach each [target names] {
  $each configure -event gdb-attach {if {![[target current] was_examined]} {[target current] arp_examine}; ${quirks_1.OPENOCD_ON_ATTACH}}
  $each configure -event gdb-detach {}
}`;
const BEFORE_SCRIPTS = "rename init real_init; proc init {} {error {The board's script connects by itself, which may reset the chip}}";
const AFTER_SCRIPTS = 'rename init {}; rename real_init init; reset_config connect_deassert_srst';
const WAYS_TO_CONNECT = {
    openocd: (args, mayReset) => [
        ...(mayReset ? args : ['-c', BEFORE_SCRIPTS, ...args, '-c', AFTER_SCRIPTS]),
        ...['-c', QUIET_EVENTS],
    ],
};
const canConnectUnderReset = (server) => server in WAYS_TO_CONNECT;
exports.canConnectUnderReset = canConnectUnderReset;
const serverArguments = ({ server, args }, { ports, mayReset }) => (WAYS_TO_CONNECT[server]?.(args, mayReset) ?? args).map((word) => word.replace(/\{(gdb|rtt|swo|telnet)\}/g, (_all, name) => String(ports[name])));
exports.serverArguments = serverArguments;
}),
"stations/drivers/runners/known-boards": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.showsOtherCore = exports.NORDIC_KITS = void 0;
exports.consolePortOf = consolePortOf;
exports.NORDIC_KITS = [
    { number: 'PCA10028', board: 'nrf51dk', serials: /^681\d{6}$/ },
    { number: 'PCA10040', board: 'nrf52dk', serials: /^682\d{6}$/ },
    { number: 'PCA10056', board: 'nrf52840dk', serials: /^683\d{6}$/ },
    { number: 'PCA10090', board: 'nrf9160dk' },
    { number: 'PCA10095', board: 'nrf5340dk' },
    { number: 'PCA10100', board: 'nrf52833dk', serials: /^685\d{6}$/ },
    { number: 'PCA10112', board: 'nrf21540dk' },
    { number: 'PCA10121', board: 'nrf5340_audio_dk' },
    { number: 'PCA10143', board: 'nrf7002dk' },
    { number: 'PCA10153', board: 'nrf9161dk' },
    { number: 'PCA10156', board: 'nrf54l15dk' },
    { number: 'PCA10171', board: 'nrf9151dk' },
];
const CONSOLE_PORTS = [
    { target: /^nrf(5340|7002)dk[/_].*cpuapp/, uart: 'uart0', port: -1 },
    { target: /^nrf54l\w+dk\//, uart: 'uart20', port: 1 },
    { target: /^nrf9160dk[/_]nrf52840/, uart: 'uart0', port: 1 },
];
const ESP32_SECOND_CORE = /\/esp32\w*\/(appcpu|lpcore)|^esp32\w*_(net|appcpu)\//;
const SECOND_CORES = [
    { target: /^(nucleo_h7|stm32h745i).*[/_]m4/, uart: 'usart3' },
    { target: /^stm32h747i.*[/_]m4/, uart: 'usart1' },
    { target: /\/nrf(54h20|9280)\/cpu(rad|ppr|flpr)/, uart: 'uart136' },
    { target: /^(?!nrf(5340|7002|54l\w+)dk).*(\/nrf5(340|4l\w+)\/cpu(net|flpr)|_cpunet\/)/ },
    { target: /\/mcxn\d+\/cpu1/, uart: 'flexcomm4_lpuart4' },
    { target: /\/mimxrt1189\/cm7/, uart: 'lpuart1' },
    { target: /\/mimxrt798s\/(cm33_cpu1|hifi1)/, uart: 'flexcomm0_lpuart0' },
    { target: /55s69[/_]cpu1|54114[/_]m0|\/mimxrt595s\/f1/, uart: 'flexcomm0' },
    { target: /\/r7ka8p1\w+\/cm33/, uart: 'uart8' },
    { target: ESP32_SECOND_CORE, uart: 'uart0' },
    { target: /^cy8ckit_062_/ },
];
const withoutRevision = ({ target = '' }) => target.replace(/@[^/]*/, '');
function consolePortOf(facts) {
    const [target, { console }] = [withoutRevision(facts), facts];
    if (console.kind !== 'uart')
        return undefined;
    const isOn = (uart = '') => console.labels?.includes(uart) === true;
    if (SECOND_CORES.some((row) => row.target.test(target) && !isOn(row.uart)))
        return 'unknown';
    return CONSOLE_PORTS.find((row) => row.target.test(target) && isOn(row.uart))?.port;
}
const OTHER_CORE = {
    openocd: [
        ESP32_SECOND_CORE,
        /\/cy8c6\w+\/m4|^cy8c\w+_m4/,
        /\/cyble_4/,
        /\/fu[57]40\/u[57]4/,
        /\/nrf54l\w+\/cpuflpr/,
        /\/pse84\w+\/m55/,
        /\/r8a77951\/a57/,
        /\/xmc7200\w+\/m7/,
    ],
    pyocd: [/(55s69|mcxn\d+)[/_]cpu1/, /\/r7ka8\w+\/cm33/, /\/cy(8c6|ble_4)\w+$/],
    jlink: [
        /\/stm32h7[45]5xx\/m4|_m4\/stm32h7[45]5/,
        /\/mcxw727c\/cpu1/,
        /\/mimxrt595s\/f1/,
        /\/rp2350\w\/hazard3/,
        /^phyboard_nash\/mimx9352\/a55/,
    ],
};
const showsOtherCore = (server, facts) => OTHER_CORE[server]?.some((pattern) => pattern.test(withoutRevision(facts))) ?? false;
exports.showsOtherCore = showsOtherCore;
}),
"stations/drivers/runners/wiring": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.forgetWiring = exports.saveWiring = exports.readWiring = void 0;
const node_fs_1 = require("node:fs");
const records_1 = require("system/records");
const station_1 = require("stations/station");
const wiringFile = (station) => (0, station_1.stationPath)(station, 'wiring.json');
const readWiring = (station) => (0, records_1.readCache)(wiringFile(station), ({ console, servers }) => typeof console?.kind === 'string' && Array.isArray(servers));
exports.readWiring = readWiring;
const saveWiring = (station, wiring) => (0, records_1.writeRecord)(wiringFile(station), wiring, { durable: false });
exports.saveWiring = saveWiring;
const forgetWiring = (station) => (0, node_fs_1.rmSync)(wiringFile(station), { force: true });
exports.forgetWiring = forgetWiring;
}),
"stations/drivers/labgrid/console": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.placeConsole = placeConsole;
const node_events_1 = require("node:events");
const node_stream_1 = require("node:stream");
const telnet_1 = require("formats/network/telnet");
const child_1 = require("stations/child");
const stream_1 = require("stations/drivers/console/stream");
const dial_1 = require("stations/drivers/dial");
const hold_1 = require("stations/drivers/labgrid/hold");
const ssh_1 = require("stations/drivers/labgrid/ssh");
const DIAL_S = 5;
const GREETING_S = 15;
function withoutTelnet(wire) {
    const reader = new telnet_1.TelnetReader();
    const plain = new node_stream_1.Duplex({
        read: () => wire.resume(),
        write: (chunk, _encoding, done) => wire.write((0, telnet_1.escapeTelnet)(chunk), done),
        destroy(error, done) {
            wire.destroy();
            done(error);
        },
    });
    wire.on('data', (chunk) => {
        const { data, reply } = reader.read(chunk);
        if (reply.length > 0)
            wire.write(reply);
        if (data.length > 0 && !plain.push(data))
            wire.pause();
    });
    wire.on('error', () => { }).on('close', () => plain.destroy());
    return plain;
}
async function dialThrough(station, proxy, endpoint, { env, isGreeted }) {
    const ssh = new child_1.Child(station, (0, ssh_1.sshWords)(proxy, ['-W', (0, dial_1.describeEndpoint)(endpoint)]), env);
    const { stdin, stdout, stderr } = ssh.process;
    ssh.keepMessages(stderr);
    await ssh.started;
    const wire = node_stream_1.Duplex.from({ readable: stdout, writable: stdin }).on('error', () => { });
    wire.on('close', () => ssh.stop());
    void ssh.ended.then(() => wire.destroy());
    if (!isGreeted)
        return wire;
    await (0, node_events_1.once)(wire, 'readable', { signal: AbortSignal.timeout(GREETING_S * 1000) }).catch(() => { });
    if (wire.readableLength > 0)
        return wire;
    await ssh.stop();
    throw new Error(`${ssh.messages.trim().slice(-200) || 'ssh gave no answer'}. ${(0, ssh_1.sshAdvice)(proxy)}`);
}
async function connect(station, env) {
    const { params, proxy } = (0, hold_1.resourceOfPlace)(station, hold_1.SERIAL_PORT, 'serial port', 'Is its exporter running?');
    const endpoint = { host: (0, ssh_1.hostName)(params.host), port: Number(params.port) };
    const isTelnet = params.protocol !== 'raw';
    const wire = proxy
        ? await dialThrough(station, proxy, endpoint, { env, isGreeted: isTelnet })
        : await (0, dial_1.dial)(endpoint, DIAL_S);
    return isTelnet ? withoutTelnet(wire) : wire;
}
function placeConsole(station) {
    let callersEnv = process.env;
    const stream = new stream_1.StreamConsole(`the place of station ${station.name}`, () => connect(station, callersEnv));
    const openStream = stream.open.bind(stream);
    return Object.assign(stream, {
        open(sink, { env }) {
            callersEnv = env;
            return openStream(sink);
        },
    });
}
}),
"formats/network/telnet": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.TelnetReader = exports.escapeTelnet = void 0;
const [SE, SB, WILL, WONT, DO, DONT, IAC] = [240, 250, 251, 252, 253, 254, 255];
const [BINARY, ECHO, SUPPRESS_GO_AHEAD] = [0, 1, 3];
const ANSWERS = {
    [WILL]: { agreed: [BINARY, ECHO, SUPPRESS_GO_AHEAD], yes: DO, no: DONT },
    [DO]: { agreed: [BINARY, SUPPRESS_GO_AHEAD], yes: WILL, no: WONT },
};
const escapeTelnet = (data) => Buffer.from([...data].flatMap((byte) => (byte === IAC ? [IAC, IAC] : byte)));
exports.escapeTelnet = escapeTelnet;
class TelnetReader {
    pending;
    isInSubnegotiation = false;
    answered = new Set();
    read(chunk) {
        const data = [];
        const reply = [];
        for (const byte of chunk) {
            const { pending } = this;
            this.pending = undefined;
            if (pending !== undefined && pending !== IAC)
                reply.push(...this.answer(pending, byte));
            else if (pending === IAC && byte !== IAC)
                this.obey(byte);
            else if (pending === undefined && byte === IAC)
                this.pending = IAC;
            else if (!this.isInSubnegotiation)
                data.push(byte);
        }
        return { data: Buffer.from(data), reply: Buffer.from(reply) };
    }
    obey(command) {
        if (command >= WILL)
            this.pending = command;
        if (command === SB || command === SE)
            this.isInSubnegotiation = command === SB;
    }
    answer(verb, option) {
        const [answers, key] = [ANSWERS[verb], `${verb} ${option}`];
        if (!answers || this.answered.has(key))
            return [];
        this.answered.add(key);
        return [IAC, answers.agreed.includes(option) ? answers.yes : answers.no, option];
    }
}
exports.TelnetReader = TelnetReader;
}),
"stations/drivers/labgrid/hold": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.mayHave = exports.POWER_SWITCH = exports.DEBUG_PROBE = exports.SERIAL_PORT = void 0;
exports.resourceOfPlace = resourceOfPlace;
const failure_1 = require("system/failure");
const booking_record_1 = require("stations/booking-record");
exports.SERIAL_PORT = /^NetworkSerialPort$/;
exports.DEBUG_PROBE = /^NetworkUSBDebugger$/;
exports.POWER_SWITCH = /PowerPort$|^PDUDaemonPort$|^NetworkSysfsGPIO$/;
const mayHave = (station, kind) => (0, booking_record_1.currentHold)(station)?.resources.some((resource) => kind.test(resource.kind)) ?? true;
exports.mayHave = mayHave;
function resourceOfPlace(station, kind, what, advice) {
    const hold = (0, booking_record_1.currentHold)(station);
    const resource = hold?.resources.find((other) => kind.test(other.kind));
    if (resource?.isAvailable)
        return resource;
    const place = hold ? `Place ${hold.place}` : `Station ${station.name} holds no place, and so`;
    const problem = resource ? `has its ${what} unplugged` : `has no ${what}. ${advice}`;
    throw new failure_1.Failure('STATION_UNREACHABLE', `${place} ${problem}.`);
}
}),
"stations/drivers/labgrid/ssh": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.sshAdvice = exports.shellWords = exports.sshWords = void 0;
exports.hostName = hostName;
const failure_1 = require("system/failure");
const OPTIONS = [
    'BatchMode=yes',
    'ConnectTimeout=10',
    'ServerAliveInterval=5',
    'ExitOnForwardFailure=yes',
    'ControlMaster=no',
];
function hostName(name) {
    if (typeof name === 'string' && /^[\w:][\w.:@-]*$/.test(name))
        return name;
    throw new failure_1.Failure('STATION_ERROR', `The exporter gives ${JSON.stringify(name)} as its host. Fix its config.`);
}
const sshWords = (host, options) => [
    'ssh',
    '-T',
    ...OPTIONS.flatMap((option) => ['-o', option]),
    ...options,
    hostName(host),
];
exports.sshWords = sshWords;
const shellWords = (host, options = []) => [
    ...(0, exports.sshWords)(host, options),
    'sh',
];
exports.shellWords = shellWords;
const sshAdvice = (host) => `Check that "ssh ${host}" logs in with no prompt`;
exports.sshAdvice = sshAdvice;
}),
"stations/drivers/labgrid/probe": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.planServer = planServer;
exports.placeServerCommand = placeServerCommand;
const node_crypto_1 = require("node:crypto");
const words_1 = require("formats/text/words");
const failure_1 = require("system/failure");
const child_1 = require("stations/child");
const adapters_1 = require("stations/drivers/runners/adapters");
const flashers_1 = require("stations/drivers/runners/flashers");
const protection_1 = require("stations/drivers/runners/protection");
const servers_1 = require("stations/drivers/runners/servers");
const wiring_1 = require("stations/drivers/runners/wiring");
const far_server_1 = require("stations/drivers/labgrid/far-server");
const hold_1 = require("stations/drivers/labgrid/hold");
const ssh_1 = require("stations/drivers/labgrid/ssh");
const FAR_PORTS = [20_500, 32_000];
const PLAIN_WORD = /^[\w.:-]+$/;
function probeOf(station) {
    const advice = 'Check that its exporter runs, or give the station commands.flash';
    const { params, proxy } = (0, hold_1.resourceOfPlace)(station, hold_1.DEBUG_PROBE, 'debug probe', advice);
    const location = String(params.path);
    if (!PLAIN_WORD.test(location))
        throw new failure_1.Failure('STATION_ERROR', `The exporter gives ${JSON.stringify(location)} as a probe's USB path. Fix its config.`);
    const id = (value) => Number(value).toString(16).padStart(4, '0');
    return { host: proxy ?? params.host, location, vendor: id(params.vendor_id), product: id(params.model_id) };
}
async function onExporter(station, script, { env, signal }) {
    const { host } = probeOf(station);
    const ssh = new child_1.Child(station, (0, ssh_1.shellWords)(host), env);
    const stop = () => void ssh.stop();
    ssh.keepMessages(ssh.process.stdout, ssh.process.stderr).process.stdin?.end(`${script}\nexit 0\n`);
    signal.addEventListener('abort', stop);
    const { code } = await ssh.ended.finally(() => signal.removeEventListener('abort', stop));
    signal.throwIfAborted();
    if (code !== 0)
        throw new failure_1.Failure('STATION_UNREACHABLE', `The exporter ${host} cannot be reached by ssh. ${(0, ssh_1.sshAdvice)(host)}.`, {
            output: await ssh.started.then(() => ssh.messages.trim().slice(-500), String),
        });
    return ssh.messages;
}
async function askExporter(station, programs, call) {
    const script = `echo; echo "serial=$(cat "$BRINGUP_USB_ROOT/sys/bus/usb/devices/"${(0, words_1.quoteWord)(probeOf(station).location)}/serial 2>/dev/null)"
for name in ${programs.map(words_1.quoteWord).join(' ')}; do command -v "$name" >/dev/null && echo "has=$name"; done`;
    const lines = (await onExporter(station, script, call)).split('\n');
    const serial = lines.find((line) => line.startsWith('serial='))?.slice('serial='.length) ?? '';
    return {
        serial: PLAIN_WORD.test(serial) ? serial : undefined,
        installed: programs.filter((name) => lines.includes(`has=${name}`)),
    };
}
async function planServer(station, runner, { main }, call) {
    const { facts } = main;
    if (!facts?.runners)
        return;
    const there = { ...facts, runners: { ...facts.runners, openocd: undefined, openocdSearch: [] } };
    const { location, vendor, product } = probeOf(station);
    const adapter = [(0, adapters_1.adapterOf)({ vendor, product, name: '' })].find((known) => known?.isProbe);
    const plansFor = (serial) => (0, servers_1.serverPlans)(there, { adapter, serial, location }, runner).filter(({ server }) => !runner || server === runner);
    const known = plansFor(undefined);
    const { serial, installed } = await askExporter(station, ['nrfutil', ...known.flatMap(({ programs }) => programs)], call);
    const objectionTo = (plan) => (0, protection_1.jlinkObjection)((0, servers_1.jlinkDeviceOf)(plan), {
        isChosen: runner !== undefined,
        hasNrfutil: installed.includes('nrfutil'),
    });
    const present = plansFor(serial)
        .filter(({ args }) => serial !== undefined || args.includes(`adapter usb location ${location}`))
        .map((plan) => ({ ...plan, programs: plan.programs.filter((name) => installed.includes(name)) }))
        .filter(({ programs }) => programs.length > 0);
    const servers = present.filter((plan) => !objectionTo(plan));
    (0, wiring_1.saveWiring)(station, { console: facts.console, isShared: false, servers });
    if (servers.length > 0)
        return;
    const advice = known.length > 0
        ? `Install one of these there: ${(0, flashers_1.describeSources)(known.map(({ server }) => server))}. A probe with no serial number needs openocd`
        : 'The board names none for this probe; check runner: in the config';
    throw new failure_1.Failure('FLASHER_NOT_FOUND', `The exporter has no debug server for this board. ${present.map(objectionTo)[0] ?? advice}.`);
}
async function placeServerCommand(station, start, call) {
    const { host } = probeOf(station);
    const [plan] = (0, wiring_1.readWiring)(station)?.servers ?? [];
    if (!plan?.programs[0])
        throw new failure_1.Failure('STATION_UNREACHABLE', `Only a Zephyr build tells which chip station ${station.name} has. Flash one first in each lease.`);
    const device = (0, servers_1.jlinkDeviceOf)(plan);
    const { serial, installed = [] } = device ? await askExporter(station, ['nrfutil'], call) : {};
    if (installed.length > 0)
        await (0, protection_1.checkUnprotected)(device, serial, (words) => onExporter(station, `${words.map(words_1.quoteWord).join(' ')} </dev/null`, call));
    const first = (0, node_crypto_1.randomInt)(...FAR_PORTS);
    const far = Object.fromEntries(servers_1.PORT_NAMES.map((name, index) => [name, first + index]));
    const forwards = ['gdb', 'rtt'].flatMap((name) => [
        '-L',
        `127.0.0.1:${start.ports[name]}:127.0.0.1:${far[name]}`,
    ]);
    return {
        server: plan.server,
        words: (0, ssh_1.shellWords)(host, forwards),
        env: call.env,
        remoteScript: (0, far_server_1.serverScript)(plan.programs[0], (0, servers_1.serverArguments)(plan, { ...start, ports: far })),
    };
}
}),
"stations/drivers/labgrid/far-server": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.serverScript = serverScript;
const node_path_1 = require("node:path");
const words_1 = require("formats/text/words");
const files_1 = require("system/files");
const farPath = (path) => node_path_1.posix.join('files', path.replaceAll('\\', '/').replace(':', ''));
function filesFor(args) {
    const paths = args.filter((word) => (0, node_path_1.isAbsolute)(word));
    const folders = paths.filter(files_1.isFolder);
    const files = new Map();
    const addNamedIn = (text, near) => {
        for (const [name] of text.matchAll(/[\w.][\w./+-]*\.(cfg|tcl)\b/g))
            for (const folder of [...near, ...folders])
                add((0, node_path_1.resolve)(folder, name));
    };
    const add = (path) => {
        if (files.has(path) || !(0, files_1.isFile)(path))
            return;
        const text = (0, files_1.readOrEmpty)(path);
        files.set(path, text);
        addNamedIn(text, [(0, node_path_1.dirname)(path)]);
    };
    for (const path of paths)
        add(path);
    addNamedIn(args.join('\n'), []);
    return files;
}
function serverScript(program, args, silenceS = 30) {
    const files = filesFor(args);
    const isLocal = (word) => (0, node_path_1.isAbsolute)(word) && (files.has(word) || (0, files_1.isFolder)(word));
    const words = [program, ...args.map((word) => (isLocal(word) ? farPath(word) : word))];
    const copies = [...files].map(([path, text]) => `mkdir -p ${(0, words_1.quoteWord)(farPath((0, node_path_1.dirname)(path)))} && printf %s ${(0, words_1.quoteWord)(text)} >${(0, words_1.quoteWord)(farPath(path))}`);
    return `{
folder=$(mktemp -d) && cd "$folder" || exit
trap 'cd / && rm -rf "$folder"' EXIT
trap '' HUP PIPE
${copies.join('\n')}
exec 3<&0
${words.map(words_1.quoteWord).join(' ')} </dev/null 3<&- &
server=$!
stop() { kill $server; sleep 2; kill -9 $server; }
{ while read -r _ <&3; do : >heard; done; stop; } >/dev/null 2>&1 &
reader=$!
{ silent=0; while [ $silent -lt ${silenceS} ]; do sleep 1; rm heard && silent=0 || silent=$((silent + 1)); done; stop; } >/dev/null 2>&1 3<&- &
timer=$!
wait $server
kill $reader $timer
exit
}
`;
}
}),
"stations/drivers/qemu/driver": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.qemu = void 0;
const node_util_1 = require("node:util");
const fault_cause_1 = require("formats/console/fault-cause");
const check_1 = require("system/check");
const failure_1 = require("system/failure");
const programs_1 = require("system/programs");
const load_1 = require("stations/gdb/load");
const target_record_1 = require("stations/target-record");
const trace_1 = require("stations/trace");
const emulator_1 = require("stations/drivers/qemu/emulator");
const machine_1 = require("stations/drivers/qemu/machine");
class Emulators {
    station;
    settings;
    kind = 'emulator';
    sink;
    current;
    next;
    isBlank = true;
    constructor(station, settings) {
        this.station = station;
        this.settings = settings;
    }
    get inUse() {
        return this.current !== undefined;
    }
    async attach(call) {
        return this.current?.isAlive ? this.current : this.switchTo(await this.start(undefined, call));
    }
    async getReady(last, call) {
        if (!this.machineFor(last).mayReadFiles)
            this.next = await this.start(last, call);
    }
    async check(firmware, call) {
        if (this.next?.machine.mayReadFiles)
            await this.next.stop();
        const next = await this.take(firmware.main, call);
        try {
            if (!next.machine.loadsImage)
                await (0, load_1.checkLoadable)(next.core, firmware);
        }
        catch (error) {
            await next.stop();
            throw error;
        }
        this.next = next;
    }
    async flash(firmware, call) {
        const emulator = await this.switchTo(await this.take(firmware.main, call));
        const { core, machine } = emulator;
        const log = (0, trace_1.newLogPath)(this.station, firmware.main);
        if (log)
            await emulator.logInstructions(log);
        const written = machine.loadsImage ? {} : await (0, load_1.load)(core, firmware, emulator_1.START_S, call);
        this.isBlank = false;
        return written;
    }
    off() {
        const hasImage = (0, target_record_1.readTargetRecord)(this.station).image !== undefined;
        if (!hasImage)
            return new failure_1.Failure('TARGET_OFF', 'The emulator has no firmware. Use station_flash.');
        if (this.current?.isAlive && !this.isBlank)
            return undefined;
        const ending = this.current?.child.ending;
        const fate = ending ? `${(0, fault_cause_1.describeEnding)(ending)}; station_diagnose may say why` : 'has been stopped';
        return new failure_1.Failure('TARGET_OFF', `The emulator ${fate}. station_reset boots the last image again.`);
    }
    async exit() {
        return this.current?.exit();
    }
    async close() {
        await Promise.all([this.current?.stop(), this.next?.stop()]);
        [this.current, this.next] = [undefined, undefined];
    }
    async take(image, call) {
        const { next } = this;
        this.next = undefined;
        if (next?.isAlive && (0, node_util_1.isDeepStrictEqual)(next.machine, this.machineFor(image)))
            return next;
        await next?.stop();
        return this.start(image, call);
    }
    machineFor(image) {
        return (0, machine_1.machineFor)(this.station, this.settings.machine, image);
    }
    start(image, call) {
        return emulator_1.Emulator.start(this.station, this.machineFor(image), call);
    }
    async switchTo(emulator) {
        await this.current?.stop();
        [this.current, this.isBlank] = [emulator, true];
        const { stdout } = emulator.child.process;
        if (stdout)
            this.sink?.capture(stdout);
        return emulator;
    }
}
function partsOf(settings, station) {
    const emulators = new Emulators(station, settings);
    return {
        simulator: emulators,
        probe: {
            canWrite: true,
            get inUse() {
                return emulators.current?.isAlive;
            },
            attach: async (call) => (await emulators.attach(call)).core,
        },
        flasher: {
            check: (firmware, call) => emulators.check(firmware, call),
            flash: (firmware, _options, call) => emulators.flash(firmware, call),
        },
        console: {
            async open(sink) {
                emulators.sink = sink;
            },
            send: async (bytes) => void emulators.current?.child.process.stdin?.write(bytes),
        },
    };
}
async function checkEmulator({ program, options }) {
    const path = (0, emulator_1.findEmulator)(program, process.env);
    const [name = ''] = options[options.indexOf('-machine') + 1]?.replace(/^type=/, '').split(',') ?? [];
    const { stdout } = await (0, programs_1.captureOutput)(path, ['-machine', 'help']);
    return stdout.includes(`\n${name} `)
        ? (0, check_1.passed)('emulator', `${path} has the machine ${name}.`)
        : (0, check_1.failed)('emulator', `${path} has no machine ${name}.`, 'Run it with -machine help, and correct the config.');
}
exports.qemu = {
    key: 'qemu',
    isTarget: true,
    read(setting) {
        setting.withKeys('machine', 'cpu', 'program', 'args');
        const program = setting.get('program').text(machine_1.CORTEX_M3.program);
        const [machine, cpu] = [
            setting.get('machine').text(machine_1.CORTEX_M3.machine),
            setting.get('cpu').optional?.text(),
        ];
        const args = setting.get('args').texts();
        return {
            machine: {
                program: /[\\/]/.test(program) ? setting.get('program').path() : program,
                options: ['-machine', machine, ...(cpu ? ['-cpu', cpu] : []), ...args],
                mayReadFiles: args.length > 0,
            },
            board: machine === machine_1.CORTEX_M3.machine ? machine_1.CORTEX_M3.board : undefined,
        };
    },
    board: ({ board }) => board,
    examine: async ({ machine }) => machine ? [await checkEmulator(machine).catch((error) => (0, check_1.failedWith)('emulator', error))] : [],
    offers: () => [
        {
            name: 'qemu',
            description: 'Emulates any board that Zephyr can run in QEMU',
            source: 'built_in',
            settings: { board: machine_1.CORTEX_M3.board },
        },
    ],
    accepts({ machine }, { elf, facts, board }) {
        if (board)
            return !machine && facts?.emulator !== undefined;
        const emulated = machine ? [/riscv/.test(machine.program) ? 'riscv' : 'arm'] : ['arm', 'riscv'];
        return emulated.includes(elf?.machine ?? '');
    },
    takesAnyBoard: ({ machine }) => !machine,
    parts: partsOf,
};
}),
"stations/drivers/qemu/emulator": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Emulator = exports.START_S = void 0;
exports.findEmulator = findEmulator;
const node_events_1 = require("node:events");
const node_net_1 = require("node:net");
const node_path_1 = require("node:path");
const promises_1 = require("node:timers/promises");
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const local_socket_1 = require("system/local-socket");
const programs_1 = require("system/programs");
const zephyr_sdk_1 = require("system/zephyr-sdk");
const child_1 = require("stations/child");
const probe_1 = require("stations/gdb/probe");
const quirks_1 = require("stations/gdb/quirks");
exports.START_S = 20;
const DYING_MS = 2000;
const HEADLESS = ['-nodefaults', '-no-user-config', '-display', 'none', '-net', 'none'];
const CONSOLE_ON_STDIO = ['-chardev', 'stdio,id=console,signal=off', '-serial', 'chardev:console'];
function findEmulator(program, env) {
    const path = (0, node_path_1.isAbsolute)(program)
        ? program
        : ((0, programs_1.findProgram)(program, (0, programs_1.pathFolders)(env)) ?? (0, zephyr_sdk_1.findInSdk)(program, env));
    if (path && (0, programs_1.isExecutable)(path))
        return path;
    const debian = /arm|aarch64/.test((0, node_path_1.basename)(program))
        ? 'arm'
        : /i386|x86/.test((0, node_path_1.basename)(program))
            ? 'x86'
            : 'misc';
    throw new failure_1.Failure('QEMU_NOT_FOUND', `${program} was not found. Install QEMU (apt install qemu-system-${debian}, brew install qemu), or set qemu.program.`);
}
class Emulator {
    child;
    core;
    machine;
    constructor(child, core, machine) {
        this.child = child;
        this.core = core;
        this.machine = machine;
    }
    static async start(station, machine, { env }) {
        const program = findEmulator(machine.program, env);
        const listener = (0, node_net_1.createServer)({ noDelay: true });
        const address = await (0, local_socket_1.listenForProgram)(listener);
        const where = 'path' in address
            ? `path=${address.path.replaceAll(',', ',,')}`
            : `host=127.0.0.1,port=${address.port},nodelay=on`;
        const gdb = ['-chardev', `socket,id=gdb,${where}`, '-gdb', 'chardev:gdb', '-S'];
        const child = new child_1.Child(station, [program, ...HEADLESS, ...CONSOLE_ON_STDIO, ...gdb, ...machine.options], env);
        child.keepMessages(child.process.stderr);
        try {
            const called = (0, node_events_1.once)(listener, 'connection', { signal: AbortSignal.timeout(exports.START_S * 1000) });
            const [socket] = await Promise.race([
                called,
                child.started.then(() => child.ended).then(() => []),
            ]);
            if (!socket)
                throw new Error('it ended');
            const core = await (0, probe_1.attachTo)({ socket, name: 'The emulator', quirks: (0, quirks_1.quirksOf)('qemu'), timeoutS: exports.START_S }, true);
            return new Emulator(child, core, machine);
        }
        catch (error) {
            await Promise.race([child.ended, (0, promises_1.setTimeout)(DYING_MS)]);
            await child.stop();
            const said = (0, text_1.clip)(child.messages.trim() || String(error), 400);
            throw new failure_1.Failure('STATION_UNREACHABLE', `${machine.program} did not start (${said}). Check qemu: in the config.`);
        }
        finally {
            listener.close();
        }
    }
    get isAlive() {
        return this.core.connection.link.isOpen;
    }
    async logInstructions(path) {
        const complaintAt = async (command) => (await this.core.connection.link.tryMonitor(command)).text;
        const complaint = ((await complaintAt('one-insn-per-tb on')) && (await complaintAt('singlestep on'))) ||
            (await complaintAt(`logfile ${JSON.stringify(path)}`)) ||
            (await complaintAt('log in_asm'));
        if (complaint)
            throw new failure_1.Failure('UNSUPPORTED', `QEMU cannot record coverage: ${(0, text_1.clip)(complaint, 200)}`);
    }
    async exit() {
        const ending = this.isAlive
            ? undefined
            : await Promise.race([this.child.ended, (0, promises_1.setTimeout)(DYING_MS, undefined)]);
        const { messages } = this.child;
        if (!ending || !messages.includes('Lockup'))
            return ending;
        const dumped = (name) => Number(`0x${new RegExp(`${name}=([0-9a-f]{8})`).exec(messages)?.[1]}`) || undefined;
        return { ...ending, lockup: { pc: dumped('R15'), link: dumped('R14'), sp: dumped('R13') } };
    }
    async stop() {
        await this.child.stop();
        await this.core.connection.link.close();
    }
}
exports.Emulator = Emulator;
}),
"system/zephyr-sdk": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.findSdk = findSdk;
exports.findInSdk = findInSdk;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const files_1 = require("system/files");
const glob_1 = require("system/glob");
const programs_1 = require("system/programs");
function findSdk(env) {
    const home = (0, node_os_1.homedir)();
    const registry = (0, node_path_1.join)(home, '.cmake/packages/Zephyr-sdk');
    const registered = (0, files_1.listFolder)(registry).map(({ name }) => (0, node_path_1.dirname)((0, files_1.readOrEmpty)((0, node_path_1.join)(registry, name)).trim()));
    const named = env.ZEPHYR_SDK_INSTALL_DIR;
    const parents = named
        ? [named]
        : [
            '/usr',
            '/usr/local',
            '/opt',
            home,
            ...['.local', '.local/opt', 'bin'].map((name) => (0, node_path_1.join)(home, name)),
        ];
    const unpacked = parents.flatMap((parent) => (0, files_1.listFolder)(parent).map(({ name }) => (0, node_path_1.join)(parent, name)));
    const candidates = [
        ...(named ? [named] : registered),
        ...unpacked.filter((dir) => (0, node_path_1.basename)(dir).startsWith('zephyr-sdk')),
    ];
    return candidates.findLast((dir) => (0, files_1.isFile)((0, node_path_1.join)(dir, 'sdk_version')));
}
const HOST_TOOLS = [
    'sysroots/*/usr/bin',
    'hosttools/sysroots/*/usr/bin',
    'hosttools/usr/bin',
    'hosttools/qemu',
    'hosttools/openocd/bin',
];
function findInSdk(program, env) {
    const sdk = findSdk(env);
    return (sdk &&
        (0, programs_1.findProgram)(program, HOST_TOOLS.flatMap((pattern) => (0, glob_1.globEntries)(sdk, pattern))));
}
}),
"system/glob": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.glob = void 0;
exports.globEntries = globEntries;
const node_path_1 = require("node:path");
const files_1 = require("system/files");
function matcher(part) {
    const escaped = part.replace(/[.+^${}()|[\]\\]/g, '\\$&');
    return new RegExp(`^(?!\\.)${escaped.replace(/\*+/g, '.*').replaceAll('?', '.')}$`);
}
function expand(path, [part, ...rest]) {
    if (part === undefined)
        return (0, files_1.statOf)(path) ? [path] : [];
    if (!/[*?]/.test(part))
        return expand((0, node_path_1.join)(path, part), rest);
    const entries = (0, files_1.listFolder)(path);
    if (part !== '**') {
        const pattern = matcher(part);
        return entries.flatMap(({ name }) => (pattern.test(name) ? expand((0, node_path_1.join)(path, name), rest) : []));
    }
    const folders = entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'));
    return [
        ...expand(path, rest.length > 0 ? rest : ['*']),
        ...folders.flatMap(({ name }) => expand((0, node_path_1.join)(path, name), [part, ...rest])),
    ];
}
function globEntries(dir, pattern) {
    const root = (0, node_path_1.isAbsolute)(pattern) ? (0, node_path_1.parse)(pattern).root : '';
    return expand(root || dir, pattern.slice(root.length).split(/[\\/]/));
}
const glob = (dir, pattern) => globEntries(dir, pattern).filter(files_1.isFile);
exports.glob = glob;
}),
"stations/drivers/qemu/machine": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.CORTEX_M3 = void 0;
exports.machineFor = machineFor;
const board_name_1 = require("stations/board-name");
const copies_1 = require("stations/images/copies");
exports.CORTEX_M3 = {
    board: 'qemu_cortex_m3',
    program: 'qemu-system-arm',
    machine: 'lm3s6965evb',
    cpu: 'cortex-m3',
};
const CORTEX_M3_OPTIONS = ['-machine', exports.CORTEX_M3.machine, '-cpu', exports.CORTEX_M3.cpu];
const PROGRAMS = { x86: 'i386', riscv32: 'riscv32', riscv64: 'riscv64' };
const REPLACED = {
    '-no-reboot': 0,
    '-nographic': 0,
    '-s': 0,
    '-S': 0,
    '-chardev': 1,
    '-serial': 1,
    '-mon': 1,
    '-monitor': 1,
    '-qmp': 1,
    '-gdb': 1,
    '-pidfile': 1,
    '-net': 1,
    '-netdev': 1,
    '-nic': 1,
    '-display': 1,
    '-vnc': 1,
};
function programFor({ elf }) {
    const machine = elf?.machine === 'riscv' ? `riscv${elf.bits}` : (elf?.machine ?? 'arm');
    return `qemu-system-${PROGRAMS[machine] ?? machine}`;
}
function withoutReplaced(options) {
    const kept = [];
    for (let at = 0; at < options.length; at++) {
        const option = options[at] ?? '';
        const usesReplaced = option === '-device' && /\b(chardev|netdev)=/.test(options[at + 1] ?? '');
        const values = usesReplaced ? 1 : REPLACED[option];
        if (values === undefined)
            kept.push(option);
        else
            at += values;
    }
    return kept;
}
function machineOfBuild(image, copy, sleep) {
    const { board, emulator } = image.facts ?? {};
    if (!board || !emulator)
        return undefined;
    const { program = programFor(image), options } = emulator;
    if ((0, board_name_1.isSameBoard)(board, exports.CORTEX_M3.board))
        return { program, options: CORTEX_M3_OPTIONS };
    return {
        program,
        options: withoutReplaced(options).map((word) => word
            .replace(image.path, () => copy)
            .replace(/sleep=o(n|ff)/, sleep)
            .replace('chardev=con', 'chardev=console')),
        loadsImage: true,
        mayReadFiles: true,
    };
}
function commonMachine(image) {
    return image?.elf?.machine === 'riscv'
        ? { program: programFor(image), options: ['-machine', 'virt', '-bios', 'none'] }
        : { program: exports.CORTEX_M3.program, options: CORTEX_M3_OPTIONS };
}
function machineFor(station, named, image) {
    const sleep = station.skipsSleeps ? 'sleep=off' : 'sleep=on';
    const machine = named ?? (image && machineOfBuild(image, (0, copies_1.copyPath)(station, image), sleep)) ?? commonMachine(image);
    const shift = image?.elf?.symbols().find(({ name }) => name === 'CONFIG_QEMU_ICOUNT_SHIFT')?.address;
    if (shift === undefined || machine.options.includes('-icount'))
        return machine;
    return { ...machine, options: [...machine.options, '-icount', `shift=${shift},align=off,${sleep}`] };
}
}),
"stations/board-name": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isSameBoard = isSameBoard;
const ONE_STATION = /^(native_sim|qemu_cortex_m3)_.*/;
function partsOf(board) {
    return { path: board.replace(/@[^/]*/, '').split('/'), revision: /@[^/]*/.exec(board)?.[0] };
}
function isShortFor(short, full) {
    if (short.length === 1)
        return full.length === 2 && short[0] === full[0];
    return short[1] === '' && short.join() === full.with(1, '').join();
}
function isSameBoard(one, other) {
    const [a, b] = [partsOf(one), partsOf(other)];
    if (a.revision && b.revision && a.revision !== b.revision)
        return false;
    const [flatA, flatB] = [a, b].map(({ path }) => path.join('_').replace(ONE_STATION, '$1'));
    return (flatA === flatB ||
        (b.path.length > 1 && isShortFor(a.path, b.path)) ||
        (a.path.length > 1 && isShortFor(b.path, a.path)));
}
}),
"stations/drivers/usb/driver": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.usb = void 0;
const run_command_1 = require("stations/drivers/run-command");
const adapters_1 = require("stations/drivers/runners/adapters");
const owned_server_1 = require("stations/drivers/runners/owned-server");
const checks_1 = require("stations/drivers/usb/checks");
const console_1 = require("stations/drivers/usb/console");
const flasher_1 = require("stations/drivers/usb/flasher");
const hardware_map_1 = require("stations/drivers/usb/hardware-map");
const identity_1 = require("stations/drivers/usb/identity");
const server_1 = require("stations/drivers/usb/server");
const unit_1 = require("stations/drivers/usb/unit");
const namingOf = (setting) => ({
    serial: setting.get('serial').optional?.text(),
    location: setting.get('location').optional?.text(),
});
function offers(project, configured) {
    const west = (0, run_command_1.westSettings)(project);
    const claims = [
        ...configured
            .filter((station) => station.kind === 'map' && station.get('usb').kind === 'map')
            .map((station) => namingOf(station.get('usb'))),
        ...(0, hardware_map_1.mappedStations)(project).map(({ settings }) => settings),
    ];
    const devices = (0, unit_1.attachedDevices)(west).filter(({ adapter }) => adapter);
    return devices
        .filter((device) => !claims.some((claim) => (0, unit_1.isNamedBy)(claim, device)))
        .map(({ adapter, name, serial, location }) => {
        const isUnique = serial !== undefined &&
            !adapter?.isBootloader &&
            devices.filter((other) => (0, unit_1.isNamedBy)({ serial }, other)).length === 1;
        return {
            name: `usb-${isUnique ? serial : location}`.slice(0, 48),
            description: name || (adapter?.name ?? ''),
            source: 'usb',
            settings: { ...(isUnique ? { serial } : { location }), west },
        };
    });
}
function fitOf(settings, { facts }, station) {
    const [device] = new unit_1.UsbUnit(settings).matches();
    if (!facts?.runners || !device)
        return 'no';
    const identity = (0, identity_1.identifyBoard)(station, device, (0, run_command_1.withWest)(process.env, settings.west));
    if (identity?.fits(facts.target ?? ''))
        return 'yes';
    return !identity && device.adapter && (0, adapters_1.isMadeFor)(device.adapter, facts.runners) ? 'unknown' : 'no';
}
exports.usb = {
    key: 'usb',
    isTarget: true,
    companionKeys: ['runner'],
    read(setting, project, station) {
        const naming = namingOf(setting.withKeys('serial', 'location'));
        if (!naming.serial === !naming.location)
            setting.refuse('needs either serial or location. list_stations and doctor show what is plugged in');
        return { ...naming, runner: station.get('runner').optional?.text(), west: (0, run_command_1.westSettings)(project) };
    },
    board: ({ board }) => board,
    offers,
    offersHardware: true,
    imports: hardware_map_1.mappedStations,
    checks: checks_1.checkUsb,
    examine: checks_1.examineUsb,
    configFor: ({ serial, location }) => `usb: { ${serial ? `serial: "${serial}"` : `location: "${location}"`} }`,
    takesAnyBoard: () => true,
    accepts: (...asked) => fitOf(...asked) === 'yes',
    mayAccept: (...asked) => fitOf(...asked) === 'unknown',
    parts(settings, station) {
        const unit = new unit_1.UsbUnit(settings);
        const [device] = unit.matches();
        const hasProbe = !device || device.adapter?.isProbe;
        const probe = hasProbe
            ? new owned_server_1.OwnedProbe(station, (start, call) => (0, server_1.serverCommand)(station, unit, start, call))
            : undefined;
        const console = new console_1.UsbConsole(station, unit, probe);
        return {
            probe,
            console,
            flasher: new flasher_1.WestFlasher(station, unit, console, probe),
            checkPresent: device?.adapter?.isBootloader ? undefined : () => unit.checkPresent(),
        };
    },
};
}),
"stations/drivers/usb/checks": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.checkUsb = checkUsb;
exports.examineUsb = examineUsb;
const check_1 = require("system/check");
const failure_1 = require("system/failure");
const serial_1 = require("system/serial");
const zephyr_sdk_1 = require("system/zephyr-sdk");
const run_command_1 = require("stations/drivers/run-command");
const flashers_1 = require("stations/drivers/runners/flashers");
const console_1 = require("stations/drivers/usb/console");
const identity_1 = require("stations/drivers/usb/identity");
const unit_1 = require("stations/drivers/usb/unit");
function checkDevice({ adapter, name, serial, location, ports, node, vendor }, env) {
    if (!adapter)
        return [];
    const title = `usb ${serial ?? location}`;
    const found = `${name || adapter.name}, ${ports[0] ?? 'with no serial port'}`;
    const port = ports.find(unit_1.isForbidden);
    if (port)
        return [(0, check_1.failed)(title, `${found}: you may not open ${port}.`, `${(0, serial_1.serialAdvice)(port)}.`)];
    if (adapter.isProbe && (0, unit_1.isForbidden)(node))
        return [(0, check_1.failed)(title, `${found}: you may not use ${node}.`, `${(0, flashers_1.udevAdvice)(vendor)}.`)];
    const openocd = (0, zephyr_sdk_1.findInSdk)('openocd', env);
    const installed = adapter.runners.filter((runner) => (0, flashers_1.isInstalled)(runner, { openocd }, env));
    if (installed.length > 0)
        return [(0, check_1.passed)(title, `${found}; can be flashed by ${installed.join(', ')}`)];
    if (!adapter.isProbe)
        return [(0, check_1.passed)(title, `${found}; an ESP32 behind it would need ${(0, flashers_1.describeSources)(adapter.runners)}`)];
    return [
        (0, check_1.failed)(title, `${found}: no program on PATH can flash through it.`, `Install one of these: ${(0, flashers_1.describeSources)(adapter.runners)}.`),
    ];
}
function checkUsb(project) {
    const west = (0, run_command_1.westSettings)(project);
    return (0, unit_1.attachedDevices)(west).flatMap((device) => checkDevice(device, (0, run_command_1.withWest)(process.env, west)));
}
function checkPorts(station, unit, { ports }) {
    const all = ports.join(', ') || 'None';
    if (Object.hasOwn(station.settings, 'console'))
        return (0, check_1.passed)('ports', `${all}; the config names the console`);
    try {
        return (0, check_1.passed)('ports', `${all}; the board's console is ${new console_1.UsbConsole(station, unit, undefined).locate()}`);
    }
    catch (error) {
        return (0, check_1.failed)('ports', `${all}; the console cannot be read: ${(0, failure_1.errorMessage)(error)}.`, 'Check the cable, the build and the config.');
    }
}
function examineUsb(settings, station) {
    const unit = new unit_1.UsbUnit(settings);
    const env = (0, run_command_1.withWest)(process.env, settings.west);
    try {
        const device = unit.findProbe();
        const { vendor, product, adapter, location } = device;
        const identity = (0, identity_1.identifyBoard)(station, device, env);
        return [
            (0, check_1.passed)('probe', `${adapter?.name ?? 'Unknown kind'}, ${vendor}:${product} in socket ${location}`),
            ...checkDevice(device, env),
            (0, check_1.passed)('board', identity ? `${identity.name}, known by ${identity.source}` : 'Nothing on USB tells.'),
            checkPorts(station, unit, device),
        ];
    }
    catch (error) {
        return [(0, check_1.failedWith)('probe', error)];
    }
}
}),
"stations/drivers/usb/console": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.UsbConsole = void 0;
const description_1 = require("jobs/built/description");
const serial_1 = require("system/serial");
const rtt_1 = require("stations/drivers/console/rtt");
const stream_1 = require("stations/drivers/console/stream");
const wiring_1 = require("stations/drivers/runners/wiring");
const unit_1 = require("stations/drivers/usb/unit");
class UsbConsole {
    station;
    unit;
    probe;
    current;
    bystanders = new Set();
    constructor(station, unit, probe) {
        this.station = station;
        this.unit = unit;
        this.probe = probe;
    }
    get inUse() {
        return this.current?.console.inUse;
    }
    get device() {
        const [device] = this.unit.matches();
        return device && this.uartOf(device);
    }
    locate() {
        const { kind } = this.chosen();
        if (kind.kind === 'usb')
            return "the firmware's own USB port";
        if (kind.kind === 'rtt' && this.unit.find().adapter?.isProbe)
            return 'RTT';
        const port = this.portFor(kind);
        if (port === this.fixedPort)
            (0, serial_1.checkSerialDevice)(port);
        return port;
    }
    silenceAdvice() {
        const { device } = this;
        const others = this.unit.matches()[0]?.ports.filter((port) => port !== device) ?? [];
        if (this.chosen().kind.kind !== 'uart' || others.length === 0)
            return undefined;
        return `The console was read from ${device}, and the board also has ${others.join(', ')}. To read another, give the station console: { device: … }.`;
    }
    get isShared() {
        return this.chosen().isShared;
    }
    get needsProbe() {
        return this.chosen().console.needsProbe;
    }
    get inFlightMs() {
        return this.chosen().console.inFlightMs;
    }
    open(sink, call) {
        return this.chosen().console.open(sink, call);
    }
    send(bytes) {
        return this.chosen().console.send(bytes);
    }
    async beforeBoot(core) {
        await this.chosen().console.beforeBoot?.(core);
    }
    async close() {
        await this.current?.console.close?.();
    }
    async follow() {
        const before = this.current;
        this.current = undefined;
        if (this.chosen().wiring === before?.wiring)
            this.current = before;
        else
            await before?.console.close?.();
        this.bystanders = new Set((0, unit_1.attachedDevices)(this.unit.settings.west).flatMap(({ node }) => node ?? []));
    }
    chosen() {
        if (this.current)
            return this.current;
        const { console: kind = { kind: 'uart', baud: description_1.DEFAULT_BAUD }, isShared = false, consolePort, } = (0, wiring_1.readWiring)(this.station) ?? {};
        const { settings } = this.unit;
        const baud = settings.baud ?? (kind.kind === 'uart' ? kind.baud : description_1.DEFAULT_BAUD);
        const console = kind.kind === 'rtt' && this.probe
            ? new rtt_1.RttConsole(this.station, this.probe)
            : new stream_1.StreamConsole(`the USB device ${(0, unit_1.describeUnit)(settings)}`, async () => (0, serial_1.openSerial)(this.portFor(kind), baud, settings.west.folders));
        this.current = {
            kind,
            isShared: isShared || kind.kind === 'usb' || settings.flashesFirst === true,
            console,
            wiring: JSON.stringify([kind, isShared, consolePort]),
        };
        return this.current;
    }
    portFor(kind) {
        if (kind.kind === 'rtt')
            throw new Error('the image prints by RTT, which needs a debug probe');
        const port = kind.kind === 'usb'
            ? (this.fixedPort ?? this.firmwareDevice(kind.vendor).ports[0])
            : this.uartCarrying(kind.compatible);
        if (port)
            return port;
        throw new Error('it has no serial port. Build with the snippet cdc-acm-console, or with rtt-console and CONFIG_UART_CONSOLE=n, or give the station a console:');
    }
    get fixedPort() {
        return this.unit.settings.port?.match(/^\/dev\/serial\/.*/)?.[0];
    }
    mappedPort({ ports }) {
        return this.fixedPort ?? ports.find((port) => port === this.unit.settings.port);
    }
    uartOf(device) {
        const { ports, adapter } = device;
        const index = (0, wiring_1.readWiring)(this.station)?.consolePort ?? adapter?.consolePort;
        return this.mappedPort(device) ?? ports.at(typeof index === 'number' ? index : 0) ?? ports[0];
    }
    uartCarrying(compatible) {
        const device = this.unit.find();
        const { carries, name } = device.adapter ?? {};
        if (carries && compatible && !compatible.includes(carries.compatible) && !this.fixedPort)
            throw new Error(`the image prints to a UART, which the ${name} does not carry. ${carries.advice}`);
        if ((0, wiring_1.readWiring)(this.station)?.consolePort === 'unknown' && !this.mappedPort(device))
            throw new Error("its serial port may carry another core's output than the image's. Name the right port by console: { device: … }");
        return this.uartOf(device);
    }
    firmwareDevice(vendor) {
        const all = (0, unit_1.attachedDevices)(this.unit.settings.west).filter((device) => device.vendor === vendor && !this.bystanders.has(device.node));
        const [device, other] = this.probe
            ? all
            : all.filter(({ location }) => this.unit.matches().some((own) => own.location === location));
        if (!device)
            throw new Error("the firmware's own USB port has not appeared; is its cable in?");
        if (other)
            throw new Error("several boards could be the firmware's own USB port; name it by console: { device: … }");
        return device;
    }
}
exports.UsbConsole = UsbConsole;
}),
"stations/drivers/usb/unit": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.UsbUnit = exports.describeUnit = exports.attachedDevices = void 0;
exports.isNamedBy = isNamedBy;
exports.isForbidden = isForbidden;
const node_fs_1 = require("node:fs");
const failure_1 = require("system/failure");
const usb_1 = require("system/usb");
const adapters_1 = require("stations/drivers/runners/adapters");
const flashers_1 = require("stations/drivers/runners/flashers");
const ABSENCE_MS = 2000;
const LOOK_MS = 200;
const attachedDevices = ({ folders }) => (0, usb_1.usbDevices)(folders).map((device) => ({ ...device, adapter: (0, adapters_1.adapterOf)(device) }));
exports.attachedDevices = attachedDevices;
function isNamedBy({ serial, location }, device) {
    if (serial === undefined)
        return device.location === location;
    return (0, adapters_1.jlinkSerial)(device.serial ?? '')
        .toLowerCase()
        .startsWith((0, adapters_1.jlinkSerial)(serial).toLowerCase());
}
const describeUnit = ({ serial, location }) => serial === undefined ? `in socket ${location}` : `with the serial number ${serial}`;
exports.describeUnit = describeUnit;
function isForbidden(path) {
    try {
        if (path)
            (0, node_fs_1.accessSync)(path, node_fs_1.constants.R_OK | node_fs_1.constants.W_OK);
        return false;
    }
    catch (error) {
        return (0, failure_1.errorCode)(error) === 'EACCES';
    }
}
class UsbUnit {
    settings;
    seenAt = performance.now();
    lookedAt = 0;
    constructor(settings) {
        this.settings = settings;
    }
    matches() {
        return (0, exports.attachedDevices)(this.settings.west).filter((device) => isNamedBy(this.settings, device));
    }
    find() {
        const [device, other] = this.matches();
        if (!device)
            throw this.unplugged();
        if (other) {
            throw new failure_1.Failure('STATION_UNREACHABLE', `Several USB devices are ${(0, exports.describeUnit)(this.settings)}. Name one by usb: { location: "${device.location}" } in the config.`);
        }
        this.seenAt = performance.now();
        return device;
    }
    findProbe() {
        const device = this.find();
        if (!device.adapter?.isProbe)
            return device;
        if (isForbidden(device.node))
            throw new failure_1.Failure('STATION_UNREACHABLE', `You may not use the ${device.adapter.name} at ${device.node}. ${(0, flashers_1.udevAdvice)(device.vendor)}.`);
        const isAlike = (other) => other.location !== device.location &&
            other.adapter === device.adapter &&
            (!device.serial || other.serial === device.serial);
        if (!(0, exports.attachedDevices)(this.settings.west).some(isAlike))
            return device;
        throw new failure_1.Failure('STATION_UNREACHABLE', `The ${device.adapter.name} in socket ${device.location} has no serial number of its own, so no tool can tell it from the other one. Unplug that.`);
    }
    checkPresent() {
        const now = performance.now();
        if (now - this.lookedAt < LOOK_MS)
            return;
        if (this.matches().length > 0 || now - this.lookedAt > ABSENCE_MS)
            this.seenAt = now;
        this.lookedAt = now;
        if (now - this.seenAt > ABSENCE_MS)
            throw this.unplugged();
    }
    async whilePresent(work, signal) {
        const gone = new AbortController();
        const timer = setInterval(() => {
            try {
                this.checkPresent();
            }
            catch (error) {
                gone.abort(error);
            }
        }, LOOK_MS);
        try {
            await work(AbortSignal.any([signal, gone.signal]));
        }
        catch (error) {
            throw this.matches().length === 0 && !signal.aborted ? this.unplugged() : error;
        }
        finally {
            clearInterval(timer);
        }
    }
    unplugged() {
        return new failure_1.Failure('STATION_UNREACHABLE', `The USB device ${(0, exports.describeUnit)(this.settings)} is not plugged in. Plug it in, and run or flash again.`);
    }
}
exports.UsbUnit = UsbUnit;
}),
"system/usb": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.fromPyserial = fromPyserial;
exports.usbDevices = usbDevices;
const node_child_process_1 = require("node:child_process");
const node_path_1 = require("node:path");
const value_1 = require("formats/json/value");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
const programs_1 = require("system/programs");
const plainSerial = (text) => text && /^\w[\w.:-]{0,63}$/.test(text) ? text : undefined;
const plainName = (text) => text
    .replace(/[^\p{L}\p{N} ._()/+-]/gu, '')
    .trim()
    .slice(0, 60);
function fromSysfs(root) {
    const entries = (folder) => (0, files_1.listFolder)((0, node_path_1.join)(root, folder)).map(({ name }) => (0, node_path_1.join)(root, folder, name));
    const isDevice = (folder) => (0, files_1.isFile)((0, node_path_1.join)(folder, 'idVendor'));
    const ttys = entries('sys/class/tty')
        .filter((tty) => /^tty(ACM|USB)/.test((0, node_path_1.basename)(tty)))
        .map((tty) => ({ port: (0, node_path_1.join)(root, 'dev', (0, node_path_1.basename)(tty)), link: (0, paths_1.realPath)((0, node_path_1.join)(tty, 'device')) }))
        .sort((a, b) => a.link.localeCompare(b.link, 'en', { numeric: true }))
        .map(({ port, link }) => ({ port, folder: (0, paths_1.foldersUpward)(link).find(isDevice) }));
    const drives = entries('sys/class/block').map((link) => (0, paths_1.realPath)(link));
    const labelOf = (drive) => {
        const known = (0, files_1.readOrEmpty)((0, node_path_1.join)(root, 'run/udev/data', `b${(0, files_1.readOrEmpty)((0, node_path_1.join)(drive, 'dev')).trim()}`));
        return /^E:ID_FS_LABEL=(\w+)$/m.exec(known)?.[1];
    };
    const folders = [
        ...ttys.flatMap(({ folder }) => folder ?? []),
        ...entries('sys/bus/usb/devices')
            .filter(isDevice)
            .map((link) => (0, paths_1.realPath)(link)),
    ];
    return [...new Set(folders)].map((folder) => {
        const read = (name) => (0, files_1.readOrEmpty)((0, node_path_1.join)(folder, name)).trim();
        return {
            vendor: read('idVendor'),
            product: read('idProduct'),
            name: plainName(`${read('manufacturer')} ${read('product')}`),
            serial: plainSerial(read('serial')),
            location: (0, node_path_1.basename)(folder),
            ports: ttys.filter((tty) => tty.folder === folder).map(({ port }) => port),
            node: read('devnum')
                ? (0, node_path_1.join)(root, 'dev/bus/usb', ...['busnum', 'devnum'].map((name) => read(name).padStart(3, '0')))
                : undefined,
            driveLabel: drives
                .filter((drive) => (0, paths_1.isInside)(folder, drive))
                .map(labelOf)
                .find(Boolean),
        };
    });
}
const LIST_PORTS = `import json
from serial.tools.list_ports import comports
print(json.dumps([[p.device, p.vid, p.pid, p.serial_number, p.location, p.product or p.description] for p in comports() if p.vid]))`;
function fromPyserial(pythonFolders) {
    const [python] = (0, programs_1.pythonsIn)(pythonFolders);
    let ports;
    try {
        const output = (0, node_child_process_1.execFileSync)(python ?? 'python3', ['-I', '-c', LIST_PORTS], {
            encoding: 'utf8',
            timeout: 10_000,
            stdio: 'pipe',
            windowsHide: true,
        });
        ports = ((0, value_1.tryParseJson)(output) ?? []);
    }
    catch {
        return [];
    }
    const devices = new Map();
    for (const [port, vendor, product, serial, place, name] of ports.sort((a, b) => `${a[4]} ${a[0]}`.localeCompare(`${b[4]} ${b[0]}`))) {
        const location = place?.split(':')[0] ?? serial ?? port;
        const [vendorId = '', productId = ''] = [vendor, product].map((id) => id.toString(16).padStart(4, '0'));
        const device = devices.get(location) ?? {
            vendor: vendorId,
            product: productId,
            name: plainName(name ?? ''),
            serial: plainSerial(serial),
            location,
            ports: [],
        };
        devices.set(location, { ...device, ports: [...device.ports, port] });
    }
    return [...devices.values()];
}
const FRESH_MS = 2000;
let remembered;
function usbDevices(pythonFolders) {
    const root = process.env.BRINGUP_USB_ROOT;
    if (root || process.platform === 'linux')
        return fromSysfs(root || '/').sort((a, b) => a.location.localeCompare(b.location));
    if (!remembered || performance.now() - remembered.at > FRESH_MS)
        remembered = { devices: fromPyserial(pythonFolders), at: performance.now() };
    return remembered.devices;
}
}),
"stations/drivers/usb/identity": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.identifyBoard = void 0;
exports.rememberBoard = rememberBoard;
const node_child_process_1 = require("node:child_process");
const value_1 = require("formats/json/value");
const programs_1 = require("system/programs");
const records_1 = require("system/records");
const station_1 = require("stations/station");
const adapters_1 = require("stations/drivers/runners/adapters");
const known_boards_1 = require("stations/drivers/runners/known-boards");
const ASK_MS = 10_000;
const boardName = (target) => target.replace(/[/@].*/, '');
const startingWith = (name, source) => ({
    name,
    source,
    fits: (target) => target.startsWith(name),
});
const fingerprint = ({ vendor, product, serial, location, adapter }) => [vendor, product, serial, adapter?.isProbe && serial ? '' : location].join(' ');
function rememberBoard(station, device, { target }) {
    if (!target)
        return;
    const record = { board: boardName(target), device: fingerprint(device) };
    (0, records_1.writeRecord)((0, station_1.stationPath)(station, 'board.json'), record, { durable: false });
}
function remembered(station, device) {
    const record = (0, records_1.readCache)((0, station_1.stationPath)(station, 'board.json'), (stored) => typeof stored.board === 'string' && stored.device === fingerprint(device));
    const name = record?.board;
    return name ? { name, source: 'its last flash', fits: (target) => boardName(target) === name } : undefined;
}
function kitNumber(serial, env) {
    const nrfutil = (0, programs_1.findProgram)('nrfutil', (0, programs_1.pathFolders)(env));
    if (!nrfutil)
        return undefined;
    try {
        const options = { env, encoding: 'utf8', stdio: 'pipe', timeout: ASK_MS, windowsHide: true };
        const devices = (0, node_child_process_1.execFileSync)(nrfutil, ['--json', 'device', 'list'], options)
            .split('\n')
            .map(value_1.tryParseJson)
            .flatMap((line) => ((0, value_1.isObject)(line) && (0, value_1.isObject)(line.data) ? [line.data, line.data.data] : []))
            .flatMap((data) => ((0, value_1.isObject)(data) && Array.isArray(data.devices) ? data.devices : []))
            .filter(value_1.isObject);
        const { devkit } = devices.find(({ serialNumber }) => (0, adapters_1.jlinkSerial)(String(serialNumber)) === serial) ?? {};
        return (0, value_1.isObject)(devkit) ? devkit.boardVersion : undefined;
    }
    catch {
        return undefined;
    }
}
function nordicKit({ vendor, serial }, env) {
    if (vendor !== '1366' || !serial)
        return undefined;
    const bySerial = known_boards_1.NORDIC_KITS.find(({ serials }) => serials?.test((0, adapters_1.jlinkSerial)(serial)));
    if (bySerial)
        return startingWith(bySerial.board, 'its serial number');
    const found = kitNumber((0, adapters_1.jlinkSerial)(serial), env);
    const kit = known_boards_1.NORDIC_KITS.find(({ number }) => number === found);
    return kit && startingWith(kit.board, 'nrfutil');
}
function nucleo({ driveLabel = '' }) {
    const [, chip] = /^NODE?_(\w{6})/.exec(driveLabel) ?? [];
    return chip ? startingWith(`nucleo_${chip.toLowerCase()}`, "its drive's name") : undefined;
}
function bootRom({ adapter }) {
    const name = adapter?.chip;
    return name ? { name, source: 'its USB id', fits: (target) => target.includes(`/${name}`) } : undefined;
}
const identifyBoard = (station, device, env) => remembered(station, device) ?? nucleo(device) ?? bootRom(device) ?? nordicKit(device, env);
exports.identifyBoard = identifyBoard;
}),
"stations/drivers/usb/flasher": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.WestFlasher = void 0;
const node_path_1 = require("node:path");
const failure_1 = require("system/failure");
const serial_1 = require("system/serial");
const image_1 = require("stations/images/image");
const run_command_1 = require("stations/drivers/run-command");
const adapters_1 = require("stations/drivers/runners/adapters");
const flashers_1 = require("stations/drivers/runners/flashers");
const known_boards_1 = require("stations/drivers/runners/known-boards");
const protection_1 = require("stations/drivers/runners/protection");
const servers_1 = require("stations/drivers/runners/servers");
const wiring_1 = require("stations/drivers/runners/wiring");
const identity_1 = require("stations/drivers/usb/identity");
const server_1 = require("stations/drivers/usb/server");
const FLASH_S = 600;
class WestFlasher {
    station;
    unit;
    console;
    probe;
    isCommand = true;
    plan;
    constructor(station, unit, console, probe) {
        this.station = station;
        this.unit = unit;
        this.console = console;
        this.probe = probe;
    }
    async check({ main }, call) {
        const { build_dir: buildDir = '', path, facts } = main;
        const runners = facts?.runners;
        const isBuildsOwn = Object.values(runners?.files ?? {}).includes(path) ||
            ((0, node_path_1.dirname)(path) === buildDir && /merged/.test(path));
        if (!runners || !isBuildsOwn)
            throw (0, image_1.refuseImage)(path, 'is not what a Zephyr build gives west to flash', 'Flash by build_id, or give the station commands.flash');
        if (facts.movedFrom)
            throw (0, image_1.refuseImage)(path, `lies in a copy of the sysbuild folder ${facts.movedFrom}, whose images west would take`, 'Build it again');
        const device = this.unit.findProbe();
        const env = (0, run_command_1.withWest)(call.env, this.unit.settings.west);
        const runner = await this.chooseRunner(runners, device, { ...call, env });
        (0, wiring_1.saveWiring)(this.station, {
            console: facts.console,
            consolePort: (0, known_boards_1.consolePortOf)(facts),
            isShared: (0, flashers_1.runnerNamed)(runner).usesConsole === true,
            servers: (0, servers_1.serverPlans)(facts, { adapter: device.adapter, serial: device.serial }, this.unit.settings.runner),
        });
        await this.console.follow();
        this.plan = { runner, buildDir, facts, device };
    }
    async flash(_firmware, _options, call) {
        if (!this.plan)
            return {};
        const { runner, buildDir, facts, device } = this.plan;
        const { west, runnerArgs = [] } = this.unit.settings;
        const unit = { serial: device.serial, port: this.console.device };
        const words = [...(0, flashers_1.westFlashWords)(buildDir, runner, facts, unit), ...runnerArgs];
        let isLocked = false;
        const advise = (output) => {
            (0, protection_1.checkNotErased)(output);
            const trouble = (0, flashers_1.knownTrouble)(output, device.vendor);
            isLocked = trouble?.isLocked === true;
            return trouble?.advice ?? 'See its output';
        };
        const run = (signal) => (0, run_command_1.runStationCommand)({ words, cwd: west.zephyrBase ?? buildDir, timeoutS: FLASH_S, advise }, { signal, env: (0, run_command_1.withWest)(call.env, west) }).then(protection_1.checkNotErased);
        await (device.adapter?.isBootloader ? run(call.signal) : this.unit.whilePresent(run, call.signal)).catch((error) => {
            const { message, details } = (0, failure_1.toFailure)(error);
            throw isLocked ? new failure_1.Failure('TARGET_LOCKED', message, details) : error;
        });
        (0, identity_1.rememberBoard)(this.station, device, facts);
        this.probe?.allowReset();
        return {};
    }
    async replayBoot(mark, { env }) {
        const { device } = this.console;
        if (device && this.plan && (0, flashers_1.runnerNamed)(this.plan.runner).usesConsole)
            await (0, serial_1.pulseResetLine)(device, (0, run_command_1.withWest)(env, this.unit.settings.west), mark);
    }
    async chooseRunner(runners, { adapter, name }, call) {
        const { runner: wanted } = this.unit.settings;
        const all = Object.keys(runners.args);
        const fitting = wanted
            ? all.filter((runner) => runner === wanted)
            : (0, adapters_1.runnersThrough)(adapter, runners, runners.flashDefault);
        let objection;
        for (const runner of fitting.filter((each) => (0, flashers_1.isInstalled)(each, runners, call.env))) {
            const device = runner === 'jlink' ? (0, adapters_1.valuesOf)(runners.args.jlink ?? [], '--device').at(-1) : undefined;
            objection = await (0, server_1.vetJlink)(device, this.unit, call);
            if (!objection)
                return runner;
        }
        if (objection)
            throw new failure_1.Failure('FLASHER_NOT_FOUND', `Nothing was flashed. ${objection}.`);
        if (fitting.length > 0)
            throw new failure_1.Failure('FLASHER_NOT_FOUND', `No program that can flash this board is installed. Get one of these: ${(0, flashers_1.describeSources)(fitting)}.`);
        const problem = wanted
            ? `has no runner ${wanted}`
            : `cannot be flashed through a ${adapter?.name ?? name}`;
        throw new failure_1.Failure('UNSUPPORTED', `This build's board ${problem}. Its runners are ${all.join(', ')}. Check the board, and runner: in the config.`);
    }
}
exports.WestFlasher = WestFlasher;
}),
"stations/drivers/usb/server": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.vetJlink = vetJlink;
exports.serverCommand = serverCommand;
const node_path_1 = require("node:path");
const failure_1 = require("system/failure");
const programs_1 = require("system/programs");
const run_command_1 = require("stations/drivers/run-command");
const flashers_1 = require("stations/drivers/runners/flashers");
const protection_1 = require("stations/drivers/runners/protection");
const servers_1 = require("stations/drivers/runners/servers");
const wiring_1 = require("stations/drivers/runners/wiring");
async function vetJlink(device, unit, { env, signal }) {
    const hasNrfutil = (0, flashers_1.isInstalled)('nrfutil', {}, env);
    if (hasNrfutil) {
        await (0, protection_1.checkUnprotected)(device, unit.find().serial, async ([program = '', ...args]) => {
            const { stdout, stderr } = await (0, programs_1.captureOutput)(program, args, { env, signal });
            return stdout + stderr;
        });
    }
    return (0, protection_1.jlinkObjection)(device, { isChosen: unit.settings.runner === 'jlink', hasNrfutil });
}
async function serverCommand(station, unit, start, call) {
    const { vendor } = unit.findProbe();
    const env = (0, run_command_1.withWest)(call.env, unit.settings.west);
    const plans = (0, wiring_1.readWiring)(station)?.servers;
    if (!plans)
        throw new failure_1.Failure('STATION_UNREACHABLE', `Only a build tells which chip station ${station.name} has. Flash it once.`);
    let objection;
    for (const plan of plans) {
        const { server, programs } = plan;
        const [program] = programs.flatMap((name) => (0, node_path_1.isAbsolute)(name) ? [name].filter(programs_1.isExecutable) : ((0, programs_1.findProgram)(name, (0, flashers_1.foldersOf)(server, env)) ?? []));
        if (!program)
            continue;
        objection = await vetJlink((0, servers_1.jlinkDeviceOf)(plan), unit, { ...call, env });
        if (!objection)
            return { server, words: [program, ...(0, servers_1.serverArguments)(plan, start)], env, vendor };
    }
    const advice = plans.length > 0
        ? `Install one of these: ${(0, flashers_1.describeSources)(plans.map(({ server }) => server))}`
        : "Its board names none that reaches the image's core through this probe";
    throw new failure_1.Failure('STATION_UNREACHABLE', `Station ${station.name} has no debug server. ${objection ?? advice}.`);
}
}),
"stations/drivers/usb/hardware-map": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.mappedStations = mappedStations;
const config_1 = require("system/config");
const files_1 = require("system/files");
const yaml_file_1 = require("system/yaml-file");
const run_command_1 = require("stations/drivers/run-command");
const known = (setting) => setting.optional && setting.text() !== 'unknown' ? setting.text() : undefined;
function readEntry(entry, project) {
    const platform = entry.get('platform');
    const serial = known(entry.get('probe_id')) ?? entry.get('id').text();
    return {
        name: `usb-${serial}`.slice(0, 48),
        description: entry.get('product').text(''),
        source: 'usb',
        settings: {
            serial,
            board: known(platform.kind === 'list' ? (platform.items()[0] ?? platform) : platform)?.split(' ')[0],
            runner: known(entry.get('runner')),
            runnerArgs: entry.get('runner_params').texts(),
            port: known(entry.get('serial')),
            baud: (entry.get('serial_baud').optional ?? entry.get('baud').optional)?.number({
                min: 1,
                integer: true,
            }),
            flashesFirst: entry.get('flash_before').flag(false),
            west: (0, run_command_1.westSettings)(project),
        },
    };
}
function mappedStations(project) {
    const setting = (0, config_1.configSection)(project, 'hardware_map').optional;
    if (!setting)
        return [];
    if (!(0, files_1.isFile)(setting.path()))
        setting.refuse(`names ${setting.path()}, which is no file. Correct it`);
    return (0, yaml_file_1.readYamlFile)(setting.path(), 'CONFIG_INVALID')
        .items()
        .filter((entry) => entry.get('connected').flag(true))
        .map((entry) => readEntry(entry, project));
}
}),
"system/config": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isAnchorHome = exports.CONFIG_SECTIONS = void 0;
exports.readConfig = readConfig;
exports.configSection = configSection;
const node_path_1 = require("node:path");
const nearest_1 = require("formats/text/nearest");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const project_1 = require("system/project");
const yaml_file_1 = require("system/yaml-file");
exports.CONFIG_SECTIONS = [
    'stations',
    'builtin_stations',
    'hardware_map',
    'locking',
    'audit',
    'server',
    'modules',
    'gates',
    'jobs',
];
const CODE = 'CONFIG_INVALID';
let cached;
function readConfig(project) {
    const file = (0, project_1.findConfigFile)(project);
    if (!file)
        return new yaml_file_1.Setting({ file: (0, node_path_1.join)(project.dir, 'bringup.yaml'), code: CODE });
    const stats = (0, files_1.statOf)(file);
    if (!stats)
        throw new failure_1.Failure('CONFIG_NOT_FOUND', `${file} does not exist. Check --config.`);
    const stamp = [file, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
    if (cached?.stamp !== stamp)
        cached = { stamp, root: (0, yaml_file_1.readYamlFile)(file, CODE) };
    return cached.root;
}
function configSection(project, name) {
    const root = readConfig(project);
    const section = root.get(name);
    if (section.isWritten)
        return section;
    const misspelt = root
        .entries()
        .find(([key]) => (0, nearest_1.nearest)(key, exports.CONFIG_SECTIONS, 1)[0] === name && !(0, exports.isAnchorHome)(key));
    return misspelt ? misspelt[1].refuse(`is no known section. Did you mean ${name}?`) : section;
}
const isAnchorHome = (key) => /^(x-|\.)/.test(key);
exports.isAnchorHome = isAnchorHome;
}),
"stations/drivers/wires": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.outputs = exports.inputs = void 0;
const node_path_1 = require("node:path");
const duration_1 = require("formats/text/duration");
const text_1 = require("formats/text/text");
const words_1 = require("formats/text/words");
const failure_1 = require("system/failure");
const commands_1 = require("stations/drivers/commands");
const run_command_1 = require("stations/drivers/run-command");
const TIMEOUT_S = 10;
const readSettings = (placeholders) => (setting) => {
    const commands = setting.entries().map(([name, entry]) => {
        const words = (0, commands_1.readCommand)(entry, placeholders) ?? entry.refuse('needs a command');
        const unused = placeholders.find((each) => !words.join(' ').includes(`{${each}}`));
        return unused ? entry.refuse(`must have {${unused}} in its command`) : [name, words];
    });
    return { commands: Object.fromEntries(commands), cwd: (0, node_path_1.dirname)(setting.file) };
};
const checkEach = (kind) => ({ commands, cwd }) => Object.entries(commands).flatMap(([name, words]) => (0, commands_1.checkCommand)(`${kind} ${name}`, words, { cwd }));
const run = (words, cwd, call) => (0, run_command_1.runStationCommand)({ words, cwd, timeoutS: TIMEOUT_S, advise: () => 'See inputs: and outputs: in the config' }, call);
function readOutput(name, text) {
    if (name.endsWith('.period'))
        return (0, duration_1.parseDuration)(text);
    return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
}
exports.inputs = {
    key: 'inputs',
    read: readSettings(['value']),
    examine: checkEach('input'),
    parts({ commands, cwd }) {
        const write = async (name, value, call) => {
            const words = (commands[name] ?? []).map((word) => word.replaceAll('{value}', String(value)));
            await run(words, cwd, call);
        };
        return { inputs: { names: Object.keys(commands), write } };
    },
};
exports.outputs = {
    key: 'outputs',
    read: readSettings([]),
    examine: checkEach('output'),
    parts({ commands, cwd }) {
        const read = async (name, call) => {
            const words = commands[name] ?? [];
            const text = (await run(words, cwd, call)).trim();
            const value = readOutput(name, text);
            if (value !== undefined)
                return value;
            const wanted = name.endsWith('.period') ? 'a time such as 20ms' : '1, 0 or another number';
            throw new failure_1.Failure('STATION_ERROR', `${(0, words_1.joinWords)(words)} printed "${(0, text_1.clip)(text, 60)}" for ${name}. It must print only ${wanted}.`);
        };
        return { outputs: { names: Object.keys(commands), read } };
    },
};
}),
"formats/text/duration": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.toSeconds = exports.toMicrosecond = void 0;
exports.parseDuration = parseDuration;
const MS_PER_UNIT = {
    d: 86_400_000,
    h: 3_600_000,
    m: 60_000,
    s: 1000,
    ms: 1,
    us: 0.001,
};
const PART = /(\d+(?:\.\d+)?) ?(ms|us|min|[dhms]) ?/g;
function parseDuration(text) {
    if (text === '' || text.length > 40 || text.replace(PART, '') !== '')
        return undefined;
    return [...text.matchAll(PART)].reduce((sum, [, count, unit = '']) => sum + Number(count) * (MS_PER_UNIT[unit.replace('min', 'm')] ?? 0), 0);
}
const toMicrosecond = (ms) => Math.round(ms * 1000) / 1000;
exports.toMicrosecond = toMicrosecond;
const toSeconds = (ms) => Math.round(ms) / 1000;
exports.toSeconds = toSeconds;
}),
"stations/parts/parts": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.capabilitiesOfParts = capabilitiesOfParts;
function capabilitiesOfParts({ flasher, console, power, probe, simulator }) {
    const has = {
        cpu: probe,
        reset: probe ?? simulator,
        memory: probe,
        memory_write: probe?.canWrite,
        flash: flasher,
        power: power ?? simulator,
        console,
    };
    return Object.keys(has).filter((capability) => has[capability]);
}
}),
"stations/console/crashes": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.ConsoleCrashes = void 0;
const crash_reader_1 = require("formats/console/crash-reader");
const text_1 = require("formats/console/text");
const limits_1 = require("system/limits");
const log_1 = require("stations/console/log");
const CHUNK_BYTES = 256 * limits_1.KiB;
const NEWLINE = 10;
const MAX_FOLLOWED = 6;
class ConsoleCrashes {
    station;
    followed = new Map();
    constructor(station) {
        this.station = station;
    }
    since(since) {
        const followed = this.followed.get(since) ?? { cursor: since, reader: new crash_reader_1.CrashReader() };
        for (const start of [since, ...[...this.followed.keys()].slice(0, -MAX_FOLLOWED)])
            this.followed.delete(start);
        this.followed.set(since, followed);
        for (;;) {
            const { start, bytes } = (0, log_1.readConsole)(this.station, followed.cursor, CHUNK_BYTES);
            const length = bytes.lastIndexOf(NEWLINE) + 1 || (bytes.length === CHUNK_BYTES ? CHUNK_BYTES : 0);
            if (length === 0)
                return followed.reader;
            for (const line of (0, text_1.cleanConsole)(bytes.subarray(0, length)).replace(/\n$/, '').split('\n'))
                followed.reader.read(line);
            followed.cursor = start + length;
        }
    }
}
exports.ConsoleCrashes = ConsoleCrashes;
}),
"formats/console/crash-reader": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.CrashReader = exports.REPORT_START = void 0;
exports.findCrashes = findCrashes;
const boots_1 = require("formats/console/boots");
const esp_idf_report_1 = require("formats/console/esp-idf-report");
const host_report_1 = require("formats/console/host-report");
const race_report_1 = require("formats/console/race-report");
const zephyr_report_1 = require("formats/console/zephyr-report");
const mcubootRefusal = {
    announcement: /Unable to find bootable image/,
    read: ({ before }) => ({
        cause: { kind: 'image_refused', hasImage: before.some((line) => /primary slot is not valid/.test(line)) },
        isFatal: true,
    }),
};
const FORMATS = [zephyr_report_1.zephyrReport, esp_idf_report_1.espIdfReport, mcubootRefusal, race_report_1.raceReport, ...host_report_1.hostReports];
exports.REPORT_START = /ASSERTION FAIL|FAULT \*{5}|FATAL E(?:RROR|XCEPTION)|mcause:|r0\/a1:|[Aa]ssertion [`"]|panicked at|(?:ERROR|WARNING): \w+Sanitizer:|Exiting due to fatal|slot is not valid/;
const REPORT_LINES = 60;
const LINE_LENGTH = 1000;
const MAX_KEPT = 20;
class CrashReader {
    bootMarks = 0;
    recent = [];
    open = [];
    closed = [];
    read(text) {
        const line = text.slice(-LINE_LENGTH).trimEnd();
        if ((0, boots_1.bootMarkIn)(line)) {
            this.close(() => true);
            this.recent = [];
            this.bootMarks++;
            return;
        }
        for (const { after } of this.open)
            after.push(line);
        this.close(({ after }) => after.length >= REPORT_LINES);
        const format = FORMATS.find(({ announcement }) => announcement.test(line));
        if (format)
            this.open.push({ format, boot: this.bootMarks, before: [...this.recent], line, after: [] });
        if (this.recent.push(line) > REPORT_LINES)
            this.recent.shift();
    }
    reports() {
        const pending = this.open.map((lines) => ({ crash: lines.format.read(lines), boot: lines.boot }));
        return [...this.closed, ...pending].flatMap(({ crash, boot }) => crash ? { ...crash, rebooted: boot < this.bootMarks } : []);
    }
    close(isWhole) {
        for (let first = this.open[0]; first && isWhole(first); first = this.open[0]) {
            this.open.shift();
            const crash = first.format.read(first);
            if (crash && this.closed.push({ crash, boot: first.boot }) > MAX_KEPT)
                this.dropOne();
        }
    }
    dropOne() {
        const harmless = this.closed.findIndex(({ crash }, index) => index > 0 && !crash.isFatal);
        this.closed.splice(harmless < 0 ? MAX_KEPT - 1 : harmless, 1);
    }
}
exports.CrashReader = CrashReader;
function findCrashes(text) {
    const reader = new CrashReader();
    for (const line of text.split('\n'))
        reader.read(line);
    return reader.reports();
}
}),
"formats/console/boots": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Boots = exports.REBOOT_NOTICE = exports.LOADER_STARTS = exports.BANNER = void 0;
exports.bootMarkIn = bootMarkIn;
exports.BANNER = '*** Booting ';
exports.LOADER_STARTS = /Starting (?:Direct-XIP )?bootloader/;
const EARLY_MARKS = [/rst:0x[0-9a-f]+ \(/, /\*\*\* Booting MCUboot/, exports.LOADER_STARTS];
exports.REBOOT_NOTICE = /native_sim_reboot: Restarting|sys_arch_reboot called with type/;
const BOOT_MARK = new RegExp([/\*\*\* Booting /, ...EARLY_MARKS, exports.REBOOT_NOTICE].map(({ source }) => source).join('|'));
function bootMarkIn(line) {
    const found = BOOT_MARK.exec(line);
    return found ? line.slice(found.index) : undefined;
}
class Boots {
    boot = { earlyMarks: [] };
    followsBanner = false;
    seesEntries = false;
    get isBeforeEntry() {
        return this.seesEntries && !this.boot.hasEntered;
    }
    begin() {
        this.boot = { earlyMarks: [] };
    }
    assumeBanner() {
        if (this.boot.earlyMarks.length === 0)
            this.boot.banner ??= '';
    }
    enter() {
        const isNew = this.beginIf(this.boot.hasEntered === true);
        this.seesEntries = true;
        Object.assign(this.boot, { hasEntered: true, banner: undefined });
        return isNew;
    }
    read(line) {
        const mark = bootMarkIn(line);
        const { followsBanner } = this;
        if (line.trim() !== '' && !line.includes('*** Using '))
            this.followsBanner = mark?.startsWith(exports.BANNER) === true;
        if (mark === undefined)
            return false;
        if (exports.REBOOT_NOTICE.test(mark))
            return this.beginIf(true);
        const { earlyMarks, hasEntered, banner } = this.boot;
        const early = EARLY_MARKS.find((pattern) => pattern.test(mark));
        if (!early) {
            const isNew = this.beginIf(banner !== undefined && !(followsBanner && banner !== mark));
            this.boot.banner = mark;
            return isNew;
        }
        const wasLoadersBanner = early === exports.LOADER_STARTS && followsBanner;
        const isPast = hasEntered === true || (banner !== undefined && !wasLoadersBanner);
        const isNew = this.beginIf(isPast || earlyMarks.includes(early));
        this.boot = { earlyMarks: [...this.boot.earlyMarks, early] };
        return isNew;
    }
    beginIf(isNew) {
        if (isNew)
            this.begin();
        return isNew;
    }
}
exports.Boots = Boots;
}),
"formats/console/esp-idf-report": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.espIdfReport = void 0;
const report_1 = require("formats/console/report");
const PANIC = /Guru Meditation Error: Core +\d+ panic'ed \((.+?)\)/;
const ABORT = /^abort\(\) was called at PC (0x[0-9a-f]{8}) on core/;
const ASSERTION = /^assert failed: \S+ (\S+):(\d+) \((.*)\)$/;
const OVERFLOW = /\*\*\*ERROR\*\*\* A stack overflow in task (.+) has been detected/;
const ACCESS = /^(Load|Store)(?:Prohibited| access fault)/;
const NULL_PAGE = 0x1000;
function exceptionOf(name, dump) {
    const access = ACCESS.exec(name)?.[1]?.toLowerCase();
    const address = access ? (0, report_1.hexAfter)(dump, /EXCVADDR:|MTVAL +:/) : undefined;
    const isNull = address !== undefined && address < NULL_PAGE;
    return {
        kind: 'exception',
        names: [isNull ? `${name}: a ${access} through a null pointer` : name],
        address,
    };
}
function read({ line, after }) {
    const [innermost, ...callers] = (0, report_1.backtraceIn)(after);
    const found = {
        isFatal: true,
        pc: (0, report_1.hexAfter)(after, /\b(?:ME)?PC +:/) ?? innermost,
        link: (0, report_1.hexAfter)(after, /\bRA +:/),
        callers: callers.length > 0 ? callers : undefined,
    };
    const panic = PANIC.exec(line)?.[1];
    if (panic)
        return { ...found, cause: exceptionOf(panic, after) };
    const task = OVERFLOW.exec(line)?.[1];
    if (task)
        return { ...found, cause: { kind: 'stack_overflow', stack: { task } }, thread: task };
    const [, file, number, condition] = ASSERTION.exec(line) ?? [];
    if (!file)
        return { ...found, cause: { kind: 'abort' }, pc: found.pc ?? Number(ABORT.exec(line)?.[1]) };
    return { ...found, cause: { kind: 'assertion', condition }, source: { file, line: Number(number) } };
}
exports.espIdfReport = {
    announcement: new RegExp([PANIC, ABORT, ASSERTION, OVERFLOW].map(({ source }) => source).join('|')),
    read,
};
}),
"formats/console/host-report": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.hostReports = void 0;
const FINDING = /(?:==\d+==(?:ERROR|WARNING): (?=\w+Sanitizer: )|WARNING: (?=ThreadSanitizer))(\w+): (.+)/;
const DETAILS = /(?: on (?:unknown )?(?:address )?0x| \(pid=|: ).*/;
const MAX_FRAMES = 32;
const LEAKED = /^(?:Direct|Indirect) leak of (\d+) byte/;
const RUNTIME_ERROR = /(?<![^\s:])(?:([^\s:]+):(\d+)(?::\d+)?|<unknown>): runtime error: (.+)/;
const FRAME = /^\s+#(\d+) (?:(0x[0-9a-f]+) (?:in )?)?(.*)/;
const MODULE = / ?\(([^()]+)\+(0x[0-9a-f]+)\)(?: \(BuildId: \w+\))?$/;
const PLACE = /^(.+?) (\/.*?|\S+?):(\d+)(?::\d+)?$/;
function frameOf(address, text) {
    const [, module, offset] = MODULE.exec(text) ?? [];
    const named = text
        .replace(MODULE, '')
        .replace(/ <null>$/, '')
        .trim();
    const [, name = named, file = null, line] = PLACE.exec(named) ?? [];
    return {
        address: address ?? null,
        function: name || null,
        file,
        line: Number(line) || null,
        inModule: module ? { module, offset: Number(offset) } : undefined,
    };
}
function firstStack(lines) {
    const frames = [];
    for (const line of lines) {
        const [, level, address, text = ''] = FRAME.exec(line) ?? [];
        if (level === undefined)
            continue;
        if (Number(level) !== frames.length || frames.length === MAX_FRAMES)
            break;
        frames.push(frameOf(address, text));
    }
    return frames;
}
function blockIn(before) {
    const [, event, calls = ''] = /^BLOCK (allocated|freed) at ([\dxa-f ]+)\.$/m.exec(before.slice(-2).join('\n')) ?? [];
    return event === 'allocated' || event === 'freed'
        ? { event, calls: calls.split(' ').map(Number) }
        : undefined;
}
const sanitizerReport = {
    announcement: FINDING,
    read({ before, line, after }) {
        const [, tool = '', heading = ''] = FINDING.exec(line) ?? [];
        const next = after.findIndex((later) => FINDING.test(later));
        const report = next < 0 ? after : after.slice(0, next);
        const [leaked] = report.flatMap((later) => LEAKED.exec(later)?.[1] ?? []);
        const finding = leaked ? `${leaked} bytes leaked` : heading.replace(DETAILS, '');
        const [frames, block] = [firstStack(report), blockIn(before)];
        const hasStackEnded = frames.length === MAX_FRAMES ||
            after.some((later, at) => !FRAME.test(later) && FRAME.test(after[at - 1] ?? ''));
        return {
            cause: { kind: 'sanitizer', tool, finding },
            isFatal: hasStackEnded,
            frames,
            ...(block && { block }),
        };
    },
};
const undefinedBehaviour = {
    announcement: RUNTIME_ERROR,
    read({ line: printed, after }) {
        const [, file = null, line, finding = ''] = RUNTIME_ERROR.exec(printed) ?? [];
        const end = after.findIndex((later) => /^SUMMARY: /.test(later) || RUNTIME_ERROR.test(later) || FINDING.test(later));
        const stack = firstStack(end < 0 ? after : after.slice(0, end));
        return {
            cause: { kind: 'sanitizer', tool: 'UndefinedBehaviorSanitizer', finding },
            isFatal: true,
            frames: stack.length > 0 ? stack : [{ address: null, function: null, file, line: Number(line) || null }],
        };
    },
};
function lastWords(announcement, causeOf) {
    return {
        announcement,
        read({ line, after }) {
            const groups = announcement.exec(line)?.groups ?? {};
            const source = { file: groups.file ?? '', line: Number(groups.line) };
            return { cause: causeOf(groups, after[0] ?? ''), isFatal: false, source };
        },
    };
}
exports.hostReports = [
    sanitizerReport,
    undefinedBehaviour,
    lastWords(/^\S+: (?<file>\S+):(?<line>\d+): [^`]{0,300}Assertion `(?<condition>.{0,300})' failed/, ({ condition }) => ({ kind: 'assertion', condition })),
    lastWords(/ panicked at (?<file>\S+?):(?<line>\d+):\d+:$/, (_groups, message) => ({
        kind: 'panic',
        message,
    })),
];
}),
"formats/console/race-report": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.raceReport = void 0;
const RACE = /^RACE on (0x[0-9a-f]+): thread((?: 0x[0-9a-f]+)+) handler((?: 0x[0-9a-f]+)+)\.$/;
const addressesIn = (text) => text.trim().split(' ').map(Number);
exports.raceReport = {
    announcement: RACE,
    read({ line }) {
        const [, address, thread = '', handler = ''] = RACE.exec(line) ?? [];
        return {
            cause: { kind: 'race', address: Number(address) },
            isFatal: true,
            accesses: { thread: addressesIn(thread), handler: addressesIn(handler) },
        };
    },
};
}),
"stations/console/log": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.ConsoleLog = void 0;
exports.consoleEnd = consoleEnd;
exports.readConsole = readConsole;
const node_fs_1 = require("node:fs");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const station_1 = require("stations/station");
const PART_BYTES = 4 * limits_1.MiB;
const PARTS_KEPT = 4;
const BYTES_PER_MS = 2 * limits_1.KiB;
const ARRIVALS_KEPT = 20_000;
const partFile = (station, start) => (0, station_1.stationPath)(station, 'console', `${start}.log`);
function partStarts(station) {
    return (0, files_1.listFolder)((0, station_1.stationPath)(station, 'console'))
        .flatMap(({ name }) => (/^\d{1,15}\.log$/.test(name) ? Number.parseInt(name, 10) : []))
        .sort((a, b) => a - b);
}
function consoleEnd(station) {
    const start = partStarts(station).at(-1) ?? 0;
    return start + ((0, files_1.statOf)(partFile(station, start))?.size ?? 0);
}
function readConsole(station, cursor, length) {
    const starts = partStarts(station);
    let start = cursor;
    let bytes = Buffer.alloc(0);
    for (const part of starts.filter((_, index) => (starts[index + 1] ?? Infinity) > cursor)) {
        if (bytes.length === 0)
            start = Math.max(start, part);
        const offset = start + bytes.length - part;
        if (offset < 0)
            break;
        bytes = Buffer.concat([bytes, (0, files_1.readRange)(partFile(station, part), offset, length - bytes.length)]);
    }
    return { start, bytes };
}
class ConsoleLog {
    station;
    listeners;
    start;
    end;
    part;
    failure;
    throttled = new Set();
    arrivals = [];
    constructor(station, listeners) {
        this.station = station;
        this.listeners = listeners;
        this.start = consoleEnd(station);
        this.end = this.start;
    }
    get isBehind() {
        return this.throttled.size > 0;
    }
    capture(source) {
        source.on('data', (chunk) => {
            this.write(chunk);
            if (chunk.length < BYTES_PER_MS)
                return;
            this.throttled.add(source.pause());
            setTimeout(() => this.throttled.delete(source.resume()), chunk.length / BYTES_PER_MS);
        });
    }
    write(bytes) {
        this.append(bytes);
        if (this.arrivals.push({ end: this.end, moment: performance.now() }) > 2 * ARRIVALS_KEPT)
            this.arrivals = this.arrivals.slice(-ARRIVALS_KEPT);
        this.listeners.onOutput();
    }
    interrupt(cause) {
        this.listeners.onGap(cause);
    }
    arrivalOf(cursor) {
        if (cursor < this.start)
            return { end: this.start, moment: 0 };
        const before = this.arrivals.findLastIndex(({ end }) => end <= cursor);
        return this.arrivals[before + 1] ?? { end: this.end, moment: performance.now() };
    }
    check() {
        const { failure } = this;
        this.failure = undefined;
        if (failure)
            throw failure;
    }
    append(chunk) {
        try {
            if (!this.part || this.end - this.part.start >= PART_BYTES)
                this.part = this.openPart();
            for (const goal = this.end + chunk.length; this.end < goal;)
                this.end += (0, node_fs_1.writeSync)(this.part.file, chunk, chunk.length - (goal - this.end));
        }
        catch (error) {
            const { code, message } = (0, failure_1.toFailure)(error);
            this.failure = new failure_1.Failure(code, `Console output could not be stored in ${this.station.folder}. ${message}`);
        }
    }
    openPart() {
        const starts = partStarts(this.station);
        (0, files_1.makeFolder)((0, station_1.stationPath)(this.station, 'console'));
        const latest = starts.at(-1);
        const start = latest !== undefined && this.end - latest < PART_BYTES ? latest : this.end;
        const file = (0, node_fs_1.openSync)(partFile(this.station, start), 'a');
        if (this.part)
            (0, node_fs_1.closeSync)(this.part.file);
        for (const old of starts.filter((other) => other !== start).slice(0, 1 - PARTS_KEPT))
            (0, node_fs_1.rmSync)(partFile(this.station, old), { force: true });
        return { file, start };
    }
}
exports.ConsoleLog = ConsoleLog;
}),
"stations/debugger/debugger": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Debugger = void 0;
const failure_1 = require("system/failure");
const connection_1 = require("stations/debugger/connection");
const core_debuggee_1 = require("stations/debugger/core-debuggee");
const find_gdb_1 = require("stations/debugger/find-gdb");
const gdb_types_1 = require("stations/debugger/gdb-types");
const SETTINGS = [
    'osabi none',
    'remotetimeout 30',
    'stack-cache off',
    'code-cache off',
    'trust-readonly-sections on',
];
class Debugger {
    held;
    trace;
    started;
    constructor(held) {
        this.held = held;
    }
    get inUse() {
        return this.started?.gdb.isOpen === true;
    }
    symbols() {
        const symbols = this.held.symbols();
        if (symbols?.hasDebugInfo)
            return symbols;
        throw new failure_1.Failure('NO_DEBUG_INFO', symbols
            ? `${symbols.origin.path} has no debugging information. Build it with -g, and do not strip it.`
            : `No ELF describes what station ${this.held.station.name} runs. Flash one with station_flash, or a .hex with its ELF beside it.`);
    }
    async debuggee(call) {
        const { held } = this;
        const { simulator } = held.parts;
        this.checkFree();
        if (simulator?.debuggee)
            return simulator.debuggee();
        const target = await held.target(call);
        return new core_debuggee_1.CoreDebuggee(held.station, (await this.start(call)).connection, target);
    }
    async types(call) {
        if (this.trace?.isActive)
            return undefined;
        const started = await this.start(call).catch(() => undefined);
        await started?.connection.close();
        return started && new gdb_types_1.GdbTypes(started.gdb);
    }
    async program(call) {
        this.checkFree();
        return (await this.start(call)).program;
    }
    async close() {
        await this.trace?.end();
        await this.started?.gdb.close();
        await this.started?.connection.close();
    }
    checkFree() {
        if (this.trace?.isActive)
            throw new failure_1.Failure('STATION_LOCKED', 'A run is recording its stops on this station. Try again when it has ended.');
    }
    async start({ env }) {
        const symbols = this.symbols();
        if (this.started?.gdb.isOpen && this.started.elf === symbols.path)
            return this.started;
        await this.close();
        const started = await (0, find_gdb_1.startGdb)(this.held.station, symbols, env);
        await started.gdb.load(symbols.path, SETTINGS).catch(async (error) => {
            await started.gdb.close();
            throw error;
        });
        this.started = { ...started, connection: new connection_1.DebuggerConnection(started.gdb), elf: symbols.path };
        return this.started;
    }
}
exports.Debugger = Debugger;
}),
"stations/debugger/connection": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.DebuggerConnection = void 0;
const process_1 = require("stations/gdb/mi/process");
const stub_1 = require("stations/debugger/stub");
class DebuggerConnection {
    gdb;
    stub;
    constructor(gdb) {
        this.gdb = gdb;
    }
    async openAnew(target, registers) {
        await this.close();
        const stub = new stub_1.Stub(target);
        stub.show(registers);
        this.stub = stub;
        await this.gdb.send(`-target-select remote ${await stub.listen()}`).catch(async (error) => {
            await this.close();
            throw error;
        });
        return stub;
    }
    async refresh(target, registers) {
        if (this.stub?.target.core === target.core) {
            this.stub.show(registers);
            if ((await this.gdb.console('maintenance flush register-cache').catch(process_1.unlessRefused)) !== undefined)
                return;
        }
        await this.openAnew(target, registers);
    }
    async close() {
        const { stub, gdb } = this;
        if (!stub)
            return;
        this.stub = undefined;
        await gdb.send('-target-disconnect').catch(() => gdb.close());
        await stub.close();
    }
}
exports.DebuggerConnection = DebuggerConnection;
}),
"stations/debugger/stub": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Stub = void 0;
const node_async_hooks_1 = require("node:async_hooks");
const node_events_1 = require("node:events");
const node_net_1 = require("node:net");
const packets_1 = require("formats/gdb/packets");
const local_socket_1 = require("system/local-socket");
const breakpoints_1 = require("stations/gdb/breakpoints");
const registers_1 = require("stations/gdb/registers");
const stub_breakpoints_1 = require("stations/debugger/stub-breakpoints");
const PACKET_BYTES = 0x1000;
const [OK, ERROR, UNKNOWN] = ['OK', 'E01', ''];
const [INTERRUPTED, TRAPPED, KILLED] = ['S02', 'S05', 'X09'];
const hex = (digits = '') => Number.parseInt(digits, 16);
function stopReply(stop) {
    if (stop.reason === 'request')
        return INTERRUPTED;
    if (stop.reason === 'signal')
        return `S${stop.signal.toString(16).padStart(2, '0')}`;
    if (stop.reason !== 'watchpoint' || stop.kind === 'code' || stop.kind === 'patch')
        return TRAPPED;
    return `T05${packets_1.WATCH_FIELDS[stop.kind]}:${stop.address.toString(16)};`;
}
class Stub {
    target;
    owner;
    breakpoints;
    left;
    server = (0, node_net_1.createServer)({ noDelay: true });
    closing = new AbortController();
    socket;
    queue = Promise.resolve();
    acknowledges = true;
    isInterrupted = false;
    known;
    shown;
    caller = new node_async_hooks_1.AsyncResource('Stub');
    constructor(target, owner) {
        this.target = target;
        this.owner = owner;
        this.breakpoints = new stub_breakpoints_1.StubBreakpoints(target);
        this.left = (0, node_events_1.once)(this.closing.signal, 'abort');
        const reader = new packets_1.PacketReader();
        const receive = (chunk) => {
            try {
                for (const event of reader.read(chunk))
                    this.caller.runInAsyncScope(() => this.receive(event));
            }
            catch {
                this.socket?.destroy();
            }
        };
        this.server.maxConnections = 1;
        this.server.once('connection', (socket) => {
            this.server.close();
            this.socket = socket
                .on('data', receive)
                .on('error', () => { })
                .on('close', () => this.closing.abort());
        });
    }
    get hasClient() {
        return this.socket !== undefined;
    }
    show(registers) {
        [this.shown, this.known, this.caller] = [registers, undefined, new node_async_hooks_1.AsyncResource('Stub')];
    }
    async listen() {
        const address = await (0, local_socket_1.listenForProgram)(this.server);
        return 'path' in address ? address.path : `127.0.0.1:${address.port}`;
    }
    async close() {
        this.closing.abort();
        this.server.close();
        this.socket?.destroy();
        await this.queue;
        await this.breakpoints.removeAll();
    }
    receive(event) {
        if (event.kind === 'interrupt') {
            this.isInterrupted = true;
            this.target.core.halt().catch(() => { });
        }
        if (event.kind !== 'packet')
            return;
        if (this.acknowledges)
            this.socket?.write('+');
        this.queue = this.queue.then(async () => {
            const reply = await this.answer(event.body).catch(() => (/^[cs]/i.test(event.body) ? KILLED : ERROR));
            this.socket?.write((0, packets_1.encodePacket)(reply));
        });
    }
    async answer(packet) {
        const { core } = this.target;
        const [first, second, third] = packet.slice(1).split(/[,:=;]/);
        switch (packet[0]) {
            case '?':
                return TRAPPED;
            case 'g':
                return this.register(core.description.registers[0]?.number);
            case 'p':
                return this.register(hex(first));
            case 'm':
                return (await core.read(hex(first), Math.min(hex(second), PACKET_BYTES / 2))).toString('hex');
            case 'P':
                return this.setRegister(hex(first), second ?? '');
            case 'M':
                if (!this.owner || !core.write)
                    return ERROR;
                await core.write(hex(first), Buffer.from(third ?? '', 'hex'));
                return OK;
            case 'Z':
            case 'z': {
                const kind = breakpoints_1.PACKET_KINDS[hex(first)];
                if (!kind)
                    return UNKNOWN;
                const breakpoint = { kind, address: hex(second), length: hex(third) };
                if (packet[0] === 'Z')
                    return (await this.breakpoints.add(breakpoint)) ? OK : ERROR;
                await this.breakpoints.remove(breakpoint);
                return OK;
            }
            case 'c':
            case 'C':
                return this.run(false);
            case 's':
            case 'S':
                return this.run(true);
            case 'D':
            case 'H':
            case 'T':
                return OK;
            default:
                return this.query(packet);
        }
    }
    async query(packet) {
        if (packet.startsWith('qSupported'))
            return `PacketSize=${PACKET_BYTES.toString(16)};qXfer:features:read+;QStartNoAckMode+`;
        if (packet === 'qAttached')
            return '1';
        if (packet === 'QStartNoAckMode') {
            this.acknowledges = false;
            return OK;
        }
        if (packet.startsWith('qRcmd,'))
            return this.monitor(Buffer.from(packet.slice(6), 'hex').toString());
        const [, offset, length] = /^qXfer:features:read:target\.xml:(\w+),(\w+)/.exec(packet) ?? [];
        if (!offset)
            return UNKNOWN;
        const xml = this.target.core.description.xml.replace(/<\?xml.*?\?>|<!DOCTYPE.*?>/gs, '');
        const end = hex(offset) + hex(length);
        return (end < xml.length ? 'm' : 'l') + xml.slice(hex(offset), end);
    }
    async monitor(command) {
        const { owner } = this;
        if (!owner || !/^reset\b/.test(command))
            return Buffer.from('The only monitor command is "reset".\n').toString('hex');
        this.known = undefined;
        await this.breakpoints.removeAll();
        this.target = await owner.reset();
        this.breakpoints = new stub_breakpoints_1.StubBreakpoints(this.target);
        return OK;
    }
    async register(number) {
        const { core } = this.target;
        const register = core.description.registers.find((known) => known.number === number);
        if (!register)
            return ERROR;
        const { name, bytes } = register;
        if (!this.shown && this.known?.[name] === undefined)
            this.known = { ...this.known, ...(await core.registers([name])) };
        const value = (this.shown ?? this.known)?.[name];
        return value === undefined ? 'xx'.repeat(bytes) : (0, registers_1.encodeRegister)(value, register);
    }
    async setRegister(number, digits) {
        const { control, description } = this.target.core;
        const register = description.registers.find((known) => known.number === number);
        const value = register && (0, registers_1.decodeRegister)(digits, register);
        if (!this.owner || !control || !register || value === undefined)
            return ERROR;
        this.known = undefined;
        await control.setRegister(register.name, value);
        return OK;
    }
    async run(isStep) {
        const { core } = this.target;
        if (!core.control)
            return ERROR;
        this.known = undefined;
        if (this.breakpoints.takeFinishedWrite() && isStep)
            return TRAPPED;
        let stop = { reason: 'request' };
        if (!this.isInterrupted) {
            if (!isStep)
                await core.resume();
            stop = await (isStep ? core.control.step() : core.control.waitForStop(this.closing.signal));
        }
        if (stop.reason === 'request')
            this.isInterrupted = false;
        if (stop.reason === 'watchpoint')
            await this.breakpoints.noteWrite();
        return stopReply(stop);
    }
}
exports.Stub = Stub;
}),
"stations/debugger/stub-breakpoints": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.StubBreakpoints = void 0;
const core_1 = require("stations/parts/core");
const ram_1 = require("stations/target/ram");
const classOf = ({ kind }) => kind === 'code' || kind === 'patch' ? 'breakpoint' : 'watchpoint';
class StubBreakpoints {
    target;
    shortage;
    placed = [];
    isWriteFinished = false;
    constructor(target) {
        this.target = target;
    }
    async add(wanted) {
        const { core, arch } = this.target;
        const of = classOf(wanted);
        const inCode = (kind) => ({
            ...wanted,
            kind,
            length: arch.breakpointBytes,
        });
        let remove = await core.control?.addBreakpoint(of === 'breakpoint' ? inCode('code') : wanted);
        if (!remove && of === 'breakpoint' && (await (0, ram_1.isInRam)(this.target, wanted.address)))
            remove = await core.control?.addBreakpoint(inCode('patch'));
        if (!remove) {
            this.shortage = { of, taken: this.placed.filter((other) => classOf(other) === of).length };
            return false;
        }
        const before = wanted.kind === 'write' ? await (0, core_1.readIfMapped)(core, wanted.address, wanted.length) : undefined;
        this.placed.push({ ...wanted, remove, before });
        return true;
    }
    async remove({ kind, address }) {
        const found = this.placed.find((other) => other.kind === kind && other.address === address);
        this.placed = this.placed.filter((other) => other !== found);
        await found?.remove();
    }
    async removeAll() {
        for (const { remove } of this.placed.splice(0))
            await remove().catch(() => { });
    }
    async noteWrite() {
        for (const { address, length, before } of this.placed)
            if (before && !before.equals(await this.target.core.read(address, length)))
                this.isWriteFinished = true;
    }
    takeFinishedWrite() {
        const { isWriteFinished } = this;
        this.isWriteFinished = false;
        return isWriteFinished;
    }
}
exports.StubBreakpoints = StubBreakpoints;
}),
"stations/target/ram": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isInRam = isInRam;
const limits_1 = require("system/limits");
function isInFlashOfBuild({ symbols }, address) {
    const [start, sizeKib] = ['BASE_ADDRESS', 'SIZE'].map((name) => symbols?.constant(`CONFIG_FLASH_${name}`));
    if (start === undefined || !sizeKib || !symbols?.find('CONFIG_XIP'))
        return false;
    return address >= start && address < start + sizeKib * limits_1.KiB;
}
async function isInRam(target, address) {
    if (!target.arch.boot?.isRamRegion(address) || isInFlashOfBuild(target, address))
        return false;
    const map = (await target.core.memoryMap?.()) ?? [];
    return !map.some(({ type, start, length }) => type !== 'ram' && address >= start && address < start + length);
}
}),
"stations/debugger/core-debuggee": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.CoreDebuggee = void 0;
const target_record_1 = require("stations/target-record");
const CLOBBERED = /^(R[0-3]|R12|[AT]\d)$/;
const THUMB_STATE = { XPSR: 1n << 24n };
function registersOf({ arch }, { registers, pc, hasCalled }) {
    const named = (arch.stacks?.registers ?? []).flatMap((names, number) => hasCalled && CLOBBERED.test(names[0] ?? '')
        ? []
        : names.map((name) => [name, BigInt(registers[number] ?? 0)]));
    return { ...Object.fromEntries(named), ...THUMB_STATE, PC: BigInt(pc) };
}
class CoreDebuggee {
    station;
    connection;
    target;
    constructor(station, connection, target) {
        this.station = station;
        this.connection = connection;
        this.target = target;
    }
    look(work, from) {
        const { connection, target } = this;
        return target.core.paused(async () => {
            await connection.refresh(target, from && registersOf(target, from));
            return work(connection.gdb);
        });
    }
    async control() {
        const { connection, target, station } = this;
        const { core } = target;
        const wasRunning = !(await core.stopped());
        await core.halt();
        const release = async (leave) => {
            await connection.close();
            await (leave === 'halted' ? core.halt() : core.resume())
                .then(() => (0, target_record_1.updateTargetRecord)(station, { halted: leave === 'halted' }))
                .catch(() => { });
        };
        const { breakpoints } = await connection.openAnew(target).catch(async (error) => {
            await release(wasRunning ? 'running' : 'halted');
            throw error;
        });
        return { gdb: connection.gdb, wasRunning, release, shortage: () => breakpoints.shortage };
    }
}
exports.CoreDebuggee = CoreDebuggee;
}),
"stations/debugger/find-gdb": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.startGdb = startGdb;
const failure_1 = require("system/failure");
const programs_1 = require("system/programs");
const process_1 = require("stations/gdb/mi/process");
const all_1 = require("stations/target/arch/all");
const GDB_NAMES = { x86: 'i386', x86_64: 'i386:x86-64' };
function candidatesFor(symbols, env) {
    const ofBuild = ['CMAKE_GDB_NO_PY', 'CMAKE_GDB'].map((name) => symbols.buildSetting(name));
    const prefixed = (0, all_1.architectureOf)(symbols.elf.machine).toolPrefixes.map((prefix) => `${prefix}gdb`);
    const onPath = [...prefixed, 'gdb-multiarch', 'gdb'].map((name) => (0, programs_1.findProgram)(name, (0, programs_1.pathFolders)(env)));
    return [
        ...new Set([...ofBuild, ...onPath].flatMap((path) => path && /gdb[^\\/]*$/.test(path) && (0, programs_1.isExecutable)(path) ? path : [])),
    ];
}
async function knows(gdb, machine) {
    return (await gdb.console(`complete set architecture ${GDB_NAMES[machine] ?? machine}`)) !== '';
}
async function startGdb(station, symbols, env) {
    const { machine } = symbols.elf;
    const candidates = candidatesFor(symbols, env);
    for (const program of candidates) {
        const gdb = new process_1.GdbProcess(station, program, env);
        if (await knows(gdb, machine).catch(() => false))
            return { gdb, program };
        await gdb.close();
    }
    const tried = candidates.length > 0 ? ` Tried: ${candidates.join(', ')}.` : '';
    throw new failure_1.Failure('GDB_NOT_FOUND', `No gdb for ${machine} was found. Install gdb-multiarch (apt), gdb (Homebrew, dnf) or the Zephyr SDK's toolchain.${tried}`);
}
}),
"stations/debugger/gdb-types": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbTypes = void 0;
const mi_1 = require("formats/gdb/mi");
const expression_1 = require("stations/gdb/mi/expression");
const process_1 = require("stations/gdb/mi/process");
const variables_1 = require("stations/gdb/mi/variables");
const KERNEL_OBJECT = /^(?:(?:const|volatile|struct) )*k_\w+$/;
const expressionFor = (variable) => /^[\w:<>(),*& ]+$/.test(variable) ? variable : undefined;
class GdbTypes {
    gdb;
    constructor(gdb) {
        this.gdb = gdb;
    }
    offsetOf(type, member) {
        return (0, expression_1.evaluateNumber)(this.gdb, `&((${type} *)0)->${member}`).catch(process_1.unlessRefused);
    }
    sizeOf(type) {
        return (0, expression_1.evaluateNumber)(this.gdb, `sizeof(${type})`).catch(process_1.unlessRefused);
    }
    async typeOf(variable) {
        const name = expressionFor(variable);
        return name && (0, variables_1.withVariable)(this.gdb, name, async ({ type }) => type).catch(process_1.unlessRefused);
    }
    async referencesIn({ address, size }) {
        const command = `-data-disassemble -s ${address} -e ${address + size} -- 0`;
        const listing = await this.gdb.send(command).catch(process_1.unlessRefused);
        return (0, mi_1.tuplesOf)(listing?.asm_insns).flatMap(({ address: at, inst }) => {
            const to = /(0x[0-9a-f]+) <[^+]+>$/.exec((0, mi_1.miText)(inst))?.[1];
            return to ? { at: Number(at), to: Number(to) } : [];
        });
    }
    async sourceFiles() {
        const listing = await this.gdb.send('-file-list-exec-source-files').catch(process_1.unlessRefused);
        return [...new Set((0, mi_1.tuplesOf)(listing?.files).map(({ fullname }) => (0, mi_1.miText)(fullname)))];
    }
    async elementSize(variable) {
        const name = expressionFor(variable);
        if (!name)
            return undefined;
        return (0, variables_1.withVariable)(this.gdb, name, async ({ shape }) => shape === 'array' ? (0, expression_1.evaluateNumber)(this.gdb, `sizeof(${name}[0])`) : undefined).catch(process_1.unlessRefused);
    }
    async kernelObjectAt(variable, offset) {
        const name = expressionFor(variable);
        return name && this.objectIn(name, offset).catch(process_1.unlessRefused);
    }
    objectIn(path, offset) {
        const { gdb } = this;
        return (0, variables_1.withVariable)(gdb, path, async (variable) => {
            if (KERNEL_OBJECT.test(variable.type))
                return path;
            if (variable.shape === 'array') {
                const size = await (0, expression_1.evaluateNumber)(gdb, `sizeof(${path}[0])`);
                return this.objectIn(`${path}[${Math.floor(offset / size)}]`, offset % size);
            }
            for (const { name, shape } of variable.shape === 'struct' ? await (0, variables_1.membersOf)(gdb, variable) : []) {
                if (shape === 'scalar')
                    continue;
                const member = `${path}.${name}`;
                const inner = offset - (await (0, expression_1.evaluateNumber)(gdb, `(char *)&${member} - (char *)&${path}`));
                if (inner >= 0 && inner < (await (0, expression_1.evaluateNumber)(gdb, `sizeof(${member})`)))
                    return this.objectIn(member, inner);
            }
            return undefined;
        });
    }
}
exports.GdbTypes = GdbTypes;
}),
"stations/target/target": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.targetOf = targetOf;
const all_1 = require("stations/target/arch/all");
const rtos_1 = require("stations/target/rtos");
function targetOf(core, symbols) {
    const { architecture, registers } = core.description;
    const names = registers.map(({ name }) => name);
    const pcBytes = registers.find(({ name }) => name === 'PC')?.bytes;
    return {
        core,
        arch: (0, all_1.architectureOf)(architecture ?? symbols?.elf.machine, names),
        wordBytes: (symbols ? symbols.elf.bits / 8 : pcBytes) === 8 ? 8 : 4,
        symbols,
        rtos: (0, rtos_1.rtosOf)(symbols),
    };
}
}),
"stations/control/operations": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.OPERATIONS = void 0;
const segments_1 = require("formats/images/segments");
const operations_1 = require("stations/inspection/operations");
const target_record_1 = require("stations/target-record");
const debugging_1 = require("stations/control/debugging");
const examine_1 = require("stations/control/examine");
const flash_1 = require("stations/control/flash");
const memory_1 = require("stations/control/memory");
const observe_1 = require("stations/control/observe");
const revive_1 = require("stations/control/revive");
const target_control_1 = require("stations/control/target-control");
const watch_1 = require("stations/control/watch");
async function connect(held, _args, call) {
    const { console, probe, simulator } = held.parts;
    if (!probe && !simulator) {
        await held.openConsole(call);
        const message = `Station ${held.station.name} has no debug connection${console ? '; its console is open' : ''}.`;
        return { message, core: await (0, target_control_1.controlOf)(held).identify(call) };
    }
    const warning = await held.consoleTrouble(call);
    const core = await (0, target_control_1.controlOf)(held).identify(call);
    return { message: `Connected to ${core}. ${held.off()?.message ?? ''}`.trim(), core, warning };
}
async function recover(held, _args, call) {
    const how = await (0, revive_1.revive)(held, call);
    const message = how === 'reset'
        ? 'The target was reset over a new connection; a power cycle needs commands.power_cycle.'
        : 'The target was power-cycled.';
    return { message, core: await (0, target_control_1.controlOf)(held).identify(call) };
}
async function halt(held, _args, call) {
    await (await held.target(call)).core.halt();
    (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
    await held.drain();
    return { message: 'The core is halted.', cursor: held.log.end };
}
async function reset(held, _args, call) {
    if (!(await (0, target_control_1.controlOf)(held).restart({}, call)))
        return { message: 'There is no firmware to start. Use station_flash.' };
    const cursor = (0, target_record_1.readTargetRecord)(held.station).boot_cursor;
    return { message: 'The firmware has restarted.', cursor, warning: await held.consoleTrouble(call) };
}
async function go(held, args, call) {
    if (held.parts.probe && held.off())
        return reset(held, args, call);
    if (held.parts.simulator?.isHalted) {
        await (await (await held.debugger.debuggee(call)).control()).release('running');
        return { message: 'The program is running.' };
    }
    const { core } = await held.target(call);
    (0, target_record_1.updateTargetRecord)(held.station, { halted: false });
    await core.resume();
    return { message: 'The core is running.' };
}
async function registers(held, _args, call) {
    const { core, arch } = await held.target(call);
    const values = Object.entries(await core.registers(arch.specialRegisters));
    return { registers: Object.fromEntries(values.map(([name, value]) => [name, (0, segments_1.hexWord)(value)])) };
}
async function listen(held, { send }, call) {
    await held.checkConsole(call);
    const cursor = held.log.end;
    if (send !== undefined)
        await held.type(Buffer.from(send));
    return { cursor, off: held.off()?.message };
}
async function explainSilence(held, { since }) {
    return { advice: held.log.end === since ? held.parts.console?.silenceAdvice?.() : undefined };
}
async function watch(held, request, call) {
    const { simulator, inputs, outputs } = held.parts;
    const runningBoard = request.sha256 === undefined ? undefined : simulator?.runningBoard;
    if (runningBoard)
        return new (await Promise.resolve().then(() => __importStar(require('./simulated-watch')))).SimulatedWatch(held, runningBoard, request, call);
    if (inputs ?? outputs)
        return new (await Promise.resolve().then(() => __importStar(require('./wired-watch')))).WiredWatch(held, request, call);
    return new watch_1.Watch(held, request, call);
}
exports.OPERATIONS = {
    connect,
    examine: examine_1.examine,
    recover,
    halt,
    go,
    reset,
    registers,
    read: memory_1.read,
    write: memory_1.write,
    flash: flash_1.flash,
    listen,
    watch,
    explainSilence,
    diagnose: observe_1.diagnose,
    ...debugging_1.DEBUGGER_OPERATIONS,
    ...operations_1.INSPECTION_OPERATIONS,
};
}),
"stations/inspection/operations": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.INSPECTION_OPERATIONS = void 0;
const host_threads_1 = require("stations/debugger/host-threads");
const core_1 = require("stations/parts/core");
const memory_use_1 = require("stations/inspection/memory-use");
const threads_1 = require("stations/inspection/threads");
async function threads(held, _args, call) {
    if (held.parts.simulator?.debuggee) {
        const [program, sources] = [await held.debugger.debuggee(call), held.sources(call)];
        return (0, threads_1.describeHostThreads)(await program.look((gdb) => (0, host_threads_1.hostThreads)(gdb, sources)), sources.symbols);
    }
    const target = await held.target(call);
    const { reader, types } = held.sources(call, target);
    return (0, threads_1.describeThreads)(target, { reader, types: await types?.() });
}
async function readEachOnce(held, { accesses }, call) {
    const { core } = await held.target(call);
    return core.together(async () => {
        const data = [];
        for (const { address, bytes } of accesses) {
            call.signal.throwIfAborted();
            const reading = core.readOnce?.(address, bytes) ?? core.read(address, bytes);
            data.push((await reading.catch(core_1.unlessUnmapped))?.toString('hex') ?? null);
        }
        return { data };
    });
}
exports.INSPECTION_OPERATIONS = { threads, readEachOnce, memoryUse: memory_use_1.memoryUse, glanceAtStacks: memory_use_1.glanceAtStacks };
}),
"stations/debugger/host-threads": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.gdbThreads = void 0;
exports.hostThreadName = hostThreadName;
exports.hostThreads = hostThreads;
const mi_1 = require("formats/gdb/mi");
const process_table_1 = require("system/process-table");
const expression_1 = require("stations/gdb/mi/expression");
const process_1 = require("stations/gdb/mi/process");
const stack_1 = require("stations/gdb/mi/stack");
const rtos_1 = require("stations/target/rtos");
const gdb_types_1 = require("stations/debugger/gdb-types");
const hosted_program_1 = require("stations/debugger/hosted-program");
const OWNER_OFFSET = 8;
const LOCKS_MUTEX = /pthread_mutex_(?:timed|clock|cond_)?lock/;
const JOINS = /pthread_(?:timed|clock)?join/;
const TAKES_SEMAPHORE = /sem_(?:timed|clock)?wait/;
const gdbThreads = async (gdb) => (0, mi_1.tuplesOf)((await gdb.send('-thread-info')).threads);
exports.gdbThreads = gdbThreads;
function hostThreadName(id, all) {
    const name = (0, mi_1.miText)(all.find((thread) => thread.id === id)?.name);
    const isOwn = !/^([0-9a-f]{15}|\d*)$/.test(name) && all.filter((thread) => thread.name === name).length === 1;
    return isOwn ? name : id;
}
async function variableAt(gdb, address) {
    const [, name] = /^(.+?) in section/.exec(await gdb.console(`info symbol ${address}`)) ?? [];
    return name?.replace(' + ', '+').replaceAll('(anonymous namespace)::', '');
}
async function describe(gdb, thread, all, reader) {
    const id = (0, mi_1.miText)(thread.id);
    const linuxId = Number(/(?:LWP|process) (\d+)/.exec((0, mi_1.miText)(thread['target-id']))?.[1]);
    await gdb.send(`-thread-select ${id}`);
    const frames = await (0, stack_1.listFrames)(gdb);
    const ownFrame = reader.ownFrame(frames) ?? undefined;
    const awaited = (0, process_table_1.systemCallArgument)(linuxId);
    const inner = frames.slice(0, ownFrame && frames.indexOf(ownFrame)).map((frame) => frame.function ?? '');
    const calls = (pattern) => inner.some((name) => pattern.test(name));
    const summary = { id, address: linuxId, name: hostThreadName(id, all), frames, ownFrame, place: ownFrame };
    if (awaited === undefined)
        return { ...summary, state: 'running' };
    const ownerAt = calls(LOCKS_MUTEX) ? awaited + OWNER_OFFSET : calls(JOINS) ? awaited : undefined;
    return {
        ...summary,
        state: calls(/sleep/) ? 'sleeping' : 'waiting',
        waitsIn: (ownFrame && inner.at(-1)?.replace(/^_+(?:GI_+)?/, '')) || undefined,
        on: calls(LOCKS_MUTEX) || calls(TAKES_SEMAPHORE) ? await variableAt(gdb, awaited) : undefined,
        heldBy: (ownerAt && (await (0, expression_1.evaluateNumber)(gdb, `*(int *)${ownerAt}`).catch(process_1.unlessRefused))) || undefined,
    };
}
async function hostThreads(gdb, { symbols, reader }) {
    const all = await (0, exports.gdbThreads)(gdb);
    const ids = all.map(({ id }) => (0, mi_1.miText)(id));
    const simulated = symbols &&
        (await (0, rtos_1.rtosOf)(symbols)?.readHostedThreads((0, hosted_program_1.hostedProgram)(gdb, symbols, ids), {
            reader,
            types: new gdb_types_1.GdbTypes(gdb),
        }));
    if (simulated?.length)
        return { threads: simulated, areSimulated: true };
    const threads = [];
    for (const thread of all)
        threads.push(await describe(gdb, thread, all, reader));
    return { threads, areSimulated: false };
}
}),
"stations/debugger/hosted-program": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.hostedProgram = exports.memoryThrough = void 0;
const mi_1 = require("formats/gdb/mi");
const elf_1 = require("formats/images/elf");
const expression_1 = require("stations/gdb/mi/expression");
const process_1 = require("stations/gdb/mi/process");
const stack_1 = require("stations/gdb/mi/stack");
const memoryThrough = (gdb, { elf }) => ({
    wordBytes: (0, elf_1.wordBytesOf)(elf),
    word: async (address) => Number.isNaN(address)
        ? undefined
        : (0, expression_1.evaluateNumber)(gdb, `*(unsigned long *)${address}`).catch(process_1.unlessRefused),
    async bytes(address, length) {
        const answer = await gdb.send(`-data-read-memory-bytes ${address} ${length}`).catch(process_1.unlessRefused);
        const bytes = Buffer.from((0, mi_1.miText)((0, mi_1.tuplesOf)(answer?.memory)[0]?.contents), 'hex');
        return bytes.length === length ? bytes : undefined;
    },
});
exports.memoryThrough = memoryThrough;
const hostedProgram = (gdb, symbols, threadIds) => ({
    ...(0, exports.memoryThrough)(gdb, symbols),
    threadIds,
    async framesOf(id) {
        await gdb.send(`-thread-select ${id}`);
        return (0, stack_1.listFrames)(gdb);
    },
    async numberIn(id, functionName, expression) {
        await gdb.send(`-thread-select ${id}`);
        return gdb
            .console(`frame function ${functionName}`)
            .then(() => (0, expression_1.evaluateNumber)(gdb, expression))
            .catch(process_1.unlessRefused);
    },
    async pointersTo(pointer) {
        const { bits, sections } = symbols.elf;
        const places = [];
        for (const { address, size } of sections.filter(({ writable, size }) => writable && size > 8)) {
            const search = `find /${bits === 64 ? 'g' : 'w'} ${address}, +${size}, ${pointer}`;
            const found = await gdb.console(search).catch(process_1.unlessRefused);
            places.push(...(found?.match(/^0x\w+/gm) ?? []).map(Number));
        }
        return places;
    },
});
exports.hostedProgram = hostedProgram;
}),
"stations/inspection/memory-use": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.memoryUse = memoryUse;
exports.glanceAtStacks = glanceAtStacks;
const elf_1 = require("formats/images/elf");
const segments_1 = require("formats/images/segments");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const core_1 = require("stations/parts/core");
const rtos_1 = require("stations/target/rtos");
const unwind_1 = require("stations/target/unwind");
const trace_1 = require("stations/trace");
const INSTRUMENTS = ['CONFIG_BRINGUP_STACKS', 'CONFIG_BRINGUP_HEAP'];
const memoryOf = (core, wordBytes) => ({
    wordBytes,
    bytes: (address, length) => (0, core_1.readIfMapped)(core, address, length),
    word: async (address) => (0, segments_1.wordsOf)((await (0, core_1.readIfMapped)(core, address, wordBytes)) ?? Buffer.of(), wordBytes)[0],
});
async function memoryUse(held, _args, call) {
    const symbols = held.symbols();
    const rtos = (0, rtos_1.rtosOf)(symbols);
    const { probe, simulator } = held.parts;
    if (!symbols || !rtos || !INSTRUMENTS.some((option) => symbols.find(option)))
        return {};
    const heapsIn = async (ledger) => ledger && rtos.heapsIn(ledger, held.sources(call).reader);
    if (!probe)
        return { heaps: await heapsIn((0, files_1.readBytes)((0, trace_1.heapLedgerPath)(held.station), limits_1.LIMITS.firmwareBytes)) };
    if (simulator?.off())
        return {};
    const { core } = await held.target(call);
    const memory = memoryOf(core, (0, elf_1.wordBytesOf)(symbols.elf));
    const { stacks, ledger } = await core.paused(async () => ({
        stacks: await rtos.readStackPeaks(core, memory),
        ledger: await rtos.readHeapLedger(memory),
    }));
    return { stacks, heaps: await heapsIn(ledger) };
}
async function glanceAtStacks(held, _args, call) {
    const { probe, simulator } = held.parts;
    const mayLook = simulator
        ? !simulator.off()
        : probe?.inUse && (0, rtos_1.mayHaltToWatch)(held.station.haltToWatch, held.symbols());
    const target = probe && mayLook ? await held.target(call) : undefined;
    const unwinder = target && (0, unwind_1.unwinderOf)(target);
    return { stacks: (unwinder && (await target.rtos?.glanceAtStacks(unwinder))) ?? [] };
}
}),
"stations/inspection/threads": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeHostThreads = describeHostThreads;
exports.describeThreads = describeThreads;
const failure_1 = require("system/failure");
const budget_1 = require("tool/budget");
const core_state_1 = require("stations/diagnosis/core-state");
const frames_1 = require("stations/target/frames");
const rtos_1 = require("stations/target/rtos");
const threads_1 = require("stations/target/threads");
const MAX_FRAMES = 12;
const DEPTHS = [MAX_FRAMES, 4, 1, 0];
const THREADS_SHARE = 0.9;
const NO_RTOS = "This firmware is not Zephyr, and only Zephyr's threads are read.";
const KERNEL_FILE = /[\\/](kernel[\\/]\w+\.c|kernel\.h)$/;
function tellingFrames({ frames, place, state }, rtos) {
    if (state === 'ended')
        return [];
    const isBlocked = state !== 'running' && state !== 'ready';
    const inner = isBlocked && place ? frames.slice(0, frames.indexOf(place)) : [];
    const start = inner.findLastIndex(({ file }) => KERNEL_FILE.test(file ?? '')) + 1;
    return frames.slice(start).filter((frame) => !rtos?.startUp.includes(frame.function ?? ''));
}
const fullness = ({ size, used }) => (size && used ? used / size : 0);
async function withoutThreads(target, { reader }) {
    const { frames } = await (0, core_state_1.lookAt)(target, true);
    return {
        threads: [],
        deadlock: [],
        frames: await reader.framesAt(frames.slice(0, MAX_FRAMES).map(frames_1.codeAddressOf)),
        note: `${target.rtos?.whyNoThreads ?? NO_RTOS} frames says where the core is.`,
    };
}
function fitted(entries) {
    let page = [];
    for (const depth of DEPTHS) {
        page = (0, budget_1.fitInAnswer)(entries.map((entry) => ({ ...entry, frames: entry.frames.slice(0, depth) })), THREADS_SHARE);
        if (page.length === entries.length)
            break;
    }
    return page;
}
async function listOf(threads, stacks, rtos, types) {
    const ownerName = async (owner) => threads.find(({ address }) => address === owner)?.name ??
        (rtos ? rtos.threadName(owner, types) : 'a thread that has ended');
    const entries = [];
    for (const [index, thread] of threads.entries()) {
        entries.push({
            name: thread.name,
            state: thread.state,
            priority: thread.priority ?? null,
            stack_size: stacks[index]?.size ?? null,
            stack_used: stacks[index]?.used ?? null,
            waits_in: thread.waitsIn,
            on: thread.on,
            held_by: thread.heldBy === undefined ? undefined : await ownerName(thread.heldBy),
            own_frame: thread.ownFrame ?? null,
            frames: tellingFrames(thread, rtos),
        });
    }
    const isAllShown = fitted(entries).length === entries.length;
    const page = fitted(isAllShown
        ? entries
        : (0, threads_1.mostTellingFirst)(threads).flatMap((thread) => entries[threads.indexOf(thread)] ?? []));
    return {
        threads: page,
        omitted: entries.length - page.length || undefined,
        deadlock: (0, threads_1.inCycles)(threads).map(({ name }) => name),
    };
}
async function describeHostThreads({ threads, areSimulated }, symbols) {
    if (!areSimulated)
        return listOf(threads, [], undefined);
    return {
        ...(await listOf(threads, [], (0, rtos_1.rtosOf)(symbols))),
        note: "native_sim runs threads on the host's stacks, so stack use needs a board or QEMU.",
    };
}
async function describeThreads(target, naming) {
    if (!target.symbols)
        throw new failure_1.Failure('SYMBOL_NOT_FOUND', "Threads cannot be found, since no ELF describes this station's image. Flash an ELF or a build_id.");
    const found = await (0, core_state_1.threadsOf)(target, naming);
    if (!found)
        return withoutThreads(target, naming);
    const { threads, running } = found;
    const { measure, stacks, advice } = await found.measureStacks();
    const most = Math.max(...stacks.map(fullness));
    const notes = [
        ...(threads.length === 0 ? ['No thread has been made yet.'] : []),
        ...((await (0, core_state_1.faultIn)(target, running)) ? ['The firmware has crashed; station_diagnose says why.'] : []),
        ...advice,
    ];
    return {
        ...(await listOf(threads, stacks, target.rtos, naming.types)),
        fullest_stack: most > 0 ? threads[stacks.map(fullness).indexOf(most)]?.name : undefined,
        stack_measure: measure,
        note: notes.join(' ') || undefined,
    };
}
}),
"stations/diagnosis/core-state": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.faultIn = faultIn;
exports.lookAt = lookAt;
exports.inspectCore = inspectCore;
exports.isIdle = isIdle;
exports.threadsOf = threadsOf;
exports.inspectStacks = inspectStacks;
const promises_1 = require("node:timers/promises");
const zephyr_report_1 = require("formats/console/zephyr-report");
const core_1 = require("stations/parts/core");
const frames_1 = require("stations/target/frames");
const overflow_1 = require("stations/target/overflow");
const symbols_1 = require("stations/target/symbols");
const unwind_1 = require("stations/target/unwind");
const LAST_WORDS = new Map([
    ['abort', { kind: 'abort' }],
    ['__assert_func', { kind: 'assertion' }],
    ['__stack_chk_fail', { kind: 'stack_corrupted' }],
]);
const RUNAWAY_BYTES = 32;
const MAX_LOOKS = 12;
const MAX_INTERRUPT_LOOKS = 4;
const BETWEEN_LOOKS_MS = 20;
const namesOf = ({ symbols }, frame) => (frame && symbols?.functionNames((0, unwind_1.instructionOf)(frame))) ?? [];
const lastWordsOf = (target, frame) => namesOf(target, frame).flatMap((name) => LAST_WORDS.get(name) ?? target.rtos?.lastWords.get(name) ?? [])[0];
const isInHalt = (target, frame) => namesOf(target, frame).some((name) => name === target.rtos?.halt);
function lastOfHandling(target, frames) {
    const givenUp = frames.findLastIndex((frame) => lastWordsOf(target, frame));
    const unhandled = namesOf(target, frames[0]).includes('Default_Handler') ? frames[0]?.handler : undefined;
    const isHandling = ({ handler }) => handler?.kind === 'fault' ||
        (givenUp >= 0 && handler?.kind === 'system_call') ||
        (handler !== undefined && handler.name === unhandled?.name);
    return Math.max(givenUp, frames.findLastIndex(isHandling));
}
function haltCause(target, [innermost]) {
    const { faults } = target.arch;
    const reason = faults && isInHalt(target, innermost) ? innermost?.registers[faults.firstArgument] : undefined;
    return reason === undefined || reason % 16 === 0
        ? undefined
        : ((0, zephyr_report_1.kernelCause)(reason) ?? faults?.zephyrCause?.(reason));
}
async function recordedCause(target, frames, { handler }) {
    if (handler?.kind === 'fault')
        return ((await target.arch.faults?.recordedCause(target.core)) ?? { kind: 'exception', names: [handler.name] });
    return (frames.flatMap((frame) => lastWordsOf(target, frame) ?? []).at(-1) ?? {
        kind: 'unhandled_interrupt',
        name: handler?.name,
    });
}
async function runaway(target, frames) {
    const [innermost] = frames;
    if (!innermost || !target.symbols || namesOf(target, innermost).length > 0)
        return undefined;
    const code = await (0, core_1.readIfMapped)(target.core, innermost.pc, RUNAWAY_BYTES);
    if (!(code ? code.every((byte) => byte === 0) : target.core.isEmulated && target.arch.stacks))
        return undefined;
    return { cause: { kind: 'runaway' }, origin: frames, addresses: frames.map(frames_1.codeAddressOf) };
}
async function faultIn(target, frames) {
    const { arch, symbols } = target;
    const at = lastOfHandling(target, frames);
    const [handling, first] = [frames[at], frames[at + 1]];
    if (!handling)
        return runaway(target, frames);
    const origin = frames.slice(at + 1);
    const found = { origin, addresses: origin.map(frames_1.codeAddressOf), handler: first?.handler };
    const raised = first && !first.hasCalled && symbols ? arch.faults?.raisedReason(first, symbols) : undefined;
    if (first && raised !== undefined) {
        const cause = lastWordsOf(target, first) ?? (0, zephyr_report_1.kernelCause)(raised) ?? { kind: 'fatal_error', code: raised };
        return {
            ...found,
            cause,
            addresses: found.addresses.with(0, { address: first.pc, within: first.pc - 1 }),
        };
    }
    const caller = symbols ? undefined : arch.stacks?.returnAddress(first?.registers[arch.stacks.link] ?? 0);
    if (caller !== undefined)
        found.addresses.push((0, frames_1.returningTo)(caller));
    return { ...found, cause: haltCause(target, frames) ?? (await recordedCause(target, frames, handling)) };
}
function lookAt(target, isThorough = false) {
    return target.core.paused(async () => {
        const unwinder = (0, unwind_1.unwinderOf)(target);
        if (!unwinder) {
            const pc = await (0, core_1.programCounter)(target.core);
            const frames = Number.isNaN(pc) ? [] : [{ registers: [], pc, sp: 0, hasCalled: false }];
            return { frames, fault: await faultIn(target, frames) };
        }
        const frames = await unwinder.rules.read(unwinder, (soFar) => isThorough || lastOfHandling(target, soFar) >= 0);
        const [fault, thread] = [await faultIn(target, frames), await target.rtos?.currentThread(unwinder)];
        return { frames, fault, thread, interruptedSp: unwinder.interruptedSp };
    });
}
async function inspectCore(target) {
    for (let looks = 1, previous;; looks++) {
        const state = await lookAt(target);
        const [innermost] = state.frames;
        const isParked = innermost?.pc === previous || isInHalt(target, innermost);
        const patience = state.fault ? MAX_LOOKS : innermost?.handler ? MAX_INTERRUPT_LOOKS : 0;
        if ((state.fault && isParked) || looks >= patience || (await target.core.stopped()))
            return state;
        previous = innermost?.pc;
        await (0, promises_1.setTimeout)(state.fault ? BETWEEN_LOOKS_MS : looks);
    }
}
function isIdle(target, { frames }) {
    const { rtos } = target;
    const outermost = frames.at(-1);
    if (!rtos?.idleStack || !outermost || frames[0]?.handler)
        return false;
    return namesOf(target, outermost).includes(rtos.threadEntry) && (0, symbols_1.holds)(rtos.idleStack, outermost.sp);
}
async function threadsOf(target, naming, running) {
    const unwinder = (0, unwind_1.unwinderOf)(target);
    return unwinder && target.rtos?.readThreads(unwinder, naming, running);
}
async function inspectStacks(target, state, isCaught = false) {
    const { core, symbols, rtos } = target;
    const { frames, fault, interruptedSp } = state;
    const unwinder = (0, unwind_1.unwinderOf)(target);
    if (!unwinder || !symbols)
        return undefined;
    const origin = fault?.origin ?? frames;
    const found = rtos && (await core.paused(() => rtos.findOverflow(unwinder, origin)));
    if (found && !found.mayBeOld)
        return found;
    if (isCaught)
        return rtos?.overflowAt(origin.findLast(({ handler }) => !handler)?.sp ?? interruptedSp);
    if (fault?.cause.kind !== 'exception' || !fault.cause.whileStacking)
        return found;
    return (0, overflow_1.overflowBelowRam)(frames[0]?.sp, symbols) ?? (0, overflow_1.overflowBelowRam)(interruptedSp, symbols) ?? found;
}
}),
"stations/target/overflow": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.overflowBelowRam = overflowBelowRam;
exports.describeOverflow = describeOverflow;
const fault_cause_1 = require("formats/console/fault-cause");
const limits_1 = require("system/limits");
const BELOW_RAM_BYTES = 16 * limits_1.MiB;
function overflowBelowRam(sp, symbols) {
    const ram = symbols?.elf.sections.filter(({ allocated, writable }) => allocated && writable) ?? [];
    const depth = Math.min(...ram.map(({ address }) => address)) - (sp ?? Number.NaN);
    return sp && depth > 0 && depth <= BELOW_RAM_BYTES ? { stack: { pointer: sp }, frames: [] } : undefined;
}
function describeOverflow({ stack, mayBeOld }) {
    const words = (0, fault_cause_1.describeCause)({ kind: 'stack_overflow', stack });
    return mayBeOld
        ? `Also, in this boot or an earlier one (CONFIG_INIT_STACKS=y tells which): ${words}`
        : words;
}
}),
"stations/target/threads": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.inCycles = inCycles;
exports.mostTellingFirst = mostTellingFirst;
function inCycles(threads) {
    const found = new Set();
    for (const first of threads) {
        const path = [];
        let next = first;
        while (next && !path.includes(next)) {
            path.push(next);
            next = threads.find(({ address }) => address === path.at(-1)?.heldBy);
        }
        if (next === first)
            for (const thread of path)
                found.add(thread);
    }
    return [...found];
}
function mostTellingFirst(threads) {
    const blocked = threads.filter(({ heldBy }) => heldBy !== undefined);
    const running = threads.filter(({ state }) => state === 'running');
    return [...new Set([...inCycles(threads), ...blocked, ...running, ...threads])];
}
}),
"stations/control/debugging": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.DEBUGGER_OPERATIONS = exports.evaluate = void 0;
exports.stopsSoFar = stopsSoFar;
const failure_1 = require("system/failure");
const evaluate_1 = require("stations/debugger/evaluate");
const stub_1 = require("stations/debugger/stub");
const trace_1 = require("stations/debugger/trace");
const target_record_1 = require("stations/target-record");
const observe_1 = require("stations/control/observe");
const run_to_1 = require("stations/control/run-to");
const target_control_1 = require("stations/control/target-control");
const CONNECT_MS = 60_000;
const evaluate = (held, request, call) => (0, evaluate_1.evaluateIn)(held, request, () => (0, observe_1.observe)(held, undefined, call), call);
exports.evaluate = evaluate;
async function beginTrace(held, { plan, timeoutS }, call) {
    const options = { isAtReset: true, afterwards: 'running', timeoutS };
    held.debugger.trace = await trace_1.StopTrace.start(held, plan, options, call);
    held.startedAt = performance.now();
}
function stopsSoFar(held) {
    const { trace } = held.debugger;
    if (trace?.failure && (trace.failure.code !== 'DEBUGGER_ERROR' || !held.off()))
        throw trace.failure;
    return trace && { count: trace.recorded.length, isActive: trace.isActive };
}
async function endTrace(held, _args) {
    const { trace } = held.debugger;
    await trace?.end();
    held.debugger.trace = undefined;
    return trace?.stops ?? { stops: [] };
}
async function inviteGdb(held, _args, call) {
    const symbols = held.debugger.symbols();
    if (!held.parts.probe && held.parts.simulator)
        throw new failure_1.Failure('UNSUPPORTED', `A host program needs no station for that. Run: gdb ${symbols.origin.path}`);
    const program = await held.debugger.program(call);
    const { core } = await held.target(call);
    const wasRunning = !(await core.stopped());
    await core.halt();
    const lasting = { env: call.env, signal: new AbortController().signal };
    const stub = new stub_1.Stub(await held.target(call), {
        async reset() {
            await (0, target_control_1.controlOf)(held).restart({ staysHalted: true }, lasting);
            return held.target(lasting);
        },
    });
    const timer = setTimeout(() => stub.hasClient || stub.close(), CONNECT_MS);
    const tidyUp = async () => {
        clearTimeout(timer);
        await stub.close();
        (0, target_record_1.updateTargetRecord)(held.station, { halted: !wasRunning });
        await (wasRunning ? stub.target.core.resume() : stub.target.core.halt());
    };
    stub.left.then(tidyUp).catch(() => { });
    return { program, elf: symbols.path, address: await stub.listen() };
}
exports.DEBUGGER_OPERATIONS = { evaluate: exports.evaluate, runTo: run_to_1.runTo, beginTrace, endTrace, inviteGdb };
}),
"stations/debugger/evaluate": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.evaluateIn = evaluateIn;
const mi_1 = require("formats/gdb/mi");
const text_1 = require("formats/text/text");
const budget_1 = require("tool/budget");
const validate_1 = require("tool/validate");
const core_state_1 = require("stations/diagnosis/core-state");
const fault_1 = require("stations/diagnosis/fault");
const stack_1 = require("stations/gdb/mi/stack");
const values_1 = require("stations/gdb/mi/values");
const host_threads_1 = require("stations/debugger/host-threads");
const known_stack_1 = require("stations/debugger/known-stack");
const noSuchThread = (name, known) => (0, validate_1.invalidArgument)('thread', `names no thread: "${(0, text_1.clip)(name, 60)}". ${known.length > 0 ? `There are: ${(0, text_1.clip)(known.join(', '), 400)}.` : 'None was found in this firmware.'}`);
function checkFrame(index, frames) {
    if (index >= frames.length)
        throw (0, validate_1.invalidArgument)('frame', `must be below ${frames.length}, the number of frames.`);
}
const ownIndex = (reader, frames) => {
    const own = reader.ownFrame(frames);
    return own ? frames.indexOf(own) : 0;
};
async function stackOfThread(held, target, name, call) {
    const { reader } = held.sources(call);
    const types = await held.debugger.types(call);
    const { threads = [] } = (await (0, core_state_1.threadsOf)(target, { reader, types }, (await (0, core_state_1.lookAt)(target, true)).frames)) ?? {};
    const thread = threads.find((other) => other.name === name);
    if (!thread)
        throw noSuchThread(name, threads.map((other) => other.name));
    return { activations: thread.chain, frames: thread.frames };
}
async function crashedStack(held, target, observe, call) {
    if ((await target.core.stopped())?.reason === 'breakpoint' || !(await (0, core_state_1.lookAt)(target)).fault)
        return undefined;
    const evidence = await observe();
    const fault = await (0, fault_1.faultOf)(evidence, held.sources(call));
    return fault ? (0, known_stack_1.stackOfCrash)(evidence, fault) : undefined;
}
async function selectThread(gdb, name, sources) {
    const { threads } = await (0, host_threads_1.hostThreads)(gdb, sources);
    const thread = threads.find((other) => other.name === name);
    const id = thread?.id ?? (await (0, host_threads_1.gdbThreads)(gdb)).find((other) => other.id === name)?.id;
    if (!id)
        throw noSuchThread(name, threads.map((other) => other.name));
    await gdb.send(`-thread-select ${(0, mi_1.miText)(id)}`);
}
async function evaluateIn(held, request, observe, call) {
    const { expressions, thread } = request;
    const debuggee = await held.debugger.debuggee(call);
    const { reader } = held.sources(call);
    const read = async (gdb, frame) => {
        const values = new values_1.ValueReader(gdb);
        const bytesEach = (0, budget_1.bytesOfShare)(Math.min(0.2, 0.6 / expressions.length));
        return { values: await values.values(expressions, bytesEach), errors: {}, ...values.remarks, frame };
    };
    const inLiveStack = (isHalted) => debuggee.look(async (gdb) => {
        if (thread !== undefined)
            await selectThread(gdb, thread, held.sources(call));
        if (!isHalted && thread === undefined && request.frame === undefined)
            return read(gdb, undefined);
        const frames = await (0, stack_1.listFrames)(gdb);
        const level = request.frame ?? (thread === undefined ? 0 : ownIndex(reader, frames));
        checkFrame(level, frames);
        await (0, stack_1.selectFrame)(gdb, level);
        return read(gdb, frames[level]);
    });
    if (!held.parts.probe)
        return inLiveStack(held.parts.simulator?.isHalted === true);
    const target = await held.target(call);
    const inKnownStack = async (stack) => {
        const index = request.frame ?? ownIndex(reader, stack.frames);
        if (request.frame !== undefined)
            checkFrame(index, stack.frames);
        return (0, known_stack_1.inFrameOf)(debuggee, stack, index, (gdb) => read(gdb, stack.frames[index]));
    };
    if (thread !== undefined) {
        const found = await target.core.paused(async () => inKnownStack(await stackOfThread(held, target, thread, call)));
        if (found)
            return found;
        throw (0, validate_1.invalidArgument)('thread', 'has a stack that gdb cannot follow to that frame. Pass another frame.');
    }
    const crashed = await crashedStack(held, target, observe, call);
    return ((crashed && (await inKnownStack(crashed))) ?? inLiveStack((await target.core.stopped()) !== undefined));
}
}),
"tool/validate": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.invalidArgument = exports.InvalidArgument = void 0;
exports.validateArguments = validateArguments;
const value_1 = require("formats/json/value");
const nearest_1 = require("formats/text/nearest");
const text_1 = require("formats/text/text");
const words_1 = require("formats/text/words");
const failure_1 = require("system/failure");
const yaml_file_1 = require("system/yaml-file");
const MAX_NAME_LENGTH = 4096;
const MAX_LIST_ITEMS = 256;
class InvalidArgument extends failure_1.Failure {
    argument;
    reason;
    constructor(argument, reason) {
        super('INVALID_ARGUMENTS', `Argument "${argument}" ${reason}`);
        this.argument = argument;
        this.reason = reason;
    }
}
exports.InvalidArgument = InvalidArgument;
const invalidArgument = (name, reason) => new InvalidArgument(name, reason);
exports.invalidArgument = invalidArgument;
function toText(value, { freeText, choices }, refuse) {
    const text = Number.isSafeInteger(value) && !freeText ? String(value) : value;
    if (typeof text !== 'string')
        return refuse('a string');
    if (freeText)
        return text;
    if (choices && !choices.includes(text))
        refuse(`one of ${choices.join(', ')}`);
    if (text === '' || text.length > MAX_NAME_LENGTH)
        refuse(`1 to ${MAX_NAME_LENGTH} characters long`);
    return text.includes('\0') ? refuse('free of NUL characters') : text;
}
function toNumber(value, { type, min = -Infinity, max = Infinity }, refuse) {
    const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
    if (typeof number !== 'number' || !Number.isFinite(number))
        return refuse('a number');
    if (type === 'integer' && !Number.isSafeInteger(number))
        refuse('a whole number');
    if (number < min)
        refuse(`at least ${min}`);
    return number > max ? refuse(`at most ${max}`) : number;
}
function toBoolean(value, refuse) {
    const text = typeof value === 'string' ? value.toLowerCase() : value;
    if (text === true || text === 'true')
        return true;
    return text === false || text === 'false' ? false : refuse('true or false');
}
function listFromText(text, { type }, refuse) {
    const parsed = text.trimStart().startsWith('[') ? (0, value_1.tryParseJson)(text) : undefined;
    if (Array.isArray(parsed) && parsed.every((item) => typeof item === 'string'))
        return parsed;
    try {
        return type === 'words' ? (0, words_1.splitWords)(text) : [text];
    }
    catch (error) {
        return refuse(`well quoted (${(0, failure_1.errorMessage)(error)})`);
    }
}
function toList(value, parameter, refuse) {
    const items = typeof value === 'string' ? listFromText(value, parameter, refuse) : value;
    if (!Array.isArray(items))
        return refuse('a list of strings');
    if (items.length > MAX_LIST_ITEMS)
        refuse(`a list of at most ${MAX_LIST_ITEMS} items`);
    return items.map((item) => toText(item, { choices: parameter.choices }, (wanted) => refuse(`a list whose items are each ${wanted}`)));
}
function toRecords(value, refuse) {
    const parse = (text) => {
        try {
            return (0, value_1.tryParseJson)(text) ?? (0, yaml_file_1.valueOfYaml)(text);
        }
        catch (error) {
            return refuse(`JSON or YAML (${(0, failure_1.errorMessage)(error)})`);
        }
    };
    return [value].flat().flatMap((item) => (typeof item === 'string' ? parse(item) : [item]));
}
function convert(name, value, parameter) {
    const refuse = (wanted) => {
        throw (0, exports.invalidArgument)(name, `must be ${wanted}, not ${(0, text_1.clip)(JSON.stringify(value), 60)}.`);
    };
    switch (parameter.type) {
        case 'string':
            return toText(value, parameter, refuse);
        case 'number':
        case 'integer':
            return toNumber(value, parameter, refuse);
        case 'boolean':
            return toBoolean(value, refuse);
        case 'list':
        case 'words':
            return toList(value, parameter, refuse);
        case 'records':
            return toRecords(value, refuse);
        case 'address':
            if (typeof value !== 'number')
                return toText(value, parameter, refuse);
            return `0x${toNumber(value, { ...parameter, type: 'integer', min: 0 }, refuse).toString(16)}`;
        case 'object':
            return (0, value_1.isObject)(value) || typeof value === 'string' ? value : refuse('a string or an object');
    }
}
function validateArguments(parameters, given) {
    for (const name in given) {
        if (Object.hasOwn(parameters, name) || given[name] === null)
            continue;
        const names = Object.keys(parameters);
        throw (0, exports.invalidArgument)((0, text_1.clip)(name, 60), `is unknown. ${names.length > 0 ? (0, nearest_1.suggest)(name, names) : 'This tool takes none.'}`);
    }
    const args = {};
    for (const [name, parameter] of Object.entries(parameters)) {
        const value = given[name];
        const absent = value === undefined || value === null || (value === '' && !parameter.required);
        if (absent && parameter.required)
            throw (0, exports.invalidArgument)(name, `is required: ${parameter.description}`);
        args[name] = absent ? parameter.fallback : convert(name, value, parameter);
    }
    return args;
}
}),
"stations/diagnosis/fault": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.MAX_FRAMES = void 0;
exports.coreFaultOf = coreFaultOf;
exports.faultOf = faultOf;
exports.silentOverflow = silentOverflow;
const node_path_1 = require("node:path");
const fault_cause_1 = require("formats/console/fault-cause");
const frames_1 = require("stations/target/frames");
const overflow_1 = require("stations/target/overflow");
const rtos_1 = require("stations/target/rtos");
const core_state_1 = require("stations/diagnosis/core-state");
const evidence_1 = require("stations/diagnosis/evidence");
const printed_stack_1 = require("stations/diagnosis/printed-stack");
const two_sided_1 = require("stations/diagnosis/two-sided");
exports.MAX_FRAMES = 12;
const PLUMBING = /^(assert_post_action|z_except_reason|(xtensa_)?arch_except|arch_syscall_invoke\d|abort|panic_abort|esp_system_abort|__assert_func)$/;
function coreFaultOf(evidence) {
    if (evidence.source !== 'core')
        return undefined;
    const { look, firstFault } = evidence;
    const early = firstFault?.state.fault;
    const isSame = early && look.fault?.origin.length === 0 && early.cause.kind === look.fault.cause.kind;
    return isSame ? early : look.fault;
}
function seenCrash(evidence, symbols) {
    if (evidence.fatalError)
        return { cause: evidence.fatalError.cause, addresses: [] };
    if (evidence.source !== 'exit' || evidence.state !== 'crashed')
        return coreFaultOf(evidence);
    const { exit } = evidence;
    if (exit.lockup)
        return { cause: { kind: 'lockup' }, addresses: (0, printed_stack_1.printedAddresses)(exit.lockup, symbols) };
    return { cause: { kind: 'ended', what: exit.what, code: exit.code, signal: exit.signal }, addresses: [] };
}
function withPrintedLine(frames, { file, line }, { reader }) {
    const at = frames.findIndex((frame) => frame.address === frames[0]?.address && (0, node_path_1.basename)(frame.file ?? '') === (0, node_path_1.basename)(file));
    const frame = frames[at] ?? { address: null, function: null, file: reader.sourcePath(file) };
    return frames.toSpliced(0, at + 1, { ...frame, line });
}
function betterCause(report, seen) {
    if (!report)
        return seen;
    if (seen?.kind === 'stack_overflow')
        return seen;
    const isUnnamed = report.isVague && ['exception', 'fatal_error'].includes(report.cause.kind);
    const isNamed = seen && ['exception', 'kernel_oops', 'kernel_panic'].includes(seen.kind);
    return isUnnamed && isNamed ? seen : report.cause;
}
async function symptomOf(evidence, sources) {
    const { report } = evidence;
    const { symbols, reader } = sources;
    if (report?.frames?.length)
        return { cause: report.cause, frames: await reader.completed(report.frames) };
    const seen = seenCrash(evidence, symbols);
    let cause = betterCause(report, seen?.cause);
    if (!cause)
        return undefined;
    const addresses = seen?.addresses.length ? seen.addresses : (0, printed_stack_1.printedAddresses)(report ?? {}, symbols);
    let frames = (0, evidence_1.stoppedProgramOf)(evidence)?.frames ?? (await reader.framesAt(addresses.slice(0, exports.MAX_FRAMES)));
    const [first, caller] = frames;
    const stray = symbols && first && !first.function
        ? { address: first.address, hasCaller: caller !== undefined }
        : undefined;
    if (stray?.hasCaller)
        frames = frames.slice(1);
    if (cause.kind === 'unhandled_interrupt')
        cause = { ...cause, name: cause.name ?? coreFaultOf(evidence)?.handler?.name };
    for (; frames[0] && PLUMBING.test(frames[0].function ?? ''); frames = frames.slice(1)) {
        if (cause.kind !== 'assertion' && frames[0].function === 'assert_post_action')
            cause = { kind: 'assertion' };
        if (frames.length === 1)
            break;
    }
    return { cause, stray, frames: report?.source ? withPrintedLine(frames, report.source, sources) : frames };
}
async function overflowOf(seen, { symbols }, isCaught) {
    if (seen.source === 'exit')
        return seen.firstFault?.overflow ?? (0, overflow_1.overflowBelowRam)(seen.exit.lockup?.sp, symbols);
    if (seen.source === 'core' && seen.isPast)
        return seen.firstFault?.overflow;
    return seen.source === 'core' && seen.look.fault
        ? (0, core_state_1.inspectStacks)(seen.target, seen.look, isCaught)
        : undefined;
}
async function framesOf(overflow, { reader }) {
    const addresses = overflow.frames.slice(0, exports.MAX_FRAMES).map(frames_1.codeAddressOf);
    await reader.prepare(addresses);
    return [
        ...(await reader.framesAt(addresses.slice(0, 1))).slice(-1),
        ...(await reader.framesAt(addresses.slice(1))),
    ];
}
async function blameOverflow(symptom, evidence, sources) {
    const isCaught = symptom.cause.kind === 'stack_overflow';
    const overflow = await overflowOf(evidence, sources, isCaught);
    if (!overflow)
        return isCaught ? { ...symptom, stray: undefined } : symptom;
    if (overflow.mayBeOld)
        return { ...symptom, doubt: overflow };
    const frames = await framesOf(overflow, sources);
    return {
        cause: { kind: 'stack_overflow', stack: overflow.stack },
        frames: frames.length > 0 ? frames : symptom.frames,
        sequel: isCaught ? undefined : symptom,
    };
}
function describeStray({ address, hasCaller }) {
    if (!hasCaller)
        return ` (PC ${address} is in no function, and has no caller; a stack may have been overwritten)`;
    return Number(address) === 0 ? ' (a call through a null pointer)' : ` (PC ${address} is in no function)`;
}
function describeCrash({ cause, stray, sequel, doubt }) {
    const isVector = cause.kind === 'lockup' && Number(stray?.address) === 0;
    const own = (0, fault_cause_1.describeCause)(cause) + (stray && !isVector ? describeStray(stray) : '');
    if (!sequel)
        return doubt ? `${own}. ${(0, overflow_1.describeOverflow)(doubt)}` : own;
    const [place] = sequel.frames;
    const where = place?.file ? ` at ${(0, node_path_1.basename)(place.file)}:${place.line}` : '';
    return `${own}. The crash that followed${where}: ${describeCrash(sequel)}`;
}
async function contextOf(evidence, { symbols }) {
    const { report } = evidence;
    const look = evidence.source === 'core' ? evidence.look : undefined;
    if (report?.inInterrupt || coreFaultOf(evidence)?.handler)
        return { in_interrupt: true };
    const address = report?.threadAddress ?? (look?.fault && look.thread);
    return { thread: report?.thread ?? (address ? await (0, rtos_1.rtosOf)(symbols)?.threadName(address) : undefined) };
}
const toFault = (crash, { reader }) => ({
    kind: crash.cause.kind,
    reason: describeCrash(crash),
    frames: crash.frames.slice(0, exports.MAX_FRAMES),
    own_frame: reader.ownFrame(crash.frames),
});
async function faultOf(evidence, sources) {
    const race = evidence.report && (await (0, two_sided_1.raceOf)(evidence.report, sources));
    if (race)
        return race;
    const symptom = await symptomOf(evidence, sources);
    if (!symptom)
        return null;
    const crash = await blameOverflow(symptom, evidence, sources);
    const fault = { ...toFault(crash, sources), ...(await contextOf(evidence, sources)) };
    return (0, two_sided_1.withBlock)(fault, evidence.report ?? {}, sources);
}
async function silentOverflow(seen, sources) {
    const overflow = seen.source === 'core' ? await (0, core_state_1.inspectStacks)(seen.target, seen.look) : undefined;
    if (!overflow || overflow.mayBeOld)
        return null;
    const frames = await framesOf(overflow, sources);
    return toFault({ cause: { kind: 'stack_overflow', stack: overflow.stack }, frames }, sources);
}
}),
"stations/diagnosis/evidence": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.stoppedProgramOf = void 0;
const stoppedProgramOf = (evidence) => evidence.fatalError ?? (evidence.source === 'exit' ? evidence.exit : undefined);
exports.stoppedProgramOf = stoppedProgramOf;
}),
"stations/diagnosis/printed-stack": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.printedAddresses = printedAddresses;
const elf_1 = require("formats/images/elf");
const all_1 = require("stations/target/arch/all");
const frames_1 = require("stations/target/frames");
function liveReturns({ sp, entries }, from, link, symbols) {
    const rules = (0, all_1.architectureOf)(symbols.elf.machine).stacks;
    const saved = new Map(entries.map(({ at, address }) => [at - (0, elf_1.wordBytesOf)(symbols.elf), address]));
    const returns = [];
    for (let [within, top] = [from, sp]; rules && returns.length <= entries.length;) {
        const rule = symbols.frameRule(within);
        if (rule && rule.register !== rules.sp)
            break;
        top += rule?.offset ?? 0;
        const offset = rule?.saved.get(rules.link);
        const address = offset !== undefined ? saved.get(top + offset) : returns.length === 0 && link;
        if (!address)
            break;
        returns.push(address);
        within = address - 1;
    }
    return returns;
}
function linkedReturn(link, from, symbols) {
    const { stacks } = (0, all_1.architectureOf)(symbols?.elf.machine);
    const address = link && (stacks ? stacks.returnAddress(link) : link - (symbols ? 0 : link % 2));
    if (!address)
        return [];
    const [own, other] = [from, address - 1].map((at) => symbols?.functionNames(at)[0]);
    return !symbols || (other && other !== own) ? [address] : [];
}
function withoutRegisters(trace, symbols) {
    const pc = trace?.entries[0]?.address;
    const found = pc === undefined ? [] : printedAddresses({ pc, trace }, symbols);
    return found.length > 1 ? found : [];
}
function printedAddresses({ pc, link, callers, trace }, symbols) {
    if (pc === undefined)
        return withoutRegisters(trace, symbols);
    const origin = { registers: Array(32).fill(0), pc, sp: 0, hasCalled: false };
    const wasRaised = symbols && (0, all_1.architectureOf)(symbols.elf.machine).faults?.raisedReason(origin, symbols) !== undefined;
    const fault = { address: pc, within: wasRaised ? pc - 1 : pc };
    if (callers)
        return [fault, ...callers.map((address) => ({ address, within: address }))];
    const { sp, entries = [] } = trace ?? {};
    const linked = linkedReturn(link, fault.within, symbols);
    if (sp !== undefined) {
        const live = symbols ? liveReturns({ sp, entries }, fault.within, link, symbols) : [];
        return [fault, ...(live.length > 0 ? live : linked).map(frames_1.returningTo)];
    }
    const outer = entries
        .map(({ address }) => address)
        .filter((address, index) => index > 2 || (address !== pc && address !== link));
    return [fault, ...[...linked, ...outer].map(frames_1.returningTo)];
}
}),
"stations/diagnosis/two-sided": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.raceOf = raceOf;
exports.withBlock = withBlock;
const node_path_1 = require("node:path");
const fault_cause_1 = require("formats/console/fault-cause");
const framesOf = (returnAddresses, { reader }) => reader.framesAt(returnAddresses.map((address) => ({ address, within: address - 1 })));
const placeOf = (frame) => frame?.file ? `${(0, node_path_1.basename)(frame.file)}:${frame.line}` : undefined;
async function raceOf({ cause, accesses }, sources) {
    if (cause.kind !== 'race' || !accesses)
        return undefined;
    const { symbols, reader } = sources;
    const frames = await framesOf(accesses.thread, sources);
    const other_frames = await framesOf(accesses.handler, sources);
    const symbol = symbols?.variableAt(cause.address);
    const offset = cause.address - (symbol?.address ?? 0);
    const variable = symbol && symbol.name.replace(/\.\d+$/, '') + (offset > 0 ? `+${offset}` : '');
    const handlerAt = placeOf(reader.ownFrame(other_frames) ?? other_frames[0]);
    const reason = (0, fault_cause_1.describeCause)({ ...cause, variable, handlerAt });
    return { kind: 'race', reason, frames, own_frame: reader.ownFrame(frames), other_frames };
}
async function withBlock(fault, { block }, sources) {
    if (!block)
        return fault;
    const frames = await framesOf(block.calls, sources);
    const other_frames = frames.filter((frame) => sources.reader.ownFrame([frame]));
    const [inner, outer] = other_frames.map(placeOf);
    if (!inner)
        return fault;
    const from = outer ? `, called from ${outer}` : '';
    return {
        ...fault,
        reason: `${fault.reason}, of a block that was ${block.event} at ${inner}${from}`,
        other_frames,
    };
}
}),
"stations/debugger/known-stack": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.stackOfCrash = void 0;
exports.inFrameOf = inFrameOf;
const fault_1 = require("stations/diagnosis/fault");
const process_1 = require("stations/gdb/mi/process");
const stack_1 = require("stations/gdb/mi/stack");
const stackOfCrash = (evidence, { frames }) => ({
    activations: (0, fault_1.coreFaultOf)(evidence)?.origin ?? [],
    frames,
});
exports.stackOfCrash = stackOfCrash;
async function inFrameOf(debuggee, { activations, frames }, index, work) {
    const own = activations.find(({ pc }) => pc === Number(frames[index]?.address));
    for (const from of own ? new Set([activations[0], own]) : []) {
        const result = await debuggee.look(async (gdb) => {
            const level = (0, stack_1.levelOf)((await (0, stack_1.listFrames)(gdb).catch(process_1.unlessRefused)) ?? [], frames, index);
            if (level < 0)
                return undefined;
            await (0, stack_1.selectFrame)(gdb, level);
            return work(gdb);
        }, from);
        if (result)
            return result;
    }
    return undefined;
}
}),
"stations/debugger/trace": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.StopTrace = void 0;
const mi_1 = require("formats/gdb/mi");
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const budget_1 = require("tool/budget");
const breakpoints_1 = require("stations/gdb/mi/breakpoints");
const expression_1 = require("stations/gdb/mi/expression");
const process_1 = require("stations/gdb/mi/process");
const goal_1 = require("stations/debugger/goal");
const stop_1 = require("stations/debugger/stop");
const ARRIVALS = ['breakpoint-hit', 'watchpoint-trigger', 'end-stepping-range', 'function-finished'];
function outOfComparators({ of, taken }) {
    const advice = of === 'watchpoint'
        ? 'Watch one aligned member of at most 4 bytes.'
        : 'An inlined function needs one for each copy, so choose a line in its caller.';
    return new failure_1.Failure('LIMIT_EXCEEDED', `The core took ${(0, text_1.plural)(taken, `hardware ${of}`)}, and this needs more. ${advice}`);
}
class StopTrace {
    control;
    plan;
    sources;
    isActive = true;
    wasDiverted = false;
    failure;
    recorded = [];
    ended;
    note;
    ending = new AbortController();
    constructor(control, plan, sources, options) {
        this.control = control;
        this.plan = plan;
        this.sources = sources;
        this.ended = this.run(options);
    }
    static async start(held, plan, options, call) {
        const debuggee = await held.debugger.debuggee(call);
        const sources = held.sources(call, held.parts.probe && (await held.target(call)));
        return new StopTrace(await debuggee.control(), plan, sources, options);
    }
    get stops() {
        const { recorded } = this;
        const first = recorded.length > 1 ? (0, budget_1.fitInAnswer)(recorded.slice(0, -1), 0.55) : [];
        const stops = [...first, ...recorded.slice(-1)];
        return { stops, stops_left_out: recorded.length - stops.length || undefined, note: this.note };
    }
    end() {
        this.ending.abort();
        return this.ended;
    }
    async run({ isAtReset, afterwards, timeoutS }) {
        const { control, plan } = this;
        const timer = setTimeout(() => this.ending.abort(), timeoutS * 1000);
        let leave = afterwards;
        try {
            this.note = await (0, goal_1.setGoal)(control.gdb, plan.goal, this.sources, isAtReset);
            while (this.recorded.length < plan.hits && (await this.advance()))
                ;
            if (this.recorded.length < plan.hits && !this.wasDiverted)
                leave = 'running';
        }
        catch (error) {
            const shortage = control.shortage?.();
            this.failure = shortage ? outOfComparators(shortage) : (0, failure_1.toFailure)(error);
            if (control.wasRunning || isAtReset)
                leave = 'running';
        }
        clearTimeout(timer);
        await this.removeBreakpoints().catch(() => { });
        await control.release(leave);
        this.isActive = false;
    }
    async removeBreakpoints() {
        const { gdb, trap } = this.control;
        const own = (await (0, breakpoints_1.listBreakpoints)(gdb))
            .map(({ number }) => (0, mi_1.miText)(number))
            .filter((number) => number !== trap);
        if (own.length > 0)
            await gdb.send(`-break-delete ${own.join(' ')}`);
    }
    async advance() {
        const { plan, sources, ending } = this;
        const { gdb } = this.control;
        if (ending.signal.aborted)
            return false;
        await gdb.send((0, goal_1.commandFor)(plan.goal));
        const stop = await gdb.stopped(ending.signal).catch(() => gdb.interrupt());
        if (stop.error)
            throw new process_1.GdbRefusal((0, mi_1.miText)(stop.error));
        if (!ARRIVALS.includes((0, mi_1.miText)(stop.reason))) {
            this.wasDiverted = !ending.signal.aborted;
            return false;
        }
        const ownFrame = await (0, stop_1.enterStop)(gdb, plan, sources);
        if (await this.isConditionMet())
            this.recorded.push(await (0, stop_1.describeStop)(gdb, stop, plan, sources, ownFrame));
        return true;
    }
    async isConditionMet() {
        const { condition } = this.plan;
        const { gdb } = this.control;
        if (condition === undefined)
            return true;
        try {
            await (0, expression_1.checkExpression)(gdb, condition);
            return (await (0, expression_1.evaluateNumber)(gdb, `!!(${condition})`)) === 1;
        }
        catch (error) {
            if (!(error instanceof process_1.GdbRefusal))
                throw error;
            throw new failure_1.Failure('INVALID_ARGUMENTS', `Argument "condition" cannot be evaluated at the stop: ${(0, text_1.clip)(error.said, 200)} ${this.note ?? ''}`.trim());
        }
    }
}
exports.StopTrace = StopTrace;
}),
"stations/debugger/goal": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.commandFor = void 0;
exports.describeMiss = describeMiss;
exports.setGoal = setGoal;
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const expression_1 = require("stations/gdb/mi/expression");
const process_1 = require("stations/gdb/mi/process");
const values_1 = require("stations/gdb/mi/values");
const breakpoint_1 = require("stations/debugger/breakpoint");
const STEPS = { over: '-exec-next', into: '-exec-step', out: '-exec-finish' };
const commandFor = (goal) => goal.kind === 'step' ? STEPS[goal.direction] : '-exec-continue';
exports.commandFor = commandFor;
function describeMiss(goal, condition) {
    const when = condition === undefined ? '' : ` with ${(0, text_1.clip)(condition, 80)}`;
    if (goal.kind === 'step')
        return `The step did not end${when}`;
    return goal.kind === 'watch'
        ? `${(0, text_1.clip)(goal.expression, 80)} did not change${when}`
        : `${(0, text_1.clip)(goal.place, 200)} was not reached${when}`;
}
async function presetVariable(gdb, { core, symbols }, expression) {
    const [address, size] = [
        await (0, expression_1.evaluateNumber)(gdb, `&(${expression})`),
        await (0, expression_1.evaluateNumber)(gdb, `sizeof(${expression})`),
    ];
    const section = symbols?.variableAt(address)?.section;
    if (!section || (section.data.length === 0 && !section.name.includes('bss')))
        return;
    const first = Buffer.alloc(Math.min(size, section.address + section.size - address));
    section.data.subarray(address - section.address).copy(first);
    await core.write?.(address, first);
}
async function watchMemory(gdb, expression) {
    await (0, expression_1.evaluateNumber)(gdb, `&(${expression})`);
    const watched = await gdb.console(`watch -location (${expression})`).catch(process_1.unlessRefused);
    if (watched === undefined)
        await gdb.console(`watch (${expression})`);
}
async function setGoal(gdb, goal, { symbols, target }, isAtReset) {
    try {
        if (goal.kind === 'break_at')
            return await (0, breakpoint_1.breakAt)(gdb, goal.place, symbols);
        if (goal.kind !== 'watch')
            return undefined;
        await (0, expression_1.checkExpression)(gdb, goal.expression);
        if (isAtReset && target)
            await presetVariable(gdb, target, goal.expression).catch(process_1.unlessRefused);
        await watchMemory(gdb, goal.expression);
        return undefined;
    }
    catch (error) {
        if (!(error instanceof process_1.GdbRefusal))
            throw error;
        const advice = goal.kind === 'watch'
            ? 'It must name memory, such as a variable or a member.'
            : 'Give FILE:LINE or a function that is in the image; the linker drops unused ones.';
        throw new failure_1.Failure('INVALID_ARGUMENTS', `Argument "${goal.kind}" cannot be used: ${(0, values_1.explain)(error.said)} ${advice}`);
    }
}
}),
"stations/debugger/breakpoint": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.breakAt = breakAt;
const format_error_1 = require("formats/format-error");
const mi_1 = require("formats/gdb/mi");
const line_table_1 = require("formats/images/line-table");
const text_1 = require("formats/text/text");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const validate_1 = require("tool/validate");
const FUNCTION_BYTES = 64 * limits_1.KiB;
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const DECLARATION = /^\s*(?!return\b|goto\b|else\b)(?:\w+[\s*]+)+\w+(?:\[\w*\])*(?:,[\s*]*\w+)*;\s*$/;
function lineTableOf({ elf }) {
    try {
        return (0, line_table_1.lineTablesOf)(elf).flatMap((table) => table.sequences());
    }
    catch (error) {
        if (error instanceof format_error_1.FormatError)
            return [];
        throw error;
    }
}
function inDroppedCode(locations, symbols) {
    const low = locations.filter(({ addr }) => Number(addr) < FUNCTION_BYTES);
    if (!symbols || low.length === 0 || symbols.functionNames(0).length > 0)
        return [];
    const table = lineTableOf(symbols);
    return low.filter(({ addr, line }) => {
        const holders = table.filter((rows) => (0, line_table_1.hasLineAt)(rows, { address: Number(addr), line: Number(line) }));
        return holders.length > 0 && holders.every(([first]) => first?.address === 0);
    });
}
function leadsStraightTo(line, { fullname, line: chosen }) {
    const source = (0, files_1.readOrEmpty)((0, mi_1.miText)(fullname)).replace(COMMENT, (text) => text.replace(/[^\n]/g, ''));
    const between = source.split('\n').slice(line - 1, Number(chosen) - 1);
    return between.length > 0 && between.every((text) => !/[;}]/.test(text) || DECLARATION.test(text));
}
async function breakAt(gdb, place, symbols) {
    const [, file, line] = /^(.+):(\d+)$/.exec(place) ?? [];
    const where = file ? `--source ${(0, mi_1.quoteMi)(file)} --line ${line}` : `--function ${(0, mi_1.quoteMi)(place)}`;
    const breakpoint = (0, mi_1.tupleOf)((await gdb.send(`-break-insert ${where}`)).bkpt);
    const all = breakpoint.locations ? (0, mi_1.tuplesOf)(breakpoint.locations) : [breakpoint];
    const dropped = inDroppedCode(all, symbols);
    const linked = all.filter((location) => !dropped.includes(location));
    const isMoved = (location) => line !== undefined && Number(location.line) > Number(line);
    const usable = linked.filter((location) => !isMoved(location) || leadsStraightTo(Number(line), location));
    const [first] = usable;
    if (!first) {
        const [next] = linked;
        const why = next
            ? `It is no statement, or the compiler removed it. The next line with code is ${next.line}, in ${next.func}.`
            : 'The linker dropped its function, which nothing calls.';
        throw (0, validate_1.invalidArgument)('break_at', `names ${(0, text_1.clip)(place, 200)}, which has no code in the image. ${why}`);
    }
    for (const { number } of all.filter((location) => !usable.includes(location)))
        await gdb.send(`-break-disable ${(0, mi_1.miText)(number)}`);
    if (!usable.every(isMoved))
        return undefined;
    return `gdb has no place to stop at line ${line}, and chose line ${first.line} in ${first.func}.`;
}
}),
"formats/images/line-table": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasLineAt = exports.sourcesInLineTables = void 0;
exports.lineTablesOf = lineTablesOf;
const format_error_1 = require("formats/format-error");
const dwarf_reader_1 = require("formats/images/dwarf-reader");
const elf_1 = require("formats/images/elf");
const source_names_1 = require("formats/images/source-names");
const [EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, SET_COLUMN] = [0, 1, 2, 3, 4, 5];
const [CONST_ADD_PC, FIXED_ADVANCE_PC] = [8, 9];
const [END_SEQUENCE, SET_ADDRESS] = [1, 2];
function readEncoding(header, version) {
    const codeUnit = header.uint(1);
    header.at += version >= 4 ? 2 : 1;
    const [lineBase, lineRange, firstSpecial] = [(header.uint(1) << 24) >> 24, header.uint(1), header.uint(1)];
    const operandCounts = Array.from({ length: firstSpecial - 1 }, () => header.uint(1));
    return { version, codeUnit, lineBase, lineRange, firstSpecial, operandCounts };
}
function runProgram(unit, encoding, wordBytes) {
    const { version, codeUnit, lineBase, lineRange, firstSpecial, operandCounts } = encoding;
    const sequences = [];
    const firstFile = version >= 5 ? 0 : 1;
    let [rows, address, line, column, file] = [[], 0, 1, 0, 1];
    const row = () => ({ address, line, column, file: file - firstFile });
    const stepOf = (opcode) => Math.floor((opcode - firstSpecial) / lineRange) * codeUnit;
    while (!unit.done) {
        const opcode = unit.uint(1);
        if (opcode >= firstSpecial) {
            address += stepOf(opcode);
            line += lineBase + ((opcode - firstSpecial) % lineRange);
            rows.push(row());
        }
        else if (opcode === EXTENDED) {
            const end = unit.leb() + unit.at;
            const extended = unit.uint(1);
            if (extended === SET_ADDRESS)
                address = unit.word(wordBytes);
            if (extended === END_SEQUENCE) {
                sequences.push([...rows, row()]);
                [rows, address, line, column, file] = [[], 0, 1, 0, 1];
            }
            unit.at = end;
        }
        else if (opcode === COPY)
            rows.push(row());
        else if (opcode === ADVANCE_PC)
            address += unit.leb() * codeUnit;
        else if (opcode === ADVANCE_LINE)
            line += unit.leb(true);
        else if (opcode === SET_FILE)
            file = unit.leb();
        else if (opcode === SET_COLUMN)
            column = unit.leb();
        else if (opcode === CONST_ADD_PC)
            address += stepOf(255);
        else if (opcode === FIXED_ADVANCE_PC)
            address += unit.uint(2);
        else
            for (let left = operandCounts[opcode - 1] ?? 0; left > 0; left--)
                unit.leb();
    }
    return sequences;
}
function readTable(unit, section, wordBytes) {
    const version = unit.uint(2);
    if (version < 2 || version > 5)
        throw new format_error_1.FormatError(`DWARF ${version} is not supported`);
    if (version === 5)
        unit.uint(2);
    const header = unit.entry();
    const encoding = readEncoding(header, version);
    return {
        files: (0, source_names_1.filesOfTable)(header, version, section),
        sequences: () => runProgram(unit.rest(), encoding, wordBytes),
    };
}
function lineTablesOf(elf) {
    const section = (wanted) => elf.sections.find(({ name }) => name === wanted)?.data ?? Buffer.of();
    const tables = [];
    for (const all = new dwarf_reader_1.DwarfReader(section('.debug_line')); !all.done;)
        tables.push(readTable(all.entry(), section, (0, elf_1.wordBytesOf)(elf)));
    return tables;
}
const sourcesInLineTables = (elf) => [
    ...new Set(lineTablesOf(elf).flatMap(({ files }) => files)),
];
exports.sourcesInLineTables = sourcesInLineTables;
const hasLineAt = (rows, { address, line }) => rows.some((row, index) => row.line === line && row.address <= address && address <= (rows[index + 1]?.address ?? -1));
exports.hasLineAt = hasLineAt;
}),
"formats/images/source-names": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.filesOfTable = filesOfTable;
const format_error_1 = require("formats/format-error");
const dwarf_reader_1 = require("formats/images/dwarf-reader");
const CONTENT = { path: 1, folder: 2 };
const FORM = { string: 0x08, strp: 0x0e, udata: 0x0f, lineStrp: 0x1f };
const FIXED_SIZES = { 5: 2, 6: 4, 7: 8, 11: 1, 30: 16 };
const under = (folder, path) => !folder || /^(\w:)?[\\/]/.test(path) ? path : `${folder}/${path}`;
function readValue(table, form, section) {
    if (form === FORM.string)
        return table.text();
    if (form === FORM.udata)
        return table.leb();
    if (form === FORM.strp || form === FORM.lineStrp)
        return new dwarf_reader_1.DwarfReader(section(form === FORM.strp ? '.debug_str' : '.debug_line_str'), table.uint(4)).text();
    const size = FIXED_SIZES[form];
    if (size === 1 || size === 2 || size === 4)
        return table.uint(size);
    if (size === undefined)
        throw new format_error_1.FormatError(`form ${form} in a line table is not supported`);
    table.at += size;
    return 0;
}
function readEntries(table, section) {
    const layout = Array.from({ length: table.uint(1) }, () => [table.leb(), table.leb()]);
    const entries = [];
    for (let left = table.leb(); left > 0 && layout.length > 0 && !table.done; left--) {
        const values = new Map(layout.map(([content, form]) => [content, readValue(table, form, section)]));
        entries.push({ path: String(values.get(CONTENT.path)), folder: Number(values.get(CONTENT.folder) ?? 0) });
    }
    return entries;
}
function filesOfTable(table, version, section) {
    if (version === 5) {
        const [workDir = '', ...others] = readEntries(table, section).map(({ path }) => path);
        const folders = [workDir, ...others.map((folder) => under(workDir, folder))];
        return readEntries(table, section).map(({ path, folder }) => under(folders[folder], path));
    }
    const [folders, files] = [[''], []];
    for (let folder = table.text(); folder; folder = table.text())
        folders.push(folder);
    for (let path = table.text(); path; path = table.text()) {
        const [folder] = [table.leb(), table.leb(), table.leb()];
        files.push(under(folders[folder], path));
    }
    return files;
}
}),
"stations/debugger/stop": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.enterStop = enterStop;
exports.describeStop = describeStop;
const expression_1 = require("formats/gdb/expression");
const mi_1 = require("formats/gdb/mi");
const segments_1 = require("formats/images/segments");
const text_1 = require("formats/text/text");
const budget_1 = require("tool/budget");
const core_state_1 = require("stations/diagnosis/core-state");
const expression_2 = require("stations/gdb/mi/expression");
const process_1 = require("stations/gdb/mi/process");
const stack_1 = require("stations/gdb/mi/stack");
const values_1 = require("stations/gdb/mi/values");
const rtos_1 = require("stations/target/rtos");
const gdb_types_1 = require("stations/debugger/gdb-types");
const host_threads_1 = require("stations/debugger/host-threads");
const hosted_program_1 = require("stations/debugger/hosted-program");
const MAX_FRAMES = 8;
const IN_INTERRUPT = { thread: null, in_interrupt: true };
const REASONS = { break_at: 'breakpoint', watch: 'watchpoint', step: 'step' };
const reported = (text) => (/^["{]/.test(text) ? (0, text_1.clip)(text, 300) : (0, expression_1.parseScalar)(text).value);
async function threadOf(gdb, stop, stack, { target, symbols }) {
    const rtos = (0, rtos_1.rtosOf)(symbols);
    const memory = symbols && (0, hosted_program_1.memoryThrough)(gdb, symbols);
    const nameOf = async (thread) => (await rtos?.threadName(thread, new gdb_types_1.GdbTypes(gdb), memory)) ?? (0, segments_1.hexWord)(thread);
    if (target) {
        const { frames, thread } = await (0, core_state_1.lookAt)(target);
        return frames[0]?.handler ? IN_INTERRUPT : { thread: thread ? await nameOf(thread) : null };
    }
    const calls = (name) => stack.some((frame) => frame.function === name);
    if (calls(rtos?.hostedInterrupt))
        return IN_INTERRUPT;
    const hosted = memory && calls(rtos?.threadEntry) && (await rtos?.currentThread(memory));
    if (hosted)
        return { thread: await nameOf(hosted) };
    return { thread: (0, host_threads_1.hostThreadName)((0, mi_1.miText)(stop['thread-id']), await (0, host_threads_1.gdbThreads)(gdb)) };
}
async function atWriter(gdb, frames, { symbols, reader }) {
    const address = frames[0]?.address;
    const [linked, loaded] = [
        symbols?.find('main')?.address,
        await (0, expression_2.evaluateNumber)(gdb, '&main').catch(process_1.unlessRefused),
    ];
    const pc = Number(address) - (linked && loaded ? loaded - linked : 0);
    const writer = address && pc > 0 ? await reader.framesAt([{ address: Number(address), within: pc - 1 }]) : [];
    if (!writer[0]?.file)
        return frames;
    return [...writer, ...frames.filter((frame) => frame.address !== address)];
}
async function enterStop(gdb, { goal }, { reader }) {
    if (goal.kind !== 'watch')
        return undefined;
    const frames = await (0, stack_1.listFrames)(gdb);
    const own = reader.ownFrame(frames);
    if (!own || own === frames[0])
        return undefined;
    await (0, stack_1.selectFrame)(gdb, frames.indexOf(own));
    return own;
}
async function describeStop(gdb, stop, { goal, expressions, hits }, sources, ownFrame) {
    const frames = await (0, stack_1.listFrames)(gdb);
    const reader = new values_1.ValueReader(gdb);
    const share = Math.max(0.02, 0.08 / Math.sqrt(hits));
    const [change, returned] = [(0, mi_1.tupleOf)(stop.value), (0, mi_1.miText)(stop['return-value'])];
    return {
        reason: REASONS[goal.kind],
        ...(await threadOf(gdb, stop, frames, sources)),
        ...(goal.kind === 'watch' && {
            old: reported((0, mi_1.miText)(change.old)),
            new: reported((0, mi_1.miText)(change.new ?? change.value)),
        }),
        ...(returned && { returned: reported(returned) }),
        frames: (goal.kind === 'watch' ? await atWriter(gdb, frames, sources) : frames).slice(0, MAX_FRAMES),
        own_frame: ownFrame,
        locals: (await reader.locals((0, budget_1.bytesOfShare)(share)).catch(process_1.unlessRefused)) ?? {},
        values: await reader.values(expressions, (0, budget_1.bytesOfShare)(share / Math.sqrt(expressions.length || 1))),
        ...reader.remarks,
    };
}
}),
"stations/control/observe": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.sightEnd = sightEnd;
exports.sightCore = sightCore;
exports.observe = observe;
exports.diagnose = diagnose;
const promises_1 = require("node:timers/promises");
const crash_1 = require("stations/debugger/crash");
const locate_1 = require("stations/debugger/locate");
const core_state_1 = require("stations/diagnosis/core-state");
const diagnose_1 = require("stations/diagnosis/diagnose");
const timeout_1 = require("stations/inspection/timeout");
const target_record_1 = require("stations/target-record");
const target_control_1 = require("stations/control/target-control");
const REPORT_PAUSE_MS = 50;
const REPORT_MS = 1000;
async function sightEnd({ boot }, simulator) {
    const exit = await simulator.exit();
    if (exit) {
        const state = exit.code === 0 ? 'exited' : 'crashed';
        return {
            source: 'exit',
            state,
            exit: { ...exit, what: simulator.kind },
            firstFault: boot.firstFault,
        };
    }
    return simulator.off() ? { source: 'none', state: 'off' } : undefined;
}
async function wasResetByServer({ core, arch }) {
    return core.foundAt !== undefined && core.foundAt === (await arch.boot?.resetAddress(core));
}
async function sightCore(held, call) {
    const target = await held.target(call);
    const look = await (0, core_state_1.inspectCore)(target);
    const seen = { source: 'core', target, look, firstFault: held.boot.firstFault };
    if (look.fault)
        return { ...seen, state: 'crashed' };
    if (await target.core.stopped())
        return { ...seen, state: 'halted' };
    return (await wasResetByServer(target))
        ? { ...seen, state: 'unknown', wasResetByServer: true }
        : { ...seen, state: 'running' };
}
async function askTarget(held, isRun, call) {
    try {
        const seen = await (0, target_control_1.controlOf)(held).sight(call);
        const past = isRun && held.boot.hasCrashed ? held.boot.firstFault : undefined;
        if (!past || seen.source !== 'core' || seen.look.fault)
            return seen;
        return { ...seen, state: 'crashed', look: past.state, isPast: true };
    }
    catch (error) {
        if (held.crashes.since((0, target_record_1.readTargetRecord)(held.station).boot_cursor).reports().length > 0)
            return { source: 'none', state: 'unknown' };
        throw error;
    }
}
async function awaitEndOfReport({ log }) {
    for (let end = -1, deadline = Date.now() + REPORT_MS; end !== log.end && Date.now() < deadline;) {
        end = log.end;
        await (0, promises_1.setTimeout)(REPORT_PAUSE_MS);
    }
}
async function observe(held, since, call) {
    const { boot_cursor } = (0, target_record_1.readTargetRecord)(held.station);
    const seen = await askTarget(held, since !== undefined, call);
    const core = seen.source === 'core' ? seen : undefined;
    const isAlive = ['running', 'halted', 'exited'].includes(seen.state);
    if (!isAlive)
        await held.drain();
    const from = since ?? Math.max(boot_cursor, core && isAlive ? held.log.start : 0);
    const countsRebooted = since !== undefined || core?.wasResetByServer;
    const read = () => held.crashes
        .since(from)
        .reports()
        .filter(({ rebooted, isFatal }) => rebooted ? countsRebooted : isFatal || !isAlive || held.boot.entries > 1);
    if (seen.source !== 'exit' && read().some(({ rebooted }) => !rebooted))
        await awaitEndOfReport(held);
    const reports = read();
    const earlier = held.crashes
        .since(from)
        .reports()
        .filter(({ rebooted }) => rebooted);
    return {
        ...seen,
        report: core?.look.fault && !core.isPast ? reports.findLast(({ rebooted }) => !rebooted) : reports[0],
        fatalError: since === undefined ? undefined : held.boot.fatalError,
        repeatedCause: earlier.length > 1 ? earlier.at(-1)?.cause : undefined,
    };
}
async function diagnoseOnce(held, since, call) {
    const observation = await observe(held, since, call);
    const diagnosis = await (0, diagnose_1.diagnosisOf)(observation, held.sources(call), since !== undefined);
    if (!diagnosis.fault && held.parts.simulator?.debuggee)
        return { ...diagnosis, ...(await (0, locate_1.locateProgram)(held, call)) };
    return {
        ...diagnosis,
        fault: diagnosis.fault && (await (0, crash_1.withValues)(held, observation, diagnosis.fault, call)),
    };
}
async function diagnose(held, { since, wait }, call) {
    const diagnosis = await diagnoseOnce(held, since, call).catch(async (error) => {
        if (await held.parts.simulator?.exit())
            return diagnoseOnce(held, since, call);
        throw error;
    });
    if (!wait || diagnosis.fault)
        return diagnosis;
    const cursor = Math.max(wait.cursor, since ?? 0);
    return { ...diagnosis, ...(await (0, timeout_1.explainWait)(held, { ...wait, cursor }, call)) };
}
}),
"stations/debugger/crash": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.withValues = withValues;
const evidence_1 = require("stations/diagnosis/evidence");
const values_1 = require("stations/gdb/mi/values");
const types_1 = require("stations/target/types");
const known_stack_1 = require("stations/debugger/known-stack");
async function objectBehind(held, { arch, symbols }, call, on) {
    if (!call || !arch.faults || !symbols || symbols.functionNames(call.pc).length > 0)
        return undefined;
    const address = call.registers[arch.faults.firstArgument] ?? 0;
    const types = symbols.variableAt(address) && (await held.debugger.types(on));
    const name = await (0, types_1.objectName)(address, symbols, types);
    return name?.includes('+') || symbols.stackAt(address) ? undefined : name;
}
async function withValues(held, evidence, fault, call) {
    if (evidence.source !== 'core')
        return { ...fault, locals: (0, evidence_1.stoppedProgramOf)(evidence)?.locals };
    if (evidence.isPast)
        return fault;
    const { target } = evidence;
    const stack = (0, known_stack_1.stackOfCrash)(evidence, fault);
    const isBadCall = fault.kind !== 'stack_overflow' && stack.activations.length > 1;
    const object = isBadCall
        ? await objectBehind(held, target, stack.activations[0], call).catch(() => undefined)
        : undefined;
    const index = fault.own_frame ? fault.frames.indexOf(fault.own_frame) : -1;
    const locals = index < 0 || stack.activations.length === 0
        ? undefined
        : await held.debugger
            .debuggee(call)
            .then((debuggee) => (0, known_stack_1.inFrameOf)(debuggee, stack, index, values_1.localsOfCrash))
            .catch(() => undefined);
    const reason = object
        ? `${fault.reason}. The call's first argument is ${object}; check that it was initialised`
        : fault.reason;
    return { ...fault, reason, object, locals };
}
}),
"stations/debugger/locate": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.locateProgram = locateProgram;
const diagnose_1 = require("stations/diagnosis/diagnose");
const fault_1 = require("stations/diagnosis/fault");
const stack_1 = require("stations/gdb/mi/stack");
const host_threads_1 = require("stations/debugger/host-threads");
function placeOf(frames, { reader }) {
    const [innermost, ...callers] = frames;
    if (!innermost)
        return {};
    const location = { ...innermost, own_frame: reader.ownFrame(frames) };
    return { location, callers: callers.slice(0, fault_1.MAX_FRAMES - 1) };
}
async function locate(gdb, sources, isHalted) {
    const stoppedIn = await (0, stack_1.listFrames)(gdb);
    if (isHalted)
        return placeOf(stoppedIn, sources);
    const { threads, areSimulated } = await (0, host_threads_1.hostThreads)(gdb, sources);
    if (!areSimulated && threads.length === 1)
        return placeOf(stoppedIn, sources);
    const running = threads.find(({ state }) => state === 'running');
    if (!running)
        return { ...placeOf(stoppedIn, sources), threads: (0, diagnose_1.waitingAmong)(threads) };
    if (areSimulated && running.name === 'idle') {
        const location = running.frames.find((frame) => frame.function === 'idle');
        return {
            location: location && { ...location, own_frame: null },
            note: diagnose_1.NOTES.idle,
            threads: (0, diagnose_1.waitingAmong)(threads),
        };
    }
    const place = placeOf(running.frames, sources);
    return { ...place, thread: running.name, threads: areSimulated ? undefined : (0, diagnose_1.waitingAmong)(threads) };
}
function locateProgram(held, call) {
    const isHalted = held.parts.simulator?.isHalted === true;
    return held.debugger
        .debuggee(call)
        .then((debuggee) => debuggee.look((gdb) => locate(gdb, held.sources(call), isHalted)))
        .catch(() => ({}));
}
}),
"stations/diagnosis/diagnose": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.waitingAmong = exports.NOTES = void 0;
exports.diagnosisOf = diagnosisOf;
const fault_cause_1 = require("formats/console/fault-cause");
const frames_1 = require("stations/target/frames");
const threads_1 = require("stations/target/threads");
const core_state_1 = require("stations/diagnosis/core-state");
const fault_1 = require("stations/diagnosis/fault");
const MAX_THREADS = 12;
exports.NOTES = {
    idle: 'The core is idle: every thread is waiting or has ended.',
    bareSignal: 'For its line, install gdb and build the program with -g.',
    resetByServer: 'The GDB server reset the target when bringup connected, so an earlier crash is no longer in its memory. For OpenOCD, add -c "[target current] configure -event gdb-attach halt" after its other options.',
};
function toWaiting(thread, all) {
    const { function: name = null, file = null, line = null } = thread.place ?? {};
    const held_by = all.find(({ address }) => address === thread.heldBy)?.name;
    return {
        thread: thread.name,
        ready: thread.state === 'ready' || undefined,
        waits_in: thread.waitsIn ?? null,
        on: thread.on,
        held_by,
        function: name,
        file,
        line,
    };
}
const waitingAmong = (threads) => (threads.length > MAX_THREADS ? (0, threads_1.mostTellingFirst)(threads) : threads)
    .filter(({ state, role }) => role !== 'idle' && ['waiting', 'sleeping', 'suspended', 'ready'].includes(state))
    .slice(0, MAX_THREADS)
    .map((thread) => toWaiting(thread, threads));
exports.waitingAmong = waitingAmong;
const locationOf = ([innermost], own_frame) => innermost ? { ...innermost, own_frame } : null;
const stackOf = ({ look }, { reader }) => reader.framesAt(look.frames.slice(0, fault_1.MAX_FRAMES).map(frames_1.codeAddressOf));
async function describeHealthy(seen, sources) {
    const { target, look } = seen;
    const { reader, types } = sources;
    const stack = await stackOf(seen, sources);
    const location = locationOf(stack, reader.ownFrame(stack));
    if ((0, core_state_1.isIdle)(target, look)) {
        const found = await (0, core_state_1.threadsOf)(target, { reader, types: await types?.() }, look.frames);
        return { location, note: exports.NOTES.idle, threads: found && (0, exports.waitingAmong)(found.threads) };
    }
    const thread = look.frames[0]?.handler ? undefined : look.thread;
    return {
        location,
        callers: stack.length > 1 ? stack.slice(1, fault_1.MAX_FRAMES) : undefined,
        thread: thread ? await target.rtos?.threadName(thread) : undefined,
    };
}
async function describeCrashed(seen, fault, sources) {
    if (fault.frames.length > 0)
        return { location: locationOf(fault.frames, fault.own_frame) };
    if (seen.source === 'exit' && seen.exit.what === 'program' && seen.exit.signal)
        return { note: exports.NOTES.bareSignal };
    const stack = seen.source === 'core' ? await stackOf(seen, sources) : [];
    return { location: locationOf(stack, sources.reader.ownFrame(stack)) };
}
async function diagnosisOf(seen, sources, isThorough) {
    const fault = (await (0, fault_1.faultOf)(seen, sources)) ?? (isThorough ? await (0, fault_1.silentOverflow)(seen, sources) : null);
    const found = {
        state: fault && seen.state === 'unknown' ? 'crashed' : seen.state,
        location: null,
        fault,
    };
    if (fault)
        Object.assign(found, await describeCrashed(seen, fault, sources));
    else if (seen.source === 'core')
        Object.assign(found, await describeHealthy(seen, sources));
    if (seen.repeatedCause && !fault)
        found.note = `It has crashed and restarted several times, last with: ${(0, fault_cause_1.describeCause)(seen.repeatedCause)}.`;
    if (seen.source === 'core' && seen.wasResetByServer)
        found.note = exports.NOTES.resetByServer;
    if (seen.source !== 'exit')
        return found;
    return { ...found, exit_code: seen.exit.code ?? undefined, signal: seen.exit.signal ?? undefined };
}
}),
"stations/inspection/timeout": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isIdleForGood = void 0;
exports.explainWait = explainWait;
const promises_1 = require("node:timers/promises");
const source_kinds_1 = require("formats/build-tools/source-kinds");
const printers_1 = require("formats/console/printers");
const text_1 = require("formats/console/text");
const devices_1 = require("jobs/built/devices");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const log_1 = require("stations/console/log");
const gdb_types_1 = require("stations/debugger/gdb-types");
const host_threads_1 = require("stations/debugger/host-threads");
const hosted_program_1 = require("stations/debugger/hosted-program");
const core_state_1 = require("stations/diagnosis/core-state");
const diagnose_1 = require("stations/diagnosis/diagnose");
const explain_1 = require("stations/diagnosis/timeout/explain");
const all_1 = require("stations/target/arch/all");
const frames_1 = require("stations/target/frames");
const rtos_1 = require("stations/target/rtos");
const unwind_1 = require("stations/target/unwind");
const PAUSES_MS = [3, 5, 7, 11, 13, 17, 19, 23];
const HOST_PAUSES_MS = [23, 37];
const LOOK_DEPTH = 12;
const MAX_SOURCES = 500;
const LATER_BYTES = 64 * limits_1.KiB;
function lookOf(frames, reader) {
    return { innermost: frames[0], ownFrames: frames.filter(({ file }) => file && reader.isOwn(file)) };
}
function placeOfLook({ frames }, symbols) {
    const [first] = frames;
    const calls = frames.filter(({ handler }) => handler?.name === first?.handler?.name).slice(0, LOOK_DEPTH);
    const addresses = calls.map(frames_1.codeAddressOf);
    const isReturning = first?.handler && symbols && (0, all_1.architectureOf)(symbols.elf.machine).stacks?.isEpilogue(symbols, first.pc);
    return isReturning && !symbols.functionStartingAt(first.pc)
        ? addresses.with(0, { address: first.pc, within: first.pc - 1 })
        : addresses;
}
function compared(before, after) {
    const keyOf = ({ address, state, place }) => `${address} ${state} ${place?.address}`;
    const earlier = new Set(before.map(keyOf));
    return after.map((thread) => ({ ...thread, isUnchanged: earlier.has(keyOf(thread)) }));
}
function withNodes(state, mainHasReturned, { origin: { build_dir } }) {
    const failedDevices = state.failedDevices.map((device) => ({
        ...device,
        node: build_dir && device.ordinal !== undefined ? (0, devices_1.nodeOfDevice)(build_dir, device.ordinal) : undefined,
    }));
    return { ...state, failedDevices, mainHasReturned };
}
async function printersIn(awaited, symbols, { types, reader }) {
    if (!awaited || !types)
        return [];
    const files = (await types.sourceFiles()).filter((file) => (0, source_kinds_1.isCSource)(file) && reader.isOwn(file));
    return files.slice(0, MAX_SOURCES).flatMap((file) => (0, printers_1.printersOf)(awaited, (0, files_1.readOrEmpty)(file)).map((printer) => ({
        ...printer,
        file,
        isInImage: symbols.hasText(printer.piece) || symbols.hasText(awaited),
        logLevel: (0, rtos_1.rtosOf)(symbols)?.logLevelOf(printer.module ?? ''),
    })));
}
async function watchCore(target, naming, awaited) {
    const { core, symbols, rtos } = target;
    const { reader } = naming;
    const before = await (0, core_state_1.threadsOf)(target, naming);
    const states = [];
    for (const pauseMs of PAUSES_MS)
        states.push(await (0, promises_1.setTimeout)(pauseMs).then(() => (0, core_state_1.lookAt)(target)));
    const { threads, state } = await core.paused(async () => {
        const [threads = [], memory] = [(await (0, core_state_1.threadsOf)(target, naming))?.threads, (0, unwind_1.unwinderOf)(target)];
        return { threads, state: memory && (await rtos?.readState(memory, naming, threads)) };
    });
    const addressesOf = (state) => placeOfLook(state, symbols);
    await reader.prepare(states.flatMap(addressesOf));
    const looks = [];
    for (const look of states)
        looks.push({
            interrupt: look.frames[0]?.handler?.name,
            thread: look.thread,
            ...lookOf(await reader.framesAt(addressesOf(look)), reader),
        });
    const mainHasReturned = threads.some(({ role, state }) => role === 'main' && state === 'ended');
    return {
        looks,
        threads: compared(before?.threads ?? [], threads),
        kernel: state && symbols && withNodes(state, mainHasReturned, symbols),
        overflow: states[0] && (await (0, core_state_1.inspectStacks)(target, states[0])),
        printers: symbols ? await printersIn(awaited, symbols, naming) : [],
    };
}
async function watchProgram(held, awaited, call) {
    const [program, symbols, sources] = [
        await held.debugger.debuggee(call),
        held.debugger.symbols(),
        held.sources(call),
    ];
    const [{ reader }, rtos] = [sources, (0, rtos_1.rtosOf)(symbols)];
    const lists = [];
    for (const pauseMs of HOST_PAUSES_MS) {
        lists.push((await program.look((gdb) => (0, host_threads_1.hostThreads)(gdb, sources))).threads);
        await (0, promises_1.setTimeout)(pauseMs);
    }
    return program.look(async (gdb) => {
        const naming = { reader, types: new gdb_types_1.GdbTypes(gdb) };
        const { threads, areSimulated } = await (0, host_threads_1.hostThreads)(gdb, sources);
        const state = areSimulated
            ? await rtos?.readState((0, hosted_program_1.memoryThrough)(gdb, symbols), naming, threads)
            : undefined;
        const looks = [...lists, threads].map((list) => {
            const { address, frames = [] } = list.find(({ state }) => state === 'running') ?? {};
            const entry = frames.findIndex((frame) => frame.function === rtos?.hostedInterrupt);
            if (entry < 0)
                return { thread: address, ...lookOf(frames, reader) };
            return { interrupt: 'an interrupt', thread: address, ...lookOf(frames.slice(0, entry), reader) };
        });
        return {
            looks,
            threads: compared(lists[0] ?? [], threads),
            kernel: state && withNodes(state, !threads.some(({ role }) => role === 'main'), symbols),
            printers: await printersIn(awaited, symbols, naming),
        };
    });
}
async function watch(held, { awaited }, call) {
    if (held.parts.simulator?.debuggee)
        return watchProgram(held, awaited, call);
    const target = await held.target(call);
    if ((await target.core.stopped()) || !(0, rtos_1.mayHaltToWatch)(held.station.haltToWatch, target.symbols))
        return undefined;
    const { reader, types } = held.sources(call);
    return watchCore(target, { reader, types: await types?.() }, awaited);
}
function unlessOutOfSight(error) {
    if (error instanceof failure_1.Failure)
        return undefined;
    throw error;
}
async function explainWait(held, wait, call) {
    const seen = await watch(held, wait, call).catch(unlessOutOfSight);
    const threads = seen?.kernel && { threads: (0, diagnose_1.waitingAmong)(seen.threads) };
    const later = (0, text_1.cleanConsole)((0, log_1.readConsole)(held.station, wait.cursor, LATER_BYTES).bytes);
    return { ...(0, explain_1.explainTimeout)({ ...wait, ...seen, later }), ...threads };
}
async function askIfIdleForGood(held, call) {
    const symbols = held.symbols();
    const [rtos, { simulator }] = [(0, rtos_1.rtosOf)(symbols), held.parts];
    if (!symbols || !rtos?.knowsEveryWaker || !simulator)
        return false;
    if (simulator.debuggee)
        return (await held.debugger.debuggee(call)).look((gdb) => rtos.isIdleForGood((0, hosted_program_1.memoryThrough)(gdb, symbols)));
    const target = await held.target(call);
    return target.core.paused(async () => {
        const memory = (0, unwind_1.unwinderOf)(target);
        return memory !== undefined && (0, core_state_1.isIdle)(target, await (0, core_state_1.lookAt)(target)) && rtos.isIdleForGood(memory);
    });
}
const isIdleForGood = async (held, call) => (await askIfIdleForGood(held, call).catch(unlessOutOfSight)) === true;
exports.isIdleForGood = isIdleForGood;
}),
"formats/build-tools/source-kinds": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isCompiledSource = exports.isCSource = void 0;
const isCSource = (file) => /\.(c|cc|cpp|cxx)$/.test(file);
exports.isCSource = isCSource;
const isCompiledSource = (file) => /\.(c|cc|cpp|cxx|s)$/i.test(file);
exports.isCompiledSource = isCompiledSource;
}),
"formats/console/printers": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.printersOf = printersOf;
const CALL = /\b(LOG_(?:ERR|WRN|INF|DBG)|printk|printf|puts)\s*\(\s*"((?:[^"\\\n]|\\.)*)"/g;
const MODULE = /\bLOG_MODULE_(?:REGISTER|DECLARE)\s*\(\s*(\w+)/;
const VARYING = /%[-+ #0-9.*]*[hlzjt]*[a-zA-Z%]|\\./;
const TELLING_LENGTH = 6;
function printersOf(text, source) {
    const fits = (piece) => piece.includes(text) || (piece.trim().length >= TELLING_LENGTH && text.includes(piece.trim()));
    return [...source.matchAll(CALL)].flatMap(({ 1: call = '', 2: format = '', index }) => {
        const [piece] = format
            .split(VARYING)
            .filter(fits)
            .sort((a, b) => b.length - a.length);
        if (!piece)
            return [];
        return {
            call,
            format,
            piece,
            line: source.slice(0, index).split('\n').length,
            module: MODULE.exec(source)?.[1],
        };
    });
}
}),
"jobs/built/devices": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.nodeOfDevice = nodeOfDevice;
const node_path_1 = require("node:path");
const devicetree_1 = require("formats/zephyr/devicetree");
const generated_1 = require("jobs/built/generated");
const layout_1 = require("jobs/built/layout");
function nodeOfDevice(buildDir, ordinal) {
    const [imageDir] = (0, layout_1.imageFolders)(buildDir);
    const path = (0, devicetree_1.pathOfOrdinal)((0, generated_1.devicetreeHeader)(imageDir), String(ordinal));
    if (!path)
        return undefined;
    const place = (0, generated_1.readDevicetree)((0, node_path_1.join)(imageDir, 'zephyr/zephyr.dts.pre'))
        .find((node) => node.path === path)
        ?.places.at(-1);
    return { path, file: place?.file, line: place?.line };
}
}),
"stations/diagnosis/timeout/explain": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainTimeout = explainTimeout;
const console_checks_1 = require("stations/diagnosis/timeout/console-checks");
const kernel_checks_1 = require("stations/diagnosis/timeout/kernel-checks");
const CHECKS = [
    kernel_checks_1.interruptStorm,
    kernel_checks_1.blockedInInterrupt,
    kernel_checks_1.deadlock,
    kernel_checks_1.abandonedLock,
    console_checks_1.unsupportedFormat,
    kernel_checks_1.starvation,
    kernel_checks_1.blockedQueue,
    kernel_checks_1.failedDevice,
    console_checks_1.hiddenByLevel,
    console_checks_1.droppedMessages,
    console_checks_1.similarLine,
    kernel_checks_1.nothingLeft,
    console_checks_1.removedPrinter,
    kernel_checks_1.longSleep,
    kernel_checks_1.oldOverflow,
];
const HINTS = ['similar_line', 'long_sleep', 'stack_overflow'];
const MAX_FINDINGS = 3;
const TIMESTAMP = /^\[[\d:.,]+\]/;
function hasNews({ console, quietS, waitedS }) {
    const lines = console
        .trim()
        .split('\n')
        .map((line) => line.replace(TIMESTAMP, '').trim());
    const last = lines.pop();
    return quietS < waitedS / 2 && !!last && !lines.includes(last);
}
function explainTimeout(seen) {
    const snapshot = { looks: [], threads: [], printers: [], ...seen };
    if (seen.awaited && seen.later?.includes(seen.awaited))
        return { causes: [{ kind: 'late', sentence: 'It came just after that.' }], progress: true };
    const causes = CHECKS.flatMap((check) => check(snapshot) ?? []);
    return {
        causes: causes.slice(0, MAX_FINDINGS),
        progress: causes.every(({ kind }) => HINTS.includes(kind)) && hasNews(snapshot),
    };
}
}),
"stations/diagnosis/timeout/console-checks": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.similarLine = exports.unsupportedFormat = exports.removedPrinter = exports.hiddenByLevel = exports.droppedMessages = void 0;
const nearest_1 = require("formats/text/nearest");
const text_1 = require("formats/text/text");
const snapshot_1 = require("stations/diagnosis/timeout/snapshot");
const DROPPED = /--- (\d+) messages dropped ---/g;
const LOG_LEVELS = { LOG_ERR: 1, LOG_WRN: 2, LOG_INF: 3, LOG_DBG: 4 };
const UNSUPPORTED_FORMATS = [
    [/\*float\*|(?<!\d)%[-+#\d.]*l?[efg]/, 'The build cannot print a float; set CONFIG_CBPRINTF_FP_SUPPORT=y.'],
    [
        /(?<!\d)%[-+#\d.]*(?:ll|j)[diux]/,
        'The build cannot print 64-bit numbers; set CONFIG_CBPRINTF_FULL_INTEGRAL=y.',
    ],
];
const withoutNumbers = (text) => text.replace(/-?\d+(?:\.\d+)?/g, '0');
const DIFFERENCES = [
    ['upper and lower case', (text) => text.toLowerCase()],
    ['spaces', (text) => text.replace(/\s/g, '')],
    ['numbers', withoutNumbers],
];
const SHOWN_LENGTH = 160;
const droppedMessages = ({ console }) => {
    const dropped = [...console.matchAll(DROPPED)].reduce((sum, [, count]) => sum + Number(count), 0);
    if (dropped === 0)
        return undefined;
    const sentence = `The log dropped ${dropped} messages; raise CONFIG_LOG_BUFFER_SIZE, or set CONFIG_LOG_MODE_IMMEDIATE=y.`;
    return { kind: 'log_dropped', sentence, dropped };
};
exports.droppedMessages = droppedMessages;
function isHidden({ call, logLevel }) {
    const level = LOG_LEVELS[call];
    return level !== undefined && (logLevel === undefined ? call === 'LOG_DBG' : logLevel < level);
}
const hiddenByLevel = ({ printers }) => {
    const hidden = printers.some(({ isInImage }) => isInImage) ? undefined : printers.find(isHidden);
    if (!hidden)
        return undefined;
    const { call, module = 'its module', logLevel } = hidden;
    const cure = logLevel === 0
        ? `set CONFIG_LOG=y, and give ${module} a level`
        : `raise the level of ${module} to ${call.replace('LOG', 'LOG_LEVEL')}`;
    return {
        kind: 'log_level',
        sentence: `The log level hides the ${call}${(0, snapshot_1.at)(hidden)}; ${cure}.`,
        module: hidden.module,
        ...(0, snapshot_1.factsOf)(hidden),
    };
};
exports.hiddenByLevel = hiddenByLevel;
const removedPrinter = ({ printers }) => {
    const [removed] = printers;
    if (!removed || printers.some((printer) => printer.isInImage || isHidden(printer)))
        return undefined;
    const sentence = `The ${removed.call}${(0, snapshot_1.at)(removed)} is not in the image: an option leaves it out, or no path leads to it.`;
    return { kind: 'not_in_image', sentence, ...(0, snapshot_1.factsOf)(removed) };
};
exports.removedPrinter = removedPrinter;
const unsupportedFormat = ({ console, awaited, printers }) => {
    for (const [pattern, cause] of UNSUPPORTED_FORMATS) {
        const lines = console.split('\n').filter((line) => pattern.test(line));
        const blanked = lines.map((line) => withoutNumbers(line.split(pattern).join('0')));
        const nearest = awaited && lines[blanked.indexOf((0, nearest_1.nearestLine)(withoutNumbers(awaited), blanked, 0.3) ?? '')];
        if (!nearest)
            continue;
        const printed = (0, text_1.clip)(nearest.trim(), SHOWN_LENGTH);
        const printer = printers.find(({ isInImage, format }) => isInImage && pattern.test(format));
        return {
            kind: 'format',
            sentence: `The console has "${printed}"${printer ? `, from the ${printer.call}${(0, snapshot_1.at)(printer)}` : ''}. ${cause}`,
            printed,
            ...(0, snapshot_1.factsOf)(printer),
        };
    }
    return undefined;
};
exports.unsupportedFormat = unsupportedFormat;
const similarLine = (snapshot) => {
    const { console, awaited } = snapshot;
    if (!awaited || console.includes(awaited) || (0, exports.unsupportedFormat)(snapshot))
        return undefined;
    const lines = console.split('\n');
    const isAlike = (line, same) => same(line).includes(same(awaited));
    const [difference, same] = DIFFERENCES.find(([, same]) => lines.some((line) => isAlike(line, same))) ?? [];
    const nearest = same ? lines.findLast((line) => isAlike(line, same)) : (0, nearest_1.nearestLine)(awaited, lines, 0.3);
    if (!nearest)
        return undefined;
    const printed = (0, text_1.clip)(nearest.trim(), SHOWN_LENGTH);
    return {
        kind: 'similar_line',
        sentence: `The nearest line is "${printed}"${difference ? `, which differs in ${difference}` : ''}.`,
        printed,
    };
};
exports.similarLine = similarLine;
}),
"stations/diagnosis/timeout/snapshot": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.at = exports.factsOf = void 0;
const factsOf = (place) => ({
    file: place?.file ?? undefined,
    line: place?.line ?? undefined,
});
exports.factsOf = factsOf;
const at = (place) => (place?.function ? ` in ${place.function}` : '') + (place?.file ? ` at ${place.file}:${place.line}` : '');
exports.at = at;
}),
"stations/diagnosis/timeout/kernel-checks": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.oldOverflow = exports.longSleep = exports.nothingLeft = exports.failedDevice = exports.blockedQueue = exports.starvation = exports.abandonedLock = exports.deadlock = exports.blockedInInterrupt = exports.interruptStorm = void 0;
const overflow_1 = require("stations/target/overflow");
const threads_1 = require("stations/target/threads");
const snapshot_1 = require("stations/diagnosis/timeout/snapshot");
const STORM_SHARE = 0.85;
const MAX_NAMED = 3;
const isBlocked = ({ state, isUnchanged }) => isUnchanged && (state === 'waiting' || state === 'sleeping');
const callOf = ({ waitsIn, on }) => `${waitsIn ?? 'a wait'}${on ? `(${on})` : ''}`;
function placeAmong(looks) {
    const stacks = looks.flatMap(({ ownFrames }) => (ownFrames?.length ? [ownFrames] : []));
    const [first] = stacks;
    if (!first)
        return looks[0]?.innermost;
    const seenIn = (frame) => stacks.flatMap((frames) => frames.find((other) => other.function === frame.function) ?? []);
    const places = first.map(seenIn).find((seen) => seen.length === stacks.length) ?? first.slice(0, 1);
    return places.toSorted((a, b) => (b.line ?? 0) - (a.line ?? 0))[0];
}
const interruptStorm = ({ looks }) => {
    const interrupt = looks.find((look) => look.interrupt)?.interrupt;
    const inside = looks.filter((look) => look.interrupt === interrupt);
    if (!interrupt || inside.length < STORM_SHARE * looks.length)
        return undefined;
    const place = placeAmong(inside);
    return {
        kind: 'interrupt_storm',
        sentence: `The core was in ${interrupt} at ${inside.length} of ${looks.length} looks${(0, snapshot_1.at)(place) && `,${(0, snapshot_1.at)(place)}`}. It fires without end because its source is not cleared, or its handler never returns.`,
        interrupt,
        ...(0, snapshot_1.factsOf)(place),
    };
};
exports.interruptStorm = interruptStorm;
const blockedInInterrupt = ({ threads, kernel }) => {
    const calls = kernel?.blockingCalls ?? [];
    const lock = calls.find(({ call }) => call === 'k_mutex_lock');
    const idle = threads.find(({ role }) => role === 'idle');
    const proven = idle && threads.find(({ heldBy }) => heldBy === idle.address);
    const isSuspect = lock && (0, threads_1.inCycles)(threads.filter(isBlocked)).length === 0;
    const locked = proven ??
        (isSuspect ? threads.find((thread) => isBlocked(thread) && thread.waitsIn === lock.call) : undefined);
    const victim = threads.find((thread) => thread.isBlockedByInterrupt && thread.isUnchanged);
    if (!locked && !victim)
        return undefined;
    const culprit = locked ? lock : (calls.find(({ call }) => call === victim?.waitsIn) ?? calls[0]);
    const on = (locked ?? victim)?.on;
    const what = locked
        ? `${on ? `The mutex ${on}` : 'A mutex'} was ${proven ? '' : 'probably '}locked`
        : `A wait${on ? ` for ${on}` : ''} was begun`;
    const where = culprit
        ? `: ${culprit.handler} calls ${culprit.call}${(0, snapshot_1.at)({ ...culprit.place, function: null })}.`
        : '. CONFIG_ASSERT=y stops at the line.';
    return {
        kind: 'blocked_in_interrupt',
        sentence: `${what} in an interrupt${where} A handler may not block; hand the work to a thread or a work queue.`,
        on,
        handler: culprit?.handler,
        ...(0, snapshot_1.factsOf)(culprit?.place),
    };
};
exports.blockedInInterrupt = blockedInInterrupt;
const deadlock = ({ threads }) => {
    const cycle = (0, threads_1.inCycles)(threads.filter(isBlocked));
    if (cycle.length === 0)
        return undefined;
    const nameOf = (address) => threads.find((thread) => thread.address === address)?.name;
    const waits = cycle
        .slice(0, MAX_NAMED)
        .map((thread) => `${thread.name} waits for ${thread.on ?? 'a lock'} of ${nameOf(thread.heldBy)}${(0, snapshot_1.at)(thread.place)}`);
    return {
        kind: 'deadlock',
        sentence: `Deadlock: ${waits.join('; ')}.`,
        threads: cycle.map(({ name }) => name),
        ...(0, snapshot_1.factsOf)(cycle[0]?.place),
    };
};
exports.deadlock = deadlock;
const abandonedLock = ({ threads }) => {
    const isAlive = (owner) => threads.some(({ address, state }) => address === owner && state !== 'ended');
    const waiter = threads.find((thread) => isBlocked(thread) && thread.heldBy !== undefined && !isAlive(thread.heldBy));
    if (!waiter)
        return undefined;
    return {
        kind: 'abandoned_lock',
        sentence: `${waiter.name} waits in ${callOf(waiter)}${(0, snapshot_1.at)(waiter.place)}, and the thread that holds it has ended.`,
        thread: waiter.name,
        on: waiter.on,
        ...(0, snapshot_1.factsOf)(waiter.place),
    };
};
exports.abandonedLock = abandonedLock;
const starvation = ({ threads, looks, kernel }) => {
    const looksAt = ({ address }) => looks.filter(({ thread, interrupt }) => thread === address && !interrupt);
    const [hog] = threads.toSorted((a, b) => looksAt(b).length - looksAt(a).length);
    const starved = threads.filter((thread) => thread.state === 'ready' &&
        thread.isUnchanged &&
        thread.role !== 'idle' &&
        looksAt(thread).length === 0);
    const wasIdle = threads.some((thread) => thread.role === 'idle' && looksAt(thread).length > 0);
    if (!kernel || !hog || starved.length === 0 || wasIdle || looksAt(hog).length === 0)
        return undefined;
    const ranked = ({ name, priority }) => priority === undefined ? name : `${name} (priority ${priority})`;
    const place = placeAmong(looksAt(hog));
    return {
        kind: 'starved',
        sentence: `${ranked(hog)} keeps the core${(0, snapshot_1.at)(place)}, so ${starved.slice(0, MAX_NAMED).map(ranked).join(', ')} cannot run. Let it sleep or wait there.`,
        thread: hog.name,
        starved: starved.slice(0, MAX_NAMED).map(({ name }) => name),
        ...(0, snapshot_1.factsOf)(place),
    };
};
exports.starvation = starvation;
const blockedQueue = ({ threads, kernel }) => {
    for (const { thread: address, backlog } of kernel?.workers ?? []) {
        const thread = threads.find((other) => other.address === address);
        if (!thread || !isBlocked(thread) || thread.isBlockedByInterrupt || !backlog?.length)
            continue;
        const waiting = backlog.slice(0, MAX_NAMED);
        return {
            kind: 'blocked_queue',
            sentence: `A work item blocks ${thread.name} in ${callOf(thread)}${(0, snapshot_1.at)(thread.place)}, so ${waiting.join(', ')} cannot run.`,
            thread: thread.name,
            backlog: waiting,
            ...(0, snapshot_1.factsOf)(thread.place),
        };
    }
    return undefined;
};
exports.blockedQueue = blockedQueue;
const failedDevice = ({ kernel }) => {
    const failed = kernel?.failedDevices ?? [];
    const device = failed.find(({ error }) => error !== '-ENODEV') ?? failed[0];
    if (!device)
        return undefined;
    const { name, error, node } = device;
    const others = failed
        .filter((other) => other !== device)
        .slice(0, MAX_NAMED)
        .map((other) => other.name);
    return {
        kind: 'device_failed',
        sentence: `The device ${node?.path ?? name}${(0, snapshot_1.at)(node)} failed to initialise, with ${error}.${others.length > 0 ? ` So did ${others.join(', ')}.` : ''}`,
        node: node?.path ?? name,
        error,
        ...(0, snapshot_1.factsOf)(node),
    };
};
exports.failedDevice = failedDevice;
const nothingLeft = ({ kernel, threads }) => {
    if (!kernel?.mainHasReturned || kernel.wakeSource === 'timer')
        return undefined;
    if (threads.some(({ role, state }) => role !== 'idle' && (state === 'running' || state === 'ready')))
        return undefined;
    const rest = kernel.wakeSource === 'nothing'
        ? 'nothing is left that could run'
        : 'only an interrupt could make anything run';
    return { kind: 'main_returned', sentence: `main has returned, and ${rest}.` };
};
exports.nothingLeft = nothingLeft;
const longSleep = ({ threads, kernel, waitedS }) => {
    for (const { thread: address, atS, inS } of kernel?.alarms ?? []) {
        const thread = threads.find((other) => other.address === address);
        if (thread?.state !== 'sleeping' || !thread.ownFrame || inS <= Math.max(1, waitedS))
            continue;
        const until_s = Math.round(atS);
        const sentence = `${thread.name} sleeps${(0, snapshot_1.at)(thread.ownFrame)} until an uptime of ${until_s} s.`;
        return { kind: 'long_sleep', sentence, thread: thread.name, until_s, ...(0, snapshot_1.factsOf)(thread.ownFrame) };
    }
    return undefined;
};
exports.longSleep = longSleep;
const oldOverflow = ({ overflow }) => overflow?.mayBeOld ? { kind: 'stack_overflow', sentence: `${(0, overflow_1.describeOverflow)(overflow)}.` } : undefined;
exports.oldOverflow = oldOverflow;
}),
"stations/control/target-control": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.controlOf = controlOf;
const board_1 = require("stations/control/board");
const emulator_1 = require("stations/control/emulator");
const program_1 = require("stations/control/program");
function controlOf(held) {
    const { simulator, probe } = held.parts;
    if (!simulator)
        return (0, board_1.boardControl)(held);
    return probe ? (0, emulator_1.emulatorControl)(held, simulator, probe) : (0, program_1.programControl)(held, simulator);
}
}),
"stations/control/board": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.blameSleep = blameSleep;
exports.boardControl = boardControl;
const failure_1 = require("system/failure");
const capabilities_1 = require("stations/capabilities");
const rtos_1 = require("stations/target/rtos");
const boot_1 = require("stations/control/boot");
const observe_1 = require("stations/control/observe");
const LIVE_LOOK_MS = 500;
const HALTING_LOOK_MS = 2000;
async function staysInHandler({ core, arch }, mayBeInterrupt) {
    const first = await arch.faults?.activeHandler?.(core);
    if (!first || (first.kind === 'interrupt' && !mayBeInterrupt))
        return false;
    return first.name === (await arch.faults?.activeHandler?.(core))?.name;
}
async function deservesLook(held, look, call) {
    const { probe } = held.parts;
    const waited = look === 'last' ? Infinity : Date.now() - (held.boot.lookedAt ?? 0);
    if (!probe || waited < LIVE_LOOK_MS || (look === 'incidental' && !probe.inUse))
        return false;
    try {
        const target = await held.target(call);
        const mayHalt = look === 'last' || (0, rtos_1.mayHaltToWatch)(held.station.haltToWatch, target.symbols);
        const canAskLive = target.core.readsLive && target.arch.faults?.activeHandler;
        if (!canAskLive && (!mayHalt || waited < HALTING_LOOK_MS))
            return false;
        held.boot.lookedAt = Date.now();
        return target.arch.faults?.activeHandler ? await staysInHandler(target, mayHalt) : true;
    }
    catch {
        held.boot.lookedAt = Date.now();
        return false;
    }
}
const LINK_FAILURES = ['STATION_UNREACHABLE', 'STATION_TIMEOUT', 'STATION_ERROR', 'MEMORY_ERROR'];
function blameSleep(error, firmware) {
    const failure = (0, failure_1.toFailure)(error);
    const { code, message, details } = failure;
    const option = firmware?.main.facts?.sleepDebugOption;
    if (!option || !LINK_FAILURES.includes(code))
        return failure;
    const advice = `This chip drops its debugger when it sleeps, unless the build has ${option}=y.`;
    return new failure_1.Failure(code, `${message} ${advice}`, details);
}
function boardControl(held) {
    const { probe, flasher } = held.parts;
    const rethrow = (error, firmware = held.firmware()) => {
        throw blameSleep(error, firmware);
    };
    return {
        load: (...args) => (0, boot_1.loadThroughCore)(held, ...args),
        async followCommand(firmware, request, call) {
            if (!probe)
                return undefined;
            try {
                await probe.attach(call);
            }
            catch (error) {
                if (call.signal.aborted || 'erased' in (0, failure_1.toFailure)(error).details)
                    throw error;
                return blameSleep(error, firmware);
            }
            return (0, boot_1.startOnCore)(held, firmware, {}, request, call).catch((error) => rethrow(error, firmware));
        },
        async restart({ staysHalted }, call) {
            if (!probe)
                throw (0, capabilities_1.unsupported)(held.station, 'reset');
            const image = held.symbols() && held.firmware()?.main;
            await (0, boot_1.restartCore)(held, { image, isLoadable: !flasher?.isCommand, rewritesRam: true, staysHalted }, call);
            return true;
        },
        identify: async (call) => (probe ? (0, boot_1.identifyCore)(probe, call).catch(rethrow) : 'unknown'),
        sight: async (call) => probe ? (0, observe_1.sightCore)(held, call).catch(rethrow) : { source: 'none', state: 'unknown' },
        deservesLook: (look, call) => deservesLook(held, look, call),
        isIdle: async () => false,
    };
}
}),
"stations/control/boot": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.startOnCore = startOnCore;
exports.loadThroughCore = loadThroughCore;
exports.restartCore = restartCore;
exports.identifyCore = identifyCore;
const core_1 = require("stations/parts/core");
const entry_1 = require("stations/target/entry");
const ram_1 = require("stations/target/ram");
const target_1 = require("stations/target/target");
const target_record_1 = require("stations/target-record");
const start_check_1 = require("stations/control/start-check");
const traps_1 = require("stations/control/traps");
async function needsDebugger(target, { pc }, isLoadable) {
    const { core, arch } = target;
    if (!core.control)
        return false;
    if (await (0, ram_1.isInRam)(target, pc))
        return true;
    if (!isLoadable || core.isEmulated)
        return isLoadable && !arch.boot;
    const flash = ((await core.memoryMap?.()) ?? []).filter(({ type }) => type === 'flash');
    return flash.length > 0 && !flash.some(({ start, length }) => pc >= start && pc < start + length);
}
async function routeTo(target, { image, stored, isLoadable }) {
    const resetPc = await (0, core_1.programCounter)(target.core);
    const entry = (0, entry_1.entryOf)(image, stored, target.arch);
    if ((0, entry_1.contains)((0, entry_1.codeOf)(image, stored), resetPc))
        return { by: 'reset', entry };
    if (entry && (await needsDebugger(target, entry, isLoadable)))
        return { by: 'debugger', entry };
    return { by: 'other_code', entry, resetPc };
}
async function enterByDebugger({ core, arch }, { pc, table }) {
    if (table)
        await arch.boot?.useTable(core, table);
    await core.control?.setRegister('PC', BigInt(pc));
}
async function prepareConsole(held, { core }, call) {
    await held.parts.console?.beforeBoot?.(core);
    await held.consoleTrouble(call);
    await held.markBoot();
}
async function startOnCore(held, firmware, written, request, call) {
    const { main: image } = firmware;
    const blind = await held.target(call);
    await blind.core.resetAndHalt();
    const verified = request.verify && (await (0, start_check_1.readBack)(blind, written, call));
    await held.setFirmware(firmware);
    const target = (0, target_1.targetOf)(blind.core, held.symbols());
    const { core } = target;
    const placed = {
        image,
        stored: image.isPlaced ? image.segments : (written.segments ?? []),
        isLoadable: written.segments !== undefined,
    };
    const route = await routeTo(target, placed);
    if (route.by === 'debugger') {
        for (const { address, data } of placed.isLoadable ? [] : placed.stored)
            await core.write?.(address, data);
        await enterByDebugger(target, route.entry);
    }
    await prepareConsole(held, target, call);
    const canTell = placed.stored.length > 0 && held.station.startTimeoutS > 0;
    let isChecked = route.by !== 'other_code' && verified;
    if (route.by === 'other_code' && canTell) {
        isChecked = (await (0, start_check_1.awaitEntry)(held, target, placed, route, call))
            ? await (0, start_check_1.confirmContent)(target, placed, call)
            : verified;
    }
    else if (route.by !== 'other_code' && request.verify && !verified)
        isChecked = await (0, start_check_1.confirmContent)(target, placed, call);
    const isAhead = route.by === 'other_code' ? !canTell : request.staysHalted === true;
    await (0, traps_1.setTraps)(held, target, route.entry && { pc: route.entry.pc, isAhead });
    if (request.staysHalted)
        await core.halt().then(() => (0, target_record_1.updateTargetRecord)(held.station, { halted: true }));
    else
        await core.resume();
    return { verified, image_checked: isChecked };
}
async function loadThroughCore(held, flasher, firmware, request, call) {
    (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
    return startOnCore(held, firmware, await flasher.flash(firmware, request, call), request, call);
}
async function restartCore(held, restart, call) {
    const { image, isLoadable, rewritesRam, staysHalted } = restart;
    const target = await held.target(call);
    await target.core.resetAndHalt();
    const route = image?.isPlaced
        ? await routeTo(target, { image, stored: image.segments, isLoadable })
        : undefined;
    if (image && route?.by === 'debugger') {
        for (const { address, data } of rewritesRam ? image.segments : [])
            await target.core.write?.(address, data);
        await enterByDebugger(target, route.entry);
    }
    await prepareConsole(held, target, call);
    await (0, traps_1.setTraps)(held, target, route?.entry && { pc: route.entry.pc, isAhead: route.by === 'other_code' });
    if (staysHalted)
        (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
    else
        await target.core.resume();
}
async function identifyCore(probe, call) {
    if (probe.identify)
        return probe.identify(call);
    const { core, arch } = (0, target_1.targetOf)(await probe.attach(call), undefined);
    return (await arch.nameCore?.(core)) ?? arch.machine;
}
}),
"stations/target/entry": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.contains = void 0;
exports.codeOf = codeOf;
exports.entryOf = entryOf;
const elf_1 = require("formats/images/elf");
const segments_1 = require("formats/images/segments");
const TABLE_SYMBOLS = ['_vector_table', '__Vectors', '__vector_table', 'g_pfnVectors'];
const contains = (segments, address) => segments.some((segment) => address >= segment.address && address < (0, segments_1.endOf)(segment));
exports.contains = contains;
function codeOf({ elf }, stored) {
    const code = elf?.sections.filter(({ executable, data }) => executable && data.length > 0) ?? [];
    return code.length > 0 ? code : stored;
}
function entryOf(image, stored, { boot }) {
    const { elf } = image;
    const named = boot && elf?.symbols().find(({ name }) => TABLE_SYMBOLS.includes(name))?.address;
    const start = named ?? Math.min(...codeOf(image, stored).map(({ address }) => address));
    const home = stored.find((segment) => (0, exports.contains)([segment], start));
    const fromTable = home && boot?.entryOf({ address: start, data: home.data.subarray(start - home.address) });
    return fromTable ?? (elf && { pc: (0, elf_1.withoutThumbBit)(elf.entry, elf.machine) });
}
}),
"stations/control/start-check": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.confirmContent = confirmContent;
exports.awaitEntry = awaitEntry;
exports.readBack = readBack;
const promises_1 = require("node:timers/promises");
const fault_cause_1 = require("formats/console/fault-cause");
const segments_1 = require("formats/images/segments");
const failure_1 = require("system/failure");
const limits_1 = require("system/limits");
const image_1 = require("stations/images/image");
const core_1 = require("stations/parts/core");
const entry_1 = require("stations/target/entry");
const target_record_1 = require("stations/target-record");
const STRIDE_BYTES = 32 * limits_1.KiB;
const LOOK_MS = 20;
const SAMPLE_MS = 100;
async function firstDifference(core, segments, { signal }) {
    for (const { address, data } of segments.flatMap((segment) => [...(0, segments_1.piecesOf)(segment, STRIDE_BYTES)])) {
        signal.throwIfAborted();
        const found = await core.read(address, data.length);
        if (!found.equals(data))
            return address + data.findIndex((byte, index) => byte !== found[index]);
    }
    return undefined;
}
function notStarted({ image }, why) {
    return new failure_1.Failure('IMAGE_NOT_STARTED', `${image.path} was flashed, but ${why}.`);
}
async function confirmContent({ core }, placed, call) {
    const { image, stored } = placed;
    if (!(0, entry_1.contains)(stored, await (0, core_1.programCounter)(core)))
        return false;
    const at = await firstDifference(core, image.format === 'elf' ? stored.map(image_1.withoutPadding) : stored, call).then((address) => ({ address }), core_1.unlessUnmapped);
    if (at?.address === undefined)
        return at !== undefined;
    throw notStarted(placed, `the target starts other firmware, which differs from it at ${(0, segments_1.hexWord)(at.address)}. Check that the flash command reaches this board, and that no bootloader puts another image back`);
}
function whyOutside({ stored }, resetPc) {
    const [first, last] = [stored[0], stored.at(-1)];
    const range = first && last ? ` (${(0, segments_1.hexWord)(first.address)} to ${(0, segments_1.hexWord)((0, segments_1.endOf)(last))})` : '';
    return `a reset starts the core at ${(0, segments_1.hexWord)(resetPc)}, outside the image${range}`;
}
const REMEDY = "Link it for the boot address, or flash its bootloader too (sysbuild does), and sign it with that bootloader's key";
async function isCaughtInImage({ core, arch }, { image, stored }) {
    const registers = await core.paused(() => core.registers());
    const link = arch.stacks?.registers[arch.stacks.link]?.map((name) => registers[name]) ?? [];
    return [registers.PC, ...link].some((value) => (0, entry_1.contains)((0, entry_1.codeOf)(image, stored), Number(value)));
}
async function awaitEntry(held, target, placed, { entry, resetPc }, call) {
    const { core, arch } = target;
    const code = arch.boot && (await (0, core_1.readIfMapped)(core, resetPc, 4));
    if (arch.boot && (!code || code.every((byte) => byte === code[0]) || resetPc === 0))
        throw notStarted(placed, `${whyOutside(placed, resetPc)}, where there is no firmware. ${REMEDY}`);
    const remove = entry &&
        (await core.control?.addBreakpoint({ kind: 'code', address: entry.pc, length: arch.breakpointBytes }));
    const { startTimeoutS } = held.station;
    try {
        await core.resume();
        for (const deadline = Date.now() + startTimeoutS * 1000; Date.now() < deadline;) {
            const pause = AbortSignal.timeout(remove ? LOOK_MS : SAMPLE_MS);
            await (remove ? core.control?.waitForStop(pause).catch(() => { }) : (0, promises_1.setTimeout)(SAMPLE_MS));
            call.signal.throwIfAborted();
            if (await held.parts.simulator?.exit())
                break;
            if (remove
                ? (await core.stopped()) && (await (0, core_1.programCounter)(core)) === entry?.pc
                : await isCaughtInImage(target, placed))
                return remove !== undefined;
            if (remove && (await core.stopped()))
                break;
            const refusal = held.crashes
                .since((0, target_record_1.readTargetRecord)(held.station).boot_cursor)
                .reports()
                .find(({ cause }) => cause.kind === 'image_refused');
            if (refusal)
                throw notStarted(placed, `it does not run. ${(0, fault_cause_1.describeCause)(refusal.cause)}`);
        }
    }
    finally {
        await remove?.().catch(() => { });
    }
    throw notStarted(placed, `${whyOutside(placed, resetPc)}, and that code did not start it in ${startTimeoutS} s. ${REMEDY}. A slow bootloader needs a longer start_timeout`);
}
async function readBack({ core }, { segments, verified = false }, call) {
    if (!segments)
        return verified;
    const at = await firstDifference(core, segments, call);
    if (at === undefined)
        return true;
    throw new failure_1.Failure('VERIFY_FAILED', `The target holds other data than the image at ${(0, segments_1.hexWord)(at)}, and stays halted. Check that the flash is not protected, and that the server knows the chip.`);
}
}),
"stations/control/traps": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.setTraps = setTraps;
exports.removeTraps = removeTraps;
const core_state_1 = require("stations/diagnosis/core-state");
const core_1 = require("stations/parts/core");
const rtos_1 = require("stations/target/rtos");
const MAX_BOOTS = 1000;
async function setTrap(held, target, address, onHit) {
    const { core, arch } = target;
    const remove = await core.control?.addBreakpoint({ kind: 'code', address, length: arch.breakpointBytes }, onHit);
    if (remove)
        held.boot.traps.set(address, remove);
}
async function trapFaults(held, target) {
    const { core, arch, rtos } = target;
    const { boot } = held;
    const remember = async () => {
        const state = boot.firstFault ? undefined : await (0, core_state_1.lookAt)(target);
        if (state?.fault)
            boot.firstFault = { state, overflow: core.isEmulated ? await (0, core_state_1.inspectStacks)(target, state) : undefined };
    };
    const handlers = (await arch.faults?.handlerAddresses?.(core).catch(core_1.unlessUnmapped)) ?? [];
    for (const address of core.isEmulated ? handlers : handlers.slice(0, 1))
        await setTrap(held, target, address, remember);
    const fatalError = held.isTrapping ? rtos?.fatalError : undefined;
    if (fatalError === undefined)
        return;
    await setTrap(held, target, fatalError, async () => {
        await remember();
        if (boot.firstFault)
            await held.noteFault();
    });
}
async function trapEntry(held, target, entry, isBefore) {
    const { core } = target;
    const { boot } = held;
    const arm = () => setTrap(held, target, entry, () => enter(true));
    const enter = async (isAtEntry) => {
        if (boot.firstFault)
            await held.noteFault();
        await held.note({ kind: 'entry' });
        if (isAtEntry)
            await core.control?.step();
        if (held.isTrapping && ++boot.entries < MAX_BOOTS)
            await arm();
    };
    await core.paused(async () => (isBefore ? arm() : enter((await (0, core_1.programCounter)(core)) === entry)));
}
async function setTraps(held, target, entry) {
    if (held.isTrapping && entry && target.core.control)
        await trapEntry(held, target, entry.pc, entry.isAhead);
    if (held.isTrapping || target.core.isEmulated)
        await trapFaults(held, target);
}
async function removeTraps({ boot: { traps }, station }, { core, arch, symbols }) {
    if (core.isEmulated)
        return true;
    const removeAll = async () => {
        for (const remove of traps.values())
            await remove();
        traps.clear();
        return !arch.faults?.activeHandler || (await arch.faults.activeHandler(core)) !== undefined;
    };
    const staysRunning = core.control?.unbreaksLive && !(0, rtos_1.mayHaltToWatch)(station.haltToWatch, symbols);
    return staysRunning ? core.together(removeAll) : core.paused(removeAll);
}
}),
"stations/control/emulator": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.emulatorControl = emulatorControl;
const limits_1 = require("system/limits");
const core_state_1 = require("stations/diagnosis/core-state");
const core_1 = require("stations/parts/core");
const boot_1 = require("stations/control/boot");
const observe_1 = require("stations/control/observe");
const CARRIED_BYTES = 4 * limits_1.MiB;
function memoryOf({ core }, { elf }) {
    const sections = elf?.sections.filter(({ allocated, size }) => allocated && size > 0 && size <= CARRIED_BYTES);
    const kept = (sections ?? []).filter(({ writable, data, address, loadAddress }) => !writable || data.length === 0 || address !== loadAddress);
    return core.paused(async () => {
        const segments = [];
        for (const { address, size } of kept)
            segments.push({ address, data: (await (0, core_1.readIfMapped)(core, address, size)) ?? Buffer.of() });
        return segments;
    });
}
async function isAsleep(target) {
    const look = await (0, core_state_1.lookAt)(target);
    const [innermost] = look.frames;
    if (target.rtos?.idleStack || !innermost || innermost.handler)
        return (0, core_state_1.isIdle)(target, look);
    return target.symbols !== undefined && target.arch.followsSleep?.(target.symbols, innermost.pc) === true;
}
function emulatorControl(held, emulator, probe) {
    return {
        load: (...args) => (0, boot_1.loadThroughCore)(held, ...args),
        async restart({ keepsMemory = true, staysHalted }, call) {
            const firmware = held.firmware();
            if (!firmware)
                return false;
            const image = firmware.main;
            const carried = keepsMemory && !emulator.off() ? await memoryOf(await held.target(call), image) : [];
            await held.consoleTrouble(call);
            const written = await held.parts.flasher?.flash(firmware, { verify: false }, call);
            const core = await probe.attach(call);
            for (const { address, data } of carried)
                await core.write?.(address, data).catch(core_1.unlessUnmapped);
            await (0, boot_1.restartCore)(held, { image, isLoadable: written?.segments !== undefined, staysHalted }, call);
            return true;
        },
        identify: (call) => (0, boot_1.identifyCore)(probe, call),
        async sight(call) {
            try {
                return (await (0, observe_1.sightEnd)(held, emulator)) ?? (await (0, observe_1.sightCore)(held, call));
            }
            catch (error) {
                return (await (0, observe_1.sightEnd)(held, emulator)) ?? Promise.reject(error);
            }
        },
        deservesLook: async () => true,
        isIdle: (call) => held
            .target(call)
            .then(isAsleep)
            .catch(() => false),
    };
}
}),
"stations/control/program": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.programControl = programControl;
const observe_1 = require("stations/control/observe");
function programControl(held, program) {
    const trap = (error) => {
        held.boot.fatalError ??= error;
        return held.noteFault();
    };
    const launch = async (staysHalted, call) => {
        await held.markBoot();
        await program.launch?.(call, staysHalted, held.isTrapping ? trap : undefined);
    };
    return {
        async load(flasher, firmware, request, call) {
            const { verified = false } = await flasher.flash(firmware, request, call);
            await launch(request.staysHalted, call);
            await held.setFirmware(firmware);
            return { verified, image_checked: true };
        },
        async restart({ staysHalted }, call) {
            const firmware = held.firmware();
            if (!firmware)
                return false;
            await held.consoleTrouble(call);
            await held.parts.flasher?.flash(firmware, { verify: false, storage: held.storage, seed: held.seed, isRestart: true }, call);
            await launch(staysHalted, call);
            return true;
        },
        identify: async () => program.machine ?? 'unknown',
        sight: async () => (await (0, observe_1.sightEnd)(held, program)) ?? { source: 'none', state: program.isHalted ? 'halted' : 'running' },
        deservesLook: async () => true,
        isIdle: async () => (await program.isIdle?.()) === true,
    };
}
}),
"stations/control/run-to": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.runTo = runTo;
const promises_1 = require("node:timers/promises");
const failure_1 = require("system/failure");
const goal_1 = require("stations/debugger/goal");
const trace_1 = require("stations/debugger/trace");
const target_record_1 = require("stations/target-record");
const observe_1 = require("stations/control/observe");
const target_control_1 = require("stations/control/target-control");
const CRASH_POLL_MS = 100;
function describeWhereabouts({ state, location, note }) {
    if (state === 'exited')
        return 'The program has ended.';
    const frame = location?.own_frame ?? location;
    const line = frame?.file ? ` at ${frame.file}:${frame.line}` : '';
    return note ?? `The target is ${state}${frame ? ` in ${frame.function ?? frame.address}${line}` : ''}.`;
}
async function hasEnded(held, since, call) {
    held.parts.checkPresent?.();
    if (held.crashes.since(since).reports().length === 0 &&
        !(await (0, target_control_1.controlOf)(held).deservesLook('routine', call)))
        return false;
    const { state, report } = await (0, observe_1.observe)(held, since, call);
    if (state === 'off')
        throw held.off();
    return report !== undefined || state === 'crashed' || state === 'exited';
}
async function follow(held, trace, since, call) {
    try {
        for (;;) {
            await Promise.race([trace.ended, (0, promises_1.setTimeout)(CRASH_POLL_MS)]);
            call.signal.throwIfAborted();
            if (!trace.isActive || (await hasEnded(held, since, call)))
                return;
        }
    }
    finally {
        await trace.end();
    }
}
async function runTo(held, request, call) {
    const { goal, condition, hits, timeoutS } = request;
    if (request.restart) {
        if (held.parts.probe)
            await held.debugger.program(call);
        await (0, target_control_1.controlOf)(held).restart({ staysHalted: true }, call);
    }
    await held.drain();
    const since = request.restart ? (0, target_record_1.readTargetRecord)(held.station).boot_cursor : held.log.end;
    const trace = await trace_1.StopTrace.start(held, request, { isAtReset: request.restart, afterwards: 'halted', timeoutS }, call);
    await follow(held, trace, since, call);
    const { stops, recorded, failure } = trace;
    if (recorded.length === hits)
        return stops;
    if (failure && !held.off())
        throw new failure_1.Failure(failure.code, failure.message, recorded.length > 0 ? stops : {});
    const diagnosis = await (0, observe_1.diagnose)(held, { since }, call);
    const { note: _, ...facts } = diagnosis;
    if (diagnosis.fault)
        throw new failure_1.Failure('TARGET_CRASHED', `The firmware crashed: ${diagnosis.fault.reason}. See fault; restart: true runs it from its start.`, { ...stops, ...facts });
    const place = describeWhereabouts(diagnosis);
    if (recorded.length > 0)
        return {
            ...stops,
            note: `Only ${recorded.length} of ${hits} stops came. ${place} ${stops.note ?? ''}`.trim(),
        };
    const advice = request.restart || goal.kind === 'step' ? '' : ' If that has happened already, pass restart: true.';
    const time = trace.wasDiverted ? '' : ` in ${timeoutS} s`;
    throw new failure_1.Failure('NOT_REACHED', `${(0, goal_1.describeMiss)(goal, condition)}${time}. ${place}${advice}`, {
        ...stops,
        ...facts,
    });
}
}),
"stations/control/examine": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.examine = examine;
const segments_1 = require("formats/images/segments");
const check_1 = require("system/check");
const core_1 = require("stations/parts/core");
const chip_id_1 = require("stations/target/chip-id");
const board_1 = require("stations/control/board");
const boot_1 = require("stations/control/boot");
const TRIALS = {
    async debug_server(held, call) {
        const { core } = await held.target(call);
        return `It answers, and the core ${(await core.stopped()) ? 'is halted' : 'runs'}.`;
    },
    async chip(held, call, probe) {
        const name = await (0, boot_1.identifyCore)(probe, call);
        return [name, await (0, chip_id_1.identifyChip)((await held.target(call)).core)].filter(Boolean).join(', ');
    },
    async read(held, call) {
        const { core } = await held.target(call);
        const pc = await core.paused(() => (0, core_1.programCounter)(core));
        const address = pc - (pc % 4);
        return `PC is ${(0, segments_1.hexWord)(pc)}, and ${(0, segments_1.hexWord)(address)} holds ${(0, segments_1.hexWord)((await core.read(address, 4)).readUInt32LE())}.`;
    },
};
async function examine(held, _args, call) {
    const { probe } = held.parts;
    if (!probe)
        return { checks: [] };
    const wasConnected = probe.inUse;
    const checks = [];
    for (const [name, trial] of Object.entries(TRIALS)) {
        if (name === 'debug_server' && probe.identify)
            continue;
        try {
            checks.push((0, check_1.passed)(name, await trial(held, call, probe)));
        }
        catch (error) {
            call.signal.throwIfAborted();
            checks.push((0, check_1.failedWith)(name, (0, board_1.blameSleep)(error, held.firmware())));
            break;
        }
    }
    if (!wasConnected)
        await probe.close?.();
    return { checks };
}
}),
"stations/target/chip-id": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.identifyChip = identifyChip;
const core_1 = require("stations/parts/core");
const ROM_TABLE_IDS = 0xe00fffd0;
const MAKERS = {
    '0x00e': 'NXP',
    '0x015': 'NXP',
    '0x020': 'ST',
    '0x244': 'Nordic',
    '0x43b': 'Arm',
};
const hex = (code) => `0x${code.toString(16).padStart(3, '0')}`;
async function identifyChip(core) {
    if (!core.description.registers.some(({ name }) => name === 'XPSR'))
        return undefined;
    const words = await (0, core_1.readIfMapped)(core, ROM_TABLE_IDS, 32);
    if (!words?.some(Boolean))
        return undefined;
    const [bank = 0, first = 0, second = 0, third = 0] = [0, 16, 20, 24].map((at) => words[at]);
    const maker = hex(((bank & 0xf) << 8) | ((third & 7) << 4) | (second >> 4));
    return `part ${hex(((second & 0xf) << 8) | first)} of ${MAKERS[maker] ?? `maker ${maker}`}`;
}
}),
"stations/control/flash": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.flash = flash;
const segments_1 = require("formats/images/segments");
const board_1 = require("formats/simulation/board");
const description_1 = require("jobs/built/description");
const failure_1 = require("system/failure");
const capabilities_1 = require("stations/capabilities");
const copies_1 = require("stations/images/copies");
const image_1 = require("stations/images/image");
const target_record_1 = require("stations/target-record");
const boot_cursor_1 = require("stations/control/boot-cursor");
const target_control_1 = require("stations/control/target-control");
const unlessServerIsOff = () => undefined;
async function checkMachineOfCommand({ parts: { probe }, station }, { main }, call) {
    const core = probe?.isOwned ? undefined : await probe?.attach(call).catch(unlessServerIsOff);
    (0, image_1.checkMachine)(main, core?.description.architecture ?? station.arch);
}
async function runFlashCommand(held, flasher, firmware, call) {
    const { probe } = held.parts;
    await probe?.close?.();
    try {
        await (0, boot_cursor_1.markBootDuring)(held, call, () => {
            if (probe)
                (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
            return flasher.flash(firmware, { verify: false }, call);
        });
    }
    catch (error) {
        if (!probe?.isOwned)
            await probe
                ?.attach(call)
                .then((core) => core.halt())
                .catch(unlessServerIsOff);
        throw error;
    }
    const rebuilt = firmware.images.find(image_1.isReplaced);
    if (!rebuilt)
        return;
    throw new failure_1.Failure('IMAGE_REPLACED', `The flash command rebuilt ${rebuilt.path}, so the target has another image than was asked for. Build again, and give west flash ${(0, description_1.noRebuildOption)(firmware.main.facts)}.`);
}
async function loadByCommand(held, flasher, firmware, request, call) {
    await runFlashCommand(held, flasher, firmware, call);
    const followed = await (0, target_control_1.controlOf)(held).followCommand?.(firmware, request, call);
    if (followed && !(followed instanceof failure_1.Failure))
        return followed;
    await held.setFirmware(firmware);
    (0, target_record_1.updateTargetRecord)(held.station, { halted: false });
    await flasher.replayBoot?.(() => held.markBoot(), call);
    const trouble = followed && { debugger_error: followed.message, debugger_output: (0, failure_1.outputOf)(followed) };
    return { verified: false, image_checked: false, ...trouble };
}
async function flash(held, request, call) {
    const { station } = held;
    const { flasher } = held.parts;
    if (!flasher)
        throw (0, capabilities_1.unsupported)(station, 'flash');
    try {
        const firmware = (0, copies_1.stageFirmware)(station, request.file, flasher.takesPrograms === true);
        if (flasher.isCommand)
            await checkMachineOfCommand(held, firmware, call);
        await flasher.check?.(firmware, call);
        call.signal.throwIfAborted();
        await held.setFirmware(undefined);
        await held.consoleTrouble(call);
        held.isTrapping = request.isTrapping === true;
        held.storage = request.storage && { ...request.storage, isErased: false };
        held.seed = request.seed;
        const loading = flasher.isCommand
            ? loadByCommand(held, flasher, firmware, request, call)
            : (0, target_control_1.controlOf)(held).load(flasher, firmware, request, call);
        const checks = await loading.catch(async (error) => {
            await held.setFirmware(undefined);
            throw error;
        });
        held.startedAt = performance.now();
        const { main, images } = firmware;
        const board = held.parts.simulator?.runningBoard?.simulation.circuit.board;
        return {
            bytes: (0, segments_1.totalBytes)(images.flatMap(({ segments }) => segments)),
            ...checks,
            sha256: main.sha256,
            images: images.length > 1 ? images.map(({ path }) => path) : undefined,
            cursor: (0, target_record_1.readTargetRecord)(station).boot_cursor,
            seed: flasher.takesSeed?.(firmware) ? request.seed : undefined,
            simulated: board && (0, board_1.summaryOf)(board),
            warning: await held.consoleTrouble(call),
        };
    }
    finally {
        (0, copies_1.removeOtherCopies)(station);
    }
}
}),
"stations/control/boot-cursor": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.markBootDuring = markBootDuring;
const promises_1 = require("node:timers/promises");
const boots_1 = require("formats/console/boots");
const limits_1 = require("system/limits");
const log_1 = require("stations/console/log");
const target_record_1 = require("stations/target-record");
const SAMPLE_MS = 10;
const RESTART_MS = 500;
const LINGER_MS = 1000;
const FEW_BURSTS = 3;
const BANNER_BYTES = 4 * limits_1.KiB;
async function silencesDuring({ log }, work) {
    const silences = new Map();
    let last = Date.now();
    const sample = () => {
        const [cursor, now] = [log.end, Date.now()];
        const earlier = silences.get(cursor);
        silences.set(cursor, { cursor, ms: earlier ? earlier.ms + now - last : 0 });
        last = now;
    };
    sample();
    const timer = setInterval(sample, SAMPLE_MS);
    await work().finally(() => clearInterval(timer));
    return [...silences.values()];
}
const longestOf = (silences) => silences.toSorted((a, b) => b.ms - a.ms)[0];
function possibleRestarts(silences) {
    const inner = silences.slice(0, -1);
    const longest = longestOf(inner)?.ms ?? 0;
    const isRestart = ({ ms }) => ms >= LINGER_MS || (inner.length > FEW_BURSTS && ms > longest);
    return [
        ...inner.filter(({ ms }) => ms >= Math.min(RESTART_MS, longest)),
        ...silences.slice(-1).filter(isRestart),
    ];
}
async function markBootDuring(held, call, command) {
    const { console } = held.parts;
    if (console?.isShared) {
        await console.close?.();
        await held.markBoot();
        return void (await command().finally(() => held.consoleTrouble(call)));
    }
    if (!console?.needsProbe)
        await held.consoleTrouble(call);
    await held.markBoot();
    const restarts = possibleRestarts(await silencesDuring(held, command));
    const leadsToBanner = ({ cursor }, index) => {
        const length = Math.min(BANNER_BYTES, (restarts[index + 1]?.cursor ?? Infinity) - cursor);
        return (0, log_1.readConsole)(held.station, cursor, length).bytes.includes(boots_1.BANNER);
    };
    const likeliest = () => longestOf(restarts.filter(leadsToBanner)) ?? restarts.at(-1);
    if (likeliest() !== restarts.at(-1))
        await (0, promises_1.setTimeout)(RESTART_MS);
    const boot = likeliest();
    if (boot)
        (0, target_record_1.updateTargetRecord)(held.station, { boot_cursor: boot.cursor });
}
}),
"stations/control/memory": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.read = read;
exports.write = write;
const segments_1 = require("formats/images/segments");
const text_1 = require("formats/text/text");
const failure_1 = require("system/failure");
const limits_1 = require("system/limits");
const validate_1 = require("tool/validate");
const capabilities_1 = require("stations/capabilities");
const DEFAULT_LENGTH = 64;
const NUMBER = '0x[0-9a-f]{1,16}|\\d{1,16}';
const LOCATION = new RegExp(`^(?:(${NUMBER})|([a-z_.$][\\w.$]*)(?: *\\+ *(${NUMBER}))?)$`, 'i');
function locate(held, text) {
    const [whole, number, name = '', offset = '0'] = LOCATION.exec(text.trim()) ?? [];
    if (!whole)
        throw (0, validate_1.invalidArgument)('address', `must be a number, 0x… or symbol[+offset], not "${(0, text_1.clip)(text, 60)}".`);
    if (number)
        return { address: Number(number) };
    const symbols = held.symbols();
    if (!symbols) {
        throw new failure_1.Failure('SYMBOL_NOT_FOUND', `"${(0, text_1.clip)(name, 60)}" is unknown, since no ELF describes this station's image. Flash an ELF or a build_id, or pass a number.`);
    }
    const symbol = symbols.named(name);
    const room = symbol.size - Number(offset);
    return { address: symbol.address + Number(offset), symbol, room: room > 0 ? room : undefined };
}
function checkRange(target, address, length) {
    const is32Bit = target.wordBytes === 4;
    if (address + length > (is32Bit ? 2 ** 32 : Number.MAX_SAFE_INTEGER))
        throw (0, validate_1.invalidArgument)('address', 'reaches past the end of the address space.');
}
function numberIn(data) {
    if ([1, 2, 4].includes(data.length))
        return data.readUIntLE(0, data.length);
    if (data.length !== 8)
        return undefined;
    const value = data.readBigUInt64LE();
    return value <= Number.MAX_SAFE_INTEGER ? Number(value) : (0, segments_1.hexWord)(value);
}
async function read(held, args, call) {
    const { address, symbol, room } = locate(held, args.address);
    const length = args.length ?? Math.min(room ?? DEFAULT_LENGTH, limits_1.LIMITS.memoryAccessBytes);
    const target = await held.target(call);
    checkRange(target, address, length);
    const data = await target.core.read(address, length);
    return {
        address: (0, segments_1.hexWord)(address),
        data: data.toString('hex'),
        value: symbol && symbol.kind !== 'function' ? numberIn(data) : undefined,
        symbol_size: symbol && symbol.size > length ? symbol.size : undefined,
    };
}
async function write(held, args, call) {
    const { address, symbol, room = Infinity } = locate(held, args.address);
    const data = Buffer.from(args.data, 'hex');
    if (data.length > room)
        throw (0, validate_1.invalidArgument)('data', `has ${data.length} bytes, and ${symbol?.name} has room for ${room}.`);
    const target = await held.target(call);
    if (!target.core.write)
        throw (0, capabilities_1.unsupported)(held.station, 'memory_write');
    checkRange(target, address, data.length);
    await target.core.write(address, data);
    return { address: (0, segments_1.hexWord)(address), bytes: data.length };
}
}),
"stations/control/revive": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.revive = revive;
const promises_1 = require("node:timers/promises");
const failure_1 = require("system/failure");
const capabilities_1 = require("stations/capabilities");
const boot_cursor_1 = require("stations/control/boot-cursor");
const target_control_1 = require("stations/control/target-control");
const POWER_UP_TRIES = 10;
const POWER_UP_MS = 500;
async function awaitReturn(identify, { signal }) {
    for (let tries = 1;; tries++) {
        await (0, promises_1.setTimeout)(POWER_UP_MS, undefined, { signal });
        try {
            await identify();
            return;
        }
        catch (error) {
            if (tries === POWER_UP_TRIES || (0, failure_1.toFailure)(error).code === 'STATION_TIMEOUT')
                throw error;
        }
    }
}
async function revive(held, call) {
    const { power, probe, simulator, remedies } = held.parts;
    if (!power && (remedies?.power || (!probe && !simulator)))
        throw (0, capabilities_1.unsupported)(held.station, 'power');
    await probe?.close?.();
    if (power?.isCommand) {
        await (0, boot_cursor_1.markBootDuring)(held, call, () => power.cycle(call));
        await awaitReturn(() => (0, target_control_1.controlOf)(held).identify(call), call);
    }
    else if (power) {
        await held.consoleTrouble(call);
        await held.markBoot();
        await power.cycle(call);
    }
    else
        await (0, target_control_1.controlOf)(held).restart({ keepsMemory: false }, call);
    return power || simulator ? 'power_cycle' : 'reset';
}
}),
"stations/control/watch": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Watch = exports.LONGEST_WAIT_MS = void 0;
const node_events_1 = require("node:events");
const promises_1 = require("node:timers/promises");
const typist_1 = require("steps/typist");
const failure_1 = require("system/failure");
const helper_process_1 = require("system/helper-process");
const limits_1 = require("system/limits");
const log_1 = require("stations/console/log");
const deferred_log_1 = require("stations/inspection/deferred-log");
const timeout_1 = require("stations/inspection/timeout");
const target_record_1 = require("stations/target-record");
const debugging_1 = require("stations/control/debugging");
const target_control_1 = require("stations/control/target-control");
const traps_1 = require("stations/control/traps");
const BATCH_BYTES = 32 * limits_1.KiB;
const LOOK_MS = { routine: 40, incidental: 100 };
exports.LONGEST_WAIT_MS = 200;
const LOST_OUTPUT = 'Console output was lost before it could be judged. Print less, and run again.';
class Watch {
    held;
    request;
    call;
    cursor;
    notes;
    zero;
    control;
    isRun;
    isOver = false;
    hasStoppedTrapping = false;
    stops = '';
    constructor(held, request, call) {
        this.held = held;
        this.request = request;
        this.call = call;
        const isRun = request.sha256 !== undefined;
        this.cursor = request.cursor;
        this.notes = isRun ? [...held.boot.notes] : [];
        this.zero = isRun ? held.startedAt : performance.now();
        this.isRun = isRun;
        this.control = (0, target_control_1.controlOf)(held);
        const onNote = (note) => void this.notes.push(note);
        const onFlash = () => {
            const message = `Other firmware was flashed to station ${held.station.name} during this run. Run it again.`;
            if (isRun)
                this.lose(new failure_1.Failure('IMAGE_REPLACED', message));
        };
        held.events.on('note', onNote).on('flash', onFlash);
        if ((0, target_record_1.readTargetRecord)(held.station).image?.sha256 !== request.sha256)
            onFlash();
        call.signal.addEventListener('abort', () => {
            held.events.off('note', onNote).off('flash', onFlash);
            void this.inTurn(() => this.stopTrapping());
        });
        void this.keepLooking().catch(() => { });
    }
    async next(until) {
        const limit = Math.min(until, this.now + exports.LONGEST_WAIT_MS);
        for (;;) {
            const batch = this.collect();
            if (batch.events.length > 0 || batch.now >= limit)
                return batch;
            const signal = AbortSignal.timeout(Math.ceil(limit - batch.now));
            await (0, node_events_1.once)(this.held.events, 'change', { signal }).catch(() => { });
        }
    }
    send(raw) {
        return this.inTurn(async () => {
            await this.held.checkConsole(this.call);
            this.add({ kind: 'sent' });
            await this.held.type(Buffer.from(raw, 'latin1'));
        });
    }
    async apply(_stimulus) {
        throw this.notSimulated();
    }
    async screenshot() {
        throw this.notSimulated();
    }
    async report() {
        return undefined;
    }
    reset() {
        return this.inTurn(async () => {
            await this.check('last');
            if (!this.isOver && !this.held.boot.hasCrashed)
                await this.control.restart({}, this.call);
        });
    }
    evaluate(expressions) {
        const { held, call } = this;
        const { simulator } = held.parts;
        const ask = () => (0, debugging_1.evaluate)(held, { expressions }, call);
        return this.inTurn(() => ask().catch(async (error) => {
            if (!simulator?.debuggee || (await simulator.exit()))
                throw error;
            await (0, promises_1.setTimeout)(typist_1.QUIET_MS);
            return ask();
        }));
    }
    isIdle() {
        return this.inTurn(() => this.control.isIdle(this.call));
    }
    logDelayMs() {
        return this.inTurn(() => (0, deferred_log_1.logDelayMs)(this.held, this.now, this.call));
    }
    isIdleForGood() {
        return this.inTurn(async () => {
            if (!this.isRun || !(await (0, timeout_1.isIdleForGood)(this.held, this.call)))
                return false;
            await this.held.drain();
            return true;
        });
    }
    finish() {
        const { held, call } = this;
        return this.inTurn(async () => {
            if (this.isRun) {
                const mayBeCrashed = await this.stopTrapping();
                await this.check('last', mayBeCrashed);
                await held
                    .checkConsole(call)
                    .catch((error) => this.add({ kind: 'gap', failure: (0, helper_process_1.toMessage)((0, failure_1.toFailure)(error)) }));
                await held.drain();
            }
            this.isOver = true;
            this.add({ kind: 'end' });
        });
    }
    inTurn(work) {
        return this.held.turns.takeAnew(work);
    }
    get now() {
        return this.timeOf(performance.now());
    }
    notSimulated() {
        return new failure_1.Failure('UNSUPPORTED', 'This firmware has no simulated board. Build it with simulate: true.');
    }
    timeOf(moment) {
        return Math.max(0, moment - this.zero);
    }
    add(happening) {
        this.notes.push(this.held.stamp(happening));
        this.held.events.emit('change');
    }
    lose(error) {
        this.isOver = true;
        this.add({ kind: 'lost', failure: (0, helper_process_1.toMessage)((0, failure_1.toFailure)(error)) });
    }
    collect() {
        const { log, station } = this.held;
        const events = [];
        const wanted = Math.min(BATCH_BYTES, log.end - this.cursor);
        const { start, bytes } = wanted > 0 ? (0, log_1.readConsole)(station, this.cursor, wanted) : { start: this.cursor, bytes: Buffer.of() };
        const hasLostOutput = start > this.cursor || (wanted > 0 && bytes.length === 0);
        if (hasLostOutput && this.isRun && !this.isOver)
            this.lose(new failure_1.Failure('STATION_ERROR', LOST_OUTPUT));
        const end = bytes.length > 0 ? start + bytes.length : log.end;
        this.cursor = bytes.length > 0 ? start : end;
        for (;;) {
            const [note] = this.notes;
            if (note && note.cursor <= this.cursor) {
                events.push({ ...note.happening, at: this.timeOf(note.moment) });
                this.notes.shift();
            }
            else if (this.cursor < end) {
                const { cursor } = this;
                const arrival = log.arrivalOf(cursor);
                this.cursor = Math.min(end, arrival.end, note?.cursor ?? end);
                const raw = bytes.toString('latin1', cursor - start, this.cursor - start);
                events.push({ kind: 'text', raw, cursor, at: this.timeOf(arrival.moment) });
            }
            else
                break;
        }
        const now = end < log.end ? (events.at(-1)?.at ?? 0) - 0.001 : this.now;
        return { events, now };
    }
    async keepLooking() {
        const look = this.isRun ? 'routine' : 'incidental';
        for (;;) {
            await (0, promises_1.setTimeout)(LOOK_MS[look], undefined, { signal: this.call.signal });
            await this.inTurn(() => this.check(look));
        }
    }
    async check(look, asksTarget = true) {
        if (this.isOver || this.call.signal.aborted)
            return;
        if (!this.isRun)
            return this.checkTarget(look).catch(() => { });
        try {
            this.checkStation();
            if (asksTarget)
                await this.checkTarget(look);
        }
        catch (error) {
            this.lose(error);
        }
    }
    checkStation() {
        const { held } = this;
        held.log.check();
        held.parts.checkPresent?.();
        const stops = (0, debugging_1.stopsSoFar)(held);
        if (!stops || JSON.stringify(stops) === this.stops)
            return;
        this.stops = JSON.stringify(stops);
        this.add({ kind: 'stops', ...stops });
    }
    async checkTarget(look) {
        const { held, control, call, isRun } = this;
        const hasEnded = held.off() !== undefined;
        if ((this.request.toleratesFaults && !hasEnded) || !(await control.deservesLook(look, call)))
            return;
        const seen = await control.sight(call);
        if (seen.state === 'off' && isRun)
            throw held.off();
        if (seen.state !== 'crashed' && !(seen.state === 'exited' && isRun))
            return;
        await held.drain();
        this.isOver = true;
        const exit = seen.source === 'exit' && isRun ? seen.exit : undefined;
        this.add(exit ? { kind: 'exit', code: exit.code, signal: exit.signal } : { kind: 'fault' });
    }
    async stopTrapping() {
        const { held } = this;
        if (!this.isRun || this.hasStoppedTrapping)
            return true;
        this.hasStoppedTrapping = true;
        const isTrapped = held.isTrapping && held.boot.traps.size > 0 && held.parts.probe?.inUse;
        held.isTrapping = false;
        if (!isTrapped)
            return true;
        return held
            .target(this.call)
            .then((target) => (0, traps_1.removeTraps)(held, target))
            .catch(() => true);
    }
}
exports.Watch = Watch;
}),
"steps/typist": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Typist = exports.PATIENCE_MS = exports.QUIET_MS = void 0;
const boots_1 = require("formats/console/boots");
const echo_1 = require("formats/console/echo");
const terminal_1 = require("formats/console/terminal");
exports.QUIET_MS = 200;
exports.PATIENCE_MS = 2000;
const PAUSE_MS = 30;
const PROMPT_LENGTH = 200;
const SENT_LENGTH = 8192;
class Typist {
    sent = 0;
    unanswered = '';
    sentText = '';
    last;
    queue = [];
    isSending = false;
    turnBeganAt = 0;
    spokeAt;
    heardAt = 0;
    line = '';
    isInBootloader = false;
    get isDone() {
        return this.queue.length === 0;
    }
    get hasSpoken() {
        return this.spokeAt !== undefined;
    }
    get isBackAtPrompt() {
        return this.last?.hasMovedOn === true && this.line === this.last.prompt;
    }
    get dueAt() {
        const [keys] = this.queue;
        if (!keys || this.isSending || this.isInBootloader)
            return Infinity;
        if (keys.after !== 'quiet' && this.isBackAtPrompt)
            return 0;
        const pausesAt = this.heardAt + PAUSE_MS;
        if (keys.after === 'pause')
            return Math.min(pausesAt, this.turnBeganAt + exports.QUIET_MS);
        if (keys.after === 'prompt' && (0, echo_1.looksLikePrompt)(this.line) && this.last?.hasMovedOn !== false)
            return Math.min(pausesAt, this.turnBeganAt + exports.PATIENCE_MS);
        return Math.min((this.spokeAt ?? Infinity) + exports.QUIET_MS, this.turnBeganAt + exports.PATIENCE_MS);
    }
    enqueue(keys, now) {
        if (this.queue.push(keys) === 1)
            this.turnBeganAt = now;
    }
    take() {
        this.isSending = true;
        return this.queue[0]?.raw ?? '';
    }
    hear(heard) {
        if (heard.kind === 'sent') {
            this.unanswered = this.queue.shift()?.raw ?? '';
            const prompt = (0, echo_1.looksLikePrompt)(this.line) ? this.line : undefined;
            this.last = { prompt, hasMovedOn: false, hasAnswer: false };
            [this.isSending, this.turnBeganAt, this.spokeAt] = [false, heard.at, undefined];
            this.sentText = (this.sentText + this.unanswered).slice(-SENT_LENGTH);
            this.sent++;
        }
        else if (heard.kind === 'restart' || heard.kind === 'reset') {
            [this.last, this.line, this.turnBeganAt] = [undefined, '', heard.at];
            const isOwnBanner = heard.kind === 'restart' && heard.banner && !boots_1.REBOOT_NOTICE.test(heard.banner);
            this.spokeAt = isOwnBanner ? heard.at : undefined;
        }
        else if (heard.kind === 'text') {
            this.line = (0, terminal_1.withPiece)(this.line, heard).slice(-PROMPT_LENGTH);
            this.heardAt = heard.at;
            if (heard.text.trim())
                this.spokeAt = heard.at;
            if (this.last && heard.text.trim())
                this.last.hasAnswer = true;
            if (heard.text.endsWith('\n'))
                this.endLine(heard.at);
        }
    }
    endLine(at) {
        if (this.last)
            this.last.hasMovedOn = true;
        if (boots_1.LOADER_STARTS.test(this.line))
            this.isInBootloader = true;
        if (this.line.includes('Jumping to'))
            [this.isInBootloader, this.turnBeganAt] = [false, at];
        this.line = '';
    }
}
exports.Typist = Typist;
}),
"formats/console/echo": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Echoes = exports.looksLikePrompt = void 0;
const terminal_1 = require("formats/console/terminal");
const PROMPT_LENGTH = 200;
const MAX_AWAITED = 256;
const NARROWEST = 40;
const looksLikePrompt = (line) => /[$#>] ?$/.test(line) && !/\S\s+[-=]?> ?$/.test(line);
exports.looksLikePrompt = looksLikePrompt;
class Echoes {
    awaited = [];
    shown = '';
    held = '';
    expect(typed) {
        if (typed)
            this.awaited = [...this.awaited.slice(-MAX_AWAITED), { typed, prompt: this.shown }];
    }
    filter(piece) {
        if (piece.erased) {
            const erased = Math.max(0, piece.erased - this.held.length);
            [this.held, this.shown] = [(0, terminal_1.withPiece)(this.held, piece), (0, terminal_1.withPiece)(this.shown, { text: '', erased })];
            return { ...piece, erased };
        }
        return { ...piece, text: piece.text === '\n' ? this.endLine() : this.add(piece.text) };
    }
    add(text) {
        const tail = this.held + text;
        const freed = tail.slice(0, this.startOfEcho(tail));
        this.held = tail.slice(freed.length);
        this.shown = (this.shown + freed).slice(-PROMPT_LENGTH);
        return freed;
    }
    startOfEcho(tail) {
        const longest = Math.max(0, ...this.awaited.map(({ typed }) => typed.length));
        for (let at = Math.max(0, tail.length - longest); at < tail.length; at++) {
            const before = (this.shown + tail.slice(0, at)).slice(-PROMPT_LENGTH);
            const followsPrompt = before === '' || (0, exports.looksLikePrompt)(before);
            const mayBe = ({ typed, prompt }) => (followsPrompt || before === prompt) && typed.startsWith(tail.slice(at));
            if (this.awaited.some(mayBe))
                return at;
        }
        return tail.length;
    }
    endLine() {
        const { held, shown, awaited } = this;
        [this.held, this.shown] = ['', ''];
        if (!held)
            return '\n';
        const echoed = awaited.findIndex(({ typed }) => typed === held);
        if (echoed >= 0) {
            awaited.splice(echoed, 1);
            return '\n';
        }
        if (shown.length + held.length < NARROWEST)
            return `${held}\n`;
        const wrapped = awaited.find(({ typed }) => typed.startsWith(held));
        this.expect(wrapped?.typed.slice(held.length) ?? '');
        return '\n';
    }
}
exports.Echoes = Echoes;
}),
"stations/inspection/deferred-log": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.logDelayMs = logDelayMs;
const rtos_1 = require("stations/target/rtos");
const UNBOUNDED_MS = Number.MAX_VALUE;
async function logDelayMs(held, uptimeMs, call) {
    const { delayMs = 0, startMs = 0, counter } = (0, rtos_1.rtosOf)(held.symbols())?.deferredLog ?? {};
    const { simulator } = held.parts;
    const guessMs = Math.max(delayMs, startMs - uptimeMs);
    if (!counter || !simulator)
        return guessMs;
    const { address, size } = counter;
    const read = async () => simulator.peek?.(address, size) ?? (await held.target(call)).core.read(address, size);
    const count = await read().catch(() => undefined);
    if (count?.length !== size)
        return guessMs;
    return count.some(Boolean) ? UNBOUNDED_MS : 0;
}
}),
"stations/lease": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.mayBeOwn = exports.holds = exports.ownerHasDied = exports.renewed = exports.isBusy = exports.queueFolder = exports.busyFolder = exports.leaseFile = void 0;
exports.storedLease = storedLease;
exports.currentLease = currentLease;
exports.lockedBy = lockedBy;
const clock_1 = require("system/clock");
const failure_1 = require("system/failure");
const holder_1 = require("system/holder");
const marks_1 = require("system/marks");
const records_1 = require("system/records");
const proven_name_1 = require("tool/proven-name");
const station_1 = require("stations/station");
const leaseFile = (station) => (0, station_1.stationPath)(station, 'lease.json');
exports.leaseFile = leaseFile;
const busyFolder = (station) => (0, station_1.stationPath)(station, 'busy');
exports.busyFolder = busyFolder;
const queueFolder = (station) => (0, station_1.stationPath)(station, 'queue');
exports.queueFolder = queueFolder;
function storedLease(station) {
    return (0, records_1.readRecord)((0, exports.leaseFile)(station), ({ id, session_id, caller, timeout_s, expires_at, owner }) => [id, session_id, caller].every((field) => typeof field === 'string') &&
        Number(timeout_s) > 0 &&
        Number(timeout_s) < 1e9 &&
        Date.parse(String(expires_at)) > 0 &&
        (owner === undefined || Number.isInteger(owner?.pid)));
}
const isBusy = (station, leaseId = '') => (0, marks_1.liveMarks)((0, exports.busyFolder)(station), leaseId).length > 0;
exports.isBusy = isBusy;
const renewed = (lease) => ({
    ...lease,
    expires_at: new Date(Date.now() + lease.timeout_s * 1000).toISOString(),
    clock: (0, clock_1.clockSetting)(),
});
exports.renewed = renewed;
const ownerHasDied = (station, { owner }) => owner !== undefined && !(0, holder_1.holderLives)((0, station_1.stateDirOf)(station), owner);
exports.ownerHasDied = ownerHasDied;
function currentLease(station) {
    const lease = storedLease(station);
    if (!lease)
        return undefined;
    if (lease.owner)
        return (0, exports.ownerHasDied)(station, lease) ? undefined : (0, exports.renewed)(lease);
    const end = Date.parse(lease.expires_at) + (0, clock_1.clockStepSince)(lease.clock);
    if (end > Date.now())
        return { ...lease, expires_at: new Date(end).toISOString() };
    if ((0, exports.isBusy)(station, lease.id))
        return (0, exports.renewed)(lease);
    const latest = storedLease(station);
    return latest?.expires_at === lease.expires_at ? undefined : latest;
}
const isCallerOf = (lease, caller) => (0, proven_name_1.provenName)(caller) === (0, proven_name_1.provenName)({ name: lease.caller, remote: lease.remote });
const holds = ({ caller, sessionId }, lease) => lease.session_id === sessionId && isCallerOf(lease, caller);
exports.holds = holds;
const mayBeOwn = (lease, caller) => !lease.owner && isCallerOf(lease, caller);
exports.mayBeOwn = mayBeOwn;
function lockedBy(station, lease, requester, advice) {
    const { session_id, caller, expires_at, owner } = lease;
    const until = owner ? 'its run ends' : expires_at;
    const hint = (0, exports.mayBeOwn)(lease, requester.caller) ? 'If that lease is yours, pass its session_id. ' : '';
    return new failure_1.Failure('STATION_LOCKED', `Station ${station.name} is leased by "${session_id}" (${caller}) until ${until}. ${hint}${advice}`, { locked_by: session_id, expires_at });
}
}),
"tool/proven-name": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.provenName = void 0;
const token_list_1 = require("formats/access/token-list");
const provenName = ({ name, remote }) => remote && name !== token_list_1.ANONYMOUS ? name : undefined;
exports.provenName = provenName;
}),
"formats/access/token-list": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.ANONYMOUS = void 0;
exports.parseTokenList = parseTokenList;
const format_error_1 = require("formats/format-error");
exports.ANONYMOUS = 'anonymous';
function parseLine(fields, earlier) {
    const [name = '', role, token = ''] = fields;
    if (fields.length !== 3)
        return 'a line must be NAME ROLE TOKEN';
    if (!/^[\w.@-]{1,64}$/.test(name))
        return 'a name is up to 64 letters, digits and the signs _ . @ -';
    if (name === exports.ANONYMOUS)
        return `the name ${exports.ANONYMOUS} is reserved`;
    if (role !== 'read' && role !== 'operate')
        return 'the role must be read or operate';
    if (!/^[!-~]+$/.test(token))
        return 'a token must be ASCII';
    if (earlier.some((other) => other.token === token))
        return 'an earlier line has the same token';
    if (earlier.some((other) => other.name === name && other.role !== role))
        return 'an earlier line gives this name another role';
    return { name, role, token };
}
function parseTokenList(text) {
    const tokens = [];
    const mistakes = [];
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
        const fields = line.replace(/(^|\s)#.*/s, '').match(/\S+/g);
        if (!fields)
            continue;
        const parsed = parseLine(fields, tokens);
        if (typeof parsed === 'string')
            mistakes.push(new format_error_1.FormatError(parsed, index + 1));
        else
            tokens.push(parsed);
    }
    return { tokens, mistakes };
}
}),
"stations/keeper/head-start": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.HeadStart = void 0;
const node_util_1 = require("node:util");
const holder_1 = require("system/holder");
const all_1 = require("stations/drivers/all");
const copies_1 = require("stations/images/copies");
const station_1 = require("stations/station");
class HeadStart {
    likely;
    parts;
    constructor(likely) {
        this.likely = likely;
        this.parts = this.getReady().catch(() => undefined);
    }
    async partsFor(station) {
        const parts = await this.parts;
        if ((0, node_util_1.isDeepStrictEqual)(station, this.likely))
            return parts;
        await parts?.simulator?.close?.();
        return undefined;
    }
    async getReady() {
        const { likely } = this;
        (0, holder_1.thisHolder)((0, station_1.stateDirOf)(likely));
        const parts = (0, all_1.partsOf)(likely);
        const last = parts.simulator && (0, copies_1.lastFirmware)(likely, parts.flasher?.takesPrograms === true)?.main;
        if (!last)
            return undefined;
        const call = { env: process.env, signal: new AbortController().signal };
        await parts.simulator?.getReady(last, call);
        return parts;
    }
}
exports.HeadStart = HeadStart;
}),
"stations/keeper/wire": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.keeperLog = exports.keeperFile = exports.TurnLost = void 0;
exports.checkTurn = checkTurn;
exports.readKeeperRecord = readKeeperRecord;
exports.answerOf = answerOf;
exports.resultOf = resultOf;
const failure_1 = require("system/failure");
const helper_process_1 = require("system/helper-process");
const lock_1 = require("system/lock");
const records_1 = require("system/records");
const station_1 = require("stations/station");
class TurnLost extends Error {
}
exports.TurnLost = TurnLost;
function checkTurn(ticket) {
    if (!(0, lock_1.isStillHeld)(ticket))
        throw new TurnLost();
}
const keeperFile = (station) => (0, station_1.stationPath)(station, 'keeper.json');
exports.keeperFile = keeperFile;
const keeperLog = (station) => (0, station_1.stationPath)(station, 'errors.log');
exports.keeperLog = keeperLog;
function readKeeperRecord(station) {
    return (0, records_1.readCache)((0, exports.keeperFile)(station), (record) => Number.isInteger(record.process?.pid) && typeof record.socket === 'string');
}
async function answerOf(station, work) {
    try {
        return { result: await work() };
    }
    catch (error) {
        return error instanceof TurnLost
            ? { turnLost: true }
            : (0, helper_process_1.toMessage)((0, helper_process_1.toLoggedFailure)(error, (0, exports.keeperLog)(station)));
    }
}
function resultOf(station, answer) {
    if (!answer) {
        throw new failure_1.Failure('STATION_ERROR', `The process that holds station ${station.name} ended during the operation. Try again; a flash must be repeated. An unexpected error would be in ${(0, exports.keeperLog)(station)}.`);
    }
    if ('turnLost' in answer)
        throw new TurnLost();
    if ('code' in answer)
        throw (0, helper_process_1.fromMessage)(answer);
    return answer.result;
}
}),
});
