"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.interruptHandlers = interruptHandlers;
exports.blockingCalls = blockingCalls;
const elf_1 = require("../../../formats/images/elf");
const segments_1 = require("../../../formats/images/segments");
const INTERRUPT_TABLES = ['_sw_isr_table', '_irq_vector_table', 'irq_vector_table'];
const CALLBACK_TYPES = ['struct k_timer', 'struct gpio_callback'];
const BLOCKING = /^(?:z_impl_)?(k_(?:mutex_lock|sem_take|[um]?sleep|sleep_ticks|msgq_(?:get|put)|queue_get|poll|condvar_wait|event_wait\w*|thread_join))(?:\.|$)/;
const MAX_FUNCTIONS = 40;
async function functionsIn(variables, memory, symbols) {
    const words = new Set();
    for (const { address, size } of variables)
        for (const word of (0, segments_1.wordsOf)((await memory.bytes(address, size)) ?? Buffer.of(), memory.wordBytes))
            words.add((0, elf_1.withoutThumbBit)(word, symbols.elf.machine));
    return [...words].flatMap((word) => (word && symbols.functionStartingAt(word)) || []);
}
async function interruptHandlers(memory, symbols) {
    const tables = INTERRUPT_TABLES.flatMap((name) => symbols.find(name) ?? []);
    const isReadable = tables.length > 0 && tables.every(({ size }) => size > 0);
    return isReadable ? functionsIn(tables, memory, symbols) : undefined;
}
async function callbacks({ memory, symbols, types }) {
    const objects = [];
    for (const type of CALLBACK_TYPES) {
        const bytes = await types?.sizeOf(type);
        for (const variable of symbols.variables.filter(({ size }) => size === bytes))
            if ((await types?.typeOf(variable.name)) === type)
                objects.push(variable);
    }
    return functionsIn(objects, memory, symbols);
}
async function blockingCalls(reading) {
    const { memory, symbols, types, reader } = reading;
    if (!types)
        return [];
    const ownFrameAt = async (address) => reader.ownFrame(await reader.framesAt([{ address, within: address }]));
    const handlers = [...((await interruptHandlers(memory, symbols)) ?? []), ...(await callbacks(reading))];
    await reader.prepare(handlers.map(({ address }) => ({ address, within: address })));
    const reached = new Map(handlers.map((code) => [code, code.name]));
    const found = [];
    let read = 0;
    for (const [code, handler] of reached) {
        if (!(await ownFrameAt(code.address)))
            continue;
        if (++read > MAX_FUNCTIONS)
            break;
        for (const { at, to } of await types.referencesIn(code)) {
            const callee = symbols.functionStartingAt(to);
            const call = BLOCKING.exec(callee?.name ?? '')?.[1];
            const place = call && (await ownFrameAt(at));
            if (call && place)
                found.push({ call, handler, place });
            else if (callee && !reached.has(callee))
                reached.set(callee, handler);
        }
    }
    return found;
}
