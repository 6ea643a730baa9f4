/*
 * Twister's start, in which it reads every board, takes longer than a small rebuild. After an edit
 * to sources alone it would plan what it planned the last time, so ninja can do its building.
 */
import { rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parseElf } from '../../formats/images/elf';
import { readTwisterReport } from '../../formats/zephyr/twister-report';
import { suitesOf, type TwisterSuite } from '../../formats/zephyr/twister-suite';
import { findArtifacts } from '../../jobs/built/layout';
import type { CommandExit } from '../../jobs/command';
import type { JobControl } from '../../jobs/control';
import { readCMakeCache } from '../../system/cmake-cache';
import { digest } from '../../system/digest';
import { readCache, writeRecord } from '../../system/records';
import { withSharedCcache } from '../builds/ccache';
import { WestOutput } from '../builds/west-output';
import { readElfBytes } from '../inspect/size-history';
import { buildsAsCMakeWould, westEnvironment } from '../west';
import { buildFolderOf } from './failures';
import type { TwisterRun } from './job';
import { inputsOfTests, KeptBuilds, memoryOf } from './kept-builds';
import type { TestRequest } from './request';

/** Twister builds several at a time, which then outweighs its start. */
const MAX_SCENARIOS = 4;
/** These choose scenarios, or are spent once a build is configured. */
const SETTLED_OPTIONS = [
  ...['-x', '--extra-args', '-W', '--disable-warnings-as-errors', '-s', '--scenario', '--test'],
  ...[
    '-t',
    '--tag',
    '-e',
    '--exclude-tag',
    '-K',
    '--force-platform',
    '-v',
    '--verbose',
    '-i',
    '--inline-logs',
  ],
];
const ZTEST_SYMBOL = /^z_ztest_(unit_test|test_node)_/;

interface Plan {
  call: string;
  settings: string;
  report: unknown;
}

const planFile = (request: TestRequest): string => `${memoryOf(request)}plan.json`;

const callOf = ({ selected, scenarios }: TestRequest, moreArgs: string[]): string =>
  digest(JSON.stringify([selected, scenarios, moreArgs]));

export const wasBuilt = ({ status }: TwisterSuite): boolean => status !== 'filtered';

export const forgetPlan = (request: TestRequest): void => rmSync(planFile(request), { force: true });

export function rememberPlan(
  request: TestRequest,
  moreArgs: string[],
  kept: KeptBuilds,
  report: unknown,
): void {
  const built = suitesOf(report).filter(wasBuilt);
  // One that was too large for its board is skipped, and an edit may change that.
  const areAllWhole =
    built.every(({ status = '' }) => ['passed', 'failed', 'not run'].includes(status)) &&
    readTwisterReport(report).every(({ buildLog }) => buildLog === undefined);
  if (!areAllWhole || built.length === 0 || built.length > MAX_SCENARIOS) return;
  const plan: Plan = { call: callOf(request, moreArgs), settings: kept.settings, report };
  writeRecord(planFile(request), plan, { durable: false });
}

/** What twister reported of the same call, if that may still be its plan. */
export function lastPlan(request: TestRequest, moreArgs: string[]): Plan | undefined {
  const { west, workspace, options } = request;
  const plan = readCache<Plan>(planFile(request), ({ call }) => call === callOf(request, moreArgs));
  const isSettled = options.names.every((name) => SETTLED_OPTIONS.includes(name));
  return plan && isSettled && buildsAsCMakeWould(west, workspace) ? plan : undefined;
}

export const symbolNamesIn = (elf: string): string[] =>
  parseElf(readElfBytes(elf))
    .symbols()
    .map(({ name }) => name);

/** Twister lists a scenario's cases from these symbols. */
function casesIn(dir: string): string[] {
  const { main } = findArtifacts(dir);
  return (main ? symbolNamesIn(main) : []).filter((name) => ZTEST_SYMBOL.test(name)).sort();
}

/** Gives twister's last report, or undefined if twister has to build after all. The caller holds the folder's lock. */
export async function rebuildAsPlanned(
  job: JobControl,
  request: TestRequest,
  moreArgs: string[] = [],
): Promise<TwisterRun | undefined> {
  const { west, workspace, board, outDir } = request;
  const plan = lastPlan(request, moreArgs);
  if (!plan) return undefined;
  job.progress({ phase: 'testing' });
  const inputs = await inputsOfTests(job, request);
  const kept = new KeptBuilds(request, inputs);
  const dirs = suitesOf(plan.report)
    .filter(wasBuilt)
    .map(({ name }) => buildFolderOf(name, outDir) ?? '');
  if (kept.settings !== plan.settings || !dirs.every((dir) => kept.fresh.includes(dir))) return undefined;
  const cases = dirs.map(casesIn);
  // Without such symbols, twister takes the cases from the sources.
  if (cases.some((names) => names.length === 0)) return undefined;

  forgetPlan(request);
  kept.prepare();
  const env = withSharedCcache(westEnvironment(west, workspace, board), outDir, kept.distrustsObjects);
  const output = new WestOutput();
  let exit: CommandExit | undefined;
  for (const cwd of dirs) {
    const program = readCMakeCache(cwd).get('CMAKE_MAKE_PROGRAM') ?? 'ninja';
    exit = await job.run({ program, args: [], cwd, env }, (line) => output.read(line));
    if (!exit.ok) break;
  }
  if (output.reranCMake) return undefined;
  await inputs.finish(kept.rememberAsBefore(), 'both');
  if (!exit?.ok || !isDeepStrictEqual(dirs.map(casesIn), cases)) return undefined;
  rememberPlan(request, moreArgs, kept, plan.report);
  return { exit, output, report: plan.report };
}
