// Puts what a scenario did on a station into its entry in twister's report.
import { hasFailed, type ZtestCase } from '../formats/console/ztest';
import type { TwisterCase, TwisterSuite } from '../formats/zephyr/twister-suite';
import type { Diagnosis } from '../stations/api';
import { describeLocation } from './run-verdict';
import type { Ending, Observed } from './suites-watch';

const REASONS: Partial<Record<ZtestCase['state'], string>> = {
  skipped: 'ztest skip',
  crashed: 'It crashed. A scenario that does so on purpose needs ignore_faults.',
  restarted: 'The firmware restarted. A scenario that does so on purpose needs expect_reboot.',
};

/** ztest names a case's thread after it. */
function describeHang(diagnosis: Diagnosis, running: ZtestCase | undefined): string {
  const waiting = diagnosis.threads?.find(({ thread }) => thread === running?.name);
  if (waiting?.file) return ` It waits at ${waiting.file}:${waiting.line}.`;
  return diagnosis.location && !diagnosis.note ? ` The core is${describeLocation(diagnosis)}.` : '';
}

function describeEnding(ending: Ending, running: ZtestCase | undefined): string | undefined {
  switch (ending.kind) {
    case 'finished':
      return undefined;
    case 'exited':
      return 'The firmware ended before ztest did.';
    case 'crashed':
      return `Crashed${describeLocation(ending.diagnosis)}: ${ending.diagnosis.fault?.reason ?? 'see the log'}`;
    case 'timeout':
      return `Timeout: the scenario did not end in ${ending.afterS} s.${describeHang(ending.diagnosis, running)}`;
  }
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
    reason: state === 'started' ? (problem ?? 'It started, and gave no result.') : REASONS[state],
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

export function withResults(suite: TwisterSuite, id: string, observed: Observed): TwisterSuite {
  const { ztest, ending, seconds } = observed;
  const doubt = doubtAboutImage(suite, observed);
  if (doubt) return withoutResults(suite, 'error', doubt);
  const problem = describeEnding(ending, ztest.running);
  const testcases = casesOf(suite, id, observed, problem);
  const isFailed =
    problem || ztest.verdict !== 'passed' || testcases.some(({ status }) => status === 'failed');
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
