import { fstatSync } from 'node:fs';
import { createInterface, type Interface } from 'node:readline';
import { LIMITS } from '../system/limits';
import { Connection, localCaller } from '../tool/context';
import {
  cancelledId,
  countRequests,
  decodeMessage,
  encodeMessage,
  type Incoming,
  type Outgoing,
  oversized,
} from './json-rpc';
import { LineGuard, OVERSIZED_MARK } from './line-guard';
import { type Server, SHUTDOWN_GRACE_MS, STOP_SIGNALS } from './server';
import { Session } from './session';

const READER_PROBE_MS = 1000;
/** Bounds the lines that wait for their turn by size too: 256 of the largest would fill the heap. */
const BACKLOG_CHARS = LIMITS.messageBytes;

/** Serves one client on stdin and stdout, and settles when there is nothing more to do for it. */
export function serveStdio(server: Server, { sequential }: { sequential: boolean }): Promise<void> {
  const isReplay = fstatSync(0).isFile();
  const inOrder = isReplay || sequential;
  const session = new Session(server, localCaller(), new Connection('stdio'), inOrder);
  return new Promise((resolve) => {
    new StdioLoop(session, inOrder ? 1 : LIMITS.requestsInFlight, isReplay, resolve).listen();
  });
}

class StdioLoop {
  private readonly lines: Interface = createInterface({ input: process.stdin.pipe(new LineGuard()) });
  private backlog: { incoming: Incoming; chars: number }[] = [];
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
    for (const signal of STOP_SIGNALS) process.on(signal, () => this.stop());
  }

  private receive(line: string): void {
    if (this.stopping || line.trim() === '') return;
    const incoming = line.startsWith(OVERSIZED_MARK)
      ? oversized(line.slice(OVERSIZED_MARK.length), line)
      : decodeMessage(line);
    const cancelled = this.isReplay ? undefined : cancelledId(incoming);
    if (cancelled === undefined) this.backlog.push({ incoming, chars: line.length });
    else {
      // A cancellation overtakes the queue, and also reaches a request that still waits in it.
      this.backlog = this.backlog.filter(
        ({ incoming: waiting }) => waiting.kind !== 'request' || waiting.id !== cancelled,
      );
      this.session.cancel(cancelled);
    }
    this.advance();
  }

  private advance(): void {
    while (this.inFlight < this.maxInFlight && !process.stdout.writableNeedDrain) {
      const next = this.backlog.shift();
      if (!next) break;
      void this.serve(next.incoming);
    }
    if (!this.inputEnded) {
      if (this.isFull() || process.stdout.writableNeedDrain) this.lines.pause();
      else this.lines.resume();
    }
    const isIdle = this.inFlight === 0 && this.backlog.length === 0;
    if (isIdle && (this.inputEnded || this.stopping)) this.flush(this.finish);
  }

  /** Reading goes on until a request has to wait, so that a cancellation can still free a place. */
  private isFull(): boolean {
    if (this.backlog.length === 0) return false;
    if (this.inFlight + this.backlog.length >= LIMITS.requestsInFlight) return true;
    return this.backlog.reduce((sum, { chars }) => sum + chars, 0) > BACKLOG_CHARS;
  }

  private async serve(incoming: Incoming): Promise<void> {
    const places = countRequests(incoming) || 1;
    this.inFlight += places;
    const response = await this.session.handle(incoming, this.send);
    if (response) this.send(response);
    this.inFlight -= places;
    this.advance();
  }

  /** Answers that are ready together share one write. */
  private readonly send = (message: Outgoing): void => {
    if (this.unsent === '') process.nextTick(() => this.flush());
    this.unsent += `${encodeMessage(message)}\n`;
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
