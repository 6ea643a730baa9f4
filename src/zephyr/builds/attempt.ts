// One run of the build tools in a folder: what it may keep of the last, and the stamp that it leaves.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../../formats/diagnostics/finding';
import type { BuildInputs } from '../../jobs/building/inputs';
import { readOrEmpty } from '../../system/files';
import { filesUnder } from '../folders/app-files';
import { isSysbuild } from '../folders/folder';
import { readStamp, type Stamp, stampTime, UNCONFIGURED, writeStamp } from '../folders/stamp';
import { configurationDigest, inputsDigest, optionsDigest, outputsDigest } from './digests';
import { type Preparation, prepareFolder, prepareForNewFragments } from './preparation';
import { allReadFiles, compiledFiles, hasChangedSettings, hasHidingHeader } from './read-files';
import type { BuildRequest } from './request';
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
  readonly preparation: Preparation;
  readonly hasHidingHeader: boolean;
  private readonly appDigest: string;
  /** Only a build that configures needs it. */
  private readonly appDigestButFragments: string = '';
  private readonly blank: Stamp;

  constructor(
    private readonly request: BuildRequest,
    private readonly inputs: BuildInputs,
  ) {
    const { workspace, app, board, dir, args, isVariant } = request;
    const takesScenario = args.configure.some((word) => /^(-T|--te)/.test(word));
    this.blank = {
      board,
      request: optionsDigest(request),
      is_variant: isVariant,
      succeeded: false,
      warnings: [],
      fragments: [],
    };
    this.appFiles = filesUnder(app.path);
    this.appDigest = configurationDigest(workspace, this.appFiles, takesScenario);
    this.earlier = readStamp(dir);
    this.hasHidingHeader = hasHidingHeader(dir, this.appFiles, this.earlier?.started_ms ?? stampTime(dir));
    this.preparation = this.choosePreparation();
    if (this.preparation === 'reuse') return;
    const butFragments = this.appFiles.filter((file) => !file.endsWith('.conf'));
    this.appDigestButFragments = configurationDigest(workspace, butFragments, takesScenario);
  }

  begin(): void {
    const { dir } = this.request;
    if (this.hasOnlyNewFragments()) prepareForNewFragments(dir);
    else prepareFolder(dir, this.preparation);
    // Without `inputs` the next build starts from scratch, as it should if this process is killed.
    writeStamp(dir, this.blank);
    if (this.preparation === 'wipe') writeFileSync(join(dir, '.gitignore'), '*\n');
  }

  /** Ninja may find a changed file that CMake reads, and configure on top of the old values. */
  wasWrongToReuse({ reranCMake }: WestOutput): boolean {
    return this.preparation === 'reuse' && reranCMake;
  }

  async end(ending: Ending, output: WestOutput): Promise<Stamp> {
    const { dir, args } = this.request;
    const isReused = this.preparation === 'reuse';
    const mergedAgain = output.fragments.length > 0;
    const kept = isReused && !mergedAgain ? this.earlier : undefined;
    const stamp: Stamp = {
      ...this.blank,
      ...this.digests(ending, output),
      started_ms: this.inputs.startedMs,
      succeeded: ending === 'succeeded' && !args.partial && !this.wasWrongToReuse(output),
      warnings: output.standingWarnings(
        this.earlierWarnings(),
        ({ kind }) => kind !== 'kconfig_warning' || !mergedAgain,
      ),
      fragments: kept?.fragments ?? output.fragments,
      fragments_of_image: kept?.fragments_of_image ?? output.fragmentsOfImage,
      needs_west: output.hasOtherBuildCommand || undefined,
    };
    await this.listInputs(ending, output);
    writeStamp(dir, stamp);
    return stamp;
  }

  private choosePreparation(): Preparation {
    const { earlier, inputs } = this;
    const { dir, args } = this.request;
    if (args.pristine || earlier?.request !== this.blank.request) return 'wipe';
    if (this.hasHidingHeader || !inputs.isTracked) return 'wipe';
    try {
      if (this.isAsLeft(earlier.inputs, this.appDigest)) return 'reuse';
    } catch {
      // A damaged domains.yaml is one more reason to start again.
      return 'wipe';
    }
    // Under sysbuild each image has a cache of its own, also when configuring failed halfway.
    return earlier.inputs && !isSysbuild(dir) ? 'reconfigure' : 'wipe';
  }

  private isAsLeft(earlierInputs: string | undefined, appDigest: string): boolean {
    const { app, dir } = this.request;
    return (
      !hasChangedSettings(app.path, dir, this.inputs.changed) &&
      earlierInputs === inputsDigest(app.path, dir, appDigest) &&
      this.earlier?.outputs === outputsDigest(dir)
    );
  }

  private hasOnlyNewFragments(): boolean {
    return (
      this.preparation === 'reconfigure' &&
      this.isAsLeft(this.earlier?.inputs_but_fragments, this.appDigestButFragments)
    );
  }

  /** Only configuring changes the plan, and only a step that ran can have read a new header. */
  private listInputs(ending: Ending, output: WestOutput): Promise<void> {
    const { workspace, app, dir } = this.request;
    if (this.preparation !== 'reuse')
      return this.inputs.finish([...workspace.settingsFiles, ...allReadFiles(app.path, dir)]);
    const wasIdle = ending === 'succeeded' && output.log.ninja === undefined;
    return this.inputs.finish(wasIdle ? [] : compiledFiles(dir), { andEarlier: true });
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
    const stands = !output.reranCMake && (isProven || ending === 'stopped');
    if (!stands || !earlier) return { inputs: UNCONFIGURED };
    const { inputs, inputs_but_fragments, outputs } = earlier;
    return { inputs, inputs_but_fragments, outputs };
  }

  /** After reconfiguring, only the warnings of objects that are still part of the build can stand. */
  private earlierWarnings(): Finding[] {
    const { warnings = [] } = this.earlier ?? {};
    if (this.preparation === 'wipe') return [];
    if (this.preparation === 'reuse' || warnings.length === 0) return warnings;
    const plan = readOrEmpty(join(this.request.dir, 'build.ninja'));
    return warnings.filter(({ step }) => step && plan.includes(step.slice(step.lastIndexOf(' ') + 1)));
  }
}
