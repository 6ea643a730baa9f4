import type { Project } from '../system/project';
import type { Tool } from '../tool/tool';

/** What every connection of one process is offered, on any transport. */
export interface Server {
  project: Project;
  tools: Tool[];
  instructions: string;
  maxWaitS: number | undefined;
}
