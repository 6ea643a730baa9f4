import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { NINJA_STATUS } from '../formats/diagnostics/log-reader';
import { LineSplitter } from '../formats/text/lines';
import { clip, lastLines } from '../formats/text/text';
import { joinWords } from '../formats/text/words';
import { configSection } from '../system/config';
import { Failure } from '../system/failure';
import { toLoggedFailure } from '../system/helper-process';
import { withLock } from '../system/lock';
import type { ProcessIdentity } from '../system/process-identity';
import type { Project } from '../system/project';
import { errorLog } from '../system/project';
import { writeRecord } from '../system/records';
import type { BuildDescription } from './built/description';
import { type Command, type CommandExit, runCommand } from './command';
import type { Job, JobKind, JobOfKind, LiveState, ModuleBuild } from './job';
import { LogWriter } from './log';
import { describePhase, isHeldUp, type JobProgress } from './phase';
import type { Reported } from './result-types';
import { createJob, finishJob, jobFile, newJobId, runningJobs } from './store';

const OUTPUT_LENGTH = 600;
const LIVE_INTERVAL_MS = 100;

/** Ninja fills every core by itself, so a few builds at once are enough. */
export function parallelJobs(project: Project): number {
  const fallback = Math.max(2, Math.floor(availableParallelism() / 4));
  return configSection(project, 'jobs')
    .withKeys('max_parallel')
    .get('max_parallel')
    .number({ fallback, min: 1, integer: true });
}

interface PartStart<Kind> {
  kind: Kind;
  subject: Job['subject'];
  blank?: Reported;
  timeoutS?: number;
}

/** A runner's handle on its job, inside the supervisor. */
export class JobControl {
  readonly id: string;
  private onProgram = (): void => {};
  /** Resolves once the job has started a program, after which the supervisor has time to spare. */
  readonly firstProgram = new Promise<void>((resolve) => {
    this.onProgram = resolve;
  });
  private readonly logWriter: LogWriter;
  private readonly controller = new AbortController();
  private readonly children = new Set<ProcessIdentity>();
  private readonly parts = new Set<JobControl>();
  private pendingSave: NodeJS.Timeout | undefined;

  constructor(
    readonly project: Project,
    private readonly job: Job,
  ) {
    this.id = job.id;
    this.logWriter = new LogWriter(this.file('log'));
  }

  /** Aborts on cancel and on timeout, with the Failure that the job will carry. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  abort(reason: unknown): void {
    this.controller.abort(toLoggedFailure(reason, errorLog(this.project)));
    for (const part of this.parts) part.abort(this.signal.reason);
  }

  /** A path in the job's own folder, which lives as long as its record. */
  file(name: string): string {
    return jobFile(this.project, this.id, name);
  }

  get reported(): Readonly<Reported> {
    return this.job.result;
  }

  progress(progress: JobProgress): void {
    this.job.progress = progress;
    this.saveSoon();
  }

  /** Adds fields to the job's result. They stay also if the job then fails. `station` and `steps` show at once. */
  report(fields: Reported): void {
    Object.assign(this.job.result, fields);
    if ('station' in fields || 'steps' in fields) this.saveSoon();
  }

  /** Names the firmware that `station_flash` takes for this job's id. */
  offerImage(image: BuildDescription): void {
    this.job.image = image;
  }

  get module(): ModuleBuild | undefined {
    return this.job.module;
  }

  describeModule(module: ModuleBuild): void {
    this.job.module = module;
  }

  log(text: string | Buffer): void {
    try {
      this.logWriter.write(typeof text === 'string' ? Buffer.from(text) : text);
    } catch (error) {
      this.abort(error);
    }
  }

  /** Does `work` alone in a folder that `lock` guards, once the machine has room for another build. */
  exclusively<T>(lock: string, work: () => Promise<T>): Promise<T> {
    const { signal, project } = this;
    const places = parallelJobs(project);
    const inTurn = async (): Promise<T> => {
      // The last holder may have died and left a compiler in the folder; reading its job ends that.
      await runningJobs(project);
      return withLock(join(project.stateDir, 'slots'), work, { signal, places });
    };
    return withLock(lock, inTurn, { signal });
  }

