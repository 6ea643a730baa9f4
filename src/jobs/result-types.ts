// What each kind of job stores as its result, as far as other code relies on it.
// A runner may report more fields. Those are only passed on to the caller.
import type { JsonObject } from '../formats/json/value';
import type { TestFailure } from '../formats/zephyr/twister-report';
import type { Diagnostic } from './diagnosis/report';

export type Verdict = 'passed' | 'failed' | 'crashed' | 'timeout' | 'build_failed';

interface BuildResult {
  diagnostics: Diagnostic[];
  artifacts: string[];
  /** Present if the firmware was built for a simulated copy of its board. */
  simulated: object;
  /** Present if the firmware was built to be measured or checked. */
  instrumented: string[];
}

export type Runs = Partial<Record<Verdict, number>>;

/** Lines are given by file, in ranges such as `12-15`. */
export interface CoverageReport {
  /** Null where git cannot tell. */
  changed_missed: Record<string, string[]> | null;
  /** Changed files, and lines as in `main.c:12-15`, of which no code is in the image. */
  changed_absent?: string[];
  lines: number;
  covered: number;
  missed: Record<string, string[]>;
  ranges_omitted?: number;
  lcov: string;
}

interface StationResult {
  /** Null or absent where no station ran anything. */
  station: string | null;
  /** Whether the target was seen to start every image that the job gave it. */
  image_checked: boolean;
  /** Why the station's debugger could not tell, and what its server printed. */
  debugger_error: string;
  debugger_output: string;
  /** Whether a step was met that looks at the firmware. Expecting a blank text is no such step. */
  looked: boolean;
  coverage: CoverageReport | null;
  /** With `repeat`. */
  runs: Runs;
  /** Null where nothing in the run follows from one. */
  seed: number | null;
}

export interface StepState {
  /** In words. */
  step: string;
  state: 'met' | 'waiting' | 'failed' | 'pending';
  at_s?: number;
}

interface SourceLine {
  file?: string;
  line?: number;
}

/** With its place, if it is a scenario file's. */
export interface FailedStep extends SourceLine {
  index: number;
  /** As the user gave it. */
  step: unknown;
  seen?: string;
}

interface RunResult extends BuildResult, StationResult {
  verdict: Verdict | null;
  console: string;
  fault: { frames?: SourceLine[] } | null;
  location: SourceLine | null;
  failed_step: FailedStep;
  /** While it runs too. */
  steps: StepState[];
  /** How many of the steps that look at the firmware were met. */
  matched: number;
  /** The same for runs with the same steps and rejected texts. */
  steps_digest: string;
}

interface TestsResult extends Omit<BuildResult, 'artifacts'>, StationResult {
  passed: number;
  failed: number;
  skipped: number;
  built_only: number;
  failures: TestFailure[];
  /** The path of twister's report. */
  report: string;
}

/** A job may end at any point, so any field may be missing. */
export interface JobResults {
  build: Partial<BuildResult>;
  module: Partial<BuildResult>;
  tests: Partial<TestsResult>;
  run: Partial<RunResult>;
}

/** What a runner reports. A field that is declared above must have its type. */
export type Reported = Partial<RunResult & TestsResult> & JsonObject;
