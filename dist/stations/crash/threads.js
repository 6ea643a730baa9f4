"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.threadName = void 0;
exports.waitingThreads = waitingThreads;
const cortex_m_1 = require("../../formats/cortex-m");
const limits_1 = require("../../system/limits");
const core_1 = require("./core");
const source_lines_1 = require("./source-lines");
const unwind_1 = require("./unwind");
const SEARCH_BYTES = 16 * limits_1.KiB;
const MAX_THREADS = 12;
const MAIN_THREAD = 'z_main_thread';
const SAVED_REGISTERS = 8;
const SAVED_OFFSET_SYMBOL = '___thread_t_callee_saved_OFFSET';
const PENDED_ON_OFFSET = 8;
const EXC_RETURNS = [0xfffffffd, 0xffffffed];
const threadName = ({ name }) => name === MAIN_THREAD ? 'main' : name.replace(/^_k_thread_obj_/, '');
exports.threadName = threadName;
function holders(symbols) {
    const threadSize = symbols.find(MAIN_THREAD)?.size ?? Infinity;
    let bytes = 0;
    return symbols.variables
        .filter((variable) => variable.size >= threadSize && !symbols.stacks.includes(variable))
        .sort((a, b) => a.size - b.size)
        .filter(({ size }) => {
        bytes += size;
        return bytes <= SEARCH_BYTES;
    });
}
async function chainFrom(cpu, symbols, saved, psp) {
    const unwinder = new unwind_1.Unwinder(cpu, symbols, async () => psp, [unwind_1.THREAD_ENTRY]);
    const registers = Array(16)
        .fill(0)
        .toSpliced(4, SAVED_REGISTERS, ...saved);
    for (const excReturn of EXC_RETURNS) {
        const chain = await unwinder.chainToEntry(await unwinder.interrupted(registers, excReturn, true));
        if (chain.length > 0)
            return chain;
    }
    return [];
}
async function threadsIn(cpu, symbols, holder) {
    const content = (0, cortex_m_1.words)((await (0, unwind_1.readIfMapped)(cpu, holder.address, holder.size)) ?? Buffer.of());
    const savedOffset = symbols.find(SAVED_OFFSET_SYMBOL)?.address ?? Number.NaN;
    const found = [];
    for (const [index, psp] of content.entries()) {
        const savedAt = index - SAVED_REGISTERS;
        const stack = savedAt >= 0 ? symbols.stackAt(psp) : undefined;
        if (!stack || stack.name === unwind_1.IDLE_STACK)
            continue;
        const chain = await chainFrom(cpu, symbols, content.slice(savedAt, index), psp);
        const waitQueue = content[savedAt + (PENDED_ON_OFFSET - savedOffset) / 4];
        if (chain.length > 1)
            found.push({ holder, chain, waitQueue });
    }
    return found;
}
function isZephyrs(file, entryFile) {
    const base = entryFile.replace(/lib.os.thread_entry\.c$/, '');
    const isInTree = file.startsWith(base) && !/^(samples|tests)\b/.test(file.slice(base.length));
    return isInTree || /include.generated/.test(file);
}
async function describe({ holder, chain, waitQueue }, symbols, env) {
    const frames = await (0, source_lines_1.framesAt)(chain.map(core_1.placeOf), symbols, env);
    if (frames.some((frame) => frame.function?.endsWith('k_thread_abort')))
        return undefined;
    const entryFile = frames.at(-1)?.file ?? '';
    const own = frames.findIndex(({ file }) => file && !isZephyrs(file, entryFile));
    const at = own < 0 ? frames.length - 2 : own;
    const { function: name = null, file = null, line = null } = frames[at] ?? {};
    const callee = frames.slice(0, at).findLast((frame) => frame.function !== name)?.function;
    return {
        thread: (0, exports.threadName)(holder),
        waits_in: callee?.replace(/^z_impl_/, '') ?? null,
        on: callee?.endsWith('k_poll') ? undefined : symbols.variableAt(waitQueue ?? 0)?.name,
        function: name,
        file,
        line,
        isOwn: own >= 0,
    };
}
async function waitingThreads(cpu, symbols, env) {
    const found = [];
    await cpu.paused(async () => {
        for (const holder of holders(symbols))
            found.push(...(await threadsIn(cpu, symbols, holder)));
    });
    const described = await Promise.all(found.map((thread) => describe(thread, symbols, env)));
    return described
        .flatMap((thread) => thread ?? [])
        .sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || a.thread.localeCompare(b.thread))
        .slice(0, MAX_THREADS)
        .map(({ isOwn: _, ...thread }) => thread);
}
