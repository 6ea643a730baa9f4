"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.waitQueueOf = exports.MAX_THREADS = void 0;
exports.threadLayout = threadLayout;
exports.completeLayout = completeLayout;
exports.currentThread = currentThread;
exports.possibleOwners = possibleOwners;
exports.findThreads = findThreads;
const elf_1 = require("../../../formats/images/elf");
const segments_1 = require("../../../formats/images/segments");
const limits_1 = require("../../../system/limits");
const core_1 = require("../../parts/core");
const symbols_1 = require("../symbols");
const names_1 = require("./names");
const SEARCH_BYTES = 16 * limits_1.KiB;
exports.MAX_THREADS = 200;
const STATE_BYTES = 12;
const DUMMY = 1;
const PENDED_ON_WORD = 2;
const OWNER_WORDS = [2, 3, 4, 5];
const PUBLISHED = { list: 2, next: 4, state: 5, priority: 7, name: 9 };
function publishedOffsets(symbols) {
    const table = symbols.bytesOf('_kernel_thread_info_offsets');
    if (!table)
        return {};
    const words = (0, segments_1.wordsOf)(table, (0, elf_1.wordBytesOf)(symbols.elf));
    return Object.fromEntries(Object.entries(PUBLISHED).map(([member, index]) => [member, words[index]]));
}
async function threadLayout(symbols, types) {
    const [size, saved] = [
        symbols.find(names_1.MAIN_THREAD)?.size,
        symbols.constant('___thread_t_callee_saved_OFFSET'),
    ];
    const options = symbols.constant('___thread_base_t_user_options_OFFSET');
    if (!size || saved === undefined || options === undefined)
        return undefined;
    const member = async (name) => types?.offsetOf('struct k_thread', name);
    return {
        size,
        saved,
        options,
        state: await member('base.thread_state'),
        priority: await member('base.prio'),
        name: await member('name'),
        stackInfo: symbols.constant('___thread_t_stack_info_OFFSET') ?? (await member('stack_info')),
        next: await member('next_thread'),
        list: await types?.offsetOf('struct z_kernel', 'threads'),
        ...publishedOffsets(symbols),
    };
}
function completeLayout(layout, threads, symbols) {
    const { options } = layout;
    const idle = threads.find(({ address }) => address === symbols.find(names_1.IDLE_THREADS)?.address);
    const lowest = symbols.constant('CONFIG_NUM_PREEMPT_PRIORITIES');
    const priority = layout.priority ?? (idle && [options + 2, options + 4].find((at) => idle.bytes[at] === lowest));
    const isState = (at) => at !== priority &&
        threads.some(({ bytes }) => bytes[at]) &&
        threads.every(({ bytes }) => !((bytes[at] ?? 0) & DUMMY));
    const following = Array.from({ length: STATE_BYTES }, (_, index) => options + 1 + index);
    return { state: layout.state ?? following.find(isState) ?? options + 1, priority };
}
async function currentThread(memory, symbols) {
    const kernel = symbols.find('_kernel')?.address;
    const [cpus, current] = [
        symbols.constant('___kernel_t_cpus_OFFSET'),
        symbols.constant('___cpu_t_current_OFFSET'),
    ];
    return kernel === undefined || current === undefined
        ? undefined
        : memory.word(kernel + (cpus ?? 0) + current);
}
const possibleStacks = (symbols) => symbols.variables.filter((variable) => symbols.stacks.includes(variable) || names_1.UNCLEARED.test(variable.section?.name ?? ''));
function holders(symbols, threadSize) {
    let bytes = 0;
    return symbols.variables
        .filter((variable) => variable.size >= threadSize && !symbols.stacks.includes(variable))
        .sort((a, b) => a.size - b.size)
        .filter(({ size }) => {
        bytes += size;
        return bytes <= SEARCH_BYTES;
    });
}
async function candidates(unwinder, symbols, layout) {
    const { core, rules, wordBytes } = unwinder;
    const pointerAt = layout.saved + rules.savedStackPointer(symbols) * wordBytes;
    const stacks = possibleStacks(symbols);
    const found = [];
    for (const { address, size } of holders(symbols, layout.size)) {
        const content = (0, segments_1.wordsOf)((await (0, core_1.readIfMapped)(core, address, size)) ?? Buffer.of(), wordBytes);
        for (const [index, word] of content.entries()) {
            const offset = index * wordBytes - pointerAt;
            if (offset >= 0 && offset + layout.size <= size && stacks.some((stack) => (0, symbols_1.holds)(stack, word)))
                found.push(address + offset);
        }
    }
    return found;
}
async function listed(unwinder, symbols, { list, next }) {
    const found = [];
    if (list === undefined || next === undefined)
        return found;
    let thread = await unwinder.word((symbols.find('_kernel')?.address ?? Number.NaN) + list);
    while (thread && !found.includes(thread) && found.push(thread) < exports.MAX_THREADS)
        thread = await unwinder.word(thread + next);
    return found;
}
async function savedChain(unwinder, bytes, layout) {
    const saved = (0, segments_1.wordsOf)(bytes.subarray(layout.saved), unwinder.wordBytes);
    for (const first of await unwinder.rules.switchedOut(unwinder, saved)) {
        const chain = await unwinder.chainToEntry(first);
        if (chain.length > 0)
            return chain;
    }
    return [];
}
const waitQueueOf = ({ bytes }, { wordBytes }) => (0, segments_1.wordsOf)(bytes, wordBytes)[PENDED_ON_WORD] || undefined;
exports.waitQueueOf = waitQueueOf;
async function possibleOwners(queue, memory) {
    const owners = [];
    for (const word of queue ? OWNER_WORDS : [])
        owners.push(await memory.word((queue ?? 0) + word * memory.wordBytes));
    return owners;
}
async function findThreads(unwinder, symbols, layout, running) {
    const current = await currentThread(unwinder, symbols);
    const certain = new Set([...(current ? [current] : []), ...(await listed(unwinder, symbols, layout))]);
    const threads = [];
    const addresses = new Set([...certain, ...(await candidates(unwinder, symbols, layout))]);
    for (const address of addresses) {
        const bytes = await (0, core_1.readIfMapped)(unwinder.core, address, layout.size);
        if (!bytes)
            continue;
        const isCurrent = address === current;
        const live = isCurrent ? await unwinder.chainToEntry(running.find(({ handler }) => !handler)) : [];
        const chain = isCurrent ? live : await savedChain(unwinder, bytes, layout);
        const isCopy = symbols.variableAt(address)?.address !== address &&
            threads.some((other) => other.chain.at(-1)?.sp === chain.at(-1)?.sp);
        if (!certain.has(address) && (chain.length === 0 || isCopy))
            continue;
        threads.push({ address, bytes, isCurrent, chain });
        for (const owner of await possibleOwners((0, exports.waitQueueOf)({ bytes }, unwinder), unwinder))
            if (owner && symbols.variableAt(owner))
                addresses.add(owner);
    }
    return threads;
}
