"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readStackPeaks = readStackPeaks;
exports.glanceAtStacks = glanceAtStacks;
const segments_1 = require("../../../formats/images/segments");
const names_1 = require("./names");
const stack_use_1 = require("./stack-use");
const thread_list_1 = require("./thread-list");
const threads_1 = require("./threads");
const RECORD = 'bringup_stacks';
const nameOf = async (given, thread, symbols) => given ?? (await (0, threads_1.variableName)(thread, symbols)) ?? (0, segments_1.hexWord)(thread);
async function interruptStacks(core, symbols) {
    const [all, size] = [symbols.find(names_1.INTERRUPT_STACK), symbols.constant('CONFIG_ISR_STACK_SIZE')];
    const cores = symbols.constant('CONFIG_MP_MAX_NUM_CPUS') ?? 1;
    if (!all || !size)
        return [undefined];
    const peaks = [];
    for (let index = 0; index < cores; index++) {
        const start = all.address + ((index + 1) * all.size) / cores - size;
        const used = await (0, stack_use_1.peakOf)(core, symbols, { start, size });
        peaks.push(used === undefined ? undefined : { name: `interrupts${index > 0 ? `[${index}]` : ''}`, size, used });
    }
    return peaks;
}
async function recordedStacks(record, { core, memory, symbols }) {
    const { wordBytes } = memory;
    const [list = 0, nextAt = 0, stackAt = 0, nameAt = 0] = (0, segments_1.wordsOf)(record, wordBytes);
    const stacks = [];
    for (let at = 4 * wordBytes; at < record.length; at += 4 * wordBytes + threads_1.NAME_BYTES) {
        const [thread = 0, start = 0, size, used = 0] = (0, segments_1.wordsOf)(record.subarray(at), wordBytes);
        const given = (0, threads_1.givenName)(record, { name: at + 4 * wordBytes });
        if (size)
            stacks.push({ name: await nameOf(given, thread, symbols), start, size, used });
    }
    for (let thread = await memory.word(list); thread; thread = await memory.word(thread + nextAt)) {
        const bytes = await memory.bytes(thread, Math.max(stackAt + 2 * wordBytes, nameAt + threads_1.NAME_BYTES));
        const [start = 0, size = 0] = bytes ? (0, segments_1.wordsOf)(bytes.subarray(stackAt), wordBytes) : [];
        const used = size > 0 ? await (0, stack_use_1.peakOf)(core, symbols, { start, size }) : undefined;
        if (!bytes || used === undefined || stacks.length > thread_list_1.MAX_THREADS)
            return [...stacks, undefined];
        const name = await nameOf((0, threads_1.givenName)(bytes, { name: nameAt }), thread, symbols);
        stacks.push({ name, start, size, used });
    }
    return stacks;
}
async function readStackPeaks(core, memory, symbols) {
    const { address, size } = symbols.find(RECORD) ?? {};
    const record = address && size ? await memory.bytes(address, size) : undefined;
    if (!record)
        return undefined;
    const [threads, interrupts] = [
        await recordedStacks(record, { core, memory, symbols }),
        await interruptStacks(core, symbols),
    ];
    if (!threads.every((each) => each !== undefined) || !interrupts.every((each) => each !== undefined))
        return undefined;
    const byStart = new Map(threads.sort((a, b) => a.used - b.used).map(({ start, ...peak }) => [start, peak]));
    return [...byStart.values(), ...interrupts];
}
async function glanceAtStacks(memory, symbols) {
    const { core } = memory;
    const layout = (0, stack_use_1.stackMeasureOf)(core, symbols) === 'now' ? undefined : await (0, thread_list_1.threadLayout)(symbols, undefined);
    if (!layout)
        return [];
    const threads = await core.paused(async () => (0, thread_list_1.findThreads)(memory, symbols, layout, await memory.rules.read(memory, () => false)));
    const { stacks } = await (0, stack_use_1.measureStacks)({ symbols, layout, memory, types: undefined }, threads);
    const peaks = await interruptStacks(core, symbols);
    for (const [index, { address, bytes }] of threads.entries()) {
        const { size, used } = stacks[index] ?? {};
        if (size && used)
            peaks.push({ name: await nameOf((0, threads_1.givenName)(bytes, layout), address, symbols), size, used });
    }
    return peaks.filter((peak) => peak !== undefined);
}
