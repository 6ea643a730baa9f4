import type { Project } from '../system/project';
import type { ToolContext } from '../tool/context';

export const DEMANDS = ['build', 'tests', 'run'] as const;
export type Demand = (typeof DEMANDS)[number];

/** The kinds of job that can meet each demand. */
export const JOB_KINDS: Record<Demand, string[]> = {
  build: ['build', 'module', 'run'],
  tests: ['tests'],
  run: ['run'],
};

/** A job, as an update records it. The fields of its subject, such as `app` and `board`, stand beside these. */
export interface GateEvidence {
  build_id: string;
  kind: string;
  status: string;
  /** Only a run has one. */
  verdict?: string;
  station?: string;
  image_checked?: boolean;
  simulated?: true;
  instrumented?: true;
  /** The demands that it was judged to meet. Release 0.1 did not store them. */
  opened?: Demand[];
}

/** Whether the job met the demand when it was recorded. One that no gate has judged may be stale, or of other code. */
export const suits = ({ kind, status, opened }: GateEvidence, demand: Demand): boolean =>
  opened?.includes(demand) ?? (JOB_KINDS[demand].includes(kind) && status === 'complete');

/** Where a record was started, by paths from the folder that holds `.blueprint`. */
export interface WorkflowOrigin {
  /** Absent for that folder itself. */
  project_dir?: string;
  /** A config with gates that `--config` named. */
  config_file?: string;
}

/** What a cycle or run is about. It has at most one of `app` and `module_name`. */
export interface Subject extends WorkflowOrigin {
  /** A name as `build` takes it, or a path: relative to the project, with `/`, where it lies inside. */
  app?: string;
  module_name?: string;
}

/** The kinds of evidence that leaving a record's phase needs; none for a phase without a gate. */
export type Gates = (phase: string, origin: WorkflowOrigin) => Demand[];

/** A gate, with the jobs that are offered to it. */
export interface GateCase {
  demands: Demand[];
  jobIds: string[];
  subject: Subject;
}

export type Ruling =
  | { state: 'open'; evidence: GateEvidence[] }
  | {
      /** `stale` if a job would open the gate, had its sources not changed. */
      state: 'closed' | 'stale';
      needs: Demand;
      /** A sentence for each job. */
      objections: string[];
    };

/** What Blueprint needs to know of gates and jobs, which lie outside it. */
export interface Gatekeeper {
  /** Reads the config on first use, so that a mistake in it fails only what needs a gate. */
  gatesOf(project: Project): Gates;
  originOf(project: Project): WorkflowOrigin;
  /** Why the app or module cannot be found now, if so. */
  doubtOf(project: Project, subject: Subject): string | undefined;
  findEvidence(context: ToolContext, ids: string[]): Promise<GateEvidence[]>;
  /** Judges the jobs as they stand now. */
  judgeGate(project: Project, gate: GateCase): Promise<Ruling>;
  /** Exempts a job from the removal of old jobs. */
  keepJob(project: Project, id: string): void;
}
