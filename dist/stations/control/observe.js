"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sightEnd = sightEnd;
exports.sightCore = sightCore;
exports.observe = observe;
exports.diagnose = diagnose;
const promises_1 = require("node:timers/promises");
const crash_1 = require("../debugger/crash");
const locate_1 = require("../debugger/locate");
const core_state_1 = require("../diagnosis/core-state");
const diagnose_1 = require("../diagnosis/diagnose");
const timeout_1 = require("../inspection/timeout");
const target_record_1 = require("../target-record");
const target_control_1 = require("./target-control");
const REPORT_PAUSE_MS = 50;
const REPORT_MS = 1000;
async function sightEnd({ boot }, simulator) {
    const exit = await simulator.exit();
    if (exit) {
        const state = exit.code === 0 ? 'exited' : 'crashed';
        return {
            source: 'exit',
            state,
            exit: { ...exit, what: simulator.kind },
            firstFault: boot.firstFault,
        };
    }
    return simulator.off() ? { source: 'none', state: 'off' } : undefined;
}
async function wasResetByServer({ core, arch }) {
    return core.foundAt !== undefined && core.foundAt === (await arch.boot?.resetAddress(core));
}
async function sightCore(held, call) {
    const target = await held.target(call);
    const look = await (0, core_state_1.inspectCore)(target);
    const seen = { source: 'core', target, look, firstFault: held.boot.firstFault };
    if (look.fault)
        return { ...seen, state: 'crashed' };
    if (await target.core.stopped())
        return { ...seen, state: 'halted' };
    return (await wasResetByServer(target))
        ? { ...seen, state: 'unknown', wasResetByServer: true }
        : { ...seen, state: 'running' };
}
async function askTarget(held, isRun, call) {
    try {
        const seen = await (0, target_control_1.controlOf)(held).sight(call);
        const past = isRun && held.boot.hasCrashed ? held.boot.firstFault : undefined;
        if (!past || seen.source !== 'core' || seen.look.fault)
            return seen;
        return { ...seen, state: 'crashed', look: past.state, isPast: true };
    }
    catch (error) {
        if (held.crashes.since((0, target_record_1.readTargetRecord)(held.station).boot_cursor).reports().length > 0)
            return { source: 'none', state: 'unknown' };
        throw error;
    }
}
async function awaitEndOfReport({ log }) {
    for (let end = -1, deadline = Date.now() + REPORT_MS; end !== log.end && Date.now() < deadline;) {
        end = log.end;
        await (0, promises_1.setTimeout)(REPORT_PAUSE_MS);
    }
}
async function observe(held, since, call) {
    const { boot_cursor } = (0, target_record_1.readTargetRecord)(held.station);
    const seen = await askTarget(held, since !== undefined, call);
    const core = seen.source === 'core' ? seen : undefined;
    const isAlive = ['running', 'halted', 'exited'].includes(seen.state);
    if (!isAlive)
        await held.drain();
    const from = since ?? Math.max(boot_cursor, core && isAlive ? held.log.start : 0);
    const countsRebooted = since !== undefined || core?.wasResetByServer;
    const read = () => held.crashes
        .since(from)
        .reports()
        .filter(({ rebooted, isFatal }) => rebooted ? countsRebooted : isFatal || !isAlive || held.boot.entries > 1);
    if (seen.source !== 'exit' && read().some(({ rebooted }) => !rebooted))
        await awaitEndOfReport(held);
    const reports = read();
    const earlier = held.crashes
        .since(from)
        .reports()
        .filter(({ rebooted }) => rebooted);
    return {
        ...seen,
        report: core?.look.fault && !core.isPast ? reports.findLast(({ rebooted }) => !rebooted) : reports[0],
        fatalError: since === undefined ? undefined : held.boot.fatalError,
        repeatedCause: earlier.length > 1 ? earlier.at(-1)?.cause : undefined,
    };
}
async function diagnoseOnce(held, since, call) {
    const observation = await observe(held, since, call);
    const diagnosis = await (0, diagnose_1.diagnosisOf)(observation, held.sources(call), since !== undefined);
    if (!diagnosis.fault && held.parts.simulator?.debuggee)
        return { ...diagnosis, ...(await (0, locate_1.locateProgram)(held, call)) };
    return {
        ...diagnosis,
        fault: diagnosis.fault && (await (0, crash_1.withValues)(held, observation, diagnosis.fault, call)),
    };
}
async function diagnose(held, { since, wait }, call) {
    const diagnosis = await diagnoseOnce(held, since, call).catch(async (error) => {
        if (await held.parts.simulator?.exit())
            return diagnoseOnce(held, since, call);
        throw error;
    });
    if (!wait || diagnosis.fault)
        return diagnosis;
    const cursor = Math.max(wait.cursor, since ?? 0);
    return { ...diagnosis, ...(await (0, timeout_1.explainWait)(held, { ...wait, cursor }, call)) };
}
