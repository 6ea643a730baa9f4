// One run of the build tools in a folder: what it may keep of the last, and the stamp that it leaves.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../../formats/diagnostics/finding';
import type { BuildInputs } from '../../jobs/building/inputs';
import { imageFolders } from '../../jobs/built/layout';
import { readOrEmpty } from '../../system/files';
import { isInside } from '../../system/paths';
import { filesUnder } from '../folders/app-files';
import { rememberConfigs } from '../folders/dot-config';
import { isSysbuild } from '../folders/folder';
import { readStamp, type Stamp, stampTime, type Toolchain, UNCONFIGURED, writeStamp } from '../folders/stamp';
import { configurationDigest, inputsDigest, optionsDigest, outputsDigest } from './digests';
import { namesScenario } from './extra-args';
import { type Preparation, prepareFolder, prepareForNewFragments } from './preparation';
import { installPythonHook } from './python-hook';
import {
  compiledFiles,
  hasChangedIncbin,
  hasChangedSettings,
  hasHidingHeader,
  readFilesOf,
  recentFiles,
} from './read-files';
import type { BuildRequest } from './request';
import { isFragment, readsFiles } from './settings';
import { dropOldAppVersions } from './surroundings';
import { hasToolchainChanged, identifyToolchain } from './toolchain';
import { treeInputs } from './tree';
import type { WestOutput } from './west-output';

type Ending = 'succeeded' | 'failed' | 'stopped';

/*
 * Ninja keeps objects fresh, but not the configuration: CMake caches which overlays and fragments
 * exist, and every option it was ever given. So a folder is reused only while the request, the
 * files that CMake reads and the files that it wrote are all as the last build left them.
 */
export class Attempt {
  readonly appFiles: string[];
  readonly earlier: Stamp | undefined;
  preparation: Preparation;
  /** Whether objects may be wrong though ninja and ccache take them for fresh. */
  distrustsObjects: boolean;
  /** Whether the app's Kconfig fragments and overlays are all that has changed in the configuration. */
  hasOnlyNewFragments = false;
  private readonly appDigest: string;
  /** Only a build that configures needs it. */
  private readonly appDigestButFragments: string = '';
  private readonly blank: Stamp;
  private hasChangedTree = false;

  constructor(
    private readonly request: BuildRequest,
    private readonly inputs: BuildInputs,
  ) {
    const { workspace, app, board, dir, args, isVariant } = request;
    this.blank = {
      board,
      request: optionsDigest(request),
      is_variant: isVariant,
      succeeded: false,
      warnings: [],
      fragments: [],
    };
    this.appFiles = filesUnder(app.path);
    this.appDigest = configurationDigest(workspace, this.appFiles, namesScenario(args));
    this.earlier = readStamp(dir);
    const sinceMs = this.earlier?.started_ms ?? stampTime(dir);
    this.distrustsObjects =
      hasHidingHeader(dir, recentFiles(this.appFiles, [], sinceMs)) ||
      hasChangedIncbin(this.appFiles, inputs.changed, sinceMs) ||
      hasToolchainChanged(this.earlier?.toolchain ?? {});
    this.preparation = this.choosePreparation();
    if (this.preparation === 'reuse') return;
    const butFragments = readsFiles(this.appFiles)
      ? this.appFiles
      : this.appFiles.filter((file) => !isFragment(file));
    this.appDigestButFragments = configurationDigest(workspace, butFragments, namesScenario(args));
  }

  /** The changed files, if they are all that leaves ninja something to do. */
  get edits(): string[] {
    return this.preparation === 'reuse' && this.earlier?.succeeded ? this.inputs.changed : [];
  }

  async begin(): Promise<void> {
    const { dir } = this.request;
    if (this.preparation !== 'reuse') {
      await this.inputs.checkReadOnce();
      const recent = recentFiles([], this.inputs.changed, this.earlier?.configured_ms ?? 0);
      this.distrustsObjects ||= hasHidingHeader(dir, recent);
      if (this.distrustsObjects) this.preparation = 'wipe';
    }
    this.hasOnlyNewFragments = this.preparation === 'reconfigure' && this.isAsLeftButFragments();
    if (this.hasOnlyNewFragments) prepareForNewFragments(dir);
    else prepareFolder(dir, this.preparation);
    dropOldAppVersions(dir);
    // Without `inputs` the next build starts from scratch, as it should if this process is killed.
    writeStamp(dir, this.blank);
    if (this.preparation !== 'reuse') installPythonHook(dir, this.hasOnlyNewFragments);
    if (this.preparation === 'wipe') writeFileSync(join(dir, '.gitignore'), '*\n');
  }

  /** Zephyr's tree takes long to look through and seldom changes, so a rebuild does that while its tools run. */
  async checkTree(): Promise<void> {
    if (this.preparation === 'reuse') this.hasChangedTree = await this.inputs.checkReadOnce();
  }

  /** Ninja may find a changed file that CMake reads, and configure on top of the old values. */
  wasWrongToReuse({ reranCMake }: WestOutput): boolean {
    return this.preparation === 'reuse' && (reranCMake || this.hasChangedTree);
  }

