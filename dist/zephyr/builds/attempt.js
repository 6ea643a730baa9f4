"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Attempt = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const layout_1 = require("../../jobs/built/layout");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const app_files_1 = require("../folders/app-files");
const dot_config_1 = require("../folders/dot-config");
const folder_1 = require("../folders/folder");
const stamp_1 = require("../folders/stamp");
const digests_1 = require("./digests");
const extra_args_1 = require("./extra-args");
const preparation_1 = require("./preparation");
const python_hook_1 = require("./python-hook");
const read_files_1 = require("./read-files");
const settings_1 = require("./settings");
const surroundings_1 = require("./surroundings");
const toolchain_1 = require("./toolchain");
const tree_1 = require("./tree");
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
