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
})("..", ["zephyr/builds/job","workflows/run/job","jobs/supervisor"], {
"zephyr/builds/job": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.warmUp = exports.run = exports.buildApp = void 0;
exports.tryBuild = tryBuild;
const node_path_1 = require("node:path");
const promises_1 = require("node:timers/promises");
const inputs_1 = require("jobs/building/inputs");
const listings_1 = require("jobs/building/listings");
const outcome_1 = require("jobs/building/outcome");
const tables_1 = require("jobs/building/tables");
const layout_1 = require("jobs/built/layout");
const cmake_cache_1 = require("system/cmake-cache");
const dot_config_1 = require("zephyr/folders/dot-config");
const folder_1 = require("zephyr/folders/folder");
const stamp_1 = require("zephyr/folders/stamp");
const attempt_1 = require("zephyr/builds/attempt");
const blank_result_1 = require("zephyr/builds/blank-result");
const command_1 = require("zephyr/builds/command");
const digests_1 = require("zephyr/builds/digests");
const shelf_1 = require("zephyr/builds/shelf");
const west_output_1 = require("zephyr/builds/west-output");
const BUSIEST_MS = 200;
const isZephyrBuild = (dir) => (0, layout_1.findArtifacts)(dir).all.length > 0 || (0, cmake_cache_1.readCMakeCache)(dir).has('ZEPHYR_BASE');
async function runTools(job, request, attempt, output) {
    const run = async (command) => {
        const exit = await job.run(command, (line) => output.read(line));
        return { ...exit, description: `${(0, node_path_1.basename)(command.program)} ${exit.description}.` };
    };
    if (attempt.preparation === 'reuse')
        return run((0, command_1.rebuildCommand)(request, attempt));
    const configure = attempt.preparation === 'reconfigure' && (0, command_1.configureCommand)(request, attempt);
    if (!configure)
        return run((0, command_1.wholeCommand)(request, attempt));
    const { macroHeadersIn, spareUnaffectedObjects } = await Promise.resolve().then(() => __importStar(require('./macro-headers')));
    const headers = macroHeadersIn(request.dir);
    const configured = await run(configure);
    if (!configured.ok)
        return configured;
    spareUnaffectedObjects(headers, (text) => job.log(text));
    return run((0, command_1.rebuildCommand)(request, attempt));
}
async function buildInFolder(job, request) {
    const { workspace, app, dir } = request;
    const inputs = await inputs_1.BuildInputs.take(job, {
        dir: app.path,
        workspace,
        memory: (0, node_path_1.join)(dir, stamp_1.OWN_PREFIX),
        isReadOnce: (file) => (0, listings_1.isListing)(file) ||
            (file.startsWith(workspace.zephyrBase + node_path_1.sep) && /^Kconfig|\.ya?ml$/.test((0, node_path_1.basename)(file))),
    });
    if (request.args.partial)
        inputs.withholdAsEvidence();
    const attempt = new attempt_1.Attempt(request, inputs);
    job.progress({ phase: attempt.preparation === 'reuse' ? 'building' : 'configuring' });
    await attempt.begin();
    const output = new west_output_1.WestOutput((progress) => job.progress(progress));
    const tools = runTools(job, request, attempt, output);
    const busyMs = inputs.changed.length > 0 ? BUSIEST_MS : 0;
    const lull = Promise.race([tools, (0, promises_1.setTimeout)(busyMs, undefined, { ref: false })]);
    const treeChecked = lull.catch(() => { }).then(() => attempt.checkTree());
    const running = tools
        .finally(() => treeChecked)
        .catch(async (error) => {
        await attempt.end('stopped', output);
        throw error;
    });
    const [exit, outcome] = await Promise.all([running, Promise.resolve().then(() => __importStar(require('./outcome')))]);
    const ok = exit.ok && (request.args.partial || isZephyrBuild(dir));
    const { warnings, fragments } = await attempt.end(ok ? 'succeeded' : 'failed', output);
    if (attempt.wasWrongToReuse(output))
        return buildInFolder(job, request);
    const facts = {
        ...request,
        project: job.project,
        appFiles: attempt.appFiles,
        fragments,
        mapFile: output.log.mapFile,
    };
    if (ok)
        return outcome.ofSuccess(job.project, facts, warnings);
    const unexplained = exit.ok ? 'The build made no image.' : output.log.tellingLines() || exit.description;
    return outcome.ofFailure(facts, output.causes(unexplained, warnings));
}
async function switchAndBuild(job, request) {
    const edited = (0, dot_config_1.editedImages)(request.dir);
    const rescued = edited.length > 0 ? (await Promise.resolve().then(() => __importStar(require('./menuconfig')))).rescueEdits(job.project, request, edited) : [];
    for (const { message, file } of rescued)
        job.log(`${message} They are in ${file}.\n`);
    job.report({ diagnostics: rescued });
    (0, shelf_1.switchFolder)(request.dir, (0, digests_1.optionsDigest)(request));
    const { fields, ...outcome } = await buildInFolder(job, request);
    const diagnostics = outcome.failure
        ? [...fields.diagnostics, ...rescued]
        : [...rescued, ...fields.diagnostics];
    return { ...outcome, fields: { ...fields, diagnostics } };
}
function tryBuild(job, request) {
    job.report({ ...(0, blank_result_1.blankResult)(request) });
    return job.exclusively((0, folder_1.lockOf)(request.dir), async () => request.simulate
        ? (await Promise.resolve().then(() => __importStar(require('./simulated/build')))).buildSimulated(job, request, switchAndBuild)
        : switchAndBuild(job, request));
}
const buildApp = async (job, request) => (0, outcome_1.deliver)(job, await tryBuild(job, request));
exports.buildApp = buildApp;
const run = async (job, request) => {
    await (0, exports.buildApp)(job, request);
};
exports.run = run;
const warmUp = async ({ dir }) => {
    (0, tables_1.readTablesAhead)((0, node_path_1.join)(dir, stamp_1.OWN_PREFIX));
    await Promise.resolve().then(() => __importStar(require('./outcome')));
};
exports.warmUp = warmUp;
}),
"jobs/building/inputs": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.BuildInputs = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const file_names_1 = require("formats/build-tools/file-names");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const pace_1 = require("system/pace");
const paths_1 = require("system/paths");
const sources_1 = require("jobs/sources");
const hashes_1 = require("jobs/building/hashes");
const listings_1 = require("jobs/building/listings");
const source_files_1 = require("jobs/building/source-files");
const tables_1 = require("jobs/building/tables");
const walk_1 = require("jobs/building/walk");
const LEAVES_FOLDER = /^(\.\.|\w:)?\//;
function shareFile(from, to) {
    (0, node_fs_1.rmSync)(to, { force: true });
    try {
        (0, node_fs_1.linkSync)(from, to);
    }
    catch {
        (0, node_fs_1.copyFileSync)(from, to);
    }
}
const STEP_MS = 0.01;
function touchBackdated(changed, builtAtMs, log) {
    const backdated = changed
        .flatMap((file) => {
        const stats = (0, walk_1.statFile)(file);
        return stats?.isFile() && stats.mtimeMs <= builtAtMs ? { file, stats } : [];
    })
        .sort((a, b) => a.stats.ctimeMs - b.stats.ctimeMs);
    let isCured = true;
    for (const [index, { file, stats }] of backdated.entries()) {
        const timeMs = Math.max(stats.ctimeMs, builtAtMs + 1 + index * STEP_MS);
        try {
            (0, node_fs_1.utimesSync)((0, file_names_1.encodeName)(file), stats.atime, timeMs / 1000);
            log(`Touched ${file}, which has changed but was older than the last build.\n`);
        }
        catch (error) {
            log(`${file} has changed but is older than the last build, and stays so: ${(0, failure_1.errorMessage)(error)}\n`);
            isCured = false;
        }
    }
    return isCured;
}
class BuildInputs {
    job;
    scope;
    sources = new Map();
    changed = [];
    isTracked = false;
    startedMs = 0;
    listed = new Map();
    readOnce = new Map();
    stored;
    constructor(job, scope) {
        this.job = job;
        this.scope = scope;
    }
    static async take(job, scope) {
        const inputs = new BuildInputs(job, scope);
        await inputs.compareWithLastBuild();
        (0, sources_1.recordSources)(job, scope, inputs.sources, { lists: [sources_1.INPUTS, sources_1.READ_ONCE] });
        inputs.startedMs = (0, files_1.statOf)(job.file(sources_1.SOURCES))?.mtimeMs ?? 0;
        return inputs;
    }
    withholdAsEvidence() {
        (0, node_fs_1.rmSync)(this.job.file(sources_1.SOURCES));
    }
    async checkReadOnce() {
        const before = this.changed.length;
        this.readOnce = await this.compare((0, tables_1.readTable)(this.scope.memory + sources_1.READ_ONCE));
        return this.changed.length > before;
    }
    async finish(read, { andEarlier = false } = {}) {
        const { dir, memory, isReadOnce } = this.scope;
        const keyOf = this.keyMaker();
        const listed = new Map(andEarlier ? this.listed : []);
        const keepsReadOnce = andEarlier && (0, files_1.isFile)(memory + sources_1.READ_ONCE);
        const readOnce = new Map();
        await (0, pace_1.forEachPaced)(new Set(read), async (file) => {
            const key = keyOf(file);
            if (listed.has(key) || this.sources.has(key) || key.split('/').some(source_files_1.belongsToTool))
                return;
            if (keepsReadOnce && this.readOnce.has(key))
                return;
            const hashed = this.listed.get(key) ?? this.readOnce.get(key) ?? (await this.hashLate(file));
            const isLeftAlone = !keepsReadOnce && hashed[0] !== sources_1.UNSETTLED && isReadOnce?.(file);
            (isLeftAlone ? readOnce : listed).set(key, hashed);
        });
        for (const key of listed.keys())
            if (!LEAVES_FOLDER.test(key) && this.isWrittenSinceStart((0, node_path_1.join)(dir, key)))
                listed.set(key, [sources_1.WRITTEN]);
        const isAsStored = (key, hashed) => hashed === this.stored?.get(key) || String(hashed) === String(this.stored?.get(key));
        if (listed.size !== this.stored?.size || [...listed].some(([key, hashed]) => !isAsStored(key, hashed)))
            (0, tables_1.writeTable)(memory + sources_1.INPUTS, listed);
        if (!keepsReadOnce)
            (0, tables_1.writeTable)(memory + sources_1.READ_ONCE, readOnce);
        (0, tables_1.writeTable)(memory + sources_1.SOURCES, this.sources);
        for (const name of [sources_1.INPUTS, sources_1.READ_ONCE])
            shareFile(memory + name, this.job.file(name));
    }
    async compareWithLastBuild() {
        const { dir, memory, isOutput } = this.scope;
        const earlier = (0, tables_1.readTable)(memory + sources_1.SOURCES);
        [this.sources] = await Promise.all([(0, source_files_1.hashSources)(dir, earlier, this.job.signal), this.checkList()]);
        for (const [path, [hash]] of earlier ?? [])
            if (this.sources.get(path)?.[0] !== hash && !isOutput?.(path))
                this.changed.push((0, node_path_1.join)(dir, path));
        const builtAtMs = (0, files_1.statOf)(memory + sources_1.SOURCES)?.mtimeMs ?? 0;
        const isCured = touchBackdated(this.changed, builtAtMs, (text) => this.job.log(text));
        this.isTracked =
            isCured && earlier !== undefined && this.stored !== undefined && (0, files_1.isFile)(memory + sources_1.READ_ONCE);
    }
    async checkList() {
        this.stored = (0, tables_1.readTable)(this.scope.memory + sources_1.INPUTS);
        this.listed = await this.compare(this.stored);
    }
    async compare(earlier = new Map()) {
        const pathOf = (key) => (key.startsWith('/') ? key : (0, node_path_1.resolve)(this.scope.dir, key));
        const touched = await (0, pace_1.filterPaced)(earlier, ([key, known]) => !(0, hashes_1.isUntouched)(pathOf(key), known));
        const now = touched.length > 0 ? new Map(earlier) : earlier;
        await (0, pace_1.forEachPaced)(touched, async ([key, [hash]]) => {
            const hashed = await (0, hashes_1.hashFile)(pathOf(key));
            now.set(key, hashed);
            if (hashed[0] !== hash)
                this.changed.push(pathOf(key));
        });
        return now;
    }
    async hashLate(file) {
        const hashed = await (0, hashes_1.hashFile)(file);
        if ((0, listings_1.isListing)(file) && (0, walk_1.changeTimeOf)((0, listings_1.folderOfListing)(file)) <= this.startedMs)
            return hashed;
        const files = (0, listings_1.isListing)(file) || (0, listings_1.isPattern)(file) ? (0, listings_1.pathsBehind)(file) : [file];
        return files.some((each) => this.isWrittenSinceStart(each)) ? [sources_1.UNSETTLED] : hashed;
    }
    isWrittenSinceStart(file) {
        const stats = (0, walk_1.statFile)(file);
        return stats?.isFile() === true && stats.ctimeMs > this.startedMs;
    }
    keyMaker() {
        const { dir } = this.scope;
        const top = (0, sources_1.movableRoot)(this.job.project, this.scope);
        const spellings = [top, dir].flatMap((root) => [root, (0, paths_1.realPath)(root)].map((as) => ({ root, as })));
        return (file) => {
            const found = spellings.find(({ as }) => file.startsWith(as + node_path_1.sep));
            const key = found ? (0, node_path_1.relative)(dir, found.root + file.slice(found.as.length)) : file;
            return key.replaceAll(node_path_1.sep, '/');
        };
    }
}
exports.BuildInputs = BuildInputs;
}),
"formats/build-tools/file-names": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.decodeNames = decodeNames;
exports.encodeName = encodeName;
const ESCAPE = 0xdc00;
const ESCAPED = /[\udc80-\udcff]/u;
function decodeNames(bytes) {
    const text = bytes.toString();
    if (!text.includes('\ufffd'))
        return text;
    return bytes
        .toString('latin1')
        .replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(ESCAPE + byte.charCodeAt(0)));
}
function encodeName(path) {
    if (!ESCAPED.test(path))
        return path;
    return Buffer.concat([...path].map((char) => ESCAPED.test(char) ? Buffer.of(char.charCodeAt(0) - ESCAPE) : Buffer.from(char)));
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
"system/pace": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.forEachPaced = forEachPaced;
exports.filterPaced = filterPaced;
const promises_1 = require("node:timers/promises");
const SLICE_MS = 5;
const SLICE_ITEMS = 1000;
async function forEachPaced(items, visit) {
    let since = performance.now();
    for (const item of items) {
        await visit(item);
        if (performance.now() - since < SLICE_MS)
            continue;
        await (0, promises_1.setImmediate)();
        since = performance.now();
    }
}
async function filterPaced(items, isWanted) {
    const wanted = [];
    let count = 0;
    for (const item of items) {
        if (isWanted(item))
            wanted.push(item);
        if (++count % SLICE_ITEMS === 0)
            await (0, promises_1.setImmediate)();
    }
    return wanted;
}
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
"jobs/sources": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.sourceFolderOf = exports.hasSources = exports.partJobsOf = exports.WRITTEN = exports.UNSETTLED = exports.READ_ONCE = exports.INPUTS = exports.SOURCES = void 0;
exports.movableRoot = movableRoot;
exports.recordSources = recordSources;
exports.shareSources = shareSources;
exports.sourcesDigest = sourcesDigest;
exports.hasReadFrom = hasReadFrom;
exports.hashFilesIn = hashFilesIn;
exports.sourcesChangedSince = sourcesChangedSince;
exports.checkSources = checkSources;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const digest_1 = require("system/digest");
const files_1 = require("system/files");
const pace_1 = require("system/pace");
const paths_1 = require("system/paths");
const records_1 = require("system/records");
const hashes_1 = require("jobs/building/hashes");
const listings_1 = require("jobs/building/listings");
const outputs_1 = require("jobs/building/outputs");
const source_files_1 = require("jobs/building/source-files");
const store_1 = require("jobs/store");
exports.SOURCES = 'sources.json';
exports.INPUTS = 'inputs.json';
exports.READ_ONCE = 'read-once.json';
exports.UNSETTLED = 'unsettled';
exports.WRITTEN = 'written';
const INSTALLED = /^\/(usr|bin|lib\w*|opt|nix|Library|Applications)\/|[\\/](Program Files[^\\/]*|\.cargo|\.rustup)[\\/]/;
const homeOf = ({ stateDir }) => (0, node_path_1.dirname)(stateDir);
function movableRoot(project, { workspace }) {
    return workspace && (0, paths_1.isInside)(workspace.dir, homeOf(project)) ? workspace.dir : homeOf(project);
}
function recordSources(job, folder, hashes, more = {}) {
    const portable = (path) => (0, paths_1.isInside)(movableRoot(job.project, folder), path)
        ? (0, node_path_1.relative)(homeOf(job.project), path).replaceAll(node_path_1.sep, '/') || '.'
        : path;
    const manifest = folder.workspace?.manifestDir;
    const sources = {
        dir: portable(folder.dir),
        manifest: manifest && portable(manifest),
        workspace: folder.workspace && portable(folder.workspace.dir),
        files: Object.fromEntries([...hashes].map(([path, [hash]]) => [path, hash])),
        ...more,
    };
    (0, records_1.writeRecord)(job.file(exports.SOURCES), sources, { durable: false });
}
function shareSources(builder, user) {
    for (const name of [exports.SOURCES, exports.INPUTS, exports.READ_ONCE])
        (0, files_1.unlessMissing)(() => (0, node_fs_1.copyFileSync)(builder.file(name), user.file(name)));
}
function readSources(project, id) {
    const sources = (0, hashes_1.readFileRecord)((0, store_1.jobFile)(project, id, exports.SOURCES));
    if (typeof sources?.dir !== 'string')
        return undefined;
    const absolute = (path) => (0, node_path_1.resolve)(homeOf(project), path);
    const [manifest, workspace] = [sources.manifest, sources.workspace].map((path) => path && absolute(path));
    return { ...sources, dir: absolute(sources.dir), manifest, workspace };
}
const partJobsOf = (project, id) => readSources(project, id)?.parts ?? [];
exports.partJobsOf = partJobsOf;
function sourcesDigest(project, id) {
    const { dir, files = {}, parts = [] } = readSources(project, id) ?? {};
    const ofParts = new Set(parts.map((part) => sourcesDigest(project, part)));
    return (0, digest_1.digest)(JSON.stringify([dir, Object.entries(files).sort(), [...ofParts].sort()]));
}
const hasSources = (project, id) => readSources(project, id) !== undefined;
exports.hasSources = hasSources;
function hasReadFrom(project, id, folder) {
    const { dir = '', lists = [] } = readSources(project, id) ?? {};
    const spellings = [folder, (0, paths_1.realPath)(folder)];
    return lists
        .flatMap((name) => Object.keys((0, hashes_1.readFileRecord)((0, store_1.jobFile)(project, id, name))?.files ?? {}))
        .some((path) => !(0, listings_1.isListing)(path) && spellings.some((root) => (0, paths_1.isInside)(root, (0, node_path_1.resolve)(dir, path))));
}
const sourceFolderOf = (project, id) => readSources(project, id)?.dir;
exports.sourceFolderOf = sourceFolderOf;
async function hashFilesIn(dir, paths) {
    const hashes = new Map();
    for (const path of paths)
        hashes.set(path, await (0, hashes_1.hashFile)((0, node_path_1.join)(dir, path)));
    return hashes;
}
async function changedInFolder(project, { dir, files, onlyFiles }) {
    const then = new Map(Object.entries(files));
    const now = await (onlyFiles ? hashFilesIn(dir, [...then.keys()]) : (0, source_files_1.hashSources)(dir));
    const outputs = (0, outputs_1.readOutputs)(project, dir);
    return [...new Set([...then.keys(), ...now.keys()])]
        .filter((path) => {
        const hash = now.get(path)?.[0];
        return then.get(path) !== hash && !outputs.explains(path, hash);
    })
        .map((path) => (0, node_path_1.join)(dir, path));
}
async function changedInList(project, sources, list) {
    const roots = [homeOf(project), project.dir, sources.dir, sources.manifest, sources.workspace]
        .flatMap((root) => (root ? [root, (0, source_files_1.repositoryOf)(root) ?? root] : []))
        .flatMap((root) => [root, (0, paths_1.realPath)(root)]);
    const changed = [];
    await (0, pace_1.forEachPaced)(Object.entries(list.files), async ([path, known]) => {
        const [hash] = known;
        const file = (0, node_path_1.resolve)(sources.dir, path);
        const isOwn = !INSTALLED.test(file) || roots.some((root) => (0, paths_1.isInside)(root, file));
        const counts = hash !== exports.WRITTEN && isOwn;
        if (counts && (await (0, hashes_1.hashFile)(file, known))[0] !== hash)
            changed.push(file);
    });
    return changed;
}
async function sourcesChangedSince(project, id) {
    const sources = readSources(project, id);
    return sources && changedInFolder(project, sources);
}
async function checkSources(project, id) {
    const sources = readSources(project, id);
    if (!sources)
        return undefined;
    let changed = await changedInFolder(project, sources);
    for (const name of sources.lists ?? []) {
        const list = (0, hashes_1.readFileRecord)((0, store_1.jobFile)(project, id, name));
        if (!list)
            return undefined;
        changed = changed.concat(await changedInList(project, sources, list));
    }
    for (const part of sources.parts ?? []) {
        const check = await checkSources(project, part);
        if (!check)
            return undefined;
        changed = changed.concat(check.changed);
    }
    return { dir: sources.dir, changed: [...new Set(changed)] };
}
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
"jobs/building/hashes": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readFileRecord = void 0;
exports.isUntouched = isUntouched;
exports.hashFile = hashFile;
const node_crypto_1 = require("node:crypto");
const node_fs_1 = require("node:fs");
const file_names_1 = require("formats/build-tools/file-names");
const value_1 = require("formats/json/value");
const digest_1 = require("system/digest");
const limits_1 = require("system/limits");
const records_1 = require("system/records");
const listings_1 = require("jobs/building/listings");
const walk_1 = require("jobs/building/walk");
const ABSENT = 'absent';
const UNREADABLE = 'unreadable';
const TIME_STEP_MS = 2000;
const MAX_RECORD_BYTES = 500 * limits_1.MiB;
async function hashContent(file, size) {
    const hash = (0, node_crypto_1.createHash)('sha256');
    if (size < limits_1.MiB)
        hash.update((0, node_fs_1.readFileSync)((0, file_names_1.encodeName)(file)));
    else
        for await (const chunk of (0, node_fs_1.createReadStream)((0, file_names_1.encodeName)(file)))
            hash.update(chunk);
    return hash.digest('base64url').slice(0, 16);
}
const hashNames = (names) => (0, digest_1.digest)(names.sort().join('\0').replaceAll('\\', '/'));
function isUntouched(file, [, inode, changedMs]) {
    const stats = (0, walk_1.statFile)((0, listings_1.isListing)(file) ? (0, listings_1.folderOfListing)(file) : file);
    return stats !== undefined && inode === stats.ino && changedMs === stats.ctimeMs;
}
async function hashFile(file, known) {
    if (known && isUntouched(file, known))
        return known;
    const folder = (0, listings_1.isListing)(file) ? (0, listings_1.folderOfListing)(file) : undefined;
    const stats = (0, walk_1.statFile)(folder ?? file);
    const isSettled = stats !== undefined && Date.now() - stats.ctimeMs > TIME_STEP_MS;
    if (!stats)
        return [(0, listings_1.isPattern)(file) ? hashNames((0, listings_1.matchesOf)(file).names) : ABSENT];
    if (!stats.isFile() && !folder)
        return [UNREADABLE];
    const hash = folder
        ? hashNames(Object.values((0, listings_1.listedIn)(folder)).flat())
        : await hashContent(file, stats.size).catch(() => UNREADABLE);
    return isSettled ? [hash, stats.ino, stats.ctimeMs] : [hash];
}
const readFileRecord = (path) => (0, records_1.readCache)(path, ({ files }) => (0, value_1.isObject)(files), MAX_RECORD_BYTES);
exports.readFileRecord = readFileRecord;
}),
"jobs/building/listings": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isPattern = exports.folderOfListing = exports.isListing = exports.listingOf = void 0;
exports.listedIn = listedIn;
exports.matchesOf = matchesOf;
exports.pathsBehind = pathsBehind;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const glob_1 = require("system/glob");
const LISTING = '(new files)';
const MAY_BE_BUILT = /\.([ch](pp|xx|c|h)?|s|inc|ld|a|conf|overlay|dtsi?|cmake|ya?ml)$|^Kconfig|defconfig$|^CMakeLists\.txt$/i;
const NO_PART_OF_A_BUILD = /^(\.|#|build$|twister-out|(node_modules|__pycache__|tests|samples|scenarios|docs?|bringup\.ya?ml)$)/;
const listingOf = (folder) => folder + node_path_1.sep + LISTING;
exports.listingOf = listingOf;
const isListing = (input) => input.endsWith(LISTING);
exports.isListing = isListing;
const folderOfListing = (input) => input.slice(0, -LISTING.length - 1);
exports.folderOfListing = folderOfListing;
const isPattern = (input) => input.includes('*');
exports.isPattern = isPattern;
function listedIn(folder) {
    try {
        const entries = (0, node_fs_1.readdirSync)(folder, { withFileTypes: true }).filter(({ name }) => !NO_PART_OF_A_BUILD.test(name));
        return {
            folders: entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])),
            files: entries.flatMap((entry) => !entry.isDirectory() && MAY_BE_BUILT.test(entry.name) ? entry.name : []),
        };
    }
    catch {
        return { folders: [], files: [] };
    }
}
function matchesOf(pattern) {
    const root = pattern.slice(0, pattern.lastIndexOf(node_path_1.sep, pattern.indexOf('*')) + 1);
    try {
        const names = (0, glob_1.globEntries)(root, pattern.slice(root.length)).map((path) => path.slice(root.length));
        return {
            root,
            names: names.filter((name) => !/(^|[\\/])(build|twister-out[^\\/]*)([\\/]|$)/.test(name)),
        };
    }
    catch {
        return { root, names: [] };
    }
}
function pathsBehind(input) {
    if ((0, exports.isListing)(input)) {
        const folder = (0, exports.folderOfListing)(input);
        return listedIn(folder).files.map((name) => (0, node_path_1.join)(folder, name));
    }
    const { root, names } = matchesOf(input);
    return names.map((name) => root + name);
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
"jobs/building/walk": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.changeTimeOf = void 0;
exports.statFile = statFile;
exports.walkFiles = walkFiles;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const file_names_1 = require("formats/build-tools/file-names");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
function statFile(file) {
    try {
        return (0, node_fs_1.statSync)((0, file_names_1.encodeName)(file), { throwIfNoEntry: false });
    }
    catch {
        return undefined;
    }
}
function entriesIn(folder) {
    const options = { withFileTypes: true, encoding: 'buffer' };
    return ((0, files_1.unlessMissing)(() => (0, node_fs_1.readdirSync)((0, file_names_1.encodeName)(folder.file), options)) ?? [])
        .flatMap((entry) => {
        const name = (0, file_names_1.decodeNames)(entry.name);
        const file = (0, node_path_1.join)(folder.file, name);
        const isLink = entry.isSymbolicLink();
        const kind = isLink ? statFile(file) : entry;
        if (!kind?.isFile() && !kind?.isDirectory())
            return [];
        const path = folder.path ? `${folder.path}/${name}` : name;
        return { name, path, file, isFolder: kind.isDirectory(), isLink };
    })
        .sort((a, b) => (a.name < b.name ? -1 : 1));
}
function walkFiles(root, skips) {
    const files = [];
    const realRoot = (0, paths_1.realPath)(root);
    const visited = new Set((0, paths_1.foldersUpward)(realRoot));
    const visit = (folder, realFolder) => {
        for (const entry of entriesIn(folder).filter((each) => !skips(each))) {
            if (!entry.isFolder) {
                files.push(entry);
                continue;
            }
            try {
                const real = entry.isLink ? (0, paths_1.realPath)(entry.file) : (0, node_path_1.join)(realFolder, entry.name);
                if (!visited.has(real) && visited.add(real))
                    visit(entry, real);
            }
            catch {
                files.push(entry);
            }
        }
    };
    visit({ path: '', file: root }, realRoot);
    return files;
}
const changeTimeOf = (path) => statFile(path)?.ctimeMs ?? 0;
exports.changeTimeOf = changeTimeOf;
}),
"jobs/building/outputs": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.memoryOf = exports.looksWrittenByHand = exports.looksMade = exports.isBinary = exports.isIntermediate = void 0;
exports.readOutputs = readOutputs;
exports.recordOutputs = recordOutputs;
const node_path_1 = require("node:path");
const file_names_1 = require("formats/build-tools/file-names");
const elf_1 = require("formats/images/elf");
const digest_1 = require("system/digest");
const files_1 = require("system/files");
const records_1 = require("system/records");
const hashes_1 = require("jobs/building/hashes");
const source_files_1 = require("jobs/building/source-files");
const SOURCE_NAME = /\.([ch](c|h|pp|xx)?|s|asm|inc|lds?|rs|go|py|tsx?|mk|cmake|dtsi?|overlay|proto)$|(^|\/)((GNU)?makefile|CMakeLists\.txt)$/i;
const INTERMEDIATE = /\.(o|obj|lo|d|dep|su|lst|gch|gcno|pyc|stamp|tsbuildinfo)$/;
const MADE_BY_TOOLS = /\.(elf|map|lss|hex|ihex|srec|s19|uf2|d\.ts)$/;
const OUTPUT_FOLDER = /^(build|dist|out)\//;
const ANY_CONTENT = '*';
const isIntermediate = (file) => INTERMEDIATE.test(file);
exports.isIntermediate = isIntermediate;
const isBinary = (file) => startOf(file).includes(0) || file.endsWith('.bin');
exports.isBinary = isBinary;
const startOf = (file) => (0, file_names_1.encodeName)(file) === file ? (0, files_1.readRange)(file, 0, 1024) : Buffer.of();
const looksMade = (dir, path) => OUTPUT_FOLDER.test(path) ||
    (0, exports.isIntermediate)(path) ||
    MADE_BY_TOOLS.test(path) ||
    (0, elf_1.isElf)(startOf((0, node_path_1.join)(dir, path)));
