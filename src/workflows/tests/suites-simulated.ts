// Twister says which of its scenarios suit the real board, and each is then built for the simulated one.
import { join } from 'node:path';
import { tryParseJson } from '../../formats/json/value';
import { suitesOf, type TwisterSuite } from '../../formats/zephyr/twister-suite';
import { hashSources } from '../../jobs/building/source-files';
import type { JobControl } from '../../jobs/control';
import { hasSources, recordSources } from '../../jobs/sources';
import { readOrEmpty } from '../../system/files';
import { buildApp } from '../../zephyr/builds/job';
import type { BuildRequest } from '../../zephyr/builds/request';
import { WestOutput } from '../../zephyr/builds/west-output';
import { type TwisterRun, twisterArguments } from '../../zephyr/twister/job';
import type { TestRequest } from '../../zephyr/twister/request';
import { scenarioOf } from '../../zephyr/twister/scenarios';
import { westEnvironment } from '../../zephyr/west';
import { type Planned, planSuite, type RunOptions } from './suites-plan';
import { withoutResults } from './suites-report';

/** By each scenario's long name. */
export type SimulatedBuilds = Record<string, BuildRequest>;

async function listSuites(job: JobControl, tests: TestRequest): Promise<TwisterRun> {
  const { west, workspace } = tests;
  const outDir = job.file('twister-plan');
  const args = twisterArguments({ ...tests, outDir }, ['--dry-run']);
  const env = { ...westEnvironment(west, workspace), ZEPHYR_TOOLCHAIN_VARIANT: 'host' };
  const output = new WestOutput();
  const exit = await job.run({ program: west, args, cwd: workspace.dir, env }, (line) => output.read(line));
  return { exit, output, report: tryParseJson(readOrEmpty(join(outDir, 'testplan.json'))) };
}

export async function buildSimulatedSuites(
  job: JobControl,
  { tests, options }: { tests: TestRequest; options: RunOptions },
  builds: SimulatedBuilds,
): Promise<{ twister: TwisterRun; plan: Planned[] }> {
  const parts: string[] = [];
  async function build(suite: TwisterSuite): Promise<Planned> {
    const request = builds[scenarioOf(suite, tests.scenarios)?.longName ?? ''];
    if (!request || ['filtered', 'skipped', 'error'].includes(suite.status ?? '')) return { suite };
    const subject = { app: request.app.name, board: tests.board };
    const part = await job.inPart({ kind: 'build', subject }, async (part) => {
      await buildApp(part, { ...request, dir: join(tests.outDir, suite.name) });
    });
    job.log(`${suite.name}, job ${part.id}: ${part.error ?? 'built.'}\n`);
    job.signal.throwIfAborted();
    if (part.status === 'complete' || hasSources(job.project, part.id)) parts.push(part.id);
    job.report({ simulated: part.result.simulated });
    if (part.error) return { suite: { ...withoutResults(suite, 'error', part.error), testcases: [] } };
    return planSuite({ ...suite, status: 'not run' }, tests, options);
  }

  job.progress({ phase: 'testing' });
  const files = await hashSources(tests.path);
  const twister = await listSuites(job, tests);
  const plan: Planned[] = [];
  for (const suite of suitesOf(twister.report)) plan.push(await build(suite));
  recordSources(job, { dir: tests.path, workspace: tests.workspace }, files, { parts });
  return { twister, plan };
}
