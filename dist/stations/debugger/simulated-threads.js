"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.currentSimulatedThread = exports.SIMULATED_INTERRUPT = void 0;
exports.simulatedThreads = simulatedThreads;
const mi_1 = require("../../formats/gdb/mi");
const expression_1 = require("../gdb/mi/expression");
const process_1 = require("../gdb/mi/process");
const stack_1 = require("../gdb/mi/stack");
const names_1 = require("../target/zephyr/names");
const thread_list_1 = require("../target/zephyr/thread-list");
const threads_1 = require("../target/zephyr/threads");
const gdb_types_1 = require("./gdb-types");
const STARTER = 'nct_thread_starter';
exports.SIMULATED_INTERRUPT = 'posix_irq_handler';
const STATUS_MEMBER = 'callee_saved.thread_status';
const currentSimulatedThread = (gdb) => (0, expression_1.numberOf)(gdb, '_kernel.cpus[0].current').catch(process_1.unlessRefused);
exports.currentSimulatedThread = currentSimulatedThread;
async function statusPointers(gdb, { elf }) {
    await gdb.console(`frame function ${STARTER}`);
    const status = await (0, expression_1.numberOf)(gdb, 'tt_el->payload');
    const pointers = [];
    for (const { address, size } of elf.sections.filter(({ writable, size }) => writable && size > 8)) {
        const found = await gdb.console(`find /${elf.bits === 64 ? 'g' : 'w'} ${address}, +${size}, ${status}`);
        pointers.push(...(found.match(/^0x\w+/gm) ?? []).map(Number));
    }
    return pointers;
}
async function bytesAt(gdb, address, size) {
    const [block] = (0, mi_1.tuplesOf)((await gdb.send(`-data-read-memory-bytes ${address} ${size}`)).memory);
    return Buffer.from((0, mi_1.textOf)(block?.contents), 'hex');
}
async function simulatedThreads(gdb, ids, { symbols, reader }) {
    if (!symbols?.find(STARTER))
        return [];
    const types = new gdb_types_1.GdbTypes(gdb);
    const layout = await (0, thread_list_1.threadLayout)(symbols, types);
    const statusAt = await types.offsetOf('struct k_thread', STATUS_MEMBER);
    if (!layout || statusAt === undefined)
        return [];
    const current = await (0, exports.currentSimulatedThread)(gdb);
    const seen = [];
    for (const id of ids) {
        await gdb.send(`-thread-select ${id}`);
        const candidates = [];
        for (const pointer of (await statusPointers(gdb, symbols).catch(process_1.unlessRefused)) ?? [])
            candidates.push({
                address: pointer - statusAt,
                bytes: await bytesAt(gdb, pointer - statusAt, layout.size),
            });
        const { address, bytes } = candidates.find((candidate) => !(0, threads_1.hasEnded)(candidate.bytes, layout)) ?? {};
        if (address === undefined || !bytes)
            continue;
        const frames = await (0, stack_1.listFrames)(gdb);
        const hasStarted = frames.some((frame) => frame.function === names_1.THREAD_ENTRY);
        seen.push({
            id,
            address,
            bytes,
            isCurrent: address === current,
            hasStarted,
            frames: hasStarted ? frames : [],
        });
    }
    const memory = {
        wordBytes: symbols.elf.bits === 64 ? 8 : 4,
        word: (address) => (0, expression_1.numberOf)(gdb, `*(void **)${address}`).catch(process_1.unlessRefused),
    };
    return (0, threads_1.summarise)(seen, { symbols, reader, types, layout, memory });
}
