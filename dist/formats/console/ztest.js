"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ZtestReader = exports.hasFailed = void 0;
const crash_reader_1 = require("./crash-reader");
const KEPT_LINES = 200;
const SUITE_START = /Running TESTSUITE (\w+)/;
const CASE_START = /START - ([\w-]+)/;
const CASE_END = /(PASS|FAIL|SKIP|FLAKY) - (\S+) in (\d*[.,]?\d*) seconds/;
const CASE_SUMMARY = /- (PASS|FAIL|SKIP|FLAKY) - \[(\w+)\.(\S+)\] duration/;
const RUN_ID = /RunID: ([0-9a-f]+)/i;
const END = /PROJECT EXECUTION (SUCCESSFUL|FAILED)/;
const stateOf = (word) => word === 'PASS' ? 'passed' : word === 'SKIP' ? 'skipped' : 'failed';
const hasFailed = ({ state }) => ['failed', 'crashed', 'restarted', 'unreported'].includes(state);
exports.hasFailed = hasFailed;
function keep(lines, line) {
    if (lines.push(line) > KEPT_LINES)
        lines.shift();
}
class ZtestReader {
    tolerates;
    lines = [];
    verdict;
    runId;
    running;
    hasRestartedBetweenCases = false;
    byName = new Map();
    suite = '';
    constructor(tolerates) {
        this.tolerates = tolerates;
    }
    get cases() {
        return [...this.byName.values()];
    }
    read(line) {
        keep(this.lines, line);
        if (this.verdict)
            return;
        if (this.running && SUITE_START.test(line))
            this.noteRestart();
        this.suite = SUITE_START.exec(line)?.[1] ?? this.suite;
        this.runId = RUN_ID.exec(line)?.[1] ?? this.runId;
        const [, started] = CASE_START.exec(line) ?? [];
        if (started) {
            if (this.running)
                this.settle(this.running, 'unreported');
            this.running = this.caseOf(this.suite, started);
            this.settle(this.running, 'started');
        }
        if (this.running)
            keep(this.running.lines, line);
        const [, word, ended, seconds = ''] = CASE_END.exec(line) ?? [];
        if (word && ended)
            this.end(this.caseOf(this.suite, ended), word, seconds);
        const [, summary, suite, listed] = CASE_SUMMARY.exec(line) ?? [];
        if (summary && suite && listed)
            this.summarize(this.caseOf(suite, listed), summary);
        const [, last] = END.exec(line) ?? [];
        if (last)
            this.verdict = last === 'FAILED' ? 'failed' : 'passed';
    }
    noteRestart() {
        const { running } = this;
        this.running = undefined;
        if (this.verdict || this.tolerates.restarts)
            return;
        if (running)
            this.settle(running, 'restarted');
        else
            this.hasRestartedBetweenCases = true;
    }
    caseOf(suite, name) {
        const key = `${suite}.${name}`;
        const found = this.byName.get(key) ?? { suite, name, state: 'started', seconds: 0, lines: [] };
        this.byName.set(key, found);
        return found;
    }
    settle(testcase, state) {
        if (!(0, exports.hasFailed)(testcase))
            testcase.state = state;
    }
    end(testcase, word, seconds) {
        const hasCrashed = !this.tolerates.faults && (0, crash_reader_1.findCrashes)(testcase.lines.join('\n')).some(({ isFatal }) => isFatal);
        this.settle(testcase, hasCrashed ? 'crashed' : stateOf(word));
        testcase.seconds = Number(seconds.replace(',', '.')) || 0;
        if (!(0, exports.hasFailed)(testcase))
            testcase.lines = [];
        this.running = undefined;
    }
    summarize(testcase, word) {
        this.settle(testcase, testcase === this.running ? 'unreported' : stateOf(word));
    }
}
exports.ZtestReader = ZtestReader;
