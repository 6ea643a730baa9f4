import type { Project } from '../../system/project';
import type { Workspace } from '../workspace';

/** A build that has run: what was asked for, where it ran, and the files that its log named. */
export interface FinishedBuild {
  /** Without it, the index of Zephyr's names is made anew. */
  project?: Project;
  workspace: Workspace;
  west: string;
  app: { path: string };
  board: string;
  dir: string;
  appFiles: string[];
  /** The Kconfig fragments of all images, in the order they were merged. */
  fragments: string[];
  mapFile: string | undefined;
}
