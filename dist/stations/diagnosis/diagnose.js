"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.waitingAmong = exports.NOTES = void 0;
exports.diagnose = diagnose;
const fault_cause_1 = require("../../formats/console/fault-cause");
const frames_1 = require("../target/frames");
const waits_1 = require("../target/waits");
const threads_1 = require("../target/zephyr/threads");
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
        waits_in: thread.waitsIn ?? null,
        on: thread.on,
        held_by,
        function: name,
        file,
        line,
    };
}
const waitingAmong = (threads) => (threads.length > MAX_THREADS ? (0, waits_1.mostTellingFirst)(threads) : threads)
    .filter(({ state }) => ['waiting', 'sleeping', 'suspended'].includes(state))
    .slice(0, MAX_THREADS)
    .map((thread) => toWaiting(thread, threads));
exports.waitingAmong = waitingAmong;
async function waitingThreads({ target, reader, types }, look) {
    const found = target && (await (0, threads_1.readThreads)({ target, reader, types: await types?.() }, look.frames));
    return found && (0, exports.waitingAmong)(found.threads);
}
async function describeHealthy(sources, look, stack, isThorough) {
    const { target, symbols } = sources;
    const overflow = target && isThorough ? await (0, core_state_1.inspectStacks)(target, look) : undefined;
    const note = overflow && `${(0, fault_cause_1.describeCause)({ kind: 'stack_overflow', stack: overflow.stack })}.`;
    if (target && (0, core_state_1.isIdle)(target, look))
        return { note: note ?? exports.NOTES.idle, threads: await waitingThreads(sources, look) };
    const isInThread = symbols && look.thread && !look.frames[0]?.handler;
    return {
        callers: stack.length > 1 ? stack.slice(1, fault_1.MAX_FRAMES) : undefined,
        thread: isInThread ? await (0, threads_1.threadName)(look.thread ?? 0, symbols) : undefined,
        note,
    };
}
async function diagnose(evidence, sources, isThorough) {
    const { look, exit, repeatedCause } = evidence;
    const { reader } = sources;
    const fault = await (0, fault_1.faultOf)(evidence, sources);
    const live = look && !fault?.frames.length
        ? await reader.framesAt(look.frames.slice(0, fault_1.MAX_FRAMES).map(frames_1.codeAddressOf))
        : [];
    const [innermost] = fault?.frames.length ? fault.frames : live;
    const isBareSignal = exit?.what === 'program' && exit.signal && fault?.frames.length === 0;
    return {
        state: fault && evidence.state === 'unknown' ? 'crashed' : evidence.state,
        location: innermost ? { ...innermost, own_frame: fault?.own_frame ?? reader.ownFrame(live) } : null,
        fault,
        ...(look && !fault && (await describeHealthy(sources, look, live, isThorough))),
        ...(isBareSignal && { note: exports.NOTES.bareSignal }),
        ...(repeatedCause &&
            !fault && {
            note: `It has crashed and restarted several times, last with: ${(0, fault_cause_1.describeCause)(repeatedCause)}.`,
        }),
        ...(evidence.wasResetByServer && { note: exports.NOTES.resetByServer }),
        exit_code: exit?.code ?? undefined,
        signal: exit?.signal ?? undefined,
    };
}
