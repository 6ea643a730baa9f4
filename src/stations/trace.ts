// Where a station records which instructions have run. It does so for an image that was built for coverage.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Trace } from '../formats/coverage/lines';
import { traceOfLogs, traceOfProbes } from '../formats/coverage/traces';
import { listFolder, makeFolder, readBytes } from '../system/files';
import { LIMITS } from '../system/limits';
import type { Image } from './parts/firmware';
import { type Station, stationPath } from './station';

const PROBES = 'probes';

const folderOf = (station: Station, { sha256 }: Image): string => stationPath(station, 'trace', sha256);

function pathFor(station: Station, image: Image, name: string): string | undefined {
  if (!image.bytes.includes('CONFIG_BRINGUP_COVERAGE\0')) return undefined;
  makeFolder(folderOf(station, image));
  return join(folderOf(station, image), name);
}

/** Every boot of a program adds to the same file. Undefined for an image that is not to be traced. */
export const probesPath = (station: Station, image: Image): string | undefined =>
  pathFor(station, image, PROBES);

/** Each emulator needs a log of its own. Undefined for an image that is not to be traced. */
export const newLogPath = (station: Station, image: Image): string | undefined =>
  pathFor(station, image, `${listFolder(folderOf(station, image)).length}.log`);

/** Where a program that was built to measure its heaps notes their use, over all its boots. */
export const heapLedgerPath = (station: Station): string => stationPath(station, 'heaps');

export const forgetTraces = (station: Station): void =>
  rmSync(stationPath(station, 'trace'), { recursive: true, force: true });

/** Of all its boots since `forgetTraces`. Undefined if nothing was recorded. */
export function readTrace(station: Station, image: Image): Trace | undefined {
  const read = (name: string): Buffer | undefined =>
    readBytes(join(folderOf(station, image), name), LIMITS.firmwareBytes);
  const marks = read(PROBES);
  if (marks) return image.elf && traceOfProbes(image.elf, marks);
  const logs = listFolder(folderOf(station, image)).flatMap(
    ({ name }) => read(name)?.toString('latin1') || [],
  );
  return logs.length > 0 ? traceOfLogs(logs) : undefined;
}
