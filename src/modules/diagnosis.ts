// Leads what a module's tools found to the user's files, and keeps their warnings for the next build.

import { basename, dirname, join } from 'node:path';
import { isCompiledSource } from '../formats/build-tools/source-kinds';
import type { Finding, ReaderFactory } from '../formats/diagnostics/finding';
import { makeReader } from '../formats/diagnostics/make';
import { rustReader } from '../formats/diagnostics/rust';
import { typescriptReader } from '../formats/diagnostics/typescript';
import type { BuildInputs } from '../jobs/building/inputs';
import type { BuildOutput } from '../jobs/building/output';
import { explainFromFiles } from '../jobs/diagnosis/explain';
import { absolute, type SourceFolders } from '../jobs/diagnosis/layout';
import type { Diagnostics } from '../jobs/diagnosis/report';
import { toDiagnostics } from '../jobs/diagnosis/report';
import { foldersUpward } from '../system/paths';
import { readCache, writeRecord } from '../system/records';
import type { BuildPlan } from './systems/system';

export function readersFor({ system, declared }: BuildPlan): ReaderFactory[] {
  const isCargo = system === 'cargo' || basename(declared?.command[0] ?? '') === 'cargo';
  return [makeReader, typescriptReader, rustReader(isCargo)];
}

export function layoutOf(
  { dir, system }: BuildPlan,
  inputs: BuildInputs,
  output: BuildOutput,
): SourceFolders {
  const buildDir = join(dir, 'build');
  // cargo names files from the top of its workspace.
  const above = system === 'cargo' ? foldersUpward(dirname(dir)) : [];
  return {
    sourceDir: dir,
    sourceFiles: [...inputs.sources.keys()].map((path) => join(dir, path)),
    workDirs: [...[...output.subMakes.entered].reverse(), dir, buildDir, ...above],
    foreignDirs: [buildDir, join(dir, 'target')],
  };
}

export function explainModuleFindings(
  findings: Finding[],
  layout: SourceFolders,
  output: BuildOutput,
): Diagnostics {
  const explained = structuredClone(findings);
  for (const finding of explained) explainFromFiles(finding, layout, output.log.mapFile);
  return toDiagnostics(explained, layout);
}

/** make does not say which step warned, so a C file's warnings stand until it, or a file of another kind, changes. */
export function keepWarnings(
  memoryFile: string,
  { clean }: BuildPlan,
  { changed }: BuildInputs,
  output: BuildOutput,
  layout: SourceFolders,
): Finding[] {
  type Memory = { findings: Finding[] };
  const earlier = clean
    ? undefined
    : readCache<Memory>(memoryFile, ({ findings }) => Array.isArray(findings));
  const fileOf = ({ places }: Finding): string => places.at(-1)?.file ?? '';
  const stands = (warning: Finding): boolean =>
    isCompiledSource(fileOf(warning)) &&
    changed.every((file) => isCompiledSource(file) && file !== fileOf(warning));
  const all = output.standingWarnings(earlier?.findings ?? [], stands).map((warning) => ({
    ...warning,
    places: warning.places.map((place) => ({ ...place, file: absolute(place.file, layout) })),
  }));
  // A file that is compiled each time gives its warnings each time.
  const findings = [...new Map(all.map((warning) => [JSON.stringify(warning), warning])).values()];
  writeRecord(memoryFile, { findings } satisfies Memory, { durable: false });
  return findings;
}
