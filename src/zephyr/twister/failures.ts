// Leads each failure in twister's report to a line of the user's.
import { basename, join, resolve, sep } from 'node:path';
import { isCSource } from '../../formats/build-tools/source-kinds';
import type { SourceLocation } from '../../formats/diagnostics/finding';
import { clip } from '../../formats/text/text';
import { splitShortPath } from '../../formats/zephyr/short-path';
import type { SuiteReport, TestFailure } from '../../formats/zephyr/twister-report';
import { findArtifacts, imageFolders } from '../../jobs/built/layout';
import type { Diagnostic } from '../../jobs/diagnosis/report';
import { findLine, hasWord } from '../../jobs/diagnosis/search';
import { addr2line } from '../../system/addr2line';
import { readCMakeCache } from '../../system/cmake-cache';
import { KiB } from '../../system/limits';
import { isInside } from '../../system/paths';
import { WestOutput } from '../builds/west-output';
import { explainBuild } from '../explain/build';
import { filesUnder } from '../folders/app-files';
import { buildFoldersUnder } from './kept-builds';
import type { TestRequest } from './request';
import { placeInScenarioFile } from './scenario-line';
import { scenarioOf } from './scenarios';

const folderOf = ({ scenarios, path }: TestRequest, suite: string): string =>
  scenarioOf({ name: suite }, scenarios)?.dir ?? path;

export const buildFolderOf = (suite: string, outDir: string): string | undefined =>
  buildFoldersUnder(outDir).find((dir) => dir.endsWith(sep + join(suite)));

/** The first line on the way to a crash that is not Zephyr's own. */
async function crashSite(
  { suite, addresses = [] }: TestFailure,
  request: TestRequest,
): Promise<SourceLocation | undefined> {
  const dir = buildFolderOf(suite, request.outDir);
  const elf = dir && findArtifacts(dir).main;
  if (!elf) return undefined;
  const found = await addr2line(
    [readCMakeCache(imageFolders(dir)[0]).get('CMAKE_ADDR2LINE')],
    elf,
    addresses,
  );
  const lines = found.flat().flatMap(({ file, line }) => (file && line ? { file, line } : []));
  const isOwn = (file: string): boolean =>
    isInside(folderOf(request, suite), file) || !isInside(request.workspace.zephyrBase ?? dir, file);
  return lines.find(({ file }) => isOwn(file) && !isInside(dir, file)) ?? lines[0];
}

function definitionOf({ suite, case: id }: TestFailure, request: TestRequest): SourceLocation | undefined {
  const name = id?.split('.').at(-1);
  const sources = filesUnder(folderOf(request, suite)).filter(isCSource);
  const defines = (line: string): boolean =>
    line.includes('ZTEST') && (hasWord(line, `test_${name}`) || hasWord(line, `${name}`));
  return name ? findLine(sources, defines) : undefined;
}

export async function locate(failure: TestFailure, request: TestRequest): Promise<TestFailure> {
  const { addresses, snippet, ...shown } = failure;
  if (snippet) {
    const keys = ['tests', basename(failure.suite), 'required_snippets'];
    return { ...shown, ...placeInScenarioFile(folderOf(request, failure.suite), { keys, holding: snippet }) };
  }
  if (!failure.file)
    return {
      ...shown,
      ...((addresses && (await crashSite(failure, request))) ?? definitionOf(failure, request)),
    };
  const { dir, zephyrBase = dir } = request.workspace;
  const suiteDir = folderOf(request, failure.suite);
  const { root = 'CMAKE_SOURCE_DIR', rest } = splitShortPath(failure.file);
  const roots = { WEST_TOPDIR: dir, ZEPHYR_BASE: zephyrBase, CMAKE_SOURCE_DIR: suiteDir };
  return { ...shown, file: resolve(roots[root], rest) };
}

export async function explainTwisterOutput(
  output: WestOutput,
  request: TestRequest,
  app = request.path,
  dir = request.outDir,
): Promise<Diagnostic[]> {
  const findings = output.causes(output.log.tellingLines());
  for (const finding of findings) {
    const { scenario, places } = finding;
    if (!scenario) continue;
    const folder = places[0]?.file ?? folderOf(request, scenario.keys[1] ?? '');
    finding.places = [placeInScenarioFile(folder, scenario)];
  }
  const facts = {
    ...request,
    app: { path: app },
    dir,
    appFiles: filesUnder(app),
    fragments: output.fragments,
    mapFile: output.log.mapFile,
  };
  return (await explainBuild(findings, facts)).diagnostics;
}

export async function diagnoseSuite(
  { name, buildLog = '' }: SuiteReport,
  request: TestRequest,
): Promise<Diagnostic[]> {
  const output = new WestOutput();
  for (const line of buildLog.split('\n')) output.read(clip(line, 8 * KiB));
  const diagnostics = await explainTwisterOutput(
    output,
    request,
    folderOf(request, name),
    buildFolderOf(name, request.outDir),
  );
  const [cause] = diagnostics;
  if (cause?.message.includes('[-Werror'))
    cause.hint ??=
      'Twister treats warnings as errors. To allow them, pass --disable-warnings-as-errors in extra_args.';
  return diagnostics;
}
