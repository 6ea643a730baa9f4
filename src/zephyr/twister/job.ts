import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryParseJson } from '../../formats/json/value';
import { readTwisterReport } from '../../formats/zephyr/twister-report';
import { type TwisterSuite, toJunit } from '../../formats/zephyr/twister-suite';
import type { Command, CommandExit } from '../../jobs/command';
import type { JobControl } from '../../jobs/control';
import { describeFailure } from '../../jobs/diagnosis/report';
import { Failure } from '../../system/failure';
import { isFile, readOrEmpty } from '../../system/files';
import { WestOutput } from '../builds/west-output';
import { lockOf } from '../folders/folder';
import { explainTwisterOutput } from './failures';
import { inputsOfTests, KeptBuilds } from './kept-builds';
import { forgetLastRun, rememberRun } from './last-run';
import type { TestRequest } from './request';
import { reportSuites } from './results';
import { SCENARIO_FILES } from './scenarios';

/** An older twister cannot leave out the configuring, and keeps only the objects. */
function keepingOption({ workspace }: TestRequest): string {
  const option = '--aggressive-no-clean';
  const parser = join(workspace.zephyrBase ?? '', 'scripts/pylib/twister/twisterlib/environment.py');
  return readOrEmpty(parser).includes(option) ? option : '--no-clean';
}

export function twisterArguments(request: TestRequest, moreArgs: string[]): string[] {
  const { path, board, outDir, selected, options } = request;
  return [
    // Like a plain build, try the toolchain at hand, also where the board's file does not list it.
    ...['twister', '-T', path, '-p', board, '-O', outDir, '-v', '--force-toolchain'],
    ...moreArgs,
    ...selected.flatMap((name) => ['-s', name]),
    ...options.words,
  ];
}

function twisterCommand(request: TestRequest, kept: KeptBuilds, moreArgs: string[]): Command {
  const args = twisterArguments(request, [
    ...(kept.fresh.length > 0 ? [keepingOption(request)] : []),
    ...moreArgs,
  ]);
  return { program: request.west, args, cwd: request.workspace.dir, env: kept.environment };
}

/** The next run replaces twister's own file, so the job keeps a copy. */
function keepJunit(job: JobControl, { outDir }: TestRequest): string | null {
  const file = join(outDir, 'twister_report.xml');
  if (!isFile(file)) return null;
  copyFileSync(file, job.file('junit.xml'));
  return job.file('junit.xml');
}

export interface TwisterRun {
  exit: CommandExit;
  output: WestOutput;
  /** The content of twister.json, if it got as far as that. */
  report: unknown;
}

const reportFile = ({ outDir }: TestRequest): string => join(outDir, 'twister.json');

/** The caller holds the folder's lock. `moreArgs` go to twister unchecked, and must not change what is built. */
export async function callTwister(
  job: JobControl,
  request: TestRequest,
  moreArgs: string[] = [],
): Promise<TwisterRun> {
  job.progress({ phase: 'testing' });
  const inputs = await inputsOfTests(job, request);
  const kept = new KeptBuilds(request, inputs);
  forgetLastRun(request);
  kept.prepare();
  const output = new WestOutput();
  const exit = await job.run(twisterCommand(request, kept, moreArgs), (line) => {
    output.read(line);
    const [, done, total] = /^INFO +- +(\d+)\/(\d+) /.exec(line) ?? [];
    if (done) job.progress({ phase: 'testing', done: Number(done), total: Number(total) });
  });
  await inputs.finish([...request.workspace.settingsFiles, ...(await kept.remember())]);
  const report = tryParseJson(readOrEmpty(reportFile(request)));
  rememberRun(request, moreArgs, { scenariosDigest: kept.scenariosDigest, report });
  return { exit, output, report };
}

/** Completes twister's report, which may be that of an earlier run, and keeps it in the job's folder. */
export function saveReport(
  job: JobControl,
  { board }: TestRequest,
  twister: TwisterRun,
  testsuites: TwisterSuite[],
): unknown {
  const { environment, ...others } = twister.report as { environment?: object };
  const report = {
    ...others,
    environment: { ...environment, run_date: new Date().toISOString() },
    testsuites,
  };
  const files = { report: job.file('twister.json'), junit: job.file('junit.xml') };
  writeFileSync(files.report, JSON.stringify(report, null, 2));
  writeFileSync(files.junit, toJunit(board, testsuites));
  job.report(files);
  return report;
}

/** Reports the results. Throws TESTS_FAILED. */
export async function conclude(
  job: JobControl,
  request: TestRequest,
  { exit, output, report }: TwisterRun,
): Promise<void> {
  if (report !== undefined) {
    // The report says all that twister's last lines do.
    job.report({ output: '' });
    await reportSuites(job, readTwisterReport(report), request);
    if (exit.ok) return;
  } else if (request.scenarios.length === 0) {
    throw new Failure(
      'TESTS_FAILED',
      `No test was found under ${request.path}. Name a folder that has a ${SCENARIO_FILES.join(' or ')}, or add a testcase.yaml such as "tests: { app.unit: {} }".`,
      { output: '' },
    );
  }
  const diagnostics = await explainTwisterOutput(output, request);
  throw new Failure('TESTS_FAILED', describeFailure(`twister ${exit.description}`, diagnostics), {
    diagnostics,
  });
}

/** Twister builds the tests, and runs them itself. */
export const runTwister = (job: JobControl, request: TestRequest): Promise<void> =>
  job.exclusively(lockOf(request.outDir), async () => {
    const twister = await callTwister(job, request);
    if (twister.report !== undefined)
      job.report({ report: reportFile(request), junit: keepJunit(job, request) });
    await conclude(job, request, twister);
  });