exports.looksMade = looksMade;
const looksWrittenByHand = (dir, path) => SOURCE_NAME.test(path) && !(0, exports.looksMade)(dir, path);
exports.looksWrittenByHand = looksWrittenByHand;
const memoryOf = (project, kind, dir, target = '') => (0, node_path_1.join)(project.stateDir, kind, (0, digest_1.digest)(`${(0, node_path_1.relative)((0, node_path_1.dirname)(project.stateDir), dir)}\0${target}`));
exports.memoryOf = memoryOf;
class WrittenFiles extends Map {
    explains(path, hash) {
        return this.has(path) && (hash === undefined || [ANY_CONTENT, hash].includes(this.get(path) ?? ''));
    }
}
function readOutputs(project, dir) {
    const ofRelease1 = (0, node_path_1.join)(project.stateDir, 'outputs', (0, digest_1.digest)(dir));
    const read = (stem) => (0, hashes_1.readFileRecord)(`${stem}.json`);
    return new WrittenFiles(Object.entries((read((0, exports.memoryOf)(project, 'outputs', dir)) ?? read(ofRelease1))?.files ?? {}));
}
const withoutExtension = (path) => path.slice(0, path.length - (0, node_path_1.extname)(path).length);
const kindOf = (path) => `${node_path_1.posix.dirname(path)}/*${(0, node_path_1.extname)(path)}`;
async function recordOutputs(project, dir, before, named) {
    const pathsOf = (files) => new Set(files.map((file) => (0, node_path_1.relative)(dir, file).replaceAll(node_path_1.sep, '/')));
    const [made, read] = [pathsOf(named.made), pathsOf(named.read)];
    const outputs = readOutputs(project, dir);
    const after = await (0, source_files_1.hashSources)(dir, before);
    const sourceKinds = new Set([...before.keys()].filter((path) => (0, node_path_1.extname)(path) && !outputs.has(path)).map(kindOf));
    const madeStems = new Set([...made].map(withoutExtension));
    const isWrittenByBuild = (path) => {
        if (read.has(path) || (0, exports.looksWrittenByHand)(dir, path))
            return false;
        if (outputs.has(path) || (0, exports.looksMade)(dir, path))
            return true;
        const isData = (0, exports.isBinary)((0, node_path_1.join)(dir, path));
        if (before.has(path))
            return isData && madeStems.has(withoutExtension(path));
        return isData || !sourceKinds.has(kindOf(path));
    };
    for (const [path, [hash]] of after) {
        const isChanged = before.get(path)?.[0] !== hash;
        if (made.has(path) || (isChanged && isWrittenByBuild(path)))
            outputs.set(path, hash);
        else if (!outputs.has(path))
            continue;
        else if (read.has(path) || (outputs.get(path) !== hash && !(0, exports.isBinary)((0, node_path_1.join)(dir, path))))
            outputs.delete(path);
        else if (outputs.get(path) === ANY_CONTENT)
            outputs.set(path, hash);
    }
    (0, records_1.writeRecord)(`${(0, exports.memoryOf)(project, 'outputs', dir)}.json`, { files: Object.fromEntries(outputs) });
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
"jobs/building/source-files": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.repositoryOf = exports.belongsToTool = void 0;
exports.hashSources = hashSources;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const pace_1 = require("system/pace");
const paths_1 = require("system/paths");
const programs_1 = require("system/programs");
const hashes_1 = require("jobs/building/hashes");
const walk_1 = require("jobs/building/walk");
const TOOL_FOLDER = /^(\.git|\.bringup|\.blueprint|\.west|\.venv|node_modules|__pycache__)$/;
const BY_PRODUCT = /^\..*\.sw[a-p]$|~$|^\.?#|^\.DS_Store$|^audit-\d{4}-\d\d-\d\d\.jsonl$/;
const belongsToTool = (name) => TOOL_FOLDER.test(name) || BY_PRODUCT.test(name);
exports.belongsToTool = belongsToTool;
function isOutputFolder({ path, file }) {
    if (/^(build|twister-out(\.\d+)?)$|\.egg-info$/.test(path))
        return true;
    const has = (name) => (0, node_fs_1.existsSync)((0, node_path_1.join)(file, name));
    return has('CACHEDIR.TAG') || (has('CMakeCache.txt') && !has('CMakeLists.txt'));
}
const repositoryOf = (dir) => (0, paths_1.foldersUpward)(dir).find((folder) => (0, node_fs_1.existsSync)((0, node_path_1.join)(folder, '.git')));
exports.repositoryOf = repositoryOf;
async function listedByGit(root, ...args) {
    if (!(0, exports.repositoryOf)(root))
        return [];
    const { stdout } = await (0, programs_1.captureOutput)('git', ['ls-files', '-z', ...args], { cwd: root });
    return stdout.split('\0').flatMap((path) => path.replace(/\/$/, '') || []);
}
async function ignoredPaths(root) {
    const paths = await listedByGit(root, '--others', '--ignored', '--exclude-standard', '--directory');
    return new Set(paths.includes('.') ? [] : paths);
}
async function trackedInBuild(root) {
    const paths = await listedByGit(root, 'build');
    return paths.some((path) => path.endsWith('CMakeCache.txt')) ? [] : paths;
}
async function hashSources(root, known = new Map(), signal) {
    const [ignored, tracked] = await Promise.all([ignoredPaths(root), trackedInBuild(root)]);
    const found = (0, walk_1.walkFiles)(root, (entry) => (0, exports.belongsToTool)(entry.name) || ignored.has(entry.path) || (entry.isFolder && isOutputFolder(entry)));
    const hashes = new Map();
    await (0, pace_1.forEachPaced)([...found.map(({ path }) => path), ...tracked], async (path) => {
        signal?.throwIfAborted();
        hashes.set(path, await (0, hashes_1.hashFile)((0, node_path_1.join)(root, path), known.get(path)));
    });
    return hashes;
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
"jobs/store": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.cancellation = exports.isAskedToCancel = exports.askToCancel = exports.isSharedAs = exports.jobFile = exports.isJobId = void 0;
exports.jobIds = jobIds;
exports.newJobId = newJobId;
exports.createJob = createJob;
exports.offerToShare = offerToShare;
exports.finishJob = finishJob;
exports.readJob = readJob;
exports.runningJobs = runningJobs;
exports.finishedFolders = finishedFolders;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const value_1 = require("formats/json/value");
const text_1 = require("formats/text/text");
const clock_1 = require("system/clock");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const holder_1 = require("system/holder");
const process_identity_1 = require("system/process-identity");
const process_tree_1 = require("system/process-tree");
const project_1 = require("system/project");
const records_1 = require("system/records");
const job_1 = require("jobs/job");
const log_1 = require("jobs/log");
const WATCHDOGS_MS = 5000;
const isJobId = (id) => /^[0-9a-z]{8,9}-[0-9a-z]{4}$/.test(id);
exports.isJobId = isJobId;
const jobFile = (project, id, name = '') => (0, node_path_1.join)(project.stateDir, 'jobs', id, name);
exports.jobFile = jobFile;
const runningMark = (project, id = '') => (0, node_path_1.join)(project.stateDir, 'running', id);
function idsIn(folder) {
    return (0, files_1.listFolder)(folder)
        .map(({ name }) => name)
        .filter(exports.isJobId);
}
function jobIds(project) {
    return idsIn((0, exports.jobFile)(project, ''))
        .filter((id) => (0, node_fs_1.existsSync)((0, exports.jobFile)(project, id, 'job.json')))
        .reverse();
}
let lastIdTime = 0;
function newJobId(project) {
    const newest = project && idsIn((0, exports.jobFile)(project, '')).at(-1);
    lastIdTime = Math.max(Date.now(), lastIdTime + 1, Number.parseInt(newest ?? '0', 36) + 1);
    return `${lastIdTime.toString(36)}-${Math.random().toString(36).slice(2, 6).padEnd(4, '0')}`;
}
function createJob(project, job) {
    (0, files_1.makeFolder)((0, project_1.statePathForWriting)(project, 'running'));
    (0, records_1.writeRecord)((0, exports.jobFile)(project, job.id, 'job.json'), job);
    (0, node_fs_1.writeFileSync)(runningMark(project, job.id), '');
}
function offerToShare(project, id, request) {
    try {
        (0, node_fs_1.writeFileSync)(runningMark(project, id), request, { flag: 'r+' });
    }
    catch {
    }
}
const isSharedAs = (project, id, request) => (0, files_1.readText)(runningMark(project, id)) === request;
exports.isSharedAs = isSharedAs;
function finishJob(project, job) {
    (0, records_1.writeRecord)((0, exports.jobFile)(project, job.id, 'job.json'), job);
    (0, node_fs_1.rmSync)(runningMark(project, job.id), { force: true });
    (0, node_fs_1.rmSync)((0, exports.jobFile)(project, job.id, 'live.json'), { force: true });
}
const askToCancel = (project, id) => (0, node_fs_1.writeFileSync)((0, exports.jobFile)(project, id, 'cancel'), '');
exports.askToCancel = askToCancel;
const isAskedToCancel = (project, id) => (0, node_fs_1.existsSync)((0, exports.jobFile)(project, id, 'cancel'));
exports.isAskedToCancel = isAskedToCancel;
const cancellation = () => new failure_1.Failure('CANCELLED', 'The job was cancelled.');
exports.cancellation = cancellation;
function upgrade(job) {
    if (job.kind === 'run')
        job.result.looked ??= Boolean(job.result.matched);
    return job;
}
function readStored(project, id) {
    const isWhole = (job) => job.id === id &&
        typeof job.status === 'string' &&
        [job.supervisor, job.subject, job.progress, job.result].every(value_1.isObject);
    const job = (0, exports.isJobId)(id) ? (0, records_1.readRecord)((0, exports.jobFile)(project, id, 'job.json'), isWhole) : undefined;
    if (job)
        return upgrade(job);
    throw new failure_1.Failure('JOB_NOT_FOUND', `There is no job "${(0, text_1.clip)(id, 60)}" in ${project.stateDir}. build_status without an id lists them.`);
}
async function settle(project, job, live, told) {
    if ((0, process_identity_1.hasDied)(job.supervisor))
        await Promise.all((live?.children ?? []).map((child) => (0, process_tree_1.endProcessTree)(child)));
    const cause = told ?? ((0, exports.isAskedToCancel)(project, job.id) ? (0, exports.cancellation)() : undefined);
    const failed = {
        ...job,
        status: 'failed',
        finished_at: new Date().toISOString(),
        code: cause?.code ?? job_1.CODE_OF_FAILED[job.kind],
        error: cause?.message ?? "The job's supervisor died before it could record a result. Start the job again.",
    };
    try {
        (0, log_1.joinLog)((0, exports.jobFile)(project, job.id, 'log'));
        finishJob(project, failed);
        return failed;
    }
    catch (error) {
        return { ...failed, error: `${failed.error} ${(0, failure_1.toFailure)(error).message}` };
    }
}
async function readJob(project, id, causeOfDeath) {
    const stored = readStored(project, id);
    if (stored.status !== 'running')
        return stored;
    const live = (0, records_1.readCache)((0, exports.jobFile)(project, id, 'live.json'), ({ progress, children }) => (0, value_1.isObject)(progress) && Array.isArray(children));
    const running = live
        ? {
            ...stored,
            progress: live.progress,
            output: live.output,
            result: { ...stored.result, ...live.result },
        }
        : stored;
    const isOver = () => !(0, holder_1.holderLives)(project.stateDir, stored.supervisor);
    if (!(await (0, clock_1.waitUntil)(isOver, (0, process_identity_1.hasDied)(stored.supervisor) ? WATCHDOGS_MS : 0)))
        return running;
    const latest = readStored(project, id);
    return latest.status === 'running' ? settle(project, running, live, await causeOfDeath) : latest;
}
async function runningJobs(project) {
    const running = [];
    for (const id of idsIn(runningMark(project))) {
        const job = await readJob(project, id).catch(() => undefined);
        if (job?.status === 'running')
            running.push(job);
        else
            (0, node_fs_1.rmSync)(runningMark(project, id), { force: true });
    }
    return running;
}
function finishedFolders(project) {
    const running = new Set(idsIn(runningMark(project)));
    return idsIn((0, exports.jobFile)(project, '')).filter((id) => !running.has(id));
}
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
"jobs/job": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.CODE_OF_FAILED = void 0;
exports.CODE_OF_FAILED = {
    build: 'BUILD_FAILED',
    tests: 'TESTS_FAILED',
    module: 'BUILD_TOOL_ERROR',
    run: 'RUN_FAILED',
};
}),
"jobs/log": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.LogWriter = void 0;
exports.joinLog = joinLog;
const node_fs_1 = require("node:fs");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const GAP_NOTE = `\n[The middle of this log is left out, to stay under ${(0, limits_1.describeBytes)(limits_1.LIMITS.jobLogBytes)}.]\n`;
class LogWriter {
    path;
    limit;
    file;
    room;
    rotations = 0;
    constructor(path, limit = limits_1.LIMITS.jobLogBytes) {
        this.path = path;
        this.limit = limit;
        this.file = (0, node_fs_1.openSync)(path, 'w');
        this.room = limit / 2 - limits_1.KiB;
    }
    write(bytes) {
        for (let rest = bytes; rest.length > 0;) {
            if (this.room === 0)
                this.rotate();
            const part = rest.subarray(0, this.room);
            (0, node_fs_1.writeFileSync)(this.file, part);
            this.room -= part.length;
            rest = rest.subarray(part.length);
        }
    }
    close() {
        (0, node_fs_1.closeSync)(this.file);
        joinLog(this.path);
    }
    rotate() {
        (0, node_fs_1.closeSync)(this.file);
        this.rotations++;
        if (this.rotations > 1)
            (0, files_1.renameFile)(`${this.path}.newer`, `${this.path}.older`);
        if (this.rotations === 3)
            (0, node_fs_1.appendFileSync)(this.path, GAP_NOTE);
        this.file = (0, node_fs_1.openSync)(`${this.path}.newer`, 'w');
        this.room = this.limit / 4;
    }
}
exports.LogWriter = LogWriter;
function joinLog(path) {
    for (const part of [`${path}.older`, `${path}.newer`].filter((name) => (0, node_fs_1.existsSync)(name))) {
        (0, node_fs_1.appendFileSync)(path, (0, files_1.unlessMissing)(() => (0, node_fs_1.readFileSync)(part)) ?? '');
        (0, node_fs_1.rmSync)(part, { force: true });
    }
}
}),
"jobs/building/tables": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readTable = readTable;
exports.readTablesAhead = readTablesAhead;
exports.writeTable = writeTable;
const files_1 = require("system/files");
const records_1 = require("system/records");
const sources_1 = require("jobs/sources");
const hashes_1 = require("jobs/building/hashes");
const readAhead = new Map();
function versionOf(file) {
    const stats = (0, files_1.statOf)(file);
    return `${file} ${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
}
function readTable(file) {
    const known = readAhead.get(versionOf(file));
    const record = known ? undefined : (0, hashes_1.readFileRecord)(file);
    return record ? new Map(Object.entries(record.files)) : known;
}
function readTablesAhead(memory) {
    for (const file of [memory + sources_1.INPUTS, memory + sources_1.READ_ONCE])
        readAhead.set(versionOf(file), readTable(file));
}
function writeTable(file, table) {
    const record = { files: Object.fromEntries(table) };
    (0, records_1.writeRecord)(file, record, { durable: false });
}
}),
"jobs/building/outcome": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.deliver = deliver;
function deliver(job, { fields, image, failure }) {
    job.report({ ...fields });
    if (failure)
        throw failure;
    if (image)
        job.offerImage(image);
    return image;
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
"zephyr/folders/dot-config": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.editedImages = void 0;
exports.rememberConfigs = rememberConfigs;
exports.editsIn = editsIn;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const kconfig_1 = require("formats/zephyr/kconfig");
const generated_1 = require("jobs/built/generated");
const layout_1 = require("jobs/built/layout");
const files_1 = require("system/files");
const folder_1 = require("zephyr/folders/folder");
const stamp_1 = require("zephyr/folders/stamp");
const copyOf = (imageDir) => (0, node_path_1.join)(imageDir, 'zephyr', `${stamp_1.OWN_PREFIX}config`);
const timeOf = (file) => (0, files_1.statOf)(file)?.mtimeMs ?? 0;
function rememberConfigs(dir) {
    for (const image of (0, layout_1.configuredFolders)(dir))
        if ((0, files_1.isFile)((0, generated_1.dotConfigOf)(image)))
            (0, node_fs_1.copyFileSync)((0, generated_1.dotConfigOf)(image), copyOf(image));
}
function editsIn(imageDir) {
    const mergedAt = timeOf((0, node_path_1.join)(imageDir, 'zephyr/.cmake.dotconfig.checksum'));
    const file = (0, generated_1.dotConfigOf)(imageDir);
    if (mergedAt === 0 || timeOf(file) <= mergedAt)
        return [];
    const original = timeOf(copyOf(imageDir)) >= mergedAt ? copyOf(imageDir) : `${file}.old`;
    const then = (0, generated_1.valuesInConfig)(original);
    return (0, kconfig_1.parseAssignments)((0, files_1.readOrEmpty)(file))
        .map((assignment) => ({ ...assignment, before: then.get(assignment.name) }))
        .filter(({ value, before }) => value !== before);
}
const editedImages = (dir) => (0, folder_1.possibleImageFolders)(dir).filter((image) => editsIn(image).length > 0);
exports.editedImages = editedImages;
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
"zephyr/folders/folder": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.builtFolders = exports.possibleImageFolders = exports.isSysbuild = exports.lockOf = exports.folderName = void 0;
exports.checkBoard = checkBoard;
exports.boardFolderOf = boardFolderOf;
exports.isBuildFolder = isBuildFolder;
exports.allBuiltFolders = allBuiltFolders;
exports.builtBoards = builtBoards;
const node_path_1 = require("node:path");
const cmake_cache_1 = require("system/cmake-cache");
const files_1 = require("system/files");
const validate_1 = require("tool/validate");
const stamp_1 = require("zephyr/folders/stamp");
function checkBoard(board, argument = 'board') {
    if (!/^\w[\w.@/+-]{0,199}$/.test(board) || board.includes('..')) {
        throw (0, validate_1.invalidArgument)(argument, `is no board target: "${board.slice(0, 80)}". list_boards has the names.`);
    }
    const [, name, qualifiers, revision] = /^([^/@]+)(\/[^@]*)(@[^/]*)$/.exec(board) ?? [];
    if (name)
        throw (0, validate_1.invalidArgument)(argument, `has its revision in the wrong place. Write ${name}${revision}${qualifiers}.`);
}
const folderName = (board) => board.replaceAll('/', '_');
exports.folderName = folderName;
function boardFolderOf(app, board) {
    checkBoard(board);
    return (0, node_path_1.join)(app, 'build', (0, exports.folderName)(board));
}
const lockOf = (dir) => (0, node_path_1.join)((0, node_path_1.dirname)(dir), `.${(0, node_path_1.basename)(dir)}.lock`);
exports.lockOf = lockOf;
function isBuildFolder(dir) {
    const has = (name) => (0, files_1.isFile)((0, node_path_1.join)(dir, name));
    return (!has('CMakeLists.txt') &&
        [stamp_1.STAMP_NAME, 'CMakeCache.txt', 'domains.yaml', 'build_info.yml', 'zephyr/zephyr.elf'].some(has));
}
const isSysbuild = (dir) => (0, files_1.isFile)((0, node_path_1.join)(dir, 'domains.yaml')) || (0, cmake_cache_1.readCMakeCache)(dir).has('APP_DIR');
exports.isSysbuild = isSysbuild;
const possibleImageFolders = (dir) => [
    dir,
    ...(0, files_1.listFolder)(dir).flatMap((entry) => (entry.isDirectory() ? (0, node_path_1.join)(dir, entry.name) : [])),
];
exports.possibleImageFolders = possibleImageFolders;
function describeFolder(dir) {
    const cachedBoard = () => ['CACHED_BOARD', 'BOARD'].map((name) => (0, cmake_cache_1.readCMakeCache)(dir).get(name)).find(Boolean);
    const times = [stamp_1.STAMP_NAME, 'CMakeCache.txt', '.ninja_log'].map((name) => (0, files_1.statOf)((0, node_path_1.join)(dir, name))?.mtimeMs ?? 0);
    const stamp = (0, stamp_1.readStamp)(dir);
    const board = stamp?.board ?? cachedBoard() ?? (0, node_path_1.basename)(dir);
    return { dir, board, builtAt: Math.max(...times), isVariant: stamp?.is_variant ?? false };
}
function allBuiltFolders(app) {
    const root = (0, node_path_1.join)(app, 'build');
    const isDirect = isBuildFolder(root);
    const hasImages = isDirect && (0, exports.isSysbuild)(root);
    const isForBoard = (dir) => (0, files_1.isFile)((0, node_path_1.join)(dir, stamp_1.STAMP_NAME)) ||
        (0, exports.folderName)((0, cmake_cache_1.readCMakeCache)(dir).get('CACHED_BOARD') ?? '') === (0, node_path_1.basename)(dir);
    const perBoard = (0, files_1.listFolder)(root)
        .map(({ name }) => (0, node_path_1.join)(root, name))
        .filter((dir) => isBuildFolder(dir) && (!hasImages || isForBoard(dir)));
    return [...(isDirect ? [root] : []), ...perBoard].map(describeFolder).sort((a, b) => b.builtAt - a.builtAt);
}
const builtFolders = (app) => allBuiltFolders(app).filter(({ isVariant }) => !isVariant);
exports.builtFolders = builtFolders;
function builtBoards(app) {
    const known = (0, exports.builtFolders)(app).filter(({ dir }) => (0, stamp_1.readStamp)(dir)?.inputs !== stamp_1.UNCONFIGURED || (0, files_1.isFile)((0, node_path_1.join)(dir, 'zephyr/zephyr.dts.pre')));
    return [...new Set(known.map(({ board }) => board))];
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
"zephyr/folders/stamp": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.stampTime = exports.writeStamp = exports.UNCONFIGURED = exports.STAMP_NAME = exports.OWN_PREFIX = void 0;
exports.readStamp = readStamp;
const node_path_1 = require("node:path");
const files_1 = require("system/files");
const records_1 = require("system/records");
exports.OWN_PREFIX = 'bringup-';
exports.STAMP_NAME = `${exports.OWN_PREFIX}build.json`;
exports.UNCONFIGURED = 'unconfigured';
function readStamp(dir) {
    const isWhole = ({ board, warnings, fragments }) => typeof board === 'string' && Array.isArray(warnings) && Array.isArray(fragments);
    return (0, records_1.readCache)((0, node_path_1.join)(dir, exports.STAMP_NAME), isWhole);
}
const writeStamp = (dir, stamp) => (0, records_1.writeRecord)((0, node_path_1.join)(dir, exports.STAMP_NAME), stamp, { durable: false });
exports.writeStamp = writeStamp;
const stampTime = (dir) => (0, files_1.statOf)((0, node_path_1.join)(dir, exports.STAMP_NAME))?.mtimeMs ?? 0;
exports.stampTime = stampTime;
}),
"zephyr/builds/attempt": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.Attempt = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const layout_1 = require("jobs/built/layout");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
const app_files_1 = require("zephyr/folders/app-files");
const dot_config_1 = require("zephyr/folders/dot-config");
const folder_1 = require("zephyr/folders/folder");
const stamp_1 = require("zephyr/folders/stamp");
const digests_1 = require("zephyr/builds/digests");
const extra_args_1 = require("zephyr/builds/extra-args");
const preparation_1 = require("zephyr/builds/preparation");
const python_hook_1 = require("./python-hook");
const read_files_1 = require("zephyr/builds/read-files");
const settings_1 = require("zephyr/builds/settings");
const surroundings_1 = require("zephyr/builds/surroundings");
const toolchain_1 = require("zephyr/builds/toolchain");
const tree_1 = require("zephyr/builds/tree");
class Attempt {
    request;
    inputs;
    appFiles;
    earlier;
    preparation;
    distrustsObjects;
    hasOnlyNewFragments = false;
    appDigest;
    appDigestButFragments = '';
    blank;
    hasChangedTree = false;
    constructor(request, inputs) {
        this.request = request;
        this.inputs = inputs;
        const { workspace, app, board, dir, args, isVariant } = request;
        this.blank = {
            board,
            request: (0, digests_1.optionsDigest)(request),
            is_variant: isVariant,
            succeeded: false,
            warnings: [],
            fragments: [],
        };
        this.appFiles = (0, app_files_1.filesUnder)(app.path);
        this.appDigest = (0, digests_1.configurationDigest)(workspace, this.appFiles, (0, extra_args_1.namesScenario)(args));
        this.earlier = (0, stamp_1.readStamp)(dir);
        const sinceMs = this.earlier?.started_ms ?? (0, stamp_1.stampTime)(dir);
        this.distrustsObjects =
            (0, read_files_1.hasHidingHeader)(dir, (0, read_files_1.recentFiles)(this.appFiles, [], sinceMs)) ||
                (0, read_files_1.hasChangedIncbin)(this.appFiles, inputs.changed, sinceMs) ||
                (0, toolchain_1.hasToolchainChanged)(this.earlier?.toolchain ?? {});
        this.preparation = this.choosePreparation();
        if (this.preparation === 'reuse')
            return;
        const butFragments = (0, settings_1.readsFiles)(this.appFiles)
            ? this.appFiles
            : this.appFiles.filter((file) => !(0, settings_1.isFragment)(file));
        this.appDigestButFragments = (0, digests_1.configurationDigest)(workspace, butFragments, (0, extra_args_1.namesScenario)(args));
    }
    get edits() {
        return this.preparation === 'reuse' && this.earlier?.succeeded ? this.inputs.changed : [];
    }
    async begin() {
        const { dir } = this.request;
        if (this.preparation !== 'reuse') {
            await this.inputs.checkReadOnce();
            const recent = (0, read_files_1.recentFiles)([], this.inputs.changed, this.earlier?.configured_ms ?? 0);
            this.distrustsObjects ||= (0, read_files_1.hasHidingHeader)(dir, recent);
            if (this.distrustsObjects)
                this.preparation = 'wipe';
        }
        this.hasOnlyNewFragments = this.preparation === 'reconfigure' && this.isAsLeftButFragments();
        if (this.hasOnlyNewFragments)
            (0, preparation_1.prepareForNewFragments)(dir);
        else
            (0, preparation_1.prepareFolder)(dir, this.preparation);
        (0, surroundings_1.dropOldAppVersions)(dir);
        (0, stamp_1.writeStamp)(dir, this.blank);
        if (this.preparation !== 'reuse')
            (0, python_hook_1.installPythonHook)(dir, this.hasOnlyNewFragments);
        if (this.preparation === 'wipe')
            (0, node_fs_1.writeFileSync)((0, node_path_1.join)(dir, '.gitignore'), '*\n');
    }
    async checkTree() {
        if (this.preparation === 'reuse')
            this.hasChangedTree = await this.inputs.checkReadOnce();
    }
    wasWrongToReuse({ reranCMake }) {
        return this.preparation === 'reuse' && (reranCMake || this.hasChangedTree);
    }
    async end(ending, output) {
        const { dir, args } = this.request;
        const isReused = this.preparation === 'reuse';
        const mergedAgain = output.fragments.length > 0;
        const kept = isReused && !mergedAgain ? this.earlier : undefined;
        const looked_up = await this.listInputs(ending, output);
        const stamp = {
            ...this.blank,
            ...this.digests(ending, output),
            started_ms: this.inputs.startedMs,
            configured_ms: isReused ? this.earlier?.configured_ms : this.inputs.startedMs,
            toolchain: await this.toolchain(),
            looked_up,
            succeeded: ending === 'succeeded' && !args.partial && !this.wasWrongToReuse(output),
            warnings: output.standingWarnings(this.earlierWarnings(), ({ kind }) => kind !== 'kconfig_warning' || !mergedAgain),
            fragments: kept?.fragments ?? output.fragments,
            fragments_of_image: kept?.fragments_of_image ?? output.fragmentsOfImage,
            needs_west: output.hasOtherBuildCommand || undefined,
        };
        if (!isReused)
            (0, dot_config_1.rememberConfigs)(dir);
        (0, stamp_1.writeStamp)(dir, stamp);
        return stamp;
    }
    choosePreparation() {
        const { earlier, inputs } = this;
        const { dir, args } = this.request;
        if (args.pristine || earlier?.request !== this.blank.request)
            return 'wipe';
        if (this.distrustsObjects || !earlier.toolchain || !inputs.isTracked)
            return 'wipe';
        try {
            if (this.isAsLeft(earlier.inputs, this.appDigest, inputs.changed))
                return 'reuse';
        }
        catch {
            return 'wipe';
        }
        return !earlier.inputs || (earlier.inputs === stamp_1.UNCONFIGURED && (0, folder_1.isSysbuild)(dir)) ? 'wipe' : 'reconfigure';
    }
    isAsLeft(earlierInputs, appDigest, changed) {
        const { app, dir } = this.request;
        return (!(0, read_files_1.hasChangedSettings)(app.path, dir, changed, this.earlier?.looked_up ?? []) &&
            earlierInputs === (0, digests_1.inputsDigest)(app.path, dir, appDigest) &&
            this.earlier?.outputs === (0, digests_1.outputsDigest)(dir));
    }
    isAsLeftButFragments() {
        const { earlier, request } = this;
        const others = this.inputs.changed.filter((file) => !(0, settings_1.isFragment)(file) || !(0, paths_1.isInside)(request.app.path, file) || earlier?.looked_up?.includes(file));
        return this.isAsLeft(earlier?.inputs_but_fragments, this.appDigestButFragments, others);
    }
    async listInputs(ending, output) {
        const { workspace, app, dir } = this.request;
        if (this.preparation === 'reuse') {
            const wasIdle = ending === 'succeeded' && output.log.ninja === undefined;
            await this.inputs.finish(wasIdle ? [] : (0, read_files_1.compiledFiles)(dir), { andEarlier: true });
            return this.earlier?.looked_up;
        }
        const { all, lookedUp } = (0, read_files_1.readFilesOf)(app.path, dir);
        const read = [...workspace.settingsFiles, ...all];
        if (this.hasOnlyNewFragments && !(0, folder_1.isSysbuild)(dir))
            await this.inputs.finish(read, { andEarlier: true });
        else
            await this.inputs.finish([...read, ...(0, tree_1.treeInputs)([app.path], [dir])]);
        return lookedUp;
    }
    async toolchain() {
        const { earlier, preparation } = this;
        if (preparation === 'reuse' && earlier?.succeeded)
            return earlier.toolchain;
        const present = await (0, toolchain_1.identifyToolchain)(this.request.dir, this.inputs.startedMs);
        return preparation === 'wipe' ? present : { ...present, ...earlier?.toolchain };
    }
    digests(ending, output) {
        const { earlier } = this;
        const { app, dir } = this.request;
        const isProven = ending === 'succeeded' || output.log.ninja !== undefined;
        if (this.preparation !== 'reuse') {
            if (!isProven)
                return { inputs: stamp_1.UNCONFIGURED };
            return {
                inputs: (0, digests_1.inputsDigest)(app.path, dir, this.appDigest),
                inputs_but_fragments: (0, digests_1.inputsDigest)(app.path, dir, this.appDigestButFragments),
                outputs: (0, digests_1.outputsDigest)(dir),
            };
        }
        const stands = !this.wasWrongToReuse(output) && (isProven || ending === 'stopped');
        if (!stands || !earlier)
            return { inputs: stamp_1.UNCONFIGURED };
        const { inputs, inputs_but_fragments, outputs } = earlier;
        return { inputs, inputs_but_fragments, outputs };
    }
    earlierWarnings() {
        const { warnings = [] } = this.earlier ?? {};
        if (this.preparation === 'wipe')
            return [];
        if (this.preparation === 'reuse' || warnings.length === 0)
            return warnings;
        const plan = (0, layout_1.imageFolders)(this.request.dir)
            .map((image) => (0, files_1.readOrEmpty)((0, node_path_1.join)(image, 'build.ninja')))
            .join('');
        return warnings.filter(({ step }) => step && plan.includes(step.slice(step.lastIndexOf(' ') + 1)));
    }
}
exports.Attempt = Attempt;
}),
"zephyr/folders/app-files": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.filesUnder = filesUnder;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const walk_1 = require("jobs/building/walk");
const folder_1 = require("zephyr/folders/folder");
const MAX_DEPTH = 8;
const SCENARIO = /^scenarios\/.*\.ya?ml$/;
function isOtherFolder({ name, path, file }) {
    const isOutput = /^(build$|twister-out|node_modules$)/.test(name) || (0, folder_1.isBuildFolder)(file);
    const isOtherProject = path === name && (/^(tests|samples|docs?)$/.test(name) || (0, node_fs_1.existsSync)((0, node_path_1.join)(file, 'Kconfig.zephyr')));
    return isOutput || isOtherProject || path.split('/').length > MAX_DEPTH;
}
function filesUnder(dir) {
    const skips = (entry) => entry.name.startsWith('.') || SCENARIO.test(entry.path) || (entry.isFolder && isOtherFolder(entry));
    return (0, walk_1.walkFiles)(dir, skips).map(({ file }) => file);
}
}),
"zephyr/builds/digests": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.requestDigest = requestDigest;
exports.optionsDigest = optionsDigest;
exports.configurationDigest = configurationDigest;
exports.inputsDigest = inputsDigest;
exports.outputsDigest = outputsDigest;
const node_path_1 = require("node:path");
const generated_1 = require("jobs/built/generated");
const layout_1 = require("jobs/built/layout");
const digest_1 = require("system/digest");
const files_1 = require("system/files");
const west_1 = require("zephyr/west");
const extra_args_1 = require("zephyr/builds/extra-args");
const settings_1 = require("zephyr/builds/settings");
const surroundings_1 = require("zephyr/builds/surroundings");
const BUILD_VARIABLES = /^(ZEPHYR_(?!WORKSPACE|BASE$)|CROSS_COMPILE|EXTRA_|OVERLAY_CONFIG|CONF_FILE|DTC_OVERLAY_FILE|SHIELD|SNIPPET|FILE_SUFFIX|SB_|APPLICATION_CONFIG_DIR|TOOLCHAIN_VER|XTENSA_CORE)|^(BOARD|SOC|DTS|ARCH|TOOLCHAIN|MODULE_EXT|SCA)_ROOT$|_(TOOLCHAIN_PATH|VERSION_CUSTOMIZATION)$|^(C|CXX|CPP|LD|ASM|DTS_EXTRA_CPP|QEMU_EXTRA_)FLAGS$|^(BOARD_EXTENSIONS|IMGTOOL|SOURCE_DATE_EPOCH|CPATH)$/;
function requestDigest(request) {
    const variables = Object.entries(process.env).filter(([name]) => BUILD_VARIABLES.test(name));
    return (0, digest_1.digest)(JSON.stringify([...request, variables.sort()]));
}
function optionsDigest({ workspace, west, app, board, args }) {
    const sysbuild = args.west.filter(extra_args_1.isSysbuildChoice);
    return requestDigest([workspace.dir, west, app.path, board, sysbuild, args.configure, args.cmake]);
}
function configurationDigest(workspace, appFiles, takesScenario) {
    const read = (0, settings_1.readByCMake)(appFiles, takesScenario);
    const contents = [...read, ...workspace.settingsFiles, ...(0, west_1.westConfigFiles)(workspace)].map(files_1.readOrEmpty);
    const globs = contents.some((text) => /\bGLOB(_RECURSE)?\b/.test(text));
    return (0, digest_1.digest)(JSON.stringify([globs ? appFiles : read, contents, (0, surroundings_1.surroundingsOf)(read)]));
}
function inputsDigest(app, dir, appDigest) {
    const names = (0, settings_1.filesBeside)(app, dir).filter((file) => (0, settings_1.isSetting)(file) || (0, settings_1.isSource)(file));
    return (0, digest_1.digest)(JSON.stringify([appDigest, names]));
}
function outputsDigest(dir) {
    const files = (0, layout_1.configuredFolders)(dir).flatMap((folder) => [
        (0, node_path_1.join)(folder, 'CMakeCache.txt'),
        (0, generated_1.dotConfigOf)(folder),
    ]);
    return (0, digest_1.digest)(files.map(files_1.readOrEmpty).join('\0'));
}
}),
"zephyr/west": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.runsOnHost = void 0;
exports.findWest = findWest;
exports.westEnvironment = westEnvironment;
exports.westConfigFiles = westConfigFiles;
exports.buildsAsCMakeWould = buildsAsCMakeWould;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const programs_1 = require("system/programs");
const project_1 = require("system/project");
function findWest({ west }, workspace) {
    if (west && (0, node_path_1.isAbsolute)(west)) {
        if ((0, programs_1.isExecutable)(west))
            return west;
        throw new failure_1.Failure('WEST_NOT_FOUND', `--west names ${west}, which is no program. Correct it.`);
    }
    const venv = workspace && !west ? [(0, project_1.venvPrograms)(workspace.dir)] : [];
    const found = (0, programs_1.findProgram)(west ?? 'west', [...venv, ...(0, programs_1.pathFolders)()]);
    if (found)
        return found;
    const places = [...venv, `PATH (${(0, programs_1.pathFolders)().join(node_path_1.delimiter)})`].join(' and ');
    throw new failure_1.Failure('WEST_NOT_FOUND', `${west ?? 'west'} was not found. Looked in ${places}. Run \`pip install west\`, or pass --west.`);
}
const runsOnHost = (board) => /^(native_|unit_testing)|_bsim/.test(board);
exports.runsOnHost = runsOnHost;
function westEnvironment(west, workspace, board = '') {
    return {
        ...((0, exports.runsOnHost)(board) && { ZEPHYR_TOOLCHAIN_VARIANT: 'host' }),
        ...(0, programs_1.withFoldersFirst)(process.env, [(0, node_path_1.dirname)(west)]),
        ZEPHYR_BASE: workspace?.zephyrBase ?? process.env.ZEPHYR_BASE,
        NINJA_STATUS: '[%f/%t] ',
        PYTHONUNBUFFERED: '1',
        LANGUAGE: 'en',
    };
}
function westConfigFiles({ dir }, env = process.env) {
    const named = [env.WEST_CONFIG_SYSTEM, env.WEST_CONFIG_GLOBAL, env.WEST_CONFIG_LOCAL];
    return [
        ...named.flatMap((paths) => paths?.split(node_path_1.delimiter) ?? []),
        '/etc/westconfig',
        '/usr/local/etc/westconfig',
        (0, node_path_1.join)((0, node_os_1.homedir)(), '.westconfig'),
        (0, node_path_1.join)(env.XDG_CONFIG_HOME ?? (0, node_path_1.join)((0, node_os_1.homedir)(), '.config'), 'west/config'),
        (0, node_path_1.join)(dir, '.west/config'),
    ];
}
const LAUNCHER_LINE = /^\s*(#.*|import (re|sys)|from west\.app\.main import main|if (__name__ ==|sys\.argv\[0\]).*|elif sys\.argv\[0\].*|sys\.argv\[0\] = .*|sys\.exit\(main\(\)\))?\s*$/;
const CHANGES_REBUILD = /^\s*(build\s*[=:]|pristine\s*[=:]\s*always)/im;
function buildsAsCMakeWould(west, workspace) {
    const lines = (0, files_1.readRange)(west, 0, 4 * limits_1.KiB)
        .toString()
        .split('\n');
    return (lines.some((line) => line.includes('west.app.main')) &&
        lines.every((line) => LAUNCHER_LINE.test(line)) &&
        !westConfigFiles(workspace).some((file) => CHANGES_REBUILD.test((0, files_1.readOrEmpty)(file))));
}
}),
"zephyr/builds/extra-args": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isSysbuildChoice = exports.namesScenario = void 0;
exports.sortExtraArgs = sortExtraArgs;
const validate_1 = require("tool/validate");
const WEST_OPTIONS = [
    { names: ['-d', '--build-dir', '-b', '--board', '-s', '--source-dir'], role: 'reserved', takesValue: true },
    {
        names: [
            '-S',
            '--snippet',
            '--shield',
            '--extra-conf',
            '--extra-dtc-overlay',
            '-T',
            '--test-item',
            '--cmake-opt',
        ],
        role: 'configure',
        takesValue: true,
    },
    { names: ['-t', '--target', '--domain'], role: 'partial', takesValue: true },
    {
        names: ['--cmake-only', '-n', '--just-print', '--dry-run', '--recon', '-h', '--help'],
        role: 'partial',
        takesValue: false,
    },
    { names: ['-o', '--build-opt'], role: 'plain', takesValue: true },
];
const RESERVED_BY_CMAKE = /^(-[BS]|-D(BOARD|APP_DIR)[:=])/;
const refuse = (reason) => {
    throw (0, validate_1.invalidArgument)('extra_args', reason);
};
const refuseReserved = (word) => refuse(`cannot hold ${word}: the app and board arguments decide the folders and the board.`);
function lookUp(word) {
    const isLong = word.startsWith('--');
    const name = isLong ? word.replace(/=.*/s, '') : word.slice(0, 2);
    if (!isLong && /^-[cfn]./.test(word))
        refuse(`must give each of the options in ${word} by itself.`);
    const exact = WEST_OPTIONS.find(({ names }) => names.includes(name));
    const isStart = ({ names }) => isLong && name !== '--cmake' && names.some((full) => full.startsWith(name));
    return { option: exact ?? WEST_OPTIONS.find(isStart), hasValue: name !== word };
}
function sortExtraArgs(words) {
    const sorted = { west: [], configure: [], cmake: [], pristine: false, partial: false };
    const left = [...words];
    for (let word = left.shift(); word !== undefined; word = left.shift()) {
        if (word === '--')
            sorted.cmake.push(...left.splice(0).filter((rest) => rest !== '--'));
        else if (word.startsWith('-D'))
            sorted.cmake.push(word === '-D' ? `-D${left.shift() ?? refuse('ends in -D. Add NAME=VALUE.')}` : word);
        else if (/^(-p|--pristine)(=?(always|auto|never))?$/.test(word)) {
            const value = /^(always|auto|never)$/.test(left[0] ?? '') ? left.shift() : word;
            sorted.pristine = !/(auto|never)$/.test(value ?? '');
        }
        else if (!word.startsWith('-'))
            refuse(`has the stray word "${word}". Write -DNAME=VALUE or --option=VALUE.`);
        else {
            const { option, hasValue } = lookUp(word);
            if (option?.role === 'reserved')
                refuseReserved(word);
            const value = option?.takesValue && !hasValue
                ? (left.shift() ?? refuse(`ends in ${word}. Add its value.`))
                : undefined;
            const parts = value === undefined ? [word] : value.startsWith('-') ? [`${word}=${value}`] : [word, value];
            sorted[option?.role === 'configure' ? 'configure' : 'west'].push(...parts);
            sorted.partial ||= option?.role === 'partial';
        }
    }
    const reserved = sorted.cmake.find((word) => RESERVED_BY_CMAKE.test(word));
    return reserved === undefined ? sorted : refuseReserved(reserved);
}
const namesScenario = ({ configure }) => configure.some((word) => /^(-T|--te)/.test(word));
exports.namesScenario = namesScenario;
const isSysbuildChoice = (word) => word.endsWith('sysbuild');
exports.isSysbuildChoice = isSysbuildChoice;
}),
"zephyr/builds/settings": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.filesBeside = exports.isFragment = exports.readsFiles = exports.isSource = void 0;
exports.isSetting = isSetting;
exports.readByCMake = readByCMake;
const node_path_1 = require("node:path");
const cmake_script_1 = require("formats/build-tools/cmake-script");
const listed_inputs_1 = require("jobs/building/listed-inputs");
const layout_1 = require("jobs/built/layout");
const cmake_cache_1 = require("system/cmake-cache");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
const app_files_1 = require("zephyr/folders/app-files");
const READ_BY_CMAKE = /\.(conf|overlay|dtsi?|cmake|ya?ml|keymap|defconfig)$|^Kconfig|_defconfig$|^CMakeLists\.txt$|^VERSION$/;
const READ_BY_TWISTER = /^(testcase|sample|tests)\.ya?ml$/;
const OUR_CONFIG = /^bringup\.ya?ml$/;
const pathsReadByScripts = (files) => files
    .filter((file) => /CMakeLists\.txt$|\.cmake$/.test(file))
    .flatMap((script) => [...(0, cmake_script_1.commandsIn)((0, files_1.readOrEmpty)(script))])
    .flatMap((command) => (0, cmake_script_1.pathReadBy)(command) ?? []);
