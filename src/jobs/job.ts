import type { FailureCode } from '../system/failure-codes';
import type { Holder } from '../system/holder';
import type { ProcessTree } from '../system/process-tree';
import type { BuildDescription } from './built/description';
import type { JobProgress } from './phase';
import type { JobResults } from './result-types';

export type JobKind = keyof JobResults;

/** The code of a job of each kind that ran and failed. */
export const CODE_OF_FAILED: Record<JobKind, FailureCode> = {
  build: 'BUILD_FAILED',
  tests: 'TESTS_FAILED',
  module: 'BUILD_TOOL_ERROR',
  run: 'RUN_FAILED',
};

/** How a job built a module that is no Zephyr app. Earlier releases did not store it. */
export interface ModuleBuild {
  /** A digest of the target's command. */
  recipe: string;
  /** False for a target such as `docs`. */
  is_product: boolean;
}

export interface JobOfKind<Kind extends JobKind> {
  id: string;
  kind: Kind;
  /** What it works on, such as `app` and `board`. Shown in every result. */
  subject: Record<string, string>;
  caller: string;
  /** Whether the caller came over HTTP. Release 0.1 did not store it. */
  remote?: boolean;
  status: 'running' | 'complete' | 'failed';
  supervisor: Holder;
  created_at: string;
  finished_at?: string;
  progress: JobProgress;
  /** The end of the log. */
  output: string;
  /** The fields that the runner reported. */
  result: JobResults[Kind];
  image?: BuildDescription;
  module?: ModuleBuild;
  code?: FailureCode;
  error?: string;
}

/** The stored record, `job.json`. */
export type Job = { [Kind in JobKind]: JobOfKind<Kind> }[JobKind];

/** `live.json`: what changes while a job runs. Not worth a sync. */
export interface LiveState {
  progress: JobProgress;
  /** The part of the result that is shown before the job ends. */
  result?: object;
  output: string;
  /** Lets a reader end the programs of a supervisor that was killed together with their watchdogs. */
  children: ProcessTree[];
}
