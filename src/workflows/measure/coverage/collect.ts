// The coverage of the user's files, from what a station has recorded.
import { dirname, isAbsolute, join, normalize } from 'node:path';
import { type Coverage, coverageOf } from '../../../formats/coverage/lines';
import { lineTablesOf } from '../../../formats/images/line-table';
import { type FirmwareRun, isOwnCode } from '../../../stations/api';
import { readOrEmpty } from '../../../system/files';

/** A function's entry and exit have such lines, which say nothing of what it does. */
const ONLY_BRACES = /^\s*[{}][\s{}]*$/;

function withoutBraces(file: string, lines: Map<number, boolean>): Map<number, boolean> {
  const texts = readOrEmpty(file).split('\n');
  return new Map([...lines].filter(([line]) => !ONLY_BRACES.test(texts[line - 1] ?? '')));
}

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
  const own = [...coverageOf(image.elf, tables, trace)]
    .filter(([file]) => isOwn(file))
    .map(([file, lines]) => [file, withoutBraces(file, lines)] as const);
  return own.length > 0 ? new Map(own) : undefined;
}