const isSource = (file) => /\.([ch](pp|xx|c|h)?|s|inc|ld|a)$/i.test(file);
exports.isSource = isSource;
function isSetting(file, takesScenario = false) {
    const name = (0, node_path_1.basename)(file);
    return READ_BY_CMAKE.test(name) && !OUR_CONFIG.test(name) && (takesScenario || !READ_BY_TWISTER.test(name));
}
const readsFiles = (files) => pathsReadByScripts(files).length > 0;
exports.readsFiles = readsFiles;
const isFragment = (file) => /\.(conf|overlay)$/.test(file) && !/[\\/]shields[\\/]/.test(file);
exports.isFragment = isFragment;
function readByCMake(files, takesScenario = false) {
    const names = new Set(pathsReadByScripts(files).map((path) => (0, node_path_1.basename)(path)));
    return files.filter((file) => isSetting(file, takesScenario) || (names.has((0, node_path_1.basename)(file)) && !(0, exports.isSource)(file)));
}
function searchedFolders(imageDir) {
    const cache = (0, cmake_cache_1.readCMakeCache)(imageDir);
    const bindings = (cache.get('CACHED_DTS_ROOT_BINDINGS') ?? '')
        .split(';')
        .filter((folder) => folder && folder !== (0, node_path_1.join)(cache.get('ZEPHYR_BASE') ?? '', 'dts/bindings'));
    const shields = (0, listed_inputs_1.readDepfile)((0, node_path_1.join)(imageDir, 'zephyr/zephyr.dts.d'), imageDir).flatMap((file) => /.*[\\/]boards[\\/]shields[\\/][^\\/]+/.exec(file) ?? []);
    const names = ['BOARD_DIR', 'BOARD_DIRECTORIES', 'APPLICATION_SOURCE_DIR', 'APPLICATION_CONFIG_DIR'];
    return [...names.flatMap((name) => cache.get(name)?.split(';') ?? []), ...bindings, ...shields].filter(Boolean);
}
const filesBeside = (app, dir) => [...new Set((0, layout_1.imageFolders)(dir).flatMap(searchedFolders))]
    .filter((folder) => !(0, paths_1.isInside)(app, folder))
    .flatMap((folder) => (0, app_files_1.filesUnder)(folder));
