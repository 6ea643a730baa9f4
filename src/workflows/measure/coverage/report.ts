// A result's `coverage`, and its file for other tools.
import { readFileSync, writeFileSync } from 'node:fs';
import { isCSource } from '../../../formats/build-tools/source-kinds';
import { parseLcov, toLcov } from '../../../formats/coverage/lcov';
import { type Coverage, missedRanges, sumOf } from '../../../formats/coverage/lines';
import { absentStatements, statementAt } from '../../../formats/coverage/statements';
import { withoutComments } from '../../../jobs/diagnosis/search';
import type { CoverageReport } from '../../../jobs/result-types';
import { readOrEmpty } from '../../../system/files';
import { fitInAnswer } from '../../../tool/budget';
import { type Change, Changes } from './changes';

/** Of an answer, for each list. */
const SHARE = 0.12;
const HEADER = /\.(h|hh|hpp)$/;

type Range = [file: string, range: string];

function byFile(ranges: Range[]): Record<string, string[]> {
  const files: Record<string, string[]> = {};
  for (const [file, range] of ranges) files[file] = [...(files[file] ?? []), range];
  return files;
}

/** A file's name is counted once. */
function fit(ranges: Range[]): Range[] {
  const texts = ranges.map(([file, range], index) =>
    ranges[index - 1]?.[0] === file ? range : file + range,
  );
  return ranges.slice(0, fitInAnswer(texts, SHARE).length);
}

const textsOf = (file: string): string[] => withoutComments(readOrEmpty(file)).split('\n');

/** The changed statements without code, such as `main.c:12-15`. */
function absentRanges(file: string, lines: Map<number, boolean>, isChanged: Change): string[] {
  if (!isChanged) return [];
  const absent = new Set(
    absentStatements(lines, textsOf(file)).flatMap((each) => (each.some(isChanged) ? each : [])),
  );
  const all = new Map([...lines, ...[...absent].map((line) => [line, false] as const)]);
  return missedRanges(all, (line) => absent.has(line)).map((range) => `${file}:${range}`);
}

/** `folder` is the app or the tests, in which a changed file may have had no part in the run. */
export async function reportOf(coverage: Coverage, lcov: string, folder?: string): Promise<CoverageReport> {
  const changes = new Changes();
  const files = [...coverage].sort(([a], [b]) => a.localeCompare(b));
  const missed: Range[] = [];
  const changed: Range[] = [];
  let isKnown = true;
  for (const [file, lines] of files) {
    const isChanged = await changes.of(file);
    isKnown &&= isChanged !== undefined;
    missed.push(...missedRanges(lines).map((range): Range => [file, range]));
    if (!isChanged) continue;
    const texts = textsOf(file);
    const counts = (line: number): boolean => statementAt(line, lines, texts).some(isChanged);
    changed.push(...missedRanges(lines, counts).map((range): Range => [file, range]));
  }
  const edited = folder ? await changes.filesUnder(folder) : [];
  const absent = edited.filter((file) => isCSource(file) && !coverage.has(file));
  for (const file of new Set([...coverage.keys(), ...edited.filter((file) => HEADER.test(file))]))
    absent.push(...absentRanges(file, coverage.get(file) ?? new Map(), await changes.of(file)));
  const all = files.flatMap(([, lines]) => [...lines.values()]);
  const [shownChanged, shownMissed] = [fit(changed), fit(missed)];
  writeFileSync(lcov, toLcov(new Map(files)));
  return {
    changed_missed: isKnown || changed.length > 0 ? byFile(shownChanged) : null,
    changed_absent: absent.length > 0 ? fitInAnswer(absent, SHARE) : undefined,
    lines: all.length,
    covered: all.filter(Boolean).length,
    missed: byFile(shownMissed),
    ranges_omitted: changed.length + missed.length - shownChanged.length - shownMissed.length || undefined,
    lcov,
  };
}

export const sumOfReports = (reports: CoverageReport[]): Coverage =>
  sumOf(reports.map(({ lcov }) => parseLcov(readFileSync(lcov, 'utf8'))));
