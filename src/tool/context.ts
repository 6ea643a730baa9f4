import type { Project } from '../system/project';

export interface Caller {
  /** Goes into the audit. Remote callers own their leases and sessions by it. */
  name: string;
  role: 'read' | 'operate';
  /** A remote caller's paths stay inside the project and workspace. */
  remote: boolean;
}

/** Whoever started this process. */
export function localCaller(): Caller {
  return { name: process.env.USER || process.env.USERNAME || 'local', role: 'operate', remote: false };
}

/** What one client's calls remember of each other. */
export class Connection {
  lastJobId: string | undefined;
  /** The `session_id` under which this connection leased each station. */
  readonly leases = new Map<string, string>();
  /** For each lane (see `Tool.lane`), what settles when its latest call is done. */
  readonly lanes = new Map<string, Promise<void>>();

  constructor(
    readonly transport: 'stdio' | 'http' | 'sse' | 'terminal',
    /** Whether other clients use it too. Then it remembers no `session_id`, and each call must give its own. */
    readonly isShared = false,
  ) {}
}

export interface Progress {
  message: string;
  done?: number;
  total?: number;
  /** The call stands in line for a station. */
  isWaiting?: boolean;
  /** The message is news that stays true, such as a step that was met, and no passing state. */
  isMilestone?: boolean;
}

export interface ToolContext {
  project: Project;
  caller: Caller;
  connection: Connection;
  /** The most that any `wait_s` can be, and its default in tools that start a job. */
  maxWaitS: number | undefined;
  /** Those that the server was started with. */
  tools: readonly { name: string }[];
  /** Aborts when the call is cancelled. */
  readonly signal: AbortSignal;
  progress(progress: Progress): void;
  /** Lets the next call in this one's lane begin. For a call that only waits from here on. */
  leaveLane(): void;
}

/** Who asks, and in which project. */
export type Asker = Pick<ToolContext, 'project' | 'caller'>;
