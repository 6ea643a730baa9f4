"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.KeptBuilds = exports.inputsOfTests = exports.memoryOf = void 0;
exports.buildFoldersUnder = buildFoldersUnder;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const value_1 = require("../../formats/json/value");
const inputs_1 = require("../../jobs/building/inputs");
const cmake_cache_1 = require("../../system/cmake-cache");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const records_1 = require("../../system/records");
const ccache_1 = require("../builds/ccache");
const digests_1 = require("../builds/digests");
const read_files_1 = require("../builds/read-files");
const settings_1 = require("../builds/settings");
const surroundings_1 = require("../builds/surroundings");
const toolchain_1 = require("../builds/toolchain");
const tree_1 = require("../builds/tree");
const app_files_1 = require("../folders/app-files");
const folder_1 = require("../folders/folder");
const west_1 = require("../west");
const scenarios_1 = require("./scenarios");
const LEFT_BY_A_RUN = /\.(log|bin|xml|json|csv)$/;
const TEST_DECLARATION = /\b(ZTEST\w*|ztest_\w*(suite|unit_test)\w*)\s*\([^)]*/g;
function buildFoldersUnder(dir) {
    if ((0, folder_1.isBuildFolder)(dir) || (0, files_1.isFile)((0, node_path_1.join)(dir, 'build.log')))
        return [dir];
    return (0, files_1.listFolder)(dir).flatMap((entry) => entry.isDirectory() ? buildFoldersUnder((0, node_path_1.join)(dir, entry.name)) : []);
}
function declaredTests(dir, files) {
    const shared = (0, files_1.isFolder)((0, node_path_1.join)(dir, 'src')) ? [] : (0, app_files_1.filesUnder)((0, node_path_1.join)(dir, '../src'));
    const sources = [...files, ...shared].filter(settings_1.isSource);
    return sources.flatMap((file) => (0, files_1.readOrEmpty)(file).match(TEST_DECLARATION) ?? []);
}
function removeLeftovers(dir) {
    for (const entry of (0, files_1.listFolder)(dir))
        if (entry.isFile() && LEFT_BY_A_RUN.test(entry.name) && entry.name !== 'compile_commands.json')
            (0, node_fs_1.rmSync)((0, node_path_1.join)(dir, entry.name));
}
function testedFolder({ path, workspace }) {
    const above = (0, paths_1.foldersUpward)((0, node_path_1.dirname)(path)).filter((folder) => !(0, paths_1.isInside)(folder, workspace.dir));
    return (above.find((folder) => (0, files_1.isFile)((0, node_path_1.join)(folder, 'prj.conf')) && (0, files_1.isFile)((0, node_path_1.join)(folder, 'CMakeLists.txt'))) ?? path);
}
const memoryOf = ({ outDir }) => `${outDir}-`;
exports.memoryOf = memoryOf;
const inputsOfTests = (job, request) => inputs_1.BuildInputs.take(job, {
    dir: testedFolder(request),
    workspace: request.workspace,
    memory: (0, exports.memoryOf)(request),
});
exports.inputsOfTests = inputsOfTests;
class KeptBuilds {
    request;
    inputs;
    fresh;
    scenariosDigest;
    distrustsObjects;
    memoryFile;
    memory;
    asked;
    apps;
    constructor(request, inputs) {
        this.request = request;
        this.inputs = inputs;
        const { workspace, west, options, outDir, scenarios, pristine } = request;
        this.memoryFile = `${(0, exports.memoryOf)(request)}builds.json`;
        this.asked = (0, digests_1.requestDigest)([workspace.dir, west, options.words]);
        this.apps = new Map([...new Set(scenarios.map(({ dir }) => dir))].map((dir) => {
            const files = (0, app_files_1.filesUnder)(dir);
            return [(0, paths_1.realPath)(dir), { files, digest: (0, digests_1.configurationDigest)(workspace, files, true) }];
        }));
        const apps = [...this.apps].map(([dir, app]) => [dir, app.digest, declaredTests(dir, app.files)]);
        this.scenariosDigest = (0, digest_1.digest)(JSON.stringify([this.asked, apps]));
        const memory = (0, records_1.readCache)(this.memoryFile, ({ builds }) => (0, value_1.isObject)(builds));
        this.memory = memory;
        this.distrustsObjects = (0, toolchain_1.hasToolchainChanged)(memory?.toolchain ?? {});
        const isKnown = inputs.isTracked && memory?.toolchain && !this.distrustsObjects;
        const mayKeep = !pristine && isKnown && memory.request === this.asked;
        this.fresh = mayKeep ? buildFoldersUnder(outDir).filter((dir) => this.isFresh(dir, memory)) : [];
    }
    get environment() {
        const { west, workspace, board, outDir } = this.request;
        return (0, ccache_1.withSharedCcache)((0, west_1.westEnvironment)(west, workspace, board), outDir, this.distrustsObjects);
    }
    prepare() {
        const { outDir } = this.request;
        (0, node_fs_1.rmSync)(this.memoryFile, { force: true });
        for (const dir of this.fresh.length > 0 ? buildFoldersUnder(outDir) : [outDir])
            if (!this.fresh.includes(dir))
                (0, node_fs_1.rmSync)(dir, { recursive: true, force: true });
        for (const dir of [outDir, ...this.fresh])
            removeLeftovers(dir);
        for (const dir of this.fresh)
            (0, surroundings_1.dropOldAppVersions)(dir);
    }
    rememberAsBefore() {
        (0, records_1.writeRecord)(this.memoryFile, { ...this.memory, started_ms: this.inputs.startedMs }, { durable: false });
        return this.fresh.flatMap(read_files_1.compiledFiles);
    }
    async remember() {
        const folders = buildFoldersUnder(this.request.outDir);
        const { startedMs } = this.inputs;
        const built = folders.filter((dir) => (0, read_files_1.compiledFiles)(dir).length > 0);
        const builds = Object.fromEntries(built.map((dir) => [dir, this.digestOf(dir)]));
        const read = folders.map((dir) => (0, read_files_1.readFilesOf)(this.appOf(dir), dir));
        const filteredBy = folders.filter((dir) => !built.includes(dir)).flatMap(read_files_1.readByKconfig);
        const toolchain = {};
        for (const dir of built)
            Object.assign(toolchain, await (0, toolchain_1.identifyToolchain)(dir, startedMs));
        const looked_up = [...new Set(read.flatMap(({ lookedUp }) => lookedUp))];
        const memory = { request: this.asked, started_ms: startedMs, builds, toolchain, looked_up };
        (0, records_1.writeRecord)(this.memoryFile, memory, { durable: false });
        return [...read.flatMap(({ all }) => all), ...filteredBy, ...(0, tree_1.treeInputs)([...this.apps.keys()], folders)];
    }
    appOf(dir) {
        const cache = (0, cmake_cache_1.readCMakeCache)(dir);
        const named = (0, scenarios_1.scenarioOf)({ name: (0, node_path_1.basename)(dir) }, this.request.scenarios)?.dir;
        return (0, paths_1.realPath)(cache.get('APP_DIR') ?? cache.get('APPLICATION_SOURCE_DIR') ?? named ?? dir);
    }
    digestOf(dir) {
        const app = this.appOf(dir);
        return (0, digests_1.inputsDigest)(app, dir, this.apps.get(app)?.digest ?? '') + (0, digests_1.outputsDigest)(dir);
    }
    isFresh(dir, { builds, started_ms, looked_up = [] }) {
        const app = this.appOf(dir);
        const files = this.apps.get(app)?.files;
        if (!files || !builds[dir])
            return false;
        const { changed } = this.inputs;
        const isHidden = (0, read_files_1.hasHidingHeader)(dir, (0, read_files_1.recentFiles)(files, changed, started_ms)) ||
            (0, read_files_1.hasChangedIncbin)(files, changed, started_ms);
        this.distrustsObjects ||= isHidden;
        const data = changed.filter((file) => !(0, settings_1.isSource)(file));
        const mayConfigure = (0, read_files_1.hasChangedSettings)(app, dir, changed, looked_up) ||
            (data.length > 0 && (0, read_files_1.isAmong)(data, (0, read_files_1.readFilesOf)(app, dir).all));
        return !isHidden && !mayConfigure && builds[dir] === this.digestOf(dir);
    }
}
exports.KeptBuilds = KeptBuilds;
