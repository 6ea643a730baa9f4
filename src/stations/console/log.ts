import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { Failure, toFailure } from '../../system/failure';
import { listFolder, makeFolder, readRange, statOf } from '../../system/files';
import { KiB, MiB } from '../../system/limits';
import { type Station, stationPath } from '../station';

// A cursor counts the bytes that a station has ever printed. They are kept in files named for their first cursor.

const PART_BYTES = 4 * MiB;
const PARTS_KEPT = 4;
/** Far above any UART, and slow enough that a program's flood does not outrun its readers. */
const BYTES_PER_MS = 2 * KiB;

const ARRIVALS_KEPT = 20_000;

const partFile = (station: Station, start: number): string => stationPath(station, 'console', `${start}.log`);

function partStarts(station: Station): number[] {
  return listFolder(stationPath(station, 'console'))
    .flatMap(({ name }) => (/^\d{1,15}\.log$/.test(name) ? Number.parseInt(name, 10) : []))
    .sort((a, b) => a - b);
}

export function consoleEnd(station: Station): number {
  const start = partStarts(station).at(-1) ?? 0;
  return start + (statOf(partFile(station, start))?.size ?? 0);
}

/** `start` is later than `cursor` when the bytes there are no longer kept. */
export function readConsole(
  station: Station,
  cursor: number,
  length: number,
): { start: number; bytes: Buffer } {
  const starts = partStarts(station);
  let start = cursor;
  let bytes = Buffer.alloc(0);
  for (const part of starts.filter((_, index) => (starts[index + 1] ?? Infinity) > cursor)) {
    if (bytes.length === 0) start = Math.max(start, part);
    const offset = start + bytes.length - part;
    if (offset < 0) break;
    bytes = Buffer.concat([bytes, readRange(partFile(station, part), offset, length - bytes.length)]);
  }
  return { start, bytes };
}

/** The output before the cursor `end` had come by this moment of `performance.now()`. */
interface Arrival {
  end: number;
  moment: number;
}

/** The writing side, which only the keeper has. */
export class ConsoleLog {
  /** What the target printed just before this cursor may be lost, as nobody listened. */
  readonly start: number;
  end: number;
  private part: { file: number; start: number } | undefined;
  private failure: Failure | undefined;
  private readonly throttled = new Set<Readable>();

  private arrivals: Arrival[] = [];

  constructor(
    private readonly station: Station,
    private readonly listeners: { onOutput(): void; onGap(cause: Failure): void },
  ) {
    this.start = consoleEnd(station);
    this.end = this.start;
  }

  /** Whether output is waiting to be taken in. */
  get isBehind(): boolean {
    return this.throttled.size > 0;
  }

  capture(source: Readable): void {
    source.on('data', (chunk: Buffer) => {
      this.write(chunk);
      if (chunk.length < BYTES_PER_MS) return;
      this.throttled.add(source.pause());
      setTimeout(() => this.throttled.delete(source.resume()), chunk.length / BYTES_PER_MS);
    });
  }

  write(bytes: Buffer): void {
    this.append(bytes);
    if (this.arrivals.push({ end: this.end, moment: performance.now() }) > 2 * ARRIVALS_KEPT)
      this.arrivals = this.arrivals.slice(-ARRIVALS_KEPT);
    this.listeners.onOutput();
  }

  interrupt(cause: Failure): void {
    this.listeners.onGap(cause);
  }

  /** When the byte at this cursor came, with those after it that came together. */
  arrivalOf(cursor: number): Arrival {
    if (cursor < this.start) return { end: this.start, moment: 0 };
    const before = this.arrivals.findLastIndex(({ end }) => end <= cursor);
    return this.arrivals[before + 1] ?? { end: this.end, moment: performance.now() };
  }

  /** Throws, once, if output has been lost. */
  check(): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
  }

  private append(chunk: Buffer): void {
    try {
      if (!this.part || this.end - this.part.start >= PART_BYTES) this.part = this.openPart();
      for (const goal = this.end + chunk.length; this.end < goal; )
        this.end += writeSync(this.part.file, chunk, chunk.length - (goal - this.end));
    } catch (error) {
      const { code, message } = toFailure(error);
      this.failure = new Failure(
        code,
        `Console output could not be stored in ${this.station.folder}. ${message}`,
      );
    }
  }

  private openPart(): { file: number; start: number } {
    const starts = partStarts(this.station);
    makeFolder(stationPath(this.station, 'console'));
    const latest = starts.at(-1);
    const start = latest !== undefined && this.end - latest < PART_BYTES ? latest : this.end;
    const file = openSync(partFile(this.station, start), 'a');
    if (this.part) closeSync(this.part.file);
    for (const old of starts.filter((other) => other !== start).slice(0, 1 - PARTS_KEPT))
      rmSync(partFile(this.station, old), { force: true });
    return { file, start };
  }
}
