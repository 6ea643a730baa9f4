// Runs each scenario as a job of its own inside this one, and then twister's tests.
import type { JobControl, Runner } from '../../jobs/control';
import { hashFilesIn, hasSources, recordSources, shareSources } from '../../jobs/sources';
import type { JobRequest } from '../../jobs/start';
import { Failure } from '../../system/failure';
import { reportSums } from '../measure/sum';
import { prepareImage, runOn } from '../run/job';
import type { ResolvedRun } from '../run/request';
import { type Label, reportOutcomes, type ScenarioOutcome, whySkipped } from './scenarios-report';

export type Case = { run: ResolvedRun } | { skip: string };

export interface ScenariosRequest {
  path: string;
  board: string | undefined;
  cases: (Label & Case)[];
  twister: JobRequest<unknown> | undefined;
}

type Builder = (part: JobControl, run: ResolvedRun) => ReturnType<typeof prepareImage>;

const buildKey = (each: Case): string => ('run' in each ? JSON.stringify(each.run.request.firmware) : '');

/** Builds for the first part that asks. The others get that build's image or failure, and its record of sources. */
function buildOnce(): Builder {
  let shared: ((part: JobControl) => ReturnType<Builder>) | undefined;
  return async (first, { request }) => {
    if (shared) return shared(first);
    const blank = { ...first.reported };
    const building = prepareImage(first, request.firmware);
    await building.catch(() => {});
    const built = Object.entries(first.reported).filter(([key, value]) => blank[key] !== value);
    shared = async (part) => {
      part.log(`Built by job ${first.id}.\n`);
      part.report(Object.fromEntries(built));
      shareSources(first, part);
      if (first.module) part.describeModule(first.module);
      part.offerImage(await building);
      return building;
    };
    return building;
  };
}

async function runCase(
  job: JobControl,
  label: Label,
  run: ResolvedRun,
  build: Builder,
): Promise<ScenarioOutcome> {
  const { request, subject, blank, timing } = run;
  const start = { kind: 'run', subject, blank, timeoutS: timing.timeout_s } as const;
  const part = await job.inPart(start, (part) => runOn(part, request, () => build(part, run)));
  job.log(`${label.suite}, job ${part.id}: ${part.error ?? 'passed.'}\n`);
  const failure = part.code && new Failure(part.code, part.error ?? '');
  // Only the image may show that a scenario needs hardware.
  const skip = !part.result.station && whySkipped(failure, !request.sparesHardware);
  return skip ? { ...label, skip } : { ...label, part };
}

export const run: Runner<ScenariosRequest> = async (job, { path, board, cases, twister }) => {
  const files = await hashFilesIn(
    path,
    cases.flatMap((each) => ('run' in each ? each.suite : [])),
  );
  const builders = new Map(cases.map((each) => [buildKey(each), buildOnce()]));
  const outcomes: ScenarioOutcome[] = [];
  // Those that share a build run in a row, before another build can take their folder.
  for (const [key, build] of builders) {
    for (const each of cases.filter((each) => buildKey(each) === key)) {
      job.progress({ phase: 'testing', done: outcomes.length, total: cases.length });
      const label = { suite: each.suite, name: each.name };
      outcomes.push('run' in each ? await runCase(job, label, each.run, build) : each);
      job.signal.throwIfAborted();
    }
  }
  job.progress({ phase: 'testing', done: cases.length, total: cases.length });
  const tested =
    twister &&
    (await job.inPart({ ...twister, kind: 'tests' }, (part) => {
      const { run }: { run: Runner<unknown> } = require(twister.runner);
      return run(part, twister.input);
    }));
  if (tested) job.log(`twister, job ${tested.id}: ${tested.error ?? 'passed.'}\n`);
  job.signal.throwIfAborted();

  const ran = [...outcomes.flatMap((each) => ('part' in each ? each.part : [])), ...(tested ? [tested] : [])];
  // A pass without a record spoils the whole as evidence. A failure without one must not hide the other failures.
  const parts = ran.filter(({ id, status }) => status === 'complete' || hasSources(job.project, id));
  recordSources(job, { dir: path }, files, { parts: parts.map(({ id }) => id), onlyFiles: true });
  await reportSums(
    job,
    ran.map(({ result }) => result),
    path,
  );
  reportOutcomes(job, { name: board ?? 'scenarios', outcomes, tested });
};
