import { join } from 'node:path';
import { suggest } from '../../formats/text/nearest';
import { digest } from '../../system/digest';
import { Failure } from '../../system/failure';
import { isFolder } from '../../system/files';
import type { Asker } from '../../tool/context';
import { resolveUserPath } from '../../tool/user-path';
import { resolveApp } from '../apps';
import { type Instruments, instrumentArguments } from '../builds/instrumented';
import { checkBoard } from '../folders/folder';
import { findWest } from '../west';
import { findWorkspace, type Workspace } from '../workspace';
import { checkTwisterOptions, type TwisterOptions } from './options';
import { findScenarios, type Scenario } from './scenarios';

export const NO_TESTS = { passed: 0, failed: 0, skipped: 0, failures: [], junit: null };

export interface TestArguments {
  path: string;
  board: string;
  filter?: string;
  extra_args?: string[];
  pristine?: boolean;
  workspace_path?: string;
}

/** A checked request. Plain data, for the job's supervisor. */
export interface TestRequest {
  workspace: Workspace;
  west: string;
  path: string;
  board: string;
  /** Where twister builds and reports. */
  outDir: string;
  scenarios: Scenario[];
  /** Empty for all. */
  selected: string[];
  options: TwisterOptions;
  pristine: boolean;
  /** The station that runs what twister builds. */
  station?: string;
  /** What has been added to measure them. */
  instrumented?: string[];
}

export const matchesFilter = (name: string, filter: string): boolean =>
  name.toLowerCase().includes(filter.toLowerCase());

/** Twister takes whole names only, and each version spells them one of two ways. */
function selectScenarios(scenarios: Scenario[], filter: string): string[] {
  const chosen = scenarios.filter(({ longName }) => matchesFilter(longName, filter));
  if (chosen.length > 0) return [...new Set(chosen.flatMap(({ id, longName }) => [id, longName]))];
  const advice = suggest(
    filter,
    scenarios.map(({ id }) => id),
  );
  throw new Failure('TESTS_FAILED', `No test scenario matches "${filter}". ${advice}`, NO_TESTS);
}

/** A folder of the project or of the workspace, or an app by its name. */
export function findTestFolder(asker: Asker, args: Pick<TestArguments, 'path' | 'workspace_path'>): string {
  const workspace = findWorkspace(asker, args.workspace_path);
  const folder = [asker.project.dir, workspace.dir]
    .map((base) => resolveUserPath(asker, args.path, base))
    .find(isFolder);
  return folder ?? resolveApp(asker, workspace, args.path).path;
}

/** `args.path` is a folder that has been found. */
export function resolveTests(asker: Asker, args: TestArguments): TestRequest {
  const { path, board, filter } = args;
  checkBoard(board);
  const workspace = findWorkspace(asker, args.workspace_path);
  const options = checkTwisterOptions(asker, args.extra_args ?? [], [path, workspace.dir]);
  const west = findWest(asker.project, workspace);
  const scenarios = findScenarios(path, workspace.zephyrBase);
  return {
    workspace,
    west,
    path,
    board,
    outDir: join(asker.project.stateDir, 'twister', digest(path + board)),
    scenarios,
    selected: filter ? selectScenarios(scenarios, filter) : [],
    options,
    pristine: args.pristine || options.needsFreshBuilds,
  };
}

/** They are built in a folder of their own, so the plain builds stay. */
export function withInstruments(tests: TestRequest, instruments: Instruments): TestRequest {
  const instrumented = Object.keys(instruments).sort();
  if (instrumented.length === 0) return tests;
  const { outDir, options } = tests;
  const earlier = options.words.map((word) => word.replace(/^(-x=?|--extra-args=)?/, '-D'));
  const added = instrumentArguments(instruments, earlier).map((word) => word.replace('-D', '-x='));
  return {
    ...tests,
    instrumented,
    outDir: [outDir, ...instrumented].join('.'),
    options: { ...options, words: [...options.words, ...added] },
  };
}
