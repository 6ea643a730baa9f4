import { findCrashes } from '../console/crash-reader';
import { describeCause } from '../console/fault-cause';
import { isObject, type JsonObject, objectsOf } from '../json/value';
import { clip, stripAnsi } from '../text/text';
import type { TwisterCase } from './twister-suite';

export interface TestFailure {
  suite: string;
  /** Null when the suite failed as a whole, for instance to build. */
  case: string | null;
  message: string;
  /** As the firmware printed it, which may start with WEST_TOPDIR or CMAKE_SOURCE_DIR. */
  file?: string;
  line?: number;
  /** After a crash: the faulting instruction, then its caller. */
  addresses?: number[];
  /** One that the scenario requires, and that does not exist. */
  snippet?: string;
  /** Of the run, where it was one of several. */
  seed?: number;
  /** The job that has the whole result, where the case ran as one. */
  build_id?: string;
}

export interface SuiteReport {
  name: string;
  /** Twister's word on why it failed or did not run. */
  reason: string;
  passed: number;
  skipped: number;
  isOnlyBuilt: boolean;
  failures: TestFailure[];
  /** The build's output, when that is what failed. */
  buildLog?: string;
}

const ASSERTION =
  /(?:Assertion|Expectation) failed at (.+?):(\d+): (.*)|ASSERTION FAIL (?:\[(.*)\] )?@ (.+?):(\d+)/;
const FAILED = ['failed', 'error', 'started'];

const textOf = (value: unknown): string =>
  typeof value === 'string' ? stripAnsi(value).replaceAll('\r', '') : '';

function explain(log: string, reason: string): Pick<TestFailure, 'message' | 'file' | 'line' | 'addresses'> {
  const lines = log.split('\n').map((line) => clip(line.trim(), 1000));
  const index = lines.findIndex((line) => ASSERTION.test(line));
  const found = ASSERTION.exec(lines[index] ?? '');
  if (!found) {
    const crashes = findCrashes(log);
    // A scenario may allow faults, but never a sanitizer's report.
    const crash = crashes.find(({ cause }) => cause.kind === 'sanitizer') ?? crashes[0];
    if (!crash) return { message: reason || 'The case failed without a message.' };
    const caller = crash.link && crash.link - (crash.link % 2) - 1;
    return {
      message: `Crashed: ${describeCause(crash.cause)}`,
      ...crash.source,
      // Address 0 is dropped: the linker puts the line numbers of discarded functions there.
      addresses: [crash.pc, caller].flatMap((address) => address || []),
    };
  }
  const [, file, line, check, condition, assertFile, assertLine] = found;
  const note = /^(FAIL|PASS|START|=|E: |\[\d|$)/.test(lines[index + 1] ?? '')
    ? []
    : lines.slice(index + 1, index + 2);
  const message = clip([check ?? `assertion failed: ${condition ?? ''}`, ...note].join(': '), 300);
  return { message, file: file ?? assertFile, line: Number(line ?? assertLine) };
}

/** The part of a suite's output that a case printed, for a case that crashed before twister could cut it out. */
function logOfCase(testcase: JsonObject, suiteLog: string): string {
  const name = textOf(testcase.identifier).split('.').at(-1);
  const parts = suiteLog.split(/^START - /m);
  return (
    textOf(testcase.log) ||
    (parts.find((part) => part.startsWith(`test_${name}\n`) || part.startsWith(`${name}\n`)) ?? '')
  );
}

const foundIn = ({ found }: JsonObject): TwisterCase['found'] => (isObject(found) ? found : undefined);

function readSuite(suite: JsonObject): SuiteReport {
  const [name, reason, log] = [textOf(suite.name), textOf(suite.reason), textOf(suite.log)];
  const failedToBuild = /^(build|cmake)/i.test(reason) && FAILED.includes(textOf(suite.status));
  const snippet = /^Snippet (\S+) not found/.exec(reason)?.[1];
  // A scenario that does not build is one failure, and its cases are not counted besides.
  const cases = failedToBuild || snippet ? [] : objectsOf(suite.testcases);
  const failed = cases.filter(({ status }) => FAILED.includes(textOf(status)));
  const failures: TestFailure[] = failed.map((testcase) => ({
    suite: name,
    case: textOf(testcase.identifier),
    ...explain(
      logOfCase(testcase, log) || (cases.length === 1 ? log : ''),
      testcase.status === 'started'
        ? `It crashed or hung (${reason}), and the cases after it did not run.`
        : textOf(testcase.reason) || reason,
    ),
    ...foundIn(testcase),
  }));
  if (failures.length === 0 && FAILED.includes(textOf(suite.status)))
    failures.push({
      suite: name,
      case: null,
      ...explain(log, reason),
      ...(snippet && { snippet }),
      ...foundIn(suite),
    });
  const passed = cases.filter(({ status }) => status === 'passed').length;
  // A case that was blocked, filtered or only built did not run, which is no pass.
  return {
    name,
    reason,
    passed,
    skipped: cases.length - passed - failed.length,
    // Twister 3.4 calls such a suite passed.
    isOnlyBuilt: suite.status === 'not run' || (suite.status === 'passed' && suite.runnable === false),
    failures,
    buildLog: failedToBuild ? log : undefined,
  };
}

/** Reads the content of twister.json, of Zephyr 3.4 to 4.x. */
export function readTwisterReport(report: unknown): SuiteReport[] {
  return objectsOf(isObject(report) ? report.testsuites : []).map(readSuite);
}
