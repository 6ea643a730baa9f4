"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.BuildInputs = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const file_names_1 = require("../../formats/build-tools/file-names");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const pace_1 = require("../../system/pace");
const paths_1 = require("../../system/paths");
const sources_1 = require("../sources");
const hashes_1 = require("./hashes");
const listings_1 = require("./listings");
const source_files_1 = require("./source-files");
const tables_1 = require("./tables");
const walk_1 = require("./walk");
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
