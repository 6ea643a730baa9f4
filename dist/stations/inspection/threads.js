"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeHostThreads = describeHostThreads;
exports.describeThreads = describeThreads;
const failure_1 = require("../../system/failure");
const budget_1 = require("../../tool/budget");
const core_state_1 = require("../diagnosis/core-state");
const frames_1 = require("../target/frames");
const rtos_1 = require("../target/rtos");
const threads_1 = require("../target/threads");
const MAX_FRAMES = 12;
const DEPTHS = [MAX_FRAMES, 4, 1, 0];
const THREADS_SHARE = 0.9;
const NO_RTOS = "This firmware is not Zephyr, and only Zephyr's threads are read.";
const KERNEL_FILE = /[\\/](kernel[\\/]\w+\.c|kernel\.h)$/;
function tellingFrames({ frames, place, state }, rtos) {
    if (state === 'ended')
        return [];
    const isBlocked = state !== 'running' && state !== 'ready';
    const inner = isBlocked && place ? frames.slice(0, frames.indexOf(place)) : [];
    const start = inner.findLastIndex(({ file }) => KERNEL_FILE.test(file ?? '')) + 1;
    return frames.slice(start).filter((frame) => !rtos?.startUp.includes(frame.function ?? ''));
}
const fullness = ({ size, used }) => (size && used ? used / size : 0);
async function withoutThreads(target, { reader }) {
    const { frames } = await (0, core_state_1.lookAt)(target, true);
    return {
        threads: [],
        deadlock: [],
        frames: await reader.framesAt(frames.slice(0, MAX_FRAMES).map(frames_1.codeAddressOf)),
        note: `${target.rtos?.whyNoThreads ?? NO_RTOS} frames says where the core is.`,
    };
}
function fitted(entries) {
    let page = [];
    for (const depth of DEPTHS) {
        page = (0, budget_1.fitInAnswer)(entries.map((entry) => ({ ...entry, frames: entry.frames.slice(0, depth) })), THREADS_SHARE);
        if (page.length === entries.length)
            break;
    }
    return page;
}
async function listOf(threads, stacks, rtos, types) {
    const ownerName = async (owner) => threads.find(({ address }) => address === owner)?.name ??
        (rtos ? rtos.threadName(owner, types) : 'a thread that has ended');
    const entries = [];
    for (const [index, thread] of threads.entries()) {
        entries.push({
            name: thread.name,
            state: thread.state,
            priority: thread.priority ?? null,
            stack_size: stacks[index]?.size ?? null,
            stack_used: stacks[index]?.used ?? null,
            waits_in: thread.waitsIn,
            on: thread.on,
            held_by: thread.heldBy === undefined ? undefined : await ownerName(thread.heldBy),
            own_frame: thread.ownFrame ?? null,
            frames: tellingFrames(thread, rtos),
        });
    }
    const isAllShown = fitted(entries).length === entries.length;
    const page = fitted(isAllShown
        ? entries
        : (0, threads_1.mostTellingFirst)(threads).flatMap((thread) => entries[threads.indexOf(thread)] ?? []));
    return {
        threads: page,
        omitted: entries.length - page.length || undefined,
        deadlock: (0, threads_1.inCycles)(threads).map(({ name }) => name),
    };
}
async function describeHostThreads({ threads, areSimulated }, symbols) {
    if (!areSimulated)
        return listOf(threads, [], undefined);
    return {
        ...(await listOf(threads, [], (0, rtos_1.rtosOf)(symbols))),
        note: "native_sim runs threads on the host's stacks, so stack use needs a board or QEMU.",
    };
}
async function describeThreads(target, naming) {
    if (!target.symbols)
        throw new failure_1.Failure('SYMBOL_NOT_FOUND', "Threads cannot be found, since no ELF describes this station's image. Flash an ELF or a build_id.");
    const found = await (0, core_state_1.threadsOf)(target, naming);
    if (!found)
        return withoutThreads(target, naming);
    const { threads, running } = found;
    const { measure, stacks, advice } = await found.measureStacks();
    const most = Math.max(...stacks.map(fullness));
    const notes = [
        ...(threads.length === 0 ? ['No thread has been made yet.'] : []),
        ...((await (0, core_state_1.faultIn)(target, running)) ? ['The firmware has crashed; station_diagnose says why.'] : []),
        ...advice,
    ];
    return {
        ...(await listOf(threads, stacks, target.rtos, naming.types)),
        fullest_stack: most > 0 ? threads[stacks.map(fullness).indexOf(most)]?.name : undefined,
        stack_measure: measure,
        note: notes.join(' ') || undefined,
    };
}
