"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.poll = poll;
exports.crashDuringWait = crashDuringWait;
exports.watchForRestart = watchForRestart;
const fault_1 = require("../diagnosis/fault");
const entry_1 = require("../target/entry");
const rtos_1 = require("../target/rtos");
const target_record_1 = require("../target-record");
const observe_1 = require("./observe");
const LIVE_POLL_MS = 500;
const HALTING_POLL_MS = 2000;
async function staysInHandler({ core, arch }, mayBeInterrupt) {
    const first = await arch.faults?.activeHandler?.(core);
    if (!first || (first.kind === 'interrupt' && !mayBeInterrupt))
        return false;
    return first.name === (await arch.faults?.activeHandler?.(core))?.name;
}
async function deservesLook(held, isLast, call) {
    const { probe, simulator } = held.parts;
    if (simulator)
        return true;
    const waited = isLast ? Infinity : Date.now() - (held.boot.polledAt ?? 0);
    if (!probe || waited < LIVE_POLL_MS)
        return false;
    try {
        const target = await held.target(call);
        const mayHalt = isLast || (0, rtos_1.mayHaltToWatch)(held.station.haltToWatch, target.symbols);
        const canAskLive = target.core.readsLive && target.arch.faults?.activeHandler;
        if (!canAskLive && (!mayHalt || waited < HALTING_POLL_MS))
            return false;
        held.boot.polledAt = Date.now();
        return target.arch.faults?.activeHandler ? await staysInHandler(target, mayHalt) : true;
    }
    catch {
        held.boot.polledAt = Date.now();
        return false;
    }
}
async function poll(held, { since, isLast = false }, call) {
    held.log.check();
    held.parts.checkPresent?.();
    const reader = held.crashes.since(since);
    const noticed = { hasRestarted: held.boot.hasRestarted, banners: reader.banners };
    if (reader.reports().length === 0 && !(await deservesLook(held, isLast, call)))
        return noticed;
    const { state, report } = await (0, observe_1.observe)(held, since, call);
    if (report || state === 'crashed')
        return { ...noticed, ended: 'crashed' };
    if (state === 'off')
        throw held.parts.simulator?.off();
    return { ...noticed, ended: state === 'exited' ? 'exited' : undefined };
}
async function crashDuringWait(held, part, call) {
    const { probe, simulator } = held.parts;
    const { boot_cursor } = (0, target_record_1.readTargetRecord)(held.station);
    const [cursor, end] = [Math.max(part.cursor, boot_cursor), Math.max(part.end, boot_cursor)];
    const since = held.crashes
        .since(cursor)
        .reports()
        .some(({ rebooted }) => !rebooted)
        ? cursor
        : end;
    const hasReport = held.crashes.since(since).reports().length > 0;
    const isAttached = simulator || probe?.inUse;
    if (!hasReport && !(isAttached && (await deservesLook(held, false, call))))
        return undefined;
    let seen = await (0, observe_1.observe)(held, since, call);
    if (!seen.report && seen.state !== 'crashed')
        return undefined;
    if (!seen.report)
        seen = await (0, observe_1.observe)(held, undefined, call);
    return (await (0, fault_1.faultOf)(seen, held.sources(call))) ?? undefined;
}
async function watchForRestart(held, _args, call) {
    const main = held.firmware()?.main;
    const target = main && (await held.target(call).catch(() => undefined));
    if (!main || !target)
        return;
    if (!target.core.isEmulated && !(0, rtos_1.mayHaltToWatch)(held.station.haltToWatch, target.symbols))
        return;
    const entry = (0, entry_1.entryOf)(main, main.segments, target.arch);
    const { boot } = held;
    if (!entry)
        return;
    await target.core.control?.addBreakpoint({ kind: 'code', address: entry.pc, length: target.arch.breakpointBytes }, async () => {
        boot.hasRestarted = true;
    });
}
