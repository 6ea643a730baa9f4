import { basename } from 'node:path';
import { BuildOutput } from '../jobs/building/output';
import type { JobControl } from '../jobs/control';
import { Failure } from '../system/failure';
import { readersFor } from './diagnosis';
import type { MakeWatch } from './make-watch';
import type { OutputWatch } from './outputs';
import type { BuildPlan, ToolOptions, ToolRunner } from './systems/system';

/** A build tool that ran and failed, with what it printed. */
export class ToolFailure extends Error {
  constructor(
    message: string,
    readonly output: BuildOutput,
  ) {
    super(message);
  }
}

/** Runs a module's tools as part of a job. */
export class JobToolRunner implements ToolRunner {
  readonly signal: AbortSignal;
  readonly scratch: string;
  output: BuildOutput;

  constructor(
    private readonly job: JobControl,
    private readonly plan: BuildPlan,
    private readonly watch: OutputWatch,
    readonly makeWatch: MakeWatch,
    readonly sources: string[],
  ) {
    this.signal = job.signal;
    this.scratch = job.file('');
    this.output = this.newOutput();
  }

  async run(words: string[], options: ToolOptions = {}): Promise<void> {
    const [program = '', ...args] = words;
    const { cwd = this.plan.dir, env, onLine, onData } = options;
    // The readers know the tools' messages in English only.
    const command = { program, args, cwd, onData, env: { ...process.env, LANGUAGE: 'en', PWD: cwd, ...env } };
    const { output } = this;
    const exit = await this.job.run(command, (line) => {
      output.read(line);
      onLine?.(line);
    });
    if (exit.ok) return;
    if (!exit.started) {
      throw new Failure(
        'BUILD_TOOL_ERROR',
        `${program} ${exit.description}. Install it, or put it on the PATH of this server.`,
      );
    }
    throw new ToolFailure(`${basename(program)} ${exit.description}`, output);
  }

  forgetFindings(): void {
    this.output = this.newOutput();
  }

  written(): string[] {
    return this.watch.written();
  }

  private newOutput(): BuildOutput {
    return new BuildOutput((progress) => this.job.progress(progress), readersFor(this.plan));
  }
}
