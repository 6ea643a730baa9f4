import type { Failure } from '../system/failure';
import type { Project } from '../system/project';
import type { Caller, Connection, Progress, ToolContext } from '../tool/context';
import type { RequestId, RpcNotification } from './json-rpc';
import type { Server } from './server';

export type Notify = (notification: RpcNotification) => void;

/** Some clients abort a call that has sent no progress for a while, and a link or a test can be silent for minutes. */
const REPEAT_PROGRESS_MS = 15_000;

/** One `tools/call` in flight, as its handler sees it. */
export class ToolCall implements ToolContext {
  readonly project: Project;
  readonly maxWaitS: number | undefined;
  readonly tools: ToolContext['tools'];
  cancelled = false;
  private ended = false;
  private controller: AbortController | undefined;
  private reported = -1;
  private repeat: NodeJS.Timeout | undefined;

  constructor(
    server: Server,
    readonly caller: Caller,
    readonly connection: Connection,
    private readonly progressToken: RequestId | undefined,
    private readonly notify: Notify,
  ) {
    this.project = server.project;
    this.maxWaitS = server.maxWaitS;
    this.tools = server.tools;
    if (progressToken !== undefined) this.repeatLater({ message: 'working' });
  }

  /** Made on first use: a signal costs more than the whole of a small call. */
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    return this.controller.signal;
  }

  /** Stops a call whose client wants no answer. */
  cancel(reason: Failure): void {
    this.cancelled = true;
    this.interrupt(reason);
  }

  /** Stops a call whose client still waits, and is told why. */
  interrupt(reason: Failure): void {
    this.controller ??= new AbortController();
    this.controller.abort(reason);
  }

  end(): void {
    this.ended = true;
    clearTimeout(this.repeat);
  }

  progress({ message, done = 0, total }: Progress): void {
    const { progressToken } = this;
    if (progressToken === undefined || this.ended || this.cancelled) return;
    // The protocol wants a rising number, also where a phase has no count or starts again from zero.
    const progress = done > this.reported ? done : Math.round(this.reported * 1000 + 1) / 1000;
    this.reported = progress;
    this.repeatLater({ message, done, total });
    const params = {
      progressToken,
      progress,
      total: total !== undefined && total >= progress ? total : undefined,
      message,
    };
    this.notify({ jsonrpc: '2.0', method: 'notifications/progress', params });
  }

  leaveLane(): void {
    // `invoke` replaces this for a call that has a lane.
  }

  private repeatLater(progress: Progress): void {
    clearTimeout(this.repeat);
    this.repeat = setTimeout(() => this.progress(progress), REPEAT_PROGRESS_MS);
  }
}
