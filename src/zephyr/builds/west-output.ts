import { dirname } from 'node:path';
import { BuildOutput } from '../../jobs/building/output';

const MAX_FRAGMENTS = 200;

const RERUNS_CMAKE = '] Re-running CMake...';

/** A build's output, and what it says about how Zephyr was configured. */
export class WestOutput extends BuildOutput {
  /** The Kconfig fragments, in the order they were merged. */
  readonly fragments: string[] = [];
  /** The same by image folder, since each image of a sysbuild merges its own. */
  readonly fragmentsOfImage: Record<string, string[]> = {};
  reranCMake = false;
  /** Whether west found a second `build` command, so that the one in use may not be Zephyr's. */
  hasOtherBuildCommand = false;
  private firstOfImage = 0;

  override read(line: string): void {
    super.read(line);
    this.reranCMake ||= line.endsWith(RERUNS_CMAKE);
    this.hasOtherBuildCommand ||= /ignoring project .* extension command "build"/.test(line);
    const fragment = /^(?:Loaded|Merged) configuration '(.+)'$/.exec(line)?.[1];
    if (fragment && !fragment.endsWith('/.config') && this.fragments.length < MAX_FRAGMENTS)
      this.fragments.push(fragment);
    const saved = /^(?:Configuration saved to|No change to configuration in) '(.+)'$/.exec(line)?.[1];
    if (saved && this.fragments.length > this.firstOfImage) {
      this.fragmentsOfImage[dirname(dirname(saved))] = this.fragments.slice(this.firstOfImage);
      this.firstOfImage = this.fragments.length;
    }
  }
}
