"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readTwisterReport = readTwisterReport;
const crash_reader_1 = require("../console/crash-reader");
const fault_cause_1 = require("../console/fault-cause");
const value_1 = require("../json/value");
const text_1 = require("../text/text");
const ASSERTION = /(?:Assertion|Expectation) failed at (.+?):(\d+): (.*)|ASSERTION FAIL (?:\[(.*)\] )?@ (.+?):(\d+)/;
const FAILED = ['failed', 'error', 'started'];
const textOf = (value) => typeof value === 'string' ? (0, text_1.stripAnsi)(value).replaceAll('\r', '') : '';
function explain(log, reason) {
    const lines = log.split('\n').map((line) => (0, text_1.clip)(line.trim(), 1000));
    const index = lines.findIndex((line) => ASSERTION.test(line));
    const found = ASSERTION.exec(lines[index] ?? '');
    if (!found) {
        const crashes = (0, crash_reader_1.findCrashes)(log);
        const crash = crashes.find(({ cause }) => cause.kind === 'sanitizer') ?? crashes[0];
        if (!crash)
            return { message: reason || 'The case failed without a message.' };
        const caller = crash.link && crash.link - (crash.link % 2) - 1;
        return {
            message: `Crashed: ${(0, fault_cause_1.describeCause)(crash.cause)}`,
            ...crash.source,
            addresses: [crash.pc, caller].flatMap((address) => address || []),
        };
    }
    const [, file, line, check, condition, assertFile, assertLine] = found;
    const note = /^(FAIL|PASS|START|=|E: |\[\d|$)/.test(lines[index + 1] ?? '')
        ? []
        : lines.slice(index + 1, index + 2);
    const message = (0, text_1.clip)([check ?? `assertion failed: ${condition ?? ''}`, ...note].join(': '), 300);
    return { message, file: file ?? assertFile, line: Number(line ?? assertLine) };
}
function logOfCase(testcase, suiteLog) {
    const name = textOf(testcase.identifier).split('.').at(-1);
    const parts = suiteLog.split(/^START - /m);
    return (textOf(testcase.log) ||
        (parts.find((part) => part.startsWith(`test_${name}\n`) || part.startsWith(`${name}\n`)) ?? ''));
}
const foundIn = ({ found }) => ((0, value_1.isObject)(found) ? found : undefined);
function readSuite(suite) {
    const [name, reason, log] = [textOf(suite.name), textOf(suite.reason), textOf(suite.log)];
    const failedToBuild = /^(build|cmake)/i.test(reason) && FAILED.includes(textOf(suite.status));
    const snippet = /^Snippet (\S+) not found/.exec(reason)?.[1];
    const cases = failedToBuild || snippet ? [] : (0, value_1.objectsOf)(suite.testcases);
    const failed = cases.filter(({ status }) => FAILED.includes(textOf(status)));
    const failures = failed.map((testcase) => ({
        suite: name,
        case: textOf(testcase.identifier),
        ...explain(logOfCase(testcase, log) || (cases.length === 1 ? log : ''), testcase.status === 'started'
            ? `It crashed or hung (${reason}), and the cases after it did not run.`
            : textOf(testcase.reason) || reason),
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
    return {
        name,
        reason,
        passed,
        skipped: cases.length - passed - failed.length,
        isOnlyBuilt: suite.status === 'not run' || (suite.status === 'passed' && suite.runnable === false),
        failures,
        buildLog: failedToBuild ? log : undefined,
    };
}
function readTwisterReport(report) {
    return (0, value_1.objectsOf)((0, value_1.isObject)(report) ? report.testsuites : []).map(readSuite);
}
