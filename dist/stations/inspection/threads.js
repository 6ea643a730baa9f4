"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeHostThreads = describeHostThreads;
exports.describeThreads = describeThreads;
const failure_1 = require("../../system/failure");
const budget_1 = require("../../tool/budget");
const core_state_1 = require("../diagnosis/core-state");
const frames_1 = require("../target/frames");
const waits_1 = require("../target/waits");
const names_1 = require("../target/zephyr/names");
const stack_use_1 = require("../target/zephyr/stack-use");
const threads_1 = require("../target/zephyr/threads");
const MAX_FRAMES = 12;
const DEPTHS = [MAX_FRAMES, 4, 1, 0];
const THREADS_SHARE = 0.9;
const START_UP = [names_1.THREAD_ENTRY, 'bg_thread_main'];
const KERNEL_FILE = /[\\/](kernel[\\/]\w+\.c|kernel\.h)$/;
function tellingFrames({ frames, place, state }) {
    if (state === 'ended')
        return [];
    const isBlocked = state !== 'running' && state !== 'ready';
    const inner = isBlocked && place ? frames.slice(0, frames.indexOf(place)) : [];
    const start = inner.findLastIndex(({ file }) => KERNEL_FILE.test(file ?? '')) + 1;
    return frames.slice(start).filter((frame) => !START_UP.includes(frame.function ?? ''));
}
const fullness = ({ size, used }) => (size && used ? used / size : 0);
function adviceFor(layout, measure, stacks) {
    const gains = [
        measure !== 'peak' &&
            `CONFIG_INIT_STACKS=y gives each stack's ${measure === 'now' ? 'peak use' : 'exact peak'}.`,
        layout.stackInfo === undefined &&
            stacks.some(({ size }) => !size) &&
            "CONFIG_THREAD_STACK_INFO=y gives every stack's size.",
        layout.list === undefined &&
            'CONFIG_DEBUG_THREAD_INFO=y gives names, and threads that a search of memory may miss.',
    ];
    return gains.filter((gain) => gain !== false);
}
function whyNoThreads(symbols) {
    if (symbols.find(names_1.MAIN_THREAD))
        return "Zephyr's threads are read on Cortex-M and RISC-V only.";
    if (symbols.find('CONFIG_ARCH') ?? symbols.find('z_cstart'))
        return 'This Zephyr image has no threads (CONFIG_MULTITHREADING=n).';
    return "This firmware is not Zephyr, and only Zephyr's threads are read.";
}
async function withoutThreads({ target, reader }, symbols) {
    const { frames } = await (0, core_state_1.lookAt)(target, true);
    return {
        threads: [],
        deadlock: [],
        frames: await reader.framesAt(frames.slice(0, MAX_FRAMES).map(frames_1.codeAddressOf)),
        note: `${whyNoThreads(symbols)} frames says where the core is.`,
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
async function listOf(threads, stacks, nameOfEnded) {
    const ownerName = async (owner) => threads.find(({ address }) => address === owner)?.name ?? nameOfEnded(owner);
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
            frames: tellingFrames(thread),
        });
    }
    const isAllShown = fitted(entries).length === entries.length;
    const page = fitted(isAllShown
        ? entries
        : (0, waits_1.mostTellingFirst)(threads).flatMap((thread) => entries[threads.indexOf(thread)] ?? []));
    return {
        threads: page,
        omitted: entries.length - page.length || undefined,
        deadlock: (0, waits_1.inCycles)(threads).map(({ name }) => name),
    };
}
async function describeHostThreads({ threads, areSimulated }, symbols) {
    if (!areSimulated || !symbols)
        return listOf(threads, [], async () => 'a thread that has ended');
    return {
        ...(await listOf(threads, [], (owner) => (0, threads_1.threadName)(owner, symbols))),
        note: "native_sim runs threads on the host's stacks, so stack use needs a board or QEMU.",
    };
}
async function describeThreads(sources) {
    const { target, types } = sources;
    const { symbols } = target;
    if (!symbols)
        throw new failure_1.Failure('SYMBOL_NOT_FOUND', "Threads cannot be found, since no ELF describes this station's image. Flash an ELF or a build_id.");
    const found = await (0, threads_1.readThreads)(sources);
    if (!found)
        return withoutThreads(sources, symbols);
    const { threads, layout, running } = found;
    const { measure, stacks } = await (0, stack_use_1.measureStacks)(sources, symbols, threads, layout);
    const most = Math.max(...stacks.map(fullness));
    const notes = [
        ...(threads.length === 0 ? ['No thread has been made yet.'] : []),
        ...((await (0, core_state_1.faultIn)(target, running)) ? ['The firmware has crashed; station_diagnose says why.'] : []),
        ...adviceFor(layout, measure, stacks),
    ];
    return {
        ...(await listOf(threads, stacks, (owner) => (0, threads_1.threadName)(owner, symbols, types))),
        fullest_stack: most > 0 ? threads[stacks.map(fullness).indexOf(most)]?.name : undefined,
        stack_measure: measure,
        note: notes.join(' ') || undefined,
    };
}
