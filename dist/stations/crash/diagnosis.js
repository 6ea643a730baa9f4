"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.diagnose = diagnose;
exports.poll = poll;
const node_path_1 = require("node:path");
const promises_1 = require("node:timers/promises");
const console_text_1 = require("../../formats/console-text");
const fatal_error_1 = require("../../formats/fatal-error");
const limits_1 = require("../../system/limits");
const log_1 = require("../console/log");
const child_1 = require("../drivers/child");
const target_record_1 = require("../target-record");
const core_1 = require("./core");
const source_lines_1 = require("./source-lines");
const CONSOLE_BYTES = 64 * limits_1.KiB;
const MAX_FRAMES = 12;
const LIVE_POLL_MS = 500;
const HALTING_POLL_MS = 2000;
const REPORT_MS = 50;
const PLUMBING = /^(assert_post_action|z_except_reason|arch_except|abort)$/;
async function askTarget(rig) {
    const { driver } = rig;
    const ended = async () => {
        const exit = await driver.process?.exit();
        if (exit)
            return { state: exit.code === 0 ? 'exited' : 'crashed', exit };
        return driver.process?.off() ? { state: 'off' } : undefined;
    };
    const inspect = async () => {
        if (!driver.cpu)
            return { state: driver.process ? 'running' : 'unknown' };
        const cpu = await driver.cpu();
        const core = await (0, core_1.inspectCore)(cpu, rig.symbols(), (await driver.architecture?.()) === 'arm');
        return { core, state: core.fault ? 'crashed' : (await cpu.isRunning()) ? 'running' : 'halted' };
    };
    try {
        return (await ended()) ?? (await inspect());
    }
    catch (error) {
        const fallback = (await ended()) ?? (readReports(rig).length > 0 && { state: 'unknown' });
        if (fallback)
            return fallback;
        throw error;
    }
}
function readReports({ station, log }, since = (0, target_record_1.readTargetRecord)(station).boot_cursor) {
    const { bytes } = (0, log_1.readConsole)(station, Math.max(since, log.end - CONSOLE_BYTES), CONSOLE_BYTES);
    return (0, fatal_error_1.findFatalErrors)((0, console_text_1.cleanConsole)(bytes));
}
async function gather(rig, since) {
    const evidence = await askTarget(rig);
    const isAlive = ['running', 'halted', 'exited'].includes(evidence.state);
    if (!isAlive)
        await rig.drain();
    const reports = readReports(rig, since).filter(({ rebooted, code }) => rebooted ? since !== undefined : code !== undefined || !isAlive);
    return {
        ...evidence,
        report: evidence.core?.fault ? reports.findLast(({ rebooted }) => !rebooted) : reports[0],
    };
}
function printedPlaces({ pc, lr }, rig) {
    if (pc === undefined)
        return [];
    const symbols = rig.symbols();
    const fault = { address: pc, within: (0, core_1.followsPanic)(pc, symbols) ? pc - 1 : pc };
    const caller = lr ? { address: lr - (lr % 2), within: lr - (lr % 2) - 1 } : undefined;
    const [own, other] = [fault, caller].map((place) => place && symbols?.functionNames(place.within)[0]);
    return caller && (!symbols || (other && other !== own)) ? [fault, caller] : [fault];
}
function explainExit(exit, rig) {
    const register = (name) => Number(`0x${new RegExp(`${name}=([0-9a-f]{8})`).exec(exit.messages)?.[1]}`) || undefined;
    if (/Lockup/.test(exit.messages)) {
        const reason = 'Lockup: the core faulted where it could not take a fault; check the vector table and the stack';
        return { reason, places: printedPlaces({ pc: register('R15'), lr: register('R14') }, rig) };
    }
    return { reason: `The ${rig.driver.cpu ? 'emulator' : 'program'} ${(0, child_1.describeExit)(exit)}`, places: [] };
}
async function describeFault(rig, { state, core, exit, report }) {
    const found = core?.fault ?? (exit && state === 'crashed' ? explainExit(exit, rig) : undefined);
    let reason = report?.reason ?? found?.reason;
    if (reason === undefined)
        return null;
    const symbols = rig.symbols();
    const places = found?.places.length ? found.places : printedPlaces(report ?? {}, rig);
    const frames = await (0, source_lines_1.framesAt)(places.slice(0, MAX_FRAMES), symbols, rig.env);
    if (symbols && frames[0] && !frames[0].function) {
        reason += ` (PC ${frames[0].address} is in no function)`;
        if (frames.length > 1)
            frames.shift();
    }
    if (!report && frames[0]?.function === 'assert_post_action')
        reason = 'Assertion failed';
    while (frames.length > 1 && PLUMBING.test(frames[0]?.function ?? ''))
        frames.shift();
    if (report?.source)
        placeSource(frames, report.source, rig);
    return { reason, frames: frames.slice(0, MAX_FRAMES), thread: report?.thread };
}
function placeSource(frames, { file, line }, rig) {
    const [first] = frames;
    if (first?.file && (0, node_path_1.basename)(first.file) === (0, node_path_1.basename)(file))
        first.line = line;
    else
        frames.unshift({ address: null, function: null, file: (0, source_lines_1.sourcePath)(file, rig.symbols()), line });
}
async function diagnose(rig, { since }) {
    const evidence = await gather(rig, since);
    const { core, exit } = evidence;
    const fault = await describeFault(rig, evidence);
    const needsStack = core && !fault?.frames.length;
    const stack = needsStack ? await (0, source_lines_1.framesAt)(core.stack.slice(0, MAX_FRAMES), rig.symbols(), rig.env) : [];
    return {
        state: fault && evidence.state === 'unknown' ? 'crashed' : evidence.state,
        location: fault?.frames[0] ?? stack[0] ?? null,
        fault,
        callers: !fault && stack.length > 1 ? stack.slice(1, MAX_FRAMES) : undefined,
        exit_code: exit?.code ?? undefined,
        signal: exit?.signal ?? undefined,
    };
}
async function isSuspect(rig) {
    const { driver } = rig;
    if (driver.process)
        return true;
    if (!driver.cpu || Date.now() - rig.polledAt < LIVE_POLL_MS)
        return false;
    try {
        const cpu = await driver.cpu();
        if (!cpu.readsLive && Date.now() - rig.polledAt < HALTING_POLL_MS)
            return false;
        rig.polledAt = Date.now();
        const isInHandler = async () => (await (0, core_1.exceptionNow)(cpu)) !== 0;
        return (await driver.architecture?.()) === 'arm' && (await isInHandler()) && (await isInHandler());
    }
    catch {
        rig.polledAt = Date.now();
        return false;
    }
}
async function poll(rig, { since }) {
    rig.log.check();
    const isReporting = readReports(rig, since).length > 0;
    if (isReporting)
        await (0, promises_1.setTimeout)(REPORT_MS);
    else if (!(await isSuspect(rig)))
        return {};
    const { state, report } = await gather(rig, since);
    if (report || state === 'crashed')
        return { ended: 'crashed' };
    if (state === 'off')
        throw rig.driver.process?.off();
    return state === 'exited' ? { ended: 'exited' } : {};
}
