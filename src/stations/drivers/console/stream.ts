import type { Duplex } from 'node:stream';
import { errorMessage, Failure } from '../../../system/failure';
import type { Console, ConsoleSink } from '../../parts/parts';

const RETRY_MS = 50;

/** A serial or TCP console. It is opened again when it goes away, as a USB one does at each reset. */
export class StreamConsole implements Console {
  /** Through USB or the network. */
  readonly inFlightMs = 30;
  /** Whether it has ever been open. */
  inUse = false;
  private sink: ConsoleSink | undefined;
  private stream: Promise<Duplex> | undefined;
  private retry: NodeJS.Timeout | undefined;

  constructor(
    /** Completes "The console at …". */
    private readonly place: string,
    private readonly connect: () => Promise<Duplex>,
  ) {}

  async open(sink: ConsoleSink): Promise<void> {
    this.sink = sink;
    await this.current();
  }

  async send(bytes: Buffer): Promise<void> {
    (await this.current()).write(bytes);
  }

  async close(): Promise<void> {
    this.sink = undefined;
    clearTimeout(this.retry);
    const stream = await this.stream?.catch(() => undefined);
    if (stream && !stream.closed) await new Promise((resolve) => stream.destroy().once('close', resolve));
  }

  private current(): Promise<Duplex> {
    this.stream ??= this.capture();
    return this.stream;
  }

  private async capture(): Promise<Duplex> {
    try {
      const stream = await this.connect();
      stream.on('error', () => {});
      stream.on('close', () => {
        const message = `The console at ${this.place} went away, so output may be lost. A USB console does that when its board restarts; else check the connection.`;
        this.sink?.interrupt(new Failure('STATION_UNREACHABLE', message));
        this.openLater();
      });
      this.sink?.capture(stream);
      this.inUse = true;
      return stream;
    } catch (error) {
      this.openLater();
      throw new Failure(
        'STATION_UNREACHABLE',
        `The console at ${this.place} cannot be opened (${errorMessage(error)}). Check the connection and the config.`,
      );
    }
  }

  private openLater(): void {
    this.stream = undefined;
    clearTimeout(this.retry);
    if (this.sink) this.retry = setTimeout(() => this.current().catch(() => {}), RETRY_MS);
  }
}
