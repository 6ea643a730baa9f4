// Runs one of twister's scenarios as often as was asked, and reads its measures.
import { isFoundBySanitizing } from '../../formats/console/fault-cause';
import type { TwisterSuite } from '../../formats/zephyr/twister-suite';
import type { JobControl } from '../../jobs/control';
import type { Reported, Runs } from '../../jobs/result-types';
import type { FirmwareRun } from '../../stations/api';
import { MEASURES } from '../measure/all';
import { mentionFullStacks } from '../measure/memory';
import { afterFailure } from '../measure/readings';
import { seedsOf, withRun } from '../measure/repeat';
import type { Measuring } from '../measure/request';
import { type Observed, runSuite } from './suite-run';
import type { Runnable } from './suites-plan';
import { ranOwnImage, withResults } from './suites-report';

export interface SuiteResult {
  /** That of the first run that did not pass, else of the last. */
  entry: TwisterSuite;
  /** What each of its runs has measured, and their count. */
  measured: Reported[];
}

interface Task {
  suite: TwisterSuite;
  runnable: Runnable;
  measuring: Measuring;
  /** Among the scenarios of the job. */
  index: number;
}

/** It fails each case that has passed, since a scenario's own status is not counted. */
function withObjection(entry: TwisterSuite, reason: string): TwisterSuite {
  const testcases = entry.testcases?.map((each) =>
    each.status === 'passed' ? { ...each, status: 'failed', reason } : each,
  );
  return { ...entry, status: 'failed', reason, testcases };
}

/** The console has no lines for a race, and not the user's first for a sanitizer's report. */
function withFindings(entry: TwisterSuite, { seed, diagnosis }: Observed): TwisterSuite {
  const fault = diagnosis?.fault;
  const own = fault && isFoundBySanitizing(fault) ? fault.own_frame : undefined;
  const place =
    own?.file && own.line ? { message: fault?.reason, file: own.file, line: own.line } : undefined;
  if (entry.status === 'passed' || (!place && seed === undefined)) return entry;
  // A case that has failed by an assertion of its own is given no reason.
  const testcases = entry.testcases?.map((each) =>
    each.status === 'failed' ? { ...each, found: { seed, ...(each.reason !== undefined && place) } } : each,
  );
  return { ...entry, found: { seed, ...place }, testcases };
}

export async function measureSuite(job: JobControl, run: FirmwareRun, task: Task): Promise<SuiteResult> {
  const { suite, runnable, measuring, index } = task;
  const entries: TwisterSuite[] = [];
  const readings: Reported[] = [];
  let runs: Runs = { passed: 0 };
  const measures = measuring.measures.map((name) => MEASURES[name]);
  const seeds = seedsOf(measuring);
  for (const [at, seed] of seeds.entries()) {
    const observed = await runSuite(job, run, runnable, seed);
    job.report({ image_checked: job.reported.image_checked !== false && ranOwnImage(suite, observed) });
    let entry = withResults(suite, runnable, observed);
    for (const { read, addsUp } of measures) {
      if (addsUp && at < seeds.length - 1) continue;
      const reading = read({ job, run, measuring, sourceDir: undefined, part: index });
      const { fields = {}, objection } =
        (await (entry.status === 'passed' ? reading : afterFailure(job, reading))) ?? {};
      readings.push(fields);
      if (objection && entry.status === 'passed') entry = withObjection(entry, objection);
    }
    await mentionFullStacks({ job, run, measuring });
    const { verdict } = observed.judgement;
    runs = withRun(runs, verdict === 'passed' && entry.status !== 'passed' ? 'failed' : verdict);
    entries.push(withFindings(entry, observed));
  }
  const entry = entries.find(({ status }) => status !== 'passed') ?? entries.at(-1) ?? suite;
  return { entry, measured: [...readings, { runs: measuring.repeat ? runs : undefined }] };
}
