"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.memoryUse = memoryUse;
exports.glanceAtStacks = glanceAtStacks;
const elf_1 = require("../../formats/images/elf");
const segments_1 = require("../../formats/images/segments");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const core_1 = require("../parts/core");
const rtos_1 = require("../target/rtos");
const unwind_1 = require("../target/unwind");
const trace_1 = require("../trace");
const INSTRUMENTS = ['CONFIG_BRINGUP_STACKS', 'CONFIG_BRINGUP_HEAP'];
const memoryOf = (core, wordBytes) => ({
    wordBytes,
    bytes: (address, length) => (0, core_1.readIfMapped)(core, address, length),
    word: async (address) => (0, segments_1.wordsOf)((await (0, core_1.readIfMapped)(core, address, wordBytes)) ?? Buffer.of(), wordBytes)[0],
});
async function memoryUse(held, _args, call) {
    const symbols = held.symbols();
    const rtos = (0, rtos_1.rtosOf)(symbols);
    const { probe, simulator } = held.parts;
    if (!symbols || !rtos || !INSTRUMENTS.some((option) => symbols.find(option)))
        return {};
    const heapsIn = async (ledger) => ledger && rtos.heapsIn(ledger, held.sources(call).reader);
    if (!probe)
        return { heaps: await heapsIn((0, files_1.readBytes)((0, trace_1.heapLedgerPath)(held.station), limits_1.LIMITS.firmwareBytes)) };
    if (simulator?.off())
        return {};
    const { core } = await held.target(call);
    const memory = memoryOf(core, (0, elf_1.wordBytesOf)(symbols.elf));
    const { stacks, ledger } = await core.paused(async () => ({
        stacks: await rtos.readStackPeaks(core, memory),
        ledger: await rtos.readHeapLedger(memory),
    }));
    return { stacks, heaps: await heapsIn(ledger) };
}
async function glanceAtStacks(held, _args, call) {
    const { probe, simulator } = held.parts;
    const mayLook = simulator
        ? !simulator.off()
        : probe?.inUse && (0, rtos_1.mayHaltToWatch)(held.station.haltToWatch, held.symbols());
    const target = probe && mayLook ? await held.target(call) : undefined;
    const unwinder = target && (0, unwind_1.unwinderOf)(target);
    return { stacks: (unwinder && (await target.rtos?.glanceAtStacks(unwinder))) ?? [] };
}
