import type { Project } from '../system/project';
import type { ToolContext } from '../tool/context';

/** A job, as an update records it. */
export interface Evidence {
  build_id: string;
  kind: string;
  status: string;
}

/** What a cycle or run is about. At most one field is set, and none if it was started without. */
export interface Subject {
  /** A name as `build` takes it, or a path: relative to the project, with `/`, where it lies inside. */
  app?: string;
  module_name?: string;
}

/** The kinds of evidence that leaving a phase needs; none for a phase without a gate. */
export type Gates = (phase: string) => string[];

/** What Blueprint needs to know of gates and jobs, which lie outside it. */
export interface Gatekeeper {
  /** Reads the config on first use, so that a mistake in it fails only what needs a gate. */
  gatesOf(project: Project): Gates;
  /** Why the app or module cannot be found now, if so. */
  doubtOf(project: Project, subject: Subject): string | undefined;
  findEvidence(context: ToolContext, ids: string[]): Promise<Evidence[]>;
  /** Throws GATE_CLOSED unless the jobs, as they stand now, meet every demand. */
  passGate(
    project: Project,
    phase: string,
    demands: string[],
    ids: string[],
    subject?: Subject,
  ): Promise<void>;
}
