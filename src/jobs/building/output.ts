import { join } from 'node:path';
import { SubMakes } from '../../formats/build-tools/sub-makes';
import type { Finding, ReaderFactory } from '../../formats/diagnostics/finding';
import { LogReader } from '../../formats/diagnostics/log-reader';
import { rootCauseFirst } from '../../formats/diagnostics/root-cause';
import { isFile } from '../../system/files';
import type { JobProgress } from '../phase';

const MAX_KEPT_WARNINGS = 100;

const isWarning = ({ severity }: Finding): boolean => severity === 'warning';
const isAboutKconfig = ({ kind }: Finding): boolean => kind === 'kconfig_warning';

/** Follows what a build's tools print: their progress, their findings, and which steps they ran. */
export class BuildOutput {
  readonly log: LogReader;
  readonly subMakes = new SubMakes();
  private readonly stepsRun = new Set<string>();

  constructor(
    private readonly onProgress: (progress: JobProgress) => void = () => {},
    extraReaders: ReaderFactory[] = [],
  ) {
    this.log = new LogReader({ extraReaders, onStep: (step) => this.noteStep(step) });
  }

  read(line: string): void {
    const before = this.log.ninja;
    this.log.read(this.withFullPath(line));
    const status = this.log.ninja;
    if (status && status !== before)
      this.onProgress({ phase: 'building', done: status.done, total: status.total });
    else this.readMake(line);
  }

  /**
   * The warnings that a build from scratch would print. A step that does not run again does not warn
   * again, so its `earlier` warnings stand. `stands` judges those that no ninja step printed.
   */
  standingWarnings(earlier: Finding[], stands: (warning: Finding) => boolean): Finding[] {
    const kept = earlier.filter((warning) =>
      warning.step === undefined ? stands(warning) : !this.stepsRun.has(warning.step),
    );
    return [...kept, ...this.log.finish().filter(isWarning)]
      .sort((a, b) => Number(isAboutKconfig(b)) - Number(isAboutKconfig(a)))
      .slice(0, MAX_KEPT_WARNINGS);
  }

  /** Why the build failed, cause first. `unexplained` stands in where no finding is a cause. */
  causes(unexplained: string, standing: Finding[] = []): Finding[] {
    const found = this.log.finish();
    // A warning of an earlier build may explain a missing symbol, or an option that had no effect. It explains nothing else.
    const missing = found.flatMap(({ kind, subject }) => (kind === 'link_undefined' && subject) || []);
    const stillTells = (warning: Finding): boolean =>
      !found.includes(warning) &&
      (isAboutKconfig(warning) || missing.some((symbol) => warning.message.includes(symbol)));
    return rootCauseFirst([...found, ...standing.filter(stillTells)], unexplained);
  }

  /** The step is copied, since a piece of a string keeps all of the output that was read with it in memory. */
  private noteStep(step: string): void {
    if (!this.stepsRun.has(step)) this.stepsRun.add(structuredClone(step));
  }

  private readMake(line: string): void {
    const percent = /^\[ *(\d+)%\] /.exec(line)?.[1];
    if (percent) this.onProgress({ phase: 'building', done: Number(percent), total: 100 });
    this.subMakes.read(line);
  }

  /** Two folders may each have a main.c, so a name counts from where make is when it is printed. */
  private withFullPath(line: string): string {
    const name = this.subMakes.open.length > 0 ? /^([\w.][^\s:]{0,255}):\d+:/.exec(line)?.[1] : undefined;
    const folder = name && this.subMakes.open.findLast((open) => isFile(join(open, name)));
    return folder ? `${folder}/${line}` : line;
  }
}
