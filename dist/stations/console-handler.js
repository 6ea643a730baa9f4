"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.exchange = exchange;
const echo_1 = require("../formats/console/echo");
const text_1 = require("../formats/text/text");
const run_1 = require("../steps/run");
const search_1 = require("../steps/search");
const failure_1 = require("../system/failure");
const limits_1 = require("../system/limits");
const pattern_1 = require("../system/pattern");
const validate_1 = require("../tool/validate");
const door_1 = require("./access/door");
const link_1 = require("./access/link");
const station_call_1 = require("./access/station-call");
const crashes_1 = require("./console/crashes");
const log_1 = require("./console/log");
const pages_1 = require("./console/pages");
const place_1 = require("./diagnosis/place");
const target_record_1 = require("./target-record");
const MAX_TEXT_BYTES = 4 * limits_1.KiB;
const EXPECT_S = 10;
const REPLY_S = 0.3;
function checkArguments(args, station) {
    for (const name of ['send', 'expect']) {
        if (Buffer.byteLength(args[name] ?? '') > MAX_TEXT_BYTES)
            throw (0, validate_1.invalidArgument)(name, `is over the limit of ${(0, limits_1.describeBytes)(MAX_TEXT_BYTES)}. Split it.`);
    }
    if (args.regex && !args.expect)
        throw (0, validate_1.invalidArgument)('regex', 'needs the expression in expect.');
    if (args.cursor !== undefined && args.cursor > (0, log_1.consoleEnd)(station))
        throw (0, validate_1.invalidArgument)('cursor', `is past the end of this console, ${(0, log_1.consoleEnd)(station)}. Leave it out.`);
}
async function patternOf({ expect, regex }) {
    if (expect === undefined)
        return undefined;
    return regex ? (0, pattern_1.regexPattern)(expect, 'expect') : (0, pattern_1.literalPattern)(expect.replaceAll('\r', ''));
}
function crashesFrom(station, cursor, end) {
    const from = Math.max(cursor, (0, target_record_1.readTargetRecord)(station).boot_cursor);
    const reports = from < end ? new crashes_1.ConsoleCrashes(station).since(from).reports() : [];
    return reports.length > 0 && reports.every(({ rebooted }) => !rebooted) ? from : Math.max(from, end);
}
async function awaitOutput(call, { ask, check }, { cursor, end, typed, timeoutS }, pattern) {
    const since = timeoutS > 0 ? crashesFrom(call.station, cursor, end) : Infinity;
    const timeoutMs = timeoutS * 1000;
    const waited = await (0, link_1.withLink)(call, check, { cursor }, async (link) => {
        const run = new run_1.Run(link, { reject: [], timeoutMs, allowsRestarts: true, crashesFrom: since });
        if ((0, echo_1.looksLikePrompt)((0, pages_1.lineBefore)(call.station, end)))
            run.listener.expectEchoes(typed);
        const isPageFull = (heard) => heard?.kind === 'text' && heard.end > cursor + pages_1.PAGE_BYTES;
        const matchEnd = pattern
            ? await (0, search_1.searchConsole)(run, pattern, timeoutMs)
            : void (await run.watch(isPageFull, timeoutMs));
        return { matchEnd, hasCrashed: run.record.crash !== undefined };
    });
    if (waited.matchEnd !== undefined || !waited.hasCrashed)
        return waited;
    return { fault: (await ask('diagnose', { since })).fault ?? undefined };
}
async function explainMiss(station, { ask }, problem, page) {
    const { fault } = page;
    if (fault) {
        const crash = `The firmware crashed${(0, place_1.describePlace)(fault.frames[0], fault.own_frame)}: ${fault.reason}.`;
        return new failure_1.Failure('TARGET_CRASHED', `${crash} ${problem}. See fault.`, page);
    }
    const { off } = await ask('listen', {});
    const advice = (0, target_record_1.readTargetRecord)(station).halted
        ? 'The core is halted: station_go resumes it.'
        : 'station_diagnose says what the target is doing.';
    return new failure_1.Failure('TIMEOUT', `${problem}. ${off ?? advice}`, page);
}
function exchange(args, context) {
    const call = (0, station_call_1.stationCallOf)(args, context);
    const { station } = call;
    const { send, expect } = args;
    return (0, door_1.operate)(call, 'console', 'console', async (access) => {
        Object.assign(access.details, {
            sent_bytes: send && Buffer.byteLength(send),
            expect: expect && (0, text_1.clip)(expect, 100),
        });
        checkArguments(args, station);
        const pattern = await patternOf(args);
        try {
            const line = send === undefined || args.raw || /[\r\n]$/.test(send) ? send : `${send}\n`;
            const { cursor: end } = await access.ask('listen', { send: line });
            const cursor = args.cursor ?? (send ? end : Math.min(end, (0, target_record_1.readTargetRecord)(station).boot_cursor));
            context.leaveLane();
            const timeoutS = args.timeout_s ?? (pattern ? EXPECT_S : send ? REPLY_S : 0);
            const { matchEnd, fault } = pattern || timeoutS > 0
                ? await awaitOutput(call, access, { cursor, end, typed: line ?? '', timeoutS }, pattern)
                : {};
            if (expect === undefined)
                return { ...(0, pages_1.pageFrom)(station, cursor), matched: null, fault };
            const page = (0, pages_1.pageUpTo)(station, cursor, Math.max(cursor, matchEnd ?? (0, log_1.consoleEnd)(station)));
            if (matchEnd !== undefined)
                return { ...page, matched: true };
            const problem = `"${(0, text_1.clip)(expect, 80)}" did not appear${fault ? '' : ` in ${timeoutS} s`}`;
            throw await explainMiss(station, access, problem, { ...page, matched: false, fault });
        }
        finally {
            pattern?.close();
        }
    });
}
