// Twister builds the scenarios, a station runs them, and twister's report is completed with what they did.
import { isObject } from '../../formats/json/value';
import { plural } from '../../formats/text/text';
import { suitesOf, type TwisterSuite } from '../../formats/zephyr/twister-suite';
import type { JobControl, Runner } from '../../jobs/control';
import { type FirmwareRun, type Station, startKeeperAhead, stationsForImage } from '../../stations/api';
import { toFailure } from '../../system/failure';
import { lockOf } from '../../zephyr/folders/folder';
import { callTwister, conclude, saveReport, type TwisterRun } from '../../zephyr/twister/job';
import { rebuildLastRun } from '../../zephyr/twister/rebuild';
import { NO_TESTS, type TestRequest } from '../../zephyr/twister/request';
import type { Measuring } from '../measure/request';
import { reportSums } from '../measure/sum';
import { type Claim, isImageLost, takeStation } from '../run/claim';
import { fittingStations } from '../run/fit';
import { measureSuite, type SuiteResult } from './suite-measure';
import { type Planned, planSuite, type RunOptions } from './suites-plan';
import { withoutResults } from './suites-report';
import type { SimulatedBuilds } from './suites-simulated';

export interface SuitesRequest extends Claim {
  tests: TestRequest;
  measuring: Measuring;
  /** Another build of the same tests, which must pass as well. */
  second?: Pick<SuitesRequest, 'tests' | 'measuring' | 'simulatedBuilds'>;
  /** Present if the tests are to run on a simulated copy of their board. */
  simulatedBuilds?: SimulatedBuilds;
  options: RunOptions;
  /** Absent when the images must tell. */
  stations: Station[] | undefined;
}

const BUILD_ONLY = ['--build-only'];

interface Built {
  twister: TwisterRun;
  plan: Planned[];
}

interface Ran extends Built {
  results: Map<Planned, SuiteResult>;
  /** What kept the station from running the rest. */
  error?: unknown;
}

/** The folder is free again before the wait for a station, whose holder may want to build there. */
async function build(job: JobControl, request: SuitesRequest): Promise<Built> {
  const { tests, options, simulatedBuilds } = request;
  if (simulatedBuilds)
    return (await import('./suites-simulated')).buildSimulatedSuites(job, request, simulatedBuilds);
  return job.exclusively(lockOf(tests.outDir), async () => {
    const twister =
      (await rebuildLastRun(job, tests, BUILD_ONLY)) ?? (await callTwister(job, tests, BUILD_ONLY));
    return { twister, plan: suitesOf(twister.report).map((suite) => planSuite(suite, tests, options)) };
  });
}

async function runEach(
  job: JobControl,
  taken: FirmwareRun,
  built: Built,
  measuring: Measuring,
): Promise<Ran> {
  const results: Ran['results'] = new Map();
  const total = built.plan.filter(({ run }) => run).length;
  try {
    for (const planned of built.plan) {
      const { suite, run } = planned;
      if (!run) continue;
      job.progress({ phase: 'running', done: results.size, total });
      results.set(
        planned,
        await measureSuite(job, taken, { suite, runnable: run, measuring, index: results.size }),
      );
    }
    job.progress({ phase: 'running', done: total, total });
    return { ...built, results };
  } catch (error) {
    job.signal.throwIfAborted();
    return { ...built, results, error };
  }
}

async function runOnStation(job: JobControl, request: SuitesRequest, built: Built): Promise<Ran> {
  const { tests, caller, measuring } = request;
  const image = built.plan.find(({ run }) => run)?.run?.firmware;
  if (!image) return { ...built, results: new Map() };
  const stations =
    request.stations ??
    fittingStations(stationsForImage({ project: job.project, caller }, image, tests.board), request);
  const taken = await takeStation(job, request, stations);
  job.report({ station: taken.station.name });
  try {
    const ran = await runEach(job, taken, built, measuring);
    // All run again after a new build, so that every result is that of the same sources.
    return ran.error && isImageLost(ran.error)
      ? await runEach(job, taken, await build(job, request), measuring)
      : ran;
  } finally {
    await taken.release({ stop: !taken.wasHeld });
  }
}

function entryOf(planned: Planned, { results, error }: Ran): TwisterSuite {
  const { suite, run, obstacle } = planned;
  if (obstacle) return withoutResults(suite, 'not run', obstacle);
  if (!run) return suite;
  return (
    results.get(planned)?.entry ??
    withoutResults(suite, 'error', `The station failed: ${toFailure(error).code}`)
  );
}

function noteObstacles(job: JobControl, plan: Planned[]): void {
  const unrun = plan.filter(({ obstacle }) => obstacle);
  for (const { suite, obstacle } of unrun) job.log(`${suite.name} was only built: ${obstacle}.\n`);
  const [first] = unrun;
  if (!first) return;
  const message = `${plural(unrun.length, 'scenario')} did not run. ${first.suite.name}: ${first.obstacle}.`;
  job.report({ message });
}

async function runTests(job: JobControl, request: SuitesRequest): Promise<void> {
  const { tests } = request;
  const ran = await runOnStation(job, request, await build(job, request));
  const { twister, plan, error } = ran;
  if (!isObject(twister.report)) return conclude(job, tests, { ...twister, report: undefined });

  const report = saveReport(
    job,
    tests,
    twister,
    plan.map((planned) => entryOf(planned, ran)),
  );
  noteObstacles(job, plan);
  const measured = [...ran.results.values()].flatMap((result) => result.measured);
  await reportSums(
    job,
    [{ instrumented: [...(job.reported.instrumented ?? []), ...(tests.instrumented ?? [])] }, ...measured],
    tests.path,
  );
  await conclude(job, tests, { ...twister, report }).catch((failure) => {
    // The station's own error says more than that tests failed.
    throw error ?? failure;
  });
}

export const run: Runner<SuitesRequest> = async (job, request) => {
  job.report({ station: request.tests.station });
  startKeeperAhead(request.stations?.[0]);
  await runTests(job, request);
  if (!request.second) return;
  job.report({ ...NO_TESTS, report: undefined });
  await runTests(job, { ...request, ...request.second });
};
