import { fstatSync } from 'node:fs';
import { createInterface, type Interface } from 'node:readline';
import { LIMITS } from '../system/limits';
import { Connection, localCaller } from '../tool/context';
import { decode, encode, type Incoming, type Outgoing, oversized } from './json-rpc';
import { LineGuard, OVERSIZED_MARK } from './line-guard';
import type { Server } from './server';
import { cancelledId, Session } from './session';

const READER_PROBE_MS = 1000;
const SHUTDOWN_GRACE_MS = 5000;

/** Serves one client on stdin and stdout, and settles when there is nothing more to do for it. */
export function serveStdio(server: Server, { sequential }: { sequential: boolean }): Promise<void> {
  const isReplay = fstatSync(0).isFile();
  const session = new Session(server, localCaller(), new Connection('stdio'));
  return new Promise((resolve) => {
    new StdioLoop(session, isReplay || sequential ? 1 : LIMITS.requestsInFlight, isReplay, resolve).listen();
  });
}

class StdioLoop {
  private readonly lines: Interface = createInterface({ input: process.stdin.pipe(new LineGuard()) });
  private backlog: Incoming[] = [];
  private inFlight = 0;
  private unsent = '';
  private inputEnded = false;
  private stopping = false;

  constructor(
    private readonly session: Session,
    private readonly maxInFlight: number,
    private readonly isReplay: boolean,
    private readonly finish: () => void,
  ) {}

  listen(): void {
    this.lines.on('line', (line) => this.receive(line));
    this.lines.on('close', () => this.endOfInput());
    process.stdin.on('error', () => this.endOfInput());
    process.stdout.on('drain', () => this.advance());
    process.stdout.on('error', () => this.stop());
    process.stderr.on('error', () => {});
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => this.stop());
  }

  private receive(line: string): void {
    if (this.stopping || line.trim() === '') return;
    const incoming = line.startsWith(OVERSIZED_MARK)
      ? oversized(line.slice(OVERSIZED_MARK.length), line)
      : decode(line);
    const cancelled = this.isReplay ? undefined : cancelledId(incoming);
    if (cancelled === undefined) this.backlog.push(incoming);
    else {
      // A cancellation overtakes the queue, and also reaches a request that still waits in it.
      this.backlog = this.backlog.filter((waiting) => waiting.kind !== 'request' || waiting.id !== cancelled);
      this.session.cancel(cancelled);
    }
    this.advance();
  }

  private advance(): void {
    while (this.inFlight < this.maxInFlight && !process.stdout.writableNeedDrain) {
      const next = this.backlog.shift();
      if (!next) break;
      void this.serve(next);
    }
    if (!this.inputEnded) {
      const isFull =
        this.backlog.length > 0 && this.inFlight + this.backlog.length >= LIMITS.requestsInFlight;
      if (isFull || process.stdout.writableNeedDrain) this.lines.pause();
      else this.lines.resume();
    }
    const isIdle = this.inFlight === 0 && this.backlog.length === 0;
    if (isIdle && (this.inputEnded || this.stopping)) this.flush(this.finish);
  }

  private async serve(incoming: Incoming): Promise<void> {
    this.inFlight++;
    const response = await this.session.handle(incoming, this.send);
    if (response) this.send(response);
    this.inFlight--;
    this.advance();
  }

  /** Answers that are ready together share one write. */
  private readonly send = (message: Outgoing): void => {
    if (this.unsent === '') process.nextTick(() => this.flush());
    this.unsent += `${encode(message)}\n`;
  };

  private flush(done?: () => void): void {
    if (this.unsent !== '' || done) process.stdout.write(this.unsent, () => done?.());
    this.unsent = '';
  }

  private endOfInput(): void {
    this.inputEnded = true;
    // The client may be dead, and only a write can tell. A space before the next message is still JSON.
    const output = fstatSync(1);
    if (output.isFIFO() || output.isSocket()) {
      setInterval(() => process.stdout.write(output.isSocket() ? '' : ' '), READER_PROBE_MS).unref();
    }
    this.advance();
  }

  private stop(): void {
    if (this.stopping) return;
    this.stopping = true;
    this.backlog = [];
    this.session.cancelAll();
    setTimeout(this.finish, SHUTDOWN_GRACE_MS);
    this.advance();
  }
}
