// Follows ztest's console, of Zephyr 3.4 to 4.x.
import { findCrashes } from './crash-reader';

const KEPT_LINES = 200;

const SUITE_START = /Running TESTSUITE (\w+)/;
const CASE_START = /START - ([\w-]+)/;
const CASE_END = /(PASS|FAIL|SKIP|FLAKY) - (\S+) in (\d*[.,]?\d*) seconds/;
/** The cases of a suite that its predicate left out appear only here. */
const CASE_SUMMARY = /- (PASS|FAIL|SKIP|FLAKY) - \[(\w+)\.(\S+)\] duration/;
const RUN_ID = /RunID: ([0-9a-f]+)/i;
const END = /PROJECT EXECUTION (SUCCESSFUL|FAILED)/;

export interface ZtestCase {
  suite: string;
  /** The function's name, which usually starts with `test_`. */
  name: string;
  /** A failure of any kind outweighs whatever the firmware says of the case afterwards. */
  state: 'started' | 'passed' | 'skipped' | 'failed' | 'crashed' | 'restarted' | 'unreported';
  seconds: number;
  /** The end of what it printed. Empty once it has passed. */
  lines: string[];
}

/** What a scenario says that its firmware does on purpose. */
export interface Tolerance {
  faults: boolean;
  restarts: boolean;
}

const stateOf = (word: string): ZtestCase['state'] =>
  word === 'PASS' ? 'passed' : word === 'SKIP' ? 'skipped' : 'failed';

/** A case may run several times, and one failure then decides. */
export const hasFailed = ({ state }: ZtestCase): boolean =>
  ['failed', 'crashed', 'restarted', 'unreported'].includes(state);

function keep(lines: string[], line: string): void {
  if (lines.push(line) > KEPT_LINES) lines.shift();
}

export class ZtestReader {
  /** The end of the whole output. */
  readonly lines: string[] = [];
  /** ztest's own last word. */
  verdict: 'passed' | 'failed' | undefined;
  runId: string | undefined;
  /** The case that has started and not ended. */
  running: ZtestCase | undefined;
  /** Whether it restarted, without leave, at a time when no case can be blamed. */
  hasRestartedBetweenCases = false;
  private readonly byName = new Map<string, ZtestCase>();
  private suite = '';

  constructor(private readonly tolerates: Tolerance) {}

  get cases(): ZtestCase[] {
    return [...this.byName.values()];
  }

  /** Takes one line of clean text. */
  read(line: string): void {
    keep(this.lines, line);
    if (this.verdict) return;
    if (this.running && SUITE_START.test(line)) this.noteRestart();
    this.suite = SUITE_START.exec(line)?.[1] ?? this.suite;
    this.runId = RUN_ID.exec(line)?.[1] ?? this.runId;

    const [, started] = CASE_START.exec(line) ?? [];
    if (started) {
      if (this.running) this.settle(this.running, 'unreported');
      this.running = this.caseOf(this.suite, started);
      this.settle(this.running, 'started');
    }
    if (this.running) keep(this.running.lines, line);

    const [, word, ended, seconds = ''] = CASE_END.exec(line) ?? [];
    if (word && ended) this.end(this.caseOf(this.suite, ended), word, seconds);
    const [, summary, suite, listed] = CASE_SUMMARY.exec(line) ?? [];
    if (summary && suite && listed) this.summarize(this.caseOf(suite, listed), summary);
    const [, last] = END.exec(line) ?? [];
    if (last) this.verdict = last === 'FAILED' ? 'failed' : 'passed';
  }

  noteRestart(): void {
    const { running } = this;
    this.running = undefined;
    if (this.verdict || this.tolerates.restarts) return;
    if (running) this.settle(running, 'restarted');
    else this.hasRestartedBetweenCases = true;
  }

  private caseOf(suite: string, name: string): ZtestCase {
    const key = `${suite}.${name}`;
    const found = this.byName.get(key) ?? { suite, name, state: 'started', seconds: 0, lines: [] };
    this.byName.set(key, found);
    return found;
  }

  private settle(testcase: ZtestCase, state: ZtestCase['state']): void {
    if (!hasFailed(testcase)) testcase.state = state;
  }

  private end(testcase: ZtestCase, word: string, seconds: string): void {
    const hasCrashed =
      !this.tolerates.faults && findCrashes(testcase.lines.join('\n')).some(({ isFatal }) => isFatal);
    this.settle(testcase, hasCrashed ? 'crashed' : stateOf(word));
    testcase.seconds = Number(seconds.replace(',', '.')) || 0;
    if (!hasFailed(testcase)) testcase.lines = [];
    this.running = undefined;
  }

  /** The summary must not speak for a case whose own result never came. */
  private summarize(testcase: ZtestCase, word: string): void {
    this.settle(testcase, testcase === this.running ? 'unreported' : stateOf(word));
  }
}
