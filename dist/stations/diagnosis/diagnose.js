"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.waitingAmong = exports.NOTES = void 0;
exports.diagnosisOf = diagnosisOf;
const fault_cause_1 = require("../../formats/console/fault-cause");
const frames_1 = require("../target/frames");
const threads_1 = require("../target/threads");
const core_state_1 = require("./core-state");
const fault_1 = require("./fault");
const MAX_THREADS = 12;
exports.NOTES = {
    idle: 'The core is idle: every thread is waiting or has ended.',
    bareSignal: 'For its line, install gdb and build the program with -g.',
    resetByServer: 'The GDB server reset the target when bringup connected, so an earlier crash is no longer in its memory. For OpenOCD, add -c "[target current] configure -event gdb-attach halt" after its other options.',
};
function toWaiting(thread, all) {
    const { function: name = null, file = null, line = null } = thread.place ?? {};
    const held_by = all.find(({ address }) => address === thread.heldBy)?.name;
    return {
        thread: thread.name,
        ready: thread.state === 'ready' || undefined,
        waits_in: thread.waitsIn ?? null,
        on: thread.on,
        held_by,
        function: name,
        file,
        line,
    };
}
const waitingAmong = (threads) => (threads.length > MAX_THREADS ? (0, threads_1.mostTellingFirst)(threads) : threads)
    .filter(({ state, role }) => role !== 'idle' && ['waiting', 'sleeping', 'suspended', 'ready'].includes(state))
    .slice(0, MAX_THREADS)
    .map((thread) => toWaiting(thread, threads));
exports.waitingAmong = waitingAmong;
const locationOf = ([innermost], own_frame) => innermost ? { ...innermost, own_frame } : null;
const stackOf = ({ look }, { reader }) => reader.framesAt(look.frames.slice(0, fault_1.MAX_FRAMES).map(frames_1.codeAddressOf));
async function describeHealthy(seen, sources) {
    const { target, look } = seen;
    const { reader, types } = sources;
    const stack = await stackOf(seen, sources);
    const location = locationOf(stack, reader.ownFrame(stack));
    if ((0, core_state_1.isIdle)(target, look)) {
        const found = await (0, core_state_1.threadsOf)(target, { reader, types: await types?.() }, look.frames);
        return { location, note: exports.NOTES.idle, threads: found && (0, exports.waitingAmong)(found.threads) };
    }
    const thread = look.frames[0]?.handler ? undefined : look.thread;
    return {
        location,
        callers: stack.length > 1 ? stack.slice(1, fault_1.MAX_FRAMES) : undefined,
        thread: thread ? await target.rtos?.threadName(thread) : undefined,
    };
}
async function describeCrashed(seen, fault, sources) {
    if (fault.frames.length > 0)
        return { location: locationOf(fault.frames, fault.own_frame) };
    if (seen.source === 'exit' && seen.exit.what === 'program' && seen.exit.signal)
        return { note: exports.NOTES.bareSignal };
    const stack = seen.source === 'core' ? await stackOf(seen, sources) : [];
    return { location: locationOf(stack, sources.reader.ownFrame(stack)) };
}
async function diagnosisOf(seen, sources, isThorough) {
    const fault = (await (0, fault_1.faultOf)(seen, sources)) ?? (isThorough ? await (0, fault_1.silentOverflow)(seen, sources) : null);
    const found = {
        state: fault && seen.state === 'unknown' ? 'crashed' : seen.state,
        location: null,
        fault,
    };
    if (fault)
        Object.assign(found, await describeCrashed(seen, fault, sources));
    else if (seen.source === 'core')
        Object.assign(found, await describeHealthy(seen, sources));
    if (seen.repeatedCause && !fault)
        found.note = `It has crashed and restarted several times, last with: ${(0, fault_cause_1.describeCause)(seen.repeatedCause)}.`;
    if (seen.source === 'core' && seen.wasResetByServer)
        found.note = exports.NOTES.resetByServer;
    if (seen.source !== 'exit')
        return found;
    return { ...found, exit_code: seen.exit.code ?? undefined, signal: seen.exit.signal ?? undefined };
}
