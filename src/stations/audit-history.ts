import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { isObject, type JsonObject, takeWithin, tryParseJson } from '../formats/json';
import { readRange, statOf } from '../system/files';
import { KiB, LIMITS } from '../system/limits';
import { auditFiles, NEWLINE } from './audit';

const BLOCK_BYTES = 128 * KiB;

/** The lines that hold `text`, last first. Only they are decoded, and only one block is in memory. */
async function* linesBackwards(file: string, text: string): AsyncGenerator<string> {
  const stats = statOf(file);
  for (let end = stats?.isFile() ? stats.size : 0; end > 0; await breathe()) {
    const start = Math.max(0, end - BLOCK_BYTES);
    const block = readRange(file, start, end - start);
    // The block's first line began earlier, so the next block takes it. One longer than a block is no entry.
    const first = start === 0 ? 0 : block.subarray(0, -1).indexOf(NEWLINE) + 1;
    for (let at = block.lastIndexOf(text); at >= first; ) {
      const from = block.lastIndexOf(NEWLINE, at) + 1;
      const to = block.indexOf(NEWLINE, at);
      yield block.toString('utf8', from, to < 0 ? block.length : to);
      at = from > 0 ? block.lastIndexOf(text, from - 1) : -1;
    }
    end = start + first;
  }
}

async function* entriesBackwards(folder: string, station: string): AsyncGenerator<JsonObject> {
  for (const name of auditFiles(folder).reverse()) {
    for await (const line of linesBackwards(join(folder, name), JSON.stringify(station))) {
      const record = tryParseJson(line);
      if (!isObject(record) || record.station !== station) continue;
      const { format: _, ...entry } = record;
      yield entry;
    }
  }
}

/** One page, newest first. */
export async function readHistory(
  folder: string,
  station: string,
  { limit, offset }: { limit: number; offset: number },
): Promise<{ entries: JsonObject[]; next_offset?: number }> {
  const found: JsonObject[] = [];
  let skipped = 0;
  for await (const entry of entriesBackwards(folder, station)) {
    if (skipped++ >= offset && found.push(entry) === limit) break;
  }
  const fitting = takeWithin(found, LIMITS.resultBytes - KiB);
  const entries = fitting.length > 0 ? fitting : found.slice(0, 1);
  const mayHaveMore = entries.length < found.length || found.length === limit;
  return { entries, next_offset: mayHaveMore ? offset + entries.length : undefined };
}
