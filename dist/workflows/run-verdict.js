"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.judge = judge;
const expectation_1 = require("../formats/expectation");
const text_1 = require("../formats/text");
const failure_1 = require("../system/failure");
const paths_1 = require("../system/paths");
const CONSOLE_LENGTH = 1500;
const LINE_END_MS = 100;
async function watchConsole(job, loan, expectation, timeoutS) {
    let deadline = Date.now() + timeoutS * 1000;
    let shown = '';
    for await (const { text, ended } of loan.watch()) {
        const wasMissing = expectation.missing !== undefined;
        expectation.read(text);
        shown = (0, text_1.lastLines)(shown + text, CONSOLE_LENGTH);
        job.log(text);
        job.report({ console: shown });
        if (wasMissing && expectation.missing === undefined)
            deadline = Date.now() + LINE_END_MS;
        if (ended || expectation.isSettled || expectation.rejected !== undefined || Date.now() >= deadline)
            return;
    }
}
function describePlace(frame) {
    if (!frame)
        return '';
    const line = frame.file ? ` at ${frame.file}:${frame.line}` : '';
    return frame.function ? ` in ${frame.function}${line}` : line || ` at ${frame.address}`;
}
function verdictOf({ state, fault, location, callers = [], note, threads, exit_code, signal }, missing, timeoutS, sourceDir) {
    const frames = fault?.frames ?? (location ? [location, ...callers] : []);
    const own = frames.find(({ file }) => file && sourceDir && (0, paths_1.isInside)(sourceDir, file));
    const place = describePlace(frames[0]) +
        (own && own !== frames[0] ? `, called from your code${describePlace(own)}` : '');
    const fail = (verdict, message) => new failure_1.Failure('RUN_FAILED', message, { verdict, fault, location, threads, exit_code, signal });
    if (fault)
        return fail('crashed', `The firmware crashed${place}: ${fault.reason}. See fault.`);
    if (state === 'exited' || state === 'off')
        return fail('failed', `The firmware ended before it printed "${missing}". See console.`);
    const where = note ? ` ${note}` : location ? ` The core is${place}.` : '';
    return fail('timeout', `"${missing}" did not appear in ${timeoutS} s.${where} See ${threads?.length ? 'threads and ' : ''}console, or raise expect_timeout_s.`);
}
async function judge(job, loan, { expect, reject, timeoutS }, sourceDir) {
    const expectation = new expectation_1.Expectation(expect, reject);
    await watchConsole(job, loan, expectation, timeoutS);
    const { missing, rejected, matched } = expectation;
    job.report({ matched });
    if (rejected !== undefined) {
        throw new failure_1.Failure('RUN_FAILED', `The console shows the rejected text "${(0, text_1.clip)(rejected, 80)}". See console.`, { verdict: 'failed' });
    }
    if (missing === undefined)
        return job.report({ verdict: 'passed' });
    throw verdictOf(await loan.diagnose(), (0, text_1.clip)(missing, 80), timeoutS, sourceDir);
}
