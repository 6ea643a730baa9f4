"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasOnlyZtestResults = exports.withoutResults = exports.ranOwnImage = void 0;
exports.withResults = withResults;
const ztest_1 = require("../../formats/console/ztest");
const words_1 = require("../run/words");
const REASONS = {
    skipped: 'ztest skip',
    crashed: 'It crashed. A scenario that does so on purpose needs ignore_faults.',
    unreported: 'It started, and gave no result.',
    restarted: 'The firmware restarted. A scenario that does so on purpose needs expect_reboot.',
};
function describeHang(diagnosis, running) {
    const cause = diagnosis.causes?.[0];
    if (cause && cause.kind !== 'main_returned')
        return ` ${cause.sentence}`;
    const waiting = diagnosis.threads?.find(({ thread }) => thread === running?.name);
    if (waiting?.file)
        return ` It waits at ${waiting.file}:${waiting.line}.`;
    return diagnosis.location && !diagnosis.note ? ` The core is${(0, words_1.describeLocation)(diagnosis)}.` : '';
}
function problemOf(observed, { steps }) {
    const { judgement, diagnosis, ztest, step } = observed;
    if (judgement.verdict === 'crashed')
        return `Crashed${(0, words_1.describeLocation)(diagnosis)}: ${(0, words_1.reasonOfCrash)(observed)}`;
    if (judgement.verdict === 'passed')
        return ztest.hasRestartedBetweenCases && !steps ? REASONS.restarted : undefined;
    if (judgement.verdict === 'timeout' && !steps)
        return `Timeout: ${judgement.miss.problem.replace(/^T/, 't')}${diagnosis ? describeHang(diagnosis, ztest.running) : ''}`;
    return (0, words_1.describeVerdict)(observed, step).replace(/ See [^.]*\.$/, '');
}
function doubtAboutImage({ run_id }, { ztest, isImageChecked }) {
    if (!run_id || !ztest.verdict || ztest.runId === run_id || (!ztest.runId && isImageChecked))
        return undefined;
    return "The console does not show this build's RunID, so other firmware may be running. Check how the station flashes.";
}
const ranOwnImage = ({ run_id }, { ztest, isImageChecked }) => isImageChecked || (Boolean(run_id) && ztest.runId === run_id);
exports.ranOwnImage = ranOwnImage;
function identifierOf({ suite, name }, id, known) {
    const short = name.replace(/^test_/, '');
    const plain = `${id}.${short}`;
    return ([`${id}.${suite}.${short}`, `${suite}.${short}`, plain, short].find((each) => known.has(each)) ?? plain);
}
function toCase(identifier, testcase, problem) {
    const { state, seconds, lines } = testcase;
    const isFailed = (0, ztest_1.hasFailed)(testcase) || state === 'started';
    return {
        identifier,
        status: isFailed ? 'failed' : state,
        reason: state === 'started' ? (problem ?? REASONS.unreported) : REASONS[state],
        log: isFailed ? lines.join('\n') : undefined,
        execution_time: seconds.toFixed(2),
    };
}
const WORST_LAST = ['skipped', 'passed', 'failed'];
function casesOf(suite, id, { ztest }, problem) {
    const known = new Set(suite.testcases?.map(({ identifier }) => identifier));
    const seen = ztest.cases.map((each) => toCase(identifierOf(each, id, known), each, problem));
    const rank = ({ status = '' }) => WORST_LAST.indexOf(status);
    const results = new Map(seen.toSorted((a, b) => rank(a) - rank(b)).map((each) => [each.identifier, each]));
    if (seen.length === 0 && ztest.verdict && !problem && known.size === 1 && known.has(id))
        return [{ identifier: id, status: ztest.verdict }];
    const unheard = { status: problem ? 'blocked' : 'skipped', reason: problem ?? 'It never reported.' };
    return [...new Set([...known, ...results.keys()])].map((identifier) => results.get(identifier) ?? { identifier, ...unheard });
}
const withoutResults = (suite, status, reason) => ({
    ...suite,
    status,
    reason,
    runnable: false,
    testcases: suite.testcases?.map(({ identifier }) => ({
        identifier,
        status: status === 'error' ? 'blocked' : status,
    })),
});
exports.withoutResults = withoutResults;
function onlyCase({ testcases = [] }, id, problem) {
    const identifier = (testcases.length === 1 && testcases[0]?.identifier) || id;
    return { identifier, status: problem ? 'failed' : 'passed', reason: problem };
}
function withResults(suite, runnable, observed) {
    const { ztest, seconds } = observed;
    const { id, steps } = runnable;
    const doubt = doubtAboutImage(suite, observed);
    if (doubt)
        return (0, exports.withoutResults)(suite, 'error', doubt);
    const problem = problemOf(observed, runnable);
    const testcases = steps ? [onlyCase(suite, id, problem)] : casesOf(suite, id, observed, problem);
    const isFailed = problem || (!steps && ztest.verdict !== 'passed') || testcases.some(({ status }) => status === 'failed');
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
const hasOnlyZtestResults = ({ status, testcases = [] }) => testcases.every(({ reason }) => reason === undefined || reason === REASONS.skipped) &&
    testcases.some((each) => each.status === status);
exports.hasOnlyZtestResults = hasOnlyZtestResults;