  /** Runs a program into the log. Throws the job's Failure if that is cancelled or times out meanwhile. */
  async run(command: Command, onLine?: (line: string) => void): Promise<CommandExit> {
    this.log(`$ ${joinWords([command.program, ...command.args])}\n`);
    let previous = '';
    const takeLine = (line: string): void => {
      // Of a run of progress lines, only the last says anything.
      const earlier =
        NINJA_STATUS.test(line) && NINJA_STATUS.test(previous)
          ? this.job.output.slice(0, -previous.length - 1)
          : this.job.output;
      previous = clip(line, 200);
      this.job.output = `${earlier}${previous}\n`;
      if (this.job.output.length > 8 * OUTPUT_LENGTH)
        this.job.output = lastLines(this.job.output, OUTPUT_LENGTH);
      onLine?.(line);
    };
    const splitters = { stdout: new LineSplitter(takeLine), stderr: new LineSplitter(takeLine) };
    const exit = await runCommand(command, this.signal, {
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

  /**
   * Does `work` as a job inside this one, with a log, a result and an id of its own, and gives its record.
   * It is stopped together with this one. Its id sorts before this job's, which so remains the last one started.
   */
  async inPart<Kind extends JobKind>(
    { kind, subject, blank, timeoutS }: PartStart<Kind>,
    work: (part: JobControl) => Promise<void>,
  ): Promise<JobOfKind<Kind>> {
    const record: JobOfKind<Kind> = {
      ...this.job,
      id: newJobId().replace(/^\w+/, (Number.parseInt(this.id, 36) - 1).toString(36)),
      kind,
      subject,
      created_at: new Date().toISOString(),
      progress: { phase: 'queued' },
      output: '',
      result: { ...blank },
    };
    createJob(this.project, record as Job);
    const part = new JobControl(this.project, record as Job);
    this.parts.add(part);
    if (this.signal.aborted) part.abort(this.signal.reason);
    const timer = timeoutS === undefined ? undefined : part.stopAfter(timeoutS);
    const failure = await part.failureOf(() => work(part));
    clearTimeout(timer);
    return part.finish(failure) as JobOfKind<Kind>;
  }

  stopAfter(seconds: number): NodeJS.Timeout {
    return setTimeout(() => {
      const { progress } = this.job;
      const advice = isHeldUp(progress)
        ? 'Raise timeout_s, or end what holds it up'
        : 'See build_log, or raise timeout_s';
      const message = `The job was stopped after ${seconds} s, while ${describePhase(progress)}. ${advice}.`;
      this.abort(new Failure('TIMEOUT', message));
    }, seconds * 1000);
  }

  /** Does the job's work. If that fails, the failure's details join the result. */
  async failureOf(work: () => Promise<unknown>): Promise<Failure | undefined> {
    try {
      await work();
      return undefined;
    } catch (error) {
      const failure = toLoggedFailure(
        this.signal.aborted ? this.signal.reason : error,
        errorLog(this.project),
      );
      this.report({ ...failure.details });
      return failure;
    }
  }

  /** Stores the job as ended. */
  finish(failure: Failure | undefined): Job {
    const job = this.close();
    const ended: Job = {
      ...job,
      status: failure ? 'failed' : 'complete',
      progress: failure
        ? job.progress
        : { done: job.progress.done, total: job.progress.total, phase: 'done' },
      finished_at: new Date().toISOString(),
      code: failure?.code,
      error: failure?.message,
    };
    finishJob(this.project, ended);
    return ended;
  }

  /** The record with all that was reported. Nothing may be logged after this. */
  close(): Job {
    clearTimeout(this.pendingSave);
    this.logWriter.close();
    return { ...this.job, output: lastLines(this.job.output, OUTPUT_LENGTH) };
  }

  private adopt(child: ProcessIdentity): void {
    this.children.add(child);
    this.onProgram();
    this.save();
  }

  private saveSoon(): void {
    this.pendingSave ??= setTimeout(() => this.save(), LIVE_INTERVAL_MS);
  }

  private save(): void {
    clearTimeout(this.pendingSave);
    this.pendingSave = undefined;
    const { progress, output } = this.job;
    const { station, steps } = this.reported;
    const live: LiveState = {
      progress,
      result: { station, steps },
      output: lastLines(output, OUTPUT_LENGTH),
      children: [...this.children],
    };
    try {
      writeRecord(this.file('live.json'), live, { durable: false });
    } catch (error) {
      this.abort(error);
    }
  }
}

/** What a runner module exports as `run`. It ends the job by returning, or by throwing a Failure. */
export type Runner<Input> = (job: JobControl, input: Input) => Promise<void>;
/** What it may export as `warmUp`, for a spare supervisor. It must write no file, since another job or none may follow. */
export type WarmUp<Input> = (lastInput: Input) => Promise<void>;
