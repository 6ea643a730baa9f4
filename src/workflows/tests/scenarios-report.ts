// Sums up the scenarios of a run_tests call, and twister's tests beside them, as one result and one JUnit file.
import { writeFileSync } from 'node:fs';
import { tryParseJson } from '../../formats/json/value';
import { clip, plural } from '../../formats/text/text';
import type { TestFailure } from '../../formats/zephyr/twister-report';
import { suitesOf, type TwisterSuite, toJunit } from '../../formats/zephyr/twister-suite';
import type { JobControl } from '../../jobs/control';
import type { JobOfKind } from '../../jobs/job';
import { Failure } from '../../system/failure';
import { readOrEmpty } from '../../system/files';
import { fitInAnswer } from '../../tool/budget';

export interface Label {
  /** The file's path from the tested folder. */
  suite: string;
  name: string;
}

export type ScenarioOutcome = Label & ({ part: JobOfKind<'run'> } | { skip: string });

interface Outcomes {
  /** Of the JUnit suite. */
  name: string;
  outcomes: ScenarioOutcome[];
  /** The job of twister's tests. */
  tested: JobOfKind<'tests'> | undefined;
}

/** A scenario that no station at hand can run is skipped. Any other error fails it. */
export function whySkipped(error: unknown, hasStation: boolean): string | undefined {
  if (!(error instanceof Failure)) return undefined;
  if (error.code === 'UNSUPPORTED') return error.message;
  if (error.code !== 'UNKNOWN_STATION' || hasStation) return undefined;
  return `${error.message.replace(/\. .*/s, '.')} It runs on hardware only if the call names a station.`;
}

function failureOf({ suite, name }: Label, { id, error = '', result }: JobOfKind<'run'>): TestFailure {
  const { fault, location, diagnostics = [], failed_step, verdict } = result;
  const [cause] = verdict === 'build_failed' ? diagnostics : [];
  const { file, line } =
    [cause, ...(fault?.frames ?? []), failed_step, location].find((each) => each?.file) ?? {};
  return { suite, case: name, message: clip(error, 400), file, line, build_id: id };
}

function suiteOf(outcome: ScenarioOutcome): TwisterSuite {
  const { suite, name } = outcome;
  if ('skip' in outcome)
    return { name: suite, status: 'skipped', testcases: [{ identifier: name, reason: outcome.skip }] };
  const { status: end, error, result, created_at, finished_at = created_at } = outcome.part;
  const status = end === 'complete' ? 'passed' : result.verdict ? 'failed' : 'error';
  const execution_time = ((Date.parse(finished_at) - Date.parse(created_at)) / 1000).toFixed(2);
  const testcase = { identifier: name, status, reason: error, log: result.console, execution_time };
  return { name: suite, status, execution_time, testcases: [testcase] };
}

/** Twister can fail with no case to blame. Having no test for this board is no such failure. */
function breakdownOf({ id, status, code, error = '', result }: JobOfKind<'tests'>): TestFailure | undefined {
  const hadNoTest = code === 'TESTS_FAILED' && result.report && !result.passed;
  if (status === 'complete' || result.failed || hadNoTest) return undefined;
  return { suite: 'twister', case: null, message: clip(error, 400), build_id: id };
}

function writeJunit(job: JobControl, { name, outcomes, tested }: Outcomes): string {
  const report = tested?.result.report;
  const breakdown = tested && breakdownOf(tested);
  const suites = [
    ...outcomes.map(suiteOf),
    ...suitesOf(report && tryParseJson(readOrEmpty(report))),
    ...(breakdown ? [{ name: breakdown.suite, status: 'error', reason: breakdown.message }] : []),
  ];
  writeFileSync(job.file('junit.xml'), toJunit(name, suites));
  return job.file('junit.xml');
}

/** What a gate asks of a pass. It holds for the whole only as far as it holds for each part. */
function reportEvidence(job: JobControl, passes: JobOfKind<'run' | 'tests'>[]): void {
  if (passes.length === 0) return;
  const unchecked = passes.filter(({ result }) => result.image_checked === false);
  const stations = new Set((unchecked.length > 0 ? unchecked : passes).map(({ result }) => result.station));
  const simulated = passes.filter(({ result }) => result.simulated).length;
  job.report({
    looked: passes.some(({ result }) => result.looked !== false),
    image_checked: unchecked.length === 0,
    station: stations.size === 1 ? [...stations][0] : undefined,
    simulated: simulated > 0 ? { scenarios: simulated } : undefined,
  });
}

/** Throws TESTS_FAILED unless something passed and nothing failed. */
export function reportOutcomes(job: JobControl, all: Outcomes): void {
  const { outcomes, tested } = all;
  const twister = tested?.result ?? {};
  const skips = outcomes.flatMap((each) => ('skip' in each ? { suite: each.suite, reason: each.skip } : []));
  const ran = outcomes.flatMap((each) => ('part' in each ? each : []));
  const passes = ran.map(({ part }) => part).filter(({ status }) => status === 'complete');
  const failing = ran.filter(({ part }) => part.status !== 'complete');
  const breakdown = tested && breakdownOf(tested);
  const own = [...failing.map((each) => failureOf(each, each.part)), ...(breakdown ? [breakdown] : [])];
  const failures = fitInAnswer([...own, ...(twister.failures ?? [])], 0.5);
  const unbuilt = failing.find(({ part }) => part.result.verdict === 'build_failed')?.part.result;
  const passed = passes.length + (twister.passed ?? 0);
  const failed = own.length + (twister.failed ?? 0);
  const skipped = skips.length + (twister.skipped ?? 0);
  job.report({
    ...{ passed, failed, skipped, built_only: twister.built_only, failures },
    failures_omitted: failed - failures.length || undefined,
    skips: skips.length > 0 ? fitInAnswer(skips, 0.2) : undefined,
    diagnostics: (unbuilt ?? twister).diagnostics ?? [],
    junit: writeJunit(job, all),
    report: twister.report,
  });
  reportEvidence(job, tested && twister.passed ? [...passes, tested] : passes);
  if (failed > 0)
    throw new Failure('TESTS_FAILED', `${plural(failed, 'test')} failed and ${passed} passed. See failures.`);
  if (passed > 0 || tested?.status === 'complete') return;
  throw new Failure(
    'TESTS_FAILED',
    `No test ran. ${skips[0] ? `${skips[0].suite}: ${skips[0].reason}` : tested?.error}`,
  );
}
