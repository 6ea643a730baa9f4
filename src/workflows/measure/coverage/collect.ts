// The coverage of the user's files, from what a station has recorded.
import { dirname, isAbsolute, join, normalize } from 'node:path';
import { type Coverage, coverageOf } from '../../../formats/coverage/lines';
import { lineTablesOf } from '../../../formats/images/line-table';
import { readCode } from '../../../jobs/diagnosis/search';
import { type FirmwareRun, isOwnCode } from '../../../stations/api';
import { readOrEmpty } from '../../../system/files';

/** Undefined if nothing was recorded. */
export function coverageOfRun(run: FirmwareRun): Coverage | undefined {
  const { image, trace } = run.traced() ?? {};
  if (!image?.elf || !trace) return undefined;
  // Only the files that instruments/sources.cmake names are unoptimised, and so exact.
  const listed = readOrEmpty(join(dirname(image.path), 'own-sources.txt')).split(/\r?\n/);
  const sources = new Set(listed.filter(Boolean).map(normalize));
  const tables = lineTablesOf(image.elf)
    .map((table) => ({ ...table, files: table.files.map(normalize) }))
    .filter(({ files }) => files.some((file) => sources.has(file)));
  const origin = { appDir: image.facts?.settings.APPLICATION_SOURCE_DIR, imagePath: image.path };
  const isOwn = (file: string): boolean => sources.has(file) || (isAbsolute(file) && isOwnCode(file, origin));
  const ownFiles = [...new Set(tables.flatMap(({ files }) => files))].filter(isOwn);
  const texts = new Map(ownFiles.map((file) => [file, readCode(file).split('\n')]));
  const all = coverageOf(image.elf, tables, trace, (file) => texts.get(file) ?? []);
  const own = [...all].filter(([file]) => texts.has(file));
  return own.length > 0 ? new Map(own) : undefined;
}