exports.filesBeside = filesBeside;
}),
"formats/build-tools/cmake-script": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.UNKNOWN_PART = void 0;
exports.commandsIn = commandsIn;
exports.pathReadBy = pathReadBy;
exports.lookupsIn = lookupsIn;
exports.UNKNOWN_PART = '\0';
const MAX_VALUES = 200;
const TOKEN = /#?\[(=*)\[[\s\S]*?\]\1\]|#.*|"(?:[^"\\]|\\[\s\S])*"|[()]|(?:[^\s()#"\\]|\\.)+/g;
function* commandsIn(text) {
    let words = [];
    let depth = 0;
    for (const [token] of text.matchAll(TOKEN)) {
        if (token === '(')
            depth++;
        else if (token === ')') {
            depth = Math.max(0, depth - 1);
            if (depth === 0)
                yield { name: words[0]?.toLowerCase() ?? '', args: words.slice(1) };
        }
        else if (token.startsWith('#'))
            continue;
        else if (depth === 0)
            words = [token];
        else
            words.push(token.replace(/^"|"$|^\[=*\[|\]=*\]$/g, ''));
    }
}
function pathReadBy({ name, args: [first = '', second] }) {
    const reads = name === 'import_kconfig' || (name === 'file' && /^(READ|STRINGS|SIZE|MD5|SHA\w+)$/.test(first));
    return reads ? second : undefined;
}
function expand(word, variables) {
    const found = /\$(ENV)?\{([^${}]*)\}/.exec(word);
    if (!found)
        return word.split(';').filter(Boolean);
    const [reference, isEnvironment, name] = found;
    const all = [];
    for (const value of variables.get(`${isEnvironment ? 'ENV:' : ''}${name}`) ?? [exports.UNKNOWN_PART]) {
        if (all.length >= MAX_VALUES)
            break;
        all.push(...expand(word.replace(reference, () => value.replaceAll('$', exports.UNKNOWN_PART)), variables));
    }
    return all;
}
function patternsOf(words, isRecursive) {
    return words
        .filter((word) => !/^(CONFIGURE_DEPENDS|FOLLOW_SYMLINKS)$/.test(word))
        .map((word) => word.replace(/\?|\[[^\]]*\]/g, '*'))
        .map((word) => (isRecursive ? word.replace(/[^/]*$/, '**/$&') : word));
}
function lookupsIn(text, variables) {
    const lookups = [];
    const valuesOf = (words) => words.flatMap((word) => expand(word, variables));
    const add = (wants, paths) => void lookups.push(...paths.map((path) => ({ wants, path })));
    const assign = (name, values) => void variables.set(name, [...new Set([...values, ...(variables.get(name) ?? [])])].slice(0, MAX_VALUES));
    for (const { name, args } of commandsIn(text)) {
        const [first = '', second = '', ...rest] = args;
        const read = pathReadBy({ name, args });
        if (read)
            add('content', valuesOf([read]));
        else if (name === 'set')
            assign(first, valuesOf(args.includes('CACHE') ? [second] : args.slice(1)));
        else if (name === 'list' && first === 'APPEND')
            assign(second, valuesOf(rest));
        else if (name === 'foreach' && rest[0] === 'LISTS')
            assign(first, rest.slice(1).flatMap((list) => variables.get(list) ?? exports.UNKNOWN_PART));
        else if (name === 'foreach')
            assign(first, valuesOf(args.slice(second === 'IN' ? 3 : 1)));
        else if (name === 'get_filename_component' && /^(ABSOLUTE|REALPATH|DIRECTORY|PATH)$/.test(rest[0] ?? ''))
            assign(first, valuesOf([/^(DIRECTORY|PATH)$/.test(rest[0] ?? '') ? `${second}/..` : second]));
        else if (name === 'aux_source_directory')
            add('matches', valuesOf([`${first}/*`]));
        else if (name === 'include')
            add('script', valuesOf([first]));
        else if (name === 'add_subdirectory')
            add('script', valuesOf([`${first}/CMakeLists.txt`]));
        else if (name === 'execute_process')
            add('content', valuesOf(args.filter((_, index) => !/^(OUTPUT|ERROR)_/.test(args[index - 1] ?? ''))));
        else if (name === 'if' || name === 'elseif')
            add('presence', valuesOf(args.filter((_, index) => args[index - 1] === 'EXISTS')));
        else if (name === 'file' && first.startsWith('GLOB')) {
            const takesValue = (word = '') => /^(LIST_DIRECTORIES|RELATIVE)$/.test(word);
            const words = rest.filter((word, index) => !takesValue(word) && !takesValue(rest[index - 1]));
            add('matches', patternsOf(valuesOf(words), first === 'GLOB_RECURSE'));
            assign(second, [exports.UNKNOWN_PART]);
        }
    }
    return lookups;
}
}),
"jobs/building/listed-inputs": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.readDepfile = exports.readByNinja = exports.compiledByNinja = exports.readList = void 0;
exports.askNinja = askNinja;
const node_child_process_1 = require("node:child_process");
const node_path_1 = require("node:path");
const depfile_1 = require("formats/build-tools/depfile");
const file_names_1 = require("formats/build-tools/file-names");
const ninja_1 = require("formats/build-tools/ninja");
const cmake_cache_1 = require("system/cmake-cache");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const MAX_LIST_BYTES = 256 * limits_1.MiB;
const readList = (file) => ((0, files_1.isFile)(file) && (0, files_1.readBytes)(file, MAX_LIST_BYTES)) || Buffer.of();
exports.readList = readList;
const outside = (buildDir, paths) => paths
    .map((path) => ((0, node_path_1.isAbsolute)(path) && !path.includes('..') && node_path_1.sep === '/' ? path : (0, node_path_1.resolve)(buildDir, path)))
    .filter((file) => !file.startsWith(buildDir + node_path_1.sep));
function askNinja(buildDir, ...tool) {
    const ninja = (0, cmake_cache_1.readCMakeCache)(buildDir).get('CMAKE_MAKE_PROGRAM') ?? 'ninja';
    const options = { cwd: buildDir, maxBuffer: MAX_LIST_BYTES, stdio: 'pipe', windowsHide: true };
    return (0, file_names_1.decodeNames)((0, node_child_process_1.execFileSync)(ninja, ['-t', ...tool], options));
}
const compiledByNinja = (buildDir) => outside(buildDir, (0, ninja_1.parseNinjaDeps)((0, exports.readList)((0, node_path_1.join)(buildDir, '.ninja_deps')))?.paths ??
    (0, ninja_1.inputsInDepsListing)(askNinja(buildDir, 'deps')));
