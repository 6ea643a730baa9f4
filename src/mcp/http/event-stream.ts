import type { ServerResponse } from 'node:http';
import { encodeMessage, type Outgoing, type RpcNotification } from '../json-rpc';
import { drained } from './sockets';

const KEEP_ALIVE_MS = 10_000;

const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};

/**
 * A response as Server-Sent Events. It opens with its first event or keep-alive, so until then
 * a quick answer can still go out as plain JSON.
 */
export class EventStream {
  private readonly keepAlive = setInterval(() => this.writeUnlessBehind(': keep-alive\n\n'), KEEP_ALIVE_MS);
  private awaited = 0;
  private ending = false;

  constructor(private readonly response: ServerResponse) {}

  get unreadBytes(): number {
    return this.response.writableLength;
  }

  announce(event: string, data: string): void {
    this.write(`event: ${event}\ndata: ${data}\n\n`);
  }

  send(message: Outgoing): void {
    this.announce('message', encodeMessage(message));
  }

  readonly notify = (notification: RpcNotification): void =>
    this.writeUnlessBehind(`event: message\ndata: ${encodeMessage(notification)}\n\n`);

  /** Sends an answer when it is ready, and settles when it has left. */
  async deliver(answer: Promise<Outgoing | undefined>): Promise<void> {
    this.awaited++;
    try {
      const message = await answer;
      if (message) this.send(message);
      await drained(this.response.req.socket);
    } finally {
      this.awaited--;
      if (this.ending) this.endWhenAnswered();
    }
  }

  endWhenAnswered(): void {
    this.ending = true;
    if (this.awaited === 0) this.end();
  }

  end(): void {
    this.release();
    if (!this.response.headersSent) this.response.writeHead(200, HEADERS);
    this.response.end();
  }

  /** Stops the keep-alives, and leaves the response as it is. */
  release(): void {
    clearInterval(this.keepAlive);
  }

  /** Progress and keep-alives are dropped for a slow reader, so that they do not pile up. */
  private writeUnlessBehind(text: string): void {
    if (!this.response.writableNeedDrain) this.write(text);
  }

  private write(text: string): void {
    if (this.response.writableEnded || this.response.destroyed) return;
    if (!this.response.headersSent) this.response.writeHead(200, HEADERS);
    this.response.write(text);
  }
}
