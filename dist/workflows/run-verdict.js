"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeLocation = void 0;
exports.judge = judge;
const text_1 = require("../formats/text/text");
const api_1 = require("../stations/api");
const failure_1 = require("../system/failure");
const run_watch_1 = require("./run-watch");
const BANNERS_OF_ONE_BOOT = 3;
const describeLocation = ({ location }) => (0, api_1.describePlace)(location, location?.own_frame);
exports.describeLocation = describeLocation;
function fail(verdict, message, diagnosis) {
    const { state: _, note: __, ...fields } = diagnosis ?? {};
    return new failure_1.Failure('RUN_FAILED', message, { verdict, ...fields });
}
function crashed(fault, diagnosis, { banners }) {
    const loop = banners > BANNERS_OF_ONE_BOOT ? ' It keeps restarting.' : '';
    if (fault.kind === 'image_refused')
        return fail('failed', `${fault.reason}.${loop} See console.`, diagnosis);
    const isHidden = !fault.own_frame && fault.frames.some(({ file }) => file);
    const advice = isHidden
        ? 'No frame is in your code; a tail call may hide it, unless the build is unoptimised.'
        : 'See fault.';
    return fail('crashed', `The firmware crashed${(0, exports.describeLocation)(diagnosis)}: ${fault.reason}.${loop} ${diagnosis.note ?? advice}`, diagnosis);
}
function unfinished(diagnosis, { expectation, banners }, timeoutS) {
    const { state, note, location, thread, threads } = diagnosis;
    const { missing } = expectation;
    const awaited = missing === undefined ? undefined : `"${(0, text_1.clip)(missing, 80)}"`;
    if (state === 'exited' || state === 'off')
        return fail('failed', `The firmware ended before ${awaited ? `it printed ${awaited}` : 'every line of send was typed'}. See console.`, diagnosis);
    const problem = awaited
        ? `${awaited} did not appear in ${timeoutS} s.`
        : `Not every line of send was typed in ${timeoutS} s.`;
    if (banners > BANNERS_OF_ONE_BOOT) {
        const loop = `The firmware keeps restarting (${banners} boot banners); CONFIG_LOG=y shows a crash.`;
        return fail('timeout', `${problem} ${loop} See console.`, { ...diagnosis, threads: undefined });
    }
    const where = note
        ? ` ${note}`
        : location
            ? ` ${thread ? `Thread ${thread}` : 'The core'} is${(0, exports.describeLocation)(diagnosis)}.`
            : '';
    return fail('timeout', `${problem}${where} See ${threads?.length ? 'threads and ' : ''}console, or raise expect_timeout_s.`, diagnosis);
}
async function judge(job, run, watch) {
    const seen = await (0, run_watch_1.watchConsole)(job, run, watch);
    const { missing, rejected, matched } = seen.expectation;
    job.report({ matched, looked: watch.expect.slice(0, matched).some((text) => text.trim() !== '') });
    const miss = watch.plan && seen.hasMissed ? (0, api_1.describeMiss)(watch.plan.goal, watch.plan.condition) : undefined;
    if (miss && rejected === undefined && watch.expect.length === 0) {
        const diagnosis = await run.diagnose();
        if (diagnosis.fault)
            throw crashed(diagnosis.fault, diagnosis, seen);
        if (seen.ended)
            throw fail('failed', `${miss} before the firmware ended. See console.`, diagnosis);
        throw fail('timeout', `${miss} in ${watch.timeoutS} s. See location, or raise expect_timeout_s.`, diagnosis);
    }
    if (miss)
        job.report({ note: `${miss}.` });
    if (rejected === undefined && (missing !== undefined || !seen.hasTypedAll)) {
        const diagnosis = await run.diagnose();
        if (diagnosis.fault)
            throw crashed(diagnosis.fault, diagnosis, seen);
        await run.checkConsole();
        throw unfinished(diagnosis, seen, watch.timeoutS);
    }
    const diagnosis = seen.ended === 'crashed' ? await run.diagnose() : undefined;
    const isPlainExit = diagnosis?.fault?.kind === 'ended' && diagnosis.exit_code !== undefined && watch.holdS === 0;
    if (diagnosis?.fault && !isPlainExit)
        throw crashed(diagnosis.fault, diagnosis, seen);
    if (rejected !== undefined)
        throw fail('failed', `The console shows the rejected text "${(0, text_1.clip)(rejected, 80)}". See console.`);
    if (watch.holdS > 0 && (seen.restartedInHold || seen.ended)) {
        const what = seen.restartedInHold ? 'restarted' : 'ended';
        throw fail('failed', `The firmware ${what} within ${watch.holdS} s of the last expected text. See console.`);
    }
    if (watch.holdS > 0)
        await run.checkConsole();
    job.report({ verdict: 'passed' });
}