exports.compiledByNinja = compiledByNinja;
const readByNinja = (buildDir) => [
    ...(0, exports.compiledByNinja)(buildDir),
    ...outside(buildDir, (0, ninja_1.inputsInNinjaFile)((0, file_names_1.decodeNames)((0, exports.readList)((0, node_path_1.join)(buildDir, 'build.ninja'))))),
];
exports.readByNinja = readByNinja;
const readDepfile = (file, workDir) => (0, depfile_1.pathsInDepfile)((0, file_names_1.decodeNames)((0, exports.readList)(file))).map((path) => (0, node_path_1.resolve)(workDir, path));
exports.readDepfile = readDepfile;
}),
"formats/build-tools/depfile": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.pathsInDepfile = pathsInDepfile;
function pathsInDepfile(text) {
    const words = text.replace(/\\\r?\n/g, ' ').match(/(?:\\ |\S)+/g) ?? [];
    if (!words.some((word) => word.endsWith(':')))
        return [];
    return words
        .filter((word) => !word.endsWith(':'))
        .map((word) => word.replace(/\\([ #])/g, '$1').replaceAll('$$', '$'));
}
}),
"formats/build-tools/ninja": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.inputsInDepsListing = void 0;
exports.parseNinjaDeps = parseNinjaDeps;
exports.inputsInNinjaFile = inputsInNinjaFile;
exports.stepsInNinjaFile = stepsInNinjaFile;
const SIGNATURE = '# ninjadeps\n';
const KNOWN_VERSION = 4;
const IS_DEPENDENCIES = 0x80000000;
const WORD = 4;
function parseNinjaDeps(bytes) {
    const found = { paths: [], inputs: new Map() };
    const start = SIGNATURE.length + WORD;
    if (bytes.length < start)
        return found;
    if (bytes.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE)
        return undefined;
    if (bytes.readUInt32LE(SIGNATURE.length) !== KNOWN_VERSION)
        return undefined;
    for (let at = start; at + WORD <= bytes.length;) {
        const header = bytes.readUInt32LE(at);
        const record = bytes.subarray(at + WORD, at + WORD + (header % IS_DEPENDENCIES));
        if (record.length !== header % IS_DEPENDENCIES || record.length % WORD !== 0)
            break;
        at += WORD + record.length;
        if (header < IS_DEPENDENCIES) {
            found.paths.push(record.toString('utf8', 0, record.length - WORD).replace(/\0{1,3}$/, ''));
            continue;
        }
        const words = new Uint32Array(new Uint8Array(record).buffer);
        found.inputs.set(words[0] ?? 0, words.subarray(3));
    }
    return found;
}
const inputsInDepsListing = (text) => [...new Set(text.match(/(?<=^ {4}).+/gm))];
exports.inputsInDepsListing = inputsInDepsListing;
const PATH = /(?:\$.|[^\s|])+/g;
const unescaped = (word) => word.replace(/\$(.)/g, '$1');
function inputsInNinjaFile(text) {
    const inputs = new Set();
    for (const [, list = ''] of text.replace(/\$\r?\n */g, '').matchAll(/^build .*?[^$]: \S+(.*)/gm))
        for (const word of list.match(PATH) ?? [])
            inputs.add(word);
    return [...inputs].map(unescaped);
}
function stepsInNinjaFile(text) {
    const pathsIn = (list = '') => (list.match(PATH) ?? []).filter((word) => !word.startsWith('${')).map(unescaped);
    const steps = text.replace(/\$\r?\n */g, '').matchAll(/^build (.*?[^$]): (\S+)(.*)((?:\r?\n .*)*)/gm);
    return [...steps].map(([, outputs, rule = '', inputs, variables = '']) => ({
        rule,
        outputs: pathsIn(outputs),
        inputs: pathsIn(inputs),
        depfile: /^ +depfile = (.*)/m.exec(variables)?.map(unescaped)[1],
    }));
}
}),
"zephyr/builds/surroundings": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.surroundingsOf = surroundingsOf;
exports.dropOldAppVersions = dropOldAppVersions;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const cmake_script_1 = require("formats/build-tools/cmake-script");
const cmake_lookups_1 = require("jobs/building/cmake-lookups");
const generated_1 = require("jobs/built/generated");
const cmake_cache_1 = require("system/cmake-cache");
const files_1 = require("system/files");
const folder_1 = require("zephyr/folders/folder");
const VARIABLE = /(?<=\bENV\{|\$\()(?!ZEPHYR_BASE\b)\w+(?=[})])/g;
const STARTS_PROGRAM = /^\s*execute_process\s*\(/im;
const GIT_QUESTIONS = ['describe --always --dirty --tags --long', 'rev-parse --symbolic-full-name HEAD'];
function withIncluded(files) {
    const all = new Set(files);
    const variables = new Map();
    const appFolders = files.filter(cmake_lookups_1.isScript).map((script) => (0, node_path_1.dirname)(script));
    for (const script of all) {
        if (!(0, cmake_lookups_1.isScript)(script))
            continue;
        const folder = (0, node_path_1.dirname)(script);
        for (const name of ['CMAKE_SOURCE_DIR', 'APPLICATION_SOURCE_DIR'])
            variables.set(name, appFolders);
        for (const name of ['CMAKE_CURRENT_LIST_DIR', 'CMAKE_CURRENT_SOURCE_DIR'])
            variables.set(name, [folder]);
        for (const { wants, path } of (0, cmake_script_1.lookupsIn)((0, files_1.readOrEmpty)(script), variables))
            if (wants === 'script' && (0, files_1.isFile)((0, node_path_1.resolve)(folder, path)))
                all.add((0, node_path_1.resolve)(folder, path));
    }
    return [...all];
}
const askGit = (cwd, question) => (0, node_child_process_1.spawnSync)('git', question.split(' '), { cwd, encoding: 'utf8', windowsHide: true }).stdout?.trim() ?? '';
function surroundingsOf(settings) {
    return withIncluded(settings).flatMap((file) => {
        const text = (0, files_1.readOrEmpty)(file);
        const values = (text.match(VARIABLE) ?? []).map((name) => process.env[name]);
        return STARTS_PROGRAM.test(text)
            ? [...values, ...GIT_QUESTIONS.map((question) => askGit((0, node_path_1.dirname)(file), question))]
            : values;
    });
}
function dropOldAppVersions(dir) {
    for (const image of (0, folder_1.possibleImageFolders)(dir))
        for (const header of (0, generated_1.generatedHeaderPaths)(image, 'app_version.h')) {
            const [, built] = /^#define APP_BUILD_VERSION *(\S*)/m.exec((0, files_1.readOrEmpty)(header)) ?? [];
            const app = built !== undefined && (0, cmake_cache_1.readCMakeCache)(image).get('APPLICATION_SOURCE_DIR');
            if (app && built !== askGit(app, 'describe --abbrev=12 --always'))
                (0, node_fs_1.rmSync)(header);
        }
}
}),
"jobs/building/cmake-lookups": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isScript = void 0;
exports.lookedUpByCMake = lookedUpByCMake;
const node_path_1 = require("node:path");
const cmake_script_1 = require("formats/build-tools/cmake-script");
const source_kinds_1 = require("formats/build-tools/source-kinds");
const cmake_cache_1 = require("system/cmake-cache");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
const listings_1 = require("jobs/building/listings");
const isScript = (file) => /(\.cmake|[\\/]CMakeLists\.txt)$/.test(file);
exports.isScript = isScript;
function variablesOf(cache, buildDir, home) {
    const environment = Object.entries(process.env).map(([name, value]) => [`ENV:${name}`, value]);
    const sourceFolders = ['CMAKE_SOURCE_DIR', 'PROJECT_SOURCE_DIR'].map((name) => [name, home]);
    const buildFolders = ['CMAKE', 'CMAKE_CURRENT', 'PROJECT'].map((name) => [`${name}_BINARY_DIR`, buildDir]);
    const all = [
        ...environment,
        ['ENV:ZEPHYR_BASE', cache.get('ZEPHYR_BASE')],
        ...cache,
        ...sourceFolders,
        ...buildFolders,
    ];
    return new Map(all.flatMap(([name, value]) => (name && value ? [[name, [value]]] : [])));
}
function lookedUpByCMake(buildDir, read) {
    const cache = (0, cmake_cache_1.readCMakeCache)(buildDir);
    const home = cache.get('CMAKE_HOME_DIRECTORY') ?? buildDir;
    const app = cache.get('APP_DIR') ?? home;
    const foreign = [buildDir, ...['CMAKE_ROOT', 'ZEPHYR_BASE'].flatMap((name) => cache.get(name) ?? [])];
    const isOwn = (file) => !foreign.some((folder) => (0, paths_1.isInside)(folder, file));
    const scripts = new Set([
        (0, node_path_1.join)(app, 'CMakeLists.txt'),
        ...read.filter((file) => (0, exports.isScript)(file) && (isOwn(file) || ((0, paths_1.isInside)(app, file) && !(0, paths_1.isInside)(buildDir, file)))),
    ]);
    const besideMatches = (pattern) => {
        const name = (0, node_path_1.basename)(pattern).includes(cmake_script_1.UNKNOWN_PART) ? '*' : (0, node_path_1.basename)(pattern);
        const ending = name.slice(name.lastIndexOf('*') + 1);
        const matches = read.filter((file) => file.endsWith(ending) && (0, source_kinds_1.isCompiledSource)(file));
        return matches.filter(isOwn).map((file) => (0, node_path_1.join)((0, node_path_1.dirname)(file), name));
    };
    const variables = variablesOf(cache, buildDir, home);
    const found = [...scripts].flatMap((script) => {
        const folders = script.endsWith('.cmake') ? [(0, node_path_1.dirname)(script), app] : [(0, node_path_1.dirname)(script)];
        variables.set('CMAKE_CURRENT_LIST_DIR', [(0, node_path_1.dirname)(script)]).set('CMAKE_CURRENT_SOURCE_DIR', folders);
        return (0, cmake_script_1.lookupsIn)((0, files_1.readOrEmpty)(script), variables).flatMap(({ wants, path }) => {
            if (path.includes(cmake_script_1.UNKNOWN_PART))
                return wants === 'matches' ? besideMatches(path) : [];
            const files = (0, node_path_1.isAbsolute)(path) ? [(0, node_path_1.resolve)(path)] : folders.map((folder) => (0, node_path_1.resolve)(folder, path));
            return files.filter((file) => (wants === 'content' ? (0, files_1.isFile)(file) : (0, listings_1.isPattern)(file) || !(0, files_1.statOf)(file)));
        });
    });
    return [...new Set(found)].filter((path) => !(0, paths_1.isInside)(buildDir, path));
}
}),
"formats/build-tools/source-kinds": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isCompiledSource = exports.isCSource = void 0;
const isCSource = (file) => /\.(c|cc|cpp|cxx)$/.test(file);
exports.isCSource = isCSource;
const isCompiledSource = (file) => /\.(c|cc|cpp|cxx|s)$/i.test(file);
exports.isCompiledSource = isCompiledSource;
}),
"zephyr/builds/preparation": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.prepareForNewFragments = prepareForNewFragments;
exports.prepareFolder = prepareFolder;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const layout_1 = require("jobs/built/layout");
const failure_1 = require("system/failure");
const files_1 = require("system/files");
const folder_1 = require("zephyr/folders/folder");
const stamp_1 = require("zephyr/folders/stamp");
const CONFIGURATION = ['tfm', 'CMakeCache.txt', 'domains.yaml', 'zephyr/.config', 'zephyr/zephyr.dts'];
const SEARCH_RESULTS = /^(_Python3_\w+|BOARD_DIR|BOARD_DIRECTORIES|SYSROOT_DIR):.*\n/gm;
function prepareForNewFragments(dir) {
    const cache = (0, node_path_1.join)(dir, 'CMakeCache.txt');
    const kept = (0, files_1.readOrEmpty)(cache).replaceAll('\r', '').match(SEARCH_RESULTS) ?? [];
    prepareFolder(dir, 'reconfigure');
    (0, node_fs_1.writeFileSync)(cache, kept.join(''));
}
function prepareFolder(dir, preparation) {
    if (preparation === 'reconfigure') {
        const settings = (0, layout_1.configuredFolders)(dir).flatMap((folder) => CONFIGURATION.map((name) => (0, node_path_1.join)(folder, name)));
        for (const file of [...(0, layout_1.findArtifacts)(dir).all, ...settings])
            (0, node_fs_1.rmSync)(file, { recursive: true, force: true });
    }
    if (preparation !== 'wipe')
        return;
    const entries = (0, files_1.listFolder)(dir);
    if (entries.length > 0 && (!(0, folder_1.isBuildFolder)(dir) || (0, files_1.isLink)(dir))) {
        throw new failure_1.Failure('BUILD_FOLDER_IN_USE', `${dir} is a link, or holds files but no build, so it will not be emptied. Move it away.`);
    }
    for (const { name } of entries.filter((entry) => !entry.name.startsWith(stamp_1.OWN_PREFIX)))
        (0, node_fs_1.rmSync)((0, node_path_1.join)(dir, name), { recursive: true, force: true });
}
}),
"zephyr/builds/read-files": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasHidingHeader = exports.recentFiles = exports.compiledFiles = void 0;
exports.readFilesOf = readFilesOf;
exports.readByKconfig = readByKconfig;
exports.isAmong = isAmong;
exports.hasChangedSettings = hasChangedSettings;
exports.hasChangedIncbin = hasChangedIncbin;
const node_path_1 = require("node:path");
const file_names_1 = require("formats/build-tools/file-names");
const devicetree_1 = require("formats/zephyr/devicetree");
const cmake_lookups_1 = require("jobs/building/cmake-lookups");
const hiding_headers_1 = require("jobs/building/hiding-headers");
const listed_inputs_1 = require("jobs/building/listed-inputs");
const listings_1 = require("jobs/building/listings");
const walk_1 = require("jobs/building/walk");
const generated_1 = require("jobs/built/generated");
const cmake_cache_1 = require("system/cmake-cache");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
const folder_1 = require("zephyr/folders/folder");
const settings_1 = require("zephyr/builds/settings");
const west_output_1 = require("zephyr/builds/west-output");
const fromEachImage = (dir, list) => (0, folder_1.possibleImageFolders)(dir)
    .flatMap(list)
    .filter((file) => !file.startsWith(dir + node_path_1.sep));
