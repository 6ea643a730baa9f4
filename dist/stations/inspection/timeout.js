"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isIdleForGood = void 0;
exports.explainWait = explainWait;
const promises_1 = require("node:timers/promises");
const source_kinds_1 = require("../../formats/build-tools/source-kinds");
const printers_1 = require("../../formats/console/printers");
const text_1 = require("../../formats/console/text");
const devices_1 = require("../../jobs/built/devices");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const log_1 = require("../console/log");
const gdb_types_1 = require("../debugger/gdb-types");
const host_threads_1 = require("../debugger/host-threads");
const hosted_program_1 = require("../debugger/hosted-program");
const core_state_1 = require("../diagnosis/core-state");
const diagnose_1 = require("../diagnosis/diagnose");
const explain_1 = require("../diagnosis/timeout/explain");
const all_1 = require("../target/arch/all");
const frames_1 = require("../target/frames");
const rtos_1 = require("../target/rtos");
const unwind_1 = require("../target/unwind");
const PAUSES_MS = [3, 5, 7, 11, 13, 17, 19, 23];
const HOST_PAUSES_MS = [23, 37];
const LOOK_DEPTH = 12;
const MAX_SOURCES = 500;
const LATER_BYTES = 64 * limits_1.KiB;
function lookOf(frames, reader) {
    return { innermost: frames[0], ownFrames: frames.filter(({ file }) => file && reader.isOwn(file)) };
}
function placeOfLook({ frames }, symbols) {
    const [first] = frames;
    const calls = frames.filter(({ handler }) => handler?.name === first?.handler?.name).slice(0, LOOK_DEPTH);
    const addresses = calls.map(frames_1.codeAddressOf);
    const isReturning = first?.handler && symbols && (0, all_1.architectureOf)(symbols.elf.machine).stacks?.isEpilogue(symbols, first.pc);
    return isReturning && !symbols.functionStartingAt(first.pc)
        ? addresses.with(0, { address: first.pc, within: first.pc - 1 })
        : addresses;
}
function compared(before, after) {
    const keyOf = ({ address, state, place }) => `${address} ${state} ${place?.address}`;
    const earlier = new Set(before.map(keyOf));
    return after.map((thread) => ({ ...thread, isUnchanged: earlier.has(keyOf(thread)) }));
}
function withNodes(state, mainHasReturned, { origin: { build_dir } }) {
    const failedDevices = state.failedDevices.map((device) => ({
        ...device,
        node: build_dir && device.ordinal !== undefined ? (0, devices_1.nodeOfDevice)(build_dir, device.ordinal) : undefined,
    }));
    return { ...state, failedDevices, mainHasReturned };
}
async function printersIn(awaited, symbols, { types, reader }) {
    if (!awaited || !types)
        return [];
    const files = (await types.sourceFiles()).filter((file) => (0, source_kinds_1.isCSource)(file) && reader.isOwn(file));
    return files.slice(0, MAX_SOURCES).flatMap((file) => (0, printers_1.printersOf)(awaited, (0, files_1.readOrEmpty)(file)).map((printer) => ({
        ...printer,
        file,
        isInImage: symbols.hasText(printer.piece) || symbols.hasText(awaited),
        logLevel: (0, rtos_1.rtosOf)(symbols)?.logLevelOf(printer.module ?? ''),
    })));
}
async function watchCore(target, naming, awaited) {
    const { core, symbols, rtos } = target;
    const { reader } = naming;
    const before = await (0, core_state_1.threadsOf)(target, naming);
    const states = [];
    for (const pauseMs of PAUSES_MS)
        states.push(await (0, promises_1.setTimeout)(pauseMs).then(() => (0, core_state_1.lookAt)(target)));
    const { threads, state } = await core.paused(async () => {
        const [threads = [], memory] = [(await (0, core_state_1.threadsOf)(target, naming))?.threads, (0, unwind_1.unwinderOf)(target)];
        return { threads, state: memory && (await rtos?.readState(memory, naming, threads)) };
    });
    const addressesOf = (state) => placeOfLook(state, symbols);
    await reader.prepare(states.flatMap(addressesOf));
    const looks = [];
    for (const look of states)
        looks.push({
            interrupt: look.frames[0]?.handler?.name,
            thread: look.thread,
            ...lookOf(await reader.framesAt(addressesOf(look)), reader),
        });
    const mainHasReturned = threads.some(({ role, state }) => role === 'main' && state === 'ended');
    return {
        looks,
        threads: compared(before?.threads ?? [], threads),
        kernel: state && symbols && withNodes(state, mainHasReturned, symbols),
        overflow: states[0] && (await (0, core_state_1.inspectStacks)(target, states[0])),
        printers: symbols ? await printersIn(awaited, symbols, naming) : [],
    };
}
async function watchProgram(held, awaited, call) {
    const [program, symbols, sources] = [
        await held.debugger.debuggee(call),
        held.debugger.symbols(),
        held.sources(call),
    ];
    const [{ reader }, rtos] = [sources, (0, rtos_1.rtosOf)(symbols)];
    const lists = [];
    for (const pauseMs of HOST_PAUSES_MS) {
        lists.push((await program.look((gdb) => (0, host_threads_1.hostThreads)(gdb, sources))).threads);
        await (0, promises_1.setTimeout)(pauseMs);
    }
    return program.look(async (gdb) => {
        const naming = { reader, types: new gdb_types_1.GdbTypes(gdb) };
        const { threads, areSimulated } = await (0, host_threads_1.hostThreads)(gdb, sources);
        const state = areSimulated
            ? await rtos?.readState((0, hosted_program_1.memoryThrough)(gdb, symbols), naming, threads)
            : undefined;
        const looks = [...lists, threads].map((list) => {
            const { address, frames = [] } = list.find(({ state }) => state === 'running') ?? {};
            const entry = frames.findIndex((frame) => frame.function === rtos?.hostedInterrupt);
            if (entry < 0)
                return { thread: address, ...lookOf(frames, reader) };
            return { interrupt: 'an interrupt', thread: address, ...lookOf(frames.slice(0, entry), reader) };
        });
        return {
            looks,
            threads: compared(lists[0] ?? [], threads),
            kernel: state && withNodes(state, !threads.some(({ role }) => role === 'main'), symbols),
            printers: await printersIn(awaited, symbols, naming),
        };
    });
}
async function watch(held, { awaited }, call) {
    if (held.parts.simulator?.debuggee)
        return watchProgram(held, awaited, call);
    const target = await held.target(call);
    if ((await target.core.stopped()) || !(0, rtos_1.mayHaltToWatch)(held.station.haltToWatch, target.symbols))
        return undefined;
    const { reader, types } = held.sources(call);
    return watchCore(target, { reader, types: await types?.() }, awaited);
}
function unlessOutOfSight(error) {
    if (error instanceof failure_1.Failure)
        return undefined;
    throw error;
}
async function explainWait(held, wait, call) {
    const seen = await watch(held, wait, call).catch(unlessOutOfSight);
    const threads = seen?.kernel && { threads: (0, diagnose_1.waitingAmong)(seen.threads) };
    const later = (0, text_1.cleanConsole)((0, log_1.readConsole)(held.station, wait.cursor, LATER_BYTES).bytes);
    return { ...(0, explain_1.explainTimeout)({ ...wait, ...seen, later }), ...threads };
}
async function askIfIdleForGood(held, call) {
    const symbols = held.symbols();
    const [rtos, { simulator }] = [(0, rtos_1.rtosOf)(symbols), held.parts];
    if (!symbols || !rtos?.knowsEveryWaker || !simulator)
        return false;
    if (simulator.debuggee)
        return (await held.debugger.debuggee(call)).look((gdb) => rtos.isIdleForGood((0, hosted_program_1.memoryThrough)(gdb, symbols)));
    const target = await held.target(call);
    return target.core.paused(async () => {
        const memory = (0, unwind_1.unwinderOf)(target);
        return memory !== undefined && (0, core_state_1.isIdle)(target, await (0, core_state_1.lookAt)(target)) && rtos.isIdleForGood(memory);
    });
}
const isIdleForGood = async (held, call) => (await askIfIdleForGood(held, call).catch(unlessOutOfSight)) === true;
exports.isIdleForGood = isIdleForGood;
