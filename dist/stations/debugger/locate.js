"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.locateProgram = locateProgram;
const diagnose_1 = require("../diagnosis/diagnose");
const fault_1 = require("../diagnosis/fault");
const stack_1 = require("../gdb/mi/stack");
const host_threads_1 = require("./host-threads");
function placeOf(frames, { reader }) {
    const [innermost, ...callers] = frames;
    if (!innermost)
        return {};
    const location = { ...innermost, own_frame: reader.ownFrame(frames) };
    return { location, callers: callers.slice(0, fault_1.MAX_FRAMES - 1) };
}
async function locate(gdb, sources, isHalted) {
    const stoppedIn = await (0, stack_1.listFrames)(gdb);
    if (isHalted)
        return placeOf(stoppedIn, sources);
    const { threads, areSimulated } = await (0, host_threads_1.hostThreads)(gdb, sources);
    if (!areSimulated && threads.length === 1)
        return placeOf(stoppedIn, sources);
    const running = threads.find(({ state }) => state === 'running');
    if (!running)
        return { ...placeOf(stoppedIn, sources), threads: (0, diagnose_1.waitingAmong)(threads) };
    if (areSimulated && running.name === 'idle') {
        const location = running.frames.find((frame) => frame.function === 'idle');
        return {
            location: location && { ...location, own_frame: null },
            note: diagnose_1.NOTES.idle,
            threads: (0, diagnose_1.waitingAmong)(threads),
        };
    }
    const place = placeOf(running.frames, sources);
    return { ...place, thread: running.name, threads: areSimulated ? undefined : (0, diagnose_1.waitingAmong)(threads) };
}
function locateProgram(held, call) {
    const isHalted = held.parts.simulator?.isHalted === true;
    return held.debugger
        .debuggee(call)
        .then((debuggee) => debuggee.look((gdb) => locate(gdb, held.sources(call), isHalted)))
        .catch(() => ({}));
}