  async end(ending: Ending, output: WestOutput): Promise<Stamp> {
    const { dir, args } = this.request;
    const isReused = this.preparation === 'reuse';
    const mergedAgain = output.fragments.length > 0;
    const kept = isReused && !mergedAgain ? this.earlier : undefined;
    const looked_up = await this.listInputs(ending, output);
    const stamp: Stamp = {
      ...this.blank,
      ...this.digests(ending, output),
      started_ms: this.inputs.startedMs,
      configured_ms: isReused ? this.earlier?.configured_ms : this.inputs.startedMs,
      toolchain: await this.toolchain(),
      looked_up,
      succeeded: ending === 'succeeded' && !args.partial && !this.wasWrongToReuse(output),
      warnings: output.standingWarnings(
        this.earlierWarnings(),
        ({ kind }) => kind !== 'kconfig_warning' || !mergedAgain,
      ),
      fragments: kept?.fragments ?? output.fragments,
      fragments_of_image: kept?.fragments_of_image ?? output.fragmentsOfImage,
      needs_west: output.hasOtherBuildCommand || undefined,
    };
    if (!isReused) rememberConfigs(dir);
    writeStamp(dir, stamp);
    return stamp;
  }

  private choosePreparation(): Preparation {
    const { earlier, inputs } = this;
    const { dir, args } = this.request;
    if (args.pristine || earlier?.request !== this.blank.request) return 'wipe';
    if (this.distrustsObjects || !earlier.toolchain || !inputs.isTracked) return 'wipe';
    try {
      if (this.isAsLeft(earlier.inputs, this.appDigest, inputs.changed)) return 'reuse';
    } catch {
      // A damaged domains.yaml is one more reason to start again.
      return 'wipe';
    }
    // A sysbuild that failed halfway has not named its images, each of which has a cache of its own.
    return !earlier.inputs || (earlier.inputs === UNCONFIGURED && isSysbuild(dir)) ? 'wipe' : 'reconfigure';
  }

  private isAsLeft(earlierInputs: string | undefined, appDigest: string, changed: string[]): boolean {
    const { app, dir } = this.request;
    return (
      !hasChangedSettings(app.path, dir, changed, this.earlier?.looked_up ?? []) &&
      earlierInputs === inputsDigest(app.path, dir, appDigest) &&
      this.earlier?.outputs === outputsDigest(dir)
    );
  }

  private isAsLeftButFragments(): boolean {
    const { earlier, request } = this;
    const others = this.inputs.changed.filter(
      (file) => !isFragment(file) || !isInside(request.app.path, file) || earlier?.looked_up?.includes(file),
    );
    return this.isAsLeft(earlier?.inputs_but_fragments, this.appDigestButFragments, others);
  }

  /** Only configuring changes the plan, and only a step that ran can have read a new header. Gives what scripts looked up. */
  private async listInputs(ending: Ending, output: WestOutput): Promise<string[] | undefined> {
    const { workspace, app, dir } = this.request;
    if (this.preparation === 'reuse') {
      const wasIdle = ending === 'succeeded' && output.log.ninja === undefined;
      await this.inputs.finish(wasIdle ? [] : compiledFiles(dir), { andEarlier: true });
      return this.earlier?.looked_up;
    }
    const { all, lookedUp } = readFilesOf(app.path, dir);
    const read = [...workspace.settingsFiles, ...all];
    // Zephyr's tree was just found unchanged, and is not listed again. A sysbuild may gain an image with other modules.
    if (this.hasOnlyNewFragments && !isSysbuild(dir)) await this.inputs.finish(read, { andEarlier: true });
    else await this.inputs.finish([...read, ...treeInputs([app.path], [dir])]);
    return lookedUp;
  }

  /** The libraries are known only once an image has been linked. Kept objects go on counting for their compiler. */
  private async toolchain(): Promise<Toolchain | undefined> {
    const { earlier, preparation } = this;
    if (preparation === 'reuse' && earlier?.succeeded) return earlier.toolchain;
    const present = await identifyToolchain(this.request.dir, this.inputs.startedMs);
    return preparation === 'wipe' ? present : { ...present, ...earlier?.toolchain };
  }

  private digests(
    ending: Ending,
    output: WestOutput,
  ): Pick<Stamp, 'inputs' | 'inputs_but_fragments' | 'outputs'> {
    const { earlier } = this;
    const { app, dir } = this.request;
    // Only ninja's progress proves the configuration: on a full disk, CMake claims files that it did not write.
    const isProven = ending === 'succeeded' || output.log.ninja !== undefined;
    if (this.preparation !== 'reuse') {
      if (!isProven) return { inputs: UNCONFIGURED };
      return {
        inputs: inputsDigest(app.path, dir, this.appDigest),
        inputs_but_fragments: inputsDigest(app.path, dir, this.appDigestButFragments),
        outputs: outputsDigest(dir),
      };
    }
    const stands = !this.wasWrongToReuse(output) && (isProven || ending === 'stopped');
    if (!stands || !earlier) return { inputs: UNCONFIGURED };
    const { inputs, inputs_but_fragments, outputs } = earlier;
    return { inputs, inputs_but_fragments, outputs };
  }

  /** After reconfiguring, only the warnings of objects that are still part of the build can stand. */
  private earlierWarnings(): Finding[] {
    const { warnings = [] } = this.earlier ?? {};
    if (this.preparation === 'wipe') return [];
    if (this.preparation === 'reuse' || warnings.length === 0) return warnings;
    const plan = imageFolders(this.request.dir)
      .map((image) => readOrEmpty(join(image, 'build.ninja')))
      .join('');
    return warnings.filter(({ step }) => step && plan.includes(step.slice(step.lastIndexOf(' ') + 1)));
  }
}
