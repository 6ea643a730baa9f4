// Twister's start, in which it reads every board, takes longer than a small rebuild. So ninja does that alone.
import { isDeepStrictEqual } from 'node:util';
import { parseElf } from '../../formats/images/elf';
import { suitesOf } from '../../formats/zephyr/twister-suite';
import { findArtifacts } from '../../jobs/built/layout';
import type { CommandExit } from '../../jobs/command';
import type { JobControl } from '../../jobs/control';
import { buildToolIn } from '../builds/command';
import { WestOutput } from '../builds/west-output';
import { readElfBytes } from '../inspect/size-history';
import { buildFolderOf } from './failures';
import type { TwisterRun } from './job';
import { inputsOfTests, KeptBuilds } from './kept-builds';
import { forgetLastRun, lastRunOf, rememberRun, wasBuilt } from './last-run';
import type { TestRequest } from './request';

const ZTEST_SYMBOL = /^z_ztest_(unit_test|test_node)_/;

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
export async function rebuildLastRun(
  job: JobControl,
  request: TestRequest,
  moreArgs: string[] = [],
): Promise<TwisterRun | undefined> {
  const last = lastRunOf(request, moreArgs);
  if (!last) return undefined;
  job.progress({ phase: 'testing' });
  const inputs = await inputsOfTests(job, request);
  const kept = new KeptBuilds(request, inputs);
  const dirs = suitesOf(last.report)
    .filter(wasBuilt)
    .map(({ name }) => buildFolderOf(name, request.outDir) ?? '');
  if (kept.scenariosDigest !== last.scenariosDigest || !dirs.every((dir) => kept.fresh.includes(dir)))
    return undefined;
  const cases = dirs.map(casesIn);
  // Without such symbols, twister takes the cases from the sources.
  if (cases.some((names) => names.length === 0)) return undefined;

  forgetLastRun(request);
  kept.prepare();
  const output = new WestOutput();
  let exit: CommandExit | undefined;
  for (const tool of dirs.map(buildToolIn)) {
    exit = tool && (await job.run({ ...tool, env: kept.environment }, (line) => output.read(line)));
    if (!exit?.ok) break;
  }
  if (output.reranCMake) return undefined;
  await inputs.finish(kept.rememberAsBefore(), { andEarlier: true });
  if (!exit?.ok || !isDeepStrictEqual(dirs.map(casesIn), cases)) return undefined;
  rememberRun(request, moreArgs, last);
  return { exit, output, report: last.report };
}
