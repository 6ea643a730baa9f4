// Puts what a scenario did on a station into its entry in twister's report.
import { hasFailed, type ZtestCase } from '../../formats/console/ztest';
import type { TwisterCase, TwisterSuite } from '../../formats/zephyr/twister-suite';
import type { Diagnosis } from '../../stations/api';
import { describeLocation, describeVerdict, reasonOfCrash } from '../run/words';
import type { Observed } from './suite-run';
import type { Runnable } from './suites-plan';

const REASONS: Partial<Record<ZtestCase['state'], string>> = {
  skipped: 'ztest skip',
  crashed: 'It crashed. A scenario that does so on purpose needs ignore_faults.',
  unreported: 'It started, and gave no result.',
  restarted: 'The firmware restarted. A scenario that does so on purpose needs expect_reboot.',
};

/** ztest names a case's thread after it. */
function describeHang(diagnosis: Diagnosis, running: ZtestCase | undefined): string {
  const cause = diagnosis.causes?.[0];
  if (cause && cause.kind !== 'main_returned') return ` ${cause.sentence}`;
  const waiting = diagnosis.threads?.find(({ thread }) => thread === running?.name);
  if (waiting?.file) return ` It waits at ${waiting.file}:${waiting.line}.`;
  return diagnosis.location && !diagnosis.note ? ` The core is${describeLocation(diagnosis)}.` : '';
}

/** What went wrong with the run as a whole. */
function problemOf(observed: Observed, { steps }: Runnable): string | undefined {
  const { judgement, diagnosis, ztest, step } = observed;
  if (judgement.verdict === 'crashed')
    return `Crashed${describeLocation(diagnosis)}: ${reasonOfCrash(observed)}`;
  if (judgement.verdict === 'passed')
    return ztest.hasRestartedBetweenCases && !steps ? REASONS.restarted : undefined;
  if (judgement.verdict === 'timeout' && !steps)
    return `Timeout: ${judgement.miss.problem.replace(/^T/, 't')}${diagnosis ? describeHang(diagnosis, ztest.running) : ''}`;
  return describeVerdict(observed, step).replace(/ See [^.]*\.$/, '');
}

/** Twister compiles an id into each image, and ztest prints it last. */
function doubtAboutImage({ run_id }: TwisterSuite, { ztest, isImageChecked }: Observed): string | undefined {
  if (!run_id || !ztest.verdict || ztest.runId === run_id || (!ztest.runId && isImageChecked))
    return undefined;
  return "The console does not show this build's RunID, so other firmware may be running. Check how the station flashes.";
}

/** Whether the station, or else the RunID on the console, has shown that this build's image ran. */
export const ranOwnImage = ({ run_id }: TwisterSuite, { ztest, isImageChecked }: Observed): boolean =>
  isImageChecked || (Boolean(run_id) && ztest.runId === run_id);

/** Each version of twister spells a case's name in one of these ways. */
function identifierOf({ suite, name }: ZtestCase, id: string, known: Set<string>): string {
  const short = name.replace(/^test_/, '');
  const plain = `${id}.${short}`;
  return (
    [`${id}.${suite}.${short}`, `${suite}.${short}`, plain, short].find((each) => known.has(each)) ?? plain
  );
}

function toCase(identifier: string, testcase: ZtestCase, problem: string | undefined): TwisterCase {
  const { state, seconds, lines } = testcase;
  const isFailed = hasFailed(testcase) || state === 'started';
  return {
    identifier,
    status: isFailed ? 'failed' : state,
    reason: state === 'started' ? (problem ?? REASONS.unreported) : REASONS[state],
    log: isFailed ? lines.join('\n') : undefined,
    execution_time: seconds.toFixed(2),
  };
}

const WORST_LAST = ['skipped', 'passed', 'failed'];

function casesOf(suite: TwisterSuite, id: string, { ztest }: Observed, problem?: string): TwisterCase[] {
  const known = new Set(suite.testcases?.map(({ identifier }) => identifier));
  const seen = ztest.cases.map((each) => toCase(identifierOf(each, id, known), each, problem));
  // Twister 3.4 gives one name to like-named cases of different suites, and the worst of them must stand.
  const rank = ({ status = '' }: TwisterCase): number => WORST_LAST.indexOf(status);
  const results = new Map(seen.toSorted((a, b) => rank(a) - rank(b)).map((each) => [each.identifier, each]));
  // A test that uses only ztest's last line is one case, named after its scenario.
  if (seen.length === 0 && ztest.verdict && !problem && known.size === 1 && known.has(id))
    return [{ identifier: id, status: ztest.verdict }];
  const unheard = { status: problem ? 'blocked' : 'skipped', reason: problem ?? 'It never reported.' };
  return [...new Set([...known, ...results.keys()])].map(
    (identifier) => results.get(identifier) ?? { identifier, ...unheard },
  );
}

/** For a scenario of which no result is known. */
export const withoutResults = (
  suite: TwisterSuite,
  status: 'error' | 'not run',
  reason: string,
): TwisterSuite => ({
  ...suite,
  status,
  reason,
  runnable: false,
  testcases: suite.testcases?.map(({ identifier }) => ({
    identifier,
    status: status === 'error' ? 'blocked' : status,
  })),
});

/** Under a console or shell harness, a scenario is one case. */
function onlyCase({ testcases = [] }: TwisterSuite, id: string, problem: string | undefined): TwisterCase {
  const identifier = (testcases.length === 1 && testcases[0]?.identifier) || id;
  return { identifier, status: problem ? 'failed' : 'passed', reason: problem };
}

export function withResults(suite: TwisterSuite, runnable: Runnable, observed: Observed): TwisterSuite {
  const { ztest, seconds } = observed;
  const { id, steps } = runnable;
  const doubt = doubtAboutImage(suite, observed);
  if (doubt) return withoutResults(suite, 'error', doubt);
  const problem = problemOf(observed, runnable);
  const testcases = steps ? [onlyCase(suite, id, problem)] : casesOf(suite, id, observed, problem);
  const isFailed =
    problem || (!steps && ztest.verdict !== 'passed') || testcases.some(({ status }) => status === 'failed');
  return {
    ...suite,
    status: isFailed ? 'failed' : 'passed',
    reason: isFailed ? (problem ?? 'Testsuite failed') : undefined,
    log: isFailed ? ztest.lines.join('\n') : undefined,
    runnable: true,
    execution_time: seconds.toFixed(2),
    testcases,
  };
}

/** Whether ztest itself has given each case its result, and nothing else went wrong. */
export const hasOnlyZtestResults = ({ status, testcases = [] }: TwisterSuite): boolean =>
  testcases.every(({ reason }) => reason === undefined || reason === REASONS.skipped) &&
  testcases.some((each) => each.status === status);