const compiledFiles = (dir) => fromEachImage(dir, listed_inputs_1.compiledByNinja);
exports.compiledFiles = compiledFiles;
function notPreprocessed(imageDir) {
    const files = new Set([(0, node_path_1.join)(imageDir, 'zephyr/zephyr.dts.pre')]);
    for (const file of files)
        for (const name of (0, devicetree_1.filesNamedIn)((0, files_1.readOrEmpty)(file)))
            files.add((0, node_path_1.resolve)((0, node_path_1.dirname)(file), name));
    return [...files];
}
const devicetreeSources = (app, dir) => fromEachImage(dir, (image) => {
    const workDir = (0, cmake_cache_1.readCMakeCache)(image).get('APPLICATION_SOURCE_DIR') ?? app;
    return [...(0, listed_inputs_1.readDepfile)((0, node_path_1.join)(image, 'zephyr/zephyr.dts.d'), workDir), ...notPreprocessed(image)];
});
function readAfterLinking(imageDir) {
    const plan = (0, node_path_1.join)(imageDir, 'build.ninja');
    const commands = (0, file_names_1.decodeNames)((0, listed_inputs_1.readList)(plan)).match(/(?<=^ {2}POST_BUILD = ).*/gm) ?? [];
    return commands
        .flatMap((command) => command.match(/"[^"]*"|[^\s"=]+/g) ?? [])
        .map((word) => word.replaceAll('"', ''))
        .filter((word) => (0, node_path_1.isAbsolute)(word) && (0, files_1.isFile)(word) && (0, walk_1.changeTimeOf)(word) <= (0, walk_1.changeTimeOf)(plan))
        .map((file) => (0, node_path_1.resolve)(file));
}
function readFilesOf(app, dir) {
    const byNinja = [];
    const lookedUp = fromEachImage(dir, (image) => {
        const read = (0, listed_inputs_1.readByNinja)(image).filter((file) => !file.startsWith(dir + node_path_1.sep));
        byNinja.push(...read);
        return read.length > 0 ? [...(0, cmake_lookups_1.lookedUpByCMake)(image, read), ...readAfterLinking(image)] : [];
    });
    const searched = (0, settings_1.readByCMake)((0, settings_1.filesBeside)(app, dir));
    return { all: [...byNinja, ...lookedUp, ...devicetreeSources(app, dir), ...searched], lookedUp };
}
function readByKconfig(dir) {
    const output = new west_output_1.WestOutput();
    for (const line of (0, files_1.readOrEmpty)((0, node_path_1.join)(dir, 'build.log')).split(/\r?\n/))
        output.read(line);
    return [...output.fragments.map((file) => (0, node_path_1.resolve)(file)), ...(0, generated_1.listedKconfigFiles)(dir)].filter((file) => !(0, paths_1.isInside)(dir, file));
}
function isAmong(some, others) {
    const real = new Set(some.map((file) => (0, paths_1.realPath)(file)));
    const names = new Set([...some, ...real].map((file) => (0, node_path_1.basename)(file)));
    return others.some((file) => names.has((0, node_path_1.basename)(file)) && real.has((0, paths_1.realPath)(file)));
}
function hasChangedSettings(app, dir, changed, lookedUp) {
    const outside = changed.filter((file) => !(0, paths_1.isInside)(app, file));
    if (changed.some(listings_1.isListing) || outside.some((file) => (0, settings_1.isSetting)(file)))
        return true;
    const others = [
        ...lookedUp,
        ...(changed.length > 0 ? devicetreeSources(app, dir) : []),
        ...(outside.length > 0 ? (0, settings_1.readByCMake)((0, settings_1.filesBeside)(app, dir)) : []),
    ];
    return isAmong(changed, others);
}
function filesNewIn(folder, sinceMs) {
    const { folders, files } = (0, listings_1.listedIn)(folder);
    const fresh = (names) => names.map((name) => (0, node_path_1.join)(folder, name)).filter((path) => (0, walk_1.changeTimeOf)(path) > sinceMs);
    return [...fresh(files), ...fresh(folders).flatMap((below) => filesNewIn(below, 0))];
}
const recentFiles = (appFiles, changed, sinceMs) => [
    ...appFiles.filter((file) => (0, hiding_headers_1.isHeader)(file) && (0, walk_1.changeTimeOf)(file) > sinceMs),
    ...changed.filter(listings_1.isListing).flatMap((listing) => filesNewIn((0, listings_1.folderOfListing)(listing), sinceMs)),
];
exports.recentFiles = recentFiles;
const hasHidingHeader = (dir, recent) => (0, hiding_headers_1.hidesHeader)(recent, () => (0, exports.compiledFiles)(dir));
exports.hasHidingHeader = hasHidingHeader;
function hasChangedIncbin(appFiles, changed, sinceMs) {
    const isData = (file) => !(0, settings_1.isSource)(file) && !(0, settings_1.isSetting)(file);
    const data = [
        ...changed.filter(isData),
        ...appFiles.filter((file) => isData(file) && (0, walk_1.changeTimeOf)(file) > sinceMs),
    ];
    const code = data.length > 0 ? appFiles.filter(settings_1.isSource).map(files_1.readOrEmpty).join('') : '';
    return /\.incbin\b/.test(code) && data.some((file) => code.includes((0, node_path_1.basename)(file)));
}
}),
"jobs/building/hiding-headers": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isHeader = void 0;
exports.hidesHeader = hidesHeader;
const node_path_1 = require("node:path");
const isHeader = (file) => /\.(h\w*|inc)$/i.test(file);
exports.isHeader = isHeader;
const includeName = (header) => /.*[\\/]include[\\/](.+)/.exec(header)?.[1] ?? (0, node_path_1.basename)(header);
function hidesHeader(recent, listCompiled) {
    const headers = recent.filter(exports.isHeader);
    const compiled = headers.length > 0 ? listCompiled() : [];
    return headers.some((file) => !compiled.includes(file) && compiled.some((other) => file.endsWith(node_path_1.sep + includeName(other))));
}
}),
"zephyr/builds/west-output": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.WestOutput = void 0;
const node_path_1 = require("node:path");
const output_1 = require("jobs/building/output");
const MAX_FRAGMENTS = 200;
const RERUNS_CMAKE = '] Re-running CMake...';
class WestOutput extends output_1.BuildOutput {
    fragments = [];
    fragmentsOfImage = {};
    reranCMake = false;
    hasOtherBuildCommand = false;
    firstOfImage = 0;
    read(line) {
        super.read(line);
        this.reranCMake ||= line.endsWith(RERUNS_CMAKE);
        this.hasOtherBuildCommand ||= /ignoring project .* extension command "build"/.test(line);
        const fragment = /^(?:Loaded|Merged) configuration '(.+)'$/.exec(line)?.[1];
        if (fragment && !fragment.endsWith('/.config') && this.fragments.length < MAX_FRAGMENTS)
            this.fragments.push(fragment);
        const saved = /^(?:Configuration saved to|No change to configuration in) '(.+)'$/.exec(line)?.[1];
        if (saved && this.fragments.length > this.firstOfImage) {
            this.fragmentsOfImage[(0, node_path_1.dirname)((0, node_path_1.dirname)(saved))] = this.fragments.slice(this.firstOfImage);
            this.firstOfImage = this.fragments.length;
        }
    }
}
exports.WestOutput = WestOutput;
}),
"jobs/building/output": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.BuildOutput = void 0;
const node_path_1 = require("node:path");
const sub_makes_1 = require("formats/build-tools/sub-makes");
const log_reader_1 = require("formats/diagnostics/log-reader");
const root_cause_1 = require("formats/diagnostics/root-cause");
const files_1 = require("system/files");
const MAX_KEPT_WARNINGS = 100;
const isWarning = ({ severity }) => severity === 'warning';
const isAboutKconfig = ({ kind }) => kind === 'kconfig_warning';
class BuildOutput {
    onProgress;
    log;
    subMakes = new sub_makes_1.SubMakes();
    stepsRun = new Set();
    constructor(onProgress = () => { }, extraReaders = []) {
        this.onProgress = onProgress;
        this.log = new log_reader_1.LogReader({ extraReaders, onStep: (step) => this.noteStep(step) });
    }
    read(line) {
        const before = this.log.ninja;
        this.log.read(this.withFullPath(line));
        const status = this.log.ninja;
        if (status && status !== before)
            this.onProgress({ phase: 'building', done: status.done, total: status.total });
        else
            this.readMake(line);
    }
    standingWarnings(earlier, stands) {
        const kept = earlier.filter((warning) => warning.step === undefined ? stands(warning) : !this.stepsRun.has(warning.step));
        return [...kept, ...this.log.finish().filter(isWarning)]
            .sort((a, b) => Number(isAboutKconfig(b)) - Number(isAboutKconfig(a)))
            .slice(0, MAX_KEPT_WARNINGS);
    }
    causes(unexplained, standing = []) {
        const found = this.log.finish();
        const missing = found.flatMap(({ kind, subject }) => (kind === 'link_undefined' && subject) || []);
        const stillTells = (warning) => !found.includes(warning) &&
            (isAboutKconfig(warning) || missing.some((symbol) => warning.message.includes(symbol)));
        return (0, root_cause_1.rootCauseFirst)([...found, ...standing.filter(stillTells)], unexplained);
    }
    noteStep(step) {
        if (!this.stepsRun.has(step))
            this.stepsRun.add(structuredClone(step));
    }
    readMake(line) {
        const percent = /^\[ *(\d+)%\] /.exec(line)?.[1];
        if (percent)
            this.onProgress({ phase: 'building', done: Number(percent), total: 100 });
        this.subMakes.read(line);
    }
    withFullPath(line) {
        const name = this.subMakes.open.length > 0 ? /^([\w.][^\s:]{0,255}):\d+:/.exec(line)?.[1] : undefined;
        const folder = name && this.subMakes.open.findLast((open) => (0, files_1.isFile)((0, node_path_1.join)(open, name)));
        return folder ? `${folder}/${line}` : line;
    }
}
exports.BuildOutput = BuildOutput;
}),
"formats/build-tools/sub-makes": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.SubMakes = void 0;
const MOVE = /^g?make(?:\[\d+\])?: (Entering|Leaving) directory ['`](.*)'$/;
const IDLE = /^g?make\[\d+\]: (?:Nothing to be done for ['`](.+)'|['`](.+)' is up to date)\.$/;
const FAILED = /^g?make\[\d+\]: \*\*\* /;
const MAX_KEPT = 200;
class SubMakes {
    entered = new Set();
    open = [];
    idleGoals = [];
    hasFailed = false;
    read(line) {
        this.hasFailed ||= FAILED.test(line);
        const [, move, folder = ''] = MOVE.exec(line) ?? [];
        if (move === 'Entering') {
            this.entered.delete(folder);
            if (this.entered.size < MAX_KEPT)
                this.entered.add(folder);
            if (this.open.push(folder) > MAX_KEPT)
                this.open.shift();
        }
        else if (move && this.open.includes(folder))
            this.open.splice(this.open.lastIndexOf(folder), 1);
        const [, phony, goal = phony] = IDLE.exec(line) ?? [];
        const current = this.open.at(-1);
        if (goal && current && this.idleGoals.length < MAX_KEPT)
            this.idleGoals.push([current, goal]);
    }
}
exports.SubMakes = SubMakes;
}),
"formats/diagnostics/log-reader": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.LogReader = exports.NINJA_STATUS = void 0;
const text_1 = require("formats/text/text");
const cmake_1 = require("formats/diagnostics/cmake");
const compiler_1 = require("formats/diagnostics/compiler");
const devicetree_1 = require("formats/diagnostics/devicetree");
const image_checks_1 = require("formats/diagnostics/image-checks");
const kconfig_1 = require("formats/diagnostics/kconfig");
const linker_1 = require("formats/diagnostics/linker");
const python_1 = require("formats/diagnostics/python");
const sysbuild_images_1 = require("formats/diagnostics/sysbuild-images");
const twister_1 = require("formats/diagnostics/twister");
const west_1 = require("formats/diagnostics/west");
const READERS = [
    west_1.westReader,
    twister_1.twisterReader,
    kconfig_1.kconfigReader,
    devicetree_1.devicetreeReader,
    cmake_1.cmakeReader,
    python_1.pythonReader,
    image_checks_1.imageCheckReader,
    linker_1.linkerReader,
    compiler_1.compilerReader,
];
const MAX_OF_EACH_SEVERITY = 200;
const TELLING_LINES = 5;
exports.NINJA_STATUS = /^\[(\d+)\/(\d+)\] (.*)$/;
const TELLING = /error|fatal|fail|cannot|can't|unable|not found|no such|denied|invalid|missing|killed|abort|no space/i;
const ROUTINE = /^(FAILED: |ninja: build stopped|FATAL ERROR: command exited|-- |make(\[\d+\])?: (Entering|Leaving)|compilation terminated|Call Stack|CMake Generate step|\d+ (errors?|warnings?).* generated)/;
class LogReader {
    options;
    ninja;
    mapFile;
    unclaimed = { telling: [], last: [] };
    readers;
    kept = new Map();
    counts = { error: 0, warning: 0 };
    latest;
    step;
    images = new sysbuild_images_1.SysbuildImages();
    constructor(options = {}) {
        this.options = options;
        this.readers = [...(options.extraReaders ?? []), ...READERS].map((create) => create((finding) => this.add(finding)));
    }
    read = (line) => {
        const status = exports.NINJA_STATUS.exec(line);
        if (status) {
            this.ninja = { done: Number(status[1]), total: Number(status[2]) };
            this.step = status[3] ?? '';
            this.images.readStep(this.step);
            this.options.onStep?.(this.step);
            return;
        }
        if (line.includes('-Map'))
            this.mapFile = /-Map[=,]"?([^\s",]+)/.exec(line)?.[1] ?? this.mapFile;
        const owner = this.readers.findIndex((reader) => reader(line));
        this.images.readLine(line);
        if (owner >= 0 || line === '' || line.length > 600 || ROUTINE.test(line))
            return;
        const { telling, last } = this.unclaimed;
        const lines = TELLING.test(line) ? telling : last;
        if (lines === telling)
            last.length = 0;
        if (!lines.includes(line) && lines.push(line) > TELLING_LINES)
            lines.shift();
    };
    finish() {
        for (const reader of this.readers)
            reader('-- end of log');
        this.add(undefined);
        return [...this.kept.values()];
    }
    tellingLines() {
        const { telling, last } = this.unclaimed;
        return [...telling, ...last.slice(telling.length > 0 ? -2 : 0)]
            .map((line) => (0, text_1.clip)(line.trim(), 200))
            .join('\n');
    }
    add(next) {
        const finding = this.latest;
        this.latest = next && Object.assign(next, { step: this.step, image: this.images.current });
        if (!finding || this.counts[finding.severity] >= MAX_OF_EACH_SEVERITY)
            return;
        const key = JSON.stringify([
            finding.message,
            finding.places,
            finding.image,
            finding.severity === 'warning' && finding.step,
        ]);
        if (this.kept.has(key))
            return;
        this.kept.set(key, finding);
        this.counts[finding.severity]++;
    }
}
exports.LogReader = LogReader;
}),
"formats/diagnostics/cmake": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.cmakeReader = void 0;
const nearest_1 = require("formats/text/nearest");
const finding_1 = require("formats/diagnostics/finding");
const HEADER = /^ *CMake (Error|Warning|Deprecation Warning)(?: \(dev\))?(?: at (.+?):(\d+)(?: \(\w+\))?| in (.+?))?:(?: (.*))?$/;
const FRAME = /^ {2}(.+?):(\d+) \(\w+\)$/;
const TOOLCHAIN = /Zephyr-sdk|toolchain[\\/][^\\/]+[\\/]generic\.cmake|ZEPHYR_TOOLCHAIN_VARIANT|_TOOLCHAIN_PATH|CROSS_COMPILE|[Cc]ompiler \S+ not found|CMAKE_\w+_COMPILER|Toolchain not found|unable to find the toolchain|toolchain is unable to build|is not able to compile a simple/;
const PASSES_ON = /failed with return code|^failed to preprocess devicetree|failed command indexes|^Invalid (BOARD|SHIELD); see above|^No SOURCES given|^command failed|^Error during configuration|CMake configure failed for|_COMPILER not set, after/;
const QUALIFIERS = /^Board qualifiers|^Invalid revision \/ qualifiers|^Error finding board/;
const REVISION = /^(Invalid board revision|Board revision|No board revision|Invalid revision format)/;
function readBoardError(text) {
    const [problem = '', listed = ''] = text.split(/ ?Valid board targets for \S+ are: ?/);
    const [, qualifiers = '', board = ''] = /`\/?([^`]*)` for board +`([^`]*)`/.exec(problem) ?? [];
    const targets = listed.split(' ').filter(Boolean);
    const close = (0, nearest_1.nearest)(`${board}/${qualifiers}`, targets, 6);
    return {
        kind: 'board',
        problem: REVISION.test(text) ? 'revision' : 'qualifiers',
        message: problem.replace(/ +/g, ' ').replace(/ Please specify.*/, ''),
        places: [],
        hint: targets.length > 0
            ? `Use one of: ${(close.length > 0 ? close : targets.slice(0, 6)).join(', ')}.`
            : 'Write NAME@REVISION/QUALIFIERS; list_boards with include_all has the targets.',
    };
}
function readMissing(text) {
    const source = /^Cannot find source file: (.+?)(?: Tried extensions.*)?$/.exec(text)?.[1];
    if (source) {
        const hint = 'Create the file, or correct its name in the list of sources.';
        const message = `Cannot find source file: ${source}`;
        return { kind: 'cmake', problem: 'missing_source', subject: source, message, hint };
    }
    const image = /^No download info given for '(.+?)'/.exec(text)?.[1];
    if (image)
        return { kind: 'cmake', problem: 'missing_image_source', subject: image };
    const unknown = /^(?:include could not find [\w ]+: |Unknown CMake command ")([\w-]+)/.exec(text)?.[1];
    if (unknown)
        return { kind: 'cmake', problem: 'unknown_name', subject: unknown };
    const [, name, folder] = /^No (\S+) file(?:\(s\))? was found in the (.+?) folder/.exec(text) ?? [];
    const file = name
        ? `${folder}/${name}`
        : /(?:^File not found:|can't find file) (.+?)(?: \(Note:.*)?$/.exec(text)?.[1];
    return file ? { kind: 'cmake', problem: 'missing_file', subject: file } : undefined;
}
function readError(text) {
    if (PASSES_ON.test(text))
        return { kind: 'cmake', problem: 'passes_on' };
    if (text.includes('target "app"'))
        return { kind: 'cmake', problem: 'no_app_target' };
    if (QUALIFIERS.test(text) || REVISION.test(text))
        return readBoardError(text);
    const [, snippets, known] = /snippets not found: (.*) Please choose from among the following snippets: (.*)/.exec(text) ?? [];
    if (snippets)
        return {
            kind: 'snippet',
            message: `No snippet named ${snippets}.`,
            places: [],
            hint: `Choose from: ${known}.`,
        };
    if (/unable to find a build program/.test(text))
        return {
            kind: 'toolchain',
            lacks: 'build_tool',
            places: [],
            hint: 'Install ninja (or make), and put it on PATH.',
        };
    if (!TOOLCHAIN.test(text))
        return readMissing(text) ?? { kind: 'cmake' };
    return {
        kind: 'toolchain',
        lacks: 'compiler',
        message: text.replace(/ with any of the following names.*/, ''),
        places: [],
        hint: 'Install the compiler, or point the build to it.',
    };
}
function toFinding({ severity, text, places }) {
    if (severity === 'error')
        return { severity, message: text, places, ...readError(text) };
    const hint = /Ignoring extra path from command line/.test(text)
        ? 'A CMake option starts with -D.'
        : undefined;
    return { severity, kind: 'cmake_warning', message: text, places, hint };
}
const cmakeReader = (emit) => {
    let open;
    let inStack = false;
    let emptyLines = 0;
    return (line) => {
        emptyLines = line === '' ? emptyLines + 1 : 0;
        if (open && (line === '' ? emptyLines < 2 : /^( |Call Stack)/.test(line))) {
            inStack ||= line.startsWith('Call Stack');
            const isBystander = open.severity === 'warning' && line.endsWith('(find_package)');
            const frame = inStack && !isBystander ? FRAME.exec(line) : null;
            if (frame)
                (0, finding_1.addPlace)(open.places, (0, finding_1.place)(frame[1] ?? '', frame[2]));
            else if (!inStack)
                open.text = (0, finding_1.continued)(open.text, line);
            return true;
        }
        if (open)
            emit(toFinding(open));
        open = undefined;
        const [header, level, file, lineNumber, wholeFile, text = ''] = HEADER.exec(line) ?? [];
        if (!header)
            return false;
        const places = (file ?? wholeFile) ? [(0, finding_1.place)(file ?? wholeFile ?? '', lineNumber)] : [];
        open = { severity: level === 'Error' ? 'error' : 'warning', text, places };
        inStack = false;
        return true;
    };
};
exports.cmakeReader = cmakeReader;
}),
"formats/diagnostics/finding": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.continued = exports.ANY_SCENARIO = void 0;
exports.place = place;
exports.addPlace = addPlace;
exports.ANY_SCENARIO = '*';
function place(file, line, column) {
    return { file, line: line ? Number(line) : undefined, column: column ? Number(column) : undefined };
}
const MAX_PLACES = 40;
const MAX_MESSAGE_LENGTH = 4000;
function addPlace(places, next) {
    places[Math.min(places.length, MAX_PLACES)] = next;
}
const continued = (text, line) => text.length < MAX_MESSAGE_LENGTH ? [text, line.trim()].join(/[a-z]-$/.test(text) ? '' : ' ').trim() : text;
exports.continued = continued;
}),
"formats/diagnostics/compiler": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.compilerReader = void 0;
exports.readCompileCause = readCompileCause;
const devicetree_1 = require("formats/diagnostics/devicetree");
const finding_1 = require("formats/diagnostics/finding");
const MESSAGE = /^(\S.*?):(\d+):(?:(\d+):)? (fatal error|error|warning|note): (.*)$/i;
const WITHOUT_PLACE = /^(?:\S*(?:gcc|g\+\+|cc1|cc1plus|cc|clang(?:\+\+|-\d+)?)(?:\.exe)?|<command[- ]line>): (?:fatal )?error: (.*)$/;
const INCLUDED_FROM = /^(In file included| +) from (.+?):(\d+)(?::\d+)?[,:]$/;
const INLINED_FROM = /^ +inlined from .* at (.+?):(\d+):(\d+)[,:]$/;
const REQUIRED_FROM = /^(\S.*?):(\d+):(\d+): +required from/;
const EXCERPT = /^ *(\d+|\+\+\+)? \|/;
const USE_SITE = /^(in expansion of macro|in instantiation of|in definition of macro|expanded from macro)/;
const FOREIGN_OPTION = /^(unrecognized|unknown|bad value).*-m(32|64|arch|cpu|abi|thumb|tune|float-abi)\b/;
const HINTS = [
    [
        /(bits\/[\w-]+|gnu\/stubs-32|asm\/errno)\.h.*(No such file|not found)/,
        'The 32-bit host C library is missing. Install gcc-multilib.',
    ],
    [
        /: No such file or directory|' file not found/,
        'Check the name, and that its folder is on the include path.',
    ],
    [
        /implicit declaration of function|call to undeclared function/,
        'Include the header that declares it, or correct its name.',
    ],
    [/\[-Werror[=,]/, 'This is a warning that -Werror turns into an error.'],
];
const NAMED_PROBLEMS = [
    [/'((?:__device_dts_ord_|DT_N_|DT_CHOSEN_)\w+)'/, 'devicetree_macro'],
    [/^(?:'(.+?)' file not found|(.+?): No such file or directory)/, 'missing_header'],
    [/^'(\w+)' (?:undeclared|was not declared)/, 'undeclared'],
    [
        /(?:implicit declaration of function|undeclared (?:function|identifier)|no member named) '(\w+)'/,
        'undeclared',
    ],
    [/^(?:unknown type name '(\w+)'|'(\w+)' does not name a type)/, 'unknown_type'],
    [/^macro ["'](\w+)["'] (?:requires|passed) \d+ arguments/, 'wrong_arguments'],
    [/^too (?:few|many) arguments to function '(?:[^'(]*[ *])?(\w+)[('"]/, 'wrong_arguments'],
];
const PLAIN_PROBLEMS = [
    [/^expected .*';'/, 'missing_semicolon'],
    [/^expected |^missing terminating|^unterminated |^stray |does not name a type/, 'syntax'],
    [/incompatible type for argument \d+ of '(z_impl_)?k_|incompatible type 'k_timeout_t'/, 'not_a_timeout'],
];
function readCompileCause(severity, text) {
    const kind = severity === 'error' ? 'compile' : 'compile_warning';
    for (const [pattern, problem] of NAMED_PROBLEMS) {
        const subject = pattern.exec(text)?.slice(1).find(Boolean);
        if (subject)
            return { kind, problem, subject };
    }
    if (/^(static.assert(ion)? failed|#error)/.test(text))
        return { kind, problem: 'failed_check', nodePaths: (0, devicetree_1.nodePathsIn)(text) };
    return { kind, problem: PLAIN_PROBLEMS.find(([pattern]) => pattern.test(text))?.[1] };
}
function toFinding(level, message, places) {
    const severity = level.toLowerCase() === 'warning' ? 'warning' : 'error';
    if (FOREIGN_OPTION.test(message)) {
        const hint = 'The compiler in use is for another architecture. Name the right toolchain, and build from clean.';
        return { severity, kind: 'toolchain', lacks: 'compiler', message, places, hint };
    }
    const hint = HINTS.find(([pattern]) => pattern.test(message))?.[1];
    return { severity, message, places, hint, ...readCompileCause(severity, message) };
}
function hintFromNote(note, { file, line }) {
    const header = /^include '(.+?)' or provide|did you forget to '#include (.+?)'/.exec(note);
    if (header)
        return `Add #include ${header[1] ?? header[2]}.`;
    if (/^previous (definition|declaration)|location of the previous/.test(note))
        return `The other one is at ${file}:${line}.`;
    return /^expected '.*' but argument is/.test(note) ? `The function ${note}.` : undefined;
}
const compilerReader = (emit) => {
    let includes = [];
    let callers = [];
    let lastChain = { file: '', includes };
    let open;
    const readNote = (note, at) => {
        if (!open)
            return;
        if (USE_SITE.test(note)) {
            (0, finding_1.addPlace)(open.own, at);
            open.finding.places = [...open.own, ...open.outer];
            const macro = /^in expansion of macro ('\w+')/.exec(note)?.[1];
            if (macro &&
                macro !== "'BUILD_ASSERT'" &&
                open.finding.kind === 'compile' &&
                open.finding.problem === 'failed_check')
                open.finding.hint = `The check is part of ${macro}; look at its arguments.`;
        }
        else
            open.finding.hint = hintFromNote(note, at) ?? open.finding.hint;
    };
    const readMessage = ([, file = '', line, column, level = '', text = '']) => {
        const at = (0, finding_1.place)(file, line, column);
        const message = text.replace(/[‘’]/g, "'");
        if (level === 'note')
            readNote(message, at);
        else {
            if (includes.length > 0 || lastChain.file !== file)
                lastChain = { file, includes };
            const outer = [...callers, ...lastChain.includes];
            open = { finding: toFinding(level, message, [at, ...outer]), own: [at], outer };
            emit(open.finding);
        }
        includes = [];
        callers = [];
    };
    return (line) => {
        if (EXCERPT.test(line))
            return true;
        const included = INCLUDED_FROM.exec(line);
        if (included) {
            const at = (0, finding_1.place)(included[2] ?? '', included[3]);
            if (line.startsWith(' '))
                (0, finding_1.addPlace)(includes, at);
            else
                includes = [at, ...includes.slice(-40)];
            return true;
        }
        const caller = INLINED_FROM.exec(line) ?? REQUIRED_FROM.exec(line);
        if (caller)
            (0, finding_1.addPlace)(callers, (0, finding_1.place)(caller[1] ?? '', caller[2], caller[3]));
        const message = MESSAGE.exec(line);
        if (message)
            readMessage(message);
        const placeless = WITHOUT_PLACE.exec(line)?.[1];
        if (placeless && !placeless.startsWith('linker command failed'))
            emit(toFinding('error', placeless.replace(/[‘’]/g, "'"), []));
        return Boolean(caller ?? message ?? placeless);
    };
};
exports.compilerReader = compilerReader;
}),
"formats/diagnostics/devicetree": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.devicetreeReader = exports.nodePathsIn = void 0;
exports.readDevicetreeCause = readDevicetreeCause;
const finding_1 = require("formats/diagnostics/finding");
const ERROR = /^ *(?:devicetree error|devicetree\.\w+\.E?DTError): (.*)$/;
const DTC = /^(?:(.+?):(\d+)[\d.-]*: )?(Warning|ERROR) \(\w+\): (.*)$/;
const WARNING = /^(?:WARNING: )?(unit address and first address in 'reg'.*|node '.*' compatible '.*' has unknown vendor prefix.*|'.*' is marked as deprecated in 'properties:'.*)$/;
const PLAIN_PROBLEMS = [
    [/expected number or parenthesized expression/, 'not_a_number'],
    [/malformed value/, 'malformed_value'],
    [/missing data after phandle/, 'too_few_cells'],
    [/expected .*';'/, 'missing_semicolon'],
    [/parse error: expected/, 'syntax'],
];
const NAMED_PROBLEMS = [
    [/undefined node label '(\w+)'/, 'undefined_label'],
    [/^'(.+?)' is marked as required/, 'missing_property'],
    [/ lacks #([\w-]+)-cells/, 'not_a_controller'],
];
const nodePathsIn = (text) => [...text.matchAll(/(?<![\w.:])\/[\w@,.+/-]*\w/g)].map(([path]) => path);
exports.nodePathsIn = nodePathsIn;
function readDevicetreeCause(severity, text) {
    const named = {
        kind: severity === 'error' ? 'devicetree' : 'devicetree_warning',
        nodePaths: (0, exports.nodePathsIn)(text),
        quoted: [...text.matchAll(/'([\w,#-]+)'/g)].map(([, word = '']) => word),
    };
    const [, property, binding = ''] = /^'(.+?)' appears in .* is not declared in 'properties:' in (.+)$/.exec(text) ?? [];
    if (property)
        return { ...named, problem: 'undeclared_property', subject: property, binding };
    for (const [pattern, problem] of NAMED_PROBLEMS) {
        const subject = pattern.exec(text)?.[1];
        if (subject)
            return { ...named, problem, subject };
    }
    return { ...named, problem: PLAIN_PROBLEMS.find(([pattern]) => pattern.test(text))?.[1] };
}
function toError(printed) {
    const [, file, line, column, text = printed] = /^(.+?):(\d+) \(column (\d+)\): (.*)$/.exec(printed) ?? [];
    const message = text
        .replace(/<Node (\S+) in [^>]*>/g, '$1')
        .replace(/ in '?\S*(?:zephyr\.dts\.pre|empty_file\.c)(?::\d+)?'?/g, '');
    const places = file ? [(0, finding_1.place)(file, line, column)] : [];
    return { severity: 'error', message, places, ...readDevicetreeCause('error', message) };
}
const devicetreeReader = (emit) => {
    let wrapped;
    return (line) => {
        if (wrapped !== undefined && line !== '' && !/^(CMake |-- |Call Stack|FATAL ERROR|ninja: )/.test(line)) {
            wrapped = (0, finding_1.continued)(wrapped, line);
            return true;
        }
        if (wrapped !== undefined)
            emit(toError(wrapped));
        wrapped = ERROR.exec(line)?.[1];
        if (wrapped !== undefined)
            return true;
        const dtc = DTC.exec(line);
        const message = dtc?.[4] ?? WARNING.exec(line)?.[1];
        if (message === undefined)
            return false;
        const severity = dtc?.[3] === 'ERROR' ? 'error' : 'warning';
        emit({ severity, message, places: [], ...readDevicetreeCause(severity, message) });
        return true;
    };
};
exports.devicetreeReader = devicetreeReader;
}),
"formats/diagnostics/image-checks": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.imageCheckReader = void 0;
const TAKEN = /^gen_isr_tables\.py: (?:error: )?(multiple registrations .*for irq (\d+).*)$/;
const OUT_OF_RANGE = /^gen_isr_tables\.py: error: (IRQ (\d+) \(offset=(\d+)\) exceeds the maximum of (\d+))/;
const INIT_ORDER = /^ERROR: ((\/\S*) <(.*?)> is initialized before its dependency (\/\S*) <(.*?)>.*)$/;
const INIT_ORDER_3_4 = /^ERROR: ((\/\S*)() [A-Z_\d]+ [\d ]+< (\/\S*)() .*)$/;
const NOISE = /^(ERROR: Device initialization priority validation failed|Has IRQ_CONNECT or|Existing (handler|section))/;
function readCheck(line) {
    const error = { severity: 'error', places: [] };
    const taken = TAKEN.exec(line);
    if (taken)
        return { ...error, kind: 'interrupt', problem: 'taken', message: taken[1] ?? '', irq: Number(taken[2]) };
    const [, text, irq, offset, maximum] = OUT_OF_RANGE.exec(line) ?? [];
    if (text) {
        const highest = Number(offset) + Number(maximum);
        return { ...error, kind: 'interrupt', problem: 'out_of_range', message: text, irq: Number(irq), highest };
    }
    const [, message, path = '', initFunction, needed = '', neededFunction] = INIT_ORDER.exec(line) ?? INIT_ORDER_3_4.exec(line) ?? [];
    if (!message)
        return undefined;
    const dependency = { path: needed, initFunction: neededFunction };
    return { ...error, kind: 'init_order', message, device: { path, initFunction }, dependency };
}
const imageCheckReader = (emit) => (line) => {
    const finding = readCheck(line);
    if (finding)
        emit(finding);
    return finding !== undefined || NOISE.test(line);
};
exports.imageCheckReader = imageCheckReader;
}),
"formats/diagnostics/kconfig": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.kconfigReader = void 0;
exports.readKconfigCause = readKconfigCause;
const finding_1 = require("formats/diagnostics/finding");
const IN_FRAGMENT = /^(?:(\S.*?):(\d+): )?warning: (attempt to assign .*|ignoring malformed line .*|the value .* is invalid for .*|malformed string literal .*|\w+ \(defined at .*\) set more than once.*)$/;
const ABOUT_SYMBOL = /^(warning|error): ((?:(?:[Tt]he choice symbol|Deprecated symbol|Experimental symbol|the (?:int|hex) symbol|(?:user|default) value \S+ on the \w+ symbol) )?([A-Z0-9][A-Za-z0-9_]*) (?:\(defined at|is enabled).*)$/;
const SCRIPT_ERROR = /kconfig\.py: (?:(.+?):(\d+): (?:error: )?)?(.*)$/;
const LOOP_STEP = /^(?:\.\.\.depends on (?:the choice symbol )?)?(\w+) \(defined at (?:.*, )?(.+?):(\d+)\), with def/;
const END_OF_MESSAGE = /^(warning: |error: |-- |\[\d|Configuration saved|No change to|CMake )/;
const ABORT = 'error: Aborting due to Kconfig warnings';
const NAMED_PROBLEMS = [
    [/undefined symbol (\w+)/, 'undefined_symbol'],
    [/^(\w+) is assigned .*has no prompt/, 'no_prompt'],
    [/^(\w+) defined without a type/, 'no_type'],
    [/^Deprecated symbol (\w+)/, 'deprecated'],
    [/^Experimental symbol (\w+)/, 'experimental'],
    [/choice symbol (\w+) was selected \(set/, 'choice_lost'],
];
const PLAIN_PROBLEMS = [
    [/^malformed string/, 'unquoted_text'],
    [/has type bool/, 'not_a_bool'],
];
const HARMLESS = ['not_applied', 'choice_lost', 'deprecated', 'experimental'];
const tidy = (text) => text
    .replace(/ \(defined at [^)]*\)/g, '')
    .replace(/ See https?:.*$/, '')
    .replace(/ and\/or look up .*$/, '')
    .replace(/ Check that environment variables.*$/, '');
function readKconfigCause(severity, text) {
    const kind = severity === 'error' ? 'kconfig' : 'kconfig_warning';
    const [, subject, wanted = '', got = ''] = /^(\w+) was assigned the value '(.*?)' but got the value '(.*?)'/.exec(text) ?? [];
    if (subject)
        return { kind, problem: 'not_applied', subject, wanted, got };
    const selected = /^(\w+) has direct dependencies /.exec(text)?.[1];
    if (selected) {
        const selectors = [...text.matchAll(/ - (\w+), with value/g)].map(([, name = '']) => name);
        return { kind, problem: 'selected_without_dependencies', subject: selected, selectors };
    }
    const malformed = /^ignoring malformed line '(.*)'/.exec(text)?.[1];
    if (malformed !== undefined)
        return { kind, problem: 'malformed_line', text: malformed };
    if (text.includes("the value ' "))
        return { kind, problem: 'spaces' };
    for (const [pattern, problem] of NAMED_PROBLEMS) {
        const name = pattern.exec(text)?.[1];
        if (name)
            return { kind, problem, subject: name };
    }
    return { kind, problem: PLAIN_PROBLEMS.find(([pattern]) => pattern.test(text))?.[1] };
}
const kconfigReader = (emit) => {
    let wrapped;
    let loop;
    let warnings = [];
    const finish = ({ severity, text, places, subject }) => {
        const message = tidy(text);
        const finding = {
            severity,
            message,
            places,
            subject,
            ...readKconfigCause(severity, message),
        };
        if (severity === 'warning')
            warnings = [...warnings.slice(-50), finding];
        emit(finding);
    };
    const readLoop = (line, { symbols, places }) => {
        const [, symbol, file = '', lineNumber] = LOOP_STEP.exec(line) ?? [];
        if (symbol && symbols.length < 40) {
            symbols.push(symbol);
            places.push((0, finding_1.place)(file, lineNumber));
        }
        if (!line.startsWith('...depends again') && !END_OF_MESSAGE.test(line))
            return;
        const message = `Dependency loop: ${[...symbols, symbols[0]].join(' depends on ')}`;
        emit({ severity: 'error', kind: 'kconfig', problem: 'dependency_loop', symbols, message, places });
        loop = undefined;
    };
    return (line) => {
        if (loop) {
            readLoop(line, loop);
            return !END_OF_MESSAGE.test(line);
        }
        if (wrapped && line !== '' && !END_OF_MESSAGE.test(line)) {
            wrapped.text = (0, finding_1.continued)(wrapped.text, line);
            return true;
        }
        if (wrapped)
            finish(wrapped);
        wrapped = undefined;
        if (line === ABORT) {
            for (const finding of warnings.filter(({ problem }) => !HARMLESS.includes(problem))) {
                finding.severity = 'error';
                finding.kind = 'kconfig';
            }
            return true;
        }
        const [, file, lineNumber, text] = IN_FRAGMENT.exec(line) ?? [];
        if (text) {
            const subject = /(?:invalid for|assignment to) (\w+)/.exec(text)?.[1];
            finish({ severity: 'warning', text, places: file ? [(0, finding_1.place)(file, lineNumber)] : [], subject });
            return true;
        }
        const [, level, about, subject] = ABOUT_SYMBOL.exec(line) ?? [];
        if (about)
            wrapped = { severity: level === 'error' ? 'error' : 'warning', text: about, places: [], subject };
        const [broken, script, row, complaint = ''] = SCRIPT_ERROR.exec(line) ?? [];
        if (complaint === 'Dependency loop')
            loop = { symbols: [], places: [] };
        else if (broken)
            wrapped = { severity: 'error', text: complaint, places: script ? [(0, finding_1.place)(script, row)] : [] };
        return Boolean(wrapped ?? loop);
    };
};
exports.kconfigReader = kconfigReader;
}),
"formats/diagnostics/linker": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.linkerReader = void 0;
const finding_1 = require("formats/diagnostics/finding");
const LINKER = /^(?:[A-Za-z]:)?[^:]*?\b(?:ld(?:\.bfd|\.gold|\.lld)?|lld)(?:\.exe)?: ?(?:error: )?/;
const UNDEFINED = /^(?:(.*?): )?(?:error: )?undefined reference to [`'‘](.+)['’]$|^undefined symbol: (.+)$/;
const MULTIPLE = /^(?:(.*?): )?multiple definition of [`'‘](.+?)['’](?:; (.*): first defined here)?$|^duplicate symbol: (.+)$/;
const OVERFLOW = /region [`'‘]([\w.-]+)['’]:? overflowed by (\d+) bytes/;
const IN_OBJECT = /^(.*?\.(?:o|obj)\)?):(?: in function [`'‘](.+)['’]:$)?/i;
const NOISE = /in function [`'‘]|previous definition here|will not fit in region|more undefined references|is not within region|overlaps section|^(NOTE|note|DWARF error):/;
function placesIn(text = '') {
    const source = text.replace(/:\([^()]*\)$/, '').replace(/^.*?\.(?:o|obj)\)?(?::|$)/, '');
    const [, file, line] = /^(.+?)(?::(\d+))?$/.exec(source) ?? [];
    return file ? [(0, finding_1.place)(file, line)] : [];
}
const SYMBOL_ERRORS = {
    link_undefined: [
        'undefined reference to',
        'Nothing that is linked defines it. Correct the name, or add its source file or library to the build.',
    ],
    link_multiple: [
        'multiple definition of',
        'Keep one definition: make the others static, or extern in a header.',
    ],
};
function symbolError(kind, subject, places) {
    const [problem, hint] = SYMBOL_ERRORS[kind];
    return { severity: 'error', kind, message: `${problem} '${subject}'`, places, subject, hint };
}
function readLinkerText(text, fromLinker) {
    const missing = text.includes('undefined ') ? UNDEFINED.exec(text) : null;
    if (missing)
        return symbolError('link_undefined', missing[2] ?? missing[3] ?? '', placesIn(missing[1]));
    const twice = /multiple definition|duplicate symbol/.test(text) ? MULTIPLE.exec(text) : null;
    if (twice)
        return symbolError('link_multiple', twice[2] ?? twice[4] ?? '', [
            ...placesIn(twice[1]),
            ...placesIn(twice[3]),
        ]);
    const [, region, bytes] = OVERFLOW.exec(text) ?? [];
    if (region) {
        return {
            severity: 'error',
            kind: 'region_overflow',
            message: `region '${region}' overflowed by ${bytes} bytes`,
            places: [],
            subject: region,
        };
    }
    if (!fromLinker || NOISE.test(text))
        return undefined;
    const severity = /(^|: )warning: /.test(text) ? 'warning' : 'error';
    const [, file, line] = /^(.+?\.(?:lds?|cmd)):(\d+)/.exec(text) ?? [];
    return {
        severity,
        kind: severity === 'error' ? 'link' : 'link_warning',
        message: text.replace(/^warning: /, ''),
        places: file ? [(0, finding_1.place)(file, line)] : [],
    };
}
const linkerReader = (emit) => {
    let latest;
    let context = {};
    return (line) => {
        if (line.startsWith('>>> ')) {
            const where = /^>>> (?:referenced by|defined at) (?:\S+ \((.+)\)|(.+))$/.exec(line);
            for (const at of where ? placesIn(where[1] ?? where[2]) : [])
                (0, finding_1.addPlace)(latest?.places ?? [], at);
            return true;
        }
        const prefix = LINKER.exec(line)?.[0] ?? '';
        const text = line.slice(prefix.length);
        const [, object, caller] = prefix === '' ? [] : (IN_OBJECT.exec(text) ?? []);
        if (object)
            context = { object, caller };
        latest = readLinkerText(text, prefix !== '');
        if (latest?.kind === 'link_undefined')
            Object.assign(latest, context);
        if (latest)
            emit(latest);
        return latest !== undefined || prefix !== '' || /^collect2(\.exe)?: /.test(line);
    };
};
exports.linkerReader = linkerReader;
}),
"formats/diagnostics/python": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.pythonReader = exports.packageOf = void 0;
const finding_1 = require("formats/diagnostics/finding");
const PACKAGES = {
    elftools: 'pyelftools',
    yaml: 'PyYAML',
    serial: 'pyserial',
    pkg_resources: '"setuptools<81"',
};
const packageOf = (module) => Object.hasOwn(PACKAGES, module) ? String(PACKAGES[module]) : module;
exports.packageOf = packageOf;
const pythonReader = (emit) => {
    let frames;
    return (line) => {
        const module = /No module named '?(\w+)/.exec(line)?.[1];
        if (module) {
            const hint = `Install it for the Python that builds: pip install ${(0, exports.packageOf)(module)}`;
            emit({
                severity: 'error',
                kind: 'python_package',
                message: `No module named '${module}'`,
                places: [],
                subject: module,
                hint,
            });
            frames = undefined;
            return true;
        }
        if (line === 'Traceback (most recent call last):')
            frames = [];
        else if (!frames)
            return false;
        else if (line.startsWith(' ')) {
            const [, file, lineNumber] = /^ +File "([^<].*)", line (\d+)/.exec(line) ?? [];
            if (file)
                frames = [(0, finding_1.place)(file, lineNumber), ...frames.slice(0, 40)];
        }
        else {
            const isException = /^[\w.]+(Error|Exception|Exit)\b/.test(line);
            if (isException)
                emit({ severity: 'error', kind: 'python', message: line, places: frames });
            frames = undefined;
            return isException;
        }
        return true;
    };
};
exports.pythonReader = pythonReader;
}),
"formats/diagnostics/sysbuild-images": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.SysbuildImages = exports.SYSBUILD = void 0;
exports.SYSBUILD = 'sysbuild';
class SysbuildImages {
    outer;
    configuring;
    get current() {
        return this.configuring ?? this.outer;
    }
    readLine(line) {
        if (/^Loading Zephyr module\(s\).*sysbuild/.test(line))
            this.outer = exports.SYSBUILD;
        else if (line.startsWith('-- Build files have been written'))
            this.configuring = undefined;
        else
            this.configuring = /^ +\* Running CMake for (\S+) \*$/.exec(line)?.[1] ?? this.configuring;
    }
    readStep(step) {
        this.outer = /^Performing build step for '(.+)'$/.exec(step)?.[1] ?? this.outer;
    }
}
exports.SysbuildImages = SysbuildImages;
}),
"formats/diagnostics/twister": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.twisterReader = void 0;
const finding_1 = require("formats/diagnostics/finding");
const UNLOADED = /^ERROR +- (.+?): can't load \(skipping\): (\w+\((?:msg=)?["']?)?(.*?)(?:\\n *)?(?:["']\))?$/;
const SCHEMA_DETAIL = /^ - (.*?)\. (?:Value p|P)ath: '\/?(.*?)'(?: Enum: \[(.*)\])?/;
const UNKNOWN_BOARD = /^ERROR +- (?:(\w+) in (\S+)|(\S+) - (\w+)|platform_filter) - unrecognized platform - (\S+)$/;
const ofScenario = (name, ...keys) => [
    'tests',
    name.replace(/.*\//, ''),
    ...keys,
];
function keysOfComplaint(message) {
    const name = /^(?:bad test name|Duplicate test suite) '(.+?)'/.exec(message)?.[1];
    if (name)
        return { keys: ofScenario(name) };
    if (message.includes('console harness'))
        return { keys: ofScenario(finding_1.ANY_SCENARIO, 'harness'), holding: 'console' };
    return { keys: [] };
}
const inFolder = (file, message, scenario) => ({
    severity: 'error',
    kind: 'scenario',
    message,
    places: [{ file }],
    scenario,
});
function schemaFacts([, detail = '', path = '', choices]) {
    const unknownKey = /^Key '(.+)' was not defined/.exec(detail)?.[1];
    return {
        message: detail.replace(/'b('.*')'/, '$1'),
        hint: choices && `Use one of: ${choices.replaceAll("'", '')}.`,
        scenario: { keys: [...path.split('/'), unknownKey].flatMap((key) => key || []) },
    };
}
function unknownBoard([, key, name, oldName, oldKey = '', subject = '']) {
    const scenario = name ?? oldName;
    return {
        severity: 'error',
        kind: 'board',
        problem: 'target',
        subject,
        message: `unrecognized platform - ${subject}`,
        hint: 'list_boards with include_all has the targets.',
        places: [],
        scenario: scenario ? { keys: ofScenario(scenario, key ?? oldKey), holding: subject } : undefined,
    };
}
const twisterReader = (emit) => {
    let unloaded;
    let badFilter;
    return (line) => {
        const detail = unloaded && SCHEMA_DETAIL.exec(line);
        if (detail)
            Object.assign(unloaded ?? {}, schemaFacts(detail));
        const [, folder, , message = ''] = UNLOADED.exec(line) ?? [];
        unloaded = folder ? inFolder(folder, message, keysOfComplaint(message)) : undefined;
        if (unloaded)
            emit(unloaded);
        const keys = ofScenario(finding_1.ANY_SCENARIO, 'filter');
        const filtered = /^Failed processing (.+)$/.exec(line)?.[1];
        if (filtered) {
            badFilter = inFolder(filtered, 'Twister cannot read a filter', { keys });
            emit(badFilter);
        }
        const [, fault, holding] = /^SyntaxError: (Unexpected (?:token '(.*)'|.*))$/.exec(line) ?? [];
        if (badFilter && fault)
            Object.assign(badFilter, { message: `In a filter: ${fault}`, scenario: { keys, holding } });
        const board = UNKNOWN_BOARD.exec(line);
        if (board)
            emit(unknownBoard(board));
        return Boolean(detail || unloaded || filtered || (badFilter && fault) || board);
    };
};
exports.twisterReader = twisterReader;
}),
"formats/diagnostics/west": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.westReader = void 0;
const nearest_1 = require("formats/text/nearest");
const MAX_NAMES = 5000;
const KNOWN_ERRORS = [
    [
        /^ERROR: (Build directory .* (?:targets board|is for application) .*?)(?: \(Clean.*)?$/,
        { kind: 'build_dir' },
        'Build again with pristine.',
    ],
    [
        /^FATAL ERROR: (CMake is not installed.*|cmake version .* is less than.*)$/,
        { kind: 'toolchain', lacks: 'build_tool' },
        'Install CMake 3.20 or later, and put it on PATH.',
    ],
    [
        /^(west: (?:unknown command|error: argument <command>: invalid choice).*?)(?: \(choose from.*)?$/,
        { kind: 'workspace' },
        'Run `west init` and `west update` in the workspace, so that it has Zephyr.',
    ],
    [/^(west (?:build|twister): error: .*)$/, { kind: 'arguments' }, 'Correct extra_args.'],
];
function unknownName({ what, name, names }) {
    const close = names.length <= 3 ? names : (0, nearest_1.nearest)(name, names);
    const elsewhere = what === 'board' ? 'list_boards with include_all has the targets.' : 'See boards/shields in Zephyr.';
    return {
        ...(what === 'board' ? { kind: 'board', problem: 'name' } : { kind: 'shield' }),
        severity: 'error',
        subject: name,
        message: `No ${what} named '${name}' found.`,
        places: [],
        hint: (0, nearest_1.didYouMean)(close) ?? elsewhere,
    };
}
const westReader = (emit) => {
    let listing;
    return (line) => {
        if (listing && /^(Please choose|Did you mean|$|[\w-]+:$|\s*[\w@./-]+$)/.test(line)) {
            if (/^\s*[\w@./-]+$/.test(line) && listing.names.length < MAX_NAMES)
                listing.names.push(line.trim());
            return true;
        }
        if (listing)
            emit(unknownName(listing));
        const [, what, name = ''] = /^No (board|shield) named '(.*)' found/.exec(line) ?? [];
        listing = what ? { what, name, names: [] } : undefined;
        if (listing)
            return true;
        const file = /^ninja: error: '(.+?)', needed by .*missing and no known rule/.exec(line)?.[1];
        if (file) {
            const hint = 'Create the file, or correct its name.';
            emit({ severity: 'error', kind: 'missing_file', subject: file, message: line, places: [], hint });
            return true;
        }
        for (const [pattern, cause, hint] of KNOWN_ERRORS) {
            const message = pattern.exec(line)?.[1];
            if (message === undefined)
                continue;
            emit({ severity: 'error', ...cause, message, places: [], hint });
            return true;
        }
        return false;
    };
};
exports.westReader = westReader;
}),
"formats/diagnostics/root-cause": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.rootCauseFirst = rootCauseFirst;
const stored_1 = require("formats/diagnostics/stored");
const STOP_EVERYTHING = ['toolchain', 'python_package', 'board', 'scenario'];
const STOP_CMAKE = ['kconfig', 'devicetree', 'shield'];
const ONE_FOR_EACH_SUBJECT = ['link_undefined', 'link_multiple', 'region_overflow'];
const DERAIL = ['syntax', 'missing_semicolon', 'unknown_type'];
const passesOn = (finding) => finding.kind === 'cmake' && finding.problem === 'passes_on';
function withoutFollowOns(errors) {
    const derailed = new Set();
    const subjects = new Set();
    const stop = errors.findIndex(({ kind }) => STOP_EVERYTHING.includes(kind));
    return errors.slice(0, stop < 0 ? undefined : stop + 1).filter((finding) => {
        const { kind, places, step, subject } = finding;
        if (kind === 'cmake')
            return !passesOn(finding) && !errors.some((other) => STOP_CMAKE.includes(other.kind));
        if (ONE_FOR_EACH_SUBJECT.includes(kind))
            return !subjects.has(kind + subject) && subjects.add(kind + subject);
        if (finding.kind !== 'compile')
            return true;
        const unit = step ?? places.at(-1)?.file ?? '';
        if (derailed.has(unit))
            return false;
        if (DERAIL.includes(finding.problem))
            derailed.add(unit);
        return true;
    });
}
function mayBeCause(warning, image) {
    if (warning.image && image && warning.image !== image)
        return false;
    if (warning.kind === 'compile_warning')
        return warning.problem === 'undeclared';
    return (warning.kind === 'kconfig_warning' &&
        warning.problem !== 'deprecated' &&
        warning.problem !== 'experimental');
}
function rootCauseFirst(findings, tellingLines) {
    const allErrors = findings.filter(({ severity }) => severity === 'error');
    const errors = withoutFollowOns(allErrors);
    if (errors.length === 0) {
        errors.push({
            severity: 'error',
            kind: 'unknown',
            message: tellingLines || allErrors[0]?.message || 'The build failed without a message.',
            places: [],
            hint: 'build_log has the whole output.',
            image: allErrors[0]?.image,
        });
    }
    return [...errors, ...findings.map(stored_1.withFacts).filter((finding) => mayBeCause(finding, errors[0]?.image))];
}
}),
"formats/diagnostics/stored": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.withFacts = withFacts;
const compiler_1 = require("formats/diagnostics/compiler");
const devicetree_1 = require("formats/diagnostics/devicetree");
const kconfig_1 = require("formats/diagnostics/kconfig");
function withFacts(finding) {
    const { kind, severity, message } = finding;
    if ('problem' in finding)
        return finding;
    if (kind === 'compile_warning')
        return { ...finding, ...(0, compiler_1.readCompileCause)(severity, message) };
    if (kind === 'kconfig_warning')
        return { ...finding, ...(0, kconfig_1.readKconfigCause)(severity, message) };
    if (kind === 'devicetree_warning')
        return { ...finding, ...(0, devicetree_1.readDevicetreeCause)(severity, message) };
    return finding;
}
}),
"zephyr/builds/toolchain": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasToolchainChanged = void 0;
exports.identifyToolchain = identifyToolchain;
const node_path_1 = require("node:path");
const listed_inputs_1 = require("jobs/building/listed-inputs");
const walk_1 = require("jobs/building/walk");
const layout_1 = require("jobs/built/layout");
const cmake_cache_1 = require("system/cmake-cache");
const files_1 = require("system/files");
const paths_1 = require("system/paths");
const programs_1 = require("system/programs");
const NAMED_BY_CMAKE = ['C_COMPILER', 'CXX_COMPILER', 'ASM_COMPILER', 'AR', 'OBJCOPY'];
const STARTED_BY_COMPILER = ['cc1', 'as', 'ld'];
function identityOf(file) {
    const stats = (0, walk_1.statFile)(file);
    return stats ? `${(0, paths_1.realPath)(file)} ${stats.size} ${stats.mtimeMs}` : '';
}
async function programsBehind(compiler) {
    const answers = await Promise.all(STARTED_BY_COMPILER.map((name) => (0, programs_1.captureOutput)(compiler, [`-print-prog-name=${name}`])));
    return answers
        .flatMap(({ ok, stdout }) => (ok && stdout.trim()) || [])
        .flatMap((name) => (0, node_path_1.isAbsolute)(name) ? name : ((0, programs_1.findProgram)(name, [(0, node_path_1.dirname)(compiler), ...(0, programs_1.pathFolders)()]) ?? []));
}
function librariesOf(dir, image) {
    const loaded = (0, files_1.readOrEmpty)(`${image.stem}.map`).match(/(?<=^LOAD ).*\S/gm) ?? [];
    const outside = loaded.filter((file) => (0, node_path_1.isAbsolute)(file) && !(0, paths_1.isInside)(dir, file) && (0, walk_1.statFile)(file));
    const watched = new Set(outside.length > 0 ? (0, listed_inputs_1.readByNinja)(image.dir) : []);
    return outside.filter((file) => !watched.has((0, node_path_1.join)(file)));
}
async function identifyToolchain(dir, startedMs) {
    const files = [];
    for (const image of (0, layout_1.imagesOf)(dir)) {
        const cache = (0, cmake_cache_1.readCMakeCache)(image.dir);
        const [compiler, ...others] = NAMED_BY_CMAKE.flatMap((name) => cache.get(`CMAKE_${name}`) ?? []);
        if (compiler)
            files.push(compiler, ...others, ...(await programsBehind(compiler)), ...librariesOf(dir, image));
    }
    const wasReplaced = (file) => (0, walk_1.changeTimeOf)(file) > startedMs;
    return Object.fromEntries(files.map((file) => [file, wasReplaced(file) ? 'replaced during the build' : identityOf(file)]));
}
const hasToolchainChanged = (toolchain) => Object.entries(toolchain).some(([file, identity]) => identityOf(file) !== identity);
exports.hasToolchainChanged = hasToolchainChanged;
}),
"zephyr/builds/tree": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.treeInputs = treeInputs;
const node_path_1 = require("node:path");
const listings_1 = require("jobs/building/listings");
const generated_1 = require("jobs/built/generated");
const layout_1 = require("jobs/built/layout");
const cmake_cache_1 = require("system/cmake-cache");
const DESCRIPTION = /^(archs|board|module|shield|soc)\.ya?ml$/;
function rootsOf(dir) {
    return (0, layout_1.configuredFolders)(dir).flatMap((image) => [
        ...[(0, cmake_cache_1.readCMakeCache)(image).get('ZEPHYR_BASE') ?? []].flat(),
        ...(0, generated_1.moduleFolders)(image).values(),
    ]);
}
function treeInputs(apps, builds) {
    const inputs = [];
    const visit = (folder, root) => {
        const { folders, files } = (0, listings_1.listedIn)(folder);
        if (apps.includes(folder) || (folder !== root && files.includes('prj.conf')))
            return;
        inputs.push((0, listings_1.listingOf)(folder));
        const holdsBindings = folder.startsWith(`${root}${node_path_1.sep}dts${node_path_1.sep}bindings`);
        for (const name of files)
            if (holdsBindings || DESCRIPTION.test(name))
                inputs.push(folder + node_path_1.sep + name);
        for (const name of folders)
            visit(folder + node_path_1.sep + name, root);
    };
    for (const root of new Set(builds.flatMap(rootsOf)))
        visit((0, node_path_1.join)(root), (0, node_path_1.join)(root));
    return inputs;
}
}),
"zephyr/builds/blank-result": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.blankResult = void 0;
const blankResult = ({ dir, instrumented, simulate }) => ({
    build_dir: dir,
    instrumented,
    artifact_path: null,
    artifacts: [],
    diagnostics: [],
    memory: [],
    ...(simulate && { simulated: { inputs: [], outputs: [], left_out: [] } }),
});
exports.blankResult = blankResult;
}),
"zephyr/builds/command": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.wholeCommand = exports.rebuildCommand = void 0;
exports.buildToolIn = buildToolIn;
exports.configureCommand = configureCommand;
const cmake_cache_1 = require("system/cmake-cache");
const programs_1 = require("system/programs");
const west_1 = require("zephyr/west");
const ccache_1 = require("zephyr/builds/ccache");
const extra_args_1 = require("zephyr/builds/extra-args");
const python_hook_1 = require("./python-hook");
function westArguments({ app, board, dir, args }, reuse) {
    const configure = reuse ? [] : args.configure;
    const cmake = reuse || args.cmake.length === 0 ? [] : ['--', ...args.cmake];
    const leftOut = reuse && args.configure.length + args.cmake.length > 0;
    const pristine = args.pristine ? ['--pristine=always'] : leftOut ? ['--pristine=never'] : [];
    return ['build', '-b', board, '-d', dir, ...pristine, ...args.west, ...configure, app.path, ...cmake];
}
const CMAKE_BUILD_VARIABLES = ['CMAKE_BUILD_PARALLEL_LEVEL', 'VERBOSE'];
const mayLeaveWestOut = ({ west, workspace, args }, { earlier }) => args.west.every(extra_args_1.isSysbuildChoice) && !earlier?.needs_west && (0, west_1.buildsAsCMakeWould)(west, workspace);
function buildToolIn(dir) {
    const cache = (0, cmake_cache_1.readCMakeCache)(dir);
    const isOnlyNinja = cache.get('CMAKE_GENERATOR') === 'Ninja' && !CMAKE_BUILD_VARIABLES.some((name) => name in process.env);
    const program = cache.get(isOnlyNinja ? 'CMAKE_MAKE_PROGRAM' : 'CMAKE_COMMAND');
    return program && (0, programs_1.isExecutable)(program)
        ? { program, args: isOnlyNinja ? [] : ['--build', dir], cwd: dir }
        : undefined;
}
const throughWest = (request, isConfigured) => ({
    program: request.west,
    args: westArguments(request, isConfigured),
    cwd: request.workspace.dir,
});
const environmentOf = ({ west, workspace, board, dir }, attempt) => (0, ccache_1.withSharedCcache)((0, west_1.westEnvironment)(west, workspace, board), dir, attempt.distrustsObjects);
const rebuildCommand = (request, attempt) => ({
    ...((mayLeaveWestOut(request, attempt) && buildToolIn(request.dir)) || throughWest(request, true)),
    env: (0, python_hook_1.withPythonHook)((0, ccache_1.withQuickMisses)(environmentOf(request, attempt), attempt.edits), request.dir, false),
});
exports.rebuildCommand = rebuildCommand;
const wholeCommand = (request, attempt) => ({
    ...throughWest(request, false),
    env: (0, python_hook_1.withPythonHook)(environmentOf(request, attempt), request.dir, false),
});
exports.wholeCommand = wholeCommand;
function configureCommand(request, attempt) {
    if (!mayLeaveWestOut(request, attempt))
        return undefined;
    const args = { ...request.args, west: [...request.args.west, '--cmake-only'] };
    return {
        ...throughWest({ ...request, args }, false),
        env: (0, python_hook_1.withPythonHook)(environmentOf(request, attempt), request.dir, attempt.hasOnlyNewFragments),
    };
}
}),
"zephyr/builds/ccache": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.withSharedCcache = withSharedCcache;
exports.withQuickMisses = withQuickMisses;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const files_1 = require("system/files");
const MAX_EDITED_FILES = 3;
function userHasDecided(env) {
    if (['CCACHE_BASEDIR', 'CCACHE_HASHDIR', 'CCACHE_NOHASHDIR'].some((name) => name in env))
        return true;
    const folders = [
        env.CCACHE_DIR,
        (0, node_path_1.join)(env.XDG_CONFIG_HOME ?? (0, node_path_1.join)((0, node_os_1.homedir)(), '.config'), 'ccache'),
        (0, node_path_1.join)((0, node_os_1.homedir)(), '.ccache'),
        (0, node_path_1.join)((0, node_os_1.homedir)(), 'Library/Preferences/ccache'),
        '/etc',
    ];
    const files = env.CCACHE_CONFIGPATH
        ? [env.CCACHE_CONFIGPATH]
        : folders.flatMap((dir) => (dir ? (0, node_path_1.join)(dir, 'ccache.conf') : []));
    return files.some((file) => /^\s*(base_dir|hash_dir)\s*=/m.test((0, files_1.readOrEmpty)(file)));
}
function withSharedCcache(env, buildDir, hasStaleHits) {
    return {
        ...env,
        ...(!userHasDecided(env) && { CCACHE_BASEDIR: buildDir, CCACHE_NOHASHDIR: '1' }),
        PYTHONCOERCECLOCALE: '0',
        ...(hasStaleHits && { CCACHE_RECACHE: '1' }),
    };
}
function withQuickMisses(env, changed) {
    const isSmallEdit = changed.length <= MAX_EDITED_FILES && changed.every((file) => /\.c(c|pp|xx)?$/.test(file));
    return changed.length > 0 && isSmallEdit ? { ...env, CCACHE_READONLY_DIRECT: '1' } : env;
}
}),
"zephyr/builds/shelf": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.ownerOfSideFolder = exports.sideFolderOf = void 0;
exports.switchFolder = switchFolder;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const digest_1 = require("system/digest");
const files_1 = require("system/files");
const stamp_1 = require("zephyr/folders/stamp");
const preparation_1 = require("zephyr/builds/preparation");
const SHELVED_BUILDS = 3;
const SHELVED_PREFIX = 'options-';
const sideFolderOf = (dir) => (0, node_path_1.join)((0, node_path_1.dirname)(dir), `.${(0, node_path_1.basename)(dir)}.side`);
exports.sideFolderOf = sideFolderOf;
const ownerOfSideFolder = (name) => /^\.(.+)\.side$/.exec(name)?.[1];
exports.ownerOfSideFolder = ownerOfSideFolder;
const placeOf = (dir, request) => (0, node_path_1.join)((0, exports.sideFolderOf)(dir), SHELVED_PREFIX + (0, digest_1.digest)(request));
const remove = (dir) => (0, node_fs_1.rmSync)(dir, { recursive: true, force: true });
function shelve(dir, request) {
    (0, files_1.makeFolder)((0, exports.sideFolderOf)(dir));
    (0, node_fs_1.writeFileSync)((0, node_path_1.join)((0, exports.sideFolderOf)(dir), '.gitignore'), '*\n');
    remove(placeOf(dir, request));
    try {
        (0, node_fs_1.renameSync)(dir, placeOf(dir, request));
    }
    catch {
    }
}
function bringBack(dir, shelved) {
    (0, preparation_1.prepareFolder)(dir, 'wipe');
    try {
        remove(dir);
        (0, node_fs_1.renameSync)(shelved, dir);
    }
    catch {
    }
}
function dropLeastUsed(side) {
    const shelved = (0, files_1.listFolder)(side)
        .flatMap(({ name }) => (name.startsWith(SHELVED_PREFIX) ? (0, node_path_1.join)(side, name) : []))
        .sort((a, b) => (0, stamp_1.stampTime)(b) - (0, stamp_1.stampTime)(a));
    for (const dir of shelved.slice(SHELVED_BUILDS))
        remove(dir);
}
function switchFolder(dir, request) {
    const present = (0, stamp_1.readStamp)(dir);
    if (present?.request === request || (0, files_1.isLink)(dir) || (0, files_1.isLink)((0, exports.sideFolderOf)(dir)))
        return;
    if (present?.inputs && present.inputs !== stamp_1.UNCONFIGURED)
        shelve(dir, present.request);
    if ((0, files_1.isFolder)(placeOf(dir, request)))
        bringBack(dir, placeOf(dir, request));
    dropLeastUsed((0, exports.sideFolderOf)(dir));
}
}),
"workflows/run/job": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.warmUp = exports.run = void 0;
exports.sourceDirOf = sourceDirOf;
exports.prepareImage = prepareImage;
exports.runOn = runOn;
const promises_1 = require("node:timers/promises");
const spawn_1 = require("../../stations/keeper/spawn");
const failure_1 = require("system/failure");
const paths_1 = require("system/paths");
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
}),
"jobs/supervisor": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
const node_fs_1 = require("node:fs");
const failure_1 = require("system/failure");
const helper_process_1 = require("system/helper-process");
const holder_1 = require("system/holder");
const project_1 = require("system/project");
const control_1 = require("jobs/control");
const retention_1 = require("jobs/retention");
const store_1 = require("jobs/store");
const CLEAN_UP_MS = 8000;
const CANCEL_POLL_MS = 100;
const STDOUT = 1;
function abandoned(signal) {
    return new Promise((_resolve, reject) => {
        signal.addEventListener('abort', () => setTimeout(reject, CLEAN_UP_MS, signal.reason));
    });
}
function answer(message) {
    try {
        (0, node_fs_1.writeSync)(STDOUT, (0, helper_process_1.frame)(message));
    }
    catch {
    }
}
function enlist(project) {
    answer({ holder: (0, holder_1.thisHolder)((0, project_1.statePathForWriting)(project)) });
}
async function getReady({ runner, input }) {
    try {
        const { warmUp } = require(runner);
        await warmUp?.(input);
    }
    catch {
    }
}
function giveUp(error, project) {
    const failure = project ? (0, helper_process_1.toLoggedFailure)(error, (0, project_1.errorLog)(project)) : (0, failure_1.toFailure)(error);
    answer((0, helper_process_1.toMessage)(failure));
    process.exit(1);
}
function leave() {
    (0, node_fs_1.closeSync)(STDOUT);
    process.exit(0);
}
async function supervise(control, { project, runner, input, timeoutS }) {
    control.stopAfter(timeoutS);
    setInterval(() => (0, store_1.isAskedToCancel)(project, control.id) && control.abort((0, store_1.cancellation)()), CANCEL_POLL_MS);
    let isPruned = false;
    void control.firstProgram.then(() => {
        isPruned = true;
        (0, retention_1.pruneJobs)(project);
    });
    const failure = await control.failureOf(() => {
        const { run } = require(runner);
        return Promise.race([run(control, input), abandoned(control.signal)]);
    });
    if (!isPruned)
        (0, retention_1.pruneJobs)(project);
    control.finish(failure);
}
function main() {
    let control;
    let released = false;
    const cancel = (reason) => (control ? control.abort(reason) : process.exit(1));
    process.on('SIGTERM', () => cancel((0, store_1.cancellation)()));
    process.on('uncaughtException', (error) => (control ? control.abort(error) : giveUp(error)));
    (0, helper_process_1.onMessages)(process.stdin, (message) => {
        if (message === 'release')
            released = true;
        else if ('likely' in message)
            void getReady(message.likely);
        else if ('enlist' in message)
            enlist(message.enlist);
        else {
            control = new control_1.JobControl(message.project, message.job);
            supervise(control, message).then(leave, (error) => giveUp(error, message.project));
        }
    });
    process.stdin.on('close', () => released || cancel(new failure_1.Failure('CANCELLED', 'The job was cancelled, because its caller went away.')));
}
main();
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
"jobs/control": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.JobControl = void 0;
exports.parallelJobs = parallelJobs;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const log_reader_1 = require("formats/diagnostics/log-reader");
const lines_1 = require("formats/text/lines");
const text_1 = require("formats/text/text");
const words_1 = require("formats/text/words");
const config_1 = require("system/config");
const failure_1 = require("system/failure");
const helper_process_1 = require("system/helper-process");
const lock_1 = require("system/lock");
const project_1 = require("system/project");
const records_1 = require("system/records");
const command_1 = require("jobs/command");
const log_1 = require("jobs/log");
const phase_1 = require("jobs/phase");
const store_1 = require("jobs/store");
const OUTPUT_LENGTH = 600;
const LIVE_INTERVAL_MS = 100;
function parallelJobs(project) {
    const fallback = Math.max(2, Math.floor((0, node_os_1.availableParallelism)() / 4));
    return (0, config_1.configSection)(project, 'jobs')
        .withKeys('max_parallel')
        .get('max_parallel')
        .number({ fallback, min: 1, integer: true });
}
class JobControl {
    project;
    job;
    id;
    onProgram = () => { };
    firstProgram = new Promise((resolve) => {
        this.onProgram = resolve;
    });
    logWriter;
    controller = new AbortController();
    children = new Set();
    parts = new Set();
    pendingSave;
    constructor(project, job) {
        this.project = project;
        this.job = job;
        this.id = job.id;
        this.logWriter = new log_1.LogWriter(this.file('log'));
    }
    get signal() {
        return this.controller.signal;
    }
    abort(reason) {
        this.controller.abort((0, helper_process_1.toLoggedFailure)(reason, (0, project_1.errorLog)(this.project)));
        for (const part of this.parts)
            part.abort(this.signal.reason);
    }
    file(name) {
        return (0, store_1.jobFile)(this.project, this.id, name);
    }
    get reported() {
        return this.job.result;
    }
    progress(progress) {
        this.job.progress = progress;
        this.saveSoon();
    }
    report(fields) {
        Object.assign(this.job.result, fields);
        if ('station' in fields || 'steps' in fields)
            this.saveSoon();
    }
    offerImage(image) {
        this.job.image = image;
    }
    get module() {
        return this.job.module;
    }
    describeModule(module) {
        this.job.module = module;
    }
    log(text) {
        try {
            this.logWriter.write(typeof text === 'string' ? Buffer.from(text) : text);
        }
        catch (error) {
            this.abort(error);
        }
    }
    exclusively(lock, work) {
        const { signal, project } = this;
        const places = parallelJobs(project);
        const inTurn = async () => {
            await (0, store_1.runningJobs)(project);
            return (0, lock_1.withLock)((0, node_path_1.join)(project.stateDir, 'slots'), work, { signal, places });
        };
        return (0, lock_1.withLock)(lock, inTurn, { signal });
    }
    async run(command, onLine) {
        this.log(`$ ${(0, words_1.joinWords)([command.program, ...command.args])}\n`);
        let previous = '';
        const takeLine = (line) => {
            const earlier = log_reader_1.NINJA_STATUS.test(line) && log_reader_1.NINJA_STATUS.test(previous)
                ? this.job.output.slice(0, -previous.length - 1)
                : this.job.output;
            previous = (0, text_1.clip)(line, 200);
            this.job.output = `${earlier}${previous}\n`;
            if (this.job.output.length > 8 * OUTPUT_LENGTH)
                this.job.output = (0, text_1.lastLines)(this.job.output, OUTPUT_LENGTH);
            onLine?.(line);
        };
        const splitters = { stdout: new lines_1.LineSplitter(takeLine), stderr: new lines_1.LineSplitter(takeLine) };
        const exit = await (0, command_1.runCommand)(command, this.signal, {
            onStart: (child) => this.adopt(child),
            onOutput: (stream, chunk) => {
                this.log(chunk);
                splitters[stream].write(chunk);
                this.saveSoon();
            },
        });
        splitters.stdout.end();
        splitters.stderr.end();
        this.signal.throwIfAborted();
        return exit;
    }
    async inPart({ kind, subject, blank, timeoutS }, work) {
        const record = {
            ...this.job,
            id: (0, store_1.newJobId)().replace(/^\w+/, (Number.parseInt(this.id, 36) - 1).toString(36)),
            kind,
            subject,
            created_at: new Date().toISOString(),
            progress: { phase: 'queued' },
            output: '',
            result: { ...blank },
        };
        (0, store_1.createJob)(this.project, record);
        const part = new JobControl(this.project, record);
        this.parts.add(part);
        if (this.signal.aborted)
            part.abort(this.signal.reason);
        const timer = timeoutS === undefined ? undefined : part.stopAfter(timeoutS);
        const failure = await part.failureOf(() => work(part));
        clearTimeout(timer);
        return part.finish(failure);
    }
    stopAfter(seconds) {
        return setTimeout(() => {
            const { progress } = this.job;
            const advice = (0, phase_1.isHeldUp)(progress)
                ? 'Raise timeout_s, or end what holds it up'
                : 'See build_log, or raise timeout_s';
            const message = `The job was stopped after ${seconds} s, while ${(0, phase_1.describePhase)(progress)}. ${advice}.`;
            this.abort(new failure_1.Failure('TIMEOUT', message));
        }, seconds * 1000);
    }
    async failureOf(work) {
        try {
            await work();
            return undefined;
        }
        catch (error) {
            const failure = (0, helper_process_1.toLoggedFailure)(this.signal.aborted ? this.signal.reason : error, (0, project_1.errorLog)(this.project));
            this.report({ ...failure.details });
            return failure;
        }
    }
    finish(failure) {
        const job = this.close();
        const ended = {
            ...job,
            status: failure ? 'failed' : 'complete',
            progress: failure
                ? job.progress
                : { done: job.progress.done, total: job.progress.total, phase: 'done' },
            finished_at: new Date().toISOString(),
            code: failure?.code,
            error: failure?.message,
        };
        (0, store_1.finishJob)(this.project, ended);
        return ended;
    }
    close() {
        clearTimeout(this.pendingSave);
        this.logWriter.close();
        return { ...this.job, output: (0, text_1.lastLines)(this.job.output, OUTPUT_LENGTH) };
    }
    adopt(child) {
        this.children.add(child);
        this.onProgram();
        this.save();
    }
    saveSoon() {
        this.pendingSave ??= setTimeout(() => this.save(), LIVE_INTERVAL_MS);
    }
    save() {
        clearTimeout(this.pendingSave);
        this.pendingSave = undefined;
        const { progress, output } = this.job;
        const { station, steps } = this.reported;
        const live = {
            progress,
            result: { station, steps },
            output: (0, text_1.lastLines)(output, OUTPUT_LENGTH),
            children: [...this.children],
        };
        try {
            (0, records_1.writeRecord)(this.file('live.json'), live, { durable: false });
        }
        catch (error) {
            this.abort(error);
        }
    }
}
exports.JobControl = JobControl;
}),
"formats/text/lines": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.LineSplitter = void 0;
const node_string_decoder_1 = require("node:string_decoder");
const text_1 = require("formats/text/text");
const MAX_LINE_LENGTH = 8192;
class LineSplitter {
    onLine;
    decoder = new node_string_decoder_1.StringDecoder('utf8');
    partial = '';
    constructor(onLine) {
        this.onLine = onLine;
    }
    write(chunk) {
        const pieces = this.decoder.write(chunk).split('\n');
        pieces.forEach((piece, index) => {
            this.partial += piece.slice(0, MAX_LINE_LENGTH - this.partial.length);
            if (index < pieces.length - 1)
                this.emit();
        });
    }
    end() {
        if (this.partial !== '')
            this.emit();
    }
    emit() {
        const line = (0, text_1.stripAnsi)(this.partial).trimEnd();
        this.partial = '';
        this.onLine(line.slice(line.lastIndexOf('\r') + 1));
    }
}
exports.LineSplitter = LineSplitter;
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
"jobs/phase": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.isHeldUp = void 0;
exports.describePhase = describePhase;
const text_1 = require("formats/text/text");
const isHeldUp = ({ phase }) => phase === 'queued' || phase === 'waiting';
exports.isHeldUp = isHeldUp;
function describeStation({ name, leased_as, may_be_own }) {
    const hint = may_be_own ? '; pass that as session_id if it is yours' : '';
    return `station ${name}${leased_as === undefined ? '' : ` (leased as "${(0, text_1.clip)(leased_as, 40)}"${hint})`}`;
}
function describePhase(progress) {
    if (progress.phase !== 'waiting')
        return progress.phase;
    return `waiting for ${progress.stations.map(describeStation).join(' or ')}`;
}
}),
"jobs/retention": (function (exports, require) {
Object.defineProperty(exports, "__esModule", { value: true });
exports.keepJob = keepJob;
exports.pruneJobs = pruneJobs;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("system/files");
const limits_1 = require("system/limits");
const records_1 = require("system/records");
const sources_1 = require("jobs/sources");
const store_1 = require("jobs/store");
const EVIDENCE_MARK = 'evidence';
function keepJob(project, id) {
    if (!(0, store_1.isJobId)(id) || !(0, node_fs_1.existsSync)((0, store_1.jobFile)(project, id, 'job.json')))
        return;
    (0, node_fs_1.writeFileSync)((0, store_1.jobFile)(project, id, EVIDENCE_MARK), '');
    for (const part of (0, sources_1.partJobsOf)(project, id))
        keepJob(project, part);
}
function bytesIn(folder) {
    return (0, files_1.listFolder)(folder).reduce((sum, entry) => {
        const path = (0, node_path_1.join)(folder, entry.name);
        return sum + (entry.isDirectory() ? bytesIn(path) : ((0, files_1.statOf)(path)?.size ?? 0));
    }, 0);
}
const storedJob = (project, id) => (0, records_1.readCache)((0, store_1.jobFile)(project, id, 'job.json'), ({ result }) => Boolean(result));
function attemptOf(project, { id, kind, result }) {
    const { steps_digest } = result;
    return [kind, steps_digest, (0, sources_1.sourcesDigest)(project, id)].join();
}
function pruneJobs(project) {
    const isEvidence = (id) => (0, node_fs_1.existsSync)((0, store_1.jobFile)(project, id, EVIDENCE_MARK));
    const newestFirst = (0, store_1.finishedFolders)(project).reverse();
    const evidence = new Set(newestFirst.filter(isEvidence));
    const others = newestFirst.filter((id) => !evidence.has(id));
    let bytes = 0;
    const firstOver = others.findIndex((id, index) => {
        bytes += bytesIn((0, store_1.jobFile)(project, id));
        return index >= limits_1.LIMITS.finishedJobs - 1 || bytes > limits_1.LIMITS.finishedJobsBytes - limits_1.LIMITS.jobLogBytes;
    });
    if (firstOver < 0)
        return;
    let passes;
    const kept = new Set();
    const refutesEvidence = (job) => {
        if (job?.status !== 'failed')
            return false;
        passes ??= new Set([...evidence].flatMap((id) => storedJob(project, id) ?? []).map((pass) => attemptOf(project, pass)));
        const attempt = attemptOf(project, job);
        const failure = `${attempt},${job.code}`;
        return passes.has(attempt) && !kept.has(failure) && Boolean(kept.add(failure));
    };
    for (const id of others.slice(firstOver))
        if (!refutesEvidence(storedJob(project, id)))
            (0, node_fs_1.rmSync)((0, store_1.jobFile)(project, id), { recursive: true, force: true });
}
}),
});
