import { CrashReader } from '../../formats/console/crash-reader';
import { cleanConsole } from '../../formats/console/text';
import { KiB } from '../../system/limits';
import type { Station } from '../station';
import { readConsole } from './log';

const CHUNK_BYTES = 256 * KiB;
const NEWLINE = 10;
/** A run, a diagnosis and console waits may each follow from a cursor of their own. */
const MAX_FOLLOWED = 6;

/** Follows a station's console for crash reports. Each line is read once, however long the firmware runs. */
export class ConsoleCrashes {
  /** By where each began, the longest unused first. */
  private readonly followed = new Map<number, { cursor: number; reader: CrashReader }>();

  constructor(private readonly station: Station) {}

  /** Has read every whole line from the cursor `since` on. */
  since(since: number): CrashReader {
    const followed = this.followed.get(since) ?? { cursor: since, reader: new CrashReader() };
    for (const start of [since, ...[...this.followed.keys()].slice(0, -MAX_FOLLOWED)])
      this.followed.delete(start);
    this.followed.set(since, followed);
    for (;;) {
      const { start, bytes } = readConsole(this.station, followed.cursor, CHUNK_BYTES);
      const length = bytes.lastIndexOf(NEWLINE) + 1 || (bytes.length === CHUNK_BYTES ? CHUNK_BYTES : 0);
      if (length === 0) return followed.reader;
      for (const line of cleanConsole(bytes.subarray(0, length)).replace(/\n$/, '').split('\n'))
        followed.reader.read(line);
      followed.cursor = start + length;
    }
  }
}
